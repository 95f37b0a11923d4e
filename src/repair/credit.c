/* Errors strike cells one by one, so they are scattered evenly, rarely agree, and break every dependency of their
 * column alike. True exceptions, such as a second town of the same name, come in clusters, and a finer dependency
 * explains them. */
#include "repair/credit.h"

#include <math.h>

#include "repair/witness.h"
#include "sketch/mix.h"

#define UNITED_BY_CHANCE 0.05
#define NUMEROUS_BY_CHANCE 0.001
#define LONE_PER_MIXED 2.0  /* true exceptions of one row, for each cluster of several */
#define LIKE_BY_CHANCE 0.05 /* of true exceptions, those that look like slips */
#define RATE_TOLERANCE 2.0  /* errors on the left break a dependency too */
#define MOST_ERRORS 0.15    /* of a column's cells, without other evidence */
#define UNEVENNESS 0.1      /* that errors may have, in a group's variance beyond the binomial */
#define DEVIATIONS 3.0
#define GAPS_ELSEWHERE 3.0
#define MAJORITY 0.5
#define MOST_MISSING 0.2
#define FILLING_SURPRISE 12.0
#define LEAST_AGREEMENT 0.6 /* of the table with a reference */

enum { RARER = 2, FEWEST_GROUPS = 5, FEWEST_VALUES = 3, FEWEST_LESSONS = 2, PRESUMED_AGREEING = 3, PROOF = 20 };
enum { DISSENTERS_SAMPLED = 1000, FEWEST_EXPLAINED = 4, FEW_DISSENTERS = 4 };
enum { FEWEST_GARBLED = 3, MOST_GROUPS_PER_GARBLED = 10 };

/* Chernoff's bound on the chance of `count` or more, where `mean` are expected. */
static double tail(double count, double mean) {
    return count <= mean ? 1 : exp(count - mean - count * log(count / mean));
}

/* The chance that an error in the group takes its second value. Errors may well agree on a placeholder. */
static double second_share(const LavMending *m, uint32_t index, LavVotes votes) {
    const LavElectorate *column = &m->columns[index];
    if (lav_is_placeholder(lav_frame_value(m->frame, index, votes.second))) return 1;
    return fmax(1.0 / column->distinct,
                column->counts[votes.second] / (double)(column->filled - column->counts[votes.first]));
}

static bool is_mixed(const LavMending *m, uint32_t column, LavVotes votes, double rate) {
    if (votes.for_second < 2 && votes.total - votes.for_first < 2) return false;
    double dissent = votes.total - votes.for_first;
    double share = second_share(m, column, votes);
    return tail(dissent, votes.total * rate) < NUMEROUS_BY_CHANCE ||
           tail(votes.for_second - 1, votes.total * rate * share) < UNITED_BY_CHANCE / dissent * votes.for_second;
}

static bool is_rare_stray(const LavMending *m, const LavRuleWitness *witness, uint32_t value, uint32_t expected) {
    const uint32_t *counts = m->columns[witness->poll.of.right.column].counts;
    return witness->is_stray[value] && counts[expected] >= RARER * counts[value];
}

/* A swap in a code or a text cut short may well be another true value, such as "Niger" for "Nigeria". */
static bool is_garbled(const LavMending *m, uint32_t column, uint32_t value, uint32_t expected) {
    LavTypo typo = lav_typo_between(m, column, value, expected);
    return (typo.is_swap && !typo.is_in_digits) ||
           lav_is_cut_short(lav_frame_value(m->frame, column, value), lav_frame_value(m->frame, column, expected));
}

/* So they count as slips only where a good share of the groups with dissent have them. */
static bool garbles(const LavMending *m, const LavRuleWitness *witness) {
    uint32_t column = witness->poll.of.right.column, garbled = 0, dissenting = 0;
    for (uint32_t i = 0; i < witness->poll.group_count; i++) {
        LavVotes votes = witness->poll.votes[i];
        if (!votes.for_second || votes.for_first == votes.for_second) continue;
        dissenting++;
        garbled +=
            is_rare_stray(m, witness, votes.second, votes.first) && is_garbled(m, column, votes.second, votes.first);
    }
    return garbled >= FEWEST_GARBLED && garbled * MOST_GROUPS_PER_GARBLED >= dissenting;
}

