/* Joins whose inputs lie apart. Those at one place are joined there first. Then the smallest goes to a larger one that
 * it is linked to, again and again, so that a selective filter narrows each table along the way. */
#include "engine/split/placer.h"
#include "rewrite/pass/pass.h"

/* Keys are worth sending to a table that has this many times as many rows. */
enum { MUCH_LARGER = 4 };

typedef struct {
    LavRelKind kind;
    LavPlaced sides[2];
    LavScalars conditions;
} Pair;

static const LavRel *joined(LavPlacer *p, const Pair *pair, const LavRel *const inputs[2], LavScalars conditions) {
    return lav_rel_pair(p->b, pair->kind, inputs[0], inputs[1], conditions);
}

/* At a backend */

/* A join that leaves its equalities to SQLite would hand it every pair of rows. */
static bool split_conditions(LavPlacer *p, const Pair *pair, const LavRel *const inputs[2], LavPlaced *out) {
    LavScalars there = {0};
    bool has_equality = false;
    LAV_EACH (condition, pair->conditions) {
        if (lav_run_at(p, joined(p, pair, inputs, (LavScalars){&condition, 1, 1}), out->at, out->size.rows)) {
            LAV_PUSH(p->arena, &there, condition);
            has_equality |= condition->kind == LAV_SCALAR_EQUAL;
            continue;
        }
        LavRel filter = {.kind = LAV_REL_JOIN};
        LAV_PUSH(p->arena, &filter.scalars, condition);
        lav_defer(p, out, lav_rel(p->b, filter));
        if (condition->random) return false;
    }
    return has_equality && (out->rel = lav_run_at(p, joined(p, pair, inputs, there), out->at, out->size.rows));
}

static bool join_at(LavPlacer *p, const Pair *pair, const LavPlaced *host, LavPlaced *out) {
    const LavRel *inputs[2];
    *out = (LavPlaced){.at = host->at, .size = host->size};
    for (size_t i = 0; i < 2; i++) {
        const LavPlaced *side = &pair->sides[i];
        inputs[i] = side->at == host->at ? side->rel : lav_move(p, *side, host->at, host->size.rows);
        if (!inputs[i]) return false;
        LAV_EACH (step, side->deferred)
            if (side->at == host->at) lav_defer(p, out, step);
    }
    out->rel = lav_run_at(p, joined(p, pair, inputs, pair->conditions), host->at, host->size.rows);
    return out->rel || (pair->kind == LAV_REL_JOIN && split_conditions(p, pair, inputs, out));
}

/* In SQLite */

/* The keys of `small` that the conditions make equal to something of `large`, and those equalities. */
static LavRel find_keys(LavPlacer *p, const Pair *pair, const LavPlaced *small, const LavPlaced *large,
                        LavScalars *equalities) {
    LavRel keys = {.kind = LAV_REL_PROJECT, .distinct = true};
    LAV_EACH (condition, pair->conditions) {
        for (size_t i = 0; condition->kind == LAV_SCALAR_EQUAL && !condition->random && i < 2; i++) {
            const LavScalar *own = condition->args.items[i], *other = condition->args.items[1 - i];
            if (own->kind != LAV_SCALAR_COLUMN || !lav_rel_has_column(large->rel, own) ||
                !lav_reads_only_from(other, small->rel) ||
                !lav_dialect_holds(large->at->dialect, lav_domain_of(&p->domains, other)))
                continue;
            const LavScalar *key = lav_define(p->b, &keys.defs, "key", other);
            LAV_PUSH(p->arena, equalities, lav_binary(p->b, LAV_SCALAR_EQUAL, own, key));
        }
    }
    return keys;
}

