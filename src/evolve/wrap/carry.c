#include "evolve/wrap/carry.h"

#include "base/words.h"
#include "evolve/wrap/choose.h"
#include "evolve/wrap/contour.h"
#include "evolve/wrap/describe.h"
#include "evolve/wrap/propose.h"
#include "evolve/wrap/settings.h"
#include "evolve/wrap/territory.h"

enum { MOST_NEWS = 30 };

typedef struct {
    LavMatcher m;
    LavDraftedWrapper *draft;
    size_t carried, added, doubtful, gone; /* features */
} Carrier;

/* Choices that depend on others */

static void doubt_dependants(LavMatcher *m) {
    LAV_EACH (target, m->targets) {
        if (!target->chosen || !target->attribute) continue;
        const LavAttribute *tag = target->attribute->language.attribute;
        if (!tag) tag = target->attribute->datatype.attribute;
        if (tag && !lav_sure_target(m, tag->name))
            target->chosen->doubt = LAV_PHRASE(m->arena, "it needs %s", tag->name);
    }
}

/* Attributes */

/* A later document may well lack what some records here do. But a field that was required stays so, or its next rename
 * would pass for an empty column. */
static bool is_optional(const LavMatcher *m, const LavTarget *target, const LavSampledField *field) {
    if (!field || field->is_lacking) return field != NULL;
    if (!target || target->teacher->kind == LAV_TEACHER_FOREIGN || !target->path)
        return field->present < m->sample->records;
    return lav_written_selection(target->teacher->earlier.wrapper)->fields.items[target->attribute->field].optional;
}

static void add_ingredients(Carrier *c, const LavRecipe *recipe, bool is_doubtful) {
    LAV_EACH (input, recipe->ingredients) {
        bool is_there = input.steps != NULL;
        for (size_t i = 0; i < c->draft->attributes.count; i++) {
            LavDraftedAttribute *other = &c->draft->attributes.items[i];
            if (strcmp(other->name, input.name) == 0) is_there = true, other->is_doubtful &= is_doubtful || input.steps;
        }
        if (!is_there)
            LAV_PUSH(c->m.arena, &c->draft->attributes,
                     (LavDraftedAttribute){input.name, .recipe.field = input.field,
                                           .is_optional = input.field->is_lacking, .is_doubtful = is_doubtful});
    }
}

static const char *name_for(Carrier *c, const LavTarget *target) {
    LavMatcher *m = &c->m;
    const LavSampledField *field = target->chosen->recipe.field;
    if (target->teacher == m->previous) return target->attribute->name;
    if (target->teacher->kind == LAV_TEACHER_FOREIGN && field && !target->chosen->takes_part &&
        !lav_draft_reads(c->draft, field))
        return lav_field_name(m, field);
    return lav_or_empty(
        lav_unique_name(m->arena, &m->taken, target->attribute ? target->attribute->name : target->feature->id.name));
}

static void confirm(const LavWrapJob *job, LavDraftedAttribute *attribute) {
    if (!attribute->is_doubtful || !job->opts->confirm) return;
    const char *text = lav_draft_attribute_text(job, &job->model->prefixes, attribute);
    if (lav_arena_failed(job->arena) || !job->opts->confirm(job->opts->context, text, attribute->comment)) return;
    attribute->is_doubtful = false;
    attribute->comment = LAV_PHRASE(job->arena, "Confirmed, at %s", attribute->comment);
}

static void flag_key(Carrier *c, const LavTarget *target, LavDraftedAttribute *attribute) {
    LavArena *arena = c->m.arena;
    if (!target->feature || !target->is_key || !lav_is_placed(&attribute->recipe)) return;
    attribute->comment =
        LAV_PHRASE(arena, "CHECK, since it is a key and the records don't have it. %s", attribute->comment);
    LAV_PUSH(arena, &c->draft->alarms,
             LAV_PHRASE(arena,
                        "the key %s is made from the file's location or is a constant; see that it is right here",
                        target->feature->id.name));
}

static void add_via(LavArena *arena, const LavInstance *instance, LavTexts *via) {
    if (instance->before) add_via(arena, instance->before, via);
    if (instance->via) LAV_PUSH(arena, via, instance->via->id.iri);
}

