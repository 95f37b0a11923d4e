/* Each left side is tried on a sample of whole groups, since a sample of rows would leave small groups nothing to
 * check. What holds there is then counted on all rows. */
#include "repair/discover.h"

#include <math.h>

#include "base/heap.h"
#include "repair/contenders.h"
#include "sketch/mix.h"

#define TASK "learning dependencies"
#define NEARLY_ALL 0.9
#define MOST_VISITS 1e9 /* to cells of samples, for each size of left side */

enum { SAMPLE_ROWS = 20000, MOST_OF_A_GROUP = 1000, MOST_CONSTANTS = 50, FEWEST_IN_CONSTANT = 20 };

typedef struct {
    LavElectorate electorate;
    LavRowList sample; /* group after group */
    bool is_left, is_right;
    LavContenders contenders;
} Column;

typedef struct {
    const LavDiscovery *job;
    const LavFrame *frame;
    LavArena *arena, *scratch;
    Column *columns;
    LavRowList shuffled;
    size_t sample_size; /* at most */
    LavVotes *votes;
    LavError **err;
} Search;

/* Samples */

static void shuffle_rows(Search *s) {
    uint64_t state = 0;
    for (uint32_t i = 0; i < s->shuffled.count; i++) {
        size_t other = lav_draw(&state) % (i + 1);
        s->shuffled.items[i] = s->shuffled.items[other];
        s->shuffled.items[other] = i;
    }
}

/* A group comes when its first row does, so its chance is as its size. */
static bool draw_sample(Search *s, uint32_t index) {
    Column *column = &s->columns[index];
    LavRowGroups groups;
    lav_arena_reset(s->scratch);
    column->sample.items = LAV_LARGE_ARRAY(s->arena, uint32_t, s->sample_size);
    if (!column->sample.items ||
        !lav_group_rows(s->scratch, s->shuffled, column->electorate.cells, lav_frame_values(s->frame, index), &groups))
        return false;
    size_t most = s->shuffled.count > s->sample_size ? MOST_OF_A_GROUP : SIZE_MAX;
    for (size_t i = 0; i < s->shuffled.count && column->sample.count < s->sample_size; i++) {
        uint32_t row = s->shuffled.items[i], value = column->electorate.cells[row];
        LavRowList group = lav_row_group(&groups, value);
        if (value == LAV_BLANK || group.items[0] != row) continue;
        for (size_t j = 0; j < group.count && j < most && column->sample.count < s->sample_size; j++)
            column->sample.items[column->sample.count++] = group.items[j];
    }
    return true;
}

static LavStatus open_column(Search *s, uint32_t index) {
    Column *column = &s->columns[index];
    const LavElectorate *values = &column->electorate;
    if (!lav_frame_has_cells(s->frame, index)) return LAV_OK;
    if (!lav_electorate_open(s->arena, s->frame, index, &column->electorate)) return lav_fail_nomem(s->err);
    bool repeats = values->distinct > 1 && values->distinct <= NEARLY_ALL * values->filled;
    column->is_left = column->is_right = s->job->is_trusted ? values->filled > 0 : repeats;
    column->contenders.is_trusted = s->job->is_trusted;
    if (column->is_left && !draw_sample(s, index)) return lav_fail_nomem(s->err);
    return lav_check_interrupt(s->job->monitor, s->err);
}

/* Trying left sides */

/* Rows that agree on a left side lie together. */
typedef struct {
    uint32_t column, other; /* the same, for a left side of one */
    LAV_VEC(LavRowList) groups;
} LeftSide;

static bool split(Search *s, LavRowList rows, LeftSide *side) {
    const uint32_t *a = s->columns[side->column].electorate.cells, *b = s->columns[side->other].electorate.cells;
    for (size_t start = 0, end = 0; start < rows.count; start = end) {
        uint32_t first = rows.items[start];
        while (end < rows.count && a[rows.items[end]] == a[first] && b[rows.items[end]] == b[first]) end++;
        if (b[first] != LAV_BLANK) LAV_PUSH(s->scratch, &side->groups, (LavRowList){rows.items + start, end - start});
    }
    return !lav_arena_failed(s->scratch);
}

