#include "server/routes/asking.h"

#include "server/stream.h"

const char *const conflict_rules[] = {"latest", "keep", NULL};

LavStatus asking_flag(Exchange *exchange, const char *name, bool *out, LavError **err) {
    static const char *const truths[] = {"false", "true", NULL};
    int truth = *out;
    LAV_TRY(exchange_choice(exchange, name, truths, &truth, err));
    *out = truth;
    return LAV_OK;
}

LavStatus asking_read_parameters(Exchange *exchange, Asking *asking, LavError **err) {
    asking->as_of = call_parameters(call_of(exchange), "as_of");
    LAV_TRY(exchange_choice(exchange, "conflicts", conflict_rules, &asking->conflicts, err));
    LAV_TRY(asking_flag(exchange, "current", &asking->opts.current, err));
    LAV_TRY(asking_flag(exchange, "catalog", &asking->opts.catalog, err));
    LAV_TRY(asking_flag(exchange, "provenance", &asking->opts.provenance, err));
    LAV_TRY(asking_flag(exchange, "strict", &asking->opts.strict, err));
    return lav_arena_status(exchange->arena, err);
}

static void free_query(void *query) {
    lav_query_free(query);
}

LavStatus asking_prepare(Exchange *exchange, const Asking *asking, LavQuery **out, LavError **err) {
    LavQueryOptions opts = asking->opts;
    opts.conflicts = (LavConflicts)asking->conflicts;
    opts.engine = call_of(exchange)->server->settings->engine;
    opts.as_of = asking->as_of.items;
    opts.as_of_count = asking->as_of.count;
    LAV_TRY(lav_arena_status(exchange->arena, err));
    LAV_TRY(lav_query_new(exchange->workspace, asking->text, asking->name, &opts, out, err));
    return lav_arena_own(exchange->arena, *out, free_query) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus asking_answer(Exchange *exchange, const Asking *asking, const Media *media, LavError **err) {
    Call *call = call_of(exchange);
    LavQuery *query;
    LavRows *rows;
    LAV_TRY(asking_prepare(exchange, asking, &query, err));
    LAV_TRY(lav_query_run(query, &rows, err));
    AnswerForm form = form_of(rows);
    if (!media) media = media_accepted(call_header(call, "Accept"), form);
    if (media && media->forms & form) return stream_rows(call, rows, media, err);
    lav_rows_free(rows);
    const char *hint = LAV_PHRASE(exchange->arena, "It comes as %s.", media_list(exchange->arena, form));
    return call_refuse(call, MHD_HTTP_NOT_ACCEPTABLE, err, hint, "this answer cannot be given in the format asked for");
}