/* Where the smaller side can't go to the larger, its keys may, so that only rows with a partner come back. */
static void send_keys(LavPlacer *p, const Pair *pair, LavPlaced *small, LavPlaced *large) {
    if (!large->at || small->size.rows * MUCH_LARGER > large->size.rows) return;
    LavPlaced stored = lav_store(p, *small);
    LavScalars equalities = {0};
    LavRel project = find_keys(p, pair, &stored, large, &equalities);
    if (!equalities.count) return;
    LavPlaced keys = {lav_rel_over(p->b, project, stored.rel), .size = stored.size};
    lav_domains_learn(&p->domains, keys.rel);
    const LavRel *sent = lav_move(p, keys, large->at, large->size.rows);
    const LavRel *narrowed =
        sent ? lav_run_at(p, lav_rel_pair(p->b, LAV_REL_JOIN, large->rel, sent, equalities), large->at, 0) : NULL;
    if (!narrowed) return;
    *small = stored;
    large->rel = narrowed;
}

static LavPlaced join_in_sqlite(LavPlacer *p, Pair pair) {
    LavPlaced *left = &pair.sides[0], *right = &pair.sides[1];
    send_keys(p, &pair, left, right);
    if (pair.kind == LAV_REL_JOIN) send_keys(p, &pair, right, left);
    const LavRel *inputs[] = {lav_fetch_rows(p, *left).rel, lav_fetch_rows(p, *right).rel};
    return (LavPlaced){.rel = lav_run_at(p, joined(p, &pair, inputs, pair.conditions), NULL, 0)};
}

/* Pairs */

static LavPlaced join_pair(LavPlacer *p, Pair pair) {
    LavRel conditions = {.scalars = pair.conditions};
    for (size_t i = 0; i < 2; i++) {
        LavPlaced *side = &pair.sides[i];
        bool is_optional = i == 1 && pair.kind == LAV_REL_LEFT_JOIN;
        if (side->deferred.count && (is_optional || lav_reads_deferred(&conditions, side)))
            *side = lav_fetch_rows(p, *side);
    }
    const LavPlaced *left = &pair.sides[0], *right = &pair.sides[1];
    const LavPlaced *host = left->at && (!right->at || left->size.rows >= right->size.rows) ? left : right;
    LavPlaced placed;
    if (!host->at || !join_at(p, &pair, host, &placed)) placed = join_in_sqlite(p, pair);
    placed.size = lav_estimate_join(left->size, right->size, pair.conditions.count);
    if (pair.kind == LAV_REL_LEFT_JOIN && placed.size.rows < left->size.rows) placed.size = left->size;
    return placed;
}

LavPlaced lav_place_left_join(LavPlacer *p, const LavRel *rel) {
    const LavRel **inputs = rel->inputs.items;
    return join_pair(p, (Pair){LAV_REL_LEFT_JOIN, {lav_place(p, inputs[0]), lav_place(p, inputs[1])}, rel->scalars});
}

/* Joins of many */

/* A condition, and the inputs that it reads. */
typedef struct {
    const LavScalar *condition; /* NULL once it is used */
    LAV_VEC(size_t) inputs;
} Link;
typedef LAV_VEC(Link) Links;

static bool is_read(const LavScalar *condition, const LavPlaced *input) {
    return lav_reads_from(condition, input->rel) || lav_reads_deferred(&(LavRel){.scalars = {&condition, 1, 1}}, input);
}

static Links find_links(LavPlacer *p, LavPlaceds inputs, LavScalars conditions) {
    Links links = {0};
    LAV_EACH (condition, conditions) {
        Link link = {.condition = condition};
        LAV_EACH (input, inputs)
            if (!condition->random && is_read(condition, &input)) LAV_PUSH(p->arena, &link.inputs, input_index);
        LAV_PUSH(p->arena, &links, link);
    }
    return links;
}

/* How many rows would travel. */
static double cost_of(const LavPlaced *a, const LavPlaced *b) {
    return a->at == b->at ? 0 : a->size.rows < b->size.rows ? a->size.rows : b->size.rows;
}

/* Equalities come first, since any other link leaves nearly every pair. */
static const Link *cheapest_link(Links links, LavPlaceds inputs) {
    const Link *best = NULL;
    double least = 0;
    for (const Link *link = links.items; link < links.items + links.count; link++) {
        if (!link->condition || link->inputs.count != 2) continue;
        double cost = cost_of(&inputs.items[link->inputs.items[0]], &inputs.items[link->inputs.items[1]]);
        int sharper =
            best ? (link->condition->kind == LAV_SCALAR_EQUAL) - (best->condition->kind == LAV_SCALAR_EQUAL) : 1;
        if (sharper < 0 || (sharper == 0 && cost >= least)) continue;
        best = link;
        least = cost;
    }
    return best;
}

