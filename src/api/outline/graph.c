/* The global graph as JSON. */
#include "api/outline/outline.h"
#include "catalog/build.h"
#include "catalog/edit/basis.h"
#include "rewrite/walk/lookup.h"

typedef struct {
    LavJsonPen *pen;
    LavArena *arena;
    const LavSubject *subject;
    const LavGraph *statements;
    LavWalk walk; /* an empty one, for which names are spelt */
} Outliner;

/* Keys */

static const LavName *key_member(LavKeyPart part) {
    return part.path.count ? &part.path.items[0]->id : &part.feature->id;
}

static bool key_has(const LavConcept *concept, const LavName *id) {
    LAV_EACH (part, concept->key)
        if (key_member(part) == id) return true;
    return false;
}

static LavTexts key_of(const Outliner *o, const LavConcept *concept) {
    LavTexts members = {0};
    LAV_EACH (part, concept->key) lav_texts_add_new(o->arena, &members, key_member(part)->iri);
    return members;
}

/* Who fills what */

static void add_wrapper(const Outliner *o, LavTexts *names, const LavWrapper *wrapper) {
    lav_texts_add_new(o->arena, names, lav_outline_wrapper_name(o->subject, wrapper));
}

static LavTexts property_fillers(const Outliner *o, const LavName *id) {
    LavTexts names = {0};
    LAV_EACH (supply, o->subject->supplies)
        if (lav_supply_property(supply) == id) add_wrapper(o, &names, supply.wrapper);
    return names;
}

static LavTexts concept_fillers(const Outliner *o, const LavConcept *concept) {
    LavTexts names = {0};
    LAV_EACH (wrapper, o->subject->model->wrappers)
        LAV_EACH (instance, wrapper->instances)
            if (lav_instance_is_a(instance, concept)) add_wrapper(o, &names, wrapper);
    return names;
}

/* Terms */

/* It takes the name that was spelt. */
static void begin_term(const Outliner *o, const LavName *id, LavBuf *name, LavTexts fillers) {
    lav_json_begin(o->pen, NULL, '{');
    lav_outline_identity(o->pen, o->subject, id, lav_buf_finish(name, o->arena));
    lav_json_put_text(o->pen, "queried_as", lav_queried_as(id));
    lav_json_put_texts(o->pen, "wrappers", fillers);
}

/* A concept that inherits the feature may have a namesake of it. */
static LavBuf feature_name(const Outliner *o, const LavFeature *feature) {
    LavBuf name = {0};
    LAV_EACH (heir, o->subject->model->concepts) {
        if (!lav_concept_is_a(heir, feature->concept)) continue;
        name.length = 0;
        lav_spell_feature(&name, &o->walk, heir, feature);
        if (!lav_str_is(lav_buf_str(&name), feature->id.name)) break;
    }
    return name;
}

static void put_feature(const Outliner *o, const LavFeature *feature) {
    LavBuf name = feature_name(o, feature);
    begin_term(o, &feature->id, &name, property_fillers(o, &feature->id));
    lav_json_put_text(o->pen, "datatype", feature->datatype.iri);
    lav_json_put_flag(o->pen, "is_key", key_has(feature->concept, &feature->id));
    lav_json_end(o->pen, '}');
}

static LavTexts parents_of(const Outliner *o, const LavConcept *concept) {
    LavTexts parents = {0};
    LavStatements about = lav_graph_about(o->statements, concept->id.iri);
    LAV_EACH (statement, about) {
        const LavConcept *parent = lav_model_concept(o->subject->model, lav_object(statement));
        if (lav_says(statement, LAV_SUBCLASS_OF) && parent && parent != concept)
            lav_texts_add_new(o->arena, &parents, parent->id.iri);
    }
    return parents;
}

static void put_concept(const Outliner *o, const LavConcept *concept) {
    const LavStatement *template = lav_graph_find(o->statements, concept->id.iri, LAV_TERM("iri"));
    LavBuf name = {0};
    lav_spell_node(&name, &o->walk, concept, NULL);
    begin_term(o, &concept->id, &name, concept_fillers(o, concept));
    lav_json_put_texts(o->pen, "parents", parents_of(o, concept));
    lav_json_put_texts(o->pen, "key", key_of(o, concept));
    lav_json_put_text(o->pen, "iri_template", template ? lav_object(template) : NULL);
    lav_json_begin(o->pen, "features", '[');
    LAV_EACH (feature, concept->features) put_feature(o, feature);
    lav_json_end(o->pen, ']');
    lav_json_end(o->pen, '}');
}

static void put_relation(const Outliner *o, const LavRelation *relation) {
    LavBuf name = {0};
    lav_spell_relation(&name, &o->walk, relation);
    begin_term(o, &relation->id, &name, property_fillers(o, &relation->id));
    lav_json_put_text(o->pen, "from", relation->from->id.iri);
    lav_json_put_text(o->pen, "to", relation->to->id.iri);
    lav_json_put_flag(o->pen, "is_key", key_has(relation->from, &relation->id));
    lav_json_end(o->pen, '}');
}

void lav_outline_graph(LavJsonPen *pen, const LavSubject *subject, const LavCatalog *catalog) {
    const LavModel *model = subject->model;
    LavArena *arena = subject->arena;
    Outliner o = {pen, arena, subject, &catalog->build.graphs.global, {arena, model, .prefixes = model->prefixes}};
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "revision", lav_ontologies_revision(arena, model->root, catalog->build.files));
    lav_json_put_text(pen, "namespace", lav_home_namespace(arena, model));
    lav_json_begin(pen, "prefixes", '{');
    LAV_EACH (prefix, model->prefixes)
        if (prefix.iri) lav_json_put_text(pen, prefix.name, prefix.iri);
    lav_json_end(pen, '}');
    lav_json_begin(pen, "concepts", '[');
    LAV_EACH (concept, model->concepts) put_concept(&o, concept);
    lav_json_end(pen, ']');
    lav_json_begin(pen, "relations", '[');
    LAV_EACH (relation, model->relations) put_relation(&o, relation);
    lav_json_end(pen, ']');
    lav_json_end(pen, '}');
}
