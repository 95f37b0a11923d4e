/* A hierarchy of topics over some of a lake's tables, after RONIN (Ouellette et al., 2021; Nargesian et al., 2020). */
#ifndef LAV_LAKE_TOPICS_TOPICS_H
#define LAV_LAKE_TOPICS_TOPICS_H

#include "lake/lake.h"

/* It has either topics below it, or tables of its own. */
typedef struct {
    uint32_t label; /* in `labels`; empty for the root */
    uint32_t first_child, child_count;
    uint32_t first_table, table_count; /* all at any depth below it */
} LavLakeTopic;

typedef struct {
    LAV_VEC(LavLakeTopic) topics; /* the root first */
    LAV_VEC(uint32_t) tables;
    LAV_VEC(char) labels;
} LavTopicTree;

/* The same tables give the same tree. With NULL it is over all, and is kept with the index. */
LavStatus lav_topics_of(LavArena *arena, const LavLake *lake, const LavIds *tables, LavTopicTree *out, LavError **err);

#endif
