/* Sources often list their records by key, and a large feed that is in order already is read as it lies. The others
 * share a sorter, since each sorter takes megabytes. */
#include "engine/merge/streams.h"

enum { FEWEST_ROWS_APART = 5000, MOST_APART = 32, MOST_IN_A_SORT = 400 };

typedef struct {
    sqlite3_stmt *statement; /* gives a feed's number, then its fields */
    const LavFeed *feed;
    LavValue *fields;
} Stream;

struct LavStreams {
    LavArena *arena;
    sqlite3 *db;
    const LavLayout *layout;
    size_t subject_width, widest;
    LAV_VEC(Stream) open; /* the one whose row comes first is last */
    bool started;
};

typedef LAV_VEC(const LavFeed *) Feeds;

/* Without the "+", a union would turn each field's values into the type that the first feed has there. */
static void write_select(LavBuf *sql, const LavStreams *s, const LavFeed *feed, size_t width) {
    const LavWrapper *wrapper = feed->node->wrapper;
    lav_buf_printf(sql, "SELECT %td", feed - s->layout->feeds.items);
    for (size_t i = 0; i < width; i++) {
        size_t field = i < feed->fields.count ? feed->fields.items[i] : LAV_NONE;
        lav_buf_puts(sql, field == LAV_NONE ? ", NULL" : ", +");
        if (field != LAV_NONE) lav_buf_quote(sql, lav_str(wrapper->columns.items[field].name), '"');
    }
    lav_db_name(sql, " FROM ", wrapper->table);
    lav_db_name(sql, " NOT INDEXED WHERE ", wrapper->columns.items[feed->node->column].name);
    lav_buf_puts(sql, " IS NOT NULL");
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

/* Frees `sql`. */
static LavStatus open_stream(LavStreams *s, LavBuf *sql, Stream *out, LavError **err) {
    *out = (Stream){.fields = LAV_NEW_ARRAY(s->arena, LavValue, s->widest)};
    LAV_TRY(lav_db_prepare(s->db, lav_buf_finish(sql, s->arena), &out->statement, err));
    return lav_arena_own(s->arena, out->statement, finalize) && out->fields ? LAV_OK : lav_fail_nomem(err);
}

/* Reads at most `width` fields. */
static LavStatus advance(const LavStreams *s, Stream *stream, size_t width, LavError **err) {
    bool found;
    stream->feed = NULL;
    LAV_TRY(lav_db_step(stream->statement, &found, err));
    if (!found) return LAV_OK;
    stream->feed = &s->layout->feeds.items[sqlite3_column_int(stream->statement, 0)];
    size_t count = stream->feed->fields.count;
    lav_db_row(stream->statement, 1, count < width ? count : width, stream->fields);
    return LAV_OK;
}

static LavStatus scan_for_order(LavStreams *s, const LavFeed *feed, LavArena *text, bool *in_order, LavError **err) {
    LavBuf sql = {0};
    Stream keys;
    write_select(&sql, s, feed, s->subject_width);
    LavValue *previous = LAV_NEW_ARRAY(s->arena, LavValue, s->subject_width);
    LAV_TRY(open_stream(s, &sql, &keys, err));
    for (;;) {
        LAV_TRY(advance(s, &keys, s->subject_width, err));
        *in_order = !keys.feed;
        if (!keys.feed || lav_values_compare(previous, keys.fields, s->subject_width) > 0) return LAV_OK;
        lav_arena_reset(text);
        lav_values_copy(text, previous, keys.fields, s->subject_width);
        LAV_TRY(lav_arena_status(text, err));
    }
}

static LavStatus is_in_order(LavStreams *s, const LavFeed *feed, bool *in_order, LavError **err) {
    LavArena *text = lav_arena_new();
    LavStatus st = text ? scan_for_order(s, feed, text, in_order, err) : lav_fail_nomem(err);
    lav_arena_free(text);
    return st;
}

static int compare_streams(const LavStreams *s, const Stream *a, const Stream *b) {
    int order = lav_values_compare(a->fields, b->fields, s->subject_width);
    return order ? order : (a->feed > b->feed) - (a->feed < b->feed);
}

/* Moves the last stream on by a row, and to its place among the others. */
static LavStatus advance_last(LavStreams *s, LavError **err) {
    size_t at = s->open.count - 1;
    Stream stream = s->open.items[at];
    LAV_TRY(advance(s, &stream, s->widest, err));
    for (; stream.feed && at > 0 && compare_streams(s, &stream, &s->open.items[at - 1]) > 0; at--)
        s->open.items[at] = s->open.items[at - 1];
    s->open.items[at] = stream;
    s->open.count -= !stream.feed;
    return LAV_OK;
}

static LavStatus add_stream(LavStreams *s, LavBuf *sql, LavError **err) {
    Stream stream;
    LAV_TRY(open_stream(s, sql, &stream, err));
    return LAV_PUSH(s->arena, &s->open, stream) ? advance_last(s, err) : lav_fail_nomem(err);
}

/* The OFFSET keeps SQLite from sorting each branch apart. */
static LavStatus add_sorted(LavStreams *s, const LavFeed *const *feeds, size_t count, LavError **err) {
    LavBuf sql = {0};
    for (size_t i = 0; i < count; i++) {
        lav_buf_puts(&sql, i ? " UNION ALL " : "SELECT * FROM (");
        write_select(&sql, s, feeds[i], s->widest);
    }
    lav_buf_puts(&sql, " LIMIT -1 OFFSET 0) ORDER BY ");
    for (size_t i = 0; i < s->subject_width; i++) lav_buf_printf(&sql, "%zu, ", i + 2);
    lav_buf_putc(&sql, '1');
    return add_stream(s, &sql, err);
}

LavStatus lav_streams_open(LavArena *arena, sqlite3 *db, const LavLayout *layout, LavStreams **out, LavError **err) {
    LavStreams *s = *out = LAV_NEW(arena, LavStreams);
    if (!s) return lav_fail_nomem(err);
    *s = (LavStreams){.arena = arena, .db = db, .layout = layout, .subject_width = lav_shape_width(layout->subject)};
    LAV_EACH (feed, layout->feeds) {
        if (feed.fields.count > s->widest) s->widest = feed.fields.count;
    }
    Feeds unsorted = {0};
    for (size_t i = 0; i < layout->feeds.count; i++) {
        const LavFeed *feed = &layout->feeds.items[i];
        bool in_order = false;
        if (feed->rows >= FEWEST_ROWS_APART && s->open.count < MOST_APART)
            LAV_TRY(is_in_order(s, feed, &in_order, err));
        if (in_order) {
            LavBuf sql = {0};
            write_select(&sql, s, feed, feed->fields.count);
            LAV_TRY(add_stream(s, &sql, err));
        } else {
            LAV_PUSH(arena, &unsorted, feed);
        }
    }
    for (size_t i = 0; i < unsorted.count; i += MOST_IN_A_SORT) {
        size_t left = unsorted.count - i;
        LAV_TRY(add_sorted(s, unsorted.items + i, left < MOST_IN_A_SORT ? left : MOST_IN_A_SORT, err));
    }
    return lav_arena_status(arena, err);
}

LavStatus lav_streams_next(LavStreams *s, LavFeedRow *out, LavError **err) {
    if (s->started && s->open.count) LAV_TRY(advance_last(s, err));
    s->started = true;
    const Stream *first = s->open.count ? &s->open.items[s->open.count - 1] : NULL;
    *out = first ? (LavFeedRow){first->feed, first->fields} : (LavFeedRow){0};
    return LAV_OK;
}
