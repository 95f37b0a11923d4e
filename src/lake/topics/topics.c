#include "lake/topics/topics.h"

#include "base/file.h"
#include "lake/topics/split.h"

#define REST_LABEL "others"

enum { AT_A_GLANCE = 12, MOST_DEPTH = 8 };

typedef struct {
    LavTopicTree tree;
    const LavLake *lake;
    LavIds tables;
    LavArena *arena, *scratch;
    LavGists gists; /* in the order of the tree's tables, once that is done */
    uint32_t taken[MOST_DEPTH * LAV_LABEL_WORDS];
    size_t placed;
} Builder;

static void add_to_labels(Builder *b, LavStr text) {
    for (size_t i = 0; i < text.length; i++) LAV_PUSH(b->arena, &b->tree.labels, text.data[i]);
}

static uint32_t add_label(Builder *b, const LavBranch *branch) {
    uint32_t start = (uint32_t)b->tree.labels.count;
    for (uint32_t i = 0; i < branch->word_count; i++) {
        if (i) add_to_labels(b, LAV_STR(", "));
        add_to_labels(b, b->gists.words.items[branch->words[i]]);
    }
    if (!branch->word_count) add_to_labels(b, LAV_STR(REST_LABEL));
    LAV_PUSH(b->arena, &b->tree.labels, '\0');
    return start;
}

/* The largest first, and the rest last. Gives how many aren't empty. */
static uint32_t order_branches(const LavSplit *split, uint8_t order[static LAV_MOST_BRANCHES + 1]) {
    uint32_t count = 0;
    for (size_t branch = 0; branch <= LAV_MOST_BRANCHES; branch++) {
        const LavBranch *it = &split->branches[branch];
        if (!it->size) continue;
        uint32_t at = count++;
        for (; at && it->word_count && split->branches[order[at - 1]].size < it->size; at--) order[at] = order[at - 1];
        order[at] = (uint8_t)branch;
    }
    return count;
}

/* Adds its children, whose branches it writes to `branches`. */
static LavStatus split_topic(Builder *b, uint32_t number, LavIds taken, LavBranch *branches, LavError **err) {
    LavLakeTopic topic = b->tree.topics.items[number];
    LavGist *tables = b->gists.tables.items + topic.first_table;
    const LavGist *before = lav_memdup(b->scratch, tables, topic.table_count * sizeof *tables);
    LavSplit split = lav_split_topic(b->scratch, tables, topic.table_count, taken, b->lake->monitor);
    LAV_TRY(lav_arena_status(b->scratch, err));
    LAV_TRY(lav_check_interrupt(b->lake->monitor, err));
    uint8_t order[LAV_MOST_BRANCHES + 1];
    uint32_t count = order_branches(&split, order), next = 0;
    if (count < 2) return LAV_OK;
    b->tree.topics.items[number].first_child = (uint32_t)b->tree.topics.count;
    b->tree.topics.items[number].child_count = count;
    for (uint32_t child = 0; child < count; child++) {
        branches[child] = split.branches[order[child]];
        LavLakeTopic below = {add_label(b, &branches[child]), .first_table = topic.first_table + next,
                              .table_count = branches[child].size};
        LAV_PUSH(b->arena, &b->tree.topics, below);
        for (uint32_t i = 0; i < topic.table_count; i++)
            if (split.choices[i] == order[child]) tables[next++] = before[i];
    }
    return lav_arena_status(b->arena, err);
}

static LavStatus grow(Builder *b, uint32_t number, size_t depth, size_t taken, LavError **err) {
    LavBranch branches[LAV_MOST_BRANCHES + 1] = {0};
    if (b->tree.topics.items[number].table_count > AT_A_GLANCE && depth < MOST_DEPTH)
        LAV_TRY(split_topic(b, number, (LavIds){b->taken, taken}, branches, err));
    lav_arena_reset(b->scratch);
    LavLakeTopic topic = b->tree.topics.items[number];
    if (!topic.child_count) b->placed += topic.table_count;
    lav_progress(b->lake->monitor, "finding topics", b->tables.count + b->placed, 2 * b->tables.count);
    for (uint32_t child = 0; child < topic.child_count; child++) {
        memcpy(b->taken + taken, branches[child].words, sizeof branches[child].words);
        LAV_TRY(grow(b, topic.first_child + child, depth + 1, taken + branches[child].word_count, err));
    }
    return LAV_OK;
}

static LavStatus build(LavArena *arena, void *data, LavError **err) {
    Builder *b = data;
    b->arena = arena;
    b->scratch = lav_inner_arena(arena);
    LAV_TRY(lav_gists_of(arena, b->lake, b->tables, &b->gists, err));
    LAV_PUSH(arena, &b->tree.labels, '\0');
    LAV_PUSH(arena, &b->tree.topics, (LavLakeTopic){.table_count = (uint32_t)b->tables.count});
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(grow(b, 0, 0, 0, err));
    LAV_EACH (gist, b->gists.tables) LAV_PUSH(arena, &b->tree.tables, gist.table);
    return lav_arena_status(arena, err);
}

LavStatus lav_topics_of(LavArena *arena, const LavLake *lake, const LavIds *tables, LavTopicTree *out, LavError **err) {
    static const LavSection sections[] = {LAV_LIST_SECTION(Builder, tree.topics),
                                          LAV_LIST_SECTION(Builder, tree.tables),
                                          LAV_LIST_SECTION(Builder, tree.labels)};
    LAV_VEC(uint32_t) chosen = {0};
    bool *is_chosen = LAV_NEW_ARRAY(arena, bool, lake->manifest.entries.count);
    if (!is_chosen) return lav_fail_nomem(err);
    for (size_t i = 0; tables && i < tables->count; i++) is_chosen[tables->items[i]] = true;
    for (uint32_t table = 0; table < lake->manifest.entries.count; table++)
        if (tables ? is_chosen[table] : lav_lake_has_table(lake, table)) LAV_PUSH(arena, &chosen, table);
    Builder b = {.lake = lake, .tables = {chosen.items, chosen.count}};
    LavSectionFile file = {lav_path_join(arena, lake->place.home, "topics"), sections, LAV_COUNT(sections),
                           lake->manifest.id};
    LAV_TRY(lav_arena_status(arena, err));
    LavStatus st = tables ? build(arena, &b, err) : lav_lake_derive(arena, lake, file, &b, build, err);
    *out = b.tree;
    return st;
}
