#include "catalog/export.h"

#include "catalog/build.h"
#include "catalog/rdf/write.h"
#include "term/iri.h"

typedef struct {
    LavArena *arena;
    const LavBuild *build;
    LavSyntax syntax;
    LavGraphList graphs;
    LavGraph *graph;   /* the last of them */
    LavMap said;       /* what is in that already */
    LavMap attributes; /* from a source, a name and a feature to the attribute's IRI */
    LavMap taken;      /* the IRIs of those */
    LavMap rewritten;  /* the source graph's nodes that are not copied as they are */
    size_t blanks;
} Export;

static void open_graph(Export *e, const char *name) {
    if (e->graph && !lav_syntax_has_graphs(e->syntax)) return;
    e->said = (LavMap){0};
    if (!(e->graph = LAV_NEW(e->arena, LavGraph))) return;
    e->graph->name = name;
    LAV_PUSH(e->arena, &e->graphs, e->graph);
}

static void say(Export *e, const char *subject, const char *predicate, LavTerm object) {
    if (lav_arena_failed(e->arena)) return;
    LavBuf text = {0};
    lav_buf_printf(&text, "%s %s ", subject, predicate);
    lav_term_write(&text, object);
    LavStr key = {.length = text.length};
    key.data = lav_buf_finish(&text, e->arena);
    if (!key.data || lav_map_get(&e->said, key)) return;
    LavStatement *statement = LAV_NEW(e->arena, LavStatement);
    if (!statement || !lav_map_put(e->arena, &e->said, key, statement)) return;
    *statement = (LavStatement){.subject = subject, .predicate = predicate, .object = object};
    lav_graph_add(e->arena, e->graph, statement);
}

static void say_node(Export *e, const char *subject, const char *predicate, const char *object) {
    if (object) say(e, subject, predicate, lav_node_term(object));
}

static void say_text(Export *e, const char *subject, const char *predicate, const char *text) {
    say(e, subject, predicate, lav_string(lav_str(text)));
}

static void repeat(Export *e, const LavStatement *statement) {
    say(e, statement->subject, statement->predicate, statement->object);
}

/* The source graph */

static const char *iri_under(Export *e, const char *parent, const char *name) {
    LavBuf iri = {0};
    lav_buf_puts(&iri, parent);
    lav_iri_encode(&iri, lav_str(name));
    return lav_buf_finish(&iri, e->arena);
}

static const char *source_iri(Export *e, const LavSource *source) {
    LAV_EACH (wrapper, source->wrappers) {
        const char *written = e->build->drafts.items[wrapper->index]->source_iri;
        if (written) return written;
    }
    return iri_under(e, LAV_VOCABULARY "source:", source->name);
}

/* The IRI as written, if there is one and no other source or feature has it yet. */
static const char *new_attribute_iri(Export *e, const LavSource *source, const LavAttributeDraft *draft) {
    const char *iri = draft->node;
    const char *folder = iri_under(e, LAV_VOCABULARY "attribute:", source->name);
    for (unsigned number = 1; folder && iri && (lav_is_blank(iri) || lav_map_get(&e->taken, lav_str(iri))); number++) {
        const char *parent =
            number == 1 ? lav_format(e->arena, "%s/", folder) : lav_format(e->arena, "%s/%u/", folder, number);
        iri = iri_under(e, parent, draft->attribute->name);
    }
    if (iri) lav_map_put(e->arena, &e->taken, lav_str(iri), iri);
    return iri;
}

static const char *attribute_iri(Export *e, const LavSource *source, const LavAttributeDraft *draft) {
    const LavAttribute *attribute = draft->attribute;
    LavStr key = lav_str(
        lav_format(e->arena, "%p %p %s", (const void *)source, (const void *)attribute->feature, attribute->name));
    if (!key.data) return NULL;
    const char *iri = lav_map_get(&e->attributes, key);
    if (!iri && (iri = new_attribute_iri(e, source, draft))) lav_map_put(e->arena, &e->attributes, key, iri);
    return iri;
}

