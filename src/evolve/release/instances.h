/* The instances of a release beside those of the older ones: which are new, overridden, left behind or repeated. */
#ifndef LAV_EVOLVE_RELEASE_INSTANCES_H
#define LAV_EVOLVE_RELEASE_INSTANCES_H

#include "evolve/release/trial.h"

typedef struct LavRegister LavRegister;

LavStatus lav_register_open(LavTrial *trial, LavReleaseChange *change, LavRegister **out, LavError **err);
/* In each world's turn. */
LavStatus lav_register_read(LavRegister *instances, LavWorld *world, LavError **err);
/* Fills the change's counts, and warns of what would count twice. */
LavStatus lav_register_judge(LavRegister *instances, LavError **err);

#endif
