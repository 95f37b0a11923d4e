/* Part of lavish.h, which is the header to include.
 *
 * A revision stands for the text that a caller has read. A change that is given another than the present one is
 * LAV_ERR_CONFLICT, so no update is lost. Changes wait for each other, across processes too. */
#ifndef LAVISH_EDIT_H
#define LAVISH_EDIT_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Saved queries */

typedef struct LavSavedQuery {
    const char *name; /**< its path below queries/, with its extension only if two files would share the name */
    const char *file; /**< from the workspace's root */
    const char *text;
    const char *revision;
    bool is_walk;
    const struct LavSavedQuery *next; /**< in a list */
} LavSavedQuery;

/** Lists them by name. `*out` is the first, or NULL if there is none. */
LAV_API LavStatus lav_workspace_saved_queries(LavWorkspace *workspace, LavSavedQuery **out, LavError **err);
/** `name` is never taken for a path. It is LAV_ERR_QUERY if it is unknown or ambiguous. */
LAV_API LavStatus lav_workspace_saved_query(LavWorkspace *workspace, const char *name, LavSavedQuery **out,
                                            LavError **err);
/** Saves a query in which `check` finds no fault, as NAME.walk or NAME.rq. `revision` is NULL for a new one. */
LAV_API LavStatus lav_workspace_save_query(LavWorkspace *workspace, const char *name, const char *text,
                                           const char *revision, LavSavedQuery **out, LavError **err);
/** `name` is the whole one, and LAV_ERR_QUERY if it is unknown. Without `revision`, any will do. */
LAV_API LavStatus lav_workspace_delete_query(LavWorkspace *workspace, const char *name, const char *revision,
                                             LavError **err);
/** With those after it. */
LAV_API void lav_saved_query_free(LavSavedQuery *query);

/* The global graph */

typedef enum { LAV_EDIT_ADD = 0, LAV_EDIT_CHANGE = 1, LAV_EDIT_REMOVE = 2 } LavEditAction;
typedef enum { LAV_EDIT_CONCEPT = 0, LAV_EDIT_FEATURE = 1, LAV_EDIT_RELATION = 2 } LavEditKind;
typedef enum { LAV_KEY_UNCHANGED = 0, LAV_KEY_JOINED = 1, LAV_KEY_LEFT = 2 } LavKeyChange;

/** Terms are IRIs, prefixed names or bare names. What is NULL stays as it is, and the empty text removes it. */
typedef struct {
    LavEditAction action;
    LavEditKind kind;
    const char *term;
    const char *concept_name; /**< a feature's concept, to which a change moves it; or where a relation starts */
    const char *target;       /**< where a relation ends */
    const char *rename;       /**< the old name keeps working */
    const char *new_target;
    const char *label, *comment;
    const char *datatype;
    const char *iri_template;
    LavKeyChange key;
    const char *const *parents; /**< all the concepts directly above a concept; it ends with NULL */
} LavEdit;

typedef struct {
    unsigned version;     /**< of the edits too */
    const char *revision; /**< as in the graph's outline; without one, any will do */
    bool dry_run;         /**< nothing is written */
} LavEditOptions;
#define LAV_EDIT_OPTIONS_INIT                                                                                          \
    { .version = 1 }

enum { LAV_REVISION_SIZE = 17 };

/** Makes the edits in order, all or none, as small changes to the ontologies' text. They are refused if they would
 * break a wrapper or a saved query. `diff` gets a unified diff, and `revision` the present one; either may be NULL.
 * Like lav_workspace_load(), it must have the workspace to itself. */
LAV_API LavStatus lav_workspace_edit(LavWorkspace *workspace, const LavEdit *edits, size_t count,
                                     const LavEditOptions *opts, FILE *diff, char revision[LAV_REVISION_SIZE],
                                     LavError **err);

#ifdef __cplusplus
}
#endif

#endif
