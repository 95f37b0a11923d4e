#include "sparql/parser.h"

#include "base/suggest.h"
#include "sparql/chars.h"
#include "term/function.h"

enum { LONGEST_QUOTED = 40 };

/* Faults */

bool lav_parser_ok(const LavParser *p) {
    return p->status == LAV_OK && !lav_arena_failed(p->arena);
}

static void stop(LavParser *p) {
    p->token = (LavToken){.kind = LAV_TOKEN_END, .where = p->token.where};
}

void lav_parser_fail(LavParser *p, LavStatus status, LavWhere where, const char *hint, const char *format, ...) {
    if (lav_parser_ok(p)) {
        va_list args;
        va_start(args, format);
        lav_error_vadd(p->err, status, where, hint, format, args);
        va_end(args);
        p->status = status;
    }
    stop(p);
}

static const char *describe_end(const LavParser *p) {
    return p->lone_expression ? "the end of the expression" : "the end of the query";
}

/* The token's first line, cut short between characters. */
static const char *describe_token(LavParser *p) {
    if (p->token.kind == LAV_TOKEN_END) return describe_end(p);
    const char *start = p->token.source.data, *at = start, *end = start + p->token.source.length;
    LavChar c = lav_char_raw(at, end);
    if (p->token.kind == LAV_TOKEN_SYMBOL && (c.code < ' ' || c.code > '~'))
        return lav_format(p->arena, "the character U+%04X", (unsigned)c.code);
    for (; c.code >= ' ' && at - start < LONGEST_QUOTED; c = lav_char_raw(at, end)) at += c.size;
    const char *quote = p->token.kind == LAV_TOKEN_STRING ? "" : "\"";
    return lav_format(p->arena, "%s%.*s%s%s", quote, (int)(at - start), start, at == end ? "" : "…", quote);
}

static const char *hint_for_word(LavParser *p, const char *otherwise) {
    LavSuggestion suggestion = {.wanted = lav_str_copy(p->arena, p->token.text).data};
    if (!suggestion.wanted) return NULL;
    for (size_t i = 0; i < p->tried_count; i++) lav_suggest(&suggestion, p->tried[i], p->tried[i]);
    for (size_t i = 0; p->tried_function && lav_function_at(i); i++) {
        const char *name = lav_function_name(lav_function_at(i));
        if (!strchr(name, ':')) lav_suggest(&suggestion, name, name);
    }
    return lav_suggestion_hint(p->arena, &suggestion, otherwise);
}

static const char *hint_for_token(LavParser *p, const char *otherwise) {
    bool is_misplaced_function = p->tried_function && lav_parser_at_built_in(p);
    if (p->token.kind == LAV_TOKEN_WORD && !is_misplaced_function) return hint_for_word(p, otherwise);
    if (lav_token_is(&p->token, "<"))
        return "An IRI ends with \">\", and has no spaces and none of < \" { } | ^ ` \\ in it.";
    if (p->token.kind == LAV_TOKEN_IRI && memchr(p->token.text.data, '&', p->token.text.length))
        return "This reads as an IRI. If \"<\" is a comparison, put a space after it.";
    if (p->token.kind == LAV_TOKEN_LANGUAGE && lav_str_is(p->token.text, "prefix"))
        return "SPARQL declares a prefix as PREFIX ex: <http://example.org/>, with no \"@\" and no dot.";
    return otherwise;
}

void lav_parser_expected(LavParser *p, const char *what, const char *hint) {
    const char *found = describe_token(p);
    lav_parser_fail(p, LAV_ERR_SYNTAX, p->token.where, hint_for_token(p, hint), "expected %s, found %s", what, found);
}

/* Tokens */

static void set_token(LavParser *p, LavToken token) {
    p->token = token;
    p->tried_count = 0;
    p->tried_function = false;
    if (token.kind == LAV_TOKEN_FAULT) lav_parser_fail(p, LAV_ERR_SYNTAX, token.where, token.hint, "%s", token.fault);
    if (!lav_token_unescape(p->arena, &p->token) || !lav_parser_ok(p)) stop(p);
}

void lav_parser_start(LavParser *p, LavStr text, LavWhere start) {
    p->lexer = lav_lexer(text, start);
    set_token(p, lav_lexer_check_encoding(p->lexer));
    lav_parser_advance(p);
}

void lav_parser_advance(LavParser *p) {
    set_token(p, lav_lexer_next(&p->lexer));
}

bool lav_parser_at(LavParser *p, const char *spelling) {
    if (lav_token_is(&p->token, spelling)) return true;
    if (p->token.kind == LAV_TOKEN_WORD && lav_char_is_letter(*spelling) && p->tried_count < LAV_COUNT(p->tried) &&
        lav_vec_find(p->tried, p->tried_count, spelling) == p->tried_count)
        p->tried[p->tried_count++] = spelling;
    return false;
}

