#include "rewrite/walk/translate.h"

#include "base/ascii.h"
#include "rewrite/accents.h"
#include "rewrite/linked.h"
#include "rewrite/walk/scan.h"
#include "rewrite/walk/tree.h"
#include "sparql/parse.h"

static const char translation_name[] = "(the walk's SPARQL)";

/* Where a line of the translation comes from. */
typedef struct {
    LavWhere where;
    unsigned copied_from; /* the column from which the line is the user's own text; 0 if none of it is */
} Origin;

typedef struct {
    const LavWalk *walk;
    LavBuf text;
    size_t line_start;
    int depth;
    LAV_VEC(Origin) origins; /* one for each line */
} Writer;

LAV_PRINTF(3, 4) static void line(Writer *writer, LavWhere where, const char *format, ...) {
    if (writer->origins.count) lav_buf_putc(&writer->text, '\n');
    LAV_PUSH(writer->walk->arena, &writer->origins, (Origin){.where = where});
    writer->line_start = writer->text.length;
    lav_buf_printf(&writer->text, "%*s", 2 * writer->depth, "");
    va_list args;
    va_start(args, format);
    lav_buf_vprintf(&writer->text, format, args);
    va_end(args);
}

static void copy_clause(Writer *writer, const char *keyword, LavClause clause) {
    line(writer, clause.where, "%s", keyword);
    if (lav_arena_failed(writer->walk->arena)) return;
    writer->origins.items[writer->origins.count - 1].copied_from =
        (unsigned)(writer->text.length - writer->line_start) + 1;
    lav_buf_add(&writer->text, clause.text);
    LavWhere next = {clause.where.file, clause.where.line, 1};
    for (size_t i = 0; i < clause.text.length; i++) {
        if (!lav_ends_line(clause.text.data + i, clause.text.data + clause.text.length)) continue;
        next.line++;
        LAV_PUSH(writer->walk->arena, &writer->origins, (Origin){next, 1});
    }
}

static LavWhere start_of(const Writer *writer) {
    return writer->walk->steps.items[0]->where;
}

static void open_group(Writer *writer, LavWhere where, const char *opening) {
    line(writer, where, "%s", opening);
    writer->depth++;
}

static void close_group(Writer *writer) {
    writer->depth--;
    line(writer, start_of(writer), "}");
}

static const char *short_name(const Writer *writer, const LavName *id) {
    const char *name = lav_iri_short(writer->walk->arena, &writer->walk->prefixes, lav_queried_as(id));
    return name ? name : "";
}

/* The pattern */

/* Triples after the first about `subject` continue it with ";". */
static void triple(Writer *writer, const LavWalkNode *subject, bool *begun, LavWhere where, const char *predicate,
                   const char *sigil, const char *object) {
    if (*begun) {
        lav_buf_puts(&writer->text, " ;");
        line(writer, where, "  %s %s%s", predicate, sigil, object);
    } else {
        line(writer, where, "?%s %s %s%s", subject->variable, predicate, sigil, object);
    }
    *begun = true;
}

static bool needs_type(const LavWalk *walk, const LavWalkPart *part, const LavWalkNode *node) {
    if (!node->concept->id.as.count) return false;
    if (lav_walk_introduces(part, node)) return true;
    LAV_EACH (step, walk->steps)
        if (step->part == part && step->relation && (step->node == node || step->before == node)) return false;
    return true;
}

static void write_node(Writer *writer, const LavWalkPart *part, const LavWalkNode *node) {
    const LavWalk *walk = writer->walk;
    bool begun = false;
    if (needs_type(walk, part, node))
        triple(writer, node, &begun, node->where, "a", "", short_name(writer, &node->concept->id));
    LAV_EACH (column, walk->columns)
        if (column->step->part == part && column->step->node == node && column->need == LAV_NEED_REQUIRED)
            triple(writer, node, &begun, column->where, short_name(writer, &column->feature->id), "?",
                   column->variable);
    LAV_EACH (step, walk->steps) {
        const LavWalkNode *from = step->backward ? step->node : step->before;
        const LavWalkNode *to = step->backward ? step->before : step->node;
        if (step->part == part && from == node)
            triple(writer, node, &begun, step->where, short_name(writer, &step->relation->id), "?", to->variable);
    }
    if (begun) lav_buf_puts(&writer->text, " .");
}

static void write_part(Writer *writer, const LavWalkPart *part) {
    const LavWalk *walk = writer->walk;
    LAV_EACH (node, part->nodes) write_node(writer, part, node);
    LAV_EACH (column, walk->columns)
        if (column->step->part == part && column->need != LAV_NEED_REQUIRED)
            line(writer, column->where, "OPTIONAL { ?%s %s ?%s }", column->step->node->variable,
                 short_name(writer, &column->feature->id), column->variable);
    LAV_EACH (step, walk->steps) {
        if (!step->optional || step->part->parent != part) continue;
        open_group(writer, step->where, "OPTIONAL {");
        write_part(writer, step->part);
        close_group(writer);
    }
}

static void write_filters(Writer *writer, bool on_gathered) {
    LAV_EACH (clause, writer->walk->modifiers.conditions) {
        if (lav_clause_reads_gathered(writer->walk, clause) != on_gathered) continue;
        copy_clause(writer, "FILTER (", clause);
        lav_buf_putc(&writer->text, ')');
    }
}

/* The query */

static void write_grouped_nodes(Writer *writer) {
    LAV_EACH (node, writer->walk->nodes)
        if (lav_walk_groups_by(writer->walk, node)) lav_buf_printf(&writer->text, " ?%s", node->variable);
}