/* Input `gone` has become part of `kept`. */
static void rename_input(Link *link, size_t gone, size_t kept) {
    size_t count = 0;
    bool reads_either = false;
    LAV_EACH (input, link->inputs) {
        reads_either |= input == gone || input == kept;
        if (input != gone && input != kept) link->inputs.items[count++] = input;
    }
    if (reads_either) link->inputs.items[count++] = kept;
    link->inputs.count = count;
}

static void absorb(LavPlacer *p, Links links, LavPlaceds inputs, size_t kept, size_t gone) {
    Pair pair = {LAV_REL_JOIN, {inputs.items[kept], inputs.items[gone]}, {0}};
    for (Link *link = links.items; link < links.items + links.count; link++) {
        rename_input(link, gone, kept);
        if (!link->condition || link->inputs.count != 1) continue;
        LAV_PUSH(p->arena, &pair.conditions, link->condition);
        link->condition = NULL;
    }
    inputs.items[kept] = join_pair(p, pair);
    inputs.items[gone].rel = NULL;
}

LavPlaceds lav_join_linked(LavPlacer *p, LavPlaceds inputs, LavScalars *conditions) {
    if (!inputs.items) return inputs;
    Links links = find_links(p, inputs, *conditions);
    LAV_EACH (link, links) {
        if (link.inputs.count != 1) continue;
        LavPlaced *input = &inputs.items[link.inputs.items[0]];
        *input = lav_place_filter(p, *input, link.condition);
        links.items[link_index].condition = NULL;
    }
    for (const Link *link; !lav_builder_stopped(p->b) && (link = cheapest_link(links, inputs));)
        absorb(p, links, inputs, link->inputs.items[0], link->inputs.items[1]);
    LavPlaceds linked = {0};
    *conditions = (LavScalars){0};
    LAV_EACH (link, links)
        if (link.condition) LAV_PUSH(p->arena, conditions, link.condition);
    LAV_EACH (input, inputs)
        if (input.rel) LAV_PUSH(p->arena, &linked, input);
    return linked;
}

/* Most often all is at one backend, which can do all. */
static bool join_as_it_is(LavPlacer *p, const LavRel *rel, LavPlaceds inputs, LavPlaced *out) {
    LavRel join = *rel;
    join.inputs = (LavRels){0};
    LAV_EACH (input, inputs) {
        if (input.at != out->at || input.deferred.count) return false;
        LAV_PUSH(p->arena, &join.inputs, input.rel);
    }
    const LavRel *whole = lav_run_at(p, lav_rel(p->b, join), out->at, out->size.rows);
    if (whole) *out = (LavPlaced){whole, out->at, .size = out->size};
    return whole;
}

LavPlaced lav_place_join(LavPlacer *p, const LavRel *rel) {
    LavPlaceds inputs = {0}, linked = {0};
    LAV_EACH (input, rel->inputs) {
        LAV_PUSH(p->arena, &inputs, lav_place(p, input));
        LAV_PUSH(p->arena, &linked, lav_place(p, input));
    }
    LavScalars conditions = rel->scalars;
    linked = lav_join_linked(p, linked, &conditions);
    while (linked.count > 1 && !lav_builder_stopped(p->b)) {
        LavPlaced last = linked.items[--linked.count];
        linked.items[0] = join_pair(p, (Pair){LAV_REL_JOIN, {linked.items[0], last}, {0}});
        linked = lav_join_linked(p, linked, &conditions);
    }
    LavPlaced placed = {lav_rel(p->b, (LavRel){.kind = LAV_REL_JOIN}), p->home, .size = {1, 1}};
    if (linked.count) placed = linked.items[0];
    LAV_EACH (condition, conditions) placed = lav_place_filter(p, placed, condition);
    /* The pairs gave the estimate, but one flat join reads better. */
    if (placed.at && !placed.deferred.count) join_as_it_is(p, rel, inputs, &placed);
    return placed;
}
