#include "engine/fetch/parent.h"

#include "engine/load/assign.h"

enum { MOST_REQUESTS = 1000000 };

static bool is_heir(const LavWrapper *wrapper, const LavWrapper *parent) {
    return wrapper == parent || (wrapper->release != parent->release && lav_fill_same_concepts(wrapper, parent));
}

LavWrappers lav_parent_and_heirs(LavArena *arena, const LavWrapper *parent) {
    LavWrappers wrappers = {0};
    LAV_EACH (wrapper, parent->source->wrappers)
        if (lav_is_heir(wrapper, parent)) LAV_PUSH(arena, &wrappers, wrapper);
    return wrappers;
}

typedef struct {
    LavCellSink sink; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    LavParameters parameters;
    size_t *attributes;   /* of each parameter */
    LavArgument *current; /* likewise */
    LavBuf key;
    LavMap seen;
    LavArgumentRows *rows;
} Collector;

static LavStatus add_row(Collector *c, LavError **err) {
    LavArguments row = {c->current, c->parameters.names.count, 0};
    c->key.length = 0;
    LAV_EACH (argument, row) {
        lav_buf_printf(&c->key, "%zu:", argument.value.length);
        lav_buf_add(&c->key, argument.value);
    }
    if (c->key.failed) return lav_fail_nomem(err);
    if (lav_map_get(&c->seen, lav_buf_str(&c->key))) return LAV_OK;
    if (c->rows->count == MOST_REQUESTS)
        return lav_fail(err, LAV_ERR_SOURCE, c->parameters.where, "Narrow its parent with a lav:filter.",
                        "lav:forEach would make more than %d requests", MOST_REQUESTS);
    LavStr key = lav_str_copy(c->arena, lav_buf_str(&c->key));
    row.items = lav_memdup(c->arena, row.items, row.count * sizeof *row.items);
    LAV_TRY(lav_arena_status(c->arena, err));
    for (size_t i = 0; i < row.count; i++) row.items[i].value = lav_str_copy(c->arena, row.items[i].value);
    lav_map_put(c->arena, &c->seen, key, c);
    LAV_PUSH(c->arena, c->rows, row);
    return lav_arena_status(c->arena, err);
}

/* Every combination of the values from the parameter `at` on. */
static LavStatus combine(Collector *c, const LavCell *cells, size_t at, LavError **err) {
    if (at == c->parameters.names.count) return add_row(c, err);
    const char *name = c->parameters.names.items[at];
    const LavCell *cell = &cells[c->attributes[at]];
    bool has_value = false;
    for (const LavTerm *term = cell->values; term < cell->values + cell->count; term++) {
        if (!term->text.length) continue;
        has_value = true;
        c->current[at] =
            (LavArgument){name, term->text, term->type == LAV_TYPE_INTEGER || term->type == LAV_TYPE_DECIMAL};
        LAV_TRY(combine(c, cells, at + 1, err));
    }
    if (has_value || lav_texts_have(c->parameters.required, lav_str(name))) return LAV_OK;
    c->current[at] = (LavArgument){.name = name};
    return combine(c, cells, at + 1, err);
}

static LavStatus take_cells(LavCellSink *sink, const LavCell *cells, LavWhere where, LavError **err) {
    (void)where;
    return combine((Collector *)sink, cells, 0, err);
}

static LavStatus find_attributes(Collector *c, const LavWrapper *wrapper, LavError **err) {
    LAV_EACH (name, c->parameters.names) {
        size_t at = 0;
        while (at < wrapper->attributes.count && !lav_same_text(wrapper->attributes.items[at]->name, name)) at++;
        if ((c->attributes[name_index] = at) == wrapper->attributes.count)
            return lav_fail(err, LAV_ERR_MAPPING, c->parameters.where, "Give its attribute that lav:name.",
                            "the rows of lav:forEach come from %s, which has no attribute %s", wrapper->id.name, name);
    }
    return LAV_OK;
}

static LavStatus collect(LavArena *scratch, Collector *c, LavRecordsJob job, LavError **err) {
    const LavWrapper *parent = job.wrapper;
    LavAssignJob asking = {
        .model = job.model, .asked = {&parent, 1, 1}, .monitor = job.monitor, .fetched = job.fetched};
    LavAssignment assignment;
    LavMap read = {0};
    LAV_TRY(lav_assign(scratch, &asking, &assignment, err));
    LAV_EACH (wrapper, parent->source->wrappers) {
        job.wrapper = wrapper;
        LavRecords records = {job, assignment.documents[wrapper->index], assignment.strays[wrapper->index]};
        if (!records.documents.count || !is_heir(wrapper, parent)) continue;
        LAV_TRY(find_attributes(c, wrapper, err));
        LAV_TRY(lav_records_read(&records, &c->sink, err));
        LAV_EACH (document, records.documents) lav_map_put(scratch, &read, lav_str(document.location), c);
    }
    LAV_TRY(lav_arena_status(scratch, err));
    if (read.count >= assignment.reached) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, c->parameters.where, "Name the wrapper that reads them now.",
                    "lav:forEach names %s, some of whose documents go to a release with other concepts",
                    parent->id.name);
}

LavStatus lav_parent_rows(LavArena *arena, LavRecordsJob job, LavParameters parameters, LavArgumentRows *out,
                          LavError **err) {
    Collector c = {.sink.take = take_cells,
                   .arena = arena,
                   .parameters = parameters,
                   .attributes = LAV_NEW_ARRAY(arena, size_t, parameters.names.count),
                   .current = LAV_NEW_ARRAY(arena, LavArgument, parameters.names.count),
                   .rows = out};
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch && !lav_arena_failed(arena) ? collect(scratch, &c, job, err) : lav_fail_nomem(err);
    lav_arena_free(scratch);
    lav_buf_free(&c.key);
    return st;
}

/* In any order, which a database need not keep. */
uint64_t lav_rows_hash(const LavArgumentRows *rows) {
    uint64_t sum = 0;
    LAV_EACH (row, *rows) {
        uint64_t hash = 0;
        LAV_EACH (argument, row) hash = lav_hash(lav_hash(hash, lav_str(argument.name)), argument.value);
        sum += hash;
    }
    return sum;
}
