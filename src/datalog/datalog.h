/* Datalog, with recursion, stratified negation and comparisons. docs/transducers.md has the language. */
#ifndef LAV_DATALOG_DATALOG_H
#define LAV_DATALOG_DATALOG_H

#include "base/buf.h"
#include "base/monitor.h"
#include "datalog/knowledge.h"

/* What a program does with a relation. */
typedef struct {
    const char *name;
    size_t arity;
    LavWhere where;  /* of its first use */
    bool is_read;    /* in a rule's body */
    bool is_derived; /* in a rule's head */
    bool is_stated;  /* in a fact */
} LavPredicateUse;

/* A fact as it is written. */
typedef struct {
    const char *name;
    size_t arity;
    const LavSymbol *tuple;
    LavWhere where;
    LavStr text; /* from its name to its full stop, inside the program's text */
} LavStatedFact;

typedef struct {
    LAV_VEC(LavPredicateUse) uses; /* one for each name, in the order of their coming */
    LAV_VEC(LavStatedFact) facts;
    struct LavStrata *strata; /* its rules */
} LavDatalog;

/* Refuses, with the line and the column, what is malformed, unsafe or can't be stratified, and a name with two arities.
 * The program lives in the arena of the symbols, and borrows `text` and `file`. */
LavStatus lav_datalog_parse(LavSymbols *symbols, LavStr text, const char *file, LavDatalog *out, LavError **err);

/* Evaluates it over `given`, whose relations have the program's arities unless they are empty. For each name that is
 * derived or stated, `out` gets a relation of the program's own tuples: those that its facts and rules give, whether or
 * not `given` has them too. Bodies see both. `out` starts empty, and all three have the same symbols. */
LavStatus lav_datalog_run(const LavDatalog *program, const LavKnowledge *given, const LavMonitor *monitor,
                          LavKnowledge *out, LavError **err);

/* A question is a rule's body, with or without a full stop. It is read as a program that derives LAV_ANSWER, with an
 * argument for each of `variables`: those that it names, in order, but for any that begin with "_". */
#define LAV_ANSWER "?"
LavStatus lav_datalog_parse_question(LavSymbols *symbols, LavStr text, const char *file, LavDatalog *out,
                                     LavTexts *variables, LavError **err);

/* On one line, with its full stop and no line end, so that it is read back as the same tuple. */
void lav_write_fact(LavBuf *out, const LavSymbols *symbols, const char *name, const LavSymbol *tuple, size_t arity);

#endif
