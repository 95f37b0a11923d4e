/* How like a slip of the hand one text is of another. */
#ifndef LAV_REPAIR_SLIP_H
#define LAV_REPAIR_SLIP_H

#include <stdint.h>

#include "base/str.h"

/* Each is likelier to be a mistake than those before it. */
typedef enum {
    LAV_UNLIKE,
    LAV_VARIANT, /* a few digits, marks or letters of a short word differ, as between true codes: "B12" and "B13" */
    LAV_TYPO,    /* a long word is misspelt, or a number has letters */
    LAV_RESPELT  /* only case and spaces differ */
} LavResemblance;

typedef struct {
    LavResemblance likeness;
    unsigned edits;    /* with a swap of neighbours as one; case and spaces don't count */
    unsigned length;   /* of the right text, in characters other than spaces */
    bool is_in_digits; /* the two have the same letters, and other digits */
    bool is_swap;      /* of two neighbours, and nothing else, which seldom makes another true word */
} LavTypo;

/* They are unlike if more than a third differs. */
LavTypo lav_typo(LavStr wrong, LavStr right);

/* Whether `wrong` is the start of `right`, cut inside a word after three characters or more. */
bool lav_is_cut_short(LavStr wrong, LavStr right);

/* Which characters a table's mistakes put in the place of others, as a scanner puts 0 for O, or a bad encoding "?". */
typedef struct {
    uint32_t counts[256], total;
} LavHabits;

void lav_habits_note(LavHabits *habits, LavStr wrong, LavStr right);
/* Whether they differ only where `wrong` has a character that makes up much of what was noted. */
bool lav_habits_explain(const LavHabits *habits, LavStr wrong, LavStr right);

/* Whether it is a common way to say that there is no value, such as "N/A" or "?". */
bool lav_is_placeholder(LavStr text);

#endif
