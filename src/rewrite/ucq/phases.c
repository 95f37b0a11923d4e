/* The three phases of the rewriting, as they are shown. */
#include "rewrite/ucq/page.h"

enum { MOST_SETS = 1000 };

/* A subject or a relation's object, with its type and features. */
typedef struct {
    size_t joint;
    const char *name;
    const LavConcept *concept; /* NULL if nothing tells */
    LavTriples triples;
    LavTexts features;
} Node;
typedef LAV_VEC(Node) Nodes;

static bool is_relation(const LavPage *page, const LavDemand *demand) {
    return !lav_triple_is_typing(demand->triple) &&
           lav_model_has_relation_as(page->model, demand->triple->predicate.term.text);
}

static const LavConcept *concept_at(const LavPage *page, const LavDemand *demand, LavTripleEnd side) {
    if (lav_triple_is_typing(demand->triple))
        return lav_model_concept_as(page->model, demand->triple->object.term.text);
    LAV_EACH (quad, demand->quads)
        if (lav_quad_maker(quad, side)->instance) return lav_instance_concept(lav_quad_maker(quad, side)->instance);
    return NULL;
}

static Nodes nodes_of(const LavPage *page, const LavSupply *supply) {
    Nodes nodes = {0};
    LAV_EACH (joint, supply->joints) {
        Node node = {.joint = joint_index, .name = lav_page_slot(page, joint.slot)};
        bool is_node = false;
        LAV_EACH (end, joint.ends) {
            const LavDemand *demand = &supply->demands.items[end.triple];
            bool related = is_relation(page, demand);
            if (!related && end.side == LAV_OBJECT) continue;
            is_node = true;
            if (!node.concept) node.concept = concept_at(page, demand, end.side);
            if (related) continue;
            LAV_PUSH(page->arena, &node.triples, *demand->triple);
            if (!lav_triple_is_typing(demand->triple))
                LAV_PUSH(page->arena, &node.features, lav_page_property(page, demand->triple));
        }
        if (is_node) LAV_PUSH(page->arena, &nodes, node);
    }
    return nodes;
}

static LavTexts key_of(const LavPage *page, const Node *node) {
    LavTexts names = {0};
    if (!node->concept) return names;
    LAV_EACH (part, node->concept->key) LAV_PUSH(page->arena, &names, part.name);
    return names;
}

static void begin_row(LavPage *page, const char *label, size_t widest) {
    lav_buf_printf(&page->text, "  %s", label);
    lav_page_pad(page, widest + 4);
}

static size_t wider(size_t width, const char *text) {
    return lav_text_width(text) > width ? lav_text_width(text) : width;
}

static void write_expansion(LavPage *page, const Node *node) {
    LavTexts key = key_of(page, node), added = {0};
    LAV_EACH (part, key) {
        bool listed = false;
        LAV_EACH (feature, node->features) listed |= lav_same_text(feature, part);
        if (!listed) LAV_PUSH(page->arena, &added, part);
    }
    lav_page_flow(page, node->features, ",");
    if (node->features.count) lav_buf_putc(&page->text, ' ');
    if (added.count) {
        lav_buf_printf(&page->text, "+ %s\n", lav_page_join(page, added, ", "));
    } else if (key.count) {
        lav_buf_puts(&page->text, "(has its key)\n");
    } else {
        lav_buf_puts(&page->text, node->concept ? "(no key, so it stays in one wrapper)\n" : "(unknown)\n");
    }
}

static const char *set_text(const LavPage *page, const LavWrappers *set) {
    LavTexts names = {0};
    LAV_EACH (wrapper, *set) LAV_PUSH(page->arena, &names, wrapper->id.name);
    return lav_page_format(page, "{%s}", lav_page_join(page, names, ", "));
}

static void write_list(LavPage *page, LavTexts shown, size_t count, const char *mark) {
    if (count > shown.count)
        LAV_PUSH(page->arena, &shown,
                 count > MOST_SETS ? "… and many more" : lav_page_format(page, "… and %zu more", count - shown.count));
    if (!count) lav_buf_puts(&page->text, "none");
    lav_page_flow(page, shown, mark);
    lav_buf_putc(&page->text, '\n');
}

