/* IRI templates: fixed text around encoded values. */
#ifndef LAV_TERM_TEMPLATE_H
#define LAV_TERM_TEMPLATE_H

#include "term/term.h"

typedef enum {
    LAV_ENCODING_URI,  /* every byte but the ASCII letters, digits and "-._~" is encoded, as by ENCODE_FOR_URI */
    LAV_ENCODING_IRI,  /* R2RML's IRI-safe form, which also leaves what RFC 3987 calls ucschar */
    LAV_ENCODING_NONE, /* so the result may be relative, or no IRI at all */
    LAV_ENCODING_BLANK /* none either, and the result names a blank node */
} LavEncoding;

static inline bool lav_encodes(LavEncoding encoding) {
    return encoding == LAV_ENCODING_URI || encoding == LAV_ENCODING_IRI;
}

void lav_template_encode(LavBuf *out, LavEncoding encoding, LavStr value);
/* Accepts only the spelling that lav_template_encode() gives. */
bool lav_template_decode(LavArena *arena, LavEncoding encoding, LavStr encoded, LavStr *value);
/* How much of the start of `text` can be one encoded value. */
size_t lav_template_longest_value(LavEncoding encoding, LavStr text);

/* texts[0] value texts[1] value … texts[count]. */
typedef struct {
    size_t count;
    const char **texts;
    const size_t *keys; /* for each gap, the index of its value */
    LavEncoding encoding;
} LavIriTemplate;

void lav_template_fill(LavBuf *out, const LavIriTemplate *template, const LavStr *values);
/* Whether different values always give different IRIs, and each value has one gap. */
bool lav_template_invertible(const LavIriTemplate *template);
/* For an invertible template: finds the values from which lav_template_fill() gives exactly `iri`. */
bool lav_template_match(LavArena *arena, const LavIriTemplate *template, LavStr iri, LavStr *values);
/* What all its results begin with, whatever the base. */
const char *lav_template_start(const LavIriTemplate *template);
/* False only if no node can come from both. */
bool lav_templates_overlap(const LavIriTemplate *a, const LavIriTemplate *b);

/* Whether it can be part of an IRI: nothing in it is forbidden, and each "%" has its two digits. */
bool lav_is_iri_text(LavStr text);
/* As in R2RML, `text` if it has a scheme, and else `base`, which may be NULL, with `text` after it. False if that is no
 * valid IRI, or there is no memory. */
bool lav_iri_from_data(LavArena *arena, const char *base, LavStr text, LavStr *iri);

#endif
