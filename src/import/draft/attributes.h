/* The attributes that give a wrapper the text of a stencil. Each function gives NULL if there is no memory. */
#ifndef LAV_IMPORT_DRAFT_ATTRIBUTES_H
#define LAV_IMPORT_DRAFT_ATTRIBUTES_H

#include "import/draft/draft.h"

/* An attribute for the caller to give a feature. `name` is for when no column suggests one. */
LavDraftAttribute *lav_attribute_to_fill(LavArena *arena, LavDraftWrapper *wrapper, const LavStencil *stencil,
                                         LavEscape escape, const char *name, LavWhere where);
LavDraftAttribute *lav_attribute_of_reference(LavArena *arena, LavDraftWrapper *wrapper, const LavReference *reference,
                                              const char *name);
LavDraftAttribute *lav_attribute_of_expr(LavArena *arena, LavDraftWrapper *wrapper, const char *expr, const char *name,
                                         LavWhere where);
/* The name of an attribute whose final value is the text, untyped, and which is of no instance but the subject. */
const char *lav_attribute_as_text(LavArena *arena, LavDraftWrapper *wrapper, const LavStencil *stencil,
                                  LavEscape escape, const char *name, LavWhere where);
/* The same for one side of a join. Where there may be lists it fills nothing, so that it combines with all the others,
 * and one that `is_repeated` in the join is read again, to combine with itself. */
const char *lav_attribute_to_join(LavArena *arena, LavDraftWrapper *wrapper, const LavStencil *stencil,
                                  bool is_repeated, const char *name, LavWhere where);

#endif
