/* The few texts that an attribute's values are drawn from, and whether two lots are coded alike. */
#ifndef LAV_EVOLVE_CHECK_CODING_H
#define LAV_EVOLVE_CHECK_CODING_H

#include <stdint.h>

#include "base/vec.h"
#include "sketch/pattern.h"

enum { LAV_MOST_CODES = 24, LAV_LONGEST_CODE = 40 };

typedef struct {
    const char *text;
    uint64_t count;
} LavCode;
typedef LAV_VEC(LavCode) LavCodes; /* in the order of their texts */

void lav_codes_add(LavArena *arena, LavCodes *codes, LavCode more);
/* Whether there are several, and they repeat. */
bool lav_are_codes(LavCodes codes);

typedef enum {
    LAV_CODING_KEPT,     /* or there is too little to tell */
    LAV_CODING_DOUBTFUL, /* some have given way to others of their kind */
    LAV_CODING_SWAPPED,  /* all have, one for one */
    LAV_CODING_RESPELT   /* they have given way to ones that look different, as left does to L */
} LavCodingVerdict;

LavCodingVerdict lav_coding_change(LavCodes before, LavCodes now);

/* Its lav_pattern(), with one sign for a run of digits or capitals: "AB-123" has the form "A-9". It lives in `room`. */
LavStr lav_form(LavStr text, char room[static LAV_PATTERN_ROOM]);

#endif
