#include "evolve/wrap/paging.h"

#include "evolve/wrap/steps.h"
#include "source/http/tally.h"
#include "term/cursor.h"

typedef struct {
    const LavWrapJob *job;
    const LavSite *site;
    const LavSelection *selection;
    LavPaged *out; /* has the first pages, until more are found */
} Search;

static size_t count_pages(LavDocuments documents) {
    size_t most = 0;
    LAV_EACH (document, documents)
        if (document.parts && document.parts->count > most) most = document.parts->count;
    return most;
}

static const LavDocument *first_page(LavDocuments documents) {
    const LavDocuments *parts = documents.items[0].parts;
    return parts && parts->count ? parts->items : documents.items;
}

/* It works if it gives more pages, beyond doubt, and passes over none at the start. */
static LavStatus try_paging(const Search *s, LavPaging paging, bool *works) {
    const LavWrapJob *job = s->job;
    LavDocuments documents;
    paging.most_pages = paging.enough_pages = LAV_SAMPLED_PAGES;
    LavStatus st = lav_site_fetch(job, s->site, s->selection, paging, true, &documents, NULL);
    *works = st == LAV_OK && count_pages(documents) > 1;
    if (*works && lav_is_numbered(&paging))
        st = lav_same_records(job->arena, first_page(documents), first_page(s->out->documents), s->selection,
                              job->monitor, works, NULL);
    if (*works) *s->out = (LavPaged){documents, .paging = paging};
    return lav_wrap_goes_on(job, st);
}

/* A reply's next_cursor or nextPageToken is sent back as cursor or pageToken. */
static const char *named_after(LavArena *arena, const char *place) {
    LavStr name = lav_str(lav_path_leaf(arena, LAV_PATHS_JSON, place));
    if (lav_take_word(&name, LAV_STR("next"))) lav_take_char(&name, '_');
    return name.length ? lav_format(arena, "%c%s", lav_ascii_lower(*name.data), name.data + 1) : NULL;
}

static LavTexts parameters_for(const Search *s, const LavPaging *paging) {
    static const char *const usual[][6] = {
        [LAV_PAGING_PAGE] = {"page", "page_number", "pageNumber", "p"},
        [LAV_PAGING_OFFSET] = {"offset", "skip", "start", "from", "startAt", "startIndex"},
        [LAV_PAGING_CURSOR] = {"cursor", "after", "page_token", "starting_after", "page", "offset"}};
    LavArena *arena = s->job->arena;
    LavTexts names = {0};
    const char *own = paging->next.text ? named_after(arena, paging->next.text) : NULL;
    const LavPaging *earlier = s->site->like ? &s->site->like->remote->paging : NULL;
    if (own) LAV_PUSH(arena, &names, own);
    if (earlier && earlier->kind == paging->kind) lav_texts_add_new(arena, &names, earlier->parameter);
    for (size_t i = 0; i < LAV_COUNT(*usual) && usual[paging->kind][i]; i++)
        lav_texts_add_new(arena, &names, usual[paging->kind][i]);
    return names;
}

static LavStatus try_parameters(const Search *s, LavPaging paging, bool *works) {
    if (paging.kind == LAV_PAGING_URL) return try_paging(s, paging, works);
    LavTexts names = parameters_for(s, &paging);
    for (size_t i = 0; i < names.count && !*works; i++) {
        paging.parameter = names.items[i];
        paging.first = paging.kind == LAV_PAGING_PAGE;
        LAV_TRY(try_paging(s, paging, works));
        if (*works || !paging.first) continue;
        paging.first = 0;
        LAV_TRY(try_paging(s, paging, works));
    }
    return LAV_OK;
}

/* Or the last record's id may be the cursor. */
static LavStatus try_last_id(const Search *s, LavPaging shown, bool *works) {
    const char *records = s->selection->records;
    if (!records || !lav_ends_with(records, "[*]")) return LAV_OK;
    const char *id = LAV_PHRASE(s->job->arena, "%.*s[-1].id", (int)(strlen(records) - strlen("[*]")), records);
    LavPaging paging = {LAV_PAGING_CURSOR, .next.text = id, .has_more = shown.has_more};
    return shown.has_more.text ? try_parameters(s, paging, works) : LAV_OK;
}

/* A total or a flag does not tell whether pages or records are counted. */
static LavStatus follow(const Search *s, LavPaging shown) {
    bool works = false;
    LavPaging other = shown;
    other.kind = shown.kind == LAV_PAGING_PAGE ? LAV_PAGING_OFFSET : LAV_PAGING_PAGE;
    LAV_TRY(try_parameters(s, shown, &works));
    if (!works && lav_is_numbered(&shown)) LAV_TRY(try_parameters(s, other, &works));
    if (!works && lav_is_numbered(&shown)) LAV_TRY(try_last_id(s, shown, &works));
    if (!works) s->out->paging = shown;
    s->out->is_unclear = !works;
    return LAV_OK;
}

LavStatus lav_find_paging(const LavWrapJob *job, const LavSite *site, const LavSelection *selection, LavPaged *out) {
    LavPaging shown = {0}, earlier = site->like ? site->like->remote->paging : shown;
    *out = (LavPaged){0};
    if (earlier.kind || earlier.is_declined) {
        earlier.enough_pages = LAV_SAMPLED_PAGES;
        LavStatus st = lav_site_fetch(job, site, selection, earlier, true, &out->documents, NULL);
        LAV_TRY(lav_wrap_goes_on(job, st));
        if ((out->is_kept = st == LAV_OK)) return LAV_OK;
    }
    LAV_TRY(lav_site_fetch(job, site, selection, (LavPaging){.shown = &shown}, false, &out->documents, job->err));
    return shown.kind ? follow(&(Search){job, site, selection, out}, shown) : LAV_OK;
}
