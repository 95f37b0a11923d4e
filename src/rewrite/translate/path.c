#include "rewrite/translate/path.h"

#include "rewrite/translate/graph.h"
#include "rewrite/translate/recursion.h"
#include "rewrite/translate/seeds.h"
#include "rewrite/translate/triple.h"

bool lav_path_may_be_empty(const LavPath *path) {
    switch (path->kind) {
    case LAV_PATH_ZERO_OR_MORE:
    case LAV_PATH_ZERO_OR_ONE: return true;
    case LAV_PATH_INVERSE:
    case LAV_PATH_ONE_OR_MORE: return lav_path_may_be_empty(path->left);
    case LAV_PATH_SEQUENCE: return lav_path_may_be_empty(path->left) && lav_path_may_be_empty(path->right);
    case LAV_PATH_ALTERNATIVE: return lav_path_may_be_empty(path->left) || lav_path_may_be_empty(path->right);
    default: return false;
    }
}

static size_t count_links(const LavPath *path) {
    return !path ? 0 : path->left ? count_links(path->left) + count_links(path->right) : 1;
}

static LavTriple reversed(LavTriple ends) {
    return (LavTriple){ends.object, ends.predicate, ends.subject, ends.where};
}

static LavTriple with_link(LavTriple ends, const LavPath *link) {
    ends.predicate = (LavSlot){.term = lav_iri(lav_str(link->iris.items[0]))};
    return ends;
}

/* Paths that are other operators in disguise */

static const LavOp *new_op(LavTranslator *t, LavOp op) {
    static const LavOp nothing = {.kind = LAV_OP_VALUES};
    const LavOp *copy = lav_arena_failed(t->arena) ? NULL : lav_memdup(t->arena, &op, sizeof op);
    return copy ? copy : &nothing;
}

static const LavOp *sequence_op(LavTranslator *t, const LavOp *first, const LavOp *second) {
    if (first->kind != LAV_OP_BGP || second->kind != LAV_OP_BGP)
        return new_op(t, (LavOp){.kind = LAV_OP_JOIN, .left = first, .right = second});
    LavOp both = {.kind = LAV_OP_BGP};
    LAV_EACH (triple, first->triples) LAV_PUSH(t->arena, &both.triples, triple);
    LAV_EACH (triple, second->triples) LAV_PUSH(t->arena, &both.triples, triple);
    return new_op(t, both);
}

static const LavOp *as_op(LavTranslator *t, const LavPath *path, LavTriple ends) {
    LavOp op = {.kind = LAV_OP_PATH, .where = ends.where, .path = path};
    LavTriple first = ends, second = ends;
    switch (path->kind) {
    case LAV_PATH_INVERSE: return as_op(t, path->left, reversed(ends));
    case LAV_PATH_SEQUENCE:
        first.object = second.subject = lav_var_slot(lav_fresh_var(t, "step"));
        op.left = as_op(t, path->left, first);
        return sequence_op(t, op.left, as_op(t, path->right, second));
    case LAV_PATH_ALTERNATIVE:
        op.kind = LAV_OP_UNION;
        op.left = as_op(t, path->left, ends);
        op.right = as_op(t, path->right, ends);
        return new_op(t, op);
    case LAV_PATH_LINK:
        op.kind = LAV_OP_BGP;
        ends = with_link(ends, path);
        break;
    default: break;
    }
    LAV_PUSH(t->arena, &op.triples, ends);
    return new_op(t, op);
}

static LavMatch match_negated(LavTranslator *t, const LavPath *path, LavTriple ends, const LavScope *known) {
    ends.predicate = lav_var_slot(lav_fresh_var(t, "predicate"));
    return lav_match_alone(t, ends, path->iris, known);
}

/* Repetitions */

/* The steps of a path that is repeated. What repeats or may be left out inside it need not: (a* | b?)+ has the steps a
 * and b, as has (a* / b*)+. */
static void add_edges(LavTranslator *t, const LavPath *path, LavTriple ends, LavSolutionsList *edges) {
    enum { MOST_LINKS_JOINED_IN_A_STEP = 16 };
    if (!path->left) {
        LavMatch match = path->kind == LAV_PATH_LINK ? lav_match_alone(t, with_link(ends, path), (LavTexts){0}, NULL)
                                                     : match_negated(t, path, ends, NULL);
        lav_add_triple_branches(t, &match, edges);
    } else if (path->kind == LAV_PATH_SEQUENCE && !lav_path_may_be_empty(path)) {
        LavSolutions edge = lav_translate_op(t, as_op(t, path, ends), NULL);
        LAV_PUSH(t->arena, edges,
                 count_links(path) > MOST_LINKS_JOINED_IN_A_STEP ? lav_solutions_distinct(t, edge) : edge);
    } else {
        add_edges(t, path->left, path->kind == LAV_PATH_INVERSE ? reversed(ends) : ends, edges);
        if (path->right) add_edges(t, path->right, ends, edges);
    }
}

/* A repetition, followed from the better of its ends. */
typedef struct {
    const LavPath *path;
    const LavScope *known;
    LavSlot start_slot, end_slot;
    bool backwards;
    LavVar start, end;
} Way;

static LavTriple between(const Way *way, LavVar from, LavVar to) {
    LavTriple ends = {.subject = lav_var_slot(from), .object = lav_var_slot(to)};
    return way->backwards ? reversed(ends) : ends;
}

