#include "links/lines.h"

#include "catalog/model.h"
#include "term/cursor.h"
#include "term/real.h"

#define OWL_PREFIX "@prefix owl: <" LAV_OWL "> ."
#define LAV_PREFIX "@prefix lav: <" LAV_VOCABULARY "> ."

/* Telling the command's lines. What they mean is for the catalog's reader to say. */

typedef struct {
    LavStr left, attribute, right; /* tokens */
} Spelling;

static bool is_word_character(char c) {
    return !lav_ascii_is_space(c);
}

/* Takes the words of `phrase`, however they are spaced. */
static bool take_phrase(LavStr *rest, const char *phrase) {
    LavStr after = *rest;
    for (LavStr words = lav_str(phrase); words.length; lav_take_char(&words, ' ')) {
        lav_take_while(&after, lav_ascii_is_space);
        if (!lav_take_text(&after, lav_take_while(&words, is_word_character))) return false;
    }
    *rest = after;
    return true;
}

static bool take_enclosed(LavStr *rest, char opening, char closing, LavStr *token) {
    lav_take_while(rest, lav_ascii_is_space);
    if (!rest->length || rest->data[0] != opening) return false;
    for (size_t i = 1; i < rest->length; i += rest->data[i] == '\\' ? 2 : 1) {
        if (rest->data[i] != closing) continue;
        *token = lav_take(rest, i + 1);
        return true;
    }
    return false;
}

static bool take_iri(LavStr *rest, LavStr *token) {
    return take_enclosed(rest, '<', '>', token);
}

static bool take_left(LavStr *rest, Spelling *ends) {
    if (!take_phrase(rest, "[ lav:wrapper")) return take_iri(rest, &ends->left);
    return take_iri(rest, &ends->left) && take_phrase(rest, "; lav:name") &&
           take_enclosed(rest, '"', '"', &ends->attribute) && take_phrase(rest, "]");
}

static bool take_decision(LavStr *rest, Spelling *ends) {
    return take_left(rest, ends) && (take_phrase(rest, "owl:sameAs") || take_phrase(rest, "owl:differentFrom")) &&
           take_iri(rest, &ends->right) && take_phrase(rest, ".");
}

static bool is_score_character(char c) {
    return lav_ascii_is_digit(c) || c == '.';
}

static bool take_description(LavStr *rest, Spelling *ends) {
    LavStr evidence;
    if (!take_phrase(rest, "[] a lav:Link ; lav:left") || !take_left(rest, ends)) return false;
    if (!take_phrase(rest, "; lav:right") || !take_iri(rest, &ends->right)) return false;
    if (take_phrase(rest, "; lav:score")) {
        lav_take_while(rest, lav_ascii_is_space);
        lav_take_while(rest, is_score_character);
    }
    if (take_phrase(rest, "; lav:evidence") && !take_enclosed(rest, '"', '"', &evidence)) return false;
    return take_phrase(rest, ".");
}

static bool spell_the_same(Spelling a, Spelling b) {
    return lav_str_equal(a.left, b.left) && lav_str_equal(a.attribute, b.attribute) && lav_str_equal(a.right, b.right);
}

/* A description, or a decision, or a decision with its description. */
static bool take_link(LavStr *rest, Spelling *ends) {
    LavStr after = *rest;
    Spelling described = {0};
    bool is_decided = take_decision(&after, ends);
    if (is_decided) *rest = after;
    after = *rest;
    if (!take_description(&after, &described)) return is_decided;
    if (is_decided && !spell_the_same(*ends, described)) return false;
    *ends = described;
    *rest = after;
    return true;
}

static LavStr without_brackets(LavStr iri) {
    return (LavStr){iri.data + 1, iri.length - 2};
}

static LavStr key_of(LavArena *arena, Spelling ends) {
    if (ends.attribute.length)
        return lav_str(lav_format(arena, "%.*s %.*s %.*s", LAV_STR_ARGS(ends.left), LAV_STR_ARGS(ends.attribute),
                                  LAV_STR_ARGS(ends.right)));
    if (lav_str_compare(without_brackets(ends.left), without_brackets(ends.right)) > 0)
        ends = (Spelling){.left = ends.right, .right = ends.left};
    return lav_str(lav_format(arena, "%.*s %.*s", LAV_STR_ARGS(ends.left), LAV_STR_ARGS(ends.right)));
}

static bool is_comment(LavStr text) {
    text = lav_str_trim(text);
    return text.length && text.data[0] == '#';
}

static bool says_nothing(LavStr text) {
    return is_comment(text) || !lav_str_trim(text).length;
}

static void add_line(LavArena *arena, LavLines *file, LavStr text) {
    LavLine line = {.text = text};
    LavStr rest = text;
    Spelling ends = {0};
    if (take_link(&rest, &ends) && says_nothing(rest)) {
        line.key = key_of(arena, ends);
        line.comment = lav_str_trim(rest);
    } else if (!says_nothing(text)) {
        LavStr trimmed = lav_str_trim(text);
        file->has_other_statements |= !lav_str_is(trimmed, OWL_PREFIX) && !lav_str_is(trimmed, LAV_PREFIX);
    }
    LAV_PUSH(arena, &file->lines, line);
}

