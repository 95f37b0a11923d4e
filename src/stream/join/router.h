/* The one place that knows a join's window and layout. It tells each partition what to store, compare and forget.
 *
 * It works in rounds: the partitions count their work for a while and report it, the cells are changed, and each record
 * whose cell or partition is then another is forgotten in the old one and stored in the new. A partition obeys in
 * order, so no record that visits it sees a move half done. */
#ifndef LAV_STREAM_JOIN_ROUTER_H
#define LAV_STREAM_JOIN_ROUTER_H

#include "stream/join/balance.h"
#include "stream/join/crew.h"

typedef struct {
    LAV_VEC(uint32_t) spare; /* on the heap */
    uint32_t end;
} LavHandles;

typedef struct {
    const LavJoinRule *rule;
    LavJoinCrew *crew;
    LavJoinLayout *layout;
    LavOutlet *statistics; /* gets a row for each partition in each round; may be NULL */

    LAV_VEC(LavSeat) seats; /* in the order of arrival; on the heap */
    size_t first;           /* of those, that is not forgotten */
    uint64_t window_bytes;
    uint64_t serial;    /* of the next record */
    uint64_t displaced; /* how many the rule's `retain` made it forget while they were in the window */

    LavHandles handles[LAV_MOST_PARTITIONS];
    LavBuf batches[LAV_MOST_PARTITIONS];
    size_t batched;        /* records */
    uint64_t logged_bytes; /* since the partitions last started anew */

    uint32_t round;
    uint64_t round_start; /* a serial number */
    bool awaits_report;

    LavCellChanges changes;
} LavRouter;

LavTexts lav_statistics_columns(void);

/* It is closed with the arena. */
LavStatus lav_router_open(LavArena *arena, const LavJoinRule *rule, LavJoinCrew *crew, LavRouter *out, LavError **err);
/* Copies the record, and gives it the next serial number. No later one is earlier than `watermark`. */
LavStatus lav_router_add(LavRouter *router, const LavJoinRecord *record, LavTime watermark, LavError **err);
/* The same for a record of a checkpoint, which keeps its number and is not compared again. */
LavStatus lav_router_restore(LavRouter *router, const LavJoinRecord *record, LavError **err);
/* Sends what is waiting, and drains the crew. */
LavStatus lav_router_flush(LavRouter *router, LavError **err);

#endif
