#include "profile/drawing.h"

#include <inttypes.h>
#include <math.h>

#include "engine/format/grid.h"
#include "profile/figures.h"
#include "profile/percent.h"
#include "term/cursor.h"
#include "term/number.h"

enum { WIDEST_NAME = 32, WIDEST_VALUE = 24, WIDEST_LIST = 44, SHOWN_KEYS = 4 };

/* Cut to `width` character cells. */
static LavStr shortened(LavArena *arena, LavStr text, size_t width) {
    enum { LONGEST_CHARACTER = 4 };
    if (lav_display(NULL, text) <= width) return text;
    text.length = text.length > width * LONGEST_CHARACTER ? width * LONGEST_CHARACTER : text.length - 1;
    while (text.length && (lav_display(NULL, text) >= width || lav_is_continuation(text.data[text.length])))
        text.length--;
    return lav_str(lav_format(arena, "%.*s…", LAV_STR_ARGS(text)));
}

/* What tells one URL from another is at its end. */
static LavStr short_value(LavArena *arena, LavStr text) {
    if (!text.length) return LAV_STR("\"\"");
    if (text.length > WIDEST_VALUE && lav_starts_with(text.data, "http") && *lav_local_name(text.data) &&
        lav_local_name(text.data) != text.data)
        text = lav_str(lav_format(arena, "…%s", lav_local_name(text.data) - 1));
    return shortened(arena, text, WIDEST_VALUE);
}

static void put_count(LavBuf *out, uint64_t count) {
    if (count >= 1000) put_count(out, count / 1000);
    lav_buf_printf(out, count >= 1000 ? ",%03" PRIu64 : "%" PRIu64, count % 1000);
}

/* A long fraction is rounded to four digits, or away. */
static void put_value(LavArena *arena, LavBuf *out, LavTerm term) {
    enum { LONGEST_FRACTION = 8 };
    double value;
    if (lav_type_is_numeric(term.type) && term.text.length > LONGEST_FRACTION &&
        lav_real_read(term.text, LAV_TYPE_DOUBLE, &value) && fabs(value) > 1e-15 && value != floor(value)) {
        double scale = fabs(value) < 1000 ? pow(10, 3 - floor(log10(fabs(value)))) : 1;
        term.text = lav_real_text(arena, round(value * scale) / scale, LAV_TYPE_DOUBLE);
    }
    lav_buf_add(out, shortened(arena, term.text, WIDEST_VALUE));
}

/* An empty bin is blank, and no other is. */
static void put_bars(LavBuf *out, const uint64_t *counts, size_t count) {
    static const char *const bars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const size_t levels = LAV_COUNT(bars) - 1;
    uint64_t highest = 1;
    for (size_t i = 0; i < count; i++) highest = counts[i] > highest ? counts[i] : highest;
    for (size_t i = 0; i < count; i++) lav_buf_puts(out, bars[(counts[i] * levels + highest - 1) / highest]);
}

/* Cells */

typedef struct {
    LavArena *arena;
    const LavAttributeProfile *attribute;
    LavTerm figures[LAV_FIGURES];
} Line;

static void put_name(const Line *line, LavBuf *out) {
    lav_buf_add(out, shortened(line->arena, lav_str(line->attribute->name), WIDEST_NAME));
}

static void put_type(const Line *line, LavBuf *out) {
    lav_buf_add(out, line->figures[LAV_FIGURE_TYPE].text);
    if (line->attribute->has_lists) lav_buf_puts(out, "[]");
}

static void put_missing(const Line *line, LavBuf *out) {
    put_count(out, line->attribute->missing);
}

static void put_distinct(const Line *line, LavBuf *out) {
    if (!line->attribute->values.is_exact) lav_buf_putc(out, '~');
    put_count(out, line->attribute->values.count);
}

/* Whether a few values tell more than their patterns would. */
static bool has_common_values(const LavAttributeProfile *attribute) {
    if (!attribute->frequent.count) return false;
    uint64_t top = attribute->frequent.items[0].count;
    return attribute->values.count <= 3 || (top > 1 && top * 50 >= attribute->count);
}

static void put_histogram(const Line *line, LavBuf *out) {
    const LavAttributeProfile *attribute = line->attribute;
    uint64_t counts[LAV_MOST_BINS];
    size_t count = 0;
    for (; count < LAV_MOST_BINS && count < attribute->frequent.count; count++)
        counts[count] = attribute->frequent.items[count].count;
    if (attribute->distribution.count) {
        put_bars(out, attribute->distribution.bins, attribute->distribution.bin_count);
    } else if (count && counts[0] > 1) {
        put_bars(out, counts, count);
    }
}

static void put_range(const Line *line, LavBuf *out) {
    const LavAttributeProfile *attribute = line->attribute;
    put_value(line->arena, out, line->figures[LAV_FIGURE_MIN]);
    if (lav_str_equal(attribute->least, attribute->greatest)) return;
    lav_buf_puts(out, " to ");
    put_value(line->arena, out, line->figures[LAV_FIGURE_MAX]);
    if (!lav_type_is_numeric(attribute->type) || out->length > WIDEST_LIST / 2) return;
    lav_buf_puts(out, attribute->distribution.is_exact ? ", median " : ", median ~");
    put_value(line->arena, out, line->figures[LAV_FIGURE_MEDIAN]);
    if (!line->figures[LAV_FIGURE_MEAN].type) return;
    lav_buf_puts(out, ", mean ");
    put_value(line->arena, out, line->figures[LAV_FIGURE_MEAN]);
}

