/* A table's groups as rows. */
#include <inttypes.h>

#include "base/words.h"
#include "engine/format/report.h"
#include "profile/groups.h"

typedef struct {
    LavArena *arena;
    LavReport *report;
    const LavGroupOptions *opts;
    const LavTable *table;
    LavTableGroups found;
} Viewing;

static double share(uint64_t part, uint64_t whole) {
    return (double)part / (double)whole;
}

static void begin_row(const Viewing *v, const LavGrouping *grouping, const LavRowGroup *group) {
    lav_report_text(v->report, v->table->name);
    lav_report_text(v->report, grouping->name);
    lav_report_term(v->report, lav_string(group->name));
}

static bool is_under_represented(const Viewing *v, const LavGrouping *grouping, const LavRowGroup *group) {
    if (v->opts->at_least) return group->rows < v->opts->at_least;
    return 2 * (double)group->rows * grouping->possible < (double)v->found.whole.rows;
}

static const char *missing_values(const Viewing *v, const LavRowGroup *group) {
    LavTexts counts = {0};
    LAV_EACH (attribute, v->found.attributes) {
        uint64_t missing = group->missing[attribute_index];
        if (missing) LAV_PUSH(v->arena, &counts, LAV_PHRASE(v->arena, "%s %" PRIu64, attribute, missing));
    }
    return lav_joined(v->arena, counts);
}

static void report_size(const Viewing *v, const LavGrouping *grouping, const LavRowGroup *group) {
    begin_row(v, grouping, group);
    lav_report_count(v->report, group->rows);
    lav_report_score(v->report, share(group->rows, v->found.whole.rows));
    lav_report_term(v->report, lav_boolean(is_under_represented(v, grouping, group)));
    lav_report_count(v->report, group->incomplete);
    lav_report_text(v->report, missing_values(v, group));
}

static void report_missing(const Viewing *v, const LavGrouping *grouping, const LavRowGroup *group) {
    const LavRowGroup *whole = &v->found.whole;
    LAV_EACH (attribute, v->found.attributes) {
        if (!group->rows || !whole->missing[attribute_index]) continue;
        begin_row(v, grouping, group);
        lav_report_count(v->report, group->rows);
        lav_report_text(v->report, attribute);
        lav_report_count(v->report, group->missing[attribute_index]);
        lav_report_score(v->report, share(group->missing[attribute_index], group->rows));
        lav_report_score(v->report, share(whole->missing[attribute_index], whole->rows));
    }
}

static LavStatus report_table(Viewing *v, LavError **err) {
    LAV_TRY(lav_count_groups(v->arena, v->table, v->opts->columns, v->opts->column_count, &v->found, err));
    LAV_EACH (grouping, v->found.groupings)
        LAV_EACH (group, grouping.groups) (v->opts->missing ? report_missing : report_size)(v, &grouping, group);
    return lav_arena_status(v->arena, err);
}

LavStatus lav_report_groups(LavTable *const *tables, size_t count, const LavGroupOptions *opts, LavRows **out,
                            LavError **err) {
    static const char *const of_sizes[] = {"table", "columns",           "group",      "rows",
                                           "share", "under_represented", "incomplete", "missing"};
    static const char *const of_missing[] = {"table",     "columns", "group", "rows",
                                             "attribute", "missing", "share", "share_in_table"};
    LavReport *report = opts->missing ? lav_report_new(of_missing, LAV_COUNT(of_missing))
                                      : lav_report_new(of_sizes, LAV_COUNT(of_sizes));
    LavStatus st = LAV_OK;
    for (size_t i = 0; i < count && st == LAV_OK; i++) {
        Viewing v = {.arena = lav_arena_new(), .report = report, .opts = opts, .table = tables[i]};
        st = v.arena ? report_table(&v, err) : lav_fail_nomem(err);
        lav_arena_free(v.arena);
    }
    return lav_report_finish(report, st, out, err);
}
