/* A wrapper's last good rows: those that it read before its documents changed under it, or went away.
 *
 * For each document they are what was last read of it: by a query, a fetch or lav_past_approve(). While
 * lav_past_doubt() holds, they are what was last approved, and so too for a document whose
 * values have jumped from the wrapper's baseline. A frozen wrapper's are those of its file. */
#ifndef LAV_EVOLVE_HISTORY_PAST_H
#define LAV_EVOLVE_HISTORY_PAST_H

#include "catalog/view.h"
#include "engine/load/records.h"

typedef struct LavPast LavPast;

/* Finds them without going to any source: in what was kept of a fetch, in its files if they still fit and are not
 * known to have gone wrong, or in its snapshot. `*out` lasts as long as `arena`, and is NULL if there are none, so that
 * the wrapper can't be frozen. What only the snapshot had is in .lavish/state afterwards, so call this with the
 * workspace's present model before a change that could void the snapshot. Not for a derived wrapper. */
LavStatus lav_past_open(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, const LavMonitor *monitor,
                        LavPast **out, LavError **err);

/* The documents that they are read from by the wrapper's own paths; none if only the rows are left. */
LavDocuments lav_past_documents(const LavPast *past);

/* As lav_records_read(), any number of times, and without warnings. Where only the rows are left, an attribute that
 * fills no feature may have no values, and a record with a list of keys may come as several. */
LavStatus lav_past_read(const LavPast *past, LavCellSink *sink, LavError **err);

typedef enum {
    LAV_PAST_PRESENT, /* its documents, or their copies, still give them */
    LAV_PAST_CHANGED, /* some files have changed since, but they fit, and nothing is known against them */
    LAV_PAST_LOST     /* some documents are gone, drifted, doubted or another release's: only a freeze keeps the rows */
} LavPastStanding;

/* By the model that it was opened with, and by the copies as they are: a source that has not been asked since it
 * changed still counts as present. */
LavPastStanding lav_past_standing(const LavPast *past);

/* A model of the workspace in which each of these wrappers reads its last good rows, as if it were frozen. It has the
 * indexes of theirs, and can be queried through the workspace's cache without disturbing it. The periods of `view` are
 * kept, and may be none. `*out` lasts as long as `arena`. */
typedef LAV_VEC(const LavPast *) LavPasts;
LavStatus lav_past_model(LavArena *arena, const char *root, LavView view, LavPasts pasts, const LavModel **out,
                         LavError **err);

/* Judging a wrapper's present rows. `records` are from lav_records_find(), and their fetcher must still be open. Both
 * do nothing for a frozen wrapper. */

/* They are good, and are kept in .lavish/state. Only documents that changed since the last call are read; a wrapper
 * that reads none keeps what it had. `release` calls it for each new wrapper once that is registered, and `check` for
 * each wrapper whose values it found sound, or whose baseline it has just accepted. */
LavStatus lav_past_approve(const LavRecords *records, LavError **err);

/* They fit, but are wrong. Until the next approval, whatever queries read, the last good rows are the earlier ones.
 * `check` calls it when a profile has jumped or a field has gone empty, and if it can, before it loads a snapshot or
 * lets a fetch replace a copy. Drift needs no call. */
LavStatus lav_past_doubt(const LavRecords *records, LavError **err);

#endif
