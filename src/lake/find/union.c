/* A table's score is the mean of two. Its *alignment* is the weight of the best matching between its columns and ours,
 * where a column that many tables have counts for less. Its *context* is the cosine between all its words and ours,
 * wherever they are, which tells the names of players from those of painters.
 *
 * Each of our columns' best match bounds the alignment, so only the tables that may get in are matched. */
#include "lake/find/union.h"

#include <math.h>

#include "base/heap.h"
#include "lake/find/matching.h"

enum { VALUES_FOR_CONTEXT = 2000, MOST_LINKS = 1 << 26 };
/* Of one table, for one of our columns. Two wide tables of numbers would otherwise have all pairs. */
enum { MOST_RIVALS = 16 };

typedef struct {
    LavAlignedColumn pair;
    uint32_t previous; /* of the same table, plus one */
} Link;

typedef struct {
    uint32_t last_link; /* plus one */
    uint32_t rivals;    /* its links for the column at hand */
    uint32_t weakest;   /* of those, once they are the most */
    double bound;       /* of its matching's weight */
    double context;
} Candidate;

typedef struct {
    LavFinder *finder;
    const LavUnionQuery *query;
    Candidate *candidates; /* for each table */
    LAV_VEC(Link) links;
    double *weights, total_weight; /* of our columns, from 0 to 1 */
    double context_squares;
} Search;

static bool is_concept(const Search *s) {
    return s->query->title != NULL;
}

/* Columns */

/* Of equally alike columns, those in about the same place. */
static bool is_weaker(LavAlignedColumn a, LavAlignedColumn b) {
    if (a.theirs.similarity != b.theirs.similarity) return a.theirs.similarity < b.theirs.similarity;
    int64_t one = 2 * ((int64_t)a.theirs.position - a.ours), other = 2 * ((int64_t)b.theirs.position - b.ours);
    return llabs(one + 1) > llabs(other + 1);
}

/* There is room for it. */
static void add_link(Search *s, LavAlignedColumn pair) {
    Candidate *candidate = &s->candidates[pair.theirs.table];
    Link *links = s->links.items;
    if (candidate->rivals < MOST_RIVALS) {
        links[s->links.count++] = (Link){pair, candidate->last_link};
        candidate->last_link = (uint32_t)s->links.count;
        if (++candidate->rivals < MOST_RIVALS) return;
    } else if (is_weaker(links[candidate->weakest].pair, pair)) {
        links[candidate->weakest].pair = pair;
    } else {
        return;
    }
    candidate->weakest = candidate->last_link - 1;
    for (uint32_t at = candidate->last_link, i = 0; i < MOST_RIVALS; at = links[at - 1].previous, i++)
        if (is_weaker(links[at - 1].pair, links[candidate->weakest].pair)) candidate->weakest = at - 1;
}

static LavStatus link_column(Search *s, uint32_t ours, LavAlikeColumns alike, LavScores *best, LavError **err) {
    const LavLake *lake = s->finder->lake;
    if (s->links.count + alike.count > MOST_LINKS)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Search with fewer columns.",
                        "over %d pairs of columns are alike", MOST_LINKS);
    if (!LAV_HEAP_RESERVE(&s->links, alike.count)) return lav_fail_nomem(err);
    LAV_EACH (theirs, alike) {
        add_link(s, (LavAlignedColumn){ours, theirs});
        lav_scores_raise(best, theirs.table, theirs.similarity);
    }
    double tables = 0;
    LAV_EACH (table, best->met) tables += best->counts[table];
    s->weights[ours] = lav_rarity(lake, tables) / lav_rarity(lake, 0);
    s->total_weight += s->weights[ours];
    LAV_EACH (table, best->met) {
        s->candidates[table].bound += ceil(LAV_FULL_WEIGHT * s->weights[ours] * best->counts[table]) + 1;
        s->candidates[table].rivals = 0;
    }
    lav_scores_clear(best);
    return LAV_OK;
}

