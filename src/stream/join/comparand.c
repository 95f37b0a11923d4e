#include "stream/join/comparand.h"

#include <math.h>
#include <utf8proc.h>

#include "base/map.h"
#include "term/cursor.h"
#include "term/real.h"

enum { MOST_DIMENSIONS = 1 << 16, LONGEST_TEXT = 1 << 20 };

/* The squares of distances must fit a float. */
static const double LARGEST_NUMBER = 1e15, LEAST_SQUARES = 1e-150;

LavStatus lav_comparands_open(LavArena *arena, const LavJoinRule *rule, const LavJoinOptions *opts, LavComparands *out,
                              LavError **err) {
    *out = (LavComparands){.rule = rule, .opts = opts, .scratch = lav_inner_arena(arena)};
    lav_own_buf(arena, &out->text);
    lav_own_buf(arena, &out->record);
    LAV_TRY(lav_field_names(arena, "--on", opts->on, &out->on, err));
    return lav_field_names(arena, "--key", opts->key, &out->key, err);
}

/* Calls `take` with each value of the fields, in their order. */
static void each_value(LavComparands *maker, const LavEvent *event,
                       void (*take)(LavComparands *maker, const LavEventField *field)) {
    LAV_EACH (name, maker->on) {
        const LavEventField *plain = lav_event_value(event, (LavFieldNames){&name, 1, 0});
        if (plain) take(maker, plain);
        for (size_t i = 0; !plain && i < event->fields.count && !maker->fault; i++) {
            const LavEventField *field = &event->fields.items[i];
            if (field->is_listed && lav_str_equal(field->name, name)) take(maker, field);
        }
    }
}

/* Texts */

static void add_as_written(LavComparands *maker, const LavEventField *field) {
    if (!field->text.data) return;
    if (maker->text.length) lav_buf_putc(&maker->text, ' ');
    lav_buf_add(&maker->text, field->text);
}

