/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_LINKS_H
#define LAVISH_LINKS_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A workspace's links: between two instances, or from a wrapper's attribute to a feature. Each call sees links/ as it
 * is then, but the catalog and the sources are read only once. It belongs to one thread at a time. */
typedef struct LavLinks LavLinks;

typedef enum {
    LAV_LINK_PROPOSED = 0,
    LAV_LINK_ACCEPTED = 1,
    LAV_LINK_REJECTED = 2,
    LAV_LINK_ANY_STATE = 3
} LavLinkState;

typedef enum { LAV_LINK_ANY_KIND = 0, LAV_LINK_INSTANCES = 1, LAV_LINK_ATTRIBUTES = 2 } LavLinkKind;

/** Those up to `below` choose links. */
typedef struct {
    unsigned version;
    LavLinkState state;
    LavLinkKind kind;
    const char *const *concepts; /**< of one of these, or of a concept below it */
    size_t concept_count;
    const char *const *sources; /**< with an end in the one source, or between two of several */
    size_t source_count;
    double above; /**< with at least this score */
    double below; /**< with a lower score than this */
    bool many;    /**< an instance may be proposed for several of another source */
    bool force;   /**< links that merge two instances of one source are accepted with the rest */
    bool brief;   /**< a list has fewer and shorter columns, for a terminal */
} LavLinkOptions;
#define LAV_LINK_OPTIONS_INIT                                                                                          \
    { .version = 1 }

LAV_API LavStatus lav_links_open(LavWorkspace *workspace, LavLinks **out, LavError **err);
/** For a server, whose workspace handles come and go: makes `*links`, which may be NULL, a handle for `workspace`. What
 * it has read is kept while the catalog and the sources' files are the same; of a remote source, for five minutes at
 * most. Such a handle may outlive `workspace`, but must then be reopened or freed. */
LAV_API LavStatus lav_links_reopen(LavWorkspace *workspace, LavLinks **links, LavError **err);
LAV_API void lav_links_free(LavLinks *links);

/** Aligns each two sources, and puts what it finds in place of the earlier proposals. `above` is the cut-off, and
 * `state` and `below` don't count. `*out` has a row for each two sources and concept or feature. */
LAV_API LavStatus lav_links_propose(LavLinks *links, const LavLinkOptions *opts, LavRows **out, LavError **err);
/** `*out` has a row for each link, by falling score. Its first column is the link's id. */
LAV_API LavStatus lav_links_list(LavLinks *links, const LavLinkOptions *opts, LavRows **out, LavError **err);
/** Writes part of that list as a JSON array. `counts`, by LavLinkState, tells how many the other options choose. */
LAV_API LavStatus lav_links_list_json(LavLinks *links, const LavLinkOptions *opts, uint64_t offset, uint64_t limit,
                                      FILE *out, uint64_t counts[3], LavError **err);
/** Writes the link that has this id as a JSON object, with its evidence and the values of its two ends. */
LAV_API LavStatus lav_links_describe_json(LavLinks *links, const char *id, FILE *out, LavError **err);

/* Each of `names` is a link's id, or with the next name its two ends: IRIs, or WRAPPER.ATTRIBUTE and a feature. Such a
 * pair need not have been proposed. */

/** Describes the links, each with its two ends side by side. */
LAV_API LavStatus lav_links_describe(LavLinks *links, const char *const *names, size_t count, FILE *out,
                                     LavError **err);
/** Accepts or rejects the links, all or none. `*out` is one row that counts them. */
LAV_API LavStatus lav_links_decide(LavLinks *links, LavLinkState verdict, const char *const *names, size_t count,
                                   LavRows **out, LavError **err);
/** The same, but LAV_ERR_CONFLICT if one is gone or its state is no longer `was`. The verdict LAV_LINK_PROPOSED takes
 * a decision back. */
LAV_API LavStatus lav_links_decide_if(LavLinks *links, LavLinkState was, LavLinkState verdict, const char *const *names,
                                      size_t count, LavRows **out, LavError **err);
/** As lav_links_decide() for all that the options choose, but those that clash are left out, with a warning. */
LAV_API LavStatus lav_links_decide_all(LavLinks *links, LavLinkState verdict, const LavLinkOptions *opts, LavRows **out,
                                       LavError **err);

#ifdef __cplusplus
}
#endif

#endif
