#include <float.h>
#include <limits.h>
#include <stdint.h>

#include "cli/tables.h"

/* The choices of --format after those that are a LavFormat. */
enum { FORMAT_NTRIPLES = LAV_FORMAT_JSONL + 1, FORMAT_TURTLE, FORMAT_SVG };

static const Option option_related = {
    .name = "related", .value = "SCORE", .help = "the least score of related attributes; by default 0.5"};
static const Option option_duplicate = {
    .name = "duplicate", .value = "SCORE", .help = "the least mean over all attributes of duplicates; by default 0.75"};
static const Option option_prefilter = {
    .name = "prefilter", .value = "SCORE", .help = "align only tables whose profiles are this similar; by default 0.5"};
static const Option option_sample = {
    .name = "sample", .value = "N", .help = "align at most N rows of each table; by default 1000"};
static const Option option_stored = {.name = "stored", .help = "also compare with the files that were related before"};
static const Option option_no_store = {.name = "no-store", .help = "neither use stored profiles nor store any"};
static const Option option_format = {.name = "format",
                                     .value = "FORMAT",
                                     .choices =
                                         CHOICES("table", "csv", "tsv", "json", "jsonl", "ntriples", "turtle", "svg"),
                                     .help = "by default from -o, or else table on a terminal and csv in a pipe"};

/* To the library, zero is the default. */
static bool read_threshold(const Request *request, const Option *option, double *out) {
    if (request_share(request, option, out) != OUTCOME_DONE) return false;
    if (request_has(request, option) && *out == 0) *out = DBL_MIN;
    return true;
}

static bool read_options(const Request *request, LavRelateOptions *opts) {
    uint64_t sample = 0, iterations = 0;
    bool is_right = read_threshold(request, &option_related, &opts->related) &&
                    read_threshold(request, &option_duplicate, &opts->duplicate) &&
                    read_threshold(request, &option_prefilter, &opts->prefilter) &&
                    request_count(request, &option_sample, false, UINT32_MAX, &sample) == OUTCOME_DONE &&
                    request_count(request, &option_iterations, false, UINT_MAX, &iterations) == OUTCOME_DONE &&
                    request_count(request, &option_seed, true, UINT64_MAX, &opts->seed) == OUTCOME_DONE &&
                    request_either(request, &option_stored, &option_no_store) == OUTCOME_DONE;
    opts->sample = (uint32_t)sample;
    opts->iterations = (unsigned)iterations;
    opts->matching = (LavMatching)request_choice(request, &option_match);
    opts->with_stored = request_has(request, &option_stored);
    opts->no_store = request_has(request, &option_no_store);
    return is_right;
}

static Outcome print_map(Session *session, const LavTableMap *map) {
    LavError **err = &session->errors;
    console_clear(&session->console);
    if (session->format == FORMAT_SVG) return session_outcome(session, lav_table_map_draw(map, session->out, err));
    if (session->format == FORMAT_NTRIPLES || session->format == FORMAT_TURTLE) {
        LavSyntax syntax = session->format == FORMAT_TURTLE ? LAV_SYNTAX_TURTLE : LAV_SYNTAX_NTRIPLES;
        return session_outcome(session, lav_table_map_write(map, syntax, session->out, err));
    }
    LavRows *rows = NULL;
    LavStatus st = lav_table_map_rows(map, &rows, err);
    return print_rows(session, st, rows);
}

static Outcome relate_tables(Session *session, LavTable *const *tables, size_t count) {
    LavRelateOptions opts = LAV_RELATE_OPTIONS_INIT;
    LavTableMap *map = NULL;
    if (!read_options(session->request, &opts)) return OUTCOME_USAGE;
    LavStatus st = lav_relate(session->workspace, tables, count, &opts, &map, &session->errors);
    Outcome outcome = st == LAV_OK ? print_map(session, map) : session_outcome(session, st);
    lav_table_map_free(map);
    return outcome;
}

static Outcome run_relate(Session *session) {
    return with_tables(session, relate_tables);
}

const Command relate_command = {
    .name = "relate",
    .operands = "TABLE...",
    .least = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(&option_related, &option_duplicate, &option_prefilter, &option_sample, &option_match,
                       &option_iterations, &option_seed, &option_stored, &option_no_store, OPENING_TABLES,
                       &option_format, &option_excel, WRITING),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_relate,
    .summary = "find the related attributes, duplicates and outliers among tables",
    .details = ABOUT_TABLE "\nProfiles are stored, so a later run reads and compares only what is new or has changed.",
    .example = "lavish relate lake/*.csv -o lake.svg",
};
