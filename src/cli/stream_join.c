#include <limits.h>
#include <stdlib.h>

#include "cli/stream.h"

static const Option option_on = {
    .name = "on", .value = "FIELD,...", .help = "what is compared: those of these fields that a record has"};
static const Option option_measure = {.name = "measure",
                                      .value = "NAME",
                                      .choices = CHOICES("jaccard", "edit", "cosine", "euclidean"),
                                      .help = "of words, of characters, and of vectors"};
static const Option option_threshold = {
    .name = "threshold", .value = "T", .help = "the least jaccard or cosine; the most edits or distance"};
static const Option option_shingles = {.name = "shingles", .value = "N", .help = "jaccard over runs of N characters"};
static const Option option_window = {
    .name = "window", .value = "DURATION", .help = "how far apart in time a pair may be; by default any"};
static const Option option_retain = {
    .name = "retain", .value = "N", .help = "keep only the last N records; by default all in the window"};
static const Option option_key = {
    .name = "key", .value = "FIELD,...", .help = "what names a record; by default its number in its stream"};
static const Option option_with_streams = {.name = "with-streams",
                                           .help = "add the columns left_stream and right_stream"};
static const Option option_threads = {.name = "threads", .value = "N", .help = "by default one for each processor"};
static const Option option_partitions = {
    .name = "partitions", .value = "N", .help = "by default one for each thread, or with --workers 6"};
static const Option option_workers = {
    .name = "workers", .value = "URL", .help = "leave the comparing to `lavish stream work nats://HOST/JOB`"};
static const Option option_statistics = {
    .name = "statistics", .value = "FILE", .help = "write the partitions' measured loads there, as JSON Lines"};

static Outcome read_rule(const Request *request, LavJoinOptions *join) {
    for (Options needed = OPTIONS(&option_on, &option_measure, &option_threshold); *needed; needed++) {
        if (request_has(request, *needed)) continue;
        say_error(NULL, "stream join needs --%s", (*needed)->name);
        say_hint("For example: %s", request->command->example);
        return OUTCOME_USAGE;
    }
    const char *threshold = request_value(request, &option_threshold);
    char *end;
    join->threshold = strtod(threshold, &end);
    join->measure = (LavJoinMeasure)request_choice(request, &option_measure);
    return *threshold && !*end ? OUTCOME_DONE
                               : refuse_value(&option_threshold, threshold, "Give a number, such as 0.8.");
}

static Outcome read_number(const Request *request, const Option *option, unsigned *out) {
    uint64_t number = 0;
    Outcome outcome = request_count(request, option, false, UINT_MAX, &number);
    *out = (unsigned)number;
    return outcome;
}

static Outcome join_streams(Session *session, const LavStreamOptions *stream) {
    const Request *request = session->request;
    LavJoinOptions join = {.version = 1,
                           .on = request_value(request, &option_on),
                           .window = request_value(request, &option_window),
                           .key = request_value(request, &option_key),
                           .with_streams = request_has(request, &option_with_streams),
                           .workers = request_value(request, &option_workers),
                           .statistics = request_value(request, &option_statistics)};
    Outcome outcome = read_rule(request, &join);
    if (outcome == OUTCOME_DONE) outcome = read_number(request, &option_shingles, &join.shingles);
    if (outcome == OUTCOME_DONE) outcome = read_number(request, &option_threads, &join.threads);
    if (outcome == OUTCOME_DONE) outcome = read_number(request, &option_partitions, &join.partitions);
    if (outcome == OUTCOME_DONE) outcome = request_count(request, &option_retain, false, INT64_MAX, &join.retain);
    if (outcome == OUTCOME_DONE) outcome = request_either(request, &option_threads, &option_workers);
    if (outcome != OUTCOME_DONE) return outcome;
    return session_outcome(session, lav_stream_join(session->workspace, stream, &join, &session->errors));
}

static Outcome run_join(Session *session) {
    return with_streams(session, join_streams);
}

const Command stream_join_command = {
    .name = "stream join",
    .operands = "STREAM...",
    .least = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(&option_on, &option_measure, &option_threshold, &option_shingles, &option_window, &option_retain,
                       &option_key, &option_with_streams, READING_STREAMS, &option_threads, &option_partitions,
                       &option_workers, &option_statistics, WRITING_STREAMS),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_join,
    .summary = "print each pair of similar records, as soon as its second one arrives",
    .details = "One stream is joined with itself, and of several, every two with each other.\n"
               "A STREAM is JSON Lines or CSV in a file, a pipe, - or nats://HOST/SUBJECT. NAME= before it names it.",
    .example = "lavish stream join db.jsonl web.csv --on title --measure jaccard --threshold 0.8 --time ts --window 5m",
};

static Outcome run_work(Session *session) {
    return session_outcome(session,
                           lav_stream_work(session->workspace, session->request->operands[0], &session->errors));
}

const Command stream_work_command = {
    .name = "stream work",
    .operands = "URL",
    .least = 1,
    .most = 1,
    .needs_workspace = true,
    .takes_files = true,
    .run = run_work,
    .summary = "do a share of the comparing for `stream join --workers URL`",
    .details = "It runs until it is stopped. Workers may come and go at any time, and share the partitions out anew.",
    .example = "lavish stream work nats://localhost/incidents",
};
