#include "evolve/release/trial.h"

#include "catalog/version.h"
#include "evolve/release/instances.h"
#include "evolve/release/queries.h"

/* The new wrappers */

static void warn_if_idle(const LavMonitor *monitor, const LavSnapshot *snapshot) {
    const LavWrapper *wrapper = snapshot->wrapper;
    if (!snapshot->documents)
        lav_warn(monitor, LAV_ERR_DRIFT, wrapper->id.where,
                 "Other releases fit its documents better, or lav:when excludes them; check its paths.",
                 "wrapper %s reads no document", wrapper->id.name);
}

LavRecords lav_trial_records(LavTrial *trial, const LavWrapper *wrapper) {
    const LavIntake *intake = trial->after.intakes[wrapper->index];
    LavRecordsJob job = {trial->after.model, wrapper, &trial->quiet, .fetched = &trial->after.fetched};
    return (LavRecords){job, intake->documents, intake->strays};
}

static LavStatus portray(LavTrial *trial, LavTried *tried, LavError **err) {
    const LavWrapper *wrapper = tried->wrapper;
    LavRecords records = lav_trial_records(trial, wrapper);
    if (trial->job.is_registered || !tried->rows || wrapper->rdf || wrapper->thawed) return LAV_OK;
    LAV_TRY(lav_lots_observe(trial->arena, &records, NULL, &tried->lots, err));
    if (!wrapper->lists_ignores)
        LAV_PUSH(trial->arena, &trial->ignored,
                 (LavIgnored){wrapper->id.iri, lav_lots_unread(trial->arena, &tried->lots)});
    return LAV_OK;
}

static LavStatus read_new(LavTrial *trial, const LavWrapper *wrapper, LavError **err) {
    LavTried tried = {wrapper, .is_read = wrapper->locations.count > 0};
    if (tried.is_read) {
        const LavSnapshot *snapshot;
        LAV_TRY(lav_world_load(&trial->after, wrapper, &snapshot, err));
        LAV_TRY(lav_snapshot_report(snapshot, NULL, false, trial->job.monitor, err));
        if (!trial->job.is_registered || lav_is_newest(wrapper)) warn_if_idle(trial->job.monitor, snapshot);
        tried.documents = snapshot->documents;
        tried.rows = snapshot->facts.rows;
        LAV_EACH (values, snapshot->unreadable) tried.unreadable += values.count;
        LAV_TRY(portray(trial, &tried, err));
    }
    return LAV_PUSH(trial->arena, &trial->impact.wrappers, tried) ? LAV_OK : lav_fail_nomem(err);
}

/* The diff */

/* Its own earlier edition if it has one, and else the release before it. */
static LavWrappers earlier_release(const LavTrial *trial, const LavReleaseChange *change) {
    const LavWrapper *latest = NULL;
    if (!trial->before.model) return (LavWrappers){0};
    LAV_EACH (wrapper, trial->before.model->wrappers) {
        if (wrapper->join || strcmp(wrapper->source->name, change->source->name) != 0) continue;
        int order = lav_version_compare(wrapper->version, change->version);
        if (order < 0 || (order == 0 && !trial->job.is_registered && !lav_world_survivor(&trial->before, wrapper)))
            latest = wrapper;
    }
    return latest ? lav_wrappers_of_version(trial->arena, latest->source, latest->version) : (LavWrappers){0};
}

/* As they will be in the workspace. */
static LavWrappers with_ignores(LavTrial *trial, LavWrappers release) {
    LavWrappers copies = {0};
    LAV_EACH (wrapper, release) {
        LavWrapper *copy = lav_memdup(trial->arena, wrapper, sizeof *wrapper);
        if (!copy || !LAV_PUSH(trial->arena, &copies, copy)) break;
        LAV_EACH (ignored, trial->ignored) {
            if (strcmp(ignored.wrapper, wrapper->id.iri) != 0) continue;
            copy->ignores = ignored.fields;
            copy->lists_ignores = true;
        }
    }
    return copies;
}

/* Another edition takes the place of its lav:frozen too. */
static void warn_of_thaws(const LavTrial *trial, const LavReleaseChange *change) {
    LAV_EACH (old, change->earlier) {
        const LavWrapper *written = trial->job.before->wrappers.items[old->index];
        LAV_EACH (new, change->added)
            if (written->thawed && !new->thawed && strcmp(old->id.iri, new->id.iri) == 0)
                lav_warn(trial->job.monitor, LAV_ERR_SOURCE, written->locations.items[0].where,
                         "To keep it frozen, edit this file in place.",
                         "the new edition of %s is not frozen, so the rows of %s leave the answers", old->id.name,
                         written->locations.items[0].text);
    }
}

