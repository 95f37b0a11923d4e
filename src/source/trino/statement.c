#include "source/trino/statement.h"

#include "base/ascii.h"

static const char *scrubbed(const LavTrinoStatement *statement, const char *text) {
    return lav_secrets_scrub(&statement->session->job->secrets, statement->arena, lav_str(text));
}

/* Failures */

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *advice_on(const char *error_name) {
    const struct {
        const char *const *names, *advice;
    } known[] = {
        {NAMES("QUERY_TEXT_TOO_LARGE"), "Give the cluster's query.max-length in the URL, as ?maxQueryLength=N."},
        {NAMES("QUERY_HAS_TOO_MANY_STAGES"), "Raise the cluster's query.max-stage-count, or use --engine sqlite."},
        {NAMES("PERMISSION_DENIED"), "Check the URL's user, and what that user may read."},
        {NAMES("CATALOG_NOT_FOUND", "SCHEMA_NOT_FOUND", "MISSING_CATALOG_NAME", "MISSING_SCHEMA_NAME"),
         "Check the catalog and the schema, as in " LAV_TRINO_EXAMPLE "."},
        {NAMES("TABLE_NOT_FOUND", "COLUMN_NOT_FOUND", "TYPE_MISMATCH"),
         "If a table has changed, try again with --refresh."},
        {NAMES("ABANDONED_QUERY"),
         "Read the rows sooner, as with -o FILE, or raise the cluster's query.client.timeout."},
        {NAMES("USER_CANCELED", "ADMINISTRATIVELY_KILLED", "ADMINISTRATIVELY_PREEMPTED"),
         "Somebody stopped it there. Try again."},
        {NAMES("SERVER_STARTING_UP", "SERVER_SHUTTING_DOWN", "NO_NODES_AVAILABLE", "REMOTE_HOST_GONE",
               "REMOTE_TASK_ERROR", "REMOTE_TASK_MISMATCH", "PAGE_TRANSPORT_TIMEOUT", "PAGE_TRANSPORT_ERROR",
               "TOO_MANY_REQUESTS_FAILED"),
         "Check that the cluster's nodes are up, and try again."}};
    for (size_t i = 0; i < LAV_COUNT(known); i++)
        if (lav_ascii_is_any_of(lav_str(error_name), known[i].names)) return known[i].advice;
    return NULL;
}

static LavStatus fail_statement(LavTrinoStatement *statement, LavError **err) {
    statement->error_name = scrubbed(statement, statement->page.error_name);
    statement->error_words = scrubbed(statement, statement->page.error_words);
    const char *advice = advice_on(statement->error_name);
    if (!advice)
        advice = LAV_PHRASE(statement->arena, "The cluster knows the query as %s.", scrubbed(statement, statement->id));
    return lav_trino_fail(statement->session, err, advice, "%s (%s)", statement->error_words, statement->error_name);
}

static LavStatus fail_protocol(const LavTrinoStatement *statement, const char *cause, LavError **err) {
    return lav_trino_fail(statement->session, err,
                          "Check that a Trino coordinator is there, and any gateway before it.",
                          "a reply is not one of Trino's: %s", scrubbed(statement, cause));
}

/* Takes over a fault of the page's. */
static LavStatus explain(const LavTrinoStatement *statement, LavStatus st, LavError *fault, LavError **err) {
    if (st != LAV_ERR_SOURCE) return lav_error_append(err, fault), st;
    st = fail_protocol(statement, lav_error_message(fault), err);
    lav_error_free(fault);
    return st;
}

/* Pages */

static LavStatus read_page(LavTrinoStatement *statement, const LavHttpReply *reply, LavError **fault) {
    LavTrinoPage *page = &statement->page;
    lav_arena_reset(statement->page_arena);
    LAV_TRY(lav_trino_page_open(statement->page_arena, reply, page, fault));
    if (!statement->id) statement->id = lav_strdup(statement->arena, page->id);
    if (page->columns && !statement->cells) {
        LAV_TRY(lav_trino_page_columns(statement->arena, page, &statement->columns, fault));
        statement->cells = LAV_NEW_ARRAY(statement->arena, const LavJsonToken *, statement->columns.count + 1);
    }
    return lav_arena_status(statement->arena, fault);
}

/* The next page is asked for at once, and the cluster makes it while this one is read. */
static LavStatus turn_page(LavTrinoStatement *statement, LavError **err) {
    const LavTrinoPage *page = &statement->page;
    const LavHttpReply *reply;
    LavError *fault = NULL;
    LAV_TRY(lav_trino_await(statement->session, &reply, err));
    LavStatus st = read_page(statement, reply, &fault);
    if (st != LAV_OK) return explain(statement, st, fault, err);
    if (!lav_same_text(page->id, statement->id)) return fail_protocol(statement, "it is of another query", err);
    if (page->next && !lav_buf_reserve(&statement->pending, strlen(page->next))) return lav_fail_nomem(err);
    statement->pending.length = 0;
    lav_buf_puts(&statement->pending, page->next);
    if (page->error_name) return fail_statement(statement, err);
    if (!statement->cells && (page->rows || !page->next)) return fail_protocol(statement, "it has no columns", err);
    return page->next ? lav_trino_get(statement->session, page->next, err) : LAV_OK;
}

static void cancel(void *object) {
    LavTrinoStatement *statement = object;
    if (statement->pending.length) lav_trino_delete(statement->session, lav_buf_str(&statement->pending).data);
    lav_buf_free(&statement->pending);
}

LavStatus lav_trino_start(LavArena *arena, LavTrinoSession *session, const char *sql, LavTexts path,
                          LavTrinoStatement **out, LavError **err) {
    LavTrinoStatement *statement = *out = LAV_NEW(arena, LavTrinoStatement);
    if (!statement) return lav_fail_nomem(err);
    *statement = (LavTrinoStatement){.arena = arena, .page_arena = lav_inner_arena(arena), .session = session};
    if (!sql || !statement->page_arena || !lav_arena_own(arena, statement, cancel)) return lav_fail_nomem(err);
    LAV_TRY(lav_trino_post(session, sql, path, err));
    while (!statement->cells) LAV_TRY(turn_page(statement, err));
    return LAV_OK;
}

static LavStatus next_row(LavTrinoStatement *statement, const LavJsonToken *const **row, LavError **err) {
    LavTrinoPage *page = &statement->page;
    for (;;) {
        LavError *fault = NULL;
        LavStatus st =
            page->rows ? lav_trino_page_row(page, statement->cells, statement->columns.count, &fault) : LAV_OK;
        if (st != LAV_OK) return explain(statement, st, fault, err);
        if (page->rows) return *row = statement->cells, LAV_OK;
        if (!page->next) return LAV_OK;
        LAV_TRY(turn_page(statement, err));
    }
}

LavStatus lav_trino_next(LavTrinoStatement *statement, const LavJsonToken *const **row, LavError **err) {
    *row = NULL;
    LavStatus st = statement->is_broken ? lav_trino_fail(statement->session, err, NULL, "the statement has failed")
                                        : next_row(statement, row, err);
    statement->is_broken = st != LAV_OK;
    return st;
}

LavStatus lav_trino_columns(LavArena *arena, LavTrinoSession *session, const char *sql, LavTexts path,
                            LavTrinoStatement **out, LavError **err) {
    LavStatus st = lav_trino_start(arena, session, sql, path, out, err);
    while (st == LAV_OK && (*out)->page.next) st = turn_page(*out, err);
    if (*out && (*out)->page_arena) {
        cancel(*out);
        lav_arena_reset((*out)->page_arena);
    }
    return st;
}
