/* A search's hits as rows. */
#include "api/lake/search.h"
#include "api/workspace.h"
#include "base/words.h"
#include "engine/format/report.h"
#include "lake/find/correlated.h"
#include "lake/find/matching.h"

enum { USUAL_LIMIT = 10 };

static const char *column_name(const LavSearching *s, uint32_t table, uint32_t position) {
    return lav_lake_column_name(s->finder.lake, table, position);
}

static void put_table(LavReport *report, const LavSearching *s, LavHit hit) {
    lav_report_text(report, lav_lake_entry(s->finder.lake, hit.table).name);
}

static LavReport *report_words(const LavSearching *s) {
    static const char *const names[] = {"table", "score", "matches"};
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    LAV_EACH (hit, s->finder.hits.best) {
        put_table(report, s, hit);
        lav_report_score(report, hit.score);
        lav_report_text(report, hit.detail);
    }
    return report;
}

static LavReport *report_joins(const LavSearching *s) {
    static const char *const names[] = {"table", "column", "overlap", "containment"};
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    bool is_semantic = s->search.kind == LAV_FIND_SIMILAR;
    LAV_EACH (hit, s->finder.hits.best) {
        double overlap = is_semantic ? hit.score / LAV_FULL_WEIGHT : hit.score;
        put_table(report, s, hit);
        lav_report_text(report, column_name(s, hit.table, hit.column));
        if (is_semantic) {
            lav_report_score(report, overlap);
        } else {
            lav_report_count(report, (uint64_t)overlap);
        }
        lav_report_score(report, overlap / s->column->count);
    }
    return report;
}

static LavReport *report_correlations(const LavSearching *s) {
    static const char *const names[] = {"table", "column",  "correlation", "low",   "high",
                                        "key",   "overlap", "sampled",     "score", "sensitive"};
    LavReport *report = lav_report_new(names, LAV_COUNT(names) - !s->search.sensitive);
    LAV_EACH (hit, s->finder.hits.best) {
        const LavCorrelation *found = hit.detail;
        put_table(report, s, hit);
        lav_report_text(report, column_name(s, hit.table, hit.column));
        lav_report_score(report, found->estimate);
        lav_report_score(report, found->low);
        lav_report_score(report, found->high);
        lav_report_text(report, column_name(s, hit.table, found->key));
        lav_report_count(report, found->overlap);
        lav_report_count(report, found->sampled);
        lav_report_score(report, hit.score);
        if (s->search.sensitive) lav_report_score(report, found->sensitive);
    }
    return report;
}

/* Alignments */

static const char *phrase_alignment(const LavSearching *s, LavHit hit) {
    const LavAlignedColumns *aligned = hit.detail;
    LavBuf text = {0};
    LAV_EACH (pair, *aligned)
        lav_buf_printf(&text, "%s%s=%s", pair_index ? "; " : "", s->contents->columns.items[pair.ours].name,
                       column_name(s, hit.table, pair.theirs.position));
    return lav_buf_finish(&text, s->finder.arena);
}

static const char *phrase_evidence(LavArena *arena, uint32_t signals) {
    static const char *const names[LAV_SIGNALS] = {"header", "values", "words", "meaning", "distribution"};
    LavTexts spoken = {0};
    for (LavSignal signal = 0; signal < LAV_SIGNALS; signal++)
        if (signals >> signal & 1) LAV_PUSH(arena, &spoken, names[signal]);
    return lav_joined(arena, spoken);
}

static LavReport *report_pairs(const LavSearching *s) {
    static const char *const names[] = {"table", "score", "column", "match", "similarity", "evidence", "command"};
    bool is_concept = s->search.kind == LAV_FIND_CONCEPT;
    LavReport *report = lav_report_new(names, LAV_COUNT(names) - !is_concept);
    LAV_EACH (hit, s->finder.hits.best) {
        const LavAlignedColumns *aligned = hit.detail;
        const char *command = is_concept ? lav_wrap_command(s->finder.arena, s->finder.lake, hit.table) : NULL;
        LAV_EACH (pair, *aligned) {
            put_table(report, s, hit);
            lav_report_score(report, hit.score);
            lav_report_text(report, s->contents->columns.items[pair.ours].name);
            lav_report_text(report, column_name(s, hit.table, pair.theirs.position));
            lav_report_score(report, pair.theirs.similarity);
            lav_report_text(report, phrase_evidence(s->finder.arena, pair.theirs.signals));
            if (is_concept) lav_report_text(report, command);
        }
    }
    return report;
}

static LavReport *report_alignments(const LavSearching *s) {
    static const char *const names[] = {"table", "score", "alignment", "command"};
    if (s->search.by_column) return report_pairs(s);
    bool is_concept = s->search.kind == LAV_FIND_CONCEPT;
    LavReport *report = lav_report_new(names, LAV_COUNT(names) - !is_concept);
    LAV_EACH (hit, s->finder.hits.best) {
        put_table(report, s, hit);
        lav_report_score(report, hit.score);
        lav_report_text(report, phrase_alignment(s, hit));
        if (is_concept) lav_report_text(report, lav_wrap_command(s->finder.arena, s->finder.lake, hit.table));
    }
    return report;
}

LavStatus lav_lake_find(LavLake *lake, const LavSearch *search, LavRows **out, LavError **err) {
    static LavReport *(*const reporters[])(const LavSearching *) = {[LAV_FIND_WORDS] = report_words,
                                                                    [LAV_FIND_JOINABLE] = report_joins,
                                                                    [LAV_FIND_SIMILAR] = report_joins,
                                                                    [LAV_FIND_UNIONABLE] = report_alignments,
                                                                    [LAV_FIND_CORRELATED] = report_correlations,
                                                                    [LAV_FIND_CONCEPT] = report_alignments};
    lav_api_begin(err);
    LavSearching s;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? lav_search_run(arena, lake, search, USUAL_LIMIT, &s, err) : lav_fail_nomem(err);
    LavReport *report = st == LAV_OK ? reporters[search->kind](&s) : NULL;
    if (st == LAV_OK) st = lav_arena_status(arena, err);
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}
