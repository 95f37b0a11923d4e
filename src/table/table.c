#include "table/table.h"

#include "engine/format/report.h"

LavTable *lav_table_new(const LavMonitor *monitor, const LavTableOptions *opts) {
    static const LavMonitor deaf;
    LavArena *arena = lav_arena_new();
    LavTable *table = arena ? LAV_NEW(arena, LavTable) : NULL;
    if (table) {
        *table = (LavTable){.arena = arena,
                            .monitor = monitor ? monitor : &deaf,
                            .limit = opts->limit ? opts->limit : UINT64_MAX,
                            .strict = opts->strict};
    } else {
        lav_arena_free(arena);
    }
    return table;
}

uint64_t lav_table_stamp(const LavTable *table) {
    if (!table->stamp) return 0;
    uint64_t stamp = lav_hash_number(table->stamp, table->wrapper ? table->wrapper->fingerprint : 0);
    return lav_hash(lav_hash_number(stamp, table->limit), LAV_STR(PACKAGE_VERSION));
}

uint64_t lav_stamp_documents(LavDocuments documents, const LavSelection *selection) {
    uint64_t stamp = lav_selection_hash(0, selection);
    LAV_EACH (document, documents) {
        if (!document.stamp) return 0;
        stamp = lav_hash(lav_hash_number(stamp, document.stamp), lav_str(document.location));
    }
    return stamp;
}

LavStatus lav_refuse_file_options(const LavTableOptions *opts, const char *what, LavError **err) {
    const struct {
        bool is_set;
        const char *flag;
    } all[] = {{opts->format != NULL, "--input-format"}, {opts->records != NULL, "--records"},
               {opts->separator != NULL, "--separator"}, {opts->charset != NULL, "--charset"},
               {opts->member != NULL, "--member"},       {opts->header_row || opts->lacks_header, "--header-row"},
               {opts->unpivot != NULL, "--unpivot"},     {opts->has_footer_rows || opts->footer_rows, "--footer-rows"},
               {opts->short_rows, "--short-rows"},       {opts->has_quotes || opts->lacks_quotes, "--quotes"}};
    for (size_t i = 0; i < LAV_COUNT(all); i++)
        if (all[i].is_set)
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Leave it out: it is for a data file without a wrapper.",
                            "%s does not apply to %s", all[i].flag, what);
    return LAV_OK;
}

LavStatus lav_table_read(LavTable *table, LavRows **out, LavError **err) {
    if (err) *err = NULL;
    *out = NULL;
    return table->read(table, out, err);
}

LavStatus lav_table_columns(LavTable *table, LavRows **out, LavError **err) {
    static const char *const names[] = {"column", "datatype"};
    if (err) *err = NULL;
    LavArena *arena = lav_arena_new();
    LavTableColumns columns = {0};
    LavStatus st = arena ? table->describe(table, arena, &columns, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_arena_status(arena, err);
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    for (size_t i = 0; st == LAV_OK && i < columns.count; i++) {
        lav_report_text(report, columns.items[i].name);
        lav_report_text(report, columns.items[i].datatype);
    }
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}

void lav_table_free(LavTable *table) {
    if (table) lav_arena_free(table->arena);
}
