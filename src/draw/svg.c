/* A diagram as SVG. */
#include "draw/layout.h"
#include "draw/text.h"
#include "term/cursor.h"

enum { MARGIN = 28, HEADING = 64, BASELINE = 4, RADIUS = 6, HEAD = 9, HEAD_HALF = 4, SWATCH = 14, HALO = 11 };

typedef struct {
    LavArena *arena;
    const LavDiagram *diagram;
    LavLayout layout;
    LavBuf *out;
} Drawing;

/* Text */

static void put_text(const Drawing *d, int x, int y, const char *colour, const char *style, const char *text) {
    lav_buf_printf(d->out, "<text x=\"%d\" y=\"%d\" fill=\"%s\"%s>", x, y + BASELINE, colour, style);
    lav_put_xml_text(d->out, lav_str(text));
    lav_buf_puts(d->out, "</text>");
}

static const char *shortened(const Drawing *d, const char *text) {
    return lav_without_middle(d->arena, text, LAV_LONGEST_CAPTION);
}

static const char *style_of(const Drawing *d, const LavCaption *caption, bool is_bold) {
    return LAV_PHRASE(d->arena, "%s%s", is_bold ? " font-weight=\"bold\"" : "",
                      caption->is_key ? " text-decoration=\"underline\"" : "");
}

static void open_group(const Drawing *d, const char *tip) {
    lav_buf_puts(d->out, tip ? "<g><title>" : "<g>");
    for (LavStr rest = lav_str(tip); rest.length;) {
        lav_put_xml_text(d->out, lav_take_until(&rest, "\n"));
        if (lav_take_char(&rest, '\n')) lav_buf_putc(d->out, '\n');
    }
    if (tip) lav_buf_puts(d->out, "</title>");
}

/* Cards */

/* Its corners are round where they are the card's. */
static void put_band(const Drawing *d, const LavBlock *card, int top, int height, const char *fill) {
    int upper = top == card->y ? RADIUS : 0, lower = top + height == card->y + card->height ? RADIUS : 0;
    lav_buf_printf(d->out, "<path fill=\"%s\" d=\"M%d %d", fill, card->x, top + upper);
    if (upper) lav_buf_printf(d->out, "q0 -%d %d -%d", RADIUS, RADIUS, RADIUS);
    lav_buf_printf(d->out, "h%d", card->width - 2 * upper);
    if (upper) lav_buf_printf(d->out, "q%d 0 %d %d", RADIUS, RADIUS, RADIUS);
    lav_buf_printf(d->out, "v%d", height - upper - lower);
    if (lower) lav_buf_printf(d->out, "q0 %d -%d %d", RADIUS, RADIUS, RADIUS);
    lav_buf_printf(d->out, "h-%d", card->width - 2 * lower);
    if (lower) lav_buf_printf(d->out, "q-%d 0 -%d -%d", RADIUS, RADIUS, RADIUS);
    lav_buf_puts(d->out, "z\"/>");
}

static void draw_caption(const Drawing *d, const LavBlock *card, const LavCaption *caption, int top, int height) {
    bool is_title = top == card->y;
    int middle = top + height / 2;
    open_group(d, caption->tip);
    put_band(d, card, top, height, lav_fill_colour(caption, is_title));
    put_text(d, card->x + LAV_PADDING, middle, lav_text_colour(caption), style_of(d, caption, is_title),
             shortened(d, caption->text));
    if (caption->note)
        put_text(d, card->x + card->width - LAV_PADDING, middle, lav_note_colour(caption),
                 " font-size=\"11\" text-anchor=\"end\"", shortened(d, caption->note));
    lav_buf_puts(d->out, "</g>\n");
}

static void draw_card(const Drawing *d, const LavCard *card, const LavBlock *block) {
    draw_caption(d, block, &card->title, block->y, block->title_height);
    LAV_EACH (row, card->rows)
        draw_caption(d, block, &row, block->y + block->title_height + (int)row_index * LAV_ROW_HEIGHT, LAV_ROW_HEIGHT);
    lav_buf_printf(d->out,
                   "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"none\" stroke=\"%s\"/>\n",
                   block->x, block->y, block->width, block->height, RADIUS, lav_shades_of(&card->title)->full);
}

/* Arrows */

static const LavPin *head_of(const LavRoute *route) {
    return route->bends.items[route->bends.count - 1]->other;
}

