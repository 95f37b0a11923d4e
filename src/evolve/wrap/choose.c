#include "evolve/wrap/choose.h"

#include "base/words.h"
#include "evolve/wrap/contour.h"
#include "evolve/wrap/settings.h"

/* Wrappers */

static bool is_for(const LavChosenMapping *chosen, const LavDraftedWrapper *draft) {
    return lav_same_text(chosen->wrapper, lav_local_name(draft->iri));
}

const LavChosenMapping *lav_chosen_for(const LavWrapJob *job, const LavDraftedWrapper *draft) {
    for (size_t i = 0; i < job->opts->mapping_count; i++)
        if (is_for(&job->opts->mappings[i], draft)) return &job->opts->mappings[i];
    return NULL;
}

LavStatus lav_check_chosen(const LavWrapJob *job, const LavDraftedRelease *release) {
    for (size_t i = 0; i < job->opts->mapping_count; i++) {
        const LavChosenMapping *chosen = &job->opts->mappings[i];
        LavTexts names = {0};
        bool is_used = false;
        LAV_EACH (draft, release->wrappers) {
            is_used |= lav_chosen_for(job, &draft) == chosen;
            LAV_PUSH(job->arena, &names, lav_local_name(draft.iri));
        }
        if (!is_used)
            return lav_fail(job->err, LAV_ERR_USAGE, LAV_NOWHERE,
                            LAV_PHRASE(job->arena, "Give at most one mapping for each of its wrappers: %s.",
                                       lav_or_empty(lav_joined(job->arena, names))),
                            "the draft has no use for this mapping of \"%s\"", lav_or_empty(chosen->wrapper));
    }
    return LAV_OK;
}

/* One attribute */

static void set_via(const LavWrapJob *job, LavDraftedAttribute *attribute, LavTexts via) {
    const char *setting = LAV_PHRASE(job->arena, "%s ", lav_short_name(job, LAV_TERM("via")));
    LavTexts others = {0};
    LavBuf text = {0};
    LAV_EACH (other, attribute->settings)
        if (!lav_starts_with(other, setting)) LAV_PUSH(job->arena, &others, other);
    lav_buf_printf(&text, "%s%s", setting, via.count > 1 ? "( " : "");
    LAV_EACH (relation, via) lav_buf_printf(&text, "%s%s", relation_index ? " " : "", lav_short_name(job, relation));
    if (via.count > 1) lav_buf_puts(&text, " )");
    const char *own = lav_or_empty(lav_buf_finish(&text, job->arena));
    if (via.count) LAV_PUSH(job->arena, &others, own);
    attribute->settings = others;
    attribute->via = via;
}

static void unlink_feature(LavDraftedAttribute *attribute) {
    if (attribute->recipe.field) attribute->recipe = (LavRecipe){.field = attribute->recipe.field};
    attribute->feature = attribute->comment = NULL;
    attribute->settings = attribute->via = (LavTexts){0};
}

static LavStatus link_feature(LavMatcher *m, LavDraftedWrapper *draft, LavDraftedAttribute *attribute,
                              const LavFeature *feature, LavTexts via) {
    static const char *const inherited[] = {"lang", "datatype", "localId", NULL};
    LavCandidate found;
    unlink_feature(attribute);
    attribute->feature = feature->id.iri;
    attribute->is_changed = true;
    if (!LAV_CONTAINS(m->sample->fields, attribute->recipe.field)) return LAV_OK;
    LAV_TRY(lav_find_link(m, attribute->recipe.field, feature, via, &found));
    const LavTarget *target = found.target;
    attribute->recipe = found.recipe;
    attribute->comment = lav_explain_link(m, &found);
    if (target->teacher->kind != LAV_TEACHER_FOREIGN)
        lav_copy_settings(m->job, target->about, inherited, &attribute->settings);
    if (target->teacher == m->previous) attribute->former_name = target->attribute->name;
    if (found.doubt)
        LAV_PUSH(m->arena, &draft->alarms,
                 LAV_PHRASE(m->arena, "%s fills %s as chosen, but %s", attribute->name, feature->id.name, found.doubt));
    return LAV_OK;
}

static void set_expression(LavDraftedAttribute *attribute, const char *expression) {
    if (!expression || lav_same_text(expression, lav_or_empty(attribute->recipe.expr))) return;
    bool is_plain = !*expression || lav_same_text(expression, "?value");
    attribute->recipe = (LavRecipe){.field = attribute->recipe.field, .expr = is_plain ? NULL : expression};
    attribute->comment = NULL;
    attribute->is_spare &= is_plain;
    attribute->is_changed = true;
}

