/* What every walk goes through once it is drawn: its parts, the names of its variables, and its clauses. */
#include "base/suggest.h"
#include "rewrite/walk/graph.h"
#include "rewrite/walk/scan.h"
#include "sparql/chars.h"

/* Parts */

static LavWalkPart *new_part(LavWalk *walk, LavWalkPart *parent) {
    LavWalkPart *part = LAV_NEW(walk->arena, LavWalkPart);
    if (!part || !LAV_PUSH(walk->arena, &walk->parts, part)) return NULL;
    part->parent = parent;
    return part;
}

static bool continues_path(const LavWalk *walk, size_t index) {
    return index < walk->steps.count && walk->steps.items[index]->before;
}

/* Puts the path that begins at step `index` into `part`, and what follows each of its "?" into a part within. */
static void place_path(LavWalk *walk, size_t index, LavWalkPart *part) {
    do {
        LavWalkStep *step = walk->steps.items[index];
        if (step->optional) part = new_part(walk, part);
        if (!part) return;
        step->part = part;
        if (step->before) LAV_PUSH_NEW(walk->arena, &part->nodes, step->before);
        LAV_PUSH_NEW(walk->arena, &part->nodes, step->node);
    } while (continues_path(walk, ++index));
}

/* Whether the path has a node of `part` before its first "?". */
static bool path_meets(const LavWalk *walk, size_t index, const LavWalkPart *part) {
    do {
        if (LAV_CONTAINS(part->nodes, walk->steps.items[index]->node)) return true;
    } while (continues_path(walk, ++index) && !walk->steps.items[index]->optional);
    return false;
}

static void absorb_paths(LavWalk *walk, LavWalkPart *part) {
    for (bool grew = true; grew;) {
        grew = false;
        LAV_EACH (step, walk->steps) {
            if (step->part || step->before || !path_meets(walk, step_index, part)) continue;
            place_path(walk, step_index, part);
            grew = true;
        }
    }
}

/* SPARQL matches an inner OPTIONAL before it sees what lies two levels out. So that both speak of the same instance,
 * the parts between them must have the node too. */
static void carry_nodes_inwards(LavWalk *walk, const LavWalkPart *part) {
    LAV_EACH (node, part->nodes) {
        const LavWalkPart *holder = part->parent;
        while (holder && !LAV_CONTAINS(holder->nodes, node)) holder = holder->parent;
        for (LavWalkPart *between = part->parent; holder && between != holder; between = between->parent)
            LAV_PUSH(walk->arena, &between->nodes, node);
    }
}

static const char *node_name(const LavWalkNode *node) {
    return node->alias ? node->alias : node->former ? node->former : node->concept->id.name;
}

static const char *feature_name(const LavWalkColumn *column) {
    return column->former ? column->former : column->feature->id.name;
}

static LavStatus make_parts(LavWalk *walk, LavError **err) {
    place_path(walk, 0, new_part(walk, NULL));
    LAV_EACH (part, walk->parts) absorb_paths(walk, part);
    LAV_EACH (part, walk->parts) carry_nodes_inwards(walk, part);
    LAV_TRY(lav_arena_status(walk->arena, err));
    const char *first = node_name(walk->steps.items[0]->node);
    LAV_EACH (step, walk->steps) {
        if (step->part) continue;
        const char *hint = lav_format(walk->arena, "Add a path such as %s -- %s, with no \"?\" before they meet.",
                                      first, node_name(step->node));
        return lav_fail(err, LAV_ERR_QUERY, step->where, hint, "the walk does not connect %s to %s",
                        node_name(step->node), first);
    }
    return LAV_OK;
}

/* Variables */

const char *lav_walk_variable_name(LavArena *arena, const char *owner, const char *name) {
    LavStr wanted = lav_str(owner ? lav_format(arena, "%s_%s", owner, name) : *name ? name : "_");
    LavBuf text = {0};
    for (size_t at = 0; at < wanted.length;) {
        LavChar c = lav_char_raw(wanted.data + at, wanted.data + wanted.length);
        bool fits = at ? lav_char_continues_var(c.code) : lav_char_starts_name(c.code);
        lav_buf_put_code(&text, fits ? c.code : '_');
        at += c.size;
    }
    return lav_buf_finish(&text, arena);
}

