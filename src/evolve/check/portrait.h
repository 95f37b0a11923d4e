/* What a wrapper's rows are like, in a few figures: those of one document, or as its baseline those of them all. */
#ifndef LAV_EVOLVE_CHECK_PORTRAIT_H
#define LAV_EVOLVE_CHECK_PORTRAIT_H

#include "base/buf.h"
#include "evolve/check/coding.h"
#include "evolve/check/scale.h"

/* Something that is wrong with some rows of a document. */
typedef struct {
    uint64_t count;
    uint64_t line; /* this and the rest are of the first */
    const char *file, *example;
} LavIncident;

/* Of an attribute that fills a feature. */
typedef struct {
    const char *name;
    uint64_t filled;       /* rows with a value */
    double unreadable;     /* the share of its values, in the document with the most */
    LavScales scales;      /* of its numbers or times. A baseline has one for each kind of document */
    LavCodes codes;        /* its texts, if they are few */
    LavTexts forms;        /* or else the form that nearly all have, in each kind of document */
    LavIncident lost;      /* values that can't be read */
    LavIncident conflict;  /* values that differ from those of an earlier row with the same key */
    bool may_be_empty;     /* in a baseline: some document had no value, or hardly any */
    bool may_have_several; /* in a baseline: conflicts are accepted */
} LavTraits;

typedef struct {
    uint64_t documents, rows;
    uint64_t fewest_rows; /* in a document that has any */
    LavIncident repeat;   /* rows that are the same as an earlier one, key and all */
    bool may_repeat;      /* in a baseline: there were such */
    LavTexts unread;
    bool is_partial;  /* `unread` is of the first records only */
    LavTexts retired; /* in a baseline: IRIs that saved queries may have from old releases alone */
    LAV_VEC(LavTraits) attributes;
} LavPortrait;

/* NULL if it has none. */
LavTraits *lav_portrait_traits(const LavPortrait *portrait, const char *name);

/* As lines of text that are the same on every machine. */
void lav_portrait_write(LavBuf *out, const LavPortrait *portrait);
/* Takes one from the front of `*rest`, and counts its lines in `*line`. False if that line is damaged. Lack of memory
 * marks the arena. */
bool lav_portrait_read(LavArena *arena, LavStr *rest, unsigned *line, LavPortrait *out);
/* The next line that is neither blank nor a comment, trimmed; empty at the end. */
LavStr lav_take_statement(LavStr *rest, unsigned *line);

#endif
