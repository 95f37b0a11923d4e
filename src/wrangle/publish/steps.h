/* The steps that take an attribute from a field's values to those that the wrangle gave its records.
 *
 * What depends on the value alone is a lav:recode, and so holds for records yet to come. Every other change is a patch:
 * a second attribute recodes the record's id to "|was:OLD|now:NEW|", and an expression takes NEW while the value is
 * still OLD. Where some records lack an identifier, they are found by the most varied field, and the
 * id goes before OLD. Records that are left out are marked in the same way. */
#ifndef LAV_WRANGLE_PUBLISH_STEPS_H
#define LAV_WRANGLE_PUBLISH_STEPS_H

#include "wrangle/publish/publish.h"
#include "wrangle/raw.h"

typedef struct {
    LavStr from, to;
} LavRecodePair;
typedef LAV_VEC(LavRecodePair) LavRecodePairs;

/* A table, as its wrapper reads it. */
typedef struct {
    const LavPublisher *p;
    const LavPoolTable *table;
    LavRawTable raw;
    LavRawField anchor;           /* the identifier, or else the most varied field */
    const LavSymbol *identifiers; /* that field's values; NULL if there is none */
    bool has_digests;             /* some records are known by those */
    const char *id;               /* an expression for a record's */
    const char *mark;             /* a character that no value has */
} LavPublishedTable;

typedef struct {
    LavSymbol field; /* empty for none */
    LavRecodePairs recode, patches;
    const char *expression; /* NULL for none */
} LavAttributeSteps;

/* `patch_name` is what the second attribute is to be called. Lack of memory marks the firing's arena. */
LavAttributeSteps lav_attribute_steps(const LavPublishedTable *t, size_t column, const char *patch_name);

/* Its expression is true for the records that are kept, and NULL if all are. */
LavAttributeSteps lav_filter_steps(const LavPublishedTable *t, const char *patch_name);

#endif
