#include "term/cursor.h"
#include "wrangle/pool.h"
#include "wrangle/steps/steps.h"

#define THINGS "alike different described append"
#define FUSING LAV_POOL_READS " " THINGS " clean node unordered role mapping prefer pinned violation quality"

typedef struct {
    const char *name;
    const char *rules;
    const char *reads; /* besides what the rules do */
    const char *writes;
    LavTransduce *run;
} Definition;

static const Definition definitions[] = {
    {"extraction", "ready :- table(_, source, _).", "stamp", "field filled identifier record cell warning",
     lav_extract_tables},
    {"schema-matching", "ready :- field(_, _, _), column(_, _, _, _).", "label", "evidence", lav_match_schemas},
    {"instance-matching", "ready :- table(T, _, _), table(U, _, _), T != U, record(T, _, 0), record(U, _, 0).",
     "field identifier cell", "affinity joinable", lav_match_instances},
    {"mapping-evaluation", "ready :- verdict(_, _, _, _, _, _, _). ready :- row_verdict(_, _, _).",
     "field record cell exception", "tally evidence rewriting suspect dropped", lav_evaluate_feedback},
    {"match-selection", "ready :- field(_, _, _), column(_, _, _, _).",
     "table filled evidence mismatch affinity joinable tally", "match match_score helper warning", lav_choose_matches},
    {"projection", "ready :- match(_, _, _). value(T, R, C, V) :- match(T, F, C), cell(T, R, F, V).", "", "value",
     NULL},
    {"identification", "ready :- table(T, Kind, _), Kind != source, Kind != reference, match(T, _, _).",
     LAV_POOL_READS " value different", "described", lav_identify_records},
    {"cfd-learning", "ready :- value(_, _, _, _).", LAV_POOL_READS " described", "rule", lav_learn_cfds},
    {"repair", "ready :- value(_, _, _, _).", LAV_POOL_READS " cell rule rewriting suspect fix described verdict",
     "clean repair overruled pinned violation checked warning", lav_repair_sources},
    {"mapping-generation", "ready :- clean(_, _, _, _).", LAV_POOL_READS " overruled node veto", "role mapping warning",
     lav_generate_mappings},
    {"duplicate-detection", "ready :- role(_, rows, _).",
     LAV_POOL_READS " clean overruled field identifier cell different append", "alike", lav_detect_duplicates},
    {"quality-metrics", "ready :- role(_, _, _).",
     LAV_POOL_READS " " THINGS " clean match_score tally checked repair violation row_verdict", "quality",
     lav_measure_sources},
    {"weighting", "ready :- priority(_).", "column", "weight warning", lav_weigh_priorities},
    {"source-selection", "ready :- quality(_, _, _, _).", "column helper role table weight believe", "prefer",
     lav_order_sources},
    {"mapping-selection", "ready :- mapping(_, _), prefer(_, _, _).", FUSING " weight", "rating selected warning",
     lav_select_mapping},
    {"fusion", "ready :- selected(_).", FUSING, "row member result settled metric warning", lav_fuse_selected},
    {"auditing", "ready :- field(_, _, _).",
     "table record cell column helper records verdict row_verdict evidence mismatch dropped rule fix alike different "
     "veto believe append",
     "warning", lav_audit_hints},
};

static void add_words(LavArena *arena, const char *words, LavTexts *out) {
    for (LavStr rest = lav_str(words); rest.length; lav_take_char(&rest, ' ')) {
        const char *word = lav_str_copy(arena, lav_take_until(&rest, " ")).data;
        if (word) lav_texts_add_new(arena, out, word);
    }
}

LavStatus lav_built_in_transducers(LavArena *arena, LavSymbols *symbols, LavTransducers *out, LavError **err) {
    for (const Definition *it = definitions; it < definitions + LAV_COUNT(definitions); it++) {
        LavTransducer *transducer = LAV_NEW(arena, LavTransducer);
        if (!transducer) return lav_fail_nomem(err);
        *transducer = (LavTransducer){.name = it->name, .run = it->run};
        LAV_TRY(lav_datalog_parse(symbols, lav_str(it->rules), it->name, &transducer->rules, err));
        LAV_EACH (use, transducer->rules.uses)
            if (use.is_read) LAV_PUSH(arena, &transducer->reads, use.name);
        add_words(arena, it->reads, &transducer->reads);
        add_words(arena, it->writes, &transducer->writes);
        LAV_PUSH(arena, out, transducer);
    }
    return lav_arena_status(arena, err);
}
