/* The three ways to a walk. Each fills one that has only its arena, model and prefixes, and leaves it unfinished. */
#ifndef LAV_REWRITE_WALK_RESOLVE_H
#define LAV_REWRITE_WALK_RESOLVE_H

#include "rewrite/walk/graph.h"

LavStatus lav_walk_resolve(LavWalk *walk, const LavWrittenWalk *written, LavError **err);
/* Connects a bare list of one feature or more. */
LavStatus lav_walk_connect(LavWalk *walk, const LavWrittenFeatures *list, LavError **err);

/* Whether the query is drawn on the global graph itself, with VALUES for its columns. */
bool lav_is_mdm_form(LavArena *arena, const LavModel *model, const LavAlgebra *algebra);
LavStatus lav_walk_from_mdm(LavWalk *walk, const LavAlgebra *algebra, LavError **err);

/* The errors of paths and lists alike. `choices` are lines ready to paste. */
LavStatus lav_fail_no_route(const LavConcept *a, const LavConcept *b, LavWhere where, LavError **err);
LavStatus lav_fail_choices(LavArena *arena, LavTexts choices, LavWhere where, const char *message, LavError **err);

#endif
