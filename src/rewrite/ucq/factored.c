/* The factored plan, as it is shown: for each triple the union of its suppliers, renamed to the triple's variables, and
 * the natural join of those unions. */
#include "rewrite/supply.h"
#include "rewrite/ucq/page.h"

enum { MARGIN = 4, STEP = 4 };

typedef struct {
    LavPage *page;
    LavWrappers rivals;   /* those that supply a triple along with another release of their source */
    LavProperties ranked; /* by lav:prefer */
    LavConcepts linked;   /* the owners of the keys that have local ids or links */
} Plan;

static bool has_maker(const LavDemand *demand, LavTripleEnd side, const LavMaker *maker) {
    LAV_EACH (quad, demand->quads)
        if (lav_quad_maker(quad, side) == maker) return true;
    return false;
}

/* A typing says nothing new if every supplier of some other triple of its subject gives that type too. */
static bool is_implied(const LavSupply *supply, const LavDemand *typing) {
    if (typing->joints[LAV_OBJECT] != LAV_NONE) return false;
    LAV_EACH (end, supply->joints.items[typing->joints[LAV_SUBJECT]].ends) {
        const LavDemand *other = &supply->demands.items[end.triple];
        bool implies = !lav_triple_is_typing(other->triple) && other->quads.count;
        LAV_EACH (quad, other->quads)
            implies = implies && has_maker(typing, LAV_SUBJECT, lav_quad_maker(quad, end.side));
        if (implies) return true;
    }
    return false;
}

static bool is_loop(const LavTriple *triple) {
    return triple->subject.is_var && triple->object.is_var && triple->subject.var == triple->object.var;
}

static const char *renaming(const LavPage *page, const LavTriple *triple) {
    LavSlot slots[] = {triple->subject, triple->predicate, is_loop(triple) ? (LavSlot){0} : triple->object};
    LavTexts names = {0};
    for (size_t i = 0; i < LAV_COUNT(slots); i++)
        if (slots[i].is_var) LAV_PUSH(page->arena, &names, lav_page_slot(page, slots[i]));
    return lav_page_format(page, "ρ[%s]", lav_page_join(page, names, ", "));
}

static const char *supplier(const LavPage *page, const LavDemand *demand, const LavQuad *quad) {
    LavTexts columns = {0}, conditions = {0};
    for (LavTripleEnd side = LAV_SUBJECT; side < LAV_SIDES; side++) {
        LavSlot slot = side == LAV_SUBJECT ? demand->triple->subject : demand->triple->object;
        LavReading reading = {NULL, quad->wrapper, lav_quad_maker(quad, side)};
        if (side == LAV_OBJECT && demand->triple->predicate.is_var)
            LAV_PUSH(page->arena, &columns, lav_page_tuple(page, (LavReading){NULL, quad->wrapper, quad->predicate}));
        if (side == LAV_OBJECT && is_loop(demand->triple)) {
            const char *subject = lav_page_tuple(page, (LavReading){NULL, quad->wrapper, quad->subject});
            LAV_PUSH(page->arena, &conditions,
                     lav_page_format(page, "%s = %s", subject, lav_page_tuple(page, reading)));
        } else if (slot.is_var) {
            LAV_PUSH(page->arena, &columns, lav_page_tuple(page, reading));
        } else if (reading.maker->kind != LAV_MAKER_CONSTANT) {
            LAV_PUSH(page->arena, &conditions, lav_page_equals(page, reading, slot.term));
        }
    }
    const char *rows = quad->wrapper->id.name;
    if (conditions.count) rows = lav_page_format(page, "σ[%s](%s)", lav_page_join(page, conditions, " ∧ "), rows);
    return lav_page_format(page, "Π[%s](%s)", lav_page_join(page, columns, ", "), rows);
}

static void write_union(LavPage *page, const LavDemand *demand) {
    LavTexts terms = {0};
    LAV_EACH (quad, demand->quads) {
        if (!lav_page_has_room(page, quad_index)) {
            LAV_PUSH(page->arena, &terms, lav_page_format(page, "∪ … %zu more", demand->quads.count - quad_index));
            break;
        }
        LAV_PUSH(page->arena, &terms,
                 lav_page_format(page, "%s%s", quad_index ? "∪ " : "", supplier(page, demand, quad)));
    }
    lav_buf_puts(&page->text, terms.count ? "(" : "(∅");
    lav_page_stack(page, terms, 2);
    lav_buf_putc(&page->text, ')');
}

static void note_rivals(Plan *plan, const LavDemand *demand) {
    if (lav_triple_is_typing(demand->triple)) return;
    LAV_EACH (quad, demand->quads) {
        const LavWrapper *wrapper = quad->wrapper;
        LAV_EACH (other, demand->quads) {
            if (other->wrapper->source != wrapper->source || other->wrapper->release == wrapper->release) continue;
            LAV_PUSH_NEW(plan->page->arena, &plan->rivals, wrapper);
            break;
        }
    }
}

