#include "source/http/pager.h"

#include <inttypes.h>

#include "source/http/complaint.h"
#include "source/http/course.h"
#include "source/http/outcome.h"
#include "source/http/request.h"
#include "source/http/signs.h"
#include "source/http/url.h"
#include "term/cursor.h"

#define FETCH_AGAIN "Fetch it again with --refresh, and compare."

/* Asking */

/* A reply that only confirms a page may leave its headers out. */
static bool may_confirm(const LavPager *pager) {
    const LavPaging *paging = lav_pager_paging(pager);
    const LavFetchJob *job = lav_pager_job(pager);
    const LavSetting places[] = {paging->next, paging->has_more, paging->total, paging->page_count};
    for (size_t i = 0; i < LAV_COUNT(places); i++)
        if (places[i].text && lav_starts_with(places[i].text, LAV_IN_HEADER)) return false;
    return lav_same_text(job->remote->method, "GET") && !job->copy->doubt;
}

static void add_conditions(LavArena *arena, const LavPart *known, LavHttpRequest *request) {
    if (known->etag) LAV_PUSH(arena, &request->headers, (LavHeaderLine){.name = "If-None-Match", .value = known->etag});
    if (known->modified)
        LAV_PUSH(arena, &request->headers, (LavHeaderLine){.name = "If-Modified-Since", .value = known->modified});
}

static LavStatus ask(LavPager *pager, LavError **err) {
    const LavFetchJob *job = lav_pager_job(pager);
    const LavPaging *paging = lav_pager_paging(pager);
    LavArena *arena = pager->call->arena;
    lav_arena_reset(arena);
    if (!pager->page) pager->position = paging->first_cursor;
    pager->position.name = paging->parameter;
    if (lav_is_numbered(paging)) {
        uint64_t number = paging->first + (paging->kind == LAV_PAGING_PAGE ? pager->page : pager->items);
        pager->position.value = lav_str(lav_format(arena, "%" PRIu64, number));
        pager->position.is_number = true;
    }
    LavHttpRequest request;
    LAV_TRY(lav_request_make(arena, job, pager->arguments, pager->position, &request, err));
    if (!pager->page) pager->first_url = lav_strdup(pager->arena, request.url);
    if (pager->url) request.url = pager->url;
    request.home = lav_url_origin(arena, pager->first_url);
    request.shown = lav_remote_shown(arena, job->remote, job->location, pager->arguments);
    if (paging->kind && request.shown) request.shown = lav_format(arena, "%s#page=%u", request.shown, pager->page + 1);
    pager->request = lav_course_request(pager);
    pager->known = lav_map_get(&pager->all->known, lav_hash_as_key(&pager->request));
    if (pager->known) add_conditions(arena, pager->known, &request);
    LAV_TRY(lav_arena_status(pager->arena, err));
    LAV_TRY(lav_arena_status(arena, err));
    return lav_call_start(pager->all->client, pager->call, request, err);
}

LavStatus lav_pager_start(LavPager *pager, size_t row, LavArguments arguments, LavError **err) {
    lav_arena_reset(pager->arena);
    *pager = (LavPager){.all = pager->all,
                        .call = pager->call,
                        .arena = pager->arena,
                        .row = row,
                        .arguments = arguments,
                        .outlook = lav_pager_job(pager)->outlooks.items,
                        .total = -1,
                        .page_count = -1};
    return ask(pager, err);
}

/* Which release */

static int aptness(const LavOutlook *outlook, const LavHttpPage *page) {
    if (!page->has_records_path) return 0;
    return !outlook->remote->paging.next.text || page->places[LAV_PLACE_NEXT].is_there ? 2 : 1;
}

/* The newest that finds its records and its next page in the first reply. */
static LavStatus choose(LavPager *pager, LavHttpPage *page, LavError **err) {
    LavOutlooks outlooks = lav_pager_job(pager)->outlooks;
    int best = 0;
    for (size_t i = 0; i < outlooks.count && outlooks.count > 1 && best < 2; i++) {
        if (lav_page_look(pager, &outlooks.items[i], page, NULL) != LAV_OK) continue;
        if (aptness(&outlooks.items[i], page) <= best) continue;
        best = aptness(&outlooks.items[i], page);
        pager->outlook = &outlooks.items[i];
    }
    pager->has_chosen = true;
    return lav_arena_status(page->arena, err);
}

