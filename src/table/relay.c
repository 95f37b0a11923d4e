/* The scanning thread fills one batch while the caller reads the other, and then they swap. */
#include "table/relay.h"

#include "base/thread.h"

#include "engine/format/writer.h"

enum { BATCH_BYTES = 1 << 18 };

typedef struct {
    const LavCell *cells;
    unsigned line;
} Row;

typedef struct {
    LavArena *arena;
    LAV_VEC(Row) rows;
    size_t bytes;
    LavError *warnings;
    const char *task; /* of the progress so far; may be NULL */
    uint64_t done, total;
    bool is_last;
} Batch;

typedef struct {
    LavRows rows; /* first, so that a pointer to it is one to the whole */
    const LavTable *table;
    LavTableScan *scan;
    pthread_t thread;
    bool is_running;

    /* The scanning thread's, until its last batch is taken. */
    LavCellSink sink;
    LavMonitor monitor;
    Batch filling;
    uint64_t count;
    LavStatus status;
    LavError *error;

    /* The caller's. */
    Batch reading;
    size_t next_row;
    LavArena *scratch;

    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool is_offered; /* `filling` is full, and the scanning thread waits */

    LavTerm cells[];
} Relay;

/* The scanning thread */

static void offer(Relay *relay) {
    pthread_mutex_lock(&relay->mutex);
    relay->is_offered = true;
    pthread_cond_signal(&relay->changed);
    while (relay->is_offered && !relay->monitor.interrupted) pthread_cond_wait(&relay->changed, &relay->mutex);
    pthread_mutex_unlock(&relay->mutex);
}

/* A list with nothing but gaps is an empty one. */
static LavCell copy_cell(Batch *batch, LavCell cell) {
    LavTerm *values = LAV_NEW_ARRAY(batch->arena, LavTerm, cell.count);
    bool has_value = false;
    for (size_t i = 0; values && i < cell.count; i++) {
        values[i] = lav_term_copy(batch->arena, cell.values[i]);
        has_value |= values[i].type != LAV_TYPE_NONE;
        batch->bytes += sizeof *values + values[i].text.length;
    }
    batch->bytes += sizeof cell;
    return (LavCell){values, has_value ? cell.count : 0, cell.list, cell.typing};
}

static LavStatus take_row(LavCellSink *sink, const LavCell *cells, LavWhere where, LavError **err) {
    Relay *relay = (Relay *)((char *)sink - offsetof(Relay, sink));
    Batch *batch = &relay->filling;
    LavCell *row = LAV_NEW_ARRAY(batch->arena, LavCell, relay->rows.width);
    for (size_t i = 0; row && i < relay->rows.width; i++) row[i] = copy_cell(batch, cells[i]);
    LAV_TRY(lav_arena_status(batch->arena, err));
    if (!LAV_PUSH(batch->arena, &batch->rows, (Row){row, where.line})) return lav_fail_nomem(err);
    sink->has_enough = ++relay->count == relay->table->limit;
    if ((batch->bytes += sizeof(Row)) >= BATCH_BYTES) offer(relay);
    return lav_check_interrupt(&relay->monitor, err);
}

static void keep_warning(void *context, const LavError *warning) {
    Relay *relay = context;
    lav_error_add(&relay->filling.warnings, lav_error_status(warning), lav_error_where(warning),
                  lav_error_hint(warning), "%s", lav_error_message(warning));
}

/* It is offered at once, since a filter may let no row through for a long time. */
static void keep_progress(void *context, const char *task, uint64_t done, uint64_t total) {
    Relay *relay = context;
    relay->filling.task = lav_strdup(relay->filling.arena, task);
    relay->filling.done = done;
    relay->filling.total = total;
    offer(relay);
}

static void *run_scan(void *context) {
    Relay *relay = context;
    relay->status = relay->scan(relay->table, &relay->monitor, &relay->sink, &relay->error);
    relay->filling.is_last = true;
    offer(relay);
    return NULL;
}

/* The caller's thread */

static void swap_batches(Relay *relay) {
    Batch spent = {.arena = relay->reading.arena};
    lav_arena_reset(spent.arena);
    pthread_mutex_lock(&relay->mutex);
    while (!relay->is_offered) pthread_cond_wait(&relay->changed, &relay->mutex);
    relay->reading = relay->filling;
    relay->filling = spent;
    relay->is_offered = false;
    pthread_cond_signal(&relay->changed);
    pthread_mutex_unlock(&relay->mutex);
    relay->next_row = 0;
}

