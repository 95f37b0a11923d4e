/* Comparing two wrappers' fields. Those that fill the same feature are the same field, whatever they are called. */
#include "evolve/release/differ.h"
#include "evolve/release/paths.h"
#include "evolve/release/words.h"
#include "evolve/wrap/steps.h"

/* A wrapper's fields, and those of them that a change has accounted for. */
typedef struct {
    const LavWrapper *wrapper;
    LavWrappers release;
    LavTexts read, told;
} Fields;

static Fields fields_of(LavArena *arena, LavEdition edition) {
    Fields fields = {edition.wrapper, edition.release, .read = {0}};
    LAV_EACH (field, edition.wrapper->selection.fields) lav_texts_add_new(arena, &fields.read, field.path);
    return fields;
}

static void account_for(LavArena *arena, Fields *fields, LavTexts paths) {
    LAV_EACH (path, paths) lav_texts_add_new(arena, &fields->told, path);
}

/* Whether its documents are known to have the field. */
static bool has_field(const Fields *fields, const char *path) {
    return lav_texts_have(fields->read, lav_str(path)) || lav_fields_hold(fields->wrapper->ignores, path);
}

static bool has_all(const Fields *fields, LavTexts paths) {
    LAV_EACH (path, paths)
        if (!has_field(fields, path)) return false;
    return true;
}

/* Features that both fill */

/* How many of the features that the other fills too come from this field. */
static size_t count_users(const LavDiffer *d, const LavWrapper *wrapper, const LavWrapper *other, const char *path) {
    size_t count = 0;
    LAV_EACH (attribute, wrapper->attributes)
        if (lav_texts_have(lav_attribute_inputs(d->arena, wrapper, attribute), lav_str(path)))
            count += lav_filler_of(d, other, lav_filled_by(d, attribute)) != NULL;
    return count;
}

/* NULL if it stays where it was, and at most becomes a list or ceases to be one. */
static const char *kind_of_move(const LavDiffer *d, const char *old, const char *new) {
    if (strcmp(old, new) == 0) return NULL;
    size_t shared_before = count_users(d, d->old.wrapper, d->new.wrapper, old);
    size_t shared_after = count_users(d, d->new.wrapper, d->old.wrapper, new);
    if (shared_before != shared_after) return shared_before > shared_after ? "split" : "merged";
    LavFieldPlace from = lav_field_place(d->old.wrapper, old), to = lav_field_place(d->new.wrapper, new);
    if (to.depth != from.depth) return to.depth > from.depth ? "nested" : "moved";
    if (!lav_str_equal(from.parent, to.parent)) return "moved";
    return lav_str_equal(from.name, to.name) && from.is_list != to.is_list ? NULL : "renamed";
}

static const char *kind_of_change(const LavDiffer *d, LavTexts old, LavTexts new) {
    if (!old.count || !new.count) return old.count ? "field removed" : "field added";
    if (old.count != new.count) return old.count < new.count ? "split" : "merged";
    for (size_t i = 0; i < old.count; i++) {
        const char *kind = kind_of_move(d, old.items[i], new.items[i]);
        if (kind) return kind;
    }
    return NULL;
}

static bool is_list(const LavWrapper *wrapper, const LavAttribute *attribute, LavTexts inputs) {
    return attribute->split.length || (inputs.count && lav_field_place(wrapper, inputs.items[0]).is_list);
}

static bool is_optional(const LavWrapper *wrapper, const LavAttribute *attribute) {
    return wrapper->selection.fields.items[attribute->field].optional;
}

static void diff_filled(LavDiffer *d, Fields *was, Fields *is, const LavAttribute *old, const LavAttribute *new) {
    LavTexts from = lav_attribute_inputs(d->arena, was->wrapper, old),
             to = lav_attribute_inputs(d->arena, is->wrapper, new);
    LavDelta delta = {kind_of_change(d, from, to), lav_filled_by(d, new), lav_joined(d->arena, from),
                      lav_joined(d->arena, to), .effect = LAV_EFFECT_ABSORBED};
    account_for(d->arena, was, from);
    account_for(d->arena, is, to);
    delta.is_breaking = from.count > 0;
    if (delta.kind && (from.count || to.count)) lav_delta_add(d, delta);
    if (!lav_same_text(delta.kind, "split") && !lav_same_text(delta.kind, "merged")) lav_diff_expressions(d, old, new);
    if (is_list(was->wrapper, old, from) != is_list(is->wrapper, new, to)) {
        delta.kind = is_list(is->wrapper, new, to) ? "scalar to list" : "list to scalar";
        lav_delta_add(d, delta);
    }
    if (old->field != LAV_NONE && new->field != LAV_NONE &&
        is_optional(was->wrapper, old) != is_optional(is->wrapper, new)) {
        delta.is_breaking = is_optional(is->wrapper, new);
        delta.kind = delta.is_breaking ? "now optional" : "now required";
        lav_delta_add(d, delta);
    }
    lav_diff_values(d, old, new);
}