static bool has_local_ids(const LavConcept *concept) {
    LAV_EACH (part, concept->key)
        if (part.feature->local_in.count) return true;
    return false;
}

static void note_links(Plan *plan, const LavDemand *demand) {
    LavArena *arena = plan->page->arena;
    LAV_EACH (quad, demand->quads) {
        if (lav_property_is_ranked(quad->property, LAV_CONFLICTS_LATEST))
            LAV_PUSH_NEW(arena, &plan->ranked, quad->property);
        for (LavTripleEnd side = LAV_SUBJECT; side < LAV_SIDES; side++) {
            const LavInstance *instance = lav_quad_maker(quad, side)->instance;
            const LavConcept *owner = instance ? lav_instance_concept(instance)->key_owner : NULL;
            if (owner && (owner->space->link_digest || has_local_ids(owner))) LAV_PUSH_NEW(arena, &plan->linked, owner);
        }
    }
}

static void begin_operand(LavPage *page, size_t indent, const char *sign) {
    lav_buf_putc(&page->text, '\n');
    lav_page_pad(page, indent);
    lav_buf_printf(&page->text, "%s ", sign);
}

/* `sign` goes before the first union. */
static void write_bgp(Plan *plan, const LavOp *bgp, size_t indent, const char *sign) {
    LavPage *page = plan->page;
    LavSupply supply = lav_supply(page->arena, page->model, bgp->triples);
    if (lav_arena_failed(page->arena)) return;
    size_t widest = 0;
    LAV_EACH (demand, supply.demands) {
        size_t width = is_implied(&supply, &demand) ? 0 : lav_text_width(renaming(page, demand.triple));
        if (width > widest) widest = width;
    }
    LAV_EACH (demand, supply.demands) {
        if (is_implied(&supply, &demand)) continue;
        begin_operand(page, indent, sign);
        lav_buf_puts(&page->text, renaming(page, demand.triple));
        lav_page_pad(page, indent + 2 + widest + 1);
        write_union(page, &demand);
        note_rivals(plan, &demand);
        note_links(plan, &demand);
        sign = "⋈";
    }
}

static void write_part(Plan *plan, const LavOp *op, size_t indent) {
    LavPage *page = plan->page;
    LAV_VEC(const LavOp *) optionals = {0};
    for (; op->left && op->kind == LAV_OP_LEFT_JOIN; op = op->left) LAV_PUSH(page->arena, &optionals, op->right);
    write_bgp(plan, op, indent, " ");
    while (optionals.count) {
        const LavOp *optional = optionals.items[--optionals.count];
        if (optional->kind == LAV_OP_BGP && optional->triples.count == 1) {
            write_bgp(plan, optional, indent, "⟕");
        } else {
            begin_operand(page, indent, "⟕");
            lav_buf_putc(&page->text, '(');
            write_part(plan, optional, indent + STEP);
            begin_operand(page, indent, " ");
            lav_buf_putc(&page->text, ')');
        }
    }
}

static const char *var_list(const LavPage *page, LavVars vars) {
    LavTexts names = {0};
    LAV_EACH (var, vars) LAV_PUSH(page->arena, &names, page->query->algebra->var_names.items[var]);
    return lav_page_join(page, names, ", ");
}

static void write_expr(LavPage *page, const LavExpr *expr) {
    const LavAlgebra *algebra = page->query->algebra;
    lav_expr_write(&page->text, expr, algebra->var_names.items, &algebra->prefixes);
}

/* In a walk's algebra only a gathered cell is an EXTEND, and it is shown with the GROUP below it. */
static void write_operator(LavPage *page, const LavOp *op, LavVars gathered) {
    LavBuf *text = &page->text;
    switch (op->kind) {
    case LAV_OP_PROJECT: lav_buf_printf(text, "Π[%s]", var_list(page, op->vars)); break;
    case LAV_OP_DISTINCT: lav_buf_puts(text, "δ"); break;
    case LAV_OP_GROUP:
        lav_buf_printf(text, "γ[%s%sgather %s]", var_list(page, op->vars), op->vars.count ? "; " : "",
                       var_list(page, gathered));
        break;
    case LAV_OP_FILTER:
        lav_buf_puts(text, "σ[");
        write_expr(page, op->expr);
        lav_buf_putc(text, ']');
        break;
    case LAV_OP_ORDER:
        LAV_EACH (key, op->order) {
            lav_buf_puts(text, key_index ? ", " : "τ[");
            write_expr(page, key.expr);
            if (key.descending) lav_buf_puts(text, " descending");
        }
        lav_buf_putc(text, ']');
        break;
    default:
        if (op->limit >= 0) lav_buf_printf(text, "limit[%lld]%s", (long long)op->limit, op->offset ? " " : "");
        if (op->offset) lav_buf_printf(text, "offset[%lld]", (long long)op->offset);
    }
}

