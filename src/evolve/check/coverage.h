/* Whether the sources' newest releases still give a saved query what it asks for. */
#ifndef LAV_EVOLVE_CHECK_COVERAGE_H
#define LAV_EVOLVE_CHECK_COVERAGE_H

#include "evolve/check/examine.h"

/* Parses and plans it, without reading any data. It comes after the sources, and before the baselines are written.
 * Without `text`, that is read from `path`. Fails only if there is no going on. */
LavStatus lav_examine_query(const LavExamination *exam, const char *path, LavStr text, LavError **err);

#endif
