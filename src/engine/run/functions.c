#include "engine/run/functions.h"

#include "engine/load/shelf.h"
#include "engine/run/bundles.h"

/* A connection never forgets a function. */
enum { MOST_LEFT_DEFINED = 1000 };

struct LavFunctions {
    LavEvaluator *evaluator;
    LavBuf scratch;
    LavStatus status;
    LavError *fault;
};

typedef struct {
    LavFunctions *shared;
    const LavCall *call;
    LavTerm *row;    /* by variable */
    LavValue *parts; /* room for those of any input, and of the result */
    bool takes_bundles;
} Function;

/* Each call starts afresh: SQLite has copied the results of those before. */
static Function *begin(sqlite3_context *context, sqlite3_value **args) {
    Function *function = sqlite3_user_data(context);
    LavArena *arena = lav_evaluator_arena(function->shared->evaluator);
    LavArgumentReader reader = {args, .are_bundled = function->takes_bundles};
    lav_arena_reset(arena);
    for (size_t i = 0; args && i < function->call->inputs.count; i++) {
        const LavCallInput *input = &function->call->inputs.items[i];
        for (size_t part = 0; part < lav_shape_width(input->shape); part++)
            function->parts[part] = lav_next_argument(&reader);
        function->row[input->var] = lav_shape_decode(arena, &function->shared->scratch, &input->shape, function->parts);
    }
    return function;
}

static bool stop_on_fault(sqlite3_context *context, LavFunctions *shared) {
    if (shared->scratch.failed) lav_arena_fail(lav_evaluator_arena(shared->evaluator));
    if (shared->status == LAV_OK) shared->status = lav_evaluator_status(shared->evaluator, &shared->fault);
    if (shared->status != LAV_OK) sqlite3_result_error(context, "a function failed", -1);
    return shared->status != LAV_OK;
}

static void finish(sqlite3_context *context, const Function *function, LavValue result) {
    if (!stop_on_fault(context, function->shared)) lav_db_result_copy(context, result);
}

static LavValue part_of(const Function *function, LavTerm term) {
    LavFunctions *shared = function->shared;
    LavArena *arena = lav_evaluator_arena(shared->evaluator);
    bool fits = lav_shape_encode(arena, &shared->scratch, function->call->result, term, function->parts);
    return fits ? function->parts[function->call->part] : (LavValue){LAV_VALUE_NULL};
}

static LavValue truth_of(LavTerm term) {
    LavTruth truth = lav_term_truth(term);
    return (LavValue){truth == LAV_UNKNOWN ? LAV_VALUE_NULL : LAV_VALUE_INTEGER, .integer = truth == LAV_TRUE};
}

static void write_row(LavBuf *out, const Function *function) {
    LAV_EACH (input, function->call->inputs) {
        size_t start = out->length;
        lav_tagged_write(out, function->row[input.var]);
        size_t length = out->length - start;
        lav_buf_add(out, (LavStr){(const char *)&length, sizeof length});
    }
}

static LavValue compute(const Function *function) {
    const LavCall *call = function->call;
    LavBuf *bytes = &function->shared->scratch;
    LavTerm term = call->expr ? lav_eval(function->shared->evaluator, call->expr, function->row) : (LavTerm){0};
    bytes->length = 0;
    switch (call->kind) {
    case LAV_CALL_TEST: return truth_of(term);
    case LAV_CALL_BLANK_NUMBER: return (LavValue){LAV_VALUE_INTEGER, .integer = lav_blank_number(term)};
    case LAV_CALL_MAGNITUDE: return (LavValue){LAV_VALUE_INTEGER, .integer = 0}; /* our sums take any together */
    case LAV_CALL_SORT_KEY: lav_term_sort_key(bytes, term); break;
    case LAV_CALL_ROW: write_row(bytes, function); break;
    default: return part_of(function, term);
    }
    return (LavValue){LAV_VALUE_BLOB, .bytes = lav_buf_str(bytes)};
}

static void on_call(sqlite3_context *context, int count, sqlite3_value **args) {
    (void)count;
    const Function *function = begin(context, args);
    finish(context, function, compute(function));
}

/* NULL, with the evaluator's arena marked, if there is no memory. */
static LavAccumulator *accumulator_of(sqlite3_context *context, const Function *function) {
    LavAccumulator **slot = sqlite3_aggregate_context(context, sizeof(LavAccumulator *));
    if (slot && !*slot) *slot = lav_accumulator_new(&function->call->function);
    if (!slot || !*slot) lav_arena_fail(lav_evaluator_arena(function->shared->evaluator));
    return slot ? *slot : NULL;
}

