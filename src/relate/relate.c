#include "relate/relate.h"

#include <math.h>

#include "base/parallel.h"
#include "relate/collection.h"

/* Pairs of attributes are stored from this score up, so that another threshold seldom needs new comparisons. */
#define LEAST_STORED 0.25

/* Pairs of tables are compared so many at a time, and then stored, so that an interruption loses little. */
enum { WAVE = 1024 };

/* The left table is the one with the lesser hash, so that the result doesn't depend on the order of the tables. */
typedef struct {
    size_t left, right;
    bool is_archived;
    LavTableComparison comparison;
} Task;

typedef struct {
    const LavRelateJob *job;
    LavComparing how;
    LavCollection collection;
    LavTableMap *out;
    Task *wave;
    size_t waiting;
    LavArena *arenas[LAV_MOST_THREADS];    /* for a wave's comparisons */
    size_t total, done, compared, aligned; /* pairs of tables */
} Relating;

static const LavMember *member_at(const Relating *r, size_t index) {
    return &r->collection.members.items[index];
}

/* Results */

/* Puts the table that was named first on the left. */
static void turn_round(Task *task) {
    LavPairs pairs = task->comparison.attributes;
    *task = (Task){task->right, task->left, task->is_archived, task->comparison};
    LAV_EACH (pair, pairs) pairs.items[pair_index] = (LavPair){pair.right, pair.left, pair.score};
}

static void add_tie(const Relating *r, Task *task) {
    LavArena *arena = r->out->arena;
    if (task->left > task->right) turn_round(task);
    const LavTableComparison *found = &task->comparison;
    LavRelatedTable *left = &r->out->tables.items[task->left], *right = &r->out->tables.items[task->right];
    left->best = fmaxf(left->best, found->best);
    right->best = fmaxf(right->best, found->best);

    LavTie tie = {.left = task->left,
                  .right = task->right,
                  .are_duplicates = found->mean >= (float)r->job->options.duplicate,
                  .mean = found->mean};
    lav_sort_pairs(found->attributes);
    LAV_EACH (pair, found->attributes) {
        if (pair.score < (float)r->job->options.related) break;
        const char *one = lav_strdup(arena, member_at(r, task->left)->digest.names.items[pair.left]);
        const char *other = lav_strdup(arena, member_at(r, task->right)->digest.names.items[pair.right]);
        LAV_PUSH(arena, &tie.pairs, (LavRelatedPair){one, other, pair.score});
    }
    if (!tie.are_duplicates && !tie.pairs.count) return;
    left->is_outlier = right->is_outlier = false;
    LAV_PUSH(arena, &r->out->ties, tie);
}

static int by_importance(const void *a, const void *b) {
    const LavTie *one = a, *other = b;
    if (one->are_duplicates != other->are_duplicates) return one->are_duplicates ? -1 : 1;
    if (lav_tie_strength(one) != lav_tie_strength(other))
        return LAV_COMPARE(lav_tie_strength(other), lav_tie_strength(one));
    if (one->left != other->left) return LAV_COMPARE(one->left, other->left);
    return LAV_COMPARE(one->right, other->right);
}

/* Waves */

static bool compare_tasks(void *context, unsigned worker, size_t first, size_t end) {
    Relating *r = context;
    if (!r->arenas[worker] && !(r->arenas[worker] = lav_arena_new())) return false;
    for (Task *task = r->wave + first; task < r->wave + end; task++) {
        if (worker == 0) lav_progress(r->job->monitor, "comparing tables", r->done + first, r->total);
        if (task->is_archived) continue;
        LavStatus st =
            lav_compare_digests(r->arenas[worker], &member_at(r, task->left)->digest,
                                &member_at(r, task->right)->digest, &r->how, r->job->monitor, &task->comparison, NULL);
        if (st == LAV_ERR_NOMEM) return false;
    }
    return true;
}

static void find_archived(Relating *r) {
    LavArchive *archive = r->collection.archive;
    lav_archive_begin(archive);
    for (Task *task = r->wave; task < r->wave + r->waiting; task++)
        task->is_archived = lav_archive_find_comparison(archive, r->arenas[0], &member_at(r, task->left)->digest,
                                                        &member_at(r, task->right)->digest, &task->comparison);
    lav_archive_end(archive);
}

static void archive_compared(Relating *r) {
    LavArchive *archive = r->collection.archive;
    lav_archive_begin(archive);
    for (const Task *task = r->wave; task < r->wave + r->waiting; task++) {
        const LavMember *left = member_at(r, task->left), *right = member_at(r, task->right);
        if (task->is_archived) continue;
        r->compared++;
        r->aligned += task->comparison.was_aligned;
        if (left->is_archived && right->is_archived)
            lav_archive_keep_comparison(archive, &left->digest, &right->digest, &task->comparison);
    }
    lav_archive_end(archive);
}

