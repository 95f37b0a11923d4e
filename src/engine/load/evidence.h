/* What the values of a document's columns show of how it writes numbers and dates. Each value rules out the conventions
 * under which it has no reading, and a doubtful one is settled if those that remain agree on it. */
#ifndef LAV_ENGINE_LOAD_EVIDENCE_H
#define LAV_ENGINE_LOAD_EVIDENCE_H

#include "base/vec.h"
#include "term/spelling.h"

typedef struct {
    const char *text;
    unsigned line;
} LavWitness;

/* Of one column. Dates with different separators may come from different hands, so they say nothing of each other. */
typedef struct {
    const void *column; /* an attribute, or an expression whose results are read */
    char separator;     /* zero for numbers */
    LavConventions possible;
    LavWitness telling, contrary; /* the last that narrowed the conventions, and the one that left none */
    bool has_varied_endings;      /* some number doesn't end in a mark and 000 */
    bool is_integer;
    LavWitness presumed; /* the first number such as 1.234 that was read as it stands, if any was */
} LavColumnEvidence;

typedef struct {
    LavArena *arena;
    LAV_VEC(LavColumnEvidence *) columns;
    uint64_t records;     /* that were surveyed */
    bool suggests_commas; /* see LavRecord */
    bool is_whole;        /* those are all */
} LavDocumentEvidence;

/* Adds it if it is new. NULL if there is no memory. */
LavColumnEvidence *lav_evidence_of(LavDocumentEvidence *evidence, const void *column, char separator);
void lav_evidence_note(LavDocumentEvidence *evidence, LavColumnEvidence *column, LavStr text,
                       const LavReadings *readings, unsigned line);

/* The decimal marks that the column may have, given its type and the other columns. */
LavConventions lav_evidence_marks(const LavDocumentEvidence *evidence, const LavColumnEvidence *column, LavStr text);
/* Whether nothing speaks against reading the column's 1.234 as it stands. */
bool lav_evidence_allows_points(const LavDocumentEvidence *evidence, const LavColumnEvidence *column);

/* The text on which these conventions agree; none if they differ or have no reading. */
LavStr lav_agreed_reading(const LavReadings *readings, LavConventions conventions);

#endif
