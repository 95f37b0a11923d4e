/* The fields of one JSON record.
 *
 * A path that starts outside the record may lead to text that comes after it. So a scout, a further reading of the
 * document, runs ahead through the enclosing value and keeps what such paths reach. Values at one level of nesting
 * never overlap, so a scout for each level only ever moves forward, and holds one value at a time. */
#ifndef LAV_SOURCE_JSON_RECORD_H
#define LAV_SOURCE_JSON_RECORD_H

#include "source/json/value.h"

/* The positions of the tokens that start the values around a record. */
typedef struct {
    uint64_t document;
    uint64_t objects[LAV_JSON_DEEPEST]; /* outermost first */
    unsigned object_count;
    unsigned depth; /* arrays count too */
} LavJsonSurroundings;

typedef struct {
    LavJsonPath path;
    struct LavJsonOrigin *origin;
} LavJsonField;

typedef struct {
    LAV_VEC(LavJsonField) fields;
    LAV_VEC(struct LavJsonOrigin *) origins; /* where paths start; the first is the record */
    LavArena *scratch;
} LavJsonFields;

/* Reports the faults of all the paths. */
LavStatus lav_json_fields_compile(LavArena *arena, const LavSelection *selection, LavJsonFields *out, LavError **err);

/* Emits the record that starts at the current token. Moves to its last token, unless the caller is to `stay` and look
 * for more records inside it. */
LavStatus lav_json_emit(LavJsonFields *fields, LavJsonTokens *tokens, const LavJsonSurroundings *around, bool stay);

#endif
