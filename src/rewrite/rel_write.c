/* The printed form of a plan, for `rewrite --as plan` and for tests. */
#include <inttypes.h>

#include "rewrite/rel.h"

static const char *const scalar_names[] = {
    [LAV_SCALAR_AND] = "and",
    [LAV_SCALAR_OR] = "or",
    [LAV_SCALAR_NOT] = "not",
    [LAV_SCALAR_EQUAL] = "=",
    [LAV_SCALAR_NOT_EQUAL] = "!=",
    [LAV_SCALAR_LESS] = "<",
    [LAV_SCALAR_LESS_OR_EQUAL] = "<=",
    [LAV_SCALAR_GREATER] = ">",
    [LAV_SCALAR_GREATER_OR_EQUAL] = ">=",
    [LAV_SCALAR_SAME] = "same",
    [LAV_SCALAR_FITS] = "fits",
    [LAV_SCALAR_IN] = "in",
    [LAV_SCALAR_IS_NULL] = "null",
    [LAV_SCALAR_NOT_NULL] = "present",
    [LAV_SCALAR_ADD] = "+",
    [LAV_SCALAR_SUBTRACT] = "-",
    [LAV_SCALAR_MULTIPLY] = "*",
    [LAV_SCALAR_CONCAT] = "concat",
    [LAV_SCALAR_COALESCE] = "coalesce",
    [LAV_SCALAR_WHEN] = "when",
    [LAV_SCALAR_EXISTS] = "exists",
    [LAV_SCALAR_CALL] = "call",
    [LAV_SCALAR_DESCENDING] = "descending",
    [LAV_SCALAR_PARTITION] = "partition",
    [LAV_SCALAR_COUNT] = "count",
    [LAV_SCALAR_SUM] = "sum",
    [LAV_SCALAR_MIN] = "min",
    [LAV_SCALAR_MAX] = "max",
    [LAV_SCALAR_LIST] = "list",
    [LAV_SCALAR_FOLD] = "fold",
    [LAV_SCALAR_MAX_OVER] = "max-over",
    [LAV_SCALAR_ROW_NUMBER] = "row-number",
};

static const char *const rel_names[] = {
    [LAV_REL_SCAN] = "scan",           [LAV_REL_VALUES] = "values", [LAV_REL_PROJECT] = "project",
    [LAV_REL_UNION] = "union",         [LAV_REL_GROUP] = "group",   [LAV_REL_JOIN] = "join",
    [LAV_REL_LEFT_JOIN] = "left-join", [LAV_REL_EXTEND] = "extend", [LAV_REL_WINDOW] = "window",
    [LAV_REL_ORDER] = "order",         [LAV_REL_SLICE] = "slice",   [LAV_REL_RECURSIVE] = "recursive",
    [LAV_REL_PREVIOUS] = "previous",   [LAV_REL_MERGE] = "merge",
};

static void write_rel(LavBuf *out, const LavRel *rel, int depth);

static void write_value(LavBuf *out, LavValue value) {
    switch (value.kind) {
    case LAV_VALUE_NULL: lav_buf_puts(out, "null"); break;
    case LAV_VALUE_INTEGER: lav_buf_printf(out, "%" PRId64, value.integer); break;
    case LAV_VALUE_REAL: lav_buf_printf(out, "%.15g", value.real); break;
    case LAV_VALUE_BLOB: lav_buf_putc(out, 'b'); /* fall through */
    case LAV_VALUE_TEXT: lav_term_write_short(out, NULL, lav_string(value.bytes)); break;
    }
}

static void write_scalar(LavBuf *out, const LavScalar *scalar, int depth) {
    lav_buf_putc(out, ' ');
    if (scalar->kind == LAV_SCALAR_CONSTANT) {
        write_value(out, scalar->value);
    } else if (scalar->kind == LAV_SCALAR_COLUMN) {
        lav_buf_printf(out, "%s.%zu", scalar->name, scalar->id);
    } else {
        lav_buf_printf(out, "(%s%s", scalar_names[scalar->kind], scalar->distinct ? " distinct" : "");
        if (scalar->call) lav_buf_printf(out, " {%s}", scalar->call->label);
        LAV_EACH (arg, scalar->args) write_scalar(out, arg, depth);
        if (scalar->rel) write_rel(out, scalar->rel, depth + 2);
        lav_buf_putc(out, ')');
    }
}

static const char *rel_name(const LavRel *rel) {
    if (lav_rel_is_empty(rel)) return "empty";
    if (rel->distinct) return "distinct";
    if (rel->ordered) return rel->kind == LAV_REL_SCAN ? "scan-index" : "join-in-order";
    if (rel->stored) return "store";
    return rel->kind == LAV_REL_JOIN && rel->inputs.count == 1 ? "filter" : rel_names[rel->kind];
}

static void write_rel(LavBuf *out, const LavRel *rel, int depth) {
    lav_buf_printf(out, "%s%*s(%s", depth ? "\n" : "", depth * 2, "", rel_name(rel));
    if (rel->table) lav_buf_printf(out, " %s", rel->table->name);
    if (rel->kind == LAV_REL_SLICE && !rel->stored)
        lav_buf_printf(out, " %" PRId64 " %" PRId64, rel->offset, rel->limit);
    LAV_EACH (def, rel->defs) {
        write_scalar(out, def.column, depth);
        if (!def.value || def.value == def.column) continue;
        lav_buf_puts(out, " :=");
        write_scalar(out, def.value, depth);
        if (def_index + 1 < rel->defs.count) lav_buf_putc(out, ',');
    }
    LAV_EACH (scalar, rel->scalars) write_scalar(out, scalar, depth);
    LAV_EACH (input, rel->inputs) write_rel(out, input, depth + 1);
    lav_buf_putc(out, ')');
}

void lav_rel_write(LavBuf *out, const LavRel *rel) {
    write_rel(out, rel, 0);
}
