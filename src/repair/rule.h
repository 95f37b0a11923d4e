/* What is behind LavRepairRule. docs/repair.md has the language. */
#ifndef LAV_REPAIR_RULE_H
#define LAV_REPAIR_RULE_H

#include "repair/repair.h"
#include "repair/stencil.h"

#define LAV_USUALLY "usually"
#define LAV_EVERYWHERE "each"

enum { LAV_MOST_LEFT = 8 };

typedef struct {
    const char *column;
    LavStr constant; /* without data, it may have any value */
} LavRuleTerm;

struct LavRepairRule {
    LavWhere where;
    double confidence;
    LavRuleTerm right; /* the column that it changes */

    /* A dependency. */
    LAV_VEC(LavRuleTerm) left;
    bool is_usual; /* it may have true exceptions, so the table must show that a cell is wrong */

    /* A rewriting, which has no left side. */
    LavTextStencil from, to;
    bool is_everywhere;   /* `from` is plain text, which is replaced wherever it stands in a value */
    const char *receiver; /* a column whose missing cell gets `moved`; may be NULL */
    LavTextStencil moved;
};

static inline bool lav_is_rewriting(const LavRepairRule *rule) {
    return !rule->left.count;
}

/* The first of its columns that the frame lacks, or NULL. */
const char *lav_rule_lacking(const LavRepairRule *rule, const LavFrame *frame);

#endif
