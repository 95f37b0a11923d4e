/* Which release reads a document. The choice is made among all of a source's wrappers, so it is the same whichever of
 * them a query needs. */
#ifndef LAV_ENGINE_LOAD_ASSIGN_H
#define LAV_ENGINE_LOAD_ASSIGN_H

#include "engine/load/contest.h"
#include "engine/load/drift.h"

/* Two releases read one document, and both make blank nodes of one concept from it. */
typedef struct {
    const LavWrapper *older, *newer;
    const LavConcept *concept;
    const char *location; /* the first such document */
} LavOverlap;

typedef struct {
    bool undecided;          /* a document has to be probed, which only the writer does; ignore the rest, errors too */
    LavDocuments *documents; /* what each asked wrapper reads, by its index in the model */
    LavStrays *strays;       /* among those, likewise */
    size_t reached;          /* how many documents they reach */
    LAV_VEC(LavOverlap) overlaps;
    LAV_VEC(LavDrift) drifts;       /* one for each such error, in their order */
    LAV_VEC(LavFallback) fallbacks; /* of the asked wrappers. Without those whose fields are all known to lav:ignores */
} LavAssignment;

typedef struct {
    const LavModel *model;
    LavWrappers asked;
    const LavMonitor *monitor;
    const LavFetched *fetched; /* may be NULL */
    LavLedger *ledger;         /* remembers how wrappers fit documents; with NULL, every document is probed */
    bool only_looks;           /* the ledger is not ours to write */
    bool leaves_renames;       /* to the caller, who judges the fallbacks */
} LavAssignJob;

/* Reports every location of an asked wrapper that has no documents, and every document of theirs that has drifted.
 * Warns of each that has fallen back to an older release with a field that is new to its lav:ignores. */
LavStatus lav_assign(LavArena *arena, const LavAssignJob *job, LavAssignment *out, LavError **err);
void lav_warn_of_overlaps(const LavAssignment *assignment, const LavMonitor *monitor);

#endif
