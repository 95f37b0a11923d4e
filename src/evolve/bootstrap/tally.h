/* What all the values of a column have in common, learnt one at a time. Lack of memory marks the arenas. */
#ifndef LAV_EVOLVE_BOOTSTRAP_TALLY_H
#define LAV_EVOLVE_BOOTSTRAP_TALLY_H

#include "align/words.h"
#include "evolve/wrap/dates.h"
#include "profile/reading.h"

/* A zeroed one has seen nothing. */
typedef struct {
    uint64_t values;
    size_t shortest, longest;

    LavConventions refuted; /* those under which some value is no number */
    LavType number[LAV_CONVENTIONS];
    bool has_marks;    /* a number depends on the decimal mark */
    bool doubts_point; /* and the point may not be assumed */
    bool is_respelt;   /* a number is written otherwise than its type would, as 12.0 is */
    bool is_ornate;    /* and by more than such a .0, as 1,200 is */
    uint64_t codes;    /* values that are numbers only if their E starts an exponent */
    double least, greatest;

    bool is_no_truth, is_no_moment, has_time;
    LavTexts witnesses;       /* the values that have called for a pattern, or ruled one out */
    LavDateReadings readings; /* that read all values */
} LavTally;

/* Programs that hold integers with gaps as reals write 12 as 12.0. */
static inline LavStr lav_without_point_zero(LavStr text) {
    if (text.length > 2 && memcmp(text.data + text.length - 2, ".0", 2) == 0) text.length -= 2;
    return text;
}

/* Counts one of the values of `cell`. */
void lav_tally_add(LavArena *arena, LavArena *scratch, LavTally *tally, LavStr text, const LavField *cell,
                   bool suggests_commas);

/* Whether one of the words is in `list`. */
static inline bool lav_mentions(LavTexts name, const char *list) {
    LAV_EACH (word, name)
        if (lav_word_is_in(word, list)) return true;
    return false;
}

typedef struct {
    LavType type; /* that reads every value and loses nothing; none if there are no values */
    LavTexts date_formats;
    char decimal_mark;
    const char *remark; /* why it is text, if it looks like something else; may be NULL */
} LavVerdict;

/* `name` is the column's words. */
LavVerdict lav_tally_verdict(LavArena *arena, const LavTally *tally, LavTexts name);

#endif
