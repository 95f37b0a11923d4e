#include "server/current.h"

#include <pthread.h>
#include <time.h>

/* After a look at the files, the next waits this many times as long as that took. */
enum { RESTS_PER_LOOK = 50 };
enum { LONGEST_REST = 1000000, RETRY_AFTER = 2000000 }; /* in microseconds */

/* What one reading of the files gave. */
typedef struct {
    LavWorkspace *workspace; /* NULL after faults */
    LavError *faults, *warnings;
    uint64_t stamp;
} Reading;

struct Current {
    const ServerSettings *settings;
    pthread_mutex_t looking; /* guards the next two, and is held by whoever changes `reading` */
    int64_t next_look;       /* in microseconds */
    int64_t next_retry;      /* a fault may lie in a file that the stamp doesn't know of */
    pthread_mutex_t lock;    /* guards the rest */
    Reading reading;         /* the last, but with the last workspace that was valid */
};

void errors_copy(LavError **list, const LavError *errors) {
    for (; errors; errors = lav_error_next(errors))
        lav_error_add(list, lav_error_status(errors), lav_error_where(errors), lav_error_hint(errors), "%s",
                      lav_error_message(errors));
}

static void forget(Reading *reading) {
    lav_workspace_free(reading->workspace);
    lav_error_free(reading->faults);
    lav_error_free(reading->warnings);
}

static void note_warning(void *reading, const LavError *warning) {
    errors_copy(&((Reading *)reading)->warnings, warning);
}

LavStatus workspace_reopen(const char *root, const LavWorkspaceOptions *opts, LavWorkspace **out, LavError **err) {
    LAV_TRY(lav_workspace_open(root, opts, out, err));
    if (strcmp(lav_workspace_root(*out), root) == 0) return LAV_OK;
    lav_workspace_free(*out);
    *out = NULL;
    return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, "Put it back.", "the folder ontologies is gone");
}

/* The handle that is kept has no listener, since `out` does not last. */
static LavStatus read_files(const char *root, Reading *out) {
    LavWorkspaceOptions opts = LAV_WORKSPACE_OPTIONS_INIT;
    LavWorkspace *heard = NULL;
    opts.on_warning = note_warning;
    opts.context = out;
    LavStatus st = workspace_reopen(root, &opts, &heard, &out->faults);
    if (st == LAV_OK) st = lav_workspace_validate(heard, &out->faults);
    if (st == LAV_OK) st = lav_workspace_share(heard, NULL, &out->workspace, &out->faults);
    lav_workspace_free(heard);
    return st;
}

LavStatus current_open(LavWorkspace *workspace, const ServerSettings *settings, Current **out, LavError **err) {
    Current *current = *out = lav_calloc(sizeof *current);
    if (!current) return lav_fail_nomem(err);
    *current = (Current){settings, .looking = PTHREAD_MUTEX_INITIALIZER, .lock = PTHREAD_MUTEX_INITIALIZER};
    /* The caller hears of the warnings. As always, the stamp is older than the reading that it stands for. */
    LAV_TRY(lav_workspace_stamp(workspace, &current->reading.stamp, err));
    LavStatus st = read_files(lav_workspace_root(workspace), &current->reading);
    errors_copy(err, current->reading.faults);
    return st;
}

void current_free(Current *current) {
    if (current) forget(&current->reading);
    free(current);
}

static bool say_the_same(const LavError *a, const LavError *b) {
    for (; a && b; a = lav_error_next(a), b = lav_error_next(b))
        if (strcmp(lav_error_message(a), lav_error_message(b)) != 0) return false;
    return !a && !b;
}

static void report(const Current *current, const LavError *before, const LavError *faults) {
    const ServerSettings *settings = current->settings;
    if (say_the_same(before, faults)) return;
    settings->report(settings->context,
                     faults ? "The last good catalog is served until that is mended." : "The catalog is valid again.",
                     faults);
}

static void read_again(Current *current, uint64_t stamp) {
    Reading fresh = {.stamp = stamp}, old = current->reading;
    if (read_files(lav_workspace_root(old.workspace), &fresh) != LAV_OK) {
        fresh.workspace = old.workspace;
        old.workspace = NULL;
    }
    pthread_mutex_lock(&current->lock);
    current->reading = fresh;
    pthread_mutex_unlock(&current->lock);
    report(current, old.faults, fresh.faults);
    forget(&old);
}

static int64_t microseconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void look(Current *current, int64_t start) {
    uint64_t stamp;
    /* If the files can't be listed, reading them tells why. */
    if (lav_workspace_stamp(current->reading.workspace, &stamp, NULL) != LAV_OK) stamp = 0;
    int64_t end = microseconds_now(), rest = (end - start) * RESTS_PER_LOOK;
    current->next_look = end + (rest < LONGEST_REST ? rest : LONGEST_REST);
    if (stamp == current->reading.stamp && !(current->reading.faults && end >= current->next_retry)) return;
    read_again(current, stamp);
    current->next_retry = microseconds_now() + RETRY_AFTER;
}

void current_update(Current *current, bool insists) {
    if ((insists ? pthread_mutex_lock(&current->looking) : pthread_mutex_trylock(&current->looking)) != 0) return;
    int64_t now = microseconds_now();
    if (insists || now >= current->next_look) look(current, now);
    pthread_mutex_unlock(&current->looking);
}

LavStatus current_share(Current *current, const LavWorkspaceOptions *opts, LavWorkspace **out, bool *is_old,
                        LavError **err) {
    pthread_mutex_lock(&current->lock);
    *is_old = current->reading.faults != NULL;
    LavStatus st = lav_workspace_share(current->reading.workspace, opts, out, err);
    pthread_mutex_unlock(&current->lock);
    return st;
}

uint64_t current_state(Current *current, LavError **faults, LavError **warnings) {
    pthread_mutex_lock(&current->lock);
    uint64_t stamp = current->reading.stamp;
    errors_copy(faults, current->reading.faults);
    errors_copy(warnings, current->reading.warnings);
    pthread_mutex_unlock(&current->lock);
    return stamp;
}
