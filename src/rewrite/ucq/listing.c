/* The union of conjunctive queries as a list of wrappers, or as a number. There may be many millions. */
#include "rewrite/ucq/explain.h"
#include "rewrite/ucq/ucq.h"
#include "rewrite/walk/tree.h"

enum { FLUSH_SIZE = 1 << 16 };

LavStatus lav_explain_flush(LavBuf *text, const LavMonitor *monitor, FILE *out, LavError **err) {
    if (text->failed) return lav_fail_nomem(err);
    if ((text->length && fwrite(text->data, 1, text->length, out) != text->length) || fflush(out) != 0)
        return lav_fail_errno(err, "write the rewriting", NULL);
    text->length = 0;
    return lav_check_interrupt(monitor, err);
}

/* A bare list or number can't say, as the algebra does, that it speaks of only one of a SPARQL query's patterns. */
static LavStatus find_pattern(LavArena *arena, const LavParsedQuery *query, const LavMonitor *monitor,
                              const LavOp **bgp, LavError **err) {
    if (!arena) return lav_fail_nomem(err);
    LAV_TRY(lav_ucq_pattern(query->algebra, bgp, err));
    if (query->walk) return LAV_OK;
    LavTreeContents contents = lav_tree_contents(arena, query->algebra->op);
    bool has_others = false;
    LAV_EACH (op, contents.ops) has_others |= op != *bgp && op->triples.count;
    if (has_others)
        lav_warn(monitor, LAV_ERR_UNSUPPORTED, (*bgp)->triples.items[0].where, "See lavish rewrite --as plan for all.",
                 "these are the conjunctive queries of the leading pattern only");
    return lav_arena_status(arena, err);
}

static LavStatus list(LavUcq *ucq, const LavStr *names, LavBuf *text, const LavMonitor *monitor, FILE *out,
                      LavError **err) {
    for (const LavWrappers *set = lav_ucq_next(ucq); set; set = lav_ucq_next(ucq)) {
        LAV_EACH (wrapper, *set) {
            lav_buf_add(text, names[wrapper->index]);
            lav_buf_putc(text, wrapper_index + 1 < set->count ? ' ' : '\n');
        }
        if (text->length >= FLUSH_SIZE || text->failed) LAV_TRY(lav_explain_flush(text, monitor, out, err));
    }
    return lav_explain_flush(text, monitor, out, err);
}

LavStatus lav_explain_wrappers(const LavModel *model, const LavParsedQuery *query, const LavMonitor *monitor, FILE *out,
                               LavError **err) {
    LavArena *arena = lav_arena_new();
    LavBuf text = {0};
    const LavOp *bgp = NULL;
    LavUcq *ucq = NULL;
    LavStatus status = find_pattern(arena, query, monitor, &bgp, err);
    if (status == LAV_OK) status = lav_ucq_new(arena, model, bgp, &ucq, err);
    if (status == LAV_OK) {
        LavStr *names = LAV_NEW_ARRAY(arena, LavStr, model->wrappers.count);
        for (size_t i = 0; names && i < model->wrappers.count; i++)
            names[i] = lav_str(model->wrappers.items[i]->id.name);
        status = names ? list(ucq, names, &text, monitor, out, err) : lav_fail_nomem(err);
    }
    lav_buf_free(&text);
    lav_arena_free(arena);
    return status;
}

LavStatus lav_explain_count(const LavModel *model, const LavParsedQuery *query, const LavMonitor *monitor,
                            uint64_t *count, LavError **err) {
    LavArena *arena = lav_arena_new();
    const LavOp *bgp = NULL;
    LavUcqSize size = {0};
    LavStatus status = find_pattern(arena, query, monitor, &bgp, err);
    if (status == LAV_OK) status = lav_ucq_count(arena, model, bgp, UINT64_MAX, monitor, &size, err);
    if (status == LAV_OK && !size.is_exact)
        status = lav_fail(err, LAV_ERR_UNSUPPORTED, query->algebra->where, "The factored plan still answers the query.",
                          "there are 2^64 conjunctive queries or more, too many to count");
    *count = status == LAV_OK ? size.count : 0;
    lav_arena_free(arena);
    return status;
}
