/* Where the pointers are in each part of the model. All else is copied as it is, so it needs no mention. */
#include <assert.h>

#include "catalog/kept/kept.h"
#include "catalog/links/linking.h"
#include "catalog/retired.h"

/* Each type has a function below, and its size in words. That stops the build when it gains what may be a pointer. */
#define TYPES(X)                                                                                                       \
    X(LavStr, str, 2)                                                                                                  \
    X(LavWhere, where, 2)                                                                                              \
    X(LavDatatype, datatype, 2)                                                                                        \
    X(LavTerm, term, 5)                                                                                                \
    X(LavPrefix, prefix, 2)                                                                                            \
    X(LavIriTemplate, template, 4)                                                                                     \
    X(LavExpr, expr, 14)                                                                                               \
    X(LavFieldPath, field, 4)                                                                                          \
    X(LavNamespace, namespace, 2)                                                                                      \
    X(LavSelection, selection, 19)                                                                                     \
    X(LavSetting, setting, 3)                                                                                          \
    X(LavPaging, paging, 28)                                                                                           \
    X(LavAuth, auth, 15)                                                                                               \
    X(LavRemote, remote, 68)                                                                                           \
    X(LavName, name, 12)                                                                                               \
    X(LavKeyPart, key_part, 5)                                                                                         \
    X(LavConcept, concept, 25)                                                                                         \
    X(LavFeature, feature, 19)                                                                                         \
    X(LavRelation, relation, 14)                                                                                       \
    X(LavRetired, retired, 14)                                                                                         \
    X(LavSource, source, 5)                                                                                            \
    X(LavRecoding, recoding, 4)                                                                                        \
    X(LavQualifier, qualifier, 2)                                                                                      \
    X(LavAttribute, attribute, 26)                                                                                     \
    X(LavInstance, instance, 12)                                                                                       \
    X(LavLink, link, 3)                                                                                                \
    X(LavSnapshotColumn, column, 4)                                                                                    \
    X(LavLocation, location, 4)                                                                                        \
    X(LavJoinEnd, join_end, 8)                                                                                         \
    X(LavJoin, join, 17)                                                                                               \
    X(LavLinking, linking, 8)                                                                                          \
    X(LavWrapper, wrapper, 88)                                                                                         \
    X(LavSpace, space, 13)                                                                                             \
    X(LavMaker, maker, 20)                                                                                             \
    X(LavQuad, quad, 8)                                                                                                \
    X(LavProperty, property, 12)                                                                                       \
    X(LavProperties, properties, 3)                                                                                    \
    X(LavModel, model, 44)                                                                                             \
    X(LavWarning, warning, 5)                                                                                          \
    X(LavLook, look, 5)

#if __has_builtin(__builtin_clear_padding)
#define CLEAR_PADDING(object) __builtin_clear_padding(object)
#else
#define CLEAR_PADDING(object) ((void)(object))
#endif

#define DECLARE(Type, name, words)                                                                                     \
    static_assert(sizeof(void *) != 8 || sizeof(Type) == (size_t)(words)*8,                                            \
                  "name the new pointers of " #Type " in follow_" #name "(), and then correct its size");              \
    static void follow_##name(LavPacker *p, const Type *it);                                                           \
    static void follow_any_##name(LavPacker *p, const void *it) {                                                      \
        follow_##name(p, it);                                                                                          \
    }                                                                                                                  \
    static void clear_##name(void *copy) {                                                                             \
        CLEAR_PADDING((Type *)copy);                                                                                   \
    }                                                                                                                  \
    static const LavLayout name##_layout = {sizeof(Type), follow_any_##name, clear_##name};
TYPES(DECLARE)

/* clang-format off */
#define CHOICE(Type, name, words) Type: &name##_layout, /* NOLINT(bugprone-macro-parentheses) */
/* clang-format on */
#define LAYOUT_OF(object) _Generic((object), TYPES(CHOICE) char : &lav_text_layout)

/* A struct within this one; a pointer to a struct or a text; a list of structs, of pointers, and of numbers. A list has
 * no room left in the image, so that a copy of it can grow. */
#define INNER(field) LAYOUT_OF(field)->follow(p, &(field))
#define POINTER(field) lav_pack_one(p, (const void *)&(field), LAYOUT_OF(*(field)))
#define FULL(list) (lav_pack_zero(p, &(list).capacity, sizeof(list).capacity), (const void *)&(list).items)
#define STRUCTS(list) lav_pack_array(p, FULL(list), (list).count, LAYOUT_OF(*(list).items))
#define POINTERS(list) lav_pack_pointers(p, FULL(list), (list).count, LAYOUT_OF(**(list).items))
#define NUMBERS(list) lav_pack_bytes(p, FULL(list), (list).count * sizeof *(list).items)

/* Terms */

