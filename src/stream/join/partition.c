#include "stream/join/partition.h"

#include "base/heap.h"

/* Arrivals wait for one another, since vectors are compared faster together. */
static bool receive_arrivals(LavPartition *partition, LavHarvest *harvest) {
    size_t count = partition->arrivals.count;
    partition->arrivals.count = 0;
    return !count || partition->index->receive(partition->index, partition->arrivals.items, count,
                                               (LavJoinYield){&harvest->pairs, partition->work});
}

static bool fits(const LavPartition *partition, const LavJoinOrder *order) {
    bool is_taken = order->handle < partition->is_taken.count && partition->is_taken.items[order->handle];
    if (order->kind == LAV_DO_FORGET) return is_taken;
    return order->kind != LAV_DO_ARRIVE || order->handle == LAV_NO_HANDLE ||
           (!is_taken && order->handle <= partition->is_taken.count);
}

static bool queue_arrival(LavPartition *partition, LavJoinOrder order) {
    if (order.handle == partition->is_taken.count && !LAV_HEAP_PUSH(&partition->is_taken, false)) return false;
    if (order.handle != LAV_NO_HANDLE) partition->is_taken.items[order.handle] = true;
    return (order.handle == LAV_NO_HANDLE && !order.visit_count) || LAV_HEAP_PUSH(&partition->arrivals, order);
}

static bool report(const LavPartition *partition, uint32_t round, LavHarvest *harvest) {
    harvest->work.count = 0;
    if (!LAV_HEAP_RESERVE(&harvest->work, LAV_MOST_CELLS)) return false;
    memcpy(harvest->work.items, partition->work, sizeof partition->work);
    harvest->work.count = LAV_MOST_CELLS;
    harvest->round = round;
    return true;
}

static bool obey(LavPartition *partition, LavJoinOrder order, LavHarvest *harvest) {
    if (order.kind == LAV_DO_ARRIVE) return queue_arrival(partition, order);
    if (!receive_arrivals(partition, harvest)) return false;
    if (order.kind == LAV_DO_COUNT) memset(partition->work, 0, sizeof partition->work);
    if (order.kind == LAV_DO_FORGET) {
        partition->index->forget(partition->index, order.handle);
        partition->is_taken.items[order.handle] = false;
    }
    return order.kind != LAV_DO_REPORT || report(partition, order.handle, harvest);
}

LavStatus lav_partition_apply(LavPartition *partition, LavStr batch, bool only_stores, LavHarvest *out,
                              LavError **err) {
    const LavJoinRule *rule = partition->rule;
    lav_pairs_clear(&out->pairs);
    out->round = 0;
    if (!partition->index)
        partition->index = lav_rule_has_vectors(rule) ? lav_block_index_new(rule) : lav_prefix_index_new(rule);
    if (!partition->index) return lav_fail_nomem(err);
    while (batch.length) {
        LavJoinOrder order;
        if (!lav_order_take(&batch, rule, &order) || !fits(partition, &order))
            return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, "Start the router again.",
                            "a partition's batch is damaged, or one before it is missing");
        if (only_stores) order.visit_count = 0;
        if (!obey(partition, order, out)) return lav_fail_nomem(err);
    }
    return receive_arrivals(partition, out) ? LAV_OK : lav_fail_nomem(err);
}

void lav_partition_clear(LavPartition *partition) {
    if (partition->index) partition->index->free(partition->index);
    free(partition->arrivals.items);
    free(partition->is_taken.items);
    *partition = (LavPartition){.rule = partition->rule};
}

void lav_harvest_free(LavHarvest *harvest) {
    lav_pairs_free(&harvest->pairs);
    free(harvest->work.items);
}
