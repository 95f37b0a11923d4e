/* A rare value may be near a common one by chance. The column tells how often: where most rare values are near none, as
 * with names, or where the common ones are near each other, as with codes, being near means little. Nor is
 * it ever enough, since Andersen is as near to Anderson as any typo: the row or the table must show more. */
#include <math.h>

#include "base/heap.h"
#include "repair/nearest.h"
#include "repair/respell.h"

#define REASON "a rare spelling of a common value"
#define SUREST 0.99

enum {
    COMMONER = 10,           /* how much commoner than its misspelling a value must be */
    COMMONER_IN_CONTEXT = 4, /* the same where the row bears it out */
    LETTERS_PER_EDIT = 8,
    SHORTEST = 3,
    COMMON_SAMPLE = 200,
    RARE_SAMPLE = 1000,
    GAP = 20 /* how many more values must occur once than three or four times, for those to be no true tail */
};

typedef enum { BY_HABIT, BY_TYPO, BY_VARIANT, GROUNDS, NO_GROUND = GROUNDS } Ground;

/* How often a true value is near another on each ground, at least. */
static const double near_by_chance[GROUNDS] = {0.005, 0.05, 0.2};

typedef struct {
    LavNearValues near;
    Ground ground;
} Suspect;

typedef struct {
    LavMending *m;
    LavArena *arena;
    uint32_t column, values;
    const uint32_t *counts;
    LavSpellings *spellings;
    Suspect *suspects;
    double chance[GROUNDS]; /* the odds that a true value is near another */
    double near[GROUNDS], far;
} Speller;

static Ground ground_of(const Speller *s, uint32_t value, uint32_t other, LavTypo *typo) {
    LavStr wrong = lav_frame_value(s->m->frame, s->column, value),
           right = lav_frame_value(s->m->frame, s->column, other);
    *typo = lav_typo(wrong, right);
    if (!typo->is_in_digits && typo->likeness && lav_habits_explain(&s->m->habits, wrong, right)) return BY_HABIT;
    if (!typo->likeness || typo->length < SHORTEST || typo->edits > 1 + typo->length / LETTERS_PER_EDIT)
        return NO_GROUND;
    return typo->likeness >= LAV_TYPO ? BY_TYPO : BY_VARIANT;
}

/* Among the values that at least `fewest` cells have. */
static Suspect examine(const Speller *s, uint32_t value, uint32_t fewest) {
    Suspect suspect = {.ground = NO_GROUND};
    uint32_t found[LAV_MOST_NEAR];
    size_t count = lav_spellings_near(s->spellings, lav_frame_value(s->m->frame, s->column, value), found);
    for (size_t i = 0; i < count; i++) {
        LavTypo typo;
        Ground ground =
            found[i] != value && s->counts[found[i]] >= fewest ? ground_of(s, value, found[i], &typo) : NO_GROUND;
        if (ground == NO_GROUND || ground > suspect.ground) continue;
        if (ground < suspect.ground) suspect = (Suspect){.ground = ground};
        lav_near_values_add(&suspect.near, found[i], typo);
    }
    return suspect;
}

static bool has_gap(const Speller *s) {
    uint64_t once = 0, few = 0;
    for (uint32_t value = LAV_BLANK + 1; value < s->values; value++) {
        once += s->counts[value] == 1;
        few += s->counts[value] == 3 || s->counts[value] == 4;
    }
    return once >= GAP * (few + 1);
}

/* From the values that are too common to be misspellings themselves. */
static void estimate_chances(Speller *s) {
    double near[GROUNDS + 1] = {0}, total = 0;
    uint32_t commonest = s->m->columns[s->column].commonest;
    for (uint32_t value = LAV_BLANK + 1; value < s->values && total < COMMON_SAMPLE; value++) {
        if (s->counts[value] < COMMONER_IN_CONTEXT || (uint64_t)s->counts[value] * COMMONER <= commonest) continue;
        near[examine(s, value, s->counts[value] / COMMONER_IN_CONTEXT + 1).ground]++;
        total++;
    }
    for (Ground g = 0; g < GROUNDS; g++) s->chance[g] = fmax(near_by_chance[g], near[g] / (total - near[g] + 1));
    bool is_sparse = s->chance[BY_VARIANT] == near_by_chance[BY_VARIANT] && total >= COMMONER;
    if (!s->m->touching[s->column].count || !(is_sparse || lav_has_proved_dirty(s->m)) || !has_gap(s))
        s->chance[BY_VARIANT] = INFINITY;
    else if (!is_sparse)
        s->chance[BY_VARIANT] = 1;
}

