/* In one mode, the conjunctive queries are the minimal hitting sets of the units' suppliers. Most patterns have a
 * single mode. With several, each is gone through in turn, and a set counts where it is first found, if no mode needs
 * less. */
#include "rewrite/ucq/row.h"

enum { MOST_TRIPLES = 2000, MOST_MODES = 4096, STEPS_BETWEEN_CHECKS = 1 << 16 };

typedef LAV_VEC(LavIdentity) Identities;

struct LavUcq {
    LavSupply supply;
    LavWrappers wrappers; /* those with a fitting quad, by name: the elements of the families */
    size_t *elements;     /* by a wrapper's index in the model */
    LAV_VEC(LavMode) modes;
    LavRow row;

    LavHitter *hitter;
    const LavBits *allowed; /* the elements that it may choose; NULL for all */
    size_t mode;            /* the one being gone through */
    LavWrappers current;
    const LavQuad **quads;
    size_t *atoms;
};

/* The pattern */

static const LavOp *leftmost_bgp(const LavOp *op) {
    const LavOp *beside_values = NULL;
    for (; op->left; op = op->left) {
        if (op->kind == LAV_OP_UNION || op->kind == LAV_OP_GRAPH || op->kind == LAV_OP_SERVICE) break;
        if (op->kind == LAV_OP_JOIN && op->right->kind == LAV_OP_BGP && op->right->triples.count)
            beside_values = op->right;
    }
    return op->kind == LAV_OP_BGP && op->triples.count ? op : beside_values;
}

LavStatus lav_ucq_pattern(const LavAlgebra *algebra, const LavOp **bgp, LavError **err) {
    static const char hint[] = "The factored plan answers it: see lavish rewrite --as plan.";
    *bgp = leftmost_bgp(algebra->op);
    if (!*bgp)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, algebra->where, hint,
                        "there is no union of conjunctive queries, as no triple pattern holds for every solution");
    LAV_EACH (triple, (*bgp)->triples)
        if (triple.predicate.is_var || (lav_triple_is_typing(&triple) && triple.object.is_var))
            return lav_fail(err, LAV_ERR_UNSUPPORTED, triple.where, hint,
                            "there is no union of conjunctive queries, as a %s is a variable",
                            triple.predicate.is_var ? "predicate" : "class");
    return LAV_OK;
}

/* The modes */

