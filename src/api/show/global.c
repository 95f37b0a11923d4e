/* Describing concepts, features and relations. */
#include "api/show/page.h"
#include "catalog/retired.h"

static const char *name_of(const LavPage *page, const LavName *id) {
    return lav_subject_name(page->subject, id->iri);
}

static void add_to_list(LavBuf *list, const char *item) {
    lav_buf_printf(list, "%s%s", list->length ? ", " : "", item);
}

static void add_list_fact(LavPage *page, const char *key, LavBuf *list) {
    if (list->data || list->failed) lav_page_fact(page, key, lav_buf_finish(list, page->arena));
}

/* Such as "formerly ex:a, ex:b; deprecated". NULL if there is nothing to tell. */
static const char *history_of(LavPage *page, const LavName *id) {
    const LavModel *model = page->subject->model;
    LavBuf text = {0};
    LAV_EACH (retired, model->retired)
        if (lav_same_text(retired->present, id->iri))
            lav_buf_printf(&text, "%s%s", text.length ? ", " : "formerly ", name_of(page, &retired->id));
    if (lav_retired(model, lav_str(id->iri))) lav_buf_puts(&text, text.length ? "; deprecated" : "deprecated");
    return text.data || text.failed ? lav_buf_finish(&text, page->arena) : NULL;
}

static void add_aliases(LavPage *page, const LavName *id) {
    LavBuf aliases = {0};
    lav_page_fact(page, "history", history_of(page, id));
    if (id->as.count == 1 && strcmp(id->as.items[0], id->iri) == 0) return;
    LAV_EACH (iri, id->as) add_to_list(&aliases, lav_subject_name(page->subject, iri));
    if (!id->as.count) add_to_list(&aliases, "nothing: it has no triples in the graph");
    add_list_fact(page, "queried as", &aliases);
}

static void add_preference(LavPage *page, const LavName *id) {
    LavBuf order = {0};
    LAV_EACH (source, id->preferred) lav_buf_printf(&order, "%s%s", source_index ? ", then " : "", source->name);
    add_list_fact(page, "prefers", &order);
}

/* Such as "nationalities 1; players 1, 2". */
static const char *suppliers(LavPage *page, const LavName *property) {
    LavBuf text = {0};
    const LavWrapper *last = NULL;
    LAV_EACH (supply, page->subject->supplies) {
        const LavWrapper *wrapper = supply.wrapper;
        if (lav_supply_property(supply) != property) continue;
        if (!last || last->source != wrapper->source) {
            lav_buf_printf(&text, "%s%s %s", last ? "; " : "", wrapper->source->name, wrapper->version);
        } else if (last->release != wrapper->release) {
            lav_buf_printf(&text, ", %s", wrapper->version);
        }
        last = wrapper;
    }
    return last ? lav_buf_finish(&text, page->arena) : "no wrapper";
}

/* Concepts */

static const char *iri_pattern(LavPage *page, const LavConcept *concept) {
    const LavIriTemplate *iri = concept->iri;
    if (!iri) return NULL;
    LavBuf text = {0};
    if (iri->encoding == LAV_ENCODING_BLANK) lav_buf_puts(&text, "a blank node for each ");
    for (size_t i = 0; i < iri->count; i++)
        lav_buf_printf(&text, "%s{%s}", iri->texts[i], concept->key.items[iri->keys[i]].name);
    lav_buf_puts(&text, iri->texts[iri->count]);
    return lav_buf_finish(&text, page->arena);
}

static void add_link_facts(LavPage *page, const LavConcept *concept) {
    LavBuf local = {0};
    LAV_EACH (part, concept->key) {
        LAV_EACH (source, part.feature->local_in) {
            add_to_list(&local, source->mark);
            lav_buf_printf(&local, "{%s}", part.name);
        }
    }
    add_list_fact(page, "local ids", &local);
    size_t clusters = concept->key_owner ? concept->key_owner->clusters : 0;
    if (clusters)
        lav_page_fact(page, "linked",
                      lav_format(page->arena, "%zu %s several IRIs", clusters,
                                 clusters == 1 ? "instance has" : "instances have"));
}

