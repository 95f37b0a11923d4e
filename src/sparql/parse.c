/* The four forms of query, and the entry points. */
#include "sparql/parse.h"

#include "sparql/opening.h"
#include "sparql/parser.h"

static LavOp *parse_where(LavParser *p, LavScope *scope) {
    lav_parser_accept(p, "WHERE");
    return lav_parse_group(p, scope);
}

static LavOp *parse_ask(LavParser *p) {
    LavScope scope = {0};
    lav_parse_dataset(p);
    return lav_parse_modifiers(p, parse_where(p, &scope), &scope);
}

/* A BGP of plain triples. */
static LavOp *parse_template(LavParser *p, LavScope *scope) {
    LavBlock block = {.bgp = lav_parser_op(p, LAV_OP_BGP, p->token.where, NULL), .scope = scope, .is_template = true};
    if (!block.bgp) return NULL;
    lav_parser_open(p, "{");
    while (!lav_parser_at(p, "}")) {
        lav_parse_triples(p, &block);
        if (!lav_parser_accept(p, ".")) break;
    }
    if (!lav_parser_at(p, "}"))
        lav_parser_expected(p, "\".\" or \"}\"", "A template has only triples, with dots between them.");
    lav_parser_close(p, "}");
    return block.bgp;
}

/* A blank node was read as a hidden variable. */
static LavSlot template_slot(const LavParser *p, LavSlot slot) {
    const char *name = slot.is_var ? lav_parser_var_name(p, slot.var) : "";
    return *name == '.' ? (LavSlot){.term = {.type = LAV_TYPE_BLANK, .text = lav_str(name + 1)}} : slot;
}

static void set_template(LavParser *p, const LavOp *bgp) {
    if (!bgp) return;
    LAV_EACH (triple, bgp->triples) {
        triple.subject = template_slot(p, triple.subject);
        triple.object = template_slot(p, triple.object);
        (void)LAV_PUSH(p->arena, &p->algebra->construct, triple);
    }
}

static LavOp *parse_construct(LavParser *p) {
    LavScope scope = {0};
    if (lav_parser_at(p, "{")) {
        set_template(p, parse_template(p, &scope));
        p->blank_labels = (LavMap){0}; /* the template's labels are its own */
        return parse_ask(p);
    }
    lav_parse_dataset(p);
    if (!lav_parser_accept(p, "WHERE"))
        lav_parser_expected(p, "a template or WHERE", "Write CONSTRUCT { … } WHERE { … }, or CONSTRUCT WHERE { … }.");
    LavOp *pattern = parse_template(p, &scope);
    set_template(p, pattern);
    return lav_parse_modifiers(p, pattern, &scope);
}

static void describe_all(LavParser *p, LavVars vars) {
    LAV_EACH (var, vars)
        if (*lav_parser_var_name(p, var) != '.')
            (void)LAV_PUSH(p->arena, &p->algebra->describe, (LavSlot){.is_var = true, .var = var});
}

static LavOp *parse_describe(LavParser *p) {
    LavScope listed = {0}, scope = {0};
    bool star = lav_parser_accept(p, "*");
    for (bool more = !star; more; more = p->token.kind == LAV_TOKEN_VAR || lav_parser_at_iri(p)) {
        LavSlot resource = lav_parse_var_or_iri(p, &listed);
        (void)LAV_PUSH(p->arena, &p->algebra->describe, resource);
    }
    lav_parse_dataset(p);
    bool has_pattern = lav_parser_at(p, "WHERE") || lav_parser_at(p, "{");
    LavOp *op = has_pattern ? parse_where(p, &scope) : lav_parser_op(p, LAV_OP_BGP, p->token.where, NULL);
    op = lav_parse_modifiers(p, op, &scope);
    if (star) describe_all(p, scope.vars);
    return op;
}

static const LavOp *parse_form(LavParser *p) {
    static const struct {
        const char *keyword;
        LavQueryForm form;
        LavOp *(*parse)(LavParser *p);
    } others[] = {{"ASK", LAV_FORM_ASK, parse_ask},
                  {"CONSTRUCT", LAV_FORM_CONSTRUCT, parse_construct},
                  {"DESCRIBE", LAV_FORM_DESCRIBE, parse_describe}};
    p->algebra->where = p->token.where;
    if (lav_parser_at(p, "SELECT")) return lav_parse_select(p, &p->algebra->columns, false);
    for (size_t i = 0; i < LAV_COUNT(others); i++) {
        if (!lav_parser_accept(p, others[i].keyword)) continue;
        p->algebra->form = others[i].form;
        return others[i].parse(p);
    }
    if (lav_token_opens_update(&p->token))
        lav_parser_fail(p, LAV_ERR_UNSUPPORTED, p->token.where,
                        "The graph is a view of the sources. Change their data, or the wrappers.",
                        "%.*s begins an update, and updates are not supported", LAV_STR_ARGS(p->token.text));
    lav_parser_expected(p, "SELECT, ASK, CONSTRUCT or DESCRIBE", "A query looks like SELECT * WHERE { ?s ?p ?o }.");
    return NULL;
}

static void add_prefixes(LavParser *p, const LavPrefixes *prefixes) {
    if (!prefixes) return;
    LAV_EACH (prefix, *prefixes) (void)LAV_PUSH(p->arena, &p->algebra->prefixes, prefix);
}

static LavStatus finish(LavParser *p) {
    lav_parser_check_functions(p);
    return p->status != LAV_OK ? p->status : lav_arena_status(p->arena, p->err);
}

LavStatus lav_sparql_parse(LavArena *arena, LavStr text, LavWhere start, const LavPrefixes *prefixes, LavAlgebra **out,
                           LavError **err) {
    return lav_sparql_parse_at(arena, text, start, NULL, prefixes, out, err);
}

LavStatus lav_sparql_parse_at(LavArena *arena, LavStr text, LavWhere start, const char *base,
                              const LavPrefixes *prefixes, LavAlgebra **out, LavError **err) {
    LavParser p = {.arena = arena, .err = err, .base = lav_str(base), .algebra = LAV_NEW(arena, LavAlgebra)};
    *out = NULL;
    if (!p.algebra) return lav_fail_nomem(err);
    add_prefixes(&p, prefixes);
    lav_parser_start(&p, text, start);
    lav_parse_prologue(&p);
    p.algebra->op = parse_form(&p);
    lav_parser_check_op(&p, p.algebra->op);
    LAV_TRY(finish(&p));
    *out = p.algebra;
    return LAV_OK;
}

LavStatus lav_sparql_parse_expr(LavArena *arena, LavStr text, LavWhere start, const LavPrefixes *prefixes,
                                LavTexts *var_names, const LavExpr **out, LavError **err) {
    LavAlgebra names = {.var_names = *var_names};
    LavParser p = {.arena = arena, .err = err, .algebra = &names, .lone_expression = true};
    *out = NULL;
    add_prefixes(&p, prefixes);
    /* Backwards, so that of two equal names the first is found. */
    for (LavVar var = var_names->count; var--;) lav_parser_name_var(&p, var_names->items[var], var);
    lav_parser_start(&p, text, start);
    const LavExpr *expr = lav_parse_expression(&p);
    lav_parser_expect_end(&p);
    lav_parser_check_expr(&p, expr);
    LAV_TRY(finish(&p));
    *var_names = names.var_names;
    *out = expr;
    return LAV_OK;
}
