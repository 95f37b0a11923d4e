/* Which columns the wrappers' tables have, and whether each table can be read in place. */
#include "engine/trino/cluster.h"
#include "engine/trino/memory.h"
#include "source/postgres/store.h"
#include "source/trino/describe.h"
#include "term/cursor.h"

#define BOUNDARY "lavish:end"

enum { MOST_AT_ONCE = 32 };

/* What one lav:records of one source names. */
typedef struct {
    LavSurveyed *source;
    LavTrinoSession *session; /* with the source's own location and settings */
    bool is_stranger;         /* to the cluster's session */
    LavOutlook outlook;       /* served if any with these records is */
    LavTrinoRelation relation;
    bool is_remembered;
} Subject;
typedef LAV_VEC(Subject *) Subjects;

/* Obstacles */

static bool same_settings(LavSettings a, LavSettings b) {
    LAV_EACH (setting, a)
        if (setting_index >= b.count || !lav_same_text(setting.text, b.items[setting_index].text)) return false;
    return a.count == b.count;
}

/* What a query may see depends on them. */
static bool same_credentials(const LavTrinoSession *one, const LavTrinoSession *other) {
    const LavRemote *a = one->job->remote, *b = other->job->remote;
    return lav_same_text(one->location.password, other->location.password) && same_settings(a->headers, b->headers) &&
           a->auth.kind == b->auth.kind && lav_same_text(a->auth.user.text, b->auth.user.text) &&
           lav_same_text(a->auth.secret.text, b->auth.secret.text) &&
           same_settings(a->auth.token_fields, b->auth.token_fields);
}

/* A statement has one catalog and one schema to start from. Takes what the cluster's path lacks of this one. */
static bool adopt_path(LavCluster *cluster, LavTexts path) {
    for (size_t i = 0; i < path.count && i < LAV_TRINO_TABLE; i++) {
        if (i == cluster->path.count && !LAV_PUSH(cluster->arena, &cluster->path, path.items[i])) return false;
        if (!lav_ascii_equal_in_any_case(lav_str(path.items[i]), lav_str(cluster->path.items[i]))) return false;
    }
    return true;
}

static bool is_in_word(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '_';
}

/* Functions that draw, tell the time, or depend on the order of their input; and clauses that pick rows. */
static bool is_unsteady(LavStr word) {
    /* clang-format off */
    static const char *const words[] = {
        "rand", "random", "uuid", "shuffle",
        "now", "current_date", "current_time", "current_timestamp", "localtime", "localtimestamp",
        "any_value", "arbitrary", "array_agg", "listagg", "map_agg", "map_union", "multimap_agg", "reduce_agg",
        "min_by", "max_by", "approx_most_frequent", "approx_percentile", "numeric_histogram",
        "fetch", "limit", "match_recognize", "offset", "over", "tablesample", NULL};
    /* clang-format on */
    return lav_ascii_is_any_of(word, words);
}

static void skip_past(LavStr *rest, LavStr end) {
    while (rest->length && !lav_take_text(rest, end)) lav_take(rest, 1);
}

/* A plan may read a query several times, and needs the same rows each time. Without data if no word speaks against
 * that. A quoted name counts only as a function's. */
static LavStr unsteady_word(const char *query) {
    for (LavStr rest = lav_str(query); rest.length;) {
        LavStr word = {0};
        if (lav_take_char(&rest, '\'')) {
            skip_past(&rest, LAV_STR("'"));
        } else if (lav_take_text(&rest, LAV_STR("--"))) {
            lav_take_until(&rest, "\r\n");
        } else if (lav_take_text(&rest, LAV_STR("/*"))) {
            skip_past(&rest, LAV_STR("*/"));
        } else if (lav_take_char(&rest, '"')) {
            word = lav_take_until(&rest, "\"");
            lav_take_char(&rest, '"');
            lav_take_while(&rest, lav_ascii_is_space);
            if (!lav_take_char(&rest, '(')) continue;
        } else if (!(word = lav_take_while(&rest, is_in_word)).length) {
            lav_take(&rest, 1);
        }
        if (word.length && is_unsteady(word)) return word;
    }
    return (LavStr){0};
}

