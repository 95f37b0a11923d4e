/* A look through Turtle or TriG before raptor parses it, for the two things that raptor does not do: accept all of
 * TriG, and say where a statement is. It stops at a faulty token, and leaves bad grammar for raptor to find. */
#ifndef LAV_CATALOG_RDF_TURTLE_H
#define LAV_CATALOG_RDF_TURTLE_H

#include "base/buf.h"
#include "base/error.h"
#include "base/vec.h"

/* Put before a dot segment that raptor must leave alone. It is U+FDD0, which no IRI may have. */
#define LAV_DOT_GUARD "\xEF\xB7\x90"

/* Raptor takes only IRIs for the names of graphs, so a blank node's label is written after this one. */
#define LAV_BLANK_GRAPH "urn:lavish:blank-graph:"

/* Takes the next token, with the spaces and comments before it. It is empty at the end of the text. */
LavStr lav_turtle_token(LavStr *rest);

/* The first token of a statement's object. */
typedef struct {
    LavStr token;
    unsigned line, column;
} LavSpot;
typedef LAV_VEC(LavSpot) LavSpots;

/* Appends `text` to `out` in a form that raptor accepts, with everything on its own line still, and adds a spot for
 * each statement, in the order in which raptor will report them. */
LavStatus lav_turtle_prepare(LavArena *arena, const char *path, LavStr text, LavBuf *out, LavSpots *spots,
                             LavError **err);

/* Takes a piece of a document, which is a document itself: it repeats the directives before it on its first line. */
typedef struct LavTurtleSink {
    LavStatus (*take)(struct LavTurtleSink *sink, LavStr piece, unsigned first_line, LavError **err);
    LavSpots *spots; /* gets those of each piece in turn; may be NULL */
} LavTurtleSink;

/* The same form in pieces of about a megabyte, since raptor holds all that it is given and can't be stopped. */
LavStatus lav_turtle_split(LavArena *arena, const char *path, LavStr text, LavTurtleSink *sink, LavError **err);

#endif
