/* MDM's form of a walk: SPARQL whose pattern is a piece of the global graph, and whose VALUES pairs each variable with
 * a feature. */
#include "rewrite/walk/lookup.h"
#include "rewrite/walk/resolve.h"
#include "rewrite/walk/tree.h"

#define HAS_FEATURE LAV_GLOBAL "hasFeature"
#define SUB_CLASS_OF LAV_RDFS "subClassOf"

typedef struct {
    const LavConcept *below, *above;
} Narrowing;

typedef struct {
    LavWalk *walk;
    const LavAlgebra *algebra;
    const LavOp *values;
    LavTriples triples;
    LAV_VEC(Narrowing) narrowings;
    LAV_VEC(LavWalkColumn) features; /* those of the pattern */
    LavError **err;
} Template;

static bool is_iri(LavSlot slot) {
    return !slot.is_var && slot.term.type == LAV_TYPE_IRI;
}

static bool is(LavSlot slot, const char *iri) {
    return is_iri(slot) && lav_str_is(slot.term.text, iri);
}

static bool is_concept(const LavModel *model, LavSlot slot) {
    const LavRetired *retired = is_iri(slot) ? lav_retired(model, slot.term.text) : NULL;
    if (retired && retired->present) return lav_model_concept(model, retired->present);
    LAV_EACH (concept, model->concepts)
        if (is(slot, concept->id.iri)) return true;
    return false;
}

bool lav_is_mdm_form(LavArena *arena, const LavModel *model, const LavAlgebra *algebra) {
    bool has_values = false, on_global_graph = false;
    LavTreeContents contents = lav_tree_contents(arena, algebra->op);
    LAV_EACH (op, contents.ops) {
        has_values |= op->kind == LAV_OP_VALUES;
        LAV_EACH (triple, op->triples)
            on_global_graph |= op->kind == LAV_OP_BGP && is_iri(triple.subject) && is_iri(triple.object) &&
                               (is(triple.predicate, HAS_FEATURE) || is_concept(model, triple.subject));
    }
    return has_values && on_global_graph;
}

static LavStatus refuse(const Template *form, LavWhere where, const char *what) {
    return lav_fail(form->err, LAV_ERR_UNSUPPORTED, where.line ? where : form->algebra->where,
                    "Write it as a walk, or as SPARQL over instances.", "MDM's form of a walk can't have %s", what);
}

/* The operators */

static LavStatus add_clause(Template *form, const LavExpr *expr, const char *function, LavClauses *clauses) {
    LavTreeContents contents = lav_tree_contents(form->walk->arena, &(LavOp){.expr = expr});
    if (contents.ops.count > 1) return refuse(form, expr->where, "EXISTS");
    LavBuf text = {0};
    if (function) lav_buf_printf(&text, "%s(", function);
    lav_expr_write(&text, expr, form->algebra->var_names.items, &form->walk->prefixes);
    if (function) lav_buf_putc(&text, ')');
    LavWhere where = expr->where.line ? expr->where : form->algebra->where;
    LavClause clause = {lav_str(lav_buf_finish(&text, form->walk->arena)), where};
    LAV_PUSH(form->walk->arena, clauses, clause);
    return LAV_OK;
}

static const char *unwanted(LavOpKind kind) {
    switch (kind) {
    case LAV_OP_PATH: return "a property path";
    case LAV_OP_VALUES: return "a second VALUES";
    case LAV_OP_LEFT_JOIN: return "OPTIONAL";
    case LAV_OP_UNION: return "UNION";
    case LAV_OP_MINUS: return "MINUS";
    case LAV_OP_FILTER: return "a FILTER in an inner group";
    case LAV_OP_EXTEND: return "BIND or an expression in SELECT";
    case LAV_OP_GRAPH: return "GRAPH";
    case LAV_OP_SERVICE: return "SERVICE";
    case LAV_OP_GROUP: return "GROUP BY or an aggregate";
    default: return "a subquery";
    }
}

static LavStatus read_pattern(Template *form, const LavOp *op) {
    LavTreeContents contents = lav_tree_contents(form->walk->arena, op);
    LAV_EACH (part, contents.ops) {
        if (part->kind == LAV_OP_VALUES && !form->values) {
            form->values = part;
        } else if (part->kind != LAV_OP_JOIN && part->kind != LAV_OP_BGP) {
            return refuse(form, part->where, unwanted(part->kind));
        }
        LAV_EACH (triple, part->triples) LAV_PUSH(form->walk->arena, &form->triples, triple);
    }
    return lav_arena_status(form->walk->arena, form->err);
}