static void mark_dissent(const LavMending *m, LavRuleWitness *witness) {
    const LavPoll *poll = &witness->poll;
    const LavElectorate *column = &m->columns[poll->of.right.column];
    for (uint32_t i = 0; i < poll->group_count; i++)
        witness->is_mixed[i] = is_mixed(m, poll->of.right.column, poll->votes[i], lav_failure_rate(poll->support));
    for (uint32_t row = 0; row < m->frame->height; row++) {
        uint32_t group = lav_poll_group(poll, lav_row_as_is(m->frame, row)), value = column->cells[row];
        if (group == LAV_NOT_THERE) continue;
        const LavVotes *votes = &poll->votes[group];
        column->scratch[value] += value != votes->first || votes->for_first == votes->for_second;
    }
    for (uint32_t value = 0; value < lav_frame_values(m->frame, poll->of.right.column); value++) {
        witness->is_stray[value] = 2 * column->scratch[value] > column->counts[value];
        column->scratch[value] = 0;
    }
    witness->has_garbled = garbles(m, witness);
}

LavStatus lav_mark_dissent(LavMending *m) {
    LAV_EACH (witness, m->witnesses) {
        if (!witness->authority) mark_dissent(m, witness);
        LAV_TRY(lav_check_interrupt(m->job->monitor, m->err));
    }
    return LAV_OK;
}

bool lav_seems_slip(const LavMending *m, const LavRuleWitness *witness, uint32_t value, uint32_t expected) {
    uint32_t column = witness->poll.of.right.column;
    if (value == LAV_BLANK || (!witness->authority && !is_rare_stray(m, witness, value, expected))) return false;
    if (witness->has_garbled && is_garbled(m, column, value, expected)) return true;
    LavTypo typo = lav_typo_between(m, column, value, expected);
    if (typo.likeness >= LAV_TYPO) return true;
    return !typo.is_in_digits && lav_habits_explain(&m->habits, lav_frame_value(m->frame, column, value),
                                                    lav_frame_value(m->frame, column, expected));
}

/* The table's cells, by how they stand with the rest of their groups. */
typedef struct {
    double agreeing, slips, missing;
    double others, scattered, mixed_groups; /* the last two are of the others */
    double explained;                       /* others that another column singles out */
    bool are_gaps_meant;                    /* it singles out most of the missing, so they may not apply */
    double rate;                            /* of the others */
} Record;

/* A uniform sample of the rows that it is shown. */
typedef struct {
    uint32_t rows[DISSENTERS_SAMPLED];
    uint64_t seen;
} Reservoir;

static void show(Reservoir *reservoir, uint32_t row) {
    uint64_t seen = reservoir->seen++, at = seen < DISSENTERS_SAMPLED ? seen : lav_mix(seen) % (seen + 1);
    if (at < DISSENTERS_SAMPLED) reservoir->rows[at] = row;
}

/* The share of the rows that have one and the same value somewhere, far more often than the table has it. */
static double explained_share(const LavMending *m, Reservoir *reservoir) {
    LavRowList rows = {reservoir->rows, reservoir->seen < DISSENTERS_SAMPLED ? reservoir->seen : DISSENTERS_SAMPLED};
    uint32_t most = 0;
    for (uint32_t i = 0; i < m->frame->width && rows.count >= FEWEST_EXPLAINED; i++) {
        LavVotes votes = lav_count_votes(&m->columns[i], rows);
        if (lav_is_placeholder(lav_frame_value(m->frame, i, votes.first))) continue;
        double expected = (double)rows.count * m->columns[i].counts[votes.first] / m->frame->height;
        if (votes.for_first > most && votes.for_first >= FEWEST_EXPLAINED &&
            tail(votes.for_first, expected) < NUMEROUS_BY_CHANCE / m->frame->width)
            most = votes.for_first;
    }
    return most ? most / (double)rows.count : 0;
}

/* Whether the column's missing cells are mostly in groups that have no value at all. */
static bool are_gaps_elsewhere(const LavMending *m, const LavRuleWitness *witness, Record record) {
    double in_column = m->columns[witness->poll.of.right.column].counts[LAV_BLANK] / (double)m->frame->height;
    return in_column * (record.agreeing + record.missing) > GAPS_ELSEWHERE * record.missing;
}