static size_t uses_of(const LavWalk *walk, const char *name) {
    size_t uses = 0;
    LAV_EACH (node, walk->nodes) uses += lav_same_text(node->variable, name);
    LAV_EACH (column, walk->columns) uses += lav_same_text(column->name, name) || lav_same_text(column->variable, name);
    return uses;
}

static const char *unused_name(const LavWalk *walk, const char *wanted) {
    const char *name = wanted;
    for (unsigned number = 2; name && uses_of(walk, name); number++)
        name = lav_format(walk->arena, "%s_%u", wanted, number);
    return name;
}

/* A feature may be repeated along with its node, on several lines. */
static LavStatus drop_repeated_columns(LavWalk *walk, LavError **err) {
    size_t kept = 0;
    LAV_EACH (column, walk->columns) {
        bool repeated = false;
        for (size_t i = 0; i < kept && !column->name; i++) {
            const LavWalkColumn *other = walk->columns.items[i];
            if (other->feature != column->feature || other->step->node != column->step->node ||
                other->former != column->former)
                continue;
            if (other->need != column->need || other->step->part != column->step->part)
                return lav_fail(err, LAV_ERR_QUERY, column->where, "List it once.",
                                "%s of %s is listed twice, in different ways", column->feature->id.name,
                                node_name(column->step->node));
            repeated = true;
        }
        if (!repeated) walk->columns.items[kept++] = column;
    }
    walk->columns.count = kept;
    return LAV_OK;
}

static void name_variables(LavWalk *walk) {
    LavArena *arena = walk->arena;
    LAV_EACH (node, walk->nodes)
        node->variable = unused_name(walk, lav_walk_variable_name(arena, NULL, node_name(node)));
    LAV_VEC(LavWalkColumn *) unnamed = {0}, clashing = {0};
    LAV_EACH (column, walk->columns)
        if (!column->name) LAV_PUSH(arena, &unnamed, column);
    LAV_EACH (column, unnamed)
        column->name = lav_walk_variable_name(arena, column->step->node->alias, feature_name(column));
    LAV_EACH (column, unnamed)
        if (uses_of(walk, column->name) > 1) LAV_PUSH(arena, &clashing, column);
    LAV_EACH (column, clashing) column->name = NULL;
    LAV_EACH (column, clashing)
        column->name =
            unused_name(walk, lav_walk_variable_name(arena, column->step->node->variable, feature_name(column)));
    LAV_EACH (column, walk->columns) {
        bool gathered = column->need == LAV_NEED_GATHERED;
        column->variable =
            gathered ? unused_name(walk, lav_walk_variable_name(arena, column->name, "value")) : column->name;
    }
}

/* Clauses */

static LavStr name_in(LavPiece variable) {
    return (LavStr){variable.text.data + 1, variable.text.length - 1};
}

static const LavWalkColumn *column_called(const LavWalk *walk, LavStr name) {
    LAV_EACH (column, walk->columns)
        if (lav_str_is(name, column->name)) return column;
    return NULL;
}

static const LavWalkNode *node_called(const LavWalk *walk, LavStr name) {
    LAV_EACH (node, walk->nodes)
        if (lav_str_is(name, node->variable)) return node;
    return NULL;
}

bool lav_clause_reads_gathered(const LavWalk *walk, LavClause clause) {
    for (LavScanner in = lav_scanner(clause.text, clause.where); in.piece.kind != LAV_PIECE_END; lav_scan(&in)) {
        const LavWalkColumn *column =
            in.piece.kind == LAV_PIECE_VARIABLE ? column_called(walk, name_in(in.piece)) : NULL;
        if (column && column->need == LAV_NEED_GATHERED) return true;
    }
    return false;
}

