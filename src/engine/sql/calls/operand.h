/* What the files that turn SPARQL into SQL share. Types are settled here, from the shapes of a call's inputs, so the
 * SQL has only NULL to deal with. Where an engine would differ from our evaluator in any corner, there is no SQL. */
#ifndef LAV_ENGINE_SQL_CALLS_OPERAND_H
#define LAV_ENGINE_SQL_CALLS_OPERAND_H

#include "engine/sql/calls/calls.h"
#include "term/number.h"

/* Patterns, in which $1 and $2 are operands. NULL where the engine has no way. */
struct LavCallSpellings {
    const char *ends_with;
    const char *encode_for_uri;
    const char *encode, *decode; /* between text and UTF-8 */
    const char *language;        /* of a tagged term that has one */
    const char *exact_text;      /* canonical; NULL if it is a cast's, less its last zeros */
    const char *quotient;        /* of two whole decimals, without its fraction */
    const char *is_nan;
    const char *real_order;  /* sorts NaN last, and -0 with 0 */
    bool computes_infinity;  /* rather than fail, when doubles overflow, underflow or are divided by zero */
    bool sums_wide_integers; /* its sum of 64-bit integers has more bits */
};

typedef struct {
    LavArena *arena;
    const LavDialect *dialect;            /* NULL if only domains are wanted, and so no SQL is made */
    const struct LavCallSpellings *words; /* never NULL */
    const LavScalar *call;
    const LavDomain *domains;
    const char *const *texts; /* NULL to find out whether it could be written */
} LavCallWriter;

typedef enum { LAV_OPERAND_UNKNOWN, LAV_OPERAND_LITERAL, LAV_OPERAND_TAGGED, LAV_OPERAND_NODE } LavOperandKind;

/* The value of an expression. Only `sql` and `tagged` depend on the dialect. A boolean has SQL's boolean type. */
typedef struct {
    LavOperandKind kind;
    const char *sql; /* safe as an operand; NULL if it can't be written */
    LavDomain domain;
    LavDatatype datatype; /* LITERAL */
    unsigned digits;      /* the most that an INTEGER has */
    bool regular;         /* as in LavShape */
    bool resource;        /* likewise */
    LavTerm constant;     /* unbound if it is none */
    LavValue value;       /* of that, made canonical */
    /* A number whose value does not tell its term: it may be an integer among decimals, or be spelt otherwise. */
    bool loose;
    const char *tagged;   /* that term */
    const LavShape *node; /* NODE */
    size_t first_part;    /* of that, among the call's arguments */
} LavOperand;

#define LAV_NO_OPERAND ((LavOperand){.kind = LAV_OPERAND_UNKNOWN})

/* operand.c */

/* `pattern` with its operands. NULL if it or one of them is. */
#define LAV_FILL(w, pattern, ...)                                                                                      \
    lav_call_fill(w, pattern, (const char *const[]){__VA_ARGS__},                                                      \
                  sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))
const char *lav_call_fill(LavCallWriter *w, const char *pattern, const char *const *operands, size_t count);
const char *lav_call_constant(LavCallWriter *w, LavDomain domain, LavValue value);
const char *lav_call_string(LavCallWriter *w, LavStr text);
const char *lav_call_real(LavCallWriter *w, double real);
const char *lav_call_cast(LavCallWriter *w, const char *sql, LavDomain domain);
/* With just the type of `domain`, which has its values. */
const char *lav_operand_in(LavCallWriter *w, LavOperand operand, LavDomain domain);

LavOperand lav_operand(LavCallWriter *w, LavType type, LavDomain domain, const char *sql);
LavOperand lav_operand_boolean(LavCallWriter *w, const char *condition);
LavOperand lav_operand_string(LavCallWriter *w, const char *sql, bool odd);
LavOperand lav_operand_integer(LavCallWriter *w, const char *sql, unsigned digits);
LavOperand lav_operand_tagged(const char *sql);
LavOperand lav_operand_constant(LavCallWriter *w, LavTerm term);
/* Argument `index` of the call, which has a shape of one part that is no node's. */
LavOperand lav_operand_argument(LavCallWriter *w, size_t index, LavShape shape);
/* Unknown if the call has no such input. */
LavOperand lav_operand_input(LavCallWriter *w, LavVar var);

static inline LavType lav_operand_type(LavOperand operand) {
    return operand.datatype.type;
}

static inline bool lav_operand_is_constant(LavOperand operand) {
    return operand.constant.type != LAV_TYPE_NONE;
}

/* forms.c */

LavOperand lav_operand_of(LavCallWriter *w, const LavExpr *expr);
/* Its effective boolean value. */
LavOperand lav_operand_truth(LavCallWriter *w, LavOperand operand);

/* comparisons.c */

/* One in which both can be, if they are literals of like types. Otherwise MIXED. */
LavDomain lav_operands_meet(LavOperand a, LavOperand b);
/* `kind` is from LAV_EXPR_EQUAL to LAV_EXPR_GREATER_OR_EQUAL. */
LavOperand lav_operands_compare(LavCallWriter *w, LavExprKind kind, LavOperand a, LavOperand b);
/* Something that sorts as it does. */
LavOperand lav_operand_sort_key(LavCallWriter *w, LavOperand operand);

/* Functions. Each gets from one to LAV_MOST_OPERANDS known operands, as many as the function takes. */

enum { LAV_MOST_OPERANDS = 100 };

typedef struct {
    const LavExpr *expr;
    const LavOperand *args;
    size_t count;
    int variant;
} LavApplication;

typedef struct {
    const char *name; /* NULL after the last */
    LavOperand (*spell)(LavCallWriter *w, LavApplication f);
    int variant;
} LavFunctionSpelling;

extern const LavFunctionSpelling lav_number_spellings[], lav_string_spellings[], lav_term_spellings[];

/* numbers.c */

/* An integer's or a decimal's, as a decimal's. */
LavDomain lav_operand_digits(LavOperand operand);
/* Each count may be too large, for any number. */
LavDomain lav_exact_domain(unsigned whole, unsigned scale);
/* `symbol` is '+', '-', '*' or '/'. */
LavOperand lav_operands_compute(LavCallWriter *w, char symbol, LavOperand a, LavOperand b);
/* A number as a float or a double, if engines round it as we do. */
LavOperand lav_operand_as_real(LavCallWriter *w, LavOperand operand, LavType type);

/* terms.c */

/* `text` in a tagged term like `model`, whose own text comes first. */
const char *lav_call_tag(LavCallWriter *w, LavTerm model, const char *text);
/* STR() */
LavOperand lav_operand_text(LavCallWriter *w, LavOperand operand);
/* The text of a string with or without a language, and NULL for any other term. */
LavOperand lav_operand_characters(LavCallWriter *w, LavOperand operand);
LavOperand lav_operand_tag(LavCallWriter *w, LavOperand operand);
/* What is NULL only if it is unbound. */
const char *lav_operand_witness(LavCallWriter *w, LavOperand operand);
LavOperand lav_operands_same(LavCallWriter *w, LavOperand a, LavOperand b);

/* folds.c */

LavOperand lav_operand_magnitude(LavCallWriter *w, LavOperand operand);
/* Of the call, which is a fold. */
LavOperand lav_operand_fold(LavCallWriter *w);

#endif
