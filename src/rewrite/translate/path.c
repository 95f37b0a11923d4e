/* Property paths (section 18.4 of the standard). */
#include "rewrite/translate/graph.h"
#include "rewrite/translate/recursion.h"
#include "rewrite/translate/seeds.h"
#include "rewrite/translate/triple.h"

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

/* One that is followed from the better of its ends. */
typedef struct {
    LavAutomaton automaton;
    LavVar start, end, state, from;
} Way;

static LavSolutionsList edges_of(LavTranslator *t, LavTransition transition, LavVar from, LavVar to) {
    LavTriple ends = {.subject = lav_var_slot(from), .object = lav_var_slot(to)};
    if (transition.backwards) ends = reversed(ends);
    LavMatch match = transition.link->kind == LAV_PATH_LINK
                         ? lav_match_alone(t, with_link(ends, transition.link), (LavTexts){0}, NULL)
                         : match_negated(t, transition.link, ends, NULL);
    LavSolutionsList edges = {0};
    lav_add_triple_branches(t, &match, &edges);
    return edges;
}

/* The nodes from which a first step leads somewhere. */
static LavSolutions all_starts(LavTranslator *t, const Way *way) {
    LavSolutionsList starts = {0};
    LAV_EACH (transition, way->automaton.transitions) {
        LavSolutionsList edges =
            transition.from.items[0] ? (LavSolutionsList){0} : edges_of(t, transition, way->start, way->from);
        LAV_EACH (edge, edges) LAV_PUSH(t->arena, &starts, edge);
    }
    return lav_solutions_union(t, starts);
}

/* Each start, as the end of the path of no steps. */
static LavSolutions staying(LavTranslator *t, const Way *way, LavSolutions starts) {
    const LavBinding *start = lav_scope_find(&starts.scope, way->start);
    if (!start) return lav_solutions_none(t);
    lav_solutions_bind(t, &starts, way->end, *start);
    starts.provenance = NULL;
    return starts;
}

static LavVars ends_of(LavTranslator *t, const Way *way) {
    LavVars ends = {0};
    LAV_PUSH(t->arena, &ends, way->start);
    LAV_PUSH(t->arena, &ends, way->end);
    return lav_with_graph(t, ends);
}

/* Each pair of a start and an end, once. */
static LavSolutions follow(LavTranslator *t, const Way *way, LavSolutions starts) {
    const LavAutomaton *automaton = &way->automaton;
    LavVar vars[] = {way->start, way->end, way->state};
    LavRecursion recursion = {.first = staying(t, way, starts),
                              .vars = {vars, automaton->state_count > 1 ? 3 : 2, 0},
                              .at = way->end,
                              .from = way->from,
                              .state = way->state};
    if (lav_rel_is_empty(recursion.first.rel)) return recursion.first;
    lav_solutions_bind(t, &recursion.first, way->state, lav_state(t, 0));
    LAV_EACH (transition, automaton->transitions) {
        LavMove move = {edges_of(t, transition, way->from, way->end), transition.from};
        for (size_t i = 0; i < move.edges.count; i++)
            lav_solutions_bind(t, &move.edges.items[i], way->state, lav_state(t, transition.to));
        if (move.states.count == automaton->state_count) move.states.count = 0;
        LAV_PUSH(t->arena, &recursion.moves, move);
    }
    LavSolutions reached = lav_translate_recursion(t, recursion);
    reached.rel = lav_rel_filter(t->b, reached.rel, lav_in_state(t, &reached.scope, way->state, automaton->accepting));
    reached.scope = lav_scope_keep(t, &reached.scope, ends_of(t, way));
    return automaton->accepting.count > 1 ? lav_solutions_distinct(t, reached) : reached;
}

/* The nodes of the whole graph are of every shape, and would make the recursion's terms tagged. So they come apart. */
static LavSolutions with_all_nodes(LavTranslator *t, const Way *way, LavSolutions pairs) {
    const LavBinding *start = lav_scope_find(&pairs.scope, way->start), *end = lav_scope_find(&pairs.scope, way->end);
    LavSolutions kinds[] = {lav_all_nodes(t, way->start), pairs};
    kinds[0] = staying(t, way, lav_solutions_distinct(t, kinds[0]));
    if (!start || !end) return kinds[0];
    kinds[1].rel = lav_rel_filter(t->b, pairs.rel, lav_unary(t->b, LAV_SCALAR_NOT, lav_binding_same(t->b, start, end)));
    return lav_solutions_union(t, (LavSolutionsList){kinds, 2, 2});
}

static LavSolutions pairs_from(LavTranslator *t, const Way *way, const LavPath *path, LavSlot start,
                               const LavScope *known) {
    bool may_be_empty = lav_path_may_be_empty(path);
    if (lav_anchor(t, start, known)) return follow(t, way, lav_seeds(t, start, known, way->start, may_be_empty));
    if (!may_be_empty) return follow(t, way, all_starts(t, way));
    /* A way round a cycle has its provenance too. */
    if (t->options->provenance) return follow(t, way, lav_all_nodes(t, way->start));
    return with_all_nodes(t, way, follow(t, way, all_starts(t, way)));
}

static bool may_read_rdf(const LavTranslator *t, const LavPath *path) {
    if (path->kind == LAV_PATH_LINK) return lav_rdf_may_have(t->model, t->rdf, lav_str(path->iris.items[0]), false);
    if (path->kind == LAV_PATH_NEGATED) return t->model->rdf_wrappers.count > 0;
    return may_read_rdf(t, path->left) || (path->right && may_read_rdf(t, path->right));
}

/* Wrappers' literals are canonical, so where no RDF source has a say, a constant can but mean that form. */
static LavSlot as_found(LavTranslator *t, const LavPath *path, LavSlot slot) {
    if (!slot.is_var && t->model->root && !may_read_rdf(t, path)) slot.term = lav_term_canonical(t->arena, slot.term);
    return slot;
}

static LavSolutions repetition(LavTranslator *t, const LavPath *path, LavTriple ends, const LavScope *known) {
    if (lav_path_links(path) > LAV_MOST_LINKS)
        return lav_refuse(t, ends.where, "Name fewer of them, or the others in a negated set.",
                          lav_format(t->arena, "a repeated path has more than %d predicates", LAV_MOST_LINKS));
    bool backwards = lav_anchor(t, ends.object, known) > lav_anchor(t, ends.subject, known);
    LavSlot start = as_found(t, path, backwards ? ends.object : ends.subject),
            end = as_found(t, path, backwards ? ends.subject : ends.object);
    Way way = {.automaton = lav_automaton(t->arena, path, backwards)};
    way.start = lav_fresh_var(t, "start");
    way.end = lav_fresh_var(t, "end");
    way.state = lav_fresh_var(t, "state");
    way.from = lav_fresh_var(t, "from");
    LavSolutions pairs = pairs_from(t, &way, path, start, known);
    LavSolutions matched = {.scope = lav_scope_keep(t, &pairs.scope, lav_with_graph(t, (LavVars){0})),
                            .provenance = pairs.provenance};
    LavScalars conditions = {0};
    LAV_EACH (term, pairs.scope) {
        if (term.var == way.end || (term.var == way.start && start.is_var))
            lav_match_exactly(t, &matched.scope, term.var == way.end ? end : start, term, &conditions);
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
