/* Older wrappers whose source has changed under them. What queries knew of them is their last good rows, so those are
 * the "before" of the impact; and unless they are frozen, those are what the answers lose. */
#include "engine/load/kept.h"
#include "evolve/history/pieces.h"
#include "evolve/release/trial.h"

typedef struct {
    LavTrial *trial;
    LavMap *holders;
    LavPasts pasts;
    LavWrappers wrappers; /* parallel */
} Search;

/* Its documents that have drifted, or that it gives up. */
static LavTexts troubled_documents(const LavTrial *trial, const LavIntake *now, const LavIntake *next) {
    LavTexts troubled = {0};
    LAV_EACH (location, now->drifted) LAV_PUSH(trial->arena, &troubled, location);
    LAV_EACH (document, now->documents)
        if (next && !lav_intake_has(next, document.location)) LAV_PUSH(trial->arena, &troubled, document.location);
    return troubled;
}

/* When a source changes a second time, the rows that were in the answers are those of the newer release. */
static bool are_held_by_newer(const Search *s, const LavWrapper *wrapper, LavTexts troubled) {
    LAV_EACH (location, troubled) {
        const LavWrapper *holder = lav_map_get(s->holders, lav_str(location));
        if (!holder || holder->release == wrapper->release) return false;
    }
    return true;
}

static const LavIntake *intake_after(const LavTrial *trial, const LavWrapper *wrapper) {
    const LavWrapper *survivor = lav_world_survivor(&trial->before, wrapper);
    return survivor ? trial->after.intakes[survivor->index] : NULL;
}

/* The release is in the workspace already, and has left this one nothing. */
static bool was_ousted(const LavTrial *trial, const LavWrapper *wrapper, const LavIntake *now) {
    if (!trial->job.is_registered || now->documents.count) return false;
    LAV_EACH (added, trial->job.added)
        if (added->source == wrapper->source && added->release == wrapper->release + 1) return true;
    return false;
}

/* A file that merely passes to a release that fits it better loses nothing. But only a fetch shows that a copy is old.
 */
static bool would_be_missed(const LavPast *past, const LavIntake *now, const LavIntake *next) {
    LavDocuments documents = lav_past_documents(past);
    if (lav_past_standing(past) != LAV_PAST_PRESENT || now->is_unreadable || (next && !next->documents.count))
        return true;
    LAV_EACH (document, documents)
        if (!lav_is_local_location(document.location) && !lav_intake_has(next ? next : now, document.location))
            return true;
    return false;
}

/* As in a fresh clone. It is worth saying only of the release that was the newest. */
static void tell_of_no_rows(const LavTrial *trial, const LavWrapper *wrapper) {
    if (lav_is_newest(wrapper))
        lav_warn(trial->job.monitor, LAV_OK, wrapper->id.where, NULL,
                 "no good rows of %s were kept here, so there are none to compare with or to freeze", wrapper->id.name);
}

static LavStatus look_back(Search *s, const LavWrapper *wrapper, LavError **err) {
    LavTrial *trial = s->trial;
    const LavIntake *now = trial->before.intakes[wrapper->index];
    if (!now || wrapper->thawed || !wrapper->locations.count) return LAV_OK;
    const LavIntake *next = intake_after(trial, wrapper);
    LavTexts troubled = troubled_documents(trial, now, next);
    if (!now->is_unreadable && !was_ousted(trial, wrapper, now) && are_held_by_newer(s, wrapper, troubled))
        return LAV_OK;
    LavPast *past;
    LavError *faults = NULL;
    LavStatus st = lav_past_open(trial->arena, trial->job.before, wrapper, &trial->quiet, &past, &faults);
    st = lav_gravest(st, faults);
    lav_error_append(err, faults);
    LAV_TRY(st);
    if (!past && !now->documents.count && next && !next->documents.count) tell_of_no_rows(trial, wrapper);
    if (!past || !would_be_missed(past, now, next)) return LAV_OK;
    LAV_EACH (location, troubled) lav_map_put(trial->arena, s->holders, lav_str(location), wrapper);
    LAV_PUSH(trial->arena, &s->pasts, past);
    LAV_PUSH(trial->arena, &s->wrappers, wrapper);
    return LAV_OK;
}