/* What the releases that share an attribute have in common. */
static bool is_shared(const LavStatement *statement) {
    return lav_says(statement, LAV_RDF_TYPE) || lav_says(statement, LAV_TERM("name")) ||
           lav_says(statement, LAV_SAME_AS) || lav_says(statement, LAV_TERM("attribute"));
}

/* The rest goes on a node of the wrapper's own, which keeps it apart even in a syntax without graphs. */
static void say_reading(Export *e, const char *wrapper, const char *attribute, const LavAttributeDraft *draft) {
    const char *reading = NULL;
    LAV_EACH (statement, draft->about) {
        lav_map_put(e->arena, &e->rewritten, lav_str(statement->subject), statement);
        if (is_shared(statement)) continue;
        if (!reading) {
            reading = lav_format(e->arena, "_:reading%zu", ++e->blanks);
            say_node(e, wrapper, LAV_TERM("reads"), reading);
            say_node(e, reading, LAV_TERM("attribute"), attribute);
        }
        say(e, reading, statement->predicate, statement->object);
    }
}

static bool is_restated(const LavStatement *statement) {
    return lav_says(statement, LAV_S_HAS_WRAPPER) || lav_says(statement, LAV_S_HAS_ATTRIBUTE) ||
           lav_says(statement, LAV_TERM("source")) || lav_says(statement, LAV_TERM("version")) ||
           lav_says(statement, LAV_TERM("reads"));
}

static void say_wrapper(Export *e, const LavWrapperDraft *draft) {
    const LavWrapper *wrapper = draft->wrapper;
    const char *iri = wrapper->id.iri;
    LavStatements about = lav_graph_about(&e->build->graphs.source, iri);
    say_node(e, iri, LAV_RDF_TYPE, LAV_S_WRAPPER);
    say_text(e, iri, LAV_TERM("version"), wrapper->version);
    LAV_EACH (statement, about)
        if (!is_restated(statement)) repeat(e, statement);
    LAV_EACH (each, draft->attributes) {
        const char *attribute = attribute_iri(e, wrapper->source, &each);
        say_node(e, iri, LAV_S_HAS_ATTRIBUTE, attribute);
        say_node(e, attribute, LAV_RDF_TYPE, LAV_S_ATTRIBUTE);
        say_text(e, attribute, LAV_TERM("name"), each.attribute->name);
        if (each.attribute->feature) say_node(e, attribute, LAV_SAME_AS, each.attribute->feature->id.iri);
    }
    LAV_EACH (each, draft->attributes) say_reading(e, iri, attribute_iri(e, wrapper->source, &each), &each);
}

static void say_source_graph(Export *e) {
    const LavBuild *b = e->build;
    open_graph(e, LAV_SOURCE_GRAPH);
    LAV_EACH (source, b->model->sources) {
        const char *iri = source_iri(e, source);
        say_node(e, iri, LAV_RDF_TYPE, LAV_S_DATA_SOURCE);
        say_text(e, iri, LAV_TERM("name"), source->name);
        LAV_EACH (wrapper, source->wrappers) say_node(e, iri, LAV_S_HAS_WRAPPER, wrapper->id.iri);
        LAV_EACH (wrapper, source->wrappers) say_wrapper(e, b->drafts.items[wrapper->index]);
    }
    LAV_EACH (statement, b->graphs.source.statements)
        if (!is_restated(statement) && !lav_map_get(&e->rewritten, lav_str(statement->subject))) repeat(e, statement);
}

/* Named graphs */

static bool names_several_roles(const LavWrapper *wrapper, const char *relation) {
    size_t roles = 0;
    LAV_EACH (instance, wrapper->instances) roles += instance->via && strcmp(instance->via->id.iri, relation) == 0;
    return roles > 1;
}

