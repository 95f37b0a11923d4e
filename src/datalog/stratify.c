/* The strata are the strongly connected components of the graph of what each predicate reads. Tarjan's algorithm
 * finishes each after all that it reads, which is the order of evaluation. */
#include "datalog/rules.h"

enum { MOST_LINKS_SHOWN = 8 };

typedef struct Node {
    LAV_VEC(const LavDatalogAtom *) reads;
    size_t followed;                  /* how many of them */
    size_t arrival, earliest;         /* from 1: when it was reached, and the earliest open node that it reaches */
    struct Node *caller, *below;      /* the search's own stack, and that of the open nodes */
    LavDatalogStratum *stratum;       /* NULL while it is open */
    struct Node *reader, *next_found; /* for tracing a cycle: how it was reached, and the queue */
    bool is_read_negated;
} Node;

typedef struct {
    LavArena *arena;
    const LavDatalog *program;
    Node *nodes, *open;
    size_t clock;
} Graph;

static Node *arrive(Graph *graph, Node *node, Node *caller) {
    node->arrival = node->earliest = ++graph->clock;
    node->caller = caller;
    node->below = graph->open;
    return graph->open = node;
}

static void close_stratum(Graph *graph, const Node *root) {
    struct LavStrata *strata = graph->program->strata;
    LavDatalogStratum *stratum = &strata->items[strata->count++];
    for (; graph->open != root->below; graph->open = graph->open->below) {
        graph->open->stratum = stratum;
        LAV_PUSH(graph->arena, &stratum->predicates, (size_t)(graph->open - graph->nodes));
    }
}

static void search_from(Graph *graph, Node *start) {
    for (Node *node = arrive(graph, start, NULL); node;) {
        if (node->followed == node->reads.count) {
            if (node->earliest == node->arrival) close_stratum(graph, node);
            node = node->caller;
            continue;
        }
        Node *read = &graph->nodes[node->reads.items[node->followed]->predicate];
        if (!read->arrival) {
            node = arrive(graph, read, node);
            continue;
        }
        if (!read->stratum && read->earliest < node->earliest) node->earliest = read->earliest;
        node->followed++;
    }
}

/* Cycles */

/* Breadth first, so that `reader` leads back to `start` by a shortest way. */
static void trace_reads(const Graph *graph, Node *start) {
    for (Node *node = start, *last = start; node; node = node->next_found)
        LAV_EACH (atom, node->reads) {
            Node *read = &graph->nodes[atom->predicate];
            if (read == start || read->reader) continue;
            read->reader = node;
            read->is_read_negated = atom->kind == LAV_ATOM_LACKS;
            last = last->next_found = read;
        }
}

static const char *name_of(const Graph *graph, const Node *node) {
    return graph->program->uses.items[node - graph->nodes].name;
}

static LavStatus refuse_cycle(const Graph *graph, const Node *head, const LavDatalogAtom *negation, LavError **err) {
    Node *negated = &graph->nodes[negation->predicate];
    trace_reads(graph, negated);
    LAV_VEC(const Node *) way_back = {0};
    for (const Node *node = head; node->reader; node = node->reader) LAV_PUSH(graph->arena, &way_back, node);
    const char *cycle = LAV_PHRASE(graph->arena, "%s needs not %s", name_of(graph, head), name_of(graph, negated));
    for (size_t i = 0; i < way_back.count && i < MOST_LINKS_SHOWN; i++) {
        const Node *node = way_back.items[way_back.count - 1 - i];
        cycle = LAV_PHRASE(graph->arena, "%s, %s needs %s%s", cycle, name_of(graph, node->reader),
                           node->is_read_negated ? "not " : "", name_of(graph, node));
    }
    LAV_TRY(lav_arena_status(graph->arena, err));
    return lav_fail(err, LAV_ERR_SYNTAX, negation->where,
                    "A relation must be complete before it is negated, so take one link out of the cycle.",
                    "the rules can't be stratified: %s%s", cycle,
                    way_back.count > MOST_LINKS_SHOWN ? ", and so on" : "");
}

static LavStatus place_rule(const Graph *graph, const LavDatalogRule *rule, LavError **err) {
    const Node *head = &graph->nodes[rule->head.predicate];
    LAV_EACH (atom, rule->body)
        if (atom.kind == LAV_ATOM_LACKS && graph->nodes[atom.predicate].stratum == head->stratum)
            return refuse_cycle(graph, head, &atom, err);
    LAV_PUSH(graph->arena, &head->stratum->rules, rule);
    return LAV_OK;
}

static void note_reads(const Graph *graph, const LavDatalogRule *rule) {
    for (size_t i = 0; i < rule->body.count; i++) {
        const LavDatalogAtom *atom = &rule->body.items[i];
        if (!lav_atom_is_comparison(atom)) LAV_PUSH(graph->arena, &graph->nodes[rule->head.predicate].reads, atom);
    }
}

LavStatus lav_datalog_stratify(LavArena *arena, LavDatalog *program, LavDatalogRules rules, LavError **err) {
    size_t count = program->uses.count;
    Graph graph = {.arena = arena, .program = program, .nodes = LAV_NEW_ARRAY(arena, Node, count)};
    struct LavStrata strata = {.items = LAV_NEW_ARRAY(arena, LavDatalogStratum, count)};
    program->strata = lav_memdup(arena, &strata, sizeof strata);
    if (!graph.nodes || !strata.items || !program->strata) return lav_fail_nomem(err);
    LAV_EACH (rule, rules) note_reads(&graph, rule);
    for (size_t i = 0; i < count; i++)
        if (!graph.nodes[i].arrival) search_from(&graph, &graph.nodes[i]);
    LAV_EACH (rule, rules) LAV_TRY(place_rule(&graph, rule, err));
    return lav_arena_status(arena, err);
}
