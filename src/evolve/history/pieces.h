/* What the files behind past.h share: the last good rows, document by document. */
#ifndef LAV_EVOLVE_HISTORY_PIECES_H
#define LAV_EVOLVE_HISTORY_PIECES_H

#include "engine/load/kept.h"
#include "evolve/history/past.h"

typedef struct {
    LavKeptRows kept; /* its `rows` are the document itself, unless `is_frozen` */
    bool is_frozen;
    LavPastStanding standing;
    bool is_shared; /* another release reads the same document */
} LavPiece;
typedef LAV_VEC(LavPiece) LavPieces;

typedef struct {
    const LavModel *model;
    const LavWrapper *wrapper;
    const LavMonitor *monitor;
    bool takes_changes; /* a file that has changed and still fits is read as it is now */
    bool ignores_doubt;
    bool trusts_values;        /* rows that were never approved are not held against its baseline */
    bool doubts_copies;        /* a copy that has changed is no better than such a file */
    size_t releases;           /* how many of its source's count, from the oldest; zero for all */
    const LavFetched *fetched; /* NULL for the copies that are kept */
} LavPastJob;

struct LavPast {
    LavPastJob job;
    const LavWrapper *reader; /* of the frozen pieces */
    LavPieces pieces;
    LavDocuments documents;
    bool is_doubted;
    LavTexts spoilt;    /* documents whose last rows were left out for having jumped */
    size_t ceded;       /* documents that it fits, and that another release reads */
    size_t passed_over; /* documents that it reaches, and that no release which counts can read */
};

/* `*out` may have no pieces. */
LavStatus lav_past_find(LavArena *arena, const LavPastJob *job, LavPast **out, LavError **err);

/* All of them in their frozen form, in a file without a name. `monitor` hears of values that are left out. */
LavStatus lav_past_freeze(LavArena *arena, const LavPast *past, const LavMonitor *monitor, LavDocument *out,
                          LavError **err);
/* The files that the other releases must leave to it once it is frozen. */
LavHolds lav_past_holds(LavArena *arena, const LavPast *past);

/* Whether the file at `path` has exactly these bytes. */
bool lav_rows_are_at(const LavDocument *rows, const char *path);
/* Whole or not at all, by way of the hidden file `temporary`. */
LavStatus lav_rows_save(const LavDocument *rows, const char *temporary, const char *path, const LavMonitor *monitor,
                        LavError **err);

#endif
