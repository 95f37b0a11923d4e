/* The steps that an attribute had, for another release. */
#include "base/ascii.h"
#include "evolve/wrap/match.h"

const char *lav_replace_variable(LavArena *arena, const char *expr, const char *variable, const char *replacement) {
    LavBuf out = {0};
    size_t length = strlen(variable);
    for (const char *at = expr; *at;) {
        bool is_it = *at == '?' && strncmp(at + 1, variable, length) == 0 &&
                     !lav_ascii_is_alphanumeric(at[1 + length]) && at[1 + length] != '_';
        lav_buf_add(&out, is_it ? lav_str(replacement) : (LavStr){at, 1});
        at += is_it ? 1 + length : 1;
    }
    return lav_or_empty(lav_buf_finish(&out, arena));
}

const LavTarget *lav_sure_target(const LavMatcher *m, const char *name) {
    LAV_EACH (target, m->targets)
        if (target->teacher == m->previous && strcmp(target->attribute->name, name) == 0)
            return lav_is_sure(target) ? target : NULL;
    return NULL;
}

bool lav_reads_attributes(LavArena *arena, const LavAttribute *attribute) {
    LavVars vars = {0};
    if (attribute->expr) lav_expr_vars(arena, attribute->expr, &vars);
    LAV_EACH (var, vars)
        if (var >= LAV_VAR_ATTRIBUTES) return true;
    return false;
}

/* An expression sees an attribute before that one's own, so one that it has gained is repeated here. */
static bool add_input(LavMatcher *m, const LavAttribute *input, LavCandidate *c) {
    const LavTarget *target = c->target->teacher == m->previous ? lav_sure_target(m, input->name) : NULL;
    const LavCandidate *choice = target ? target->chosen : NULL;
    if (!choice || !choice->recipe.field || (!choice->is_inherited && input->expr)) return false;
    if (!choice->is_inherited && choice->recipe.expr) {
        const char *own =
            lav_replace_variable(m->arena, choice->recipe.expr, "value", LAV_PHRASE(m->arena, "?%s", input->name));
        c->recipe.expr = lav_replace_variable(m->arena, c->recipe.expr, input->name, LAV_PHRASE(m->arena, "(%s)", own));
    }
    c->needs_pairs |= choice->change != NULL;
    return LAV_PUSH(m->arena, &c->recipe.ingredients,
                    (LavIngredient){input->name, choice->recipe.field, &choice->recipe});
}

bool lav_inherit(LavMatcher *m, LavTarget *target, LavCandidate *out) {
    const LavAttribute *attribute = target->attribute;
    LavRecipe own = {.split = attribute->split,
                     .recode = {attribute->recode.items, attribute->recode.count, 0},
                     .recode_file = attribute->recode_file,
                     .date_formats = attribute->date_formats,
                     .decimal_mark = attribute->decimal_mark};
    LAV_EACH (at, target->about)
        if (lav_says(at, LAV_TERM("expr"))) own.expr = lav_object(at);
    *out = (LavCandidate){target, own, .is_inherited = true, .takes_part = own.expr != NULL};
    LAV_EACH (input, lav_as_written(target->teacher->earlier.wrapper)->attributes)
        if (attribute->expr && lav_expr_reads(attribute->expr, LAV_VAR_ATTRIBUTES + input_index) &&
            !add_input(m, input, out))
            return false;
    return true;
}
