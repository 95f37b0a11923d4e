/* The tokens of Datalog. */
#ifndef LAV_DATALOG_LEXER_H
#define LAV_DATALOG_LEXER_H

#include "base/buf.h"
#include "base/error.h"

/* Each letter after a backslash stands for the character at the same place. */
#define LAV_DATALOG_ESCAPES "\"\\nrt"
#define LAV_DATALOG_ESCAPED "\"\\\n\r\t"

typedef enum {
    LAV_DATALOG_END,
    LAV_DATALOG_WORD,
    LAV_DATALOG_VARIABLE,
    LAV_DATALOG_NUMBER,
    LAV_DATALOG_TEXT,
    LAV_DATALOG_SIGN
} LavDatalogTokenKind;

typedef struct {
    LavDatalogTokenKind kind;
    LavStr spelling;
    LavWhere where;
} LavDatalogToken;

typedef struct {
    LavStr rest;
    LavWhere where; /* of `rest` */
    LavDatalogToken token;
    LavBuf text; /* the latest quoted text, unescaped; the caller frees it */
} LavDatalogLexer;

/* It is before its first token. */
LavDatalogLexer lav_datalog_lexer(LavStr text, const char *file);
LavStatus lav_datalog_next_token(LavDatalogLexer *lexer, LavError **err);

/* The length of the number that `text` starts with, or 0. */
size_t lav_datalog_number_span(LavStr text);

#endif
