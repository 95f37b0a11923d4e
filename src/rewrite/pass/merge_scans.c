/* merge-scans: two scans of a table that are joined on its key are one, so a star of triples is one scan. */
#include "rewrite/pass/keys.h"

const LavRel *lav_merge_scans(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_JOIN) return rel;
    LavRel join = {.kind = LAV_REL_JOIN, .scalars = rel->scalars};
    LAV_EACH (input, rel->inputs) {
        if (lav_builder_stopped(c->b)) return rel;
        size_t twin = 0;
        while (twin < join.inputs.count && !lav_same_row(c->b, join.scalars, join.inputs.items[twin], input)) twin++;
        if (twin == join.inputs.count) {
            LAV_PUSH(c->arena, &join.inputs, input);
        } else {
            join.inputs.items[twin] = lav_scan_with(c->b, join.inputs.items[twin], input->defs);
            join.scalars = lav_tidy_conditions(c->b, join.scalars, join.inputs.items[twin]);
        }
    }
    return join.inputs.count == rel->inputs.count ? rel : lav_from_join(c->b, join);
}
