#include "catalog/rdf/store.h"

#include "catalog/rdf/redland.h"

#define LINKS_GRAPH "urn:lavish:graph:links"

enum { TRIPLE = 3, QUAD = 4 };

/* Over all contexts at once, because librdf leaks a node for each one that GRAPH matches. */
static const char triples_query[] = "SELECT ?s ?p ?o WHERE { ?s ?p ?o }";

/* Where a triple or a quad was written, which the store has no room for. Rasqal respells literals, so those that differ
 * only in a literal share an origin. */
typedef struct {
    LAV_VEC(LavStatement *) statements;
    bool selected;
} Origin;

typedef struct {
    LavArena *arena;
    librdf_world *world;
    librdf_model *model;
    LavMap origins;
    size_t count;
    LavBuf key;
} Store;

static const unsigned char *bytes(const char *text) {
    return (const unsigned char *)text;
}

static const char *context_of(const LavStatement *statement) {
    if (statement->file->has_links) return LINKS_GRAPH;
    if (statement->graph) return statement->graph;
    return statement->file->is_ontology ? LAV_GLOBAL_GRAPH : LAV_SOURCE_GRAPH;
}

/* `nodes` has "" for a literal, and no "_:" before a label. */
static Origin *origin_of(Store *store, const char *const *nodes, size_t count) {
    store->key.length = 0;
    for (size_t i = 0; i < count; i++) lav_buf_add(&store->key, (LavStr){nodes[i], strlen(nodes[i]) + 1});
    LavStr key = lav_buf_str(&store->key);
    if (store->key.failed) return NULL;
    Origin *origin = lav_map_get(&store->origins, key);
    if (origin) return origin;
    key = lav_str_copy(store->arena, key);
    origin = LAV_NEW(store->arena, Origin);
    return origin && key.data && lav_map_put(store->arena, &store->origins, key, origin) ? origin : NULL;
}

static const char *bare(const char *node) {
    return lav_is_blank(node) ? node + 2 : node;
}

static librdf_node *new_node(librdf_world *world, const char *node) {
    if (lav_is_blank(node)) return lav_librdf.new_node_from_blank_identifier(world, bytes(bare(node)));
    return lav_librdf.new_node_from_uri_string(world, bytes(node));
}

static librdf_node *new_object(librdf_world *world, LavTerm term) {
    if (!lav_type_is_literal(term.type)) return new_node(world, term.text.data);
    if (term.language || term.type == LAV_TYPE_STRING)
        return lav_librdf.new_node_from_literal(world, bytes(term.text.data), term.language, 0);
    librdf_uri *datatype = lav_librdf.new_uri(world, bytes(term.datatype));
    if (!datatype) return NULL;
    librdf_node *node = lav_librdf.new_node_from_typed_literal(world, bytes(term.text.data), NULL, datatype);
    lav_librdf.free_uri(datatype);
    return node;
}

static bool insert(const Store *store, const LavStatement *statement) {
    librdf_world *world = store->world;
    librdf_node *context = new_node(world, context_of(statement));
    librdf_statement *triple = lav_librdf.new_statement_from_nodes(world, new_node(world, statement->subject),
                                                                   new_node(world, statement->predicate),
                                                                   new_object(world, statement->object));
    bool added = context && triple && lav_librdf.statement_is_complete(triple) &&
                 lav_librdf.model_context_add_statement(store->model, context, triple) == 0;
    lav_librdf.free_statement(triple);
    lav_librdf.free_node(context);
    return added;
}

/* The store would keep a statement twice. */
static bool add(Store *store, LavStatement *statement) {
    if (lav_same_text(statement->graph, LAV_PROFILE_GRAPH)) {
        statement->order = SIZE_MAX;
        return true;
    }
    const char *object = lav_type_is_literal(statement->object.type) ? "" : bare(lav_object(statement));
    const char *nodes[] = {bare(statement->subject), statement->predicate, object, bare(context_of(statement))};
    Origin *triple = origin_of(store, nodes, TRIPLE), *quad = origin_of(store, nodes, QUAD);
    if (!triple || !quad) return false;
    LAV_EACH (earlier, quad->statements) {
        if (!lav_term_same(earlier->object, statement->object)) continue;
        earlier->repeat = statement;
        return true;
    }
    statement->order = store->count++;
    return LAV_PUSH(store->arena, &triple->statements, statement) &&
           LAV_PUSH(store->arena, &quad->statements, statement) && insert(store, statement);
}

