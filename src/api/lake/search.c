#include "api/lake/search.h"

#include <math.h>

#include "api/confine.h"
#include "base/suggest.h"
#include "base/words.h"
#include "lake/find/correlated.h"
#include "lake/find/keywords.h"
#include "lake/find/overlap.h"
#include "lake/find/semantic.h"
#include "lake/meaning/nearness.h"
#include "lake/meaning/spelling.h"
#include "source/column.h"

enum { SEARCH_VERSION = 1, MOST_NAMED = 20 };

/* The subject's columns */

static LavStatus find_column(const LavSearching *s, const char *name, size_t *out, LavError **err) {
    LavArena *arena = s->finder.arena;
    LavColumnSearch search = lav_column_search(lav_or_empty(name));
    LavSuggestion nearest = {.wanted = lav_or_empty(name)};
    LavTexts names = {0};
    LAV_EACH (column, s->contents->columns) {
        lav_column_consider(&search, lav_str(column.name), column_index);
        lav_suggest(&nearest, column.name, column.name);
        LAV_PUSH(arena, &names, column.name);
    }
    *out = name ? search.column : 0;
    const char *all = LAV_PHRASE(arena, "It has %s.", lav_or_empty(lav_first_of(arena, names, MOST_NAMED)));
    if (!name && s->contents->columns.count != 1)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, LAV_PHRASE(arena, "Choose one with --column. %s", all),
                        "%s has several columns", s->search.subject);
    if (name && search.count != 1)
        return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, lav_suggestion_hint(arena, &nearest, all), "%s has %s \"%s\"",
                        s->search.subject, search.count ? "several columns" : "no column", name);
    if (!s->contents->columns.items[*out].is_cut) return LAV_OK;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Search with a part of its rows.",
                    "the column \"%s\" has too many values", s->contents->columns.items[*out].name);
}

static LavStatus read_key(LavSearching *s, size_t *key, LavError **err) {
    const char *names[] = {s->search.column, s->search.target, s->search.sensitive};
    LavTexts only = {0};
    for (size_t i = 0; s->search.column && i < LAV_COUNT(names); i++)
        if (names[i]) LAV_PUSH(s->finder.arena, &only, names[i]);
    LAV_TRY(lav_read_subject(s, only, err));
    LAV_TRY(find_column(s, s->search.column, key, err));
    s->column = &s->contents->columns.items[*key];
    if (s->column->count) return LAV_OK;
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "Nothing joins with it.", "the column \"%s\" has no values",
                    s->column->name);
}

/* The kinds of search */

static LavStatus find_words(LavSearching *s, LavError **err) {
    return lav_find_keywords(&s->finder, s->search.subject, err);
}

static LavStatus find_joinable(LavSearching *s, LavError **err) {
    const double slack = 1e-9; /* or 0.07 of 100 would be more than 7 */
    LavHits *hits = &s->finder.hits;
    LAV_TRY(read_key(s, &(size_t){0}, err));
    hits->least = fmax(1, ceil(s->search.threshold * s->column->count - slack));
    if (s->search.threshold > 0 && !s->search.limit) hits->most = SIZE_MAX;
    bool wants_all = hits->most == SIZE_MAX && !s->search.exact;
    return (wants_all ? lav_find_containing : lav_find_overlapping)(&s->finder, lav_values_of(s->column), err);
}

static LavStatus open_vectors(const LavSearching *s, const LavWordVectors **out, LavError **err) {
    *out = NULL;
    if (!s->search.vectors) return LAV_OK;
    LAV_TRY(lav_refuse_confined(s->finder.lake->workspace, "read word vectors", err));
    return lav_word_vectors_open(s->finder.arena, s->finder.lake, s->search.vectors, out, err);
}

static void tell_of_unknown_values(const LavSearching *s, const LavWordVectors *vectors) {
    LavEmbedder *embedder = lav_embedder_new(s->finder.arena, vectors);
    uint32_t unknown = 0;
    for (uint32_t i = 0; !lav_arena_failed(s->finder.arena) && i < s->column->count; i++)
        unknown += !lav_embed(embedder, lav_contents_text(s->contents, s->column->texts[i]));
    if (unknown)
        lav_warn(s->finder.lake->monitor, LAV_OK, LAV_NOWHERE, NULL,
                 "%u of the %u values have no vector, and match only equal ones", unknown, s->column->count);
}

static LavStatus find_similar(LavSearching *s, LavError **err) {
    LAV_TRY(read_key(s, &(size_t){0}, err));
    LavSemanticQuery query = {
        s->contents, s->column, s->search.vectors ? &lav_likeness_of_vectors : &lav_likeness_of_spelling,
        .task = {.lake = s->finder.lake, .threshold = s->search.threshold, .is_exhaustive = s->search.exact}};
    if (query.task.threshold == 0) query.task.threshold = s->search.vectors ? LAV_MEANT_ALIKE : LAV_SPELT_ALIKE;
    LAV_TRY(open_vectors(s, &query.task.vectors, err));
    if (query.task.vectors) tell_of_unknown_values(s, query.task.vectors);
    s->finder.hits.least = 1;
    LAV_TRY(lav_find_semantic(&s->finder, &query, err));
    return lav_word_vectors_check(query.task.vectors, err);
}