static bool start_alike(const LavPaging *one, const LavPaging *other) {
    bool have_no_start = !lav_is_numbered(one) && !lav_is_numbered(other) && !one->first_cursor.value.data &&
                         !other->first_cursor.value.data;
    return have_no_start || (one->kind == other->kind && one->first == other->first &&
                             lav_same_text(one->first_cursor.value.data, other->first_cursor.value.data) &&
                             lav_same_text(one->parameter, other->parameter));
}

/* Doubts */

/* Whether the page before named this one. A number is only our own guess that there is one. */
static bool was_promised(const LavPager *pager) {
    return pager->page && !lav_is_numbered(lav_pager_paging(pager));
}

static LavPaging copy_paging(LavArena *arena, LavPaging paging) {
    LavSetting *places[] = {&paging.next, &paging.has_more, &paging.total, &paging.page_count};
    for (size_t i = 0; i < LAV_COUNT(places); i++) places[i]->text = lav_strdup(arena, places[i]->text);
    return paging;
}

static void doubt_last_page(const LavPager *pager, const LavHttpPage *page, uint64_t records) {
    const LavPaging *paging = lav_pager_paging(pager);
    LavArena *arena = page->arena;
    if (pager->page || paging->is_declined || lav_is_numbered(paging) || page->places[LAV_PLACE_NEXT].is_there) return;
    if (page->is_confirmed || lav_pager_job(pager)->copy->doubt) return;
    LavSignOfMore sign = lav_sign_of_more(arena, page->reply, &page->document, &page->selection, records);
    if (!sign.place) return;
    if (paging->shown) {
        *paging->shown = copy_paging(lav_pager_job(pager)->arena, sign.paging);
        return;
    }
    LavBuf advice = {0};
    lav_buf_puts(&advice, "Write lav:paging [ ");
    lav_paging_write(&advice, &sign.paging);
    lav_buf_puts(&advice, " ], or lav:paging false if the first page is all that you want.");
    lav_pager_doubt(pager,
                    lav_format(arena, "the reply has a next page (%s), but %s", sign.place,
                               paging->kind ? "its lav:next finds none" : "the wrapper has no lav:paging"),
                    lav_buf_finish(&advice, arena));
}

static void doubt_body(const LavPager *pager, const LavHttpPage *page) {
    const LavHttpReply *reply = page->reply;
    lav_pager_job(pager)->is_surely_empty = reply->status == LAV_HTTP_NO_CONTENT;
    if (page->is_confirmed || reply->status == LAV_HTTP_NO_CONTENT) return;
    bool may_be_empty = pager->outlook->remote->may_lack_records || (pager->page && !was_promised(pager));
    if (!reply->size && !may_be_empty)
        lav_pager_doubt(pager, lav_format(page->arena, "the reply from %s is empty", page->document.location),
                        "If the server means no records by that, mark the wrapper lav:optional true.");
    LavStr last = lav_reply_bytes(page->arena, reply, reply->size - 1, 1);
    if (!reply->is_delimited && !lav_ascii_is_one_of(*last.data, "\r\n}]>"))
        lav_pager_doubt(pager, "the reply has no stated length, and ends in the middle of a line", FETCH_AGAIN);
}

/* Beside records, it may only mean that some are missing. */
static LavStatus heed_complaint(const LavPager *pager, const LavHttpPage *page, LavError **err) {
    static const char advice[] = "Check the request and the credentials, or try again later.";
    if (!page->complaint) return LAV_OK;
    if (!page->has_records)
        return lav_fail_page(pager, err, advice, "the reply reports a failure: %s", page->complaint);
    lav_pager_doubt(pager, lav_format(page->arena, "%s reports a failure beside its records", page->document.location),
                    "Look at the reply's error. A wrapper that reads it as an attribute takes it for data.");
    return LAV_OK;
}

/* Taking a reply */

static LavStatus take_repeated(const LavPager *pager, LavError **err) {
    const LavPaging *paging = lav_pager_paging(pager);
    if (pager->page == 1 && paging->parameter && pager->total < 0 && pager->page_count < 0)
        lav_pager_doubt(
            pager,
            lav_format(pager->arena, "the second page is the first again, as if \"%s\" meant nothing to the server",
                       paging->parameter),
            "Check the parameter's name and place. If there is only one page, add lav:hasMore or lav:total.");
    return lav_course_end(pager, pager->page, err);
}

