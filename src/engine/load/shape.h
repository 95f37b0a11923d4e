/* From a record's values to a snapshot's rows, whose triples together are the record's.
 *
 * Several values of a key give an instance several members. Any row is true, whichever members it puts together, so it
 * is enough that each value, each member and each related pair of members is in some row. */
#ifndef LAV_ENGINE_LOAD_SHAPE_H
#define LAV_ENGINE_LOAD_SHAPE_H

#include "engine/load/values.h"

typedef struct LavShaper LavShaper;

/* A row is valid only during the call. A status other than LAV_OK ends the record, which returns it. */
typedef struct {
    LavStatus (*take)(void *context, const LavValue *row);
    void *context;
} LavRowSink;

/* It ends with `arena`. NULL if there is no memory. */
LavShaper *lav_shaper_new(LavArena *arena, const LavWrapper *wrapper, LavRowSink sink, const LavMonitor *monitor);
/* Begins a document. Its blank nodes are numbered upwards from `first_blank`. */
void lav_shaper_start(LavShaper *shaper, const LavDocument *document, int64_t first_blank);
LavStatus lav_shape(LavShaper *shaper, const LavRecord *record, LavError **err);
/* Adds what was unreadable in the document, and gives the first number that no blank node has. */
int64_t lav_shaper_finish(const LavShaper *shaper, LavArena *arena, LavUnreadables *out);

#endif
