#include "sample/join/weights.h"

#include <assert.h>

#include "base/heap.h"

/* So that the weights of all of a plan's joins can be added. */
#define HEAVIEST ((LavWeight)1 << 120)

typedef struct Step {
    LavJoinStep place;
    const LavHeldTable *table;
    LAV_VEC(const struct Step *) children;
    LavNumbering tuples; /* numbers a key of several ties */
    size_t key_count;
    uint32_t *rows;     /* the live ones, by key */
    uint32_t *starts;   /* by key, and one more: where its rows begin */
    LavWeight *before;  /* parallel to `rows`, and one more: the weight of all that come earlier */
    LavWeight heaviest; /* of its keys */
} Step;

struct LavWeights {
    Step *steps;
    size_t count;
    LavWeight slack; /* the product of the heaviest keys of the tables that close cycles */
};

/* Keys. In `values`, each tie that is known has the number of its value. */

static LavStr tuple_of(LavTies key, const uint32_t *values, uint32_t *room) {
    size_t count = 0;
    for (; key; key &= key - 1) room[count++] = values[lav_lowest_tie(key)];
    return (LavStr){(const char *)room, count * sizeof *room};
}

static bool has_tuples(const Step *step) {
    return lav_tie_count(step->place.key) > 1;
}

static uint32_t key_of(const Step *step, const uint32_t *values) {
    uint32_t room[LAV_MOST_TIES + 1];
    if (has_tuples(step)) return lav_number_of(&step->tuples, tuple_of(step->place.key, values, room));
    return step->place.key ? values[lav_lowest_tie(step->place.key)] : 0;
}

static LavWeight weight_of_key(const Step *step, uint32_t key) {
    return key < step->key_count ? step->before[step->starts[key + 1]] - step->before[step->starts[key]] : 0;
}

/* Weighing */

static LavStatus fail_too_heavy(LavError **err) {
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Check that all parts of the query are connected.",
                    "the join has more than 10^36 rows, which is too many to number");
}

static bool multiply(LavWeight *weight, LavWeight factor) {
    return !__builtin_mul_overflow(*weight, factor, weight) && *weight <= HEAVIEST;
}

/* `keys` is parallel to the live rows. */
static LavStatus number_keys(Step *step, const LavHeldTables *held, uint32_t *keys, LavError **err) {
    uint32_t values[LAV_MOST_TIES + 1], room[LAV_MOST_TIES + 1];
    LavTies key = step->place.key;
    LAV_EACH (row, step->table->live) {
        lav_read_ties(step->table, row, values);
        if (has_tuples(step)) LAV_TRY(lav_number(&step->tuples, tuple_of(key, values, room), &keys[row_index], err));
        if (!has_tuples(step)) keys[row_index] = key_of(step, values);
    }
    step->key_count = has_tuples(step) ? lav_numbered(&step->tuples) : key ? held->values[lav_lowest_tie(key)] : 1;
    return LAV_OK;
}

/* A counting sort, which keeps the order of each key's rows. */
static LavStatus sort_by_key(LavArena *arena, Step *step, const uint32_t *keys, LavError **err) {
    size_t count = step->table->live.count;
    step->rows = LAV_LARGE_ARRAY(arena, uint32_t, count);
    step->starts = LAV_LARGE_ARRAY(arena, uint32_t, step->key_count);
    LAV_TRY(lav_arena_status(arena, err));
    for (size_t i = 0; i < count; i++) step->starts[keys[i]]++;
    for (size_t key = 0; key < step->key_count; key++) step->starts[key + 1] += step->starts[key];
    for (size_t i = count; i--;) step->rows[--step->starts[keys[i]]] = step->table->live.items[i];
    return LAV_OK;
}

static LavStatus add_up(Step *step, LavError **err) {
    uint32_t values[LAV_MOST_TIES + 1];
    for (size_t i = 0; i < step->table->live.count; i++) {
        LavWeight weight = 1;
        if (step->children.count) lav_read_ties(step->table, step->rows[i], values);
        LAV_EACH (child, step->children)
            if (!multiply(&weight, weight_of_key(child, key_of(child, values)))) return fail_too_heavy(err);
        if ((step->before[i + 1] = step->before[i] + weight) > HEAVIEST) return fail_too_heavy(err);
    }
    for (uint32_t key = 0; step->place.parent == LAV_NO_PARENT && key < step->key_count; key++)
        if (weight_of_key(step, key) > step->heaviest) step->heaviest = weight_of_key(step, key);
    return LAV_OK;
}

