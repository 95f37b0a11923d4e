#include "links/census.h"

#include "base/clock.h"
#include "catalog/catalog.h"
#include "catalog/links/linking.h"
#include "catalog/rdf/graph.h"
#include "engine/run/answer.h"
#include "rewrite/walk/walk.h"
#include "table/table.h"

LavCensus lav_census(LavArena *arena, const LavModel *model) {
    LavCensus census = {.arena = arena};
    LAV_EACH (source, model->sources) LAV_PUSH(arena, &census.parts, (LavSourcePart){.source = source});
    return census;
}

static uint64_t location_stamp(LavArena *arena, const LavWrapper *wrapper, LavLocation location) {
    enum { TRUSTED_FOR = 5 * LAV_MINUTE };
    LavDocuments documents = {0};
    uint64_t stamp = 0;
    if (lav_location_scheme(arena, location) == LAV_SCHEME_FILE) {
        LavStatus st = lav_source_locate(arena, location.text, wrapper->folder, location.where, &documents, NULL);
        if (st == LAV_ERR_NOMEM) lav_arena_fail(arena);
        stamp = lav_stamp_documents(documents, &wrapper->selection);
    }
    return stamp ? stamp : (uint64_t)(lav_now() / TRUSTED_FOR);
}

uint64_t lav_census_stamp(LavArena *arena, const LavModel *model) {
    uint64_t stamp = model->digest;
    /* Links between instances count only where keys follow them. */
    if (model->linking && model->linking->holders.count) stamp = lav_hash_number(stamp, model->linking->digest);
    LAV_EACH (wrapper, model->wrappers) {
        LAV_EACH (attribute, wrapper->attributes)
            LAV_EACH (recoding, attribute->recode) stamp = lav_hash(lav_hash(stamp, recoding.from), recoding.to);
        LAV_EACH (location, wrapper->locations)
            stamp = lav_hash_number(stamp, location_stamp(arena, wrapper, location));
    }
    return stamp;
}

bool lav_source_is_readable(const LavSource *source) {
    LAV_EACH (wrapper, source->wrappers)
        if (!wrapper->locations.count) return false;
    return true;
}

const LavNode *lav_census_node(const LavCensus *census, const char *iri, const LavSource **source) {
    LAV_EACH (part, census->parts) {
        const LavNode *node = lav_part_node(&part, iri);
        if (node && source) *source = part.source;
        if (node) return node;
    }
    return NULL;
}

/* From triples to nodes */

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavSourcePart part;
    LavBuf label;
} Reader;

/* NULL if there is no memory. */
static LavNode *node_of(Reader *r, LavTerm term) {
    LavStr name = term.text;
    if (term.type == LAV_TYPE_BLANK) {
        r->label.length = 0;
        lav_buf_printf(&r->label, "_:%.*s", LAV_STR_ARGS(name));
        name = lav_buf_str(&r->label);
    }
    LavNode *node = lav_map_get(&r->part.by_name, name);
    if (node || !(node = LAV_NEW(r->arena, LavNode))) return node;
    *node = (LavNode){.name = lav_str_copy(r->arena, name), .is_blank = term.type == LAV_TYPE_BLANK};
    bool is_added = node->name.data && lav_map_put(r->arena, &r->part.by_name, node->name, node);
    return is_added && LAV_PUSH(r->arena, &r->part.nodes, node) ? node : NULL;
}

static const LavPredicate *predicate_of(Reader *r, LavStr iri) {
    LavPredicate *predicate = lav_map_get(&r->part.predicates, iri);
    if (predicate || !(predicate = LAV_NEW(r->arena, LavPredicate))) return predicate;
    if (!(predicate->iri = lav_str_copy(r->arena, iri).data)) return NULL;
    LAV_EACH (feature, r->model->features) {
        if (!lav_texts_have(feature->id.as, iri)) continue;
        predicate->feature = feature;
        predicate->is_local_key |= LAV_CONTAINS(feature->local_in, r->part.source);
    }
    return lav_map_put(r->arena, &r->part.predicates, lav_str(predicate->iri), predicate) ? predicate : NULL;
}

static bool is_more_specific(const LavConcept *concept, const LavConcept *known) {
    if (!known || concept->ancestors.count > known->ancestors.count) return true;
    return concept->ancestors.count == known->ancestors.count && strcmp(concept->id.iri, known->id.iri) < 0;
}

static void take_class(const Reader *r, LavNode *node, LavStr iri) {
    const LavConcept *concept = lav_model_concept_as(r->model, iri);
    if (concept && is_more_specific(concept, node->concept)) node->concept = concept;
}

