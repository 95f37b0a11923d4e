/* Part of lavish.h, which is the header to include.
 *
 * These functions run until their streams end, or until lav_workspace_interrupt(). They then finish what they have
 * read, write the checkpoint and return, in the second case LAV_ERR_INTERRUPTED. A duration is text, such as "90s",
 * "1.5h" or "7d". */
#ifndef LAVISH_STREAM_H
#define LAVISH_STREAM_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What any job on streams reads and writes. */
typedef struct {
    unsigned version;
    /** Each is a file, a pipe, "-" or nats://HOST/SUBJECT, and may have NAME= before it. */
    const char *const *inputs;
    size_t input_count;
    const char *input_format; /**< "jsonl", "csv" or "tsv"; by default the name or the content tells */
    const char *separator;
    const char *header; /**< the names of CSV's columns, with commas between, if no line gives them */
    bool follow;        /**< a file is read on as it grows, and anew when it is rotated */
    bool drain;         /**< a subject ends with the messages that it has now */

    /** The field of a record's time, or several with commas between, of which the first that it has counts. By default,
     * its time is when it arrives. */
    const char *time;
    const char *lateness;  /**< how far a record may be behind the newest of its stream */
    const char *idle;      /**< how far a stream that has been silent for so long may be behind the others */
    const char *set_aside; /**< the file for late and malformed records; by default a warning names one */
    bool strict;           /**< the first of those is an error */

    const char *checkpoint; /**< the file from which the job resumes, and which it keeps up to date */
    const char *job;        /**< or a name for such a file in the workspace's .lavish/state */

    const char *output; /**< a file, which grows as rows are found, or nats://HOST/SUBJECT */
    FILE *out;          /**< or else this */
    LavFormat format;
    bool replace; /**< an output with contents is overwritten, not refused, when the job does not resume */
} LavStreamOptions;
#define LAV_STREAM_OPTIONS_INIT                                                                                        \
    { .version = 1 }

/** Writes the records of the streams as JSON Lines, whatever the format. */
LAV_API LavStatus lav_stream_copy(LavWorkspace *workspace, const LavStreamOptions *stream, LavError **err);

/* Joins */

typedef enum {
    LAV_JOIN_JACCARD = 0,  /**< of two sets of words or shingles; at least the threshold */
    LAV_JOIN_EDIT = 1,     /**< Levenshtein's distance, in characters; at most the threshold */
    LAV_JOIN_COSINE = 2,   /**< at least the threshold */
    LAV_JOIN_EUCLIDEAN = 3 /**< at most the threshold */
} LavJoinMeasure;

typedef struct {
    unsigned version;
    const char *on; /**< fields, with commas between */
    LavJoinMeasure measure;
    double threshold;
    unsigned shingles;  /**< Jaccard is over runs of so many characters, not over words */
    const char *window; /**< how far apart the times of a pair may be; by default any distance */
    uint64_t retain;    /**< a record is compared with only so many before it; by default with all */
    const char *key;    /**< what names a record, given as `time` is; by default its number in its stream */
    bool with_streams;  /**< adds the columns left_stream and right_stream */

    unsigned threads;    /**< by default one for each processor */
    unsigned partitions; /**< by default one for each thread, or with `workers` six */
    /** nats://HOST/JOB: this process only routes, and lav_stream_work() compares. The output is a subject there. */
    const char *workers;
    const char *statistics; /**< a file for the partitions' loads, as JSON Lines */
} LavJoinOptions;
#define LAV_JOIN_OPTIONS_INIT                                                                                          \
    { .version = 1 }

/** Writes a row, left, right and score, for each pair that passes: of one stream's records, or of any two streams'. */
LAV_API LavStatus lav_stream_join(LavWorkspace *workspace, const LavStreamOptions *stream, const LavJoinOptions *join,
                                  LavError **err);
/** Serves its share of the partitions of the join whose `workers` is `job`, until it is interrupted. */
LAV_API LavStatus lav_stream_work(LavWorkspace *workspace, const char *job, LavError **err);

#ifdef __cplusplus
}
#endif

#endif