static uint32_t other_value(const Search *s, const LeftSide *side, size_t group) {
    return lav_frame_cell(s->frame, side->groups.items[group].items[0], side->other);
}

static void try_constants(Search *s, const LeftSide *side, LavContender contender) {
    Column *right = &s->columns[contender.dependency.right.column];
    for (size_t i = 0; i < side->groups.count; i++) {
        if (s->votes[i].total < FEWEST_IN_CONSTANT) continue;
        contender.dependency.left[0].value = other_value(s, side, i);
        contender.dependency.right.value = s->votes[i].first;
        contender.support = lav_constant_support(&right->electorate, s->votes[i]);
        lav_offer_contender(&right->contenders, LAV_ON_CONSTANT, &contender);
    }
}

static void try_conditions(Search *s, const LeftSide *side, LavContender contender) {
    Column *right = &s->columns[contender.dependency.right.column];
    for (size_t start = 0, end = 0; start < side->groups.count; start = end) {
        uint32_t value = contender.dependency.left[0].value = other_value(s, side, start);
        while (end < side->groups.count && other_value(s, side, end) == value) end++;
        contender.support = lav_support(&right->electorate, s->votes + start, end - start);
        lav_offer_contender(&right->contenders, LAV_ON_CONDITION, &contender);
    }
}

static void try_right(Search *s, const LeftSide *side, uint32_t index) {
    Column *right = &s->columns[index];
    if (!right->is_right || index == side->column || index == side->other) return;
    bool is_pair = side->column != side->other;
    LAV_EACH (group, side->groups) s->votes[group_index] = lav_count_votes(&right->electorate, group);
    LavContender contender = {{.left = {{side->other, LAV_NOT_THERE}, {side->column, LAV_NOT_THERE}},
                               .left_count = 1 + is_pair,
                               .right = {index, LAV_NOT_THERE}},
                              lav_support(&right->electorate, s->votes, side->groups.count)};
    LavDependencyForm form = is_pair ? LAV_ON_TWO_COLUMNS : LAV_ON_ONE_COLUMN;
    lav_offer_contender(&right->contenders, form, &contender);
    if (s->columns[side->other].electorate.distinct > MOST_CONSTANTS ||
        lav_contender_holds(&right->contenders, form, contender.support))
        return;
    (is_pair ? try_conditions : try_constants)(s, side, contender);
}

/* With each column within `reach` on the right. */
static LavStatus try_left(Search *s, uint32_t column, uint32_t other, uint32_t reach) {
    LavRowList rows = s->columns[column].sample;
    LeftSide side = {.column = column, .other = other};
    lav_arena_reset(s->scratch);
    if (other != column) {
        LavRowGroups groups;
        if (!lav_group_rows(s->scratch, rows, s->columns[other].electorate.cells, lav_frame_values(s->frame, other),
                            &groups))
            return lav_fail_nomem(s->err);
        rows.items = groups.rows;
    }
    if (!split(s, rows, &side)) return lav_fail_nomem(s->err);
    for (uint32_t i = column > reach ? column - reach : 0; i < s->frame->width && i <= column + reach; i++)
        try_right(s, &side, i);
    return lav_check_interrupt(s->job->monitor, s->err);
}

/* A table too wide to try everything has its columns tried with their neighbours. */
static LavStatus try_all(Search *s) {
    uint32_t width = s->frame->width;
    double trials = MOST_VISITS / ((double)width * (double)s->sample_size);
    uint32_t reach = (uint32_t)fmin(width, trials / 2 + 1),
             pair_reach = (uint32_t)fmin(width, sqrt(trials / 2) / 2 + 1);
    for (uint32_t a = 0; a < width; a++)
        if (s->columns[a].is_left) LAV_TRY(try_left(s, a, a, reach));
    for (uint32_t a = 0; a < width; a++) {
        lav_progress(s->job->monitor, TASK, a, width);
        for (uint32_t b = a + 1; s->columns[a].is_left && b < width && b <= a + pair_reach; b++) {
            bool is_finer = s->columns[a].electorate.distinct > s->columns[b].electorate.distinct;
            if (s->columns[b].is_left) LAV_TRY(try_left(s, is_finer ? a : b, is_finer ? b : a, pair_reach));
        }
    }
    return LAV_OK;
}

