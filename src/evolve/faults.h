/* Going on after the faults of a source or a query. */
#ifndef LAV_EVOLVE_FAULTS_H
#define LAV_EVOLVE_FAULTS_H

#include "base/error.h"

/* `status`, unless one of the faults must end all work. */
LavStatus lav_gravest(LavStatus status, const LavError *faults);
/* For a step whose failure is a finding. Passes on one that must end all work, and otherwise frees `faults`. */
LavStatus lav_unless_fatal(LavStatus status, LavError *faults, LavError **err);

#endif
