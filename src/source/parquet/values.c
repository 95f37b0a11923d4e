#include "source/parquet/values.h"

#include <inttypes.h>
#include <time.h>

#include "source/duckdb/wide.h"
#include "source/hexadecimal.h"
#include "term/real.h"

enum { MILLI = 1000, MICRO = 1000000, NANO = 1000000000, MINUTE = 60, HOUR = 3600, DAY = 86400 };

#define AT(Type) (((const Type *)vector->data)[row])

typedef struct {
    uint32_t months, days;
    uint64_t microseconds;
} Interval;

LavNatural lav_parquet_natural(DuckType type) {
    if ((type >= DUCK_TINYINT && type <= DUCK_UBIGINT) || type == DUCK_HUGEINT) return LAV_NATURAL_INTEGER;
    switch (type) {
    case DUCK_BOOLEAN: return LAV_NATURAL_BOOLEAN;
    case DUCK_DECIMAL: return LAV_NATURAL_DECIMAL;
    case DUCK_FLOAT:
    case DUCK_DOUBLE: return LAV_NATURAL_DOUBLE;
    case DUCK_DATE: return LAV_NATURAL_DATE;
    case DUCK_TIME:
    case DUCK_TIME_NS:
    case DUCK_TIME_TZ: return LAV_NATURAL_TIME;
    case DUCK_TIMESTAMP:
    case DUCK_TIMESTAMP_MS:
    case DUCK_TIMESTAMP_NS:
    case DUCK_TIMESTAMP_TZ: return LAV_NATURAL_DATE_TIME;
    case DUCK_BLOB: return LAV_NATURAL_BINARY;
    case DUCK_VARCHAR:
    case DUCK_UUID:
    case DUCK_INTERVAL:
    case DUCK_NULL: return LAV_NATURAL_STRING;
    default: return LAV_NATURAL_UNKNOWN;
    }
}

/* Time */

typedef struct {
    char text[64];
    size_t length;
} Room;

/* At least `width` digits, after `mark` unless that is zero. */
static void put(Room *room, char mark, uint64_t number, size_t width) {
    enum { BASE = 10 };
    size_t count = 1;
    for (uint64_t rest = number; rest /= BASE;) count++;
    if (mark) room->text[room->length++] = mark;
    size_t start = room->length;
    room->length += count > width ? count : width;
    for (size_t at = room->length; at > start; number /= BASE) room->text[--at] = (char)('0' + number % BASE);
}

/* `unit` is how many parts make a second. */
static void put_fraction(Room *room, uint64_t parts, uint64_t unit) {
    enum { DIGITS = 9 };
    if (!parts) return;
    put(room, '.', parts * (NANO / unit), DIGITS);
    while (room->text[room->length - 1] == '0') room->length--;
}

static void put_time(Room *room, char mark, uint64_t parts, uint64_t unit) {
    uint64_t seconds = parts / unit;
    put(room, mark, seconds / HOUR, 2);
    put(room, ':', seconds % HOUR / MINUTE, 2);
    put(room, ':', seconds % MINUTE, 2);
    put_fraction(room, parts % unit, unit);
}

static void put_date(Room *room, int64_t days) {
    enum { FIRST_YEAR = 1900, YEAR_DIGITS = 4 };
    struct tm day = {0};
    gmtime_r(&(time_t){days * DAY}, &day);
    int year = day.tm_year + FIRST_YEAR;
    put(room, year < 0 ? '-' : '\0', (uint64_t)abs(year), YEAR_DIGITS);
    put(room, '-', (uint64_t)day.tm_mon + 1, 2);
    put(room, '-', (uint64_t)day.tm_mday, 2);
}

static void put_timestamp(Room *room, int64_t parts, int64_t unit) {
    int64_t day = DAY * unit, days = parts / day, rest = parts % day;
    if (rest < 0) days--, rest += day;
    put_date(room, days);
    put_time(room, 'T', (uint64_t)rest, (uint64_t)unit);
}

/* Parquet's are never negative. */
static void put_duration(Room *room, Interval interval) {
    put(room, 'P', interval.months, 1);
    put(room, 'M', interval.days, 1);
    room->text[room->length++] = 'D';
    put(room, 'T', interval.microseconds / MICRO, 1);
    put_fraction(room, interval.microseconds % MICRO, MICRO);
    room->text[room->length++] = 'S';
}

