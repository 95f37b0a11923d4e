#include "repair/witness.h"

#include "base/heap.h"

enum { USUAL_WEIGHT = 1, FIRM_WEIGHT = 4, REFERENCE_WEIGHT = 16 };
enum { TELLING_RARITY = 20 }; /* voters for each that has the value */

static LavStatus bind_term(LavMending *m, LavRuleTerm term, LavPollTerm *out) {
    *out = (LavPollTerm){lav_frame_find(m->frame, term.column), LAV_NOT_THERE};
    return term.constant.data ? lav_number(m->frame->columns[out->column].texts, term.constant, &out->value, m->err)
                              : LAV_OK;
}

static bool has_columns(const LavFrame *frame, const LavDependency *dependency) {
    for (uint32_t i = 0; i < dependency->left_count; i++)
        if (!lav_frame_has_cells(frame, dependency->left[i].column)) return false;
    return lav_frame_has_cells(frame, dependency->right.column);
}

static void add_witness(LavMending *m, const LavRuleWitness *witness) {
    LavRuleWitness *kept = lav_memdup(m->arena, witness, sizeof *witness);
    if (kept) LAV_PUSH(m->arena, &m->witnesses, kept);
}

/* A reference never changes, so it is counted once. */
static LavStatus call_authority(LavMending *m, LavRuleWitness witness, const LavAuthority *authority) {
    LavElectorate right;
    if (!has_columns(authority->aligned, &witness.poll.of)) return LAV_OK;
    witness.authority = authority;
    witness.poll.voters = authority->aligned;
    witness.text = lav_format(m->result, "%s, in %s", witness.text, authority->given.name);
    if (!lav_electorate_open(m->arena, authority->aligned, witness.poll.of.right.column, &right))
        return lav_fail_nomem(m->err);
    LAV_TRY(lav_poll_count(m->arena, &witness.poll, &right, m->err));
    witness.counts = right.counts;
    add_witness(m, &witness);
    return lav_arena_status(m->result, m->err);
}

LavStatus lav_call_witnesses(LavMending *m, const LavRepairRule *rule) {
    LavRuleWitness witness = {.rule = rule, .text = lav_repair_rule_text(m->result, rule), .poll.voters = m->frame};
    LavDependency *dependency = &witness.poll.of;
    if (!witness.text) return lav_fail_nomem(m->err);
    LAV_EACH (term, rule->left) LAV_TRY(bind_term(m, term, &dependency->left[dependency->left_count++]));
    LAV_TRY(bind_term(m, rule->right, &dependency->right));
    if (lav_depends_on(dependency, dependency->right.column)) return LAV_OK;
    witness.credit.firm = !rule->is_usual;
    for (size_t i = 0; i < m->authorities.count; i++) LAV_TRY(call_authority(m, witness, &m->authorities.items[i]));
    add_witness(m, &witness);
    return lav_arena_status(m->arena, m->err);
}

/* Counting */

static void settle(const LavMending *m, LavRuleWitness *witness) {
    LAV_EACH (lesson, m->lessons) {
        if (lesson.column != witness->poll.of.right.column) continue;
        uint32_t group = lav_poll_group(&witness->poll, lav_row_as_is(m->frame, lesson.row));
        if (group == LAV_NOT_THERE) continue;
        uint32_t *settled = &witness->settled[group];
        *settled =
            lesson.is != LAV_BLANK && (*settled == LAV_BLANK || *settled == lesson.is) ? lesson.is : LAV_NOT_THERE;
    }
}

static LavStatus recount_witness(LavMending *m, LavRuleWitness *witness) {
    LavPoll *poll = &witness->poll;
    LAV_TRY(lav_poll_count(m->counted, poll, &m->columns[poll->of.right.column], m->err));
    witness->counts = m->columns[poll->of.right.column].counts;
    witness->settled = LAV_LARGE_ARRAY(m->counted, uint32_t, poll->group_count);
    witness->is_mixed = LAV_LARGE_ARRAY(m->counted, bool, poll->group_count);
    witness->is_stray = LAV_LARGE_ARRAY(m->counted, bool, lav_frame_values(m->frame, poll->of.right.column));
    LAV_TRY(lav_arena_status(m->counted, m->err));
    settle(m, witness);
    return lav_check_interrupt(m->job->monitor, m->err);
}

