/* Following a path through a tree, which was built with a shape that has the path. */
#ifndef LAV_SOURCE_JSON_SELECT_H
#define LAV_SOURCE_JSON_SELECT_H

#include "source/json/path.h"

/* The work on one record, or on one member that a filter tests. After a fault, results mean nothing. */
typedef struct {
    LavScan *scan;
    const LavJsonPath *path; /* to blame */
    unsigned line;
    LavJsonValue *document; /* what $ is in a filter */
    uint64_t document_position;
    uint64_t steps;
    LavStatus status;
} LavJsonWork;

enum { LAV_JSON_MOST_STEPS = 100000000 };

/* "the JSONPath … CAUSE", unless the work has failed already. */
void lav_json_give_up(LavJsonWork *work, const char *cause, const char *hint);
void lav_json_give_up_on_size(LavJsonWork *work);

/* False if the work must end. */
static inline bool lav_json_spend(LavJsonWork *work, uint64_t steps) {
    if ((work->steps += steps) > LAV_JSON_MOST_STEPS) lav_json_give_up_on_size(work);
    return work->status == LAV_OK;
}

/* Receives the nodes that a path selects, in the RFC's order. */
typedef struct LavJsonNodes {
    /* NULL is a gap: of several members that were asked for, one gave nothing. */
    void (*take)(struct LavJsonNodes *nodes, LavJsonValue *value);
    size_t count;   /* which `take` advances */
    bool is_list;   /* the path came to a segment that can select several */
    bool is_vacant; /* it came to null or an empty list: there is no value here, but the field isn't gone */
} LavJsonNodes;

void lav_json_select(LavJsonWork *work, LavJsonPath *path, LavJsonValue *start, LavJsonNodes *nodes);

/* Whether a filter of `segment` selects `member`. */
bool lav_json_filter_selects(LavJsonWork *work, LavJsonSegment *segment, LavJsonExpr *filter, LavJsonValue *member);

#endif
