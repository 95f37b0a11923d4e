/* A diagram for Graphviz. Users' text is only in HTML-like labels, so no name of a node needs quoting. */
#include "draw/diagram.h"
#include "draw/text.h"
#include "engine/format/writer.h"

/* Graphviz expands \N and the like even there. */
static void put_text(LavBuf *out, const char *text) {
    static LavEscapes escapes = {['\\'] = "\\\\", [']'] = "&#93;"};
    LavBuf xml = {0};
    lav_put_xml_text(&xml, lav_str(text && *text ? text : " "));
    lav_add_escaped(out, lav_buf_str(&xml), escapes);
    out->failed |= xml.failed;
    lav_buf_free(&xml);
}

static void put_name(LavBuf *out, const LavCaption *caption, bool is_bold) {
    lav_buf_printf(out, "%s%s", is_bold ? "<b>" : "", caption->is_key ? "<u>" : "");
    put_text(out, caption->text);
    lav_buf_printf(out, "%s%s", caption->is_key ? "</u>" : "", is_bold ? "</b>" : "");
}

/* Arrows come to its first cell, and leave from its second. */
static void put_row(LavBuf *out, const LavCaption *caption, size_t number) {
    const char *fill = lav_fill_colour(caption, !number);
    lav_buf_printf(out, "      <tr><td port=\"i%zu\" align=\"left\" bgcolor=\"%s\"><font color=\"%s\">", number, fill,
                   lav_text_colour(caption));
    put_name(out, caption, !number);
    lav_buf_printf(out, "</font></td><td port=\"o%zu\" align=\"right\" bgcolor=\"%s\">", number, fill);
    if (caption->note) {
        lav_buf_printf(out, "<font point-size=\"9\" color=\"%s\">", lav_note_colour(caption));
        put_text(out, caption->note);
        lav_buf_puts(out, "</font>");
    }
    lav_buf_puts(out, "</td></tr>\n");
}

static void put_card(LavBuf *out, const LavCard *card, size_t index) {
    lav_buf_printf(out, "  n%zu [label=<<table color=\"%s\" cellborder=\"0\" cellspacing=\"0\" cellpadding=\"4\">\n",
                   index, lav_shades_of(&card->title)->full);
    put_row(out, &card->title, 0);
    LAV_EACH (row, card->rows) put_row(out, &row, row_index + 1);
    lav_buf_puts(out, "  </table>>]\n");
}

static void put_port(LavBuf *out, const LavDiagram *diagram, LavPort port, bool leaves) {
    lav_buf_printf(out, "n%zu", port.card);
    if (diagram->is_by_hue)
        lav_buf_printf(out, leaves ? ":o%zu:e" : ":i%zu:w", port.row == LAV_TITLE ? 0 : port.row + 1);
}

static void put_arrow(LavBuf *out, const LavDiagram *diagram, const LavArrow *arrow) {
    lav_buf_puts(out, "  ");
    put_port(out, diagram, arrow->from, true);
    lav_buf_puts(out, " -> ");
    put_port(out, diagram, arrow->to, false);
    lav_buf_printf(out, " [color=\"%s\"", lav_arrow_colour(arrow));
    if (arrow->kind == LAV_ARROW_IS_A) lav_buf_puts(out, ", style=dashed, arrowhead=empty");
    if (arrow->label.tone == LAV_TONE_FOCUS) lav_buf_puts(out, ", penwidth=2.5");
    if (arrow->label.text) {
        lav_buf_printf(out, ", fontcolor=\"%s\", label=<", lav_shades_of(&arrow->label)->dark);
        put_name(out, &arrow->label, arrow->label.tone == LAV_TONE_FOCUS);
        lav_buf_putc(out, '>');
    }
    lav_buf_puts(out, "]\n");
}

static void put_contour(LavBuf *out, const LavDiagram *diagram) {
    const LavShades *green = &lav_shades[LAV_HUE_WRAPPER];
    lav_buf_printf(out, "  subgraph cluster_contour {\n    graph [style=rounded, color=\"%s\", bgcolor=\"%s\",",
                   green->full, green->pale);
    lav_buf_printf(out, " fontcolor=\"%s\", margin=14, label=<", green->dark);
    put_text(out, diagram->contour);
    lav_buf_puts(out, ">]\n   ");
    LAV_EACH (card, diagram->cards)
        if (card.title.tone != LAV_TONE_FAINT) lav_buf_printf(out, " n%zu", card_index);
    lav_buf_puts(out, "\n  }\n");
}

void lav_diagram_write_dot(const LavDiagram *diagram, LavBuf *out) {
    lav_buf_printf(
        out, "digraph lavish {\n  graph [rankdir=LR, ranksep=%s, pad=0.2, fontname=Helvetica, labelloc=t, label=<",
        diagram->is_by_hue ? "1.2" : "0.4");
    put_text(out, diagram->title);
    lav_buf_puts(out, ">]\n  node [shape=plain, fontname=Helvetica, fontsize=11]\n"
                      "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7]\n");
    LAV_EACH (card, diagram->cards) put_card(out, &card, card_index);
    if (diagram->contour) put_contour(out, diagram);
    LAV_EACH (arrow, diagram->arrows) put_arrow(out, diagram, &arrow);
    lav_buf_puts(out, "}\n");
}