static LavStatus choose(LavMatcher *m, LavDraftedWrapper *draft, LavDraftedAttribute *attribute,
                        const LavChosenAttribute *choice) {
    const LavWrapJob *job = m->job;
    const LavFeature *feature = choice->feature ? lav_model_feature(job->model, choice->feature) : NULL;
    bool stays = lav_same_text(choice->feature, attribute->feature);
    LavTexts via = stays && !choice->has_via ? attribute->via : (LavTexts){0};
    if (choice->feature && !feature) return lav_fail_unknown_term(job, "feature", choice->feature);
    for (size_t i = 0; feature && choice->has_via && i < choice->via_count; i++) {
        LAV_TRY(lav_check_relation(job, choice->via[i]));
        LAV_PUSH(m->arena, &via, choice->via[i]);
    }
    if (!stays && !feature) unlink_feature(attribute);
    if (!stays && feature) LAV_TRY(link_feature(m, draft, attribute, feature, via));
    if (stays && feature && attribute->is_doubtful)
        attribute->comment = LAV_PHRASE(m->arena, "Confirmed, at %s", attribute->comment);
    /* A first release has every field in its signature, and a later one only those that serve. */
    attribute->is_spare = !feature && (!stays || attribute->is_spare || attribute->is_doubtful) &&
                          (draft->previous || !attribute->recipe.field);
    attribute->is_doubtful = false;
    set_via(job, attribute, via);
    set_expression(attribute, choice->expression);
    return LAV_OK;
}

/* All of them */

static LavDraftedAttribute *attribute_named(const LavDraftedWrapper *draft, const char *name) {
    LAV_EACH (attribute, draft->attributes)
        if (lav_same_text(attribute.name, name)) return &draft->attributes.items[attribute_index];
    return NULL;
}

static bool is_written(const LavDraftedAttribute *attribute) {
    return !attribute->is_spare && !attribute->is_doubtful;
}

static bool mentions(LavArena *arena, const char *text, const char *name) {
    return text && !lav_same_text(text, lav_replace_variable(arena, text, name, ""));
}

/* Whether the wrapper's lav:filter or lav:join, or an attribute that is written, reads one of this name. */
static bool is_needed(LavArena *arena, const LavDraftedWrapper *draft, const char *name) {
    LAV_EACH (reader, draft->attributes) {
        if (!is_written(&reader)) continue;
        if (mentions(arena, reader.recipe.expr, name)) return true;
        LAV_EACH (setting, reader.settings)
            if (mentions(arena, setting, name)) return true;
    }
    return draft->previous && lav_settings_read(draft->previous, name);
}

/* A field that takes an earlier attribute's place takes its name too, if something goes by that. */
static void hand_names_over(LavArena *arena, LavDraftedWrapper *draft) {
    LAV_EACH (heir, draft->attributes) {
        LavDraftedAttribute *holder = attribute_named(draft, heir.former_name);
        if (!heir.former_name || (holder && is_written(holder)) || !is_needed(arena, draft, heir.former_name)) continue;
        draft->attributes.items[heir_index].name = heir.former_name;
        if (holder) holder->name = heir.name;
    }
}

/* A plain field that nothing was proposed for is in a later release only while something reads it. */
static void keep_inputs(LavArena *arena, LavDraftedWrapper *draft) {
    LAV_EACH (input, draft->attributes)
        if (draft->previous && !input.feature && !input.recipe.expr && !input.proposal.reason && !input.is_doubtful)
            draft->attributes.items[input_index].is_spare = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        LAV_EACH (input, draft->attributes) {
            bool may_serve = input.is_spare || (input.is_doubtful && !input.feature);
            if (!may_serve || !is_needed(arena, draft, input.name)) continue;
            draft->attributes.items[input_index].is_spare = draft->attributes.items[input_index].is_doubtful = false;
            has_grown = true;
        }
    }
}

LavStatus lav_apply_choices(LavMatcher *m, const LavChosenMapping *chosen, LavDraftedWrapper *draft) {
    LAV_EACH (attribute, draft->attributes) draft->attributes.items[attribute_index].offered_as = attribute.name;
    for (size_t i = 0; i < chosen->attribute_count; i++) {
        const LavChosenAttribute *choice = &chosen->attributes[i];
        LavDraftedAttribute *attribute = attribute_named(draft, choice->name);
        if (!attribute)
            return lav_fail(m->job->err, LAV_ERR_USAGE, LAV_NOWHERE,
                            "Its documents may have changed. Draft it again without the mappings.",
                            "%s has no attribute \"%s\"", chosen->wrapper, lav_or_empty(choice->name));
        LAV_TRY(choose(m, draft, attribute, choice));
    }
    hand_names_over(m->arena, draft);
    keep_inputs(m->arena, draft);
    return lav_matcher_status(m);
}