static Record examine(const LavMending *m, const LavRuleWitness *witness) {
    Record record = {0};
    Reservoir others = {0}, missing = {0};
    for (uint32_t row = 0; row < m->frame->height; row++) {
        LavOpinion opinion = lav_opinion(witness, lav_row_as_is(m->frame, row));
        uint32_t value = lav_frame_cell(m->frame, row, witness->poll.of.right.column);
        if (opinion.value == LAV_BLANK) continue;
        if (value == opinion.value) {
            record.agreeing++;
        } else if (value == LAV_BLANK) {
            show(&missing, row);
        } else if (lav_seems_slip(m, witness, value, opinion.value)) {
            record.slips++;
        } else {
            bool is_in_mixed = !witness->authority && witness->is_mixed[opinion.group];
            show(&others, row);
            record.scattered += !is_in_mixed && opinion.support > 1;
            record.mixed_groups += is_in_mixed ? 1.0 / (opinion.dissent + 1) : 0;
        }
    }
    record.others = (double)others.seen;
    record.missing = (double)missing.seen;
    record.explained = explained_share(m, &others) * record.others;
    record.are_gaps_meant = explained_share(m, &missing) > MAJORITY || are_gaps_elsewhere(m, witness, record);
    record.rate = (record.others + 1) / (record.agreeing + record.slips + record.others + 1);
    return record;
}

/* What the witness would have made of the corrected cells. */
typedef struct {
    double righted, filled, harmed;
} Trial;

static Trial try_on_lessons(const LavMending *m, const LavRuleWitness *witness) {
    Trial trial = {0};
    LAV_EACH (lesson, m->lessons) {
        if (lesson.column != witness->poll.of.right.column) continue;
        uint32_t group = lav_poll_group(&witness->poll, lav_row_as_is(m->frame, lesson.row));
        LavVotes votes = group == LAV_NOT_THERE ? (LavVotes){0} : witness->poll.votes[group];
        if (votes.for_first < 2 || votes.first == lesson.was) continue;
        if (votes.first != lesson.is) {
            trial.harmed += lesson.was == lesson.is;
        } else if (lesson.was == LAV_BLANK) {
            trial.filled++;
        } else {
            trial.righted += lav_typo_between(m, lesson.column, lesson.was, lesson.is).likeness < LAV_TYPO;
        }
    }
    return trial;
}

static double learnt_confidence(double hits, double harmed) {
    return hits >= FEWEST_LESSONS && hits >= 2 * harmed ? (hits + 1) / (hits + harmed + 2) : 0;
}

/* Tarone's test of whether every group has dissent at one rate. */
static bool is_even(const LavPoll *poll) {
    double rate = (poll->support.failures + 1.0) / (poll->support.checks + poll->support.groups + 2.0);
    double sum = 0, variance = 0;
    for (const LavVotes *votes = poll->votes; votes < poll->votes + poll->group_count; votes++) {
        if (votes->total < 2) continue;
        double dissent = votes->total - votes->for_first, expected = votes->total * rate;
        sum += ((dissent - expected) * (dissent - expected) - dissent * (1 - 2 * rate) - expected * rate) /
               (expected * (1 - rate));
        variance += 2;
    }
    return sum <= UNEVENNESS * poll->support.groups + DEVIATIONS * sqrt(variance);
}

/* How many more dissenters agree than errors would, in groups with too few for that to show in any one. */
static double excess_agreement(const LavMending *m, const LavRuleWitness *witness) {
    double excess = 0;
    for (uint32_t i = 0; i < witness->poll.group_count; i++) {
        LavVotes votes = witness->poll.votes[i];
        uint32_t dissent = votes.total - votes.for_first;
        if (dissent < 2 || dissent > FEW_DISSENTERS || witness->is_mixed[i]) continue;
        double pairs = dissent * (dissent - 1) / 2.0;
        excess +=
            votes.for_second - 1 - fmin(dissent - 1, pairs * second_share(m, witness->poll.of.right.column, votes));
    }
    return fmax(0, excess);
}

