/* Slips of typing within one token of Turtle. Raptor passes over some, and of the others names only a byte. */
#ifndef LAV_CATALOG_RDF_SLIP_H
#define LAV_CATALOG_RDF_SLIP_H

#include "base/error.h"

/* LAV_ERR_SYNTAX if the token, which is UTF-8 and not empty, has one. */
LavStatus lav_check_token(LavStr token, LavWhere where, LavError **err);

#endif
