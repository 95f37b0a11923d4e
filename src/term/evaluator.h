/* The inside of an evaluator, and how functions are called. Private to this folder. */
#ifndef LAV_TERM_EVALUATOR_H
#define LAV_TERM_EVALUATOR_H

#include <limits.h>

#include "term/function.h"
#include "term/numeral.h"

/* Why a result was lost, other than to a SPARQL error. */
typedef enum {
    LAV_FAULT_NONE,
    LAV_FAULT_MEMORY,
    LAV_FAULT_INTERRUPT,
    LAV_FAULT_RANGE,
    LAV_FAULT_LENGTH,
    LAV_FAULT_HELD,
    LAV_FAULT_REGEX_WORK,
    LAV_FAULT_REGEX_SIZE
} LavFault;

/* Of a string that a function makes. A few REPLACEs inside one another could otherwise fill any memory. */
enum { LAV_LONGEST_STRING = 256 << 20 };
/* The bytes of the strings of one expression, and of the aggregates of one group. */
enum { LAV_MOST_HELD = 1 << 30 };

struct LavEvaluator {
    LavArena *arena;
    const LavMonitor *monitor;
    bool loose;
    LavSpeller speller; /* may be zero */
    LavFault fault;     /* the first */
    LavWhere fault_where;
    LavBuf scratch;
    size_t accumulated;            /* the bytes held by aggregates that have no result yet */
    struct LavRegexCache *regexes; /* made on first use */
    int64_t now;                   /* Unix time, in milliseconds */
    uint64_t seed[2], draws;
    uint64_t solution; /* names the arena's present contents for BNODE(); 0 until asked */
};

/* Records the fault, and returns an unbound term. */
LavTerm lav_evaluator_fault(LavEvaluator *evaluator, LavFault fault);
/* Whether more may be added to `text`. If not, the fault is recorded. */
bool lav_evaluator_fits(LavEvaluator *evaluator, const LavBuf *text);
uint64_t lav_evaluator_random(LavEvaluator *evaluator);
/* The scratch buffer, emptied. */
LavBuf *lav_evaluator_scratch(LavEvaluator *evaluator);
/* A copy of the scratch buffer in the arena. `data` is NULL after a fault. */
LavStr lav_evaluator_keep_scratch(LavEvaluator *evaluator);

/* Every argument is bound, and there are as many as the function accepts. */
typedef struct {
    LavEvaluator *evaluator;
    LavArena *arena;
    const LavFunction *function;
    const LavTerm *args;
    size_t count;
} LavCall;

/* How the type of a result follows from those of the arguments. */
typedef enum {
    LAV_RESULT_FIXED,        /* always `type` */
    LAV_RESULT_PROMOTED,     /* the widest of the arguments' numeric types and `type` */
    LAV_RESULT_FIRST_STRING, /* a string if the first argument is one */
    LAV_RESULT_ANY_STRING    /* a string if any argument is one */
} LavResultRule;

#define LAV_ANY_COUNT UINT_MAX

struct LavFunction {
    const char *name;
    unsigned min_args, max_args;
    LavTerm (*apply)(const LavCall *call);
    LavType type;
    LavResultRule rule;
    int variant;           /* tells apart functions that share `apply` */
    unsigned numeric_args; /* a bit for each argument that a loose evaluator reads as a number */
    bool casts_to_number;
    bool unrepeatable;
};

typedef struct {
    const LavFunction *items;
    size_t count;
} LavFunctions;

extern const LavFunctions lav_term_functions, lav_number_functions, lav_string_functions, lav_regex_functions,
    lav_time_functions, lav_hash_functions, lav_cast_functions;

void lav_regex_cache_free(struct LavRegexCache *cache);

/* The standard's "string literal": with or without a language. */
static inline bool lav_term_is_text(LavTerm term) {
    return term.type == LAV_TYPE_STRING || term.type == LAV_TYPE_LANG_STRING;
}

/* A literal of the same kind as `model`. Unbound if there is no text. */
static inline LavTerm lav_term_with_text(LavTerm model, LavStr text) {
    model.text = text;
    return text.data ? model : (LavTerm){0};
}

static inline LavTerm lav_integer(LavArena *arena, int64_t integer) {
    return lav_literal_of(LAV_TYPE_INTEGER, lav_integer_text(arena, integer));
}

#endif
