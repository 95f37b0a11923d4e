/* A map of tables as a graph, in SVG. */
#include <math.h>

#include "base/file.h"
#include "draw/text.h"
#include "engine/format/report.h"
#include "engine/format/writer.h"
#include "relate/labels.h"

enum { MARGIN = 24, LEGEND_HEIGHT = 76, LEGEND_WIDTH = 330, DOT = 5, NAME_INDENT = 12, BASELINE = 4 };
enum { NAME_CELL = 8, LABEL_CELL = 7, LABEL_LINE = 14, LONGEST_NAME = 60, LONGEST_ATTRIBUTE = 20 };
enum { MOST_LABEL_LINES = 3, MOST_LABELLED_TIES = 40 };

#define INK "#1f2328"
#define RELATED "#0969da"
#define DUPLICATE "#bc4c00"
#define OUTLIER "#6e7781"

typedef struct {
    LavArena *arena;
    const LavTableMap *map;
    LavMapLayout layout;
    size_t folder_length; /* of what all the names begin with */
    LavLabelBoxes taken;
    LavBuf svg;
} Drawing;

/* Text */

static void put_text(Drawing *d, const char *text) {
    lav_put_xml_text(&d->svg, lav_str(text));
}

static size_t common_folder(const LavTableMap *map) {
    const char *first = map->tables.count ? map->tables.items[0].name : "";
    size_t length = (size_t)(lav_path_base(first) - first);
    LAV_EACH (table, map->tables)
        while (length && (strncmp(table.name, first, length) != 0 || first[length - 1] != '/' || !table.name[length]))
            length--;
    return length;
}

static const char *short_name(Drawing *d, size_t table) {
    return lav_without_middle(d->arena, d->map->tables.items[table].name + d->folder_length, LONGEST_NAME);
}

static const char *scored(Drawing *d, const char *text, double score) {
    const char *digits = lav_score_term(d->arena, score).text.data;
    return text && digits ? lav_format(d->arena, "%s %s", text, digits) : NULL;
}

static const char *pair_text(Drawing *d, const char *left, const char *right) {
    return left && right && strcmp(left, right) != 0 ? lav_format(d->arena, "%s ~ %s", left, right) : left;
}

/* Ties */

static LavArc line_of(const Drawing *d, const LavTie *tie) {
    return (LavArc){d->layout.spots[tie->left].at, d->layout.spots[tie->right].at, 0};
}

static void put_line(Drawing *d, LavPoint from, LavPoint to, bool is_duplicate, int width, int opacity) {
    lav_buf_printf(&d->svg, "<path d=\"M%d %dL%d %d\" stroke=\"%s\" stroke-width=\"%d\" stroke-opacity=\"0.%02d\">",
                   from.x, from.y, to.x, to.y, is_duplicate ? DUPLICATE : RELATED, width, opacity);
}

static void draw_tie(Drawing *d, const LavTie *tie) {
    bool is_crowded = d->layout.spots[tie->left].ring_ties > MOST_LABELLED_TIES;
    int opacity = (int)(lav_tie_strength(tie) * (is_crowded && !tie->are_duplicates ? 40.0 : 90.0));
    LavArc line = line_of(d, tie);
    put_line(d, line.from, line.to, tie->are_duplicates, (tie->are_duplicates ? 4 : 2) - is_crowded, opacity);
    const LavRelatedTable *tables = d->map->tables.items;
    const char *both = pair_text(d, tables[tie->left].name, tables[tie->right].name);
    lav_buf_puts(&d->svg, "<title>");
    put_text(d, tie->are_duplicates ? scored(d, both, tie->mean) : both);
    LAV_EACH (pair, tie->pairs) {
        lav_buf_putc(&d->svg, '\n');
        put_text(d, scored(d, pair_text(d, pair.left, pair.right), pair.score));
    }
    lav_buf_puts(&d->svg, "</title></path>\n");
}

/* At most `most` lines, of which the last says how many pairs are left out. */
static LavTexts label_of(Drawing *d, const LavTie *tie, size_t most) {
    LavTexts lines = {0};
    if (tie->are_duplicates) {
        LAV_PUSH(d->arena, &lines, scored(d, "duplicate", tie->mean));
        return lines;
    }
    LAV_EACH (pair, tie->pairs) {
        const char *text = pair_text(d, lav_without_middle(d->arena, pair.left, LONGEST_ATTRIBUTE),
                                     lav_without_middle(d->arena, pair.right, LONGEST_ATTRIBUTE));
        size_t more = tie->pairs.count - 1 - pair_index;
        if (text && lines.count + 1 == most && more) text = lav_format(d->arena, "%s +%zu", text, more);
        if (!LAV_PUSH(d->arena, &lines, text) || lines.count == most) break;
    }
    return lines;
}

static LavLabelBox box_for(LavTexts lines) {
    LavLabelBox box = {.height = (int)lines.count * LABEL_LINE};
    LAV_EACH (line, lines) box.width = (int)fmax(box.width, lav_drawn_width(line, LABEL_CELL) + LABEL_CELL);
    return box;
}

static void put_label(Drawing *d, LavTexts lines, LavLabelBox box, const char *colour) {
    int top = box.middle.y - box.height / 2;
    lav_buf_printf(&d->svg,
                   "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"3\" fill=\"#fff\" fill-opacity=\"0.9\"/>\n",
                   box.middle.x - box.width / 2, top, box.width, box.height);
    LAV_EACH (line, lines) {
        lav_buf_printf(&d->svg, "<text x=\"%d\" y=\"%d\" fill=\"%s\">", box.middle.x,
                       top + (int)line_index * LABEL_LINE + LABEL_LINE / 2 + BASELINE, colour);
        put_text(d, line);
        lav_buf_puts(&d->svg, "</text>\n");
    }
}

