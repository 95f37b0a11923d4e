#include "cli/stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/output.h"
#include "cli/stamp.h"

const Option option_time = {
    .name = "time", .value = "FIELD,...", .help = "a record's time, in the first of these that it has"};
const Option option_lateness = {
    .name = "lateness", .value = "DURATION", .help = "how far a record may be behind the newest of its stream"};
const Option option_idle = {
    .name = "idle", .value = "DURATION", .help = "how long a silent stream holds time back; by default 1m"};
const Option option_follow = {.name = "follow", .letter = 'f', .help = "read on as files grow and are rotated"};
const Option option_drain = {.name = "drain", .help = "end with the messages that a NATS subject has now"};
const Option option_header = {.name = "header", .value = "NAME,...", .help = "the columns of CSV that has no header"};
const Option option_set_aside = {.name = "set-aside", .value = "FILE", .help = "for late and malformed records"};
const Option option_checkpoint = {
    .name = "checkpoint", .value = "FILE", .help = "keep the job's state there, and resume from it"};
const Option option_job = {.name = "job", .value = "NAME", .help = "the same, in the workspace's .lavish/state"};
const Option option_stream_format = {.name = "format",
                                     .value = "FORMAT",
                                     .choices = CHOICES("table", "csv", "tsv", "json", "jsonl"),
                                     .help = "by default from -o, or else table on a terminal and csv in a pipe"};
const Option option_stream_output = {
    .name = "output", .letter = 'o', .value = "TO", .help = "a file that grows, or nats://HOST/SUBJECT"};

static bool is_url(const char *location) {
    return strstr(location, "://") != NULL;
}

/* As for any operand, a path may start at -C's folder. NAME= before it stays. */
static char *locate(const Session *session, const char *input) {
    const char *equals = strchr(input, '=');
    if (is_url(input) || strcmp(input, "-") == 0) return strdup(input);
    char *whole = find_operand(session, input), *located = NULL;
    if (!whole || !equals || access(whole, F_OK) == 0) return whole;
    free(whole);
    char *path = find_operand(session, equals + 1);
    if (path && asprintf(&located, "%.*s=%s", (int)(equals - input), input, path) < 0) located = NULL;
    free(path);
    return located;
}

/* The rows are not written through the session's output, which appears only once it is whole. */
static Outcome choose_output(const Session *session, LavStreamOptions *stream) {
    const char *to = request_value(session->request, &option_stream_output);
    stream->out = session->out;
    stream->format = (LavFormat)session->format;
    if (!to || strcmp(to, "-") == 0) return OUTCOME_DONE;
    stream->output = to;
    stream->replace |= !is_url(to) && stamp_holds(to) && !stream->set_aside;
    if (session->format_chosen) return OUTCOME_DONE;
    const char *implied = is_url(to) ? "jsonl" : output_implied_format(to);
    int format = option_choice(&option_stream_format, implied ? implied : "csv");
    stream->format = (LavFormat)format;
    if (format >= 0) return OUTCOME_DONE;
    say_error(to, "%s cannot write %s", session->request->command->name, implied);
    say_hint("Name the file otherwise, or give --format.");
    return OUTCOME_USAGE;
}

Outcome with_streams(Session *session, Outcome (*run)(Session *session, const LavStreamOptions *stream)) {
    const Request *request = session->request;
    char **inputs = calloc(request->operand_count + 1, sizeof *inputs);
    LavStreamOptions stream = {.version = 1,
                               .inputs = (const char *const *)inputs,
                               .input_count = request->operand_count,
                               .input_format = request_value(request, &option_input_format),
                               .separator = request_value(request, &option_separator),
                               .header = request_value(request, &option_header),
                               .follow = request_has(request, &option_follow),
                               .drain = request_has(request, &option_drain),
                               .time = request_value(request, &option_time),
                               .lateness = request_value(request, &option_lateness),
                               .idle = request_value(request, &option_idle),
                               .set_aside = request_value(request, &option_set_aside),
                               .strict = request_has(request, &option_strict),
                               .checkpoint = request_value(request, &option_checkpoint),
                               .job = request_value(request, &option_job),
                               .replace = request_has(request, &option_overwrite)};
    Outcome outcome = inputs ? choose_output(session, &stream) : out_of_memory();
    for (size_t i = 0; inputs && i < stream.input_count && outcome == OUTCOME_DONE; i++)
        if (!(inputs[i] = locate(session, request->operands[i]))) outcome = out_of_memory();
    if (!stream.output && isatty(fileno(session->out))) session->console.next_drawing = INFINITY;
    if (outcome == OUTCOME_DONE) outcome = run(session, &stream);
    if (outcome == OUTCOME_DONE && stream.output && !is_url(stream.output))
        stamp_and_rename(stream.output, stream.output);
    for (size_t i = 0; inputs && inputs[i]; i++) free(inputs[i]);
    free(inputs);
    return outcome;
}

static Outcome copy_streams(Session *session, const LavStreamOptions *stream) {
    return session_outcome(session, lav_stream_copy(session->workspace, stream, &session->errors));
}

static Outcome run_copy(Session *session) {
    return with_streams(session, copy_streams);
}

const Command stream_copy_command = {
    .name = "stream copy",
    .operands = "STREAM...",
    .least = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(READING_STREAMS, &option_stream_output, &option_overwrite),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_copy,
    .summary = "print records as JSON Lines, or publish them",
    .example = "lavish stream copy alerts.csv -o nats://localhost/alerts.db",
};

const Command stream_command = {
    .name = "stream",
    .operands = "ACTION",
    .least = 1,
    .actions = (const Command *const[]){&stream_profile_command, &stream_relate_command, &stream_join_command,
                                        &stream_work_command, &stream_copy_command, NULL},
    .summary = "profile, relate and join records as they flow",
    .details = "A STREAM is JSON Lines or CSV in a file, a pipe, - or nats://HOST/SUBJECT. NAME= before it names it.",
    .example = "lavish stream join db.jsonl web.jsonl --on title --measure jaccard --threshold 0.8",
};