static void write_sets(LavPage *page, const Node *node) {
    LavUcq *ucq = NULL;
    LavOp bgp = {.kind = LAV_OP_BGP, .triples = node->triples};
    if (!node->triples.count || lav_ucq_new(page->arena, page->model, &bgp, &ucq, NULL) != LAV_OK) {
        lav_buf_puts(&page->text, "any that supplies its relations\n");
        return;
    }
    LavTexts shown = {0};
    size_t count = 0;
    for (const LavWrappers *set; count <= MOST_SETS && (set = lav_ucq_next(ucq)); count++)
        if (count < MOST_SETS && lav_page_has_room(page, count)) LAV_PUSH(page->arena, &shown, set_text(page, set));
    write_list(page, shown, count, "");
}

static const char *relation_label(const LavPage *page, const LavTriple *triple) {
    return lav_page_format(page, "%s -%s-> %s", lav_page_slot(page, triple->subject), lav_page_property(page, triple),
                           lav_page_slot(page, triple->object));
}

/* Each supplier with the attributes that hold the two keys. */
static void write_relation(LavPage *page, const LavDemand *demand) {
    LavTexts shown = {0};
    LAV_EACH (quad, demand->quads) {
        if (!lav_page_has_room(page, quad_index)) break;
        const char *from = lav_page_tuple(page, (LavReading){NULL, quad->wrapper, quad->subject});
        const char *to = lav_page_tuple(page, (LavReading){NULL, quad->wrapper, quad->object});
        LAV_PUSH(page->arena, &shown, lav_page_format(page, "%s(%s → %s)", quad->wrapper->id.name, from, to));
    }
    write_list(page, shown, demand->quads.count, ",");
}

static void write_join_keys(LavPage *page, Nodes nodes, const LavDemand *demand) {
    LavTexts keys = {0};
    for (LavTripleEnd side = LAV_SUBJECT; side < LAV_SIDES; side++) {
        if (side == LAV_OBJECT && demand->joints[side] == demand->joints[LAV_SUBJECT]) break;
        LAV_EACH (node, nodes) {
            if (node.joint != demand->joints[side]) continue;
            const char *key = lav_page_join(page, key_of(page, &node), ", ");
            if (*key) LAV_PUSH(page->arena, &keys, lav_page_format(page, "%s(%s)", node.name, key));
        }
    }
    lav_buf_printf(&page->text, "%s%s\n", keys.count ? "joined on " : "with no key to join on",
                   lav_page_join(page, keys, " and "));
}

static void write_relations(LavPage *page, const LavSupply *supply, Nodes nodes) {
    size_t widest = 0;
    LAV_EACH (demand, supply->demands)
        if (is_relation(page, &demand)) widest = wider(widest, relation_label(page, demand.triple));
    if (!widest) lav_buf_puts(&page->text, "  There are no relations to follow.\n");
    LAV_EACH (demand, supply->demands) {
        if (!is_relation(page, &demand)) continue;
        begin_row(page, relation_label(page, demand.triple), widest);
        write_relation(page, &demand);
        begin_row(page, "", widest);
        write_join_keys(page, nodes, &demand);
    }
}

void lav_page_phases(LavPage *page, const LavSupply *supply) {
    Nodes nodes = nodes_of(page, supply);
    size_t widest = 0;
    LAV_EACH (node, nodes) widest = wider(widest, node.name);

    lav_buf_puts(&page->text, "\n1. Expansion: each concept gets its key\n");
    LAV_EACH (node, nodes) {
        begin_row(page, node.name, widest);
        write_expansion(page, &node);
    }
    lav_buf_puts(&page->text,
                 "\n2. Intra-concept generation: the sets of wrappers that supply each concept's features\n");
    LAV_EACH (node, nodes) {
        begin_row(page, node.name, widest);
        write_sets(page, &node);
    }
    lav_buf_puts(&page->text, "\n3. Inter-concept generation: the wrappers that supply each relation\n");
    write_relations(page, supply, nodes);
}
