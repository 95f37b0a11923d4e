#include "source/duckdb/statement.h"

#include "base/clock.h"
#include "base/thread.h"

enum { MOST_AHEAD = 8, NS_A_MILLISECOND = 1000000 };

struct LavDuckStatement {
    LavDuckConnection *connection;
    const char *sql, *task;
    pthread_t thread;
    DuckChunk *current; /* the reader's */

    /* The thread's, until it has finished. */
    DuckPrepared *prepared;
    DuckResult result;
    bool has_failed;
    const char *message; /* in one of those two; may be NULL */

    pthread_mutex_t mutex; /* guards the rest */
    pthread_cond_t changed;
    DuckChunk *ahead[MOST_AHEAD];
    size_t fetched, taken;
    bool is_finished, is_abandoned;
};

/* The statement's thread */

static void *finish(LavDuckStatement *s, bool has_failed, const char *message) {
    pthread_mutex_lock(&s->mutex);
    s->has_failed = has_failed;
    s->message = message;
    s->is_finished = true;
    pthread_cond_signal(&s->changed);
    pthread_mutex_unlock(&s->mutex);
    return NULL;
}

/* False if no more are wanted. */
static bool hand_over(LavDuckStatement *s, DuckChunk *chunk) {
    pthread_mutex_lock(&s->mutex);
    s->ahead[s->fetched++ % MOST_AHEAD] = chunk;
    pthread_cond_signal(&s->changed);
    while (s->fetched - s->taken == MOST_AHEAD && !s->is_abandoned) pthread_cond_wait(&s->changed, &s->mutex);
    bool wanted = !s->is_abandoned;
    pthread_mutex_unlock(&s->mutex);
    return wanted;
}

static void *stream(void *statement) {
    LavDuckStatement *s = statement;
    if (lav_duckdb.prepare(s->connection->handle, s->sql, &s->prepared) != DUCK_SUCCESS)
        return finish(s, true, lav_duckdb.prepare_error(s->prepared));
    DuckState state = lav_duckdb.execute_prepared_streaming(s->prepared, &s->result);
    for (DuckChunk *chunk; state == DUCK_SUCCESS && (chunk = lav_duckdb.fetch_chunk(s->result));)
        if (!hand_over(s, chunk)) break;
    /* A failure ends the chunks just as their end does. */
    const char *message = lav_duckdb.result_error(&s->result);
    return finish(s, state != DUCK_SUCCESS || message, message);
}

static void *execute(void *statement) {
    LavDuckStatement *s = statement;
    DuckState state = lav_duckdb.query(s->connection->handle, s->sql, &s->result);
    return finish(s, state != DUCK_SUCCESS, lav_duckdb.result_error(&s->result));
}

/* The reader's thread */

static void wait_briefly(LavDuckStatement *s) {
    int64_t until = lav_wall_time() + LAV_GLANCE;
    pthread_cond_timedwait(&s->changed, &s->mutex,
                           &(struct timespec){until / LAV_SECOND, until % LAV_SECOND * NS_A_MILLISECOND});
}

/* DuckDB forgets an interruption that comes before it has begun, so it is repeated. */
static void stop(LavDuckStatement *s) {
    pthread_mutex_lock(&s->mutex);
    s->is_abandoned = true;
    pthread_cond_signal(&s->changed);
    while (!s->is_finished) {
        lav_duckdb.interrupt(s->connection->handle);
        wait_briefly(s);
    }
    pthread_mutex_unlock(&s->mutex);
}

static void release(void *statement) {
    LavDuckStatement *s = statement;
    stop(s);
    pthread_join(s->thread, NULL);
    while (s->taken < s->fetched) lav_duckdb.destroy_data_chunk(&s->ahead[s->taken++ % MOST_AHEAD]);
    lav_duckdb.destroy_data_chunk(&s->current);
    lav_duckdb.destroy_result(&s->result);
    lav_duckdb.destroy_prepare(&s->prepared);
    pthread_cond_destroy(&s->changed);
    pthread_mutex_destroy(&s->mutex);
}

static LavStatus start(LavArena *arena, LavDuckStatement statement, void *(*run)(void *), LavDuckStatement **out,
                       LavError **err) {
    LavDuckStatement *s = *out = lav_memdup(arena, &statement, sizeof statement);
    if (!s || !s->sql) return lav_fail_nomem(err);
    s->mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    s->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    LAV_TRY(lav_thread_start(&s->thread, run, s, err));
    return lav_arena_own(arena, s, release) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_duck_start(LavArena *arena, LavDuckConnection *connection, const char *sql, const char *task,
                         LavDuckStatement **out, LavError **err) {
    LavDuckStatement statement = {.connection = connection, .sql = lav_strdup(arena, sql), .task = task};
    return start(arena, statement, stream, out, err);
}

/* False if nothing came soon enough. */
static bool take(LavDuckStatement *s) {
    pthread_mutex_lock(&s->mutex);
    if (s->taken == s->fetched && !s->is_finished) wait_briefly(s);
    if (s->taken < s->fetched) s->current = s->ahead[s->taken++ % MOST_AHEAD];
    /* A thread that is woken only now and then does more in one go. */
    if (s->fetched - s->taken <= MOST_AHEAD / 2) pthread_cond_signal(&s->changed);
    bool has_news = s->current || s->is_finished;
    pthread_mutex_unlock(&s->mutex);
    return has_news;
}

LavStatus lav_duck_fetch(LavDuckStatement *s, DuckChunk **out, LavError **err) {
    const LavMonitor *monitor = s->connection->monitor;
    *out = NULL;
    lav_duckdb.destroy_data_chunk(&s->current);
    while (!lav_interrupted(monitor) && !take(s)) lav_progress(monitor, s->task, 0, 0);
    if (lav_interrupted(monitor)) {
        stop(s);
        return lav_fail(err, LAV_ERR_INTERRUPTED, LAV_NOWHERE, NULL, "interrupted");
    }
    if (!s->current && s->has_failed) return lav_duck_fail(s->connection, s->message, err);
    *out = s->current;
    return LAV_OK;
}

LavStatus lav_duck_exec(LavDuckConnection *connection, const char *sql, const char *task, LavError **err) {
    LavDuckStatement statement = {.connection = connection, .sql = sql, .task = task}, *started;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? start(arena, statement, execute, &started, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_duck_fetch(started, &(DuckChunk *){NULL}, err);
    lav_arena_free(arena);
    return st;
}

LavStatus lav_duck_run(LavDuckConnection *connection, LavBuf *sql, const char *task, LavError **err) {
    const char *text = lav_buf_str(sql).data;
    LavStatus st = lav_duck_exec(connection, sql->failed ? NULL : text, task, err);
    lav_buf_free(sql);
    return st;
}
