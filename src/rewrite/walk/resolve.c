/* Written paths, laid on the global graph. */
#include "rewrite/walk/resolve.h"

#include "rewrite/walk/lookup.h"
#include "rewrite/walk/route.h"

LavStatus lav_fail_no_route(const LavConcept *a, const LavConcept *b, LavWhere where, LavError **err) {
    return lav_fail(err, LAV_ERR_QUERY, where,
                    "Ask for each in a query of its own, or relate them in the global graph.",
                    "no relations lead from %s to %s", a->id.name, b->id.name);
}

LavStatus lav_fail_choices(LavArena *arena, LavTexts choices, LavWhere where, const char *message, LavError **err) {
    LavBuf text = {0};
    lav_buf_puts(&text, choices.count > LAV_MOST_CHOICES ? "Write one, such as these:" : "Write one of these:");
    LAV_EACH (choice, choices) {
        if (choice_index == LAV_MOST_CHOICES) break;
        lav_buf_puts(&text, LAV_CHOICE);
        lav_buf_puts(&text, choice);
    }
    const char *hint = lav_buf_finish(&text, arena);
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_QUERY, where, hint, "%s", message);
}

static const LavWrittenStep *alias_declaration(const LavWrittenWalk *written, const char *alias) {
    for (size_t i = 0; i < written->steps.count; i++)
        if (lav_same_text(written->steps.items[i].alias.text, alias)) return &written->steps.items[i];
    return NULL;
}

static LavStatus check_alias(const LavWalk *walk, const LavConcept *concept, LavMention alias, LavError **err) {
    if (alias.iri || strpbrk(alias.text, "-.%\\"))
        return lav_fail(err, LAV_ERR_SYNTAX, alias.where, "Use letters, digits and underscores.",
                        "%s can't be an alias", alias.text);
    if (lav_mentions_concept(walk->model, alias))
        return lav_fail(err, LAV_ERR_QUERY, alias.where, "Choose another alias.", "%s is the name of a concept",
                        alias.text);
    LAV_EACH (node, walk->nodes)
        if (lav_same_text(node->alias, alias.text) && node->concept != concept)
            return lav_fail(err, LAV_ERR_QUERY, alias.where, "Choose another alias.", "%s already stands for a %s",
                            alias.text, node->concept->id.name);
    return LAV_OK;
}

/* An alias alone names the same node as "Concept as alias". */
static LavStatus resolve_node(LavWalk *walk, const LavWrittenWalk *written, const LavWrittenStep *step,
                              LavWalkNode **out, LavError **err) {
    const LavWrittenStep *declared = step->alias.text ? NULL : alias_declaration(written, step->node.text);
    if (!declared) declared = step;
    const LavConcept *concept = NULL;
    LAV_TRY(lav_lookup_concept(walk, declared->node, &concept, err));
    if (declared->alias.text) LAV_TRY(check_alias(walk, concept, declared->alias, err));
    *out = lav_walk_node(walk, concept, declared->alias.text, step->node.where);
    if (!*out) return lav_fail_nomem(err);
    if (!(*out)->former) (*out)->former = lav_mentioned_formerly(walk->model, declared->node, &concept->id);
    return LAV_OK;
}

static void repeat_features(LavBuf *out, const LavWrittenStep *written) {
    LAV_EACH (listed, written->features)
        lav_buf_printf(out, "%s%s%s", listed_index ? ", " : "(", listed.name.text, lav_need_mark(listed.need));
    if (written->features.count) lav_buf_putc(out, ')');
}

/* Each choice can replace the "--" together with the nodes on both sides of it. */
static LavStatus fail_several_routes(const LavWalk *walk, const LavWrittenStep *written, LavWalkStep step,
                                     LavRoutes routes, LavError **err) {
    LavTexts choices = {0};
    LAV_EACH (route, routes) {
        LavBuf text = {0};
        lav_spell_node(&text, walk, step.before->concept, step.before->alias);
        repeat_features(&text, written - 1);
        LAV_EACH (hop, route) {
            lav_spell_arrow(&text, walk, hop.relation, hop.backward, false);
            lav_spell_node(&text, walk, hop.end, hop_index + 1 == route.count ? step.node->alias : NULL);
        }
        repeat_features(&text, written);
        const char *choice = lav_buf_finish(&text, walk->arena);
        LAV_PUSH(walk->arena, &choices, choice);
    }
    const char *message = lav_format(walk->arena, "there is more than one shortest path from %s to %s",
                                     step.before->concept->id.name, step.node->concept->id.name);
    return lav_fail_choices(walk->arena, choices, step.where, message, err);
}