static void on_fold_step(sqlite3_context *context, int count, sqlite3_value **args) {
    const Function *function = begin(context, args);
    LavAccumulator *accumulator = accumulator_of(context, function);
    bool weighted = function->call->inputs.count > 1 && !function->call->function.partial;
    int64_t times = weighted ? sqlite3_value_int64(args[count - 1]) : 1;
    if (accumulator) lav_accumulator_add_times(accumulator, function->shared->evaluator, function->row[0], times);
    stop_on_fault(context, function->shared);
}

/* SQLite calls this for a group that it abandons, too. */
static void on_fold_end(sqlite3_context *context) {
    const Function *function = begin(context, NULL);
    LavAccumulator *accumulator = accumulator_of(context, function);
    LavTerm result = accumulator ? lav_accumulator_result(accumulator, function->shared->evaluator) : (LavTerm){0};
    finish(context, function, part_of(function, result));
    lav_accumulator_free(accumulator);
}

static LavStatus create(LavArena *arena, sqlite3 *db, size_t number, int flags, Function *function, LavError **err) {
    const char *name = lav_format(arena, LAV_SQL_FUNCTION, number);
    if (!name || !function) return lav_fail_nomem(err);
    int code = function->call->kind == LAV_CALL_FOLD
                   ? sqlite3_create_function(db, name, -1, flags, function, NULL, on_fold_step, on_fold_end)
                   : sqlite3_create_function(db, name, -1, flags, function, on_call, NULL, NULL);
    return code == SQLITE_OK ? LAV_OK : lav_db_fail(db, err);
}

/* Creating a function anew makes SQLite compile all the statements that are kept again. So one of the same kind that an
 * earlier query has left only gets other work. */
static LavStatus install(LavArena *arena, LavCache *cache, size_t number, Function function, LavError **err) {
    typedef struct {
        Function function;
        int kind; /* zero if SQLite may know another function by its name */
    } Slot;
    const LavCall *call = function.call;
    int flags = SQLITE_UTF8 | (!call->expr || lav_expr_repeatable(call->expr) ? SQLITE_DETERMINISTIC : 0);
    int kind = call->kind == LAV_CALL_FOLD ? -flags : flags;
    sqlite3 *db = lav_cache_db(cache);
    LavNotes *notes = lav_cache_notes(cache);
    if (!notes) return create(arena, db, number, flags, lav_memdup(arena, &function, sizeof function), err);
    LavStr key = LAV_NOTE_KEY(arena, "function", LAV_BYTES_OF(number));
    Slot *slot = lav_note_find(notes, key);
    if (!slot && key.data) lav_note_add(notes, key, slot = LAV_NEW(notes->arena, Slot));
    if (!slot) return lav_fail_nomem(err);
    slot->function = function;
    if (slot->kind == kind) return LAV_OK;
    LavStatus st = create(arena, db, number, flags, &slot->function, err);
    slot->kind = st == LAV_OK ? kind : 0;
    return st;
}

static LavStatus define(LavArena *arena, LavCache *cache, Function function, size_t number, LavError **err) {
    const LavCall *call = function.call;
    size_t vars = 1, parts = lav_shape_width(call->result);
    LAV_EACH (input, call->inputs) {
        if (input.var >= vars) vars = input.var + 1;
        parts += lav_shape_width(input.shape);
    }
    function.takes_bundles = parts - lav_shape_width(call->result) > LAV_SQL_MOST_ARGUMENTS;
    if (function.takes_bundles) LAV_TRY(lav_bundles_define(lav_cache_db(cache), err));
    function.row = LAV_NEW_ARRAY(arena, LavTerm, vars);
    function.parts = LAV_NEW_ARRAY(arena, LavValue, parts);
    LAV_TRY(lav_arena_status(arena, err));
    return install(arena, cache, number, function, err);
}

static void release(void *object) {
    LavFunctions *functions = object;
    lav_evaluator_free(functions->evaluator);
    lav_buf_free(&functions->scratch);
    lav_error_free(functions->fault);
}

LavStatus lav_functions_define(LavArena *arena, LavCache *cache, const LavSql *sql, LavFunctions **out,
                               LavError **err) {
    LavFunctions *shared = *out = LAV_NEW(arena, LavFunctions);
    if (!shared || !lav_arena_own(arena, shared, release)) return lav_fail_nomem(err);
    if (sql->calls.count && !(shared->evaluator = lav_evaluator_new(false))) return lav_fail_nomem(err);
    if (shared->evaluator) lav_evaluator_watch(shared->evaluator, lav_cache_monitor(cache));
    if (sql->calls.count > MOST_LEFT_DEFINED) lav_cache_retire(cache);
    LAV_EACH (call, sql->calls)
        LAV_TRY(define(arena, cache, (Function){.shared = shared, .call = call}, call_index + 1, err));
    return LAV_OK;
}

LavStatus lav_functions_fault(LavFunctions *functions, LavError **err) {
    lav_error_append(err, functions->fault);
    functions->fault = NULL;
    return functions->status;
}
