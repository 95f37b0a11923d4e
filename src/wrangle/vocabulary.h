/* The relations of a wrangle's knowledge base, and who may add to each. docs/transducers.md says what they mean. */
#ifndef LAV_WRANGLE_VOCABULARY_H
#define LAV_WRANGLE_VOCABULARY_H

#include "datalog/datalog.h"

typedef enum {
    LAV_WRITTEN_BY_HINTS,  /* only as facts in hints.dl */
    LAV_WRITTEN_BY_ANYONE, /* there, or by any transducer; so its readers take nothing for granted */
    LAV_WRITTEN_BY_US
} LavAuthorship;

typedef struct {
    const char *name, *arguments;
    LavAuthorship authorship;
} LavBuiltInRelation;

/* The arguments of `verdict`: the cell; the field that it came from, and what was read there; "right", "wrong" or
 * "corrected"; and the value that is so, or the correction. */
enum {
    LAV_VERDICT_TABLE,
    LAV_VERDICT_RECORD,
    LAV_VERDICT_COLUMN,
    LAV_VERDICT_FIELD,
    LAV_VERDICT_READ,
    LAV_VERDICT_KIND,
    LAV_VERDICT_VALUE,
    LAV_VERDICT_WIDTH
};

/* Those of `repair` that follow its cell and its step. */
enum { LAV_REPAIR_BEFORE = 4, LAV_REPAIR_AFTER, LAV_REPAIR_WHY, LAV_REPAIR_CONFIDENCE };

/* Ends with one that has no name. */
extern const LavBuiltInRelation lav_built_in_relations[];

/* NULL for one of the user's own. */
const LavBuiltInRelation *lav_built_in_relation(const char *name);
/* Refuses another arity than a built-in relation has. */
LavStatus lav_check_arity(LavArena *arena, const char *name, size_t arity, LavWhere where, LavError **err);
/* Refuses a built-in relation that only others may add to. */
LavStatus lav_check_authorship(const char *name, bool is_hint, LavWhere where, LavError **err);
/* A hint for a name that may be misspelt. */
const char *lav_advise_relation(LavArena *arena, const char *name, LavTexts own);
/* Refuses a name that is neither built in nor among the user's `own`. */
LavStatus lav_check_relation_known(LavArena *arena, const char *name, LavTexts own, LavWhere where, LavError **err);

#endif
