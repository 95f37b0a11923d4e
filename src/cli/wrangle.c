#include <stdlib.h>
#include <string.h>

#include "cli/actions.h"

static const Option option_wrangle = {
    .name = "name", .value = "NAME", .help = "the wrangle, if the workspace has several"};
static const Option option_target = {
    .name = "target", .value = "TARGET", .help = "columns with commas between, a walk, or a saved walk's name"};
static const Option option_sources_to_add = {.name = "from",
                                             .value = "SOURCE...",
                                             .help = "add files, globs or folders as sources",
                                             .repeats = true,
                                             .gathers = true};
static const Option option_reference_data = {.name = "reference",
                                             .value = "TABLE",
                                             .help = "add a table of all the values that its columns may have",
                                             .repeats = true};
static const Option option_master_data = {.name = "master",
                                          .value = "TABLE",
                                          .help = "add a table of the rows that matter, with their right values",
                                          .repeats = true};
static const Option option_example_data = {
    .name = "examples", .value = "TABLE", .help = "add a table of some rows with their right values", .repeats = true};
static const Option option_priority = {
    .name = "priority",
    .value = "STATEMENT",
    .help = "add one, such as \"accuracy of price is strongly more important than relevance\"",
    .repeats = true};
static const Option option_append = {.name = "append", .help = "from now on, take no records for duplicates"};
static const Option option_only = {.name = "only", .help = "feedback: learn nothing from it for other cells"};
static const Option option_afresh = {.name = "afresh", .help = "run every transducer, whatever has changed"};
static const Option option_right = {.name = "right", .help = "feedback: the row or the value is right"};
static const Option option_wrong = {.name = "wrong", .help = "feedback: it is wrong"};
static const Option option_correct = {.name = "correct", .value = "VALUE", .help = "feedback: it should be this"};
static const Option option_split = {.name = "split", .help = "feedback: the row's records are different things"};
static const Option option_all_runs = {.name = "all", .help = "trace: the earlier runs too"};
static const Option option_withdraw = {.name = "revoke", .help = "allow: take the leave back"};

/* In the order of LavHintKind, and of LavFeedbackKind. */
#define HINTS                                                                                                          \
    &option_target, &option_sources_to_add, &option_reference_data, &option_master_data, &option_example_data,         \
        &option_priority, &option_append
#define VERDICTS &option_right, &option_wrong, &option_correct, &option_split

/* In the order of LavWrangled. */
static const char *const views[] = {"result", "metrics", "matches", "mappings",    "weights",
                                    "rules",  "repairs", "hints",   "transducers", NULL};

typedef struct {
    Session *session;
    LavWrangle *wrangle;
    char *const *operands; /* after the action */
    size_t count;
} Job;

static const char *operand(const Job *job, size_t index) {
    return index < job->count ? job->operands[index] : NULL;
}

static Outcome outcome_of(const Job *job, LavStatus status) {
    return session_outcome(job->session, status);
}

static Outcome print_view(const Job *job, LavWrangled what) {
    LavRows *rows = NULL;
    LavStatus st = lav_wrangle_rows(job->wrangle, what, &rows, &job->session->errors);
    return print_rows(job->session, st, rows);
}

/* Changing */

static Outcome rerun(const Job *job) {
    return outcome_of(
        job, lav_wrangle_run(job->wrangle, request_has(job->session->request, &option_afresh), &job->session->errors));
}

/* As for any operand, a path may start at -C's folder. NAME= before it and #RECORDS after it stay. */
static char *locate(const Session *session, char *text) {
    char *whole = find_operand(session, text), *path = strchr(text, '=') ? strchr(text, '=') + 1 : text,
         *located = NULL;
    if (!whole || strcmp(whole, text) != 0) return whole;
    free(whole);
    char *file = strndup(path, strcspn(path, "#")), *found = file ? find_operand(session, file) : NULL;
    if (found && asprintf(&located, "%.*s%s%s", (int)(path - text), text, found, path + strlen(file)) < 0)
        located = NULL;
    free(found);
    free(file);
    return located;
}

static Outcome add_hint(const Job *job, LavHintKind kind, char *text) {
    char *located = kind >= LAV_HINT_PRIORITY ? strdup(text ? text : "") : locate(job->session, text);
    if (!located) return out_of_memory();
    bool is_plain_target = kind == LAV_HINT_TARGET && !strchr(text, '.');
    LavStatus st = lav_wrangle_hint(job->wrangle, kind, is_plain_target ? text : located, &job->session->errors);
    free(located);
    return outcome_of(job, st);
}

