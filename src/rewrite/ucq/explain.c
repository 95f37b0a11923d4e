#include "rewrite/ucq/explain.h"

#include "rewrite/ucq/page.h"
#include "rewrite/walk/tree.h"

enum { MOST_SHOWN = 20, MOST_COUNTING_STEPS = 1000000, FLUSH_SIZE = 1 << 16 };

typedef struct {
    LavPage page;
    LavArena *scratch; /* for one conjunctive query */
    LavTreeContents contents;
    const LavMonitor *monitor;
    FILE *out;
    LavError **err;
} Explainer;

static LavStatus flush(Explainer *explainer) {
    LAV_TRY(lav_arena_status(explainer->page.arena, explainer->err));
    return lav_explain_flush(&explainer->page.text, explainer->monitor, explainer->out, explainer->err);
}

static const char *with_commas(const LavPage *page, uint64_t number) {
    if (number < 1000) return lav_page_format(page, "%u", (unsigned)number);
    return lav_page_format(page, "%s,%03u", with_commas(page, number / 1000), (unsigned)(number % 1000));
}

static void write_slot(LavPage *page, LavSlot slot) {
    const char *name = lav_page_slot(page, slot);
    lav_buf_printf(&page->text, " %s%s", slot.is_var && !lav_starts_with(name, "_:") ? "?" : "", name);
}

static bool has_other_operators(const Explainer *explainer, const LavOp *bgp) {
    LAV_EACH (op, explainer->contents.ops)
        if (op != bgp && op->kind != LAV_OP_PROJECT) return true;
    return false;
}

static void write_pattern(Explainer *explainer, const LavOp *bgp) {
    LavPage *page = &explainer->page;
    bool is_all = !has_other_operators(explainer, bgp);
    lav_buf_puts(&page->text,
                 is_all ? "The pattern\n" : "The leading pattern; the query's other operators apply on top of it\n");
    LAV_EACH (triple, bgp->triples) {
        lav_buf_putc(&page->text, ' ');
        write_slot(page, triple.subject);
        if (lav_triple_is_typing(&triple)) {
            lav_buf_puts(&page->text, " a");
        } else {
            write_slot(page, triple.predicate);
        }
        write_slot(page, triple.object);
        lav_buf_puts(&page->text, " .\n");
    }
}

static void write_walk(Explainer *explainer) {
    LavBuf *text = &explainer->page.text;
    lav_buf_puts(text, "The walk\n  ");
    lav_walk_write(text, explainer->page.query->walk, "\n  ");
    lav_buf_putc(text, '\n');
}

static void keep(LavArena *arena, LavVars *kept, LavVar var) {
    LAV_EACH (known, *kept)
        if (known == var) return;
    LAV_PUSH(arena, kept, var);
}

/* The columns, and then the variables that the rest of the query reads. */
static LavVars variables_used_beyond(const Explainer *explainer, const LavOp *bgp) {
    LavArena *arena = explainer->page.arena;
    LavVars kept = {0};
    LAV_EACH (var, explainer->page.query->algebra->columns) keep(arena, &kept, var);
    LAV_EACH (expr, explainer->contents.exprs)
        if (expr->kind == LAV_EXPR_VAR) keep(arena, &kept, expr->var);
    LAV_EACH (op, explainer->contents.ops) {
        if (op == bgp) continue;
        LAV_EACH (var, op->vars) keep(arena, &kept, var);
        LAV_EACH (triple, op->triples) {
            if (triple.subject.is_var) keep(arena, &kept, triple.subject.var);
            if (triple.object.is_var) keep(arena, &kept, triple.object.var);
        }
    }
    return kept;
}

static bool has_optional_parts(const Explainer *explainer) {
    LAV_EACH (op, explainer->contents.ops)
        if (op->kind == LAV_OP_LEFT_JOIN) return true;
    return false;
}

static void write_union_heading(Explainer *explainer, LavUcqSize size) {
    LavPage *page = &explainer->page;
    bool partial = page->query->walk && has_optional_parts(explainer);
    lav_buf_printf(&page->text, "\n%s is ", partial ? "The rewriting of what the walk requires" : "The rewriting");
    if (!size.count) {
        lav_buf_puts(&page->text, "empty: no set of wrappers covers the pattern\n  ∅\n");
    } else {
        lav_buf_printf(&page->text, "a union of %s%s conjunctive %s\n", size.is_exact ? "" : "more than ",
                       with_commas(page, size.count), size.count == 1 ? "query" : "queries");
    }
}