static LavStatus link_columns(Search *s, LavError **err) {
    const LavUnionQuery *query = s->query;
    LavScores best = lav_scores_new(s->finder->arena, s->finder->lake->manifest.entries.count);
    LavWeigher *weigher;
    LAV_TRY(lav_weigher_new(s->finder, query->meaning, is_concept(s), &weigher, err));
    for (uint32_t i = 0; i < query->contents->columns.count; i++) {
        LavAlikeColumns alike;
        lav_progress(s->finder->lake->monitor, "comparing columns", i, query->contents->columns.count);
        LAV_TRY(lav_weigh_column(weigher, query->contents, &query->contents->columns.items[i],
                                 query->aliases ? query->aliases[i] : NULL, &alike, err));
        LAV_TRY(link_column(s, i, alike, &best, err));
    }
    return LAV_OK;
}

/* Context */

static LavBag own_words(const Search *s) {
    LavArena *arena = s->finder->arena;
    const LavContents *contents = s->query->contents;
    LavLakeWords words = lav_name_words(arena, lav_str(lav_or_empty(s->query->title))).parts;
    LAV_EACH (column, contents->columns) {
        LavNameWords name = lav_name_words(arena, lav_str(column.name));
        LAV_EACH (word, name.parts)
            if (word.weight == 1) LAV_PUSH(arena, &words, word);
        lav_add_column_words(arena, contents, &column, VALUES_FOR_CONTEXT / contents->columns.count, &words);
    }
    return lav_bag_of(arena, words);
}

/* Takes in the uses of one of our words, and clears them. */
static LavStatus add_to_context(Search *s, LavUses *uses, double weight, LavError **err) {
    weight *= lav_rarity(s->finder->lake, (double)uses->tables.met.count);
    s->context_squares += weight * weight;
    LAV_EACH (table, uses->tables.met) s->candidates[table].context += weight * sqrtf(uses->tables.counts[table]);
    lav_uses_clear(uses);
    return lav_check_interrupt(s->finder->lake->monitor, err);
}

static double count_words(const LavLake *lake, uint32_t table) {
    LavLakeColumns columns = lav_lake_columns_of(lake, table);
    double words = 0;
    LAV_EACH (column, columns) {
        uint32_t numbers = lav_holds_numbers(column.holding) ? columns.shard->data.sets.items[column.set].size : 0;
        words += (double)column.name_words + column.words + numbers;
    }
    return words;
}

/* A number counts as a word. */
static LavStatus weigh_context(Search *s, LavError **err) {
    const LavLake *lake = s->finder->lake;
    const LavContents *contents = s->query->contents;
    LavUses uses = lav_uses_new(s->finder);
    LavBag bag = own_words(s);
    LAV_TRY(lav_arena_status(s->finder->arena, err));
    LAV_EACH (word, bag) {
        lav_count_word(&uses, word.stem, LAV_WORD_OF_VALUE);
        lav_count_word(&uses, word.stem, LAV_WORD_OF_HEADER);
        if (is_concept(s)) lav_count_word(&uses, word.stem, LAV_WORD_OF_PATH);
        LAV_TRY(add_to_context(s, &uses, word.weight, err));
    }
    LAV_EACH (column, contents->columns) {
        size_t step = lav_sample_step(&column, VALUES_FOR_CONTEXT / contents->columns.count);
        for (size_t i = 0; column.numbers && i < column.count; i += step) {
            lav_count_value(&uses, lav_contents_text(contents, column.texts[i]), 1);
            LAV_TRY(add_to_context(s, &uses, 1, err));
        }
    }
    for (uint32_t table = 0; table < lake->manifest.entries.count; table++) {
        double *context = &s->candidates[table].context;
        if (*context > 0) *context = fmin(1, *context / sqrt(s->context_squares * count_words(lake, table)));
    }
    return LAV_OK;
}

/* Tables */