static Outcome run_and_print(const Job *job) {
    const Request *request = job->session->request;
    Options hints = OPTIONS(HINTS);
    Outcome outcome = OUTCOME_DONE;
    for (LavHintKind kind = 0; hints[kind]; kind++)
        for (size_t i = 0; i < request->given_count && outcome == OUTCOME_DONE; i++)
            if (request->given[i].option == hints[kind]) outcome = add_hint(job, kind, request->given[i].value);
    if (outcome == OUTCOME_DONE) outcome = rerun(job);
    return outcome == OUTCOME_DONE ? print_view(job, LAV_WRANGLED_RESULT) : outcome;
}

static Outcome give_feedback(const Job *job) {
    const Request *request = job->session->request;
    Options verdicts = OPTIONS(VERDICTS);
    LavFeedback feedback = {.version = 1,
                            .row = operand(job, 0),
                            .column = operand(job, 1),
                            .value = request_value(request, &option_correct),
                            .is_exception = request_has(request, &option_only)};
    size_t given = 0;
    for (LavFeedbackKind kind = 0; verdicts[kind]; kind++)
        if (request_has(request, verdicts[kind]) && !given++) feedback.kind = kind;
    if (given != 1) {
        say_error(NULL, "feedback needs one verdict");
        say_hint("Give one of --right, --wrong, --correct VALUE and --split.");
        return OUTCOME_USAGE;
    }
    Outcome outcome = outcome_of(job, lav_wrangle_feedback(job->wrangle, &feedback, &job->session->errors));
    return outcome == OUTCOME_DONE ? rerun(job) : outcome;
}

static Outcome forget(const Job *job) {
    LavStatus st = LAV_OK;
    for (size_t i = 0; i < job->count && st == LAV_OK; i++)
        st = lav_wrangle_forget(job->wrangle, operand(job, i), &job->session->errors);
    return st == LAV_OK ? rerun(job) : outcome_of(job, st);
}

static Outcome allow(const Job *job) {
    return outcome_of(job, lav_wrangle_permit(job->wrangle, !request_has(job->session->request, &option_withdraw),
                                              &job->session->errors));
}

static Outcome rerun_named(Session *session, const char *name, bool afresh) {
    LavWrangle *wrangle;
    LavStatus st = lav_wrangle_open(session->workspace, name, NULL, &wrangle, &session->errors);
    if (st == LAV_OK) st = lav_wrangle_run(wrangle, afresh, &session->errors);
    lav_wrangle_free(wrangle);
    return session_outcome(session, st);
}

Outcome rerun_wrangles(Session *session, bool afresh) {
    LavRows *rows = NULL;
    Outcome outcome = OUTCOME_DONE;
    LavStatus st = lav_workspace_wrangles(session->workspace, &rows, &session->errors);
    for (bool found; st == LAV_OK && (st = lav_rows_next(rows, &found, &session->errors)) == LAV_OK && found;) {
        size_t length;
        const char *text = lav_rows_text(rows, 0, &length);
        char *name = strndup(text, length);
        if ((name ? rerun_named(session, name, afresh) : out_of_memory()) != OUTCOME_DONE) outcome = OUTCOME_FAULT;
        free(name);
    }
    lav_rows_free(rows);
    return st == LAV_OK ? outcome : session_outcome(session, st);
}

/* Looking */

static Outcome show(const Job *job) {
    const Option view = {.choices = views};
    int what = job->count ? option_choice(&view, operand(job, 0)) : LAV_WRANGLED_RESULT;
    char list[160];
    if (what >= 0) return print_view(job, (LavWrangled)what);
    say_error(NULL, "a wrangle has no view %s", operand(job, 0));
    say_hint("Choose %s.", option_list_choices(&view, list, sizeof list));
    return OUTCOME_USAGE;
}

static Outcome trace(const Job *job) {
    LavRows *rows = NULL;
    if (!job->count)
        return print_view(job, request_has(job->session->request, &option_all_runs) ? LAV_WRANGLED_TRACE
                                                                                    : LAV_WRANGLED_LAST_RUN);
    LavStatus st = lav_wrangle_explain(job->wrangle, operand(job, 0), operand(job, 1), &rows, &job->session->errors);
    return print_rows(job->session, st, rows);
}

static Outcome ask(const Job *job) {
    LavRows *rows = NULL;
    LavStatus st = lav_wrangle_ask(job->wrangle, operand(job, 0), &rows, &job->session->errors);
    return print_rows(job->session, st, rows);
}

