/* Writes statements one at a time, in any of the four syntaxes, remembering only the last. */
#ifndef LAV_CATALOG_RDF_PEN_H
#define LAV_CATALOG_RDF_PEN_H

#include "lavish.h"
#include "term/prefix.h"

typedef struct LavPen LavPen;

static inline bool lav_syntax_has_graphs(LavSyntax syntax) {
    return syntax == LAV_SYNTAX_NQUADS || syntax == LAV_SYNTAX_TRIG;
}

static inline bool lav_syntax_is_terse(LavSyntax syntax) {
    return syntax == LAV_SYNTAX_TURTLE || syntax == LAV_SYNTAX_TRIG;
}

/* Declares those of `prefixes` that the syntax can use; they may be NULL. Lack of memory gives NULL here, and later
 * shows in `out`. */
LavPen *lav_pen_new(LavArena *arena, LavBuf *out, LavSyntax syntax, const LavPrefixes *prefixes);

/* Ends the last statement and starts one, whose object the caller writes next. `graph` is unbound for the default
 * graph, and ignored by a syntax without graphs. */
void lav_pen_start(LavPen *pen, LavTerm graph, LavTerm subject, LavTerm predicate);
/* Has the next statement say its predicate, even if that is the last one's. */
void lav_pen_forget_predicate(LavPen *pen);
/* Ends the last statement and its graph. */
void lav_pen_lift(LavPen *pen);

/* A blank node's label may be any text: different ones are written differently. */
void lav_pen_term(LavPen *pen, LavTerm term);
/* With a space after it. */
void lav_pen_predicate(LavPen *pen, LavTerm predicate);

#endif