static LavStatus read_operators(Template *form) {
    LavModifiers *modifiers = &form->walk->modifiers;
    const LavOp *op = form->algebra->op;
    *modifiers = (LavModifiers){.offset = -1, .limit = -1};
    if (op->kind == LAV_OP_SLICE) {
        modifiers->offset = op->offset ? op->offset : -1;
        modifiers->limit = op->limit;
        op = op->left;
    }
    modifiers->distinct = op->kind == LAV_OP_DISTINCT;
    if (modifiers->distinct) op = op->left;
    if (op->kind == LAV_OP_PROJECT) op = op->left;
    if (op->kind == LAV_OP_ORDER) {
        LAV_EACH (key, op->order) {
            const char *direction = key.descending ? "DESC" : key.expr->kind == LAV_EXPR_VAR ? NULL : "ASC";
            LAV_TRY(add_clause(form, key.expr, direction, &modifiers->order));
        }
        op = op->left;
    }
    for (; op->kind == LAV_OP_FILTER; op = op->left) LAV_TRY(add_clause(form, op->expr, NULL, &modifiers->conditions));
    return read_pattern(form, op);
}

/* The triples */

static LavStatus mention(const Template *form, LavSlot slot, LavWhere where, LavMention *out) {
    if (!is_iri(slot)) return refuse(form, where, "a variable, a literal or UNDEF where a name belongs");
    LavArena *arena = form->walk->arena;
    const char *iri = lav_str_copy(arena, slot.term.text).data;
    *out = (LavMention){iri ? lav_iri_short(arena, &form->walk->prefixes, iri) : NULL, iri, where};
    return lav_arena_status(arena, form->err);
}

static LavStatus read_concept(const Template *form, LavSlot slot, LavWhere where, const LavConcept **out) {
    LavMention name = {0};
    LAV_TRY(mention(form, slot, where, &name));
    return lav_lookup_concept(form->walk, name, out, form->err);
}

static LavStatus read_feature(const Template *form, const LavConcept *concept, LavSlot slot, LavWhere where,
                              const LavFeature **out) {
    LavMention name = {0};
    LAV_TRY(mention(form, slot, where, &name));
    return lav_lookup_feature(form->walk, concept, name, out, form->err);
}

static bool narrows(LavTriple triple) {
    return is(triple.predicate, SUB_CLASS_OF) && !is(triple.object, LAV_SCHEMA "identifier");
}

static LavStatus read_narrowing(Template *form, LavTriple triple) {
    Narrowing narrowing = {0};
    LAV_TRY(read_concept(form, triple.subject, triple.where, &narrowing.below));
    LAV_TRY(read_concept(form, triple.object, triple.where, &narrowing.above));
    if (!lav_concept_is_a(narrowing.below, narrowing.above))
        return lav_fail(form->err, LAV_ERR_QUERY, triple.where, "The narrower concept comes first.",
                        "%s is not below %s in the global graph", narrowing.below->id.name, narrowing.above->id.name);
    LAV_EACH (other, form->narrowings)
        if (other.above == narrowing.above && other.below != narrowing.below)
            return lav_fail(form->err, LAV_ERR_QUERY, triple.where, "Keep one of the two.",
                            "%s is narrowed both to %s and to %s", other.above->id.name, other.below->id.name,
                            narrowing.below->id.name);
    LAV_PUSH(form->walk->arena, &form->narrowings, narrowing);
    return LAV_OK;
}

static LavStatus read_node(const Template *form, LavSlot slot, LavWhere where, LavWalkNode **out) {
    const LavConcept *concept = NULL;
    LAV_TRY(read_concept(form, slot, where, &concept));
    for (size_t round = 0; round < form->narrowings.count; round++)
        LAV_EACH (narrowing, form->narrowings)
            if (narrowing.above == concept) concept = narrowing.below;
    *out = lav_walk_node(form->walk, concept, NULL, where);
    return *out ? LAV_OK : lav_fail_nomem(form->err);
}

static LavStatus read_triple(Template *form, LavTriple triple) {
    LavWalk *walk = form->walk;
    LavWalkColumn column = {.where = triple.where, .hidden = true};
    bool typed = is(triple.predicate, LAV_RDF "type");
    if ((typed && is(triple.object, LAV_GLOBAL "Feature")) || (is(triple.predicate, SUB_CLASS_OF) && !narrows(triple)))
        return read_feature(form, NULL, triple.subject, triple.where, &column.feature);
    LavWalkNode *subject = NULL, *object = NULL;
    LAV_TRY(read_node(form, triple.subject, triple.where, &subject));
    if (narrows(triple) || (typed && is(triple.object, LAV_GLOBAL "Concept"))) return LAV_OK;
    if (is(triple.predicate, HAS_FEATURE)) {
        LAV_TRY(read_feature(form, subject->concept, triple.object, triple.where, &column.feature));
        column.step = lav_walk_visit(walk, subject);
        LAV_PUSH(walk->arena, &form->features, column);
        return LAV_OK;
    }
    LavMention name = {0};
    const LavRelation *relation = NULL;
    LAV_TRY(mention(form, triple.predicate, triple.where, &name));
    LAV_TRY(read_node(form, triple.object, triple.where, &object));
    LAV_TRY(lav_lookup_relation(walk, subject->concept, name, object->concept, &relation, form->err));
    lav_walk_link(walk, subject, relation, object, triple.where);
    return LAV_OK;
}

