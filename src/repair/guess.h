/* The rewritings that would explain one correction. */
#ifndef LAV_REPAIR_GUESS_H
#define LAV_REPAIR_GUESS_H

#include "repair/rule.h"

enum { LAV_NEEDS_ONE = 1, LAV_NEEDS_TWO = 2, LAV_NEEDS_SEVERAL = 3 };

typedef struct {
    LavRepairRule rule;
    unsigned needs; /* how many corrections it must give, since with fewer it may be a one-off */
} LavRuleGuess;

/* Guesses borrow the texts. They are only proposals, which need not even give this correction. */
typedef struct {
    LavArena *arena;
    LavStr before, after;
    uint32_t like_before, like_after; /* cells of the column that have each */
    bool is_among_numbers;            /* most of those have digits */
    LAV_VEC(LavRuleGuess) guesses;    /* the one to prefer first */
} LavGuessing;

void lav_guess_rewritings(LavGuessing *g);
/* Where the same row's cell in `receiver` was missing, and should have `moved`. */
void lav_guess_move(LavGuessing *g, const char *receiver, LavStr moved);

/* For the above. */
void lav_guess_from_parts(LavGuessing *g);
void lav_add_guess(LavGuessing *g, LavTextStencil from, LavTextStencil to, unsigned needs);
void lav_stencil_add_text(LavArena *arena, LavTextStencil *stencil, LavStr text);
/* Gives the piece of a template that stands for it. */
LavStencilPiece lav_stencil_add_hole(LavArena *arena, LavTextStencil *pattern, LavHole hole, int digits);

#endif
