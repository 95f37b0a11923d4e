#include "source/http/signs.h"

#include "source/http/places.h"
#include "term/cursor.h"

enum { LONGEST_NAME = 24 };

/* In the order of their weight. A CURSOR's name is also that of a mere number. */
typedef enum { NOTHING, NEXT, MORE, LAST, CURSOR, TOTAL, BARE_TOTAL, PAGES, POSITION } Meaning;

/* In lower case, and with only its letters. */
static Meaning meaning_of(const char *name) {
    static const char *const names[] = {
        [NEXT] = (" next nextpage nexturl nexturi nextlink nextpageurl nextpageuri nextcursor nexttoken nextpagetoken "
                  "nextoffset nextrecordsurl nextmarker odatanextlink hydranext nexthref cursornext continuationtoken "
                  "resumptiontoken "),
        [MORE] = " more hasmore hasnext hasnextpage hasmorepages moreresults istruncated exceededtransferlimit ",
        [LAST] = " islast islastpage last done endofstream ",
        [CURSOR] = " offset after cursor continue ",
        [TOTAL] = (" totalcount totalresults totalitems totalrecords totalelements totalsize odatacount numfound "
                   "nbhits numbermatched totalvalue "),
        [BARE_TOTAL] = " total count ",
        [PAGES] = " totalpages pagecount lastpage numpages nbpages ",
        [POSITION] = " page skip limit perpage pagesize start startat "};
    char word[LONGEST_NAME + sizeof "  "] = " ";
    size_t length = 1;
    for (; *name && length <= LONGEST_NAME; name++)
        if (lav_ascii_is_letter(*name)) word[length++] = lav_ascii_lower(*name);
    word[length] = ' ';
    for (Meaning meaning = NEXT; meaning <= POSITION; meaning++)
        if (strstr(names[meaning], word)) return meaning;
    return NOTHING;
}

/* By its last step, or the last two as in next.href. What is in a list is no sign. */
static Meaning meaning_of_path(const char *path) {
    if (strchr(path, '*')) return NOTHING;
    const char *step = path + strlen(path);
    for (int steps = 0; steps < 2 && step > path; steps++) {
        for (step--; step > path && !lav_ascii_is_one_of(step[-1], "./[");) step--;
        if (meaning_of(step)) return meaning_of(step);
    }
    return NOTHING;
}

typedef struct {
    LAV_VEC(LavPlace) places;
    LAV_VEC(Meaning) meanings;
    bool has_position;
} Candidates;

static void consider(LavArena *arena, Candidates *candidates, const char *place, Meaning meaning) {
    candidates->has_position |= meaning == POSITION || meaning == CURSOR;
    if (!place || !meaning || meaning == POSITION) return;
    LAV_PUSH(arena, &candidates->places, (LavPlace){.setting.text = place});
    LAV_PUSH(arena, &candidates->meanings, meaning);
}

static void consider_headers(LavArena *arena, Candidates *candidates, LavHeaderLines headers) {
    LAV_EACH (header, headers) {
        LavStr name = lav_str(header.name);
        lav_take_word(&name, LAV_STR("X-"));
        Meaning meaning = lav_ascii_equal_in_any_case(name, LAV_STR("Link")) ? NEXT : meaning_of(name.data);
        if (meaning) consider(arena, candidates, lav_format(arena, LAV_IN_HEADER "%s", header.name), meaning);
    }
}

static const char *from_top(LavArena *arena, const char *path, bool is_xml) {
    if (is_xml) return lav_format(arena, "/*/%s", path);
    if (*path == '[') return lav_format(arena, "$%s", path);
    return strpbrk(path, "$:@-") ? path : lav_format(arena, "$.%s", path); /* JSONPath is stricter than a bare path */
}

/* Only an envelope around the records is looked at. */
static void consider_body(LavArena *arena, Candidates *candidates, const LavDocument *body,
                          const LavSelection *selection, uint64_t records) {
    LavStr start = lav_document_start(arena, body);
    bool is_xml = lav_take_char(&start, '<');
    if (!is_xml && (!lav_take_char(&start, '{') || lav_same_text(selection->records, "$"))) return;
    bool lacks_path = !is_xml && !selection->records;
    if (lacks_path && records != LAV_UNCOUNTED) return;
    LavSelection whole = lav_whole_body(selection, is_xml);
    LavTexts paths;
    if (lav_source_all_fields(arena, body, &whole, NULL, &paths, NULL) != LAV_OK) return;
    bool has_list = false;
    LAV_EACH (path, paths) has_list |= strchr(path, '*') != NULL;
    if (lacks_path && !has_list) return;
    LAV_EACH (path, paths) {
        Meaning meaning = meaning_of_path(path);
        if (meaning) consider(arena, candidates, from_top(arena, path, is_xml), meaning);
    }
    consider(arena, candidates, is_xml ? "/*/link[@rel='next']/@href" : "$.links[?@.rel=='next'].href", NEXT);
    if (!is_xml) consider(arena, candidates, "$.link[?@.relation=='next'].url", NEXT);
}

static LavPaging paging_for(LavPlace place, Meaning meaning, bool has_position, uint64_t records) {
    static const LavPaging none;
    LavSetting at = place.setting;
    int64_t number = lav_place_number(place);
    if (meaning == LAST)
        return place.is_false ? (LavPaging){LAV_PAGING_PAGE, .first = 1, .has_more = at, .flag_marks_last = true}
                              : none;
    if (!lav_place_is_true(place) || (meaning == CURSOR && number >= 0)) return none;
    if (meaning == NEXT &&
        (strpbrk(place.value.data, "?") || *place.value.data == '/' || strstr(place.value.data, "://")))
        return (LavPaging){LAV_PAGING_URL, .next = at};
    if (meaning == NEXT || meaning == CURSOR) return (LavPaging){LAV_PAGING_CURSOR, .next = at};
    if (meaning == MORE) return (LavPaging){LAV_PAGING_PAGE, .first = 1, .has_more = at};
    if (meaning == PAGES) return number > 1 ? (LavPaging){LAV_PAGING_PAGE, .first = 1, .page_count = at} : none;
    bool is_total = meaning == TOTAL || has_position;
    return is_total && number > (int64_t)records ? (LavPaging){LAV_PAGING_OFFSET, .total = at} : none;
}

LavSignOfMore lav_sign_of_more(LavArena *arena, const LavHttpReply *reply, const LavDocument *body,
                               const LavSelection *selection, uint64_t records) {
    Candidates candidates = {0};
    consider_headers(arena, &candidates, reply->headers);
    if (body->size <= LAV_LONGEST_PAGE) consider_body(arena, &candidates, body, selection, records);
    for (Meaning wanted = NEXT; wanted < POSITION && !lav_arena_failed(arena); wanted++) {
        LAV_EACH (place, candidates.places) {
            if (candidates.meanings.items[place_index] != wanted) continue;
            if (lav_places_read(arena, reply, body, selection, &place, 1, NULL) != LAV_OK) continue;
            /* A last page may still carry a cursor. */
            if (wanted == MORE && place.is_false) return (LavSignOfMore){0};
            LavPaging paging = paging_for(place, wanted, candidates.has_position, records);
            if (paging.kind) return (LavSignOfMore){place.setting.text, paging};
        }
    }
    return (LavSignOfMore){0};
}
