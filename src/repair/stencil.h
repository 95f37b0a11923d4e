/* Text with holes: a pattern such as "£{number}", which takes a value apart, or a template such as "{1:plain}", which
 * makes another of the parts. */
#ifndef LAV_REPAIR_STENCIL_H
#define LAV_REPAIR_STENCIL_H

#include "base/error.h"
#include "base/vec.h"
#include "repair/filter.h"

enum { LAV_MOST_HOLES = 12 };

typedef enum {
    LAV_HOLE_NONE,   /* plain text */
    LAV_HOLE_TEXT,   /* anything, but not nothing */
    LAV_HOLE_UPPER,  /* the same without small letters */
    LAV_HOLE_LOWER,  /* the same without capitals */
    LAV_HOLE_WORD,   /* letters */
    LAV_HOLE_DIGITS, /* `number` of them, or else any number */
    LAV_HOLE_NUMBER, /* digits, with a sign and separators */
    LAV_HOLE_UNIT,   /* anything without digits, or nothing */
    LAV_HOLE_PART    /* in a template: what filled the pattern's hole `number`, from 1 */
} LavHole;

typedef struct {
    LavHole hole;
    LavStr text;
    int number;
    LavFilter filter;
} LavStencilPiece;
typedef LAV_VEC(LavStencilPiece) LavTextStencil;

/* These read a pattern, and a template for one. They borrow `text`. */
LavStatus lav_stencil_read_pattern(LavArena *arena, LavStr text, LavWhere where, LavTextStencil *out, LavError **err);
LavStatus lav_stencil_read_template(LavArena *arena, LavStr text, LavTextStencil pattern, LavWhere where,
                                    LavTextStencil *out, LavError **err);
void lav_stencil_write(LavBuf *out, LavTextStencil stencil);
size_t lav_stencil_holes(LavTextStencil stencil);

typedef struct LavStencilMatch {
    LavStr parts[LAV_MOST_HOLES];
    bool (*accepts)(const struct LavStencilMatch *match); /* otherwise another way is tried; may be NULL */
    void *context;
} LavStencilMatch;

/* Whether all of `text` fits. Earlier holes take as much as they can. */
bool lav_stencil_match(LavTextStencil pattern, LavStr text, LavStencilMatch *match);
/* False if a filter can't read its part. */
bool lav_stencil_fill(LavBuf *out, LavTextStencil template, const LavStencilMatch *match);

/* The length of what {number} takes from the start of `text`. */
size_t lav_figure_span(LavStr text);

#endif
