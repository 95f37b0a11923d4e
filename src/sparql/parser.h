/* What the parts of the parser share.
 *
 * The first fault is the only one reported. From then on, and after running out of memory, the current token is the end
 * of the text, so every loop ends and every rule returns. A rule's result may then be NULL or incomplete. */
#ifndef LAV_SPARQL_PARSER_H
#define LAV_SPARQL_PARSER_H

#include "base/map.h"
#include "sparql/lexer.h"
#include "sparql/parse.h"

/* A set of variables, in order of first appearance. */
typedef struct {
    LavVars vars;
    LavMap names;
} LavScope;

typedef LAV_VEC(LavExpr *) LavVarUses;

/* What the SELECT, HAVING and ORDER BY clauses of one query or subquery mention. */
typedef struct {
    LavOp *group;    /* gathers the aggregates */
    LavVarUses uses; /* the variables outside aggregates */
} LavAggregation;

enum { LAV_MAX_KEYWORDS_TRIED = 64 };

typedef struct {
    LavArena *arena;
    LavError **err;
    LavStatus status;
    LavAlgebra *algebra;

    LavLexer lexer;
    LavToken token;
    const char *tried[LAV_MAX_KEYWORDS_TRIED]; /* the keywords that this token might have been */
    size_t tried_count;
    bool tried_function;
    unsigned nesting;
    size_t pattern_count;
    size_t iri_bytes; /* that prefixes and the base have added */

    LavStr base;
    LavMap vars;                 /* name to LavVar */
    LavMap blank_labels;         /* label to its variable and BGP */
    LavAggregation *aggregation; /* NULL where aggregates are not allowed */
    bool lone_expression;
    /* Reported last, since the text is valid SPARQL if nothing else is wrong. */
    const char *unknown_function;
    LavWhere unknown_function_where;
} LavParser;

/* Triples and paths that only filters separate. */
typedef struct {
    LavOp *bgp;
    LAV_VEC(LavOp *) paths;
    LavScope *scope;  /* receives their variables */
    bool is_template; /* of CONSTRUCT, which has no paths */
} LavBlock;

/* parser.c: tokens, faults and variables */

void lav_parser_start(LavParser *p, LavStr text, LavWhere start);
bool lav_parser_ok(const LavParser *p);
void lav_parser_fail(LavParser *p, LavStatus status, LavWhere where, const char *hint, const char *format, ...)
    LAV_PRINTF(5, 6);
/* "expected WHAT, found …". A better hint, drawn from the token, replaces `hint`. */
void lav_parser_expected(LavParser *p, const char *what, const char *hint);
void lav_parser_advance(LavParser *p);
/* `spelling` is a symbol, or a keyword as a hint should show it. */
bool lav_parser_at(LavParser *p, const char *spelling);
bool lav_parser_accept(LavParser *p, const char *spelling);
void lav_parser_expect(LavParser *p, const char *spelling);
void lav_parser_expect_end(LavParser *p);
/* Expect a bracket, and count the nesting. Every recursion of the grammar passes through here. */
bool lav_parser_open(LavParser *p, const char *bracket);
void lav_parser_close(LavParser *p, const char *bracket);

/* Borrows `name`. */
void lav_parser_name_var(LavParser *p, const char *name, LavVar var);
/* Finds or adds a variable. */
LavVar lav_parser_var(LavParser *p, LavStr name);
LavVar lav_parser_hidden_var(LavParser *p, const char *purpose);
const char *lav_parser_var_name(const LavParser *p, LavVar var);
bool lav_scope_has(const LavParser *p, const LavScope *scope, LavVar var);
void lav_scope_add(LavParser *p, LavScope *scope, LavVar var);
void lav_scope_add_all(LavParser *p, LavScope *scope, LavVars vars);
/* Adds the variable after AS, which must be new to the scope. */
void lav_scope_assign(LavParser *p, LavScope *scope, LavVar var, LavWhere where);

/* terms.c */

