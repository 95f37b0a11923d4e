/* Semi-naive evaluation, a stratum at a time: after the first round, a derivation must use a tuple of the last one. */
#include "base/map.h"
#include "datalog/plan.h"
#include "datalog/symbols.h"

enum { WORK_BETWEEN_POLLS = 1 << 12 };

typedef struct {
    LavArena *scratch;
    const LavMonitor *monitor;
    LavKnowledge *out;
    LavDatalogRelation *relations; /* for each of the program's uses */
    unsigned work;
    bool is_stopped;

    const LavDatalogRule *rule; /* the one being applied */
    LavDatalogPlan plan;
    LavSymbol values[LAV_MOST_REGISTERS];
} Run;

/* Counts a piece of work. */
static bool may_go_on(Run *run) {
    if (run->work++ % WORK_BETWEEN_POLLS == 0)
        run->is_stopped |=
            lav_interrupted(run->monitor) || lav_arena_failed(run->scratch) || lav_arena_failed(run->out->arena);
    return !run->is_stopped;
}

static void derive(LavDatalogRelation *relation, const LavSymbol *tuple) {
    if (lav_tuples_add(relation->own, tuple) && relation->merged) lav_tuples_add(relation->merged, tuple);
}

/* Conditions */

static void fill(const Run *run, const LavDatalogAtom *atom, LavSymbol *tuple) {
    for (size_t i = 0; i < atom->arity; i++) tuple[i] = run->values[atom->registers[i]];
}

static bool compare(Run *run, const LavDatalogStep *step) {
    LavSymbol *left = &run->values[step->atom->registers[0]], *right = &run->values[step->atom->registers[1]];
    if (step->bound & 1) *left = *right;
    if (step->bound & 2) *right = *left;
    int order;
    switch (step->atom->kind) {
    case LAV_ATOM_SAME: return *left == *right;
    case LAV_ATOM_DIFFERENT: return *left != *right;
    case LAV_ATOM_BELOW: return lav_symbols_order(run->out->symbols, *left, *right, &order) && order < 0;
    case LAV_ATOM_AT_MOST: return lav_symbols_order(run->out->symbols, *left, *right, &order) && order <= 0;
    case LAV_ATOM_ABOVE: return lav_symbols_order(run->out->symbols, *left, *right, &order) && order > 0;
    default: return lav_symbols_order(run->out->symbols, *left, *right, &order) && order >= 0;
    }
}

/* A register that no step binds keeps LAV_NO_SYMBOL, and matches anything. */
static bool unify(Run *run, const LavDatalogStep *step, const LavSymbol *tuple) {
    for (size_t i = 0; i < step->atom->arity; i++) {
        LavSymbol *value = &run->values[step->atom->registers[i]];
        if (step->bound >> i & 1) *value = tuple[i];
        if (*value != tuple[i] && *value != LAV_NO_SYMBOL) return false;
    }
    return true;
}

static size_t first_candidate(const Run *run, const LavDatalogStep *step) {
    if (!step->index) return step->from;
    LavSymbol key[LAV_MOST_ARGUMENTS];
    fill(run, step->atom, key);
    return lav_tuple_index_first(step->index, key);
}

/* Binds the step's variables to the next tuple that matches, from the candidate `*at` on. */
static bool match_next(Run *run, const LavDatalogStep *step, size_t *at) {
    while (*at < step->to && may_go_on(run)) {
        const LavSymbol *tuple = lav_tuple(step->tuples, *at);
        *at = step->index ? lav_tuple_index_next(step->index, *at) : *at + 1;
        if (unify(run, step, tuple)) return true;
    }
    return false;
}

/* Whether the plan can be satisfied from this step on, deriving the head each time. It goes no deeper than
 * LAV_MOST_CONDITIONS. */
static bool solve(Run *run, size_t depth) {
    if (depth == run->plan.count) {
        LavSymbol tuple[LAV_MOST_ARGUMENTS];
        fill(run, &run->rule->head, tuple);
        derive(&run->relations[run->rule->head.predicate], tuple);
        return true;
    }
    const LavDatalogStep *step = &run->plan.items[depth];
    if (lav_atom_is_comparison(step->atom)) return compare(run, step) && solve(run, depth + 1);
    size_t at = first_candidate(run, step);
    if (step->atom->kind == LAV_ATOM_LACKS) return !match_next(run, step, &at) && solve(run, depth + 1);
    bool is_solved = false;
    while (match_next(run, step, &at)) {
        is_solved |= solve(run, depth + 1);
        if (!step->bound || (is_solved && step->is_head_known)) break;
    }
    return is_solved;
}

