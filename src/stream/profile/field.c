#include "stream/profile/field.h"

#include <math.h>

#include "base/map.h"
#include "sketch/mix.h"
#include "term/cursor.h"

#define ELLIPSIS "…"
#define FNV_START UINT64_C(0xCBF29CE484222325)
#define FNV_PRIME UINT64_C(0x100000001B3)

enum { LONGEST_LABEL = 80 };

LavFieldSketch *lav_field_sketch_new(LavArena *arena) {
    LavFieldSketch *field = LAV_NEW(arena, LavFieldSketch);
    if (!field) return NULL;
    field->arena = field->frequent.arena = field->numbers.arena = arena;
    field->values = field->words = LAV_NO_VALUES;
    field->frequent.capacity = LAV_FIELD_COUNTERS;
    field->numbers.capacity = LAV_FIELD_QUANTILES;
    field->earliest = LAV_FOREVER;
    field->latest = -LAV_FOREVER;
    return field;
}

/* Adding */

/* The numbers in a phrase seldom recur, and would crowd its vocabulary out of the sample. FNV-1a folds the case as it
 * goes, where XXH3 would need a copy. */
static void add_words(LavFieldSketch *field, LavStr text, bool is_phrase) {
    for (const char *at = text.data, *end = at + text.length; at < end; at += at < end) {
        const char *start = at;
        uint64_t hash = FNV_START;
        for (; at < end && (unsigned char)*at > ' '; at++)
            hash = (hash ^ (unsigned char)lav_ascii_lower(*at)) * FNV_PRIME;
        if (at > start && !(is_phrase && lav_ascii_is_digit(*start)))
            lav_value_set_add(field->arena, &field->words, lav_mix(hash));
    }
}

static LavStr label_of(LavStr text, char room[static LONGEST_LABEL + sizeof ELLIPSIS]) {
    if (text.length <= LONGEST_LABEL) return text;
    size_t length = LONGEST_LABEL;
    while (length && lav_is_continuation(text.data[length])) length--;
    memcpy(room, text.data, length);
    memcpy(room + length, ELLIPSIS, sizeof ELLIPSIS);
    return (LavStr){room, length + strlen(ELLIPSIS)};
}

/* A value that has a counter is in the sets already, and in skewed data most do. */
static void count_value(LavFieldSketch *field, const LavReadValue *value, uint64_t hash) {
    bool is_phrase = value->kind == LAV_READ_AS_TEXT && memchr(value->text.data, ' ', value->text.length);
    field->phrases += is_phrase;
    LavCounter *counter = lav_text_tally_find(&field->frequent.tally, hash);
    if (counter) {
        counter->count++;
        return;
    }
    char room[LONGEST_LABEL + sizeof ELLIPSIS];
    lav_frequent_add(&field->frequent, hash, label_of(value->text, room), 1);
    lav_value_set_add(field->arena, &field->values, hash);
    if (value->kind == LAV_READ_AS_TEXT) add_words(field, value->text, is_phrase);
}

/* Notes the step to a run of numbers that is about to be added. */
static void step_to(LavFieldSketch *field, double first, double last) {
    if (field->numbers.count) {
        field->rises += first > field->last;
        field->falls += first < field->last;
        field->travel += fabs(first - field->last);
    } else {
        field->first = first;
    }
    field->last = last;
}

static void reach(LavFieldSketch *field, LavTime earliest, LavTime latest) {
    if (earliest < field->earliest) field->earliest = earliest;
    if (latest > field->latest) field->latest = latest;
}

void lav_field_sketch_add(LavFieldSketch *field, const LavReadValue *value, bool is_listed, uint64_t record) {
    field->present += field->last_record != record;
    field->last_record = record;
    field->listed += is_listed;
    field->kinds[value->kind]++;
    uint64_t hash = lav_hash(0, value->text);
    if (value->kind == LAV_READ_AS_TIME) {
        reach(field, value->time, value->time);
        lav_value_set_add(field->arena, &field->values, hash);
        return;
    }
    count_value(field, value, hash);
    if (value->kind != LAV_READ_AS_INTEGER && value->kind != LAV_READ_AS_DECIMAL) return;
    step_to(field, value->number, value->number);
    lav_moments_add(&field->moments, value->number, 1);
    lav_quantiles_add(&field->numbers, value->number, 1);
}

