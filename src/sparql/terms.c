/* Variables, IRIs and literals, and the declarations that IRIs depend on. */
#include "base/ascii.h"
#include "sparql/parser.h"

#include "base/suggest.h"
#include "term/iri.h"

/* A short text could otherwise repeat a long prefix without end. */
static void count_expansion(LavParser *p, size_t bytes) {
    if ((p->iri_bytes += bytes) > LAV_SPARQL_MAX_IRI_BYTES)
        lav_parser_fail(p, LAV_ERR_UNSUPPORTED, p->token.where, "Keep long lists of values in a source.",
                        "prefixes and the base make the IRIs longer than %d MiB in all",
                        LAV_SPARQL_MAX_IRI_BYTES >> 20);
}

static const char *parse_full_iri(LavParser *p) {
    if (p->token.kind != LAV_TOKEN_IRI) {
        lav_parser_expected(p, "an IRI", "Write an IRI between angle brackets, as in <http://example.org/>.");
        return NULL;
    }
    const char *iri = lav_iri_resolve(p->arena, p->base, p->token.text).data;
    if (p->base.length && !lav_iri_has_scheme(p->token.text)) count_expansion(p, p->base.length);
    lav_parser_advance(p);
    return iri;
}

/* Of a prefixed name, without the colon. */
static LavStr prefix_of(LavStr name) {
    const char *colon = memchr(name.data, ':', name.length);
    return (LavStr){name.data, (size_t)(colon - name.data)};
}

static void parse_prefix_declaration(LavParser *p) {
    LavStr name = p->token.text;
    if (p->token.kind != LAV_TOKEN_PREFIXED_NAME || prefix_of(name).length + 1 != name.length) {
        lav_parser_expected(p, "a prefix and its colon", "Declare it as PREFIX ex: <http://example.org/>.");
        return;
    }
    LavPrefix prefix = {.name = lav_str_copy(p->arena, prefix_of(name)).data};
    lav_parser_advance(p);
    prefix.iri = parse_full_iri(p);
    if (lav_parser_check_count(p, p->algebra->prefixes.count + 1, LAV_SPARQL_MAX_PREFIXES, p->token.where, "prefixes"))
        (void)LAV_PUSH(p->arena, &p->algebra->prefixes, prefix);
}

void lav_parse_prologue(LavParser *p) {
    for (;;) {
        if (lav_parser_accept(p, "BASE"))
            p->base = lav_str(parse_full_iri(p));
        else if (lav_parser_accept(p, "PREFIX"))
            parse_prefix_declaration(p);
        else
            return;
    }
}

static void fail_on_prefix(LavParser *p, LavStr name, bool is_disputed) {
    LavSuggestion suggestion = {.wanted = lav_str_copy(p->arena, name).data};
    const char *hint = p->lone_expression
                           ? "Declare the prefix in this file, or write the IRI in full."
                           : lav_format(p->arena, "Declare it in the query: PREFIX %.*s: <…>", LAV_STR_ARGS(name));
    if (is_disputed) {
        lav_parser_fail(p, LAV_ERR_QUERY, p->token.where, hint,
                        "the workspace's files declare the prefix \"%.*s:\" in different ways", LAV_STR_ARGS(name));
        return;
    }
    LAV_EACH (prefix, p->algebra->prefixes)
        if (suggestion.wanted) lav_suggest(&suggestion, prefix.name, lav_format(p->arena, "\"%s:\"", prefix.name));
    lav_parser_fail(p, LAV_ERR_SYNTAX, p->token.where, lav_suggestion_hint(p->arena, &suggestion, hint),
                    "the prefix \"%.*s:\" is not declared", LAV_STR_ARGS(name));
}

