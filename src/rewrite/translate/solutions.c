/* Joining, uniting and projecting solutions. */
#include "rewrite/translate/seeds.h"

LavSolutions lav_solutions_none(LavTranslator *t) {
    return (LavSolutions){.rel = lav_rel(t->b, (LavRel){.kind = LAV_REL_VALUES})};
}

const LavScalar *lav_provenance_join(LavTranslator *t, const LavScalar *left, const LavScalar *right) {
    return left && right ? lav_binary(t->b, LAV_SCALAR_CONCAT, left, right) : left ? left : right;
}

const LavScalar *lav_provenance_or_none(LavTranslator *t, const LavScalar *provenance) {
    const LavScalar *none = lav_constant(t->b, (LavValue){LAV_VALUE_TEXT, .bytes = LAV_STR("")});
    return provenance ? lav_binary(t->b, LAV_SCALAR_COALESCE, provenance, none) : none;
}

const LavScalar *lav_provenance_gather(LavTranslator *t, const LavScalar *provenance, LavDefs *defs) {
    if (!provenance) return NULL;
    LavScalar list = {.kind = LAV_SCALAR_LIST, .distinct = true};
    LAV_PUSH(t->arena, &list.args, provenance);
    return lav_define(t->b, defs, "provenance", lav_provenance_or_none(t, lav_scalar(t->b, list)));
}

static bool is_sharper(const LavBinding *a, const LavBinding *b) {
    if (a->optional != b->optional) return b->optional;
    return ((a->shape.kind != LAV_SHAPE_TAGGED || a->shape.resource > b->shape.resource) &&
            b->shape.kind == LAV_SHAPE_TAGGED) ||
           (b->shape.blanks && a->shape.kind == LAV_SHAPE_NODE && !a->shape.blanks);
}

void lav_scope_join(LavTranslator *t, LavScope *scope, LavBinding binding, LavScalars *conditions) {
    LavBinding *known = lav_scope_find(scope, binding.var);
    if (!known) {
        LAV_PUSH(t->arena, scope, binding);
        return;
    }
    lav_add_conjuncts(t->b, conditions, lav_binding_compatible(t->b, known, &binding));
    if (known->optional && binding.optional) {
        *known = lav_binding_coalesce(t->b, known, &binding);
        return;
    }
    const LavOrigin *origin = lav_better_origin(known, &binding);
    if (is_sharper(&binding, known)) *known = binding;
    known->origin = origin;
}

LavScope lav_scope_over(LavTranslator *t, const LavScope *near, const LavScope *far) {
    LavScope both = {0};
    LAV_EACH (binding, *near) LAV_PUSH(t->arena, &both, binding);
    for (size_t i = 0; far && i < far->count; i++) LAV_PUSH(t->arena, &both, far->items[i]);
    return both;
}

void lav_solutions_bind(LavTranslator *t, LavSolutions *solutions, LavVar var, LavBinding term) {
    LavScope scope = {0};
    LAV_EACH (binding, solutions->scope)
        if (binding.var != var) LAV_PUSH(t->arena, &scope, binding);
    term.var = var;
    LAV_PUSH(t->arena, &scope, term);
    solutions->scope = scope;
}

LavScope lav_scope_keep(LavTranslator *t, const LavScope *scope, LavVars vars) {
    LavScope kept = {0};
    LAV_EACH (var, vars) {
        const LavBinding *binding = lav_scope_find(scope, var);
        if (binding && !lav_scope_find(&kept, var)) LAV_PUSH(t->arena, &kept, *binding);
    }
    return kept;
}

LavSolutions lav_solutions_join(LavTranslator *t, LavSolutionsList inputs) {
    LavSolutions joined = {0};
    LavRel join = {.kind = LAV_REL_JOIN};
    LAV_EACH (input, inputs) {
        LAV_PUSH(t->arena, &join.inputs, input.rel);
        LAV_EACH (binding, input.scope) lav_scope_join(t, &joined.scope, binding, &join.scalars);
        joined.provenance = lav_provenance_join(t, joined.provenance, input.provenance);
    }
    joined.rel = inputs.count == 1 ? inputs.items[0].rel : lav_rel(t->b, join);
    return joined;
}

