#include "repair/outvote.h"

#include <math.h>

#include "base/heap.h"
#include "repair/credit.h"
#include "repair/witness.h"

#define USUAL_SUPPORT 4.0 /* the size of group for which a witness's odds are meant */
#define MOST_FOR_SIZE 8.0
#define TOSS_UP 0.5
#define AMPLE_ODDS 50.0
#define SUREST 0.99
#define UNCORROBORATED 0.8 /* the left side may be what is wrong */

enum { OVERWHELMING = 3, FEWEST_SUPPORTERS = 2, FEW_CLASSES = 4 };

typedef struct {
    LavCellPlace place;
    uint32_t value;
    const LavRuleWitness *witness;
    double confidence; /* 0 for no proposal */
    bool is_slip;
    int gain;
} Proposal;
typedef LAV_VEC(Proposal) Proposals;

static bool has_few_classes(const LavElectorate *column) {
    return (uint64_t)column->commonest * FEW_CLASSES > column->filled;
}

typedef struct {
    int kept, broken;
    bool is_telling; /* it agrees in a column where that is unlikely by chance */
} Kinship;

/* How the row stands with its group in the other columns that the same left side determines. */
static Kinship kinship(const LavMending *m, const LavRuleWitness *witness, uint32_t row) {
    Kinship kin = {0};
    LAV_EACH (other, m->touching[witness->poll.of.left[0].column]) {
        uint32_t column = other->poll.of.right.column, value = lav_frame_cell(m->frame, row, column);
        if (column == witness->poll.of.right.column || !lav_have_same_left(&other->poll.of, &witness->poll.of))
            continue;
        uint32_t expected = lav_opinion(other, lav_row_as_is(m->frame, row)).value;
        if (expected != LAV_BLANK && value != LAV_BLANK) *(expected == value ? &kin.kept : &kin.broken) += 1;
        kin.is_telling |= value != LAV_BLANK && expected == value && !has_few_classes(&m->columns[column]);
    }
    return kin;
}

static double majority(LavOpinion opinion) {
    return (opinion.support + 1.0) / (opinion.support + opinion.dissent + 2.0);
}

static double if_sure(double confidence) {
    return confidence >= LAV_SURE_ENOUGH ? fmin(confidence, SUREST) : 0;
}

static double firm_confidence(const LavRuleWitness *witness, LavOpinion opinion, Proposal proposal, uint32_t value) {
    if (witness->authority || witness->rule->right.constant.data) return witness->credit.firm;
    const LavVotes *votes = &witness->poll.votes[opinion.group];
    bool is_tie = value != LAV_BLANK && votes->for_first == votes->for_second && opinion.support <= votes->total;
    return is_tie && !proposal.is_slip ? 0 : witness->credit.firm * majority(opinion);
}

/* A measurement may all but give one of a few classes, and yet be no entity that has one. Slips in the
 * column show that it has errors. */
static bool may_be_tendency(const LavMending *m, const LavRuleWitness *witness, Kinship kin) {
    const LavElectorate *column = &m->columns[witness->poll.of.right.column];
    if (witness->credit.odds >= AMPLE_ODDS || m->slips[witness->poll.of.right.column]) return false;
    return column->distinct <= 2 || (!kin.is_telling && has_few_classes(column));
}

static double usual_confidence(const LavMending *m, const LavRuleWitness *witness, LavOpinion opinion,
                               Proposal proposal) {
    if (witness->authority || opinion.support < FEWEST_SUPPORTERS) return 0;
    Kinship kin = kinship(m, witness, proposal.place.row);
    if (kin.broken > kin.kept) return 0;
    bool is_missing = lav_frame_cell(m->frame, proposal.place.row, proposal.place.column) == LAV_BLANK;
    if (is_missing && !lav_nearly_holds(witness->poll.support)) return witness->credit.fills * majority(opinion);
    if (witness->is_mixed[opinion.group] || opinion.support < OVERWHELMING * opinion.dissent) return 0;
    if (is_missing) return if_sure(witness->credit.fills) * majority(opinion);
    if (may_be_tendency(m, witness, kin)) return 0;
    double odds = witness->credit.odds * fmin(opinion.support / USUAL_SUPPORT, MOST_FOR_SIZE) * (1 + (kin.kept > 0));
    return if_sure(odds / (odds + 1)) * (kin.kept ? 1 : UNCORROBORATED);
}

static Proposal propose(const LavMending *m, const LavRuleWitness *witness, uint32_t row, bool only_slips) {
    LavCellPlace place = {row, witness->poll.of.right.column};
    uint32_t value = lav_frame_cell(m->frame, row, place.column);
    LavOpinion opinion = lav_opinion(witness, lav_row_as_is(m->frame, row));
    if (opinion.value == LAV_BLANK || opinion.value == value || lav_is_final(m, row, place.column))
        return (Proposal){0};
    Proposal proposal = {place, opinion.value, witness, .is_slip = lav_seems_slip(m, witness, value, opinion.value)};
    if (proposal.is_slip && opinion.support > opinion.dissent) proposal.confidence = if_sure(witness->credit.slips);
    if (!proposal.is_slip && only_slips) return (Proposal){0};
    if (witness->credit.firm)
        proposal.confidence = fmax(proposal.confidence, firm_confidence(witness, opinion, proposal, value));
    if (!proposal.confidence && !only_slips) proposal.confidence = usual_confidence(m, witness, opinion, proposal);
    return proposal;
}

