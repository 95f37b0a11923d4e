#include "cli/actions.h"
#include "cli/datasheet.h"

static const Option option_rows = {.name = "rows", .letter = 'n', .value = "N", .help = "how many rows to draw"};
static const Option option_distinct = {.name = "distinct", .help = "without replacement: no row is drawn twice"};
static const Option option_by = {
    .name = "by", .value = "COLUMN", .help = "stratify: draw from each group that the column's values make"};
static const Option option_allocate = {.name = "allocate",
                                       .value = "HOW",
                                       .choices = CHOICES("equal", "proportional"),
                                       .help = "how the groups share the rows; by default equally"};
static const Option option_at_least = {
    .name = "at-least", .value = "K", .help = "in proportion, but K different rows of each group, or all that it has"};
static const Option option_size = {.name = "count",
                                   .help = "only estimate the answer's size, or each group's, from N draws if need be"};

static Outcome check_usage(const Request *request) {
    const Option *const clashes[][2] = {{&option_at_least, &option_allocate},
                                        {&option_size, &option_allocate},
                                        {&option_size, &option_at_least},
                                        {&option_size, &option_distinct},
                                        {&option_size, &option_datasheet}};
    for (size_t i = 0; i < COUNT(clashes); i++)
        if (request_either(request, clashes[i][0], clashes[i][1]) != OUTCOME_DONE) return OUTCOME_USAGE;
    return request_needs(request, OPTIONS(&option_allocate, &option_at_least), &option_by);
}

static Outcome sample(Session *session, LavQuery *query) {
    const Request *request = session->request;
    LavSampleOptions opts = LAV_SAMPLE_OPTIONS_INIT;
    LavRows *rows = NULL;
    Drawing drawing;
    opts.distinct = request_has(request, &option_distinct);
    opts.by = request_value(request, &option_by);
    opts.allocation = (LavAllocation)request_choice(request, &option_allocate);
    Outcome outcome = request_count(request, &option_rows, false, UINT64_MAX, &opts.rows);
    if (outcome == OUTCOME_DONE) outcome = request_count(request, &option_at_least, false, UINT64_MAX, &opts.at_least);
    if (outcome == OUTCOME_DONE) outcome = drawing_begin(session, &drawing);
    if (outcome != OUTCOME_DONE) return outcome;
    opts.seed = drawing.seed;
    bool only_counts = request_has(request, &option_size);
    LavStatus st = (only_counts ? lav_query_estimate : lav_query_sample)(query, &opts, &rows, &session->errors);
    if (st == LAV_OK) choose_graph_format(session, rows);
    return drawing_finish(session, &drawing, st, rows);
}

static Outcome run_sample(Session *session) {
    return check_usage(session->request) == OUTCOME_DONE ? with_query(session, sample) : OUTCOME_USAGE;
}

const Command sample_command = {
    .name = "sample",
    .operands = "QUERY",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&option_text, &option_rows, &option_random_seed, &option_distinct, &option_by, &option_allocate,
                       &option_at_least, &option_size, &option_datasheet, &option_data, &option_named, &option_as_of,
                       &option_current, &option_conflicts, &option_provenance, &option_strict, &option_timeout,
                       FETCHING, &option_answer_format, &option_excel, WRITING),
    .needs_workspace = true,
    .run = run_sample,
    .summary = "draw uniform random rows of a query's answer, without computing it",
    .details = ABOUT_QUERY,
    .example = "lavish sample players-and-teams -n 100 --by teamName --seed 7",
};
