#include "catalog/rdf/write.h"

enum { DEEPEST_NESTING = 8 };

typedef struct {
    size_t mentions;   /* as an object, and one for each graph in which it is a subject */
    const char *label; /* NULL until it needs one */
    bool is_nested;    /* it is written where it is the object */
} Blank;

typedef struct {
    LavArena *arena;
    LavBuf *out;
    LavPen *pen;
    const LavGraph *graph;
    LavMap blanks;
    size_t labels;
    Blank spare; /* stands in when there is no memory */
} Writer;

static Blank *blank_of(Writer *w, const char *node) {
    Blank *blank = lav_map_get(&w->blanks, lav_str(node));
    if (!blank && (blank = LAV_NEW(w->arena, Blank))) lav_map_put(w->arena, &w->blanks, lav_str(node), blank);
    return blank ? blank : &w->spare;
}

static LavTerm numbered(Writer *w, LavTerm term) {
    if (term.type != LAV_TYPE_BLANK) return term;
    Blank *blank = blank_of(w, term.text.data);
    if (!blank->label) blank->label = lav_format(w->arena, "b%zu", ++w->labels);
    return (LavTerm){.type = LAV_TYPE_BLANK, .text = lav_str(blank->label)};
}

static void start_statement(Writer *w, const LavStatement *statement) {
    LavTerm graph = w->graph->name ? numbered(w, lav_node_term(w->graph->name)) : (LavTerm){0};
    lav_pen_start(w->pen, graph, numbered(w, lav_node_term(statement->subject)), lav_node_term(statement->predicate));
}

static void write_lines(Writer *w) {
    LAV_EACH (statement, w->graph->statements) {
        start_statement(w, statement);
        lav_pen_term(w->pen, numbered(w, statement->object));
    }
}

/* Turtle and TriG */

static bool opens_subject(const LavGraph *graph, const LavStatement *statement) {
    LavStatements about = lav_graph_about(graph, statement->subject);
    return about.count && about.items[0] == statement;
}

static void count_mentions(Writer *w, const LavGraph *graph) {
    LAV_EACH (statement, graph->statements) {
        if (lav_is_blank(statement->subject) && opens_subject(graph, statement))
            blank_of(w, statement->subject)->mentions++;
        if (statement->object.type == LAV_TYPE_BLANK) blank_of(w, lav_object(statement))->mentions++;
    }
}

static bool can_nest(Writer *w, const char *node) {
    if (!lav_is_blank(node) || !lav_graph_about(w->graph, node).count) return false;
    const Blank *blank = blank_of(w, node);
    return blank->mentions == 2 && !blank->label && !blank->is_nested;
}

static bool is_plain_list(Writer *w, const LavStatement *head, LavStatements *members) {
    if (!lav_graph_list(w->arena, w->graph, head, members)) return false;
    LAV_EACH (member, *members)
        if (!can_nest(w, member->subject) || lav_graph_about(w->graph, member->subject).count != 2) return false;
    return true;
}

static void write_nested(Writer *w, const char *subject, unsigned depth);

static void write_object(Writer *w, const LavStatement *statement, unsigned depth) {
    LavStatements members = {0};
    if (statement->object.type != LAV_TYPE_BLANK || depth > DEEPEST_NESTING || !can_nest(w, lav_object(statement))) {
        lav_pen_term(w->pen, numbered(w, statement->object));
    } else if (is_plain_list(w, statement, &members)) {
        LAV_EACH (member, members) blank_of(w, member->subject)->is_nested = true;
        lav_buf_putc(w->out, '(');
        LAV_EACH (member, members) {
            lav_buf_putc(w->out, ' ');
            write_object(w, member, depth + 1);
        }
        lav_buf_puts(w->out, " )");
    } else {
        blank_of(w, lav_object(statement))->is_nested = true;
        lav_buf_puts(w->out, "[ ");
        write_nested(w, lav_object(statement), depth + 1);
        lav_buf_puts(w->out, " ]");
    }
}

static void write_nested(Writer *w, const char *subject, unsigned depth) {
    LavStatements about = lav_graph_about(w->graph, subject);
    LAV_EACH (statement, about) {
        bool continues = statement_index && lav_says(about.items[statement_index - 1], statement->predicate);
        if (continues && statement->object.type != LAV_TYPE_BLANK) {
            lav_buf_puts(w->out, ", ");
        } else {
            if (statement_index) lav_buf_puts(w->out, " ; ");
            lav_pen_predicate(w->pen, lav_node_term(statement->predicate));
        }
        write_object(w, statement, depth);
    }
}

/* Each blank object has a line of its own, since it may be long. */
static void write_subject(Writer *w, const char *subject) {
    LavStatements about = lav_graph_about(w->graph, subject);
    LAV_EACH (statement, about) {
        if (statement->object.type == LAV_TYPE_BLANK) lav_pen_forget_predicate(w->pen);
        start_statement(w, statement);
        write_object(w, statement, 0);
    }
}

/* A blank node waits for its chance to be nested. One in a cycle, or too deep, never gets it. */
static void write_block(Writer *w) {
    LavTexts waiting = {0};
    LAV_EACH (statement, w->graph->statements) {
        if (!opens_subject(w->graph, statement)) continue;
        if (lav_is_blank(statement->subject)) {
            LAV_PUSH(w->arena, &waiting, statement->subject);
        } else {
            write_subject(w, statement->subject);
        }
    }
    LAV_EACH (subject, waiting)
        if (!blank_of(w, subject)->is_nested) write_subject(w, subject);
}

void lav_rdf_write(LavArena *arena, LavBuf *out, LavGraphList graphs, const LavPrefixes *prefixes, LavSyntax syntax) {
    Writer w = {.arena = arena, .out = out, .pen = lav_pen_new(arena, out, syntax, prefixes)};
    if (!w.pen) return;
    LAV_EACH (graph, graphs) count_mentions(&w, graph);
    LAV_EACH (graph, graphs) {
        w.graph = graph;
        (lav_syntax_is_terse(syntax) ? write_block : write_lines)(&w);
        lav_pen_lift(w.pen);
    }
}