/* Sets the gain. False if other dependencies speak against it. */
static bool weigh(const LavMending *m, Proposal *proposal) {
    LavCellPlace place = proposal->place;
    LavTrialRow trial = {m->frame, place.row, place.column, lav_frame_cell(m->frame, place.row, place.column)};
    if (!proposal->is_slip && lav_is_upheld(m, place, lav_witness_weight(proposal->witness))) return false;
    LavStanding before = lav_standing(m, trial);
    trial.value = proposal->value;
    LavStanding after = lav_standing(m, trial);
    proposal->gain = after.kept - after.broken - (before.kept - before.broken);
    return proposal->witness->credit.firm || after.kept > after.broken ||
           (proposal->is_slip && after.kept == after.broken);
}

static bool is_better(const Proposal *a, const Proposal *b) {
    if (a->is_slip != b->is_slip) return a->is_slip;
    return a->gain != b->gain ? a->gain > b->gain : a->confidence > b->confidence;
}

/* Keeps the best for each cell. */
static bool add_proposal(const LavMending *m, Proposals *row, Proposal proposal) {
    for (Proposal *other = row->items; other < row->items + row->count; other++) {
        if (other->place.column != proposal.place.column) continue;
        bool is_repeat = other->value == proposal.value && other->confidence >= proposal.confidence;
        if (!is_repeat && weigh(m, &proposal) && is_better(&proposal, other)) *other = proposal;
        return true;
    }
    return !weigh(m, &proposal) || LAV_HEAP_PUSH(row, proposal);
}

static bool are_rivals(const Proposal *a, const Proposal *b) {
    return lav_depends_on(&a->witness->poll.of, b->place.column) ||
           lav_depends_on(&b->witness->poll.of, a->place.column);
}

/* Where either of two cells may be the wrong one, it is that of the dirtier column, or else the later. */
static bool prevails(const LavMending *m, const Proposal *a, const Proposal *b) {
    if (a->is_slip != b->is_slip || a->gain != b->gain) return is_better(a, b);
    uint32_t in_a = m->mended[a->place.column], in_b = m->mended[b->place.column];
    if (in_a > OVERWHELMING * (in_b + 1) || in_b > OVERWHELMING * (in_a + 1)) return in_a > in_b;
    return a->place.column > b->place.column;
}

/* A change to a left side takes the ground from under others, which therefore wait for the next count. */
static bool keep_unrivalled(const LavMending *m, Proposals row, Proposals *out) {
    LAV_EACH (proposal, row) {
        bool stands = true;
        LAV_EACH (other, row) {
            if (other_index == proposal_index || proposal.is_slip || !are_rivals(&proposal, &other)) continue;
            stands &= prevails(m, &proposal, &other);
            if (other.gain == proposal.gain) proposal.confidence = fmin(proposal.confidence, TOSS_UP);
        }
        if (stands && !LAV_HEAP_PUSH(out, proposal)) return false;
    }
    return true;
}

static LavStatus gather(LavMending *m, bool only_slips, Proposals *row, Proposals *all) {
    for (uint32_t i = 0; i < m->frame->height; i++) {
        row->count = 0;
        LAV_EACH (witness, m->witnesses) {
            Proposal proposal = propose(m, witness, i, only_slips);
            if (proposal.witness && proposal.confidence && !add_proposal(m, row, proposal))
                return lav_fail_nomem(m->err);
        }
        if (!keep_unrivalled(m, *row, all)) return lav_fail_nomem(m->err);
        LAV_TRY(lav_check_interrupt(m->job->monitor, m->err));
    }
    return LAV_OK;
}

static LavStatus outvote(LavMending *m, bool only_slips) {
    Proposals row = {0}, all = {0};
    LavStatus st = gather(m, only_slips, &row, &all);
    for (const Proposal *p = all.items; st == LAV_OK && p && p < all.items + all.count; p++) {
        uint32_t was = lav_frame_cell(m->frame, p->place.row, p->place.column);
        m->mended[p->place.column]++;
        m->typo_count += p->is_slip && lav_typo_between(m, p->place.column, was, p->value).likeness != LAV_RESPELT;
        st = (p->is_slip ? lav_mend_slip : lav_mend)(m, p->place, p->value,
                                                     (LavCause){p->witness->text, p->confidence, !p->is_slip});
    }
    free(row.items);
    free(all.items);
    return st;
}

LavStatus lav_outvote_slips(LavMending *m) {
    return outvote(m, true);
}

LavStatus lav_outvote(LavMending *m) {
    return outvote(m, false);
}

static bool is_violated(const LavMending *m, uint32_t row, uint32_t column) {
    uint32_t value = lav_frame_cell(m->frame, row, column);
    LAV_EACH (witness, m->touching[column]) {
        if (witness->poll.of.right.column != column || value == LAV_BLANK) continue;
        uint32_t expected = lav_opinion(witness, lav_row_as_is(m->frame, row)).value;
        if (expected != LAV_BLANK && expected != value) return true;
    }
    return false;
}

LavStatus lav_list_violations(const LavMending *m, LavRepairs *out) {
    for (uint32_t row = 0; row < m->frame->height; row++)
        for (uint32_t column = 0; column < m->frame->width; column++)
            if (is_violated(m, row, column)) LAV_PUSH(m->result, &out->violations, (LavCellPlace){row, column});
    return lav_arena_status(m->result, m->err);
}
