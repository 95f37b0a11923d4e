#include "engine/load/fill.h"

#include "engine/load/statements.h"
#include "rewrite/supply.h"

/* A blank node's number is its document's serial, above a counter of this many bits. */
enum { COUNTER_BITS = 36 };

/* While the pipe runs, all of it belongs to the producing thread. */
typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    const LavMonitor *monitor;
    const LavWrapper *wrapper;
    LavShaper *shaper;
    LavPipe *pipe;
    LavRowSink elsewhere; /* takes the rows if there is no pipe */
    LavDocuments documents;
    LavShare *shares; /* parallel */
    LavShare *share;  /* the one being read */
    uint64_t bytes_before;
} Filling;

LavColumnFacts *lav_facts_of_nothing(LavArena *arena, const LavWrapper *wrapper) {
    LavColumnFacts *facts = LAV_NEW_ARRAY(arena, LavColumnFacts, wrapper->columns.count);
    for (size_t i = 0; facts && i < wrapper->columns.count; i++) {
        facts[i] = (LavColumnFacts){.complete = true, .regular = true, .small = true, .keyed = true};
        facts[i].domain = lav_least_domain(wrapper->columns.items[i].datatype.type);
    }
    return facts;
}

static void measure(LavColumnFacts *facts, const LavValue *value, LavType type) {
    if (value->kind == LAV_VALUE_NULL) {
        facts->complete = false;
        return;
    }
    bool integer = value->kind == LAV_VALUE_INTEGER;
    if (!integer || value->integer < INT32_MIN || value->integer > INT32_MAX) facts->small = false;
    if (!integer || value->integer != 0) facts->keyed = false;
    if (!integer && facts->regular && !lav_native_is_regular(*value, type)) facts->regular = false;
    if (!integer || type == LAV_TYPE_DECIMAL) lav_domain_admit(&facts->domain, *value, type);
}

static LavStatus take_row(void *context, const LavValue *row) {
    Filling *filling = context;
    const LavWrapper *wrapper = filling->wrapper;
    for (size_t i = 0; i < wrapper->columns.count; i++)
        measure(&filling->share->columns[i], &row[i], wrapper->columns.items[i].datatype.type);
    filling->share->rows++;
    if (!filling->pipe) return filling->elsewhere.take(filling->elsewhere.context, row);
    return lav_pipe_send(filling->pipe, 0, row);
}

static LavStatus take_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Filling *filling = (Filling *)sink;
    int64_t rows_before = filling->share->rows;
    LAV_TRY(lav_shape(filling->shaper, record, err));
    if (filling->share->rows > rows_before + 1) filling->share->flat = false;
    if (filling->pipe) lav_pipe_progress(filling->pipe, filling->bytes_before + record->offset);
    /* An interrupted expression leaves its value out, so the snapshot must not be kept. */
    return lav_check_interrupt(filling->monitor, err);
}

static LavStatus read_document(Filling *filling, const LavDocument *document, LavError **err) {
    LavShare *share = filling->share;
    int64_t first_blank = share->serial << COUNTER_BITS;
    lav_shaper_start(filling->shaper, document, first_blank);
    LAV_TRY(lav_source_read(document, &filling->wrapper->selection, &filling->sink, err));
    if ((lav_shaper_finish(filling->shaper, filling->arena, &share->unreadable) - first_blank) >> COUNTER_BITS)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(document->location), "Split it into several files.",
                        "the document has more than 2^%d instances", COUNTER_BITS);
    return lav_arena_status(filling->arena, err);
}

LavStatus lav_read_share(LavArena *arena, const LavWrapper *wrapper, const LavDocument *document, LavRowSink rows,
                         const LavMonitor *monitor, LavShare *share, LavError **err) {
    Filling filling = {{take_record, monitor}, arena, monitor, wrapper, .elsewhere = rows, .share = share};
    *share = (LavShare){.serial = share->serial, .flat = true, .columns = lav_facts_of_nothing(arena, wrapper)};
    filling.shaper = lav_shaper_new(arena, wrapper, (LavRowSink){take_row, &filling}, monitor);
    return share->columns && filling.shaper ? read_document(&filling, document, err) : lav_fail_nomem(err);
}