static LavStr take_line(LavStr *text) {
    const char *feed = memchr(text->data, '\n', text->length);
    const char *end = feed ? feed + 1 : text->data + text->length;
    const char *carriage = memchr(text->data, '\r', (size_t)(end - text->data));
    if (carriage && carriage + 1 != feed) end = carriage + 1;
    return lav_take(text, (size_t)(end - text->data));
}

LavLines lav_lines_split(LavArena *arena, LavStr text) {
    LavLines file = {0};
    if (lav_take_text(&text, LAV_STR(LAV_BYTE_ORDER_MARK))) file.mark = LAV_STR(LAV_BYTE_ORDER_MARK);
    while (text.length) add_line(arena, &file, take_line(&text));
    return file;
}

LavLines lav_lines_new(LavArena *arena, const char *title) {
    return lav_lines_split(arena, lav_str(lav_format(arena, "# %s\n" OWL_PREFIX "\n" LAV_PREFIX "\n\n", title)));
}

/* Writing */

typedef struct {
    LavArena *arena;
    LavBuf text;
    const char *line_end;
    bool in_line; /* the text ends without a line end */
    LavChanges waiting;
} Editor;

static void write_iri(LavBuf *out, const char *iri) {
    lav_term_write(out, lav_iri(lav_str(iri)));
}

static void write_ends(LavBuf *out, LavEnds ends, const char *between) {
    if (ends.attribute) lav_buf_puts(out, "[ lav:wrapper ");
    write_iri(out, ends.left);
    if (ends.attribute) {
        lav_buf_puts(out, " ; lav:name ");
        lav_write_quoted(out, lav_str(ends.attribute));
        lav_buf_puts(out, " ]");
    }
    lav_buf_puts(out, between);
    write_iri(out, ends.right);
}

static void write_description(Editor *e, const LavLinkRecord *link) {
    lav_buf_puts(&e->text, "[] a lav:Link ; lav:left ");
    write_ends(&e->text, link->ends, " ; lav:right ");
    if (!isnan(link->score)) {
        lav_buf_puts(&e->text, " ; lav:score ");
        lav_buf_add(&e->text, lav_real_plain(e->arena, link->score, LAV_TYPE_DOUBLE));
    }
    if (link->evidence) {
        lav_buf_puts(&e->text, " ; lav:evidence ");
        lav_write_quoted(&e->text, lav_str(link->evidence));
    }
    lav_buf_puts(&e->text, " .");
}

static void write_link(Editor *e, const LavChange *change) {
    const LavLinkRecord *link = &change->link;
    bool is_decided = lav_link_state(link) != LAV_LINK_PROPOSED;
    bool is_described = !is_decided || !isnan(link->score) || link->evidence;
    if (e->in_line) lav_buf_puts(&e->text, e->line_end);
    e->in_line = false;
    if (is_decided) {
        write_ends(&e->text, link->ends, link->is_accepted ? " owl:sameAs " : " owl:differentFrom ");
        lav_buf_puts(&e->text, is_described ? " . " : " .");
    }
    if (is_described) write_description(e, link);
    if (change->comment.length) lav_buf_printf(&e->text, " %.*s", LAV_STR_ARGS(change->comment));
    lav_buf_puts(&e->text, e->line_end);
}

/* Those before `key`; all, if there is none. */
static void write_waiting(Editor *e, LavStr key) {
    for (; e->waiting.count; e->waiting.items++, e->waiting.count--) {
        if (key.data && lav_str_compare(e->waiting.items[0]->link.key, key) >= 0) return;
        write_link(e, e->waiting.items[0]);
    }
}

static void copy_line(Editor *e, LavLine line, const LavMap *removed) {
    const LavChange *change = line.key.data ? lav_map_get(removed, line.key) : NULL;
    if (!change) {
        lav_buf_add(&e->text, line.text);
        e->in_line = !lav_ascii_is_one_of(line.text.data[line.text.length - 1], "\r\n");
    } else if (line.comment.length && (change->is_dropped || !lav_str_equal(line.comment, change->comment))) {
        lav_buf_printf(&e->text, "%.*s%s", LAV_STR_ARGS(line.comment), e->line_end);
    }
}

static const char *line_end_of(const LavLines *file) {
    LavStr first = file->lines.count ? file->lines.items[0].text : (LavStr){0};
    return first.length >= 2 && memcmp(first.data + first.length - 2, "\r\n", 2) == 0 ? "\r\n" : "\n";
}

/* Comments belong to the line below them, so nothing is put between. */
LavStr lav_lines_edit(LavArena *arena, const LavLines *file, const LavMap *removed, LavChanges added) {
    Editor e = {.arena = arena, .line_end = line_end_of(file), .waiting = added};
    const LavLine *lines = file->lines.items;
    lav_buf_add(&e.text, file->mark);
    for (size_t next = 0, count = file->lines.count; next < count;) {
        size_t last = next;
        while (last + 1 < count && is_comment(lines[last].text)) last++;
        if (lines[last].key.data) write_waiting(&e, lines[last].key);
        while (next <= last) copy_line(&e, lines[next++], removed);
    }
    write_waiting(&e, (LavStr){0});
    size_t length = e.text.length;
    const char *text = lav_buf_finish(&e.text, arena);
    return (LavStr){text, text ? length : 0};
}
