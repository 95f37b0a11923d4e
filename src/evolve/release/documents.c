/* Which wrapper of a released source reads which document, before and after. */
#include "evolve/release/trial.h"
#include "evolve/release/words.h"

static bool is_released(const LavTrial *trial, const LavSource *source) {
    LAV_EACH (wrapper, trial->job.added)
        if (strcmp(wrapper->source->name, source->name) == 0) return true;
    return false;
}

static LavStatus find_intakes(LavTrial *trial, LavWorld *world, LavError **err) {
    if (!world->model) return LAV_OK;
    LAV_EACH (wrapper, world->model->wrappers) {
        LavIntake *intake;
        if (wrapper->join || !is_released(trial, wrapper->source)) continue;
        LAV_TRY(lav_world_intake(world, wrapper, &intake, err));
        intake->is_excused = !intake->is_unreadable; /* a third shape must not hide what the release does to the rest */
    }
    return LAV_OK;
}

/* Drift */

static LavMap drifted_in(LavArena *arena, const LavWorld *world) {
    LavMap drifted = {0};
    for (size_t i = 0; world->model && i < world->model->wrappers.count; i++) {
        const LavIntake *intake = world->intakes[i];
        for (size_t j = 0; intake && j < intake->drifted.count; j++)
            lav_map_put(arena, &drifted, lav_str(intake->drifted.items[j]), intake);
    }
    return drifted;
}

/* A document that does not fit a release on trial calls for mending that release, not for drafting the next. */
static void pass_on(const LavTrial *trial, const LavError *fault, LavError **err) {
    static const char mend[] = "Mend the release's lav:records and paths, or mark a path that a document may lack "
                               "with lav:optional true.";
    static const char allow[] = "If you trust it, pass --allow now, and run `lavish allow` once it is registered.";
    LavStatus status = lav_error_status(fault);
    for (const LavError *told = err ? *err : NULL; told; told = lav_error_next(told))
        if (lav_same_text(lav_error_file(told), lav_error_file(fault)) &&
            lav_same_text(lav_error_message(told), lav_error_message(fault)))
            return;
    bool may_allow = status == LAV_ERR_DENIED && !trial->job.fetching.is_confined;
    const char *hint = status == LAV_ERR_DRIFT ? mend : may_allow ? allow : lav_error_hint(fault);
    lav_error_add(err, status, lav_error_where(fault), trial->job.is_registered ? lav_error_hint(fault) : hint, "%s",
                  lav_error_message(fault));
}

/* The new wrappers may leave documents that had drifted to a later release, provided that they read others. */
static LavStatus check_new_wrappers(const LavTrial *trial, const LavMap *had_drifted, LavError **err) {
    bool reads_some = false;
    LavStatus st = LAV_OK;
    LAV_EACH (wrapper, trial->job.added) reads_some |= trial->after.intakes[wrapper->index]->documents.count > 0;
    LAV_EACH (wrapper, trial->job.added) {
        const LavError *fault = wrapper->locations.count ? trial->after.intakes[wrapper->index]->faults : NULL;
        for (; fault; fault = lav_error_next(fault)) {
            bool is_drift = lav_error_status(fault) == LAV_ERR_DRIFT;
            if (reads_some && is_drift && lav_map_get(had_drifted, lav_str(lav_error_file(fault)))) continue;
            pass_on(trial, fault, err);
            if (st == LAV_OK) st = lav_error_status(fault);
        }
    }
    return st;
}

/* Drift that the release itself causes is not excused, so that the queries which it breaks fail. */
static void warn_of_drift(LavTrial *trial, const LavMap *had_drifted) {
    LavTexts left = {0};
    LavMap listed = {0};
    LAV_EACH (wrapper, trial->after.model->wrappers) {
        LavIntake *intake = trial->after.intakes[wrapper->index];
        for (size_t i = 0; intake && i < intake->drifted.count; i++) {
            LavStr location = lav_str(intake->drifted.items[i]);
            if (!lav_map_get(had_drifted, location)) intake->is_excused = false;
            if (!lav_map_get(&listed, location) && lav_map_put(trial->arena, &listed, location, intake))
                LAV_PUSH(trial->arena, &left, lav_place_shown(trial->arena, trial->job.after, location.data));
        }
    }
    if (left.count)
        lav_warn(trial->job.monitor, LAV_ERR_DRIFT, trial->job.added.items[0]->id.where,
                 "Queries that need them fail until a release fits them too. The report leaves them out.",
                 "%s still %s no release: %s", lav_amount(trial->arena, left.count, "document"),
                 left.count == 1 ? "fits" : "fit", lav_some_of(trial->arena, left));
}

/* Handovers */

