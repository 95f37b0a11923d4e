/* Triples maps (R2RML, sections 6, 8 and 9). */
#include "base/file.h"
#include "import/foreign.h"
#include "import/read/reader.h"

#define DEFAULT_BASE "http://example.com/"

static void read_graphs(LavRmlReader *r, const char *node) {
    LavStatements links = lav_rml_take_links(r, node, "graph");
    LAV_EACH (link, links) {
        const LavTermMap *graph = lav_rml_read_term(r, r->map, link, LAV_AS_GRAPH);
        if (!graph) continue;
        if (lav_stencil_is_constant(&graph->text) &&
            lav_same_text(lav_rml_name(graph->text.texts.items[0]), "defaultGraph"))
            continue;
        lav_rml_omit(r, link->where, "In a query, GRAPH ?w ranges over the wrappers.",
                     "a graph map has no equivalent, so its triples are in the default graph");
    }
}

static bool read_subject(LavRmlReader *r) {
    LavStatements links = lav_rml_take_links(r, r->map->node, "subject");
    if (links.count != 1) {
        lav_rml_fault(r, links.count ? links.items[1]->where : r->map->where, "A triples map has exactly one.",
                      links.count ? "this is a second subject map" : "the triples map has no subject map");
        return false;
    }
    const LavStatement *link = links.items[0];
    if (!(r->map->subject = lav_rml_read_term(r, r->map, link, LAV_AS_SUBJECT))) return false;
    if (lav_rml_is_shortcut(link)) return true;
    LavStatements classes = lav_rml_take_all(r, lav_object(link), "class");
    LAV_EACH (class, classes)
        if (lav_rml_iri(r, class)) lav_texts_add_new(r->arena, &r->map->classes, lav_object(class));
    read_graphs(r, lav_object(link));
    return true;
}

/* Joins */

/* Unlike the other shortcuts, rr:child and rr:parent are references. */
static bool read_side(LavRmlReader *r, LavTriplesMap *map, const LavStatement *condition, const char *side,
                      LavStencil *out) {
    LavStatements links = lav_rml_take_links(r, lav_object(condition), side);
    if (links.count != 1) {
        lav_rml_fault(r, condition->where, NULL, "a join condition needs exactly one %s", side);
        return false;
    }
    if (lav_rml_is_shortcut(links.items[0])) return lav_rml_read_reference(r, map, links.items[0], out);
    const LavTermMap *term = lav_rml_read_term(r, map, links.items[0], LAV_AS_JOINED);
    if (term) *out = term->text;
    return term != NULL;
}

static bool read_condition(LavRmlReader *r, const LavStatement *link, LavPredicateObject *pair) {
    LavJoinCondition condition;
    return lav_rml_node(r, link) && !lav_rml_is_beyond(r, lav_object(link), "this join") &&
           read_side(r, r->map, link, "child", &condition.child) &&
           read_side(r, pair->parent, link, "parent", &condition.parent) &&
           LAV_PUSH(r->arena, &pair->conditions, condition);
}

static bool read_join(LavRmlReader *r, const LavStatement *parent, LavPredicateObject *pair) {
    if (lav_rml_is_beyond(r, parent->subject, "this join") || !lav_rml_node(r, parent)) return false;
    LAV_EACH (map, r->mapping->maps)
        if (strcmp(map->node, lav_object(parent)) == 0) pair->parent = map;
    if (!pair->parent) {
        lav_rml_fault(r, parent->where, "If it is in another file, import the files together.",
                      "the parent %s is not a triples map", lav_rml_short(r, lav_object(parent)));
        return false;
    }
    if (pair->parent->left_out) {
        lav_rml_omit(r, parent->where, NULL, "the parent is left out, and so is this join");
        return false;
    }
    LavStatements conditions = lav_rml_take_all(r, parent->subject, "joinCondition");
    LAV_EACH (condition, conditions)
        if (!read_condition(r, condition, pair)) return false;
    return true;
}

/* Predicates and objects */

