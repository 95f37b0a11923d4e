#include "align/load.h"

#include <inttypes.h>

#include "base/ascii.h"
#include "base/map.h"
#include "base/suggest.h"

enum { SUBJECT, PREDICATE, OBJECT, ROWS_BETWEEN_CHECKS = 4096 };

#define NO_ATTRIBUTE UINT32_MAX

typedef struct {
    uint32_t attribute; /* NO_ATTRIBUTE until it has a fact */
    bool is_ignored;
} Property;

typedef struct {
    const LavTable *table;
    LavRows *rows;
    LavLoadedSide *out;
    LAV_VEC(size_t) key_columns;
    uint32_t *attributes; /* for each column; NO_ATTRIBUTE if it is ignored */
    LavTexts properties;  /* of RDF, the ignored ones too */
    LavMap by_property;   /* each one's Property */
    uint64_t row, repeated_keys;
    LavBuf name;
} Source;

typedef struct {
    LavArena *arena;
    Source sources[2];
    LavTexts keys, ignored;
    LavError **err;
} Loading;

/* Names */

/* The width if there is none. One that differs only in case will do. */
static size_t find_column(const Source *source, const char *name) {
    const LavRows *rows = source->rows;
    size_t found = rows->width;
    for (size_t i = 0; i < rows->width && !source->out->is_rdf; i++) {
        if (strcmp(rows->names[i], name) == 0) return i;
        if (lav_ascii_equal_in_any_case(lav_str(rows->names[i]), lav_str(name))) found = i;
    }
    return found;
}

static bool has_column(const Source *source, const char *name) {
    return find_column(source, name) < source->rows->width;
}

static bool either_has_column(const Loading *l, const char *name) {
    return has_column(&l->sources[0], name) || has_column(&l->sources[1], name);
}

static LavTexts split_names(const Loading *l, LavTexts given) {
    LavTexts names = {0};
    LAV_EACH (list, given)
        for (size_t length; list; list = list[length] ? list + length + 1 : NULL) {
            length = either_has_column(l, list) ? strlen(list) : strcspn(list, ",");
            const char *name = lav_str_copy(l->arena, lav_str_trim((LavStr){list, length})).data;
            if (name) LAV_PUSH(l->arena, &names, name);
        }
    return names;
}

static bool names_property(const char *name, const char *iri) {
    return strcmp(name, iri) == 0 || strcmp(name, lav_local_name(iri)) == 0;
}

static LavStatus fail_unknown(const Loading *l, const char *name, const char *purpose) {
    LavSuggestion nearest = {.wanted = name};
    for (const Source *source = l->sources; source < l->sources + 2; source++) {
        LAV_EACH (iri, source->properties) lav_suggest(&nearest, lav_local_name(iri), lav_local_name(iri));
        for (size_t i = 0; i < source->rows->width && !source->out->is_rdf; i++)
            lav_suggest(&nearest, source->rows->names[i], source->rows->names[i]);
    }
    if (l->sources[0].out->is_rdf && l->sources[1].out->is_rdf)
        return lav_fail(l->err, LAV_ERR_QUERY, LAV_NOWHERE,
                        lav_suggestion_hint(l->arena, &nearest, "Give its whole IRI or its local name."),
                        "neither graph has a property \"%s\" %s", name, purpose);
    const char *hint = lav_suggestion_hint(l->arena, &nearest, "`lavish cat --columns TABLE` lists the columns.");
    return lav_fail(l->err, LAV_ERR_QUERY, LAV_NOWHERE, hint, "neither table has a column \"%s\" %s", name, purpose);
}

static LavStatus check_ignored(const Loading *l) {
    LAV_EACH (name, l->ignored) {
        bool found = either_has_column(l, name);
        for (const Source *source = l->sources; source < l->sources + 2; source++)
            LAV_EACH (iri, source->properties) found |= names_property(name, iri);
        if (!found) return fail_unknown(l, name, "to ignore");
    }
    return LAV_OK;
}

static bool is_one_key_each(const Loading *l) {
    if (l->keys.count != 2) return false;
    const char *first = l->keys.items[0], *second = l->keys.items[1];
    return has_column(&l->sources[0], first) && has_column(&l->sources[1], second) &&
           !(has_column(&l->sources[0], second) && has_column(&l->sources[1], first) && strcmp(first, second) != 0);
}

