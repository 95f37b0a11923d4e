/* A repair under way: a copy of the table, which the steps change, and the evidence that they share. */
#ifndef LAV_REPAIR_MENDING_H
#define LAV_REPAIR_MENDING_H

#include "repair/poll.h"
#include "repair/slip.h"

/* No change that the table alone suggests is made with less. */
#define LAV_SURE_ENOUGH 0.9

typedef struct {
    const char *rule;
    double confidence;
    bool is_final; /* the cell is not changed again */
} LavCause;

typedef struct {
    LavReferenceFrame given;
    LavFrame *aligned;
} LavAuthority;

/* What a dependency's word is worth, for each way in which a cell may go against it. */
typedef struct {
    double firm;  /* above 0 if the user, a reference or corrections vouch for it, and then the confidence */
    double slips; /* the confidence that a rare value like its group's is a slip of that */
    double fills; /* that a missing cell should have its group's value */
    double odds;  /* that any other lone dissenter is wrong, before its group's size counts */
} LavCredit;

/* A dependency that has a say. */
typedef struct {
    const LavRepairRule *rule;
    const char *text;
    const LavAuthority *authority; /* whose rows vote; NULL for the table's own */
    LavPoll poll;
    const uint32_t *counts; /* of each value on the right, among the voters */
    uint32_t *settled;      /* for each group, what a correction says that it has, or LAV_BLANK */
    bool *is_mixed;         /* for each group, whether its dissent is too great or too united for chance errors */
    bool *is_stray;         /* for each value, whether it is outvoted in most rows that have it */
    bool has_garbled;       /* its groups show swaps in codes, or texts cut short */
    LavCredit credit;
} LavRuleWitness;
typedef LAV_VEC(LavRuleWitness *) LavRuleWitnesses;

typedef struct {
    uint32_t row, column, was, is;
} LavLesson;

typedef struct {
    LavCellPlace place;
    uint32_t value;
} LavHiddenCell;

typedef struct {
    LavArena *arena;   /* for the work */
    LavArena *result;  /* for rules and their texts */
    LavArena *counted; /* for the latest count of votes */
    const LavRepairJob *job;
    LavFrame *frame;
    LAV_VEC(LavAuthority) authorities;
    LAV_VEC(LavLesson) lessons;    /* the corrections, with what their cells had once rewritten */
    LAV_VEC(LavHiddenCell) hidden; /* placeholders, whose cells are missing for now */
    LavRuleWitnesses witnesses;
    LavRuleWitnesses *touching; /* for each column, those with it on either side */
    LavElectorate *columns;     /* as of the latest count */
    LAV_VEC(LavCause) causes;
    uint32_t **cause_of; /* by column and row, from 1; 0 for none */
    uint32_t *mended;    /* for each column, the cells that dependencies changed */
    uint32_t *slips;     /* for each column, the misspellings that were mended */
    uint32_t slip_count; /* in all */
    uint32_t typo_count; /* those that dependencies found, and that were more than case and spaces */
    LavHabits habits;
    LavError **err;
} LavMending;

LavStatus lav_mending_open(LavMending *m);
LavStatus lav_mend(LavMending *m, LavCellPlace place, uint32_t value, LavCause cause);
/* The same for a value that the cell misspells. */
LavStatus lav_mend_slip(LavMending *m, LavCellPlace place, uint32_t value, LavCause cause);
bool lav_is_final(const LavMending *m, uint32_t row, uint32_t column);
/* Whether so many slips have been found that lesser evidence will do for more. */
bool lav_has_proved_dirty(const LavMending *m);
/* The same by `typo_count`, which no guess from frequency adds to. */
bool lav_has_proved_misspelt(const LavMending *m);
LavTypo lav_typo_between(const LavMending *m, uint32_t column, uint32_t wrong, uint32_t right);
LavStatus lav_list_changes(const LavMending *m, LavRepairs *out);

#endif
