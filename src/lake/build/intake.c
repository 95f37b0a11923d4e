#include "lake/build/intake.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/file.h"
#include "base/overhear.h"
#include "base/parallel.h"
#include "base/words.h"
#include "lake/build/build.h"
#include "lake/read/file.h"
#include "lake/read/sketches.h"

/* The tables of one shard. */
typedef struct {
    LavArena *arena; /* NULL until it has one */
    uint64_t id, weight;
    LAV_VEC(LavNamedContents) tables;
} Batch;

typedef struct {
    LavIntake *intake;
    LavMonitor deaf; /* only the caller's thread may speak */
    LAV_VEC(LavIntakeFile *) wanted;
    LavArena *arenas[LAV_MOST_THREADS];

    pthread_mutex_t writing; /* is held while a shard is */
    pthread_mutex_t lock;    /* over the rest, and over the intake's arena and manifest */
    Batch filling;
    bool is_out_of_memory;
    LavError *failure;
} Run;

/* One thread's work on one file. */
typedef struct {
    Run *run;
    LavIntakeFile *file;
    LavArena *arena, *scratch; /* for its entries, and for itself */
} Job;

uint64_t lav_fresh_id(void) {
    static atomic_uint serial;
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t id = lav_hash_number((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec);
    return lav_hash_number(id, (uint64_t)getpid() << 32 | serial++);
}

/* Shards */

/* Frees the batch. */
static LavStatus write_batch(const Run *run, Batch batch, LavError **err) {
    LavStatus st = LAV_OK;
    if (batch.tables.count)
        st =
            lav_shard_write(run->intake->place.home, batch.id, batch.tables.items, batch.tables.count, &run->deaf, err);
    lav_arena_free(batch.arena);
    return st;
}

/* Takes the arena that has the contents. False if there is no memory. */
static bool add_to_batch(Run *run, LavLakeEntry *entry, const LavContents *contents, LavArena *arena) {
    Batch *batch = &run->filling;
    LavManifest *manifest = run->intake->manifest;
    if (!batch->arena) {
        *batch = (Batch){lav_arena_new(), .id = lav_fresh_id()};
        run->is_out_of_memory |=
            !batch->arena || !LAV_PUSH(run->intake->arena, &manifest->shards, (LavStoredShard){batch->id, 0});
    }
    if (run->is_out_of_memory) {
        lav_arena_free(arena);
        return false;
    }
    entry->facts.shard = (uint32_t)manifest->shards.count - 1;
    entry->facts.place = (uint32_t)batch->tables.count;
    manifest->shards.items[entry->facts.shard].weight = batch->weight += entry->facts.weight;
    return lav_keep_arena(batch->arena, arena) &&
           LAV_PUSH(batch->arena, &batch->tables, (LavNamedContents){entry->name, contents});
}

/* The others read on while one thread writes a shard, until the next is full too. */
static LavStatus hand_in(Run *run, LavLakeEntry *entry, const LavContents *contents, LavArena *arena, LavError **err) {
    Batch full = {0};
    pthread_mutex_lock(&run->lock);
    if (run->filling.arena && run->filling.weight + entry->facts.weight > run->intake->full_shard) {
        pthread_mutex_lock(&run->writing);
        full = run->filling;
        run->filling = (Batch){0};
    }
    bool is_added = add_to_batch(run, entry, contents, arena);
    pthread_mutex_unlock(&run->lock);
    bool is_writing = full.arena != NULL;
    LavStatus st = write_batch(run, full, err);
    if (is_writing) pthread_mutex_unlock(&run->writing);
    return st != LAV_OK || is_added ? st : lav_fail_nomem(err);
}

/* Entries */

static LavLakeEntry *add_entry(const Job *job, const char *member, const char *records) {
    LavListed listed = job->file->listed;
    LavLakeEntry entry = {.name = listed.path,
                          .path = listed.path,
                          .member = lav_strdup(job->arena, member),
                          .records = lav_strdup(job->arena, records),
                          .facts.stamp = listed.stamp};
    if (member) entry.name = lav_format(job->arena, "%s/%s", listed.path, member);
    if (records && entry.name) entry.name = lav_format(job->arena, "%s#%s", entry.name, records);
    entry.name = lav_escape_non_utf8(job->arena, entry.name, "%");
    LavLakeEntry *kept = lav_memdup(job->arena, &entry, sizeof entry);
    return !lav_arena_failed(job->arena) && LAV_PUSH(job->arena, &job->file->entries, kept) ? kept : NULL;
}

static const char *phrase_of(LavArena *arena, const LavError *fault) {
    if (!lav_error_line(fault)) return LAV_PHRASE(arena, "%s", lav_error_message(fault));
    return LAV_PHRASE(arena, "line %u: %s", lav_error_line(fault), lav_error_message(fault));
}

static bool seems_to_hold_data(const Job *job, const LavLakeEntry *entry) {
    LavListed listed = job->file->listed;
    if (listed.is_folder) return true;
    const char *name = entry->member ? entry->member : entry->path;
    return listed.size && !entry->records &&
           (lav_is_named_as_data(job->scratch, name) || lav_has_extension(name, ".zip"));
}

/* Takes `faults`. Those that are not the file's end the run. */
static LavStatus skip(const Job *job, LavLakeEntry *entry, LavStatus status, LavError *faults, LavError **err) {
    bool lacks_room = status == LAV_ERR_NOMEM || lav_same_text(lav_error_file(faults), lav_temporary_directory());
    if (lacks_room || status == LAV_ERR_INTERRUPTED || status == LAV_ERR_TIMEOUT) {
        lav_error_append(err, faults);
        return status;
    }
    if (entry) {
        entry->facts.state = LAV_ENTRY_SKIPPED;
        entry->facts.may_recover = status != LAV_ERR_SOURCE;
        entry->facts.is_missed = seems_to_hold_data(job, entry);
        entry->note = phrase_of(job->arena, faults);
    }
    lav_error_free(faults);
    return lav_arena_status(job->arena, err);
}

static void describe(const Job *job, const LavReadTable *table, LavWarnings warnings, LavLakeEntry *entry) {
    LavTexts cut = {0};
    LAV_EACH (column, table->contents->columns)
        if (column.is_cut) LAV_PUSH(job->arena, &cut, column.name);
    entry->facts.rows = table->contents->rows;
    entry->facts.weight = lav_contents_weight(table->contents);
    entry->facts.tolerance = (uint8_t)table->tolerance;
    if (cut.count) {
        entry->facts.state = LAV_ENTRY_PARTIAL;
        entry->note = LAV_PHRASE(job->arena, "only the first values of %s are indexed; --max-values allows more",
                                 lav_some_of(job->arena, cut));
    } else if (table->fault) {
        entry->facts.state = LAV_ENTRY_UNTIDY;
        entry->note = LAV_PHRASE(job->arena, "%s; %s", phrase_of(job->arena, table->fault),
                                 lav_tolerance_phrase(table->tolerance));
    }
    LAV_EACH (warning, warnings) { /* those about a line tell of rows that are left out */
        if (!warning.where.line || entry->note) continue;
        entry->facts.state = LAV_ENTRY_UNTIDY;
        entry->note = LAV_PHRASE(job->arena, "line %u: %s", warning.where.line, warning.message);
    }
}

/* Files */

static LavStatus read_table(const Job *job, LavCollecting how, const LavDocument *document, LavLakeEntry *entry,
                            const LavContents **out, LavError **err) {
    LavReadTable table;
    if (!how.arena || !how.scratch) return lav_fail_nomem(err);
    LavListener listener;
    lav_overhear(&listener, how.scratch, how.monitor);
    how.monitor = &listener.monitor;
    LAV_TRY(lav_read_tolerantly(how, document, &(LavSelection){.records = entry->records}, &table, err));
    LavStatus st = lav_sketch_keys(how, table.contents, err);
    if (st == LAV_OK) describe(job, &table, listener.warnings, entry);
    lav_error_free(table.fault);
    *out = table.contents;
    LAV_TRY(st);
    bool has_rows = table.contents->rows > 0, has_columns = table.contents->columns.count > 1;
    bool is_data = entry->records || lav_is_named_as_data(how.scratch, document->file);
    if (is_data ? has_rows || has_columns : has_rows && has_columns) return lav_arena_status(job->arena, err);
    return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, "the text is no table: it has %s",
                    has_rows ? "a single column" : "a single line");
}

