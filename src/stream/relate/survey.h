/* All the relations among a history's streams in an interval. Lack of memory marks the arena. */
#ifndef LAV_STREAM_RELATE_SURVEY_H
#define LAV_STREAM_RELATE_SURVEY_H

#include "stream/profile/listing.h"
#include "stream/relate/kinship.h"

typedef struct {
    size_t left, right;
    LavKinKind kind;
    LavStreamKinship kinship;
    const char *detail;
} LavStreamTie;

typedef struct {
    const LavStreamHistory *history;
    LavInterval when;
    double threshold;
    LAV_VEC(LavStreamPair) pairs;
    LAV_VEC(LavStreamTie) ties;
} LavStreamSurvey;

LavStreamSurvey lav_survey_streams(LavArena *arena, const LavStreamHistory *history, LavInterval when,
                                   double threshold);

#define LAV_TIE_COLUMNS LAV_COLUMNS("from", "to", "left", "right", "relation", "score", "on", "left_adds", "right_adds")
#define LAV_TRAIT_COLUMNS                                                                                              \
    LAV_COLUMNS("from", "to", "left", "left_attribute", "right", "right_attribute", "relation", "score", "shared")

void lav_survey_list_ties(const LavStreamSurvey *survey, LavListing *rows);
void lav_survey_list_traits(const LavStreamSurvey *survey, LavListing *rows);
/* The ties, for people. */
void lav_survey_describe(LavArena *arena, const LavStreamSurvey *survey, LavBuf *out);

#endif
