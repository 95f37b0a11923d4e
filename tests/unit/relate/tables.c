#include "unit/relate/tables.h"

#include <inttypes.h>

#include "base/buf.h"
#include "base/map.h"

static unsigned draw(uint64_t row, uint64_t salt, unsigned choices) {
    return (unsigned)(lav_hash_number(salt, row) % choices);
}

const char *row_number(uint64_t row, uint64_t salt) {
    (void)salt;
    return lav_format(arena, "%" PRIu64, row + 1);
}

const char *small_code(uint64_t row, uint64_t salt) {
    return lav_format(arena, "%u", 1 + draw(row, salt, 25));
}

const char *yes_or_no(uint64_t row, uint64_t salt) {
    return draw(row, salt, 2) ? "yes" : "no";
}

const char *day_of_a_year(uint64_t row, uint64_t salt) {
    return lav_format(arena, "2020-%02u-%02u", 1 + draw(row, salt, 12), 1 + draw(row, ~salt, 28));
}

const char *eighths(uint64_t row, uint64_t salt) {
    unsigned units = 160 + draw(row, salt, 200);
    return lav_format(arena, "%u.%03u", units / 8, units % 8 * 125);
}

const char *amount(uint64_t row, uint64_t salt) {
    return lav_format(arena, "%u.%02u", draw(row, salt, 90000), draw(row, ~salt, 100));
}

const char *word(uint64_t row, uint64_t salt) {
    char letters[9] = {0};
    for (unsigned i = 0; i + 1 < sizeof letters; i++) letters[i] = (char)('a' + draw(row * 8 + i, salt, 26));
    return lav_strdup(arena, letters);
}

const char *hex_key(uint64_t row, uint64_t salt) {
    return lav_format(arena, "%016" PRIx64, lav_hash_number(salt, row));
}

const char *web_page(uint64_t row, uint64_t salt) {
    return lav_format(arena, "https://www.%s.org/", word(row, salt));
}

const char *write_table(const char *name, const Column *columns, uint64_t first, uint64_t end) {
    LavBuf text = {0};
    for (const Column *c = columns; c->name; c++) lav_buf_printf(&text, "%s%c", c->name, c[1].name ? ',' : '\n');
    for (uint64_t row = first; row < end; row++)
        for (const Column *c = columns; c->name; c++)
            lav_buf_printf(&text, "%s%c", c->make(row, c->salt), c[1].name ? ',' : '\n');
    return unit_write(name, lav_buf_finish(&text, arena));
}
