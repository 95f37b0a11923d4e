#include "engine/fetch/fetcher.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/thread.h"
#include "catalog/folder.h"
#include "engine/fetch/leave.h"
#include "engine/fetch/parent.h"
#include "engine/fetch/plan.h"
#include "engine/load/reach.h"
#include "source/reader.h"

enum { MOST_AT_ONCE = 16 };

typedef struct Task Task;
typedef LAV_VEC(Task *) Tasks;

struct Task {
    LavErrand errand;
    LavFetcher *fetcher;
    LavStops stops; /* all of its source's */
    LavStop stop;   /* the leading one */
    const char *label;
    Tasks parents;
    enum { PLANNING, WAITING, RUNNING, DONE } stage;
    pthread_t thread;
    bool has_ended; /* guarded by the fetcher's lock */
    bool is_reported;
    LavStatus verdict; /* of that report */
};

struct LavFetcher {
    LavArena *arena;
    const LavModel *model;
    LavFetchPolicy policy;
    const LavMonitor *monitor;
    LavMonitor quiet; /* the errands': it stops them, and hears nothing */
    LavFetched fetched;

    /* These are made when the first errand is. */
    LavHosts *hosts;
    const LavBounds *bounds; /* NULL unless it is confined */
    LavState state;
    LavMap stops; /* by a source's name */
    Tasks tasks;  /* each after its parents */
    pthread_mutex_t lock;
    pthread_cond_t ended;
};

LavFetcher *lav_fetcher_new(LavArena *arena, const LavModel *model, LavFetchPolicy policy, const LavMonitor *monitor) {
    LavFetcher *fetcher = LAV_NEW(arena, LavFetcher);
    if (!fetcher) return NULL;
    *fetcher = (LavFetcher){.arena = arena,
                            .model = model,
                            .policy = policy,
                            .monitor = monitor,
                            .quiet.outer = monitor,
                            .fetched.at = LAV_NEW_ARRAY(arena, LavFetchedDocument *, model->wrappers.count),
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .ended = PTHREAD_COND_INITIALIZER};
    return fetcher->fetched.at ? fetcher : NULL;
}

const LavFetched *lav_fetcher_documents(const LavFetcher *fetcher) {
    return &fetcher->fetched;
}

/* Planning */

static LavStatus set_up(LavFetcher *fetcher, LavError **err) {
    if (fetcher->hosts) return LAV_OK;
    const char *root = fetcher->model->root;
    fetcher->state.other = lav_path_join(fetcher->arena, root, LAV_STATE_FOLDER);
    if (!fetcher->policy.leaves_state) {
        LAV_TRY(lav_state_folder(fetcher->arena, root, &fetcher->state.folder, err));
        lav_copies_sweep(fetcher->state.folder);
    }
    if (fetcher->policy.is_confined &&
        !(fetcher->bounds = lav_bounds_of(fetcher->arena, fetcher->model->wrappers, fetcher->policy.hosts)))
        return lav_fail_nomem(err);
    return (fetcher->hosts = lav_hosts_new(fetcher->arena)) ? LAV_OK : lav_fail_nomem(err);
}

static void release_errand(void *object) {
    LavErrand *errand = object;
    lav_error_free(errand->faults);
    lav_error_free(errand->obstacle);
}

static LavStatus add_tasks(LavFetcher *fetcher, const LavWrapper *wrapper, Tasks *out, LavError **err);