static void follow_str(LavPacker *p, const LavStr *it) {
    lav_pack_str(p, it);
}

static void follow_where(LavPacker *p, const LavWhere *it) {
    POINTER(it->file);
}

static void follow_datatype(LavPacker *p, const LavDatatype *it) {
    POINTER(it->iri);
}

static void follow_term(LavPacker *p, const LavTerm *it) {
    INNER(it->text);
    POINTER(it->datatype), POINTER(it->language);
}

static void follow_prefix(LavPacker *p, const LavPrefix *it) {
    POINTER(it->name), POINTER(it->iri);
}

static void follow_template(LavPacker *p, const LavIriTemplate *it) {
    lav_pack_pointers(p, (const void *)&it->texts, it->count + 1, &lav_text_layout);
    lav_pack_bytes(p, (const void *)&it->keys, it->count * sizeof *it->keys);
}

static void follow_expr(LavPacker *p, const LavExpr *it) {
    INNER(it->where), INNER(it->constant);
    POINTERS(it->args);
    lav_pack_bytes(p, (const void *)&it->function, 0); /* one of the program's constants */
    assert(!it->pattern);
}

/* Reading and fetching */

static void follow_field(LavPacker *p, const LavFieldPath *it) {
    POINTER(it->path);
    INNER(it->where);
}

static void follow_namespace(LavPacker *p, const LavNamespace *it) {
    POINTER(it->prefix), POINTER(it->iri);
}

static void follow_selection(LavPacker *p, const LavSelection *it) {
    POINTER(it->format), POINTER(it->records);
    INNER(it->where);
    STRUCTS(it->fields), STRUCTS(it->namespaces.declared);
    POINTER(it->charset), POINTER(it->member), POINTER(it->unpivot);
}

static void follow_setting(LavPacker *p, const LavSetting *it) {
    POINTER(it->text);
    INNER(it->where);
}

static void follow_paging(LavPacker *p, const LavPaging *it) {
    POINTER(it->parameter), POINTER(it->first_cursor.name);
    INNER(it->first_cursor.value), INNER(it->next), INNER(it->has_more), INNER(it->total), INNER(it->page_count),
        INNER(it->items), INNER(it->where);
    assert(!it->shown);
}

static void follow_auth(LavPacker *p, const LavAuth *it) {
    INNER(it->user), INNER(it->secret);
    POINTER(it->key_header), POINTER(it->key_parameter);
    INNER(it->token_url);
    STRUCTS(it->token_fields);
}

static void follow_remote(LavPacker *p, const LavRemote *it) {
    POINTER(it->method);
    STRUCTS(it->headers), STRUCTS(it->query);
    INNER(it->body), INNER(it->proxy), INNER(it->auth), INNER(it->paging);
    NUMBERS(it->empty_on);
    POINTER(it->stream.time);
}

/* The global graph */

static void follow_name(LavPacker *p, const LavName *it) {
    POINTER(it->iri), POINTER(it->name), POINTER(it->label), POINTER(it->comment);
    INNER(it->where);
    POINTERS(it->as), POINTERS(it->preferred);
}

static void follow_key_part(LavPacker *p, const LavKeyPart *it) {
    POINTERS(it->path);
    POINTER(it->feature), POINTER(it->name);
}

static void follow_concept(LavPacker *p, const LavConcept *it) {
    INNER(it->id);
    POINTERS(it->ancestors), POINTERS(it->features);
    STRUCTS(it->key);
    POINTER(it->iri), POINTER(it->key_owner), POINTER(it->space);
}

static void follow_feature(LavPacker *p, const LavFeature *it) {
    INNER(it->id);
    POINTER(it->concept);
    INNER(it->datatype);
    POINTERS(it->local_in);
}

static void follow_relation(LavPacker *p, const LavRelation *it) {
    INNER(it->id);
    POINTER(it->from), POINTER(it->to);
}

static void follow_retired(LavPacker *p, const LavRetired *it) {
    INNER(it->id);
    POINTER(it->present);
}

/* The source graph */

static void follow_source(LavPacker *p, const LavSource *it) {
    POINTER(it->name), POINTER(it->mark);
    POINTERS(it->wrappers);
}

static void follow_recoding(LavPacker *p, const LavRecoding *it) {
    INNER(it->from), INNER(it->to);
}

static void follow_qualifier(LavPacker *p, const LavQualifier *it) {
    POINTER(it->constant), POINTER(it->attribute);
}

static void follow_attribute(LavPacker *p, const LavAttribute *it) {
    POINTER(it->name);
    INNER(it->where), INNER(it->split);
    STRUCTS(it->recode);
    lav_pack_map(p, &it->recodings, &recoding_layout);
    POINTER(it->recode_file), POINTER(it->expr);
    POINTERS(it->date_formats);
    INNER(it->language), INNER(it->datatype);
    POINTER(it->feature), POINTER(it->local_in), POINTER(it->instance);
}

