/* A transducer: one step of wrangling. What it writes depends on nothing but the relations that it reads, so it need
 * not run again until one of those changes. */
#ifndef LAV_WRANGLE_TRANSDUCER_H
#define LAV_WRANGLE_TRANSDUCER_H

#include "base/map.h"
#include "datalog/datalog.h"

#define LAV_READY "ready"

typedef struct LavTransducer LavTransducer;

/* What lies outside the knowledge base. */
typedef struct {
    const LavMonitor *monitor;
    LavMap tables; /* each source's and context's LavTable, by its name; the relation `stamp` stands for them */
} LavSurroundings;

/* One run of a transducer; or a look at the knowledge base, which has no transducer and writes nothing. */
typedef struct {
    LavArena *arena; /* lasts for this run. Whoever started it asks whether this or the symbols' arena has failed */
    const LavTransducer *transducer;
    const LavKnowledge *in;
    LavKnowledge *out;
    const LavSurroundings *around;
    LavError **err;
} LavFiring;

typedef LavStatus LavTransduce(const LavFiring *f);

struct LavTransducer {
    const char *name;
    const char *file;    /* NULL if it is built in */
    const char *command; /* NULL unless it is a program */
    LavDatalog rules;    /* if they have LAV_READY, it runs only while that holds */
    LavTexts reads, writes;
    uint64_t digest;   /* of its definition */
    LavTransduce *run; /* NULL if its rules do the work */
};

typedef LAV_VEC(LavTransducer *) LavTransducers;

static inline const char *lav_transducer_kind(const LavTransducer *transducer) {
    return !transducer->file ? "built in" : transducer->command ? "program" : "rules";
}

/* Adds them in the order in which a first run needs them. */
LavStatus lav_built_in_transducers(LavArena *arena, LavSymbols *symbols, LavTransducers *out, LavError **err);

/* Reading and writing */

/* Its transducer has said that it reads it. */
const LavTuples *lav_input(const LavFiring *f, const char *name);

static inline LavSymbol lav_word(const LavFiring *f, const char *text) {
    return lav_symbol(f->in->symbols, lav_str(text));
}

/* To four decimal places, so that noise below those reruns nothing. */
LavSymbol lav_figure(const LavFiring *f, double number);

static inline LavStr lav_str_of(const LavFiring *f, LavSymbol symbol) {
    return lav_symbol_text(f->in->symbols, symbol);
}

static inline const char *lav_text_of(const LavFiring *f, LavSymbol symbol) {
    return lav_str_of(f, symbol).data;
}

static inline bool lav_symbol_is(const LavFiring *f, LavSymbol symbol, const char *text) {
    return lav_str_is(lav_str_of(f, symbol), text);
}

static inline double lav_figure_of(const LavFiring *f, LavSymbol symbol) {
    return lav_symbol_number(f->in->symbols, symbol);
}

/* For a count or a position that a built-in transducer wrote. */
static inline size_t lav_count_of(const LavFiring *f, LavSymbol symbol) {
    double number = lav_figure_of(f, symbol);
    return number > 0 ? (size_t)number : 0;
}

/* From 0 to 1, whatever a user's transducer wrote. */
static inline double lav_share_of(const LavFiring *f, LavSymbol symbol) {
    double number = lav_figure_of(f, symbol);
    return number > 1 ? 1 : number > 0 ? number : 0;
}

/* In quotes and on one line, as in Turtle. */
const char *lav_in_quotes(const LavFiring *f, LavStr text);
/* The same text without case, accents, spaces and mere punctuation. */
LavSymbol lav_folded(const LavFiring *f, LavSymbol symbol);

static inline LavStr lav_folded_str(const LavFiring *f, LavSymbol symbol) {
    return lav_str_of(f, lav_folded(f, symbol));
}

/* Whether it is missing, or a word that stands for that, such as "N/A". */
bool lav_says_nothing(const LavFiring *f, LavSymbol value);

/* It is told after each run of the network, for as long as it is known. */
void lav_tell_warning(const LavFiring *f, const char *advice, const char *format, ...) LAV_PRINTF(3, 4);

/* Whether memory has lasted so far. */
LavStatus lav_firing_status(const LavFiring *f);

#endif
