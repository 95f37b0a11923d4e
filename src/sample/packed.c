/* A value is a byte for its kind, and then a number in seven-bit groups: an integer, the bits of a real, or the length
 * of the bytes that follow. */
#include "sample/packed.h"

#include "base/heap.h"

enum { LONGEST_HEAD = 11, MORE = 0x80 };

static void pack_value(LavBuf *out, const LavValue *value) {
    bool has_bytes = value->kind == LAV_VALUE_TEXT || value->kind == LAV_VALUE_BLOB;
    uint64_t number = has_bytes ? value->bytes.length : value->kind == LAV_VALUE_NULL ? 0 : (uint64_t)value->integer;
    if (!lav_buf_reserve(out, LONGEST_HEAD)) return;
    char *at = out->data + out->length;
    *at++ = (char)value->kind;
    for (; number >= MORE; number >>= 7) *at++ = (char)(number | MORE);
    *at++ = (char)number;
    out->length = (size_t)(at - out->data);
    if (has_bytes) lav_buf_add(out, value->bytes);
}

void lav_pack_values(LavBuf *out, const LavValue *values, size_t count) {
    for (size_t i = 0; i < count; i++) pack_value(out, &values[i]);
}

static bool is_whole(double real) {
    return real >= -0x1p63 && real < 0x1p63 && (double)(int64_t)real == real;
}

void lav_pack_key(LavBuf *out, const LavValue *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_integer = values[i].kind == LAV_VALUE_REAL && is_whole(values[i].real);
        pack_value(out, is_integer ? &(LavValue){LAV_VALUE_INTEGER, .integer = (int64_t)values[i].real} : &values[i]);
    }
}

LavStr lav_unpack_values(LavStr bytes, LavValue *out, size_t count) {
    const unsigned char *at = (const unsigned char *)bytes.data;
    for (LavValue *value = out; value < out + count; value++) {
        uint64_t number = 0;
        value->kind = (LavValueKind)*at++;
        for (unsigned shift = 0, more = MORE; more; shift += 7, more = *at++ & MORE)
            number |= (uint64_t)(*at & (MORE - 1)) << shift;
        if (value->kind == LAV_VALUE_TEXT || value->kind == LAV_VALUE_BLOB) {
            value->bytes = (LavStr){(const char *)at, number};
            at += number;
        } else {
            value->integer = (int64_t)number;
        }
    }
    return (LavStr){(const char *)at, bytes.length - (size_t)((const char *)at - bytes.data)};
}

bool lav_packed_own(LavArena *arena, LavPackedRows *rows) {
    return lav_own_buf(arena, &rows->bytes) && LAV_OWN_HEAP(arena, &rows->ends);
}

LavStatus lav_packed_end_row(LavPackedRows *rows, LavError **err) {
    if (rows->ends.count == LAV_MOST_PACKED)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Ask for fewer, or filter them.",
                        "more than %u rows would have to be held in memory", LAV_MOST_PACKED);
    return !rows->bytes.failed && LAV_HEAP_PUSH(&rows->ends, rows->bytes.length) ? LAV_OK : lav_fail_nomem(err);
}
