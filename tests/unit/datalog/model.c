#include "unit/datalog/model.h"

const char *const model_values[VALUES] = {"-1", "9", "9.0", "10", "a10", "a9"};
enum { NUMBERS = 4 };
static const int ranks[VALUES] = {0, 1, 1, 2, 0, 1}; /* among the numbers, or among the other texts */

static unsigned terms_of(const Literal *literal) {
    unsigned set = 0;
    for (int i = 0; i < literal->arity; i++) set |= 1U << literal->terms[i];
    return set;
}

bool model_is_safe(const Rule *rule) {
    const unsigned anything = 1U << ANYTHING;
    unsigned limited = (1U << VALUES) - 1, needed = terms_of(&rule->head);
    for (int turn = 0; turn <= rule->length; turn++)
        for (const Literal *literal = rule->body; literal < rule->body + rule->length; literal++) {
            unsigned terms = terms_of(literal);
            if (literal->form == POSITIVE || (literal->form == EQUAL && terms & limited)) limited |= terms & ~anything;
            needed |= literal->form <= NEGATIVE ? terms & ~anything : terms;
        }
    return !(needed & ~limited);
}

/* Ullman's method: raise levels until every rule is content, or one is higher than any could need to be. */
static bool find_levels(const Model *model, int *levels) {
    for (bool has_risen = true; has_risen;) {
        has_risen = false;
        for (const Rule *rule = model->rules; rule < model->rules + model->rule_count; rule++)
            for (const Literal *literal = rule->body; literal < rule->body + rule->length; literal++) {
                int least = literal->form > NEGATIVE ? 0 : levels[literal->predicate] + (literal->form == NEGATIVE);
                if (least >= PREDICATES) return false;
                if (least <= levels[rule->head.predicate]) continue;
                levels[rule->head.predicate] = least;
                has_risen = true;
            }
    }
    return true;
}

/* Whether a row has the literal's values from column `from` on, and those of `row` before that. */
static bool exists(const bool *has, const Literal *literal, const int *values, int from, int row, int unit) {
    if (from == literal->arity) return has[row];
    int term = literal->terms[from];
    if (term != ANYTHING) return exists(has, literal, values, from + 1, row + unit * values[term], unit * VALUES);
    for (int value = 0; value < VALUES; value++)
        if (exists(has, literal, values, from + 1, row + unit * value, unit * VALUES)) return true;
    return false;
}

static bool is_true(const World *world, const Literal *literal, const int *values) {
    if (literal->form <= NEGATIVE)
        return exists(world->has[literal->predicate], literal, values, 0, 0, 1) == (literal->form == POSITIVE);
    int a = values[literal->terms[0]], b = values[literal->terms[1]];
    if (literal->form <= UNEQUAL) return (a == b) == (literal->form == EQUAL);
    if ((a < NUMBERS) != (b < NUMBERS)) return false;
    if (literal->form <= NOT_MORE) return literal->form == LESS ? ranks[a] < ranks[b] : ranks[a] <= ranks[b];
    return literal->form == MORE ? ranks[a] > ranks[b] : ranks[a] >= ranks[b];
}

/* Whether it adds to `own`. */
static bool apply(const Rule *rule, const World *world, World *own) {
    bool has_added = false;
    int values[ANYTHING];
    for (int i = 0; i < VALUES; i++) values[i] = i;
    for (int assignment = 0; assignment < ROWS * VALUES; assignment++) {
        for (int i = 0, rest = assignment; i < VARIABLES; i++, rest /= VALUES)
            values[FIRST_VARIABLE + i] = rest % VALUES;
        int met = 0, row = 0;
        while (met < rule->length && is_true(world, &rule->body[met], values)) met++;
        if (met < rule->length) continue;
        for (int i = rule->head.arity; i-- > 0;) row = row * VALUES + values[rule->head.terms[i]];
        has_added |= !own->has[rule->head.predicate][row];
        own->has[rule->head.predicate][row] = true;
    }
    return has_added;
}

static bool apply_level(const Model *model, const int *levels, int level, World *own) {
    World world = model->given;
    for (int p = 0; p < PREDICATES; p++)
        for (int row = 0; row < ROWS; row++) world.has[p][row] |= own->has[p][row];
    bool has_added = false;
    for (const Rule *rule = model->rules; rule < model->rules + model->rule_count; rule++)
        if (levels[rule->head.predicate] == level) has_added |= apply(rule, &world, own);
    return has_added;
}

bool model_evaluate(const Model *model, World *own, int *rounds) {
    int levels[PREDICATES] = {0};
    if (!find_levels(model, levels)) return false;
    *own = model->stated;
    *rounds = 0;
    for (int level = 0; level < PREDICATES; level++)
        for (int round = 1; apply_level(model, levels, level, own); round++)
            if (round > *rounds) *rounds = round;
    return true;
}
