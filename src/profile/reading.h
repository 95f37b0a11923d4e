/* What a text may be, other than text. It is read as a wrapper would read it, but only where nothing is lost by that:
 * 007 is no number. */
#ifndef LAV_PROFILE_READING_H
#define LAV_PROFILE_READING_H

#include "term/numeral.h"
#include "term/spelling.h"

/* Where all of an attribute's values fit several, the first wins: 1 and 20200301 are numbers. */
typedef enum { LAV_FAMILY_NUMBER, LAV_FAMILY_TRUTH, LAV_FAMILY_MOMENT, LAV_FAMILIES } LavTypeFamily;

enum { LAV_ANY_CONVENTION = (1U << LAV_CONVENTIONS) - 1 };

typedef struct {
    LavType type; /* the narrowest that holds it */
    LavStr text;  /* the same for equal values, whatever their types */
    double place; /* on the number line, or in Unix time; 0 for text */
} LavMeaning;

typedef struct {
    LavConventions valid;
    LavConventions usual; /* that which may be assumed if the other values don't tell; often none */
    LavMeaning under[LAV_CONVENTIONS];
} LavMeanings;

/* Digits that are no number, such as 007 or +442079460000. */
bool lav_is_code(LavStr text);
/* Reads a plain number that fits a LavScaled, without allocating. Its text lives in `room`. */
bool lav_short_number_meaning(LavStr text, char room[static LAV_NUMBER_ROOM], LavMeaning *out);

/* Under those of the conventions `wanted` that can read it. With `is_declared`, the source says that it is of the
 * family, and so it is in XSD's syntax. Results borrow from `text` or live in `arena`, which lack of memory marks. */
LavMeanings lav_meanings(LavArena *arena, LavTypeFamily family, LavStr text, LavConventions wanted, bool is_declared);
/* A meaning's text as the canonical text of `type`, which holds it. It lives in `arena`. */
LavStr lav_meaning_as(LavArena *arena, LavStr text, LavType type);
/* Negative if `a` comes first. They are of one family, and neither is NaN. */
int lav_meaning_compare(const LavMeaning *a, const LavMeaning *b);

#endif
