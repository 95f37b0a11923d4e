#include <float.h>
#include <stdlib.h>

#include "cli/tables.h"

static const Option key = {.name = "key",
                           .value = "COLUMN,...",
                           .help = "name rows by these, not by number; two may be one for each table",
                           .repeats = true};
static const Option ignore = {
    .name = "ignore", .value = "COLUMN,...", .help = "leave these columns or properties out", .repeats = true};
static const Option many = {.name = "many", .help = "let an instance be in several pairs"};
static const Option attributes = {.name = "attributes", .help = "print pairs of attributes instead"};
static const Option classes = {.name = "classes", .help = "print pairs of classes instead"};
static const Option explain = {
    .name = "explain",
    .help = "print the evidence: for every pair, or for one or two instances named after the tables"};
static const Option cutoff = {
    .name = "cutoff", .value = "SCORE", .help = "the least score; by default 0.5, which is fitted to the data"};
static const Option format = {.name = "format",
                              .value = "FORMAT",
                              .choices = CHOICES("table", "csv", "tsv", "json", "jsonl", "turtle", "ntriples"),
                              .help = "by default from -o, or else table on a terminal and csv in a pipe"};

enum { FORMAT_TURTLE = LAV_FORMAT_JSONL + 1, FORMAT_NTRIPLES, TABLES = 2 };

static bool wants_graph(const Session *session) {
    return session->format == FORMAT_TURTLE || session->format == FORMAT_NTRIPLES;
}

/* Ends with NULL. The caller frees the list. */
static const char **values_of(const Request *request, const Option *option) {
    const char **values = calloc(request->given_count + 1, sizeof *values);
    if (values) request_values(request, option, values);
    return values;
}

static Outcome check_usage(const Session *session) {
    const Request *request = session->request;
    bool explains = request_has(request, &explain);
    if (request->operand_count > TABLES && !explains) {
        say_error(NULL, "align takes two tables");
        say_hint("`lavish relate` maps a collection, and --explain takes a pair of instances.");
        return OUTCOME_USAGE;
    }
    if (explains && wants_graph(session)) {
        say_error(NULL, "the evidence is a table, and cannot be written as RDF");
        return OUTCOME_USAGE;
    }
    Outcome outcome = request_either(request, &attributes, &classes);
    if (outcome == OUTCOME_DONE) outcome = request_either(request, &explain, &attributes);
    return outcome == OUTCOME_DONE ? request_either(request, &explain, &classes) : outcome;
}

static Outcome read_options(const Request *request, LavAlignOptions *opts) {
    uint64_t iterations = 0;
    opts->matching = (LavMatching)request_choice(request, &option_match);
    opts->many = request_has(request, &many);
    Outcome outcome = request_count(request, &option_iterations, false, UINT16_MAX, &iterations);
    opts->iterations = (unsigned)iterations;
    if (outcome == OUTCOME_DONE) outcome = request_count(request, &option_seed, true, UINT64_MAX, &opts->seed);
    if (outcome == OUTCOME_DONE) outcome = request_share(request, &cutoff, &opts->cutoff);
    if (request_has(request, &cutoff) && opts->cutoff == 0) opts->cutoff = FLT_MIN; /* 0 would select the default */
    return outcome;
}

static LavStatus list(Session *session, const LavTableAlignment *alignment, LavRows **out) {
    const Request *request = session->request;
    if (request_has(request, &explain)) {
        const char *left = request->operand_count > TABLES ? request->operands[TABLES] : NULL;
        const char *right = request->operand_count > TABLES + 1 ? request->operands[TABLES + 1] : NULL;
        return lav_table_alignment_explain(alignment, left, right, out, &session->errors);
    }
    LavAligned what = request_has(request, &attributes) ? LAV_ALIGNED_ATTRIBUTES
                      : request_has(request, &classes)  ? LAV_ALIGNED_CLASSES
                                                        : LAV_ALIGNED_INSTANCES;
    if (!wants_graph(session)) return lav_table_alignment_pairs(alignment, what, out, &session->errors);
    session->format = session->format == FORMAT_TURTLE ? LAV_FORMAT_TURTLE : LAV_FORMAT_NTRIPLES;
    return lav_table_alignment_graph(alignment, what, out, &session->errors);
}

static Outcome align_with(Session *session, LavTable *const *tables, const LavAlignOptions *opts) {
    LavTableAlignment *alignment;
    LavRows *rows = NULL;
    LavStatus st = lav_tables_align(tables[0], tables[1], opts, &alignment, &session->errors);
    if (st == LAV_OK) st = list(session, alignment, &rows);
    lav_table_alignment_free(alignment);
    return print_rows(session, st, rows);
}

static Outcome align_tables(Session *session, LavTable *const *tables, size_t count) {
    (void)count;
    const char **keys = values_of(session->request, &key), **ignored = values_of(session->request, &ignore);
    LavAlignOptions opts = LAV_ALIGN_OPTIONS_INIT;
    opts.keys = keys;
    opts.ignored = ignored;
    Outcome outcome = keys && ignored ? read_options(session->request, &opts) : out_of_memory();
    if (outcome == OUTCOME_DONE) outcome = align_with(session, tables, &opts);
    free(keys);
    free(ignored);
    return outcome;
}

static Outcome run_align(Session *session) {
    Outcome outcome = check_usage(session);
    return outcome == OUTCOME_DONE
               ? with_named_tables(session, (const char *const *)session->request->operands, TABLES, align_tables)
               : outcome;
}

const Command align_command = {
    .name = "align",
    .operands = "TABLE TABLE",
    .least = TABLES,
    .most = TABLES + 2,
    .options = OPTIONS(&key, &ignore, &many, &attributes, &classes, &explain, &cutoff, &option_match,
                       &option_iterations, &option_seed, OPENING_TABLES, &format, &option_excel, WRITING),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_align,
    .summary = "find the rows of two tables, or instances of two graphs, that are the same",
    .details = ABOUT_TABLE "\nA score is the probability that the two are the same. Keys and IRIs are never evidence.",
    .example = "lavish align guide.csv inspections.csv --key id",
};
