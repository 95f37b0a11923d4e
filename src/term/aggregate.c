#include "term/aggregate.h"

#include "base/map.h"
#include "term/cursor.h"
#include "term/decimal.h"
#include "term/evaluator.h"
#include "term/native.h"
#include "term/number.h"
#include "term/real_sum.h"

/* Each value is added in the cheapest form that holds it. */
typedef struct {
    LavType type;
    LavScaled small;
    LavDecimal large;
    LavRealSum real;
    bool out_of_range;
} Sum;

/* A term as its sort key and then its tagged form, so that bytes order such entries and tell them apart. */
typedef struct {
    LavStr bytes;
    size_t key_length;
} Entry;

struct LavAccumulator {
    const LavSetFunction *function;
    int64_t count;
    bool spoilt;
    Sum sum;
    LavBuf kept;       /* the entry of MIN, MAX or SAMPLE, or GROUP_CONCAT's text */
    size_t key_length; /* of that entry */
    LavArena *arena;   /* for what DISTINCT remembers; made on first use */
    LavMap seen;
    size_t size;             /* its share of the evaluator's `accumulated` */
    LAV_VEC(Entry) gathered; /* by GROUP_CONCAT(DISTINCT) */
};

const char *lav_aggregate_name(LavAggregateKind kind) {
    static const char *const names[] = {
        [LAV_AGGREGATE_COUNT] = "COUNT",
        [LAV_AGGREGATE_SUM] = "SUM",
        [LAV_AGGREGATE_AVG] = "AVG",
        [LAV_AGGREGATE_MIN] = "MIN",
        [LAV_AGGREGATE_MAX] = "MAX",
        [LAV_AGGREGATE_SAMPLE] = "SAMPLE",
        [LAV_AGGREGATE_GROUP_CONCAT] = "GROUP_CONCAT",
    };
    return names[kind];
}

LavAccumulator *lav_accumulator_new(const LavSetFunction *function) {
    LavAccumulator *accumulator = lav_calloc(sizeof *accumulator);
    if (!accumulator) return NULL;
    accumulator->function = function;
    accumulator->sum.type = LAV_TYPE_INTEGER;
    return accumulator;
}

void lav_accumulator_free(LavAccumulator *accumulator) {
    if (!accumulator) return;
    lav_buf_free(&accumulator->kept);
    lav_arena_free(accumulator->arena);
    free(accumulator);
}

static void sum_add_large(Sum *sum, const LavDecimal *value) {
    if (!sum->out_of_range) sum->out_of_range = !lav_decimal_add(&sum->large, value, &sum->large);
}

static void sum_flush_small(Sum *sum) {
    LavDecimal value = lav_decimal_from_scaled(sum->small);
    sum_add_large(sum, &value);
    sum->small = (LavScaled){0};
}

static bool read_small(LavTerm term, LavScaled *out) {
    if (!lav_type_is_exact(term.type) || !lav_scaled_read(term.text, out)) return false;
    return term.type == LAV_TYPE_DECIMAL || (!out->scale && lav_is_xsd_integer(term.datatype));
}

static void sum_add_numeral(Sum *sum, const LavNumeral *numeral, int64_t times) {
    LavDecimal value, factor;
    bool fits = lav_decimal_from_numeral(numeral, &value);
    if (fits && times > 1) {
        factor = lav_decimal_from_scaled((LavScaled){times, 0});
        fits = lav_decimal_multiply(&value, &factor, &value);
    }
    sum->out_of_range |= !fits;
    sum_add_large(sum, &value);
}

static bool sum_add(Sum *sum, LavTerm term, int64_t times) {
    LavScaled small;
    LavNumber number;
    if (read_small(term, &small) && !__builtin_mul_overflow(small.units, times, &small.units)) {
        if (!lav_scaled_add(sum->small, small, &sum->small)) {
            sum_flush_small(sum);
            sum->small = small;
        }
    } else if (!lav_number_read(term, &number)) {
        return false;
    } else if (lav_type_is_exact(number.type)) {
        sum_add_numeral(sum, &number.exact, times);
    } else {
        lav_real_sum_add(&sum->real, number.real, (uint64_t)times);
    }
    sum->type = lav_type_promote(sum->type, term.type);
    return true;
}