static void add_concept_facts(LavPage *page, const LavConcept *concept) {
    LavBuf above = {0}, below = {0}, key = {0}, incoming = {0};
    LAV_EACH (other, concept->ancestors)
        if (other != concept) add_to_list(&above, name_of(page, &other->id));
    LAV_EACH (other, page->subject->model->concepts)
        if (other != concept && lav_concept_is_a(other, concept)) add_to_list(&below, name_of(page, &other->id));
    LAV_EACH (part, concept->key) {
        add_to_list(&key, "");
        LAV_EACH (relation, part.path) lav_buf_printf(&key, "%s/", name_of(page, &relation->id));
        lav_buf_puts(&key, name_of(page, &part.feature->id));
    }
    if (!concept->key.count)
        add_to_list(&key, concept->iri ? "none: it has one instance" : "none: each row gives an instance of its own");
    LAV_EACH (relation, page->subject->model->relations) {
        if (!lav_concept_is_a(concept, relation->to)) continue;
        add_to_list(&incoming, name_of(page, &relation->from->id));
        lav_buf_printf(&incoming, " by %s", name_of(page, &relation->id));
    }
    add_list_fact(page, "is a", &above);
    add_list_fact(page, "includes", &below);
    add_list_fact(page, "key", &key);
    lav_page_fact(page, "instances", iri_pattern(page, concept));
    add_link_facts(page, concept);
    add_list_fact(page, "reached from", &incoming);
}

/* `inherited_from` may be NULL. */
static void add_property(LavPage *page, LavGrid *table, const LavName *property, const char *range,
                         const LavConcept *inherited_from) {
    lav_grid_add(table, lav_str(name_of(page, property)));
    lav_grid_add(table, lav_str(range));
    lav_grid_add(table, lav_str(inherited_from ? name_of(page, &inherited_from->id) : NULL));
    lav_grid_add(table, lav_str(suppliers(page, property)));
    lav_grid_add(table, lav_str(history_of(page, property)));
    lav_grid_add(table, lav_str(property->label));
    lav_grid_add(table, lav_str(property->comment));
}

void lav_show_concept(LavPage *page, const LavConcept *concept) {
    static const char *const columns[] = {"has",     "type",  "inherited from", "supplied by",
                                          "history", "label", "comment",        NULL};
    lav_page_named(page, "concept", &concept->id);
    add_aliases(page, &concept->id);
    add_concept_facts(page, concept);
    LavGrid table = lav_page_table(page, columns);
    LAV_EACH (owner, concept->ancestors) {
        LAV_EACH (feature, owner->features) {
            const char *type = lav_subject_name(page->subject, feature->datatype.iri);
            add_property(page, &table, &feature->id, type, owner == concept ? NULL : owner);
        }
    }
    LAV_EACH (relation, page->subject->model->relations) {
        if (!lav_concept_is_a(concept, relation->from)) continue;
        const char *target = lav_format(page->arena, "→ %s", name_of(page, &relation->to->id));
        add_property(page, &table, &relation->id, target, relation->from == concept ? NULL : relation->from);
    }
    lav_page_end(page, &table);
}

/* Features and relations */

static void add_supplier(LavPage *page, LavGrid *table, LavSupply supply) {
    const LavAttribute *attribute = supply.attribute;
    const LavFieldPath *field = attribute ? lav_attribute_path(supply.wrapper, attribute) : NULL;
    lav_grid_add(table, lav_str(supply.wrapper->source->name));
    lav_grid_add(table, lav_str(supply.wrapper->version));
    lav_grid_add(table, lav_str(supply.wrapper->id.name));
    lav_grid_add(table, lav_str(attribute ? attribute->name : NULL));
    lav_grid_add(table, lav_str(lav_subject_via(page->subject, attribute)));
    lav_grid_add(table, lav_str(field ? field->path : NULL));
    lav_grid_add(table, lav_str(attribute ? lav_show_steps(page, supply.wrapper, attribute) : NULL));
}

static void end_with_suppliers(LavPage *page, const LavName *property) {
    static const char *const columns[] = {"source", "release", "wrapper", "attribute", "via", "path", "then", NULL};
    LavGrid table = lav_page_table(page, columns);
    lav_page_fact(page, "supplied by", suppliers(page, property));
    add_preference(page, property);
    LAV_EACH (supply, page->subject->supplies)
        if (lav_supply_property(supply) == property) add_supplier(page, &table, supply);
    lav_page_end(page, &table);
}

void lav_show_feature(LavPage *page, const LavFeature *feature) {
    bool is_key = false;
    LAV_EACH (part, feature->concept->key) is_key |= part.feature == feature && !part.path.count;
    lav_page_named(page, "feature", &feature->id);
    add_aliases(page, &feature->id);
    lav_page_fact(page, is_key ? "in the key of" : "of", name_of(page, &feature->concept->id));
    lav_page_fact(page, "type", lav_subject_name(page->subject, feature->datatype.iri));
    end_with_suppliers(page, &feature->id);
}

void lav_show_relation(LavPage *page, const LavRelation *relation) {
    lav_page_named(page, "relation", &relation->id);
    add_aliases(page, &relation->id);
    lav_page_fact(page, "from", name_of(page, &relation->from->id));
    lav_page_fact(page, "to", name_of(page, &relation->to->id));
    end_with_suppliers(page, &relation->id);
}
