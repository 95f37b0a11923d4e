#include "source/duckdb/connection.h"

#include <inttypes.h>
#include <signal.h>

#include "base/parallel.h"

/* No folder can be made in it. */
#define NO_FOLDER "/dev/null/none"

/* Each gives wrong answers in 1.5. The first loses rows below a DISTINCT, now and then; the second takes subqueries for
 * the same that are not; the others mistake windows. */
#define UNSOUND_OPTIMIZERS "join_filter_pushdown,common_subplan,window_self_join,top_n_window_elimination"

static const char *const fixed_settings[][2] = {
    {"autoinstall_known_extensions", "false"},   {"autoload_known_extensions", "false"},
    {"allow_community_extensions", "false"},     {"allow_persistent_secrets", "false"},
    {"extension_directory", NO_FOLDER},          {"secret_directory", NO_FOLDER},
    {"enable_external_file_cache", "false"},     {"max_expression_depth", "10000"},
    {"disabled_optimizers", UNSOUND_OPTIMIZERS},
};

static LavStatus set(DuckConfig *config, const char *name, const char *value, LavError **err) {
    if (!value) return lav_fail_nomem(err);
    if (lav_duckdb.set_config(config, name, value) == DUCK_SUCCESS) return LAV_OK;
    return lav_fail(err, LAV_ERR_ENGINE, LAV_NOWHERE, NULL, "DuckDB refuses \"%s\" for its setting %s", value, name);
}

/* Each thread has tables and buffers of its own, which can't go to disk. */
static unsigned thread_count(uint64_t memory_limit) {
    enum { BYTES_A_THREAD = 64 << 20 };
    uint64_t most = memory_limit / BYTES_A_THREAD;
    if (!memory_limit || most > lav_processor_count()) return lav_processor_count();
    return most ? (unsigned)most : 1;
}

static LavStatus configure(LavArena *arena, DuckConfig *config, LavDuckSettings settings, LavError **err) {
    for (size_t i = 0; i < LAV_COUNT(fixed_settings); i++)
        LAV_TRY(set(config, fixed_settings[i][0], fixed_settings[i][1], err));
    LAV_TRY(set(config, "threads", lav_format(arena, "%u", thread_count(settings.memory_limit)), err));
    uint64_t share = lav_duck_share_of(settings.memory_limit);
    if (share) LAV_TRY(set(config, "memory_limit", lav_format(arena, "%" PRIu64 " bytes", share), err));
    return set(config, "temp_directory", lav_or_empty(settings.spill_folder), err);
}

/* Its threads inherit our mask, and must leave signals to the caller's. */
static LavStatus start(DuckConfig *config, DuckDatabase **out, LavError **err) {
    char *message = NULL;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    DuckState state = lav_duckdb.open_ext(NULL, out, config, &message);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    LavStatus st = state == DUCK_SUCCESS ? LAV_OK : lav_duck_fail(&(LavDuckConnection){0}, message, err);
    lav_duckdb.free(message);
    return st;
}

static void close_database(void *database) {
    lav_duckdb.close(&(DuckDatabase *){database});
}

LavStatus lav_duck_open(LavArena *arena, LavDuckSettings settings, DuckDatabase **out, LavError **err) {
    DuckConfig *config = NULL;
    LAV_TRY(lav_duckdb_load(err));
    if (lav_duckdb.create_config(&config) != DUCK_SUCCESS) return lav_fail_nomem(err);
    LavStatus st = configure(arena, config, settings, err);
    if (st == LAV_OK) st = start(config, out, err);
    lav_duckdb.destroy_config(&config);
    LAV_TRY(st);
    return lav_arena_own(arena, *out, close_database) ? LAV_OK : lav_fail_nomem(err);
}

static void disconnect(void *connection) {
    lav_duckdb.disconnect(&((LavDuckConnection *)connection)->handle);
}

LavStatus lav_duck_connect(LavArena *arena, DuckDatabase *database, const LavMonitor *monitor, LavDuckConnection **out,
                           LavError **err) {
    LavDuckConnection *connection = LAV_NEW(arena, LavDuckConnection);
    if (!connection) return lav_fail_nomem(err);
    connection->monitor = monitor;
    if (lav_duckdb.connect(database, &connection->handle) != DUCK_SUCCESS) return lav_duck_fail(connection, NULL, err);
    if (!lav_arena_own(arena, connection, disconnect)) return lav_fail_nomem(err);
    *out = connection;
    return LAV_OK;
}

/* An appender's messages don't begin with their kind. */
static bool tells_of_memory(const char *message) {
    return lav_starts_with(message, "Out of Memory") || strstr(message, "failed to pin block") ||
           strstr(message, "could not allocate block") || strstr(message, "failed to allocate data");
}

/* Not every call gives the kind of its error, but the message begins with it. Its later lines advise SQL. */
LavStatus lav_duck_fail(LavDuckConnection *connection, const char *message, LavError **err) {
    LAV_TRY(lav_check_interrupt(connection->monitor, err));
    if (!message) message = "it gives no reason";
    if (tells_of_memory(message))
        return lav_fail(err, LAV_ERR_ENGINE, LAV_NOWHERE, "Raise --memory, or use --engine sqlite.",
                        "DuckDB needs more memory than it may use");
    connection->has_met_bad_file |= lav_starts_with(message, "IO ") || lav_starts_with(message, "Serialization");
    connection->has_met_fault |= lav_starts_with(message, "FATAL") || lav_starts_with(message, "INTERNAL");
    const char *hint = strstr(message, "Could not write") ? "Make room on that disk." : NULL;
    return lav_fail(err, LAV_ERR_ENGINE, LAV_NOWHERE, hint, "DuckDB failed: %.*s", (int)strcspn(message, "\n"),
                    message);
}
