/* hints.dl: all that the user has said about a wrangle, as Datalog facts. Commands add and remove single facts, and
 * leave the rest of the file as it is. Lack of memory marks the arena. */
#ifndef LAV_WRANGLE_HINTS_H
#define LAV_WRANGLE_HINTS_H

#include "datalog/datalog.h"

#define LAV_WRANGLES_FOLDER "wrangles"
#define LAV_HINTS_FILE "hints.dl"

typedef struct {
    LavStatedFact fact; /* without text or place if it is new */
    bool is_forgotten;
} LavHint;

typedef struct {
    LavArena *arena;
    LavSymbols *symbols;
    const char *path;
    LavStr text; /* none if there is no file yet */
    LAV_VEC(LavHint *) all;
} LavHints;

static inline bool lav_hint_is(const LavHint *hint, const char *name) {
    return !hint->is_forgotten && strcmp(hint->fact.name, name) == 0;
}

/* Its first argument is then the name, and its last the location. */
static inline bool lav_hint_names_table(const LavHint *hint) {
    return lav_hint_is(hint, "source") || lav_hint_is(hint, "context");
}

static inline const char *lav_hint_text(const LavHints *hints, const LavHint *hint, size_t argument) {
    return lav_symbol_text(hints->symbols, hint->fact.tuple[argument]).data;
}

/* Fills in the rest from the first three, and refuses rules, and facts that no hint may state. */
LavStatus lav_hints_read(LavHints *hints, LavError **err);
/* Unless it is there already. */
void lav_hints_add(LavHints *hints, const char *name, const LavSymbol *tuple, size_t arity);
#define LAV_HINT(hints, name, ...)                                                                                     \
    lav_hints_add(hints, name, (const LavSymbol[]){__VA_ARGS__}, LAV_COUNT(((const LavSymbol[]){__VA_ARGS__})))
/* Undoes all since the file was read. */
void lav_hints_revert(LavHints *hints);
/* Writes the file if it differs, and reads it anew. */
LavStatus lav_hints_save(LavHints *hints, LavError **err);

/* The fact as it would be written, and a few characters that depend only on that. */
const char *lav_hint_written(const LavHints *hints, const LavHint *hint);
const char *lav_hint_id(const LavHints *hints, const LavHint *hint);

#endif
