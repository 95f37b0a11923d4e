/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_RELEASE_H
#define LAVISH_RELEASE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Compares two releases of a source by their wrappers alone. Without `newer` it takes the newest, and without `older`
 * the one before `newer`. `*out` has a row for each change. */
LAV_API LavStatus lav_workspace_diff(LavWorkspace *workspace, const char *source, const char *older, const char *newer,
                                     LavRows **out, LavError **err);

/** A release that has been tried, with what it would change. Free it before its workspace. */
typedef struct LavRelease LavRelease;

typedef struct {
    unsigned version;
    bool replace; /**< a file of the same release with other contents is overwritten, not refused */
    bool force;   /**< it is registered even if a saved query breaks */
    /** May be NULL. Is asked of each older wrapper whose last good rows would leave the answers, and says whether to
     * freeze it as part of the release. `rows` is how many would: zero if its documents have changed, but the release
     * repeats them all for now. */
    bool (*wants_freeze)(void *context, const char *wrapper, uint64_t rows);
    void *context;
    /** TriG, in place of a file. Its relative paths start at the workspace's root, and its errors are in "<draft>"
     * there. It is registered only if the catalog is still as it was tried, and is otherwise LAV_ERR_CONFLICT. */
    const char *text;
    /** May be NULL. What lav_release_revision() gave for an earlier try of `text`, since which the catalog must not
     * have changed. `replace` needs one whose report said that it overwrites this file. */
    const char *revision;
} LavReleaseOptions;
#define LAV_RELEASE_OPTIONS_INIT                                                                                       \
    { .version = 2 }

/** Validates the wrappers in `file`, reads their documents, and measures their impact. Nothing is written. */
LAV_API LavStatus lav_release_try(LavWorkspace *workspace, const char *file, const LavReleaseOptions *opts,
                                  LavRelease **out, LavError **err);
/** Stands for the contents of the catalog's files, and for what it overwrites. NULL unless it was given as text. */
LAV_API const char *lav_release_revision(const LavRelease *release);
/** LAV_ERR_QUERY, with an error for each saved query that it breaks, unless it is forced. LAV_ERR_CONFLICT if it is
 * text, and would overwrite another edition unasked. */
LAV_API LavStatus lav_release_verdict(const LavRelease *release, LavError **err);
/** Registers it, if that verdict allows. No other thread may use the workspace meanwhile. */
LAV_API LavStatus lav_release_register(LavRelease *release, LavError **err);
/** Its report: for people with LAV_FORMAT_TABLE, as one object with JSON or JSON Lines, and otherwise the rows below.
 */
LAV_API LavStatus lav_release_write(const LavRelease *release, LavFormat format, FILE *out, LavError **err);
/** `*out` has a row for each of its wrappers. */
LAV_API LavStatus lav_release_wrappers(const LavRelease *release, LavRows **out, LavError **err);
LAV_API void lav_release_free(LavRelease *release);

/** Tries a release and registers it, unless it breaks a saved query. `*out` has a row for each wrapper. */
LAV_API LavStatus lav_workspace_release(LavWorkspace *workspace, const char *file, bool replace, LavRows **out,
                                        LavError **err);

#ifdef __cplusplus
}
#endif

#endif
