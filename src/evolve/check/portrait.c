#include "evolve/check/portrait.h"

#include <inttypes.h>
#include <math.h>

#include "term/cursor.h"
#include "term/real.h"

static const char *const measures[] = {
    [LAV_MEASURE_WHOLE] = "integers", [LAV_MEASURE_FRACTIONAL] = "decimals", [LAV_MEASURE_TIME] = "times"};

LavTraits *lav_portrait_traits(const LavPortrait *portrait, const char *name) {
    for (size_t i = 0; i < portrait->attributes.count; i++)
        if (lav_same_text(portrait->attributes.items[i].name, name)) return &portrait->attributes.items[i];
    return NULL;
}

/* Writing */

static void put_text(LavBuf *out, const char *before, const char *text) {
    lav_buf_printf(out, "%s ", before);
    lav_write_quoted(out, lav_str(text));
    lav_buf_putc(out, '\n');
}

static void put_reals(LavBuf *out, const double *values, size_t count) {
    char room[LAV_NUMBER_ROOM];
    for (size_t i = 0; i < count; i++) {
        lav_buf_putc(out, ' ');
        lav_buf_add(out, lav_real_write(values[i], LAV_TYPE_DOUBLE, room));
    }
    lav_buf_putc(out, '\n');
}

static void put_incident(LavBuf *out, const char *word, LavIncident incident) {
    if (!incident.count) return;
    lav_buf_printf(out, "  %s %" PRIu64 " %" PRIu64 " ", word, incident.count, incident.line);
    lav_write_quoted(out, lav_str(incident.file));
    put_text(out, "", incident.example);
}

static void put_traits(LavBuf *out, const LavTraits *traits) {
    put_text(out, "\nattribute", traits->name);
    lav_buf_printf(out, "  filled %" PRIu64 "\n", traits->filled);
    if (traits->may_be_empty) lav_buf_puts(out, "  sometimes-empty\n");
    if (traits->may_have_several) lav_buf_puts(out, "  several-values\n");
    if (traits->unreadable > 0) {
        lav_buf_puts(out, "  unreadable");
        put_reals(out, &traits->unreadable, 1);
    }
    LAV_EACH (scale, traits->scales) {
        lav_buf_printf(out, "  %s %" PRIu64, measures[scale.measure], scale.count);
        put_reals(out, scale.at, LAV_SCALE_MARKS);
    }
    LAV_EACH (code, traits->codes) {
        lav_buf_printf(out, "  code %" PRIu64, code.count);
        put_text(out, "", code.text);
    }
    LAV_EACH (form, traits->forms) put_text(out, "  form", form);
    put_incident(out, "lost", traits->lost);
    put_incident(out, "conflict", traits->conflict);
}

void lav_portrait_write(LavBuf *out, const LavPortrait *portrait) {
    lav_buf_printf(out, "documents %" PRIu64 "\nrows %" PRIu64 "\nfewest-rows %" PRIu64 "\n", portrait->documents,
                   portrait->rows, portrait->fewest_rows);
    LAV_EACH (path, portrait->unread) put_text(out, "unread", path);
    if (portrait->is_partial) lav_buf_puts(out, "partial\n");
    if (portrait->may_repeat) lav_buf_puts(out, "repeated-rows\n");
    put_incident(out, "repeat", portrait->repeat);
    LAV_EACH (iri, portrait->retired) put_text(out, "retired", iri);
    LAV_EACH (traits, portrait->attributes) put_traits(out, &traits);
    lav_buf_puts(out, "\nend\n");
}

/* Reading. Each of these takes an operand from the front of a line. */

static LavStr take_word(LavStr *line) {
    LavStr word = lav_take_until(line, " \t");
    lav_take_while(line, lav_ascii_is_space);
    return word;
}

static bool take_real(LavStr *line, double *out) {
    return lav_real_read(take_word(line), LAV_TYPE_DOUBLE, out) && isfinite(*out) && *out >= 0;
}

static bool take_count(LavStr *line, uint64_t *out) {
    double count;
    if (!take_real(line, &count) || count > 0x1p53 || count != floor(count)) return false;
    *out = (uint64_t)count;
    return true;
}

static bool take_escape(LavStr *line, char *out) {
    static const char letters[] = "\"\\nrtbf", meant[] = "\"\\\n\r\t\b\f";
    uint32_t code = 0;
    if (line->length && lav_ascii_is_one_of(*line->data, letters)) {
        code = (uint32_t)meant[strchr(letters, *lav_take(line, 1).data) - letters];
    } else if (!lav_take_char(line, 'u') || !lav_take_hex(line, 4, &code)) {
        return false;
    }
    *out = (char)code;
    return code && code < 0x80;
}

static bool take_text(LavArena *arena, LavStr *line, const char **out) {
    char *text = lav_take_char(line, '"') ? lav_alloc_text(arena, line->length + 1) : NULL;
    for (*out = text; text && line->length; text++) {
        *text = *lav_take(line, 1).data;
        if (*text == '"') {
            *text = '\0';
            return true;
        }
        if (*text == '\\' && !take_escape(line, text)) break;
    }
    return false;
}

static bool take_listed(LavArena *arena, LavStr *line, LavTexts *list) {
    const char *text;
    return take_text(arena, line, &text) && LAV_PUSH(arena, list, text);
}

static bool take_scale(LavArena *arena, LavStr *line, LavMeasure measure, LavScales *scales) {
    LavScale scale = {.measure = measure};
    if (!take_count(line, &scale.count) || !scale.count) return false;
    for (size_t i = 0; i < LAV_SCALE_MARKS; i++)
        if (!take_real(line, &scale.at[i]) || scale.at[i] == 0 || (i && scale.at[i] < scale.at[i - 1])) return false;
    return LAV_PUSH(arena, scales, scale);
}

static bool take_incident(LavArena *arena, LavStr *line, LavIncident *out) {
    return take_count(line, &out->count) && take_count(line, &out->line) && take_text(arena, line, &out->file) &&
           lav_take_char(line, ' ') && take_text(arena, line, &out->example);
}

static bool read_trait(LavArena *arena, LavStr word, LavStr *line, LavTraits *traits) {
    LavCode code;
    if (lav_str_is(word, "filled")) return take_count(line, &traits->filled);
    if (lav_str_is(word, "sometimes-empty")) return traits->may_be_empty = true;
    if (lav_str_is(word, "several-values")) return traits->may_have_several = true;
    if (lav_str_is(word, "unreadable")) return take_real(line, &traits->unreadable);
    if (lav_str_is(word, "form")) return take_listed(arena, line, &traits->forms);
    if (lav_str_is(word, "code"))
        return take_count(line, &code.count) && take_text(arena, line, &code.text) &&
               LAV_PUSH(arena, &traits->codes, code);
    if (lav_str_is(word, "lost")) return take_incident(arena, line, &traits->lost);
    if (lav_str_is(word, "conflict")) return take_incident(arena, line, &traits->conflict);
    for (size_t i = 0; i < LAV_COUNT(measures); i++)
        if (lav_str_is(word, measures[i])) return take_scale(arena, line, (LavMeasure)i, &traits->scales);
    return false;
}

static bool read_statement(LavArena *arena, LavStr *line, LavPortrait *out) {
    LavStr word = take_word(line);
    LavTraits traits = {0};
    if (lav_str_is(word, "documents")) return take_count(line, &out->documents);
    if (lav_str_is(word, "rows")) return take_count(line, &out->rows);
    if (lav_str_is(word, "fewest-rows")) return take_count(line, &out->fewest_rows);
    if (lav_str_is(word, "unread")) return take_listed(arena, line, &out->unread);
    if (lav_str_is(word, "partial")) return out->is_partial = true;
    if (lav_str_is(word, "repeated-rows")) return out->may_repeat = true;
    if (lav_str_is(word, "repeat")) return take_incident(arena, line, &out->repeat);
    if (lav_str_is(word, "retired")) return take_listed(arena, line, &out->retired);
    if (lav_str_is(word, "attribute"))
        return take_text(arena, line, &traits.name) && LAV_PUSH(arena, &out->attributes, traits);
    if (!out->attributes.count) return false;
    LavTraits *last = &out->attributes.items[out->attributes.count - 1];
    return read_trait(arena, word, line, last) && last->filled <= out->rows;
}

LavStr lav_take_statement(LavStr *rest, unsigned *line) {
    while (rest->length) {
        LavStr text = lav_str_trim(lav_take_until(rest, "\n"));
        lav_take_char(rest, '\n');
        ++*line;
        if (text.length && *text.data != '#') return text;
    }
    return LAV_STR("");
}

bool lav_portrait_read(LavArena *arena, LavStr *rest, unsigned *line, LavPortrait *out) {
    *out = (LavPortrait){0};
    for (;;) {
        LavStr statement = lav_take_statement(rest, line);
        if (lav_str_is(statement, "end")) return true;
        if (!read_statement(arena, &statement, out) || statement.length) return false;
    }
}
