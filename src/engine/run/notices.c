#include "engine/run/notices.h"

#include "base/suggest.h"
#include "rewrite/supply.h"
#include "rewrite/walk/tree.h"

/* Unreadable values */

static void mark_maker(const LavMaker *maker, bool *columns) {
    if (maker->kind != LAV_MAKER_CONSTANT) columns[maker->column] = true;
    if (maker->kind != LAV_MAKER_NODE) return;
    const LavInstance *instance = maker->instance;
    for (size_t i = 0; i < lav_instance_concept(instance)->key.count; i++)
        if (instance->key[i]) columns[instance->key[i]->column] = true;
}

static void mark_join_end(const LavJoinEnd *end, const LavWrapper *wrapper, bool *columns) {
    if (end->wrapper != wrapper) return;
    mark_maker(end->instance->node, columns);
    LAV_EACH (attribute, end->on) columns[attribute->column] = true;
}

static bool is_read(const LavNeeds *needs, LavConflicts conflicts, const LavQuad *quad) {
    return (lav_quad_counts(quad, conflicts) && LAV_CONTAINS(needs->properties, quad->property)) ||
           LAV_CONTAINS(needs->own_quads, quad);
}

static bool is_joined(const LavWrapper *wrapper) {
    LAV_EACH (instance, wrapper->instances)
        if (instance->is_joined) return true;
    return false;
}

static void mark_joins(const LavRequest *request, const LavNeeds *needs, const LavWrapper *wrapper, bool *columns) {
    LAV_EACH (derived, request->model->wrappers) {
        if (!derived->join) continue;
        LAV_EACH (quad, derived->quads) {
            if (!is_read(needs, request->options.conflicts, quad)) continue;
            mark_join_end(&derived->join->child, wrapper, columns);
            mark_join_end(&derived->join->parent, wrapper, columns);
        }
    }
}

static void mark_used(const LavRequest *request, const LavNeeds *needs, const LavWrapper *wrapper, bool *columns) {
    LavConflicts conflicts = request->options.conflicts;
    LAV_EACH (quad, wrapper->quads) {
        if (!is_read(needs, conflicts, quad)) continue;
        mark_maker(quad->subject, columns);
        mark_maker(quad->object, columns);
    }
    if (is_joined(wrapper)) mark_joins(request, needs, wrapper, columns);
    if (!wrapper->replaces || conflicts == LAV_CONFLICTS_KEEP) return;
    LAV_EACH (node, wrapper->nodes) mark_maker(node, columns);
}

const bool *lav_used_columns(LavArena *arena, const LavRequest *request, const LavNeeds *needs,
                             const LavWrapper *wrapper) {
    bool *used = LAV_NEW_ARRAY(arena, bool, wrapper->columns.count);
    if (used) mark_used(request, needs, wrapper, used);
    return used;
}

LavStatus lav_report_losses(LavArena *arena, const LavRequest *request, const LavNeeds *needs,
                            const LavSnapshot *snapshot, LavError **err) {
    if (!snapshot->unreadable.count && !snapshot->strays.count) return LAV_OK;
    const bool *used = lav_used_columns(arena, request, needs, snapshot->wrapper);
    if (!used) return lav_fail_nomem(err);
    return lav_snapshot_report(snapshot, used, request->strict, request->monitor, err);
}

/* Graphs */

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavMap seen;
    LavGraphNames names;
} OtherGraphs;

static void add_unless_wrapper(OtherGraphs *others, const char *iri, LavWhere where) {
    if (!iri || lav_map_get(&others->seen, lav_str(iri))) return;
    lav_map_put(others->arena, &others->seen, lav_str(iri), iri);
    LAV_EACH (wrapper, others->model->wrappers)
        if (lav_same_text(wrapper->id.iri, iri) && !wrapper->is_absent) return;
    LAV_PUSH(others->arena, &others->names, (LavGraphName){iri, where});
}

LavGraphNames lav_other_graphs(LavArena *arena, const LavRequest *request) {
    const LavAlgebra *algebra = request->algebra;
    OtherGraphs others = {arena, request->model, .seen = {0}};
    LAV_EACH (iri, algebra->from) add_unless_wrapper(&others, iri, algebra->where);
    LAV_EACH (iri, algebra->from_named) add_unless_wrapper(&others, iri, algebra->where);
    LavTreeContents contents = lav_tree_contents(arena, algebra->op);
    LAV_EACH (op, contents.ops) {
        if (op->kind != LAV_OP_GRAPH || op->name.is_var) continue;
        add_unless_wrapper(&others, lav_str_copy(arena, op->name.term.text).data, op->where);
    }
    return others.names;
}

static void warn_of_graph(LavArena *arena, const LavRequest *request, LavGraphName name) {
    const LavPrefixes *prefixes = &request->algebra->prefixes;
    LavSuggestion nearest = {.wanted = lav_local_name(name.iri)};
    LAV_EACH (wrapper, request->model->wrappers)
        if (wrapper->id.iri && !wrapper->is_absent)
            lav_suggest(&nearest, lav_local_name(wrapper->id.iri), wrapper->id.iri);
    if (nearest.best) nearest.best = lav_iri_short(arena, prefixes, nearest.best);
    const char *hint = lav_suggestion_hint(
        arena, &nearest, "A query reads no file or URL itself. SELECT ?g { GRAPH ?g {} } lists the graphs.");
    const char *shown = lav_iri_short(arena, prefixes, name.iri);
    if (shown) lav_warn(request->monitor, LAV_ERR_QUERY, name.where, hint, "there is no graph %s", shown);
}

LavStatus lav_warn_of_unknown_graphs(const LavMerging *merging, const LavRequest *request, LavGraphNames names,
                                     LavError **err) {
    enum { MOST_TOLD = 5 };
    size_t unknown = 0;
    LAV_EACH (name, names) {
        bool found = false;
        if (request->model->rdf_wrappers.count) LAV_TRY(lav_rdf_has_graph(merging, name.iri, &found, err));
        if (!found && unknown++ < MOST_TOLD) warn_of_graph(merging->arena, request, name);
    }
    if (unknown > MOST_TOLD)
        lav_warn(request->monitor, LAV_ERR_QUERY, request->algebra->where, NULL,
                 "of the graphs that the query names, %zu in all don't exist", unknown);
    return lav_arena_status(merging->arena, err);
}
