/* Which columns the wrappers' tables have, and whether each table can be read in place. */
#include "engine/trino/cluster.h"
#include "source/postgres/store.h"
#include "source/trino/describe.h"
#include "term/cursor.h"

#define BOUNDARY "lavish:end"

enum { MOST_AT_ONCE = 32 };

typedef struct {
    LavCluster *cluster;
    LavArena *arena;
    LavMap known; /* LavTrinoColumns, by what follows FROM */
} Survey;

typedef struct {
    LavSurveyed *surveyed;
    LavTrinoSession *session; /* with its own location and settings */
    bool is_stranger;         /* to the cluster's session */
} Source;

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

/* A plan may read a query several times, and needs the same rows each time. Without data if no word speaks against
 * that. */
static LavStr unsteady_word(const char *query) {
    static const char *const words[] = {"limit",
                                        "offset",
                                        "fetch",
                                        "tablesample",
                                        "rand",
                                        "random",
                                        "uuid",
                                        "shuffle",
                                        "arbitrary",
                                        "any_value",
                                        "row_number",
                                        "ntile",
                                        "array_agg",
                                        "min_by",
                                        "max_by",
                                        "now",
                                        "current_timestamp",
                                        "localtimestamp",
                                        "current_time",
                                        "localtime",
                                        NULL};
    for (LavStr rest = lav_str(query); rest.length;) {
        LavStr word = lav_take_while(&rest, is_in_word);
        if (lav_ascii_is_any_of(word, words)) return word;
        if (!word.length) lav_take(&rest, 1);
    }
    return (LavStr){0};
}

static const char *obstacle_of(const Survey *survey, const Source *source, const LavTrinoRelation *relation) {
    if (source->is_stranger) return "its credentials or headers differ from those that the query is sent with";
    if (!relation->query) return NULL;
    LavStr word = unsteady_word(relation->query);
    if (word.data)
        return LAV_PHRASE(survey->arena, "its SELECT has %.*s, so its rows may differ each time", LAV_STR_ARGS(word));
    if (adopt_path(survey->cluster, source->session->location.path)) return NULL;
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

static void share_out(Survey *survey, const char *const *tables, size_t count, LavTrinoColumns all) {
    LavTrinoColumns *each = LAV_NEW_ARRAY(survey->arena, LavTrinoColumns, count + 1);
    size_t found = 0;
    LAV_EACH (column, all) {
        if (!each || found == count) return;
        if (lav_same_text(column.name, BOUNDARY)) {
            found++;
        } else {
            LAV_PUSH(survey->arena, &each[found], column);
        }
    }
    for (size_t i = 0; found == count && i < count; i++)
        lav_map_put(survey->arena, &survey->known, lav_str(tables[i]), &each[i]);
}

/* If the cluster refuses, they are asked about one by one, which tells whose fault it is. */
static LavStatus learn_together(Survey *survey, LavTrinoSession *session, const char *const *tables, size_t count,
                                LavError **err) {
    LavTrinoStatement *statement;
    LavError *fault = NULL;
    const char *sql = select_all(survey->arena, tables, count);
    LavStatus st = lav_trino_columns(survey->arena, session, sql, (LavTexts){0}, &statement, &fault);
    if (st == LAV_OK) share_out(survey, tables, count, statement->columns);
    if (st != LAV_OK && !(statement && statement->error_name)) return lav_error_append(err, fault), st;
    lav_error_free(fault);
    return lav_arena_status(survey->arena, err);
}

static LavStatus learn_tables(Survey *survey, const Source *sources, size_t count, LavError **err) {
    LavTexts tables = {0};
    for (const Source *source = sources; source < sources + count; source++) {
        LAV_EACH (outlook, source->surveyed->job->outlooks) {
            LavTrinoRelation relation;
            if (source->is_stranger || !outlook.selection) continue;
            if (lav_trino_name_relation(source->session, outlook.selection, &relation, NULL) != LAV_OK) continue;
            if (relation.from && !relation.query) lav_texts_add_new(survey->arena, &tables, relation.from);
        }
    }
    for (size_t at = 0; tables.count > 1 && at < tables.count; at += MOST_AT_ONCE) {
        size_t left = tables.count - at;
        LAV_TRY(learn_together(survey, survey->cluster->session, tables.items + at,
                               left < MOST_AT_ONCE ? left : MOST_AT_ONCE, err));
    }
    return lav_arena_status(survey->arena, err);
}

/* One source */

/* A query's columns are known by their places, since they may have no names, or the same. */
static const LavServerTable *table_of(const Survey *survey, const Source *source, const LavTrinoRelation *relation) {
    LavArena *arena = survey->arena;
    LavServerTable table = {.obstacle = obstacle_of(survey, source, relation), .needs_census = true};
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

static LavStatus describe(Survey *survey, const Source *source, LavError **err) {
    LavSurveyed *surveyed = source->surveyed;
    LavOutlooks outlooks = surveyed->job->outlooks;
    const LavMap *known = source->is_stranger ? &(LavMap){0} : &survey->known;
    LavPgLayout layout = {0};
    if (!(surveyed->tables = LAV_NEW_ARRAY(survey->arena, const LavServerTable *, outlooks.count)))
        return lav_fail_nomem(err);
    LAV_EACH (outlook, outlooks) {
        if (!outlook.selection || surveyed->tables[outlook_index]) continue;
        LavOutlook asked = outlook;
        LavTrinoRelation relation;
        const char *records = outlook.selection->records;
        if (lav_pg_relation(&layout, records)) continue;
        LAV_EACH (other, outlooks)
            asked.is_served |= other.is_served && other.selection && lav_same_text(other.selection->records, records);
        LAV_TRY(lav_trino_describe(source->session, &asked, known, &layout, &relation, err));
        const LavServerTable *table =
            asked.is_served && relation.columns.count ? table_of(survey, source, &relation) : NULL;
        LAV_EACH (other, outlooks)
            if (other.is_served && other.selection && lav_same_text(other.selection->records, records))
                surveyed->tables[other_index] = table;
    }
    LavBuf copy = {0};
    lav_store_layout(&copy, &layout);
    surveyed->copy.length = copy.length;
    surveyed->copy.data = lav_buf_finish(&copy, survey->arena);
    return lav_arena_status(survey->arena, err);
}

LavStatus lav_cluster_survey(LavDataServer *server, LavSurveyList sources, LavError **err) {
    LavCluster *cluster = (LavCluster *)server;
    Survey survey = {.cluster = cluster, .arena = cluster->arena};
    Source *all = LAV_NEW_ARRAY(survey.arena, Source, sources.count);
    if (sources.count && !all) return lav_fail_nomem(err);
    LAV_EACH (surveyed, sources) {
        Source *source = &all[surveyed_index];
        source->surveyed = surveyed;
        LAV_TRY(lav_trino_connect(survey.arena, surveyed->job, &source->session, err));
        source->is_stranger = !same_credentials(source->session, cluster->session);
        if (source->session->location.longest_statement)
            lav_cluster_limit(cluster, source->session->location.longest_statement);
    }
    LAV_TRY(learn_tables(&survey, all, sources.count, err));
    for (size_t i = 0; i < sources.count; i++) LAV_TRY(describe(&survey, &all[i], err));
    return LAV_OK;
}