static void add_handover(LavTrial *trial, const char *from, const char *to, const char *location) {
    LavImpact *impact = &trial->impact;
    size_t at = 0;
    while (at < impact->handovers.count && !(lav_same_text(impact->handovers.items[at].from, from) &&
                                             lav_same_text(impact->handovers.items[at].to, to)))
        at++;
    if (at < impact->handovers.count || LAV_PUSH(trial->arena, &impact->handovers, (LavHandover){from, .to = to}))
        LAV_PUSH(trial->arena, &impact->handovers.items[at].documents,
                 lav_place_shown(trial->arena, trial->job.after, location));
}

static size_t kinship(const LavTrial *trial, const LavWrapper *old, const LavWrapper *new) {
    return lav_wrapper_kinship(trial->arena, trial->job.after, old, new);
}

/* Of the newest release that reads the document afterwards, the wrapper that is most like `old`; or NULL. */
static const char *heir_of(const LavTrial *trial, const LavWrapper *old, const char *location) {
    const LavWrapper *heir = NULL;
    LAV_EACH (wrapper, trial->after.model->wrappers) {
        if (!lav_intake_has(trial->after.intakes[wrapper->index], location) ||
            strcmp(wrapper->source->name, old->source->name) != 0)
            continue;
        if (!heir || wrapper->release > heir->release ||
            (wrapper->release == heir->release && kinship(trial, old, wrapper) > kinship(trial, old, heir)))
            heir = wrapper;
    }
    return heir ? heir->id.name : NULL;
}

/* Several wrappers of the holder's release may have shared its document. This is the one that is most like `new`. */
static const LavWrapper *elder_of(const LavTrial *trial, const LavWrapper *new, const LavWrapper *holder) {
    const LavWrapper *elder = holder;
    LAV_EACH (wrapper, holder->source->wrappers)
        if (wrapper != elder && wrapper->release == holder->release &&
            kinship(trial, wrapper, new) > kinship(trial, elder, new))
            elder = wrapper;
    return elder;
}

static void note_lost(LavTrial *trial, const LavWrapper *wrapper, const LavIntake *intake) {
    const LavWrapper *survivor = lav_world_survivor(&trial->before, wrapper);
    LAV_EACH (document, intake->documents) {
        if (survivor && lav_intake_has(trial->after.intakes[survivor->index], document.location)) continue;
        const char *heir = heir_of(trial, wrapper, document.location);
        if (!lav_same_text(heir, wrapper->id.name)) add_handover(trial, wrapper->id.name, heir, document.location);
    }
}

static void note_mended(LavTrial *trial, const LavMap *had_drifted, const LavMap *holders) {
    LAV_EACH (wrapper, trial->job.added) {
        const LavWrapper *holder = NULL, *elder = NULL;
        LAV_EACH (document, trial->after.intakes[wrapper->index]->documents) {
            LavStr location = lav_str(document.location);
            if (!lav_map_get(had_drifted, location)) continue;
            const LavWrapper *next = lav_map_get(holders, location);
            if (next != holder) elder = (holder = next) ? elder_of(trial, wrapper, holder) : NULL;
            add_handover(trial, elder ? elder->id.name : NULL, wrapper->id.name, document.location);
        }
    }
}

LavStatus lav_trial_documents(LavTrial *trial, LavError **err) {
    /* Of wrappers that share a request, only the first hears why it failed. */
    LAV_EACH (wrapper, trial->job.added) LAV_TRY(lav_world_intake(&trial->after, wrapper, &(LavIntake *){NULL}, err));
    LavMap holders = {0};
    LAV_TRY(find_intakes(trial, &trial->after, err));
    LAV_TRY(find_intakes(trial, &trial->before, err));
    LavMap had_drifted = drifted_in(trial->arena, &trial->before);
    LAV_TRY(lav_arena_status(trial->arena, err));
    LAV_TRY(check_new_wrappers(trial, &had_drifted, err));
    if (!trial->before.model) return LAV_OK;
    LAV_EACH (wrapper, trial->before.model->wrappers)
        if (trial->before.intakes[wrapper->index]) note_lost(trial, wrapper, trial->before.intakes[wrapper->index]);

    /* A world whose wrappers get stand-ins has other intakes. */
    LAV_TRY(lav_trial_stakes(trial, &holders, err));
    LAV_TRY(find_intakes(trial, &trial->after, err));
    LAV_TRY(find_intakes(trial, &trial->before, err));
    LAV_TRY(check_new_wrappers(trial, &had_drifted, err));
    if (!trial->job.is_registered) note_mended(trial, &had_drifted, &holders);
    warn_of_drift(trial, &had_drifted);
    return lav_arena_status(trial->arena, err);
}