/* DuckDB's greatest values stand for infinity, which is then reported as no date. */
static LavStr time_text(LavArena *arena, const LavDuckVector *vector, size_t row, bool is_instant) {
    enum { ZONE_BITS = 24 }; /* Parquet's zone is always UTC */
    Room room = {.length = 0};
    bool is_date = vector->type == DUCK_DATE;
    int64_t value = is_date ? AT(int32_t) : AT(int64_t), greatest = is_date ? INT32_MAX : INT64_MAX;
    if (vector->type != DUCK_INTERVAL && (value == greatest || value == -greatest))
        return lav_str(value > 0 ? "infinity" : "-infinity");
    switch (vector->type) {
    case DUCK_DATE: put_date(&room, value); break;
    case DUCK_TIME: put_time(&room, '\0', (uint64_t)value, MICRO); break;
    case DUCK_TIME_NS: put_time(&room, '\0', (uint64_t)value, NANO); break;
    case DUCK_TIME_TZ: put_time(&room, '\0', (uint64_t)value >> ZONE_BITS, MICRO); break;
    case DUCK_TIMESTAMP_MS: put_timestamp(&room, value, MILLI); break;
    case DUCK_TIMESTAMP_NS: put_timestamp(&room, value, NANO); break;
    case DUCK_INTERVAL: put_duration(&room, AT(Interval)); break;
    default: put_timestamp(&room, value, MICRO);
    }
    if (is_instant || vector->type == DUCK_TIME_TZ) room.text[room.length++] = 'Z';
    return lav_str_copy(arena, (LavStr){room.text, room.length});
}

/* Numbers and bytes */

static LavStr exact(LavArena *arena, DuckHugeint units, unsigned scale) {
    char room[LAV_NUMBER_ROOM];
    bool is_short = !scale && lav_wide_is_narrow(units);
    return is_short ? lav_integer_text(arena, (int64_t)units.lower)
                    : lav_str_copy(arena, lav_wide_write(units, scale, room));
}

static LavStr bytes_of(const DuckString *string) {
    size_t length = string->inlined.length;
    return (LavStr){length <= DUCK_INLINE_BYTES ? string->inlined.bytes : string->apart.bytes, length};
}

/* DuckDB flips the first bit, so that they sort as signed numbers. */
static const char *uuid(LavArena *arena, DuckHugeint bits) {
    const char *d =
        lav_format(arena, "%016" PRIx64 "%016" PRIx64, (uint64_t)bits.upper ^ (uint64_t)INT64_MIN, bits.lower);
    return d ? lav_format(arena, "%.8s-%.4s-%.4s-%.4s-%s", d, d + 8, d + 12, d + 16, d + 20) : NULL;
}

LavStr lav_parquet_text(LavArena *arena, const LavDuckVector *vector, size_t row, bool is_instant) {
    switch (vector->type) {
    case DUCK_BOOLEAN: return AT(uint8_t) ? LAV_STR("true") : LAV_STR("false");
    case DUCK_TINYINT: return lav_integer_text(arena, AT(int8_t));
    case DUCK_UTINYINT: return lav_integer_text(arena, AT(uint8_t));
    case DUCK_USMALLINT: return lav_integer_text(arena, AT(uint16_t));
    case DUCK_UINTEGER: return lav_integer_text(arena, AT(uint32_t));
    case DUCK_UBIGINT: return exact(arena, (DuckHugeint){.lower = AT(uint64_t)}, 0);
    case DUCK_SMALLINT: return exact(arena, lav_widen(AT(int16_t)), vector->scale);
    case DUCK_INTEGER: return exact(arena, lav_widen(AT(int32_t)), vector->scale);
    case DUCK_BIGINT: return exact(arena, lav_widen(AT(int64_t)), vector->scale);
    case DUCK_HUGEINT: return exact(arena, AT(DuckHugeint), vector->scale);
    case DUCK_FLOAT: return lav_real_text(arena, AT(float), LAV_TYPE_FLOAT);
    case DUCK_DOUBLE: return lav_real_text(arena, AT(double), LAV_TYPE_DOUBLE);
    case DUCK_VARCHAR: return bytes_of(&AT(DuckString));
    case DUCK_BLOB: return lav_hexadecimal(arena, bytes_of(&AT(DuckString)));
    case DUCK_UUID: return lav_str(uuid(arena, AT(DuckHugeint)));
    case DUCK_NULL: return (LavStr){0};
    default: return time_text(arena, vector, row, is_instant);
    }
}