/* Few groups, or few values, make a tendency more likely than a law. */
static bool is_law(const LavMending *m, const LavRuleWitness *witness, Record record) {
    const LavElectorate *column = &m->columns[witness->poll.of.right.column];
    if ((record.rate > MOST_ERRORS && record.others > 1) || !is_even(&witness->poll)) return false;
    return lav_has_proved_dirty(m) ||
           (witness->poll.support.groups >= FEWEST_GROUPS && column->distinct >= FEWEST_VALUES);
}

/* `share` is how much of its dissent the column's best dependency finds too. */
static LavCredit credit_in_table(const LavMending *m, const LavRuleWitness *witness, Record record, double share) {
    LavSupport support = witness->poll.support;
    Trial trial = share == 1 && lav_loosely_holds(support) ? try_on_lessons(m, witness) : (Trial){0};
    LavCredit credit = {.firm = learnt_confidence(trial.righted, trial.harmed),
                        .fills = learnt_confidence(trial.filled + trial.righted, trial.harmed)};
    if (!witness->rule->is_usual) credit.firm = 1;
    if (!lav_nearly_holds(support)) return credit;
    credit.slips = (record.slips + 1) / (record.slips + 1 + LIKE_BY_CHANCE * (record.others + 1));
    if (!is_law(m, witness, record)) return credit;
    double clustered = record.mixed_groups + record.explained + excess_agreement(m, witness);
    double errors = share * fmax(0, record.scattered - LONE_PER_MIXED * clustered);
    credit.odds = errors / (record.scattered - errors + 1);
    double exceptions = (record.others - errors) / (record.agreeing + record.others);
    if (support.surprise >= FILLING_SURPRISE && !record.are_gaps_meant &&
        record.missing <= MOST_MISSING * (record.agreeing + record.missing))
        credit.fills = fmax(credit.fills, 1 - exceptions);
    return credit;
}

/* A list of codes and names makes each a key, but is meant to be read from left to right. */
static bool reads_backward(const LavRuleWitness *witness) {
    const LavFrame *reference = witness->authority->given.frame;
    uint32_t right = lav_frame_find(reference, witness->rule->right.column);
    LAV_EACH (term, witness->rule->left) {
        uint32_t left = lav_frame_find(reference, term.column);
        if (left < right || lav_frame_values(reference, left) > lav_frame_values(reference, right)) return false;
    }
    return true;
}

/* What holds in a reference by chance fails in the table. */
static LavCredit credit_in_reference(const LavRuleWitness *witness, Record record, double share) {
    double agreeing = record.agreeing + record.slips + PRESUMED_AGREEING;
    double agreement = agreeing / (agreeing + record.others);
    if (!witness->rule->is_usual) return (LavCredit){.firm = 1};
    if (agreement < LEAST_AGREEMENT || witness->poll.support.failures) return (LavCredit){0};
    bool is_proved = record.agreeing >= PROOF && agreement >= 1 - MOST_ERRORS;
    bool is_firm = share == 1 && (is_proved || !reads_backward(witness));
    return (LavCredit){.firm = is_firm ? fmax(agreement, LAV_SURE_ENOUGH) : 0,
                       .slips = fmax(agreement, LAV_SURE_ENOUGH)};
}

static double best_rate(const LavMending *m, const LavRuleWitness *witness, const Record *records) {
    double best = 1;
    LAV_EACH (other, m->witnesses)
        if (other->poll.of.right.column == witness->poll.of.right.column && !other->authority == !witness->authority &&
            other->poll.of.right.value == LAV_NOT_THERE && (other->authority || lav_loosely_holds(other->poll.support)))
            best = fmin(best, records[other_index].rate);
    return best;
}

LavStatus lav_give_credit(LavMending *m) {
    Record *records = LAV_NEW_ARRAY(m->counted, Record, m->witnesses.count);
    if (!records) return lav_fail_nomem(m->err);
    LAV_EACH (witness, m->witnesses) {
        records[witness_index] = examine(m, witness);
        LAV_TRY(lav_check_interrupt(m->job->monitor, m->err));
    }
    LAV_EACH (witness, m->witnesses) {
        Record record = records[witness_index];
        double share = fmin(1, RATE_TOLERANCE * best_rate(m, witness, records) / record.rate);
        witness->credit = witness->authority ? credit_in_reference(witness, record, share)
                                             : credit_in_table(m, witness, record, share);
    }
    return LAV_OK;
}
