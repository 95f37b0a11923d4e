/* A basic graph pattern as the factored plan: a join, over its triples, of the union of what can give each. */
#include "rewrite/supply.h"
#include "rewrite/translate/property.h"
#include "rewrite/translate/triple.h"

/* What is known of a key's values is known of the makers that gave its node. */
static LavShape key_shape(LavTranslator *t, LavMatches matches, const LavSpace *space, size_t part) {
    LavShape shape = lav_shape_literal(space->key.items[part].datatype);
    bool regular = true, small = true;
    LAV_EACH (match, matches) {
        if (match.role != LAV_TRIPLE_READ) continue;
        LAV_EACH (property, match.properties) {
            LAV_EACH (quad, property->quads) {
                const LavMaker *ends[] = {quad->subject, quad->object};
                for (size_t i = 0; i < LAV_COUNT(ends) && lav_quad_counts(quad, lav_conflicts(t)); i++) {
                    if (ends[i]->space != space || ends[i]->key[part] == LAV_NONE) continue;
                    LavColumnFacts facts = lav_column_facts(t->facts, quad->wrapper, ends[i]->key[part]);
                    regular &= facts.regular;
                    small &= facts.small;
                }
            }
        }
    }
    shape.regular |= regular;
    shape.small = small;
    return shape;
}

static void take_from_key(LavTranslator *t, LavMatches matches, const LavMatch *match, LavSolutions *solutions) {
    const LavProperty *property = match->properties.items[0];
    const LavBinding *node = lav_scope_find(&solutions->scope, match->triple.subject.var);
    /* Anything else means that the other triples have no solution. */
    if (!node || node->shape.space != property->space) return;
    LavShape shape = key_shape(t, matches, property->space, property->key_part);
    LavBinding key = lav_binding_of(t->b, shape, lav_scalar_at(node->parts, property->key_part), node->shape.blanks);
    LavScalars conditions = {0};
    lav_match_slot(t, &solutions->scope, match->triple.object, lav_require(t, key, &conditions), &conditions);
    solutions->rel = lav_rel_filter_all(t->b, solutions->rel, conditions);
}

static LavSolutions join_triples(LavTranslator *t, LavMatches matches) {
    LavSolutionsList inputs = {0};
    LAV_EACH (match, matches) {
        if (match.properties.count == 0 && !lav_match_is_open(&match)) return lav_solutions_none(t);
    }
    LAV_EACH (match, matches) {
        if (match.role == LAV_TRIPLE_READ) LAV_PUSH(t->arena, &inputs, lav_read_triple(t, &match));
    }
    LavSolutions solutions = lav_solutions_join(t, inputs);
    LAV_EACH (match, matches) {
        if (match.role == LAV_TRIPLE_IN_KEY) take_from_key(t, matches, &match, &solutions);
    }
    return solutions;
}

static LavSolutions case_by_case(LavTranslator *t, const LavOp *bgp, const LavScope *known, size_t most_cases) {
    if (lav_builder_stopped(t->b)) return lav_solutions_none(t);
    LavMatches matches = lav_match_pattern(t, bgp, known);
    LavScope cases = lav_match_cases(t, matches, most_cases);
    if (cases.count == 0) return join_triples(t, matches);
    LavSolutionsList branches = {0};
    LAV_EACH (one, cases) {
        LavScope assumed = lav_scope_over(t, &(LavScope){&one, 1, 1}, known);
        LavSolutions branch = case_by_case(t, bgp, &assumed, most_cases / cases.count);
        if (!lav_rel_is_empty(branch.rel)) LAV_PUSH(t->arena, &branches, branch);
    }
    return lav_solutions_union(t, branches);
}

LavSolutions lav_translate_bgp(LavTranslator *t, const LavOp *bgp, const LavScope *known) {
    enum { MOST_CASES = 64 };
    return case_by_case(t, bgp, known, MOST_CASES);
}
