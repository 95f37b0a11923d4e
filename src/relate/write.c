/* A map of tables as rows, as JSON and as RDF. */
#include "base/json.h"
#include "catalog/rdf/pen.h"
#include "engine/format/grid.h"
#include "engine/format/report.h"
#include "engine/format/writer.h"
#include "relate/relate.h"
#include "term/iri.h"

#define TABLE_IRI LAV_VOCABULARY "table:"

/* Rows */

static void add_row(LavReport *report, const char *kind, const char *left, const char *right, LavRelatedPair pair) {
    lav_report_text(report, kind);
    lav_report_text(report, left);
    lav_report_text(report, pair.left);
    lav_report_text(report, right);
    lav_report_text(report, pair.right);
    lav_report_score(report, pair.score);
}

LavStatus lav_table_map_rows(const LavTableMap *map, LavRows **out, LavError **err) {
    static const char *const names[] = {"kind", "left", "left_attribute", "right", "right_attribute", "score"};
    if (err) *err = NULL;
    const LavRelatedTable *tables = map->tables.items;
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    LAV_EACH (tie, map->ties)
        if (tie.are_duplicates)
            add_row(report, "duplicate", tables[tie.left].name, tables[tie.right].name,
                    (LavRelatedPair){.score = tie.mean});
    LAV_EACH (tie, map->ties)
        LAV_EACH (pair, tie.pairs) add_row(report, "related", tables[tie.left].name, tables[tie.right].name, pair);
    LAV_EACH (table, map->tables)
        if (table.is_outlier) add_row(report, "outlier", table.name, NULL, (LavRelatedPair){.score = table.best});
    return lav_report_finish(report, LAV_OK, out, err);
}

/* JSON */

static void put_score(LavJsonPen *pen, LavArena *arena, const char *name, double score) {
    lav_json_put_raw(pen, name, lav_score_term(arena, score).text.data);
}

static void put_table(LavJsonPen *pen, LavArena *arena, LavRelatedTable table) {
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "name", table.name);
    lav_json_put_text(pen, "source", table.source);
    lav_json_put_flag(pen, "outlier", table.is_outlier);
    put_score(pen, arena, "best", table.best);
    lav_json_end(pen, '}');
}

static void put_tie(LavJsonPen *pen, LavArena *arena, const LavTableMap *map, const LavTie *tie) {
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "left", map->tables.items[tie->left].name);
    lav_json_put_text(pen, "right", map->tables.items[tie->right].name);
    lav_json_put_flag(pen, "duplicate", tie->are_duplicates);
    put_score(pen, arena, "score", lav_tie_strength(tie));
    lav_json_begin(pen, "attributes", '[');
    LAV_EACH (pair, tie->pairs) {
        lav_json_begin(pen, NULL, '{');
        lav_json_put_text(pen, "left", pair.left);
        lav_json_put_text(pen, "right", pair.right);
        put_score(pen, arena, "score", pair.score);
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
    lav_json_end(pen, '}');
}

LavStatus lav_table_map_write_json(const LavTableMap *map, FILE *out, LavError **err) {
    if (err) *err = NULL;
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    LavBuf text = {0};
    LavJsonPen pen = {.out = &text};
    lav_json_begin(&pen, NULL, '{');
    lav_json_begin(&pen, "tables", '[');
    LAV_EACH (table, map->tables) put_table(&pen, arena, table);
    lav_json_end(&pen, ']');
    lav_json_begin(&pen, "ties", '[');
    LAV_EACH (tie, map->ties) put_tie(&pen, arena, map, &tie);
    lav_json_end(&pen, ']');
    lav_json_end(&pen, '}');
    LavStatus st = lav_arena_failed(arena) ? lav_fail_nomem(err) : lav_text_flush(&text, out, err);
    lav_buf_free(&text);
    lav_arena_free(arena);
    return st;
}

/* RDF */

typedef struct {
    LavArena *arena;
    LavPen *pen;
    LavMap described; /* the IRIs of tables and attributes */
    size_t blanks;
} Writing;

static void state(Writing *w, LavTerm subject, const char *predicate, LavTerm object) {
    if (lav_arena_failed(w->arena)) return;
    lav_pen_start(w->pen, (LavTerm){0}, subject, lav_iri(lav_str(predicate)));
    lav_pen_term(w->pen, object);
}

