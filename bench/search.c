/* Times searches for joinable columns: search LAKE QUERIES WAY NUMBER [VECTORS]. QUERIES is a CSV file with a set in
 * each column. For each it prints the milliseconds from its values in memory to the hits, and then those.
 *
 *   containing   all with a containment of NUMBER, by LSH       top          the first NUMBER by overlap
 *   lists        the same, by inverted lists alone               semantic     the same, by semantic overlap
 *   exhaustive   as semantic, but every pair of values is compared, and every column is matched */
#include <math.h>

#include "api/lake/search.h"
#include "base/heap.h"
#include "clock.h"
#include "lake/find/overlap.h"
#include "lake/find/semantic.h"
#include "lake/meaning/nearness.h"
#include "lake/meaning/spelling.h"

typedef struct {
    const char *way;
    double number;
    LavSemanticQuery query;
} Job;

/* The exhaustive peer. It still compares a value only once, however many columns have it. */

static LavEdges compare_spellings(LavArena *arena, const LavSemanticQuery *query, const LavShard *shard) {
    const LavContentsColumn *column = query->column;
    LavSpelling *ours = LAV_NEW_ARRAY(arena, LavSpelling, column->count), theirs;
    LavBuf scratch = {0};
    LavEdges edges = {0};
    for (uint32_t i = 0; ours && i < column->count; i++)
        lav_spell(lav_contents_text(query->contents, column->texts[i]), &scratch, &ours[i]);
    for (uint32_t value = 0; ours && value < shard->value_hashes.hashes.count; value++) {
        lav_spell(lav_shard_text(shard, value), &scratch, &theirs);
        for (uint32_t i = 0; i < column->count; i++) {
            double alike = column->hashes[i] == shard->value_hashes.hashes.items[value]
                               ? 1
                               : lav_spellings_alike(&ours[i], &theirs);
            if (alike >= query->task.threshold)
                LAV_PUSH(arena, &edges, (LavEdge){i, value, (uint32_t)lround(alike * LAV_FULL_WEIGHT)});
        }
    }
    lav_buf_free(&scratch);
    return edges;
}

static LavStatus match_all(LavFinder *finder, LavSemanticQuery query, const LavLakeShard *shard, LavError **err) {
    LavArena *arena = finder->arena, *scratch = lav_inner_arena(arena);
    LavEdges edges = {0}, *by_set = LAV_LARGE_ARRAY(arena, LavEdges, lav_set_count(&shard->data));
    query.task.is_exhaustive = true;
    if (query.task.vectors) LAV_TRY(lav_similar_values(arena, &query, shard, &edges, err));
    if (!query.task.vectors) edges = compare_spellings(arena, &query, &shard->data);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (edge, edges) {
        LavPostings list = lav_shard_list(&shard->data, shard->data.values.items[edge.right].list);
        LAV_EACH (posting, list) LAV_PUSH(arena, &by_set[posting.set], edge);
    }
    for (uint32_t set = 0; set < lav_set_count(&shard->data); set++, lav_arena_reset(scratch)) {
        LavBestMatch match = {0};
        if (by_set[set].count) LAV_TRY(lav_match_best(scratch, by_set[set], 0, NULL, &match, err));
        lav_hits_add(&finder->hits, lav_hit_of_set(finder, shard, set, (double)match.weight));
    }
    return LAV_OK;
}

static LavStatus search(LavFinder *finder, const Job *job, LavError **err) {
    const LavContentsColumn *column = job->query.column;
    uint64_t *hashes = LAV_NEW_ARRAY(finder->arena, uint64_t, column->count);
    if (!hashes) return lav_fail_nomem(err);
    for (uint32_t i = 0; i < column->count; i++)
        hashes[i] = lav_value_hash(lav_contents_text(job->query.contents, column->texts[i]));
    LavValueSet values = {hashes, column->count};
    bool is_by_lsh = lav_same_text(job->way, "containing"), wants_all = is_by_lsh || lav_same_text(job->way, "lists");
    finder->hits = (LavHits){finder->arena, wants_all ? SIZE_MAX : (size_t)job->number,
                             .least = wants_all ? ceil(job->number * column->count - 1e-9) : 1};
    if (is_by_lsh) return lav_find_containing(finder, values, err);
    if (lav_same_text(job->way, "semantic")) return lav_find_semantic(finder, &job->query, err);
    if (!lav_same_text(job->way, "exhaustive")) return lav_find_overlapping(finder, values, err);
    for (size_t i = 0; i < finder->lake->shards.count; i++)
        LAV_TRY(match_all(finder, job->query, &finder->lake->shards.items[i], err));
    return LAV_OK;
}

static LavStatus time_search(const LavLake *lake, const Job *job, LavError **err) {
    double start = milliseconds();
    LavFinder finder = {lav_arena_new(), lake, .own = LAV_NO_TABLE};
    LavStatus st = finder.arena ? search(&finder, job, err) : lav_fail_nomem(err);
    lav_hits_sort(&finder.hits);
    printf("%.5f", milliseconds() - start);
    LAV_EACH (hit, finder.hits.best) printf(" %s:%u:%.0f", lav_lake_entry(lake, hit.table).name, hit.column, hit.score);
    putchar('\n');
    lav_arena_free(finder.arena);
    return st;
}

static LavStatus run(LavLake *lake, char **words, LavError **err) {
    LavSearching queries = {.finder = {lake->arena, lake, .own = LAV_NO_TABLE}, .search.subject = words[0]};
    const char *vectors = words[3];
    Job job = {words[1], strtod(words[2], NULL),
               .query = {.likeness = vectors ? &lav_likeness_of_vectors : &lav_likeness_of_spelling,
                         .task = {.lake = lake, .threshold = vectors ? LAV_MEANT_ALIKE : LAV_SPELT_ALIKE}}};
    LAV_TRY(lav_lake_load(lake, false, err)); /* checking it all brings it into memory, where a peer's index is */
    LAV_TRY(lav_read_subject(&queries, (LavTexts){0}, err));
    if (vectors) LAV_TRY(lav_word_vectors_open(lake->arena, lake, vectors, &job.query.task.vectors, err));
    job.query.contents = queries.contents;
    for (size_t i = 0; i < queries.contents->columns.count; i++) {
        job.query.column = &queries.contents->columns.items[i];
        LAV_TRY(time_search(lake, &job, err));
    }
    return LAV_OK;
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs("usage: search LAKE QUERIES containing|lists|top|semantic|exhaustive NUMBER [VECTORS]\n", stderr);
        return 2;
    }
    LavLake *lake;
    LavError *err;
    LavStatus st = lav_lake_open(NULL, argv[1], NULL, &lake, &err);
    if (st == LAV_OK) st = run(lake, argv + 2, &err);
    if (err) fprintf(stderr, "search: %s\n", lav_error_message(err));
    lav_error_free(err);
    lav_lake_free(lake);
    return st != LAV_OK;
}
