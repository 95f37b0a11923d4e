/* One link, with its two ends side by side, for a terminal. */
#include "engine/format/grid.h"
#include "links/comparison.h"
#include "links/flag.h"
#include "links/list.h"
#include "links/wording.h"
#include "term/cursor.h"

enum { COLUMN_WIDTH = 32, MOST_LINES = 6 };

/* As much as fits a column, up to a space if there is one. */
static LavStr take_fitting(LavStr *text) {
    LavStr rest = *text;
    const char *space = NULL;
    for (size_t width = 0; rest.length && width < COLUMN_WIDTH;) {
        const char *start = lav_take(&rest, 1).data;
        lav_take_while(&rest, lav_is_continuation);
        width += lav_display(NULL, (LavStr){start, (size_t)(rest.data - start)});
        if (rest.length && rest.data[0] == ' ') space = rest.data;
    }
    LavStr line = lav_take(text, (size_t)((rest.length && space ? space : rest.data) - text->data));
    lav_take_char(text, ' ');
    return line;
}

static LavEndValues wrap(LavArena *arena, LavEndValues values) {
    LavEndValues lines = {0};
    LAV_EACH (value, values)
        while (value.length && lines.count <= MOST_LINES)
            if (!LAV_PUSH(arena, &lines, take_fitting(&value))) return lines;
    if (lines.count > MOST_LINES) lines.items[MOST_LINES] = LAV_STR("…");
    return lines;
}

static void add_row(LavGrid *grid, const LavComparedRow *row) {
    LavEndValues left = wrap(grid->arena, row->ends[0]), right = wrap(grid->arena, row->ends[1]);
    for (size_t i = 0; i < left.count || i < right.count; i++) {
        lav_grid_add(grid, lav_str(i ? "" : row->name));
        lav_grid_add(grid, i < left.count ? left.items[i] : LAV_STR(""));
        lav_grid_add(grid, lav_str(!i && lav_ends_agree(row) ? "=" : ""));
        lav_grid_add(grid, i < right.count ? right.items[i] : LAV_STR(""));
    }
}

static void write_comparison(const LavEndComparison *c, LavBuf *out) {
    const char *heading[] = {"", c->headings[0], "", c->headings[1]};
    LavGrid grid = lav_grid(c->arena, LAV_COUNT(heading));
    for (size_t i = 0; i < LAV_COUNT(heading); i++) lav_grid_add(&grid, lav_str(heading[i]));
    LAV_EACH (row, c->rows) add_row(&grid, row);
    lav_buf_putc(out, '\n');
    lav_grid_write(&grid, "  ", true, out);
}

static void write_fact(LavBuf *out, const char *key, const char *value) {
    if (!value) return;
    lav_buf_printf(out, "  %-10s", key);
    lav_display(out, lav_str(value));
    lav_buf_putc(out, '\n');
}

static void write_link(LavArena *arena, const LavModel *model, const LavLinkRecord *link, const LavFlag *flag,
                       LavBuf *out) {
    LavEnds ends = link->ends;
    lav_buf_printf(out, "link %.*s", LAV_SHORT_ID, link->id);
    if (!isnan(link->score)) {
        lav_buf_puts(out, ", score ");
        lav_buf_add(out, lav_score_term(arena, link->score).text);
    }
    lav_buf_putc(out, '\n');
    write_fact(out, "left",
               ends.attribute ? lav_format(arena, "%s.%s", lav_local_name(ends.left), ends.attribute)
                              : lav_link_name(arena, model, ends.left));
    write_fact(out, "right", lav_link_name(arena, model, ends.right));
    write_fact(out, "evidence", lav_evidence_gist(arena, link->evidence));
    if (lav_link_state(link) != LAV_LINK_PROPOSED) write_fact(out, "state", lav_state_name(lav_link_state(link)));
    if (flag) write_fact(out, "flag", lav_flag_text(arena, model, *flag, false));
}

LavStatus lav_describe_links(LavArena *arena, LavLinker *linker, LavLinkNames names, LavBuf *out, LavError **err) {
    LavLinkList links;
    LAV_TRY(lav_book_read(&linker->book, err));
    LAV_TRY(lav_find_links(arena, linker, names, LAV_DEPTH_FACTS, &links, err));
    LavMap flags = lav_flag_links(arena, linker, links);
    LAV_EACH (link, links) {
        LavEndComparison c = {.arena = arena, .linker = linker, .most = MOST_LINES + 1};
        LAV_TRY(lav_compare_ends(&c, link->ends, err));
        if (link_index) lav_buf_putc(out, '\n');
        write_link(arena, linker->model, link, lav_map_get(&flags, link->key), out);
        write_comparison(&c, out);
    }
    return lav_arena_status(arena, err);
}