static LavStatus plan(Task *task, LavError **err) {
    LavFetcher *fetcher = task->fetcher;
    LavErrand *errand = &task->errand;
    errand->policy = fetcher->policy;
    errand->state = fetcher->state;
    errand->job = (LavFetchJob){.arena = lav_inner_arena(fetcher->arena),
                                .monitor = &fetcher->quiet,
                                .folder = fetcher->model->root,
                                .hosts = fetcher->hosts,
                                .bounds = fetcher->bounds};
    if (!errand->job.arena || !lav_arena_own(fetcher->arena, errand, release_errand)) return lav_fail_nomem(err);
    errand->status = lav_errand_plan(errand, task->stops, task->stop, &errand->faults);
    const LavWrapper *parent = task->stop.wrapper->parent;
    if (errand->status == LAV_OK && parent && task->stop.scheme == LAV_SCHEME_HTTP) {
        LavWrappers parents = lav_parent_and_heirs(fetcher->arena, parent);
        LAV_EACH (wrapper, parents) LAV_TRY(add_tasks(fetcher, wrapper, &task->parents, err));
        errand->job.rows = LAV_NEW(errand->job.arena, LavArgumentRows);
    }
    task->stage = errand->status == LAV_OK ? WAITING : DONE;
    return lav_arena_status(errand->job.arena, err);
}

static LavStatus find_task(LavFetcher *fetcher, LavStops stops, LavStop stop, Task **out, LavError **err) {
    LAV_EACH (task, fetcher->tasks) {
        if (task->stop.key != stop.key) continue;
        *out = task;
        if (task->stage != PLANNING) return LAV_OK;
        return lav_fail(err, LAV_ERR_MAPPING, stop.wrapper->id.where, "Check the lav:forEach of each release.",
                        "%s would need its own rows to be fetched", stop.wrapper->id.name);
    }
    LAV_TRY(set_up(fetcher, err));
    Task *task = *out = LAV_NEW(fetcher->arena, Task);
    if (!task || !LAV_PUSH(fetcher->arena, &fetcher->tasks, task)) return lav_fail_nomem(err);
    task->fetcher = fetcher;
    task->stops = stops;
    task->stop = lav_leading_stop(stops, stop);
    task->label = lav_format(fetcher->arena, "fetching %s", task->stop.wrapper->id.name);
    return plan(task, err);
}

static bool is_local(LavArena *arena, const LavWrapper *wrapper) {
    LAV_EACH (location, wrapper->locations)
        if (lav_location_scheme(arena, location) != LAV_SCHEME_FILE) return false;
    return true;
}

static LavStatus add_tasks(LavFetcher *fetcher, const LavWrapper *wrapper, Tasks *out, LavError **err) {
    LavArena *arena = fetcher->arena;
    if (wrapper->join || is_local(arena, wrapper)) return LAV_OK;
    LavStr source = lav_str(wrapper->source->name);
    LavStops *stops = lav_map_get(&fetcher->stops, source);
    if (!stops && (stops = LAV_NEW(arena, LavStops)) && lav_map_put(arena, &fetcher->stops, source, stops))
        *stops = lav_stops_of(arena, wrapper->source);
    if (!stops || lav_arena_failed(arena)) return lav_fail_nomem(err);
    LAV_EACH (stop, *stops) {
        Task *task;
        if (stop.wrapper != wrapper) continue;
        LAV_TRY(find_task(fetcher, *stops, stop, &task, err));
        LAV_PUSH_NEW(arena, out, task);
    }
    return lav_arena_status(arena, err);
}

/* Running */

static LavStatus read_rows(Task *task, LavError **err) {
    LavFetcher *fetcher = task->fetcher;
    LavFetchJob *job = &task->errand.job;
    const LavWrapper *parent = task->stop.wrapper->parent;
    LAV_EACH (before, task->parents)
        if (before->errand.status != LAV_OK)
            return lav_fail(err, before->errand.status, job->location.where, NULL,
                            "cannot fetch %s without the rows of %s", job->name, parent->id.name);
    LavParameters parameters = {.required = lav_remote_placeholders(job->arena, job->remote, job->location),
                                .where = job->location.where};
    LAV_EACH (stop, task->stops) {
        LAV_EACH (name, stop.wrapper->arguments)
            if (stop.key == task->stop.key) lav_texts_add_new(job->arena, &parameters.names, name);
    }
    LavRecordsJob records = {fetcher->model, parent, fetcher->monitor, fetcher->policy.strict, &fetcher->fetched};
    LAV_TRY(lav_parent_rows(job->arena, records, parameters, job->rows, err));
    task->errand.rows_hash = lav_rows_hash(job->rows);
    task->errand.knows_rows = true;
    return LAV_OK;
}

