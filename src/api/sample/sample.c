#include "sample/sample.h"

#include "api/query.h"
#include "api/timeout.h"

enum { OPTIONS_VERSION = 1 };

static LavStatus read_options(LavQuery *query, const LavSampleOptions *opts, LavSampleJob *job, LavError **err) {
    const LavRequest *request = lav_query_begin(query, err);
    *job = (LavSampleJob){request, lav_query_parsed(query)->sparql, opts ? *opts : (LavSampleOptions){0}};
    if (job->opts.version > OPTIONS_VERSION || job->opts.allocation > LAV_ALLOCATION_PROPORTIONAL)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_SAMPLE_OPTIONS_INIT.",
                        "this library does not know these sample options, of version %u", job->opts.version);
    if (job->opts.rows > LAV_MOST_PACKED || job->opts.at_least > LAV_MOST_PACKED)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Ask for fewer.", "a sample has at most %u rows",
                        LAV_MOST_PACKED);
    if (!job->opts.at_least) return LAV_OK;
    job->opts.distinct = true;
    job->opts.allocation = LAV_ALLOCATION_PROPORTIONAL;
    return LAV_OK;
}

LavStatus lav_query_sample(LavQuery *query, const LavSampleOptions *opts, LavRows **out, LavError **err) {
    LavSampleJob job;
    *out = NULL;
    LAV_TRY(read_options(query, opts, &job, err));
    if (!job.opts.rows && !job.opts.at_least)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give their number, as in -n 1000.", "no rows are asked for");
    const LavMonitor *monitor = job.request->monitor;
    return lav_timed_rows(monitor, lav_sample_answer(&job, out, err), out, err);
}

LavStatus lav_query_estimate(LavQuery *query, const LavSampleOptions *opts, LavRows **out, LavError **err) {
    LavSampleJob job;
    *out = NULL;
    LAV_TRY(read_options(query, opts, &job, err));
    return lav_timed(job.request->monitor, lav_estimate_size(&job, out, err), err);
}
