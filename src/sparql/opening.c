/* A walk may begin with a concept or a feature that is spelt like a keyword, so the tokens after it decide. */
#include "sparql/opening.h"

#include "sparql/parse.h"

typedef struct {
    const char *keyword;
    bool is_update, takes_iri, takes_var;
    const char *followers[5];
} Opening;

static const Opening openings[] = {
    {"SELECT", .takes_var = true, .followers = {"*", "DISTINCT", "REDUCED"}},
    {"DESCRIBE", .takes_iri = true, .takes_var = true, .followers = {"*"}},
    {"ASK", .followers = {"FROM"}},
    {"CONSTRUCT", .followers = {"FROM"}},
    {"INSERT", .is_update = true},
    {"DELETE", .is_update = true},
    {"WITH", .is_update = true, .takes_iri = true},
    {"LOAD", .is_update = true, .takes_iri = true, .followers = {"SILENT"}},
    {"CREATE", .is_update = true, .followers = {"SILENT", "GRAPH"}},
    {"CLEAR", .is_update = true, .followers = {"SILENT", "GRAPH", "DEFAULT", "NAMED", "ALL"}},
    {"DROP", .is_update = true, .followers = {"SILENT", "GRAPH", "DEFAULT", "NAMED", "ALL"}},
    {"ADD", .is_update = true, .takes_iri = true, .followers = {"SILENT", "GRAPH", "DEFAULT"}},
    {"MOVE", .is_update = true, .takes_iri = true, .followers = {"SILENT", "GRAPH", "DEFAULT"}},
    {"COPY", .is_update = true, .takes_iri = true, .followers = {"SILENT", "GRAPH", "DEFAULT"}},
};

static const Opening *opening_of(const LavToken *token) {
    for (size_t i = 0; i < LAV_COUNT(openings); i++)
        if (lav_token_is(token, openings[i].keyword)) return &openings[i];
    return NULL;
}

bool lav_token_opens_update(const LavToken *token) {
    const Opening *opening = opening_of(token);
    return opening && opening->is_update;
}

static LavToken skip_prologue(LavLexer *lexer) {
    for (;;) {
        LavToken token = lav_lexer_next(lexer);
        if (lav_token_is(&token, "PREFIX"))
            lav_lexer_next(lexer);
        else if (!lav_token_is(&token, "BASE"))
            return token;
        if (lav_lexer_next(lexer).kind != LAV_TOKEN_IRI) return token;
    }
}

/* Two arrows of a walk, "<-p-Node-q->", read as one IRI. */
static bool is_iri(const LavToken *token) {
    return token->kind == LAV_TOKEN_PREFIXED_NAME || (token->kind == LAV_TOKEN_IRI && token->source.data[1] != '-');
}

/* After "(": a walk lists features here, and never has a variable or another bracket. */
static bool begins_expression(LavLexer lexer) {
    for (;;) {
        LavToken token = lav_lexer_next(&lexer);
        if (token.kind == LAV_TOKEN_VAR || lav_token_is(&token, "(")) return true;
        if (token.kind == LAV_TOKEN_END || token.kind == LAV_TOKEN_FAULT || lav_token_is(&token, ")")) return false;
    }
}

/* As in ASK WHERE {, INSERT DATA { and the mistaken SELECT name WHERE {. A walk has braces only after EXISTS. */
static bool words_lead_to_brace(LavToken token, LavLexer lexer) {
    while ((token.kind == LAV_TOKEN_WORD && !lav_token_is(&token, "EXISTS")) || lav_token_is(&token, ","))
        token = lav_lexer_next(&lexer);
    return lav_token_is(&token, "{");
}

/* The mistaken SELECT COUNT(*) counts, so that it gets SPARQL's advice. */
static bool begins_column(LavToken token, LavLexer lexer) {
    if (lav_token_is(&token, "(")) return begins_expression(lexer);
    LavToken next = lav_lexer_next(&lexer);
    return lav_token_is(&token, "COUNT") && lav_token_is(&next, "(");
}

bool lav_sparql_looks_like(LavStr text) {
    LavLexer lexer = lav_lexer(text, LAV_NOWHERE);
    LavToken first = skip_prologue(&lexer);
    const Opening *opening = opening_of(&first);
    if (!opening) return false;
    LavToken next = lav_lexer_next(&lexer);
    for (size_t i = 0; i < LAV_COUNT(opening->followers) && opening->followers[i]; i++)
        if (lav_token_is(&next, opening->followers[i])) return true;
    return (opening->takes_iri && is_iri(&next)) || (opening->takes_var && next.kind == LAV_TOKEN_VAR) ||
           (lav_token_is(&first, "SELECT") && begins_column(next, lexer)) || words_lead_to_brace(next, lexer);
}
