#include "evolve/check/observe.h"

#include <math.h>

#include "evolve/check/duplicates.h"
#include "sketch/frequent.h"
#include "term/moment.h"
#include "term/number.h"

enum { KEPT_NUMBERS = 4096, KEPT_FORMS = 32, FEWEST_FOR_A_FORM = 10 };

typedef struct {
    const LavAttribute *attribute;
    bool is_key, has_many_texts;
    uint64_t filled, values, texts;
    LavMeasure measure;
    LavQuantiles magnitudes;
    LavTextTally codes;
    LavFrequent forms;
} Sketch;

typedef struct {
    LavCellSink sink; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    LAV_VEC(Sketch) sketches;  /* one for each attribute */
    LavDuplicates *duplicates; /* may be NULL */
    uint64_t rows;
} Pass;

/* Taking rows */

static void add_magnitude(Sketch *sketch, double value) {
    if (isnormal(value)) lav_quantiles_add(&sketch->magnitudes, fabs(value), 1);
}

static void add_text(LavArena *arena, Sketch *sketch, LavStr text) {
    char room[LAV_PATTERN_ROOM];
    LavStr form = lav_form(text, room);
    sketch->texts++;
    lav_frequent_add(&sketch->forms, lav_hash(0, form), form, 1);
    sketch->has_many_texts |= text.length > LAV_LONGEST_CODE || sketch->codes.counters.count > LAV_MOST_CODES;
    LavCounter *counter =
        sketch->has_many_texts ? NULL : lav_text_tally_counter(arena, &sketch->codes, lav_hash(0, text), text);
    if (counter) counter->count++;
}

static void add_value(LavArena *arena, Sketch *sketch, LavTerm term) {
    LavNumber number;
    LavMoment moment;
    sketch->values++;
    if (lav_type_is_numeric(term.type)) {
        /* An id has no unit. */
        if (sketch->is_key || !lav_number_read(term, &number)) return;
        double value = lav_number_real(&number, LAV_TYPE_DOUBLE);
        if (isfinite(value) && value != floor(value)) sketch->measure = LAV_MEASURE_FRACTIONAL;
        add_magnitude(sketch, value);
    } else if (lav_term_moment(term, &moment)) {
        sketch->measure = LAV_MEASURE_TIME;
        add_magnitude(sketch, (double)lav_moment_to_unix(&moment));
    } else if (term.type != LAV_TYPE_BOOLEAN) {
        add_text(arena, sketch, term.text);
    }
}

static LavStatus take_row(LavCellSink *sink, const LavCell *cells, LavWhere where, LavError **err) {
    Pass *pass = (Pass *)sink;
    pass->rows++;
    for (size_t i = 0; i < pass->sketches.count; i++) {
        Sketch *sketch = &pass->sketches.items[i];
        uint64_t before = sketch->values;
        for (size_t j = 0; sketch->attribute->feature && j < cells[i].count; j++)
            if (cells[i].values[j].type != LAV_TYPE_NONE) add_value(pass->arena, sketch, cells[i].values[j]);
        sketch->filled += sketch->values > before;
    }
    if (pass->duplicates) lav_duplicates_screen(pass->duplicates, cells, where);
    return lav_arena_status(pass->arena, err);
}

static LavStatus take_row_again(LavCellSink *sink, const LavCell *cells, LavWhere where, LavError **err) {
    Pass *pass = (Pass *)sink;
    lav_duplicates_compare(pass->duplicates, cells, where);
    return lav_arena_status(pass->arena, err);
}

/* Summing up */

static void add_coding(LavArena *arena, const Sketch *sketch, LavTraits *traits) {
    LavCounter usual;
    if (!sketch->has_many_texts) {
        LAV_EACH (counter, sketch->codes.counters) {
            LavStr text = lav_str_copy(arena, lav_text_tally_text(&sketch->codes, &counter));
            lav_codes_add(arena, &traits->codes, (LavCode){text.data, counter.count});
        }
    }
    if (sketch->texts < FEWEST_FOR_A_FORM || (!sketch->has_many_texts && traits->codes.count == 1)) return;
    if (lav_frequent_top(&sketch->forms, &usual, 1) && usual.count * 10 >= sketch->texts * 9)
        LAV_PUSH(arena, &traits->forms, lav_str_copy(arena, lav_text_tally_text(&sketch->forms.tally, &usual)).data);
}

static LavIncident copy_of(LavArena *arena, LavIncident incident) {
    incident.file = lav_strdup(arena, incident.file);
    incident.example = lav_strdup(arena, incident.example);
    return incident;
}

static LavTraits traits_of(LavArena *arena, const Pass *pass, size_t index, LavUnreadables unreadable) {
    const Sketch *sketch = &pass->sketches.items[index];
    LavTraits traits = {.name = sketch->attribute->name, .filled = sketch->filled};
    LAV_EACH (lost, unreadable) {
        if (lost.attribute != sketch->attribute) continue;
        traits.unreadable = lav_round_figure((double)lost.count / (double)(lost.count + sketch->values));
        traits.lost = copy_of(arena, (LavIncident){lost.count, lost.where.line, lost.where.file, lost.example});
    }
    if (sketch->magnitudes.count)
        LAV_PUSH(arena, &traits.scales, lav_scale_of(pass->arena, &sketch->magnitudes, sketch->measure));
    add_coding(arena, sketch, &traits);
    if (pass->duplicates) traits.conflict = copy_of(arena, lav_duplicates_found(pass->duplicates, index));
    return traits;
}

static LavStatus observe(LavArena *arena, Pass *pass, const LavRecords *records, LavPortrait *out, LavError **err) {
    const LavWrapper *wrapper = records->job.wrapper;
    LavUnreadables unreadable;
    LAV_EACH (attribute, wrapper->attributes) {
        LAV_PUSH(pass->arena, &pass->sketches,
                 (Sketch){.attribute = attribute,
                          .is_key = lav_fills_key(wrapper, attribute),
                          .magnitudes = {.arena = pass->arena, .capacity = KEPT_NUMBERS},
                          .forms = {.arena = pass->arena, .capacity = KEPT_FORMS}});
    }
    LAV_TRY(lav_arena_status(pass->arena, err));
    LAV_TRY(lav_records_read_quietly(pass->arena, records, &pass->sink, &unreadable, err));
    pass->sink.take = take_row_again;
    if (pass->duplicates && lav_duplicates_are_suspected(pass->duplicates))
        LAV_TRY(lav_records_read_quietly(pass->arena, records, &pass->sink, &unreadable, err));

    *out = (LavPortrait){.documents = records->documents.count, .rows = pass->rows};
    if (pass->duplicates) out->repeat = copy_of(arena, lav_duplicates_repeated(pass->duplicates));
    LAV_EACH (attribute, wrapper->attributes)
        if (attribute->feature) LAV_PUSH(arena, &out->attributes, traits_of(arena, pass, attribute_index, unreadable));
    LAV_TRY(lav_arena_status(pass->arena, err));
    return lav_arena_status(arena, err);
}

LavStatus lav_observe(LavArena *arena, const LavRecordsJob *job, LavDocuments documents, bool seeks_duplicates,
                      LavPortrait *out, LavError **err) {
    Pass pass = {.sink.take = take_row, .arena = lav_arena_new()};
    LavRecords records = {.job = *job, .documents = documents};
    if (pass.arena && seeks_duplicates) pass.duplicates = lav_duplicates_new(pass.arena, job->wrapper);
    LavStatus st = pass.arena ? observe(arena, &pass, &records, out, err) : lav_fail_nomem(err);
    lav_arena_free(pass.arena);
    return st;
}
