/* Writing a long answer on several cores. The caller's thread fetches rows of native values, a crew turns batches of
 * them into text, and the caller writes that in order. So only it meets the engine, the file and their signals. When it
 * is ahead, it lends a hand. */
#ifndef LAV_ENGINE_FORMAT_CREW_H
#define LAV_ENGINE_FORMAT_CREW_H

#include "engine/format/writer.h"

/* Whether it can write these rows, and has a second core to do it on. */
bool lav_crew_suits(const LavRows *rows, const LavWriter *writer);

/* Writes all the rows that are left, but not the writer's end. `*count` is how many there have been, before and after.
 */
LavStatus lav_crew_write(LavRows *rows, const LavWriter *writer, FILE *out, uint64_t *count, LavError **err);

#endif
