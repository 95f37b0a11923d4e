/* What a decision does through keys that hold linked instances, which groups do not foresee. */
#ifndef LAV_LINKS_FOLLOWING_H
#define LAV_LINKS_FOLLOWING_H

#include "links/linker.h"

/* Fails if the changes would make one instance of a rejected pair, unless the book has that fault already. */
LavStatus lav_check_following(LavArena *arena, const LavLinker *linker, LavChanges changes, LavError **err);

#endif
