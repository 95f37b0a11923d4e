/* Property paths (sections 18.2.2.3 and 18.2.2.4). */
#include "sparql/parser.h"

typedef const LavPath *Rule(LavParser *p);

static const LavPath *new_path(LavParser *p, LavPath path) {
    return lav_parser_ok(p) ? lav_memdup(p->arena, &path, sizeof path) : NULL;
}

static const LavPath *unary(LavParser *p, LavPathKind kind, const LavPath *inner) {
    return new_path(p, (LavPath){.kind = kind, .left = inner});
}

/* "a" is the one keyword whose case matters. */
static bool at_type_keyword(const LavParser *p) {
    return p->token.kind == LAV_TOKEN_WORD && lav_str_is(p->token.text, "a");
}

bool lav_parser_at_predicate(LavParser *p) {
    return lav_parser_at_iri(p) || at_type_keyword(p);
}

const char *lav_parse_predicate(LavParser *p) {
    if (!lav_parser_at_predicate(p))
        lav_parser_expected(p, "a predicate",
                            "A pattern has a subject, a predicate and an object, as in ?s ex:name ?o.");
    if (!at_type_keyword(p)) return lav_parse_iri(p);
    lav_parser_advance(p);
    return LAV_RDF "type";
}

static void parse_link(LavParser *p, LavPath *path) {
    const char *iri = lav_parse_predicate(p);
    (void)LAV_PUSH(p->arena, &path->iris, iri);
}

static const LavPath *parse_negated_set(LavParser *p) {
    LavPath forward = {.kind = LAV_PATH_NEGATED}, backward = forward;
    bool is_list = lav_parser_accept(p, "(");
    if (!is_list || !lav_parser_at(p, ")")) {
        do parse_link(p, lav_parser_accept(p, "^") ? &backward : &forward);
        while (is_list && lav_parser_accept(p, "|"));
    }
    if (is_list) lav_parser_expect(p, ")");
    if (!backward.iris.count) return new_path(p, forward);
    const LavPath *inverse = unary(p, LAV_PATH_INVERSE, new_path(p, backward));
    if (!forward.iris.count) return inverse;
    return new_path(p, (LavPath){.kind = LAV_PATH_ALTERNATIVE, .left = new_path(p, forward), .right = inverse});
}

static const LavPath *parse_primary(LavParser *p) {
    if (lav_parser_accept(p, "!")) return parse_negated_set(p);
    if (lav_parser_at(p, "(")) {
        const LavPath *inner = lav_parser_open(p, "(") ? lav_parse_path(p) : NULL;
        lav_parser_close(p, ")");
        return inner;
    }
    LavPath link = {.kind = LAV_PATH_LINK};
    parse_link(p, &link);
    return new_path(p, link);
}

static const LavPath *parse_repetition(LavParser *p) {
    const LavPath *path = parse_primary(p);
    if (lav_parser_accept(p, "*")) return unary(p, LAV_PATH_ZERO_OR_MORE, path);
    if (lav_parser_accept(p, "+")) return unary(p, LAV_PATH_ONE_OR_MORE, path);
    if (lav_parser_accept(p, "?")) return unary(p, LAV_PATH_ZERO_OR_ONE, path);
    return path;
}

static const LavPath *parse_step(LavParser *p) {
    return lav_parser_accept(p, "^") ? unary(p, LAV_PATH_INVERSE, parse_repetition(p)) : parse_repetition(p);
}

static const LavPath *parse_chain(LavParser *p, const char *symbol, LavPathKind kind, Rule *operand) {
    const LavPath *path = operand(p);
    while (lav_parser_accept(p, symbol)) path = new_path(p, (LavPath){.kind = kind, .left = path, .right = operand(p)});
    return path;
}

static const LavPath *parse_sequence(LavParser *p) {
    return parse_chain(p, "/", LAV_PATH_SEQUENCE, parse_step);
}

const LavPath *lav_parse_path(LavParser *p) {
    return parse_chain(p, "|", LAV_PATH_ALTERNATIVE, parse_sequence);
}

static void add_path_op(LavParser *p, LavBlock *block, LavTriple ends, const LavPath *path) {
    LavOp *op = lav_parser_op(p, LAV_OP_PATH, ends.where, NULL);
    if (!op) return;
    op->path = path;
    if (LAV_PUSH(p->arena, &op->triples, ends)) (void)LAV_PUSH(p->arena, &block->paths, op);
}

void lav_block_add_path(LavParser *p, LavBlock *block, LavTriple ends, const LavPath *path) {
    LavTriple first = ends, second = ends;
    switch (path->kind) {
    case LAV_PATH_LINK:
        ends.predicate = (LavSlot){.term = lav_iri(lav_str(path->iris.items[0]))};
        (void)LAV_PUSH(p->arena, &block->bgp->triples, ends);
        break;
    case LAV_PATH_INVERSE:
        first.subject = ends.object;
        first.object = ends.subject;
        lav_block_add_path(p, block, first, path->left);
        break;
    case LAV_PATH_SEQUENCE:
        first.object = second.subject = (LavSlot){.is_var = true, .var = lav_parser_hidden_var(p, "step")};
        lav_block_add_path(p, block, first, path->left);
        lav_block_add_path(p, block, second, path->right);
        break;
    default: add_path_op(p, block, ends, path);
    }
}
