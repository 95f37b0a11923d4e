/* One pass over all of an entity's rows. It leaves each column with its type, and with hashes to find keys by. */
#include "evolve/bootstrap/schema.h"

enum {
    MOST_ROWS = 10000000,
    MOST_BYTES = 1 << 30,           /* of one entity's documents */
    AMPLE_HASHED_BYTES = 128 << 20, /* past which only columns that are named like identifiers keep their hashes */
    MOST_HASHED_BYTES = 1 << 30,
    ROWS_BETWEEN_CHECKS = 4096
};

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavSchema *s;
    LavEntity *entity;
    uint64_t bytes_before, bytes;
} Reader;

static void drop_hashes(LavSchema *s, LavSchemaColumn *column) {
    s->hashed_bytes -= column->hashes.length;
    lav_buf_free(&column->hashes);
    column->lacks_hashes = true;
}

/* Never 0. */
static uint64_t hash_of(LavStr text) {
    uint64_t hash = lav_hash(0, lav_without_point_zero(text));
    return hash + !hash;
}

static void add_hash(LavSchema *s, LavSchemaColumn *column, uint64_t hash) {
    if (column->lacks_hashes) return;
    lav_buf_add(&column->hashes, lav_hash_as_key(&hash));
    s->hashed_bytes += sizeof hash;
}

/* Only the start of a long list is searched. */
static bool has_repeats(const LavField *cell) {
    enum { SEARCHED = 32 };
    for (size_t i = 1; i < cell->count; i++)
        for (size_t j = 0; j < i && j < SEARCHED; j++)
            if (cell->values[i].data && lav_str_equal(cell->values[i], cell->values[j])) return true;
    return false;
}

static void take_cell(Reader *r, LavSchemaColumn *column, const LavField *cell, bool suggests_commas) {
    LavSchema *s = r->s;
    uint64_t before = column->tally.values;
    column->is_list |= cell->count > 1 || cell->unpacked;
    column->has_objects |= cell->not_plain;
    for (size_t i = 0; i < cell->count && !cell->not_plain; i++) {
        LavStr text = cell->values[i];
        if (text.data && cell->is_faulty && !lav_texts_have(r->entity->missing, text))
            LAV_PUSH(s->arena, &r->entity->missing, LAV_PHRASE(s->arena, "%.*s", LAV_STR_ARGS(text)));
        if (!text.data || cell->is_faulty) continue;
        lav_tally_add(s->arena, s->scratch, &column->tally, text, cell, suggests_commas);
        add_hash(s, column, hash_of(text));
    }
    if (column->tally.values == before) {
        add_hash(s, column, 0);
        return;
    }
    if (!column->filled++ || cell->count < column->fewest) column->fewest = cell->count;
    if (cell->count > column->most) column->most = cell->count;
    column->has_repeats = column->has_repeats || has_repeats(cell);
}

static LavStatus take_stock(Reader *r, uint64_t offset, LavError **err) {
    LavSchema *s = r->s;
    LAV_EACH (column, r->entity->columns) {
        if (column->hashes.failed) lav_arena_fail(s->arena);
        size_t most = lav_names_identifier(column->sense) ? MOST_HASHED_BYTES : AMPLE_HASHED_BYTES;
        if (s->hashed_bytes > most && r->entity->rows > ROWS_BETWEEN_CHECKS) drop_hashes(s, column);
    }
    LAV_TRY(lav_arena_status(s->scratch, err));
    lav_arena_reset(s->scratch);
    lav_progress(r->sink.monitor, "reading", offset, r->bytes);
    LAV_TRY(lav_check_interrupt(r->sink.monitor, err));
    return lav_arena_status(s->arena, err);
}

static LavStr file_of(const LavEntity *entity, const LavDocument *document) {
    if (entity->file_steps == 1) return lav_str(document->file);
    const char *start = document->location + strlen(document->location);
    for (size_t steps = 0; start > document->location && (steps += start[-1] == '/') < entity->file_steps;) start--;
    return lav_str(start);
}

static LavStatus take_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Reader *r = (Reader *)sink;
    LavEntity *entity = r->entity;
    const LavField *next = record->fields;
    if (entity->rows == MOST_ROWS || r->bytes_before + record->offset > MOST_BYTES)
        return entity->is_partial = true, LAV_ERR_INTERRUPTED;
    LAV_EACH (column, entity->columns) {
        LavStr file = column->fields.count ? (LavStr){0} : file_of(entity, record->document);
        const LavField *cell = &(LavField){.values = &file, .count = file.data != NULL};
        LAV_EACH (field, column->fields) {
            if (next->count || next->unpacked) cell = next, field->present++;
            next++;
        }
        take_cell(r, column, cell, record->suggests_commas);
    }
    return ++entity->rows % ROWS_BETWEEN_CHECKS ? LAV_OK : take_stock(r, r->bytes_before + record->offset, err);
}

LavStatus lav_read_rows(LavSchema *s, const LavWrapJob *job, LavEntity *entity, const LavDocument **culprit) {
    LavSelection selection = entity->survey.records.selection;
    LavDocuments documents = entity->survey.documents;
    Reader r = {{take_record, job->monitor}, s, .entity = entity};
    LAV_EACH (column, entity->columns)
        LAV_EACH (field, column->fields)
            LAV_PUSH(s->arena, &selection.fields, (LavFieldPath){field->path, true, selection.where});
    LAV_EACH (document, documents) r.bytes += document.size;
    LAV_TRY(lav_arena_status(s->arena, job->err));
    for (size_t i = 0; i < documents.count && !entity->is_partial; i++) {
        LavStatus st = lav_source_read(&documents.items[i], &selection, &r.sink, job->err);
        r.bytes_before += documents.items[i].size;
        if (st == LAV_OK || entity->is_partial) continue;
        LAV_EACH (column, entity->columns) drop_hashes(s, column);
        return *culprit = &documents.items[i], st;
    }
    LAV_EACH (column, entity->columns) {
        column->verdict = lav_tally_verdict(s->arena, &column->tally, column->sense);
        if (!column->fields.count) column->verdict = (LavVerdict){.type = LAV_TYPE_STRING};
    }
    return take_stock(&r, r.bytes, job->err);
}
