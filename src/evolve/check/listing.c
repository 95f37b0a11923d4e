/* Findings as rows. It is no LavReport, because `fields` is a list. */
#include "evolve/check/findings.h"

enum { KIND, SEVERITY, SOURCE, WRAPPER, QUERY, FIELDS, FILE_NAME, LINE, MESSAGE, HINT, WIDTH };

static const char *const names[WIDTH] = {"kind",   "severity", "source", "wrapper", "query",
                                         "fields", "file",     "line",   "message", "hint"};
static const char *const severities[] = {"note", "warning", "error"};

typedef struct {
    LavTerm terms[WIDTH];
    LavCell cells[WIDTH];
} Row;

typedef struct {
    LavRows rows;
    LavArena *arena; /* owns the listing too */
    Row *all;
    size_t count, position;
} Listing;

static LavStatus next_row(LavRows *rows, bool *found, LavError **err) {
    Listing *listing = (Listing *)rows;
    (void)err;
    const Row *row = (*found = listing->position < listing->count) ? &listing->all[listing->position++] : NULL;
    rows->cells = row ? row->terms : NULL;
    rows->whole = row ? row->cells : NULL;
    return LAV_OK;
}

static void free_listing(LavRows *rows) {
    lav_arena_free(((Listing *)rows)->arena);
}

static LavTerm text_term(LavArena *arena, const char *text) {
    return lav_literal_of(LAV_TYPE_STRING, lav_str(lav_strdup(arena, text)));
}

static const char *from_root(const char *root, const char *file) {
    size_t length = strlen(root);
    return file && length && lav_starts_with(file, root) && file[length] == '/' ? file + length + 1 : file;
}

static void set_fields(LavArena *arena, LavTexts fields, Row *row) {
    LavTerm *terms = LAV_NEW_ARRAY(arena, LavTerm, fields.count);
    LavBuf json = {0};
    if (!terms) return;
    lav_buf_putc(&json, '[');
    LAV_EACH (field, fields) {
        terms[field_index] = text_term(arena, field);
        lav_buf_puts(&json, field_index ? "," : "");
        lav_write_quoted(&json, lav_str(field));
    }
    lav_buf_putc(&json, ']');
    row->terms[FIELDS] = lav_literal_of(LAV_TYPE_STRING, lav_str(lav_buf_finish(&json, arena)));
    row->cells[FIELDS] = (LavCell){terms, fields.count, .list = true};
}

static void fill_row(LavArena *arena, const LavFinding *finding, const char *root, Row *row) {
    const LavTopic *topic = &finding->topic;
    const char *texts[WIDTH] = {[KIND] = topic->kind,
                                [SEVERITY] = severities[finding->severity],
                                [SOURCE] = topic->source ? topic->source->name : NULL,
                                [WRAPPER] = topic->wrapper ? topic->wrapper->id.name : NULL,
                                [QUERY] = from_root(root, topic->query),
                                [FILE_NAME] = from_root(root, finding->where.file),
                                [MESSAGE] = finding->message,
                                [HINT] = finding->hint};
    for (size_t i = 0; i < WIDTH; i++) {
        row->terms[i] = text_term(arena, texts[i]);
        row->cells[i] = (LavCell){.values = &row->terms[i], .count = 1};
    }
    if (finding->where.line)
        row->terms[LINE] = lav_literal_of(LAV_TYPE_INTEGER, lav_str(lav_format(arena, "%u", finding->where.line)));
    set_fields(arena, topic->fields, row);
}

LavStatus lav_findings_rows(const LavFindings *findings, const char *root, LavRows **out, LavError **err) {
    LavArena *arena = lav_arena_new();
    Listing *listing = arena ? LAV_NEW(arena, Listing) : NULL;
    Row *all = listing ? LAV_NEW_ARRAY(arena, Row, findings->all.count) : NULL;
    for (size_t i = 0; all && i < findings->all.count; i++) fill_row(arena, &findings->all.items[i], root, &all[i]);
    if (!all || lav_arena_failed(arena)) {
        lav_arena_free(arena);
        return lav_fail_nomem(err);
    }
    *listing = (Listing){{LAV_ROWS_REPORT, WIDTH, names, .next = next_row, .free = free_listing},
                         arena,
                         all,
                         .count = findings->all.count};
    *out = &listing->rows;
    return LAV_OK;
}
