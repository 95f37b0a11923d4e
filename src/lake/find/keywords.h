/* The tables that have some words, in their headers, their paths or their values. */
#ifndef LAV_LAKE_FIND_KEYWORDS_H
#define LAV_LAKE_FIND_KEYWORDS_H

#include "lake/find/hits.h"

/* A table that has more of the words always comes first. A hit's score is from 0 to 1, and its detail is a text that
 * says where each word is. */
LavStatus lav_find_keywords(LavFinder *finder, const char *text, LavError **err);

#endif
