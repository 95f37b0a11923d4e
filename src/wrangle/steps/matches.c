/* Match selection: from all the evidence, at most one field of each table for each column. */
#include <math.h>

#include "base/identifier.h"
#include "base/words.h"
#include "engine/format/report.h"
#include "wrangle/steps/steps.h"

#define LEAST_FOR_SOURCE 0.4
#define LEAST_FOR_CONTEXT 0.5 /* what it says is believed, so a doubtful match would do harm */
#define SECOND_HAND 0.9       /* what is left of a score that is passed on a second time */
#define JOINED 0.8            /* how far a field is the key that it can be joined to */
/* Feedback is weighed against so many values taken for right; more where other tables bear the match out. */
#define BENEFIT 2.0
#define BENEFIT_FROM_PEERS 10.0
#define LEAST_CREDIT 0.2
#define LEAST_USE 0.3
#define WELL_FILLED 0.25

enum { ROUNDS = 2 };

typedef struct {
    LavSymbol table, field, column;
    double own; /* from its evidence */
    LavTexts reasons;
    double borrowed; /* from a like field of another table */
    const char *lender;
    double credit; /* that feedback leaves it, from 0 to 1 */
    double use;    /* below 1 for a field that is nearly empty */
    size_t order;
    bool is_chosen;
} Candidate;

typedef struct {
    const LavFiring *f;
    LAV_VEC(Candidate *) candidates;
} Matcher;

static double support_of(const Candidate *c) {
    return 1 - (1 - c->own) * (1 - c->borrowed);
}

static double score_of(const Candidate *c) {
    return support_of(c) * c->credit * c->use;
}

/* NULL for one that can't be. */
static Candidate *candidate(Matcher *m, LavSymbol table, LavSymbol field, LavSymbol column) {
    const LavFiring *f = m->f;
    LAV_EACH (c, m->candidates)
        if (c->table == table && c->field == field && c->column == column) return c;
    if (!LAV_RECALL(lav_input(f, "field"), table, field) || !LAV_RECALL(lav_input(f, "column"), column) ||
        LAV_RECALL(lav_input(f, "mismatch"), table, field, column))
        return NULL;
    Candidate *c = LAV_NEW(f->arena, Candidate);
    const LavSymbol *filled = LAV_RECALL(lav_input(f, "filled"), table, field);
    double use = LEAST_USE + (1 - LEAST_USE) * fmin(1, (filled ? lav_figure_of(f, filled[2]) : 0) / WELL_FILLED);
    if (c) *c = (Candidate){.table = table, .field = field, .column = column, .order = m->candidates.count, .use = use};
    return c && LAV_PUSH(f->arena, &m->candidates, c) ? c : NULL;
}

static void add_evidence(Matcher *m, const LavSymbol *evidence) {
    const LavFiring *f = m->f;
    Candidate *c = candidate(m, evidence[0], evidence[1], evidence[2]);
    double score = lav_share_of(f, evidence[4]);
    if (!c) return;
    c->own = 1 - (1 - c->own) * (1 - score);
    LAV_PUSH(f->arena, &c->reasons,
             LAV_PHRASE(f->arena, "%s %s", lav_text_of(f, evidence[3]), lav_score_text(f->arena, score)));
}

/* `ours` and `theirs` are a table and a field each. */
static void borrow(Matcher *m, const LavSymbol *ours, const LavSymbol *theirs, double likeness) {
    const LavFiring *f = m->f;
    LAV_EACH (lender, m->candidates) {
        if (!lender->is_chosen || lender->table != theirs[0] || lender->field != theirs[1]) continue;
        double lent = likeness * lender->credit *
                      (lender->own >= LEAST_FOR_SOURCE ? lender->own : SECOND_HAND * support_of(lender));
        Candidate *c = candidate(m, ours[0], ours[1], lender->column);
        if (!c || lent <= c->borrowed) continue;
        c->borrowed = lent;
        c->lender = LAV_PHRASE(f->arena, "values like %s.%s %s", lav_text_of(f, theirs[0]), lav_text_of(f, theirs[1]),
                               lav_score_text(f->arena, lent));
    }
}

static void borrow_all(Matcher *m) {
    LAV_EACH_TUPLE (pair, lav_input(m->f, "affinity")) borrow(m, pair, pair + 2, lav_figure_of(m->f, pair[4]));
    LAV_EACH_TUPLE (pair, lav_input(m->f, "joinable")) {
        borrow(m, pair, pair + 2, JOINED);
        borrow(m, pair + 2, pair, JOINED);
    }
}

static double credit_of(const LavFiring *f, const Candidate *c) {
    const LavSymbol *tally = LAV_RECALL(lav_input(f, "tally"), c->table, c->field, c->column);
    if (!tally) return 1;
    double right = lav_figure_of(f, tally[3]) + BENEFIT + BENEFIT_FROM_PEERS * c->borrowed;
    return right / (right + lav_figure_of(f, tally[4]));
}

static int compare_candidates(const void *a, const void *b) {
    const Candidate *first = *(Candidate *const *)a, *second = *(Candidate *const *)b;
    int order = LAV_COMPARE(score_of(second), score_of(first));
    if (!order) order = LAV_COMPARE(second->borrowed, first->borrowed);
    return order ? order : LAV_COMPARE(first->order, second->order);
}

