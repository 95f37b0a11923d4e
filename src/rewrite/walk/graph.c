/* Building a walk, and writing it down again. */
#include "rewrite/walk/graph.h"

#include "rewrite/walk/lookup.h"

LavWalkNode *lav_walk_node(LavWalk *walk, const LavConcept *concept, const char *alias, LavWhere where) {
    LAV_EACH (node, walk->nodes)
        if (node->concept == concept && lav_same_text(node->alias, alias)) return node;
    LavWalkNode made = {.concept = concept, .alias = alias, .where = where};
    LavWalkNode *node = concept ? lav_memdup(walk->arena, &made, sizeof made) : NULL;
    return node && LAV_PUSH(walk->arena, &walk->nodes, node) ? node : NULL;
}

LavWalkStep *lav_walk_step(LavWalk *walk, LavWalkStep step) {
    LavWalkStep *copy = step.node ? lav_memdup(walk->arena, &step, sizeof step) : NULL;
    return copy && LAV_PUSH(walk->arena, &walk->steps, copy) ? copy : NULL;
}

LavWalkStep *lav_walk_visit(LavWalk *walk, LavWalkNode *node) {
    LAV_EACH (step, walk->steps)
        if (step->node == node) return step;
    return node ? lav_walk_step(walk, (LavWalkStep){.node = node, .where = node->where}) : NULL;
}

LavWalkStep *lav_walk_link(LavWalk *walk, LavWalkNode *from, const LavRelation *relation, LavWalkNode *to,
                           LavWhere where) {
    if (!from || !to) return NULL;
    const LavWalkNode *last = walk->steps.count ? walk->steps.items[walk->steps.count - 1]->node : NULL;
    if (last != from && last != to && !lav_walk_step(walk, (LavWalkStep){.node = from, .where = where})) return NULL;
    bool backward = last == to && last != from;
    return lav_walk_step(walk, (LavWalkStep){.before = backward ? to : from,
                                             .relation = relation,
                                             .backward = backward,
                                             .node = backward ? from : to,
                                             .where = where});
}

LavWalkColumn *lav_walk_column(LavWalk *walk, LavWalkColumn column) {
    LavWalkColumn *copy = column.step ? lav_memdup(walk->arena, &column, sizeof column) : NULL;
    return copy && LAV_PUSH(walk->arena, &walk->columns, copy) ? copy : NULL;
}

bool lav_walk_gathers(const LavWalk *walk) {
    LAV_EACH (column, walk->columns)
        if (column->need == LAV_NEED_GATHERED) return true;
    return false;
}

bool lav_walk_groups_by(const LavWalk *walk, const LavWalkNode *node) {
    LAV_EACH (column, walk->columns)
        if (column->step->node == node && column->need != LAV_NEED_GATHERED) return true;
    return false;
}

static void write_features(LavBuf *out, const LavWalk *walk, const LavWalkStep *step) {
    bool any = false;
    LAV_EACH (column, walk->columns) {
        if (column->step != step) continue;
        lav_buf_puts(out, any ? ", " : "(");
        lav_spell_feature(out, walk, step->node->concept, column->feature);
        lav_buf_puts(out, lav_need_mark(column->need));
        any = true;
    }
    if (any) lav_buf_putc(out, ')');
}

void lav_walk_write_paths(LavBuf *out, const LavWalk *walk, const char *separator) {
    LAV_EACH (step, walk->steps) {
        if (step->relation) {
            lav_spell_arrow(out, walk, step->relation, step->backward, step->optional);
        } else if (step_index) {
            lav_buf_puts(out, separator);
        }
        lav_spell_node(out, walk, step->node->concept, step->node->alias);
        write_features(out, walk, step);
    }
}

void lav_walk_write(LavBuf *out, const LavWalk *walk, const char *separator) {
    const LavModifiers *modifiers = &walk->modifiers;
    lav_walk_write_paths(out, walk, separator);
    LAV_EACH (clause, modifiers->conditions) lav_buf_printf(out, "%swhere %.*s", separator, LAV_STR_ARGS(clause.text));
    if (modifiers->order.count) lav_buf_printf(out, "%sorder by", separator);
    LAV_EACH (clause, modifiers->order) lav_buf_printf(out, " %.*s", LAV_STR_ARGS(clause.text));
    if (modifiers->limit >= 0) lav_buf_printf(out, "%slimit %lld", separator, (long long)modifiers->limit);
    if (modifiers->offset >= 0) lav_buf_printf(out, "%soffset %lld", separator, (long long)modifiers->offset);
}