static void state_type(Writing *w, LavTerm subject, const char *type) {
    state(w, subject, LAV_RDF "type", lav_iri(lav_str(type)));
}

/* Whether it is yet to be described. */
static bool is_new(Writing *w, LavTerm node) {
    return node.text.data && !lav_map_get(&w->described, node.text) &&
           lav_map_put(w->arena, &w->described, node.text, w);
}

/* A path need not be UTF-8, as a literal must. */
static LavTerm name_of(Writing *w, const char *name) {
    LavBuf shown = {0};
    lav_display(&shown, lav_str(name));
    return lav_string(lav_str(lav_buf_finish(&shown, w->arena)));
}

static LavTerm node_of(Writing *w, const char *table, const char *attribute) {
    LavBuf iri = {0};
    lav_buf_puts(&iri, TABLE_IRI);
    lav_iri_encode(&iri, lav_str(table));
    if (attribute) {
        lav_buf_putc(&iri, '#');
        lav_iri_encode(&iri, lav_str(attribute));
    }
    return lav_iri(lav_str(lav_buf_finish(&iri, w->arena)));
}

static LavTerm describe_table(Writing *w, const LavRelatedTable *table) {
    LavTerm node = node_of(w, table->name, NULL);
    if (!is_new(w, node)) return node;
    state_type(w, node, LAV_VOCABULARY "Table");
    if (table->is_outlier) state_type(w, node, LAV_VOCABULARY "Outlier");
    state(w, node, LAV_VOCABULARY "name", name_of(w, table->name));
    return node;
}

static LavTerm describe_attribute(Writing *w, const LavRelatedTable *table, const char *name) {
    LavTerm owner = describe_table(w, table), node = node_of(w, table->name, name);
    if (!is_new(w, node)) return node;
    state(w, node, LAV_VOCABULARY "table", owner);
    state(w, node, LAV_VOCABULARY "name", lav_string(lav_str(name)));
    return node;
}

static void state_relation(Writing *w, const char *type, LavTerm left, LavTerm right, double score) {
    LavTerm node = {.type = LAV_TYPE_BLANK, .text = lav_str(lav_format(w->arena, "r%zu", ++w->blanks))};
    state_type(w, node, type);
    state(w, node, LAV_VOCABULARY "left", left);
    state(w, node, LAV_VOCABULARY "right", right);
    state(w, node, LAV_VOCABULARY "score", lav_score_term(w->arena, score));
}

static void state_tie(Writing *w, const LavTableMap *map, const LavTie *tie) {
    const LavRelatedTable *left = &map->tables.items[tie->left], *right = &map->tables.items[tie->right];
    LavTerm left_node = describe_table(w, left), right_node = describe_table(w, right);
    if (tie->are_duplicates) state_relation(w, LAV_VOCABULARY "Duplicate", left_node, right_node, tie->mean);
    LAV_EACH (pair, tie->pairs) {
        LavTerm one = describe_attribute(w, left, pair.left), other = describe_attribute(w, right, pair.right);
        state_relation(w, LAV_VOCABULARY "Related", one, other, pair.score);
    }
}

LavStatus lav_table_map_write(const LavTableMap *map, LavSyntax syntax, FILE *out, LavError **err) {
    if (err) *err = NULL;
    LavPrefix prefix = {"lav", LAV_VOCABULARY};
    LavPrefixes prefixes = {&prefix, 1, 1};
    LavBuf text = {0};
    Writing w = {.arena = lav_arena_new()};
    if (w.arena) w.pen = lav_pen_new(w.arena, &text, syntax, &prefixes);
    if (w.pen) {
        LAV_EACH (tie, map->ties) state_tie(&w, map, &tie);
        LAV_EACH (table, map->tables)
            if (table.is_outlier) describe_table(&w, &table);
        lav_pen_lift(w.pen);
    }
    LavStatus st = w.pen && !lav_arena_failed(w.arena) ? lav_text_flush(&text, out, err) : lav_fail_nomem(err);
    lav_buf_free(&text);
    lav_arena_free(w.arena);
    return st;
}