static LavStatus read_rdf(Filling *filling, const LavDocument *document, LavError **err) {
    LavStatementJob job = {.wrapper = filling->wrapper,
                           .document = document,
                           .serial = filling->share->serial,
                           .monitor = filling->monitor,
                           .rows = {take_row, filling},
                           .pipe = filling->pipe,
                           .bytes_before = filling->bytes_before};
    return lav_statements_load(&job, err);
}

static LavStatus read_documents(void *context, LavPipe *pipe, LavError **err) {
    Filling *filling = context;
    filling->pipe = pipe;
    LAV_EACH (document, filling->documents) {
        filling->share = &filling->shares[document_index];
        LAV_TRY((filling->wrapper->rdf ? read_rdf : read_document)(filling, &document, err));
        filling->bytes_before += document.size;
    }
    return LAV_OK;
}

static LavStatus prepare_shares(Filling *filling, LavCache *cache, LavLedger *ledger, LavError **err) {
    int64_t serial;
    LAV_TRY(lav_ledger_next_serial(ledger, &serial, err));
    if (serial + (int64_t)filling->documents.count >= INT64_MAX >> COUNTER_BITS)
        return lav_db_damaged(lav_cache_db(cache), "it has run out of numbers for documents", err);
    filling->shares = LAV_NEW_ARRAY(filling->arena, LavShare, filling->documents.count);
    if (!filling->shares) return lav_fail_nomem(err);
    LAV_EACH (document, filling->documents) {
        filling->shares[document_index] = (LavShare){.serial = serial++,
                                                     .location = document.location,
                                                     .stamp = document.stamp,
                                                     .flat = true,
                                                     .columns = lav_facts_of_nothing(filling->arena, filling->wrapper)};
    }
    return lav_arena_status(filling->arena, err);
}

/* SQLite gives each row the next rowid, so the shares lie one after another and end at the last. */
static LavStatus record_shares(const Filling *filling, LavCache *cache, LavLedger *ledger, int64_t *rows,
                               LavError **err) {
    int64_t end = sqlite3_last_insert_rowid(lav_cache_db(cache)) + 1;
    for (size_t i = filling->documents.count; i-- > 0;) {
        LavShare *share = &filling->shares[i];
        *rows += share->rows;
        share->first_row = end - *rows;
    }
    for (size_t i = 0; i < filling->documents.count; i++)
        LAV_TRY(lav_ledger_add_share(ledger, filling->wrapper, &filling->shares[i], err));
    return LAV_OK;
}

static LavStatus fill(Filling *filling, LavCache *cache, LavLedger *ledger, int64_t *rows, LavError **err) {
    const LavWrapper *wrapper = filling->wrapper;
    LavPipeJob job = {.targets = &(LavPipeTarget){wrapper->table, wrapper->columns.count},
                      .target_count = 1,
                      .task = lav_format(filling->arena, "loading %s", wrapper->id.name),
                      .produce = read_documents,
                      .context = filling};
    LAV_EACH (document, filling->documents) job.total += document.size;
    filling->shaper = lav_shaper_new(filling->arena, wrapper, (LavRowSink){take_row, filling}, filling->monitor);
    if (!filling->shaper) return lav_fail_nomem(err);
    LAV_TRY(prepare_shares(filling, cache, ledger, err));
    LAV_TRY(lav_pipe_run(cache, &job, err));
    return record_shares(filling, cache, ledger, rows, err);
}

LavStatus lav_fill(LavCache *cache, LavLedger *ledger, const LavWrapper *wrapper, LavDocuments documents, int64_t *rows,
                   LavError **err) {
    *rows = 0;
    if (!documents.count) return LAV_OK;
    Filling filling = {.sink = {take_record, lav_cache_monitor(cache)},
                       .arena = lav_arena_new(),
                       .monitor = lav_cache_monitor(cache),
                       .wrapper = wrapper,
                       .documents = documents};
    LavStatus st = filling.arena ? fill(&filling, cache, ledger, rows, err) : lav_fail_nomem(err);
    lav_arena_free(filling.arena);
    return st;
}
