#include "stream/join/router.h"

#include "base/heap.h"
#include "stream/join/batch.h"
#include "term/numeral.h"

enum {
    SHORTEST_ROUND = 512,
    ROUNDS_PER_WINDOW = 25,
    BATCHES_PER_ROUND = 3, /* at least, since a round ends only with a batch */
    LOG_PER_WINDOW = 8,    /* by bytes; a longer log is replaced by the window itself */
    SHORTEST_LOG = 8 << 20
};

static size_t window_count(const LavRouter *router) {
    return router->seats.count - router->first;
}

static size_t round_length(const LavRouter *router) {
    size_t length = window_count(router) / ROUNDS_PER_WINDOW;
    return length > SHORTEST_ROUND ? length : SHORTEST_ROUND;
}

static void close_router(void *object) {
    LavRouter *router = object;
    for (size_t i = router->first; i < router->seats.count; i++) free(router->seats.items[i].record);
    free(router->seats.items);
    for (size_t i = 0; i < LAV_MOST_PARTITIONS; i++) {
        free(router->handles[i].spare.items);
        lav_buf_free(&router->batches[i]);
    }
}

LavStatus lav_router_open(LavArena *arena, const LavJoinRule *rule, LavJoinCrew *crew, LavRouter *out, LavError **err) {
    LavJoinLayout *layout = (lav_rule_has_vectors(rule) ? lav_centroid_layout_new : lav_length_layout_new)(arena, rule);
    *out = (LavRouter){rule, crew, layout, .round = 1};
    if (!layout || !lav_arena_own(arena, out, close_router)) return lav_fail_nomem(err);
    return crew->restart ? crew->restart(crew, err) : LAV_OK;
}

/* Orders */

static LavStatus send_batches(LavRouter *router, LavError **err) {
    size_t bytes = 0;
    for (unsigned i = 0; i < router->crew->partitions; i++) {
        if (router->batches[i].failed) return lav_fail_nomem(err);
        bytes += router->batches[i].length;
    }
    router->logged_bytes += bytes;
    router->batched = 0;
    return bytes ? router->crew->send(router->crew, router->batches, err) : LAV_OK;
}

static LavStatus give(LavRouter *router, unsigned partition, const LavJoinOrder *order, LavError **err) {
    lav_order_write(&router->batches[partition], order);
    return router->batches[partition].length < router->crew->batch_bytes ? LAV_OK : send_batches(router, err);
}

static void tell_all(LavRouter *router, LavOrderKind kind) {
    for (unsigned i = 0; i < router->crew->partitions; i++)
        lav_order_write(&router->batches[i], &(LavJoinOrder){.kind = kind, .handle = router->round});
}

/* Takes a handle in the partition of the seat's cell. */
static LavJoinOrder storing(LavRouter *router, LavSeat *seat) {
    LavJoinCell *cell = &router->layout->cells[seat->cell];
    LavHandles *handles = &router->handles[cell->partition];
    seat->partition = (uint16_t)cell->partition;
    seat->handle = handles->spare.count ? handles->spare.items[--handles->spare.count] : handles->end++;
    return (LavJoinOrder){LAV_DO_ARRIVE, seat->handle, seat->cell, .record = seat->record};
}

static LavStatus store(LavRouter *router, LavSeat *seat, LavError **err) {
    LavJoinOrder order = storing(router, seat);
    return give(router, seat->partition, &order, err);
}

static LavStatus unstore(LavRouter *router, const LavSeat *seat, LavError **err) {
    if (!LAV_HEAP_PUSH(&router->handles[seat->partition].spare, seat->handle)) return lav_fail_nomem(err);
    return give(router, seat->partition, &(LavJoinOrder){.kind = LAV_DO_FORGET, .handle = seat->handle}, err);
}

/* One order for each partition that the record is stored in or visits. They go out together, and so
 * do its pairs. */
static LavStatus announce(LavRouter *router, LavSeat *seat, LavVisits *visits, LavError **err) {
    const LavJoinCell *cells = router->layout->cells;
    LavJoinOrder home = storing(router, seat), guest = {LAV_DO_ARRIVE, LAV_NO_HANDLE, .record = seat->record};
    size_t done = 0;
    bool is_full =
        ++router->batched >= router->crew->batch_records || router->batched * BATCHES_PER_ROUND >= round_length(router);
    for (unsigned partition = seat->partition;; partition = cells[visits->cells[done]].partition) {
        LavJoinOrder order = partition == seat->partition ? home : guest;
        order.visits = visits->cells + done;
        for (size_t i = done; i < visits->count; i++) {
            uint16_t cell = visits->cells[i];
            if (cells[cell].partition != partition) continue;
            visits->cells[i] = visits->cells[done];
            visits->cells[done++] = cell;
            order.visit_count++;
        }
        lav_order_write(&router->batches[partition], &order);
        is_full |= router->batches[partition].length >= router->crew->batch_bytes;
        if (done == visits->count) break;
    }
    return is_full ? send_batches(router, err) : LAV_OK;
}

