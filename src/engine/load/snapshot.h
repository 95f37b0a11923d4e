/* Snapshots: each wrapper's rows in a typed table, read again only for the documents that changed.
 *
 * A record with lists gives several rows, whose triples together are the record's. A blank node's number is positive
 * and unique in the whole cache. Rows that could not be made again are set aside before they go; see aside.h. */
#ifndef LAV_ENGINE_LOAD_SNAPSHOT_H
#define LAV_ENGINE_LOAD_SNAPSHOT_H

#include "engine/load/cache.h"
#include "engine/load/fetched.h"
#include "rewrite/facts.h"

/* The values of one attribute that were left out. */
typedef struct {
    const LavAttribute *attribute; /* NULL for whole records, on which lav:filter failed */
    uint64_t count;
    LavWhere where;      /* of the first, in its document */
    const char *example; /* such as: "n/a" is not an xsd:integer. A second line is advice */
} LavUnreadable;
typedef LAV_VEC(LavUnreadable) LavUnreadables;

/* Copies it, or adds to the count of its attribute. */
void lav_unreadables_add(LavArena *arena, LavUnreadables *all, LavUnreadable more);

/* A document that fits only for having no records. It may be all that a failed download left. Or, with a `loss`, a
 * stream from which some records are left out. */
typedef struct {
    const char *location;
    bool is_blank; /* or else a lone header, without some of the wrapper's columns */
    const char *loss, *advice;
    unsigned line;
    bool is_passing; /* the loss is a record that is still being written */
} LavStray;
typedef LAV_VEC(LavStray) LavStrays;

typedef struct {
    const LavWrapper *wrapper;
    LavSnapshotFacts facts;
    size_t documents, documents_read; /* those that it holds, and of them those read just now */
    LavUnreadables unreadable;
    LavStrays strays;
    bool is_earlier; /* its documents may have changed: the cache never waits, and another was writing */
} LavSnapshot;

/* Brings the snapshots of `wrappers` up to date, all or none, and describes them in `out`, which is parallel. If
 * anything must change, the cache becomes the writer, and the changes are left for the caller to commit. Every drifted
 * or missing document is reported. With `force`, every document is read again. With a derived wrapper, `wrappers` must
 * have the two that it joins. `fetched` may be NULL if they read only files. */
LavStatus lav_snapshots_update(LavArena *arena, LavCache *cache, const LavModel *model, LavWrappers wrappers,
                               const LavFetched *fetched, bool force, LavSnapshot *out, LavError **err);

/* One warning, or if `strict` one error, for each stray and each attribute with unreadable values. `used` is indexed by
 * the snapshot's columns and limits the report to those; NULL is all. */
LavStatus lav_snapshot_report(const LavSnapshot *snapshot, const bool *used, bool strict, const LavMonitor *monitor,
                              LavError **err);

/* Drops the snapshots of wrappers that the model no longer has. */
LavStatus lav_snapshots_sweep(LavCache *cache, const LavModel *model, LavError **err);

#endif
