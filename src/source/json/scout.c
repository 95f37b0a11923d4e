#include "source/json/scout.h"

enum { ENOUGH_READINGS = 64 };

typedef struct LavJsonReading {
    LavArena *arena;
    LavJsonTokens *tokens;
    bool is_busy;
} Reading;

/* Of the idle readings that have not passed `position`, the nearest. */
static Reading *nearest_behind(const LavJsonReadings *readings, uint64_t position) {
    Reading *nearest = NULL;
    LAV_EACH (reading, readings->all) {
        if (reading->is_busy || reading->tokens->position > position) continue;
        if (!nearest || reading->tokens->position > nearest->tokens->position) nearest = reading;
    }
    return nearest;
}

/* Each keeps a file open, so when there are many an idle one starts again. */
static Reading *spare_reading(LavJsonReadings *readings, LavArena *arena) {
    if (readings->all.count >= ENOUGH_READINGS)
        LAV_EACH (reading, readings->all)
            if (!reading->is_busy) return reading;
    Reading *reading = LAV_NEW(arena, Reading);
    if (!reading || !(reading->arena = lav_inner_arena(arena))) return NULL;
    return LAV_PUSH(arena, &readings->all, reading) ? reading : NULL;
}

static LavStatus read_to(LavJsonReadings *readings, LavScan *scan, uint64_t position, Reading **out) {
    Reading *reading = nearest_behind(readings, position);
    if (!reading) {
        if (!(reading = spare_reading(readings, scan->arena))) return lav_fail_nomem(scan->err);
        lav_arena_reset(reading->arena);
        LAV_TRY(lav_json_reopen(reading->arena, scan, &reading->tokens));
    }
    while (reading->tokens->position < position) LAV_TRY(lav_json_advance(reading->tokens));
    reading->is_busy = true;
    *out = reading;
    return LAV_OK;
}

LavStatus lav_json_scout_send(LavJsonReadings *readings, LavJsonTokens *from, uint64_t position, LavJsonScout *scout) {
    bool is_held = false;
    scout->reading = NULL;
    scout->tokens = &scout->shared;
    if (position == from->position) {
        LAV_TRY(lav_json_hold(from, readings->largest_shared, &is_held));
        scout->shared = *from;
    } else {
        is_held = lav_json_look_back(from, position, &scout->shared);
    }
    if (is_held) return LAV_OK;
    LAV_TRY(read_to(readings, from->scan, position, &scout->reading));
    scout->tokens = scout->reading->tokens;
    return LAV_OK;
}

void lav_json_scout_dismiss(LavJsonScout *scout) {
    if (scout->reading) scout->reading->is_busy = false;
}

LavStatus lav_json_scout_build(LavJsonReadings *readings, LavJsonTokens *from, uint64_t position, LavArena *arena,
                               const LavJsonShape *shape, LavJsonValue **out) {
    LavJsonScout scout;
    LAV_TRY(lav_json_scout_send(readings, from, position, &scout));
    LavStatus status = lav_json_build(arena, scout.tokens, shape, out);
    lav_json_scout_dismiss(&scout);
    return status;
}
