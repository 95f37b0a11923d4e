/* What is said of a sample or a tailored set, for those who use it later. It is a JSON object. */
#ifndef LAV_SAMPLE_DATASHEET_H
#define LAV_SAMPLE_DATASHEET_H

#include "base/json.h"
#include "engine/format/rows.h"

typedef struct {
    const char *command, *method;
    const char *query; /* may be NULL */
    uint64_t seed, rows;
    LavTexts columns, by;
} LavDatasheetHead;

/* Opens the object, for the caller to add to. */
LavJsonPen lav_datasheet_begin(LavBuf *text, const LavDatasheetHead *head);
/* A list called `name` of the sources, each with its releases and their wrappers. */
void lav_datasheet_releases(LavJsonPen *pen, const char *name, LavReleasesRead releases);
/* Closes it, and moves it to the arena. NULL if there is no memory. */
const char *lav_datasheet_finish(LavJsonPen *pen, LavArena *arena);

#endif
