/* The global graph's concepts, features and relations, in either vocabulary. */
#include "base/suggest.h"
#include "catalog/build.h"

/* Graphs made for MDM describe the vocabulary too. */
static bool is_users(const char *node) {
    return !lav_is_blank(node) && !lav_is_vocabulary(node);
}

static bool declares_concept(const LavStatement *statement) {
    return lav_says_type(statement, LAV_G_CONCEPT) || lav_says_type(statement, LAV_OWL "Class") ||
           lav_says_type(statement, LAV_RDFS "Class");
}

static bool declares_feature(const LavStatement *statement) {
    return lav_says_type(statement, LAV_G_FEATURE) || lav_says_type(statement, LAV_OWL "DatatypeProperty");
}

static const LavStatement *feature_declaration(const LavBuild *b, const char *iri) {
    LavStatements about = lav_graph_about(&b->graphs.global, iri);
    LAV_EACH (statement, about)
        if (declares_feature(statement)) return statement;
    return NULL;
}

/* Concepts */

static void add_concept(LavBuild *b, const LavStatement *at) {
    if (lav_model_concept(b->model, at->subject)) return;
    LavConcept *concept = LAV_NEW(b->arena, LavConcept);
    if (!concept || !LAV_PUSH(b->arena, &concept->ancestors, concept)) return;
    concept->id = lav_name_in(&b->graphs.global, at->subject, at->where);
    lav_map_put(b->arena, &b->model->concept_index, lav_str(at->subject), concept);
    LAV_PUSH(b->arena, &b->concepts, concept);
}

static void read_concepts(LavBuild *b) {
    LavMap features = {0}; /* from an IRI to its declaration */
    LAV_EACH (statement, b->graphs.global.statements)
        if (declares_feature(statement)) lav_map_put(b->arena, &features, lav_str(statement->subject), statement);
    LAV_EACH (statement, b->graphs.global.statements) {
        const char *iri = statement->subject;
        if (!is_users(iri) || strcmp(iri, LAV_IDENTIFIER) == 0) continue;
        if (!declares_concept(statement) && !lav_says(statement, LAV_G_HAS_FEATURE)) continue;
        const LavStatement *as_feature = lav_map_get(&features, lav_str(iri));
        if (as_feature && lav_mark_faulty(b, iri))
            lav_fault(b, as_feature->where, "Make it either a G:Concept or a G:Feature.",
                      "%s is typed as a feature, but %s at %s", lav_shown(b, as_feature, iri),
                      declares_concept(statement) ? "also as a concept" : "is used as a concept",
                      lav_shown_place(b, statement->where));
        if (as_feature || declares_concept(statement)) add_concept(b, statement);
    }
    LAV_SORT(b->concepts, lav_compare_iris);
    LAV_EACH (concept, b->concepts) LAV_PUSH(b->arena, &b->model->concepts, concept);
}

/* A slip in one subject would otherwise be reported for each of its statements. */
static const LavConcept *subject_concept(LavBuild *b, const LavStatement *statement) {
    const LavConcept *concept = lav_expect_concept(b, statement, statement->subject);
    if (!concept && !lav_model_feature(b->model, statement->subject)) lav_mark_faulty(b, statement->subject);
    return concept;
}

static const LavConcept *object_concept(LavBuild *b, const LavStatement *statement) {
    return lav_expect_concept(b, statement, lav_expect_iri(b, statement));
}

/* Features */

static bool is_xsd_type(const char *name, LavSuggestion *suggestion) {
    static const char *const names[] = {"string",
                                        "boolean",
                                        "decimal",
                                        "integer",
                                        "double",
                                        "float",
                                        "date",
                                        "time",
                                        "dateTime",
                                        "dateTimeStamp",
                                        "gYear",
                                        "gMonth",
                                        "gDay",
                                        "gYearMonth",
                                        "gMonthDay",
                                        "duration",
                                        "yearMonthDuration",
                                        "dayTimeDuration",
                                        "byte",
                                        "short",
                                        "int",
                                        "long",
                                        "unsignedByte",
                                        "unsignedShort",
                                        "unsignedInt",
                                        "unsignedLong",
                                        "positiveInteger",
                                        "nonNegativeInteger",
                                        "negativeInteger",
                                        "nonPositiveInteger",
                                        "hexBinary",
                                        "base64Binary",
                                        "anyURI",
                                        "language",
                                        "normalizedString",
                                        "token",
                                        "NMTOKEN",
                                        "Name",
                                        "NCName",
                                        "QName",
                                        "ID",
                                        "IDREF",
                                        "ENTITY"};
    for (size_t i = 0; i < LAV_COUNT(names); i++) {
        if (strcmp(names[i], name) == 0) return true;
        lav_suggest(suggestion, names[i], names[i]);
    }
    return false;
}

