#include "rewrite/accents.h"

#include "base/compose.h"
#include "catalog/identity.h"
#include "term/cursor.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavVars keys;     /* the variables that stand for composed values */
    LavType *unknown; /* for each variable */
    bool knows_keys;  /* so this is the second time through the query */
} Composer;

/* Terms */

static LavStr compose_by_template(LavArena *arena, const LavConcept *concept, LavStr iri) {
    if (!lav_template_invertible(concept->iri)) return lav_compose(arena, iri);
    LavKeyValue key[LAV_MOST_KEY_PARTS];
    if (!lav_key_read(arena, concept, iri, NULL, key)) return iri;
    for (size_t i = 0; i < concept->key.count; i++) key[i].text = lav_compose(arena, key[i].text);
    LavBuf text = {0};
    lav_key_spell(&text, concept, key);
    const char *filled = lav_buf_finish(&text, arena);
    return filled ? lav_str(filled) : iri;
}

static bool may_have_accents(LavStr iri) {
    for (size_t i = 0; i < iri.length; i++)
        if (iri.data[i] == '%' || lav_is_continuation(iri.data[i])) return true;
    return false;
}

static bool may_name(const LavConcept *concept, LavStr iri) {
    return concept->iri && concept->key.count && lav_take_text(&iri, lav_str(lav_template_start(concept->iri)));
}

/* It stays as it is if a verbatim wrapper may give it. */
static LavStr compose_iri(const Composer *c, LavStr iri) {
    LavConcepts concepts = {0};
    LAV_EACH (wrapper, c->model->wrappers) {
        LAV_EACH (instance, wrapper->instances) {
            if (!may_name(lav_instance_concept(instance), iri)) continue;
            if (lav_as_written(wrapper)->selection.verbatim) return iri;
            LAV_PUSH_NEW(c->arena, &concepts, lav_instance_concept(instance));
        }
    }
    LAV_EACH (concept, concepts) iri = compose_by_template(c->arena, concept, iri);
    return iri;
}

static void compose_term(const Composer *c, const LavTerm *term, bool is_for_key) {
    LavStr *text = (LavStr *)&term->text;
    if (!c->knows_keys) return;
    if (term->type == LAV_TYPE_IRI && may_have_accents(*text)) *text = compose_iri(c, *text);
    if (term->type == LAV_TYPE_STRING && is_for_key) *text = lav_compose(c->arena, *text);
}

static bool has_composed_values(const Composer *c, LavSlot predicate) {
    if (predicate.is_var || predicate.term.type != LAV_TYPE_IRI) return false;
    LavProperties properties = lav_model_properties(c->model, predicate.term.text);
    LAV_EACH (property, properties) {
        LAV_EACH (quad, property->quads) {
            if (quad->object->kind != LAV_MAKER_LITERAL) return false;
            const LavAttribute *attribute = quad->wrapper->columns.items[quad->object->column].attribute;
            if (!attribute || !attribute->is_composed) return false;
        }
    }
    return properties.count > 0;
}

/* The query */

static void visit_op(Composer *c, const LavOp *op);

static bool tests_key(const Composer *c, const LavExpr *expr) {
    LAV_EACH (key, c->keys)
        if (lav_expr_reads(expr, key)) return lav_expr_type(expr, c->unknown) == LAV_TYPE_BOOLEAN;
    return false;
}

static void visit_expr(Composer *c, const LavExpr *expr, bool is_in_test) {
    if (!expr) return;
    if (expr->kind == LAV_EXPR_CONSTANT) compose_term(c, &expr->constant, is_in_test);
    visit_op(c, expr->pattern);
    bool is_test = c->knows_keys && expr->args.count > 1 && tests_key(c, expr);
    LAV_EACH (arg, expr->args) visit_expr(c, arg, is_test);
}

static bool is_key(const Composer *c, LavVar var) {
    LAV_EACH (key, c->keys)
        if (key == var) return true;
    return false;
}

static void visit_triple(Composer *c, const LavTriple *triple) {
    bool gives_key = has_composed_values(c, triple->predicate);
    if (!triple->subject.is_var) compose_term(c, &triple->subject.term, false);
    if (!triple->object.is_var) {
        compose_term(c, &triple->object.term, gives_key);
    } else if (gives_key && !is_key(c, triple->object.var)) {
        LAV_PUSH(c->arena, &c->keys, triple->object.var);
    }
}

static void visit_op(Composer *c, const LavOp *op) {
    if (!op) return;
    visit_op(c, op->left);
    visit_op(c, op->right);
    visit_expr(c, op->expr, false);
    for (size_t i = 0; i < op->triples.count; i++) visit_triple(c, &op->triples.items[i]);
    for (size_t i = 0; i < op->row_count * op->vars.count; i++)
        compose_term(c, &op->cells[i], is_key(c, op->vars.items[i % op->vars.count]));
    LAV_EACH (aggregate, op->aggregates) visit_expr(c, aggregate.arg, false);
    LAV_EACH (key, op->order) visit_expr(c, key.expr, false);
}

void lav_compose_constants(LavArena *arena, const LavModel *model, LavAlgebra *algebra) {
    Composer c = {arena, model, .unknown = LAV_NEW_ARRAY(arena, LavType, algebra->var_names.count + 1)};
    if (!c.unknown) return;
    visit_op(&c, algebra->op);
    c.knows_keys = true;
    visit_op(&c, algebra->op);
    for (size_t i = 0; i < algebra->describe.count; i++) compose_term(&c, &algebra->describe.items[i].term, false);
}
