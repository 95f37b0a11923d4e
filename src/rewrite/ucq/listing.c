/* The union of conjunctive queries as a list of wrappers, or as a number. There may be many millions. */
#include "rewrite/ucq/explain.h"
#include "rewrite/ucq/ucq.h"

enum { FLUSH_SIZE = 1 << 16, COUNTED_BETWEEN_CHECKS = 1 << 16 };

LavStatus lav_explain_flush(LavBuf *text, const LavMonitor *monitor, FILE *out, LavError **err) {
    if (text->failed) return lav_fail_nomem(err);
    if ((text->length && fwrite(text->data, 1, text->length, out) != text->length) || fflush(out) != 0)
        return lav_fail_errno(err, "write the rewriting", NULL);
    text->length = 0;
    return lav_check_interrupt(monitor, err);
}

static LavStatus open_ucq(LavArena *arena, const LavModel *model, const LavParsedQuery *query, LavUcq **ucq,
                          LavError **err) {
    const LavOp *bgp = NULL;
    if (!arena) return lav_fail_nomem(err);
    LAV_TRY(lav_ucq_pattern(query->algebra, &bgp, err));
    return lav_ucq_new(arena, model, bgp, ucq, err);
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
    LavUcq *ucq = NULL;
    LavStatus status = open_ucq(arena, model, query, &ucq, err);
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
    LavUcq *ucq = NULL;
    LavStatus status = open_ucq(arena, model, query, &ucq, err);
    *count = 0;
    while (status == LAV_OK && lav_ucq_next(ucq)) {
        if (++*count % COUNTED_BETWEEN_CHECKS) continue;
        lav_progress(monitor, "counting conjunctive queries", *count, 0);
        status = lav_check_interrupt(monitor, err);
    }
    if (*count >= COUNTED_BETWEEN_CHECKS) lav_progress(monitor, NULL, 0, 0);
    lav_arena_free(arena);
    return status;
}
