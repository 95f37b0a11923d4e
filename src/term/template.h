/* IRI templates: fixed text around percent-encoded values. */
#ifndef LAV_TERM_TEMPLATE_H
#define LAV_TERM_TEMPLATE_H

#include "term/term.h"

/* texts[0] value texts[1] value … texts[count]. */
typedef struct {
    size_t count;
    const char **texts;
    const size_t *keys; /* for each gap, the index of its value */
} LavIriTemplate;

/* Every byte of a value but the ASCII letters, digits and "-._~" is encoded, as by ENCODE_FOR_URI. */
void lav_template_fill(LavBuf *out, const LavIriTemplate *template, const LavStr *values);
/* Whether different values always give different IRIs, and each value has one gap. */
bool lav_template_invertible(const LavIriTemplate *template);
/* For an invertible template: finds the values from which lav_template_fill() gives exactly `iri`. */
bool lav_template_match(LavArena *arena, const LavIriTemplate *template, LavStr iri, LavStr *values);
/* False only if no IRI can come from both. */
bool lav_templates_overlap(const LavIriTemplate *a, const LavIriTemplate *b);

#endif
