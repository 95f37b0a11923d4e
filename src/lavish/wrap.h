/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_WRAP_H
#define LAVISH_WRAP_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a steward has chosen for a field. Terms are whole IRIs. */
typedef struct {
    const char *name;    /**< of its attribute, as the draft's JSON has it */
    const char *feature; /**< NULL for none */
    bool has_via;        /**< otherwise it has the proposed lav:via, if it has the proposed feature */
    const char *const *via;
    size_t via_count;
    /** NULL for the steps that are found. Any other than theirs takes the place of them all; "?value" leaves none. */
    const char *expression;
} LavChosenAttribute;

typedef struct {
    const char *from, *relation, *to;
} LavChosenRelation;

typedef struct {
    const char *wrapper;                  /**< its name in the draft */
    const LavChosenAttribute *attributes; /**< those that are not listed stay as proposed */
    size_t attribute_count;
    const char *const *concepts; /**< these and the relations are its named graph */
    size_t concept_count;
    const LavChosenRelation *relations;
    size_t relation_count;
} LavChosenMapping;

typedef struct {
    unsigned version;
    const char *source;  /**< its name; needed, unless `bootstrap` is set */
    const char *release; /**< its lav:version; by default that after the newest */
    /** Where the caller is to save the draft, whose relative paths then start there, and not in the current folder. It
     * is an error if a file is there that is no unedited draft, unless `replace` is set. May be NULL. */
    const char *file;
    const LavTableOptions *reading; /**< the format and the records, where they are not to be found out; may be NULL */
    bool replace;
    bool
        bootstrap; /**< drafts the global graph too, and adds that to the workspace; without `file`, the wrappers too */
    /** Is asked about each attribute that is in doubt, which is otherwise commented out. May be NULL. */
    bool (*confirm)(void *context, const char *attribute, const char *reason);
    void *context;
    /** Writes one JSON object, with every field that was found, and the TriG as its member "text". That is for
     * LavReleaseOptions.text, so relative paths, also the locations, start at the workspace's root. */
    bool as_json;
    const LavChosenMapping *mappings; /**< in place of what is proposed */
    size_t mapping_count;
} LavWrapOptions;
#define LAV_WRAP_OPTIONS_INIT                                                                                          \
    { .version = 2 }

/** Writes a release for the documents at `locations`, as TriG. With none, those of the newest release are read again.
 * `out` may be NULL. What was found, and what is in doubt, also comes as notes and warnings. */
LAV_API LavStatus lav_workspace_wrap(LavWorkspace *workspace, const char *const *locations, size_t count,
                                     const LavWrapOptions *opts, FILE *out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif
