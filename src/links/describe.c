/* One link, with what the sources say of its two ends side by side. */
#include "engine/format/grid.h"
#include "links/flag.h"
#include "links/list.h"
#include "links/sides.h"
#include "links/wording.h"
#include "term/cursor.h"

enum { COLUMN_WIDTH = 32, MOST_LINES = 6, MOST_SAMPLES = 5 };

typedef LAV_VEC(LavStr) Cell;

typedef struct {
    const char *name;
    Cell cells[2]; /* the values of each end */
} Row;

typedef struct {
    LavArena *arena;
    LavLinker *linker;
    const char *headings[2];
    LAV_VEC(Row *) rows;
} Comparison;

static int by_text(const void *a, const void *b) {
    return lav_str_compare(*(const LavStr *)a, *(const LavStr *)b);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(Row *const *)a)->name, (*(Row *const *)b)->name);
}

/* NULL if there is no memory. */
static Row *row_named(Comparison *c, const char *name) {
    LAV_EACH (row, c->rows)
        if (lav_same_text(row->name, name)) return row;
    Row *row = name ? LAV_NEW(c->arena, Row) : NULL;
    if (row) row->name = name;
    return row && LAV_PUSH(c->arena, &c->rows, row) ? row : NULL;
}

static void add_once(LavArena *arena, Cell *cell, LavStr value, size_t most) {
    if (cell->count >= most) return;
    LAV_EACH (known, *cell)
        if (lav_str_equal(known, value)) return;
    LAV_PUSH(arena, cell, lav_str_copy(arena, value));
}

/* Instances */

static void add_facts(Comparison *c, size_t end, const LavNode *node) {
    for (const LavNodeFact *fact = node->facts; fact; fact = fact->next) {
        if (fact->predicate->is_local_key) continue;
        const char *label = fact->object ? lav_node_label(c->arena, fact->object) : NULL;
        Row *row = row_named(c, lav_local_name(fact->predicate->iri));
        LavStr value = label ? lav_str(label) : fact->object ? fact->object->name : fact->value;
        if (row) add_once(c->arena, &row->cells[end], value, MOST_LINES + 1);
    }
}

static void add_instance(Comparison *c, size_t end, const char *iri) {
    LavBuf sources = {0};
    LAV_EACH (part, c->linker->census.parts) {
        const LavNode *node = lav_part_node(&part, iri);
        if (!node) continue;
        lav_buf_printf(&sources, "%s%s", sources.length ? ", " : "", part.source->name);
        add_facts(c, end, node);
    }
    c->headings[end] = lav_buf_finish(&sources, c->arena);
}

/* Attributes */

typedef struct {
    LavArena *arena;
    uint32_t attribute;
    Cell *cell;
} Sampling;

static void sample_value(void *context, uint32_t instance, uint32_t attribute, LavStr text) {
    Sampling *s = context;
    (void)instance;
    if (attribute == s->attribute) add_once(s->arena, s->cell, text, MOST_SAMPLES);
}

static LavStatus sample_attribute(const Comparison *c, LavEnds ends, Cell *cell, LavError **err) {
    enum { SAMPLED_ROWS = 1000 };
    const LavWrapper *wrapper = lav_link_wrapper(c->linker->model, ends);
    const LavAttribute *attribute = lav_link_attribute(c->linker->model, ends);
    LavSide *side;
    if (!attribute || !wrapper->locations.count) return LAV_OK;
    LAV_TRY(lav_side_of_wrapper(c->arena, &c->linker->census, wrapper, SAMPLED_ROWS, &side, err));
    lav_side_each_value(side, sample_value,
                        &(Sampling){c->arena, (uint32_t)LAV_INDEX_OF(wrapper->attributes, attribute), cell});
    return LAV_OK;
}

static LavStatus sample_feature(const Comparison *c, LavEnds ends, Cell *cell, LavError **err) {
    LavCensus *census = &c->linker->census;
    const LavWrapper *wrapper = lav_link_wrapper(c->linker->model, ends);
    const LavFeature *feature = lav_model_feature(c->linker->model, ends.right);
    for (size_t i = 0; feature && i < census->parts.count && cell->count < MOST_SAMPLES; i++) {
        LavSourcePart *part = &census->parts.items[i];
        if ((wrapper && part->source == wrapper->source) || !lav_source_fills(part->source, feature)) continue;
        LAV_TRY(lav_census_read(census, part, LAV_DEPTH_FACTS, err));
        LAV_EACH (node, part->nodes)
            for (const LavNodeFact *fact = node->facts; fact; fact = fact->next)
                if (fact->predicate->feature == feature) add_once(c->arena, cell, fact->value, MOST_SAMPLES);
    }
    return LAV_OK;
}

static LavStatus compare(Comparison *c, LavEnds ends, LavError **err) {
    if (!ends.attribute) {
        add_instance(c, 0, ends.left);
        add_instance(c, 1, ends.right);
        LAV_SORT(c->rows, by_name);
        return LAV_OK;
    }
    Row *row = row_named(c, "some values");
    if (!row) return lav_fail_nomem(err);
    c->headings[0] = ends.attribute;
    c->headings[1] = lav_local_name(ends.right);
    LAV_TRY(sample_attribute(c, ends, &row->cells[0], err));
    return sample_feature(c, ends, &row->cells[1], err);
}

/* Writing */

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

static Cell wrap(LavArena *arena, Cell values) {
    Cell lines = {0};
    LAV_SORT(values, by_text);
    LAV_EACH (value, values)
        while (value.length && lines.count <= MOST_LINES)
            if (!LAV_PUSH(arena, &lines, take_fitting(&value))) return lines;
    if (lines.count > MOST_LINES) lines.items[MOST_LINES] = LAV_STR("…");
    return lines;
}

static bool are_equal(Cell a, Cell b) {
    for (size_t i = 0; i < a.count && i < b.count; i++)
        if (!lav_str_equal(a.items[i], b.items[i])) return false;
    return a.count == b.count;
}

static void add_row(LavGrid *grid, const Row *row) {
    Cell left = wrap(grid->arena, row->cells[0]), right = wrap(grid->arena, row->cells[1]);
    for (size_t i = 0; i < left.count || i < right.count; i++) {
        lav_grid_add(grid, lav_str(i ? "" : row->name));
        lav_grid_add(grid, i < left.count ? left.items[i] : LAV_STR(""));
        lav_grid_add(grid, lav_str(!i && are_equal(row->cells[0], row->cells[1]) ? "=" : ""));
        lav_grid_add(grid, i < right.count ? right.items[i] : LAV_STR(""));
    }
}

static void write_comparison(const Comparison *c, LavBuf *out) {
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
        Comparison c = {.arena = arena, .linker = linker};
        LAV_TRY(compare(&c, link->ends, err));
        if (link_index) lav_buf_putc(out, '\n');
        write_link(arena, linker->model, link, lav_map_get(&flags, link->key), out);
        write_comparison(&c, out);
    }
    return lav_arena_status(arena, err);
}