static void add_attribute(Carrier *c, const LavTarget *target, const char *reason, const char *comment) {
    static const char *const own[] = {"via", "lang", "datatype", "localId", NULL}, *const foreign[] = {"via", NULL};
    LavMatcher *m = &c->m;
    const LavCandidate *chosen = target->chosen;
    LavDraftedAttribute attribute = {name_for(c, target),
                                     target->feature ? target->feature->id.iri : NULL,
                                     chosen->recipe,
                                     .is_optional = is_optional(m, target, chosen->recipe.field),
                                     .is_doubtful = !lav_is_sure(target),
                                     .comment = comment};
    lav_copy_settings(m->job, target->about, target->teacher->kind == LAV_TEACHER_FOREIGN ? foreign : own,
                      &attribute.settings);
    attribute.proposal = (LavProposal){attribute.feature, reason, lav_confidence(target)};
    if (lav_target_via(target)) add_via(m->arena, target->attribute->instance, &attribute.via);
    flag_key(c, target, &attribute);
    confirm(m->job, &attribute);
    add_ingredients(c, &chosen->recipe, attribute.is_doubtful);
    LAV_PUSH(m->arena, &c->draft->attributes, attribute);
    if (!target->feature) return;
    c->doubtful += attribute.is_doubtful;
    c->carried += !attribute.is_doubtful && target->teacher == m->previous;
    c->added += !attribute.is_doubtful && target->teacher != m->previous;
}

static bool is_filled_otherwise(const LavMatcher *m, const LavTarget *target) {
    LAV_EACH (other, m->targets)
        if (other->chosen && lav_same_slot(other, target) && (!target->chosen || lav_is_sure(other)))
            return other != target;
    return false;
}

/* An optional path that no record has this time may be in the next document. */
static bool keep_absent(Carrier *c, LavTarget *target) {
    LavMatcher *m = &c->m;
    LavCandidate *kept = LAV_NEW(m->arena, LavCandidate);
    LavSampledField *field = lav_memdup(m->arena, &(LavSampledField){.path = target->path}, sizeof *field);
    if (!kept || !field || !target->path || !lav_texts_have(m->survey->borrowed, lav_str(target->path))) return false;
    LAV_EACH (other, m->sample->fields)
        if (strcmp(other->path, target->path) == 0) return false;
    if (!is_optional(m, target, field) || !lav_inherit(m, target, kept)) return false;
    kept->recipe.field = field;
    target->chosen = kept;
    target->is_settled = true;
    const char *reason = "Optional as before, and in no record this time.";
    add_attribute(c, target, reason, reason);
    return true;
}

static void add_found(Carrier *c, const LavTarget *target) {
    const char *reason = lav_explain_choice(&c->m, target);
    add_attribute(c, target, reason, LAV_PHRASE(c->m.arena, "%.0f%%: %s", 100 * lav_confidence(target), reason));
}

static void note_gone(Carrier *c, const LavAttribute *attribute, const char *path) {
    c->gone += attribute->feature != NULL;
    LAV_PUSH(c->m.arena, &c->draft->notes,
             LAV_PHRASE(c->m.arena, "Gone: %s, which was %s.",
                        attribute->feature ? attribute->feature->id.name : attribute->name, path ? path : "computed"));
}

static void add_attributes(Carrier *c) {
    LavMatcher *m = &c->m;
    LAV_EACH (target, m->targets) {
        if (is_filled_otherwise(m, target)) continue;
        if (target->chosen) add_found(c, target);
        if (target->teacher != m->previous) continue;
        const char *name = target->feature ? target->feature->id.name : target->attribute->name;
        if (target->is_key && !lav_active_attribute(c->draft, target->attribute->name))
            LAV_PUSH(m->arena, &c->draft->alarms, LAV_PHRASE(m->arena, "no field is surely the key %s", name));
        if (!target->chosen && !keep_absent(c, target)) note_gone(c, target->attribute, target->path);
    }
}

/* The other fields */

/* A new source has them in its signature, for `lavish links propose` and for the user to map. */
static void add_other_fields(Carrier *c) {
    LavMatcher *m = &c->m;
    size_t news = 0;
    LAV_EACH (field, m->sample->fields) {
        if (field->origin || lav_was_there(m, field) || lav_draft_reads(c->draft, field)) continue;
        if (m->previous && news++ >= MOST_NEWS) continue;
        const char *kind = lav_describe_field(m->arena, m->sample, field);
        if (m->previous) {
            LAV_PUSH(m->arena, &c->draft->notes,
                     LAV_PHRASE(m->arena, "%s: %s (%s).", m->previous->earlier.knows_paths ? "New" : "Not read",
                                field->path, kind));
        } else {
            LAV_PUSH(m->arena, &c->draft->attributes,
                     (LavDraftedAttribute){lav_field_name(m, field), .recipe.field = field,
                                           .is_optional = is_optional(m, NULL, field), .comment = kind});
        }
    }
    if (news > MOST_NEWS)
        LAV_PUSH(m->arena, &c->draft->notes, LAV_PHRASE(m->arena, "And %zu more, in lav:ignores.", news - MOST_NEWS));
}

/* A steward's choices */

static void offer_rest(Carrier *c) {
    LavMatcher *m = &c->m;
    LAV_EACH (field, m->sample->fields) {
        bool is_offered = field->origin != NULL;
        LAV_EACH (attribute, c->draft->attributes) is_offered |= attribute.recipe.field == field;
        if (is_offered) continue;
        const char *name = lav_draft_attribute_name(m->arena, &m->taken, m->survey->records.language, field->path);
        const char *reason =
            m->previous && m->previous->earlier.knows_paths && !lav_was_there(m, field) ? "new." : NULL;
        LAV_PUSH(m->arena, &c->draft->attributes,
                 (LavDraftedAttribute){name, .recipe.field = field, .is_optional = is_optional(m, NULL, field),
                                       .proposal.reason = reason, .is_spare = true});
    }
}

