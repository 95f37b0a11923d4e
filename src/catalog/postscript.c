#include "catalog/postscript.h"

#include "catalog/rdf/graph.h"
#include "catalog/vocabulary.h"

#define HEADING "\n# Recorded by `lavish release`: the fields that were there, and are not read.\n"

static void add_fields(LavBuf *out, LavTexts fields) {
    enum { WIDTH = 100 };
    size_t line_start = out->length;
    LAV_EACH (field, fields) {
        bool breaks = !field_index || out->length - line_start + strlen(field) > WIDTH;
        if (breaks) line_start = out->length;
        lav_buf_puts(out, breaks ? "\n    " : " ");
        lav_write_quoted(out, lav_str(field));
    }
    lav_buf_puts(out, fields.count ? "\n" : "");
}

LavStr lav_with_postscript(LavArena *arena, LavStr text, const LavPrefixes *prefixes, LavIgnoredList ignored) {
    if (!ignored.count) return text;
    LavBuf out = {0};
    lav_buf_add(&out, text);
    lav_buf_puts(&out, HEADING);
    LAV_EACH (one, ignored) {
        lav_term_write_short(&out, prefixes, lav_iri(lav_str(one.wrapper)));
        lav_buf_putc(&out, ' ');
        lav_term_write_short(&out, prefixes, lav_iri(LAV_STR(LAV_TERM("ignores"))));
        lav_buf_puts(&out, " (");
        add_fields(&out, one.fields);
        lav_buf_puts(&out, ") .\n");
    }
    return lav_str(lav_buf_finish(&out, arena));
}

static bool is_bookkeeping(const LavStatement *statement) {
    static const char *const predicates[] = {LAV_TERM("ignores"), LAV_TERM("frozen"), LAV_TERM("holds"),
                                             LAV_RDF "first", LAV_RDF "rest"};
    for (size_t i = 0; i < LAV_COUNT(predicates); i++)
        if (lav_says(statement, predicates[i])) return true;
    return false;
}

bool lav_is_copy_of(const LavRdfFile *file, LavStr text) {
    if (file->text.length < text.length || !lav_str_equal((LavStr){file->text.data, text.length}, text)) return false;
    bool has_postscript = false;
    LAV_EACH (statement, file->statements) {
        if ((uintptr_t)statement->token.data < (uintptr_t)(file->text.data + text.length)) continue;
        if (!is_bookkeeping(statement)) return false;
        has_postscript = true;
    }
    return has_postscript || file->text.length == text.length;
}
