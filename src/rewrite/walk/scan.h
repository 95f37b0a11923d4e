/* Cuts a walk or SPARQL text into pieces: enough to tell names and brackets from strings, IRIs and comments. */
#ifndef LAV_REWRITE_WALK_SCAN_H
#define LAV_REWRITE_WALK_SCAN_H

#include "base/error.h"

typedef enum {
    LAV_PIECE_END,
    LAV_PIECE_NEWLINE,
    LAV_PIECE_STRING,
    LAV_PIECE_UNCLOSED_STRING,
    LAV_PIECE_IRI,      /* with its angle brackets */
    LAV_PIECE_VARIABLE, /* with its ? or $ */
    LAV_PIECE_NAME,     /* a word, or a prefixed name */
    LAV_PIECE_DIGITS,
    LAV_PIECE_MARK /* any other single character */
} LavPieceKind;

typedef struct {
    LavPieceKind kind;
    LavStr text;
    LavWhere where;
} LavPiece;

/* A copy is a bookmark. */
typedef struct {
    LavPiece piece; /* the current one */
    const char *end;
} LavScanner;

/* Starts on the first piece. Spaces and comments are passed over. */
LavScanner lav_scanner(LavStr text, LavWhere start);
void lav_scan(LavScanner *scanner);
/* Whether the current piece is `word`, in any case. */
bool lav_scanner_at_word(const LavScanner *scanner, const char *word);
/* Whether the text from the current piece on begins with `marks`. */
bool lav_scanner_at(const LavScanner *scanner, const char *marks);

/* The prefix of a prefixed name. Its `data` is NULL for any other piece. */
LavStr lav_piece_prefix(LavPiece piece);

#endif
