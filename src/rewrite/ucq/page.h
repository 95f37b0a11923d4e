/* The text of an explanation, and the notation that its sections share. What can't be made for lack of memory is left
 * empty, and the arena is marked. */
#ifndef LAV_REWRITE_UCQ_PAGE_H
#define LAV_REWRITE_UCQ_PAGE_H

#include "rewrite/ucq/supply.h"
#include "rewrite/walk/walk.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    const LavParsedQuery *query;
    bool all; /* no list is cut short */
    LavBuf text;
} LavPage;

/* Layout. Widths are in characters. */

/* As lav_format(), but never NULL. */
const char *lav_page_format(const LavPage *page, const char *format, ...) LAV_PRINTF(2, 3);
const char *lav_page_join(const LavPage *page, LavTexts items, const char *separator);
size_t lav_text_width(const char *text);
/* Adds spaces up to `column`. */
void lav_page_pad(LavPage *page, size_t column);
/* Adds as many items to a line as fit, and goes on below the first. `mark` ends each but the last. */
void lav_page_flow(LavPage *page, LavTexts items, const char *mark);
/* Adds the items to this line if they all fit, and otherwise one to a line, from `hang` columns left of the first. */
void lav_page_stack(LavPage *page, LavTexts items, size_t hang);
/* Whether a list that has `count` items may have another. */
bool lav_page_has_room(const LavPage *page, size_t count);

/* Notation */

/* A variable without its "?", or a constant. */
const char *lav_page_slot(const LavPage *page, LavSlot slot);
/* The local name of the predicate, or for a typing of the class. */
const char *lav_page_property(const LavPage *page, const LavTriple *triple);

/* What one row of a wrapper gives for a term. `atom` qualifies the attributes' names, and may be NULL. */
typedef struct {
    const char *atom;
    const LavWrapper *wrapper;
    const LavMaker *maker;
} LavReading;

/* The attribute of a literal, those of a node's key, or "#row" for a node without one. */
LavTexts lav_page_attributes(const LavPage *page, LavReading reading);
/* The same as one name, or as a tuple. */
const char *lav_page_tuple(const LavPage *page, LavReading reading);
/* The condition that it is `constant`. An IRI is taken apart into its key where it can be. */
const char *lav_page_equals(const LavPage *page, LavReading reading, LavTerm constant);

/* Sections */

void lav_page_phases(LavPage *page, const LavSupply *supply);
/* One conjunctive query, from the current column. `kept` are the variables to project. */
void lav_page_conjunctive(LavPage *page, const LavSupply *supply, LavConjunctive conjunctive, LavVars kept);
/* The factored plan of a walk's whole algebra. */
void lav_page_walk_plan(LavPage *page, LavConflicts conflicts);
/* The factored plans of some BGPs. */
void lav_page_pattern_plans(LavPage *page, const LavOp *const *bgps, size_t count, LavConflicts conflicts);

#endif