static bool read_object(LavRmlReader *r, const LavStatement *link, LavPredicateObject *pair) {
    bool is_node = !lav_rml_is_shortcut(link) && !lav_type_is_literal(link->object.type);
    const LavStatement *parent = is_node ? lav_rml_take(r, lav_object(link), "parentTriplesMap") : NULL;
    *pair = (LavPredicateObject){.where = link->where};
    bool is_read = parent ? read_join(r, parent, pair)
                          : (pair->object = lav_rml_read_term(r, r->map, link, LAV_AS_OBJECT)) != NULL;
    if (!is_read && is_node) lav_rml_skip(r, lav_object(link));
    return is_read;
}

static LavTexts read_predicates(LavRmlReader *r, LavStatements links) {
    LavTexts predicates = {0};
    LAV_EACH (link, links) {
        const LavTermMap *term = lav_rml_read_term(r, r->map, link, LAV_AS_PREDICATE);
        if (!term) continue;
        if (lav_stencil_is_constant(&term->text)) {
            LAV_PUSH(r->arena, &predicates, term->text.texts.items[0]);
        } else {
            lav_rml_omit(r, link->where, "Give each predicate a feature, and fill it with lav:expr.",
                         "a predicate that comes from the data has no equivalent, and is left out");
        }
    }
    return predicates;
}

static void add_pair(const LavRmlReader *r, LavPredicateObject pair) {
    const LavTermMap *object = pair.object;
    if (object && object->makes == LAV_MAKES_IRI && lav_stencil_is_constant(&object->text) &&
        strcmp(pair.predicate, LAV_RDF_TYPE) == 0) {
        lav_texts_add_new(r->arena, &r->map->classes, object->text.texts.items[0]);
    } else {
        LAV_PUSH(r->arena, &r->map->pairs, pair);
    }
}

static void read_pairs(LavRmlReader *r, const LavStatement *link) {
    const char *node = lav_rml_node(r, link);
    if (!node || lav_rml_is_beyond(r, node, "this predicate-object map")) return;
    LavStatements predicate_links = lav_rml_take_links(r, node, "predicate"),
                  objects = lav_rml_take_links(r, node, "object");
    if (!predicate_links.count || !objects.count)
        lav_rml_fault(r, link->where, NULL, "the predicate-object map has no %s",
                      objects.count ? "predicate" : "object");
    LavTexts predicates = read_predicates(r, predicate_links);
    read_graphs(r, node);
    LAV_EACH (object, objects) {
        LavPredicateObject pair;
        if (!read_object(r, object, &pair)) continue;
        LAV_EACH (predicate, predicates) {
            pair.predicate = predicate;
            add_pair(r, pair);
        }
    }
}

/* The maps */

static bool declares_map(const LavStatement *statement) {
    static const char *const properties[] = {"logicalTable", "logicalSource", "subjectMap", "predicateObjectMap"};
    if (lav_says(statement, LAV_RDF_TYPE)) return lav_same_text(lav_rml_name(lav_object(statement)), "TriplesMap");
    for (size_t i = 0; i < LAV_COUNT(properties); i++)
        if (lav_same_text(lav_rml_name(statement->predicate), properties[i])) return true;
    return false;
}

/* `bases` has one for each file, by its path. */
static void find_maps(LavRmlReader *r, const LavMap *bases) {
    LavMap seen = {0};
    /* FNML spells a function's call as a triples map. */
    LAV_EACH (statement, r->graph.statements)
        if (lav_ends_with(statement->predicate, "functionValue"))
            lav_map_put(r->arena, &seen, statement->object.text, statement);
    LAV_EACH (statement, r->graph.statements) {
        if (!declares_map(statement) || lav_map_get(&seen, lav_str(statement->subject))) continue;
        lav_map_put(r->arena, &seen, lav_str(statement->subject), statement);
        const LavStatement *label = lav_graph_find(&r->graph, statement->subject, LAV_RDFS "label");
        LavTriplesMap map = {.node = statement->subject,
                             .label = label ? lav_object(label) : NULL,
                             .where = statement->where,
                             .base = lav_map_get(bases, lav_str(statement->file->path))};
        LavTriplesMap *kept = lav_memdup(r->arena, &map, sizeof map);
        if (kept) LAV_PUSH(r->arena, &r->mapping->maps, kept);
    }
}