static LavSolutions starts(LavTranslator *t, const Way *way) {
    bool may_be_empty = lav_path_may_be_empty(way->path);
    if (lav_anchor(t, way->start_slot, way->known))
        return lav_seeds(t, way->start_slot, way->known, way->start, may_be_empty);
    if (may_be_empty) return lav_all_nodes(t, way->start);
    LavSolutionsList edges = {0};
    add_edges(t, way->path, between(way, way->start, lav_fresh_var(t, "next")), &edges);
    return lav_solutions_union(t, edges);
}

/* Each start, as the end of the path of no steps. */
static LavSolutions staying(LavTranslator *t, const Way *way) {
    LavSolutions solutions = starts(t, way);
    const LavBinding *start = lav_scope_find(&solutions.scope, way->start);
    if (!start) return lav_solutions_none(t);
    lav_solutions_bind(t, &solutions, way->end, *start);
    solutions.provenance = NULL;
    return solutions;
}

static LavSolutions any_number(LavTranslator *t, const Way *way) {
    LavVar vars[] = {way->start, way->end, lav_fresh_var(t, "moved")}, moved = vars[2];
    bool must_move = !lav_path_may_be_empty(way->path);
    LavRecursion recursion = {.first = staying(t, way), .vars = {vars, 2 + must_move, 0}, .at = way->end};
    if (lav_rel_is_empty(recursion.first.rel)) return recursion.first;
    recursion.from = lav_fresh_var(t, "from");
    add_edges(t, way->path, between(way, recursion.from, way->end), &recursion.edges);
    lav_solutions_bind(t, &recursion.first, moved, lav_binding_constant(t->b, lav_boolean(false)));
    for (size_t i = 0; i < recursion.edges.count; i++)
        lav_solutions_bind(t, &recursion.edges.items[i], moved, lav_binding_constant(t->b, lav_boolean(true)));
    LavSolutions reached = lav_translate_recursion(t, recursion);
    const LavBinding *has_moved = lav_scope_find(&reached.scope, moved);
    if (has_moved) reached.rel = lav_rel_filter(t->b, reached.rel, lav_binding_witness(has_moved));
    return reached;
}

static LavSolutions at_most_one(LavTranslator *t, const Way *way) {
    LavVars ends = lav_with_graph(t, (LavVars){(LavVar[]){way->end, way->start}, 1 + way->start_slot.is_var, 0});
    LavTriple step = between(way, way->start, way->end);
    if (!way->start_slot.is_var) *(way->backwards ? &step.object : &step.subject) = way->start_slot;
    LavSolutions ways[] = {staying(t, way), {0}};
    ways[1] = lav_translate_op(t, as_op(t, way->path->left, step), NULL);
    for (size_t i = 0; i < LAV_COUNT(ways); i++) ways[i].scope = lav_scope_keep(t, &ways[i].scope, ends);
    return lav_solutions_distinct(t, lav_solutions_union(t, (LavSolutionsList){ways, 2, 2}));
}

/* Without RDF sources all literals are canonical, so a constant can but mean that form. */
static LavSlot as_found(LavTranslator *t, LavSlot slot) {
    if (!slot.is_var && !t->model->rdf_wrappers.count) slot.term = lav_term_canonical(t->arena, slot.term);
    return slot;
}

static LavSolutions repetition(LavTranslator *t, const LavPath *path, LavTriple ends, const LavScope *known) {
    Way way = {path, known, .backwards = lav_anchor(t, ends.object, known) > lav_anchor(t, ends.subject, known)};
    way.start_slot = as_found(t, way.backwards ? ends.object : ends.subject);
    way.end_slot = as_found(t, way.backwards ? ends.subject : ends.object);
    way.start = lav_fresh_var(t, "start");
    way.end = lav_fresh_var(t, "end");
    LavSolutions pairs = (path->kind == LAV_PATH_ZERO_OR_ONE ? at_most_one : any_number)(t, &way);
    LavSolutions matched = {.scope = lav_scope_keep(t, &pairs.scope, lav_with_graph(t, (LavVars){0})),
                            .provenance = pairs.provenance};
    LavScalars conditions = {0};
    LAV_EACH (term, pairs.scope) {
        if (term.var == way.end || (term.var == way.start && way.start_slot.is_var))
            lav_match_exactly(t, &matched.scope, term.var == way.end ? way.end_slot : way.start_slot, term,
                              &conditions);
    }
    matched.rel = lav_rel_filter_all(t->b, pairs.rel, conditions);
    return matched;
}

static LavSolutions translate(LavTranslator *t, const LavPath *path, LavTriple ends, const LavScope *known) {
    switch (path->kind) {
    case LAV_PATH_ZERO_OR_MORE:
    case LAV_PATH_ONE_OR_MORE:
    case LAV_PATH_ZERO_OR_ONE: return repetition(t, path, ends, known);
    case LAV_PATH_NEGATED: {
        LavMatch match = match_negated(t, path, ends, known);
        return lav_read_triple(t, &match);
    }
    default: return lav_translate_op(t, as_op(t, path, ends), known);
    }
}

LavSolutions lav_translate_path(LavTranslator *t, const LavOp *op, const LavScope *known) {
    LavTriple ends = op->triples.items[0];
    LavVars shown = {0};
    if (ends.subject.is_var) LAV_PUSH(t->arena, &shown, ends.subject.var);
    if (ends.object.is_var) LAV_PUSH(t->arena, &shown, ends.object.var);
    /* Inside EXISTS too it is followed once, and only then compared with each solution under test. */
    const LavScope *outer = t->outer;
    t->outer = NULL;
    LavSolutions solutions = translate(t, op->path, ends, known);
    t->outer = outer;
    solutions.scope = lav_scope_keep(t, &solutions.scope, lav_with_graph(t, shown));
    return solutions;
}
