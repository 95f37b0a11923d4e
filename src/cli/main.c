/* The lavish command: a thin layer over lavish.h. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/actions.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/signals.h"

/* `name` is the format that is asked for otherwise, or NULL. */
static Outcome choose_excel(Session *session, const char *name) {
    session->format = LAV_FORMAT_EXCEL;
    session->format_chosen = true;
    if (!name || strcmp(name, "csv") == 0) return OUTCOME_DONE;
    say_error(NULL, "--excel writes CSV, not %s", name);
    say_hint("Leave out --format, and let the name of the file end in .csv.");
    return OUTCOME_USAGE;
}

/* Its place among a command's choices is not its number. */
static Outcome choose_parquet(Session *session) {
    session->format = LAV_FORMAT_PARQUET;
    if (!isatty(fileno(session->out))) return OUTCOME_DONE;
    say_error(NULL, "Parquet is not text, so it is not written to a terminal");
    say_hint("Name a file, as in -o answer.parquet.");
    return OUTCOME_USAGE;
}

static Outcome choose_format(Session *session) {
    const Request *request = session->request;
    const Option *option = command_option(request->command, "format");
    if (!option) return OUTCOME_DONE;
    const char *file = request_value(request, &option_output);
    const char *name = request_has(request, option) ? request_value(request, option) : output_implied_format(file);
    if (request_has(request, &option_excel)) return choose_excel(session, name);
    session->format_chosen = name != NULL;
    if (!name) name = option == &option_graph_format ? "ntriples" : isatty(fileno(session->out)) ? "table" : "csv";
    session->format = option_choice(option, name);
    if (session->format >= 0) return strcmp(name, "parquet") == 0 ? choose_parquet(session) : OUTCOME_DONE;

    char list[128];
    say_error(file, "%s cannot write %s", request->command->name, name);
    say_hint("Name the file otherwise, or give --format %s.", option_list_choices(option, list, sizeof list));
    return OUTCOME_USAGE;
}

/* With a heap for each thread, what one of DuckDB's frees is of no use to the next, and the process nearly doubles. */
static void share_one_heap(LavEngineOptions engine) {
#ifdef M_ARENA_MAX
    if (engine.memory_limit && engine.kind != LAV_ENGINE_SQLITE) mallopt(M_ARENA_MAX, 1);
#else
    (void)engine;
#endif
}

static Outcome run_in_workspace(Session *session) {
    share_one_heap(session->request->engine);
    Outcome outcome = session_open(session);
    if (outcome != OUTCOME_DONE) return outcome;
    signals_watch(session->workspace);
    outcome = session->request->command->run(session);
    signals_watch(NULL);
    lav_workspace_free(session->workspace);
    console_clear(&session->console);
    return outcome;
}

static Outcome run(const Request *request, Output *output) {
    FILE *out = output->file;
    const Command *command = request->command;
    if (request_has(request, &option_version)) {
        fprintf(out, "lavish %s\n", lav_version());
        return OUTCOME_DONE;
    }
    if (!command || request_has(request, &option_help)) {
        bool asked = request_has(request, &option_help);
        help_write(command, asked ? out : stderr);
        return asked ? OUTCOME_DONE : OUTCOME_USAGE;
    }
    Session session = {.request = request, .console = console_new(request_has(request, &option_quiet)), .out = out};
    Outcome outcome = choose_format(&session);
    if (outcome != OUTCOME_DONE) return outcome;
    outcome = command->needs_workspace ? run_in_workspace(&session) : command->run(&session);
    output->is_whole = session.is_output_whole;
    return outcome;
}

static Outcome open_output(const Request *request, Output *output) {
    const Command *command = request->command;
    if (!command || request_has(request, &option_help) || request_has(request, &option_version))
        return output_open(output, NULL, false);
    bool may_replace = command->guards_output || request_has(request, command_option(command, "force"));
    return output_open(output, request_value(request, &option_output), may_replace);
}

int main(int argc, char **argv) {
    Request request;
    Output output;
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ); /* whole lines, where several processes share a terminal */
    lav_own_sqlite();
    signals_catch();
    Outcome outcome = request_parse(argc, argv, &request);
    if (outcome == OUTCOME_DONE && request.engine.kind == LAV_ENGINE_TRINO) signals_catch_closed_pipe();
    if (outcome == OUTCOME_DONE && request.timeout > 0) signals_set_timeout(request.timeout);
    if (outcome == OUTCOME_DONE) outcome = open_output(&request, &output);
    if (outcome == OUTCOME_DONE) outcome = output_close(&output, run(&request, &output));
    free(request.given);
    free(request.as_of);
    signals_finish(outcome != OUTCOME_DONE);
    return (int)outcome;
}
