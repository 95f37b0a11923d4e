#include "rewrite/former.h"

#include "rewrite/walk/tree.h"

static const char *shown(LavArena *arena, const LavPrefixes *prefixes, const char *iri) {
    return prefixes ? lav_iri_short(arena, prefixes, iri) : lav_local_name(iri);
}

void lav_remind(LavReminder *reminder, const LavRetired *retired, const LavPrefixes *prefixes, LavWhere where) {
    LavArena *arena = reminder->arena;
    if (!retired || LAV_CONTAINS(reminder->told, retired) || !LAV_PUSH(arena, &reminder->told, retired)) return;
    const char *name = shown(arena, prefixes, retired->id.iri);
    const char *present = retired->present ? shown(arena, prefixes, retired->present) : "";
    if (!name || !present) return;
    if (!retired->present) {
        lav_warn(reminder->monitor, LAV_ERR_MAPPING, where, retired->id.comment, "%s is deprecated", name);
        return;
    }
    /* A term that moved to another namespace has kept its local name. */
    if (strcmp(name, present) != 0)
        lav_warn(reminder->monitor, LAV_ERR_MAPPING, where, "The old name still works, and means the same.",
                 "%s has been renamed to %s", name, present);
    lav_remind(reminder, lav_retired(reminder->model, lav_str(retired->present)), prefixes, where);
}

/* SPARQL */

typedef struct {
    LavReminder *reminder;
    const LavAlgebra *algebra;
} Renamer;

static const char *queried_as(const LavModel *model, const char *iri) {
    const LavConcept *concept = lav_model_concept(model, iri);
    const LavFeature *feature = lav_model_feature(model, iri);
    if (concept || feature) return lav_queried_as(concept ? &concept->id : &feature->id);
    LAV_EACH (relation, model->relations)
        if (strcmp(relation->id.iri, iri) == 0) return lav_queried_as(&relation->id);
    return iri;
}

/* NULL if it stays. */
static const char *present_name(const Renamer *r, LavStr iri, LavWhere where) {
    const LavRetired *retired = lav_retired(r->reminder->model, iri);
    lav_remind(r->reminder, retired, &r->algebra->prefixes, where.line ? where : r->algebra->where);
    return retired && retired->present ? queried_as(r->reminder->model, retired->present) : NULL;
}

static void rename_term(const Renamer *r, const LavTerm *term, LavWhere where) {
    const char *present = term->type == LAV_TYPE_IRI ? present_name(r, term->text, where) : NULL;
    if (present) *(LavStr *)&term->text = lav_str(present);
}

static void rename_path(const Renamer *r, const LavPath *root, LavWhere where) {
    LAV_VEC(const LavPath *) paths = {0};
    LAV_PUSH(r->reminder->arena, &paths, root);
    LAV_EACH (path, paths) {
        LAV_EACH (iri, path->iris) {
            const char *present = present_name(r, lav_str(iri), where);
            if (present) path->iris.items[iri_index] = present;
        }
        if (path->left) LAV_PUSH(r->reminder->arena, &paths, path->left);
        if (path->right) LAV_PUSH(r->reminder->arena, &paths, path->right);
    }
}

static void rename_op(const Renamer *r, const LavOp *op) {
    for (size_t i = 0; i < op->triples.count; i++) {
        const LavTriple *triple = &op->triples.items[i];
        if (op->kind == LAV_OP_PATH) rename_path(r, op->path, triple->where);
        if (!triple->predicate.is_var) rename_term(r, &triple->predicate.term, triple->where);
        if (!triple->object.is_var) rename_term(r, &triple->object.term, triple->where);
    }
    for (size_t i = 0; i < op->row_count * op->vars.count; i++) rename_term(r, &op->cells[i], op->where);
}

void lav_rename_former(LavReminder *reminder, LavAlgebra *algebra) {
    if (!reminder->model->retired.count) return;
    Renamer renamer = {reminder, algebra};
    LavTreeContents contents = lav_tree_contents(reminder->arena, algebra->op);
    LAV_EACH (op, contents.ops) rename_op(&renamer, op);
    LAV_EACH (expr, contents.exprs)
        if (expr->kind == LAV_EXPR_CONSTANT) rename_term(&renamer, &expr->constant, expr->where);
}