static LavStatus write_member(Explainer *explainer, const LavSupply *supply, LavUcq *ucq, LavVars kept, bool first) {
    LavPage *page = &explainer->page;
    LavArena *lasting = page->arena;
    lav_buf_puts(&page->text, first ? "    " : "  ∪ ");
    page->arena = explainer->scratch;
    lav_page_conjunctive(page, supply, lav_ucq_assign(ucq), kept);
    page->arena = lasting;
    lav_arena_reset(explainer->scratch);
    LAV_TRY(lav_arena_status(explainer->scratch, explainer->err));
    return page->text.length >= FLUSH_SIZE || page->text.failed ? flush(explainer) : LAV_OK;
}

static LavStatus write_union(Explainer *explainer, const LavOp *bgp, const LavSupply *supply, LavUcq *ucq) {
    LavPage *page = &explainer->page;
    LavUcqSize size;
    LAV_TRY(
        lav_ucq_count(page->arena, page->model, bgp, MOST_COUNTING_STEPS, explainer->monitor, &size, explainer->err));
    write_union_heading(explainer, size);

    LavVars kept = variables_used_beyond(explainer, bgp);
    for (size_t i = 0; (page->all || i < MOST_SHOWN) && lav_ucq_next(ucq); i++)
        LAV_TRY(write_member(explainer, supply, ucq, kept, i == 0));
    if (!page->all && size.count > MOST_SHOWN)
        lav_buf_printf(&page->text, "  ∪ … %s more, which --all or --as wrappers lists\n",
                       size.is_exact ? with_commas(page, size.count - MOST_SHOWN) : "many");
    return LAV_OK;
}

/* Says why there is no union to show, and shows the plan alone. */
static LavStatus explain_without_union(Explainer *explainer, const LavError *reason, LavConflicts conflicts) {
    LavPage *page = &explainer->page;
    LAV_VEC(const LavOp *) bgps = {0};
    LAV_EACH (op, explainer->contents.ops)
        if (op->kind == LAV_OP_BGP && op->triples.count) LAV_PUSH(page->arena, &bgps, op);
    lav_buf_printf(&page->text, "Note: %s.\n", lav_error_message(reason));
    if (page->query->walk) {
        lav_page_walk_plan(page, conflicts);
    } else if (bgps.count) {
        lav_page_pattern_plans(page, bgps.items, bgps.count, conflicts);
        if (has_other_operators(explainer, bgps.items[0]))
            lav_buf_puts(&page->text, "\nThe query's other operators apply on top: --as plan shows them.\n");
    }
    return flush(explainer);
}

static LavStatus explain_with_union(Explainer *explainer, const LavOp *bgp, LavUcq *ucq, LavConflicts conflicts) {
    LavPage *page = &explainer->page;
    LavSupply supply = lav_supply(page->arena, page->model, bgp->triples);
    LAV_TRY(lav_arena_status(page->arena, explainer->err));
    if (!page->query->walk) write_pattern(explainer, bgp);
    lav_page_phases(page, &supply);
    LAV_TRY(write_union(explainer, bgp, &supply, ucq));
    if (page->query->walk) {
        lav_page_walk_plan(page, conflicts);
    } else {
        lav_page_pattern_plans(page, &bgp, 1, conflicts);
    }
    return flush(explainer);
}

static LavStatus explain(Explainer *explainer, LavConflicts conflicts) {
    LavPage *page = &explainer->page;
    const LavOp *bgp = NULL;
    LavUcq *ucq = NULL;
    LavError *reason = NULL;
    explainer->contents = lav_tree_contents(page->arena, page->query->algebra->op);
    if (page->query->walk) write_walk(explainer);
    LavStatus status = lav_ucq_pattern(page->query->algebra, &bgp, &reason);
    if (status == LAV_OK) status = lav_ucq_new(page->arena, page->model, bgp, &ucq, &reason);
    if (status == LAV_OK) return explain_with_union(explainer, bgp, ucq, conflicts);
    status = lav_error_status(reason) == LAV_ERR_NOMEM ? lav_fail_nomem(explainer->err)
                                                       : explain_without_union(explainer, reason, conflicts);
    lav_error_free(reason);
    return status;
}

LavStatus lav_explain_algebra(const LavModel *model, const LavParsedQuery *query, LavConflicts conflicts, bool all,
                              const LavMonitor *monitor, FILE *out, LavError **err) {
    Explainer explainer = {.page = {.arena = lav_arena_new(), .model = model, .query = query, .all = all},
                           .scratch = lav_arena_new(),
                           .monitor = monitor,
                           .out = out,
                           .err = err};
    LavStatus status = explainer.page.arena && explainer.scratch ? explain(&explainer, conflicts) : lav_fail_nomem(err);
    lav_buf_free(&explainer.page.text);
    lav_arena_free(explainer.scratch);
    lav_arena_free(explainer.page.arena);
    return status;
}
