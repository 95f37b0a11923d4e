/* bare-branches: PostgreSQL takes a join's values to the indexes below a union only if its branches have no WHERE. So
 * where a union is joined to a few rows, each branch tells by a column whether its row counts. Provided that:
 *   1. each reads one table, and all at one backend;
 *   2. no condition of theirs would find an index itself, has a subquery or is random. */
#include "rewrite/pass/expand.h"
#include "rewrite/pass/keys.h"

/* `rel` without its filters, whose conditions are added to `conditions`. NULL if they must stay. */
static const LavRel *without_filters(LavBuilder *b, const LavRel *rel, const LavBackend **at, LavScalars *conditions) {
    if (rel->kind == LAV_REL_SCAN) {
        if (!*at) *at = rel->table->backend;
        return *at && *at == rel->table->backend ? rel : NULL; /* 1 */
    }
    if (rel->inputs.count != 1 || (rel->kind != LAV_REL_JOIN && rel->kind != LAV_REL_EXTEND)) return NULL;
    LAV_EACH (condition, rel->scalars) {
        if (lav_is_selective(condition) || condition->random || !lav_reads_only_from(condition, rel))
            return NULL; /* 2 */
        LAV_PUSH(b->arena, conditions, condition);
    }
    const LavRel *input = without_filters(b, rel->inputs.items[0], at, conditions);
    return input ? lav_rel_extend(b, input, rel->defs) : NULL;
}

static LavDefs with_one_more(LavBuilder *b, LavDefs defs, const LavScalar *value) {
    LavDefs more = {0};
    LAV_EACH (def, defs) LAV_PUSH(b->arena, &more, def);
    lav_define(b, &more, "counts", value);
    return more;
}

static const LavRel *bare(LavBuilder *b, const LavRel *united) {
    LavRel rel = {.kind = LAV_REL_UNION, .defs = with_one_more(b, united->defs, NULL)};
    const LavBackend *at = NULL;
    bool filters = false;
    LAV_EACH (branch, united->inputs) {
        LavScalars conditions = {0};
        bool is_plain = branch->kind == LAV_REL_PROJECT && !branch->distinct;
        const LavRel *table = is_plain ? without_filters(b, branch->inputs.items[0], &at, &conditions) : NULL;
        if (!table) return united;
        const LavScalar *counts = lav_binary(b, LAV_SCALAR_WHEN, lav_apply(b, LAV_SCALAR_AND, conditions), &lav_true);
        LavRel project = {.kind = LAV_REL_PROJECT, .defs = with_one_more(b, branch->defs, counts)};
        LAV_PUSH(b->arena, &rel.inputs, lav_rel_over(b, project, table));
        filters |= conditions.count > 0;
    }
    if (!filters || lav_arena_failed(b->arena)) return united;
    const LavScalar *counts = rel.defs.items[united->defs.count].column;
    return lav_rel_filter(b, lav_rel(b, rel), lav_unary(b, LAV_SCALAR_NOT_NULL, counts));
}

const LavRel *lav_bare_branches(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN || rel->inputs.count < 2 || !lav_has_few_rows(rel)) return rel;
    const LavRel *join = rel;
    LAV_EACH (input, rel->inputs) {
        const LavRel *bared = input->kind == LAV_REL_UNION ? bare(c->b, input) : input;
        if (bared != input) join = lav_rel_with_input(c->b, join, input_index, bared);
    }
    return join;
}
