/* A walk as JSON. */
#include "api/query.h"
#include "api/workspace.h"
#include "base/json.h"
#include "engine/format/writer.h"
#include "rewrite/walk/graph.h"
#include "rewrite/walk/scan.h"
#include "term/cursor.h"

static void put_node(LavJsonPen *pen, const LavWalk *walk, const LavWalkNode *node) {
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "name", node->variable);
    lav_json_put_text(pen, "concept", node->concept->id.iri);
    lav_json_put_flag(pen, "is_alias", node->alias != NULL);
    lav_json_put_flag(pen, "is_optional", !LAV_CONTAINS(walk->parts.items[0]->nodes, node));
    lav_json_end(pen, '}');
}

static void put_edge(LavJsonPen *pen, const LavWalkStep *step) {
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "from", (step->backward ? step->node : step->before)->variable);
    lav_json_put_text(pen, "relation", step->relation->id.iri);
    lav_json_put_text(pen, "to", (step->backward ? step->before : step->node)->variable);
    lav_json_put_flag(pen, "is_optional", step->optional);
    lav_json_end(pen, '}');
}

static void put_column(LavJsonPen *pen, const LavWalkColumn *column) {
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "name", column->name);
    lav_json_put_text(pen, "node", column->step->node->variable);
    lav_json_put_text(pen, "feature", column->feature->id.iri);
    lav_json_put_flag(pen, "is_optional", column->need == LAV_NEED_OPTIONAL);
    lav_json_put_flag(pen, "is_gathered", column->need == LAV_NEED_GATHERED);
    lav_json_end(pen, '}');
}

static void put_graph(LavJsonPen *pen, const LavWalk *walk) {
    lav_json_begin(pen, "nodes", '[');
    LAV_EACH (node, walk->nodes) put_node(pen, walk, node);
    lav_json_end(pen, ']');
    lav_json_begin(pen, "edges", '[');
    LAV_EACH (step, walk->steps)
        if (step->relation) put_edge(pen, step);
    lav_json_end(pen, ']');
    lav_json_begin(pen, "columns", '[');
    LAV_EACH (column, walk->columns) put_column(pen, column);
    lav_json_end(pen, ']');
}

static void put_step(LavJsonPen *pen, const LavWalk *walk, const LavWalkStep *step) {
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "node", step->node->variable);
    lav_json_put_text(pen, "relation", step->relation ? step->relation->id.iri : NULL);
    lav_json_put_flag(pen, "is_backward", step->backward);
    lav_json_put_flag(pen, "is_optional", step->optional);
    lav_json_begin(pen, "columns", '[');
    LAV_EACH (column, walk->columns)
        if (column->step == step) lav_json_put_text(pen, NULL, column->name);
    lav_json_end(pen, ']');
    lav_json_end(pen, '}');
}

static void put_paths(LavJsonPen *pen, const LavWalk *walk) {
    lav_json_begin(pen, "paths", '[');
    LAV_EACH (step, walk->steps) {
        bool is_last = step_index + 1 == walk->steps.count || !walk->steps.items[step_index + 1]->before;
        if (!step->before) lav_json_begin(pen, NULL, '[');
        put_step(pen, walk, step);
        if (is_last) lav_json_end(pen, ']');
    }
    lav_json_end(pen, ']');
}

static void put_clauses(LavJsonPen *pen, const char *name, LavClauses clauses) {
    lav_json_begin(pen, name, '[');
    LAV_EACH (clause, clauses) lav_json_put_str(pen, NULL, clause.text);
    lav_json_end(pen, ']');
}

static void put_prefixes(LavJsonPen *pen, const LavWalk *walk) {
    LavBuf line = {0};
    lav_json_begin(pen, "prefixes", '[');
    for (size_t i = walk->model->prefixes.count; i < walk->prefixes.count; i++) {
        line.length = 0;
        lav_buf_printf(&line, "PREFIX %s: <%s>", walk->prefixes.items[i].name, walk->prefixes.items[i].iri);
        lav_json_put_str(pen, NULL, lav_buf_str(&line));
    }
    lav_json_end(pen, ']');
    pen->out->failed |= line.failed;
    lav_buf_free(&line);
}

static bool is_within(LavClauses clauses, const char *at) {
    LAV_EACH (clause, clauses)
        if (at >= clause.text.data && at < clause.text.data + clause.text.length) return true;
    return false;
}

/* They lie between the scanner's pieces. Those in a clause are part of its text. */
static void put_comments(LavJsonPen *pen, const LavWalk *walk) {
    const char *past = walk->text.data;
    lav_json_begin(pen, "comments", '[');
    for (LavScanner in = lav_scanner(walk->text, LAV_NOWHERE);; lav_scan(&in)) {
        LavStr gap = lav_str_trim((LavStr){past, (size_t)(in.piece.text.data - past)});
        lav_take_until(&gap, "#");
        if (gap.length && !is_within(walk->modifiers.conditions, past) && !is_within(walk->modifiers.order, past))
            lav_json_put_str(pen, NULL, gap);
        if (in.piece.kind == LAV_PIECE_END) break;
        past = in.piece.text.data + in.piece.text.length;
    }
    lav_json_end(pen, ']');
}

static void put_walk(LavJsonPen *pen, const LavWalk *walk) {
    const LavModifiers *modifiers = &walk->modifiers;
    lav_json_begin(pen, NULL, '{');
    put_graph(pen, walk);
    put_paths(pen, walk);
    put_clauses(pen, "where", modifiers->conditions);
    put_clauses(pen, "order_by", modifiers->order);
    lav_json_put_count_if(pen, "limit", (uint64_t)modifiers->limit, modifiers->limit >= 0);
    lav_json_put_count_if(pen, "offset", (uint64_t)modifiers->offset, modifiers->offset >= 0);
    put_prefixes(pen, walk);
    put_comments(pen, walk);
    lav_json_end(pen, '}');
}

/* MDM's form can say what a walk can't, such as DISTINCT, so it counts as SPARQL. */
LavStatus lav_query_outline(LavQuery *query, FILE *out, LavError **err) {
    lav_api_begin(err);
    const LavWalk *walk = lav_query_parsed(query)->walk;
    LavBuf text = {0};
    if (walk && walk->text.data) {
        put_walk(&(LavJsonPen){.out = &text}, walk);
    } else {
        lav_buf_puts(&text, "null");
    }
    LavStatus st = lav_text_flush(&text, out, err);
    lav_buf_free(&text);
    return st;
}
