#include "wrangle/trace.h"

#include "base/words.h"
#include "engine/format/report.h"

enum { RUNS_KEPT = 50, RELATIONS_SHOWN = 3 };

LavTrace lav_trace_begin(const LavKnowledge *earlier) {
    const LavTuples *steps = lav_known(earlier, "step");
    LavTrace trace = {.log = lav_knowledge(earlier->symbols), .run = 1};
    if (!steps->count) return trace;
    double last = lav_symbol_number(earlier->symbols, lav_tuple(steps, steps->count - 1)[LAV_TRACE_RUN]);
    trace.run = last > 0 ? (size_t)last + 1 : 1;
    LAV_EACH_TUPLE (step, steps)
        if (lav_symbol_number(earlier->symbols, step[LAV_TRACE_RUN]) > last - RUNS_KEPT + 1)
            lav_tuples_add(lav_knowledge_relation(&trace.log, "step", LAV_TRACE_WIDTH), step);
    return trace;
}

static void add_step(LavTrace *trace, const char *const texts[static LAV_TRACE_WIDTH - 2]) {
    LavSymbols *symbols = trace->log.symbols;
    LavSymbol step[LAV_TRACE_WIDTH] = {lav_symbol_of_number(symbols, (double)trace->run),
                                       lav_symbol_of_number(symbols, (double)++trace->steps)};
    for (size_t i = 2; i < LAV_TRACE_WIDTH; i++) step[i] = lav_symbol(symbols, lav_str(texts[i - 2]));
    lav_tuples_add(lav_knowledge_relation(&trace->log, "step", LAV_TRACE_WIDTH), step);
}

static int compare_by_size(const void *a, const void *b) {
    const LavTuples *first = *(const LavTuples *const *)a, *second = *(const LavTuples *const *)b;
    return first->count != second->count ? LAV_COMPARE(second->count, first->count) : strcmp(first->name, second->name);
}

/* The largest first. */
static const char *describe_input(const LavFiring *f) {
    LAV_VEC(const LavTuples *) relations = {0};
    LavTexts sizes = {0};
    LAV_EACH (tuples, f->in->relations) LAV_PUSH(f->arena, &relations, tuples);
    if (relations.count) qsort((void *)relations.items, relations.count, sizeof(const LavTuples *), compare_by_size);
    LAV_EACH (tuples, relations)
        LAV_PUSH(f->arena, &sizes, LAV_PHRASE(f->arena, "%zu %s", tuples->count, tuples->name));
    return lav_first_of(f->arena, sizes, RELATIONS_SHOWN);
}

static const char *describe_output(const LavFiring *f, const LavKnowledge *before) {
    LavTexts changes = {0};
    LAV_EACH (name, f->transducer->writes) {
        const LavTuples *old = lav_known(before, name), *now = lav_known(f->out, name);
        size_t kept = 0;
        if (old->digest == now->digest) continue;
        if (old->count && old->arity == now->arity)
            LAV_EACH_TUPLE (tuple, now) kept += lav_tuples_have(old, tuple);
        if (kept == old->count && kept == now->count) continue; /* only their order differs */
        const char *added = now->count > kept ? LAV_PHRASE(f->arena, " +%zu", now->count - kept) : "";
        const char *removed = old->count > kept ? LAV_PHRASE(f->arena, " -%zu", old->count - kept) : "";
        LAV_PUSH(f->arena, &changes, LAV_PHRASE(f->arena, "%s%s%s", name, added, removed));
    }
    return changes.count ? lav_joined(f->arena, changes) : "no change";
}

static const char *shown_score(const LavFiring *f, const LavSymbol *metric) {
    return lav_score_text(f->arena, lav_figure_of(f, metric[2]));
}

/* Those of the whole result. */
static const char *describe_metrics(const LavFiring *f, const LavKnowledge *before) {
    LavTexts moves = {0};
    LAV_EACH_TUPLE (now, lav_known(f->out, "metric")) {
        if (now[0] != LAV_EMPTY_SYMBOL) continue;
        const LavSymbol *old = LAV_RECALL(lav_known(before, "metric"), now[0], now[1]);
        const char *from = old ? shown_score(f, old) : "", *to = shown_score(f, now);
        if (strcmp(from, to) != 0)
            LAV_PUSH(f->arena, &moves,
                     LAV_PHRASE(f->arena, "%s %s%s%s", lav_text_of(f, now[1]), from, old ? " to " : "", to));
    }
    return lav_joined(f->arena, moves);
}

void lav_trace_step(LavTrace *trace, const LavFiring *f, const char *why, bool is_ready, const LavKnowledge *before) {
    if (!is_ready && !before->relations.count) return;
    const char *result =
        LAV_PHRASE(f->arena, "%s%s", is_ready ? "" : "no longer ready: ", lav_or_empty(describe_output(f, before)));
    add_step(trace, (const char *[]){f->transducer->name, why, describe_input(f), result, describe_metrics(f, before)});
    if (lav_arena_failed(f->arena)) lav_arena_fail(trace->log.arena);
}

void lav_trace_failure(LavTrace *trace, const char *transducer, const char *why, const char *message) {
    add_step(trace, (const char *[]){transducer, why, NULL, lav_format(trace->log.arena, "failed: %s", message), NULL});
}