/* Along x, from the tip of the head to its base. */
static int head_length(const LavRoute *route) {
    return lav_pin_is_on_right(head_of(route)) ? HEAD : -HEAD;
}

/* From where the line is, which is the other pin of this block. */
static void cross_block(const Drawing *d, const LavPin *from, const LavPin *to) {
    int x = lav_pin_x(to), y = lav_pin_y(to), far = x + to->block->width;
    if (lav_pin_is_on_right(from) == lav_pin_is_on_right(to))
        lav_buf_printf(d->out, "H%dC%d %d %d %d %d %d", far, far + HEAD, lav_pin_y(from), far + HEAD, y, far, y);
    lav_buf_printf(d->out, "H%d", x);
}

/* Leaves the element open. */
static void put_line(const Drawing *d, const LavRoute *route) {
    lav_buf_printf(d->out, "<path d=\"M%d %d", lav_pin_x(route->bends.items[0]), lav_pin_y(route->bends.items[0]));
    LAV_EACH (pin, route->bends) {
        if (pin_index) cross_block(d, route->bends.items[pin_index - 1]->other, pin);
        int x = lav_pin_x(pin->other) + (pin->other == head_of(route) ? head_length(route) : 0);
        int y = lav_pin_y(pin->other), middle = (lav_pin_x(pin) + x) / 2;
        lav_buf_printf(d->out, "C%d %d %d %d %d %d", middle, lav_pin_y(pin), middle, y, x, y);
    }
    lav_buf_puts(d->out, "\" fill=\"none\"");
}

static void draw_label(const Drawing *d, const LavCaption *label, const LavBlock *block) {
    const char *style = style_of(d, label, label->tone == LAV_TONE_FOCUS);
    put_text(d, block->x + block->width / 2, block->y + 2 * BASELINE, lav_shades_of(label)->dark,
             LAV_PHRASE(d->arena, " font-size=\"11\" text-anchor=\"middle\"%s", style), shortened(d, label->text));
}

static void draw_arrow(const Drawing *d, const LavArrow *arrow, const LavRoute *route) {
    const char *colour = lav_arrow_colour(arrow);
    bool is_a = arrow->kind == LAV_ARROW_IS_A;
    open_group(d, arrow->label.tip);
    put_line(d, route);
    lav_buf_printf(d->out, " stroke=\"%s\" stroke-width=\"%s\"%s/>", colour,
                   arrow->label.tone == LAV_TONE_FOCUS ? "2.5" : "1.2", is_a ? " stroke-dasharray=\"5 3\"" : "");
    lav_buf_printf(d->out, "<path d=\"M%d %dl%d -%dv%dz\" fill=\"%s\" stroke=\"%s\"/>", lav_pin_x(head_of(route)),
                   lav_pin_y(head_of(route)), head_length(route), HEAD_HALF, 2 * HEAD_HALF, is_a ? "#ffffff" : colour,
                   colour);
    if (arrow->label.text && route->label) draw_label(d, &arrow->label, route->label);
    lav_buf_puts(d->out, "</g>\n");
}

/* The contour */

static void put_patch(const Drawing *d, const LavBlock *block, int height) {
    lav_buf_printf(d->out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", block->x, block->y, block->width,
                   height);
}

/* All that is inside, grown by `reach`. Two such shapes make an outline with nothing else in it. */
static void put_halo(const Drawing *d, int reach, const char *colour) {
    lav_buf_printf(d->out, "<g fill=\"%s\" stroke=\"%s\" stroke-width=\"%d\" stroke-linejoin=\"round\">", colour,
                   colour, 2 * reach);
    LAV_EACH (card, d->diagram->cards) {
        const LavBlock *block = &d->layout.cards[card_index];
        int height = block->title_height;
        LAV_EACH (row, card.rows) height += row.tone == LAV_TONE_FAINT ? 0 : LAV_ROW_HEIGHT;
        if (card.title.tone != LAV_TONE_FAINT) put_patch(d, block, height < block->height ? height - HALO : height);
    }
    LAV_EACH (arrow, d->diagram->arrows) {
        const LavRoute *route = &d->layout.routes[arrow_index];
        if (arrow.label.tone == LAV_TONE_FAINT) continue;
        put_line(d, route);
        lav_buf_printf(d->out, " stroke-width=\"%d\"/>", 2 * reach - HALO);
        if (route->label)
            lav_buf_printf(d->out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" stroke-width=\"%d\"/>",
                           route->label->x, route->label->y + BASELINE, route->label->width,
                           route->label->height - BASELINE, 2 * reach - HALO);
    }
    lav_buf_puts(d->out, "</g>\n");
}