/* Rounds */

static void apply(Run *run, const LavDatalogRule *rule, const LavDatalogAtom *fresh) {
    if (!may_go_on(run) || !lav_datalog_plan(rule, run->relations, fresh, &run->plan)) return;
    run->rule = rule;
    LAV_EACH (known, rule->registers) run->values[known_index] = known.constant;
    solve(run, 0);
}

static void apply_to_fresh(Run *run, const LavDatalogRule *rule) {
    for (size_t i = 0; i < rule->body.count; i++) {
        const LavDatalogAtom *atom = &rule->body.items[i];
        if (atom->kind != LAV_ATOM_HOLDS) continue;
        if (run->relations[atom->predicate].old < run->relations[atom->predicate].end) apply(run, rule, atom);
    }
}

/* Whether the round that ends has added anything. */
static bool turn_round(Run *run, const LavDatalogStratum *stratum) {
    bool has_grown = false;
    LAV_EACH (predicate, stratum->predicates) {
        LavDatalogRelation *relation = &run->relations[predicate];
        relation->old = relation->end;
        relation->end = relation->seen->count;
        has_grown |= relation->old < relation->end;
    }
    return has_grown;
}

static void evaluate(Run *run, const LavDatalogStratum *stratum) {
    turn_round(run, stratum);
    LAV_EACH (rule, stratum->rules) apply(run, rule, NULL);
    while (turn_round(run, stratum))
        LAV_EACH (rule, stratum->rules) apply_to_fresh(run, rule);
}

/* Programs */

static LavStatus prepare(Run *run, LavPredicateUse use, const LavTuples *given, LavDatalogRelation *out,
                         LavError **err) {
    if (given->count && given->arity != use.arity)
        return lav_fail(err, LAV_ERR_USAGE, use.where, "Give it as many; _ stands for any value.",
                        "%s has %zu argument%s, not %zu", use.name, given->arity, given->arity == 1 ? "" : "s",
                        use.arity);
    out->seen = given;
    if (!use.is_derived && !use.is_stated) return LAV_OK;
    out->seen = out->own = lav_knowledge_relation(run->out, use.name, use.arity);
    if (given->count && use.is_read) {
        out->seen = out->merged = lav_tuples_new(run->scratch, run->out->symbols, use.name, use.arity);
        lav_tuples_include(out->merged, given);
    }
    return out->own && out->seen ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus run_program(Run *run, const LavDatalog *program, const LavKnowledge *given, LavError **err) {
    if (!(run->relations = LAV_NEW_ARRAY(run->scratch, LavDatalogRelation, program->uses.count)))
        return lav_fail_nomem(err);
    LavMap by_name = {0};
    LAV_EACH (use, program->uses) {
        LavDatalogRelation *relation = &run->relations[use_index];
        LAV_TRY(prepare(run, use, lav_known(given, use.name), relation, err));
        if (!lav_map_put(run->scratch, &by_name, lav_str(use.name), relation)) return lav_fail_nomem(err);
    }
    LAV_EACH (fact, program->facts) derive(lav_map_get(&by_name, lav_str(fact.name)), fact.tuple);
    for (size_t i = 0; program->strata && i < program->strata->count; i++) evaluate(run, &program->strata->items[i]);
    LAV_TRY(lav_arena_status(run->scratch, err));
    LAV_TRY(lav_arena_status(run->out->arena, err));
    return run->is_stopped ? lav_fail(err, LAV_ERR_INTERRUPTED, LAV_NOWHERE, NULL, "interrupted") : LAV_OK;
}

LavStatus lav_datalog_run(const LavDatalog *program, const LavKnowledge *given, const LavMonitor *monitor,
                          LavKnowledge *out, LavError **err) {
    LAV_TRY(lav_check_interrupt(monitor, err));
    Run run = {.scratch = lav_arena_new(), .monitor = monitor, .out = out};
    LavStatus st = run.scratch ? run_program(&run, program, given, err) : lav_fail_nomem(err);
    lav_arena_free(run.scratch);
    return st;
}
