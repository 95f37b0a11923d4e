/* Splitting a topic so that its tables are easy to reach.
 *
 * Somebody who wants a table sees only labels. They follow one with a chance that grows with the weight which its words
 * have in that table, and then must still pick the table among those behind it. So a split is judged by the chance of
 * the right label, against the size of what is left. Of several splits, each refined while that helps, the best is
 * taken.
 */
#ifndef LAV_LAKE_TOPICS_SPLIT_H
#define LAV_LAKE_TOPICS_SPLIT_H

#include "lake/topics/gist.h"

enum { LAV_LABEL_WORDS = 3, LAV_MOST_BRANCHES = 32 };

typedef struct {
    uint32_t words[LAV_LABEL_WORDS], word_count; /* none for the tables that fit no label */
    uint32_t size;
} LavBranch;

typedef struct {
    LavBranch branches[LAV_MOST_BRANCHES + 1]; /* some may be empty */
    uint8_t *choices;                          /* each table's branch */
    double reach;
} LavSplit;

/* `taken` are the words of the labels above. Lack of memory marks the arena. */
LavSplit lav_split_topic(LavArena *arena, const LavGist *tables, size_t count, LavIds taken, const LavMonitor *monitor);

#endif
