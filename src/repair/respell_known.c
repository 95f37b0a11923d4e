/* A reference is taken to list all of a column's values, until the column says otherwise. A value that it lacks and
 * that seems true, such as Niger beside Nigeria, stays, and several of them put its word on the others in doubt. */
#include "base/heap.h"
#include "repair/nearest.h"
#include "repair/respell.h"

#define SUREST 0.99
#define LEAST_CONFIDENCE 0.5

enum { LETTERS_PER_EDIT = 5, SHORTEST_CODE = 4 };
enum {
    LETTERS_PER_LIKELY_EDIT = 12, /* after the first */
    COMMONER = 4,                 /* how much commoner a value is than a misspelling of it that recurs */
    FEWEST_OMISSIONS = 2,
    MOST_SLIPS_PER_OMISSION = 4
};

/* How often a true value that a reference lacks is as near to one that it has. */
static const double near_by_chance[] = {[LAV_VARIANT] = 0.25, [LAV_TYPO] = 0.05, [LAV_RESPELT] = 0};

typedef struct {
    LavMending *m;
    LavArena *arena;
    uint32_t column;
    uint32_t *known;      /* for each value, the reference that has it, from 1 */
    const char **reasons; /* for each reference */
    LavNearValues *near;
    double near_count, far_count; /* of the values that it lacks, those that seem slips and those that seem true */
} Lookup;

static bool find_known(Lookup *l) {
    bool is_covered = false;
    LAV_EACH (authority, l->m->authorities) {
        is_covered |= lav_frame_has_cells(authority.aligned, l->column);
        LAV_EACH (value, authority.aligned->columns[l->column].cells)
            if (!l->known[value]) l->known[value] = (uint32_t)authority_index + 1;
    }
    return is_covered;
}

/* It is near nothing, or too far for a typo, or recurs as typos don't. */
static bool seems_true(const Lookup *l, uint32_t value) {
    const LavNearValues *near = &l->near[value];
    const uint32_t *counts = l->m->columns[l->column].counts;
    if (!near->count || near->typo.edits > 1 + near->typo.length / LETTERS_PER_LIKELY_EDIT) return true;
    if (near->typo.likeness == LAV_RESPELT || counts[value] == 1) return false;
    LAV_EACH (other, *near)
        if (counts[other] >= (uint64_t)COMMONER * counts[value]) return false;
    return true;
}

static bool may_be_omitted(const Lookup *l, uint32_t value) {
    LavTypo typo = l->near[value].typo;
    bool is_incomplete = l->far_count >= FEWEST_OMISSIONS && l->far_count * MOST_SLIPS_PER_OMISSION >= l->near_count;
    return seems_true(l, value) || (is_incomplete && typo.likeness != LAV_RESPELT && !typo.is_swap);
}

static void find_near(Lookup *l, LavSpellings *spellings, uint32_t value) {
    uint32_t found[LAV_MOST_NEAR];
    size_t count = lav_spellings_near(spellings, lav_frame_value(l->m->frame, l->column, value), found);
    for (size_t i = 0; i < count; i++) {
        LavTypo typo = lav_typo_between(l->m, l->column, value, found[i]);
        if (typo.likeness && typo.edits <= 1 + (typo.likeness == LAV_TYPO ? typo.length / LETTERS_PER_EDIT : 0))
            lav_near_values_add(&l->near[value], found[i], typo);
    }
    if (!lav_is_placeholder(lav_frame_value(l->m->frame, l->column, value)))
        *(seems_true(l, value) ? &l->far_count : &l->near_count) += 1;
}

