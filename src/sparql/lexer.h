/* SPARQL's terminals (section 19.8). The lexer allocates nothing, so a copy of it can look ahead. */
#ifndef LAV_SPARQL_LEXER_H
#define LAV_SPARQL_LEXER_H

#include "base/error.h"

typedef enum {
    LAV_TOKEN_END,
    LAV_TOKEN_FAULT,
    LAV_TOKEN_WORD, /* a keyword, a function's name or a mistake */
    LAV_TOKEN_SYMBOL,
    LAV_TOKEN_VAR,
    LAV_TOKEN_IRI,
    LAV_TOKEN_PREFIXED_NAME,
    LAV_TOKEN_BLANK,
    LAV_TOKEN_STRING,
    LAV_TOKEN_LANGUAGE,
    LAV_TOKEN_INTEGER, /* numbers include their sign */
    LAV_TOKEN_DECIMAL,
    LAV_TOKEN_DOUBLE
} LavTokenKind;

typedef struct {
    LavTokenKind kind;
    LavWhere where;
    LavStr source;
    LavStr text;              /* without its quotes, brackets, "?", "_:" or "@" */
    const char *fault, *hint; /* LAV_TOKEN_FAULT */
} LavToken;

typedef struct {
    const char *at, *end;
    LavWhere where;
} LavLexer;

/* A zero line or column in `start` is 1. */
LavLexer lav_lexer(LavStr text, LavWhere start);
/* A fault at the first NUL or invalid UTF-8 in the rest of the text, or else the end. */
LavToken lav_lexer_check_encoding(LavLexer lexer);
/* The token borrows from the text, escapes and all. */
LavToken lav_lexer_next(LavLexer *lexer);

/* Replaces the escapes in the token's text. False if there is no memory. */
bool lav_token_unescape(LavArena *arena, LavToken *token);
/* Whether it is this symbol, or this keyword in any case. */
bool lav_token_is(const LavToken *token, const char *spelling);

#endif
