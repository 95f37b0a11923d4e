/* The choice is greedy, and is made again in each round, with the sizes of then. */
#include "datalog/plan.h"

#include <math.h>

enum { FEWEST_INDEXED = 8 };

/* From the most urgent. */
typedef enum { RANK_FRESH, RANK_TEST, RANK_JOIN, RANK_PRODUCT, RANK_UNREADY } Rank;

typedef struct {
    LavDatalogStep step;
    Rank rank;
    double matches; /* a guess, for each time that it is reached */
} Candidate;

typedef struct {
    const LavDatalogRule *rule;
    const LavDatalogRelation *relations;
    const LavDatalogAtom *fresh;
    bool is_known[LAV_MOST_REGISTERS], is_placed[LAV_MOST_CONDITIONS];
} Planner;

static LavColumnBits known_arguments(const Planner *planner, const LavDatalogAtom *atom) {
    LavColumnBits known = 0;
    for (size_t i = 0; i < atom->arity; i++) known |= (LavColumnBits)planner->is_known[atom->registers[i]] << i;
    return known;
}

/* The first place of each variable that has no value yet, unless it is an atom's and nothing else wants it. */
static LavColumnBits wanted_arguments(const Planner *planner, const LavDatalogAtom *atom) {
    LavColumnBits wanted = 0;
    for (size_t i = 0; i < atom->arity; i++) {
        size_t number = atom->registers[i], first = 0;
        while (atom->registers[first] != number) first++;
        bool is_used = number != LAV_WILDCARD && planner->rule->registers.items[number].use_count > 1;
        if (first == i && !planner->is_known[number] && (is_used || lav_atom_is_comparison(atom))) wanted |= 1U << i;
    }
    return wanted;
}

static LavDatalogStep step_for(const Planner *planner, const LavDatalogAtom *atom) {
    LavDatalogStep step = {atom, .known = known_arguments(planner, atom), .bound = wanted_arguments(planner, atom)};
    if (lav_atom_is_comparison(atom)) return step;
    const LavDatalogRelation *relation = &planner->relations[atom->predicate];
    step.tuples = relation->seen;
    step.from = atom == planner->fresh ? relation->old : 0;
    step.to = planner->fresh && atom < planner->fresh ? relation->old : relation->end;
    return step;
}

static bool is_joined(const Planner *planner, const LavDatalogAtom *atom) {
    for (size_t i = 0; i < atom->arity; i++) {
        size_t number = atom->registers[i];
        if (planner->is_known[number] && planner->rule->registers.items[number].constant == LAV_NO_SYMBOL) return true;
    }
    return false;
}

static Rank rank_of(const Planner *planner, const LavDatalogStep *step) {
    if (step->atom == planner->fresh) return RANK_FRESH;
    if (!step->bound || (step->atom->kind == LAV_ATOM_SAME && step->known)) return RANK_TEST;
    if (step->atom->kind != LAV_ATOM_HOLDS) return RANK_UNREADY;
    return is_joined(planner, step->atom) ? RANK_JOIN : RANK_PRODUCT;
}

/* As if the tuples filled a cube. */
static double guess_matches(const LavDatalogStep *step) {
    if (!step->tuples || !step->bound) return 0;
    double share_known = (double)__builtin_popcount(step->known) / (double)step->atom->arity;
    return pow((double)(step->to - step->from), 1 - share_known);
}

/* Because the rule is safe, some condition is always ready. */
static LavDatalogStep choose(const Planner *planner) {
    Candidate best = {.rank = RANK_UNREADY};
    for (size_t i = 0; i < planner->rule->body.count; i++) {
        if (planner->is_placed[i]) continue;
        LavDatalogStep step = step_for(planner, &planner->rule->body.items[i]);
        Candidate next = {step, rank_of(planner, &step), guess_matches(&step)};
        if (!best.step.atom || next.rank < best.rank || (next.rank == best.rank && next.matches < best.matches))
            best = next;
    }
    return best.step;
}

static void place(Planner *planner, LavDatalogStep *step) {
    const LavDatalogAtom *atom = step->atom;
    step->is_head_known = !wanted_arguments(planner, &planner->rule->head);
    /* An index would lead through all the older tuples to the fresh ones. */
    if (step->known && !step->from && step->to >= FEWEST_INDEXED)
        step->index = lav_tuple_index(step->tuples, step->known);
    for (size_t i = 0; i < atom->arity; i++)
        if (step->bound >> i & 1) planner->is_known[atom->registers[i]] = true;
    planner->is_placed[atom - planner->rule->body.items] = true;
}

bool lav_datalog_plan(const LavDatalogRule *rule, const LavDatalogRelation *relations, const LavDatalogAtom *fresh,
                      LavDatalogPlan *out) {
    Planner planner = {.rule = rule, .relations = relations, .fresh = fresh};
    for (size_t i = 0; i < rule->body.count; i++) {
        LavDatalogStep step = step_for(&planner, &rule->body.items[i]);
        if (step.atom->kind == LAV_ATOM_HOLDS && step.from == step.to) return false;
    }
    LAV_EACH (known, rule->registers) planner.is_known[known_index] = known.constant != LAV_NO_SYMBOL;
    for (out->count = 0; out->count < rule->body.count; out->count++) {
        out->items[out->count] = choose(&planner);
        place(&planner, &out->items[out->count]);
    }
    return true;
}
