/* A walk on the global graph: what written walks, bare lists and MDM's form all become. */
#ifndef LAV_REWRITE_WALK_GRAPH_H
#define LAV_REWRITE_WALK_GRAPH_H

#include "rewrite/former.h"
#include "rewrite/walk/syntax.h"
#include "rewrite/walk/walk.h"

typedef struct {
    const LavConcept *concept;
    const char *alias;    /* NULL for the concept's ordinary node */
    const char *former;   /* the concept's name in the walk, if that is a former one */
    const char *variable; /* set by lav_walk_finish() */
    LavWhere where;
} LavWalkNode;
typedef LAV_VEC(LavWalkNode *) LavWalkNodes;

/* Steps that match together or not at all. The first part is required, and each other is optional in its parent. */
typedef struct LavWalkPart {
    struct LavWalkPart *parent;
    LavWalkNodes nodes;
} LavWalkPart;

typedef struct {
    LavWalkNode *before; /* NULL where a path begins, and so is `relation` */
    const LavRelation *relation;
    bool backward, optional;
    LavWalkNode *node;
    LavWhere where;
    LavWalkPart *part; /* set by lav_walk_finish() */
} LavWalkStep;

typedef struct {
    const LavWalkStep *step; /* where it is listed */
    const LavFeature *feature;
    const char *former; /* its name in the walk, if that is a former one */
    LavNeed need;
    LavWhere where;
    bool hidden;          /* matched, but not in the answer */
    const char *name;     /* lav_walk_finish() chooses one if there is none */
    const char *variable; /* of its values: its name, unless they are gathered */
} LavWalkColumn;

struct LavWalk {
    LavArena *arena;
    const LavModel *model;
    LavStr text;          /* none unless it was written as a walk */
    LavPrefixes prefixes; /* the model's, then those that it declares */
    LavWalkNodes nodes;
    LAV_VEC(LavWalkStep *) steps;
    LAV_VEC(LavWalkColumn *) columns;
    LAV_VEC(LavWalkPart *) parts;
    LavModifiers modifiers;
    LavReminder *reminder;
};

/* Building. These return NULL if there is no memory or an argument other than `alias` is NULL. */

/* Finds or makes the node. */
LavWalkNode *lav_walk_node(LavWalk *walk, const LavConcept *concept, const char *alias, LavWhere where);
LavWalkStep *lav_walk_step(LavWalk *walk, LavWalkStep step);
/* The first step that reaches `node`, or else a new path that begins there. */
LavWalkStep *lav_walk_visit(LavWalk *walk, LavWalkNode *node);
/* Adds `from -relation-> to`, as part of the last path where it can. */
LavWalkStep *lav_walk_link(LavWalk *walk, LavWalkNode *from, const LavRelation *relation, LavWalkNode *to,
                           LavWhere where);
LavWalkColumn *lav_walk_column(LavWalk *walk, LavWalkColumn column);

/* "owner_name", or without an owner "name", with what a variable can't hold replaced by "_". */
const char *lav_walk_variable_name(LavArena *arena, const char *owner, const char *name);
/* Sorts the steps into parts, names the variables, and checks that the paths connect and that clauses make sense. */
LavStatus lav_walk_finish(LavWalk *walk, LavError **err);

/* Checks that SPARQL can say what a finished walk does, where lav:as leaves terms out of the virtual graph. */
LavStatus lav_walk_check_aliases(const LavWalk *walk, LavError **err);

/* Whether the part is the outermost that has this node of its own. */
static inline bool lav_walk_introduces(const LavWalkPart *part, const LavWalkNode *node) {
    return !part->parent || !LAV_CONTAINS(part->parent->nodes, node);
}

bool lav_walk_gathers(const LavWalk *walk);
/* Whether a walk that gathers has a row for each instance of `node`: it carries a column that is not gathered. */
bool lav_walk_groups_by(const LavWalk *walk, const LavWalkNode *node);
bool lav_clause_reads_gathered(const LavWalk *walk, LavClause clause);

/* The paths as they would be written, with every relation named. */
void lav_walk_write_paths(LavBuf *out, const LavWalk *walk, const char *separator);

#endif
