/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_WRAP_H
#define LAVISH_WRAP_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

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
} LavWrapOptions;
#define LAV_WRAP_OPTIONS_INIT                                                                                          \
    { .version = 1 }

/** Writes a release for the documents at `locations`, as TriG. With none, those of the newest release are read again.
 * `out` may be NULL. What was found, and what is in doubt, also comes as notes and warnings. */
LAV_API LavStatus lav_workspace_wrap(LavWorkspace *workspace, const char *const *locations, size_t count,
                                     const LavWrapOptions *opts, FILE *out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif
