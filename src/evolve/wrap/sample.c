#include "evolve/wrap/sample.h"

enum {
    FIRST_ROWS = 1000,
    SPREAD_ROWS = 1000,
    NOVEL_ROWS = 1000,
    FEWEST_ROWS = 60,
    MOST_CELLS = 1 << 20,
    MOST_KEPT_BYTES = 64 << 20,
    MOST_READ_BYTES = 256 << 20,
    ROWS_OF_A_FIELD = 20, /* that are kept at the least, if it has so many */
    ROWS_OF_A_CODE = 3
};

/* A field's different values, while they are few. */
typedef struct {
    uint64_t hashes[LAV_SAMPLED_CODES];
    uint8_t rows[LAV_SAMPLED_CODES];
    size_t count;
} Codes;

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    LavSample *out;
    Codes *codes;
    size_t first_rows, most_rows;
    uint64_t most_records, kept_bytes, bytes_before, bytes;
    uint64_t next_spread;         /* the offset from which the next record is kept */
    const LavDocument *page_copy; /* of the last row, with only its names */
} Sampler;

static bool is_new_code(Codes *codes, LavStr value) {
    if (codes->count > LAV_SAMPLED_CODES || !value.data) return false;
    uint64_t hash = lav_hash(0, value);
    size_t i = 0;
    while (i < codes->count && codes->hashes[i] != hash) i++;
    if (i == codes->count && codes->count++ == LAV_SAMPLED_CODES) return false;
    codes->hashes[i] = hash;
    return codes->rows[i] < ROWS_OF_A_CODE && ++codes->rows[i];
}

/* Counts its values, and tells whether it shows anything new. */
static bool tally(Sampler *s, const LavRecord *record) {
    bool is_novel = false;
    LAV_EACH (field, s->out->fields) {
        const LavField *cell = &record->fields[field_index];
        bool is_filled = false;
        for (size_t i = 0; i < cell->count; i++) {
            is_filled |= cell->values[i].data != NULL;
            is_novel |= is_new_code(&s->codes[field_index], cell->values[i]);
        }
        field->present += cell->count || cell->unpacked;
        field->is_list |= cell->list || cell->count > 1;
        is_novel |= is_filled && field->filled++ < ROWS_OF_A_FIELD;
    }
    return is_novel;
}

static LavField copy_cell(Sampler *s, LavField cell) {
    LavStr *values = LAV_NEW_ARRAY(s->arena, LavStr, cell.count);
    for (size_t i = 0; values && i < cell.count; i++) {
        LavStr value = cell.values[i];
        values[i] =
            (LavStr){lav_str_copy(s->arena, (LavStr){value.data, value.length + cell.hidden}).data, value.length};
        s->kept_bytes += sizeof value + value.length;
    }
    cell.values = values;
    return cell;
}

static void keep(Sampler *s, const LavRecord *record) {
    if (!s->page_copy || !lav_same_text(record->document->location, s->page_copy->location)) {
        LavDocument page = {.location = lav_strdup(s->arena, record->document->location),
                            .file = lav_strdup(s->arena, record->document->file)};
        s->page_copy = lav_memdup(s->arena, &page, sizeof page);
    }
    LAV_PUSH(s->arena, &s->out->documents, s->page_copy);
    LAV_EACH (field, s->out->fields) field->cells[s->out->rows] = copy_cell(s, record->fields[field_index]);
    s->out->rows++;
}

static LavStatus take_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Sampler *s = (Sampler *)sink;
    uint64_t offset = s->bytes_before + record->offset;
    if (s->out->records == s->most_records || (offset > MOST_READ_BYTES && s->out->records > FIRST_ROWS)) {
        s->out->is_whole = false;
        return LAV_ERR_INTERRUPTED;
    }
    bool is_wanted = tally(s, record) || s->out->records < s->first_rows || offset >= s->next_spread;
    s->out->records++;
    if (!is_wanted) return LAV_OK;
    if (offset >= s->next_spread) {
        s->next_spread = offset + s->bytes / SPREAD_ROWS + 1;
        lav_progress(sink->monitor, "sampling", offset, s->bytes);
    }
    if (s->out->rows < s->most_rows && s->kept_bytes < MOST_KEPT_BYTES) keep(s, record);
    LAV_TRY(lav_check_interrupt(sink->monitor, err));
    return lav_arena_status(s->arena, err);
}

static LavStatus read_document(Sampler *s, const LavDocument *document, const LavSelection *selection,
                               uint64_t *present, LavError **err) {
    uint64_t records = s->out->records;
    LAV_EACH (field, s->out->fields) present[field_index] = field->present;
    LavStatus st = lav_source_read(document, selection, &s->sink, err);
    if (st != LAV_OK && s->out->is_whole) return st;
    /* Each record of a stream must fit by itself. */
    uint64_t read = s->out->records - records, needed = document->excerpt ? read : read > 0;
    LAV_EACH (field, s->out->fields) field->is_lacking |= field->present - present[field_index] < needed;
    s->bytes_before += document->size;
    return LAV_OK;
}

LavStatus lav_sample_take(const LavWrapJob *job, LavDocuments documents, LavSelection selection, LavTexts paths,
                          uint64_t records, LavSample *out) {
    LavArena *arena = job->arena;
    Sampler s = {
        {take_record, job->monitor}, arena, out, LAV_NEW_ARRAY(arena, Codes, paths.count), .most_records = records};
    uint64_t *present = LAV_NEW_ARRAY(arena, uint64_t, paths.count);
    s.most_rows = FIRST_ROWS + SPREAD_ROWS + NOVEL_ROWS;
    if (s.most_rows * paths.count > MOST_CELLS) s.most_rows = FEWEST_ROWS + MOST_CELLS / paths.count;
    if (s.most_rows > records) s.most_rows = records;
    s.first_rows = (s.most_rows == records ? s.most_rows : s.most_rows / 3) / documents.count + 1;
    *out = (LavSample){.is_whole = true};
    LAV_EACH (document, documents) s.bytes += document.size;
    if (s.bytes > MOST_READ_BYTES) s.bytes = MOST_READ_BYTES;
    LAV_EACH (path, paths) {
        LavSampledField field = {path, .cells = LAV_NEW_ARRAY(arena, LavField, s.most_rows)};
        LAV_PUSH(arena, &out->fields, lav_memdup(arena, &field, sizeof field));
        LAV_PUSH(arena, &selection.fields, (LavFieldPath){path, true, selection.where});
    }
    LAV_TRY(lav_arena_status(arena, job->err));
    size_t share = s.first_rows;
    for (size_t i = 0; i < documents.count && out->is_whole; i++) {
        s.first_rows = out->records + share;
        LAV_TRY(read_document(&s, &documents.items[i], &selection, present, job->err));
    }
    lav_progress(job->monitor, NULL, 0, 0);
    return LAV_OK;
}
