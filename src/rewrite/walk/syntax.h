/* A walk as it is written, before its names are looked up. */
#ifndef LAV_REWRITE_WALK_SYNTAX_H
#define LAV_REWRITE_WALK_SYNTAX_H

#include <stdint.h>

#include "base/error.h"
#include "term/prefix.h"

typedef struct {
    const char *text; /* as written; NULL if there is no name */
    const char *iri;  /* NULL for a local name */
    LavWhere where;
} LavMention;

typedef enum { LAV_NEED_REQUIRED, LAV_NEED_OPTIONAL, LAV_NEED_GATHERED } LavNeed;

static inline const char *lav_need_mark(LavNeed need) {
    return need == LAV_NEED_OPTIONAL ? "?" : need == LAV_NEED_GATHERED ? "*" : "";
}

typedef struct {
    LavMention name;
    LavNeed need;
} LavWrittenFeature;
typedef LAV_VEC(LavWrittenFeature) LavWrittenFeatures;

typedef enum { LAV_ARROW_NONE, LAV_ARROW_FORWARD, LAV_ARROW_BACKWARD, LAV_ARROW_SHORTEST } LavArrow;

/* A node, and how it is reached from the one before. A path begins with LAV_ARROW_NONE. */
typedef struct {
    LavArrow arrow;
    LavMention relation; /* only its place for LAV_ARROW_SHORTEST */
    bool optional;
    LavMention node, alias;
    LavWrittenFeatures features;
} LavWrittenStep;

/* SPARQL text whose brackets are balanced. */
typedef struct {
    LavStr text;
    LavWhere where;
} LavClause;
typedef LAV_VEC(LavClause) LavClauses;

typedef struct {
    LavClauses conditions, order;
    int64_t offset, limit; /* -1 where there is none */
    bool distinct;
} LavModifiers;

typedef struct {
    LavPrefixes prefixes; /* those given, then those declared */
    LAV_VEC(LavWrittenStep) steps;
    LavWrittenFeatures list; /* the bare list. A name alone on its line is a step, whatever it turns out to name */
    LavModifiers modifiers;
} LavWrittenWalk;

/* `*out` borrows `text`. */
LavStatus lav_walk_read(LavArena *arena, LavStr text, const char *file, const LavPrefixes *prefixes,
                        LavWrittenWalk *out, LavError **err);

#endif
