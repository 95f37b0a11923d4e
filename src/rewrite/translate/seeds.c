#include "rewrite/translate/seeds.h"

#include "rewrite/translate/automaton.h"
#include "rewrite/translate/graph.h"
#include "rewrite/translate/statements.h"
#include "rewrite/translate/triple.h"

static bool is_var(LavSlot slot, LavVar var) {
    return slot.is_var && slot.var == var;
}

static bool mentions(LavTriple triple, LavSlot slot) {
    return slot.is_var &&
           (is_var(triple.subject, slot.var) || is_var(triple.predicate, slot.var) || is_var(triple.object, slot.var));
}

/* The triples that shared variables link to `var`. The others would only multiply its terms. */
static LavTriples linked_triples(LavArena *arena, LavTriples all, LavVar var) {
    LavTriples linked = {0};
    LAV_VEC(LavSlot) slots = {0};
    bool *taken = LAV_NEW_ARRAY(arena, bool, all.count);
    if (taken) LAV_PUSH(arena, &slots, lav_var_slot(var));
    LAV_EACH (slot, slots) {
        LAV_EACH (triple, all) {
            if (taken[triple_index] || !mentions(triple, slot)) continue;
            taken[triple_index] = true;
            LAV_PUSH(arena, &linked, triple);
            LAV_PUSH(arena, &slots, triple.subject);
            LAV_PUSH(arena, &slots, triple.object);
        }
    }
    return linked;
}

static bool picks_few(LavTriple triple) {
    bool is_typing = !triple.predicate.is_var && lav_str_is(triple.predicate.term.text, LAV_RDF "type");
    return !triple.subject.is_var || (!triple.object.is_var && !is_typing);
}

LavSolutions lav_note_origins(LavTranslator *t, const LavOp *op, const LavScope *known, LavSolutions solutions) {
    if (!t->has_paths || !lav_pass_on(t, LAV_PASS_SEED_PATHS)) return solutions;
    LavOrigin origin = {.op = op, .graph = t->graph, .known = lav_scope_over(t, &(LavScope){0}, known)};
    for (size_t i = 0; i < solutions.scope.count; i++) {
        LavBinding *binding = &solutions.scope.items[i];
        LavTriples linked = linked_triples(t->arena, op->triples, origin.var = binding->var);
        origin.narrow = op->kind == LAV_OP_VALUES;
        LAV_EACH (triple, linked) origin.narrow |= picks_few(triple);
        binding->origin = binding->optional ? NULL : lav_memdup(t->arena, &origin, sizeof origin);
    }
    return solutions;
}

const LavOrigin *lav_better_origin(const LavBinding *a, const LavBinding *b) {
    const LavOrigin *first = a->optional ? NULL : a->origin, *second = b->optional ? NULL : b->origin;
    return first && (first->narrow || !second || !second->narrow) ? first : second;
}

LavAnchor lav_anchor(LavTranslator *t, LavSlot end, const LavScope *known) {
    if (!end.is_var) return LAV_ANCHOR_CONSTANT;
    const LavBinding *binding = lav_pass_on(t, LAV_PASS_SEED_PATHS) ? lav_scope_find(known, end.var) : NULL;
    if (!binding || binding->optional) return LAV_ANCHOR_NONE;
    if (lav_binding_term(t->b, binding).type != LAV_TYPE_NONE) return LAV_ANCHOR_NARROW;
    return !binding->origin ? LAV_ANCHOR_NONE : binding->origin->narrow ? LAV_ANCHOR_NARROW : LAV_ANCHOR_WIDE;
}

/* Seeds */

static LavSolutions renamed(LavTranslator *t, LavSolutions solutions, LavVar old, LavVar var) {
    LavSolutions seeds = {.rel = solutions.rel};
    LAV_EACH (binding, solutions.scope) {
        bool is_graph = t->graph->varies && binding.var == t->graph->var;
        if (!is_graph && binding.var != old) continue;
        if (!is_graph) binding.var = var;
        LAV_PUSH(t->arena, &seeds.scope, binding);
    }
    return lav_in_each_graph(t, seeds);
}

