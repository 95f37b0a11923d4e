/* A text is hashed as the sum of its runs of letters and of digits, so that of two texts is that of the two joined. */
#include "evolve/wrap/key_forms.h"

#include "term/cursor.h"

enum { MOST_FIELDS = 8 };

typedef enum { ALL_RUNS, ONLY_DIGITS } Runs;

static bool is_letter(char c) {
    return lav_ascii_is_letter(c) || c & 0x80;
}

/* No text at the end. */
static LavStr take_run(LavStr *rest, Runs runs) {
    for (; rest->length; lav_take(rest, 1)) {
        if (runs == ALL_RUNS && is_letter(*rest->data)) return lav_take_while(rest, is_letter);
        LavStr digits = lav_take_while(rest, lav_ascii_is_digit);
        while (digits.length > 1 && lav_take_char(&digits, '0')) continue;
        if (digits.length) return digits;
    }
    return (LavStr){0};
}

static uint64_t hash_row(const LavSeries *series, size_t row, Runs runs) {
    const LavDatum *datum = lav_only_datum(series, row);
    uint64_t sum = 0;
    for (LavStr rest = datum ? datum->text : (LavStr){0}, run; (run = take_run(&rest, runs)).data;)
        sum += lav_hash(0, run);
    return sum;
}

typedef LAV_VEC(const LavSeries *) Parts;

static LavSeries joined(LavArena *arena, Parts parts, Runs runs) {
    LavSeries sums = {0};
    for (size_t row = 0; row < parts.items[0]->rows.count; row++) {
        LavDatum *datum = LAV_NEW(arena, LavDatum);
        if (!datum) break;
        LAV_EACH (part, parts) datum->loose += hash_row(part, row, runs);
        LAV_PUSH(arena, &sums.rows, (LavData){datum, datum->loose != 0});
    }
    return sums;
}

/* Whether most of its values have a run that some key has. */
static bool has_runs_of(const LavMap *known, const LavSeries *texts) {
    size_t having = 0;
    LAV_EACH (row, texts->rows) {
        bool is_known = false;
        for (LavStr rest = row.count == 1 ? row.items->text : (LavStr){0}, run;
             !is_known && (run = take_run(&rest, ALL_RUNS)).data;)
            is_known = lav_map_get(known, run) != NULL;
        having += is_known;
    }
    return 4 * having > texts->rows.count;
}

LavKeyForms lav_key_forms(LavArena *arena, const LavEarlierRows *earlier, const LavSample *sample,
                          const LavSeries *texts) {
    LavKeyForms forms = {0};
    Parts key = {0};
    LAV_VEC(size_t) fields = {0};
    LavMap known = {0};
    const LavAttribute *first = NULL;
    LAV_EACH (attribute, earlier->wrapper->attributes) {
        if (!lav_fills_key(earlier->wrapper, attribute) || (first && attribute->instance != first->instance)) continue;
        if (!first) first = attribute;
        LAV_PUSH(arena, &key, &earlier->series[attribute_index]);
        LAV_EACH (row, earlier->series[attribute_index].rows)
            for (LavStr rest = row.count == 1 ? row.items->text : (LavStr){0}, run;
                 (run = take_run(&rest, ALL_RUNS)).data;)
                lav_map_put(arena, &known, run, attribute);
    }
    LAV_EACH (field, sample->fields)
        if (fields.count < MOST_FIELDS && has_runs_of(&known, &texts[field_index]))
            LAV_PUSH(arena, &fields, field_index);
    if (!key.count) return forms;
    size_t attribute = LAV_INDEX_OF(earlier->wrapper->attributes, first);
    LavSeries whole = joined(arena, key, ALL_RUNS), digits = joined(arena, key, ONLY_DIGITS);
    LAV_EACH (field, fields) {
        const LavSeries *two[] = {&texts[field], NULL};
        LAV_PUSH(arena, &forms, (LavKeyForm){whole, joined(arena, (Parts){two, 1, 0}, ALL_RUNS), attribute, field});
        LAV_PUSH(arena, &forms, (LavKeyForm){digits, joined(arena, (Parts){two, 1, 0}, ONLY_DIGITS), attribute, field});
        for (size_t i = 0; i < field_index; i++) {
            two[1] = &texts[fields.items[i]];
            LAV_PUSH(arena, &forms, (LavKeyForm){whole, joined(arena, (Parts){two, 2, 0}, ALL_RUNS), attribute, field});
        }
    }
    return lav_arena_failed(arena) ? (LavKeyForms){0} : forms;
}
