/* Drafting a global graph, and a first release, from nothing but data. */
#ifndef LAV_EVOLVE_BOOTSTRAP_BOOTSTRAP_H
#define LAV_EVOLVE_BOOTSTRAP_BOOTSTRAP_H

#include "evolve/wrap/job.h"

/* The name of the folder, file or database. Never NULL. */
const char *lav_default_source(LavArena *arena, const char *const *locations, size_t count);

/* Installs the global graph, and unless the job has a file for them, the wrappers. `*out` is their text in any case. */
LavStatus lav_bootstrap(const LavWrapJob *job, const char *const *locations, size_t count, LavStr *out);

#endif