static LavStatus choose_keys(Loading *l) {
    if (l->keys.count && l->sources[0].out->is_rdf && l->sources[1].out->is_rdf)
        return lav_fail(l->err, LAV_ERR_QUERY, LAV_NOWHERE, "Its instances are named by their IRIs. Leave the key out.",
                        "RDF has no key columns");
    bool one_each = is_one_key_each(l);
    LAV_EACH (name, l->keys) {
        if (!either_has_column(l, name)) return fail_unknown(l, name, "for a key");
        for (size_t hand = 0; hand < 2; hand++) {
            Source *source = &l->sources[hand];
            if (one_each ? hand == name_index : has_column(source, name))
                LAV_PUSH(l->arena, &source->key_columns, find_column(source, name));
        }
    }
    for (const Source *source = l->sources; source < l->sources + 2; source++) {
        source->out->has_keys = source->key_columns.count > 0;
        if (l->keys.count && !source->out->has_keys && !source->out->is_rdf)
            lav_warn(source->table->monitor, LAV_OK, LAV_IN_FILE(source->table->name),
                     "Give its key too, after a comma.", "it has no column \"%s\", so its rows are numbered",
                     l->keys.items[0]);
    }
    return lav_arena_status(l->arena, l->err);
}

static LavStatus name_attributes(const Loading *l, Source *source) {
    size_t width = source->rows->width;
    if (!(source->attributes = LAV_NEW_ARRAY(l->arena, uint32_t, width + 1))) return lav_fail_nomem(l->err);
    LAV_EACH (name, l->ignored) source->attributes[find_column(source, name)] = NO_ATTRIBUTE;
    for (size_t i = 0; i < width; i++)
        if (source->attributes[i] != NO_ATTRIBUTE)
            source->attributes[i] = lav_side_attribute(source->out->side, lav_str(source->rows->names[i]));
    LAV_EACH (column, source->key_columns) lav_side_hide(source->out->side, source->attributes[column]);
    return LAV_OK;
}

/* Rows */

static void put_key_part(LavBuf *out, LavStr text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] == '/' || text.data[i] == '%') {
            lav_buf_printf(out, "%%%02X", text.data[i]);
        } else {
            lav_buf_putc(out, text.data[i]);
        }
}

static LavStatus name_row(const Loading *l, Source *source) {
    source->name.length = 0;
    if (!source->key_columns.count) lav_buf_printf(&source->name, "%" PRIu64, source->row);
    LAV_EACH (column, source->key_columns) {
        LavTerm cell = source->rows->cells[column];
        if (cell.type == LAV_TYPE_NONE || !cell.text.length)
            return lav_fail(l->err, LAV_ERR_SOURCE, LAV_IN_FILE(source->table->name),
                            "Choose a key that every row has, or ignore that column and let the rows be numbered.",
                            "row %" PRIu64 " has no value for the key %s", source->row, source->rows->names[column]);
        if (column_index) lav_buf_putc(&source->name, '/');
        (source->key_columns.count > 1 ? put_key_part : lav_buf_add)(&source->name, cell.text);
    }
    return source->name.failed ? lav_fail_nomem(l->err) : LAV_OK;
}

static LavStatus add_row(const Loading *l, Source *source) {
    const LavRows *rows = source->rows;
    LavSide *side = source->out->side;
    LAV_TRY(name_row(l, source));
    uint32_t fresh = lav_side_instance_count(side);
    uint32_t instance = (source->out->has_keys ? lav_side_instance : lav_side_row)(side, lav_buf_str(&source->name));
    source->repeated_keys += instance != fresh;
    for (size_t column = 0; column < rows->width; column++) {
        if (source->attributes[column] == NO_ATTRIBUTE) continue;
        LavCell cell = lav_rows_cell(rows, column);
        for (size_t i = 0; i < cell.count; i++)
            if (lav_type_is_literal(cell.values[i].type))
                lav_side_add_value(side, instance, source->attributes[column], cell.values[i].text);
    }
    return LAV_OK;
}

/* Statements */

static uint32_t node(Source *source, LavTerm term) {
    if (term.type != LAV_TYPE_BLANK) return lav_side_instance(source->out->side, term.text);
    source->name.length = 0;
    lav_buf_puts(&source->name, LAV_BLANK_MARK);
    lav_buf_add(&source->name, term.text);
    return lav_side_instance(source->out->side, lav_buf_str(&source->name));
}

/* NULL if it is ignored, or there is no memory. */
static Property *property(const Loading *l, Source *source, LavStr iri) {
    Property *found = lav_map_get(&source->by_property, iri);
    if (!found) {
        iri = lav_str_copy(l->arena, iri);
        if (!iri.data || !(found = LAV_NEW(l->arena, Property))) return NULL;
        found->attribute = NO_ATTRIBUTE;
        LAV_EACH (name, l->ignored) found->is_ignored |= names_property(name, iri.data);
        lav_map_put(l->arena, &source->by_property, iri, found);
        LAV_PUSH(l->arena, &source->properties, iri.data);
    }
    return found->is_ignored ? NULL : found;
}

