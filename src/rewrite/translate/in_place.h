/* Merged tables for wrappers that are read in place. They are virtual, so a column costs nothing until it is read. */
#ifndef LAV_REWRITE_TRANSLATE_IN_PLACE_H
#define LAV_REWRITE_TRANSLATE_IN_PLACE_H

#include "rewrite/translate/translator.h"

/* NULL unless one of its wrappers is in place, and the facts show that no node has two values. */
const LavMergedProperty *lav_merge_in_place(LavTranslator *t, const LavProperty *property);

#endif
