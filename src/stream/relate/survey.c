#include "stream/relate/survey.h"

#include <math.h>

#include "base/words.h"

static void add_ties(LavArena *arena, LavStreamSurvey *survey, const LavStreamPair *pair, size_t left, size_t right) {
    for (LavKinKind kind = 0; kind < LAV_KIN_KINDS; kind++) {
        LavStreamKinship kinship = lav_stream_kinship(arena, pair, kind, survey->threshold);
        if (kinship.holds)
            LAV_PUSH(arena, &survey->ties,
                     (LavStreamTie){left, right, kind, kinship, lav_kinship_text(arena, pair, &kinship)});
    }
}

LavStreamSurvey lav_survey_streams(LavArena *arena, const LavStreamHistory *history, LavInterval when,
                                   double threshold) {
    LavStreamSurvey survey = {.history = history, .when = when, .threshold = threshold};
    const LavStreamPortrait *portraits = lav_stream_portraits(arena, history, when);
    for (size_t left = 0; portraits && left < history->streams.count; left++) {
        for (size_t right = left + 1; right < history->streams.count; right++) {
            LavStreamPair pair = lav_stream_pair(arena, &portraits[left], &portraits[right]);
            if (pair.likeness && LAV_PUSH(arena, &survey.pairs, pair)) add_ties(arena, &survey, &pair, left, right);
        }
    }
    return survey;
}

static void list_tie(const LavStreamSurvey *survey, const LavStreamTie *tie, LavListing *rows) {
    lav_list_text(rows, survey->history->streams.items[tie->left]->name);
    lav_list_text(rows, survey->history->streams.items[tie->right]->name);
    lav_list_text(rows, lav_kin_names[tie->kind]);
    lav_list_score(rows, tie->kinship.score);
}

void lav_survey_list_ties(const LavStreamSurvey *survey, LavListing *rows) {
    LAV_EACH (tie, survey->ties) {
        lav_list_interval(rows, survey->when);
        list_tie(survey, &tie, rows);
        lav_list_text(rows, lav_joined(rows->arena, tie.kinship.on));
        for (size_t side = 0; side < 2; side++) lav_list_text(rows, lav_joined(rows->arena, tie.kinship.adds[side]));
    }
}

void lav_survey_describe(LavArena *arena, const LavStreamSurvey *survey, LavBuf *out) {
    LavListing rows = {arena, LAV_COLUMNS("left", "right", "relation", "score", "on"), {0}};
    LAV_EACH (tie, survey->ties) {
        list_tie(survey, &tie, &rows);
        lav_list_text(&rows, tie.detail);
    }
    lav_buf_printf(out, "From %s%s\n", lav_interval_text(arena, survey->when),
                   rows.cells.count ? "\n" : ", no streams are related");
    if (rows.cells.count) lav_listing_align(&rows, 0, "", out);
}

static void list_traits(const LavStreamSurvey *survey, const LavStreamPair *pair, size_t left, size_t right,
                        LavListing *rows) {
    LavTraitLikeness likeness = lav_stream_pair_at(pair, left, right);
    for (int is_join = 0; is_join < 2; is_join++) {
        double score = is_join ? likeness.containment : likeness.similarity;
        if (score < survey->threshold) continue;
        lav_list_interval(rows, survey->when);
        for (size_t side = 0; side < 2; side++) {
            lav_list_text(rows, pair->sides[side]->name);
            lav_list_text(rows, pair->sides[side]->traits.items[side ? right : left].name);
        }
        lav_list_text(rows, is_join ? "joinable" : "similar");
        lav_list_score(rows, score);
        is_join ? lav_list_count(rows, (uint64_t)llround(likeness.shared)) : lav_list_text(rows, NULL);
    }
}

void lav_survey_list_traits(const LavStreamSurvey *survey, LavListing *rows) {
    LAV_EACH (pair, survey->pairs)
        for (size_t left = 0; left < pair.sides[0]->traits.count; left++)
            for (size_t right = 0; right < pair.sides[1]->traits.count; right++)
                list_traits(survey, &pair, left, right, rows);
}
