#include "api/timeout.h"

typedef struct {
    LavRows rows;
    LavRows *inner;
    const LavMonitor *monitor;
    bool over;
} TimedRows;

LavStatus lav_timed(const LavMonitor *monitor, LavStatus status, LavError **err) {
    if (status != LAV_ERR_INTERRUPTED || !lav_is_overdue(monitor)) return status;
    if (err) {
        lav_error_free(*err);
        *err = NULL;
    }
    return lav_fail(err, LAV_ERR_TIMEOUT, LAV_NOWHERE, "Allow it more time, or ask for less.",
                    "the query took longer than its timeout");
}

static LavStatus next_in_time(LavRows *rows, bool *found, LavError **err) {
    TimedRows *timed = (TimedRows *)rows;
    *found = false;
    LavStatus st = timed->over ? LAV_OK : lav_check_interrupt(timed->monitor, err);
    if (st == LAV_OK) st = timed->inner->next(timed->inner, found, err);
    timed->over = st == LAV_OK && !*found;
    rows->cells = timed->inner->cells;
    return lav_timed(timed->monitor, st, err);
}

static void free_timed(LavRows *rows) {
    lav_rows_free(((TimedRows *)rows)->inner);
    free(rows);
}

LavStatus lav_timed_rows(const LavMonitor *monitor, LavStatus status, LavRows **rows, LavError **err) {
    if (status != LAV_OK || !monitor->deadline) return lav_timed(monitor, status, err);
    LavRows *inner = *rows;
    TimedRows *timed = lav_calloc(sizeof *timed);
    if (!timed) {
        *rows = NULL;
        lav_rows_free(inner);
        return lav_fail_nomem(err);
    }
    *timed = (TimedRows){.rows = *inner, .inner = inner, .monitor = monitor};
    timed->rows.next = next_in_time;
    timed->rows.free = free_timed;
    *rows = &timed->rows;
    return LAV_OK;
}
