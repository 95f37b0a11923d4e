/* The shape of a text: "Dr. Núñez, 42B" has the pattern "Aa. Aa, 99A". Stored profiles depend on it. */
#ifndef LAV_SKETCH_PATTERN_H
#define LAV_SKETCH_PATTERN_H

#include "base/str.h"

enum { LAV_PATTERN_ROOM = 40 };

/* 9 for each digit, A for each capital, a for each run of other letters, and all else as it is. A long pattern is cut,
 * and ends with "…". It lives in `room`. */
LavStr lav_pattern(LavStr text, char room[static LAV_PATTERN_ROOM]);

#endif
