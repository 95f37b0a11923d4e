/* The English words in the names of tables and columns. Lack of memory marks the arena, and no result is NULL. */
#ifndef LAV_ALIGN_WORDS_H
#define LAV_ALIGN_WORDS_H

#include "base/vec.h"

/* In lower case: "HTTPStatus_code2" has http, status and code2. */
LavTexts lav_words(LavArena *arena, const char *name);
/* `first`, and then `second`. */
LavTexts lav_words_after(LavArena *arena, LavTexts first, LavTexts second);
/* With the last word in the singular. */
LavTexts lav_words_singular(LavArena *arena, LavTexts words);
/* Without those that tell the files of a series apart: numbers, versions and months. */
LavTexts lav_words_lasting(LavArena *arena, LavTexts words);
/* As in orderLine, or with `is_capital` OrderLine. */
const char *lav_words_camel(LavArena *arena, LavTexts words, bool is_capital);

static inline const char *lav_last_word(LavTexts words) {
    return words.count ? words.items[words.count - 1] : "";
}

static inline LavTexts lav_words_but_last(LavTexts words) {
    return (LavTexts){words.items, words.count - (words.count > 0), 0};
}

/* Whether it is in `list`, which has a space between its words. */
bool lav_word_is_in(const char *word, const char *list);
bool lav_word_is_plural(LavArena *arena, const char *word);
/* These two go by letters, wherever the words part, so that customerid is customer_id. An ending starts at a word. */
bool lav_words_equal(LavTexts a, LavTexts b);
bool lav_words_end_with(LavTexts words, LavTexts ending);

#endif