/* Several attributes may fill one feature, such as one for each language. The same path is then the best sign. */
static const LavAttribute *find_heir(const LavDiffer *d, const LavAttribute *old, LavAttributes taken) {
    const char *filled = lav_filled_by(d, old);
    const char *paths = lav_joined(d->arena, lav_attribute_inputs(d->arena, d->old.wrapper, old));
    const LavAttribute *first = NULL;
    LAV_EACH (new, d->new.wrapper->attributes) {
        if (!new->feature || strcmp(new->feature->id.iri, old->feature->id.iri) != 0) continue;
        if (LAV_CONTAINS(taken, new) || !lav_same_text(lav_filled_by(d, new), filled)) continue;
        if (lav_same_text(lav_joined(d->arena, lav_attribute_inputs(d->arena, d->new.wrapper, new)), paths)) return new;
        if (!first) first = new;
    }
    return first;
}

/* Features that only one fills */

static void add_dropped(LavDiffer *d, Fields *was, const Fields *is, const LavAttribute *old) {
    LavTexts from = lav_attribute_inputs(d->arena, was->wrapper, old);
    LavDelta delta = {.subject = lav_filled_by(d, old), .old = lav_joined(d->arena, from), .is_breaking = true};
    bool is_kept = lav_release_fills(d, is->release, delta.subject);
    delta.effect = is_kept ? LAV_EFFECT_ABSORBED : LAV_EFFECT_LOST;
    delta.kind = is_kept && !lav_filler_of(d, is->wrapper, delta.subject) ? "moved"
                 : !is_kept && has_all(is, from)                          ? "feature lost"
                                                                          : "field removed";
    LAV_EACH (other, is->release)
        if (other != is->wrapper && lav_filler_of(d, other, delta.subject))
            delta.new = lav_format(d->arena, "in %s", other->id.name);
    account_for(d->arena, was, from);
    lav_delta_add(d, delta);
}

static void add_taken_up(LavDiffer *d, const Fields *was, Fields *is, const LavAttribute *new) {
    LavTexts to = lav_attribute_inputs(d->arena, is->wrapper, new);
    LavDelta delta = {.subject = lav_filled_by(d, new), .new = lav_joined(d->arena, to)};
    delta.effect = lav_release_fills(d, was->release, delta.subject) ? LAV_EFFECT_ABSORBED : LAV_EFFECT_GAINED;
    delta.kind = delta.effect == LAV_EFFECT_GAINED && has_all(was, to) ? "feature gained" : "field added";
    account_for(d->arena, is, to);
    lav_delta_add(d, delta);
}

/* A field that fills a feature of another type now. */
static void diff_retyped(LavDiffer *d, const LavAttribute *old, const LavAttribute *new) {
    const char *path = lav_path_read_by(d->old.wrapper, old);
    if (!path || !lav_same_text(path, lav_path_read_by(d->new.wrapper, new))) return;
    lav_delta_add_if_changed(d, (LavDelta){"type", path, lav_term_shown(d->arena, d->model, old->feature->datatype.iri),
                                           lav_term_shown(d->arena, d->model, new->feature->datatype.iri), true,
                                           .effect = LAV_EFFECT_NONE});
}

/* Fields that fill nothing */

static bool is_above_any(LavTexts paths, const char *field) {
    LAV_EACH (path, paths)
        if (lav_path_is_within(path, lav_str(field))) return true;
    return false;
}

/* A wrapper without lav:ignores says nothing of the fields that it doesn't read. */
static void diff_unmapped(LavDiffer *d, const Fields *was, const Fields *is) {
    LAV_EACH (path, was->read) {
        if (lav_texts_have(was->told, lav_str(path)) || lav_texts_have(is->read, lav_str(path))) continue;
        bool stays = has_field(is, path);
        lav_delta_add(d, (LavDelta){stays ? "now ignored" : "field removed", .old = path, .is_breaking = !stays});
    }
    LAV_EACH (path, is->read)
        if (!lav_texts_have(is->told, lav_str(path)) && !lav_texts_have(was->read, lav_str(path)))
            lav_delta_add(d, (LavDelta){has_field(was, path) ? "no longer ignored" : "field added", .new = path});
    LAV_EACH (path, was->wrapper->ignores)
        if (is->wrapper->lists_ignores && !has_field(is, path) && !is_above_any(is->read, path) &&
            !is_above_any(is->wrapper->ignores, path))
            lav_delta_add(d, (LavDelta){"ignored field removed", .old = path, .is_breaking = true});
    LAV_EACH (path, is->wrapper->ignores)
        if (!has_field(was, path))
            lav_delta_add(d,
                          (LavDelta){was->wrapper->lists_ignores ? "ignored field added" : "now ignored", .new = path});
}

void lav_diff_fields(LavDiffer *d) {
    Fields was = fields_of(d->arena, d->old), is = fields_of(d->arena, d->new);
    LavAttributes heirs = {0}, dropped = {0};
    LAV_EACH (old, was.wrapper->attributes) {
        const LavAttribute *new = old->feature ? find_heir(d, old, heirs) : NULL;
        if (new) diff_filled(d, &was, &is, old, new);
        if (old->feature) LAV_PUSH(d->arena, new ? &heirs : &dropped, new ? new : old);
    }
    LAV_EACH (old, dropped) add_dropped(d, &was, &is, old);
    LAV_EACH (new, is.wrapper->attributes) {
        if (!new->feature || LAV_CONTAINS(heirs, new)) continue;
        add_taken_up(d, &was, &is, new);
        LAV_EACH (old, dropped) diff_retyped(d, old, new);
    }
    diff_unmapped(d, &was, &is);
}
