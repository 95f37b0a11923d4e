#include "rewrite/pass/pass.h"

#include "rewrite/pass/expand.h"

static const struct {
    const char *name;
    LavRule *rule;
} passes[LAV_PASS_COUNT] = {
    [LAV_PASS_NARROW_SHAPES] = {"narrow-shapes", NULL},
    [LAV_PASS_DROP_IMPLIED] = {"drop-implied", NULL},
    [LAV_PASS_SEED_PATHS] = {"seed-paths", NULL},
    [LAV_PASS_USE_MERGES] = {"use-merges", NULL},
    [LAV_PASS_NATIVE_EXPRESSIONS] = {"native-expressions", NULL},
    [LAV_PASS_PRUNE_EMPTY] = {"prune-empty", lav_prune_empty},
    [LAV_PASS_FLATTEN_JOINS] = {"flatten-joins", lav_flatten_joins},
    [LAV_PASS_PUSH_FILTERS] = {"push-filters", lav_push_filters},
    [LAV_PASS_MERGE_SCANS] = {"merge-scans", lav_merge_scans},
    [LAV_PASS_MERGE_OPTIONALS] = {"merge-optionals", lav_merge_optionals},
    [LAV_PASS_PRUNE_COLUMNS] = {"prune-columns", lav_prune_columns},
    [LAV_PASS_DROP_DISTINCT] = {"drop-distinct", lav_drop_distinct},
    [LAV_PASS_AGGREGATE_EARLY] = {"aggregate-early", lav_aggregate_early},
    [LAV_PASS_CHAIN_OPTIONALS] = {"chain-optionals", lav_chain_optionals},
    [LAV_PASS_STORE_KEYS] = {"store-keys", lav_store_keys},
    [LAV_PASS_ORDER_JOINS] = {"order-joins", lav_order_joins},
};

const char *lav_pass_label(LavPass pass) {
    return passes[pass].name;
}

static LavStatus unknown_pass(LavStr name, LavError **err) {
    LavBuf names = {0};
    for (LavPass pass = 0; pass < LAV_PASS_COUNT; pass++)
        lav_buf_printf(&names, "%s%s", pass ? ", " : "", passes[pass].name);
    LavStatus st = lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no pass \"%.*s\"", LAV_STR_ARGS(name));
    lav_hint(err, "The passes are: %s.", lav_buf_str(&names).data);
    lav_buf_free(&names);
    return st;
}

LavStatus lav_passes_switch_off(const char *names, LavPlanOptions *options, LavError **err) {
    while (names && *names) {
        size_t length = strcspn(names, ",");
        LavStr name = lav_str_trim((LavStr){names, length});
        bool known = false;
        for (LavPass pass = 0; pass < LAV_PASS_COUNT; pass++) {
            if (lav_str_is(name, "all") || lav_str_is(name, passes[pass].name)) known = options->without[pass] = true;
        }
        if (!known) return unknown_pass(name, err);
        names += length + (names[length] == ',');
    }
    return LAV_OK;
}

/* Rebuilding a tree, sharing what stays as it is */

typedef struct Rebuild {
    LavBuilder *b;
    LavPassContext *context;
    LavRule *rule;       /* for each relation, from the leaves up; or NULL */
    const LavDefs *defs; /* to substitute; or NULL */
    bool renames;        /* those are columns, and take the others' place where they are defined too */
} Rebuild;

static const LavRel *rebuild_rel(const Rebuild *r, const LavRel *rel);
static const LavScalar *rebuild_scalar(const Rebuild *r, const LavScalar *scalar);

/* Changes item `index` of a list that may still be the original's. */
#define REPLACE(r, list, original, index, field, value)                                                                \
    do {                                                                                                               \
        if ((list).items == (original).items)                                                                          \
            (list).items = lav_memdup((r)->b->arena, (list).items, (list).count * sizeof *(list).items);               \
        (list).capacity = (list).count = (list).items ? (list).count : 0;                                              \
        if ((list).items) (list).items[index] field = (value);                                                         \
    } while (0)

static LavScalars rebuild_scalars(const Rebuild *r, LavScalars scalars) {
    LavScalars rebuilt = scalars;
    LAV_EACH (scalar, scalars) {
        const LavScalar *changed = rebuild_scalar(r, scalar);
        if (changed != scalar) REPLACE(r, rebuilt, scalars, scalar_index, , changed);
    }
    return rebuilt;
}

static const LavScalar *rebuild_scalar(const Rebuild *r, const LavScalar *scalar) {
    if (scalar->kind == LAV_SCALAR_COLUMN) {
        const LavDef *def = r->defs ? lav_def_find(r->defs, scalar) : NULL;
        return def ? def->value : scalar;
    }
    if (scalar->rel) {
        const LavRel *rel = rebuild_rel(r, scalar->rel);
        if (lav_rel_is_empty(rel)) return &lav_false;
        return rel == scalar->rel ? scalar : lav_scalar(r->b, (LavScalar){.kind = scalar->kind, .rel = rel});
    }
    LavScalars args = rebuild_scalars(r, scalar->args);
    return args.items == scalar->args.items ? scalar : lav_scalar_with(r->b, scalar, args);
}

