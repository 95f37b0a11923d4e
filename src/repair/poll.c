#include "repair/poll.h"

#include "base/heap.h"

/* The values of the left side's columns that have no constant. */
typedef struct {
    uint32_t values[LAV_MOST_LEFT];
    size_t count;
} Key;

static bool find_key(const LavDependency *dependency, LavTrialRow trial, Key *out) {
    out->count = 0;
    for (const LavPollTerm *term = dependency->left; term < dependency->left + dependency->left_count; term++) {
        uint32_t value = lav_trial_cell(trial, term->column);
        if (term->value == LAV_NOT_THERE ? value == LAV_BLANK : value != term->value) return false;
        if (term->value == LAV_NOT_THERE) out->values[out->count++] = value;
    }
    return true;
}

static LavStr bytes_of(const Key *key) {
    return (LavStr){(const char *)key->values, key->count * sizeof *key->values};
}

uint32_t lav_poll_group(const LavPoll *poll, LavTrialRow trial) {
    Key key;
    if (!find_key(&poll->of, trial, &key)) return LAV_NOT_THERE;
    uint32_t group = key.count > 1 ? lav_number_of(poll->keys, bytes_of(&key)) : key.count ? key.values[0] : 0;
    return group < poll->group_count ? group : LAV_NOT_THERE;
}

static LavStatus number_groups(LavPoll *poll, uint32_t *groups, LavError **err) {
    poll->group_count = 0;
    for (uint32_t row = 0; row < poll->voters->height; row++) {
        Key key;
        groups[row] = LAV_NOT_THERE;
        if (!find_key(&poll->of, lav_row_as_is(poll->voters, row), &key)) continue;
        groups[row] = key.count ? key.values[0] : 0;
        if (key.count > 1) LAV_TRY(lav_number(poll->keys, bytes_of(&key), &groups[row], err));
        if (groups[row] >= poll->group_count) poll->group_count = groups[row] + 1;
    }
    return LAV_OK;
}

static LavStatus count_in(LavArena *arena, LavArena *scratch, LavPoll *poll, const LavElectorate *right,
                          LavError **err) {
    LavRowList all = {NULL, poll->voters->height};
    LavRowGroups groups;
    uint32_t *keys = LAV_LARGE_ARRAY(scratch, uint32_t, all.count);
    if (!keys || !(poll->keys = lav_numbering_new(arena))) return lav_fail_nomem(err);
    LAV_TRY(number_groups(poll, keys, err));
    poll->votes = LAV_LARGE_ARRAY(arena, LavVotes, poll->group_count);
    if (!poll->votes || !lav_group_rows(scratch, all, keys, poll->group_count, &groups)) return lav_fail_nomem(err);
    for (uint32_t i = 0; i < groups.count; i++) poll->votes[i] = lav_count_votes(right, lav_row_group(&groups, i));
    poll->support = poll->group_count == 1 && poll->votes->first == poll->of.right.value
                        ? lav_constant_support(right, *poll->votes)
                        : lav_support(right, poll->votes, poll->group_count);
    return LAV_OK;
}

LavStatus lav_poll_count(LavArena *arena, LavPoll *poll, const LavElectorate *right, LavError **err) {
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? count_in(arena, scratch, poll, right, err) : lav_fail_nomem(err);
    lav_arena_free(scratch);
    return st;
}

bool lav_depends_on(const LavDependency *dependency, uint32_t column) {
    for (uint32_t i = 0; i < dependency->left_count; i++)
        if (dependency->left[i].column == column) return true;
    return false;
}

bool lav_have_same_left(const LavDependency *a, const LavDependency *b) {
    return a->left_count == b->left_count && memcmp(a->left, b->left, a->left_count * sizeof *a->left) == 0;
}
