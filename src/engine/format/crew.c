#include "engine/format/crew.h"

#include "base/parallel.h"
#include "base/thread.h"
#include "engine/format/batch.h"

/* One thread can't fetch rows faster than this many write them. */
enum { MOST_HANDS = 4, JOBS = 2 * MOST_HANDS, BATCH_BYTES = 1 << 17 };

/* It belongs to the caller until it is posted, to the hand that claims it until it is done, and then to the caller. */
typedef struct {
    LavBatch batch;
    uint64_t rows_before;
    LavBuf text;
    LavStatus status;
    LavError *error;
    bool is_done;
} Job;

typedef struct Crew Crew;

/* What one thread formats with. */
typedef struct {
    Crew *crew;
    LavRows view; /* the rows, with cells of its own */
    LavTerm *cells;
    LavOutput output;
    LavArena *row_arena;
    LavBuf scratch;
    pthread_t thread;
} Hand;

struct Crew {
    LavRows *rows;
    const LavWriter *writer;
    FILE *file;
    Hand *hands[MOST_HANDS]; /* the first is the caller's */
    size_t hand_count;
    Job jobs[JOBS]; /* a ring */
    uint64_t written;

    pthread_mutex_t mutex; /* guards the rest, and each job's `is_done` */
    pthread_cond_t has_posted, has_done;
    uint64_t posted, claimed;
    bool is_dismissed;
};

bool lav_crew_suits(const LavRows *rows, const LavWriter *writer) {
    return rows->native.width && writer->has_independent_rows && lav_processor_count() > 1;
}

/* Formatting */

static LavStatus format_rows(Hand *hand, const Job *job, LavError **err) {
    const LavRows *rows = hand->crew->rows;
    const LavNativeRows native = hand->view.native;
    const LavWriter *writer = hand->crew->writer;
    LavOutput *output = &hand->output;
    output->count = job->rows_before;
    output->text.length = 0;
    const LavValue *end = job->batch.values + job->batch.count;
    for (const LavValue *row = job->batch.values; row < end; row += native.width, output->count++) {
        lav_arena_reset(hand->row_arena);
        native.decode(rows, row, hand->row_arena, &hand->scratch, hand->cells);
        LAV_TRY(lav_arena_status(hand->row_arena, err));
        LAV_TRY(writer->row(output, err));
    }
    return lav_output_status(output, err);
}

/* With the mutex, which it lets go of meanwhile. False if no job is waiting. */
static bool do_a_job(Hand *hand) {
    Crew *crew = hand->crew;
    if (crew->claimed == crew->posted) return false;
    Job *job = &crew->jobs[crew->claimed++ % JOBS];
    pthread_mutex_unlock(&crew->mutex);
    LavBuf spare = job->text;
    job->status = format_rows(hand, job, &job->error);
    job->text = hand->output.text;
    hand->output.text = spare;
    pthread_mutex_lock(&crew->mutex);
    job->is_done = true;
    pthread_cond_signal(&crew->has_done);
    return true;
}

static void *work(void *context) {
    Hand *hand = context;
    Crew *crew = hand->crew;
    pthread_mutex_lock(&crew->mutex);
    while (!crew->is_dismissed)
        if (!do_a_job(hand)) pthread_cond_wait(&crew->has_posted, &crew->mutex);
    pthread_mutex_unlock(&crew->mutex);
    return NULL;
}

/* The caller's side */

static bool is_done(Crew *crew, const Job *job, bool waits) {
    pthread_mutex_lock(&crew->mutex);
    while (waits && !job->is_done)
        if (!do_a_job(crew->hands[0])) pthread_cond_wait(&crew->has_done, &crew->mutex);
    bool result = job->is_done;
    pthread_mutex_unlock(&crew->mutex);
    return result;
}

/* Writes the jobs that are done, and waits until no more than `most_left` are not written. */
static LavStatus write_jobs(Crew *crew, size_t most_left, LavError **err) {
    for (; crew->written < crew->posted; crew->written++) {
        Job *job = &crew->jobs[crew->written % JOBS];
        if (!is_done(crew, job, crew->posted - crew->written > most_left)) break;
        lav_error_append(err, job->error);
        job->error = NULL;
        LAV_TRY(job->status);
        LAV_TRY(lav_text_flush(&job->text, crew->file, err));
    }
    return LAV_OK;
}