static LavStatus fail_unknown_variable(const LavWalk *walk, LavPiece variable, LavError **err) {
    LavArena *arena = walk->arena;
    LavSuggestion nearest = {.wanted = lav_str_copy(arena, name_in(variable)).data};
    if (!nearest.wanted) return lav_fail_nomem(err);
    const char *hint = NULL;
    LAV_EACH (node, walk->nodes) {
        lav_suggest(&nearest, node->variable, node->variable);
        LAV_EACH (concept, node->concept->ancestors)
            LAV_EACH (feature, concept->features)
                if (!hint && lav_same_text(feature->id.name, nearest.wanted))
                    hint = lav_format(arena, "List it first: %s(%s).", node_name(node), nearest.wanted);
    }
    LAV_EACH (column, walk->columns) {
        lav_suggest(&nearest, column->name, column->name);
        if (lav_same_text(column->feature->id.name, nearest.wanted))
            hint = lav_format(arena, "Did you mean ?%s?", column->name);
    }
    if (!hint && nearest.best) hint = lav_format(arena, "Did you mean ?%s?", nearest.best);
    return lav_fail(err, LAV_ERR_QUERY, variable.where, hint ? hint : "Use a feature that it lists, or a concept.",
                    "the walk has no column or node ?%s", nearest.wanted);
}

static LavStatus check_variable(const LavWalk *walk, LavPiece variable, bool in_pattern, bool after_gathering,
                                LavError **err) {
    const LavWalkNode *node = node_called(walk, name_in(variable));
    if (node && after_gathering && !lav_walk_groups_by(walk, node))
        return lav_fail(err, LAV_ERR_QUERY, variable.where,
                        "Use it in a \"where\" of its own, or list one of its features without a \"*\".",
                        "?%s has no single value once the cells are gathered", node->variable);
    if (node || in_pattern || column_called(walk, name_in(variable))) return LAV_OK;
    return fail_unknown_variable(walk, variable, err);
}

static bool lacks_question_mark(const LavWalk *walk, LavScanner in) {
    LavPiece word = in.piece;
    if (word.kind != LAV_PIECE_NAME || lav_scanner_at_word(&in, "in") || lav_scanner_at_word(&in, "not")) return false;
    lav_scan(&in);
    return !lav_scanner_at(&in, "(") && (column_called(walk, word.text) || node_called(walk, word.text));
}

/* The pattern of an EXISTS may have variables of its own. */
static LavStatus check_clause(const LavWalk *walk, LavClause clause, bool after_gathering, LavError **err) {
    size_t braces = 0;
    for (LavScanner in = lav_scanner(clause.text, clause.where); in.piece.kind != LAV_PIECE_END; lav_scan(&in)) {
        braces += lav_scanner_at(&in, "{");
        braces -= lav_scanner_at(&in, "}");
        if (in.piece.kind == LAV_PIECE_VARIABLE) LAV_TRY(check_variable(walk, in.piece, braces, after_gathering, err));
        if (!braces && lacks_question_mark(walk, in))
            return lav_fail(err, LAV_ERR_SYNTAX, in.piece.where,
                            lav_format(walk->arena, "Write ?%.*s.", LAV_STR_ARGS(in.piece.text)),
                            "a variable begins with a question mark");
    }
    return LAV_OK;
}

LavStatus lav_walk_finish(LavWalk *walk, LavError **err) {
    LAV_TRY(make_parts(walk, err));
    LAV_TRY(drop_repeated_columns(walk, err));
    name_variables(walk);
    LAV_TRY(lav_arena_status(walk->arena, err));
    LAV_EACH (clause, walk->modifiers.conditions)
        LAV_TRY(check_clause(walk, clause, lav_clause_reads_gathered(walk, clause), err));
    LAV_EACH (clause, walk->modifiers.order) LAV_TRY(check_clause(walk, clause, lav_walk_gathers(walk), err));
    return LAV_OK;
}
