#include "api/show/page.h"

#include "api/workspace.h"
#include "engine/format/writer.h"

#define INDENT "  "

void lav_page_section(LavPage *page, const char *kind, const char *name) {
    lav_buf_printf(&page->text, "%s%s ", page->text.length ? "\n" : "", kind);
    lav_display(&page->text, lav_str(name));
    lav_buf_putc(&page->text, '\n');
    page->facts = lav_grid(page->arena, 2);
}

void lav_page_named(LavPage *page, const char *kind, const LavName *id) {
    lav_page_section(page, kind, lav_subject_name(page->subject, id->iri));
    lav_page_fact(page, "label", id->label);
    lav_page_fact(page, "comment", id->comment);
}

void lav_page_fact(LavPage *page, const char *key, const char *value) {
    if (!value) return;
    lav_grid_add(&page->facts, lav_str(key));
    lav_grid_add(&page->facts, lav_str(value));
}

LavGrid lav_page_table(LavPage *page, const char *const *names) {
    size_t count = 0;
    while (names[count]) count++;
    LavGrid table = lav_grid(page->arena, count);
    for (size_t i = 0; i < count; i++) lav_grid_add(&table, lav_str(names[i]));
    return table;
}

static void hide_if_empty(LavGrid *table, size_t column) {
    for (size_t i = column + table->count; i < table->cells.count; i += table->count)
        if (table->cells.items[i].length) return;
    table->cells.items[column] = (LavStr){0};
    table->columns[column].width = 0;
}

void lav_page_end(LavPage *page, LavGrid *table) {
    lav_grid_write(&page->facts, INDENT, false, &page->text);
    if (!table || table->cells.count <= table->count) return;
    if (page->facts.cells.count) lav_buf_putc(&page->text, '\n');
    for (size_t i = 0; i < table->count; i++) hide_if_empty(table, i);
    lav_grid_write(table, INDENT, true, &page->text);
}

static LavStatus describe(LavPage *page, FILE *out, LavError **err) {
    const LavSubject *subject = page->subject;
    LAV_EACH (concept, subject->concepts) lav_show_concept(page, concept);
    LAV_EACH (feature, subject->features) lav_show_feature(page, feature);
    LAV_EACH (relation, subject->relations) lav_show_relation(page, relation);
    LAV_EACH (source, subject->sources) lav_show_source(page, source);
    LAV_EACH (wrapper, subject->wrappers) lav_show_wrapper(page, wrapper);
    if (!page->text.length) lav_buf_puts(&page->text, "The workspace is empty. `lavish load` adds an ontology.\n");
    LAV_TRY(lav_arena_status(page->arena, err));
    return lav_text_flush(&page->text, out, err);
}

LavStatus lav_workspace_describe(LavWorkspace *workspace, const char *name, FILE *out, LavError **err) {
    LavSubject subject;
    lav_api_begin(err);
    LavPage page = {.subject = &subject, .arena = lav_arena_new()};
    LavStatus st = lav_subject_find(page.arena, workspace, name, &subject, err);
    if (st == LAV_OK) st = describe(&page, out, err);
    lav_buf_free(&page.text);
    lav_arena_free(page.arena);
    return st;
}
