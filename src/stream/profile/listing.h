/* Rows in memory, cell after cell, for an outlet or for people. Texts are borrowed. Lack of memory marks the arena. */
#ifndef LAV_STREAM_PROFILE_LISTING_H
#define LAV_STREAM_PROFILE_LISTING_H

#include "stream/outlet.h"
#include "stream/profile/timeline.h"

#define LAV_COLUMNS(...) ((LavTexts){(const char *[]){__VA_ARGS__}, LAV_COUNT(((const char *[]){__VA_ARGS__})), 0})

/* Set the first two, and leave the rest zero. */
typedef struct {
    LavArena *arena;
    LavTexts columns;
    LAV_VEC(LavTerm) cells;
} LavListing;

void lav_list_term(LavListing *listing, LavTerm term);
/* The empty text, NULL and NaN are empty cells. */
void lav_list_text(LavListing *listing, const char *text);
void lav_list_real(LavListing *listing, double real);
void lav_list_score(LavListing *listing, double score);
void lav_list_count(LavListing *listing, uint64_t count);
void lav_list_time(LavListing *listing, LavTime time);
/* Two cells. */
void lav_list_interval(LavListing *listing, LavInterval when);

LavStatus lav_listing_put(const LavListing *listing, LavOutlet *outlet, LavError **err);
/* In aligned columns, from the column `first` on. */
void lav_listing_align(const LavListing *listing, size_t first, const char *indent, LavBuf *out);

/* A line that is safe for a terminal. */
void lav_display_line(LavBuf *out, const char *text);
/* "2026-03-02T08:00:00Z to 2026-03-02T09:00:00Z" */
const char *lav_interval_text(LavArena *arena, LavInterval when);

#endif
