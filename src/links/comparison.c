#include "links/comparison.h"

#include "links/sides.h"
#include "links/wording.h"

enum { MOST_SAMPLES = 5 };

static int by_text(const void *a, const void *b) {
    return lav_str_compare(*(const LavStr *)a, *(const LavStr *)b);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(LavComparedRow *const *)a)->name, (*(LavComparedRow *const *)b)->name);
}

/* NULL if there is no memory. */
static LavComparedRow *row_named(LavEndComparison *c, const char *name) {
    LAV_EACH (row, c->rows)
        if (lav_same_text(row->name, name)) return row;
    LavComparedRow *row = name ? LAV_NEW(c->arena, LavComparedRow) : NULL;
    if (row) row->name = name;
    return row && LAV_PUSH(c->arena, &c->rows, row) ? row : NULL;
}

static void add_once(LavArena *arena, LavEndValues *cell, LavStr value, size_t most) {
    if (cell->count >= most) return;
    LAV_EACH (known, *cell)
        if (lav_str_equal(known, value)) return;
    LAV_PUSH(arena, cell, lav_str_copy(arena, value));
}

/* Instances */

static void add_facts(LavEndComparison *c, size_t end, const LavNode *node) {
    for (const LavNodeFact *fact = node->facts; fact; fact = fact->next) {
        if (fact->predicate->is_local_key) continue;
        const char *label = fact->object ? lav_node_label(c->arena, fact->object) : NULL;
        LavComparedRow *row = row_named(c, lav_local_name(fact->predicate->iri));
        LavStr value = label ? lav_str(label) : fact->object ? fact->object->name : fact->value;
        if (row) add_once(c->arena, &row->ends[end], value, c->most);
    }
}

static void add_instance(LavEndComparison *c, size_t end, const char *iri) {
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
    LavEndValues *cell;
} Sampling;

static void sample_value(void *context, uint32_t instance, uint32_t attribute, LavStr text) {
    Sampling *s = context;
    (void)instance;
    if (attribute == s->attribute) add_once(s->arena, s->cell, text, MOST_SAMPLES);
}

static LavStatus sample_attribute(const LavEndComparison *c, LavEnds ends, LavEndValues *cell, LavError **err) {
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

static LavStatus sample_feature(const LavEndComparison *c, LavEnds ends, LavEndValues *cell, LavError **err) {
    LavCensus *census = &c->linker->census;
    const LavWrapper *wrapper = lav_link_wrapper(c->linker->model, ends);
    const LavFeature *feature = lav_link_feature(c->linker->model, ends.right);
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

/* Both */

static LavStatus add_rows(LavEndComparison *c, LavEnds ends, LavError **err) {
    if (!ends.attribute) {
        add_instance(c, 0, ends.left);
        add_instance(c, 1, ends.right);
        LAV_SORT(c->rows, by_name);
        return LAV_OK;
    }
    LavComparedRow *row = row_named(c, "some values");
    if (!row) return lav_fail_nomem(err);
    c->headings[0] = ends.attribute;
    c->headings[1] = lav_local_name(ends.right);
    LAV_TRY(sample_attribute(c, ends, &row->ends[0], err));
    return sample_feature(c, ends, &row->ends[1], err);
}

LavStatus lav_compare_ends(LavEndComparison *comparison, LavEnds ends, LavError **err) {
    LAV_TRY(add_rows(comparison, ends, err));
    LAV_EACH (row, comparison->rows) {
        LAV_SORT(row->ends[0], by_text);
        LAV_SORT(row->ends[1], by_text);
    }
    return lav_arena_status(comparison->arena, err);
}

bool lav_ends_agree(const LavComparedRow *row) {
    LavEndValues left = row->ends[0], right = row->ends[1];
    for (size_t i = 0; i < left.count && i < right.count; i++)
        if (!lav_str_equal(left.items[i], right.items[i])) return false;
    return left.count == right.count;
}
