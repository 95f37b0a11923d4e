/* How a query is answered from the wrappers. */
#include <inttypes.h>

#include "server/notices.h"
#include "server/router.h"
#include "server/routes/asking.h"
#include "term/cursor.h"

enum { MOST_LISTED = 200 };

typedef struct {
    LavBuf text;
    size_t lines;
} Listing;

/* A union may have millions of members, and a failed write is what ends their listing. */
static ssize_t keep_first_lines(void *context, const char *bytes, size_t count) {
    Listing *listing = context;
    for (size_t i = 0; i < count && listing->lines < MOST_LISTED; i++) {
        lav_buf_putc(&listing->text, bytes[i]);
        listing->lines += bytes[i] == '\n';
    }
    return listing->lines < MOST_LISTED ? (ssize_t)count : 0;
}

static LavStatus list_first(LavQuery *query, Listing *listing, LavError **err) {
    FILE *file = fopencookie(listing, "w", (cookie_io_functions_t){.write = keep_first_lines});
    if (!file) return lav_fail_nomem(err);
    LavStatus st = lav_query_rewrite(query, LAV_REWRITING_WRAPPERS, file, err);
    fclose(file);
    if (st != LAV_OK && listing->lines < MOST_LISTED) return st;
    lav_error_free(*err);
    *err = NULL;
    return listing->text.failed ? lav_fail_nomem(err) : LAV_OK;
}

static void put_listing(LavJsonPen *json, LavStr rest) {
    lav_json_begin(json, "wrappers", '[');
    for (; rest.length; lav_take_char(&rest, '\n')) {
        lav_json_begin(json, NULL, '[');
        for (LavStr line = lav_take_until(&rest, "\n"); line.length; lav_take_char(&line, ' '))
            lav_json_put_str(json, NULL, lav_take_until(&line, " "));
        lav_json_end(json, ']');
    }
    lav_json_end(json, ']');
}

static LavStatus put_wrappers(Exchange *exchange, LavQuery *query, LavError **err) {
    Listing listing = {0};
    LavStatus st = list_first(query, &listing, err);
    uint64_t count = listing.lines;
    put_listing(exchange->json, lav_buf_str(&listing.text));
    lav_buf_free(&listing.text);
    if (st == LAV_OK && count == MOST_LISTED) st = lav_query_count(query, &count, err);
    lav_json_put_text(exchange->json, "count", lav_format(exchange->arena, "%" PRIu64, count));
    return st;
}

/* In the order of LavRewriting. */
static const char *const forms[] = {"algebra", "sql", "sparql", "plan", "wrappers"};

static LavStatus put_form(Exchange *exchange, LavQuery *query, LavRewriting form, LavError **err) {
    if (form == LAV_REWRITING_WRAPPERS) return put_wrappers(exchange, query, err);
    FILE *file = exchange_file(exchange, err);
    LAV_TRY(file ? lav_query_rewrite(query, form, file, err) : LAV_ERR_NOMEM);
    const char *text;
    LAV_TRY(exchange_written(exchange, &text, err));
    /* The SQL attaches the cache by its path. */
    lav_json_put_text(exchange->json, forms[form],
                      form == LAV_REWRITING_SQL ? without_root(call_of(exchange), text) : text);
    return LAV_OK;
}

static LavStatus choose_forms(LavTexts names, bool *wanted, LavError **err) {
    LAV_EACH (name, names) {
        size_t form = 0;
        while (form < LAV_COUNT(forms) && strcmp(name, forms[form]) != 0) form++;
        if (form == LAV_COUNT(forms))
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give any of sparql, algebra, wrappers, sql and plan.",
                            "there is no form \"%s\" of a rewriting", name);
        wanted[form] = true;
    }
    return LAV_OK;
}

static LavStatus post_rewrite(Exchange *exchange, LavError **err) {
    Asking asking = ASKING_INIT;
    LavTexts names = {0};
    bool chooses = false, wanted[LAV_COUNT(forms)] = {0};
    const Member members[] = {ASKING_MEMBERS(asking), {"as", MEMBER_TEXTS, &names, .is_given = &chooses}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    wanted[LAV_REWRITING_SPARQL] = wanted[LAV_REWRITING_ALGEBRA] = wanted[LAV_REWRITING_WRAPPERS] = !chooses;
    LAV_TRY(choose_forms(names, wanted, err));

    LavQuery *query;
    LAV_TRY(asking_prepare(exchange, &asking, &query, err));
    FILE *file = exchange_file(exchange, err);
    LAV_TRY(file ? lav_query_outline(query, file, err) : LAV_ERR_NOMEM);
    LAV_TRY(exchange_put_json(exchange, "walk", err));
    for (size_t form = 0; form < LAV_COUNT(forms); form++)
        if (wanted[form]) LAV_TRY(put_form(exchange, query, (LavRewriting)form, err));
    return LAV_OK;
}

const Route rewrite_routes[] = {{"POST", "/api/rewrite", ACCESS_READ, post_rewrite}, {0}};