static LavStatus take_table(const Job *job, const LavDocument *document, const char *records, LavError **err) {
    LavLakeEntry *entry = add_entry(job, lav_member_name(document), records);
    if (!entry) return lav_fail_nomem(err);
    LavCollecting how = {lav_arena_new(), lav_arena_new(), job->run->intake->most_values, .monitor = &job->run->deaf};
    const LavContents *contents = NULL;
    LavError *faults = NULL;
    LavStatus st = read_table(job, how, document, entry, &contents, &faults);
    lav_arena_free(how.scratch);
    if (st == LAV_OK) return hand_in(job->run, entry, contents, how.arena, err);
    lav_arena_free(how.arena);
    return skip(job, entry, st, faults, err);
}

static LavStatus take_document(const Job *job, const LavDocument *document, LavError **err) {
    LavTexts places;
    LavError *faults = NULL;
    LavStatus st = lav_document_records(job->scratch, document, &job->run->deaf, &places, &faults);
    if (st != LAV_OK) return skip(job, add_entry(job, lav_member_name(document), NULL), st, faults, err);
    LAV_EACH (records, places) LAV_TRY(take_table(job, document, records, err));
    return LAV_OK;
}

static LavStatus list_documents(const Job *job, LavDocuments *out, LavError **err) {
    LavListed listed = job->file->listed;
    if (listed.fault) return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, NULL, "%s", listed.fault);
    LavDocument file = {.location = lav_path_join(job->scratch, job->run->intake->place.root, listed.path),
                        .file = lav_path_base(listed.path),
                        .size = listed.size,
                        .stamp = listed.stamp};
    const LavDocument *kept = file.location ? lav_memdup(job->scratch, &file, sizeof file) : NULL;
    return kept ? lav_file_documents(job->scratch, kept, out, err) : lav_fail_nomem(err);
}

