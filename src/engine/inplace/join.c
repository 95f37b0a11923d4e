/* The pairs of a lav:join, as a subquery over its two ends. See engine/load/join.c. */
#include "engine/inplace/definer.h"
#include "engine/sql/ability.h"
#include "engine/sql/sql.h"
#include "rewrite/pass/pass.h"
#include "rewrite/translate/binding.h"

typedef struct {
    LavBuilder *b;
    LavRel join, pairs;
    LAV_VEC(LavColumnFacts) facts; /* of the pairs' columns */
} Joining;

/* Gives the values of the attributes that are joined on. */
static LavScalars add_end(Joining *j, const LavJoinEnd *end, const LavSnapshotFacts *facts) {
    LavBuilder *b = j->b;
    LavDefs renames = {0};
    LavScalars values = {0}, on = {0};
    const LavRel *scan = lav_rel_copy(b, facts->in_place->scan, &renames);
    size_t node = end->instance->node->column;
    LAV_PUSH(b->arena, &j->join.inputs, scan);
    LAV_EACH (value, facts->in_place->values) LAV_PUSH(b->arena, &values, lav_substitute(b, value, &renames));
    LAV_EACH (condition, facts->in_place->conditions)
        lav_add_conjuncts(b, &j->join.scalars, lav_substitute(b, condition, &renames));
    lav_add_conjuncts(b, &j->join.scalars, lav_unary(b, LAV_SCALAR_NOT_NULL, lav_scalar_at(values, node)));
    LAV_EACH (column, end->columns) {
        LavColumnFacts inherited = facts->columns[column];
        inherited.complete |= column == node || facts->columns[node].keyed;
        LAV_PUSH(b->arena, &j->facts, inherited);
        lav_define(b, &j->pairs.defs, end->wrapper->columns.items[column].name, lav_scalar_at(values, column));
    }
    LAV_EACH (attribute, end->on) LAV_PUSH(b->arena, &on, lav_scalar_at(values, attribute->column));
    return on;
}

/* An integer meets a string as its text. NULL for other types that differ. */
static const LavScalar *as_compared(LavBuilder *b, const LavScalar *value, const LavAttribute *own,
                                    const LavAttribute *other) {
    LavDatatype datatype = lav_attribute_datatype(own);
    LavType other_type = lav_attribute_datatype(other).type;
    if (datatype.type == other_type || datatype.type == LAV_TYPE_STRING) return value;
    if (datatype.type != LAV_TYPE_INTEGER || other_type != LAV_TYPE_STRING) return NULL;
    const LavExpr *var = lav_expr_var(b->arena, 0);
    LavBinding input = lav_binding_of(b, lav_shape_literal(datatype), value, true);
    LavCall call = {LAV_CALL_VALUE, "STR", lav_expr_call(b->arena, "STR", &var, 1),
                    .result = lav_shape_literal(lav_datatype_of(LAV_TYPE_STRING))};
    return lav_call_on(b, call, &input);
}

/* NULL if the ends can't be compared. */
static const LavRel *plan_pairs(Joining *j, const LavJoin *join, const LavSnapshotFacts *const *in_place) {
    LavBuilder *b = j->b;
    LavScalars children = add_end(j, &join->child, in_place[join->child.wrapper->index]);
    LavScalars parents = add_end(j, &join->parent, in_place[join->parent.wrapper->index]);
    LAV_EACH (child, join->child.on) {
        const LavAttribute *parent = join->parent.on.items[child_index];
        const LavScalar *left = as_compared(b, lav_scalar_at(children, child_index), child, parent);
        const LavScalar *right = as_compared(b, lav_scalar_at(parents, child_index), parent, child);
        if (!left || !right) return NULL;
        lav_add_conjuncts(b, &j->join.scalars, lav_binary(b, LAV_SCALAR_EQUAL, left, right));
    }
    return lav_rel_over(b, j->pairs, lav_rel(b, j->join));
}

static const LavSnapshotFacts *define_over(const Joining *j, LavStoredTable *table, const char *sql) {
    LavBuilder *b = j->b;
    LavVirtual *definition = LAV_NEW(b->arena, LavVirtual);
    LavRel scan = {.kind = LAV_REL_SCAN, .table = table};
    if (!definition) return NULL;
    LavBuf spelling = {0};
    lav_buf_printf(&spelling, "(SELECT * FROM (%s) AS pairs", sql);
    LAV_EACH (column, table->columns) {
        lav_buf_puts(&spelling, column_index ? ", " : " (");
        table->backend->dialect->quote(&spelling, column.name);
        LAV_PUSH(b->arena, &definition->values, lav_scan_field(b, &scan, column_index));
    }
    lav_buf_puts(&spelling, "))");
    table->spelling = lav_buf_finish(&spelling, b->arena);
    definition->scan = lav_rel(b, scan);
    return lav_facts_in_place(b->arena, definition, j->facts.items);
}

static LavBackend *backend_of(const LavSnapshotFacts *facts) {
    return facts ? facts->in_place->scan->table->backend : NULL;
}

LavStatus lav_define_join(LavBuilder *b, const LavWrapper *wrapper, const LavSnapshotFacts *const *in_place,
                          const LavSnapshotFacts **out, LavError **err) {
    const LavSnapshotFacts *child = in_place[wrapper->join->child.wrapper->index];
    LavBackend *backend = backend_of(child);
    *out = NULL;
    if (!backend || backend != backend_of(in_place[wrapper->join->parent.wrapper->index])) return LAV_OK;

    Joining j = {b, .join.kind = LAV_REL_JOIN, .pairs.kind = LAV_REL_PROJECT};
    LavColumnDomains domains = {.builder = b};
    const LavRel *pairs = plan_pairs(&j, wrapper->join, in_place);
    if (pairs) lav_domains_learn(&domains, pairs);
    LavStoredTable *table = LAV_NEW(b->arena, LavStoredTable);
    LAV_TRY(table ? lav_builder_status(b, err) : lav_fail_nomem(err));
    if (!pairs || !lav_dialect_runs(backend->dialect, &domains, pairs) ||
        !lav_dialect_runs(backend->dialect, &domains, pairs->inputs.items[0]))
        return LAV_OK;

    *table = (LavStoredTable){.name = wrapper->table, .rows = child->rows, .backend = backend};
    LAV_EACH (facts, j.facts) {
        facts.domain = lav_domain_of(&domains, pairs->defs.items[facts_index].value);
        LAV_PUSH(b->arena, &table->columns, (LavStoredColumn){wrapper->columns.items[facts_index].name, facts});
    }
    LavSql sql;
    LAV_TRY(lav_sql_write(b, pairs, backend->dialect, LAV_SQL_TO_READ, &sql, err));
    *out = define_over(&j, table, sql.text);
    return lav_builder_status(b, err);
}