static Outcome list(const Job *job) {
    LavRows *rows = NULL;
    LavStatus st = lav_workspace_wrangles(job->session->workspace, &rows, &job->session->errors);
    return print_rows(job->session, st, rows);
}

/* Usage */

typedef struct {
    const char *name, *operands;
    size_t least, most;
    Outcome (*run)(const Job *job);
    Options own; /* that the other actions don't take; may be NULL */
} Action;

static const Action actions[] = {
    {"run", "", 0, 0, run_and_print, OPTIONS(HINTS, &option_afresh)},
    {"feedback", " ROW [COLUMN]", 1, 2, give_feedback, OPTIONS(VERDICTS, &option_only)},
    {"forget", " ID...", 1, SIZE_MAX, forget, NULL},
    {"show", " [VIEW]", 0, 1, show, NULL},
    {"trace", " [ROW [COLUMN]]", 0, 2, trace, OPTIONS(&option_all_runs)},
    {"ask", " QUESTION", 1, 1, ask, NULL},
    {"list", "", 0, 0, list, NULL},
    {"allow", "", 0, 0, allow, OPTIONS(&option_withdraw)},
};

static const Action *find_action(const char *name) {
    const char *names[COUNT(actions) + 1] = {0};
    for (size_t i = 0; i < COUNT(actions); i++) names[i] = actions[i].name;
    size_t found = command_action("wrangle", name, names, COUNT(actions));
    return found < COUNT(actions) ? &actions[found] : NULL;
}

static Outcome check_usage(const Job *job, const Action *action) {
    for (const Action *other = actions; other < actions + COUNT(actions); other++) {
        for (Options option = other->own; other != action && option && *option; option++) {
            if (!request_has(job->session->request, *option)) continue;
            say_error(NULL, "--%s is only for wrangle %s", (*option)->name, other->name);
            say_hint("See `lavish help wrangle`.");
            return OUTCOME_USAGE;
        }
    }
    if (job->count >= action->least && job->count <= action->most) return OUTCOME_DONE;
    say_error(NULL, "wrangle %s has too %s operands", action->name, job->count < action->least ? "few" : "many");
    say_hint("Write `lavish wrangle %s%s`.", action->name, action->operands);
    return OUTCOME_USAGE;
}

static Outcome run_wrangle(Session *session) {
    const Request *request = session->request;
    size_t has_action = request->operand_count > 0;
    Job job = {session, NULL, request->operands + has_action, request->operand_count - has_action};
    const Action *action = has_action ? find_action(request->operands[0]) : actions;
    if (!action || check_usage(&job, action) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (action->run == list) return list(&job);
    LavWrangleOptions opts = {
        .version = 1, .creates = request_has(request, &option_target) || request_has(request, &option_sources_to_add)};
    Outcome outcome = outcome_of(&job, lav_wrangle_open(session->workspace, request_value(request, &option_wrangle),
                                                        &opts, &job.wrangle, &session->errors));
    if (outcome == OUTCOME_DONE) outcome = action->run(&job);
    lav_wrangle_free(job.wrangle);
    return outcome;
}

const Command wrangle_command = {
    .name = "wrangle",
    .operands = "[ACTION]",
    .most = SIZE_MAX,
    .options = OPTIONS(&option_wrangle, HINTS, &option_afresh, VERDICTS, &option_only, &option_all_runs,
                       &option_withdraw, FETCHING, REPORTING, &option_excel),
    .needs_workspace = true,
    .run = run_wrangle,
    .summary = "turn dirty sources into a clean target, better with each hint",
    .details =
        "  run                      add the hints given, bring the result up to date, and print it; the default\n"
        "  feedback ROW [COLUMN]    mark a row or a value, and rerun\n"
        "  forget ID...             take hints back, and rerun\n"
        "  show [VIEW]              result, metrics, matches, mappings, weights, rules, repairs, hints or transducers\n"
        "  trace [ROW [COLUMN]]     what the transducers did; or where a value came from\n"
        "  ask QUESTION             ask the knowledge base, as in 'match(Table, Field, price)'\n"
        "  list                     the workspace's wrangles\n"
        "  allow                    let its transducers that are programs run\n\n"
        "Hints are kept in wrangles/NAME/hints.dl. A SOURCE or TABLE may be written NAME=FILE#RECORDS.",
    .example = "lavish wrangle --target 'price, street, postcode' --from listings.csv portal.json",
};
