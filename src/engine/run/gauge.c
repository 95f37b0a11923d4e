#include "engine/run/gauge.h"

#include "engine/load/allot.h"
#include "rewrite/pass/gauged.h"

typedef struct {
    LavGauge gauge; /* first, so that a pointer to it is one to the whole */
    const LavLocalJob *job;
    LavStatus status;
    LavError **err;
} Gauge;

static LavStatus count_rows(LavArena *arena, const LavLocalJob *job, const LavRel *rows, uint64_t *out,
                            LavError **err) {
    LavCursor *cursor;
    LAV_TRY(lav_builder_status(job->builder, err));
    LAV_TRY(lav_run_locally(arena, job, rows, &cursor, err));
    for (const LavValue *row;; ++*out) {
        LAV_TRY(cursor->next(cursor, &row, err));
        if (!row) return LAV_OK;
    }
}

static uint64_t count(LavGauge *base, const LavRel *rows) {
    Gauge *gauge = (Gauge *)base;
    uint64_t result = 0;
    if (gauge->status != LAV_OK) return result;
    LavArena *arena = lav_arena_new();
    gauge->status = arena ? count_rows(arena, gauge->job, rows, &result, gauge->err) : lav_fail_nomem(gauge->err);
    lav_arena_free(arena);
    return result;
}

LavStatus lav_gauge_joins(const LavLocalJob *job, LavFragments fragments, LavError **err) {
    Gauge gauge = {{count, lav_cache_page_bytes(job->cache)}, job, LAV_OK, err};
    LAV_EACH (fragment, fragments)
        if (!fragment->backend) fragment->root = lav_order_by_gauge(job->builder, fragment->root, &gauge.gauge);
    LAV_TRY(gauge.status);
    return lav_builder_status(job->builder, err);
}