static bool check_datatype(LavBuild *b, const LavStatement *range) {
    const char *iri = lav_expect_iri(b, range);
    if (!iri) return false;
    LavSuggestion suggestion = {.wanted = lav_local_name(iri)};
    if (lav_model_concept(b->model, iri)) {
        lav_fault(b, range->where, "What leads to a concept is a relation. A feature has a type such as xsd:integer.",
                  "%s is a concept, not a datatype", lav_shown_object(b, range));
    } else if (lav_starts_with(iri, LAV_XSD) && !is_xsd_type(suggestion.wanted, &suggestion)) {
        if (suggestion.best) suggestion.best = lav_format(b->arena, "xsd:%s", suggestion.best);
        lav_fault(b, range->where, lav_suggestion_hint(b->arena, &suggestion, "Use a type such as xsd:integer."),
                  "there is no datatype %s", lav_shown_object(b, range));
    } else {
        return true;
    }
    return false;
}

static LavDatatype read_datatype(LavBuild *b, const char *feature) {
    const LavStatement *chosen = NULL;
    LavStatements about = lav_graph_about(&b->graphs.global, feature);
    LAV_EACH (range, about) {
        if (!lav_says(range, LAV_RDFS "range") && !lav_says(range, LAV_G_HAS_DATATYPE)) continue;
        if (lav_object_is(range, LAV_RDFS "Literal") || !check_datatype(b, range)) continue;
        if (chosen && !lav_object_is(range, lav_object(chosen)))
            lav_fault(b, range->where, "Keep one of them.", "%s has two types, %s and %s", lav_shown(b, range, feature),
                      lav_shown_object(b, chosen), lav_shown_object(b, range));
        chosen = range;
    }
    if (!chosen) return lav_datatype_of(LAV_TYPE_STRING);
    if (lav_object_is(chosen, LAV_RDFS "Resource")) return (LavDatatype){LAV_TYPE_IRI, lav_object(chosen)};
    if (lav_object_is(chosen, LAV_RDF "langString")) return (LavDatatype){LAV_TYPE_LANG_STRING, lav_object(chosen)};
    return lav_datatype(lav_object(chosen));
}

static void add_feature(LavBuild *b, const LavStatement *at, const char *iri, const LavConcept *owner) {
    const LavFeature *earlier = lav_model_feature(b->model, iri);
    if (!owner) {
        lav_mark_faulty(b, iri);
    } else if (lav_model_concept(b->model, iri)) {
        if (!lav_is_faulty(b, iri))
            lav_fault(b, at->where, "Join two concepts with a relation of your own.", "%s is a concept, not a feature",
                      lav_shown(b, at, iri));
    } else if (earlier && earlier->concept != owner) {
        lav_mark_faulty(b, iri);
        lav_fault(b, at->where, "A feature has one concept. Give each its own, or move it to a concept above both.",
                  "%s is a feature of both %s (%s) and %s", lav_shown(b, at, iri),
                  lav_shown(b, at, earlier->concept->id.iri), lav_shown_place(b, earlier->id.where),
                  lav_shown(b, at, owner->id.iri));
    } else if (!earlier) {
        LavFeature *feature = LAV_NEW(b->arena, LavFeature);
        if (!feature) return;
        LavDatatype datatype = read_datatype(b, iri);
        bool is_tagged = datatype.type == LAV_TYPE_IRI || datatype.type == LAV_TYPE_LANG_STRING;
        *feature =
            (LavFeature){lav_name_in(&b->graphs.global, iri, at->where), owner, datatype, .is_tagged = is_tagged};
        lav_map_put(b->arena, &b->model->feature_index, lav_str(iri), feature);
        LAV_PUSH(b->arena, &b->model->features, feature);
    }
}

static void read_features(LavBuild *b) {
    LAV_EACH (statement, b->graphs.global.statements) {
        const char *subject = statement->subject;
        if (lav_says(statement, LAV_G_HAS_FEATURE) && !lav_is_vocabulary(subject)) {
            if (lav_expect_iri(b, statement))
                add_feature(b, statement, lav_object(statement), subject_concept(b, statement));
        } else if (lav_says(statement, LAV_RDFS "domain") && is_users(subject) && feature_declaration(b, subject)) {
            add_feature(b, statement, subject, object_concept(b, statement));
        }
    }
    LAV_EACH (feature, b->model->features) {
        LavConcept *owner = lav_map_get(&b->model->concept_index, lav_str(feature->concept->id.iri));
        LAV_PUSH(b->arena, &owner->features, feature);
    }
    LAV_SORT(b->model->features, lav_compare_iris);
}

