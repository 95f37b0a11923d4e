/* Reading documents into tables in DuckDB's memory, several at a time. A table's types must be chosen before its values
 * are measured, so decimals are staged as doubles, and a value that its type can't hold as NULL. */
#include "base/file.h"
#include "base/parallel.h"
#include "engine/duckdb/files/files.h"
#include "engine/load/assign.h"
#include "engine/load/fill.h"
#include "rewrite/supply.h"
#include "source/duckdb/appender.h"
#include "term/real.h"

enum { ROWS_BETWEEN_REPORTS = 1 << 14 };

typedef struct {
    LavFileWrapper *file;
    LavDuckTable table;
    LAV_VEC(size_t) fields; /* of the snapshot, for each of the table's columns */
    LavDocuments documents;
    LavShare *shares; /* parallel */
} Staging;

/* One document, which belongs to one thread. */
typedef struct {
    const Staging *staging;
    const LavDocument *document;
    LavShare *share;
    LavArena *arena; /* for its share */
    const LavMonitor *monitor;
    LavDuckAppender *appender;
    LavValue *row;
    LavStatus status;
    LavError *error;
} Reading;

typedef struct {
    LavFiles *files;
    LavArena *arena;
    LAV_VEC(Staging) stagings;
    LAV_VEC(Reading) readings;
    LavMonitor quiet; /* for the other threads. A failure interrupts it */
} Job;

static LavDomain staged_domain(LavSnapshotColumn column) {
    return lav_least_domain(column.datatype.type == LAV_TYPE_DECIMAL ? LAV_TYPE_DOUBLE : column.datatype.type);
}

bool lav_is_staged_exactly(LavSnapshotColumn column, LavDomain domain) {
    if (domain.kind != lav_least_domain(column.datatype.type).kind) return false;
    return domain.whole + domain.scale <= LAV_DOUBLE_DIGITS && !(domain.kind == LAV_DOMAIN_REAL && domain.odd);
}

/* Which documents each reads */

static void note_warning(void *has_warned, const LavError *warning) {
    (void)warning;
    *(bool *)has_warned = true;
}

static int by_location(const void *a, const void *b) {
    return strcmp(((const LavDocument *)a)->location, ((const LavDocument *)b)->location);
}

static LavStatus give_account(Job *job, const Staging *s, bool is_doubtful, LavError **err) {
    LavArena *arena = job->files->arena;
    const LavWrapper *wrapper = s->file->wrapper;
    LavAccount shares = {.generation = s->file->stamp, .shares = {s->shares, s->shares ? s->documents.count : 0, 0}};
    LavFileAccount account = {.is_unique = LAV_NEW_ARRAY(arena, bool, wrapper->nodes.count), is_doubtful};
    LAV_TRY(lav_account_describe(arena, wrapper, &shares, &account.snapshot, err));
    s->file->account = lav_memdup(arena, &account, sizeof account);
    return lav_arena_status(arena, err);
}

/* The stagings from `first` to before `end` are of one source. */
static LavStatus assign(Job *job, Staging *first, Staging *end, bool *is_doubtful, LavError **err) {
    const LavRequest *request = job->files->request;
    LavMonitor listener = {.on_warning = note_warning, .context = is_doubtful, .outer = request->monitor};
    LavAssignJob choice = {.model = request->model, .monitor = &listener};
    LavAssignment assignment;
    for (const Staging *s = first; s < end; s++) LAV_PUSH(job->arena, &choice.asked, s->file->wrapper);
    LAV_TRY(lav_assign(job->arena, &choice, &assignment, err));
    lav_warn_of_overlaps(&assignment, &listener);
    for (Staging *s = first; s < end; s++) {
        s->documents = assignment.documents[s->file->wrapper->index];
        LAV_SORT(s->documents, by_location);
        *is_doubtful |= assignment.strays[s->file->wrapper->index].count > 0;
    }
    for (const Staging *s = first; *is_doubtful && s < end; s++) LAV_TRY(give_account(job, s, true, err));
    return lav_arena_status(job->arena, err);
}

static LavStatus assign_all(Job *job, bool *is_doubtful, LavError **err) {
    Staging *all_end = job->stagings.items + job->stagings.count;
    for (Staging *first = job->stagings.items, *end = first; first < all_end && !*is_doubtful; first = end) {
        while (end < all_end && end->file->wrapper->source == first->file->wrapper->source) end++;
        LAV_TRY(assign(job, first, end, is_doubtful, err));
    }
    return LAV_OK;
}

/* Tables */

