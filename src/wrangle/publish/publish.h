/* A wrangle's result as ordinary files of the workspace: wrappers over the sources themselves, with the repairs as
 * their steps; an ontology, with the lav:prefer orders; links between duplicates; a saved query; and the rules learnt.
 */
#ifndef LAV_WRANGLE_PUBLISH_PUBLISH_H
#define LAV_WRANGLE_PUBLISH_PUBLISH_H

#include "wrangle/goal.h"
#include "wrangle/hints.h"
#include "wrangle/roles.h"

/* `f` looks at all that is known. The files and the hints are written all or none: not unless the catalog then
 * loads, nor over a file of the user's. */
LavStatus lav_publish(const LavFiring *f, const char *root, const char *name, const LavGoal *goal, LavHints *hints);
/* The workspace's, as it would be without what the wrangle has published. It is in the arena. */
LavStatus lav_model_without_wrangle(LavArena *arena, const char *root, const char *name, const LavMonitor *monitor,
                                    const LavModel **out, LavError **err);

/* Whether a wrapper or a concept is that wrangle's. */
bool lav_is_published_by(const LavName *term, const char *name);
/* Its feature's; or in a list, a number's if all its values are numbers as XSD writes them, and otherwise a string's.
 */
LavDatatype lav_published_datatype(const LavFiring *f, LavSymbol column);

/* For this folder */

typedef struct {
    const LavFiring *f;
    const char *root, *name;
    const LavGoal *goal;
    LavPool clean, settled;
    const LavTablePart *parts;      /* in the selected mapping */
    LavTexts features;              /* of the columns, as Turtle has them */
    LAV_VEC(LavDatatype) datatypes; /* of the columns */
    const char *concept;            /* that has a row each: its IRI */
    const char *record_key;         /* the feature that records' ids fill; NULL if the target has a key */
} LavPublisher;

static inline bool lav_is_published(const LavPublisher *p, const LavPoolTable *table) {
    return p->parts[table->index].kind == LAV_PART_ROWS || p->parts[table->index].kind == LAV_PART_NODE;
}

/* Whether the table's wrapper has an attribute for it. */
static inline bool lav_publishes(const LavPublisher *p, const LavPoolTable *table, size_t column) {
    LavTablePart part = p->parts[table->index];
    const LavPoolColumn *columns = p->clean.columns.items;
    return part.kind == LAV_PART_ROWS ||
           (part.kind == LAV_PART_NODE && lav_node_is_within(p->f, columns[column].node, columns[part.column].node));
}

/* The name of its source in the workspace. */
static inline const char *lav_published_source(const LavPublisher *p, LavSymbol table) {
    return LAV_PHRASE(p->f->arena, "%s_%s", p->name, lav_text_of(p->f, table));
}

LavStatus lav_publish_wrapper(LavBuf *out, const LavPublisher *p, const LavPoolTable *table);

#endif