static void post(Crew *crew, Job *job) {
    pthread_mutex_lock(&crew->mutex);
    job->is_done = false;
    crew->posted++;
    pthread_mutex_unlock(&crew->mutex);
    pthread_cond_signal(&crew->has_posted);
}

static LavStatus lead(Crew *crew, uint64_t *count, LavError **err) {
    const LavNativeRows native = crew->rows->native;
    const LavValue *row;
    LAV_TRY(native.next(crew->rows, &row, err));
    while (row) {
        Job *job = &crew->jobs[crew->posted % JOBS];
        LavBatch batch = job->batch; /* apart from what other threads write */
        LavStatus st = lav_batch_restart(&batch, BATCH_BYTES, row, native.width) ? LAV_OK : lav_fail_nomem(err);
        while (st == LAV_OK && (st = native.next(crew->rows, &row, err)) == LAV_OK)
            if (!row || !lav_batch_add(&batch, row, native.width)) break;
        job->batch = batch;
        LAV_TRY(st);
        job->rows_before = *count;
        *count += batch.count / native.width;
        post(crew, job);
        LAV_TRY(write_jobs(crew, JOBS - 1, err));
    }
    return write_jobs(crew, 0, err);
}

/* Hiring and dismissing */

/* In an arena of its own, so that no two write to the same line of the processor's cache. NULL if there is no memory.
 */
static Hand *new_hand(LavArena *outer, Crew *crew) {
    LavArena *arena = lav_inner_arena(outer);
    Hand *hand = arena ? LAV_NEW(arena, Hand) : NULL;
    if (!hand) return NULL;
    *hand = (Hand){.crew = crew,
                   .view = *crew->rows,
                   .cells = LAV_NEW_ARRAY(arena, LavTerm, crew->rows->width),
                   .output = {.rows = &hand->view, .arena = arena, .scratch = lav_inner_arena(arena)},
                   .row_arena = lav_inner_arena(arena)};
    hand->view.cells = hand->cells;
    if (lav_arena_failed(arena) || !lav_own_buf(arena, &hand->output.text) || !lav_own_buf(arena, &hand->scratch))
        return NULL;
    if (crew->writer->begin) crew->writer->begin(&hand->output);
    return lav_arena_failed(arena) ? NULL : hand;
}

/* Where the system has no more threads to give, fewer do the work. */
static LavStatus hire(LavArena *arena, Crew *crew, LavError **err) {
    for (size_t cores = lav_processor_count(); crew->hand_count < cores && crew->hand_count < MOST_HANDS;) {
        Hand *hand = new_hand(arena, crew);
        if (!hand) return lav_fail_nomem(err);
        if (crew->hand_count && lav_thread_start(&hand->thread, work, hand, NULL) != LAV_OK) break;
        crew->hands[crew->hand_count++] = hand;
    }
    return LAV_OK;
}

static void dismiss(Crew *crew) {
    pthread_mutex_lock(&crew->mutex);
    crew->is_dismissed = true;
    pthread_mutex_unlock(&crew->mutex);
    pthread_cond_broadcast(&crew->has_posted);
    for (size_t i = 1; i < crew->hand_count; i++) pthread_join(crew->hands[i]->thread, NULL);
    for (Job *job = crew->jobs; job < crew->jobs + JOBS; job++) {
        lav_batch_free(&job->batch);
        lav_buf_free(&job->text);
        lav_error_free(job->error);
    }
    pthread_cond_destroy(&crew->has_done);
    pthread_cond_destroy(&crew->has_posted);
    pthread_mutex_destroy(&crew->mutex);
}

LavStatus lav_crew_write(LavRows *rows, const LavWriter *writer, FILE *out, uint64_t *count, LavError **err) {
    Crew crew = {.rows = rows,
                 .writer = writer,
                 .file = out,
                 .mutex = PTHREAD_MUTEX_INITIALIZER,
                 .has_posted = PTHREAD_COND_INITIALIZER,
                 .has_done = PTHREAD_COND_INITIALIZER};
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? hire(arena, &crew, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lead(&crew, count, err);
    dismiss(&crew);
    lav_arena_free(arena);
    return st;
}