/* Each variable of any input, in a shape that holds all its terms. The bindings have no parts yet. */
static LavScope united_scope(LavTranslator *t, LavSolutionsList inputs) {
    LavScope scope = {0};
    LAV_EACH (input, inputs) {
        for (size_t i = 0; i < scope.count; i++)
            scope.items[i].optional |= !lav_scope_find(&input.scope, scope.items[i].var);
        LAV_EACH (binding, input.scope) {
            LavBinding *known = lav_scope_find(&scope, binding.var);
            if (known) {
                known->shape = lav_shape_union(known->shape, binding.shape);
                known->optional |= binding.optional;
            } else {
                LAV_PUSH(t->arena, &scope,
                         (LavBinding){binding.var, binding.shape, .optional = binding.optional || input_index});
            }
        }
    }
    return scope;
}

const LavRel *lav_union_branch(LavTranslator *t, LavSolutions input, const LavScope *united, bool provenance) {
    LavRel branch = {.kind = LAV_REL_PROJECT};
    LAV_EACH (wanted, *united) {
        const LavBinding *own = lav_scope_find(&input.scope, wanted.var);
        LavBinding given = own ? lav_binding_widen(t->b, own, wanted.shape) : lav_binding_unbound(t->b, wanted.shape);
        lav_binding_define(t->b, &given, lav_var_name(t, wanted.var), &branch.defs);
    }
    if (provenance) lav_define(t->b, &branch.defs, "provenance", lav_provenance_or_none(t, input.provenance));
    return lav_rel_over(t->b, branch, input.rel);
}

LavSolutions lav_define_solutions(LavTranslator *t, LavScope united, bool provenance, LavDefs *defs) {
    LavSolutions solutions = {0};
    LAV_EACH (binding, united) {
        for (size_t part = 0; part < lav_shape_width(binding.shape); part++) {
            const char *name = lav_shape_part_name(t->arena, binding.shape, part, lav_var_name(t, binding.var));
            LAV_PUSH(t->arena, &binding.parts, lav_define(t->b, defs, name, NULL));
        }
        LAV_PUSH(t->arena, &solutions.scope, binding);
    }
    if (provenance) solutions.provenance = lav_define(t->b, defs, "provenance", NULL);
    return solutions;
}

LavSolutions lav_solutions_union(LavTranslator *t, LavSolutionsList inputs) {
    if (inputs.count <= 1) return inputs.count ? inputs.items[0] : lav_solutions_none(t);
    LavScope scope = united_scope(t, inputs);
    LavRel rel = {.kind = LAV_REL_UNION};
    bool provenance = false;
    LAV_EACH (input, inputs) provenance |= input.provenance != NULL;
    LAV_EACH (input, inputs) LAV_PUSH(t->arena, &rel.inputs, lav_union_branch(t, input, &scope, provenance));
    LavSolutions united = lav_define_solutions(t, scope, provenance, &rel.defs);
    united.rel = lav_rel(t->b, rel);
    return united;
}

static LavScope define_scope(LavTranslator *t, const LavScope *scope, LavDefs *defs) {
    LavScope defined = {0};
    LAV_EACH (binding, *scope)
        LAV_PUSH(t->arena, &defined, lav_binding_define(t->b, &binding, lav_var_name(t, binding.var), defs));
    return defined;
}

LavScope lav_group_by(LavTranslator *t, const LavScope *keys, LavRel *group) {
    *group = (LavRel){.kind = LAV_REL_GROUP};
    LavScope grouped = define_scope(t, keys, &group->defs);
    /* Without any key, a group would have a row even if its input has none. */
    if (keys->count == 0) lav_define(t->b, &group->defs, "any", &lav_null);
    group->count = group->defs.count;
    return grouped;
}

LavSolutions lav_solutions_distinct(LavTranslator *t, LavSolutions solutions) {
    LavRel rel = {.kind = LAV_REL_PROJECT, .distinct = true};
    LavSolutions distinct = {0};
    distinct.scope =
        solutions.provenance ? lav_group_by(t, &solutions.scope, &rel) : define_scope(t, &solutions.scope, &rel.defs);
    distinct.provenance = lav_provenance_gather(t, solutions.provenance, &rel.defs);
    distinct.rel = lav_rel_over(t->b, rel, solutions.rel);
    return distinct;
}

LavBinding lav_compute_once(LavTranslator *t, LavBinding value, const char *name, LavSolutions *solutions) {
    bool computed = false, random = false;
    LAV_EACH (part, value.parts) {
        computed |= part->size > 1 || part->call || part->rel;
        random |= part->random;
    }
    if (!computed) return value;
    LavDefs defs = {0};
    value = lav_binding_define(t->b, &value, name, &defs);
    solutions->rel = lav_rel_extend(t->b, solutions->rel, defs);
    if (random) solutions->rel = lav_rel_over(t->b, (LavRel){.kind = LAV_REL_SLICE, .limit = -1}, solutions->rel);
    return value;
}
