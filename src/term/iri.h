/* The syntax of IRIs. */
#ifndef LAV_TERM_IRI_H
#define LAV_TERM_IRI_H

#include "base/buf.h"

/* By RFC 3986, but a reference that has a scheme stays as it is, as does any when `base` is empty. The result is a
 * terminated copy, whose `data` is NULL if there is no memory. */
LavStr lav_iri_resolve(LavArena *arena, LavStr base, LavStr reference);
/* Whether SPARQL forbids it between < and >. */
bool lav_iri_is_forbidden(char c);
/* The length of `iri` before the first of those. */
size_t lav_iri_allowed_span(LavStr iri);
bool lav_iri_has_scheme(LavStr iri);
/* Whether it has a scheme, and nothing forbidden. */
bool lav_iri_is_absolute(LavStr iri);

/* The ASCII letters, digits and "-._~". */
bool lav_iri_is_unreserved(char c);
/* Percent-encodes every other byte. */
void lav_iri_encode(LavBuf *out, LavStr text);
/* The same, as a new text. NULL if there is no memory. */
const char *lav_iri_encoded(LavArena *arena, LavStr text);

/* The file: URL of a path, which may be relative to the current folder. NULL if there is no memory. */
const char *lav_file_url(LavArena *arena, const char *path);

#endif