static void *run_task(void *argument) {
    Task *task = argument;
    lav_errand_run(&task->errand);
    pthread_mutex_lock(&task->fetcher->lock);
    task->has_ended = true;
    pthread_cond_signal(&task->fetcher->ended);
    pthread_mutex_unlock(&task->fetcher->lock);
    return NULL;
}

static LavStatus start(Task *task, LavError **err) {
    LavFetcher *fetcher = task->fetcher;
    LavErrand *errand = &task->errand;
    const LavWrapper *wrapper = task->stop.wrapper;
    LavStatus st = LAV_OK;
    if (!fetcher->policy.allows_all)
        st = lav_check_leave(errand->job.arena, fetcher->model->root, wrapper,
                             wrapper->locations.items[task->stop.location], &errand->obstacle);
    if (st == LAV_ERR_DENIED && fetcher->policy.is_confined)
        lav_hint(&errand->obstacle,
                 "The operator can give leave with `lavish allow`, for a wrapper that is registered.");
    if (errand->job.rows) read_rows(task, st == LAV_OK ? &errand->obstacle : NULL);
    LAV_TRY(lav_check_interrupt(fetcher->monitor, err));
    LAV_TRY(lav_thread_start(&task->thread, run_task, task, err));
    task->stage = RUNNING;
    return LAV_OK;
}

/* In a database, a wrapper that has no copy of its own can still be judged by another's. */
static void publish(const Task *task) {
    LavFetcher *fetcher = task->fetcher;
    const char *identity = lav_format(fetcher->arena, "%" PRIx64, task->stop.identity);
    LAV_EACH (stop, task->stops) {
        LavFetchedDocument **at = &fetcher->fetched.at[stop.wrapper->index];
        if (stop.identity != task->stop.identity) continue;
        if (!*at) *at = LAV_NEW_ARRAY(fetcher->arena, LavFetchedDocument, stop.wrapper->locations.count);
        if (*at && (stop.key == task->stop.key || !(*at)[stop.location].document))
            (*at)[stop.location] = (LavFetchedDocument){task->errand.document, identity};
    }
}

static bool any_ended(const LavFetcher *fetcher) {
    LAV_EACH (task, fetcher->tasks)
        if (task->stage == RUNNING && task->has_ended) return true;
    return false;
}

static void gather(LavFetcher *fetcher) {
    int64_t until = lav_wall_time() + LAV_GLANCE;
    struct timespec deadline = {.tv_sec = until / LAV_SECOND, .tv_nsec = until % LAV_SECOND * 1000000};
    pthread_mutex_lock(&fetcher->lock);
    if (!any_ended(fetcher)) pthread_cond_timedwait(&fetcher->ended, &fetcher->lock, &deadline);
    LAV_EACH (task, fetcher->tasks) {
        if (task->stage != RUNNING || !task->has_ended) continue;
        pthread_join(task->thread, NULL);
        task->stage = DONE;
        if (task->errand.status == LAV_OK) publish(task);
    }
    pthread_mutex_unlock(&fetcher->lock);
}

static bool is_ready(const Task *task) {
    LAV_EACH (parent, task->parents)
        if (parent->stage != DONE) return false;
    return task->stage == WAITING;
}

static size_t tell_progress(LavFetcher *fetcher) {
    size_t running = 0;
    LAV_EACH (task, fetcher->tasks) {
        const LavFetchJob *job = &task->errand.job;
        if (task->stage != RUNNING || running++) continue;
        uint64_t done = job->requests_done, total = job->rows && done <= job->rows->count ? job->rows->count : 0;
        lav_progress(fetcher->monitor, task->label, total ? done : 0, total);
    }
    return running;
}