/* As many as fit. */
static void put_frequencies(const Line *line, LavFrequencies frequencies, LavBuf *out) {
    uint64_t shown = 0;
    LAV_EACH (frequency, frequencies) {
        size_t before = out->length;
        if (frequency_index) lav_buf_puts(out, ", ");
        lav_buf_add(out, short_value(line->arena, frequency.text));
        lav_buf_puts(out, " (");
        lav_buf_puts(out, lav_percent_text(line->arena, frequency.count, line->attribute->count));
        lav_buf_putc(out, ')');
        if (frequency_index && lav_display(NULL, lav_buf_str(out)) > WIDEST_LIST) {
            out->length = before;
            break;
        }
        shown += frequency.count;
    }
    if (shown && shown < line->attribute->count) lav_buf_puts(out, ", …");
}

static void put_values(const Line *line, LavBuf *out) {
    const LavAttributeProfile *attribute = line->attribute;
    if (attribute->distribution.count) {
        put_range(line, out);
    } else if (has_common_values(attribute)) {
        put_frequencies(line, attribute->frequent, out);
    } else if (attribute->patterns.count && attribute->patterns.items[0].count * 5 >= attribute->count) {
        lav_buf_puts(out, "like ");
        put_frequencies(line, attribute->patterns, out);
    } else if (attribute->count) {
        lav_buf_printf(out, "%" PRIu64 " to %" PRIu64 " characters", attribute->shortest, attribute->longest);
    }
}

static const struct {
    const char *heading;
    void (*put)(const Line *line, LavBuf *out);
    bool right;
} columns[] = {{"attribute", put_name, false},   {"type", put_type, false},           {"missing", put_missing, true},
               {"distinct", put_distinct, true}, {"histogram", put_histogram, false}, {"values", put_values, false}};

/* The whole */

static void draw_attributes(LavArena *arena, const LavTableProfile *table, LavBuf *out) {
    LavGrid grid = lav_grid(arena, LAV_COUNT(columns));
    for (size_t i = 0; i < grid.count; i++) {
        grid.columns[i].right = columns[i].right;
        lav_grid_add(&grid, lav_str(columns[i].heading));
    }
    LAV_EACH (attribute, table->attributes) {
        Line line = {.arena = arena, .attribute = &attribute};
        lav_attribute_figures(arena, table, attribute_index, line.figures);
        for (size_t i = 0; i < grid.count; i++) {
            LavBuf cell = {0};
            columns[i].put(&line, &cell);
            lav_grid_add(&grid, lav_str_copy(arena, lav_buf_str(&cell)));
            out->failed |= cell.failed;
            lav_buf_free(&cell);
        }
    }
    lav_grid_write(&grid, "  ", true, out);
}

static void draw_keys(const LavTableProfile *table, LavBuf *out) {
    lav_buf_puts(out, "  Candidate keys: ");
    for (size_t i = 0; i < table->keys.count && i < SHOWN_KEYS; i++) {
        const LavCandidateKey *key = &table->keys.items[i];
        if (i) lav_buf_puts(out, ", ");
        for (size_t part = 0; part < key->width; part++) {
            if (part) lav_buf_puts(out, " + ");
            lav_display(out, lav_str(table->attributes.items[key->attributes[part]].name));
        }
        if (!key->is_certain) lav_buf_puts(out, " (probably)");
    }
    if (table->keys.count > SHOWN_KEYS) {
        lav_buf_printf(out, " and %zu more", table->keys.count - SHOWN_KEYS);
    } else if (table->keys.count) {
        lav_buf_puts(out, table->has_all_keys ? "" : ", and perhaps others");
    } else if (table->has_all_keys && table->attributes.count > LAV_WIDEST_KEY) {
        lav_buf_printf(out, "none of up to %d attributes", LAV_WIDEST_KEY);
    } else {
        lav_buf_puts(out, table->has_all_keys ? "none" : "none found");
    }
    lav_buf_putc(out, '\n');
}

static void put_counted(LavBuf *out, uint64_t count, const char *noun) {
    put_count(out, count);
    lav_buf_printf(out, " %s%s", noun, count == 1 ? "" : "s");
}

void lav_profile_draw(LavArena *arena, const LavTableProfile *table, LavBuf *out) {
    lav_display(out, lav_str(table->name));
    lav_buf_puts(out, ": ");
    put_counted(out, table->rows, "row");
    lav_buf_puts(out, ", ");
    put_counted(out, table->attributes.count, "attribute");
    lav_buf_putc(out, '\n');
    if (table->attributes.count) draw_attributes(arena, table, out);
    if (table->attributes.count && table->rows) draw_keys(table, out);
}
