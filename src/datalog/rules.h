/* Rules, from the parser by way of the checks to the evaluator. */
#ifndef LAV_DATALOG_RULES_H
#define LAV_DATALOG_RULES_H

#include "datalog/datalog.h"

enum {
    LAV_MOST_CONDITIONS = 64,
    LAV_MOST_REGISTERS = 1 + (1 + LAV_MOST_CONDITIONS) * LAV_MOST_ARGUMENTS,
    LAV_WILDCARD = 0 /* the register of "_", which never has a value */
};

typedef enum {
    LAV_ATOM_HOLDS,
    LAV_ATOM_LACKS,
    LAV_ATOM_SAME,
    LAV_ATOM_DIFFERENT,
    LAV_ATOM_BELOW,
    LAV_ATOM_AT_MOST,
    LAV_ATOM_ABOVE,
    LAV_ATOM_AT_LEAST
} LavDatalogAtomKind;

/* A rule's head, or one condition of its body. */
typedef struct {
    LavDatalogAtomKind kind;
    size_t predicate; /* among the program's uses; a comparison has none */
    size_t arity;
    uint16_t registers[LAV_MOST_ARGUMENTS];
    LavWhere where;
} LavDatalogAtom;

static inline bool lav_atom_is_comparison(const LavDatalogAtom *atom) {
    return atom->kind != LAV_ATOM_HOLDS && atom->kind != LAV_ATOM_LACKS;
}

/* Each variable and each constant of a rule has one. So a constant is just a variable that is bound from the start. */
typedef struct {
    LavSymbol constant; /* LAV_NO_SYMBOL for a variable */
    LavStr name;        /* of a variable */
    LavWhere where;     /* of its first use */
    unsigned use_count;
} LavDatalogRegister;

typedef struct {
    LavDatalogAtom head;
    LAV_VEC(LavDatalogAtom) body;
    LAV_VEC(LavDatalogRegister) registers;
} LavDatalogRule;
typedef LAV_VEC(const LavDatalogRule *) LavDatalogRules;

/* Predicates that all depend on each other, and the rules that derive them. */
typedef struct {
    LAV_VEC(size_t) predicates;
    LavDatalogRules rules;
} LavDatalogStratum;

/* Each comes after those that it reads. */
struct LavStrata {
    LavDatalogStratum *items;
    size_t count;
};

/* Refuses a rule with a variable that nothing binds. */
LavStatus lav_datalog_check_safety(const LavDatalogRule *rule, LavError **err);
/* Gives the program its strata, or refuses a cycle through negation. */
LavStatus lav_datalog_stratify(LavArena *arena, LavDatalog *program, LavDatalogRules rules, LavError **err);

#endif
