/* Small programs, and what they mean by the plainest method. It shares no code with the engine: a relation is a table
 * of truth values, and a rule is tried under every assignment of its variables until nothing changes. */
#ifndef LAV_TESTS_DATALOG_MODEL_H
#define LAV_TESTS_DATALOG_MODEL_H

#include <stdbool.h>

enum { PREDICATES = 6, WIDEST = 3, VALUES = 6, ROWS = VALUES * VALUES * VALUES };
enum { VARIABLES = 4, MOST_RULES = 8, LONGEST_BODY = 5 };

/* A term below VALUES is that constant. */
enum { FIRST_VARIABLE = VALUES, ANYTHING = FIRST_VARIABLE + VARIABLES };
extern const char *const model_values[VALUES];

typedef enum { POSITIVE, NEGATIVE, EQUAL, UNEQUAL, LESS, NOT_MORE, MORE, NOT_LESS } Form;

typedef struct {
    Form form;
    int predicate, arity, terms[WIDEST];
} Literal;

typedef struct {
    Literal head, body[LONGEST_BODY];
    int length;
} Rule;

/* A row's number has its values as digits, the first lowest. */
typedef struct {
    bool has[PREDICATES][ROWS];
} World;

typedef struct {
    int arities[PREDICATES], rule_count;
    Rule rules[MOST_RULES];
    World given, stated;
} Model;

bool model_is_safe(const Rule *rule);
/* False if it can't be stratified. `*rounds` is the most that added something to one stratum. */
bool model_evaluate(const Model *model, World *own, int *rounds);

#endif
