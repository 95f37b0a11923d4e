/* The virtual tables that a plan scans are kept as copies. The plan has a view in the place of each, which is made only
 * when the query runs and all the wanted columns are known. */
#include <inttypes.h>

#include "engine/duckdb/copies.h"
#include "engine/duckdb/files/files.h"
#include "engine/merge/layout.h"
#include "engine/split/split.h"
#include "engine/sql/sql.h"
#include "rewrite/pass/pass.h"

typedef struct LavKept {
    const LavStoredTable *virtual;
    LavStoredTable view;
    bool *wanted;        /* by the columns of both */
    LavStoredTable copy; /* those, under names that tell what they hold in any query */
    const LavRel *definition;
} Kept;

static LavMerging merging_of(const LavFiles *files, LavFacts *facts) {
    *facts = (LavFacts){.snapshots = files->opening->in_place};
    return (LavMerging){files->arena, .model = files->request->model, .conflicts = files->request->options.conflicts,
                        .facts = facts};
}

/* Planning */

/* Of its property's object, or of the key. */
static size_t part_of(const LavVirtualMerge *merge, size_t column) {
    size_t first = column;
    while (first && merge->columns.items[first - 1].property == merge->columns.items[column].property) first--;
    return column - first;
}

static LavDomain merged_domain(const LavFiles *files, const LavVirtualMerge *merge, size_t column) {
    LavFacts facts;
    LavConflicts conflicts = merging_of(files, &facts).conflicts;
    const LavProperty *property = merge->columns.items[column].property;
    if (property) return lav_object_domain(property, part_of(merge, column), conflicts, &facts);
    LavDomain domain = {.kind = LAV_DOMAIN_NULL};
    LAV_EACH (feed, merge->feeds)
        domain = lav_domain_union(domain, lav_maker_domain(feed->node, feed->node->wrapper, column, &facts));
    return domain;
}

/* NULL if there is no memory. */
static Kept *add_kept(LavFiles *files, const LavStoredTable *virtual) {
    LavArena *arena = files->arena;
    LavMap names = {0};
    Kept kept = {virtual, .wanted = LAV_NEW_ARRAY(arena, bool, virtual->columns.count)};
    kept.view = (LavStoredTable){.name = LAV_PHRASE(arena, "%s%s", virtual->merge ? "merged:" : "", virtual->name),
                                 .key_count = virtual->key_count,
                                 .rows = virtual->rows,
                                 .backend = &files->session->backend};
    LAV_EACH (other, files->kept) lav_reserve_name(arena, &names, other->view.name);
    kept.view.name = lav_or_empty(lav_unique_name(arena, &names, kept.view.name));
    kept.view.spelling = lav_duck_spelling(arena, (LavDuckTable){"temp", kept.view.name});
    names = (LavMap){0};
    LAV_EACH (column, virtual->columns) {
        column.name = lav_unique_name(arena, &names, column.name && *column.name ? column.name : "value");
        if (virtual->merge) column.facts.domain = merged_domain(files, virtual->merge, column_index);
        LAV_PUSH(arena, &kept.view.columns, column);
    }
    Kept *added = lav_memdup(arena, &kept, sizeof kept);
    return !lav_arena_failed(arena) && LAV_PUSH(arena, &files->kept, added) ? added : NULL;
}

const LavStoredTable *lav_keep_scanned(LavKeeper *keeper, LavBuilder *b, const LavRel *scan) {
    LavFiles *files = (LavFiles *)keeper;
    Kept *kept = NULL;
    if (files->is_providing) return NULL;
    LAV_EACH (known, files->kept)
        if (known->virtual == scan->table) kept = known;
    if (!kept && !(kept = add_kept(files, scan->table))) return NULL;
    LAV_EACH (def, scan->defs) kept->wanted[def.field] = true;
    files->builder = b;
    return &kept->view;
}

/* Providing */

static LavFileWrapper *file_of(const LavFiles *files, const LavStoredTable *staged) {
    LAV_EACH (file, files->wrappers)
        if (&file->staged == staged) return file;
    return NULL;
}

