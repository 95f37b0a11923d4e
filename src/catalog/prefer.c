/* lav:prefer: which source is believed where several give a feature or a relation. */
#include "base/suggest.h"
#include "catalog/build.h"

static bool lists(LavStatements members, const char *name) {
    LAV_EACH (member, members)
        if (lav_str_is(member->object.text, name)) return true;
    return false;
}

/* Sources are released one at a time, and often after the ontology is loaded. */
static void report_unknown(LavBuild *b, const LavStatement *at, LavStatements members) {
    LavSuggestion suggestion = {.wanted = lav_object(at)};
    LAV_EACH (source, b->model->sources)
        if (!lists(members, source->name)) lav_suggest(&suggestion, source->name, source->name);
    if (b->lacks_wrappers) return;
    if (b->is_installing && !suggestion.best) {
        lav_warn(b->monitor, LAV_ERR_MAPPING, at->where, "Release it before you query.",
                 "lav:prefer names %s, which is no source yet", lav_shown_object(b, at));
        return;
    }
    const char *hint = lav_suggestion_hint(b->arena, &suggestion, "Name it as its wrappers' lav:source does.");
    lav_fault(b, at->where, hint, "lav:prefer names %s, which is no source", lav_shown_object(b, at));
}

static void add_source(LavBuild *b, const LavStatement *at, LavStatements members, LavSources *order) {
    LAV_EACH (source, b->model->sources) {
        if (!lav_str_is(at->object.text, source->name)) continue;
        if (LAV_CONTAINS(*order, source))
            lav_fault(b, at->where, "Keep one of them.", "lav:prefer names %s twice", lav_shown_object(b, at));
        LAV_EACH (wrapper, source->wrappers)
            if (wrapper->rdf)
                lav_fault(b, at->where, "Take it out of the list. The triples of RDF files always count.",
                          "lav:prefer can't order %s, which reads RDF", lav_shown_object(b, at));
        LAV_PUSH(b->arena, order, source);
        return;
    }
    report_unknown(b, at, members);
}

static LavSources read_order(LavBuild *b, const LavStatement *head) {
    LavStatements members = {0};
    LavSources order = {0};
    if (!lav_graph_list(b->arena, &b->graphs.global, head, &members)) {
        lav_fault(b, head->where, "Write their names in parentheses, the most trusted first: ( \"registry\" \"crm\" ).",
                  "lav:prefer takes a list of sources");
        return order;
    }
    LAV_EACH (member, members)
        if (lav_expect_text(b, member)) add_source(b, member, members, &order);
    return order;
}

/* Its own order, or else that of the nearest concept at or above `concept` that has one. */
static void settle(const LavMap *orders, const LavName *term, const LavConcept *concept) {
    const LavSources *order = lav_map_get(orders, lav_str(term->iri));
    const LavConcept *nearest = NULL;
    LAV_EACH (ancestor, concept->ancestors)
        if (lav_map_get(orders, lav_str(ancestor->id.iri)) && (!nearest || lav_concept_is_a(ancestor, nearest)))
            nearest = ancestor;
    if (!order && nearest) order = lav_map_get(orders, lav_str(nearest->id.iri));
    if (order) ((LavName *)lav_unfinished(term))->preferred = *order;
}

void lav_read_preferences(LavBuild *b) {
    LavMap orders = {0};
    LAV_EACH (at, b->graphs.global.statements) {
        if (!lav_says(at, LAV_TERM("prefer")) || !lav_expect_term(b, at)) continue;
        if (at != lav_at_most_one(b, lav_graph_about(&b->graphs.global, at->subject), at->predicate)) continue;
        LavSources order = read_order(b, at), *kept = lav_memdup(b->arena, &order, sizeof order);
        if (kept) lav_map_put(b->arena, &orders, lav_str(at->subject), kept);
    }
    if (!orders.count) return;
    LAV_EACH (feature, b->model->features) settle(&orders, &feature->id, feature->concept);
    LAV_EACH (relation, b->model->relations) settle(&orders, &relation->id, relation->from);
}

/* Terms that share a predicate may order the sources differently. Each source then stands where it stands best. */
void lav_level_standings(LavBuild *b) {
    const LavModel *model = b->model;
    size_t *best = LAV_NEW_ARRAY(b->arena, size_t, model->sources.count + 1);
    if (!best) return;
    LAV_EACH (property, model->properties) {
        bool is_listed = false;
        LAV_EACH (rival, property->rivals)
            LAV_EACH (quad, rival->quads) is_listed |= quad->standing > 0;
        if (!is_listed) continue;
        memset(best, 0, model->sources.count * sizeof *best);
        LAV_EACH (rival, property->rivals) {
            LAV_EACH (quad, rival->quads) {
                size_t *of_source = &best[LAV_INDEX_OF(model->sources, quad->wrapper->source)];
                if (quad->standing > *of_source) *of_source = quad->standing;
            }
        }
        LAV_EACH (quad, property->quads)
            ((LavQuad *)lav_unfinished(quad))->standing = best[LAV_INDEX_OF(model->sources, quad->wrapper->source)];
        ((LavProperty *)lav_unfinished(property))->is_ranked = true;
    }
}