static LavStatus find_like(LavSearching *s, LavUnionQuery query, LavError **err) {
    query.contents = s->contents;
    if (s->search.wordnet) LAV_TRY(lav_refuse_confined(s->finder.lake->workspace, "name a WordNet", err));
    if (!s->search.no_wordnet)
        LAV_TRY(lav_wordnet_open(s->finder.arena, s->search.wordnet, &query.meaning.wordnet, err));
    LAV_TRY(open_vectors(s, &query.meaning.vectors, err));
    LAV_TRY(lav_find_unionable(&s->finder, &query, err));
    return lav_word_vectors_check(query.meaning.vectors, err);
}

static LavStatus find_unionable(LavSearching *s, LavError **err) {
    LAV_TRY(lav_read_subject(s, (LavTexts){0}, err));
    return find_like(s, (LavUnionQuery){0}, err);
}

static LavStatus find_concept(LavSearching *s, LavError **err) {
    LavUnionQuery query = {0};
    LAV_TRY(lav_read_concept(s, &query, err));
    return find_like(s, query, err);
}

static LavStatus find_correlated(LavSearching *s, LavError **err) {
    LavCorrelationQuery query = {.sensitive = SIZE_MAX};
    if (!s->search.column || !s->search.target)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a correlation needs a key and a target");
    LAV_TRY(read_key(s, &query.key, err));
    LAV_TRY(find_column(s, s->search.target, &query.target, err));
    if (s->search.sensitive) LAV_TRY(find_column(s, s->search.sensitive, &query.sensitive, err));
    query.contents = s->contents;
    s->finder.hits.least = -INFINITY;
    return lav_find_correlated(&s->finder, &query, err);
}

/* Any */

static void tell_of_gaps(const LavFinder *finder) {
    const LavLake *lake = finder->lake;
    LavTexts partial = {0}, missed = {0};
    for (uint32_t table = 0; table < lake->manifest.entries.count; table++) {
        const LavEntryFacts *facts = &lake->manifest.entries.items[table].facts;
        LavTexts *names = facts->is_missed ? &missed : &partial;
        if (table != finder->own && (facts->state == LAV_ENTRY_PARTIAL || facts->is_missed))
            LAV_PUSH(finder->arena, names, lav_lake_entry(lake, table).name);
    }
    if (partial.count)
        lav_warn(lake->monitor, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "`lavish index` with --max-values takes in more.",
                 "the largest columns of %s are indexed in part, and may match better than they seem to",
                 lav_some_of(finder->arena, partial));
    if (missed.count)
        lav_warn(lake->monitor, LAV_ERR_SOURCE, LAV_NOWHERE, "`lavish index` tries again, and says why.",
                 "not searched, since unreadable: %s", lav_some_of(finder->arena, missed));
}

static LavStatus check_search(const LavSearch *search, size_t kinds, LavError **err) {
    if (!search) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "no search is given");
    if (search->version > SEARCH_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_SEARCH_INIT.",
                        "this library does not know version %u of a search", search->version);
    if ((size_t)search->kind >= kinds)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no kind of search %d", (int)search->kind);
    if (!search->subject || !*search->subject)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "nothing is searched for");
    if (search->threshold >= 0 && search->threshold <= 1) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the threshold is not from 0 to 1");
}

LavStatus lav_search_run(LavArena *arena, const LavLake *lake, const LavSearch *search, size_t usual_limit,
                         LavSearching *out, LavError **err) {
    static LavStatus (*const kinds[])(LavSearching *, LavError **) = {
        [LAV_FIND_WORDS] = find_words,           [LAV_FIND_JOINABLE] = find_joinable,
        [LAV_FIND_SIMILAR] = find_similar,       [LAV_FIND_UNIONABLE] = find_unionable,
        [LAV_FIND_CORRELATED] = find_correlated, [LAV_FIND_CONCEPT] = find_concept};
    LAV_TRY(check_search(search, LAV_COUNT(kinds), err));
    size_t most = !search->limit ? usual_limit : search->limit < UINT32_MAX ? (size_t)search->limit : UINT32_MAX;
    *out = (LavSearching){{arena, lake, LAV_NO_TABLE, .hits = {.arena = arena, .most = most}}, .search = *search};
    LavStatus st = kinds[search->kind](out, err);
    lav_progress(lake->monitor, NULL, 0, 0);
    LAV_TRY(st);
    lav_hits_sort(&out->finder.hits);
    tell_of_gaps(&out->finder);
    return lav_arena_status(arena, err);
}
