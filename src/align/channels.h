/* From pairs of instances that are the same, to the roles that agree on them and what each level of agreement says. */
#ifndef LAV_ALIGN_CHANNELS_H
#define LAV_ALIGN_CHANNELS_H

#include "align/compare.h"

/* The pairs of roles that agree on the sample more than on other pairs of its instances, in order of roles. Only
 * their roles and agreement are set. They are in the round's arena. The sample's order must be random. */
LavStatus lav_find_channels(const LavAligner *aligner, LavPairs sample, LavChannels *out, LavError **err);

/* Sets the rest of each channel. */
LavStatus lav_calibrate_channels(const LavAligner *aligner, LavPairs sample, LavChannels channels, LavError **err);

/* Adds the channels of the round before whose left role the sample lacks. Otherwise a class that has no links yet would
 * lose the means of getting any. Running out of memory shows in the round's arena. */
void lav_recall_channels(LavAligner *aligner, LavPairs sample);

/* In bits. */
float lav_channel_evidence(const LavChannel *channel, const LavComparison *comparison);

#endif
