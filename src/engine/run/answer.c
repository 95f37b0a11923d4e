#include "engine/run/answer.h"

#include "engine/run/fragments.h"
#include "term/native_short.h"

typedef struct {
    LavRows rows;
    LavArena *arena;     /* owns the answer itself */
    LavArena *row_arena; /* holds the current row's text */
    LavBuf scratch;
    const LavModel *model;
    const LavPlan *plan;
    LavCursor *cursor;
    const LavValue *values; /* the current row */
    LavTerm *cells;
    bool finished;
    LavStatus status; /* of the step that finished it */
} Answer;

static LavStatus step(Answer *answer, bool *found, LavError **err) {
    *found = false;
    if (answer->status != LAV_OK)
        return lav_fail(err, answer->status, LAV_NOWHERE, NULL, "the answer has failed already");
    if (answer->finished) return LAV_OK;
    answer->status = answer->cursor->next(answer->cursor, &answer->values, err);
    *found = answer->status == LAV_OK && answer->values;
    answer->finished = !*found;
    return answer->status;
}

/* From wrappers' indexes, in any order and perhaps repeated, to their names. */
static LavTerm provenance(const Answer *answer, LavArena *arena, LavBuf *scratch, LavValue list) {
    LavWrappers wrappers = answer->model->wrappers;
    bool *listed = LAV_NEW_ARRAY(arena, bool, wrappers.count);
    const char *digits = list.kind == LAV_VALUE_TEXT ? lav_str_copy(arena, list.bytes).data : "";
    if (!listed || !digits) return (LavTerm){0};
    for (char *end; *(digits += strspn(digits, ",")); digits = end) listed[strtoul(digits, &end, 10)] = true;
    scratch->length = 0;
    LAV_EACH (wrapper, wrappers) {
        if (listed[wrapper_index]) lav_buf_printf(scratch, "%s%s", scratch->length ? " " : "", wrapper->id.name);
    }
    if (scratch->failed) lav_arena_fail(arena);
    return lav_string(lav_buf_str(scratch));
}

static LavStatus next_values(LavRows *rows, const LavValue **row, LavError **err) {
    Answer *answer = (Answer *)rows;
    bool found;
    LavStatus st = step(answer, &found, err);
    *row = found ? answer->values : NULL;
    return st;
}

static void decode(const LavRows *rows, const LavValue *parts, LavArena *arena, LavBuf *scratch, LavTerm *cells) {
    const Answer *answer = (const Answer *)rows;
    const LavPlan *plan = answer->plan;
    for (size_t i = 0; i < plan->outputs.count; i++) {
        const LavShape *shape = &plan->outputs.items[i].shape;
        if (shape->kind == LAV_SHAPE_LITERAL)
            lav_native_put_term(arena, parts, shape->datatype, &cells[i]);
        else
            cells[i] = lav_shape_decode(arena, scratch, shape, parts);
        parts += lav_shape_width(*shape);
    }
    if (plan->provenance) cells[plan->outputs.count] = provenance(answer, arena, scratch, *parts);
}

static LavStatus next_solution(LavRows *rows, bool *found, LavError **err) {
    Answer *answer = (Answer *)rows;
    const LavValue *row;
    LAV_TRY(next_values(rows, &row, err));
    if (!(*found = row != NULL)) return LAV_OK;
    lav_arena_reset(answer->row_arena);
    decode(rows, row, answer->row_arena, &answer->scratch, answer->cells);
    return lav_arena_status(answer->row_arena, err);
}

static LavStatus next_boolean(LavRows *rows, bool *found, LavError **err) {
    Answer *answer = (Answer *)rows;
    bool first = !answer->finished, any;
    LAV_TRY(step(answer, &any, err));
    if (first) answer->cells[0] = lav_boolean(any);
    *found = first;
    answer->finished = true;
    return LAV_OK;
}

static void free_answer(LavRows *rows) {
    Answer *answer = (Answer *)rows;
    lav_arena_free(answer->arena);
}

static LavTexts column_names(LavArena *arena, const LavPlan *plan) {
    LavTexts names = {0};
    LavMap taken = {0};
    LAV_EACH (output, plan->outputs) {
        LAV_PUSH(arena, &names, output.name);
        lav_map_put(arena, &taken, lav_str(output.name), output.name);
    }
    if (plan->provenance) LAV_PUSH(arena, &names, lav_unique_name(arena, &taken, "provenance"));
    if (plan->is_ask) LAV_PUSH(arena, &names, "boolean");
    return names;
}

static LavReleasesRead releases_read(LavArena *arena, const LavModel *model, const LavFacts *facts) {
    LavReleasesRead releases = {0};
    LAV_EACH (wrapper, model->wrappers)
        if (model->root && facts->snapshots[wrapper_index] && !wrapper->join && !wrapper->is_absent)
            LAV_PUSH(arena, &releases, lav_release_of(wrapper));
    return releases;
}

LavStatus lav_answer_over(LavArena *arena, const LavRequest *request, const LavPrepared *prepared, LavCursor *cursor,
                          LavRows **out, LavError **err) {
    const LavPlan *plan = &prepared->plan;
    LavTexts names = column_names(arena, plan);
    Answer *answer = LAV_NEW(arena, Answer);
    if (!answer) return lav_fail_nomem(err);
    *answer = (Answer){.arena = arena,
                       .row_arena = lav_inner_arena(arena),
                       .model = request->model,
                       .plan = plan,
                       .cursor = cursor,
                       .cells = LAV_NEW_ARRAY(arena, LavTerm, names.count)};
    lav_own_buf(arena, &answer->scratch);
    answer->rows = (LavRows){.kind = plan->is_ask     ? LAV_ROWS_BOOLEAN
                                     : plan->is_graph ? LAV_ROWS_GRAPH
                                                      : LAV_ROWS_SOLUTIONS,
                             .width = names.count,
                             .names = names.items,
                             .cells = answer->cells,
                             .prefixes = &request->algebra->prefixes,
                             .monitor = request->monitor,
                             .next = plan->is_ask ? next_boolean : next_solution,
                             .free = free_answer,
                             .native = {plan->root->defs.count, next_values, decode},
                             .releases = releases_read(arena, request->model, &prepared->facts)};
    LAV_TRY(lav_arena_status(arena, err));
    *out = &answer->rows;
    return LAV_OK;
}

static LavStatus start(LavArena *arena, const LavRequest *request, LavRows **out, LavError **err) {
    LavPrepared *prepared = LAV_NEW(arena, LavPrepared);
    LavCursor *cursor;
    if (!prepared) return lav_fail_nomem(err);
    LAV_TRY(lav_prepare(arena, request, prepared, err));
    LAV_TRY(lav_run_fragments(arena, request, prepared, &cursor, err));
    lav_cache_progress(prepared->cache, "answering", 0, 0);
    return lav_answer_over(arena, request, prepared, cursor, out, err);
}

LavStatus lav_answer(const LavRequest *request, LavRows **out, LavError **err) {
    *out = NULL;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? start(arena, request, out, err) : lav_fail_nomem(err);
    if (st != LAV_OK) lav_arena_free(arena);
    return st;
}