static void add_fact(Source *source, Property *predicate, const LavTerm *terms) {
    LavSide *side = source->out->side;
    uint32_t subject = node(source, terms[SUBJECT]);
    if (predicate->attribute == NO_ATTRIBUTE) predicate->attribute = lav_side_attribute(side, terms[PREDICATE].text);
    if (lav_type_is_literal(terms[OBJECT].type)) {
        lav_side_add_value(side, subject, predicate->attribute, terms[OBJECT].text);
    } else {
        lav_side_add_relation(side, subject, predicate->attribute, node(source, terms[OBJECT]));
    }
}

static bool is_between_iris(const LavTerm *terms, const char *predicate) {
    return terms[SUBJECT].type == LAV_TYPE_IRI && terms[OBJECT].type == LAV_TYPE_IRI &&
           lav_str_is(terms[PREDICATE].text, predicate);
}

/* The object of owl:sameAs is another name, not another instance. */
static LavStatus add_statement(const Loading *l, Source *source) {
    const LavTerm *terms = source->rows->cells;
    Property *predicate = property(l, source, terms[PREDICATE].text);
    if (!predicate || is_between_iris(terms, LAV_OWL "sameAs")) {
        node(source, terms[SUBJECT]);
    } else if (terms[OBJECT].type == LAV_TYPE_IRI && lav_str_is(terms[PREDICATE].text, LAV_RDF "type")) {
        lav_side_add_class(source->out->side, node(source, terms[SUBJECT]), terms[OBJECT].text);
    } else if (is_between_iris(terms, LAV_RDFS "subClassOf")) {
        lav_side_add_subclass(source->out->side, terms[SUBJECT].text, terms[OBJECT].text);
    } else {
        add_fact(source, predicate, terms);
    }
    return source->name.failed ? lav_fail_nomem(l->err) : LAV_OK;
}

/* Both */

static LavStatus read_source(const Loading *l, Source *source) {
    const LavMonitor *monitor = source->table->monitor;
    if (!source->out->is_rdf) LAV_TRY(name_attributes(l, source));
    for (bool found;;) {
        LAV_TRY(lav_rows_next(source->rows, &found, l->err));
        if (!found) break;
        if (++source->row % ROWS_BETWEEN_CHECKS == 0) LAV_TRY(lav_check_interrupt(monitor, l->err));
        LAV_TRY(source->out->is_rdf ? add_statement(l, source) : add_row(l, source));
        LAV_TRY(lav_side_status(source->out->side, l->err));
    }
    if (source->repeated_keys)
        lav_warn(monitor, LAV_OK, LAV_IN_FILE(source->table->name), "Rows that share a key are taken for one instance.",
                 "%" PRIu64 " %s the key of an earlier row", source->repeated_keys,
                 source->repeated_keys == 1 ? "row has" : "rows have");
    return lav_arena_status(l->arena, l->err);
}

static LavStatus open_source(const Loading *l, LavTable *table, LavLoadedSide *out, Source *source) {
    *source = (Source){.table = table, .out = out};
    *out = (LavLoadedSide){.side = lav_side_new(l->arena)};
    if (!out->side) return lav_fail_nomem(l->err);
    LAV_TRY(lav_table_read(table, &source->rows, l->err));
    out->is_rdf = table->has_statements || source->rows->kind == LAV_ROWS_GRAPH;
    return LAV_OK;
}

static LavStatus load(Loading *l, LavTable *const tables[2], LavColumnChoice choice, LavLoadedSide out[2]) {
    for (size_t hand = 0; hand < 2; hand++) LAV_TRY(open_source(l, tables[hand], &out[hand], &l->sources[hand]));
    l->keys = split_names(l, choice.keys);
    l->ignored = split_names(l, choice.ignored);
    LAV_TRY(choose_keys(l));
    if (!out[0].is_rdf && !out[1].is_rdf) LAV_TRY(check_ignored(l)); /* before the wait */
    for (size_t hand = 0; hand < 2; hand++) LAV_TRY(read_source(l, &l->sources[hand]));
    return check_ignored(l);
}

LavStatus lav_load_sides(LavArena *arena, LavTable *const tables[2], LavColumnChoice choice, LavLoadedSide out[2],
                         LavError **err) {
    Loading l = {.arena = arena, .err = err};
    LavStatus st = load(&l, tables, choice, out);
    for (size_t hand = 0; hand < 2; hand++) {
        lav_rows_free(l.sources[hand].rows);
        lav_buf_free(&l.sources[hand].name);
    }
    return st;
}
