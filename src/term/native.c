#include "term/native.h"

#include <math.h>

#include "term/cursor.h"
#include "term/native_short.h"
#include "term/number.h"

bool lav_native_from_term(LavArena *arena, LavTerm term, LavDatatype datatype, LavValue *out) {
    if (term.type == LAV_TYPE_NONE || term.type == LAV_TYPE_LANG_STRING) return false;
    if (!lav_datatype_equal((LavDatatype){term.type, term.datatype}, datatype) || !lav_term_is_canonical(term))
        return false;
    if (term.type == LAV_TYPE_BOOLEAN || lav_type_is_numeric(term.type))
        return lav_native_read(arena, term.text, datatype, NULL, 0, out);
    *out = (LavValue){LAV_VALUE_TEXT, .bytes = term.text.data ? term.text : LAV_STR("")};
    return true;
}

static LavStr real_text(LavArena *arena, double real, LavType type) {
    if (lav_type_is_exact(type)) return isfinite(real) ? lav_real_plain(arena, real, LAV_TYPE_DOUBLE) : (LavStr){0};
    return lav_real_text(arena, lav_real_narrow(real, type), type);
}

static LavStr integer_text(LavArena *arena, int64_t integer, LavType type) {
    if (type == LAV_TYPE_BOOLEAN) return lav_boolean(integer != 0).text;
    if (type == LAV_TYPE_FLOAT || type == LAV_TYPE_DOUBLE) return real_text(arena, (double)integer, type);
    return lav_integer_text(arena, integer);
}

LavStr lav_native_text(LavArena *arena, const LavValue *value, LavType type) {
    switch (value->kind) {
    case LAV_VALUE_NULL: return (LavStr){0};
    case LAV_VALUE_INTEGER: return integer_text(arena, value->integer, type);
    case LAV_VALUE_REAL: return real_text(arena, value->real, type);
    default: return value->bytes.data ? value->bytes : LAV_STR("");
    }
}

LavTerm lav_native_to_term(LavArena *arena, LavValue value, LavDatatype datatype) {
    LavTerm term;
    lav_native_put_term(arena, &value, datatype, &term);
    return term;
}

/* Of canonical text. */
static bool is_regular_moment(LavStr text) {
    size_t date = strlen("2020-03-01"), time = strlen("2020-03-01T10:00:00");
    if (text.length < date || text.data[4] != '-') return false;
    if (text.length == date || text.length == time) return true;
    return text.length > time && text.data[text.length - 1] != 'Z' && text.data[text.length - 3] != ':';
}

bool lav_native_is_regular(LavValue value, LavType type) {
    if (value.kind == LAV_VALUE_BLOB) return false;
    if (type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME)
        return value.kind != LAV_VALUE_TEXT || is_regular_moment(value.bytes);
    return type == LAV_TYPE_STRING || type == LAV_TYPE_BOOLEAN || lav_type_is_numeric(type);
}

static int compare_reals(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_integer_with_real(int64_t integer, double real) {
    if (real >= 0x1p63) return -1;
    if (real < -0x1p63) return 1;
    int64_t whole = (int64_t)real;
    if (integer != whole) return integer < whole ? -1 : 1;
    return compare_reals((double)whole, real);
}

int lav_value_compare(LavValue a, LavValue b) {
    if (a.kind == LAV_VALUE_INTEGER && b.kind == LAV_VALUE_REAL) return compare_integer_with_real(a.integer, b.real);
    if (a.kind == LAV_VALUE_REAL && b.kind == LAV_VALUE_INTEGER) return -compare_integer_with_real(b.integer, a.real);
    if (a.kind != b.kind) return a.kind < b.kind ? -1 : 1;
    switch (a.kind) {
    case LAV_VALUE_NULL: return 0;
    case LAV_VALUE_INTEGER: return (a.integer > b.integer) - (a.integer < b.integer);
    case LAV_VALUE_REAL: return compare_reals(a.real, b.real);
    default: return lav_str_compare(a.bytes, b.bytes);
    }
}

/* A tagged term is a byte for its type, then a terminated language or datatype if the type does not tell, then its
 * text. */
enum { TAG_BASE = 'A', TAG_QUALIFIED = 'a' };

void lav_tagged_write(LavBuf *out, LavTerm term) {
    if (term.type == LAV_TYPE_NONE) return;
    bool qualified = term.type == LAV_TYPE_LANG_STRING || term.type == LAV_TYPE_OTHER ||
                     (term.type == LAV_TYPE_INTEGER && !lav_is_xsd_integer(term.datatype));
    lav_buf_putc(out, (char)((qualified ? TAG_QUALIFIED : TAG_BASE) + (int)term.type));
    if (term.type == LAV_TYPE_LANG_STRING)
        for (const char *c = term.language; *c; c++) lav_buf_putc(out, lav_ascii_lower(*c));
    else if (qualified)
        lav_buf_puts(out, term.datatype);
    if (qualified) lav_buf_putc(out, '\0');
    lav_buf_add(out, term.text);
}

LavTerm lav_tagged_read(LavStr bytes) {
    if (!bytes.length) return (LavTerm){0};
    int tag = (unsigned char)*lav_take(&bytes, 1).data;
    bool qualified = tag >= TAG_QUALIFIED;
    int type = tag - (qualified ? TAG_QUALIFIED : TAG_BASE);
    if (type <= LAV_TYPE_NONE || type > LAV_TYPE_OTHER) return (LavTerm){0};
    if (!qualified) return lav_literal(bytes, lav_datatype_of((LavType)type));

    const char *qualifier = lav_take(&bytes, strnlen(bytes.data, bytes.length)).data;
    if (!lav_take_char(&bytes, '\0')) return (LavTerm){0};
    if (type == LAV_TYPE_LANG_STRING) return lav_lang_string(bytes, qualifier);
    return lav_literal(bytes, (LavDatatype){(LavType)type, qualifier});
}
