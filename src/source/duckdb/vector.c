#include "source/duckdb/vector.h"

#include <math.h>

#include "source/duckdb/wide.h"
#include "term/real.h"

enum { WORD_BITS = 64 };

#define AT(Type) (((Type *)vector->data)[row])

static bool is_known(DuckType type) {
    return (type >= DUCK_BOOLEAN && type <= DUCK_DOUBLE) || (type >= DUCK_HUGEINT && type <= DUCK_BLOB) ||
           type == DUCK_NULL;
}

LavDuckVector lav_duck_vector(DuckVector *vector) {
    DuckLogicalType *type = lav_duckdb.vector_get_column_type(vector);
    LavDuckVector out = {.type = lav_duckdb.get_type_id(type),
                         .data = lav_duckdb.vector_get_data(vector),
                         .validity = lav_duckdb.vector_get_validity(vector)};
    if (out.type == DUCK_DECIMAL) {
        out.type = lav_duckdb.decimal_internal_type(type);
        out.width = lav_duckdb.decimal_width(type);
        out.scale = lav_duckdb.decimal_scale(type);
    }
    lav_duckdb.destroy_logical_type(&type);
    return out;
}

LavStatus lav_duck_vectors(DuckChunk *chunk, LavDuckVector *out, size_t count, LavError **err) {
    if (lav_duckdb.data_chunk_get_column_count(chunk) < count)
        return lav_fail(err, LAV_ERR_ENGINE, LAV_NOWHERE, NULL, "DuckDB gave fewer columns than were asked for");
    for (size_t i = 0; i < count; i++) {
        out[i] = lav_duck_vector(lav_duckdb.data_chunk_get_vector(chunk, i));
        if (!is_known(out[i].type))
            return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, NULL,
                            "DuckDB gave a column of its type number %d, which we can't read", (int)out[i].type);
    }
    return LAV_OK;
}

LavStatus lav_duck_blank_vectors(DuckChunk *chunk, LavDuckVector *out, size_t count, LavError **err) {
    for (size_t i = 0; i < count; i++)
        lav_duckdb.vector_ensure_validity_writable(lav_duckdb.data_chunk_get_vector(chunk, i));
    return lav_duck_vectors(chunk, out, count, err);
}

/* Reading */

static LavValue from_wide(LavArena *arena, DuckHugeint units, unsigned scale) {
    char room[LAV_NUMBER_ROOM];
    LavValue value = {0};
    LavStr text = lav_str_copy(arena, lav_wide_write(units, scale, room));
    if (text.data) lav_native_read(arena, text, lav_datatype_of(LAV_TYPE_DECIMAL), NULL, 0, &value);
    return value;
}

static inline LavValue from_units(LavArena *arena, int64_t units, unsigned scale) {
    double real;
    LavScaled number = lav_scaled_reduce((LavScaled){units, scale});
    if (!number.scale) return (LavValue){LAV_VALUE_INTEGER, .integer = number.units};
    if (lav_scaled_to_double(number, &real)) return (LavValue){LAV_VALUE_REAL, .real = real};
    return from_wide(arena, lav_widen(units), scale);
}

static LavValue from_huge(LavArena *arena, DuckHugeint units, unsigned scale) {
    return lav_wide_is_narrow(units) ? from_units(arena, (int64_t)units.lower, scale) : from_wide(arena, units, scale);
}

static LavValue from_real(LavArena *arena, double real) {
    if (!isnan(real) && (real != 0 || !signbit(real))) return (LavValue){LAV_VALUE_REAL, .real = real};
    return (LavValue){LAV_VALUE_BLOB, .bytes = lav_real_text(arena, real, LAV_TYPE_DOUBLE)};
}

static LavValue from_string(LavValueKind kind, const DuckString *string) {
    size_t length = string->inlined.length;
    return (LavValue){kind,
                      .bytes = {length <= DUCK_INLINE_BYTES ? string->inlined.bytes : string->apart.bytes, length}};
}

static LavValue get(LavArena *arena, const LavDuckVector *vector, size_t row) {
    if (vector->validity && !(vector->validity[row / WORD_BITS] >> row % WORD_BITS & 1)) return (LavValue){0};
    switch (vector->type) {
    case DUCK_BOOLEAN:
    case DUCK_TINYINT: return from_units(arena, AT(int8_t), 0);
    case DUCK_SMALLINT: return from_units(arena, AT(int16_t), vector->scale);
    case DUCK_INTEGER: return from_units(arena, AT(int32_t), vector->scale);
    case DUCK_BIGINT: return from_units(arena, AT(int64_t), vector->scale);
    case DUCK_HUGEINT: return from_huge(arena, AT(DuckHugeint), vector->scale);
    case DUCK_UTINYINT: return from_units(arena, AT(uint8_t), 0);
    case DUCK_USMALLINT: return from_units(arena, AT(uint16_t), 0);
    case DUCK_UINTEGER: return from_units(arena, AT(uint32_t), 0);
    case DUCK_UBIGINT: return from_huge(arena, (DuckHugeint){.lower = AT(uint64_t)}, 0);
    case DUCK_FLOAT: return from_real(arena, AT(float));
    case DUCK_DOUBLE: return from_real(arena, AT(double));
    case DUCK_VARCHAR: return from_string(LAV_VALUE_TEXT, &AT(DuckString));
    case DUCK_BLOB: return from_string(LAV_VALUE_BLOB, &AT(DuckString));
    default: return (LavValue){0};
    }
}

