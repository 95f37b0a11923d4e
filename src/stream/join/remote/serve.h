/* A worker's side of one partition on a broker. */
#ifndef LAV_STREAM_JOIN_REMOTE_SERVE_H
#define LAV_STREAM_JOIN_REMOTE_SERVE_H

#include "base/monitor.h"
#include "source/nats/address.h"

/* Applies the partition's log and publishes its pairs, until it fails or is interrupted. */
LavStatus lav_serve_partition(const LavNatsAddress *job, unsigned partition, const LavMonitor *monitor, LavError **err);

#endif
