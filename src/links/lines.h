/* A file of links as text. The command gives each link one line, and keeps those in order, so that a diff shows just
 * what changed. Every other line is the user's, and stays as it is. Lack of memory marks the arena. */
#ifndef LAV_LINKS_LINES_H
#define LAV_LINKS_LINES_H

#include "base/map.h"
#include "links/link.h"

typedef struct {
    LavStr text;    /* with its line end */
    LavStr key;     /* of its link; none if it is the user's */
    LavStr comment; /* at the end of a link's line */
} LavLine;

typedef struct {
    LavStr mark; /* of the byte order, or empty */
    LAV_VEC(LavLine) lines;
    bool has_other_statements; /* than in the command's form */
} LavLines;

/* They borrow `text`. */
LavLines lav_lines_split(LavArena *arena, LavStr text);
/* What a new file begins with. */
LavLines lav_lines_new(LavArena *arena, const char *title);

/* What a link is to be. */
typedef struct {
    LavLinkRecord link;
    bool is_dropped; /* it is to be in no file */
    LavStr comment;  /* goes with it from line to line */
} LavChange;
typedef LAV_VEC(LavChange *) LavChanges;

/* The text without the lines of `removed`, a map from keys to changes, and with those of `added`, which are in the
 * order of their keys. */
LavStr lav_lines_edit(LavArena *arena, const LavLines *lines, const LavMap *removed, LavChanges added);

#endif
