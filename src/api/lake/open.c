/* Indexing a lake, and opening its index. */

#include "api/workspace.h"
#include "base/words.h"
#include "engine/format/report.h"
#include "lake/build/update.h"
#include "lake/read/collector.h"
#include "lake/store/listing.h"

enum { INDEX_OPTIONS_VERSION = 1, LAKE_OPTIONS_VERSION = 1 };

static LavLake *new_lake(LavWorkspace *workspace) {
    static const LavMonitor deaf;
    LavLake lake = {lav_arena_new(), workspace, .monitor = workspace ? lav_workspace_monitor(workspace) : &deaf};
    LavLake *kept = lake.arena ? lav_memdup(lake.arena, &lake, sizeof lake) : NULL;
    if (!kept) lav_arena_free(lake.arena);
    return kept;
}

void lav_lake_free(LavLake *lake) {
    if (lake) lav_arena_free(lake->arena);
}

/* NULL for none. */
static const char *phrase_changes(LavArena *arena, LavLakeChanges changes) {
    LavTexts parts = {0};
    if (changes.added) LAV_PUSH(arena, &parts, LAV_PHRASE(arena, "%zu new", changes.added));
    if (changes.changed) LAV_PUSH(arena, &parts, LAV_PHRASE(arena, "%zu changed", changes.changed));
    if (changes.removed) LAV_PUSH(arena, &parts, LAV_PHRASE(arena, "%zu removed", changes.removed));
    if (changes.unchanged && parts.count)
        LAV_PUSH(arena, &parts, LAV_PHRASE(arena, "%zu unchanged", changes.unchanged));
    return lav_joined(arena, parts);
}

/* Indexing */

static void sum_up(const LavLake *lake, LavLakeChanges changes) {
    LavArena *arena = lake->arena;
    LavTexts skipped = {0};
    size_t columns = 0;
    for (uint32_t i = 0; i < lake->manifest.entries.count; i++) {
        if (lav_lake_has_table(lake, i)) {
            columns += lav_lake_columns_of(lake, i).count;
        } else {
            LAV_PUSH(arena, &skipped, lav_lake_entry(lake, i).name);
        }
    }
    const char *news = phrase_changes(arena, changes);
    if (skipped.count)
        lav_warn(lake->monitor, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, "skipped %s", lav_some_of(arena, skipped));
    lav_warn(lake->monitor, LAV_OK, LAV_NOWHERE, NULL, "the index has %s with %s; files: %s",
             lav_amount(arena, lake->table_count, "table"), lav_amount(arena, columns, "column"),
             news                ? news
             : changes.unchanged ? "none changed"
                                 : "none");
}

static void report_entries(const LavLake *lake, LavReport *report) {
    static const char *const states[] = {
        [LAV_ENTRY_UNTIDY] = "untidy", [LAV_ENTRY_PARTIAL] = "partial", [LAV_ENTRY_SKIPPED] = "skipped"};
    for (uint32_t i = 0; i < lake->manifest.entries.count; i++) {
        LavLakeEntry entry = lav_lake_entry(lake, i);
        if (entry.facts.state == LAV_ENTRY_WHOLE) continue;
        lav_report_text(report, entry.name);
        lav_report_text(report, states[entry.facts.state]);
        lav_report_text(report, entry.note);
    }
}

static LavStatus index_lake(LavLake *lake, const char *folder, LavIndexOptions opts, LavReport *report,
                            LavError **err) {
    LavLakeChanges changes;
    if (opts.version > INDEX_OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_INDEX_OPTIONS_INIT.",
                        "this library does not know version %u of the options for indexing", opts.version);
    if (opts.most_values > LAV_GREATEST_MOST_VALUES)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a table can have at most %d values in an index",
                        LAV_GREATEST_MOST_VALUES);
    LAV_TRY(lav_lake_settle(lake->arena, folder, opts.home, &lake->place, err));
    LavUpdateOptions update = {.is_thorough = true, .starts_afresh = opts.afresh, .most_values = opts.most_values};
    LAV_TRY(lav_lake_update(lake, update, &changes, err));
    report_entries(lake, report);
    sum_up(lake, changes);
    return lav_arena_status(lake->arena, err);
}

LavStatus lav_lake_index(LavWorkspace *workspace, const char *folder, const LavIndexOptions *opts, LavRows **out,
                         LavError **err) {
    static const char *const names[] = {"table", "status", "reason"};
    lav_api_begin(err);
    LavLake *lake = new_lake(workspace);
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    LavStatus st = lake ? index_lake(lake, folder ? folder : ".", opts ? *opts : (LavIndexOptions){0}, report, err)
                        : lav_fail_nomem(err);
    lav_lake_free(lake);
    return lav_report_finish(report, st, out, err);
}

/* Opening */

static LavStatus catch_up(LavLake *lake, bool never_waits, LavError **err) {
    LavLakeChanges changes;
    bool was_sound = lav_lake_is_sound(lake);
    LavStatus st = lav_lake_update(lake, (LavUpdateOptions){.is_hurried = never_waits}, &changes, err);
    if (st == LAV_ERR_IO)
        lav_hint(err, "The index must be brought up to date. `lavish index DIR --lake PATH` keeps one elsewhere%s.",
                 was_sound ? ", and --as-indexed searches this as it is" : "");
    LAV_TRY(st);
    const char *news = phrase_changes(lake->arena, changes);
    if (changes.are_put_off) {
        lav_warn(lake->monitor, LAV_ERR_IO, LAV_NOWHERE, "`lavish index` brings it up to date.",
                 "the index is behind its files: %s", news ? news : "some must be read again");
    } else if (news) {
        lav_warn(lake->monitor, LAV_OK, LAV_NOWHERE, NULL, "the index was brought up to date; files: %s", news);
    }
    return lav_arena_status(lake->arena, err);
}

static LavStatus open_lake(LavLake *lake, const char *folder, LavLakeOptions opts, LavError **err) {
    if (opts.version > LAKE_OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_LAKE_OPTIONS_INIT.",
                        "this library does not know version %u of the options for a lake", opts.version);
    LAV_TRY(lav_lake_locate(lake->arena, folder, opts.looks_above, &lake->place, err));
    LAV_TRY(lav_lake_load(lake, true, err));
    bool will_do = lav_lake_is_sound(lake);
    if (will_do && !opts.as_indexed)
        LAV_TRY(lav_lake_is_unchanged(lake->place, &lake->manifest, lake->monitor, &will_do, err));
    return will_do ? LAV_OK : catch_up(lake, opts.never_waits, err);
}

LavStatus lav_lake_open(LavWorkspace *workspace, const char *folder, const LavLakeOptions *opts, LavLake **out,
                        LavError **err) {
    lav_api_begin(err);
    LavLake *lake = new_lake(workspace);
    LavStatus st =
        lake ? open_lake(lake, folder ? folder : ".", opts ? *opts : (LavLakeOptions){0}, err) : lav_fail_nomem(err);
    *out = st == LAV_OK ? lake : NULL;
    if (st != LAV_OK) lav_lake_free(lake);
    return st;
}
