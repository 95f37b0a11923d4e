#include "source/http/course.h"

#include <inttypes.h>

#include "source/http/outcome.h"
#include "source/http/url.h"

/* Some servers give a new cursor for ever, and some give a few empty pages before the next full one. */
enum { MOST_EMPTY_PAGES = 10 };

uint64_t lav_course_request(const LavPager *pager) {
    char *place =
        lav_format(pager->call->arena, "%.*s", LAV_STR_ARGS(pager->url ? lav_str(pager->url) : pager->position.value));
    if (place) lav_secrets_mask(&lav_pager_job(pager)->secrets, place, strlen(place));
    uint64_t hash = lav_hash(lav_paging_hash(pager->outlook->remote), lav_str(place));
    LAV_EACH (argument, pager->arguments) hash = lav_hash(hash, argument.value);
    return hash;
}

static void remember(LavPager *pager, LavMap *map, uint64_t hash, const void *value) {
    const uint64_t *key = lav_memdup(pager->arena, &hash, sizeof hash);
    if (key) lav_map_put(pager->arena, map, lav_hash_as_key(key), value);
}

LavStatus lav_course_is_repeated(LavPager *pager, const LavHttpPage *page, bool *out, LavError **err) {
    const LavFetchJob *job = lav_pager_job(pager);
    const LavPart *earlier = lav_map_get(&pager->seen, lav_hash_as_key(&page->tally.hash));
    *out = earlier && page->items;
    if (!*out || (earlier->request == pager->request && page->tally.records)) return LAV_OK;
    const LavDocument *ours = &page->document, *theirs = &earlier->document;
    LAV_TRY(lav_same_records(page->arena, ours, theirs, &page->counted, job->monitor, out, err));
    /* What is the same to one wrapper may differ to the others that share the page. */
    LAV_EACH (outlook, job->outlooks) {
        if (!*out || !lav_page_has_records(pager, &outlook, page)) continue;
        LAV_TRY(lav_same_records(page->arena, ours, theirs, outlook.selection, job->monitor, out, err));
    }
    if (*out && !lav_is_numbered(lav_pager_paging(pager)) && *lav_document_start(page->arena, ours).data == '{')
        return lav_same_lists(page->arena, ours, theirs, &page->selection, job->monitor, out, err);
    return LAV_OK;
}

/* Whether the page says that there is more, or that there is not. */
static bool has_flag(const LavHttpPage *page) {
    return page->places[LAV_PLACE_MORE].is_there;
}

static void note_counts(LavPager *pager, const LavHttpPage *page, bool is_empty) {
    int64_t total = lav_place_number(page->places[LAV_PLACE_TOTAL]);
    int64_t page_count = lav_place_number(page->places[LAV_PLACE_PAGES]);
    pager->items += page->items;
    pager->empty_in_a_row = is_empty ? pager->empty_in_a_row + 1 : 0;
    if (total >= 0) pager->total = total;
    if (page_count >= 0) pager->page_count = page_count;
    /* A last page may leave the flag out, but one with neither flag nor records keeps no promise. */
    if (has_flag(page) || !is_empty)
        pager->has_more = has_flag(page) &&
                          lav_place_is_true(page->places[LAV_PLACE_MORE]) != lav_pager_paging(pager)->flag_marks_last;
}

static bool has_all(const LavPager *pager) {
    return (pager->total >= 0 && (int64_t)pager->items >= pager->total) ||
           (pager->page_count >= 0 && pager->page + 1 >= pager->page_count);
}

static bool has_next_number(const LavPager *pager, const LavHttpPage *page) {
    bool by_page = lav_pager_paging(pager)->kind == LAV_PAGING_PAGE;
    if (by_page ? !pager->empty_in_a_row : page->items > 0) return pager->has_more || !has_all(pager);
    bool is_promised = (has_flag(page) && pager->has_more) || pager->page + 1 < pager->page_count;
    return is_promised && by_page && pager->empty_in_a_row < MOST_EMPTY_PAGES;
}

/* A total may be only a lower bound, so it doesn't stop a cursor that still gives records. */
static bool follow(LavPager *pager, const LavHttpPage *page) {
    LavPlace next = page->places[LAV_PLACE_NEXT];
    bool is_url = lav_pager_paging(pager)->kind == LAV_PAGING_URL, is_empty = pager->empty_in_a_row;
    if (!next.value.data || (is_empty && !pager->has_more && has_all(pager))) return false;
    remember(pager, &pager->asked, pager->request, pager);
    if (is_url) {
        pager->url = lav_url_resolve(pager->arena, page->reply->url, next.value);
    } else {
        pager->position = (LavArgument){.value = lav_str_copy(pager->arena, next.value), .is_number = next.is_number};
    }
    /* The same cursor may give other records, as a scroll's does. The same URL doesn't. */
    uint64_t request = lav_course_request(pager);
    bool was_asked =
        lav_map_get(&pager->asked, lav_hash_as_key(&request)) || lav_same_text(pager->url, pager->first_url);
    return !was_asked || (!is_url && !is_empty);
}

LavStatus lav_course_move(LavPager *pager, const LavHttpPage *page, const LavPart *part, bool *has_next,
                          LavError **err) {
    const LavPaging *paging = lav_pager_paging(pager);
    if (part) remember(pager, &pager->seen, page->tally.hash, part);
    note_counts(pager, page, paging->items.text && lav_is_numbered(paging) ? !page->items : !page->has_records);
    *has_next = paging->kind && (!has_flag(page) || pager->has_more) &&
                (lav_is_numbered(paging) ? has_next_number(pager, page) : follow(pager, page));
    LAV_TRY(lav_arena_status(pager->arena, err));
    if (*has_next && pager->empty_in_a_row >= MOST_EMPTY_PAGES && !pager->has_more) {
        lav_pager_doubt(pager, "paging stopped after many empty pages, each of which named a next one",
                        "If the replies say whether there is more, name that with lav:hasMore.");
        *has_next = false;
    }
    if (!*has_next) return lav_course_end(pager, pager->page + 1, err);
    /* Else a redirect could make us read to one host what another, perhaps a private one, has told us. */
    if (paging->kind == LAV_PAGING_CURSOR && !lav_call_is_home(pager->call))
        return lav_fail_page(pager, err, "If you trust the host that it leads to, put that in the wrapper's location.",
                             "the cursor comes from another host, and is not passed on");
    if (++pager->page == paging->enough_pages) *has_next = false;
    if (!*has_next || pager->page < paging->most_pages) return LAV_OK;
    return lav_fail_page(pager, err, "If it really has so many, raise lav:maxPages.",
                         "the pages go on past the limit of %u", paging->most_pages);
}

LavStatus lav_course_end(const LavPager *pager, unsigned pages, LavError **err) {
    static const char hint[] = "The source may have changed meanwhile. If it happens again, check the lav:paging.";
    if (pager->has_more)
        return lav_fail_page(pager, err, hint, "%s says that there is more, but no more comes",
                             lav_pager_paging(pager)->has_more.text);
    if (pager->total > (int64_t)pager->items)
        return lav_fail_page(pager, err, hint, "the pages end after %" PRIu64 " of %" PRId64 " records", pager->items,
                             pager->total);
    if (pager->page_count > pages)
        return lav_fail_page(pager, err, hint, "the pages end after %u of %" PRId64, pages, pager->page_count);
    return LAV_OK;
}