LavStatus lav_recount(LavMending *m) {
    lav_arena_reset(m->counted);
    for (uint32_t i = 0; i < m->frame->width; i++) {
        m->touching[i].count = 0;
        if (!lav_electorate_open(m->counted, m->frame, i, &m->columns[i])) return lav_fail_nomem(m->err);
    }
    LAV_EACH (witness, m->witnesses) {
        const LavDependency *dependency = &witness->poll.of;
        lav_progress(m->job->monitor, "counting votes", witness_index, m->witnesses.count);
        if (!witness->authority) LAV_TRY(recount_witness(m, witness));
        LAV_PUSH(m->arena, &m->touching[dependency->right.column], witness);
        for (uint32_t i = 0; i < dependency->left_count; i++)
            LAV_PUSH(m->arena, &m->touching[dependency->left[i].column], witness);
    }
    return lav_arena_status(m->arena, m->err);
}

/* Asking */

static LavVotes without_own_vote(LavVotes votes, uint32_t own) {
    if (own == LAV_BLANK || !votes.total) return votes;
    votes.total--;
    votes.for_first -= own == votes.first;
    votes.for_second -= own == votes.second;
    if (votes.for_first >= votes.for_second) return votes;
    return (LavVotes){votes.second, votes.for_second, votes.first, votes.for_first, votes.total};
}

LavOpinion lav_opinion(const LavRuleWitness *witness, LavTrialRow trial) {
    const LavPoll *poll = &witness->poll;
    uint32_t group = lav_poll_group(poll, trial);
    if (group == LAV_NOT_THERE) return (LavOpinion){0};
    LavVotes votes = poll->votes[group];
    if (witness->authority) return (LavOpinion){votes.for_second ? LAV_BLANK : votes.first, votes.for_first, 0, group};
    uint32_t decreed = poll->of.right.value != LAV_NOT_THERE ? poll->of.right.value : witness->settled[group];
    if (decreed == LAV_NOT_THERE) return (LavOpinion){0};
    if (decreed != LAV_BLANK && witness->credit.firm) return (LavOpinion){decreed, votes.total + 2, 0, group};
    if (trial.column == LAV_NOT_THERE || !lav_depends_on(&poll->of, trial.column) ||
        trial.value == lav_frame_cell(trial.frame, trial.row, trial.column))
        votes = without_own_vote(votes, lav_frame_cell(trial.frame, trial.row, poll->of.right.column));
    if (votes.for_first == votes.for_second || (decreed != LAV_BLANK && decreed != votes.first)) return (LavOpinion){0};
    return (LavOpinion){votes.first, votes.for_first, votes.total - votes.for_first, group};
}

int lav_witness_weight(const LavRuleWitness *witness) {
    return !witness->credit.firm ? USUAL_WEIGHT : witness->authority ? REFERENCE_WEIGHT : FIRM_WEIGHT;
}

LavStanding lav_standing(const LavMending *m, LavTrialRow trial) {
    LavStanding standing = {0};
    LAV_EACH (witness, m->touching[trial.column]) {
        uint32_t right = witness->poll.of.right.column, value = lav_trial_cell(trial, right);
        uint32_t expected = lav_opinion(witness, trial).value;
        if (expected == LAV_BLANK || value == LAV_BLANK) continue;
        if (expected == value) {
            standing.kept += lav_witness_weight(witness);
        } else if (right == trial.column || lav_typo_between(m, right, value, expected).likeness < LAV_TYPO) {
            standing.broken += lav_witness_weight(witness);
        }
    }
    return standing;
}

bool lav_is_singled_out(const LavMending *m, LavTrialRow trial) {
    LAV_EACH (witness, m->touching[trial.column]) {
        uint32_t right = witness->poll.of.right.column, value = lav_trial_cell(trial, right);
        if (value == LAV_BLANK || lav_opinion(witness, trial).value != value) continue;
        if (right == trial.column || (uint64_t)witness->counts[value] * TELLING_RARITY <= witness->poll.voters->height)
            return true;
    }
    return false;
}

bool lav_is_upheld(const LavMending *m, LavCellPlace place, int weight) {
    uint32_t value = lav_frame_cell(m->frame, place.row, place.column);
    LAV_EACH (witness, m->touching[place.column]) {
        if (witness->poll.of.right.column != place.column || lav_witness_weight(witness) < weight) continue;
        LavOpinion opinion = lav_opinion(witness, lav_row_as_is(m->frame, place.row));
        if (value != LAV_BLANK && opinion.value == value) return true;
    }
    return false;
}
