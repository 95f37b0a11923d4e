/* Attributes' names, compared word by word. */
#ifndef LAV_ALIGN_NAME_H
#define LAV_ALIGN_NAME_H

#include "base/vec.h"

typedef struct {
    LavStr text;   /* normalised */
    double weight; /* 1, or less for a word such as "id" that any table may have */
} LavNameWord;

typedef struct {
    LAV_VEC(LavNameWord) words;
    LavStr joined, initials;
    LavStr number; /* the last that it has; may be empty */
    double weight; /* of all the words */
} LavAttributeName;

/* Of an IRI, only the local part counts. Lack of memory marks the arena. */
LavAttributeName lav_attribute_name(LavArena *arena, LavStr text);

/* From 0 to 1, and 1 only for the same name that says something. */
double lav_names_agree(const LavAttributeName *a, const LavAttributeName *b);

#endif