/* Another number, or another short code, is as likely to be a true value, unless the row says otherwise. */
static LavStatus respell_cell(Lookup *l, LavCellPlace place) {
    uint32_t value = lav_frame_cell(l->m->frame, place.row, place.column);
    const LavNearValues *near = &l->near[value];
    if (!near->count || lav_is_final(l->m, place.row, place.column)) return LAV_OK;
    LavTypo typo = near->typo;
    LavPick pick = lav_pick_for_row(l->m, place, near);
    if (pick.value == LAV_BLANK && near->count == 1 && typo.likeness == LAV_RESPELT) pick.value = near->items[0];
    bool is_doubtful =
        near->count > 1 || typo.is_in_digits || (typo.likeness == LAV_VARIANT && typo.length < SHORTEST_CODE);
    double chance = pick.is_borne_out ? near_by_chance[LAV_TYPO] : near_by_chance[typo.likeness];
    double slips = l->near_count + seems_true(l, value);
    double confidence = SUREST * slips / (slips + chance * (l->far_count + 1));
    if (pick.value == LAV_BLANK || (is_doubtful && !pick.is_borne_out) || confidence < LEAST_CONFIDENCE) return LAV_OK;
    LavTrialRow trial = {l->m->frame, place.row, place.column, pick.value};
    if (may_be_omitted(l, value) && !lav_is_singled_out(l->m, trial)) return LAV_OK;
    return lav_mend(l->m, place, pick.value, (LavCause){l->reasons[l->known[pick.value] - 1], confidence, false});
}

static LavStatus respell_column(Lookup *l) {
    LavMending *m = l->m;
    uint32_t values = lav_frame_values(m->frame, l->column);
    l->known = LAV_LARGE_ARRAY(l->arena, uint32_t, values);
    l->near = LAV_LARGE_ARRAY(l->arena, LavNearValues, values);
    LAV_TRY(lav_arena_status(l->arena, m->err));
    if (!find_known(l)) return LAV_OK;
    LavSpellings *spellings = lav_spellings_new(l->arena, m->frame, l->column, l->known, 1);
    for (uint32_t value = LAV_BLANK + 1; spellings && value < values; value++) {
        if (!l->known[value] && m->columns[l->column].counts[value]) find_near(l, spellings, value);
        LAV_TRY(lav_check_interrupt(m->job->monitor, m->err));
    }
    LAV_TRY(lav_arena_status(l->arena, m->err));
    for (uint32_t row = 0; row < m->frame->height; row++) LAV_TRY(respell_cell(l, (LavCellPlace){row, l->column}));
    return LAV_OK;
}

LavStatus lav_respell_by_references(LavMending *m) {
    LavTexts reasons = {0};
    LAV_EACH (authority, m->authorities)
        LAV_PUSH(m->arena, &reasons, lav_format(m->result, "the nearest value in %s", authority.given.name));
    LavArena *scratch = lav_inner_arena(m->arena);
    LAV_TRY(lav_arena_status(m->arena, m->err));
    for (uint32_t i = 0; i < m->frame->width; i++) {
        LAV_TRY(respell_column(&(Lookup){.m = m, .arena = scratch, .column = i, .reasons = reasons.items}));
        lav_arena_reset(scratch);
    }
    return lav_arena_status(m->result, m->err);
}

static LavStatus list_omissions(Lookup *l, LavRepairs *out) {
    const LavMending *m = l->m;
    const LavFrame *given = m->job->frame;
    l->known = LAV_LARGE_ARRAY(l->arena, uint32_t, lav_frame_values(m->frame, l->column));
    if (l->known && !find_known(l)) return LAV_OK;
    const uint32_t *before = lav_frame_counts(l->arena, given, l->column),
                   *after = lav_frame_counts(l->arena, m->frame, l->column);
    LAV_TRY(lav_arena_status(l->arena, m->err));
    LavOmissions found = {.column = l->column};
    for (uint32_t value = LAV_BLANK + 1; value < lav_frame_values(given, l->column); value++) {
        found.values += before[value] > 0;
        if (!before[value] || l->known[value]) continue;
        found.lacking++;
        if (after[value] && !found.staying++) found.example = lav_frame_value(given, l->column, value);
    }
    if (found.staying) LAV_PUSH(m->result, &out->omissions, found);
    return lav_arena_status(m->result, m->err);
}

LavStatus lav_list_omissions(LavMending *m, LavRepairs *out) {
    LavArena *scratch = lav_inner_arena(m->arena);
    if (!scratch) return lav_fail_nomem(m->err);
    for (uint32_t i = 0; m->authorities.count && i < m->frame->width; i++) {
        LAV_TRY(list_omissions(&(Lookup){.m = m, .arena = scratch, .column = i}, out));
        lav_arena_reset(scratch);
    }
    return LAV_OK;
}
