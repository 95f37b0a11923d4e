/* A release starts new baselines. If it left a change of unit or coding unmapped, no later check would notice. */
#include "evolve/check/baseline.h"
#include "evolve/check/judge.h"
#include "evolve/release/trial.h"

static const LavAttribute *counterpart(const LavWrapper *earlier, const LavAttribute *attribute) {
    const LavAttribute *found = NULL;
    LAV_EACH (other, earlier->attributes) {
        if (!other->feature || strcmp(other->feature->id.iri, attribute->feature->id.iri) != 0) continue;
        if (!found || strcmp(other->name, attribute->name) == 0) found = other;
    }
    return found;
}

/* The earlier wrapper's baseline, under the names that the new one has for the same features. */
static LavPortrait inherited(LavArena *arena, const LavPortrait *baseline, const LavWrapper *earlier,
                             const LavWrapper *wrapper) {
    LavPortrait heirloom = {.documents = baseline->documents, .rows = baseline->rows};
    LAV_EACH (attribute, wrapper->attributes) {
        const LavAttribute *old = attribute->feature ? counterpart(earlier, attribute) : NULL;
        const LavTraits *traits = old ? lav_portrait_traits(baseline, old->name) : NULL;
        if (traits && LAV_PUSH(arena, &heirloom.attributes, *traits))
            heirloom.attributes.items[heirloom.attributes.count - 1].name = attribute->name;
    }
    return heirloom;
}

static LavStatus compare(LavTrial *trial, const LavWrapper *earlier, const LavTried *tried, LavError **err) {
    LavArena *arena = trial->arena;
    LavPortrait *baseline;
    LavFindingList jumps;
    LAV_TRY(lav_baseline_find(arena, trial->before.model, earlier, &baseline, err));
    if (!baseline) return LAV_OK;
    LavPortrait normal = inherited(arena, baseline, earlier, tried->wrapper);
    LAV_TRY(lav_find_jumps(arena, (LavInquiry){.wrapper = tried->wrapper, .lots = tried->lots, .baseline = &normal},
                           &jumps, err));
    LavTexts told = {0};
    LAV_EACH (jump, jumps) {
        if (!jump.topic.fields.count || lav_texts_have(told, lav_str(jump.topic.fields.items[0]))) continue;
        LAV_PUSH(arena, &told, jump.topic.fields.items[0]);
        lav_warn(trial->job.monitor, LAV_ERR_MAPPING, jump.where,
                 "If the source has changed its unit, its coding or its fields, the release needs a lav:expr, a "
                 "lav:recode or another lav:path.",
                 "unlike release %s: %s", earlier->version, jump.message);
    }
    return lav_arena_status(arena, err);
}

LavStatus lav_trial_continuity(LavTrial *trial, const LavReleaseChange *change, LavError **err) {
    LAV_EACH (tried, trial->impact.wrappers) {
        LAV_EACH (earlier, change->earlier) {
            bool is_mended = strcmp(earlier->version, change->version) == 0;
            if (!is_mended && LAV_CONTAINS(change->added, tried.wrapper)) LAV_TRY(compare(trial, earlier, &tried, err));
        }
    }
    return LAV_OK;
}