/* What is said of a relation holds for each role that it leads to, so of several only what was written can be said. */
static void say_links(Export *e, const LavWrapperDraft *draft) {
    LAV_EACH (link, draft->wrapper->links)
        if (!names_several_roles(draft->wrapper, link.relation->id.iri))
            say_node(e, lav_instance_concept(link.from)->id.iri, link.relation->id.iri,
                     lav_instance_concept(link.to)->id.iri);
    if (draft->mapping)
        LAV_EACH (statement, draft->mapping->statements)
            if (names_several_roles(draft->wrapper, statement->predicate)) repeat(e, statement);
}

static void say_mapping(Export *e, const LavWrapperDraft *draft) {
    open_graph(e, draft->wrapper->id.iri);
    LAV_EACH (instance, draft->instances) {
        const LavConcept *concept = lav_instance_concept(instance);
        say_node(e, concept->id.iri, LAV_RDF_TYPE, LAV_G_CONCEPT);
        LAV_EACH (attribute, instance->attributes) {
            const LavConcept *owner = attribute->feature->concept;
            if (owner != concept) say_node(e, concept->id.iri, LAV_SUBCLASS_OF, owner->id.iri);
            say_node(e, owner->id.iri, LAV_G_HAS_FEATURE, attribute->feature->id.iri);
        }
    }
    say_links(e, draft);
}

LavPrefixes lav_catalog_prefixes(LavArena *arena, const LavModel *model) {
    LavPrefixes prefixes = {0};
    LAV_EACH (prefix, model->prefixes)
        LAV_PUSH(arena, &prefixes, (LavPrefix){lav_strdup(arena, prefix.name), lav_strdup(arena, prefix.iri)});
    if (!lav_prefix_find(&model->prefixes, LAV_STR("void"))) LAV_PUSH(arena, &prefixes, (LavPrefix){"void", LAV_VOID});
    return prefixes;
}

static LavStatus write_catalog(Export *e, const LavGraph *profiles, LavBuf *out, LavError **err) {
    open_graph(e, LAV_GLOBAL_GRAPH);
    LAV_EACH (statement, e->build->written.global.statements) repeat(e, statement);
    say_source_graph(e);
    LAV_EACH (draft, e->build->drafts)
        if (!draft->wrapper->join && !draft->wrapper->rdf) say_mapping(e, draft);
    LavPrefixes prefixes = e->build->model->prefixes;
    if (profiles && profiles->statements.count) {
        open_graph(e, LAV_PROFILE_GRAPH);
        LAV_EACH (statement, profiles->statements) repeat(e, statement);
        prefixes = lav_catalog_prefixes(e->arena, e->build->model);
    }
    LAV_TRY(lav_arena_status(e->arena, err));
    lav_rdf_write(e->arena, out, e->graphs, &prefixes, e->syntax);
    return out->failed ? lav_fail_nomem(err) : lav_arena_status(e->arena, err);
}

LavStatus lav_catalog_write(const LavCatalog *catalog, const LavGraph *profiles, LavSyntax syntax, LavBuf *out,
                            LavError **err) {
    Export e = {.arena = lav_arena_new(), .build = &catalog->build, .syntax = syntax};
    LavStatus st = e.arena ? write_catalog(&e, profiles, out, err) : lav_fail_nomem(err);
    lav_arena_free(e.arena);
    return st;
}

LavStatus lav_catalog_export(const LavCatalog *catalog, const LavGraph *profiles, LavSyntax syntax, FILE *out,
                             LavError **err) {
    LavBuf text = {0};
    LavStatus st = lav_catalog_write(catalog, profiles, syntax, &text, err);
    if (st == LAV_OK && (fwrite(lav_buf_str(&text).data, 1, text.length, out) != text.length || fflush(out) != 0))
        st = lav_fail_errno(err, "write the catalog", NULL);
    lav_buf_free(&text);
    return st;
}