/* Unicode's White_Space. */
static bool is_white(int32_t code) {
    if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
    utf8proc_category_t category = utf8proc_category(code);
    return code == 0x85 || (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

/* In lower case, with one space after each word. */
static void add_words(LavComparands *maker, const LavEventField *field) {
    LavBuf *out = &maker->text;
    LavStr rest = field->text;
    /* In lower case a character may take three bytes for two. */
    if (!lav_buf_reserve(out, 2 * rest.length + 1)) return;
    char *at = out->data + out->length;
    bool is_in_word = false;
    while (rest.length) {
        int32_t code = (unsigned char)*rest.data;
        lav_take(&rest,
                 code < 0x80 ? 1 : (size_t)utf8proc_iterate((const uint8_t *)rest.data, (ssize_t)rest.length, &code));
        bool was_in_word = is_in_word;
        if (!(is_in_word = !is_white(code))) {
            if (was_in_word) *at++ = ' ';
        } else if (code < 0x80) {
            *at++ = lav_ascii_lower((char)code);
        } else {
            at += utf8proc_encode_char(utf8proc_tolower(code), (uint8_t *)at);
        }
    }
    if (is_in_word) *at++ = ' ';
    out->length = (size_t)(at - out->data);
}

/* A hash table of the tokens so far. */
typedef struct {
    LavStr *slots;
    size_t mask;
    uint32_t count;
} Seen;

static void add_token(LavComparands *maker, Seen *seen, LavStr token) {
    size_t at = lav_hash(0, token) & seen->mask;
    for (; seen->slots[at].data; at = (at + 1) & seen->mask)
        if (lav_str_equal(seen->slots[at], token)) return;
    seen->slots[at] = token;
    seen->count++;
    lav_buf_add(&maker->record, token);
    lav_buf_putc(&maker->record, '\n');
}

static const char *next_character(const char *at, const char *end) {
    do {
        at++;
    } while (at < end && lav_is_continuation(*at));
    return at;
}

/* A text that is shorter than a shingle is one. */
static void add_shingles(LavComparands *maker, Seen *seen, LavStr text) {
    const char *first = text.data, *past = first, *end = first + text.length;
    for (unsigned i = 0; i < maker->opts->shingles && past < end; i++) past = next_character(past, end);
    for (;; first = next_character(first, end), past = next_character(past, end)) {
        add_token(maker, seen, (LavStr){first, (size_t)(past - first)});
        if (past == end) return;
    }
}

static uint32_t add_tokens(LavComparands *maker, LavStr words) {
    size_t most = maker->opts->shingles ? words.length : 0, slots = 16;
    for (size_t i = 0; !maker->opts->shingles && i < words.length; i++) most += words.data[i] == ' ';
    while (slots < 2 * most) slots *= 2;
    Seen seen = {LAV_NEW_ARRAY(maker->scratch, LavStr, slots), slots - 1, 0};
    if (!seen.slots) return 0;
    if (maker->opts->shingles) {
        add_shingles(maker, &seen, (LavStr){words.data, words.length - 1});
    } else {
        while (words.length) add_token(maker, &seen, lav_take_piece(&words, ' '));
    }
    return seen.count;
}

static uint32_t add_text(LavComparands *maker, const LavEvent *event) {
    bool has_tokens = maker->rule->measure == LAV_JOIN_JACCARD;
    each_value(maker, event, has_tokens ? add_words : add_as_written);
    LavStr text = lav_buf_str(&maker->text);
    if (text.length > LONGEST_TEXT) maker->fault = "its text has over 1 MiB";
    if (maker->fault || !text.length) return 0;
    if (has_tokens) return add_tokens(maker, text);
    lav_buf_add(&maker->record, text);
    return (uint32_t)lav_count_characters(text);
}

/* Vectors */

static void add_number(LavComparands *maker, LavStr text) {
    LavScaled scaled;
    double number;
    bool is_number = (lav_scaled_read(text, &scaled) && lav_scaled_to_double(scaled, &number)) ||
                     lav_real_read(text, LAV_TYPE_DOUBLE, &number);
    if (is_number && fabs(number) <= LARGEST_NUMBER) {
        lav_buf_add(&maker->record, (LavStr){(const char *)&number, sizeof number});
    } else if (!maker->fault) {
        maker->fault = LAV_PHRASE(maker->scratch, "its vector has %s, which is no number up to 1e15",
                                  lav_quotation(maker->scratch, text));
    }
}

/* A text may hold a whole vector, as in "[1, 2]" or "1 2". */
static void add_numbers(LavComparands *maker, const LavEventField *field) {
    LavStr rest = lav_str_trim(field->text);
    if (!rest.length) {
        maker->fault = "its vector is empty, or has a gap";
    } else if (field->natural & (LAV_NATURAL_INTEGER | LAV_NATURAL_DOUBLE)) {
        add_number(maker, rest);
    } else {
        bool has_brackets = lav_ascii_is_one_of(*rest.data, "[({") && rest.length > 2 &&
                            lav_ascii_is_one_of(rest.data[rest.length - 1], "])}");
        if (has_brackets) rest = lav_str_trim((LavStr){rest.data + 1, rest.length - 2});
        /* Where each field is one number, a comma in it is a decimal one, and no second number. */
        const char *separators = has_brackets || maker->on.count == 1 ? ",; \t\r\n" : "";
        do {
            lav_take_while(&rest, lav_ascii_is_space);
            add_number(maker, lav_take_until(&rest, separators));
            lav_take_while(&rest, lav_ascii_is_space);
        } while (lav_take_char(&rest, ',') || lav_take_char(&rest, ';') || rest.length);
    }
}

/* Where several fields are one number each, the next would take the place of one that is missing. */
static void check_coordinates(LavComparands *maker, const LavEvent *event) {
    LAV_EACH (name, maker->on) {
        if (lav_event_value(event, (LavFieldNames){&name, 1, 0})) continue;
        maker->missing = name;
        maker->fault = LAV_PHRASE(maker->scratch, "it has no %.*s", LAV_STR_ARGS(name));
        return;
    }
}

static uint32_t add_vector(LavComparands *maker, const LavEvent *event) {
    each_value(maker, event, add_numbers);
    size_t count = (maker->record.length - sizeof(LavJoinRecord)) / sizeof(double);
    if (maker->fault || maker->record.failed || !count) return 0;
    const double *numbers = ((const LavJoinRecord *)maker->record.data)->numbers;
    double squares = 0;
    for (size_t i = 0; i < count; i++) squares += numbers[i] * numbers[i];
    if (count < maker->on.count) check_coordinates(maker, event);
    if (maker->fault) return 0;
    if (count > MOST_DIMENSIONS) maker->fault = "its vector has over 65,536 numbers";
    if (maker->dimensions && count != maker->dimensions)
        maker->fault = LAV_PHRASE(maker->scratch, "its vector has %zu number%s, and the first one had %u", count,
                                  count == 1 ? "" : "s", maker->dimensions);
    if (maker->rule->measure == LAV_JOIN_COSINE && squares < LEAST_SQUARES)
        maker->fault = "its vector is zero, and so has no cosine";
    return maker->fault ? 0 : (uint32_t)count;
}

/* Records */

static void add_key(LavComparands *maker, const LavEvent *event, const char *prefix) {
    if (!maker->key.count) {
        char room[LAV_NUMBER_ROOM];
        if (prefix) lav_buf_puts(&maker->record, prefix), lav_buf_putc(&maker->record, ':');
        lav_buf_add(&maker->record, lav_scaled_write((LavScaled){(int64_t)event->number, 0}, room));
        return;
    }
    const LavEventField *field = lav_event_value(event, maker->key);
    if (field) lav_buf_add(&maker->record, field->text);
    if (field) return;
    maker->missing = maker->key.items[0];
    maker->fault = LAV_PHRASE(maker->scratch, "it has no %s", maker->opts->key);
}

LavStatus lav_comparand_of(LavComparands *maker, const LavEvent *event, const char *prefix, LavJoinRecord **out,
                           LavError **err) {
    static const char zeros[sizeof(LavJoinRecord)];
    LavBuf *bytes = &maker->record;
    lav_arena_reset(maker->scratch);
    maker->fault = NULL;
    maker->missing = (LavStr){0};
    maker->text.length = bytes->length = 0;
    lav_buf_add(bytes, (LavStr){zeros, sizeof zeros});
    if (bytes->failed) return lav_fail_nomem(err);
    bool has_vectors = lav_rule_has_vectors(maker->rule);
    uint32_t size = has_vectors ? add_vector(maker, event) : add_text(maker, event);
    size_t value_end = bytes->length;
    if (!size && !maker->fault) {
        maker->missing = maker->on.items[0];
        maker->fault = LAV_PHRASE(maker->scratch, "it has no %s", maker->opts->on);
    }
    if (size) add_key(maker, event, prefix);
    size_t key_end = bytes->length;
    lav_buf_add(bytes, (LavStr){zeros, lav_padded(key_end) - key_end});
    if (bytes->failed || maker->text.failed || lav_arena_failed(maker->scratch)) return lav_fail_nomem(err);
    if (!(*out = maker->fault ? NULL : (LavJoinRecord *)bytes->data)) return LAV_OK;
    if (has_vectors) maker->dimensions = size;
    uint64_t identity =
        lav_hash(lav_event_identity(event), (LavStr){bytes->data + sizeof zeros, key_end - sizeof zeros});
    **out = (LavJoinRecord){.identity = identity,
                            .time = event->time,
                            .stream = event->stream,
                            .size = size,
                            .value_length = (uint32_t)(value_end - sizeof zeros),
                            .key_length = (uint32_t)(key_end - value_end)};
    return LAV_OK;
}
