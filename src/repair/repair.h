/* Finding the wrong cells of a table, and their right values. */
#ifndef LAV_REPAIR_REPAIR_H
#define LAV_REPAIR_REPAIR_H

#include "base/monitor.h"
#include "repair/frame.h"

/* Rules */

/* A dependency, with or without conditions, or a rewriting of a column's values. It names its columns, so it serves any
 * table that has them. */
typedef struct LavRepairRule LavRepairRule;
typedef LAV_VEC(const LavRepairRule *) LavRepairRules;

/* Adds those of `text`, which has one a line. */
LavStatus lav_repair_rules_parse(LavArena *arena, LavStr text, const char *file, LavRepairRules *rules, LavError **err);
/* One line, without its end, that is read back as the same rule. NULL if there is no memory. */
const char *lav_repair_rule_text(LavArena *arena, const LavRepairRule *rule);
/* From 0 to 1; 1 for one that was parsed. */
double lav_repair_rule_confidence(const LavRepairRule *rule);

/* Adds the dependencies that hold, or nearly. A table that `is_trusted` has no errors to allow for. */
LavStatus lav_learn_dependencies(LavArena *arena, const LavFrame *frame, bool is_trusted, const LavMonitor *monitor,
                                 LavRepairRules *rules, LavError **err);

/* The right value of a cell, which may be the one that it has. An empty one is missing. */
typedef struct {
    uint32_t row, column;
    LavStr value;
} LavCorrection;
typedef LAV_VEC(LavCorrection) LavCorrections;

/* Adds rewritings that give some of the corrections, and go against none. */
LavStatus lav_learn_rewritings(LavArena *arena, const LavFrame *frame, LavCorrections corrections,
                               const LavMonitor *monitor, LavRepairRules *rules, LavError **err);

/* Repair */

/* Trusted rows, which say what a column's values may be, and what the left side of a dependency gives. */
typedef struct {
    const char *name;
    const LavFrame *frame; /* its columns meet the table's by their names */
} LavReferenceFrame;

typedef struct {
    const LavFrame *frame;
    LAV_VEC(LavReferenceFrame) references;
    LavRepairRules rules;       /* one that names a column which the table lacks is passed over */
    LavCorrections corrections; /* are made as they are, and their cells get no other change */
    bool learns;                /* more rules are learnt, from the table, the references and the corrections */
    const LavMonitor *monitor;
} LavRepairJob;

typedef struct {
    uint32_t row, column;
    LavStr before, after; /* an empty one is missing */
    const char *rule;     /* its text, or else a phrase that says why */
    double confidence;
} LavCellChange;

typedef struct {
    uint32_t row, column;
} LavCellPlace;

/* Of a column's distinct values, those that the references lack, and those of them that repair leaves. */
typedef struct {
    uint32_t column, values, lacking, staying;
    LavStr example; /* one that stays */
} LavOmissions;

typedef struct {
    LAV_VEC(LavCellChange) changes;   /* by row and column, and at most one for a cell */
    LAV_VEC(LavCellPlace) violations; /* cells on the right of a dependency that they still break */
    LAV_VEC(LavOmissions) omissions;  /* for the columns in which any stay */
    LavRepairRules rules;             /* all that were used */
} LavRepairs;

/* The frames don't change. `*out` is in `arena`, and may borrow from the job's parts. */
LavStatus lav_repair_frame(LavArena *arena, const LavRepairJob *job, LavRepairs *out, LavError **err);

#endif