static bool is_source(const LavFiring *f, LavSymbol table) {
    return LAV_RECALL(lav_input(f, "table"), table, lav_word(f, "source")) != NULL;
}

/* The best first. */
static void choose(Matcher *m) {
    LAV_EACH (c, m->candidates) c->credit = credit_of(m->f, c);
    if (m->candidates.count)
        qsort((void *)m->candidates.items, m->candidates.count, sizeof(Candidate *), compare_candidates);
    LAV_EACH (c, m->candidates) {
        c->is_chosen = c->credit >= LEAST_CREDIT &&
                       support_of(c) >= (is_source(m->f, c->table) ? LEAST_FOR_SOURCE : LEAST_FOR_CONTEXT);
        for (size_t i = 0; i < c_index && c->is_chosen; i++) {
            const Candidate *rival = m->candidates.items[i];
            if (rival->is_chosen && rival->table == c->table &&
                (rival->field == c->field || rival->column == c->column))
                c->is_chosen = false;
        }
    }
}

static void tell_match(const LavFiring *f, const LavSymbol *field, LavSymbol column, double score, const char *why) {
    LAV_TELL(f->out, "match", field[0], field[1], column);
    LAV_TELL(f->out, "match_score", field[0], field[1], column, lav_figure(f, score), lav_word(f, why));
}

static void tell_chosen(const LavFiring *f, Candidate *c) {
    if (c->lender) LAV_PUSH(f->arena, &c->reasons, c->lender);
    if (c->credit < 1)
        LAV_PUSH(f->arena, &c->reasons, LAV_PHRASE(f->arena, "after feedback %s", lav_score_text(f->arena, c->credit)));
    tell_match(f, (LavSymbol[]){c->table, c->field}, c->column, score_of(c), lav_joined(f->arena, c->reasons));
}

/* Helpers: fields that the target lacks, but on which tables join */

static LavSymbol column_of(const LavFiring *f, const LavSymbol *field) {
    const LavSymbol *match = LAV_RECALL(lav_known(f->out, "match"), field[0], field[1]);
    return match ? match[2] : LAV_EMPTY_SYMBOL;
}

static bool has_column(const LavFiring *f, LavSymbol table, LavSymbol column) {
    LAV_EACH_TUPLE (match, lav_known(f->out, "match"))
        if (match[0] == table && match[2] == column) return true;
    return false;
}

static void add_helpers(const LavFiring *f) {
    LavMap taken = {0};
    LAV_EACH_TUPLE (column, lav_input(f, "column")) lav_reserve_name(f->arena, &taken, lav_text_of(f, column[0]));
    LAV_EACH_TUPLE (pair, lav_input(f, "joinable")) {
        LavSymbol ours = column_of(f, pair), theirs = column_of(f, pair + 2), helper = ours ? ours : theirs;
        if ((ours && theirs) || (helper && !LAV_RECALL(lav_known(f->out, "helper"), helper))) continue;
        if (!helper) {
            helper = lav_word(
                f, lav_unique_name(f->arena, &taken, lav_identifier(f->arena, lav_text_of(f, pair[1]), "key")));
            LAV_TELL(f->out, "helper", helper);
        }
        for (const LavSymbol *field = pair; field <= pair + 2; field += 2)
            if (!column_of(f, field) && !has_column(f, field[0], helper))
                tell_match(f, field, helper, JOINED, "it joins tables, and is not in the target");
    }
}

static void warn_of_gaps(const LavFiring *f) {
    const char *advice =
        "Rename it, add a source or examples, or state evidence(TABLE, FIELD, COLUMN, mine, 1) in hints.dl.";
    LAV_EACH_TUPLE (column, lav_input(f, "column")) {
        bool is_matched = false;
        LAV_EACH_TUPLE (match, lav_known(f->out, "match"))
            is_matched |= match[2] == column[0] && is_source(f, match[0]);
        if (!is_matched)
            lav_tell_warning(f, advice, "no source has a field that matches %s", lav_text_of(f, column[0]));
    }
    LAV_EACH_TUPLE (table, lav_input(f, "table"))
        if (!is_source(f, table[0]) && !LAV_RECALL(lav_known(f->out, "match"), table[0]))
            lav_tell_warning(f, "Name its columns as the target does.",
                             "no field of %s matches the target, so it is not used", lav_text_of(f, table[0]));
}

LavStatus lav_choose_matches(const LavFiring *f) {
    Matcher m = {.f = f};
    LAV_EACH_TUPLE (evidence, lav_input(f, "evidence")) add_evidence(&m, evidence);
    choose(&m);
    for (int round = 0; round < ROUNDS; round++) {
        borrow_all(&m);
        choose(&m);
    }
    LAV_EACH_TUPLE (table, lav_input(f, "table"))
        LAV_EACH_TUPLE (column, lav_input(f, "column"))
            LAV_EACH (c, m.candidates)
                if (c->is_chosen && c->table == table[0] && c->column == column[0]) tell_chosen(f, c);
    add_helpers(f);
    warn_of_gaps(f);
    return LAV_OK;
}