static void add_change(LavTrial *trial, const LavWrapper *first) {
    LavReleaseChange change = {first->source, first->version,
                               .now = lav_wrappers_of_version(trial->arena, first->source, first->version)};
    LAV_EACH (known, trial->impact.releases)
        if (LAV_CONTAINS(known.now, first)) return;
    LAV_EACH (wrapper, change.now)
        if (LAV_CONTAINS(trial->job.added, wrapper)) LAV_PUSH(trial->arena, &change.added, wrapper);
    change.earlier = earlier_release(trial, &change);
    if (change.earlier.count)
        change.deltas = lav_diff(trial->arena, trial->job.after, change.earlier, with_ignores(trial, change.now));
    warn_of_thaws(trial, &change);
    LAV_PUSH(trial->arena, &trial->impact.releases, change);
}

/* Before and after */

typedef struct {
    LAV_VEC(LavTriedQuery *) queries;
    LAV_VEC(LavRegister *) registers;
} Subjects;

static LavStatus find_subjects(LavTrial *trial, Subjects *out, LavError **err) {
    LAV_EACH (path, trial->job.queries) {
        LavTriedQuery *query;
        LAV_TRY(lav_saved_query_open(trial, path, &query, err));
        LAV_PUSH(trial->arena, &out->queries, query);
    }
    LAV_EACH (change, trial->impact.releases) {
        LavRegister *instances;
        if (!change.earlier.count) continue;
        LAV_TRY(lav_register_open(trial, &trial->impact.releases.items[change_index], &instances, err));
        LAV_PUSH(trial->arena, &out->registers, instances);
    }
    return lav_arena_status(trial->arena, err);
}

static LavStatus observe(LavWorld *world, const Subjects *subjects, LavError **err) {
    if (!world->model) return LAV_OK;
    lav_world_enter(world);
    LAV_EACH (query, subjects->queries) LAV_TRY(lav_saved_query_run(query, world, err));
    LAV_EACH (instances, subjects->registers) LAV_TRY(lav_register_read(instances, world, err));
    return LAV_OK;
}

static LavStatus compare_worlds(LavTrial *trial, LavError **err) {
    Subjects subjects = {0};
    LAV_EACH (change, trial->impact.releases) LAV_TRY(lav_trial_continuity(trial, &change, err));
    LAV_TRY(find_subjects(trial, &subjects, err));
    LAV_TRY(observe(&trial->before, &subjects, err));
    LAV_TRY(observe(&trial->after, &subjects, err));
    lav_progress(&trial->quiet, "comparing", 0, 0);
    LAV_EACH (instances, subjects.registers) LAV_TRY(lav_register_judge(instances, err));
    LAV_EACH (query, subjects.queries) LAV_TRY(lav_saved_query_judge(query, err));
    return LAV_OK;
}

static LavStatus open_worlds(LavTrial *trial, LavError **err) {
    const LavTrialJob *job = &trial->job;
    lav_monitor_within(&trial->quiet, job->monitor);
    trial->quiet.on_warning = NULL;
    LAV_TRY(lav_sandbox_open(trial->arena, job->after->root, &trial->quiet, &trial->sandbox, err));
    LAV_TRY(lav_world_open(&trial->sandbox, job->after, job->fetching, job->monitor, &trial->after, err));
    if (!job->is_registered) trial->after.added = job->added;
    if (job->before)
        LAV_TRY(lav_world_open(&trial->sandbox, job->before, job->fetching, &trial->quiet, &trial->before, err));
    trial->before.next = &trial->after;
    return LAV_OK;
}

LavStatus lav_trial_run(LavArena *arena, const LavTrialJob *job, LavTrial **out, LavError **err) {
    LavTrial *trial = *out = LAV_NEW(arena, LavTrial);
    if (!trial) return lav_fail_nomem(err);
    trial->job = *job;
    trial->arena = arena;
    trial->impact.model = job->after;
    trial->job.added = (LavWrappers){0};
    LAV_EACH (wrapper, job->added) LAV_PUSH(arena, &trial->job.added, wrapper);
    LAV_TRY(open_worlds(trial, err));
    LAV_TRY(lav_piles_open(arena, &trial->quiet, &trial->piles, err));
    LAV_TRY(lav_trial_documents(trial, err));
    LAV_EACH (wrapper, trial->job.added) LAV_TRY(read_new(trial, wrapper, err));
    LAV_EACH (wrapper, trial->job.added) add_change(trial, wrapper);
    LAV_TRY(lav_arena_status(arena, err));
    if (!job->is_registered) LAV_TRY(compare_worlds(trial, err));
    lav_progress(&trial->quiet, NULL, 0, 0);
    return lav_arena_status(arena, err);
}
