/* The formats of an answer by their media types and extensions, and choosing one by an Accept header. */
#ifndef LAV_SERVER_MEDIA_H
#define LAV_SERVER_MEDIA_H

#include "base/error.h"

typedef enum { FORM_ROWS = 1, FORM_BOOLEAN = 2, FORM_GRAPH = 4 } AnswerForm;

typedef struct {
    const char *type; /* with its parameters */
    LavFormat format;
    unsigned forms;        /* that it is offered for */
    const char *extension; /* NULL for another name of what is above it */
} Media;

AnswerForm form_of(const LavRows *rows);

/* The one that the client likes best, or else NULL. `accept` may be NULL. */
const Media *media_accepted(const char *accept, AnswerForm form);
/* NULL if there is none. */
const Media *media_with_extension(const char *extension);
const Media *media_of(LavFormat format);
/* The types on offer, for a message. */
const char *media_list(LavArena *arena, AnswerForm form);

/* Whether a Content-Type, which may be NULL, is `type`, in UTF-8 if it says. */
bool media_is(const char *content_type, const char *type);

#endif
