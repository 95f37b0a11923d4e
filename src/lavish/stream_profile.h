/* Part of lavish.h, which is the header to include.
 *
 * Profiles of streams over time, and the relations that they show. These functions run as those of lavish/stream.h do.
 * Given no inputs, they answer from the checkpoint of either, which they only read, so its job may be running. */
#ifndef LAVISH_STREAM_PROFILE_H
#define LAVISH_STREAM_PROFILE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** How streams are profiled, and what is asked of the profiles. Zero selects a field's default. */
typedef struct {
    unsigned version;
    const char *bucket;  /**< the span of the newest buckets: "1m" */
    unsigned keep;       /**< how many buckets a stream has before old ones are merged: 100 */
    unsigned attributes; /**< the most that are profiled of a stream: 256 */
    double drift;        /**< the least change that is reported, as a share: 0.1 */

    /** Each is a time, or a duration before the end of the newest bucket. Rows name the interval that they cover. */
    const char *from, *to;
    const char *drawing; /**< a file for SVG, which is renewed as the job runs */

    /** Gets a few lines for a terminal, twice a second, and NULL before anything else is written. May be NULL. */
    void (*on_summary)(void *context, const char *lines);
    void *context;
} LavWatchOptions;
#define LAV_WATCH_OPTIONS_INIT                                                                                         \
    { .version = 1 }

/** What there is a row for. Drift is written as it is found, and the others when the streams end. */
typedef enum {
    LAV_STREAM_ATTRIBUTES = 0,
    LAV_STREAM_VALUES = 1, /**< the frequent ones */
    LAV_STREAM_BUCKETS = 2,
    LAV_STREAM_DRIFT = 3 /**< under another view, it is told to the workspace's `on_warning` */
} LavStreamProfileView;

/** `watch` may be NULL. */
LAV_API LavStatus lav_stream_profile(LavWorkspace *workspace, const LavStreamOptions *stream,
                                     const LavWatchOptions *watch, LavStreamProfileView view, LavError **err);

typedef enum {
    LAV_RELATED_STREAMS = 0,
    LAV_RELATED_ATTRIBUTES = 1,
    LAV_RELATION_CHANGES = 2 /**< written as they are found; under another view, told to `on_warning` */
} LavStreamRelateView;

typedef struct {
    unsigned version;
    LavStreamRelateView view;
    const char *window; /**< how far back "now" reaches: 60 buckets */
    double threshold;   /**< the least score of a relation: 0.5 */
} LavStreamRelateOptions;
#define LAV_STREAM_RELATE_OPTIONS_INIT                                                                                 \
    { .version = 1 }

/** Without `from` and `to`, the relations are those of the last window. `watch` and `relate` may be NULL. */
LAV_API LavStatus lav_stream_relate(LavWorkspace *workspace, const LavStreamOptions *stream,
                                    const LavWatchOptions *watch, const LavStreamRelateOptions *relate, LavError **err);

#ifdef __cplusplus
}
#endif

#endif
