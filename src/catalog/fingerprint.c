/* A hash of all that decides which rows and columns a document yields. Each list is hashed with its length, and no text
 * differs from the empty text, so that no two wrappers read alike by accident. */
#include "catalog/build.h"
#include "catalog/links/linking.h"
#include "catalog/retired.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    uint64_t hash;
    LavTexts variables;
} Hasher;

static void add_number(Hasher *h, uint64_t number) {
    h->hash = lav_hash_number(h->hash, number);
}

static void add_str(Hasher *h, LavStr text) {
    add_number(h, text.data != NULL);
    if (text.data) h->hash = lav_hash(h->hash, text);
}

static void add_text(Hasher *h, const char *text) {
    add_str(h, lav_str(text));
}

/* A renaming must not void a snapshot, which may have the last good rows. */
static void add_term(Hasher *h, const LavName *term) {
    add_text(h, term ? lav_first_name(h->model, term)->iri : NULL);
}

static void add_texts(Hasher *h, LavTexts texts) {
    add_number(h, texts.count);
    LAV_EACH (text, texts) add_text(h, text);
}

static void add_expr(Hasher *h, const LavExpr *expr) {
    LavBuf text = {0};
    if (expr) lav_expr_write(&text, expr, h->variables.items, &(LavPrefixes){0});
    add_str(h, lav_buf_str(&text));
    if (text.failed) lav_arena_fail(h->arena);
    lav_buf_free(&text);
}

static void add_qualifier(Hasher *h, LavQualifier qualifier) {
    add_text(h, qualifier.constant);
    add_text(h, qualifier.attribute ? qualifier.attribute->name : NULL);
}

static void add_attribute(Hasher *h, const LavAttribute *attribute) {
    add_text(h, attribute->name);
    add_number(h, attribute->field);
    add_number(h, attribute->column);
    add_str(h, attribute->split);
    add_number(h, attribute->recode.count);
    LAV_EACH (recoding, attribute->recode) {
        add_str(h, recoding.from);
        add_str(h, recoding.to);
    }
    add_expr(h, attribute->expr);
    add_texts(h, attribute->date_formats);
    add_number(h, (unsigned char)attribute->decimal_mark);
    add_number(h, attribute->is_composed);
    add_text(h, attribute->local_in ? attribute->local_in->mark : NULL);
    add_qualifier(h, attribute->language);
    add_qualifier(h, attribute->datatype);
    add_text(h, attribute->feature ? attribute->feature->datatype.iri : NULL);
    add_number(h, attribute->instance ? attribute->instance->node->column : LAV_NONE);
}

static void add_template(Hasher *h, const LavIriTemplate *template) {
    add_number(h, template->encoding);
    for (size_t i = 0; i < template->count; i++) {
        add_text(h, template->texts[i]);
        add_number(h, template->keys[i]);
    }
    add_text(h, template->texts[template->count]);
}

static void add_instance(Hasher *h, const LavInstance *instance) {
    const LavConcept *concept = lav_instance_concept(instance);
    add_term(h, &concept->id);
    add_term(h, instance->via ? &instance->via->id : NULL);
    add_number(h, instance->attributes.count);
    LAV_EACH (attribute, instance->attributes) {
        add_term(h, &attribute->feature->id);
        add_number(h, attribute->column);
    }
    add_number(h, concept->key.count);
    for (size_t i = 0; i < concept->key.count; i++)
        add_number(h, instance->key[i] ? instance->key[i]->column : LAV_NONE);
    add_number(h, instance->iri_column);
    if (instance->iri_column != LAV_NONE) add_template(h, concept->iri);
    add_str(h, concept->space->start);
}

static void add_join_end(Hasher *h, const LavJoinEnd *end) {
    add_text(h, end->wrapper->table);
    add_number(h, end->on.count);
    LAV_EACH (attribute, end->on) add_number(h, attribute->column);
    add_number(h, end->columns.count);
    LAV_EACH (column, end->columns) add_number(h, column);
}

uint64_t lav_fingerprint(LavArena *arena, const LavModel *model, const LavWrapper *wrapper) {
    Hasher h = {.arena = arena, .model = model, .variables = lav_wrapper_variables(arena, wrapper)};
    if (lav_arena_failed(arena)) return 0;
    h.hash = lav_selection_hash(h.hash, &wrapper->selection);
    add_texts(&h, wrapper->missing);
    add_number(&h, (unsigned char)wrapper->decimal_mark);
    add_expr(&h, wrapper->filter);
    add_text(&h, wrapper->base);
    add_number(&h, wrapper->needs_key);
    add_number(&h, wrapper->combines);
    /* The snapshot keeps an instance's key, from which its IRI can be spelt again, but not these. */
    add_number(&h, wrapper->linking && lav_takes_iris(wrapper) ? wrapper->linking->digest : 0);
    LAV_EACH (retired, model->retired) {
        if (!wrapper->rdf || !retired->present) continue;
        add_text(&h, retired->id.iri);
        add_text(&h, retired->present);
    }
    if (wrapper->join) {
        add_join_end(&h, &wrapper->join->child);
        add_join_end(&h, &wrapper->join->parent);
    }
    add_number(&h, wrapper->attributes.count);
    LAV_EACH (attribute, wrapper->attributes) add_attribute(&h, attribute);
    add_number(&h, wrapper->instances.count);
    LAV_EACH (instance, wrapper->instances) add_instance(&h, instance);
    LAV_EACH (column, wrapper->columns) {
        add_text(&h, column.name);
        add_text(&h, column.datatype.iri);
    }
    return h.hash;
}