static double confidence_of(const Speller *s, Ground ground) {
    double doubtful = s->far + 1 + (isinf(s->chance[BY_VARIANT]) ? s->near[BY_VARIANT] : 0);
    return s->near[ground] / (s->near[ground] + s->chance[ground] * doubtful);
}

static bool has_sure_ground(const Speller *s) {
    for (Ground g = 0; g < GROUNDS; g++)
        if (confidence_of(s, g) >= LAV_SURE_ENOUGH) return true;
    return false;
}

/* It gives up early on a column of many rare values. */
static LavStatus find_suspects(Speller *s) {
    uint32_t commonest = s->m->columns[s->column].commonest, examined = 0;
    for (uint32_t value = LAV_BLANK + 1; value < s->values; value++) {
        uint64_t fewest = (uint64_t)s->counts[value] * COMMONER_IN_CONTEXT;
        if (!fewest || fewest > commonest) continue;
        Suspect *suspect = &s->suspects[value];
        *suspect = examine(s, value, (uint32_t)fewest);
        if (suspect->ground != NO_GROUND) s->near[suspect->ground]++;
        s->far += suspect->ground == NO_GROUND && s->counts[value] < COMMONER;
        if (++examined % RARE_SAMPLE == 0 && !has_sure_ground(s)) break;
        LAV_TRY(lav_check_interrupt(s->m->job->monitor, s->m->err));
    }
    return lav_arena_status(s->arena, s->m->err);
}

static bool is_enough(const Speller *s, LavCellPlace place, uint32_t value, LavPick pick) {
    const Suspect *suspect = &s->suspects[value];
    bool is_far_commoner = s->counts[pick.value] >= (uint64_t)COMMONER * s->counts[value];
    if (suspect->ground == BY_HABIT) return true;
    if (suspect->near.typo.likeness != LAV_RESPELT && !lav_has_proved_misspelt(s->m) &&
        !lav_is_singled_out(s->m, (LavTrialRow){s->m->frame, place.row, place.column, pick.value}))
        return false;
    return suspect->ground == BY_VARIANT ? pick.is_borne_out && is_far_commoner : pick.is_borne_out || is_far_commoner;
}

static LavStatus respell_cell(const Speller *s, LavCellPlace place) {
    uint32_t value = lav_frame_cell(s->m->frame, place.row, place.column);
    const Suspect *suspect = &s->suspects[value];
    if (!suspect->near.count || lav_is_final(s->m, place.row, place.column)) return LAV_OK;
    double confidence = confidence_of(s, suspect->ground);
    if (confidence < LAV_SURE_ENOUGH || lav_is_upheld(s->m, place, 0)) return LAV_OK;
    LavPick pick = lav_pick_for_row(s->m, place, &suspect->near);
    if (pick.value == LAV_BLANK || !is_enough(s, place, value, pick)) return LAV_OK;
    return lav_mend_slip(s->m, place, pick.value, (LavCause){REASON, fmin(confidence, SUREST), false});
}

/* A value that a reference has, or that a correction gives, is right however rare. */
static void clear_known(Speller *s) {
    LAV_EACH (authority, s->m->authorities)
        LAV_EACH (value, authority.aligned->columns[s->column].cells) s->suspects[value].near.count = 0;
    LAV_EACH (lesson, s->m->lessons)
        if (lesson.column == s->column) s->suspects[lesson.is].near.count = 0;
}

static LavStatus respell_column(Speller *s) {
    LavMending *m = s->m;
    s->values = lav_frame_values(m->frame, s->column);
    s->counts = m->columns[s->column].counts;
    s->spellings = lav_spellings_new(s->arena, m->frame, s->column, s->counts, COMMONER_IN_CONTEXT);
    s->suspects = LAV_LARGE_ARRAY(s->arena, Suspect, s->values);
    LAV_TRY(lav_arena_status(s->arena, m->err));
    estimate_chances(s);
    LAV_TRY(find_suspects(s));
    if (!has_sure_ground(s)) return LAV_OK;
    clear_known(s);
    for (uint32_t row = 0; row < m->frame->height; row++) LAV_TRY(respell_cell(s, (LavCellPlace){row, s->column}));
    return LAV_OK;
}

LavStatus lav_respell_by_frequency(LavMending *m) {
    LavArena *scratch = lav_inner_arena(m->arena);
    if (!scratch) return lav_fail_nomem(m->err);
    for (uint32_t i = 0; i < m->frame->width; i++) {
        lav_progress(m->job->monitor, "checking spellings", i, m->frame->width);
        if (m->columns[i].commonest < COMMONER_IN_CONTEXT) continue;
        LAV_TRY(respell_column(&(Speller){.m = m, .arena = scratch, .column = i}));
        lav_arena_reset(scratch);
    }
    return LAV_OK;
}
