#include "catalog/rdf/pen.h"

#include "term/cursor.h"
#include "term/iri.h"

/* A node of the last statement. */
typedef struct {
    LavType type;
    LavBuf text;
} Kept;

struct LavPen {
    LavBuf *out;
    bool is_terse, has_graphs;
    LavPrefixes prefixes;
    bool is_down; /* the last statement is not ended yet */
    bool has_written;
    Kept graph, subject, predicate;
};

static LavTerm kept_term(const Kept *kept) {
    return (LavTerm){.type = kept->type, .text = {kept->text.data, kept->text.length}};
}

static bool is_kept(const Kept *kept, LavTerm node) {
    return kept->type == node.type && lav_str_equal(kept_term(kept).text, node.text);
}

static void keep(LavPen *pen, Kept *kept, LavTerm node) {
    kept->type = node.type;
    kept->text.length = 0;
    lav_buf_add(&kept->text, node.text);
    if (kept->text.failed) pen->out->failed = true;
}

/* Terms */

static bool is_name_char(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '_' || c == '-';
}

/* The ASCII names that start with a letter or a digit, less those with dots. */
static bool is_plain_name(LavStr name) {
    return name.length && lav_ascii_is_alphanumeric(name.data[0]) &&
           (lav_take_while(&name, is_name_char), !name.length);
}

/* No plain label starts with an underscore, so a respelt one can't be taken for it. */
static void write_label(LavBuf *out, LavStr label) {
    lav_buf_puts(out, "_:");
    if (is_plain_name(label)) {
        lav_buf_add(out, label);
        return;
    }
    lav_buf_putc(out, '_');
    lav_write_in_label(out, label);
}

void lav_pen_term(LavPen *pen, LavTerm term) {
    if (term.type == LAV_TYPE_BLANK)
        write_label(pen->out, term.text);
    else if (pen->is_terse)
        lav_term_write_short(pen->out, &pen->prefixes, term);
    else
        lav_term_write(pen->out, term);
}

static void write_node(LavPen *pen, LavTerm node) {
    lav_pen_term(pen, node);
    lav_buf_putc(pen->out, ' ');
}

void lav_pen_predicate(LavPen *pen, LavTerm predicate) {
    if (pen->is_terse && lav_str_equal(predicate.text, LAV_STR(LAV_RDF "type")))
        lav_buf_puts(pen->out, "a ");
    else
        write_node(pen, predicate);
}

/* Statements */

static bool in_block(const LavPen *pen) {
    return pen->is_terse && pen->graph.type != LAV_TYPE_NONE;
}

static void end_statement(LavPen *pen) {
    lav_buf_putc(pen->out, ' ');
    if (!pen->is_terse && pen->graph.type != LAV_TYPE_NONE) write_node(pen, kept_term(&pen->graph));
    lav_buf_puts(pen->out, ".\n");
}

void lav_pen_lift(LavPen *pen) {
    if (!pen->is_down) return;
    end_statement(pen);
    if (in_block(pen)) lav_buf_puts(pen->out, "}\n");
    pen->is_down = false;
}

static void start_graph(LavPen *pen, LavTerm graph) {
    lav_pen_lift(pen);
    keep(pen, &pen->graph, graph);
    if (pen->is_terse && pen->has_written) lav_buf_putc(pen->out, '\n');
    if (in_block(pen)) {
        write_node(pen, graph);
        lav_buf_puts(pen->out, "{\n");
    }
    pen->is_down = pen->has_written = true;
}

static void start_predicate(LavPen *pen, LavTerm predicate) {
    if (pen->is_terse) keep(pen, &pen->predicate, predicate);
    lav_pen_predicate(pen, predicate);
}

static void start_subject(LavPen *pen, LavTerm subject, LavTerm predicate) {
    if (pen->is_terse) keep(pen, &pen->subject, subject);
    if (in_block(pen)) lav_buf_puts(pen->out, "    ");
    write_node(pen, subject);
    start_predicate(pen, predicate);
}

void lav_pen_start(LavPen *pen, LavTerm graph, LavTerm subject, LavTerm predicate) {
    if (!pen->has_graphs || graph.type == LAV_TYPE_NONE) graph = (LavTerm){0};
    if (!pen->is_down || !is_kept(&pen->graph, graph)) {
        start_graph(pen, graph);
        start_subject(pen, subject, predicate);
    } else if (!pen->is_terse || !is_kept(&pen->subject, subject)) {
        end_statement(pen);
        start_subject(pen, subject, predicate);
    } else if (!is_kept(&pen->predicate, predicate)) {
        lav_buf_puts(pen->out, in_block(pen) ? " ;\n        " : " ;\n    ");
        start_predicate(pen, predicate);
    } else {
        lav_buf_puts(pen->out, ", ");
    }
}

void lav_pen_forget_predicate(LavPen *pen) {
    pen->predicate.type = LAV_TYPE_NONE;
}

/* Prefixes */

/* RDF/XML allows names that Turtle doesn't, and a relative IRI would be resolved by whoever reads it. */
static bool can_declare(const LavPrefix *prefix) {
    bool has_name = !prefix->name[0] || (lav_ascii_is_letter(prefix->name[0]) && is_plain_name(lav_str(prefix->name)));
    return has_name && prefix->iri && lav_iri_is_absolute(lav_str(prefix->iri));
}

static void declare(LavArena *arena, LavPen *pen, const LavPrefixes *prefixes) {
    LAV_EACH (prefix, *prefixes) {
        bool is_hidden = lav_prefix_find(prefixes, lav_str(prefix.name)) != &prefixes->items[prefix_index];
        if (is_hidden || !can_declare(&prefix)) continue;
        LAV_PUSH(arena, &pen->prefixes, prefix);
        lav_buf_printf(pen->out, "@prefix %s: <%s> .\n", prefix.name, prefix.iri);
        pen->has_written = true;
    }
}

static void release(void *object) {
    LavPen *pen = object;
    lav_buf_free(&pen->graph.text);
    lav_buf_free(&pen->subject.text);
    lav_buf_free(&pen->predicate.text);
}

LavPen *lav_pen_new(LavArena *arena, LavBuf *out, LavSyntax syntax, const LavPrefixes *prefixes) {
    LavPen *pen = LAV_NEW(arena, LavPen);
    if (!pen || !lav_arena_own(arena, pen, release)) return NULL;
    *pen = (LavPen){.out = out, .is_terse = lav_syntax_is_terse(syntax), .has_graphs = lav_syntax_has_graphs(syntax)};
    if (pen->is_terse && prefixes) declare(arena, pen, prefixes);
    return pen;
}