static LavStatus open_stage(LavFiles *files, LavError **err) {
    LavDuckSession *session = files->session;
    LAV_TRY(lav_session_connect(session, err));
    if (files->catalog) return LAV_OK;
    if (!files->stage && !(files->stage = lav_inner_arena(session->held))) return lav_fail_nomem(err);
    const char *catalog = lav_path_base(lav_instance_new_path(files->arena, session->instance));
    if (!catalog) return lav_fail_nomem(err);
    LAV_TRY(lav_session_attach_new(files->stage, session, ":memory:", catalog, err));
    files->catalog = catalog;
    return LAV_OK;
}

void lav_unstage(LavFiles *files) {
    if (files->stage) lav_arena_reset(files->stage);
    files->catalog = NULL;
    LAV_EACH (file, files->wrappers) file->staged.spelling = NULL;
}

/* An account tells of all the keys, whichever this query uses. */
static bool is_staged(const LavFileWrapper *file, size_t column) {
    LAV_EACH (node, file->wrapper->nodes)
        for (size_t i = 0; node->has_key && i < node->space->key.count; i++)
            if (node->key[i] == column && !file->account) return true;
    return file->used[column];
}

static LavStatus create_table(Job *job, Staging *s, LavError **err) {
    LavArena *arena = job->arena;
    LavStoredTable like = {0};
    s->table = (LavDuckTable){job->files->catalog, LAV_PHRASE(arena, "%zu", s->file->wrapper->index)};
    LAV_EACH (column, s->file->wrapper->columns) {
        if (!is_staged(s->file, column_index)) continue;
        LAV_PUSH(arena, &s->fields, column_index);
        const char *name = LAV_PHRASE(arena, "c%zu", column_index);
        LAV_PUSH(arena, &like.columns, (LavStoredColumn){name, {.domain = staged_domain(column)}});
    }
    /* A wrapper may be needed for no column, if newer ones replace all that it says. */
    if (!like.columns.count) {
        LAV_PUSH(arena, &s->fields, 0);
        LAV_PUSH(arena, &like.columns,
                 (LavStoredColumn){"c0", {.domain = staged_domain(s->file->wrapper->columns.items[0])}});
    }
    s->shares = LAV_NEW_ARRAY(arena, LavShare, s->documents.count);
    for (size_t i = 0; s->shares && i < s->documents.count; i++) {
        s->shares[i].serial = (int64_t)((s->file->wrapper->index + 1) * LAV_MOST_FILES + i);
        LAV_PUSH(arena, &job->readings,
                 (Reading){s, &s->documents.items[i], &s->shares[i], .arena = lav_inner_arena(arena)});
    }
    LAV_TRY(lav_arena_status(arena, err));
    return lav_duck_create(job->files->session->connection, s->table, &like, err);
}

/* Rows */

static LavStatus take_row(void *context, const LavValue *row) {
    Reading *r = context;
    const LavSnapshotColumn *columns = r->staging->file->wrapper->columns.items;
    LAV_EACH (field, r->staging->fields) {
        bool is_unfit = row[field].kind == LAV_VALUE_BLOB && columns[field].datatype.type != LAV_TYPE_NONE;
        r->row[field_index] = is_unfit ? (LavValue){0} : row[field];
    }
    if (r->share->rows % ROWS_BETWEEN_REPORTS == 0) lav_progress(r->monitor, "reading files into DuckDB", 0, 0);
    return lav_duck_append(r->appender, r->row, &r->error);
}

static LavStatus read_document(LavArena *arena, const Job *job, Reading *r, LavError **err) {
    const Staging *s = r->staging;
    LavDuckConnection *connection;
    LavShare *share = r->share;
    LavUnreadables unreadable = {0};
    if (!(r->row = LAV_NEW_ARRAY(arena, LavValue, s->fields.count))) return lav_fail_nomem(err);
    LAV_TRY(
        lav_duck_connect(arena, lav_instance_database(job->files->session->instance), r->monitor, &connection, err));
    LAV_TRY(lav_duck_appender(arena, connection, s->table.catalog, s->table.name, &r->appender, err));
    LAV_TRY(lav_read_share(arena, s->file->wrapper, r->document, (LavRowSink){take_row, r}, r->monitor, share, err));
    LAV_TRY(lav_duck_flush(r->appender, err));
    share->columns = lav_memdup(r->arena, share->columns, s->file->wrapper->columns.count * sizeof *share->columns);
    LAV_EACH (lost, share->unreadable) lav_unreadables_add(r->arena, &unreadable, lost);
    share->unreadable = unreadable;
    return lav_arena_status(r->arena, err);
}