void lav_field_sketch_merge(LavFieldSketch *field, const LavFieldSketch *later) {
    field->present += later->present;
    field->listed += later->listed;
    field->phrases += later->phrases;
    for (size_t kind = 0; kind < LAV_READ_KINDS; kind++) field->kinds[kind] += later->kinds[kind];
    lav_value_set_merge(field->arena, &field->values, &later->values);
    lav_value_set_merge(field->arena, &field->words, &later->words);
    lav_frequent_merge(&field->frequent, &later->frequent);
    reach(field, later->earliest, later->latest);
    if (!later->numbers.count) return;
    step_to(field, later->first, later->last);
    field->rises += later->rises;
    field->falls += later->falls;
    field->travel += later->travel;
    lav_moments_merge(&field->moments, &later->moments);
    lav_quantiles_merge(&field->numbers, &later->numbers);
}

/* Storing */

static void code_frequent(LavCoder *coder, LavFrequent *frequent) {
    LavTextTally *tally = &frequent->tally;
    frequent->floor = lav_code_word(coder, frequent->floor);
    uint64_t count = lav_code_word(coder, tally->counters.count);
    for (size_t i = 0; i < count && (coder->out || coder->rest.length); i++) {
        LavCounter *counter = coder->out ? &tally->counters.items[i] : NULL;
        uint64_t hash = lav_code_word(coder, counter ? counter->hash : 0);
        LavStr label = lav_code_bytes(coder, counter ? lav_text_tally_text(tally, counter) : (LavStr){0});
        if (!counter && !(counter = lav_text_tally_counter(coder->arena, tally, hash, label))) return;
        counter->count = lav_code_word(coder, counter->count);
        counter->slack = lav_code_word(coder, counter->slack);
    }
}

static void code_numbers(LavCoder *coder, LavFieldSketch *field) {
    LavQuantiles *numbers = &field->numbers;
    LavMoments *moments = &field->moments;
    moments->count = numbers->count = lav_code_word(coder, numbers->count);
    if (!numbers->count) return;
    double *reals[] = {&field->first,      &field->last,   &field->travel,   &numbers->least,
                       &numbers->greatest, &moments->mean, &moments->squares};
    for (size_t i = 0; i < LAV_COUNT(reals); i++) *reals[i] = lav_code_real(coder, *reals[i]);
    numbers->coin = lav_code_word(coder, numbers->coin);
    numbers->is_compacted = lav_code_word(coder, numbers->is_compacted);
    for (size_t level = 0; level < LAV_QUANTILE_LEVELS && numbers->count >> level; level++)
        LAV_CODE_EACH (coder, key, numbers->levels[level]) *key = lav_code_word(coder, *key);
}

static void code_field(LavCoder *coder, LavFieldSketch *field) {
    uint64_t *counts[] = {&field->present, &field->listed, &field->phrases, &field->rises, &field->falls};
    for (size_t i = 0; i < LAV_COUNT(counts); i++) *counts[i] = lav_code_word(coder, *counts[i]);
    for (size_t kind = 0; kind < LAV_READ_KINDS; kind++) field->kinds[kind] = lav_code_word(coder, field->kinds[kind]);
    field->earliest = lav_code_signed(coder, field->earliest);
    field->latest = lav_code_signed(coder, field->latest);
    lav_value_set_code(coder, &field->values);
    lav_value_set_code(coder, &field->words);
    code_frequent(coder, &field->frequent);
    code_numbers(coder, field);
}

void lav_field_sketch_code(LavCoder *coder, LavFieldSketch **field) {
    if (!lav_code_word(coder, *field != NULL)) return;
    if (!coder->out) *field = lav_field_sketch_new(coder->arena);
    if (*field) code_field(coder, *field);
    if (!coder->out && lav_arena_failed(coder->arena)) coder->rest.length = 0; /* it has lost its place */
}
