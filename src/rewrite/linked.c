#include "rewrite/linked.h"

#include "catalog/links/linking.h"
#include "rewrite/walk/tree.h"

static void rename_term(LavNamer *namer, const LavTerm *term) {
    if (term->type != LAV_TYPE_IRI) return;
    LavStr name = lav_str_copy(namer->scratch, lav_name_of(namer, term->text));
    if (name.data) *(LavStr *)&term->text = name;
}

static void rename_slot(LavNamer *namer, const LavSlot *slot) {
    if (!slot->is_var) rename_term(namer, &slot->term);
}

void lav_rename_linked(LavArena *arena, const LavModel *model, LavAlgebra *algebra) {
    if (!model->linking) return;
    LavNamer namer = {.linking = model->linking, .scratch = arena};
    LavTreeContents contents = lav_tree_contents(arena, algebra->op);
    LAV_EACH (op, contents.ops) {
        for (size_t i = 0; i < op->triples.count; i++) {
            rename_slot(&namer, &op->triples.items[i].subject);
            rename_slot(&namer, &op->triples.items[i].object);
        }
        for (size_t i = 0; i < op->row_count * op->vars.count; i++) rename_term(&namer, &op->cells[i]);
    }
    LAV_EACH (expr, contents.exprs)
        if (expr->kind == LAV_EXPR_CONSTANT) rename_term(&namer, &expr->constant);
    for (size_t i = 0; i < algebra->describe.count; i++) rename_slot(&namer, &algebra->describe.items[i]);
    lav_buf_free(&namer.text);
}