static bool read_on_thread(void *context, unsigned worker, size_t first, size_t end) {
    Job *job = context;
    Reading *r = &job->readings.items[first];
    LavArena *arena = lav_arena_new();
    (void)end;
    r->monitor = worker == 0 ? job->files->request->monitor : &job->quiet;
    r->status = arena ? read_document(arena, job, r, &r->error) : lav_fail_nomem(&r->error);
    if (r->status != LAV_OK) job->quiet.interrupted = true;
    lav_arena_free(arena);
    return true;
}

static int largest_first(const void *a, const void *b) {
    return LAV_COMPARE(((const Reading *)b)->document->size, ((const Reading *)a)->document->size);
}

static LavStatus read_all(Job *job, LavError **err) {
    LavLoop loop = {read_on_thread, job, job->readings.count, .monitor = &job->quiet};
    LAV_SORT(job->readings, largest_first);
    LavStatus ended = lav_parallel(&loop, NULL), st = lav_check_interrupt(job->files->request->monitor, err);
    LAV_EACH (r, job->readings) {
        if (st == LAV_OK && r.status != LAV_OK && r.status != LAV_ERR_INTERRUPTED) {
            st = r.status;
            lav_error_append(err, r.error);
        } else {
            lav_error_free(r.error);
        }
    }
    return st == LAV_OK && ended != LAV_OK ? lav_fail_nomem(err) : st;
}

/* What was read */

static LavStatus finish(Job *job, const Staging *s, LavError **err) {
    LavFileWrapper *file = s->file;
    const char *table = lav_duck_spelling(job->arena, s->table);
    if (!table) return lav_fail_nomem(err);
    if (!file->account) {
        LAV_TRY(give_account(job, s, false, err));
        LAV_TRY(lav_find_unique_keys(job->files->session->connection, table, file->account, err));
    }
    LavBuf sql = {0};
    LAV_EACH (field, s->fields) {
        lav_buf_printf(&sql, "%s CAST(c%zu AS ", field_index ? "," : "(SELECT", field);
        LavDomain domain = file->account->snapshot.facts.columns[field].domain;
        bool is_exact = lav_is_staged_exactly(file->wrapper->columns.items[field], domain);
        lav_dialect_type(&sql, &lav_dialect_duckdb,
                         is_exact ? domain : staged_domain(file->wrapper->columns.items[field]));
        lav_buf_printf(&sql, ") AS c%zu", field);
    }
    lav_buf_printf(&sql, " FROM %s)", table);
    file->staged.spelling = lav_buf_finish(&sql, job->files->arena);
    return file->staged.spelling ? lav_arena_status(job->arena, err) : lav_fail_nomem(err);
}

/* The facts may be from an earlier reading, and must be those of these rows. */
static LavStatus check_unchanged(Job *job, LavFileWrappers wrappers, LavError **err) {
    const LavSource *last = NULL;
    LAV_EACH (file, wrappers) {
        LavSourceStamp stamp;
        if (file->wrapper->source == last) continue;
        last = file->wrapper->source;
        LAV_TRY(lav_stamp_source(job->arena, last, job->files->asked, &stamp, err));
        if (!stamp.is_whole || stamp.hash != file->stamp)
            return lav_fail(err, LAV_ERR_IO, file->wrapper->id.where, "Try again.",
                            "the documents of %s changed while they were read", file->wrapper->id.name);
    }
    return LAV_OK;
}

static LavStatus stage(Job *job, LavFileWrappers wrappers, LavError **err) {
    bool is_doubtful = false;
    LAV_EACH (file, wrappers) LAV_PUSH(job->arena, &job->stagings, (Staging){.file = file});
    LAV_TRY(lav_arena_status(job->arena, err));
    LAV_TRY(assign_all(job, &is_doubtful, err));
    if (is_doubtful) return check_unchanged(job, wrappers, err);
    LAV_TRY(open_stage(job->files, err));
    for (size_t i = 0; i < job->stagings.count; i++) LAV_TRY(create_table(job, &job->stagings.items[i], err));
    LAV_TRY(read_all(job, err));
    LAV_TRY(check_unchanged(job, wrappers, err));
    LAV_EACH (s, job->stagings) LAV_TRY(finish(job, &s, err));
    return LAV_OK;
}

LavStatus lav_stage(LavFiles *files, LavFileWrappers wrappers, LavError **err) {
    if (!wrappers.count) return LAV_OK;
    Job job = {files, lav_arena_new(), .quiet.outer = files->request->monitor};
    LavStatus st = job.arena ? stage(&job, wrappers, err) : lav_fail_nomem(err);
    lav_arena_free(job.arena);
    return st;
}