static bool sum_add_partial(Sum *sum, LavStr text) {
    sum->type =
        lav_type_promote(sum->type, lav_str_is(lav_take_until(&text, " "), "f") ? LAV_TYPE_FLOAT : LAV_TYPE_DOUBLE);
    while (lav_take_char(&text, ' ')) {
        LavStr addend = lav_take_until(&text, " ");
        if (!lav_real_sum_add_text(&sum->real, addend) && !sum_add(sum, lav_literal_of(LAV_TYPE_DECIMAL, addend), 1))
            return false;
    }
    return true;
}

static LavTerm partial_result(Sum *sum, LavEvaluator *evaluator, LavStr exact) {
    LavBuf *out = lav_evaluator_scratch(evaluator);
    lav_buf_puts(out, sum->type == LAV_TYPE_FLOAT ? "f " : "d ");
    lav_buf_add(out, exact);
    lav_real_sum_write(out, &sum->real);
    LavTerm model = {.type = LAV_TYPE_OTHER, .datatype = LAV_PARTIAL_SUM};
    return lav_term_with_text(model, lav_evaluator_keep_scratch(evaluator));
}

/* The sum over `divisor`, in a type at least as wide as `least_type`. */
static LavTerm sum_result(LavAccumulator *accumulator, LavEvaluator *evaluator, int64_t divisor, LavType least_type) {
    Sum *sum = &accumulator->sum;
    LavType type = lav_type_promote(sum->type, least_type);
    sum_flush_small(sum);
    if (sum->out_of_range) return lav_evaluator_fault(evaluator, LAV_FAULT_RANGE);
    LavDecimal exact = sum->large, count = lav_decimal_from_scaled((LavScaled){divisor, 0});
    if (lav_type_is_exact(type) && divisor > 1) lav_decimal_divide(&exact, &count, &exact);
    LavStr text = lav_decimal_text(evaluator->arena, &exact);
    if (lav_type_is_exact(type)) return lav_literal_of(type, text);
    if (accumulator->function->partial) return partial_result(sum, evaluator, text);

    double real;
    if (!lav_real_read(text, type, &real)) return (LavTerm){0};
    real = lav_real_narrow((real + lav_real_sum_result(&sum->real)) / (double)divisor, type);
    return lav_literal_of(type, lav_real_text(evaluator->arena, real, type));
}

static void run_out_of_memory(LavAccumulator *accumulator, LavEvaluator *evaluator) {
    lav_evaluator_fault(evaluator, LAV_FAULT_MEMORY);
    accumulator->spoilt = true;
}

/* In the scratch buffer. Without bytes if there is no memory. */
static Entry make_entry(LavEvaluator *evaluator, LavTerm term, bool sorted) {
    LavBuf *out = lav_evaluator_scratch(evaluator);
    if (sorted) lav_term_sort_key(out, term);
    size_t key_length = out->length;
    lav_tagged_write(out, term);
    return out->failed ? (Entry){0} : (Entry){lav_buf_str(out), key_length};
}

static LavTerm entry_term(Entry entry) {
    return lav_tagged_read((LavStr){entry.bytes.data + entry.key_length, entry.bytes.length - entry.key_length});
}

static int compare_entries(const void *a, const void *b) {
    return lav_str_compare(((const Entry *)a)->bytes, ((const Entry *)b)->bytes);
}

/* Remembers the term for DISTINCT, and says whether it is new. */
static bool remember(LavAccumulator *accumulator, LavEvaluator *evaluator, LavTerm term) {
    bool gathers = accumulator->function->kind == LAV_AGGREGATE_GROUP_CONCAT;
    if (!accumulator->arena) accumulator->arena = lav_arena_new();
    LavArena *arena = accumulator->arena;
    Entry entry = make_entry(evaluator, term, gathers);
    if (arena && entry.bytes.data) {
        if (lav_map_get(&accumulator->seen, entry.bytes)) return false;
        entry.bytes = lav_str_copy(arena, entry.bytes);
        if (entry.bytes.data && lav_map_put(arena, &accumulator->seen, entry.bytes, entry.bytes.data) &&
            (!gathers || LAV_PUSH(arena, &accumulator->gathered, entry)))
            return true;
    }
    run_out_of_memory(accumulator, evaluator);
    return false;
}

/* Among terms of equal value the choice does not depend on their order. */
static void keep_extreme(LavAccumulator *accumulator, LavEvaluator *evaluator, LavTerm term) {
    Entry entry = make_entry(evaluator, term, true);
    if (!entry.bytes.data) {
        run_out_of_memory(accumulator, evaluator);
        return;
    }
    int order = lav_str_compare(entry.bytes, lav_buf_str(&accumulator->kept));
    if (accumulator->count && (accumulator->function->kind == LAV_AGGREGATE_MIN ? order >= 0 : order <= 0)) return;
    accumulator->kept.length = 0;
    accumulator->key_length = entry.key_length;
    lav_buf_add(&accumulator->kept, entry.bytes);
}