/* The columns */

/* The instances that a key leads to are nodes apart from the pattern's, which may have their concepts in other roles.
 */
static LavWalkNode *follow_key(LavWalk *walk, LavWalkNode *node, LavRelations path, LavWhere where) {
    LAV_EACH (relation, path) {
        size_t known = walk->nodes.count;
        const char *alias =
            lav_walk_variable_name(walk->arena, node->alias ? node->alias : node->concept->id.name, relation->id.name);
        LavWalkNode *next = alias ? lav_walk_node(walk, relation->to, alias, where) : NULL;
        if (!next) return NULL;
        if (walk->nodes.count > known) lav_walk_link(walk, node, relation, next, where);
        node = next;
    }
    return node;
}

static LavStatus add_key_columns(const Template *form, LavSlot concept, LavWalkColumn column) {
    LavWalk *walk = form->walk;
    LavWalkNode *node = NULL;
    LAV_TRY(read_node(form, concept, column.where, &node));
    LavKey key = node->concept->key;
    if (!key.count)
        return lav_fail(form->err, LAV_ERR_QUERY, column.where, "Name one of its features instead.",
                        "%s has no key to stand for it", node->concept->id.name);
    const char *name = column.name;
    LAV_EACH (part, key) {
        column.step = lav_walk_visit(walk, follow_key(walk, node, part.path, column.where));
        column.feature = part.feature;
        if (key.count > 1) column.name = lav_walk_variable_name(walk->arena, name, part.name);
        lav_walk_column(walk, column);
    }
    return LAV_OK;
}

static LavStatus add_feature_column(const Template *form, LavSlot feature, LavWalkColumn column) {
    LAV_TRY(read_feature(form, NULL, feature, column.where, &column.feature));
    const LavName *id = &column.feature->id;
    LAV_EACH (known, form->features) {
        if (known.feature != column.feature) continue;
        if (column.step && column.step != known.step)
            return refuse(form, known.where, "one feature on two concepts and in VALUES");
        column.step = known.step;
    }
    if (!column.step)
        return lav_fail(form->err, LAV_ERR_QUERY, column.where, "Say which concept has it, with G:hasFeature.",
                        "%s is in VALUES but not in the pattern", id->name);
    lav_walk_column(form->walk, column);
    return LAV_OK;
}

static LavStatus add_column(const Template *form, LavVar var, bool hidden) {
    const LavOp *values = form->values;
    LavWalkColumn column = {.name = form->algebra->var_names.items[var], .hidden = hidden, .where = values->where};
    LAV_EACH (listed, values->vars) {
        if (listed != var) continue;
        LavSlot term = {.term = values->cells[listed_index]};
        return is_concept(form->walk->model, term) ? add_key_columns(form, term, column)
                                                   : add_feature_column(form, term, column);
    }
    return lav_fail(form->err, LAV_ERR_QUERY, column.where, "Add it there, with the feature that it stands for.",
                    "?%s is selected but is not in VALUES", column.name);
}

static LavStatus add_columns(const Template *form) {
    if (form->values->row_count != 1) return refuse(form, form->values->where, "other than one row of VALUES");
    LAV_EACH (var, form->algebra->columns) LAV_TRY(add_column(form, var, false));
    LAV_EACH (var, form->values->vars) {
        bool selected = false;
        LAV_EACH (column, form->algebra->columns) selected |= column == var;
        if (!selected) LAV_TRY(add_column(form, var, true));
    }
    LAV_EACH (feature, form->features) {
        bool listed = false;
        LAV_EACH (column, form->walk->columns)
            listed |= column->feature == feature.feature && column->step == feature.step;
        if (!listed) lav_walk_column(form->walk, feature);
    }
    return LAV_OK;
}

LavStatus lav_walk_from_mdm(LavWalk *walk, const LavAlgebra *algebra, LavError **err) {
    Template form = {.walk = walk, .algebra = algebra, .err = err};
    if (algebra->form != LAV_FORM_SELECT) return refuse(&form, algebra->where, "another form than SELECT");
    if (algebra->from.count || algebra->from_named.count) return refuse(&form, algebra->where, "FROM");
    LAV_TRY(read_operators(&form));
    if (!form.values || !algebra->columns.count) return refuse(&form, algebra->where, "no columns");
    LAV_EACH (triple, form.triples)
        if (narrows(triple)) LAV_TRY(read_narrowing(&form, triple));
    LAV_EACH (triple, form.triples) LAV_TRY(read_triple(&form, triple));
    LAV_EACH (node, walk->nodes) lav_walk_visit(walk, node);
    LAV_TRY(lav_arena_status(walk->arena, err));
    LAV_TRY(add_columns(&form));
    return lav_arena_status(walk->arena, err);
}
