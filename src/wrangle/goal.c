#include "wrangle/goal.h"

#include "base/identifier.h"
#include "rewrite/walk/graph.h"
#include "rewrite/walk/walk.h"
#include "sparql/parse.h"
#include "term/cursor.h"

/* Lists */

/* The length up to the first comma that no bracket encloses. */
static size_t item_length(const char *text) {
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || text[length] != ','); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

bool lav_is_column_list(const char *text) {
    LavStr trimmed = lav_str_trim(lav_str(text));
    if (strpbrk(text, ";?#<>") || strstr(text, "--")) return false;
    return text[item_length(text)] || lav_take_until(&trimmed, " \t\n(").length == lav_str_trim(lav_str(text)).length;
}

LavStatus lav_goal_of_list(LavArena *arena, const char *text, LavWhere where, LavGoal *out, LavError **err) {
    LavMap taken = {0};
    *out = (LavGoal){0};
    LAV_PUSH(arena, &out->nodes, (LavGoalNode){0});
    for (const char *at = text; *at || at == text; at += item_length(at), at += *at == ',') {
        const char *name = lav_identifier(arena, LAV_PHRASE(arena, "%.*s", (int)item_length(at), at), "");
        const char *unique = lav_unique_name(arena, &taken, name);
        LAV_TRY(lav_arena_status(arena, err));
        if (!*name)
            return lav_fail(err, LAV_ERR_QUERY, where, "List them with commas between, as in 'price, street'.",
                            "column %zu of the target has no name", out->columns.count + 1);
        if (strcmp(unique, name) != 0)
            return lav_fail(err, LAV_ERR_QUERY, where, "Keep one of them.", "the target has %s twice", name);
        LAV_PUSH(arena, &out->columns, (LavGoalColumn){.name = name});
    }
    return lav_arena_status(arena, err);
}

/* Walks */

typedef struct {
    LavWalk *walk;
    LavGoal *goal;
    LAV_VEC(LavWalkStep *) steps; /* that reach the goal's nodes */
    LavError **err;
} Reader;

#define refuse(r, where, hint, ...) lav_fail((r)->err, LAV_ERR_UNSUPPORTED, where, hint, __VA_ARGS__)

static size_t number_of(const Reader *r, const LavWalkNode *node) {
    LAV_EACH (step, r->steps)
        if (step->node == node) return step_index;
    return r->steps.count;
}

static LavStatus add_node(Reader *r, LavWalkStep *step) {
    const LavConcept *concept = step->node->concept;
    bool is_known = number_of(r, step->node) < r->steps.count;
    if (!step->relation && is_known) return LAV_OK;
    if (step->backward || (!step->relation && r->steps.count))
        return refuse(r, step->where,
                      "Begin with the concept that is to have a row each, and follow relations forwards.",
                      "a target's relations lead away from its first concept, and none leads to %s", concept->id.name);
    LAV_EACH (node, r->goal->nodes)
        if (lav_concept_is_a(node.concept, concept) || lav_concept_is_a(concept, node.concept) ||
            (concept->key_owner && concept->key_owner == node.concept->key_owner))
            return refuse(r, step->where, "Wrangle one of them at a time.", "a target can have %s only once",
                          concept->id.name);
    if (step->relation && (concept->key.count != 1 || concept->key.items[0].path.count))
        return refuse(r, step->where, "Give it an identifier, or make its features those of the first concept.",
                      "a concept that a target refers to needs a key of one feature, and %s has none",
                      concept->id.name);
    step->optional = step->relation != NULL;
    LAV_PUSH(r->walk->arena, &r->goal->nodes,
             (LavGoalNode){concept, step->before ? number_of(r, step->before) : 0, step->relation});
    LAV_PUSH(r->walk->arena, &r->steps, step);
    return lav_arena_status(r->walk->arena, r->err);
}

static bool lists(const Reader *r, const LavWalkNode *node, const LavFeature *feature) {
    LAV_EACH (column, r->walk->columns)
        if (column->step->node == node && column->feature == feature) return true;
    return false;
}

static LavStatus add_key(Reader *r, const LavWalkStep *step) {
    const LavConcept *concept = step->node->concept;
    LAV_EACH (part, concept->key) {
        if (part.path.count)
            return refuse(r, step->where, "Give the target as a list of columns.", "the key of %s has a relation in it",
                          concept->id.name);
        if (lists(r, step->node, part.feature)) continue;
        if (!step->relation && concept->key.count == 1 && part.feature->datatype.type == LAV_TYPE_STRING) {
            r->goal->local_key = part.feature;
        } else {
            lav_walk_column(r->walk, (LavWalkColumn){.step = step, .feature = part.feature, .where = step->where});
        }
    }
    return lav_arena_status(r->walk->arena, r->err);
}

static bool is_in_key(const LavConcept *concept, const LavFeature *feature) {
    LAV_EACH (part, concept->key)
        if (part.feature == feature) return true;
    return false;
}

/* In the order in which the walk is written back. */
static LavStatus add_columns(Reader *r) {
    LavMap taken = {0};
    LAV_EACH (column, r->walk->columns)
        if (column->name) lav_reserve_name(r->walk->arena, &taken, column->name);
    LAV_EACH (step, r->walk->steps) {
        LAV_EACH (column, r->walk->columns) {
            if (column->step != step) continue;
            if (column->need == LAV_NEED_GATHERED)
                return refuse(r, column->where, "Take the * away.", "each cell of a target has one value");
            column->need = LAV_NEED_OPTIONAL;
            const char *name = column->name;
            if (!name)
                name = lav_unique_name(r->walk->arena, &taken,
                                       lav_identifier(r->walk->arena, column->feature->id.name, "key"));
            LAV_PUSH(r->walk->arena, &r->goal->columns,
                     (LavGoalColumn){name, column->feature, number_of(r, step->node),
                                     is_in_key(step->node->concept, column->feature)});
        }
    }
    return LAV_OK;
}

static LavStatus check_plain(const Reader *r, const char *file) {
    LavModifiers clauses = r->walk->modifiers;
    if (clauses.conditions.count || clauses.order.count || clauses.limit >= 0 || clauses.offset >= 0)
        return refuse(r, LAV_IN_FILE(file), "Leave it out here, and put it in a query of the result.",
                      "a target can't have where, order by, limit or offset");
    LAV_EACH (column, r->walk->columns)
        if (column->feature) return LAV_OK;
    return refuse(r, LAV_IN_FILE(file), "List them, as in Home(price, street).", "the target has no features");
}

LavStatus lav_goal_of_walk(LavArena *arena, const LavModel *model, LavStr text, const char *file,
                           const LavMonitor *monitor, LavGoal *out, LavError **err) {
    Reader r = {.goal = out, .err = err};
    LavBuf written = {0};
    *out = (LavGoal){.model = model};
    if (lav_sparql_looks_like(text))
        return refuse(&r, LAV_IN_FILE(file), "Give a walk, or columns with commas between.",
                      "a target can't be SPARQL");
    LAV_TRY(lav_walk_parse_uncovered(arena, model, text, file, monitor, &r.walk, err));
    LAV_TRY(check_plain(&r, file));
    LAV_EACH (step, r.walk->steps) LAV_TRY(add_node(&r, step));
    LAV_EACH (step, r.steps) LAV_TRY(add_key(&r, step));
    LAV_TRY(add_columns(&r));
    lav_walk_write_paths(&written, r.walk, "\n");
    out->walk = lav_buf_finish(&written, arena);
    return lav_arena_status(arena, err);
}