bool lav_parser_accept(LavParser *p, const char *spelling) {
    if (!lav_parser_at(p, spelling)) return false;
    lav_parser_advance(p);
    return true;
}

static const char *hint_for_missing(const char *spelling) {
    static const char *const hints[][2] = {{"{", "Patterns and data go between braces, as in { ?s ?p ?o }."},
                                           {"(", "Arguments go between brackets, as in STR(?a) and BIND(1 AS ?b)."},
                                           {"AS", "Name the result, as in (?a + 1 AS ?b)."},
                                           {"BY", "The clauses are GROUP BY and ORDER BY."},
                                           {"IN", "Write ?a NOT IN (1, 2), or negate a condition with \"!\"."}};
    for (size_t i = 0; i < LAV_COUNT(hints); i++)
        if (lav_same_text(spelling, hints[i][0])) return hints[i][1];
    return "Check that the brackets are balanced, and that nothing is missing before this.";
}

void lav_parser_expect(LavParser *p, const char *spelling) {
    if (!lav_parser_accept(p, spelling) && lav_parser_ok(p))
        lav_parser_expected(p, lav_format(p->arena, "\"%s\"", spelling), hint_for_missing(spelling));
}

void lav_parser_expect_end(LavParser *p) {
    if (p->token.kind == LAV_TOKEN_END) return;
    lav_parser_expected(
        p, describe_end(p),
        p->lone_expression
            ? "An operator may be missing before this."
            : "After the pattern come GROUP BY, HAVING, ORDER BY, LIMIT, OFFSET and VALUES, in that order.");
}

bool lav_parser_open(LavParser *p, const char *bracket) {
    if (++p->nesting > LAV_SPARQL_MAX_NESTING)
        lav_parser_fail(p, LAV_ERR_UNSUPPORTED, p->token.where, "Write it with fewer brackets inside one another.",
                        "brackets are nested more than %d deep", LAV_SPARQL_MAX_NESTING);
    lav_parser_expect(p, bracket);
    return lav_parser_ok(p);
}

void lav_parser_close(LavParser *p, const char *bracket) {
    lav_parser_expect(p, bracket);
    p->nesting--;
}

/* Variables */

static LavVar add_var(LavParser *p, const char *name) {
    LavTexts *names = &p->algebra->var_names;
    lav_parser_check_count(p, names->count + 1, LAV_SPARQL_MAX_VARS, p->token.where, "variables and blank nodes");
    return name && LAV_PUSH(p->arena, names, name) ? names->count - 1 : 0;
}

void lav_parser_name_var(LavParser *p, const char *name, LavVar var) {
    const LavVar *entry = lav_memdup(p->arena, &var, sizeof var);
    if (name && entry) lav_map_put(p->arena, &p->vars, lav_str(name), entry);
}

LavVar lav_parser_var(LavParser *p, LavStr name) {
    const LavVar *known = lav_map_get(&p->vars, name);
    if (known) return *known;
    const char *copy = lav_str_copy(p->arena, name).data;
    LavVar var = add_var(p, copy);
    lav_parser_name_var(p, copy, var);
    return var;
}

LavVar lav_parser_hidden_var(LavParser *p, const char *purpose) {
    return add_var(p, lav_format(p->arena, ".%s%zu", purpose, p->algebra->var_names.count));
}

const char *lav_parser_var_name(const LavParser *p, LavVar var) {
    return lav_parser_ok(p) ? p->algebra->var_names.items[var] : "";
}

bool lav_scope_has(const LavParser *p, const LavScope *scope, LavVar var) {
    return lav_map_get(&scope->names, lav_str(lav_parser_var_name(p, var))) != NULL;
}

void lav_scope_add(LavParser *p, LavScope *scope, LavVar var) {
    if (lav_scope_has(p, scope, var)) return;
    const char *name = lav_parser_var_name(p, var);
    if (lav_map_put(p->arena, &scope->names, lav_str(name), name)) (void)LAV_PUSH(p->arena, &scope->vars, var);
}

void lav_scope_add_all(LavParser *p, LavScope *scope, LavVars vars) {
    LAV_EACH (var, vars) lav_scope_add(p, scope, var);
}

void lav_scope_assign(LavParser *p, LavScope *scope, LavVar var, LavWhere where) {
    if (lav_scope_has(p, scope, var))
        lav_parser_fail(p, LAV_ERR_SYNTAX, where, "AS makes a new variable. Choose another name.",
                        "?%s is already in scope", lav_parser_var_name(p, var));
    lav_scope_add(p, scope, var);
}
