/* The user's transducers: each .dl file beside hints.dl is one, made of rules or naming a program. */
#ifndef LAV_WRANGLE_CUSTOM_H
#define LAV_WRANGLE_CUSTOM_H

#include "wrangle/hints.h"
#include "wrangle/transducer.h"

/* Adds them in the order of their names, and checks them against each other and against the hints. They are in
 * the hints' arena. */
LavStatus lav_custom_transducers(const LavHints *hints, const char *folder, LavTransducers *out, LavError **err);

/* Gives the program the tuples that it reads, and takes those that it writes, each as a JSON array on a line. */
LavTransduce lav_run_program;

#endif
