#include "engine/sql/joins.h"

#include "rewrite/pass/pass.h"

/* Its order is the plan's to decide where some input must be the inner loop. */
static bool may_reorder(const LavRel *join) {
    LAV_EACH (input, join->inputs)
        if (input->stored) return false;
    return !join->ordered;
}

/* Moves the inputs that the condition reads to the end of `placed`. */
static void place_readers(LavArena *arena, const LavScalar *condition, LavRels *waiting, LavRels *placed) {
    size_t kept = 0;
    LAV_EACH (input, *waiting) {
        if (lav_reads_from(condition, input)) {
            LAV_PUSH(arena, placed, input);
        } else {
            waiting->items[kept++] = input;
        }
    }
    waiting->count = kept;
}

const LavRel *lav_sql_in_tied_order(LavArena *arena, const LavRel *join) {
    LavRel *tied = may_reorder(join) ? lav_memdup(arena, join, sizeof *join) : NULL;
    if (!tied) return join;
    LavRels waiting = {0}, placed = {0};
    LAV_EACH (input, join->inputs) LAV_PUSH(arena, &waiting, input);
    for (size_t next = 0; waiting.count && !lav_arena_failed(arena); next++) {
        if (next == placed.count && LAV_PUSH(arena, &placed, waiting.items[0])) waiting.items++, waiting.count--;
        LAV_EACH (condition, join->scalars) {
            if (next < placed.count && condition->kind == LAV_SCALAR_EQUAL &&
                lav_reads_from(condition, placed.items[next]))
                place_readers(arena, condition, &waiting, &placed);
        }
    }
    tied->inputs = placed;
    return lav_arena_failed(arena) ? join : tied;
}

const LavRel *lav_sql_tie_optional_part(LavArena *arena, const LavRel *left_join) {
    const LavRel *part = left_join->inputs.items[1];
    if (part->kind != LAV_REL_JOIN || part->inputs.count < 2) return left_join;
    LavRel outer = *left_join, inner = *part;
    outer.inputs = (LavRels){0};
    outer.scalars = inner.scalars = (LavScalars){0};
    LAV_EACH (condition, part->scalars) LAV_PUSH(arena, &inner.scalars, condition);
    LAV_EACH (condition, left_join->scalars) {
        LavScalars *place =
            !condition->random && lav_reads_only_from(condition, part) ? &inner.scalars : &outer.scalars;
        LAV_PUSH(arena, place, condition);
    }
    LAV_PUSH(arena, &outer.inputs, left_join->inputs.items[0]);
    LAV_PUSH(arena, &outer.inputs, lav_memdup(arena, &inner, sizeof inner));
    const LavRel *tied = lav_memdup(arena, &outer, sizeof outer);
    return lav_arena_failed(arena) ? left_join : tied;
}
