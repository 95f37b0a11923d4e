/* The target: a list of columns, or a walk that is a tree. Its first node has a row each, and refers to the others. */
#ifndef LAV_WRANGLE_GOAL_H
#define LAV_WRANGLE_GOAL_H

#include "catalog/model.h"

typedef struct {
    const char *name;
    const LavFeature *feature; /* NULL in a list */
    size_t node;
    bool is_key;
} LavGoalColumn;

typedef struct {
    const LavConcept *concept; /* NULL in a list */
    size_t parent;
    const LavRelation *relation; /* from the parent; NULL for the first */
} LavGoalNode;

typedef struct {
    LAV_VEC(LavGoalColumn)
    columns; /* a walk's are followed, node by node, by the keys that it needs and doesn't list */
    LAV_VEC(LavGoalNode) nodes;
    const LavModel *model; /* this and the rest are NULL for a list */
    const char *walk;      /* with those keys, and with every part optional */
    /* The key of the first concept, if it is a text that the walk leaves out. Each record's id then fills it. */
    const LavFeature *local_key;
} LavGoal;

/* Whether it has a comma outside brackets, or is one word. */
bool lav_is_column_list(const char *text);
LavStatus lav_goal_of_list(LavArena *arena, const char *text, LavWhere where, LavGoal *out, LavError **err);
LavStatus lav_goal_of_walk(LavArena *arena, const LavModel *model, LavStr text, const char *file,
                           const LavMonitor *monitor, LavGoal *out, LavError **err);

#endif
