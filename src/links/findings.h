/* The evidence for a link between instances: as findings, and as the text that is stored. */
#ifndef LAV_LINKS_FINDINGS_H
#define LAV_LINKS_FINDINGS_H

#include "base/buf.h"
#include "base/vec.h"

typedef enum { LAV_FOUND_SAME, LAV_FOUND_SIMILAR, LAV_FOUND_OTHER } LavFoundAs;

typedef struct {
    const char *name; /* of a feature or a relation */
    bool is_inverse;
    LavStr value;
} LavFoundFact;

typedef struct {
    LavFoundAs likeness;
    LavFoundFact left, right;
} LavLinkFinding;
typedef LAV_VEC(LavLinkFinding) LavLinkFindings;

const char *lav_likeness_name(LavFoundAs likeness);
/* Adds it to the findings in `out`. Without a right value, the left one stands for both. */
void lav_finding_write(LavBuf *out, LavLinkFinding finding);
/* None unless all the text, which may be NULL, is as that writes it. Lack of memory marks the arena. */
LavLinkFindings lav_findings_read(LavArena *arena, const char *text);

#endif
