#include <glob.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/output.h"
#include "cli/tables.h"

static const Option option_reference = {.name = "reference",
                                        .value = "TABLE",
                                        .help = "trusted rows that list every valid value of their columns",
                                        .repeats = true};
static const Option option_rules = {
    .name = "rules", .value = "FILE", .help = "dependencies such as `zip -> city`, and rewritings, one a line"};
static const Option option_examples = {
    .name = "examples", .value = "FILE", .help = "corrected rows, whose corrections are made and learnt from"};
static const Option option_changes = {.name = "changes",
                                      .help = "list each change, with its rule and confidence, instead of the table"};
static const Option option_print_rules = {.name = "print-rules",
                                          .help = "print the rules that were used instead, as --rules reads them"};

static bool has_match(const char *pattern, const char *output) {
    glob_t found;
    bool has = false;
    if (glob(pattern, GLOB_NOSORT, NULL, &found) != 0) return false;
    for (size_t i = 0; i < found.gl_pathc; i++) has |= output_is_same(found.gl_pathv[i], output);
    globfree(&found);
    return has;
}

/* Not even --force writes over what is being read. */
static Outcome spare_input(Session *session, const char *input) {
    static const char database[] = "sqlite:";
    const char *output = request_value(session->request, &option_output);
    if (!input || !output || strcmp(input, "-") == 0) return OUTCOME_DONE;
    char *path = find_operand(session, input + (strncmp(input, database, strlen(database)) ? 0 : strlen(database)));
    if (!path) return out_of_memory();
    bool is_same = output_is_same(path, output) || has_match(path, output);
    free(path);
    if (!is_same) return OUTCOME_DONE;
    say_error(output, "this is one of the inputs, which repair never modifies");
    say_hint("Name another file after -o.");
    return OUTCOME_USAGE;
}

static Outcome print_repair(Session *session, const LavRepair *repair) {
    LavRows *rows = NULL;
    if (request_has(session->request, &option_print_rules)) {
        console_clear(&session->console);
        fputs(lav_repair_rules(repair), session->out);
        return OUTCOME_DONE;
    }
    bool only_changes = request_has(session->request, &option_changes);
    LavStatus st = (only_changes ? lav_repair_changes : lav_repair_rows)(repair, &rows, &session->errors);
    return print_rows(session, st, rows);
}

static void note_changes(Session *session, uint64_t count) {
    if (session->console.quiet) return;
    fflush(session->out);
    fprintf(stderr, "%" PRIu64 " %s changed.\n", count, count == 1 ? "cell" : "cells");
}

/* The table comes first, then the references, and then any examples. */
static Outcome repair_table(Session *session, LavTable *const *tables, size_t count) {
    const char *rules = request_value(session->request, &option_rules);
    char *path = rules ? find_operand(session, rules) : NULL;
    if (rules && !path) return out_of_memory();
    LavRepairOptions opts = LAV_REPAIR_OPTIONS_INIT;
    opts.rules = path;
    opts.examples = request_has(session->request, &option_examples) ? tables[--count] : NULL;
    opts.references = tables + 1;
    opts.reference_count = count - 1;
    LavRepair *repair;
    Outcome outcome = session_outcome(session, lav_repair_new(tables[0], &opts, &repair, &session->errors));
    if (outcome == OUTCOME_DONE) outcome = print_repair(session, repair);
    if (outcome == OUTCOME_DONE) note_changes(session, lav_repair_change_count(repair));
    lav_repair_free(repair);
    free(path);
    return outcome;
}

static Outcome run_repair(Session *session) {
    const Request *request = session->request;
    const char **names = calloc(request->given_count + 1, sizeof *names);
    if (!names) return out_of_memory();
    names[0] = request->operands[0];
    size_t count = 1 + request_values(request, &option_reference, names + 1);
    if (request_has(request, &option_examples)) names[count++] = request_value(request, &option_examples);
    Outcome outcome = request_either(request, &option_changes, &option_print_rules);
    if (outcome == OUTCOME_DONE) outcome = request_either(request, &option_report_format, &option_print_rules);
    if (outcome == OUTCOME_DONE) outcome = spare_input(session, request_value(request, &option_rules));
    for (size_t i = 0; i < count && outcome == OUTCOME_DONE; i++) outcome = spare_input(session, names[i]);
    if (outcome == OUTCOME_DONE) outcome = with_named_tables(session, names, count, repair_table);
    free(names);
    return outcome;
}

const Command repair_command = {
    .name = "repair",
    .operands = "TABLE",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&option_reference, &option_rules, &option_examples, &option_changes, &option_print_rules,
                       OPENING_TABLES, REPORTING, &option_excel),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_repair,
    .summary = "print a table with its wrong and missing cells put right",
    .details =
        ABOUT_TABLE " It learns dependencies from the table itself, and never modifies its inputs.\n"
                    "A reference is taken to be complete: a value that it lacks may become a near one that it has.",
    .example = "lavish repair customers.csv --reference postcodes.csv --changes",
};