/* The matching counts against both widths, as a cosine does. But a concept's features may well be a few of a table's
 * columns, whose other words then say little. */
static double score_of(const Search *s, uint32_t table, double matched) {
    size_t ours = s->query->contents->columns.count, theirs = lav_lake_columns_of(s->finder->lake, table).count;
    double alignment = matched / LAV_FULL_WEIGHT / s->total_weight;
    if (is_concept(s)) return (3 * fmin(1, alignment) + s->candidates[table].context) / 4;
    return (fmin(1, alignment * sqrt((double)ours / (double)theirs)) + s->candidates[table].context) / 2;
}

static const Link *link_at(const Search *s, uint32_t number) {
    return number && number <= s->links.count ? &s->links.items[number - 1] : NULL;
}

static LavStatus align_table(const Search *s, LavArena *scratch, uint32_t table, LavError **err) {
    LavFinder *finder = s->finder;
    LavEdges edges = {0};
    LavBestMatch match;
    for (const Link *link = link_at(s, s->candidates[table].last_link); link; link = link_at(s, link->previous)) {
        LavAlignedColumn pair = link->pair;
        double weight = ceil(LAV_FULL_WEIGHT * s->weights[pair.ours] * pair.theirs.similarity);
        LAV_PUSH(scratch, &edges, (LavEdge){pair.ours, pair.theirs.position, (uint32_t)weight});
    }
    LAV_TRY(lav_match_best(scratch, edges, 0, finder->lake->monitor, &match, err));
    LavHit hit = {.score = score_of(s, table, (double)match.weight), .table = table};
    if (!lav_hits_admit(&finder->hits, hit)) return LAV_OK;
    LavAlignedColumns aligned = {LAV_NEW_ARRAY(finder->arena, LavAlignedColumn, match.edges.count), match.edges.count,
                                 0};
    if (!aligned.items || !(hit.detail = lav_memdup(finder->arena, &aligned, sizeof aligned)))
        return lav_fail_nomem(err);
    size_t next = aligned.count; /* the links go from our last column to the first */
    for (const Link *link = link_at(s, s->candidates[table].last_link); link && next;
         link = link_at(s, link->previous)) {
        LavAlignedColumn pair = link->pair;
        LavEdge edge = match.edges.items[next - 1];
        if (edge.left == pair.ours && edge.right == pair.theirs.position) aligned.items[--next] = pair;
    }
    lav_hits_add(&finder->hits, hit);
    return LAV_OK;
}

static LavStatus align_tables(const Search *s, LavError **err) {
    LavFinder *finder = s->finder;
    LavArena *scratch = lav_inner_arena(finder->arena);
    LavHits hoped = {.arena = finder->arena, .most = SIZE_MAX};
    for (uint32_t table = 0; table < finder->lake->manifest.entries.count; table++)
        if (s->candidates[table].last_link)
            lav_hits_add(&hoped, (LavHit){.score = score_of(s, table, s->candidates[table].bound), .table = table});
    lav_hits_sort(&hoped);
    LAV_TRY(lav_arena_status(finder->arena, err));
    LAV_EACH (hit, hoped.best) {
        if (!lav_hits_admit(&finder->hits, hit)) break;
        LAV_TRY(align_table(s, scratch, hit.table, err));
        lav_arena_reset(scratch);
    }
    return lav_arena_status(finder->arena, err);
}

LavStatus lav_find_unionable(LavFinder *finder, const LavUnionQuery *query, LavError **err) {
    Search s = {finder, query, LAV_LARGE_ARRAY(finder->arena, Candidate, finder->lake->manifest.entries.count),
                .weights = LAV_NEW_ARRAY(finder->arena, double, query->contents->columns.count)};
    LavStatus st = lav_arena_status(finder->arena, err);
    if (st == LAV_OK) st = link_columns(&s, err);
    if (st == LAV_OK) st = weigh_context(&s, err);
    if (st == LAV_OK) st = align_tables(&s, err);
    free(s.links.items);
    return st;
}
