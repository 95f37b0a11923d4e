#include <limits.h>

#include "cli/stream.h"

#define ABOUT_ASKING "With no STREAM, it answers from --checkpoint or --job, even while that job runs."

static const Option option_bucket = {
    .name = "bucket", .value = "DURATION", .help = "the span of the newest buckets; by default 1m"};
static const Option option_keep = {
    .name = "keep", .value = "N", .help = "merge a stream's old buckets to keep so many; by default 100"};
static const Option option_attributes = {
    .name = "attributes", .value = "N", .help = "the most to profile of a stream; by default 256"};
static const Option option_drift = {
    .name = "drift", .value = "SHARE", .help = "the least change that is drift; by default 0.1"};
static const Option option_from = {
    .name = "from", .value = "WHEN", .help = "a time, or a duration before the newest bucket's end"};
static const Option option_to = {.name = "to", .value = "WHEN", .help = "the end of the interval, likewise"};
static const Option option_draw = {.name = "draw", .value = "FILE.svg", .help = "draw there, and keep that up to date"};
static const Option option_show_profile = {.name = "show",
                                           .value = "WHAT",
                                           .choices = CHOICES("attributes", "values", "buckets", "drift"),
                                           .help = "a row for each of these; by default attributes"};
static const Option option_show_related = {.name = "show",
                                           .value = "WHAT",
                                           .choices = CHOICES("streams", "attributes", "changes"),
                                           .help = "a row for each relation, or each change; by default streams"};
static const Option option_window = {
    .name = "window", .value = "DURATION", .help = "how far back the present reaches; by default 60 buckets"};
static const Option option_threshold = {
    .name = "threshold", .value = "SCORE", .help = "the least score of a relation; by default 0.5"};

#define WATCHING &option_from, &option_to, &option_draw, &option_bucket, &option_keep, &option_attributes, &option_drift

static void show_summary(void *console, const char *lines) {
    lines ? console_show_panel(console, lines) : console_clear(console);
}

/* To the library, zero is the default. */
static bool read_share(const Request *request, const Option *option, double *out) {
    if (request_share(request, option, out) != OUTCOME_DONE) return false;
    if (!request_has(request, option) || *out > 0) return true;
    refuse_value(option, request_value(request, option), "Give a number above 0, and at most 1.");
    return false;
}

static bool read_watch(Session *session, LavWatchOptions *out) {
    const Request *request = session->request;
    uint64_t keep = 0, attributes = 0;
    *out = (LavWatchOptions){.version = 1,
                             .bucket = request_value(request, &option_bucket),
                             .from = request_value(request, &option_from),
                             .to = request_value(request, &option_to),
                             .drawing = request_value(request, &option_draw),
                             .on_summary = console_is_watched(&session->console) ? show_summary : NULL,
                             .context = &session->console};
    bool is_right = request_count(request, &option_keep, false, UINT_MAX, &keep) == OUTCOME_DONE &&
                    request_count(request, &option_attributes, false, UINT_MAX, &attributes) == OUTCOME_DONE &&
                    read_share(request, &option_drift, &out->drift);
    out->keep = (unsigned)keep;
    out->attributes = (unsigned)attributes;
    return is_right;
}

static Outcome profile_streams(Session *session, const LavStreamOptions *stream) {
    LavWatchOptions watch;
    if (!read_watch(session, &watch)) return OUTCOME_USAGE;
    LavStreamProfileView view = (LavStreamProfileView)request_choice(session->request, &option_show_profile);
    return session_outcome(session, lav_stream_profile(session->workspace, stream, &watch, view, &session->errors));
}

static Outcome relate_streams(Session *session, const LavStreamOptions *stream) {
    const Request *request = session->request;
    LavWatchOptions watch;
    LavStreamRelateOptions relate = {.version = 1,
                                     .view = (LavStreamRelateView)request_choice(request, &option_show_related),
                                     .window = request_value(request, &option_window)};
    if (!read_watch(session, &watch) || !read_share(request, &option_threshold, &relate.threshold))
        return OUTCOME_USAGE;
    return session_outcome(session, lav_stream_relate(session->workspace, stream, &watch, &relate, &session->errors));
}

static Outcome run_profile(Session *session) {
    return with_streams(session, profile_streams);
}

static Outcome run_relate(Session *session) {
    return with_streams(session, relate_streams);
}

const Command stream_profile_command = {
    .name = "stream profile",
    .operands = "[STREAM...]",
    .most = SIZE_MAX,
    .options = OPTIONS(&option_show_profile, WATCHING, READING_STREAMS, WRITING_STREAMS),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_profile,
    .summary = "tell what streams hold, in any interval, and when that drifts",
    .details = ABOUT_ASKING,
    .example = "lavish stream profile alerts.jsonl --follow --time ts --checkpoint alerts.state",
};

const Command stream_relate_command = {
    .name = "stream relate",
    .operands = "[STREAM...]",
    .most = SIZE_MAX,
    .options =
        OPTIONS(&option_show_related, &option_window, &option_threshold, WATCHING, READING_STREAMS, WRITING_STREAMS),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_relate,
    .summary = "find similar and complementary streams, and follow their changes",
    .details = ABOUT_ASKING,
    .example = "lavish stream relate db.jsonl web.csv --time ts,timestamp --draw map.svg",
};