static LavStatus run_wave(Relating *r, LavError **err) {
    find_archived(r);
    LAV_TRY(lav_arena_status(r->arenas[0], err));
    LavLoop loop = {.run = compare_tasks, .context = r, .count = r->waiting, .monitor = r->job->monitor};
    LAV_TRY(lav_parallel(&loop, err));
    archive_compared(r);
    for (size_t i = 0; i < r->waiting; i++) add_tie(r, &r->wave[i]);
    for (size_t i = 0; i < LAV_MOST_THREADS; i++)
        if (r->arenas[i]) lav_arena_reset(r->arenas[i]);
    r->done += r->waiting;
    r->waiting = 0;
    return lav_arena_status(r->out->arena, err);
}

typedef struct {
    uint64_t hash;
    size_t member;
} Turn;

static int by_hash(const void *a, const void *b) {
    const Turn *one = a, *other = b;
    return one->hash != other->hash ? LAV_COMPARE(one->hash, other->hash) : LAV_COMPARE(one->member, other->member);
}

/* Each of the first `named` tables with all the others. In the order of their hashes, which is the archive's, so that
 * a wave touches few of its pages. */
static LavStatus compare_all(Relating *r, size_t named, LavError **err) {
    LAV_VEC(Turn) turns = {0};
    LAV_EACH (member, r->collection.members)
        if (!LAV_PUSH(r->collection.arena, &turns, (Turn){member.digest.hash, member_index}))
            return lav_fail_nomem(err);
    LAV_SORT(turns, by_hash);
    r->total = named * (named - 1) / 2 + named * (turns.count - named);
    for (size_t i = 0; i < turns.count; i++)
        for (size_t j = i + 1; j < turns.count; j++) {
            Task task = {.left = turns.items[i].member, .right = turns.items[j].member};
            if (task.left >= named && task.right >= named) continue;
            r->wave[r->waiting++] = task;
            if (r->waiting == WAVE) LAV_TRY(run_wave(r, err));
        }
    return run_wave(r, err);
}

/* The whole */

static void tell_work(const Relating *r) {
    size_t count = r->collection.members.count;
    if (!count) return;
    if (count == 1) {
        bool could_have_more = !r->job->options.with_stored && !r->job->skips_unreadable;
        const char *hint = could_have_more ? "Name more, or add --stored for those related before." : NULL;
        lav_warn(r->job->monitor, LAV_OK, LAV_NOWHERE, hint, "there is no other table to compare it with");
        return;
    }
    bool has_reused = r->collection.read < count || r->compared < r->total;
    lav_warn(r->job->monitor, LAV_OK, LAV_NOWHERE, NULL,
             "read %zu of %zu tables, compared %zu of %zu pair%s and aligned %zu%s", r->collection.read, count,
             r->compared, r->total, r->total == 1 ? "" : "s", r->aligned, has_reused ? "; the rest was stored" : "");
}

static LavStatus relate(Relating *r, LavTable *const *tables, size_t count, LavError **err) {
    LavCollection *collection = &r->collection;
    LavArena *arena = r->out->arena;
    if (r->job->root)
        collection->archive =
            lav_archive_open(collection->arena, r->job->root, collection->sampling, &r->how, r->job->monitor);
    LAV_TRY(lav_collection_add(collection, tables, count, err));
    size_t named = collection->members.count;
    if (r->job->options.with_stored) LAV_TRY(lav_collection_add_archived(collection, err));
    LAV_EACH (member, collection->members)
        LAV_PUSH(arena, &r->out->tables,
                 (LavRelatedTable){.name = lav_strdup(arena, member.name),
                                   .source = lav_strdup(arena, member.source),
                                   .is_outlier = member_index < named});
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(compare_all(r, named, err));
    LAV_SORT(r->out->ties, by_importance);
    tell_work(r);
    return LAV_OK;
}

LavStatus lav_relate_tables(LavTable *const *tables, size_t count, const LavRelateJob *job, LavTableMap *out,
                            LavError **err) {
    const LavRelateOptions *opts = &job->options;
    LavArena *arena = lav_arena_new();
    Relating r = {
        .job = job,
        .how = {opts->prefilter, fmin(opts->related, LEAST_STORED), opts->matching, opts->iterations, opts->seed},
        .collection = {.arena = arena,
                       .sampling = {opts->sample, opts->seed},
                       .monitor = job->monitor,
                       .skips_unreadable = job->skips_unreadable},
        .out = out,
        .wave = arena ? LAV_NEW_ARRAY(arena, Task, WAVE) : NULL,
        .arenas = {lav_arena_new()},
    };
    LavStatus st = r.wave && r.arenas[0] ? relate(&r, tables, count, err) : lav_fail_nomem(err);
    lav_progress(job->monitor, NULL, 0, 0);
    for (size_t i = 0; i < LAV_MOST_THREADS; i++) lav_arena_free(r.arenas[i]);
    lav_arena_free(arena);
    return st;
}