static void check_features_have_concepts(LavBuild *b) {
    LAV_EACH (statement, b->graphs.global.statements) {
        const char *iri = statement->subject;
        if (!declares_feature(statement) || !is_users(iri) || strcmp(iri, LAV_IDENTIFIER) == 0) continue;
        if (lav_model_feature(b->model, iri) || !lav_mark_faulty(b, iri) || b->lacks_ontology) continue;
        lav_fault(b, statement->where, "Give it one with G:hasFeature or rdfs:domain.", "the feature %s has no concept",
                  lav_shown(b, statement, iri));
    }
}

/* The taxonomy */

typedef LAV_VEC(LavConcept *) Descendants;

/* The concept itself, and those below it so far. NULL if there is no memory. */
static Descendants *descendants_of(LavBuild *b, LavMap *descendants, const LavConcept *concept) {
    LavStr iri = lav_str(concept->id.iri);
    Descendants *found = lav_map_get(descendants, iri);
    if (found || !(found = LAV_NEW(b->arena, Descendants))) return found;
    LAV_PUSH(b->arena, found, lav_map_get(&b->model->concept_index, iri));
    lav_map_put(b->arena, descendants, iri, found);
    return found;
}

/* Keeps every concept's ancestors complete as each link is added. */
static void add_parent(LavBuild *b, LavMap *descendants, const LavStatement *at, const LavConcept *child,
                       const LavConcept *parent) {
    if (child == parent) return;
    if (lav_concept_is_a(parent, child)) {
        lav_fault(b, at->where, "Remove one rdfs:subClassOf.", "the taxonomy has a cycle: %s is already above %s",
                  lav_shown(b, at, child->id.iri), lav_shown(b, at, parent->id.iri));
        return;
    }
    LAV_EACH (ancestor, parent->ancestors) {
        Descendants *moved = descendants_of(b, descendants, child), *grown = descendants_of(b, descendants, ancestor);
        if (!moved || !grown) return;
        LAV_EACH (concept, *moved)
            if (!lav_concept_is_a(concept, ancestor) && LAV_PUSH(b->arena, &concept->ancestors, ancestor))
                LAV_PUSH(b->arena, grown, concept);
    }
}

static void read_taxonomy(LavBuild *b) {
    LavMap descendants = {0};
    LAV_EACH (statement, b->graphs.global.statements) {
        if (!lav_says(statement, LAV_SUBCLASS_OF) || !is_users(statement->subject)) continue;
        /* Identifiers are read with the keys. OWL's restrictions and owl:Thing say nothing that we use. */
        if (lav_object_is(statement, LAV_IDENTIFIER) || !is_users(lav_object(statement))) continue;
        if (lav_model_feature(b->model, statement->subject)) {
            lav_fault(b, statement->where, "A feature can be a subclass only of sc:identifier.",
                      "the feature %s can't be below %s", lav_shown(b, statement, statement->subject),
                      lav_shown_object(b, statement));
            continue;
        }
        const LavConcept *child = subject_concept(b, statement), *parent = object_concept(b, statement);
        if (child && parent) add_parent(b, &descendants, statement, child, parent);
    }
}

/* Relations */

static void add_relation(LavBuild *b, const LavStatement *at, const char *iri, const LavConcept *from,
                         const LavConcept *to) {
    if (!from || !to) {
        lav_mark_faulty(b, iri);
        return;
    }
    if (lav_model_feature(b->model, iri) && lav_mark_faulty(b, iri))
        lav_fault(b, at->where, "Give the relation a name of its own.", "%s is both a feature and a relation",
                  lav_shown(b, at, iri));
    LavRelations *namesakes = lav_map_get(&b->relations, lav_str(iri));
    if (!namesakes && !(namesakes = LAV_NEW(b->arena, LavRelations))) return;
    LAV_EACH (namesake, *namesakes)
        if (namesake->from == from && namesake->to == to) return;
    LavRelation *relation = LAV_NEW(b->arena, LavRelation);
    if (!relation || !LAV_PUSH(b->arena, namesakes, relation)) return;
    *relation = (LavRelation){lav_name_in(&b->graphs.global, iri, at->where), from, to};
    lav_map_put(b->arena, &b->relations, lav_str(iri), namesakes);
    LAV_PUSH(b->arena, &b->model->relations, relation);
}