/* Its queries fail with or without the release, which reads none of what is at fault. */
static bool is_stuck(const LavTrial *trial, const LavWrapper *wrapper) {
    const LavIntake *now = trial->before.intakes[wrapper->index], *next = intake_after(trial, wrapper);
    if (next->is_unreadable) return now->faults != NULL;
    return next->drifted.count && next->drifted.count == now->drifted.count &&
           next->documents.count == now->documents.count;
}

static LavStatus fail_changed(LavError **err) {
    return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, "Try again.", "the workspace changed while the release was tried");
}

static bool has_keys(const LavWrapper *wrapper) {
    LAV_EACH (instance, wrapper->instances)
        if (!lav_instance_has_key(instance)) return false;
    return true;
}

/* Rows that the release repeats may still be frozen, against the day when the source drops them. But not if their
 * document is as it was, nor if for lack of a key they would count twice. */
static bool may_freeze(const LavStake *stake, const LavPast *past) {
    if (stake->lost) return true;
    return stake->rows && lav_past_standing(past) != LAV_PAST_PRESENT && has_keys(stake->wrapper);
}

/* Asks whether to freeze it, and if it will be or must be, gives it a stand-in for afterwards. */
static LavStatus offer_freeze(LavTrial *trial, const LavWrapper *stand_in, const LavPast *past, LavStake *stake,
                              LavView *view, LavError **err) {
    const LavReleaseOptions *opts = trial->job.opts;
    const LavSnapshot *snapshot;
    LAV_TRY(lav_world_load(&trial->before, stand_in, &snapshot, err));
    uint64_t kept = 0;
    stake->rows = snapshot->facts.rows;
    if (!stake->is_stuck) LAV_TRY(lav_trial_kept_rows(trial, stand_in, &kept, err));
    stake->lost = stake->rows - kept;
    lav_progress(&trial->quiet, NULL, 0, 0);
    stake->is_frozen = may_freeze(stake, past) && opts->wants_freeze &&
                       opts->wants_freeze(opts->context, stand_in->id.name, stake->lost);
    if (stake->is_frozen || stake->is_stuck)
        LAV_PUSH(
            trial->arena, &view->stand_ins,
            (LavStandIn){stand_in->id.iri, {stand_in->locations.items[0].text, lav_past_holds(trial->arena, past)}});
    if (stake->lost || stake->is_frozen) LAV_PUSH(trial->arena, &trial->impact.stakes, *stake);
    return lav_check_interrupt(&trial->quiet, err);
}

static LavStatus freeze_afterwards(LavTrial *trial, LavView view, LavError **err) {
    LavInstall install = trial->job.install;
    LavInstalled file;
    install.view = view;
    LAV_TRY(lav_catalog_install(trial->arena, trial->job.after->root, &install, &trial->quiet, &file, err));
    if (file.model->wrappers.count != trial->job.after->wrappers.count) return fail_changed(err);
    lav_world_switch(&trial->after, file.model);
    LAV_EACH (wrapper, trial->job.added)
        trial->job.added.items[wrapper_index] = file.model->wrappers.items[wrapper->index];
    return LAV_OK;
}

LavStatus lav_trial_stakes(LavTrial *trial, LavMap *holders, LavError **err) {
    Search s = {trial, .holders = holders};
    const LavModel *written = trial->job.before, *last_good;
    for (size_t i = written->wrappers.count; i-- > 0;) LAV_TRY(look_back(&s, written->wrappers.items[i], err));
    LavStake *stakes = LAV_NEW_ARRAY(trial->arena, LavStake, s.wrappers.count + 1);
    LAV_TRY(lav_arena_status(trial->arena, err));
    if (!s.pasts.count) return LAV_OK;
    LAV_EACH (wrapper, s.wrappers)
        if (intake_after(trial, wrapper))
            stakes[wrapper_index] = (LavStake){wrapper, .is_stuck = is_stuck(trial, wrapper)};

    LavView view = {0};
    LAV_TRY(lav_past_model(trial->arena, written->root, view, s.pasts, &last_good, err));
    if (last_good->wrappers.count != written->wrappers.count) return fail_changed(err);
    lav_world_switch(&trial->before, last_good);
    LAV_EACH (wrapper, s.wrappers)
        if (stakes[wrapper_index].wrapper)
            LAV_TRY(offer_freeze(trial, last_good->wrappers.items[wrapper->index], s.pasts.items[wrapper_index],
                                 &stakes[wrapper_index], &view, err));
    LAV_TRY(lav_arena_status(trial->arena, err));
    return view.stand_ins.count ? freeze_afterwards(trial, view, err) : LAV_OK;
}
