#include "stream/join/batch.h"

#include "term/cursor.h"

/* The visits follow it, and then the record. */
typedef struct {
    uint32_t handle;
    uint16_t cell;
    uint16_t kind_and_visits;
} Head;

enum { KINDS = LAV_DO_REPORT + 1 };

void lav_order_write(LavBuf *batch, const LavJoinOrder *order) {
    Head head = {order->handle, (uint16_t)order->cell, (uint16_t)(order->visit_count * KINDS + order->kind)};
    size_t visit_bytes = order->visit_count * sizeof *order->visits;
    lav_buf_add(batch, (LavStr){(const char *)&head, sizeof head});
    if (order->kind != LAV_DO_ARRIVE) return;
    lav_buf_add(batch, (LavStr){(const char *)order->visits, visit_bytes});
    lav_buf_add(batch, (LavStr){"\0\0\0\0\0\0\0", lav_padded(visit_bytes) - visit_bytes});
    lav_buf_add(batch, (LavStr){(const char *)order->record, lav_record_bytes(order->record)});
}

static const void *take_bytes(LavStr *rest, size_t length) {
    return rest->length < length ? NULL : lav_take(rest, length).data;
}

bool lav_order_take(LavStr *rest, const LavJoinRule *rule, LavJoinOrder *out) {
    const Head *head = take_bytes(rest, sizeof *head);
    if (!head) return false;
    *out = (LavJoinOrder){head->kind_and_visits % KINDS, head->handle, head->cell,
                          head->kind_and_visits / KINDS, NULL,         NULL};
    if (out->kind != LAV_DO_ARRIVE) return true;
    out->visits = take_bytes(rest, lav_padded(out->visit_count * sizeof *out->visits));
    out->record = take_bytes(rest, sizeof *out->record);
    if (!out->visits || !out->record || !take_bytes(rest, lav_record_bytes(out->record) - sizeof *out->record))
        return false;
    for (size_t i = 0; i < out->visit_count; i++)
        if (out->visits[i] >= LAV_MOST_CELLS) return false;
    size_t least_length = out->record->size * (lav_rule_has_vectors(rule) ? sizeof(double) : 1);
    return out->cell < LAV_MOST_CELLS && out->record->size && out->record->value_length >= least_length;
}
