/* One record of a stream, flattened. */
#ifndef LAV_SOURCE_STREAM_EVENT_H
#define LAV_SOURCE_STREAM_EVENT_H

#include "base/vec.h"
#include "source/natural.h"
#include "source/stream/time.h"

typedef struct {
    LavStr name;        /* a column's, which is terminated, or JSON's keys with dots between */
    LavStr text;        /* UTF-8; without data for null, the empty text, and an empty list or object */
    LavNatural natural; /* unknown in CSV */
    bool is_listed;     /* it is in a list, whose members all have the list's name */
} LavEventField;

/* Where a record starts. */
typedef struct {
    uint64_t unit;   /* a message's sequence number, or how often a file has started anew */
    uint64_t offset; /* in bytes from there */
} LavEventPlace;

typedef struct {
    unsigned stream;      /* the index of its input */
    uint64_t stream_hash; /* of that input's name */
    uint64_t number;      /* in its stream, from 1, with those that were set aside */
    LavEventPlace place;
    uint64_t line; /* in a file; or a message's sequence number */
    LavTime time;
    LavStr text; /* as it came */
    bool is_csv;
    LAV_VEC(LavEventField) fields;
} LavEvent;

/* The same each time that the record is read, and no other's in these streams. */
uint64_t lav_event_identity(const LavEvent *event);

typedef LAV_VEC(LavStr) LavFieldNames;

/* From names with commas between, each of which may have JSONPath's "$." before it. None for NULL. */
LavStatus lav_field_names(LavArena *arena, const char *option, const char *list, LavFieldNames *out, LavError **err);

/* A column's name is found in any case, as a wrapper finds it. */
bool lav_event_field_is(const LavEvent *event, const LavEventField *field, LavStr name);
/* The first of `names` that has a value outside any list; NULL if none has. Of a repeated key, the last counts. */
const LavEventField *lav_event_value(const LavEvent *event, LavFieldNames names);
/* In quotes, and cut short if it is long. Never NULL. */
const char *lav_quotation(LavArena *arena, LavStr value);
/* "Did you mean…", or the fields that it has. NULL if there are none. */
const char *lav_event_advice(LavArena *arena, const LavEvent *event, LavStr wanted);

#endif
