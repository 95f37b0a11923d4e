#include "engine/format/rows.h"

/* A column that the rows lack is unbound. */
static LavTerm cell(const LavRows *rows, size_t column) {
    return rows->cells && column < rows->width ? rows->cells[column] : (LavTerm){0};
}

size_t lav_rows_width(const LavRows *rows) {
    return rows->width;
}

const char *lav_rows_name(const LavRows *rows, size_t column) {
    return column < rows->width ? rows->names[column] : NULL;
}

bool lav_rows_are_graph(const LavRows *rows) {
    return rows->kind == LAV_ROWS_GRAPH;
}

const char *lav_rows_datasheet(const LavRows *rows) {
    return rows->datasheet;
}

bool lav_rows_are_boolean(const LavRows *rows) {
    return rows->kind == LAV_ROWS_BOOLEAN;
}

LavStatus lav_rows_next(LavRows *rows, bool *found, LavError **err) {
    if (err) *err = NULL;
    *found = false;
    return rows->next(rows, found, err);
}

LavCellKind lav_rows_kind(const LavRows *rows, size_t column) {
    switch (cell(rows, column).type) {
    case LAV_TYPE_NONE: return LAV_CELL_UNBOUND;
    case LAV_TYPE_BLANK: return LAV_CELL_BLANK;
    case LAV_TYPE_IRI: return LAV_CELL_IRI;
    default: return LAV_CELL_LITERAL;
    }
}

static const char *text_of(LavTerm term, size_t *length) {
    bool bound = term.type != LAV_TYPE_NONE;
    *length = bound ? term.text.length : 0;
    if (!bound) return NULL;
    return term.text.data ? term.text.data : "";
}

static const char *datatype_of(LavTerm term) {
    return lav_type_is_literal(term.type) ? term.datatype : NULL;
}

const char *lav_rows_text(const LavRows *rows, size_t column, size_t *length) {
    return text_of(cell(rows, column), length);
}

const char *lav_rows_datatype(const LavRows *rows, size_t column) {
    return datatype_of(cell(rows, column));
}

const char *lav_rows_language(const LavRows *rows, size_t column) {
    LavTerm term = cell(rows, column);
    return term.type == LAV_TYPE_LANG_STRING ? term.language : NULL;
}

bool lav_rows_is_list(const LavRows *rows, size_t column) {
    return rows->whole && column < rows->width && rows->whole[column].list;
}

size_t lav_rows_count(const LavRows *rows, size_t column) {
    return lav_rows_is_list(rows, column) ? rows->whole[column].count : cell(rows, column).type != LAV_TYPE_NONE;
}

const char *lav_rows_value(const LavRows *rows, size_t column, size_t index, size_t *length, const char **datatype) {
    LavTerm term = {0};
    if (index < lav_rows_count(rows, column))
        term = lav_rows_is_list(rows, column) ? rows->whole[column].values[index] : cell(rows, column);
    if (datatype) *datatype = datatype_of(term);
    return text_of(term, length);
}

void lav_rows_free(LavRows *rows) {
    if (rows) rows->free(rows);
}
