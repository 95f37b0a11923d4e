/* One conjunctive query in relational algebra: Π[columns](σ[constants](a ⋈[keys] b …)). */
#include "rewrite/ucq/page.h"

typedef struct {
    LavPage *page;
    const LavSupply *supply;
    LavConjunctive query;
    const char **atom_names; /* NULL until the atom is joined */
    LAV_VEC(const LavWrapper *) joined;
    LavReading *readings; /* for each joint, the first; its maker is NULL until then */
    LavTexts operands, selections;
} Formula;

static bool is_read(const Formula *formula, size_t joint) {
    return joint != LAV_NONE && formula->readings[joint].maker;
}

/* A triple of the atom to join next: one that meets those so far, if there is one. LAV_NONE after the last. */
static size_t next_triple(const Formula *formula) {
    size_t apart = LAV_NONE;
    LAV_EACH (demand, formula->supply->demands) {
        if (formula->atom_names[formula->query.atoms[demand_index]]) continue;
        if (is_read(formula, demand.joints[LAV_SUBJECT]) || is_read(formula, demand.joints[LAV_OBJECT]))
            return demand_index;
        if (apart == LAV_NONE) apart = demand_index;
    }
    return apart;
}

static void read_joint(Formula *formula, size_t joint, LavReading reading, LavTexts *join_conditions) {
    const LavPage *page = formula->page;
    LavSlot slot = formula->supply->joints.items[joint].slot;
    LavReading *first = &formula->readings[joint];
    if (!first->maker) {
        *first = reading;
        if (!slot.is_var)
            lav_texts_add_new(page->arena, &formula->selections, lav_page_equals(page, reading, slot.term));
    } else if (first->atom != reading.atom || first->maker != reading.maker) {
        lav_texts_add_new(
            page->arena, first->atom == reading.atom ? &formula->selections : join_conditions,
            lav_page_format(page, "%s = %s", lav_page_tuple(page, *first), lav_page_tuple(page, reading)));
    }
}

/* A wrapper's later atoms get a prime each. */
static const char *name_atom(Formula *formula, const LavWrapper *wrapper) {
    const char *name = wrapper->id.name;
    LAV_EACH (earlier, formula->joined)
        if (earlier == wrapper) name = lav_page_format(formula->page, "%s′", name);
    LAV_PUSH(formula->page->arena, &formula->joined, wrapper);
    return name;
}

static void join_atom(Formula *formula, size_t atom, const LavWrapper *wrapper) {
    const LavPage *page = formula->page;
    const char *name = formula->atom_names[atom] = name_atom(formula, wrapper);
    LavTexts conditions = {0};
    LAV_EACH (demand, formula->supply->demands) {
        for (LavTripleEnd side = LAV_SUBJECT; side < LAV_SIDES; side++) {
            if (formula->query.atoms[demand_index] != atom || demand.joints[side] == LAV_NONE) continue;
            LavReading reading = {name, wrapper, lav_quad_maker(formula->query.quads[demand_index], side)};
            read_joint(formula, demand.joints[side], reading, &conditions);
        }
    }
    const char *operand = name == wrapper->id.name ? name : lav_page_format(page, "ρ[%s](%s)", name, wrapper->id.name);
    if (conditions.count) {
        operand = lav_page_format(page, "⋈[%s] %s", lav_page_join(page, conditions, " ∧ "), operand);
    } else if (formula->operands.count) {
        operand = lav_page_format(page, "× %s", operand);
    }
    LAV_PUSH(page->arena, &formula->operands, operand);
}

static LavTexts projection(const Formula *formula, LavVars kept) {
    const LavPage *page = formula->page;
    LavTexts columns = {0};
    LAV_EACH (var, kept) {
        LAV_EACH (joint, formula->supply->joints) {
            if (!joint.slot.is_var || joint.slot.var != var) continue;
            const char *attributes = lav_page_tuple(page, formula->readings[joint_index]);
            LAV_PUSH(page->arena, &columns,
                     lav_page_format(page, "%s → %s", attributes, lav_page_slot(page, joint.slot)));
        }
    }
    return columns;
}

void lav_page_conjunctive(LavPage *page, const LavSupply *supply, LavConjunctive conjunctive, LavVars kept) {
    Formula formula = {.page = page,
                       .supply = supply,
                       .query = conjunctive,
                       .atom_names = LAV_NEW_ARRAY(page->arena, const char *, conjunctive.atom_count),
                       .readings = LAV_NEW_ARRAY(page->arena, LavReading, supply->joints.count)};
    if (!formula.atom_names || !formula.readings) return;
    for (size_t triple = next_triple(&formula); triple != LAV_NONE; triple = next_triple(&formula))
        join_atom(&formula, conjunctive.atoms[triple], conjunctive.quads[triple]->wrapper);

    lav_buf_puts(&page->text, "Π[");
    lav_page_flow(page, projection(&formula, kept), ",");
    lav_buf_puts(&page->text, "]\n      ");
    if (formula.selections.count)
        lav_buf_printf(&page->text, "σ[%s]\n      ", lav_page_join(page, formula.selections, " ∧ "));
    lav_buf_putc(&page->text, '(');
    lav_page_stack(page, formula.operands, 0);
    lav_buf_puts(&page->text, ")\n");
}