static void write_precedence(const Plan *plan, const LavSource *source) {
    LavPage *page = plan->page;
    LavTexts names = {0};
    for (size_t i = source->wrappers.count; i-- > 0;) {
        const LavWrapper *wrapper = source->wrappers.items[i];
        if (!LAV_CONTAINS(plan->rivals, wrapper)) continue;
        if (!lav_page_has_room(page, names.count)) {
            LAV_PUSH(page->arena, &names, "…");
            break;
        }
        LAV_PUSH(page->arena, &names,
                 lav_page_format(page, "%s%s", wrapper->id.name, wrapper->replaces ? " (the whole truth)" : ""));
    }
    if (!names.count) return;
    lav_buf_printf(&page->text, "    %s: ", source->name);
    lav_page_flow(page, names, ", then");
    lav_buf_putc(&page->text, '\n');
}

static void write_conflicts(const Plan *plan, LavConflicts conflicts) {
    LavBuf *text = &plan->page->text;
    if (!plan->rivals.count) return;
    if (conflicts == LAV_CONFLICTS_KEEP) {
        lav_buf_puts(text, "\n  Where releases disagree, all their values are kept (--conflicts keep).\n");
        return;
    }
    lav_buf_puts(text,
                 "\n  Where a source's releases disagree, the newest that has a value wins (--conflicts latest).\n");
    LAV_EACH (source, plan->page->model->sources) write_precedence(plan, source);
}

static bool stands_at(const LavProperty *property, const LavSource *source, size_t standing) {
    LAV_EACH (quad, property->quads)
        if (quad->wrapper->source == source) return quad->standing == standing;
    return false;
}

static void write_preferences(const Plan *plan) {
    LavPage *page = plan->page;
    if (plan->ranked.count)
        lav_buf_puts(&page->text, "\n  Where sources disagree, the first that has a value wins (lav:prefer).\n");
    LAV_EACH (property, plan->ranked) {
        LavTexts order = {0};
        for (size_t standing = page->model->sources.count + 1; standing-- > 0;) {
            LavTexts equals = {0};
            LAV_EACH (source, page->model->sources)
                if (stands_at(property, source, standing)) LAV_PUSH(page->arena, &equals, source->name);
            if (equals.count) LAV_PUSH(page->arena, &order, lav_page_join(page, equals, " and "));
        }
        lav_buf_printf(&page->text, "    %s: ", lav_local_name(property->predicate));
        lav_page_flow(page, order, ", then");
        lav_buf_putc(&page->text, '\n');
    }
}

static void write_links(const Plan *plan) {
    LavBuf *text = &plan->page->text;
    if (plan->linked.count) lav_buf_puts(text, "\n  Keys are compared through the accepted links.\n");
    LAV_EACH (concept, plan->linked) {
        lav_buf_printf(text, "    %s: ", concept->id.name);
        if (concept->clusters) {
            lav_buf_printf(text, "%zu linked instance%s\n", concept->clusters, concept->clusters == 1 ? "" : "s");
        } else {
            lav_buf_puts(text, concept->space->link_digest
                                   ? "its key follows the linked instances that it holds\n"
                                   : "none so far, so its local ids join only within their source\n");
        }
    }
}

static void write_notes(const Plan *plan, LavConflicts conflicts) {
    write_links(plan);
    write_conflicts(plan, conflicts);
    if (conflicts == LAV_CONFLICTS_LATEST) write_preferences(plan);
}

static const char heading[] = "\nWhat runs is the factored plan: a join of unions, one for each feature and relation\n";

void lav_page_walk_plan(LavPage *page, LavConflicts conflicts) {
    Plan plan = {.page = page};
    LavVars gathered = {0};
    const LavOp *op = page->query->algebra->op;
    lav_buf_puts(&page->text, heading);
    for (const char *before = "  "; op->left && op->kind != LAV_OP_LEFT_JOIN; op = op->left) {
        if (op->kind == LAV_OP_EXTEND) LAV_PUSH(page->arena, &gathered, op->var);
        if (op->kind == LAV_OP_EXTEND || op->kind == LAV_OP_JOIN) continue;
        lav_buf_puts(&page->text, before);
        write_operator(page, op, gathered);
        before = "\n  ";
    }
    lav_buf_puts(&page->text, " (");
    write_part(&plan, op, MARGIN);
    lav_buf_puts(&page->text, "\n  )\n");
    write_notes(&plan, conflicts);
}

void lav_page_pattern_plans(LavPage *page, const LavOp *const *bgps, size_t count, LavConflicts conflicts) {
    Plan plan = {.page = page};
    lav_buf_puts(&page->text, heading);
    for (size_t i = 0; i < count; i++) {
        lav_buf_printf(&page->text, "  The pattern at line %u (", bgps[i]->triples.items[0].where.line);
        write_bgp(&plan, bgps[i], MARGIN, " ");
        lav_buf_puts(&page->text, "\n  )\n");
    }
    write_notes(&plan, conflicts);
}
