/* A LavSearch under way. */
#ifndef LAV_API_LAKE_SEARCH_H
#define LAV_API_LAKE_SEARCH_H

#include "lake/find/union.h"
#include "source/source.h"

typedef struct {
    LavFinder finder;
    LavSearch search;
    const LavContents *contents;     /* of the subject, unless that is words */
    const LavContentsColumn *column; /* that is joined on */
} LavSearching;

/* Leaves the hits sorted. `usual_limit` stands in for a search's 0. */
LavStatus lav_search_run(LavArena *arena, const LavLake *lake, const LavSearch *search, size_t usual_limit,
                         LavSearching *out, LavError **err);

/* These read the subject into the contents. The first leaves all columns empty but those named, if any are. */
LavStatus lav_read_subject(LavSearching *s, LavTexts only, LavError **err);
LavStatus lav_read_concept(LavSearching *s, LavUnionQuery *query, LavError **err);

/* As its file is now. */
LavStatus lav_lake_document(LavArena *arena, const LavLake *lake, uint32_t table, LavDocument *out, LavError **err);
/* The line for a shell that drafts a table's first release. NULL if there is no memory. */
const char *lav_wrap_command(LavArena *arena, const LavLake *lake, uint32_t table);

#endif
