/* A target's choice in words. */
#include "base/words.h"
#include "evolve/wrap/match.h"

#define MOST 0.99
#define MOST_IN_DOUBT 0.7

static const char *what_happened(const LavMatcher *m, const LavCandidate *c) {
    const LavTarget *target = c->target;
    const LavWrapper *teacher = target->teacher->earlier.wrapper;
    const char *path = c->recipe.field ? c->recipe.field->path : NULL;
    if (target->teacher->kind == LAV_TEACHER_FOREIGN)
        return teacher ? LAV_PHRASE(m->arena, "new, as in %s", teacher->id.name) : "new";
    if (target->teacher->kind == LAV_TEACHER_OLDER) return LAV_PHRASE(m->arena, "back, as in %s", teacher->id.name);
    if (!path && c->is_inherited) {
        return strstr(c->recipe.expr, "?_location") ? "made from the document's location, as before"
               : strstr(c->recipe.expr, "?_file")   ? "made from the file's name, as before"
                                                    : "computed as before";
    }
    if (!target->path) return "was computed";
    return lav_same_text(path, target->path) ? "same path" : LAV_PHRASE(m->arena, "was %s", target->path);
}

static const char *why(const LavMatcher *m, const LavCandidate *c) {
    const LavAgreement *a = &c->agreement;
    const char *names = c->is_same_path || c->kinship < LAV_FAIRLY / 2 ? ""
                        : c->kinship < LAV_SAME_NAME                   ? "a similar name, "
                                                                       : "the name agrees, ";
    if (!c->recipe.field && !c->recipe.ingredients.count) return "";
    if (a->compared)
        return LAV_PHRASE(m->arena, "; %s%zu of %s agree%s%s", names, a->agreed,
                          lav_amount(m->arena, a->compared, "shared instance"), a->compared == 1 ? "s" : "",
                          a->tracks && lav_proven_share(c) < LAV_MOSTLY ? ", and most are near" : "");
    if (!c->target->known.series->values) return LAV_PHRASE(m->arena, "; %sno earlier values to compare", names);
    if (c->likeness.contained >= LAV_FAIRLY && !c->target->known.places.count)
        return LAV_PHRASE(m->arena, "; %s%.0f%% of the values are known", names, 100 * c->likeness.contained);
    return LAV_PHRASE(m->arena, "; %sno shared instances, %s values", names,
                      c->likeness.alike >= LAV_FAIRLY ? "similar" : "other");
}

double lav_confidence(const LavTarget *target) {
    return fmin(lav_is_sure(target) ? MOST : MOST_IN_DOUBT, fmax(1 - MOST, 1 / (1 + exp2(-target->chosen->odds))));
}

const char *lav_explain_link(const LavMatcher *m, const LavCandidate *chosen) {
    LavCandidate unnamed = *chosen;
    unnamed.kinship = 0;
    return LAV_PHRASE(m->arena, "Chosen%s%s%s.", chosen->change ? ", " : "", lav_or_empty(chosen->change),
                      chosen->agreement.compared ? why(m, &unnamed) : "");
}

const char *lav_explain_choice(const LavMatcher *m, const LavTarget *target) {
    const LavCandidate *c = target->chosen;
    const LavSampledField *field = c->recipe.field;
    bool has_grown = field && field->is_list && target->teacher == m->previous && !target->known.series->has_lists &&
                     !lav_same_text(field->path, target->path);
    LavBuf text = {0};
    lav_buf_printf(&text, "%s%s", what_happened(m, c), has_grown ? ", as a list" : "");
    if (c->change) lav_buf_printf(&text, ", %s", c->change);
    lav_buf_puts(&text, why(m, c));
    if (c->doubt) lav_buf_printf(&text, "; but %s", c->doubt);
    lav_buf_putc(&text, '.');
    return lav_or_empty(lav_buf_finish(&text, m->arena));
}