static LavSolutions constant_seed(LavTranslator *t, LavTerm term, LavVar var) {
    LavOp values = {.kind = LAV_OP_VALUES, .vars = {&var, 1, 1}, .cells = &term, .row_count = 1};
    return lav_in_each_graph(t, lav_translate_values(t, &values));
}

static LavSolutions seeds_from(LavTranslator *t, const LavOrigin *origin, LavVar var) {
    LavOp *op = lav_memdup(t->arena, origin->op, sizeof *op);
    if (!op) return lav_solutions_none(t);
    if (op->kind == LAV_OP_BGP) op->triples = linked_triples(t->arena, op->triples, origin->var);
    const LavActiveGraph *active = t->graph;
    t->graph = origin->graph;
    LavSolutions solutions = lav_translate_op(t, op, &origin->known);
    t->graph = active;
    return renamed(t, solutions, origin->var, var);
}

static bool gives_nodes(LavTranslator *t, const LavOrigin *origin) {
    if (origin->graph != t->graph) return false;
    LAV_EACH (triple, origin->op->triples) {
        if (origin->op->kind == LAV_OP_PATH)
            return !lav_path_may_be_empty(origin->op->path) || (triple.subject.is_var && triple.object.is_var);
        if ((is_var(triple.subject, origin->var) || is_var(triple.object, origin->var)) &&
            !lav_asks_of_wrappers(t, triple))
            return true;
    }
    return false;
}

/* Branches that have each subject, or else each object, in `var`. */
static void add_node_branches(LavTranslator *t, LavVar var, const LavScope *known, LavSolutionsList *branches) {
    LavSlot node = lav_var_slot(var), other = lav_var_slot(lav_fresh_var(t, "other"));
    LavSlot predicate = lav_var_slot(lav_fresh_var(t, "predicate"));
    LavTriple ways[] = {{node, predicate, other, LAV_NOWHERE}, {other, predicate, node, LAV_NOWHERE}};
    for (size_t i = 0; i < LAV_COUNT(ways); i++) {
        LavMatch match = lav_match_alone(t, ways[i], (LavTexts){0}, known);
        lav_add_triple_branches(t, &match, branches);
    }
}

static LavSolutions keep_nodes(LavTranslator *t, LavSolutions seeds, LavVar var) {
    LavSolutionsList branches = {0};
    LavScalars ways = {0};
    add_node_branches(t, var, &seeds.scope, &branches);
    const LavScope *outer = t->outer;
    t->outer = &seeds.scope;
    LAV_EACH (branch, branches)
        LAV_PUSH(t->arena, &ways,
                 lav_scalar(t->b, (LavScalar){.kind = LAV_SCALAR_EXISTS, .rel = lav_correlate(t, branch).rel}));
    t->outer = outer;
    seeds.rel = lav_rel_filter(t->b, seeds.rel, lav_apply(t->b, LAV_SCALAR_OR, ways));
    return seeds;
}

LavSolutions lav_seeds(LavTranslator *t, LavSlot end, const LavScope *known, LavVar var, bool nodes_only) {
    if (!end.is_var) return constant_seed(t, end.term, var);
    const LavBinding *binding = lav_scope_find(known, end.var);
    LavTerm constant = lav_binding_term(t->b, binding);
    const LavOrigin *origin = constant.type == LAV_TYPE_NONE ? binding->origin : NULL;
    LavSolutions seeds = origin ? seeds_from(t, origin, var) : constant_seed(t, constant, var);
    return nodes_only && !(origin && gives_nodes(t, origin)) ? keep_nodes(t, seeds, var) : seeds;
}

LavSolutions lav_all_nodes(LavTranslator *t, LavVar var) {
    LavSolutionsList branches = {0};
    add_node_branches(t, var, NULL, &branches);
    for (size_t i = 0; i < branches.count; i++) branches.items[i] = renamed(t, branches.items[i], var, var);
    return lav_solutions_union(t, branches);
}