static const LavRel *rebuild_rel(const Rebuild *r, const LavRel *rel) {
    if (lav_builder_step_stopped(r->b)) return rel;
    LavRel rebuilt = *rel;
    LAV_EACH (input, rel->inputs) {
        const LavRel *changed = rebuild_rel(r, input);
        if (changed != input) REPLACE(r, rebuilt.inputs, rel->inputs, input_index, , changed);
    }
    LAV_EACH (def, rel->defs) {
        const LavScalar *changed = def.value ? rebuild_scalar(r, def.value) : NULL;
        if (changed != def.value) REPLACE(r, rebuilt.defs, rel->defs, def_index, .value, changed);
        if (r->renames) REPLACE(r, rebuilt.defs, rel->defs, def_index, .column, rebuild_scalar(r, def.column));
    }
    rebuilt.scalars = rebuild_scalars(r, rel->scalars);
    if (rebuilt.inputs.items != rel->inputs.items || rebuilt.defs.items != rel->defs.items ||
        rebuilt.scalars.items != rel->scalars.items)
        rel = lav_rel(r->b, rebuilt);
    return r->rule && !lav_arena_failed(r->b->arena) ? r->rule(r->context, rel) : rel;
}

const LavRel *lav_rebuild(LavBuilder *b, const LavRel *root, LavRule *rule, void *data) {
    LavPassContext context = {b, b->arena, .data = data};
    return rebuild_rel(&(Rebuild){.b = b, .context = &context, .rule = rule}, root);
}

typedef struct {
    LavBuilder *b;
    LavDefs *renames;
} Renaming;

static void name_anew(void *context, const LavRel *rel) {
    Renaming *r = context;
    LAV_EACH (def, rel->defs)
        LAV_PUSH(r->b->arena, r->renames, (LavDef){def.column, lav_column(r->b, def.column->name), 0});
}

const LavRel *lav_rel_copy(LavBuilder *b, const LavRel *rel, LavDefs *renames) {
    lav_rel_visit(rel, name_anew, &(Renaming){b, renames});
    return rebuild_rel(&(Rebuild){.b = b, .defs = renames, .renames = true}, rel);
}

const LavScalar *lav_substitute(LavBuilder *b, const LavScalar *scalar, const LavDefs *defs) {
    return rebuild_scalar(&(Rebuild){.b = b, .defs = defs}, scalar);
}

bool lav_substitute_all(LavBuilder *b, LavScalars conditions, const LavDefs *defs, LavScalars *out) {

    LAV_EACH (condition, conditions) {
        const LavScalar *changed = lav_substitute(b, condition, defs);
        if (changed->size > condition->size && changed->size > LAV_LARGEST_INLINED) return false;
        lav_add_conjuncts(b, out, changed);
    }
    return true;
}

typedef struct {
    const LavRel *rel;
    bool found;
} Search;

static void search_column(void *context, const LavScalar *column) {
    Search *search = context;
    search->found = search->found || lav_rel_has_column(search->rel, column);
}

bool lav_reads_from(const LavScalar *scalar, const LavRel *rel) {
    Search search = {rel, false};
    lav_scalar_visit_columns(scalar, search_column, &search);
    return search.found;
}

bool lav_reads_only_from(const LavScalar *scalar, const LavRel *rel) {
    if (scalar->kind == LAV_SCALAR_COLUMN) return lav_rel_has_column(rel, scalar);
    LAV_EACH (arg, scalar->args) {
        if (!lav_reads_only_from(arg, rel)) return false;
    }
    return !scalar->rel;
}

LavRel lav_as_join(LavBuilder *b, const LavRel *rel) {
    if (rel->kind == LAV_REL_JOIN) return *rel;
    LavRel join = {.kind = LAV_REL_JOIN};
    LAV_PUSH(b->arena, &join.inputs, rel);
    return join;
}

const LavRel *lav_from_join(LavBuilder *b, LavRel join) {
    return join.inputs.count == 1 && join.scalars.count == 0 ? join.inputs.items[0] : lav_rel(b, join);
}

static const LavRel *run_passes(LavBuilder *b, const LavRel *root, const LavPlanOptions *options, LavPass first,
                                LavPass last) {
    for (LavPass pass = first; pass <= last; pass++) {
        if (options->without[pass]) continue;
        LavPassContext context = {.b = b, .arena = b->arena};
        if (pass == LAV_PASS_PRUNE_COLUMNS) context.used = lav_rel_used_columns(b, root);
        root = rebuild_rel(&(Rebuild){.b = b, .context = &context, .rule = passes[pass].rule}, root);
    }
    return root;
}

/* These passes make work for each other. `also` may be NULL. */
static const LavRel *settle(LavBuilder *b, const LavRel *root, const LavPlanOptions *options, LavRule *also) {
    enum { MOST_ROUNDS = 12 };
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        const LavRel *before = root;
        if (also) root = lav_rebuild(b, root, also, NULL);
        root = run_passes(b, root, options, LAV_PASS_PRUNE_EMPTY, LAV_PASS_DROP_DISTINCT);
        if (root == before) break;
    }
    return root;
}

const LavRel *lav_optimize(LavBuilder *b, const LavRel *root, const LavPlanOptions *options) {
    root = settle(b, root, options, NULL);
    /* It goes by the keys and sizes of the tables that are scanned, so it comes while the virtual ones are there. */
    root = run_passes(b, root, options, LAV_PASS_AGGREGATE_EARLY, LAV_PASS_AGGREGATE_EARLY);
    const LavRel *expanded = lav_expand_virtuals(b, root);
    if (expanded != root) root = lav_rebuild(b, settle(b, expanded, options, lav_open_guards), lav_bare_branches, NULL);
    return run_passes(b, root, options, LAV_PASS_CHAIN_OPTIONALS, LAV_PASS_ORDER_JOINS);
}
