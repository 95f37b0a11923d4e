#include "evolve/wrap/earlier.h"

#include "catalog/version.h"
#include "evolve/check/baseline.h"
#include "evolve/history/past.h"
#include "evolve/wrap/maps.h"

enum {
    FIRST_ROWS = 500,
    MOST_ROWS = 8000,
    MOST_CELLS = 1 << 20,
    GLANCED_RECORDS = 200,
    MOST_VOTES = 16,
    MOST_BYTES = 256 << 20
};

LavWrappers lav_earlier_wrappers(const LavWrapJob *job) {
    LavWrappers earlier = {0};
    for (size_t i = job->model->wrappers.count; i-- > 0;) {
        const LavWrapper *wrapper = job->model->wrappers.items[i];
        if (!wrapper->join && !wrapper->rdf && strcmp(wrapper->source->name, job->source) == 0 &&
            lav_version_compare(wrapper->version, job->version) < 0)
            LAV_PUSH(job->arena, &earlier, wrapper);
    }
    return earlier;
}

/* Which rows */

/* A value of the new sample. Only one that a single row has tells of that row. */
typedef struct {
    size_t row;
    bool is_common;
} Sighting;

typedef struct {
    LavCellSink sink; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    LavEarlierRows *out;
    LavMap sightings;
    const LavAttribute *key; /* if its first instance has one of a single part */
    uint64_t records, bytes;
    size_t most_rows, awaited; /* the second are the new rows that none has looked like */
    bool *is_met;
    const char *file;
} Gatherer;

static void note_values(Gatherer *g, const LavSample *sample) {
    LAV_EACH (field, sample->fields) {
        for (size_t row = 0; row < sample->rows && !field->origin; row++) {
            LavStr text = lav_only_value(&field->cells[row]);
            Sighting *seen = text.data ? lav_map_get(&g->sightings, text) : NULL;
            if (seen) seen->is_common |= seen->row != row;
            if (!seen && text.data && (seen = lav_memdup(g->arena, &(Sighting){.row = row}, sizeof *seen)))
                lav_map_put(g->arena, &g->sightings, text, seen);
        }
    }
}

/* By its key, or by two values of the same row. */
static bool looks_familiar(Gatherer *g, const LavCell *cells) {
    size_t votes[MOST_VOTES], count = 0;
    bool has_key = false;
    LAV_EACH (attribute, g->out->wrapper->attributes) {
        LavCell cell = cells[attribute_index];
        const Sighting *seen =
            cell.count == 1 && cell.values[0].type ? lav_map_get(&g->sightings, cell.values[0].text) : NULL;
        has_key |= seen && attribute == g->key;
        if (!seen || seen->is_common || count == MOST_VOTES) continue;
        size_t same = 0;
        while (same < count && votes[same] != seen->row) same++;
        votes[count++] = seen->row;
        if (same + 1 == count) continue;
        g->awaited -= !g->is_met[seen->row];
        return g->is_met[seen->row] = true;
    }
    return has_key;
}

static LavStatus take_row(LavCellSink *sink, const LavCell *cells, LavWhere where, LavError **err) {
    Gatherer *g = (Gatherer *)sink;
    LavEarlierRows *out = g->out;
    if (looks_familiar(g, cells) || out->rows < g->most_rows / 2) {
        bool is_next = out->rows && !lav_same_text(g->file, where.file);
        size_t document = out->rows ? out->documents.items[out->rows - 1] + is_next : 0;
        if (is_next || !out->rows) g->file = lav_strdup(g->arena, where.file);
        LAV_PUSH(g->arena, &out->documents, document);
        LAV_EACH (attribute, out->wrapper->attributes) {
            LavCell cell = cells[attribute_index];
            lav_series_add(g->arena, &out->series[attribute_index], cell.values, cell.count);
            for (size_t i = 0; i < cell.count; i++) g->bytes += sizeof(LavDatum) + cell.values[i].text.length;
        }
        out->rows++;
    }
    sink->has_enough =
        !--g->records || out->rows == g->most_rows || g->bytes > MOST_BYTES || (!g->awaited && out->rows >= FIRST_ROWS);
    return lav_arena_status(g->arena, err);
}

/* Which documents */

/* Of a history, the last documents are most like the next. */
static LavStatus read_past(const LavWrapJob *job, const LavPast *past, const LavSiteSurvey *survey, Gatherer *g) {
    LavEarlierRows *out = g->out;
    LavDocuments all = lav_past_documents(past);
    LavMonitor quiet = {.outer = job->monitor};
    for (size_t i = all.count; i-- > 0;)
        if (!lav_is_among(survey->documents, &all.items[i])) LAV_PUSH(job->arena, &out->others, all.items[i]);
    if (!all.count || out->wrapper->thawed) return lav_past_read(past, &g->sink, NULL);
    /* The rows that its filter left out show what the filter's attributes hold. */
    LavWrapper unfiltered = *out->wrapper;
    unfiltered.filter = NULL;
    LavRecords records = {{job->model, &unfiltered, .monitor = &quiet},
                          .documents = out->others.count ? out->others : all};
    LAV_TRY(lav_records_read(&records, &g->sink, NULL));
    return lav_first_fields(job, records.documents.items, out->wrapper->selection, GLANCED_RECORDS, &out->paths, NULL);
}

LavStatus lav_earlier_rows(const LavWrapJob *job, const LavWrapper *wrapper, const LavSiteSurvey *survey,
                           uint64_t records, LavEarlierRows *out) {
    LavArena *arena = job->arena;
    const LavInstance *first = wrapper->instances.items[0];
    LavPast *past = NULL;
    *out = (LavEarlierRows){wrapper, .series = LAV_NEW_ARRAY(arena, LavSeries, wrapper->attributes.count)};
    Gatherer g = {
        {.take = take_row}, arena, out, .records = records, .most_rows = MOST_ROWS, .awaited = survey->sample.rows};
    g.is_met = LAV_NEW_ARRAY(arena, bool, survey->sample.rows);
    if (lav_instance_concept(first)->key.count == 1 && first->key) g.key = first->key[0];
    if (g.most_rows * wrapper->attributes.count > MOST_CELLS)
        g.most_rows = FIRST_ROWS + MOST_CELLS / wrapper->attributes.count;
    note_values(&g, &survey->sample);
    LAV_TRY(lav_arena_status(arena, job->err));
    lav_progress(job->monitor, LAV_PHRASE(arena, "comparing with %s", wrapper->id.name), 0, 0);
    LavStatus st = lav_past_open(arena, job->model, wrapper, job->monitor, &past, NULL);
    if (st == LAV_OK && past) st = read_past(job, past, survey, &g);
    if (!out->rows) LAV_TRY(lav_baseline_find(arena, job->model, wrapper, &out->baseline, job->err));
    out->paths = lav_fold_maps(arena, survey->maps, out->paths);
    out->knows_paths = out->paths.count || lav_as_written(wrapper)->lists_ignores;
    LAV_EACH (path, lav_as_written(wrapper)->ignores) LAV_PUSH(arena, &out->paths, path);
    LAV_EACH (field, lav_written_selection(wrapper)->fields) LAV_PUSH(arena, &out->paths, field.path);
    return lav_wrap_goes_on(job, st);
}
