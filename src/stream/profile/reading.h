/* What one value of a record is. Unlike a table's column, a stream can't wait for all its values to decide that. */
#ifndef LAV_STREAM_PROFILE_READING_H
#define LAV_STREAM_PROFILE_READING_H

#include "source/stream/event.h"
#include "term/numeral.h"

typedef enum {
    LAV_READ_AS_INTEGER,
    LAV_READ_AS_DECIMAL,
    LAV_READ_AS_BOOLEAN,
    LAV_READ_AS_TIME,
    LAV_READ_AS_TEXT,
    LAV_READ_KINDS
} LavReadKind;

typedef struct {
    LavReadKind kind;
    LavStr text; /* the same for equal numbers */
    double number;
    LavTime time;
} LavReadValue;

/* `field` has text, and its record is of the time `now`. The result borrows from it, or lives in `room`. */
LavReadValue lav_read_event_value(const LavEventField *field, LavTime now, char room[static LAV_NUMBER_ROOM]);

#endif
