#include "rewrite/ucq/row.h"

static const LavDemand *demand_of(const LavRow *row, size_t triple) {
    return &row->supply->demands.items[triple];
}

static bool suits_mode(const LavRow *row, LavPlacement placement) {
    for (LavTripleEnd side = LAV_SUBJECT; side < LAV_SIDES; side++) {
        size_t joint = demand_of(row, placement.triple)->joints[side];
        LavIdentity wanted = joint == LAV_NONE ? LAV_BY_ANY : row->mode->identities[joint];
        if (wanted != LAV_BY_ANY && wanted != lav_maker_identity(lav_quad_maker(placement.quad, side))) return false;
    }
    return true;
}

/* Whether the placement, at either end, has `maker` for `joint`. A triple from a node to itself has two. */
static bool pairs(const LavRow *row, LavPlacement placement, size_t joint, const LavMaker *maker) {
    for (LavTripleEnd side = LAV_SUBJECT; side < LAV_SIDES; side++)
        if (demand_of(row, placement.triple)->joints[side] == joint && lav_quad_maker(placement.quad, side) == maker)
            return true;
    return false;
}

/* A joint identified by its row must have one maker. In a `faithful` row joints and makers also pair off one to one,
 * so that sharing the row asks for no equality that the pattern lacks. */
static bool agree(const LavRow *row, LavPlacement a, LavPlacement b, bool faithful) {
    for (LavTripleEnd a_side = LAV_SUBJECT; a_side < LAV_SIDES; a_side++) {
        for (LavTripleEnd b_side = LAV_SUBJECT; b_side < LAV_SIDES; b_side++) {
            size_t joint = demand_of(row, a.triple)->joints[a_side], other = demand_of(row, b.triple)->joints[b_side];
            if (joint == LAV_NONE || other == LAV_NONE) continue;
            const LavMaker *a_maker = lav_quad_maker(a.quad, a_side), *b_maker = lav_quad_maker(b.quad, b_side);
            if (joint != other) {
                if (faithful && a_maker == b_maker) return false;
            } else if (a_maker != b_maker) {
                if (row->mode->identities[joint] == LAV_BY_ROW) return false;
                if (faithful && !pairs(row, a, joint, b_maker) && !pairs(row, b, joint, a_maker)) return false;
            }
        }
    }
    return true;
}

static bool place(LavRow *row, LavPlacement placement, bool faithful) {
    if (row->count && placement.quad->wrapper != row->placed[0].quad->wrapper) return false;
    if (!suits_mode(row, placement) || !agree(row, placement, placement, false)) return false;
    for (size_t i = 0; i < row->count; i++)
        if (!agree(row, placement, row->placed[i], faithful)) return false;
    row->placed[row->count++] = placement;
    return true;
}

/* Adds the triples of `unit` from `position` on: all of them, or none. */
static bool fit(LavRow *row, LavUnit unit, size_t position, bool faithful) {
    if (position == unit.count) return true;
    LAV_EACH (quad, demand_of(row, unit.items[position])->quads) {
        if (!place(row, (LavPlacement){unit.items[position], quad}, faithful)) continue;
        if (fit(row, unit, position + 1, faithful)) return true;
        row->count--;
    }
    return false;
}

bool lav_row_begin(LavRow *row, LavUnit unit, const LavQuad *first) {
    row->count = 0;
    return place(row, (LavPlacement){unit.items[0], first}, false) &&
           (fit(row, unit, 1, true) || fit(row, unit, 1, false));
}

static bool has_joint(const LavRow *row, size_t joint) {
    for (size_t i = 0; joint != LAV_NONE && i < row->count; i++) {
        const size_t *joints = demand_of(row, row->placed[i].triple)->joints;
        if (joints[LAV_SUBJECT] == joint || joints[LAV_OBJECT] == joint) return true;
    }
    return false;
}

/* A unit that shares no joint with the row stays out: the row would relate things that the pattern doesn't. */
static bool adjoins(const LavRow *row, LavUnit unit) {
    for (size_t i = 0; i < row->count; i++)
        if (row->placed[i].triple == unit.items[0]) return false;
    LAV_EACH (triple, unit) {
        const size_t *joints = demand_of(row, triple)->joints;
        if (has_joint(row, joints[LAV_SUBJECT]) || has_joint(row, joints[LAV_OBJECT])) return true;
    }
    return false;
}

/* Begins the row, and adds every unit that is not yet `assigned` and fits. Returns how much it is worth. */
static size_t fill(LavRow *row, LavUnit seed, const LavQuad *first, const LavQuad *const *assigned) {
    if (!lav_row_begin(row, seed, first)) return 0;
    for (size_t before = 0; before != row->count;) {
        before = row->count;
        LAV_EACH (unit, row->mode->units)
            if (!assigned[unit.items[0]] && adjoins(row, unit)) fit(row, unit, 0, true);
    }
    /* Types come with the rest anyway, and so only break ties. */
    size_t worth = 0;
    for (size_t i = 0; i < row->count; i++)
        worth += lav_triple_is_typing(demand_of(row, row->placed[i].triple)->triple) ? 1 : row->supply->demands.count;
    return worth;
}

/* Leaves the row with the most that any of `wrappers` can supply of what is not yet `assigned`. */
static bool fill_best(LavRow *row, const LavWrappers *wrappers, const LavQuad *const *assigned) {
    LavUnit best_unit = {0};
    const LavQuad *best_quad = NULL;
    size_t most = 0;
    LAV_EACH (unit, row->mode->units) {
        if (assigned[unit.items[0]]) continue;
        LAV_EACH (quad, demand_of(row, unit.items[0])->quads) {
            size_t worth = LAV_CONTAINS(*wrappers, quad->wrapper) ? fill(row, unit, quad, assigned) : 0;
            if (worth <= most) continue;
            best_unit = unit;
            best_quad = quad;
            most = worth;
        }
    }
    return most && fill(row, best_unit, best_quad, assigned);
}

size_t lav_row_assign(LavRow *row, const LavWrappers *wrappers, const LavQuad **quads, size_t *atoms) {
    size_t atom_count = 0;
    for (size_t i = 0; i < row->supply->demands.count; i++) quads[i] = NULL;
    for (; fill_best(row, wrappers, quads); atom_count++) {
        for (size_t i = 0; i < row->count; i++) {
            quads[row->placed[i].triple] = row->placed[i].quad;
            atoms[row->placed[i].triple] = atom_count;
        }
    }
    return atom_count;
}
