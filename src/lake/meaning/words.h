/* The words of values and of names, as the index has them: normalised, and in the singular. */
#ifndef LAV_LAKE_MEANING_WORDS_H
#define LAV_LAKE_MEANING_WORDS_H

#include "base/buf.h"
#include "base/map.h"
#include "base/vec.h"

/* The next word of normalised text; empty after the last. In scripts without spaces, each character is one. */
LavStr lav_take_normal_word(LavStr *rest);
/* Whether normalised text is one plain number. Such a value has no words. */
bool lav_is_plain_number(LavStr normalised);

/* The same for an English word and its plural. */
uint64_t lav_stem_hash(LavStr word);

typedef enum { LAV_WORD_OF_VALUE, LAV_WORD_OF_HEADER, LAV_WHOLE_HEADER, LAV_WORD_OF_PATH } LavWordPlace;

/* By which a shard lists a word's uses there. */
uint64_t lav_word_key(uint64_t stem, LavWordPlace place);

typedef struct {
    LavStr text;
    uint64_t stem;
    double weight; /* 1, or less for a name's word such as "id" or "2" that any table may have */
} LavLakeWord;
typedef LAV_VEC(LavLakeWord) LavLakeWords;

typedef struct {
    LavLakeWords parts;  /* "covid19NewCases" has covid, 19, new and cases */
    LavLakeWords others; /* by which it may be looked for: its words as they are written, and all run together */
    uint64_t whole;      /* the stem of the last */
} LavNameWords;

/* For both, lack of memory marks the arena. */
LavNameWords lav_name_words(LavArena *arena, LavStr name);
/* Adds those of a value, repeats too. */
void lav_add_value_words(LavArena *arena, LavStr value, LavLakeWords *words);

#endif
