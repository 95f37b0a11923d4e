/* A table as a side. Rows are instances; but if it is RDF, the subjects and objects of its statements are. */
#ifndef LAV_ALIGN_LOAD_H
#define LAV_ALIGN_LOAD_H

#include "align/side.h"
#include "table/table.h"

/* What a blank node's name begins with. */
#define LAV_BLANK_MARK "_:"

typedef struct {
    LavSide *side; /* it lives as long as the arena */
    bool is_rdf;   /* then all names are IRIs or blank nodes */
    bool has_keys; /* otherwise a row's name is its number, from 1 */
} LavLoadedSide;

/* Each name is that of a column, or of a property (its IRI or local name), or several with commas between them.
 *
 * A row's name is its value of the key, or its values with "/" between them. Two keys are one for each table, unless
 * both tables have both. */
typedef struct {
    LavTexts keys, ignored;
} LavColumnChoice;

LavStatus lav_load_sides(LavArena *arena, LavTable *const tables[2], LavColumnChoice choice, LavLoadedSide out[2],
                         LavError **err);

#endif
