/* The values of a feature that are not all of one datatype, as tagged terms. */
#ifndef LAV_ENGINE_LOAD_TAGGING_H
#define LAV_ENGINE_LOAD_TAGGING_H

#include "catalog/model.h"
#include "term/native.h"

/* `text` is not `expected`, which is such as "an IRI". */
typedef struct {
    LavStr text;
    const char *expected;
} LavRefusal;

/* What a value of this type is called, as `expected` above. Never NULL. */
const char *lav_value_of_type(LavArena *arena, LavDatatype datatype);

/* Why `text` gives no IRI. */
LavRefusal lav_refuse_iri(LavStr text);

/* `qualifier` is the value of the attribute that holds its language or datatype; without one it is a plain string. */
bool lav_tag_value(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute, LavStr text,
                   LavStr qualifier, LavValue *out, LavRefusal *refusal);

#endif
