/* What is behind LavLinks. */
#ifndef LAV_API_LINKS_H
#define LAV_API_LINKS_H

#include "api/workspace.h"
#include "links/linker.h"

struct LavLinks {
    LavArena *arena; /* owns the handle itself */
    LavWorkspace *workspace;
    LavLinker linker;
    LavWorkspace *keeper; /* of the model, once it is reopened; else NULL */
    uint64_t stamp;       /* of the census, likewise */
};

#endif