static LavStatus weigh_step(LavArena *arena, Step *step, const LavHeldTables *held, LavError **err) {
    size_t count = step->table->live.count;
    if (!lav_numbering_own(arena, &step->tuples) || !(step->before = LAV_LARGE_ARRAY(arena, LavWeight, count)))
        return lav_fail_nomem(err);
    uint32_t *keys = LAV_HEAP_ARRAY(uint32_t, count);
    LavStatus st = keys ? number_keys(step, held, keys, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = sort_by_key(arena, step, keys, err);
    free(keys);
    return st == LAV_OK ? add_up(step, err) : st;
}

static bool closes_cycle(const LavWeights *weights, const Step *step) {
    return step != weights->steps && step->place.parent == LAV_NO_PARENT;
}

LavStatus lav_weigh_join(LavArena *arena, const LavHeldTables *held, const LavMonitor *monitor, LavWeights **out,
                         LavError **err) {
    LavJoinStep order[LAV_MOST_JOIN_TABLES];
    LavWeights *weights = *out = LAV_NEW(arena, LavWeights);
    Step *steps = LAV_NEW_ARRAY(arena, Step, held->count);
    if (!weights || !steps) return lav_fail_nomem(err);
    *weights = (LavWeights){steps, held->count, 1};
    lav_order_tables(held->sizes, held->count, order);
    for (size_t i = held->count; i--;) {
        Step *step = &steps[i];
        step->place = order[i];
        step->table = &held->tables[order[i].table];
        LAV_TRY(lav_check_interrupt(monitor, err));
        LAV_TRY(weigh_step(arena, step, held, err));
        if (step->place.parent != LAV_NO_PARENT) LAV_PUSH(arena, &steps[step->place.parent].children, step);
        if (closes_cycle(weights, step) && !multiply(&weights->slack, step->heaviest)) return fail_too_heavy(err);
    }
    LavWeight total = lav_weight_of_tree(weights);
    return multiply(&total, weights->slack) ? lav_arena_status(arena, err) : fail_too_heavy(err);
}

/* Finding */

LavWeight lav_weight_of_group(const LavWeights *weights, uint32_t group) {
    return weight_of_key(weights->steps, group) * weights->slack;
}

LavWeight lav_weight_of_tree(const LavWeights *weights) {
    return weights->steps->before[weights->steps->table->live.count];
}

bool lav_weights_are_empty(const LavWeights *weights) {
    return !lav_weight_of_tree(weights) || !weights->slack;
}

bool lav_weights_have_cycle(const LavWeights *weights) {
    for (size_t i = 0; i < weights->count; i++)
        if (closes_cycle(weights, &weights->steps[i])) return true;
    return false;
}

/* Takes the last digit, in base `base`, off `*number`. */
static LavWeight take_digit(LavWeight *number, LavWeight base) {
    assert(base); /* or else there would be no number */
    LavWeight rest = *number / base, digit = *number - rest * base;
    *number = rest;
    return digit;
}

/* The row in whose share of the key's weight `*number` lies, which becomes the place in that share. */
static uint32_t find_row(const Step *step, uint32_t key, LavWeight *number) {
    size_t low = step->starts[key], high = step->starts[key + 1];
    LavWeight place = step->before[low] + *number;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (step->before[middle] <= place) {
            low = middle;
        } else {
            high = middle;
        }
    }
    *number = place - step->before[low];
    return step->rows[low];
}

bool lav_candidate_numbered(const LavWeights *weights, uint32_t group, LavWeight number, uint32_t *rows) {
    LavWeight numbers[LAV_MOST_JOIN_TABLES]; /* by step: among the ways to go on from its key */
    uint32_t values[LAV_MOST_TIES + 1];
    values[LAV_GROUP_TIE] = group;
    for (size_t i = 1; i < weights->count; i++)
        numbers[i] = closes_cycle(weights, &weights->steps[i]) ? take_digit(&number, weights->steps[i].heaviest) : 0;
    numbers[0] = number;
    for (size_t i = 0; i < weights->count; i++) {
        const Step *step = &weights->steps[i];
        uint32_t key = key_of(step, values);
        if (numbers[i] >= weight_of_key(step, key)) return false;
        rows[step->place.table] = find_row(step, key, &numbers[i]);
        lav_read_ties(step->table, rows[step->place.table], values);
        LAV_EACH (child, step->children)
            numbers[child - weights->steps] = take_digit(&numbers[i], weight_of_key(child, key_of(child, values)));
    }
    return true;
}