/* Adds all but the last hop of the shortest path, and leaves that one in `*step`. */
static LavStatus follow_shortest(LavWalk *walk, const LavWrittenStep *written, LavWalkStep *step, LavError **err) {
    const LavConcept *start = step->before->concept, *end = step->node->concept;
    if (step->before == step->node)
        return lav_fail(err, LAV_ERR_QUERY, step->where, "Make a second node with \"as\".",
                        "both ends of the path are the same %s", start->id.name);
    LavRoutes routes = lav_shortest_routes(walk->arena, walk->model, start, end);
    LAV_TRY(lav_arena_status(walk->arena, err));
    if (!routes.count) return lav_fail_no_route(start, end, step->where, err);
    if (routes.count > 1) return fail_several_routes(walk, written, *step, routes, err);
    LAV_EACH (hop, routes.items[0]) {
        step->relation = hop.relation;
        step->backward = hop.backward;
        if (hop_index + 1 == routes.items[0].count) break;
        LavWalkStep passing = *step;
        passing.node = lav_walk_node(walk, hop.end, NULL, step->where);
        if (!lav_walk_step(walk, passing)) return lav_fail_nomem(err);
        step->before = passing.node;
    }
    return LAV_OK;
}

static LavStatus resolve_arrow(LavWalk *walk, const LavWrittenStep *written, LavWalkStep *step, LavError **err) {
    step->before = walk->steps.items[walk->steps.count - 1]->node;
    step->where = written->relation.where;
    if (written->arrow == LAV_ARROW_SHORTEST) return follow_shortest(walk, written, step, err);
    step->backward = written->arrow == LAV_ARROW_BACKWARD;
    step->optional = written->optional;
    const LavWalkNode *from = step->backward ? step->node : step->before;
    const LavWalkNode *to = step->backward ? step->before : step->node;
    return lav_lookup_relation(walk, from->concept, written->relation, to->concept, &step->relation, err);
}

static LavStatus resolve_step(LavWalk *walk, const LavWrittenWalk *all, const LavWrittenStep *written, LavError **err) {
    LavWalkStep step = {.where = written->node.where};
    LAV_TRY(resolve_node(walk, all, written, &step.node, err));
    if (written->arrow != LAV_ARROW_NONE) LAV_TRY(resolve_arrow(walk, written, &step, err));
    const LavWalkStep *added = lav_walk_step(walk, step);
    LAV_EACH (listed, written->features) {
        LavWalkColumn column = {.step = added, .need = listed.need, .where = listed.name.where};
        LAV_TRY(lav_lookup_feature(walk, step.node->concept, listed.name, &column.feature, err));
        column.former = lav_mentioned_formerly(walk->model, listed.name, &column.feature->id);
        lav_walk_column(walk, column);
    }
    return lav_arena_status(walk->arena, err);
}

/* Names alone on their lines are a bare list too, unless they are concepts. */
static bool is_bare_list(const LavWalk *walk, const LavWrittenWalk *written) {
    LAV_EACH (step, written->steps)
        if (step.arrow != LAV_ARROW_NONE || step.alias.text || step.features.count ||
            lav_mentions_concept(walk->model, step.node))
            return false;
    return true;
}

static int by_place(const void *left, const void *right) {
    LavWhere a = ((const LavWrittenFeature *)left)->name.where, b = ((const LavWrittenFeature *)right)->name.where;
    return a.line != b.line ? (a.line > b.line) - (a.line < b.line) : (a.column > b.column) - (a.column < b.column);
}

static LavStatus resolve_list(LavWalk *walk, const LavWrittenWalk *written, LavError **err) {
    LavWrittenFeatures list = {0};
    LAV_EACH (feature, written->list) LAV_PUSH(walk->arena, &list, feature);
    LAV_EACH (step, written->steps) LAV_PUSH(walk->arena, &list, (LavWrittenFeature){.name = step.node});
    LAV_TRY(lav_arena_status(walk->arena, err));
    if (list.count) qsort(list.items, list.count, sizeof *list.items, by_place);
    return lav_walk_connect(walk, &list, err);
}

LavStatus lav_walk_resolve(LavWalk *walk, const LavWrittenWalk *written, LavError **err) {
    walk->modifiers = written->modifiers;
    if (is_bare_list(walk, written)) return resolve_list(walk, written, err);
    if (written->list.count)
        return lav_fail(err, LAV_ERR_SYNTAX, written->list.items[0].name.where,
                        "List features in brackets after their concept. The other lines begin with where, order by, "
                        "or limit or offset and a number.",
                        "the line that begins with %s is neither a path nor a clause",
                        written->list.items[0].name.text);
    for (size_t i = 0; i < written->steps.count; i++)
        LAV_TRY(resolve_step(walk, written, &written->steps.items[i], err));
    return LAV_OK;
}