/* A merge has a row for each node of its feeds, in whatever order the query met those. */
static void identify(const LavFiles *files, Kept *kept) {
    const LavStoredTable *virtual = kept->virtual;
    uint64_t which = 0, stamp = virtual->merge ? 0 : virtual->stamp;
    for (size_t i = 0; virtual->merge && i < virtual->merge->feeds.count; i++) {
        const LavMaker *node = virtual->merge->feeds.items[i]->node;
        LavWrappers replacers = lav_maker_replacers(node, files->request->options.conflicts);
        uint64_t feed = lav_hash_number(lav_hash(virtual->key_count, lav_str(node->wrapper->table)), node->column);
        LAV_EACH (replacer, replacers) feed = lav_hash(feed, lav_str(replacer->table));
        which += feed;
        stamp += lav_hash_number(feed, files->opening->in_place[node->wrapper->index]->generation);
    }
    kept->copy.name = LAV_PHRASE(files->arena, LAV_FILES_PREFIX "%s:%" PRIx64, virtual->name, which);
    kept->copy.stamp = stamp;
}

static const char *lasting_name(const LavFiles *files, const Kept *kept, size_t column) {
    const LavVirtualMerge *merge = kept->virtual->merge;
    const LavProperty *property = merge ? merge->columns.items[column].property : NULL;
    if (!property) return LAV_PHRASE(files->arena, "c%zu", column);
    LavFacts facts;
    LavMerging merging = merging_of(files, &facts);
    return LAV_PHRASE(files->arena, "%016" PRIx64 ":%d:%zu", lav_property_signature(&merging, property),
                      (int)merging.conflicts, part_of(merge, column));
}

/* A table needs a column even if only its rows are counted. */
static void want_some(const LavFiles *files, Kept *kept) {
    const LavVirtual *in_place = kept->virtual->in_place;
    const bool *used = in_place ? file_of(files, in_place->scan->table)->used : NULL;
    size_t count = kept->view.columns.count, first = 0;
    if (memchr(kept->wanted, true, count)) return;
    while (used && first + 1 < count && !used[first]) first++;
    kept->wanted[first] = true;
}

static LavStatus describe_copy(LavFiles *files, Kept *kept, LavError **err) {
    identify(files, kept);
    want_some(files, kept);
    LAV_EACH (column, kept->view.columns) {
        if (kept->wanted[column_index])
            LAV_PUSH(files->arena, &kept->copy.columns,
                     (LavStoredColumn){lasting_name(files, kept, column_index), column.facts});
    }
    return lav_arena_status(files->arena, err);
}

static const LavRel *define(const LavFiles *files, const Kept *kept, LavRange range) {
    LavBuilder *b = files->builder;
    LavRel scan = {.kind = LAV_REL_SCAN, .table = kept->virtual}, project = {.kind = LAV_REL_PROJECT};
    LavPlanOptions options = lav_options_to_split((LavPlanOptions){.monitor = files->request->monitor});
    LAV_EACH (column, kept->view.columns)
        if (kept->wanted[column_index])
            lav_define(b, &project.defs, column.name, lav_scan_field(b, &scan, column_index));
    const LavScalar *test =
        range.first || range.end ? lav_range_test(b, range, lav_scan_field(b, &scan, 0)) : &lav_true;
    return lav_optimize(b, lav_rel_over(b, project, lav_rel_filter(b, lav_rel(b, scan), test)), &options);
}

typedef struct {
    const LavFiles *files;
    LavTexts tables;
} Scanned;

static void note_scan(void *context, const LavRel *rel) {
    Scanned *scanned = context;
    if (rel->table) lav_texts_add_new(scanned->files->arena, &scanned->tables, rel->table->name);
}

static LavStatus stage_for_definitions(LavFiles *files, LavError **err) {
    Scanned scanned = {.files = files};
    LavFileWrappers lacking = {0};
    LAV_EACH (kept, files->kept)
        if (kept->definition) lav_rel_visit(kept->definition, note_scan, &scanned);
    LAV_EACH (file, files->wrappers) {
        if (!file->staged.spelling && lav_texts_have(scanned.tables, lav_str(file->staged.name)))
            LAV_PUSH(files->arena, &lacking, file);
    }
    LAV_TRY(lav_builder_status(files->builder, err));
    LAV_TRY(lav_stage(files, lacking, err));
    LAV_EACH (file, lacking) {
        if (!file->staged.spelling)
            return lav_fail(err, LAV_ERR_IO, file->wrapper->id.where, "Use --engine sqlite to see why.",
                            "the documents of %s are now in doubt", file->wrapper->id.name);
    }
    return LAV_OK;
}

