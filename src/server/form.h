/* Percent-encoded names and values, as in a URL's query and in a form. */
#ifndef LAV_SERVER_FORM_H
#define LAV_SERVER_FORM_H

#include "base/error.h"
#include "base/vec.h"

typedef struct {
    const char *name, *value;
} Field;
typedef LAV_VEC(Field) Form;

/* Adds the fields of `text`. */
LavStatus form_read(LavArena *arena, LavStr text, Form *form, LavError **err);
/* The last; NULL if there is none. */
const char *form_value(Form form, const char *name);
LavTexts form_values(LavArena *arena, Form form, const char *name);

/* A part of a URL's path, in which "+" is itself. */
LavStatus decode_path(LavArena *arena, LavStr encoded, const char **out, LavError **err);
/* Fails unless it is UTF-8 without a zero byte. `what` is its name in the error. */
LavStatus require_text(LavStr text, const char *what, LavError **err);

#endif