static void take_triple(Reader *r, const LavTerm *cells) {
    LavNode *subject = node_of(r, cells[0]);
    LavTerm object = cells[1];
    if (!subject) return;
    if (cells[2].type == LAV_TYPE_NONE || lav_str_is(cells[2].text, LAV_RDF_TYPE)) {
        take_class(r, subject, object.text);
        return;
    }
    const LavPredicate *predicate = predicate_of(r, cells[2].text);
    LavNodeFact *fact = predicate ? LAV_NEW(r->arena, LavNodeFact) : NULL;
    if (!fact) return;
    *fact = (LavNodeFact){.predicate = predicate, .next = subject->facts};
    if (lav_type_is_literal(object.type) || (predicate->feature && object.type == LAV_TYPE_IRI)) {
        fact->value = lav_str_copy(r->arena, object.text);
    } else {
        fact->object = node_of(r, object);
    }
    subject->facts = fact;
}

static LavStatus take_triples(Reader *r, LavRows *rows, const LavMonitor *monitor, LavError **err) {
    enum { BETWEEN_REPORTS = 1 << 14 };
    const char *task = lav_format(r->arena, "reading the instances of %s", r->part.source->name);
    for (uint64_t count = 0;; count++) {
        bool found;
        if (r->label.failed) lav_arena_fail(r->arena);
        LAV_TRY(lav_arena_status(r->arena, err));
        LAV_TRY(rows->next(rows, &found, err));
        if (!found) return LAV_OK;
        take_triple(r, rows->cells);
        if (count % BETWEEN_REPORTS == 0) lav_progress(monitor, task, r->part.nodes.count, 0);
    }
}

static int by_name(const void *a, const void *b) {
    return lav_str_compare((*(LavNode *const *)a)->name, (*(LavNode *const *)b)->name);
}

static LavStatus read_part(Reader *r, LavRequest request, LavError **err) {
    const char *text =
        r->part.depth == LAV_DEPTH_FACTS ? "SELECT ?s ?o ?p { ?s ?p ?o }" : "SELECT ?s ?o ?p { ?s a ?o }";
    LavParsedQuery query;
    LavRows *rows = NULL;
    LAV_TRY(lav_query_parse(r->arena, request.model, lav_str(text), NULL, NULL, &query, err));
    request.algebra = query.algebra;
    LAV_TRY(lav_answer(&request, &rows, err));
    LavStatus st = take_triples(r, rows, request.monitor, err);
    lav_rows_free(rows);
    return st;
}

LavStatus lav_census_read(LavCensus *census, LavSourcePart *part, LavDepth depth, LavError **err) {
    if (part->depth >= depth || !lav_source_is_readable(part->source)) return LAV_OK;
    LavRequest request = census->request;
    Reader r = {census->arena, request.model, .part = {.source = part->source, .depth = depth}};
    LavCatalog *alone;
    LAV_TRY(lav_catalog_open_source(request.model->root, part->source->name, &alone, err));
    request.model = lav_catalog_model(alone);
    LavStatus st = read_part(&r, request, err);
    lav_catalog_free(alone);
    lav_buf_free(&r.label);
    census->is_spoilt |= st != LAV_OK;
    LAV_TRY(st);
    LAV_SORT(r.part.nodes, by_name);
    *part = r.part;
    return LAV_OK;
}

/* Which sources matter */

static bool starts_any(const char *start, LavLinkList links) {
    LAV_EACH (link, links) {
        if (link->ends.attribute) continue;
        if (lav_starts_with(link->ends.left, start) || lav_starts_with(link->ends.right, start)) return true;
    }
    return false;
}

static bool may_have_any(const LavSource *source, LavLinkList links) {
    LAV_EACH (wrapper, source->wrappers) {
        if (wrapper->rdf) return starts_any("", links);
        LAV_EACH (instance, wrapper->instances) {
            const LavConcept *concept = lav_instance_concept(instance);
            if (lav_has_iris(concept) && starts_any(lav_template_start(concept->iri), links)) return true;
        }
    }
    return false;
}

LavStatus lav_census_cover(LavCensus *census, LavLinkList links, LavDepth depth, LavError **err) {
    LAV_EACH (part, census->parts) {
        if (part.depth < depth && may_have_any(part.source, links))
            LAV_TRY(lav_census_read(census, &census->parts.items[part_index], depth, err));
    }
    return LAV_OK;
}
