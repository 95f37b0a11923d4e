/* Applying a rewriting. */
#ifndef LAV_REPAIR_REWRITE_H
#define LAV_REPAIR_REWRITE_H

#include "repair/mending.h"

/* Room for what a rule makes of a value. */
typedef struct {
    LavBuf value, moved;
    const LavNumbering *received; /* the receiver's texts, for a rule that has one */
    LavStr also_received;         /* one more such text */
} LavRewritten;

/* NULL if there is no memory. */
LavRewritten *lav_rewritten_new(LavArena *arena);
/* Whether the rule changes `text`. What it moves must be a code, or a text that the receiver has elsewhere. */
bool lav_rewrite_text(const LavRepairRule *rule, LavStr text, LavRewritten *out);

static inline LavStatus lav_rewritten_status(const LavRewritten *rewritten, LavError **err) {
    return rewritten->value.failed || rewritten->moved.failed ? lav_fail_nomem(err) : LAV_OK;
}

LavStatus lav_rewrite_cells(LavMending *m, const LavRepairRule *rule);

#endif