static bool is_annotation(const LavBuild *b, const LavStatement *statement) {
    static const char *const usual[] = {"http://purl.org/dc/", "http://www.w3.org/2004/02/skos/core#",
                                        "http://www.w3.org/ns/prov#"};
    if (lav_graph_typed(&b->graphs.global, statement->predicate, LAV_OWL "AnnotationProperty")) return true;
    for (size_t i = 0; i < LAV_COUNT(usual); i++)
        if (lav_starts_with(statement->predicate, usual[i])) return !lav_model_concept(b->model, lav_object(statement));
    return false;
}

/* `C p D`. What has a type of its own, such as the ontology, may say what it likes about a concept. */
static bool states_relation(const LavBuild *b, const LavStatement *statement) {
    const char *subject = statement->subject;
    if (statement->object.type != LAV_TYPE_IRI || !is_users(subject) || !is_users(statement->predicate)) return false;
    if (is_annotation(b, statement)) return false;
    if (lav_model_concept(b->model, subject)) return true;
    return lav_model_concept(b->model, lav_object(statement)) &&
           (lav_model_feature(b->model, subject) || !lav_graph_find(&b->graphs.global, subject, LAV_RDF_TYPE));
}

static void read_object_property(LavBuild *b, const LavStatement *declaration) {
    const char *iri = declaration->subject;
    LavStatements about = lav_graph_about(&b->graphs.global, iri);
    LAV_EACH (domain, about)
        if (lav_says(domain, LAV_RDFS "domain"))
            LAV_EACH (range, about)
                if (lav_says(range, LAV_RDFS "range"))
                    add_relation(b, declaration, iri, object_concept(b, domain), object_concept(b, range));
    if (!lav_map_get(&b->relations, lav_str(iri)) && lav_mark_faulty(b, iri) && !b->lacks_ontology)
        lav_fault(b, declaration->where, "Give it an rdfs:domain and an rdfs:range.",
                  "the relation %s does not join two concepts", lav_shown(b, declaration, iri));
}

static int compare_relations(const void *left, const void *right) {
    const LavRelation *a = *(const LavRelation *const *)left, *b = *(const LavRelation *const *)right;
    int order = strcmp(a->id.iri, b->id.iri);
    if (!order) order = strcmp(a->from->id.iri, b->from->id.iri);
    return order ? order : strcmp(a->to->id.iri, b->to->id.iri);
}

static void read_relations(LavBuild *b) {
    LAV_EACH (statement, b->graphs.global.statements) {
        if (!states_relation(b, statement)) continue;
        const LavConcept *from = subject_concept(b, statement);
        add_relation(b, statement, statement->predicate, from, object_concept(b, statement));
    }
    LAV_EACH (statement, b->graphs.global.statements)
        if (lav_says_type(statement, LAV_OWL "ObjectProperty") && is_users(statement->subject))
            read_object_property(b, statement);
    LAV_SORT(b->model->relations, compare_relations);
    LAV_EACH (relation, b->model->relations) {
        LavStr from = lav_str(relation->from->id.iri);
        LavRelations *leaving = lav_map_get(&b->leaving, from);
        if (!leaving && (leaving = LAV_NEW(b->arena, LavRelations))) lav_map_put(b->arena, &b->leaving, from, leaving);
        if (leaving) LAV_PUSH(b->arena, leaving, relation);
    }
}

/* As when the name is misspelt, so that the feature meant would be a string. */
static void check_datatypes_have_features(LavBuild *b) {
    LAV_EACH (statement, b->graphs.global.statements) {
        bool gives_type = lav_says(statement, LAV_G_HAS_DATATYPE) ||
                          (lav_says(statement, LAV_RDFS "range") && lav_starts_with(lav_object(statement), LAV_XSD));
        if (!gives_type || !is_users(statement->subject)) continue;
        if (lav_graph_find(&b->graphs.global, statement->subject, LAV_RDF_TYPE)) continue;
        if (!lav_expect_feature(b, statement, statement->subject)) lav_mark_faulty(b, statement->subject);
    }
}

void lav_read_global_graph(LavBuild *b) {
    static void (*const steps[])(LavBuild *) = {read_concepts, read_features,  check_features_have_concepts,
                                                read_taxonomy, read_relations, check_datatypes_have_features};
    for (size_t i = 0; i < LAV_COUNT(steps) && !lav_arena_failed(b->arena); i++) steps[i](b);
}
