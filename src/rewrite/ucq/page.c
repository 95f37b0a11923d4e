#include "rewrite/ucq/page.h"

#include "term/cursor.h"

enum { PAGE_WIDTH = 100, LONGEST_LIST = 8 };

static const char *finish(const LavPage *page, LavBuf *text) {
    const char *kept = lav_buf_finish(text, page->arena);
    return kept ? kept : "";
}

const char *lav_page_format(const LavPage *page, const char *format, ...) {
    LavBuf text = {0};
    va_list args;
    va_start(args, format);
    lav_buf_vprintf(&text, format, args);
    va_end(args);
    return finish(page, &text);
}

const char *lav_page_join(const LavPage *page, LavTexts items, const char *separator) {
    LavBuf text = {0};
    LAV_EACH (item, items) {
        if (item_index) lav_buf_puts(&text, separator);
        lav_buf_puts(&text, item);
    }
    return finish(page, &text);
}

size_t lav_text_width(const char *text) {
    return lav_count_characters(lav_str(text));
}

static size_t current_column(LavPage *page) {
    LavStr text = lav_buf_str(&page->text);
    size_t start = text.length;
    while (start && text.data[start - 1] != '\n') start--;
    return lav_text_width(text.data + start);
}

void lav_page_pad(LavPage *page, size_t column) {
    for (size_t at = current_column(page); at < column; at++) lav_buf_putc(&page->text, ' ');
}

static void add_item(LavPage *page, const char *item, bool on_new_line, size_t indent) {
    lav_buf_putc(&page->text, on_new_line ? '\n' : ' ');
    lav_page_pad(page, indent);
    lav_buf_puts(&page->text, item);
}

void lav_page_flow(LavPage *page, LavTexts items, const char *mark) {
    size_t indent = current_column(page);
    LAV_EACH (item, items) {
        if (item_index) {
            lav_buf_puts(&page->text, mark);
            add_item(page, item, current_column(page) + 1 + lav_text_width(item) >= PAGE_WIDTH, indent);
        } else {
            lav_buf_puts(&page->text, item);
        }
    }
}

void lav_page_stack(LavPage *page, LavTexts items, size_t hang) {
    size_t start = current_column(page), end = start;
    LAV_EACH (item, items) end += lav_text_width(item) + 1;
    LAV_EACH (item, items) {
        if (item_index) {
            add_item(page, item, end > PAGE_WIDTH, start > hang ? start - hang : 0);
        } else {
            lav_buf_puts(&page->text, item);
        }
    }
}

bool lav_page_has_room(const LavPage *page, size_t count) {
    return page->all || count < LONGEST_LIST;
}

static const char *term_text(const LavPage *page, LavTerm term) {
    LavBuf text = {0};
    lav_term_write_short(&text, &page->query->algebra->prefixes, term);
    return finish(page, &text);
}

const char *lav_page_slot(const LavPage *page, LavSlot slot) {
    if (!slot.is_var) return term_text(page, slot.term);
    const char *name = page->query->algebra->var_names.items[slot.var];
    return *name == '.' ? lav_page_format(page, "_:%s", name + 1) : name;
}

const char *lav_page_property(const LavPage *page, const LavTriple *triple) {
    LavSlot slot = lav_triple_is_typing(triple) ? triple->object : triple->predicate;
    return slot.is_var ? lav_page_slot(page, slot)
                       : lav_local_name(lav_page_format(page, "%.*s", LAV_STR_ARGS(slot.term.text)));
}

static void add_attribute(const LavPage *page, LavReading reading, size_t index, LavTexts *names) {
    const LavSnapshotColumn *column = index == LAV_NONE ? NULL : &reading.wrapper->columns.items[index];
    const char *name = !column ? "#row" : column->attribute ? column->attribute->name : column->name;
    LAV_PUSH(page->arena, names, reading.atom ? lav_page_format(page, "%s.%s", reading.atom, name) : name);
}

LavTexts lav_page_attributes(const LavPage *page, LavReading reading) {
    const LavMaker *maker = reading.maker;
    LavTexts names = {0};
    if (maker->kind == LAV_MAKER_CONSTANT) {
        LAV_PUSH(page->arena, &names, term_text(page, maker->constant));
    } else if (maker->kind == LAV_MAKER_NODE && maker->has_key) {
        for (size_t i = 0; i < maker->space->key.count; i++) add_attribute(page, reading, maker->key[i], &names);
    } else {
        add_attribute(page, reading, lav_maker_is_value(maker) ? maker->column : LAV_NONE, &names);
    }
    return names;
}

static const char *tuple(const LavPage *page, LavTexts items) {
    return items.count == 1 ? items.items[0] : lav_page_format(page, "(%s)", lav_page_join(page, items, ", "));
}

const char *lav_page_tuple(const LavPage *page, LavReading reading) {
    return tuple(page, lav_page_attributes(page, reading));
}

static const char *key_values(const LavPage *page, const LavSpace *space, LavTerm iri) {
    LavStr *values = LAV_NEW_ARRAY(page->arena, LavStr, space->key.count);
    if (!values || !lav_template_match(page->arena, space->iri, iri.text, values)) return term_text(page, iri);
    LavTexts texts = {0};
    LAV_EACH (part, space->key)
        LAV_PUSH(page->arena, &texts, term_text(page, lav_literal(values[part_index], part.datatype)));
    return tuple(page, texts);
}

const char *lav_page_equals(const LavPage *page, LavReading reading, LavTerm constant) {
    const LavMaker *maker = reading.maker;
    bool has_parts = maker->kind == LAV_MAKER_NODE && maker->has_key && maker->space->iri;
    return lav_page_format(page, "%s = %s", lav_page_tuple(page, reading),
                           has_parts ? key_values(page, maker->space, constant) : term_text(page, constant));
}