static LavStatus go_on(LavPager *pager, const LavHttpPage *page, const LavPart *part, LavError **err) {
    bool has_next;
    LAV_TRY(lav_course_move(pager, page, part, &has_next, err));
    return has_next ? ask(pager, err) : LAV_OK;
}

static LavStatus take_records(LavPager *pager, LavHttpPage *page, LavError **err) {
    const LavCopy *copy = lav_pager_job(pager)->copy;
    bool is_repeated;
    pager->all->has_met_records = true;
    LAV_TRY(lav_page_count(pager, page, err));
    LAV_TRY(heed_complaint(pager, page, err));
    LAV_TRY(lav_course_is_repeated(pager, page, &is_repeated, err));
    if (is_repeated) return take_repeated(pager, err);
    doubt_last_page(pager, page, page->items);
    if (pager->page && !page->has_records) return go_on(pager, page, NULL, err);
    LAV_TRY(lav_page_keep(pager, page, may_confirm(pager), err));
    return go_on(pager, page, copy->parts.items[copy->parts.count - 1], err);
}

/* A first page is kept, so that what has become of the source can be told. */
static LavStatus take_unfit(LavPager *pager, const LavHttpPage *page, LavError **err) {
    const char *records = page->selection.records;
    LAV_TRY(heed_complaint(pager, page, err));
    if (pager->outlook->remote->may_lack_records) {
        pager->all->has_met_none = true;
        return go_on(pager, page, NULL, err);
    }
    if (!records) doubt_last_page(pager, page, LAV_UNCOUNTED); /* they may yet be found, in a reply without a wrapper */
    if (!pager->page) return lav_page_keep(pager, page, false, err);
    return lav_fail_page(pager, err, "If the server ends its pages so, mark the wrapper lav:optional true.",
                         "the page has no %s: %s", records ? records : "list of records",
                         lav_quote_reply(pager->all->client, pager->call));
}

static LavStatus take_page(LavPager *pager, LavHttpPage *page, LavError **err) {
    LavStatus looked = lav_page_look(pager, pager->outlook, page, NULL);
    if (lav_reply_complains(page->arena, &page->document, &page->selection))
        page->complaint = lav_quote_reply(pager->all->client, pager->call);
    LAV_TRY(lav_page_mask(pager, page, err));
    /* Only now may a message quote it. */
    if (looked != LAV_OK) LAV_TRY(heed_complaint(pager, page, err));
    if (looked != LAV_OK) LAV_TRY(lav_page_look(pager, pager->outlook, page, err));
    return page->has_records_path ? take_records(pager, page, err) : take_unfit(pager, page, err);
}

static LavStatus take_refusal(const LavPager *pager, long status, LavError **err) {
    bool is_past_end = status == LAV_HTTP_NOT_FOUND || status == LAV_HTTP_BAD_RANGE;
    bool means_none = pager->page && !was_promised(pager) && is_past_end;
    LAV_EACH (empty, pager->outlook->remote->empty_on) means_none |= empty == status;
    if (!means_none) return lav_fail_reply(pager->all->client, pager->call, err);
    if (was_promised(pager))
        lav_pager_doubt(pager,
                        lav_format(pager->arena, "%s, which the page before named, gave HTTP %ld",
                                   pager->call->request.shown, status),
                        FETCH_AGAIN);
    return lav_course_end(pager, pager->page, err);
}

LavStatus lav_pager_advance(LavPager *pager, LavError **err) {
    const LavHttpReply *reply = &pager->call->transfer->reply;
    const LavPaging *asked_with = lav_pager_paging(pager);
    LavHttpPage page;
    if (!lav_http_succeeded(reply) && !(reply->status == LAV_HTTP_NOT_MODIFIED && pager->known))
        return take_refusal(pager, reply->status, err);
    LAV_TRY(lav_page_open(pager, &page, err));
    doubt_body(pager, &page);
    if (!pager->outlook->selection) {
        LAV_TRY(lav_page_mask(pager, &page, err));
        return lav_page_keep(pager, &page, may_confirm(pager), err);
    }
    if (!pager->has_chosen) LAV_TRY(choose(pager, &page, err));
    if (!start_alike(asked_with, lav_pager_paging(pager))) return ask(pager, err);
    if (!pager->row) pager->all->chosen = pager->outlook;
    return take_page(pager, &page, err);
}
