#include "repair/repair.h"

#include "api/workspace.h"
#include "base/file.h"
#include "engine/format/report.h"
#include "repair/examples.h"
#include "repair/rule.h"

enum { OPTIONS_VERSION = 1 };

struct LavRepair {
    LavArena *arena; /* owns the repair itself */
    LavFramedTable *held;
    LavRepairs found;
    const char *rules;
};

static LavStatus check_options(const LavTable *table, const LavRepairOptions *opts, LavError **err) {
    if (opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_REPAIR_OPTIONS_INIT.",
                        "this library does not know version %u of the repair options", opts->version);
    bool has_tables = table != NULL;
    for (size_t i = 0; i < opts->reference_count; i++) has_tables &= opts->references && opts->references[i];
    return has_tables ? LAV_OK : lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a table is NULL");
}

static LavStatus read_rules(LavArena *arena, const char *path, LavRepairRules *rules, LavError **err) {
    LavStr text;
    LAV_TRY(lav_file_read(arena, path, &text, err));
    return lav_repair_rules_parse(arena, text, path, rules, err);
}

static LavStatus check_rules(LavArena *arena, const LavRepairJob *job, LavError **err) {
    LAV_EACH (rule, job->rules) {
        const char *lacking = lav_rule_lacking(rule, job->frame);
        if (lacking) return lav_frame_fail_column(arena, job->frame, lacking, rule->where, err);
    }
    return LAV_OK;
}

static LavStatus add_reference(LavArena *arena, const LavTable *table, LavRepairJob *job, LavError **err) {
    LavFramedTable *held;
    LAV_TRY(lav_hold_table(arena, table, &held, err));
    for (uint32_t i = 0; i < job->frame->width; i++) {
        if (lav_frame_find(held->frame, job->frame->names[i]) == LAV_NOT_THERE) continue;
        LAV_PUSH(arena, &job->references, (LavReferenceFrame){held->name, held->frame});
        return lav_arena_status(arena, err);
    }
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(held->name),
                    "Columns meet by their names, so give the reference's those of the table's.",
                    "the reference shares no column with the table");
}

static LavStatus add_examples(LavArena *arena, const LavTable *table, LavRepairJob *job, LavError **err) {
    LavFramedTable *held;
    LAV_TRY(lav_hold_table(arena, table, &held, err));
    return lav_read_examples(arena, job->frame, held, job->monitor, &job->corrections, err);
}

static LavStatus write_rules(LavRepair *repair, LavError **err) {
    LavBuf text = {0};
    LAV_EACH (rule, repair->found.rules)
        lav_buf_printf(&text, "%s\n", lav_or_empty(lav_repair_rule_text(repair->arena, rule)));
    repair->rules = lav_buf_finish(&text, repair->arena);
    return lav_arena_status(repair->arena, err);
}

static void warn_of_omissions(const LavRepair *repair, const LavRepairJob *job) {
    const char *subject = job->references.count == 1 ? "the reference lacks" : "the references lack";
    LAV_EACH (found, repair->found.omissions)
        lav_warn(job->monitor, LAV_ERR_SOURCE, LAV_IN_FILE(repair->held->name),
                 "Add the true ones to the reference, since one that is near a listed value may be taken for a typo.",
                 "%s %u of the %u distinct %s of %s; %u %s, such as \"%.*s\"", subject, found.lacking, found.values,
                 found.values == 1 ? "value" : "values", job->frame->names[found.column], found.staying,
                 found.staying == 1 ? "stays" : "stay", LAV_STR_ARGS(found.example));
}

/* The rules are read first, so that a slip in them shows before a large table is. */
static LavStatus find_repairs(LavRepair *repair, const LavTable *table, const LavRepairOptions *opts, LavError **err) {
    LavArena *arena = repair->arena;
    LavRepairJob job = {.learns = true, .monitor = table->monitor};
    if (opts->rules) LAV_TRY(read_rules(arena, opts->rules, &job.rules, err));
    LAV_TRY(lav_hold_table(arena, table, &repair->held, err));
    job.frame = repair->held->frame;
    LAV_TRY(check_rules(arena, &job, err));
    for (size_t i = 0; i < opts->reference_count; i++) LAV_TRY(add_reference(arena, opts->references[i], &job, err));
    if (opts->examples) LAV_TRY(add_examples(arena, opts->examples, &job, err));
    LAV_TRY(lav_repair_frame(arena, &job, &repair->found, err));
    warn_of_omissions(repair, &job);
    return write_rules(repair, err);
}

LavStatus lav_repair_new(LavTable *table, const LavRepairOptions *opts, LavRepair **out, LavError **err) {
    static const LavRepairOptions defaults = LAV_REPAIR_OPTIONS_INIT;
    lav_api_begin(err);
    *out = NULL;
    if (!opts) opts = &defaults;
    LAV_TRY(check_options(table, opts, err));
    LavArena *arena = lav_arena_new();
    LavRepair *repair = arena ? LAV_NEW(arena, LavRepair) : NULL;
    if (repair) repair->arena = arena;
    LavStatus st = repair ? find_repairs(repair, table, opts, err) : lav_fail_nomem(err);
    lav_progress(table->monitor, NULL, 0, 0);
    if (st == LAV_OK) {
        *out = repair;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

LavStatus lav_repair_rows(const LavRepair *repair, LavRows **out, LavError **err) {
    lav_api_begin(err);
    return lav_repaired_rows(repair->held, &repair->found, out, err);
}

static void report_value(LavReport *report, LavStr text) {
    lav_report_term(report, text.length ? lav_string(text) : (LavTerm){0});
}

LavStatus lav_repair_changes(const LavRepair *repair, LavRows **out, LavError **err) {
    static const char *const names[] = {"row", "column", "before", "after", "rule", "confidence"};
    lav_api_begin(err);
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    LAV_EACH (change, repair->found.changes) {
        lav_report_count(report, change.row + 1);
        lav_report_text(report, repair->held->frame->names[change.column]);
        report_value(report, change.before);
        report_value(report, change.after);
        lav_report_text(report, change.rule);
        lav_report_score(report, change.confidence);
    }
    return lav_report_finish(report, LAV_OK, out, err);
}

uint64_t lav_repair_change_count(const LavRepair *repair) {
    return repair->found.changes.count;
}

const char *lav_repair_rules(const LavRepair *repair) {
    return repair->rules;
}

void lav_repair_free(LavRepair *repair) {
    if (repair) lav_arena_free(repair->arena);
}