static LavStatus take_file(const Job *job, LavError **err) {
    LavDocuments documents = {0};
    LavError *faults = NULL;
    LavStatus st = list_documents(job, &documents, &faults);
    if (st != LAV_OK) return skip(job, add_entry(job, NULL, NULL), st, faults, err);
    for (size_t i = 0; i < documents.count; i++) LAV_TRY(take_document(job, &documents.items[i], err));
    return LAV_OK;
}

static bool take_files(void *context, unsigned worker, size_t index, size_t end) {
    (void)end;
    Run *run = context;
    Job job = {run, run->wanted.items[index], run->arenas[worker], lav_arena_new()};
    LavError *failure = NULL;
    LavStatus st = job.scratch ? take_file(&job, &failure) : lav_fail_nomem(&failure);
    lav_arena_free(job.scratch);
    if (st == LAV_OK) return true;
    pthread_mutex_lock(&run->lock);
    if (!run->failure) lav_error_hand_over(&run->failure, &failure);
    pthread_mutex_unlock(&run->lock);
    lav_error_free(failure);
    run->deaf.interrupted = true;
    return false;
}

static LavStatus take_all(Run *run, LavError **err) {
    LavIntake *intake = run->intake;
    LavLoop loop = {take_files, run, .threads = lav_processor_count(), .monitor = intake->monitor, .task = "indexing"};
    for (unsigned i = 0; i < loop.threads; i++) run->arenas[i] = lav_inner_arena(intake->arena);
    for (size_t i = 0; i < intake->files.count; i++)
        if (intake->files.items[i].is_wanted) LAV_PUSH(intake->arena, &run->wanted, &intake->files.items[i]);
    LAV_TRY(lav_arena_status(intake->arena, err));
    loop.count = run->wanted.count;
    LavError *faults = NULL;
    LavStatus st = lav_parallel(&loop, &faults);
    if (st == LAV_OK) return LAV_OK;
    st = lav_error_hand_over(err, run->failure ? &run->failure : &faults);
    lav_error_free(faults);
    return st;
}

LavStatus lav_take_in(LavIntake *intake, LavError **err) {
    Run run = {intake, .deaf.outer = intake->monitor, .writing = PTHREAD_MUTEX_INITIALIZER,
               .lock = PTHREAD_MUTEX_INITIALIZER};
    LavStatus st = take_all(&run, err);
    pthread_mutex_destroy(&run.writing);
    pthread_mutex_destroy(&run.lock);
    if (st == LAV_OK) return write_batch(&run, run.filling, err);
    lav_arena_free(run.filling.arena);
    return st;
}