/* The window */

static bool is_in_window(const LavJoinRule *rule, const LavSeat *seat, LavTime watermark) {
    return rule->window == LAV_FOREVER || seat->time >= watermark - rule->window;
}

static LavStatus forget(LavRouter *router, const LavSeat *seat, LavError **err) {
    router->layout->cells[seat->cell].members--;
    router->window_bytes -= lav_record_bytes(seat->record);
    free(seat->record);
    return unstore(router, seat, err);
}

/* In the order of arrival, up to the first that must stay. */
static LavStatus forget_old(LavRouter *router, LavTime watermark, LavError **err) {
    const LavJoinRule *rule = router->rule;
    while (window_count(router)) {
        const LavSeat *seat = &router->seats.items[router->first];
        if (is_in_window(rule, seat, watermark) && router->serial - seat->record->serial <= rule->retain) break;
        router->first++;
        LAV_TRY(forget(router, seat, err));
    }
    if (router->first > window_count(router)) {
        memmove(router->seats.items, router->seats.items + router->first, window_count(router) * sizeof(LavSeat));
        router->seats.count -= router->first;
        router->first = 0;
    }
    return LAV_OK;
}

/* Those behind a record that is dated ahead. */
static LavStatus sweep(LavRouter *router, LavTime watermark, LavError **err) {
    LavStatus st = LAV_OK;
    size_t kept = router->first;
    for (size_t i = router->first; i < router->seats.count; i++) {
        const LavSeat *seat = &router->seats.items[i];
        if (st != LAV_OK || is_in_window(router->rule, seat, watermark)) {
            router->seats.items[kept++] = *seat;
        } else {
            st = forget(router, seat, err);
        }
    }
    router->seats.count = kept;
    return st;
}

static int compare_serial(const void *serial, const void *seat) {
    return LAV_COMPARE(*(const uint64_t *)serial, ((const LavSeat *)seat)->record->serial);
}

/* Whether the next record puts one out of reach that the window still wants. */
static bool displaces(const LavRouter *router, LavTime watermark) {
    const LavJoinRule *rule = router->rule;
    if (rule->window == LAV_FOREVER || router->serial <= rule->retain || !window_count(router)) return false;
    uint64_t serial = router->serial - rule->retain - 1;
    const LavSeat *seat =
        bsearch(&serial, router->seats.items + router->first, window_count(router), sizeof *seat, compare_serial);
    return seat && is_in_window(rule, seat, watermark);
}

static LavStatus restate_window(LavRouter *router, LavError **err) {
    LAV_TRY(send_batches(router, err));
    LAV_TRY(router->crew->restart(router->crew, err));
    router->logged_bytes = 0;
    for (unsigned i = 0; i < router->crew->partitions; i++) router->handles[i].spare.count = router->handles[i].end = 0;
    for (size_t i = router->first; i < router->seats.count; i++) LAV_TRY(store(router, &router->seats.items[i], err));
    return LAV_OK;
}

/* Rounds */

LavTexts lav_statistics_columns(void) {
    static const char *names[] = {"round", "after", "partition", "cells", "records", "work"};
    return (LavTexts){names, LAV_COUNT(names), 0};
}

static LavStatus write_statistics(const LavRouter *router, LavError **err) {
    enum { CELLS = 3, RECORDS, WORK, COLUMNS };
    const LavJoinLayout *layout = router->layout;
    for (unsigned partition = 0; partition < router->crew->partitions; partition++) {
        uint64_t figures[COLUMNS] = {router->round, router->serial, partition};
        for (const LavJoinCell *cell = layout->cells; cell < layout->cells + layout->cell_end; cell++) {
            if (!cell->is_used || cell->partition != partition) continue;
            figures[CELLS]++, figures[RECORDS] += cell->members, figures[WORK] += cell->work;
        }
        char rooms[COLUMNS][LAV_NUMBER_ROOM];
        LavTerm cells[COLUMNS];
        for (size_t i = 0; i < COLUMNS; i++)
            cells[i] =
                lav_literal_of(LAV_TYPE_INTEGER, lav_scaled_write((LavScaled){(int64_t)figures[i], 0}, rooms[i]));
        LAV_TRY(lav_outlet_put(router->statistics, cells, (uint64_t[]){(uint64_t)lav_time_now(), partition}, err));
    }
    return lav_outlet_flush(router->statistics, err);
}