static const char *obstacle_of(LavCluster *cluster, const Subject *subject) {
    const LavTrinoRelation *relation = &subject->relation;
    if (subject->is_stranger) return "its credentials or headers differ from those that the query is sent with";
    if (!relation->query) return NULL;
    LavStr word = unsteady_word(relation->query);
    if (word.data)
        return LAV_PHRASE(cluster->arena, "its SELECT has %.*s, so its rows may differ each time", LAV_STR_ARGS(word));
    if (adopt_path(cluster, subject->session->location.path)) return NULL;
    return "its SELECT starts from another catalog or schema than another wrapper's";
}

/* Many tables in one statement, since each statement takes a tenth of a second or so */

static const char *select_all(LavArena *arena, const char *const *tables, size_t count) {
    LavBuf sql = {0};
    for (size_t i = 0; i < count; i++) lav_buf_printf(&sql, "%st%zu.*, 0 AS \"" BOUNDARY "\"", i ? ", " : "SELECT ", i);
    for (size_t i = 0; i < count; i++) lav_buf_printf(&sql, "%s%s AS t%zu", i ? ", " : " FROM ", tables[i], i);
    lav_buf_puts(&sql, " LIMIT 0");
    return lav_buf_finish(&sql, arena);
}

static void give_columns(Subjects subjects, const char *table, LavTrinoColumns columns) {
    LAV_EACH (subject, subjects)
        if (!subject->is_stranger && !subject->is_remembered && lav_same_text(subject->relation.from, table))
            subject->relation.columns = columns;
}

static void share_out(LavArena *arena, Subjects subjects, const char *const *tables, size_t count,
                      LavTrinoColumns all) {
    size_t boundaries = 0;
    LAV_EACH (column, all) boundaries += lav_same_text(column.name, BOUNDARY);
    LavTrinoColumns own = {0};
    LAV_EACH (column, all) {
        if (!lav_same_text(column.name, BOUNDARY)) {
            LAV_PUSH(arena, &own, column);
        } else if (boundaries == count) {
            give_columns(subjects, *tables++, own);
            own = (LavTrinoColumns){0};
        }
    }
}

/* If the cluster refuses, they are asked about one by one, which tells whose fault it is. */
static LavStatus learn_together(LavCluster *cluster, Subjects subjects, const char *const *tables, size_t count,
                                LavError **err) {
    LavArena *arena = cluster->arena;
    LavTrinoStatement *statement;
    LavError *fault = NULL;
    const char *sql = select_all(arena, tables, count);
    LavStatus st = lav_trino_columns(arena, cluster->session, sql, (LavTexts){0}, &statement, &fault);
    if (st == LAV_OK) share_out(arena, subjects, tables, count, statement->columns);
    if (st != LAV_OK && !(statement && statement->error_name)) return lav_error_append(err, fault), st;
    lav_error_free(fault);
    return lav_arena_status(arena, err);
}

static LavStatus learn_tables(LavCluster *cluster, Subjects subjects, LavError **err) {
    LavTexts tables = {0};
    LAV_EACH (subject, subjects)
        if (!subject->is_stranger && !subject->is_remembered && subject->relation.from && !subject->relation.query)
            lav_texts_add_new(cluster->arena, &tables, subject->relation.from);
    for (size_t at = 0; subjects.count > 1 && at < tables.count; at += MOST_AT_ONCE) {
        size_t left = tables.count - at;
        LAV_TRY(learn_together(cluster, subjects, tables.items + at, left < MOST_AT_ONCE ? left : MOST_AT_ONCE, err));
    }
    return lav_arena_status(cluster->arena, err);
}

/* Sources */

static bool reads(LavOutlook outlook, const Subject *subject) {
    return outlook.selection && lav_same_text(outlook.selection->records, subject->outlook.selection->records);
}