static const char *text_of(librdf_node *node) {
    if (node && lav_librdf.node_is_resource(node))
        return (const char *)lav_librdf.uri_as_string(lav_librdf.node_get_uri(node));
    return node && lav_librdf.node_is_blank(node) ? (const char *)lav_librdf.node_get_blank_identifier(node) : "";
}

static Origin *origin_of_row(Store *store, librdf_query_results *results) {
    librdf_node *values[TRIPLE];
    const char *nodes[TRIPLE];
    for (int i = 0; i < TRIPLE; i++) {
        values[i] = lav_librdf.query_results_get_binding_value(results, i);
        nodes[i] = text_of(values[i]);
    }
    Origin *origin = origin_of(store, nodes, TRIPLE);
    for (int i = 0; i < TRIPLE; i++) lav_librdf.free_node(values[i]);
    return origin;
}

/* Puts each statement at its `order`. False unless all of them came back. */
static bool select_statements(Store *store, const LavStatement **ordered) {
    librdf_query *query = lav_librdf.new_query(store->world, "sparql", NULL, bytes(triples_query), NULL);
    librdf_query_results *results = query ? lav_librdf.model_query_execute(store->model, query) : NULL;
    size_t found = 0;
    for (; results && !lav_librdf.query_results_finished(results); lav_librdf.query_results_next(results)) {
        Origin *origin = origin_of_row(store, results);
        if (!origin) break;
        if (origin->selected) continue;
        origin->selected = true;
        LAV_EACH (statement, origin->statements) ordered[statement->order] = statement;
        found += origin->statements.count;
    }
    if (results) lav_librdf.free_query_results(results);
    if (query) lav_librdf.free_query(query);
    return found == store->count;
}

static LavGraph *graph_named(LavArena *arena, LavGraphs *graphs, const char *name) {
    if (strcmp(name, LAV_GLOBAL_GRAPH) == 0) return &graphs->global;
    if (strcmp(name, LAV_SOURCE_GRAPH) == 0) return &graphs->source;
    LavGraph *graph = lav_map_get(&graphs->named_index, lav_str(name));
    if (graph || !(graph = LAV_NEW(arena, LavGraph))) return graph;
    graph->name = name;
    lav_map_put(arena, &graphs->named_index, lav_str(name), graph);
    LAV_PUSH(arena, &graphs->named, graph);
    return graph;
}

void lav_graphs_add(LavArena *arena, LavGraphs *graphs, const LavStatement *statement) {
    LavGraph *graph = statement->file->has_links ? NULL : graph_named(arena, graphs, context_of(statement));
    if (graph) lav_graph_add(arena, graph, statement);
}

static bool load_and_query(Store *store, LavRdfFiles files, LavGraphs *out) {
    LAV_EACH (file, files)
        LAV_EACH (statement, file->statements)
            if (!add(store, statement)) return false;
    if (!store->count) return true;
    const LavStatement **ordered = LAV_NEW_ARRAY(store->arena, const LavStatement *, store->count);
    if (!ordered || !select_statements(store, ordered)) return false;
    for (size_t i = 0; i < store->count; i++) lav_graphs_add(store->arena, out, ordered[i]);
    return true;
}

LavStatus lav_store_read(LavArena *arena, LavRdfFiles files, LavGraphs *out, LavError **err) {
    *out = LAV_NO_GRAPHS;
    Store store = {.arena = arena};
    LAV_TRY(lav_redland_acquire(&store.world, err));
    /* The one query reads everything, so the indexes of the "hashes" storage would only double the time. */
    librdf_storage *storage = lav_librdf.new_storage(store.world, "memory", "catalog", "contexts='yes'");
    store.model = storage ? lav_librdf.new_model(store.world, storage, NULL) : NULL;
    bool read = store.model && load_and_query(&store, files, out);
    if (store.model) lav_librdf.free_model(store.model);
    if (storage) lav_librdf.free_storage(storage);
    lav_redland_release();
    lav_buf_free(&store.key);
    return read ? lav_arena_status(arena, err) : lav_fail_nomem(err);
}
