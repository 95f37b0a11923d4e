/* Property paths (section 18.4 of the standard). */
#ifndef LAV_REWRITE_TRANSLATE_PATH_H
#define LAV_REWRITE_TRANSLATE_PATH_H

#include "rewrite/translate/translator.h"

LavSolutions lav_translate_path(LavTranslator *t, const LavOp *op, const LavScope *known);
/* Whether it leads from a node to itself without any triple. */
bool lav_path_may_be_empty(const LavPath *path);

#endif
