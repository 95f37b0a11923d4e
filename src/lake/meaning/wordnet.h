/* English nouns, from WordNet's files (wndb(5)), which are searched where they lie. Only a word's usual senses count.
 */
#ifndef LAV_LAKE_MEANING_WORDNET_H
#define LAV_LAKE_MEANING_WORDNET_H

#include "base/error.h"
#include "base/vec.h"

typedef struct {
    LavStr index, data; /* empty without WordNet, which then knows nothing */
} LavWordNet;

/* With NULL for `folder`, it is $WNSEARCHDIR or else Debian's, and that one may be absent. */
LavStatus lav_wordnet_open(LavArena *arena, const char *folder, LavWordNet *out, LavError **err);

typedef LAV_VEC(LavStr) LavNouns; /* as WordNet spells them, but with spaces */

/* For both, the given texts are normalised, and lack of memory marks the arena. */

/* Without the word itself. */
LavNouns lav_synonyms(LavArena *arena, const LavWordNet *wordnet, LavStr word);

typedef struct {
    double share; /* of the examples that are of it; 0 if no kind has enough */
    LavNouns members;
} LavKind;

/* The narrowest kind of thing that most of the examples are, such as "planet" or "musical instrument". */
LavKind lav_kind_of(LavArena *arena, const LavWordNet *wordnet, LavNouns examples);

#endif
