/* What a router tells one partition, as bytes: the same between threads as through a broker. Numbers are in the
 * machine's order, and a reader of another order or version refuses them. */
#ifndef LAV_STREAM_JOIN_BATCH_H
#define LAV_STREAM_JOIN_BATCH_H

#include "base/buf.h"
#include "stream/join/rule.h"

typedef enum {
    LAV_DO_ARRIVE, /* compare the record with those in the cells that it visits; store it if it has a handle */
    LAV_DO_FORGET, /* the record of that handle */
    LAV_DO_COUNT,  /* start counting each cell's work from zero */
    LAV_DO_REPORT  /* those counts, as the round that `handle` numbers */
} LavOrderKind;

#define LAV_NO_HANDLE UINT32_MAX

typedef struct {
    LavOrderKind kind;
    uint32_t handle; /* a small number, by which the partition knows a record that it stores */
    uint32_t cell;   /* that is to store it */
    uint32_t visit_count;
    const uint16_t *visits;
    const LavJoinRecord *record;
} LavJoinOrder;

void lav_order_write(LavBuf *batch, const LavJoinOrder *order);
/* `*rest` is aligned as the heap is, and the order borrows from it. False if it is damaged. */
bool lav_order_take(LavStr *rest, const LavJoinRule *rule, LavJoinOrder *out);

#endif