static void write_group_by(Writer *writer) {
    bool begun = false;
    LAV_EACH (column, writer->walk->columns) {
        if (column->need == LAV_NEED_GATHERED) continue;
        if (!begun) {
            line(writer, start_of(writer), "GROUP BY");
            write_grouped_nodes(writer);
        }
        begun = true;
        lav_buf_printf(&writer->text, " ?%s", column->name);
    }
}

/* One unbound value would spoil GROUP_CONCAT, and an empty one would leave a stray comma. So each value brings its own
 * separator, a missing one brings nothing, and the first separator is cut off. */
static void write_gathering(Writer *writer, const LavWalkColumn *column) {
    line(writer, column->where,
         "  (SUBSTR(GROUP_CONCAT(DISTINCT COALESCE(CONCAT(\", \", STR(?%s)), \"\"); separator=\"\"), 3) AS ?%s)",
         column->variable, column->name);
}

static void write_select(Writer *writer, bool gathering) {
    const LavWalk *walk = writer->walk;
    line(writer, start_of(writer), "SELECT%s", walk->modifiers.distinct ? " DISTINCT" : "");
    LAV_EACH (column, walk->columns) {
        if (gathering && column->need == LAV_NEED_GATHERED) {
            write_gathering(writer, column);
        } else if (!column->hidden) {
            lav_buf_printf(&writer->text, " ?%s", column->name);
        }
    }
    if (walk->columns.count) return;
    LAV_EACH (node, walk->nodes) lav_buf_printf(&writer->text, " ?%s", node->variable);
}

static void write_where(Writer *writer) {
    open_group(writer, start_of(writer), "WHERE {");
    write_part(writer, writer->walk->parts.items[0]);
    write_filters(writer, false);
    close_group(writer);
    if (lav_walk_gathers(writer->walk)) write_group_by(writer);
}

/* A condition on a gathered cell needs the gathering done in a subquery. */
static void write_where_around_gathering(Writer *writer) {
    open_group(writer, start_of(writer), "WHERE {");
    open_group(writer, start_of(writer), "{");
    write_select(writer, true);
    write_grouped_nodes(writer);
    write_where(writer);
    close_group(writer);
    write_filters(writer, true);
    close_group(writer);
}

static void write_query(Writer *writer) {
    const LavModifiers *modifiers = &writer->walk->modifiers;
    bool filters_cells = false;
    LAV_EACH (clause, modifiers->conditions) filters_cells |= lav_clause_reads_gathered(writer->walk, clause);
    write_select(writer, !filters_cells);
    if (filters_cells) {
        write_where_around_gathering(writer);
    } else {
        write_where(writer);
    }
    LAV_EACH (clause, modifiers->order) copy_clause(writer, clause_index ? "  " : "ORDER BY ", clause);
    if (modifiers->limit >= 0) line(writer, start_of(writer), "LIMIT %lld", (long long)modifiers->limit);
    if (modifiers->offset > 0) line(writer, start_of(writer), "OFFSET %lld", (long long)modifiers->offset);
    lav_buf_putc(&writer->text, '\n');
}

/* Places */

static LavWhere place_in_walk(const Writer *writer, LavWhere where) {
    if (!lav_same_text(where.file, translation_name)) return where;
    size_t index = where.line ? where.line - 1 : 0, last = writer->origins.count - 1;
    Origin origin = writer->origins.items[index < last ? index : last];
    if (origin.copied_from && index <= last && where.column > origin.copied_from)
        origin.where.column += where.column - origin.copied_from;
    return origin.where;
}

/* The tree is still ours alone, and so may be changed. */
static void relocate_algebra(const Writer *writer, LavAlgebra *algebra) {
    LavTreeContents contents = lav_tree_contents(writer->walk->arena, algebra->op);
    algebra->where = start_of(writer);
    LAV_EACH (expr, contents.exprs) ((LavExpr *)expr)->where = place_in_walk(writer, expr->where);
    LAV_EACH (op, contents.ops) {
        ((LavOp *)op)->where = place_in_walk(writer, op->where);
        LAV_EACH (old, op->triples) op->triples.items[old_index].where = place_in_walk(writer, old.where);
    }
}

static void relocate_errors(const Writer *writer, LavError *faults, LavError **err) {
    for (const LavError *fault = faults; fault; fault = lav_error_next(fault)) {
        LavWhere where = {lav_error_file(fault), lav_error_line(fault), lav_error_column(fault)};
        lav_error_add(err, lav_error_status(fault), place_in_walk(writer, where), lav_error_hint(fault), "%s",
                      lav_error_message(fault));
    }
    lav_error_free(faults);
}

LavStatus lav_walk_translate(const LavWalk *walk, const char **sparql, const LavAlgebra **algebra, LavError **err) {
    Writer writer = {.walk = walk};
    write_query(&writer);
    size_t length = writer.text.length;
    *sparql = lav_buf_finish(&writer.text, walk->arena);
    LAV_TRY(lav_arena_status(walk->arena, err));

    LavAlgebra *parsed = NULL;
    LavError *faults = NULL;
    LavStatus status = lav_sparql_parse(walk->arena, (LavStr){*sparql, length}, LAV_IN_FILE(translation_name),
                                        &walk->prefixes, &parsed, &faults);
    relocate_errors(&writer, faults, err);
    LAV_TRY(status);
    relocate_algebra(&writer, parsed);
    lav_compose_constants(walk->arena, walk->model, parsed);
    lav_rename_linked(walk->arena, walk->model, parsed);
    *algebra = parsed;
    return lav_arena_status(walk->arena, err);
}
