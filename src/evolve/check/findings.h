/* What a check has found. Lack of memory marks the arena. */
#ifndef LAV_EVOLVE_CHECK_FINDINGS_H
#define LAV_EVOLVE_CHECK_FINDINGS_H

#include "base/words.h"
#include "catalog/model.h"
#include "engine/format/rows.h"

typedef enum { LAV_SEVERITY_NOTE, LAV_SEVERITY_WARNING, LAV_SEVERITY_FAULT } LavSeverity;

/* What a finding is about. All but the kind may be NULL. */
typedef struct {
    const char *kind; /* docs/check.md lists them */
    const LavSource *source;
    const LavWrapper *wrapper;
    const char *query;
    LavTexts fields;
} LavTopic;

typedef struct {
    LavTopic topic;
    LavSeverity severity;
    LavStatus status;
    LavWhere where;
    const char *message, *hint;
} LavFinding;
typedef LAV_VEC(LavFinding) LavFindingList;

typedef struct {
    LavArena *arena;
    bool strict; /* a warning is a fault */
    LavFindingList all;
    LavMap said;
    LavMonitor monitor; /* for the work: its warnings become findings on `topic` */
    LavTopic topic;
} LavFindings;

/* NULL if there is no memory. */
LavFindings *lav_findings_new(LavArena *arena, bool strict, const LavMonitor *outer);

static inline LavTopic lav_topic_of(const char *kind, const LavWrapper *wrapper) {
    return (LavTopic){kind, wrapper->source, .wrapper = wrapper};
}

/* The same, about one of its fields. */
LavTopic lav_topic_of_field(LavArena *arena, const char *kind, const LavWrapper *wrapper, const char *field);

/* For a message: as lav_first_of(), with each in quotes. */
const char *lav_first_literals(LavArena *arena, LavTexts texts, size_t most);

/* Copies the texts. What has been said of a place is not said again. */
void lav_findings_add(LavFindings *findings, LavFinding finding);
/* Takes the errors of a step that gave `status`, as faults on `findings->topic`, and leaves NULL. Fails only if there
 * is no going on, and then hands them to `err`. */
LavStatus lav_findings_take(LavFindings *findings, LavStatus status, LavError **errors, LavError **err);

/* How many of those from `first` on are at least so severe. */
size_t lav_findings_count(const LavFindings *findings, size_t first, LavSeverity severity);
/* Gives the faults to `err` and the rest to the outer monitor. Returns the status of the first fault. */
LavStatus lav_findings_tell(const LavFindings *findings, LavError **err);
/* A row for each, with files named from `root`. */
LavStatus lav_findings_rows(const LavFindings *findings, const char *root, LavRows **out, LavError **err);

#endif