static void concatenate(LavBuf *out, const LavSetFunction *function, LavTerm term, bool first) {
    if (!first) lav_buf_puts(out, function->separator ? function->separator : " ");
    lav_buf_add(out, term.text);
}

static void set_size(LavAccumulator *accumulator, LavEvaluator *evaluator, size_t size) {
    evaluator->accumulated += size - accumulator->size;
    accumulator->size = size;
}

void lav_accumulator_add(LavAccumulator *accumulator, LavEvaluator *evaluator, LavTerm term) {
    lav_accumulator_add_times(accumulator, evaluator, term, 1);
}

void lav_accumulator_add_times(LavAccumulator *accumulator, LavEvaluator *evaluator, LavTerm term, int64_t times) {
    const LavSetFunction *function = accumulator->function;
    bool adds = function->kind == LAV_AGGREGATE_SUM || function->kind == LAV_AGGREGATE_AVG;
    bool joins = function->kind == LAV_AGGREGATE_GROUP_CONCAT;
    bool has_text = term.type != LAV_TYPE_NONE && term.type != LAV_TYPE_BLANK;
    if ((adds || joins) && !has_text) accumulator->spoilt = true;
    if (accumulator->spoilt || term.type == LAV_TYPE_NONE) return;
    if (function->distinct && !remember(accumulator, evaluator, term)) return;
    if (function->distinct) times = 1;

    if (function->of_partials && term.type == LAV_TYPE_OTHER)
        accumulator->spoilt = !sum_add_partial(&accumulator->sum, term.text);
    else if (adds)
        accumulator->spoilt = !sum_add(&accumulator->sum, term, times);
    else if (function->kind == LAV_AGGREGATE_MIN || function->kind == LAV_AGGREGATE_MAX)
        keep_extreme(accumulator, evaluator, term);
    else if (function->kind == LAV_AGGREGATE_SAMPLE && !accumulator->count)
        lav_tagged_write(&accumulator->kept, term);
    else if (joins && !function->distinct)
        concatenate(&accumulator->kept, function, term, !accumulator->count);
    accumulator->count += times;
    size_t remembered = accumulator->arena ? lav_arena_size(accumulator->arena) : 0;
    set_size(accumulator, evaluator, accumulator->kept.length + remembered);
    if (!lav_evaluator_fits(evaluator, &accumulator->kept)) accumulator->spoilt = true;
}

static LavStr concatenation(LavAccumulator *accumulator, LavEvaluator *evaluator) {
    if (!accumulator->gathered.count) return lav_str_copy(evaluator->arena, lav_buf_str(&accumulator->kept));
    qsort(accumulator->gathered.items, accumulator->gathered.count, sizeof(Entry), compare_entries);
    LavBuf *out = lav_evaluator_scratch(evaluator);
    LAV_EACH (entry, accumulator->gathered)
        if (out->length <= LAV_LONGEST_STRING) concatenate(out, accumulator->function, entry_term(entry), !entry_index);
    return lav_evaluator_keep_scratch(evaluator);
}

LavTerm lav_accumulator_result(LavAccumulator *accumulator, LavEvaluator *evaluator) {
    set_size(accumulator, evaluator, 0);
    if (accumulator->spoilt) return (LavTerm){0};
    switch (accumulator->function->kind) {
    case LAV_AGGREGATE_COUNT: return lav_integer(evaluator->arena, accumulator->count);
    case LAV_AGGREGATE_SUM: return sum_result(accumulator, evaluator, 1, LAV_TYPE_INTEGER);
    case LAV_AGGREGATE_AVG:
        if (!accumulator->count) return lav_integer(evaluator->arena, 0);
        return sum_result(accumulator, evaluator, accumulator->count, LAV_TYPE_DECIMAL);
    case LAV_AGGREGATE_GROUP_CONCAT: return lav_literal_of(LAV_TYPE_STRING, concatenation(accumulator, evaluator));
    default: {
        Entry kept = {lav_buf_str(&accumulator->kept), accumulator->key_length};
        return lav_term_copy(evaluator->arena, entry_term(kept));
    }
    }
}
