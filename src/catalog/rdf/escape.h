/* The numeric escapes of Turtle and N-Triples. */
#ifndef LAV_CATALOG_RDF_ESCAPE_H
#define LAV_CATALOG_RDF_ESCAPE_H

#include <stdint.h>

#include "base/str.h"

/* Takes \uXXXX or \UXXXXXXXX if it is a character, or a surrogate pair of them, as Java writes one past U+FFFF. */
bool lav_take_escaped_character(LavStr *rest, int32_t *code);

#endif