/* With as many lines as there is room for, which may be none. */
static void draw_label(Drawing *d, const LavTie *tie) {
    if (d->layout.spots[tie->left].ring_ties > MOST_LABELLED_TIES) return;
    for (size_t most = MOST_LABEL_LINES; most; most--) {
        LavTexts lines = label_of(d, tie, most);
        LavLabelBox box = box_for(lines);
        if (!lav_place_label(d->arena, &d->taken, line_of(d, tie), &box)) continue;
        put_label(d, lines, box, tie->are_duplicates ? DUPLICATE : RELATED);
        return;
    }
}

/* Tables */

/* Takes the room for the dots and names, and gives how far they reach from the middle. */
static int reserve_names(Drawing *d) {
    int reach = LEGEND_WIDTH / 2;
    for (size_t i = 0; i < d->map->tables.count; i++) {
        LavMapSpot spot = d->layout.spots[i];
        if (!spot.is_shown) continue;
        int width = NAME_INDENT + lav_drawn_width(short_name(d, i), NAME_CELL);
        LavPoint middle = {spot.at.x + (spot.at.x < 0 ? -width : width) / 2, spot.at.y};
        LAV_PUSH(d->arena, &d->taken, (LavLabelBox){middle, width + 4 * DOT, 4 * DOT});
        reach = (int)fmax(reach, abs(spot.at.x) + width);
    }
    return reach;
}

static void put_dot(Drawing *d, LavPoint at, bool is_outlier) {
    lav_buf_printf(&d->svg, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" %s/>", at.x, at.y, DOT,
                   is_outlier ? "fill=\"#fff\" stroke=\"" OUTLIER "\"" : "fill=\"" INK "\"");
}

static void put_caption(Drawing *d, int x, int y, const char *anchor, const char *text) {
    lav_buf_printf(&d->svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">", x, y + BASELINE, anchor);
    put_text(d, text);
    lav_buf_puts(&d->svg, "</text>");
}

static void draw_table(Drawing *d, size_t index) {
    const LavRelatedTable *table = &d->map->tables.items[index];
    LavPoint at = d->layout.spots[index].at;
    lav_buf_puts(&d->svg, "<g><title>");
    put_text(d, table->name);
    lav_buf_puts(&d->svg, "</title>");
    put_dot(d, at, table->is_outlier);
    put_caption(d, at.x + (at.x < 0 ? -NAME_INDENT : NAME_INDENT), at.y, at.x < 0 ? "end" : "start",
                short_name(d, index));
    lav_buf_puts(&d->svg, "</g>\n");
}

/* The whole */

static void draw_legend(Drawing *d) {
    enum { SWATCH = 20, ENTRY = 125 };
    int x = -LEGEND_WIDTH / 2, y = MARGIN - LEGEND_HEIGHT;
    for (int is_duplicate = 1; is_duplicate >= 0; is_duplicate--, x += ENTRY) {
        put_line(d, (LavPoint){x, y}, (LavPoint){x + SWATCH, y}, is_duplicate, is_duplicate ? 4 : 2, 90);
        lav_buf_puts(&d->svg, "</path>");
        put_caption(d, x + SWATCH + DOT, y, "start", is_duplicate ? "duplicate" : "related");
    }
    put_dot(d, (LavPoint){x, y}, true);
    put_caption(d, x + NAME_INDENT, y, "start", "outlier");
    lav_buf_putc(&d->svg, '\n');
}

static void draw(Drawing *d) {
    const LavTableMap *map = d->map;
    int reach = reserve_names(d) + MARGIN, height = LEGEND_HEIGHT + d->layout.height + 2 * MARGIN;
    lav_buf_printf(&d->svg,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"monospace\""
                   " font-size=\"13\" fill=\"" INK "\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                   "<g transform=\"translate(%d %d)\">\n",
                   2 * reach, height, reach, LEGEND_HEIGHT);
    draw_legend(d);
    for (size_t i = map->ties.count; i--;) draw_tie(d, &map->ties.items[i]); /* the strongest on top */
    lav_buf_puts(&d->svg, "<g font-size=\"11\" text-anchor=\"middle\" pointer-events=\"none\">\n");
    LAV_EACH (tie, map->ties) draw_label(d, &tie);
    lav_buf_puts(&d->svg, "</g>\n");
    for (size_t i = 0; i < map->tables.count; i++)
        if (d->layout.spots[i].is_shown) draw_table(d, i);
    lav_buf_puts(&d->svg, "</g>\n</svg>\n");
}

LavStatus lav_table_map_draw(const LavTableMap *map, FILE *out, LavError **err) {
    if (err) *err = NULL;
    Drawing d = {.arena = lav_arena_new(), .map = map, .folder_length = common_folder(map)};
    if (d.arena) d.layout = lav_lay_out(d.arena, map);
    if (d.layout.spots) draw(&d);
    LavStatus st =
        d.layout.spots && !lav_arena_failed(d.arena) ? lav_text_flush(&d.svg, out, err) : lav_fail_nomem(err);
    lav_buf_free(&d.svg);
    lav_arena_free(d.arena);
    return st;
}