static const char *parse_prefixed_name(LavParser *p) {
    LavStr text = p->token.text, name = prefix_of(text);
    const LavPrefix *prefix = lav_prefix_find(&p->algebra->prefixes, name);
    if (!prefix || !prefix->iri) {
        fail_on_prefix(p, name, prefix != NULL);
        return NULL;
    }
    LavStr local = {text.data + name.length + 1, text.length - name.length - 1};
    const char *iri = lav_format(p->arena, "%s%.*s", prefix->iri, LAV_STR_ARGS(local));
    count_expansion(p, strlen(prefix->iri));
    lav_parser_advance(p);
    return iri;
}

bool lav_parser_at_iri(const LavParser *p) {
    return p->token.kind == LAV_TOKEN_IRI || p->token.kind == LAV_TOKEN_PREFIXED_NAME;
}

const char *lav_parse_iri(LavParser *p) {
    return p->token.kind == LAV_TOKEN_PREFIXED_NAME ? parse_prefixed_name(p) : parse_full_iri(p);
}

static LavStr take_text(LavParser *p) {
    LavStr text = lav_str_copy(p->arena, p->token.text);
    lav_parser_advance(p);
    return text;
}

static LavTerm parse_language(LavParser *p, LavStr text) {
    char *tag = lav_format(p->arena, "%.*s", LAV_STR_ARGS(p->token.text));
    for (char *c = tag; c && *c; c++) *c = lav_ascii_lower(*c);
    lav_parser_advance(p);
    return (LavTerm){.type = LAV_TYPE_LANG_STRING, .text = text, .datatype = LAV_RDF "langString", .language = tag};
}

static LavTerm parse_string_literal(LavParser *p) {
    LavStr text = take_text(p);
    if (p->token.kind == LAV_TOKEN_LANGUAGE) return parse_language(p, text);
    if (!lav_parser_accept(p, "^^")) return lav_string(text);
    return lav_literal(text, lav_datatype(lav_parse_iri(p)));
}

bool lav_parser_at_number(const LavParser *p) {
    return p->token.kind >= LAV_TOKEN_INTEGER && p->token.kind <= LAV_TOKEN_DOUBLE;
}

bool lav_parser_at_constant(LavParser *p) {
    return lav_parser_at_iri(p) || lav_parser_at_number(p) || p->token.kind == LAV_TOKEN_STRING ||
           lav_parser_at(p, "TRUE") || lav_parser_at(p, "FALSE");
}

LavTerm lav_parse_constant(LavParser *p) {
    if (lav_parser_accept(p, "TRUE")) return lav_boolean(true);
    if (lav_parser_accept(p, "FALSE")) return lav_boolean(false);
    switch (p->token.kind) {
    case LAV_TOKEN_STRING: return parse_string_literal(p);
    case LAV_TOKEN_INTEGER: return lav_literal(take_text(p), lav_datatype_of(LAV_TYPE_INTEGER));
    case LAV_TOKEN_DECIMAL: return lav_literal(take_text(p), lav_datatype_of(LAV_TYPE_DECIMAL));
    case LAV_TOKEN_DOUBLE: return lav_literal(take_text(p), lav_datatype_of(LAV_TYPE_DOUBLE));
    default: return lav_iri(lav_str(lav_parse_iri(p)));
    }
}

LavVar lav_parse_var(LavParser *p) {
    if (p->token.kind != LAV_TOKEN_VAR) {
        lav_parser_expected(p, "a variable", "A variable begins with \"?\", as in ?name.");
        return 0;
    }
    LavVar var = lav_parser_var(p, p->token.text);
    lav_parser_advance(p);
    return var;
}

LavSlot lav_parse_var_or_iri(LavParser *p, LavScope *scope) {
    if (lav_parser_at_iri(p)) return (LavSlot){.term = lav_parse_constant(p)};
    if (p->token.kind != LAV_TOKEN_VAR)
        lav_parser_expected(p, "a variable or an IRI", "Write it as ?name, ex:name or <http://example.org/name>.");
    LavSlot slot = {.is_var = true, .var = lav_parse_var(p)};
    lav_scope_add(p, scope, slot.var);
    return slot;
}
