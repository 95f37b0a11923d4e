#include "import/write/page.h"

#include "base/file.h"

enum { WIDTH = 116 };

const char *lav_turtle_iri(LavImportPage *page, const char *iri) {
    const LavDraft *draft = page->draft;
    const char *name = lav_or_empty(lav_iri_short(draft->arena, &draft->prefixes, iri));
    const LavPrefix *prefix =
        *name == '<' ? NULL : lav_prefix_find(&draft->prefixes, (LavStr){name, strcspn(name, ":")});
    if (prefix) LAV_PUSH_NEW(draft->arena, &page->prefixes, prefix);
    return name;
}

/* A query keeps its lines, and its quotes need no escapes. */
static void write_long(LavBuf *out, const char *text) {
    lav_buf_puts(out, "\"\"\"");
    for (; *text; text++) {
        bool might_close = *text == '"' && (text[1] == '"' || !text[1]);
        if (might_close || *text == '\\' || *text == '\r') lav_buf_putc(out, '\\');
        lav_buf_putc(out, (char)(*text == '\r' ? 'r' : *text));
    }
    lav_buf_puts(out, "\"\"\"");
}

const char *lav_turtle_text(const LavImportPage *page, const char *text) {
    LavBuf out = {0};
    if (strpbrk(text, "\"\n")) {
        write_long(&out, text);
    } else {
        lav_write_quoted(&out, lav_str(text));
    }
    return lav_or_empty(lav_buf_finish(&out, page->draft->arena));
}

void lav_turtle_remark(LavImportPage *page, const char *text) {
    lav_buf_puts(&page->head, "# ");
    lav_buf_put_line(&page->head, text);
}

void lav_turtle_omissions(LavImportPage *page, const LavTriplesMap *map) {
    const LavMapping *mapping = page->draft->mapping;
    LAV_EACH (omission, mapping->omissions) {
        if (map ? omission.map != map : lav_draft_wrapper(page->draft, omission.map) != NULL) continue;
        const char *file = mapping->files.count > 1 ? lav_path_base(omission.where.file) : "the mapping";
        lav_turtle_remark(page, lav_format(page->draft->arena, "Not as in %s, line %u: %s.", file, omission.where.line,
                                           omission.message));
    }
}

void lav_turtle_from(LavImportPage *page, LavWhere where) {
    LAV_PUSH(page->draft->arena, &page->file->origins, (LavOrigin){page->body.length, where});
}

void lav_turtle_flow(LavImportPage *page, const char *text, int indent) {
    size_t column = 0;
    text = lav_or_empty(text);
    while (column < page->body.length && page->body.data[page->body.length - column - 1] != '\n') column++;
    if (column + 1 + strcspn(text, "\n") > WIDTH) {
        lav_buf_printf(&page->body, "\n%*s%s", indent, "", text);
    } else {
        lav_buf_printf(&page->body, " %s", text);
    }
}

static void declare_prefixes(LavImportPage *page) {
    LavPrefixes built_in = lav_built_in_prefixes(page->draft->arena);
    LAV_EACH (prefix, page->draft->prefixes) {
        if (!LAV_CONTAINS(page->prefixes, &page->draft->prefixes.items[prefix_index]) ||
            lav_prefix_find(&built_in, lav_str(prefix.name)))
            continue;
        lav_buf_printf(&page->head, "@prefix %s: ", prefix.name);
        lav_term_write(&page->head, lav_iri(lav_str(prefix.iri)));
        lav_buf_puts(&page->head, " .\n");
    }
}

void lav_turtle_finish(LavImportPage *page) {
    LavArena *arena = page->draft->arena;
    declare_prefixes(page);
    for (size_t i = 0; i < page->file->origins.count; i++) page->file->origins.items[i].offset += page->head.length;
    lav_buf_add(&page->head, (LavStr){page->body.data, page->body.length});
    if (page->body.failed) lav_arena_fail(arena);
    lav_buf_free(&page->body);
    page->file->text = lav_str(lav_buf_finish(&page->head, arena));
}

LavWhere lav_imported_origin(const LavImportedFile *file, unsigned line) {
    size_t end = 0;
    for (; end < file->text.length && line; end++) line -= file->text.data[end] == '\n';
    LavWhere where = file->origins.count ? file->origins.items[0].where : LAV_IN_FILE(file->path);
    LAV_EACH (origin, file->origins)
        if (origin.offset + 1 < end) where = origin.where;
    return where;
}
