#include "rewrite/translate/triple.h"

#include "rewrite/supply.h"
#include "rewrite/translate/property.h"
#include "rewrite/translate/statements.h"

void lav_match_exactly(LavTranslator *t, LavScope *scope, LavSlot slot, LavBinding term, LavScalars *conditions) {
    if (slot.is_var) {
        term.var = slot.var;
        lav_scope_join(t, scope, term, conditions);
        return;
    }
    LavBinding constant = lav_binding_constant(t->b, slot.term);
    lav_add_conjuncts(t->b, conditions, lav_binding_same(t->b, &term, &constant));
}

void lav_match_slot(LavTranslator *t, LavScope *scope, LavSlot slot, LavBinding term, LavScalars *conditions) {
    if (!slot.is_var) slot.term = lav_term_canonical(t->arena, slot.term);
    lav_match_exactly(t, scope, slot, term, conditions);
}

static void match_iri(LavTranslator *t, LavScope *scope, LavSlot slot, const char *iri, LavScalars *conditions) {
    if (slot.is_var) lav_match_slot(t, scope, slot, lav_binding_constant(t->b, lav_iri(lav_str(iri))), conditions);
}

static LavSlot slot_for(LavTriple triple, LavVar var) {
    if (var == LAV_VAR_SUBJECT) return triple.subject;
    return var == LAV_VAR_OBJECT ? triple.object : lav_var_slot(var);
}

static LavSolutions matching(LavTranslator *t, LavTriple triple, const LavProperty *property, LavSolutions triples) {
    LavSolutions matched = {.provenance = triples.provenance};
    LavScalars conditions = {0};
    LAV_EACH (term, triples.scope) lav_match_slot(t, &matched.scope, slot_for(triple, term.var), term, &conditions);
    match_iri(t, &matched.scope, triple.predicate, property->predicate, &conditions);
    if (property->class_iri) match_iri(t, &matched.scope, triple.object, property->class_iri, &conditions);
    matched.rel = lav_rel_filter_all(t->b, triples.rel, conditions);
    return matched;
}

static LavSolutions read_property(LavTranslator *t, LavTriple triple, const LavProperty *property) {
    LavSolutions triples = t->graph->is_named
                               ? lav_solutions_distinct(t, lav_solutions_union(t, lav_own_triples(t, property)))
                               : lav_translate_property(t, property);
    return matching(t, triple, property, triples);
}

static void add_statements(LavTranslator *t, const LavMatch *match, LavSolutionsList *branches) {
    if (match->in_rdf) LAV_PUSH(t->arena, branches, lav_rdf_triples(t, match));
    if (match->of_wrappers) LAV_PUSH(t->arena, branches, lav_wrapper_triples(t, match->triple));
}

void lav_add_triple_branches(LavTranslator *t, const LavMatch *match, LavSolutionsList *branches) {
    LAV_EACH (property, match->properties) {
        LavSolutionsList own = t->graph->is_named ? lav_own_triples(t, property) : (LavSolutionsList){0};
        LAV_EACH (triples, own) LAV_PUSH(t->arena, branches, matching(t, match->triple, property, triples));
        if (!t->graph->is_named) LAV_PUSH(t->arena, branches, read_property(t, match->triple, property));
    }
    add_statements(t, match, branches);
}

/* A graph is a set, so triples that two branches may give go through a DISTINCT. */

static bool may_share_triple(const LavProperty *a, const LavProperty *b) {
    if (a == b || a->space != b->space || (a->class_iri && b->class_iri)) return false;
    return strcmp(a->predicate, b->predicate) == 0 && lav_shapes_overlap(lav_object_shape(a, LAV_CONFLICTS_KEEP, NULL),
                                                                         lav_object_shape(b, LAV_CONFLICTS_KEEP, NULL));
}

static bool may_repeat(const LavTranslator *t, const LavMatch *match, const LavProperty *property) {
    LavStr iri = lav_str(property->class_iri ? property->class_iri : property->predicate);
    if (match->in_rdf && lav_rdf_may_have(t->model, t->rdf, iri, property->class_iri)) return true;
    LAV_EACH (other, match->properties)
        if (may_share_triple(property, other)) return true;
    return false;
}

LavSolutions lav_read_triple(LavTranslator *t, const LavMatch *match) {
    LavSolutionsList apart = {0}, overlapping = {0};
    LAV_EACH (property, match->properties) {
        LavSolutionsList *list = may_repeat(t, match, property) ? &overlapping : &apart;
        LAV_PUSH(t->arena, list, read_property(t, match->triple, property));
    }
    add_statements(t, match, &overlapping);
    if (overlapping.count) {
        bool merges_graphs = t->graph->is_named && !t->graph->varies && t->graph->among->count > 1;
        LavSolutions united = lav_solutions_union(t, overlapping);
        LAV_PUSH(t->arena, &apart, overlapping.count > 1 || merges_graphs ? lav_solutions_distinct(t, united) : united);
    }
    return lav_solutions_union(t, apart);
}
