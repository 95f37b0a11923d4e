/* Small plans over one table, which has a column of each domain. */
#ifndef LAV_TESTS_DIALECT_PLANS_H
#define LAV_TESTS_DIALECT_PLANS_H

#include "engine/sql/ability.h"
#include "engine/sql/sql.h"
#include "unit/unit.h"

/* Its columns. Only ID is complete. PRICE has two digits after the point and FINE has 30; ODD may be NaN or -0, and
 * RAW may have a NUL. */
typedef enum { ID, PRICE, FINE, WEIGHT, ODD, NAME, RAW, TERM, BORN, ANYTHING } Field;

extern LavBuilder builder;

/* A case whose tests each start with a fresh builder. */
TCase *plan_case(Suite *suite, const char *name);
void add_ability_tests(Suite *suite);
void add_domain_tests(Suite *suite);
void add_writer_tests(Suite *suite);

#define LIST_OF(Type, ...)                                                                                             \
    { .items = (Type[]){__VA_ARGS__}, .count = LAV_COUNT(((Type[]){__VA_ARGS__})) }
#define SCALARS(...) kept((LavScalars)LIST_OF(const LavScalar *, __VA_ARGS__))
#define APPLY(kind, ...) lav_apply(&builder, LAV_SCALAR_##kind, SCALARS(__VA_ARGS__))
#define COMBINE(kind, ...) combine(LAV_REL_##kind, (LavRels)LIST_OF(const LavRel *, __VA_ARGS__))

LavScalars kept(LavScalars scalars);
const LavScalar *text(const char *string);
const LavScalar *real(double number);
const LavScalar *integer(int64_t number);
const LavScalar *exists(const LavRel *rel);

const LavRel *scan(void);
/* The column that `rel` defines at this place. */
const LavScalar *at(const LavRel *rel, size_t index);
const LavRel *where(const LavRel *input, const LavScalar *condition);
const LavRel *order(const LavRel *input, LavScalars keys);
/* `rel` with a definition for each value. */
const LavRel *define(LavRel rel, const LavRel *input, LavScalars values);
const LavRel *project(const LavRel *input, LavScalars values);
/* A join without conditions, or a union or a recursion of projections. */
const LavRel *combine(LavRelKind kind, LavRels inputs);
/* A recursion from the integer 1, with so many steps to a PRICE. */
const LavRel *recursion(size_t steps);

/* Such as "exact 3.2", "real" or "odd text". */
const char *domain_text(LavDomain domain);

#endif