/* Rules */

static LavRuleTerm name_term(LavArena *arena, const LavFrame *frame, LavPollTerm term) {
    LavRuleTerm named = {.column = lav_strdup(arena, frame->names[term.column])};
    if (term.value != LAV_NOT_THERE)
        named.constant = lav_str_copy(arena, lav_frame_value(frame, term.column, term.value));
    return named;
}

static LavStatus add_rule(LavArena *arena, Search *s, LavDependencyForm form, const LavDependency *dependency,
                          LavRepairRules *rules) {
    Column *right = &s->columns[dependency->right.column];
    LavPoll poll = {.of = *dependency, .voters = s->frame};
    lav_arena_reset(s->scratch);
    LAV_TRY(lav_poll_count(s->scratch, &poll, &right->electorate, s->err));
    if (!lav_contender_holds(&right->contenders, form, poll.support)) return LAV_OK;
    LavRepairRule *rule = LAV_NEW(arena, LavRepairRule);
    if (!rule) return lav_fail_nomem(s->err);
    *rule = (LavRepairRule){.confidence = s->job->is_trusted ? 1 : poll.support.accuracy,
                            .right = name_term(arena, s->frame, dependency->right),
                            .is_usual = true};
    for (uint32_t i = 0; i < dependency->left_count; i++)
        LAV_PUSH(arena, &rule->left, name_term(arena, s->frame, dependency->left[i]));
    LAV_PUSH(arena, rules, rule);
    LAV_TRY(lav_arena_status(arena, s->err));
    return lav_check_interrupt(s->job->monitor, s->err);
}

static LavStatus search(LavArena *arena, Search *s, LavRepairRules *rules) {
    const LavFrame *frame = s->frame;
    s->sample_size = frame->height < SAMPLE_ROWS ? frame->height : SAMPLE_ROWS;
    s->scratch = lav_inner_arena(s->arena);
    s->columns = LAV_NEW_ARRAY(s->arena, Column, frame->width);
    s->shuffled = (LavRowList){LAV_LARGE_ARRAY(s->arena, uint32_t, frame->height), frame->height};
    s->votes = LAV_LARGE_ARRAY(s->arena, LavVotes, s->sample_size);
    LAV_TRY(lav_arena_status(s->arena, s->err));
    shuffle_rows(s);
    for (uint32_t i = 0; i < frame->width; i++) LAV_TRY(open_column(s, i));
    LAV_EACH (correction, s->job->corrections) s->columns[correction.column].contenders.is_corrected = true;
    LAV_TRY(try_all(s));
    for (uint32_t i = 0; i < frame->width; i++)
        for (LavDependencyForm form = 0; form < LAV_DEPENDENCY_FORMS; form++)
            LAV_EACH (contender, s->columns[i].contenders.forms[form])
                LAV_TRY(add_rule(arena, s, form, &contender.dependency, rules));
    return LAV_OK;
}

LavStatus lav_discover_dependencies(LavArena *arena, const LavDiscovery *job, LavRepairRules *rules, LavError **err) {
    if (!job->frame->height || !job->frame->width) return LAV_OK;
    Search s = {.job = job, .frame = job->frame, .arena = lav_arena_new(), .err = err};
    LavStatus st = s.arena ? search(arena, &s, rules) : lav_fail_nomem(err);
    lav_arena_free(s.arena);
    return st;
}

LavStatus lav_learn_dependencies(LavArena *arena, const LavFrame *frame, bool is_trusted, const LavMonitor *monitor,
                                 LavRepairRules *rules, LavError **err) {
    LavDiscovery job = {.frame = frame, .is_trusted = is_trusted, .monitor = monitor};
    return lav_discover_dependencies(arena, &job, rules, err);
}