void lav_parse_prologue(LavParser *p);
bool lav_parser_at_iri(const LavParser *p);
bool lav_parser_at_number(const LavParser *p);
/* At an IRI or a literal. */
bool lav_parser_at_constant(LavParser *p);
const char *lav_parse_iri(LavParser *p);
LavTerm lav_parse_constant(LavParser *p);
LavVar lav_parse_var(LavParser *p);
/* A variable joins `scope`. */
LavSlot lav_parse_var_or_iri(LavParser *p, LavScope *scope);

/* expression.c and call.c */

LavExpr *lav_parser_expr(LavParser *p, LavExprKind kind, LavWhere where);
/* Appends `arg`, and returns `expr`; NULL if either is. */
LavExpr *lav_parser_add_arg(LavParser *p, LavExpr *expr, const LavExpr *arg);
const LavExpr *lav_parse_expression(LavParser *p);
const LavExpr *lav_parse_var_expr(LavParser *p);
/* Appends "( expression, … )" to the arguments of `expr`. */
LavExpr *lav_parse_arguments(LavParser *p, LavExpr *expr);
/* A bracketed expression or a call. */
const LavExpr *lav_parse_constraint(LavParser *p);
bool lav_parser_at_constraint(LavParser *p);

/* At a built-in function, an aggregate or EXISTS. */
bool lav_parser_at_built_in(LavParser *p);
const LavExpr *lav_parse_built_in(LavParser *p);
/* What follows the function's IRI. */
const LavExpr *lav_parse_iri_call(LavParser *p, const char *iri, LavWhere where);
/* Fails if an unknown function was called. */
void lav_parser_check_functions(LavParser *p);
/* The hidden variable of `aggregate`, which is added to `group` unless it has the same one. */
LavVar lav_parser_add_aggregate(LavParser *p, LavOp *group, LavAggregate aggregate);

/* triples.c and path.c */

/* One subject and all that is said of it. */
void lav_parse_triples(LavParser *p, LavBlock *block);
bool lav_parser_at_predicate(LavParser *p);
/* An IRI, or "a". */
const char *lav_parse_predicate(LavParser *p);
const LavPath *lav_parse_path(LavParser *p);
/* Adds the triples and paths that link the subject and object of `ends` by `path`. */
void lav_block_add_path(LavParser *p, LavBlock *block, LavTriple ends, const LavPath *path);

/* pattern.c */

/* NULL if there is no memory or the parser has failed. */
LavOp *lav_parser_op(LavParser *p, LavOpKind kind, LavWhere where, const LavOp *left);
LavOp *lav_parser_join(LavParser *p, LavOp *left, LavOp *right);
LavOp *lav_parser_extend(LavParser *p, LavWhere where, LavOp *op, LavVar var, const LavExpr *expr);
/* `op` itself if there are no conditions. */
LavOp *lav_parser_filter(LavParser *p, LavOp *op, LavExprs conditions);
/* These add the variables in scope (section 18.2.1) to `scope`. */
LavOp *lav_parse_group(LavParser *p, LavScope *scope);
LavOp *lav_parse_data_block(LavParser *p, LavScope *scope, LavWhere where);

/* select.c */

/* From SELECT to the end of the query or subquery. */
LavOp *lav_parse_select(LavParser *p, LavVars *columns, bool is_subquery);
void lav_parse_dataset(LavParser *p);
/* All that follows the pattern of another form of query. `scope` is updated. */
LavOp *lav_parse_modifiers(LavParser *p, LavOp *pattern, LavScope *scope);

/* limits.c: these fail the parser past the limits in parse.h, and return whether all is well. */

bool lav_parser_check_count(LavParser *p, size_t count, size_t most, LavWhere where, const char *what);
bool lav_parser_check_op(LavParser *p, const LavOp *op);
bool lav_parser_check_expr(LavParser *p, const LavExpr *expr);
bool lav_parser_check_path(LavParser *p, const LavPath *path, LavWhere where);

#endif