static int by_name(const void *left, const void *right) {
    const LavWrapper *a = *(const LavWrapper *const *)left, *b = *(const LavWrapper *const *)right;
    int order = strcmp(a->id.name, b->id.name);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static void number_wrappers(LavArena *arena, LavUcq *ucq) {
    LAV_EACH (demand, ucq->supply.demands) {
        LAV_EACH (quad, demand.quads) {
            size_t *seen = &ucq->elements[quad->wrapper->index];
            if (!*seen) *seen = LAV_PUSH(arena, &ucq->wrappers, quad->wrapper);
        }
    }
    if (ucq->wrappers.count) qsort(ucq->wrappers.items, ucq->wrappers.count, sizeof *ucq->wrappers.items, by_name);
    LAV_EACH (wrapper, ucq->wrappers) ucq->elements[wrapper->index] = wrapper_index;
}

static Identities identities_of(LavArena *arena, const LavSupply *supply, const LavJoint *joint) {
    Identities identities = {0};
    LavEnd end = joint->ends.items[0];
    LAV_EACH (quad, supply->demands.items[end.triple].quads) {
        LavIdentity identity = joint->ends.count > 1 ? lav_maker_identity(lav_quad_maker(quad, end.side)) : LAV_BY_ANY;
        bool known = false;
        LAV_EACH (other, identities) known |= other == identity;
        if (!known) LAV_PUSH(arena, &identities, identity);
    }
    return identities;
}

static LavUnit unit_around(LavArena *arena, const LavSupply *supply, const LavMode *mode, size_t first, bool *taken) {
    LavUnit unit = {0};
    taken[first] = LAV_PUSH(arena, &unit, first);
    LAV_EACH (triple, unit) {
        for (LavTripleEnd side = LAV_SUBJECT; side < LAV_SIDES; side++) {
            size_t joint = supply->demands.items[triple].joints[side];
            if (joint == LAV_NONE || mode->identities[joint] != LAV_BY_ROW) continue;
            LAV_EACH (end, supply->joints.items[joint].ends)
                if (!taken[end.triple]) taken[end.triple] = LAV_PUSH(arena, &unit, end.triple);
        }
    }
    return unit;
}

/* False if no wrapper supplies the unit. */
static bool add_unit(LavArena *arena, const LavUcq *ucq, LavMode *mode, LavUnit unit) {
    LavRow row = {.supply = &ucq->supply, .mode = mode, .placed = ucq->row.placed};
    LavBits *suppliers = LAV_NEW_ARRAY(arena, LavBits, lav_bits_words(ucq->wrappers.count));
    if (!suppliers || !unit.count) return false;
    bool supplied = false;
    LAV_EACH (quad, ucq->supply.demands.items[unit.items[0]].quads) {
        if (!lav_row_begin(&row, unit, quad)) continue;
        lav_bits_add(suppliers, ucq->elements[quad->wrapper->index]);
        supplied = true;
    }
    lav_family_add(arena, &mode->suppliers, suppliers);
    return LAV_PUSH(arena, &mode->units, unit) && supplied;
}

/* `number` has a digit for each joint, which picks one of its `choices`. */
static void add_mode(LavArena *arena, LavUcq *ucq, const Identities *choices, size_t number) {
    const LavSupply *supply = &ucq->supply;
    LavIdentity *identities = LAV_NEW_ARRAY(arena, LavIdentity, supply->joints.count);
    bool *taken = LAV_NEW_ARRAY(arena, bool, supply->demands.count);
    if (!identities || !taken) return;
    for (size_t i = 0; i < supply->joints.count; i++) {
        identities[i] = choices[i].items[number % choices[i].count];
        number /= choices[i].count;
    }
    LavMode mode = {.identities = identities, .suppliers = {.element_count = ucq->wrappers.count}};
    for (size_t i = 0; i < supply->demands.count; i++)
        if (!taken[i] && !add_unit(arena, ucq, &mode, unit_around(arena, supply, &mode, i, taken))) return;
    LAV_PUSH(arena, &ucq->modes, mode);
}

/* Finds up to `wanted` modes in which the pattern is covered. False if there are too many to try. */
static bool find_modes(LavArena *arena, LavUcq *ucq, size_t wanted) {
    Identities *choices = LAV_NEW_ARRAY(arena, Identities, ucq->supply.joints.count);
    if (!choices || ucq->supply.gap.kind) return true;
    size_t count = 1;
    LAV_EACH (joint, ucq->supply.joints) {
        choices[joint_index] = identities_of(arena, &ucq->supply, &joint);
        count *= choices[joint_index].count;
        if (count > MOST_MODES) return false;
    }
    for (size_t i = 0; i < count && ucq->modes.count < wanted && !lav_arena_failed(arena); i++)
        add_mode(arena, ucq, choices, i);
    return true;
}

static LavStatus prepare(LavArena *arena, const LavModel *model, const LavOp *bgp, size_t modes_wanted, LavUcq *ucq,
                         LavError **err) {
    static const char hint[] = "The factored plan has no such limit: see lavish rewrite --as plan.";
    if (bgp->triples.count > MOST_TRIPLES)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, bgp->triples.items[0].where, hint,
                        "a union of conjunctive queries is found for at most %d triples", MOST_TRIPLES);
    ucq->supply = lav_supply(arena, model, bgp->triples);
    ucq->elements = LAV_NEW_ARRAY(arena, size_t, model->wrappers.count);
    ucq->row = (LavRow){.supply = &ucq->supply, .placed = LAV_NEW_ARRAY(arena, LavPlacement, bgp->triples.count)};
    LAV_TRY(lav_arena_status(arena, err));
    number_wrappers(arena, ucq);
    LAV_TRY(lav_arena_status(arena, err));
    if (bgp->triples.count && !find_modes(arena, ucq, modes_wanted))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, bgp->triples.items[0].where, hint,
                        "the nodes can be identified in more than %d ways, too many for a union of conjunctive queries",
                        MOST_MODES);
    return lav_arena_status(arena, err);
}

LavGap lav_ucq_gap(LavArena *arena, const LavModel *model, const LavOp *bgp) {
    LavUcq ucq = {0};
    if (prepare(arena, model, bgp, 1, &ucq, NULL) != LAV_OK || ucq.modes.count) return (LavGap){0};
    if (ucq.supply.gap.kind) return ucq.supply.gap;
    /* Each join is possible, but not all of them around a cycle. A node that lacks its key is to blame. */
    LavGap gap = {0};
    LAV_EACH (joint, ucq.supply.joints) {
        LavEnd end = joint.ends.items[0];
        LAV_EACH (quad, ucq.supply.demands.items[end.triple].quads)
            if (!gap.kind || lav_maker_identity(lav_quad_maker(quad, end.side)) == LAV_BY_ROW)
                gap = (LavGap){LAV_GAP_JOIN, end.triple, joint.slot};
    }
    return gap;
}

/* Going through them */

static void start_mode(LavUcq *ucq, size_t mode) {
    ucq->mode = mode;
    if (mode < ucq->modes.count) lav_hitter_start(ucq->hitter, &ucq->modes.items[mode].suppliers, ucq->allowed);
}