static void take_batch(Relay *relay) {
    const LavMonitor *monitor = relay->table->monitor;
    Batch *batch = &relay->reading;
    swap_batches(relay);
    if (batch->task || batch->is_last)
        lav_progress(monitor, batch->is_last ? NULL : batch->task, batch->done, batch->total);
    for (const LavError *warning = batch->warnings; warning && monitor->on_warning; warning = lav_error_next(warning))
        monitor->on_warning(monitor->context, warning);
    lav_error_free(batch->warnings);
    batch->warnings = NULL;
}

static LavTerm as_one_term(LavArena *arena, LavCell cell) {
    if (!cell.count) return (LavTerm){0};
    if (!cell.list) return cell.values[0];
    LavBuf text = {0};
    lav_write_list(&text, arena, cell);
    size_t length = text.length;
    return lav_literal((LavStr){lav_buf_finish(&text, arena), length}, (LavDatatype){LAV_TYPE_OTHER, LAV_RDF "JSON"});
}

/* A failure is for good, so that rows which have failed never seem to be whole. */
static LavStatus end_rows(Relay *relay, LavError **err) {
    if (relay->status == LAV_OK) return LAV_OK;
    if (!relay->error) return lav_fail(err, relay->status, LAV_NOWHERE, NULL, "the table has failed before");
    lav_error_append(err, relay->error);
    relay->error = NULL;
    return relay->status;
}

static LavStatus next_row(LavRows *rows, bool *found, LavError **err) {
    Relay *relay = (Relay *)rows;
    *found = false;
    rows->cells = NULL;
    rows->whole = NULL;
    while (relay->next_row == relay->reading.rows.count) {
        if (relay->reading.is_last) return end_rows(relay, err);
        LAV_TRY(lav_check_interrupt(relay->table->monitor, err));
        take_batch(relay);
    }
    const LavCell *row = relay->reading.rows.items[relay->next_row].cells;
    lav_arena_reset(relay->scratch);
    for (size_t i = 0; i < rows->width; i++) relay->cells[i] = as_one_term(relay->scratch, row[i]);
    LAV_TRY(lav_arena_status(relay->scratch, err));
    rows->line = relay->reading.rows.items[relay->next_row++].line;
    rows->cells = relay->cells;
    rows->whole = row;
    *found = true;
    return LAV_OK;
}

static void free_relay(LavRows *rows) {
    Relay *relay = (Relay *)rows;
    pthread_mutex_lock(&relay->mutex);
    relay->monitor.interrupted = true;
    pthread_cond_signal(&relay->changed);
    pthread_mutex_unlock(&relay->mutex);
    if (relay->is_running) pthread_join(relay->thread, NULL);
    lav_error_free(relay->error);
    lav_error_free(relay->filling.warnings);
    lav_arena_free(relay->filling.arena);
    lav_arena_free(relay->reading.arena);
    lav_arena_free(relay->scratch);
    pthread_cond_destroy(&relay->changed);
    pthread_mutex_destroy(&relay->mutex);
    free(relay);
}

static LavStatus start(Relay *relay, LavError **err) {
    if (!relay->filling.arena || !relay->reading.arena || !relay->scratch) return lav_fail_nomem(err);
    LAV_TRY(lav_thread_start(&relay->thread, run_scan, relay, err));
    relay->is_running = true;
    return LAV_OK;
}

LavStatus lav_relay(const LavTable *table, LavTexts names, LavTableScan *scan, LavRows **out, LavError **err) {
    Relay *relay = lav_calloc(sizeof *relay + names.count * sizeof(LavTerm));
    if (!relay) return lav_fail_nomem(err);
    *relay = (Relay){.rows = {.width = names.count,
                              .names = names.items,
                              .prefixes = table->prefixes,
                              .monitor = table->monitor,
                              .next = next_row,
                              .free = free_relay},
                     .table = table,
                     .scan = scan,
                     .sink.take = take_row,
                     .monitor = {.on_warning = keep_warning,
                                 .on_progress = keep_progress,
                                 .context = relay,
                                 .outer = table->monitor},
                     .filling.arena = lav_arena_new(),
                     .reading.arena = lav_arena_new(),
                     .scratch = lav_arena_new(),
                     .mutex = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    LavStatus st = start(relay, err);
    if (st == LAV_OK) {
        *out = &relay->rows;
    } else {
        free_relay(&relay->rows);
    }
    return st;
}
