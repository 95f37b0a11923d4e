/* A basic graph pattern as the union of its conjunctive queries, run literally: `--plan ucq`. */
#include "rewrite/translate/match.h"
#include "rewrite/translate/property.h"
#include "rewrite/ucq/ucq.h"

enum { MOST_CONJUNCTIVE_QUERIES = 20000 };

typedef struct {
    LavRel scan;
    const LavWrapper *wrapper;
    LavScope scope;
    LavScalars conditions;
} Atom;

/* A record with lists is spread over several rows, so two of its triples need not be in the same one. */
static bool can_share_row(const LavTranslator *t, const LavWrapper *wrapper) {
    const LavSnapshotFacts *facts = t->facts ? t->facts->snapshots[wrapper->index] : NULL;
    return facts && facts->flat;
}

/* A variable that one atom gives twice would be compared with itself. */
static void match_maker(LavTranslator *t, Atom *atom, LavSlot slot, const LavMaker *maker) {
    LavBinding term = lav_require(t, lav_maker_binding(t, maker, atom->wrapper, &atom->scan), &atom->conditions);
    const LavBinding *known = slot.is_var ? lav_scope_find(&atom->scope, slot.var) : NULL;
    bool repeated = known && known->parts.count == term.parts.count;
    LAV_EACH (part, term.parts) repeated = repeated && part == known->parts.items[part_index];
    if (!repeated) lav_match_slot(t, &atom->scope, slot, term, &atom->conditions);
}

/* The rows of a record with lists repeat its other triples, and each join would multiply them. */
static LavSolutions atom_solutions(LavTranslator *t, const Atom *atom) {
    const LavRel *rel = lav_rel_filter_all(t->b, lav_rel(t->b, atom->scan), atom->conditions);
    LavSolutions solutions = {rel, atom->scope, lav_wrapper_provenance(t, atom->wrapper)};
    return can_share_row(t, atom->wrapper) ? solutions : lav_solutions_distinct(t, solutions);
}

static LavSolutions conjunctive_query(LavTranslator *t, const LavOp *bgp, LavConjunctive query) {
    size_t most_atoms = query.atom_count + bgp->triples.count;
    Atom *atoms = LAV_NEW_ARRAY(t->arena, Atom, most_atoms);
    if (!atoms) return lav_solutions_none(t);
    LAV_EACH (triple, bgp->triples) {
        const LavQuad *quad = query.quads[triple_index];
        Atom *atom =
            &atoms[can_share_row(t, quad->wrapper) ? query.atoms[triple_index] : query.atom_count + triple_index];
        if (!atom->wrapper) *atom = (Atom){.scan = lav_snapshot_scan(t, quad->wrapper), .wrapper = quad->wrapper};
        match_maker(t, atom, triple.subject, quad->subject);
        match_maker(t, atom, triple.object, quad->object);
    }
    LavSolutionsList inputs = {0};
    for (const Atom *atom = atoms; atom < atoms + most_atoms; atom++)
        if (atom->wrapper) LAV_PUSH(t->arena, &inputs, atom_solutions(t, atom));
    return lav_solutions_join(t, inputs);
}

LavSolutions lav_translate_ucq(LavTranslator *t, const LavOp *bgp) {
    LAV_EACH (triple, bgp->triples) {
        LavMatch match = lav_match_alone(t, triple, (LavTexts){0}, NULL);
        if (lav_match_is_open(&match) || t->graph->is_named)
            return lav_refuse(t, triple.where, "Leave out --plan ucq.",
                              "a union of conjunctive queries can't read RDF sources or named graphs");
        LAV_EACH (property, match.properties)
            if (t->needs) LAV_PUSH_NEW(t->arena, &t->needs->properties, property);
    }
    LavUcq *ucq = NULL;
    LavSolutionsList members = {0};
    if (t->status == LAV_OK) t->status = lav_ucq_new(t->arena, t->model, bgp, &ucq, t->err);
    while (t->status == LAV_OK && lav_ucq_next(ucq)) {
        if (members.count == MOST_CONJUNCTIVE_QUERIES) {
            t->status = lav_fail(
                t->err, LAV_ERR_UNSUPPORTED, bgp->where, "Leave out --plan ucq: the factored plan has no such limit.",
                "the union has more than %d conjunctive queries, too many to run one by one", MOST_CONJUNCTIVE_QUERIES);
        } else {
            LAV_PUSH(t->arena, &members, conjunctive_query(t, bgp, lav_ucq_assign(ucq)));
        }
    }
    return t->status == LAV_OK ? lav_solutions_distinct(t, lav_solutions_union(t, members)) : lav_solutions_none(t);
}
