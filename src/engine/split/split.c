#include "engine/split/placer.h"
#include "rewrite/pass/pass.h"

LavPlanOptions lav_options_to_split(LavPlanOptions options) {
    options.without[LAV_PASS_CHAIN_OPTIONALS] = true;
    options.without[LAV_PASS_STORE_KEYS] = true;
    options.without[LAV_PASS_ORDER_JOINS] = true;
    return options;
}

/* What each fragment wants of those before it */

typedef struct {
    LavMap by_table;
    const bool *used;
} Demand;

static LavFragment *fragment_of(const LavMap *by_table, const LavRel *rel) {
    return lav_map_get(by_table, (LavStr){(const char *)&rel->table, sizeof(const LavStoredTable *)});
}

static void note_scan(void *context, const LavRel *rel) {
    const Demand *demand = context;
    LavFragment *scanned = fragment_of(&demand->by_table, rel);
    if (!scanned) return;
    scanned->scans++;
    LAV_EACH (def, rel->defs) scanned->wanted[def.field] |= demand->used[def.column->id];
}

/* A table has at least one column, so one of which only the rows count gets a constant. */
static const LavRel *project_wanted(LavPlacer *p, LavFragment *fragment) {
    LavRel project = {.kind = LAV_REL_PROJECT};
    LavStoredTable *table = &fragment->table;
    LAV_EACH (column, fragment->columns)
        if (fragment->wanted[column_index])
            lav_define(p->b, &project.defs, table->columns.items[column_index].name, column);
    if (!project.defs.count) {
        LavStoredColumn constant = {"any row", {.domain.kind = LAV_DOMAIN_INTEGER}};
        fragment->wanted[table->columns.count] = true;
        table->columns.capacity = table->columns.count; /* a whole table shares them */
        LAV_PUSH(p->arena, &table->columns, constant);
        lav_define(p->b, &project.defs, constant.name, &lav_true);
    }
    return lav_rel_over(p->b, project, fragment->root);
}

static const LavRel *with_a_column(LavPlacer *p, const LavRel *root) {
    if (root->defs.count || root->kind != LAV_REL_PROJECT) return root;
    LavRel project = *root;
    lav_define(p->b, &project.defs, "any", &lav_true);
    return lav_rel(p->b, project);
}

static void finish(LavPlacer *p, LavFragment *fragment, const LavPlanOptions *options, Demand *demand) {
    if (!fragment->backend) fragment->root = lav_optimize(p->b, fragment->root, options);
    LAV_EACH (def, fragment->root->defs) {
        if (fragment->backend) LAV_PUSH(p->arena, &fragment->domains, lav_domain_of(&p->domains, def.value));
    }
    if ((demand->used = lav_rel_used_columns(p->b, fragment->root))) lav_rel_visit(fragment->root, note_scan, demand);
}

static void find_stream(const LavFragment *last, const LavMap *by_table) {
    const LavRel *rel = last->root;
    while (rel->inputs.count == 1) rel = rel->inputs.items[0];
    LavFragment *source = last->backend ? NULL : fragment_of(by_table, rel);
    if (!source || !source->backend || source->scans > 1) return;
    source->is_streamed = true;
    source->table.rows = 0; /* so that no index is wanted on it */
}

/* From the last to the first, so that all of a fragment's readers have said what they want before its turn. */
static void finish_all(LavPlacer *p, const LavPlanOptions *options) {
    Demand demand = {0};
    LAV_EACH (fragment, p->fragments) {
        fragment->wanted = LAV_NEW_ARRAY(p->arena, bool, fragment->columns.count + 1);
        lav_map_put(p->arena, &demand.by_table, lav_address_as_key(p->arena, &fragment->table), fragment);
    }
    for (size_t i = p->fragments.count; i-- && !lav_builder_stopped(p->b);) {
        LavFragment *fragment = p->fragments.items[i];
        bool is_last = i + 1 == p->fragments.count;
        if (!is_last && !fragment->scans) continue;
        fragment->root = is_last ? with_a_column(p, fragment->root) : project_wanted(p, fragment);
        finish(p, fragment, options, &demand);
    }
    if (!lav_arena_failed(p->arena)) find_stream(p->fragments.items[p->fragments.count - 1], &demand.by_table);
}

static void name(LavPlacer *p, LavStoredTable *table, size_t number) {
    table->name = LAV_PHRASE(p->arena, "part:%zu", number);
    table->spelling = LAV_PHRASE(p->arena, "\"%s\"", table->name);
}

LavStatus lav_split(LavPlan *plan, const LavPlanOptions *options, LavBackend *home, LavFragments *out, LavError **err) {
    LavBuilder *b = &plan->builder;
    LavPlacer p = {
        b, b->arena, home, {.builder = b}, lav_rel_used_columns(b, plan->root), .used_count = b->column_count + 1};
    *out = (LavFragments){0};
    if (lav_rel_is_empty(plan->root)) return lav_keep_whole(plan, out, err);
    lav_domains_learn(&p.domains, plan->root);
    LAV_TRY(lav_builder_status(b, err));
    LavPlaced answer = lav_place(&p, plan->root);
    LavFragment *last = lav_fragment_new(&p, answer.rel, answer.at);
    LAV_TRY(lav_builder_status(b, err));
    finish_all(&p, options);
    size_t parts = 0;
    LAV_EACH (fragment, p.fragments) {
        if (!fragment->scans && fragment != last) continue;
        if (!fragment->is_whole_table) name(&p, &fragment->table, ++parts);
        LAV_PUSH(p.arena, out, fragment);
    }
    return lav_builder_status(b, err);
}

LavStatus lav_keep_whole(LavPlan *plan, LavFragments *out, LavError **err) {
    LavArena *arena = plan->builder.arena;
    *out = (LavFragments){0};
    LAV_PUSH(arena, out, lav_memdup(arena, &(LavFragment){.root = plan->root}, sizeof(LavFragment)));
    return lav_arena_status(arena, err);
}