void lav_duck_get(LavArena *arena, const LavDuckVector *vectors, size_t count, size_t row, LavValue *out) {
    for (size_t i = 0; i < count; i++) out[i] = get(arena, &vectors[i], row);
}

/* Writing */

static bool has_bytes(const LavValue *value) {
    return value->kind == LAV_VALUE_TEXT || value->kind == LAV_VALUE_BLOB;
}

/* Nearly all decimals are short enough to be scaled as doubles. */
static bool to_short_units(const LavDuckVector *vector, const LavValue *value, int64_t *out) {
    if (has_bytes(value) || vector->scale > LAV_DOUBLE_SCALE) return false;
    double real = value->kind == LAV_VALUE_REAL ? value->real : (double)value->integer;
    double power = lav_power_of_ten(vector->scale), units = real * power;
    if (!(fabs(units) < lav_power_of_ten(vector->width < LAV_DOUBLE_DIGITS ? vector->width : LAV_DOUBLE_DIGITS)))
        return false;
    *out = (int64_t)(units + copysign(0.5, units));
    return (double)*out / power == real;
}

static bool to_units(LavArena *arena, const LavDuckVector *vector, const LavValue *value, DuckHugeint *out) {
    int64_t units = value->integer;
    if (vector->width ? to_short_units(vector, value, &units) : value->kind == LAV_VALUE_INTEGER)
        return *out = lav_widen(units), true;
    LavNumeral numeral;
    LavTerm term = lav_native_to_term(arena, *value, lav_datatype_of(LAV_TYPE_DECIMAL));
    return lav_numeral_read(term.text, &numeral) &&
           lav_wide_read(&numeral, vector->width ? vector->width : LAV_WIDE_DIGITS, vector->scale, out);
}

static bool put_exact(LavArena *arena, const LavDuckVector *vector, size_t row, const LavValue *value) {
    DuckHugeint units;
    if (!to_units(arena, vector, value, &units)) return false;
    if (vector->type == DUCK_HUGEINT) return AT(DuckHugeint) = units, true;
    if (!lav_wide_is_narrow(units)) return false;
    int64_t narrow = (int64_t)units.lower;
    switch (vector->type) {
    case DUCK_SMALLINT: return (AT(int16_t) = (int16_t)narrow) == narrow;
    case DUCK_INTEGER: return (AT(int32_t) = (int32_t)narrow) == narrow;
    case DUCK_BIGINT: return AT(int64_t) = narrow, true;
    default: return false;
    }
}

static bool put_real(const LavValue *value, double *out) {
    if (has_bytes(value)) return lav_real_read(value->bytes, LAV_TYPE_DOUBLE, out);
    *out = value->kind == LAV_VALUE_REAL ? value->real : (double)value->integer;
    return true;
}

/* DuckDB's own function for this would check the text a second time, and write NULL for what it refuses. */
static bool put_string(LavArena *arena, LavStr bytes, DuckString *out) {
    if (bytes.length > UINT32_MAX) return false;
    *out = (DuckString){.inlined.length = (uint32_t)bytes.length};
    if (bytes.length <= DUCK_INLINE_BYTES) {
        if (bytes.length) memcpy(out->inlined.bytes, bytes.data, bytes.length);
        return true;
    }
    memcpy(out->apart.prefix, bytes.data, sizeof out->apart.prefix);
    return (out->apart.bytes = lav_str_copy(arena, bytes).data) != NULL;
}

static bool put(LavArena *arena, const LavDuckVector *vector, size_t row, const LavValue *value) {
    if (value->kind == LAV_VALUE_NULL) {
        vector->validity[row / WORD_BITS] &= ~(UINT64_C(1) << row % WORD_BITS);
        return true;
    }
    if (value->kind == LAV_VALUE_INTEGER && vector->type == DUCK_BIGINT && !vector->width)
        return AT(int64_t) = value->integer, true;
    if (vector->type == DUCK_VARCHAR || vector->type == DUCK_BLOB)
        return has_bytes(value) && put_string(arena, value->bytes, &AT(DuckString));
    return vector->type == DUCK_DOUBLE ? put_real(value, &AT(double)) : put_exact(arena, vector, row, value);
}

bool lav_duck_put(LavArena *arena, const LavDuckVector *vectors, size_t count, size_t row, const LavValue *values) {
    for (size_t i = 0; i < count; i++)
        if (!put(arena, &vectors[i], row, &values[i])) return false;
    return true;
}