static bool read_head(LavRmlReader *r) {
    const LavStatement *unasserted = lav_graph_typed(&r->graph, r->map->node, LAV_RML_CORE "NonAssertedTriplesMap");
    if (unasserted)
        lav_rml_omit(r, unasserted->where, NULL,
                     "a triples map that is only quoted has no equivalent, and is left out");
    const char *base = lav_rml_iri(r, lav_rml_take(r, r->map->node, "baseIRI"));
    if (base) r->map->base = base;
    return !unasserted && !lav_rml_is_beyond(r, r->map->node, "its triples map") && lav_rml_read_source(r) &&
           read_subject(r);
}

/* A join needs its parent's source, so all of those come first. */
static void read_maps(LavRmlReader *r) {
    LAV_EACH (map, r->mapping->maps) {
        r->map = map;
        map->left_out = !read_head(r);
    }
    LAV_EACH (map, r->mapping->maps) {
        r->map = map;
        if (map->left_out) continue;
        LavStatements links = lav_rml_take_all(r, map->node, "predicateObjectMap");
        LAV_EACH (link, links) read_pairs(r, link);
    }
    LAV_EACH (map, r->mapping->maps) {
        if (!map->left_out) continue;
        LavStatements about = lav_graph_about(&r->graph, map->node);
        LAV_EACH (statement, about)
            if (!lav_type_is_literal(statement->object.type)) lav_rml_skip(r, lav_object(statement));
        lav_rml_skip(r, map->node);
    }
}

/* Raptor does not report the base, but resolves <> against it. */
static const char *declared_base(LavArena *arena, const LavRdfFile *file) {
    if (file->is_xml || !strcasestr(file->text.data, "base")) return DEFAULT_BASE;
    LavRdfFile asked = {.path = file->path, .text = lav_str(lav_format(arena, "%s\n<> a <> .", file->text.data))};
    LavRdfFile *copy = asked.text.data ? lav_memdup(arena, &asked, sizeof asked) : NULL;
    if (copy) lav_rdf_parse_all(arena, (LavRdfFiles){&copy, 1, 1});
    if (lav_arena_failed(arena) || !copy || !copy->statements.count) return DEFAULT_BASE;
    const char *base = copy->statements.items[copy->statements.count - 1]->subject;
    return lav_starts_with(base, "file:") ? DEFAULT_BASE : base;
}

static LavStatus read_file(LavRmlReader *r, const char *path, const char *base_iri, LavMap *bases) {
    if (lav_has_extension(path, ".yml") || lav_has_extension(path, ".yaml") || lav_has_extension(path, ".yarrrml"))
        return lav_fail(r->err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(path),
                        "Convert it to RML first, as with \"yarrrml-parser -i FILE -o mapping.rml.ttl\".",
                        "a mapping in YARRRML is not supported");
    if (lav_map_get(bases, lav_str(path))) return LAV_OK;
    const LavRdfFile *file = NULL;
    LAV_TRY(lav_foreign_read(r->arena, path, &file, &r->graph, r->err));
    lav_map_put(r->arena, bases, lav_str(file->path), base_iri ? base_iri : declared_base(r->arena, file));
    LavPrefixes earlier = r->mapping->prefixes;
    LAV_EACH (prefix, file->prefixes)
        if (!lav_prefix_find(&earlier, lav_str(prefix.name))) LAV_PUSH(r->arena, &r->mapping->prefixes, prefix);
    return lav_arena_status(r->arena, r->err);
}

LavStatus lav_mapping_read(LavArena *arena, LavTexts files, const char *base_iri, LavMapping *out, LavError **err) {
    *out = (LavMapping){.files = files};
    LavRmlReader r = {.arena = arena, .mapping = out, .err = err};
    LavMap bases = {0};
    LAV_EACH (path, files) LAV_TRY(read_file(&r, path, base_iri, &bases));
    find_maps(&r, &bases);
    LAV_TRY(lav_arena_status(arena, err));
    if (!out->maps.count)
        return lav_fail(err, LAV_ERR_MAPPING, LAV_IN_FILE(files.items[0]),
                        "Give an R2RML or RML mapping. For an ontology or a wrapper, use \"lavish load\".",
                        "this file has no triples map");
    read_maps(&r);
    lav_rml_list_rest(&r);
    LAV_TRY(lav_arena_status(arena, err));
    return r.status;
}