/* The whole */

typedef LAV_VEC(LavCaption) Legend;

static void add_to_legend(const Drawing *d, Legend *legend, LavCaption shown) {
    LavCaption entry = {.hue = shown.hue, .is_key = shown.is_key && shown.tone != LAV_TONE_FAINT};
    if (shown.tone == LAV_TONE_FAINT) entry.tone = LAV_TONE_FAINT;
    entry.text = entry.is_key ? "key" : lav_shades_of(&entry)->name;
    LAV_EACH (known, *legend)
        if (lav_same_text(known.text, entry.text)) return;
    LAV_PUSH(d->arena, legend, entry);
}

static Legend legend_of(const Drawing *d) {
    Legend legend = {0};
    if (d->diagram->contour) add_to_legend(d, &legend, (LavCaption){.hue = LAV_HUE_WRAPPER});
    LAV_EACH (card, d->diagram->cards) {
        add_to_legend(d, &legend, card.title);
        LAV_EACH (row, card.rows) {
            add_to_legend(d, &legend, (LavCaption){.hue = row.hue, .tone = row.tone});
            add_to_legend(d, &legend, row);
            if (row.notes_attribute) add_to_legend(d, &legend, (LavCaption){.hue = LAV_HUE_ATTRIBUTE});
        }
    }
    return legend;
}

static int entry_width(LavCaption entry) {
    return 3 * SWATCH + lav_drawn_width(entry.text, LAV_NOTE_CELL);
}

static void draw_heading(const Drawing *d, Legend legend) {
    int x = MARGIN, y = 2 * MARGIN;
    put_text(d, MARGIN, MARGIN, LAV_INK, " font-weight=\"bold\"", d->diagram->title);
    lav_buf_puts(d->out, "\n<g font-size=\"11\">");
    LAV_EACH (entry, legend) {
        lav_buf_printf(d->out,
                       "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"3\" fill=\"%s\" stroke=\"%s\"/>", x,
                       y - SWATCH / 2, SWATCH, SWATCH, lav_fill_colour(&entry, false), lav_shades_of(&entry)->full);
        put_text(d, x + SWATCH + RADIUS, y, LAV_ARROW_INK, style_of(d, &entry, false), entry.text);
        x += entry_width(entry);
    }
    lav_buf_puts(d->out, "</g>\n");
}

static void open_svg(const Drawing *d, Legend legend) {
    int width = lav_drawn_width(d->diagram->title, LAV_NAME_CELL), legend_width = 0;
    LAV_EACH (entry, legend) legend_width += entry_width(entry);
    if (width < legend_width) width = legend_width;
    if (width < d->layout.width) width = d->layout.width;
    int height = HEADING + d->layout.height + 2 * MARGIN;
    width += 2 * MARGIN;
    lav_buf_printf(d->out,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""
                   " font-family=\"ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"13\">\n"
                   "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
                   width, height, width, height);
}

void lav_diagram_write_svg(LavArena *arena, const LavDiagram *diagram, LavBuf *out) {
    Drawing d = {arena, diagram, .out = out};
    if (!lav_lay_out_diagram(arena, diagram, &d.layout)) return;
    Legend legend = legend_of(&d);
    open_svg(&d, legend);
    draw_heading(&d, legend);
    lav_buf_printf(out, "<g transform=\"translate(%d %d)\">\n", MARGIN, MARGIN + HEADING);
    if (diagram->contour) {
        put_halo(&d, HALO + 2, lav_shades[LAV_HUE_WRAPPER].full);
        put_halo(&d, HALO, lav_shades[LAV_HUE_WRAPPER].pale);
    }
    LAV_EACH (arrow, diagram->arrows) draw_arrow(&d, &arrow, &d.layout.routes[arrow_index]);
    LAV_EACH (card, diagram->cards) draw_card(&d, &card, &d.layout.cards[card_index]);
    lav_buf_puts(out, "</g>\n</svg>\n");
}
