/* From names to the global graph's terms, and back. */
#ifndef LAV_REWRITE_WALK_LOOKUP_H
#define LAV_REWRITE_WALK_LOOKUP_H

#include "rewrite/walk/graph.h"

bool lav_mentions_concept(const LavModel *model, LavMention name);
bool lav_mentions_feature(const LavModel *model, LavMention name);
/* The local name, if `name` is one that the term had before it was renamed; else NULL. */
const char *lav_mentioned_formerly(const LavModel *model, LavMention name, const LavName *id);

/* A name that is unknown, ambiguous or out of place is an error that says what could stand there. */
LavStatus lav_lookup_concept(const LavWalk *walk, LavMention name, const LavConcept **out, LavError **err);
/* Among the features that `concept` has or inherits; with NULL, among all. */
LavStatus lav_lookup_feature(const LavWalk *walk, const LavConcept *concept, LavMention name, const LavFeature **out,
                             LavError **err);
LavStatus lav_lookup_relation(const LavWalk *walk, const LavConcept *from, LavMention name, const LavConcept *to,
                              const LavRelation **out, LavError **err);

/* Whether one is the other or lies below it. */
bool lav_concepts_are_kin(const LavConcept *a, const LavConcept *b);

/* These write the shortest text that a walk reads back as the same thing. */
void lav_spell_node(LavBuf *out, const LavWalk *walk, const LavConcept *concept, const char *alias);
void lav_spell_feature(LavBuf *out, const LavWalk *walk, const LavConcept *concept, const LavFeature *feature);
void lav_spell_relation(LavBuf *out, const LavWalk *walk, const LavRelation *relation);
/* With a space on either side. */
void lav_spell_arrow(LavBuf *out, const LavWalk *walk, const LavRelation *relation, bool backward, bool optional);

/* What goes before each choice in a hint, so that it has a line to itself. */
#define LAV_CHOICE "\n  "

#endif