LavStatus lav_ucq_new(LavArena *arena, const LavModel *model, const LavOp *bgp, LavUcq **out, LavError **err) {
    size_t size = bgp->triples.count;
    LavUcq *ucq = LAV_NEW(arena, LavUcq);
    *out = NULL;
    if (!ucq) return lav_fail_nomem(err);
    LAV_TRY(prepare(arena, model, bgp, MOST_MODES, ucq, err));
    ucq->hitter = lav_hitter_new(arena, ucq->wrappers.count, size);
    ucq->current.items = LAV_NEW_ARRAY(arena, const LavWrapper *, size);
    ucq->quads = LAV_NEW_ARRAY(arena, const LavQuad *, size);
    ucq->atoms = LAV_NEW_ARRAY(arena, size_t, size);
    LAV_TRY(lav_arena_status(arena, err));
    start_mode(ucq, 0);
    *out = ucq;
    return LAV_OK;
}

static bool belongs_to_this_mode(const LavUcq *ucq, const LavBits *set) {
    for (size_t i = 0; i < ucq->modes.count; i++) {
        const LavFamily *family = &ucq->modes.items[i].suppliers;
        if (i == ucq->mode || !lav_family_is_hit(family, set)) continue;
        if (i < ucq->mode || !lav_family_needs_all(family, set)) return false;
    }
    return true;
}

static const LavBits *next_set(LavUcq *ucq) {
    while (ucq->mode < ucq->modes.count) {
        const LavBits *set = lav_hitter_next(ucq->hitter);
        if (set && belongs_to_this_mode(ucq, set)) return set;
        if (!set) start_mode(ucq, ucq->mode + 1);
    }
    return NULL;
}

const LavWrappers *lav_ucq_next(LavUcq *ucq) {
    const LavBits *set = next_set(ucq);
    if (!set) return NULL;
    size_t count = 0, words = lav_bits_words(ucq->wrappers.count);
    LAV_EACH_BIT(element, set, words) ucq->current.items[count++] = ucq->wrappers.items[element];
    ucq->current.count = count;
    return &ucq->current;
}

LavConjunctive lav_ucq_assign(LavUcq *ucq) {
    ucq->row.mode = &ucq->modes.items[ucq->mode];
    return (LavConjunctive){ucq->quads, ucq->atoms, lav_row_assign(&ucq->row, &ucq->current, ucq->quads, ucq->atoms)};
}

/* Counting them. Twins are wrappers that supply the same units in every mode. A minimal set has at most one of a group
 * of twins, and stays minimal with any other in its place. */

static bool are_twins(const LavUcq *ucq, size_t a, size_t b) {
    LAV_EACH (mode, ucq->modes)
        LAV_EACH (set, mode.suppliers.sets)
            if (lav_bits_have(set, a) != lav_bits_have(set, b)) return false;
    return true;
}

/* Allows only the first of each group of twins, and gives each such element its group's size. */
static const uint64_t *fold_twins(LavArena *arena, LavUcq *ucq) {
    uint64_t *sizes = LAV_NEW_ARRAY(arena, uint64_t, ucq->wrappers.count);
    LavBits *firsts = LAV_NEW_ARRAY(arena, LavBits, lav_bits_words(ucq->wrappers.count));
    if (!sizes || !firsts) return NULL;
    for (size_t element = 0; element < ucq->wrappers.count; element++) {
        size_t first = 0;
        while (first < element && !(sizes[first] && are_twins(ucq, first, element))) first++;
        lav_bits_add(firsts, first);
        sizes[first]++;
    }
    ucq->allowed = firsts;
    start_mode(ucq, 0);
    return sizes;
}

/* Adds the sets that `set` stands for. False if the sum doesn't fit. */
static bool add_variants(const LavUcq *ucq, const LavBits *set, const uint64_t *sizes, uint64_t *count) {
    size_t words = lav_bits_words(ucq->wrappers.count);
    uint64_t variants = 1;
    bool overflows = false;
    LAV_EACH_BIT(element, set, words) overflows |= __builtin_mul_overflow(variants, sizes[element], &variants);
    overflows |= __builtin_add_overflow(*count, variants, count);
    if (overflows) *count = UINT64_MAX;
    return !overflows;
}

LavStatus lav_ucq_count(LavArena *arena, const LavModel *model, const LavOp *bgp, uint64_t most_steps,
                        const LavMonitor *monitor, LavUcqSize *out, LavError **err) {
    LavUcq *ucq = NULL;
    *out = (LavUcqSize){.is_exact = true};
    LAV_TRY(lav_ucq_new(arena, model, bgp, &ucq, err));
    const uint64_t *sizes = fold_twins(arena, ucq);
    if (!sizes) return lav_fail_nomem(err);
    LavStatus status = LAV_OK;
    uint64_t steps = 0;
    for (const LavBits *set; status == LAV_OK && out->is_exact && (set = next_set(ucq));) {
        out->is_exact = steps < most_steps && add_variants(ucq, set, sizes, &out->count);
        if (++steps % STEPS_BETWEEN_CHECKS) continue;
        lav_progress(monitor, "counting conjunctive queries", out->count, 0);
        status = lav_check_interrupt(monitor, err);
    }
    if (steps >= STEPS_BETWEEN_CHECKS) lav_progress(monitor, NULL, 0, 0);
    return status;
}
