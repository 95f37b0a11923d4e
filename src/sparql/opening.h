/* The keywords that open a query or an update. */
#ifndef LAV_SPARQL_OPENING_H
#define LAV_SPARQL_OPENING_H

#include "sparql/lexer.h"

bool lav_token_opens_update(const LavToken *token);

#endif