static void follow_instance(LavPacker *p, const LavInstance *it) {
    POINTERS(it->concepts);
    POINTER(it->via), POINTER(it->before);
    POINTERS(it->attributes);
    lav_pack_pointers(p, (const void *)&it->key, lav_instance_concept(it)->key.count, &attribute_layout);
    POINTER(it->node);
}

static void follow_link(LavPacker *p, const LavLink *it) {
    POINTER(it->from), POINTER(it->to), POINTER(it->relation);
}

static void follow_column(LavPacker *p, const LavSnapshotColumn *it) {
    POINTER(it->name);
    INNER(it->datatype);
    POINTER(it->attribute);
}

static void follow_location(LavPacker *p, const LavLocation *it) {
    POINTER(it->text);
    INNER(it->where);
}

static void follow_join_end(LavPacker *p, const LavJoinEnd *it) {
    POINTER(it->wrapper), POINTER(it->instance);
    POINTERS(it->on);
    NUMBERS(it->columns);
}

static void follow_join(LavPacker *p, const LavJoin *it) {
    POINTER(it->relation);
    INNER(it->child), INNER(it->parent);
}

static void follow_linking(LavPacker *p, const LavLinking *it) {
    lav_pack_zero(p, &it->clusters, sizeof it->clusters);
    POINTERS(it->holders);
}

static void follow_wrapper(LavPacker *p, const LavWrapper *it) {
    INNER(it->id);
    POINTER(it->source), POINTER(it->version), POINTER(it->folder);
    STRUCTS(it->locations);
    POINTER(it->remote), POINTER(it->parent);
    POINTERS(it->arguments);
    INNER(it->selection);
    POINTERS(it->missing);
    POINTER(it->when), POINTER(it->filter), POINTER(it->base);
    POINTERS(it->ignores), POINTERS(it->attributes), POINTERS(it->instances);
    STRUCTS(it->links);
    POINTERS(it->joins);
    POINTER(it->join), POINTER(it->thawed);
    lav_pack_map(p, &it->renamed, &lav_text_layout);
    POINTER(it->table);
    STRUCTS(it->columns);
    POINTER(it->linking);
    POINTERS(it->nodes), POINTERS(it->quads);
    assert(!it->given);
}

/* Quad templates */

static void follow_space(LavPacker *p, const LavSpace *it) {
    POINTER(it->name);
    STRUCTS(it->key);
    POINTER(it->iri);
    INNER(it->start);
    POINTERS(it->properties);
}

static void follow_maker(LavPacker *p, const LavMaker *it) {
    INNER(it->constant), INNER(it->datatype);
    POINTER(it->wrapper), POINTER(it->instance), POINTER(it->space);
    if (it->key) lav_pack_bytes(p, (const void *)&it->key, it->space->key.count * sizeof *it->key);
    POINTERS(it->quads), POINTERS(it->replaced_by);
}

static void follow_quad(LavPacker *p, const LavQuad *it) {
    POINTER(it->subject), POINTER(it->predicate), POINTER(it->object), POINTER(it->graph), POINTER(it->wrapper),
        POINTER(it->property);
}

static void follow_property(LavPacker *p, const LavProperty *it) {
    POINTER(it->space), POINTER(it->predicate), POINTER(it->class_iri);
    POINTERS(it->quads), POINTERS(it->rivals);
}

static void follow_properties(LavPacker *p, const LavProperties *it) {
    POINTERS(*it);
}

/* The whole */

static void follow_model(LavPacker *p, const LavModel *it) {
    POINTER(it->root);
    STRUCTS(it->prefixes);
    POINTERS(it->concepts), POINTERS(it->features), POINTERS(it->relations), POINTERS(it->sources),
        POINTERS(it->wrappers), POINTERS(it->rdf_wrappers), POINTERS(it->spaces), POINTERS(it->properties);
    POINTER(it->linking);
    POINTERS(it->retired);
    lav_pack_map(p, &it->concept_index, &concept_layout);
    lav_pack_map(p, &it->feature_index, &feature_layout);
    lav_pack_map(p, &it->predicate_index, &properties_layout);
}

static void follow_warning(LavPacker *p, const LavWarning *it) {
    INNER(it->where);
    POINTER(it->hint), POINTER(it->message);
}

static void follow_look(LavPacker *p, const LavLook *it) {
    POINTER(it->folder), POINTER(it->text);
}

static void follow_kept(LavPacker *p, const void *kept) {
    const LavKeptModel *it = kept;
    POINTER(it->model);
    STRUCTS(it->warnings), STRUCTS(it->looks);
}

const LavLayout lav_kept_model_layout = {sizeof(LavKeptModel), .follow = follow_kept};
