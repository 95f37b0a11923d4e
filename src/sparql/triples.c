/* Triple patterns and their abbreviations: lists of predicates and objects, blank nodes and collections. */
#include "sparql/parser.h"

typedef struct {
    LavVar var;
    const LavOp *bgp; /* the only one that may use the label */
} BlankLabel;

static LavSlot parse_node(LavParser *p, LavBlock *block, const char *role);

static LavSlot iri_slot(const char *iri) {
    return (LavSlot){.term = lav_iri(lav_str(iri))};
}

static LavSlot new_blank(LavParser *p) {
    return (LavSlot){.is_var = true, .var = lav_parser_hidden_var(p, "blank")};
}

static void add_triple(LavParser *p, LavBlock *block, LavTriple triple) {
    if (lav_parser_ok(p)) (void)LAV_PUSH(p->arena, &block->bgp->triples, triple);
}

static LavSlot parse_blank_label(LavParser *p, const LavBlock *block) {
    LavStr name = p->token.text;
    const BlankLabel *known = lav_map_get(&p->blank_labels, name);
    BlankLabel label = known ? *known : (BlankLabel){new_blank(p).var, block->bgp};
    if (!known && (known = lav_memdup(p->arena, &label, sizeof label)))
        lav_map_put(p->arena, &p->blank_labels, name, known);
    if (label.bgp != block->bgp)
        lav_parser_fail(p, LAV_ERR_SYNTAX, p->token.where, "Use a variable to join separate patterns.",
                        "the blank node _:%.*s is already used in another basic graph pattern", LAV_STR_ARGS(name));
    lav_parser_advance(p);
    return (LavSlot){.is_var = true, .var = label.var};
}

static bool at_verb(LavParser *p) {
    return p->token.kind == LAV_TOKEN_VAR || lav_parser_at_predicate(p) || lav_parser_at(p, "^") ||
           lav_parser_at(p, "!") || lav_parser_at(p, "(");
}

static void parse_verb_and_objects(LavParser *p, LavBlock *block, LavSlot subject) {
    LavTriple triple = {.subject = subject, .where = p->token.where};
    const LavPath *path = NULL;
    if (p->token.kind == LAV_TOKEN_VAR)
        triple.predicate = lav_parse_var_or_iri(p, block->scope);
    else if (block->is_template)
        triple.predicate = iri_slot(lav_parse_predicate(p));
    else
        path = lav_parse_path(p);
    if (!lav_parser_check_path(p, path, triple.where)) return;
    do {
        triple.object = parse_node(p, block, "an object");
        if (path)
            lav_block_add_path(p, block, triple, path);
        else
            add_triple(p, block, triple);
    } while (lav_parser_accept(p, ","));
}

static void parse_properties(LavParser *p, LavBlock *block, LavSlot subject) {
    parse_verb_and_objects(p, block, subject);
    while (lav_parser_accept(p, ";"))
        if (at_verb(p)) parse_verb_and_objects(p, block, subject);
}

static LavSlot parse_blank_properties(LavParser *p, LavBlock *block) {
    LavSlot node = new_blank(p);
    if (lav_parser_open(p, "[") && !lav_parser_at(p, "]")) parse_properties(p, block, node);
    lav_parser_close(p, "]");
    return node;
}

static LavSlot next_cell(LavParser *p) {
    return lav_parser_at(p, ")") ? iri_slot(LAV_RDF "nil") : new_blank(p);
}

static LavSlot parse_collection(LavParser *p, LavBlock *block) {
    lav_parser_open(p, "(");
    const LavSlot head = next_cell(p);
    for (LavSlot cell = head; cell.is_var && lav_parser_ok(p);) {
        LavWhere where = p->token.where;
        LavSlot item = parse_node(p, block, "an item or \")\""), rest = next_cell(p);
        add_triple(p, block, (LavTriple){cell, iri_slot(LAV_RDF "first"), item, where});
        add_triple(p, block, (LavTriple){cell, iri_slot(LAV_RDF "rest"), rest, where});
        cell = rest;
    }
    lav_parser_close(p, ")");
    return head;
}

static LavSlot parse_node(LavParser *p, LavBlock *block, const char *role) {
    if (p->token.kind == LAV_TOKEN_VAR) return lav_parse_var_or_iri(p, block->scope);
    if (p->token.kind == LAV_TOKEN_BLANK) return parse_blank_label(p, block);
    if (lav_parser_at(p, "[")) return parse_blank_properties(p, block);
    if (lav_parser_at(p, "(")) return parse_collection(p, block);
    if (lav_parser_at_constant(p)) return (LavSlot){.term = lav_parse_constant(p)};
    lav_parser_expected(p, role, "A term is a ?variable, a prefixed:name, an <IRI>, a \"string\" or a number.");
    return (LavSlot){0};
}

static size_t pattern_count(const LavBlock *block) {
    return block->bgp->triples.count + block->paths.count;
}

void lav_parse_triples(LavParser *p, LavBlock *block) {
    size_t count_before = pattern_count(block);
    LavSlot subject = parse_node(p, block, "a pattern or \"}\"");
    /* A subject such as [ ex:p 1 ] says something by itself. */
    if (pattern_count(block) == count_before || at_verb(p)) parse_properties(p, block, subject);
}
