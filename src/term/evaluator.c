#include "term/evaluator.h"

#include <sys/random.h>
#include <time.h>

#include "base/map.h"

LavEvaluator *lav_evaluator_new(bool loose) {
    LavEvaluator *evaluator = lav_calloc(sizeof *evaluator);
    if (!evaluator) return NULL;
    evaluator->arena = lav_arena_new();
    if (!evaluator->arena) {
        free(evaluator);
        return NULL;
    }
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    evaluator->loose = loose;
    evaluator->now = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (getentropy(evaluator->seed, sizeof evaluator->seed) != 0) {
        evaluator->seed[0] = lav_hash_number((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec);
        evaluator->seed[1] = lav_hash_number(evaluator->seed[0], (uintptr_t)evaluator);
    }
    return evaluator;
}

void lav_evaluator_spell_by(LavEvaluator *evaluator, LavSpeller speller) {
    evaluator->speller = speller;
}

void lav_evaluator_watch(LavEvaluator *evaluator, const LavMonitor *monitor) {
    evaluator->monitor = monitor;
}

void lav_evaluator_free(LavEvaluator *evaluator) {
    if (!evaluator) return;
    lav_regex_cache_free(evaluator->regexes);
    lav_buf_free(&evaluator->scratch);
    lav_arena_free(evaluator->arena);
    free(evaluator);
}

LavArena *lav_evaluator_arena(LavEvaluator *evaluator) {
    return evaluator->arena;
}

LavTerm lav_evaluator_fault(LavEvaluator *evaluator, LavFault fault) {
    if (!evaluator->fault) evaluator->fault = fault;
    return (LavTerm){0};
}

LavStatus lav_evaluator_status(LavEvaluator *evaluator, LavError **err) {
    static const struct {
        const char *message, *hint;
    } reports[] = {
        [LAV_FAULT_RANGE] = {"a number is too long for exact arithmetic",
                             "Integers and decimals may have 81 digits before the point and 54 after it. "
                             "Cast to xsd:double to go further."},
        [LAV_FAULT_LENGTH] = {"a string would be longer than 256 MiB", "Join or replace less text at a time."},
        [LAV_FAULT_HELD] = {"an expression or a group would hold more than 1 GiB of values",
                            "Join or replace less text at a time, or make smaller groups."},
        [LAV_FAULT_REGEX_WORK] = {"a regular expression takes too much work",
                                  "Simplify it. A repetition inside another, as in (a+)+, is the usual cause."},
        [LAV_FAULT_REGEX_SIZE] = {"a regular expression is too large",
                                  "Split it, and count to less than 65,536 in braces."},
    };
    LavFault fault = lav_arena_failed(evaluator->arena) ? LAV_FAULT_MEMORY : evaluator->fault;
    if (!fault) return LAV_OK;
    LavWhere where = evaluator->fault_where;
    evaluator->fault = LAV_FAULT_NONE;
    evaluator->fault_where = LAV_NOWHERE;
    if (fault == LAV_FAULT_MEMORY) return lav_fail_nomem(err);
    if (fault == LAV_FAULT_INTERRUPT) return lav_fail(err, LAV_ERR_INTERRUPTED, LAV_NOWHERE, NULL, "interrupted");
    return lav_fail(err, LAV_ERR_UNSUPPORTED, where, reports[fault].hint, "%s", reports[fault].message);
}

bool lav_evaluator_fits(LavEvaluator *evaluator, const LavBuf *text) {
    bool is_short = text->length <= LAV_LONGEST_STRING;
    if (!text->failed && is_short && lav_arena_size(evaluator->arena) + evaluator->accumulated <= LAV_MOST_HELD)
        return true;
    lav_evaluator_fault(evaluator, text->failed ? LAV_FAULT_MEMORY : is_short ? LAV_FAULT_HELD : LAV_FAULT_LENGTH);
    return false;
}

uint64_t lav_evaluator_random(LavEvaluator *evaluator) {
    evaluator->draws++;
    return lav_hash_number(evaluator->seed[evaluator->draws % 2], evaluator->draws);
}

LavBuf *lav_evaluator_scratch(LavEvaluator *evaluator) {
    if (evaluator->scratch.failed) lav_buf_free(&evaluator->scratch);
    evaluator->scratch.length = 0;
    return &evaluator->scratch;
}

LavStr lav_evaluator_keep_scratch(LavEvaluator *evaluator) {
    if (!lav_evaluator_fits(evaluator, &evaluator->scratch)) return (LavStr){0};
    return lav_str_copy(evaluator->arena, lav_buf_str(&evaluator->scratch));
}