/* What was noted of the proposals no longer holds. */
static LavStatus follow_choices(Carrier *c, const LavChosenMapping *chosen) {
    LavDraftedWrapper *draft = c->draft;
    const LavWrapper *written = draft->previous ? lav_as_written(draft->previous) : NULL;
    size_t mapped = 0, before = 0;
    draft->notes = draft->alarms = (LavTexts){0};
    LAV_TRY(lav_apply_choices(&c->m, chosen, draft));
    LavAttributes unfilled = lav_draft_unfilled(c->m.arena, draft);
    c->gone = c->doubtful = 0;
    LAV_EACH (attribute, draft->attributes) {
        mapped += lav_is_mapped(&attribute);
        c->doubtful += attribute.feature && attribute.is_doubtful;
    }
    for (size_t i = 0; written && i < written->attributes.count; i++) {
        const LavAttribute *earlier = written->attributes.items[i];
        before += earlier->feature != NULL;
        if (LAV_CONTAINS(unfilled, draft->previous->attributes.items[i]))
            note_gone(c, earlier, lav_path_read_by(written, earlier));
    }
    c->carried = before - c->gone < mapped ? before - c->gone : mapped;
    c->added = mapped - c->carried;
    return LAV_OK;
}

/* The whole */

static void sum_up(const Carrier *c) {
    const LavMatcher *m = &c->m;
    LavBuf text = {0};
    lav_buf_printf(&text, "%s. ", lav_amount(m->arena, m->sample->records, "record"));
    if (m->previous) {
        const LavEarlierRows *earlier = &m->previous->earlier;
        size_t pairs = m->previous->pairing.count;
        lav_buf_printf(&text, "From %s, ", earlier->wrapper->id.name);
        if (earlier->rows)
            lav_buf_printf(&text, "with %s %s: ", lav_amount(m->arena, pairs, "instance"),
                           m->sample->rows < m->sample->records ? "of a sample in common" : "in common");
        if (!earlier->rows) lav_buf_puts(&text, "of which no rows are left: ");
        lav_buf_printf(&text, "%s carried over", lav_amount(m->arena, c->carried, "feature"));
        if (c->added) lav_buf_printf(&text, ", %zu new", c->added);
    } else {
        lav_buf_printf(&text, "%s found", lav_amount(m->arena, c->added, "feature"));
    }
    if (c->doubtful) lav_buf_printf(&text, ", %zu in doubt", c->doubtful);
    if (c->gone) lav_buf_printf(&text, ", %zu gone", c->gone);
    lav_buf_putc(&text, '.');
    const char *summary = lav_or_empty(lav_buf_finish(&text, m->arena));
    LAV_PUSH(m->arena, &c->draft->remarks, summary);
}

static bool means_otherwise(const LavMatcher *m, const LavDraftedWrapper *draft) {
    LAV_EACH (attribute, draft->attributes)
        if (attribute.is_changed) return true;
    LAV_EACH (target, m->targets) {
        const LavCandidate *chosen = target->teacher == m->previous ? target->chosen : NULL;
        if (chosen && !(chosen->is_inherited && chosen->is_same_path && !chosen->change && lav_is_sure(target)))
            return true;
    }
    return false;
}

LavStatus lav_carry_over(const LavWrapJob *job, const LavWrapper *previous, LavSiteSurvey *survey,
                         LavDraftedWrapper *draft) {
    const LavChosenMapping *chosen = lav_chosen_for(job, draft);
    Carrier c = {.draft = draft};
    draft->previous = previous;
    LAV_TRY(lav_matcher_start(job, survey, &c.m));
    if (previous) LAV_TRY(lav_match_previous(&c.m, previous));
    LAV_TRY(lav_propose_features(&c.m));
    LAV_TRY(lav_matcher_status(&c.m));
    lav_progress(job->monitor, NULL, 0, 0);
    doubt_dependants(&c.m);
    add_attributes(&c);
    add_other_fields(&c);
    if (chosen || job->opts->as_json) offer_rest(&c);
    if (chosen) LAV_TRY(follow_choices(&c, chosen));
    lav_draft_ignore_rest(job->arena, draft);
    sum_up(&c);
    previous ? lav_carry_settings(job, previous, draft) : lav_carry_request(job, draft);
    if (previous) LAV_TRY(lav_mark_territory(job, &c.m.previous->earlier, means_otherwise(&c.m, draft), survey, draft));
    if (chosen) LAV_TRY(lav_draw_contour(job, chosen, draft));
    return lav_matcher_status(&c.m);
}
