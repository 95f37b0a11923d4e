/* Names that Turtle and SPARQL take as they are, made of any text. */
#ifndef LAV_BASE_IDENTIFIER_H
#define LAV_BASE_IDENTIFIER_H

#include "base/arena.h"

/* `text` as letters, digits and underscores, or else `otherwise`. */
const char *lav_identifier(LavArena *arena, const char *text, const char *otherwise);
/* The same in the style of a concept's name: "stop_times" gives "StopTimes". */
const char *lav_capitalised(LavArena *arena, const char *text, const char *otherwise);

#endif