/* A fault in its name is told of when it is described. */
static void add_subject(LavArena *arena, Subjects *subjects, Subject subject) {
    LAV_EACH (earlier, *subjects) {
        if (earlier->source != subject.source || !reads(subject.outlook, earlier)) continue;
        earlier->outlook.is_served |= subject.outlook.is_served;
        return;
    }
    lav_trino_name_relation(subject.session, subject.outlook.selection, &subject.relation, NULL);
    if (subject.relation.from && !subject.source->asks_again)
        subject.relation.columns = lav_recall_columns(subject.source->job, subject.relation.from);
    subject.is_remembered = subject.relation.columns.count;
    Subject *kept = lav_memdup(arena, &subject, sizeof subject);
    if (kept) LAV_PUSH(arena, subjects, kept);
}

static LavStatus add_subjects(LavCluster *cluster, LavSurveyed *source, Subjects *subjects, LavError **err) {
    Subject subject = {.source = source};
    LAV_TRY(lav_trino_connect(cluster->arena, source->job, &subject.session, err));
    subject.is_stranger = !same_credentials(subject.session, cluster->session);
    if (subject.session->location.longest_statement)
        lav_cluster_limit(cluster, subject.session->location.longest_statement);
    LAV_EACH (outlook, source->job->outlooks) {
        subject.outlook = outlook;
        if (outlook.selection) add_subject(cluster->arena, subjects, subject);
    }
    return lav_arena_status(cluster->arena, err);
}

/* A query's columns are named anew, since they may have no names. */
static const LavServerTable *table_of(LavCluster *cluster, const Subject *subject) {
    LavArena *arena = cluster->arena;
    const LavTrinoRelation *relation = &subject->relation;
    LavServerTable table = {.obstacle = obstacle_of(cluster, subject), .needs_census = true};
    LavBuf from = {0};
    lav_buf_puts(&from, relation->from);
    LAV_EACH (column, relation->columns) {
        if (relation->query) lav_buf_puts(&from, column_index ? ", " : " AS records (");
        if (relation->query) lav_dialect_trino.quote(&from, column.name);
        bool is_text = lav_same_text(column.type->name, "varchar") || lav_same_text(column.type->name, "char");
        LAV_PUSH(
            arena, &table.columns,
            (LavServerColumn){.name = column.name, .type = column.declared, .is_text = is_text, .detail = column.type});
    }
    if (relation->query) lav_buf_putc(&from, ')');
    table.from = lav_buf_finish(&from, arena);
    return lav_memdup(arena, &table, sizeof table);
}

static bool has_fields(const LavPgRelation *relation, const LavSelection *selection) {
    LAV_EACH (field, selection->fields)
        if (!field.optional && !lav_pg_column(relation, field.path).count) return false;
    return true;
}

/* Drift is not remembered, so that it ends when the table is mended. */
static LavStatus describe(LavCluster *cluster, Subject *subject, LavPgLayout *layout, LavError **err) {
    LavSurveyed *source = subject->source;
    LAV_TRY(lav_trino_describe(subject->session, &subject->outlook, layout, &subject->relation, err));
    if (!subject->relation.columns.count) return LAV_OK;
    const LavServerTable *table = subject->outlook.is_served ? table_of(cluster, subject) : NULL;
    bool fits = false;
    LAV_EACH (outlook, source->job->outlooks) {
        if (!reads(outlook, subject)) continue;
        if (outlook.is_served) source->tables[outlook_index] = table;
        fits |= has_fields(&layout->relations.items[layout->relations.count - 1], outlook.selection);
    }
    if (fits && !subject->is_remembered)
        lav_remember_columns(source->job, subject->relation.from, subject->relation.columns);
    return LAV_OK;
}

LavStatus lav_cluster_survey(LavDataServer *server, LavSurveyList sources, LavError **err) {
    LavCluster *cluster = (LavCluster *)server;
    Subjects subjects = {0};
    LAV_EACH (source, sources) LAV_TRY(add_subjects(cluster, source, &subjects, err));
    LAV_TRY(learn_tables(cluster, subjects, err));
    LAV_EACH (source, sources) {
        LavPgLayout layout = {0};
        LAV_EACH (subject, subjects)
            if (subject->source == source) LAV_TRY(describe(cluster, subject, &layout, err));
        LavBuf copy = {0};
        lav_store_layout(&copy, &layout);
        source->copy.length = copy.length;
        source->copy.data = lav_buf_finish(&copy, cluster->arena);
    }
    return lav_arena_status(cluster->arena, err);
}
