#include "evolve/release/world.h"

#include "engine/load/reach.h"

static bool is_added(const LavWorld *world, const LavWrapper *wrapper) {
    LAV_EACH (added, world->added)
        if (added->index == wrapper->index) return true;
    return false;
}

const LavWrapper *lav_world_survivor(const LavWorld *world, const LavWrapper *wrapper) {
    LAV_EACH (later, world->next->model->wrappers)
        if (!later->join && strcmp(later->id.iri, wrapper->id.iri) == 0)
            return is_added(world->next, later) ? NULL : later;
    return NULL;
}

/* Documents */

/* One request serves both worlds, or a source that changes meanwhile would seem changed by the release. */
static LavStatus fetch(LavWorld *world, const LavWrapper *wrapper, LavError **err) {
    const LavWrapper *survivor = world->next ? lav_world_survivor(world, wrapper) : NULL;
    const LavWorld *asker = survivor ? world->next : world;
    const LavWrapper *asked = asker->written->wrappers.items[(survivor ? survivor : wrapper)->index];
    LavStatus st = wrapper->thawed ? LAV_OK : lav_fetcher_require(asker->fetcher, (LavWrappers){&asked, 1, 1}, err);
    LAV_EACH (rival, wrapper->source->wrappers) {
        const LavWrapper *later = world->next ? lav_world_survivor(world, rival) : NULL;
        world->fetched.at[rival->index] = later ? lav_fetcher_documents(world->next->fetcher)->at[later->index]
                                                : lav_fetcher_documents(world->fetcher)->at[rival->index];
    }
    /* A fetcher tells of each fault once. */
    if (st != LAV_OK && !*err)
        return lav_fail(err, st, lav_only_line(wrapper->id.where), NULL, "%s cannot be fetched", wrapper->id.name);
    return st;
}

static LavStatus find_documents(LavWorld *world, const LavWrapper *wrapper, LavIntake *intake) {
    LAV_TRY(fetch(world, wrapper, &intake->faults));
    LavAssignment assignment = {0};
    LavAssignJob job = {
        world->model, {&wrapper, 1, 1}, lav_cache_monitor(world->sandbox->cache), .fetched = &world->fetched};
    LavStatus st = lav_sandbox_assign(world->sandbox, job, &assignment, &intake->faults);
    if (assignment.documents && assignment.strays) {
        intake->documents = assignment.documents[wrapper->index];
        intake->strays = assignment.strays[wrapper->index];
    }
    return st;
}

static void free_faults(void *intake) {
    lav_error_free(((LavIntake *)intake)->faults);
}

LavStatus lav_world_intake(LavWorld *world, const LavWrapper *wrapper, LavIntake **out, LavError **err) {
    LavArena *arena = world->sandbox->arena;
    if ((*out = world->intakes[wrapper->index])) return LAV_OK;
    LavIntake *intake = *out = world->intakes[wrapper->index] = LAV_NEW(arena, LavIntake);
    if (!intake || !lav_arena_own(arena, intake, free_faults)) return lav_fail_nomem(err);
    LavStatus st = wrapper->join ? LAV_OK : find_documents(world, wrapper, intake);
    st = lav_gravest(st, intake->faults);
    if (!lav_note_status(&(LavStatus){LAV_OK}, st)) return lav_error_hand_over(err, &intake->faults), st;
    LAV_EACH (document, intake->documents) lav_map_put(arena, &intake->locations, lav_str(document.location), intake);
    for (const LavError *fault = intake->faults; fault; fault = lav_error_next(fault)) {
        bool is_drift = lav_error_status(fault) == LAV_ERR_DRIFT && lav_error_file(fault);
        if (is_drift) LAV_PUSH(arena, &intake->drifted, lav_error_file(fault));
        intake->is_unreadable |= !is_drift;
    }
    return lav_arena_status(arena, err);
}

/* Snapshots */

static LavStatus load_join(LavWorld *world, const LavWrapper *wrapper, LavSnapshot *out, LavError **err) {
    const LavSnapshot *child, *parent;
    LAV_TRY(lav_world_load(world, wrapper->join->child.wrapper, &child, err));
    LAV_TRY(lav_world_load(world, wrapper->join->parent.wrapper, &parent, err));
    return lav_sandbox_join(world->sandbox, wrapper, (LavJoinInputs){&child->facts, &parent->facts}, out, err);
}

LavStatus lav_world_load(LavWorld *world, const LavWrapper *wrapper, const LavSnapshot **out, LavError **err) {
    LavIntake *intake;
    LAV_TRY(lav_world_intake(world, wrapper, &intake, err));
    *out = &intake->snapshot;
    if (intake->is_loaded) return LAV_OK;
    const LavError *fault = intake->is_excused ? NULL : intake->faults;
    if (fault) {
        LavStatus status = lav_error_status(fault);
        return lav_fail(err, status, lav_error_where(fault), lav_error_hint(fault), "%s", lav_error_message(fault));
    }
    LAV_TRY(wrapper->join ? load_join(world, wrapper, &intake->snapshot, err)
                          : lav_sandbox_hold(world->sandbox, wrapper, intake->documents, &intake->snapshot, err));
    LAV_EACH (stray, intake->strays)
        if (!stray.is_blank || !intake->snapshot.facts.rows)
            LAV_PUSH(world->sandbox->arena, &intake->snapshot.strays, stray);
    intake->is_loaded = true;
    return LAV_OK;
}

const LavSnapshot *lav_world_snapshot(const LavWorld *world, const LavWrapper *wrapper) {
    const LavIntake *intake = world->intakes[wrapper->index];
    return intake && intake->is_loaded ? &intake->snapshot : NULL;
}

static LavStatus load_for_query(LavLoader *loader, LavWrappers wrappers, LavSnapshot *out, LavError **err) {
    LAV_EACH (wrapper, wrappers) {
        const LavSnapshot *snapshot;
        LAV_TRY(lav_world_load((LavWorld *)loader, wrapper, &snapshot, err));
        out[wrapper_index] = *snapshot;
    }
    return LAV_OK;
}

/* Worlds */

LavStatus lav_world_open(LavSandbox *sandbox, const LavModel *model, LavFetchPolicy policy, const LavMonitor *monitor,
                         LavWorld *out, LavError **err) {
    LavArena *arena = sandbox->arena;
    policy.leaves_state = true;
    *out = (LavWorld){.loader = {sandbox->cache, load_for_query},
                      .sandbox = sandbox,
                      .model = model,
                      .written = model,
                      .fetcher = lav_fetcher_new(arena, model, policy, monitor),
                      .fetched.at = LAV_NEW_ARRAY(arena, LavFetchedDocument *, model->wrappers.count),
                      .intakes = LAV_NEW_ARRAY(arena, LavIntake *, model->wrappers.count)};
    return lav_arena_status(arena, err);
}

void lav_world_switch(LavWorld *world, const LavModel *view) {
    world->model = view;
    for (size_t i = 0; i < view->wrappers.count; i++) world->intakes[i] = NULL;
}

void lav_world_enter(LavWorld *world) {
    for (size_t i = 0; i < world->model->wrappers.count; i++)
        if (world->intakes[i]) world->intakes[i]->is_loaded = false;
}