/* No thread outlives it. */
static LavStatus run_tasks(LavFetcher *fetcher, LavError **err) {
    LavStatus st = LAV_OK;
    for (;; gather(fetcher)) {
        size_t running = tell_progress(fetcher);
        LAV_EACH (task, fetcher->tasks)
            if (st == LAV_OK && running < MOST_AT_ONCE && is_ready(task)) running += (st = start(task, err)) == LAV_OK;
        if (st != LAV_OK) fetcher->quiet.interrupted = true;
        if (!running) break;
    }
    LAV_TRY(st);
    LAV_TRY(lav_check_interrupt(fetcher->monitor, err));
    return lav_arena_status(fetcher->arena, err);
}

static LavStatus run(LavFetcher *fetcher, LavWrappers wrappers, Tasks *tasks, LavError **err) {
    LAV_EACH (wrapper, wrappers) LAV_TRY(add_tasks(fetcher, wrapper, tasks, err));
    if (!tasks->count) return lav_arena_status(fetcher->arena, err);
    LavStatus st = run_tasks(fetcher, err);
    lav_progress(fetcher->monitor, NULL, 0, 0);
    return st;
}

LavStatus lav_fetcher_run(LavFetcher *fetcher, LavWrappers wrappers, LavError **err) {
    return run(fetcher, wrappers, &(Tasks){0}, err);
}

/* Reporting */

/* A child that could answer has its parents' failures told only as its own cause. */
static LavStatus report(Task *task, LavError **err) {
    LavStatus st = LAV_OK;
    LAV_EACH (parent, task->parents)
        if (parent->errand.status == LAV_OK || task->errand.status != LAV_OK) lav_note_status(&st, report(parent, err));
    if (!task->is_reported) task->verdict = lav_errand_report(&task->errand, task->fetcher->monitor, err);
    task->is_reported = true;
    lav_note_status(&st, task->verdict);
    return st;
}

LavStatus lav_fetcher_require(LavFetcher *fetcher, LavWrappers wrappers, LavError **err) {
    Tasks tasks = {0};
    LavStatus st = LAV_OK;
    LAV_TRY(run(fetcher, wrappers, &tasks, err));
    LAV_EACH (task, tasks)
        if (!lav_note_status(&st, report(task, err))) break;
    return st;
}

LavStatus lav_fetch_location(LavArena *arena, const char *location, const LavSelection *selection,
                             LavFetchPolicy policy, const LavMonitor *monitor, LavDocument *out, LavError **err) {
    LavErrand *errand = LAV_NEW(arena, LavErrand);
    if (!errand || !lav_arena_own(arena, errand, release_errand)) return lav_fail_nomem(err);
    LavFetchJob *job = &errand->job;
    errand->policy = policy;
    *job = (LavFetchJob){.arena = arena,
                         .monitor = monitor,
                         .scheme = lav_scheme_of(arena, location),
                         .location.text = location,
                         .remote = &lav_default_remote,
                         .hosts = lav_hosts_new(arena)};
    job->shown = lav_remote_shown(arena, job->remote, job->location, (LavArguments){0});
    LAV_PUSH(arena, &job->outlooks, (LavOutlook){selection, job->remote, .is_served = true});
    LAV_TRY(lav_secrets_find(arena, lav_exposure(arena, job->remote, job->location), &job->secrets, err));
    if (!job->hosts) return lav_fail_nomem(err);
    lav_secrets_add(&job->secrets, "the password", lav_url_password(lav_str(location)));
    lav_progress(monitor, "fetching", 0, 0);
    lav_errand_run(errand);
    LAV_TRY(lav_errand_report(errand, monitor, err));
    *out = *errand->document;
    return LAV_OK;
}