typedef struct {
    LavFiles *files;
    const Kept *kept;
    LavMergeSize size;
} Filling;

static LavStatus insert(const LavDuckCopyJob *job, LavDuckConnection *connection, LavDuckTable target, LavError **err) {
    const Filling *filling = job->context;
    LavFiles *files = filling->files;
    const Kept *kept = filling->kept;
    const char *table = lav_or_empty(lav_duck_spelling(files->arena, target));
    LavScalars bounds = {0};
    if (kept->virtual->merge && kept->virtual->merge->feeds.count > 1)
        LAV_TRY(lav_range_bounds(files, kept->virtual->merge, kept->view.columns.items[0].facts.domain, filling->size,
                                 &bounds, err));
    for (size_t i = 0; i <= bounds.count; i++) {
        LavRange range = {i ? bounds.items[i - 1] : NULL, i < bounds.count ? bounds.items[i] : NULL};
        const LavRel *rows = bounds.count ? define(files, kept, range) : kept->definition;
        LavSql select;
        LAV_TRY(lav_sql_write(files->builder, rows, &lav_dialect_duckdb, LAV_SQL_TO_READ, &select, err));
        const char *sql = lav_format(files->arena, "INSERT INTO %s %s", table, select.text);
        LAV_TRY(lav_duck_exec(connection, sql, "merging in DuckDB", err));
    }
    return LAV_OK;
}

/* The size of a merge is only a guess, and long texts belie it. */
static LavStatus make_copy(LavFiles *files, Kept *kept, LavError **err) {
    enum { STEP = 4, MOST_CROWDING = 16 };
    Filling filling = {files, kept, {.width = kept->copy.columns.count, .crowding = 1}};
    LavDuckCopyJob job = {&kept->copy, insert, &filling};
    bool may_lack_memory = files->request->engine.memory_limit && kept->virtual->merge;
    for (;; filling.size.crowding *= STEP) {
        LavError *fault = NULL;
        LavStatus st = lav_duck_copy_keep(files->session, &job, &kept->copy.spelling, &fault);
        if (st != LAV_ERR_ENGINE || !may_lack_memory || filling.size.crowding == MOST_CROWDING)
            return lav_error_append(err, fault), st;
        lav_error_free(fault);
    }
}

static void write_view(LavBuf *sql, const Kept *kept) {
    size_t at = 0;
    lav_db_name(sql, "CREATE TEMP VIEW ", kept->view.name);
    LAV_EACH (column, kept->view.columns) {
        if (!kept->wanted[column_index]) continue;
        lav_db_name(sql, at ? ", " : " AS SELECT ", kept->copy.columns.items[at].name);
        lav_db_name(sql, " AS ", column.name);
        at++;
    }
    lav_buf_printf(sql, " FROM %s;", kept->copy.spelling);
}

LavStatus lav_files_provide(LavFiles *files, LavError **err) {
    if (files->is_providing || !files->kept.count) return LAV_OK;
    files->is_providing = true;
    LAV_EACH (kept, files->kept) {
        LAV_TRY(describe_copy(files, kept, err));
        LAV_TRY(lav_duck_copy_find(files->session, &kept->copy, &kept->copy.spelling, err));
        if (!kept->copy.spelling) kept->definition = define(files, kept, (LavRange){0});
    }
    LAV_TRY(stage_for_definitions(files, err));
    LAV_EACH (kept, files->kept)
        if (kept->definition) LAV_TRY(make_copy(files, kept, err));
    lav_unstage(files);
    LavBuf sql = {0};
    LAV_EACH (kept, files->kept) write_view(&sql, kept);
    return lav_duck_run(files->session->connection, &sql, "working", err);
}
