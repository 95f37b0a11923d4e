/* A hierarchy of topics as rows, as a tree, and one at a time. */
#include "lake/topics/topics.h"

#include <inttypes.h>

#include "api/lake/search.h"
#include "api/workspace.h"
#include "base/json.h"
#include "engine/format/report.h"
#include "engine/format/writer.h"

enum { USUAL_LIMIT = 200 };

typedef struct {
    LavArena *arena;
    const LavLake *lake;
    LavTopicTree tree;
} Topics;

/* The caller frees the arena. */
static LavStatus find_topics(const LavLake *lake, const LavSearch *search, Topics *out, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavSearching s;
    LAV_VEC(uint32_t) found = {0};
    lav_api_begin(err);
    *out = (Topics){.arena = arena, .lake = lake};
    if (!arena) return lav_fail_nomem(err);
    if (!search) return lav_topics_of(arena, lake, NULL, &out->tree, err);
    LAV_TRY(lav_search_run(arena, lake, search, USUAL_LIMIT, &s, err));
    if (!search->limit && s.finder.hits.best.count == s.finder.hits.most)
        lav_warn(lake->monitor, LAV_OK, LAV_NOWHERE, NULL, "these are the topics of the first %d results", USUAL_LIMIT);
    LAV_EACH (hit, s.finder.hits.best) LAV_PUSH(arena, &found, hit.table);
    LavStatus st = lav_topics_of(arena, lake, &(LavIds){found.items, found.count}, &out->tree, err);
    lav_progress(lake->monitor, NULL, 0, 0);
    return st;
}

static const char *label_of(const Topics *t, const LavLakeTopic *topic) {
    return t->tree.labels.items + topic->label;
}

static uint32_t table_of(const Topics *t, const LavLakeTopic *topic, uint32_t index) {
    return t->tree.tables.items[topic->first_table + index];
}

static const LavLakeTopic *child_of(const Topics *t, const LavLakeTopic *topic, uint32_t index) {
    return &t->tree.topics.items[topic->first_child + index];
}

/* Rows */

static void report_topic(const Topics *t, const LavLakeTopic *topic, const char *way, LavReport *report) {
    for (uint32_t i = 0; i < topic->child_count; i++) {
        const LavLakeTopic *child = child_of(t, topic, i);
        report_topic(t, child, LAV_PHRASE(t->arena, "%s%s%s", way, *way ? " / " : "", label_of(t, child)), report);
    }
    for (uint32_t i = 0; !topic->child_count && i < topic->table_count; i++) {
        lav_report_text(report, lav_lake_entry(t->lake, table_of(t, topic, i)).name);
        lav_report_text(report, *way ? way : NULL);
    }
}

LavStatus lav_lake_topics(LavLake *lake, const LavSearch *search, LavRows **out, LavError **err) {
    static const char *const names[] = {"table", "topic"};
    Topics t;
    LavStatus st = find_topics(lake, search, &t, err);
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    if (st == LAV_OK) report_topic(&t, t.tree.topics.items, "", report);
    if (st == LAV_OK) st = lav_arena_status(t.arena, err);
    lav_arena_free(t.arena);
    return lav_report_finish(report, st, out, err);
}

/* The tree */

static void draw_topic(const Topics *t, const LavLakeTopic *topic, int indent, LavBuf *out) {
    for (uint32_t i = 0; i < topic->child_count; i++) {
        const LavLakeTopic *child = child_of(t, topic, i);
        lav_buf_printf(out, "%*s%s (%u)\n", indent, "", label_of(t, child), child->table_count);
        draw_topic(t, child, indent + 2, out);
    }
    for (uint32_t i = 0; !topic->child_count && i < topic->table_count; i++) {
        lav_buf_printf(out, "%*s- ", indent, "");
        lav_buf_put_line(out, lav_lake_entry(t->lake, table_of(t, topic, i)).name);
    }
}

LavStatus lav_lake_topics_write(LavLake *lake, const LavSearch *search, FILE *out, LavError **err) {
    Topics t;
    LavBuf text = {0};
    LavStatus st = find_topics(lake, search, &t, err);
    if (st == LAV_OK) draw_topic(&t, t.tree.topics.items, 0, &text);
    lav_arena_free(t.arena);
    if (st == LAV_OK) st = lav_text_flush(&text, out, err);
    lav_buf_free(&text);
    return st;
}

/* JSON */

static void put_topic(const Topics *t, const LavLakeTopic *topic, LavJsonPen *json) {
    lav_json_begin(json, NULL, '{');
    lav_json_put_count(json, "id", (uint64_t)(topic - t->tree.topics.items));
    lav_json_put_text(json, "label", label_of(t, topic));
    lav_json_put_count(json, "count", topic->table_count);
    lav_json_end(json, '}');
}

/* A topic's tables are a part of its parent's. */
static void put_way(const Topics *t, const LavLakeTopic *goal, LavJsonPen *json) {
    const LavLakeTopic *topic = t->tree.topics.items;
    lav_json_begin(json, "way", '[');
    for (put_topic(t, topic, json); topic != goal; put_topic(t, topic, json)) {
        topic = child_of(t, topic, 0);
        while (topic->first_table + topic->table_count <= goal->first_table) topic++;
    }
    lav_json_end(json, ']');
}

static void put_table(const LavLake *lake, uint32_t table, LavJsonPen *json) {
    enum { MOST_HEADERS = 12 };
    size_t width = lav_lake_columns_of(lake, table).count;
    lav_json_begin(json, NULL, '{');
    lav_json_put_text(json, "table", lav_lake_entry(lake, table).name);
    lav_json_put_count(json, "rows", lav_lake_entry(lake, table).facts.rows);
    lav_json_put_count(json, "width", width);
    lav_json_begin(json, "headers", '[');
    for (uint32_t i = 0; i < width && i < MOST_HEADERS; i++)
        lav_json_put_text(json, NULL, lav_lake_column_name(lake, table, i));
    lav_json_end(json, ']');
    lav_json_end(json, '}');
}

static LavStatus put_contents(const Topics *t, uint64_t number, uint64_t limit, LavJsonPen *json, LavError **err) {
    if (number >= t->tree.topics.count)
        return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "The lake may have changed. Start again from the top.",
                        "there is no topic %" PRIu64, number);
    const LavLakeTopic *topic = &t->tree.topics.items[number];
    lav_json_begin(json, NULL, '{');
    put_way(t, topic, json);
    lav_json_begin(json, "topics", '[');
    for (uint32_t i = 0; i < topic->child_count; i++) put_topic(t, child_of(t, topic, i), json);
    lav_json_end(json, ']');
    lav_json_begin(json, "tables", '[');
    for (uint32_t i = 0; !topic->child_count && i < topic->table_count && i < limit; i++)
        put_table(t->lake, table_of(t, topic, i), json);
    lav_json_end(json, ']');
    lav_json_end(json, '}');
    return LAV_OK;
}

LavStatus lav_lake_topic_write_json(LavLake *lake, const LavSearch *search, uint64_t topic, uint64_t limit, FILE *out,
                                    LavError **err) {
    Topics t;
    LavBuf text = {0};
    LavStatus st = find_topics(lake, search, &t, err);
    if (st == LAV_OK) st = put_contents(&t, topic, limit, &(LavJsonPen){.out = &text}, err);
    lav_arena_free(t.arena);
    if (st == LAV_OK) st = lav_text_flush(&text, out, err);
    lav_buf_free(&text);
    return st;
}
