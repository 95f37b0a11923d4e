/* The description of a subject, for people. Lack of memory marks the subject's arena or the text. */
#ifndef LAV_API_SHOW_PAGE_H
#define LAV_API_SHOW_PAGE_H

#include "api/show/subject.h"
#include "engine/format/grid.h"

/* Sections, each a title, some facts and a table. */
typedef struct {
    const LavSubject *subject;
    LavArena *arena;
    LavBuf text;
    LavGrid facts; /* of the open section, not yet in the text */
} LavPage;

/* Starts a section; lav_page_named() with the label and the comment too. */
void lav_page_section(LavPage *page, const char *kind, const char *name);
void lav_page_named(LavPage *page, const char *kind, const LavName *id);
/* A NULL value is left out. */
void lav_page_fact(LavPage *page, const char *key, const char *value);
/* A grid that has only its heading. `names` ends with NULL. */
LavGrid lav_page_table(LavPage *page, const char *const *names);
/* Ends the section. A table without rows, or NULL, is left out, and so is a column without values. */
void lav_page_end(LavPage *page, LavGrid *table);

/* The global graph */
void lav_show_concept(LavPage *page, const LavConcept *concept);
void lav_show_feature(LavPage *page, const LavFeature *feature);
void lav_show_relation(LavPage *page, const LavRelation *relation);

/* The source graph */
void lav_show_source(LavPage *page, const LavSource *source);
void lav_show_wrapper(LavPage *page, const LavWrapper *wrapper);
/* What is done to an attribute's text, in order. */
LavTexts lav_list_steps(LavPage *page, const LavWrapper *wrapper, const LavAttribute *attribute);
/* The same as one text. */
const char *lav_show_steps(LavPage *page, const LavWrapper *wrapper, const LavAttribute *attribute);

#endif
