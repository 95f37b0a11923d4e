/* Rows on their way from one engine to another. */
#include "engine/split/placer.h"

LavFragment *lav_fragment_new(LavPlacer *p, const LavRel *rel, LavBackend *from) {
    LavFragment *fragment = LAV_NEW(p->arena, LavFragment);
    if (!fragment || !LAV_PUSH(p->arena, &p->fragments, fragment)) return NULL;
    *fragment = (LavFragment){.backend = from, .root = rel};
    lav_rel_columns(p->b, rel, &fragment->columns);
    return fragment;
}

/* A branch of a union gives its columns by position, so nothing mentions them. */
static bool is_used(const LavPlacer *p, const LavRel *rel, const LavScalar *column) {
    return rel->kind == LAV_REL_PROJECT || column->id >= p->used_count || p->used[column->id];
}

static bool can_take(LavPlacer *p, const LavBackend *backend, const LavRel *rel, double rows) {
    LavScalars columns = {0};
    double width = 0;
    lav_rel_columns(p->b, rel, &columns);
    LAV_EACH (column, columns) {
        if (!is_used(p, rel, column)) continue;
        if (!lav_dialect_holds(backend->dialect, lav_domain_of(&p->domains, column))) return false;
        width++;
    }
    return rows * (width ? width : 1) <= (double)backend->most_cells;
}

/* The cache's tables */

static const LavRel *scan_all(LavPlacer *p, const LavStoredTable *table) {
    LavRel scan = {.kind = LAV_REL_SCAN, .table = table};
    LAV_EACH (column, table->columns)
        LAV_PUSH(p->arena, &scan.defs, (LavDef){.column = lav_column(p->b, column.name), .field = column_index});
    const LavRel *rel = lav_rel(p->b, scan);
    lav_domains_learn(&p->domains, rel);
    return rel;
}

static const LavStoredTable *table_at_home(LavPlacer *p, const LavStoredTable *table) {
    LavStr key = lav_address_as_key(p->arena, table);
    LavFragment *whole = lav_map_get(&p->whole_tables, key);
    if (whole) return &whole->table;
    if (!(whole = lav_fragment_new(p, scan_all(p, table), NULL))) return table;
    whole->is_whole_table = true;
    whole->table = *table;
    whole->table.backend = p->home;
    lav_map_put(p->arena, &p->whole_tables, key, whole);
    return &whole->table;
}

LavPlaced lav_place_scan(LavPlacer *p, const LavRel *scan) {
    LavPlaced placed = {scan, scan->table->backend, .size = lav_estimate_table(scan->table)};
    if (placed.at || !p->home || !can_take(p, p->home, scan, placed.size.rows)) return placed;
    LavRel moved = *scan;
    moved.table = table_at_home(p, scan->table);
    return (LavPlaced){lav_rel(p->b, moved), p->home, .size = placed.size};
}

/* Computed rows */

/* Cuts the plan above `placed`, and gives the scan that stands for it at `to`. */
static const LavRel *cut(LavPlacer *p, LavPlaced placed, LavBackend *to) {
    LavFragment *fragment = lav_fragment_new(p, placed.rel, placed.at);
    if (!fragment) return placed.rel;
    LavStoredTable *table = &fragment->table;
    *table = (LavStoredTable){.rows = (uint64_t)placed.size.rows, .backend = to};
    LavRel scan = {.kind = LAV_REL_SCAN, .table = table};
    LAV_EACH (column, fragment->columns) {
        const char *name = LAV_PHRASE(p->arena, "c%zu", column_index + 1);
        LAV_PUSH(p->arena, &table->columns, (LavStoredColumn){name, {.domain = lav_domain_of(&p->domains, column)}});
        LAV_PUSH(p->arena, &scan.defs, (LavDef){.column = column, .field = column_index});
    }
    return lav_rel(p->b, scan);
}

LavPlaced lav_fetch_rows(LavPlacer *p, LavPlaced placed) {
    if (!placed.at) return placed;
    const LavRel *rel = cut(p, placed, NULL);
    LAV_EACH (step, placed.deferred) rel = lav_run_at(p, lav_rel_over(p->b, *step, rel), NULL, 0);
    return (LavPlaced){rel, .size = placed.size};
}

LavPlaced lav_store(LavPlacer *p, LavPlaced placed) {
    if (placed.deferred.count) placed = lav_fetch_rows(p, placed);
    return (LavPlaced){cut(p, placed, NULL), .size = placed.size};
}

const LavRel *lav_move(LavPlacer *p, LavPlaced placed, LavBackend *to, double most_rows) {
    if (!to || placed.deferred.count) placed = lav_fetch_rows(p, placed);
    if (placed.at == to) return placed.rel;
    double rows = placed.size.rows;
    return (rows <= most_rows || rows <= LAV_FEW_ROWS) && can_take(p, to, placed.rel, rows) ? cut(p, placed, to) : NULL;
}

const LavRel *lav_move_branch(LavPlacer *p, LavPlaced branch, LavBackend *to, double most_rows) {
    const LavRel *moved = lav_move(p, branch, to, most_rows);
    if (!moved || moved->kind != LAV_REL_SCAN) return moved;
    LavRel project = {.kind = LAV_REL_PROJECT};
    LAV_EACH (def, moved->defs) LAV_PUSH(p->arena, &project.defs, (LavDef){.column = def.column, .value = def.column});
    return lav_rel_over(p->b, project, moved);
}