static LavStatus move_records(LavRouter *router, LavSeat *seats, const uint16_t *old_cells, LavError **err) {
    LavJoinLayout *layout = router->layout;
    for (size_t i = 0; i < layout->cell_end; i++) layout->cells[i].members = layout->cells[i].has_changed = 0;
    for (size_t i = 0; i < window_count(router); i++) {
        LavJoinCell *cell = &layout->cells[seats[i].cell];
        cell->members++;
        if (seats[i].cell == old_cells[i] && seats[i].partition == cell->partition) continue;
        LAV_TRY(unstore(router, &seats[i], err));
        LAV_TRY(store(router, &seats[i], err));
    }
    return LAV_OK;
}

static LavStatus rebalance(LavRouter *router, const uint64_t *work, LavError **err) {
    LavJoinLayout *layout = router->layout;
    LavSeat *seats = router->seats.items + router->first;
    size_t count = window_count(router);
    for (size_t i = 0; i < layout->cell_end; i++) layout->cells[i].work = work[i];
    if (router->statistics) LAV_TRY(write_statistics(router, err));
    uint16_t *old_cells = LAV_HEAP_ARRAY(uint16_t, count);
    if (!old_cells) return lav_fail_nomem(err);
    for (size_t i = 0; i < count; i++) old_cells[i] = seats[i].cell;
    lav_balance(layout, router->crew->partitions, seats, count, &router->changes);
    layout->reseat(layout, seats, count);
    LavStatus st = move_records(router, seats, old_cells, err);
    free(old_cells);
    return st;
}

/* Between batches. */
static LavStatus tend(LavRouter *router, LavTime watermark, LavError **err) {
    LavJoinCrew *crew = router->crew;
    if (!router->awaits_report) {
        if (router->serial - router->round_start < round_length(router)) return LAV_OK;
        router->awaits_report = true;
        tell_all(router, LAV_DO_REPORT);
        LAV_TRY(send_batches(router, err));
    }
    const uint64_t *work;
    LAV_TRY(crew->gather(crew, router->round, &work, err));
    if (!work) return LAV_OK;
    LAV_TRY(sweep(router, watermark, err));
    LAV_TRY(rebalance(router, work, err));
    if (crew->restart && router->logged_bytes > SHORTEST_LOG + LOG_PER_WINDOW * router->window_bytes)
        LAV_TRY(restate_window(router, err));
    router->round++;
    router->round_start = router->serial;
    router->awaits_report = false;
    tell_all(router, LAV_DO_COUNT);
    return LAV_OK;
}

/* Records */

static LavStatus seat_record(LavRouter *router, const LavJoinRecord *record, bool compares, LavError **err) {
    if (!LAV_HEAP_RESERVE(&router->seats, 1)) return lav_fail_nomem(err);
    LavSeat *seat = &router->seats.items[router->seats.count];
    if (!(seat->record = lav_record_copy(record))) return lav_fail_nomem(err);
    router->seats.count++;
    seat->record->serial = router->serial++;
    seat->time = record->time;
    router->window_bytes += lav_record_bytes(record);
    LavVisits visits;
    if (!router->layout->place(router->layout, seat, &visits)) return lav_fail_nomem(err);
    router->layout->cells[seat->cell].members++;
    if (!compares) visits.count = 0;
    return announce(router, seat, &visits, err);
}

LavStatus lav_router_add(LavRouter *router, const LavJoinRecord *record, LavTime watermark, LavError **err) {
    if (record->time < watermark) watermark = record->time;
    router->displaced += displaces(router, watermark);
    if (!router->batched) {
        LAV_TRY(forget_old(router, watermark, err));
        LAV_TRY(tend(router, watermark, err));
    }
    return seat_record(router, record, true, err);
}

LavStatus lav_router_restore(LavRouter *router, const LavJoinRecord *record, LavError **err) {
    if (!window_count(router)) router->round_start = record->serial;
    router->serial = record->serial;
    if (!router->batched) LAV_TRY(tend(router, -LAV_FOREVER, err));
    return seat_record(router, record, false, err);
}

LavStatus lav_router_flush(LavRouter *router, LavError **err) {
    LAV_TRY(send_batches(router, err));
    return router->crew->drain ? router->crew->drain(router->crew, err) : LAV_OK;
}
