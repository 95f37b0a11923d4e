#include "cli/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/signals.h"

Outcome session_outcome(Session *session, LavStatus status) {
    if (status == LAV_OK) return OUTCOME_DONE;
    if (!signals_caught()) console_report(&session->console, session->errors);
    lav_error_free(session->errors);
    session->errors = NULL;
    return status == LAV_ERR_USAGE ? OUTCOME_USAGE : OUTCOME_FAULT;
}

/* Rows */

Outcome print_rows(Session *session, LavStatus status, LavRows *rows) {
    console_clear(&session->console);
    if (isatty(fileno(session->out))) session->console.next_drawing = INFINITY; /* it would get between the rows */
    if (status == LAV_OK) status = lav_rows_write(rows, (LavFormat)session->format, session->out, &session->errors);
    lav_rows_free(rows);
    return session_outcome(session, status);
}

Outcome print_report(Session *session, LavStatus status, LavRows *rows) {
    if (!session->console.quiet || session->format_chosen || request_has(session->request, &option_output))
        return print_rows(session, status, rows);
    lav_rows_free(rows);
    return session_outcome(session, status);
}

/* Paths */

char *from_start_folder(const Session *session, const char *path) {
    const char *folder = request_value(session->request, &option_folder);
    if (!folder || path[0] == '/') return strdup(path);
    char *joined = NULL;
    return asprintf(&joined, "%s/%s", folder, path) < 0 ? NULL : joined;
}

char *find_operand(const Session *session, const char *path) {
    char *other = from_start_folder(session, path);
    if (!other || (access(path, F_OK) != 0 && access(other, F_OK) == 0)) return other;
    free(other);
    return strdup(path);
}

/* Data files. Each has a path of its own, and borrows its graph's name. */

/* An IRI may have "=" in it, and so may a file's name, so the one that counts is the first that a file follows. */
static LavDataFile named_file(const Session *session, char *value) {
    for (char *mark = strchr(value, '='); mark; mark = strchr(mark + 1, '=')) {
        char *path = find_operand(session, mark + 1);
        if (!path || access(path, F_OK) == 0 || !strchr(mark + 1, '=')) {
            *mark = '\0';
            return (LavDataFile){path, value};
        }
        free(path);
    }
    return (LavDataFile){find_operand(session, value), ""};
}

static Outcome open_data(Session *session, const LavWorkspaceOptions *opts, LavDataFile *files) {
    const Request *request = session->request;
    size_t count = 0;
    for (size_t i = 0; i < request->given_count; i++) {
        const Option *option = request->given[i].option;
        char *value = request->given[i].value;
        if (option != &option_data && option != &option_named) continue;
        files[count] = option == &option_named
                           ? named_file(session, value)
                           : (LavDataFile){find_operand(session, strcmp(value, "-") ? value : "/dev/stdin"), NULL};
        if (!files[count++].path) return out_of_memory();
    }
    return session_outcome(session, lav_workspace_open_data(files, count, opts, &session->workspace, &session->errors));
}

static LavStatus open_workspace(Session *session, const LavWorkspaceOptions *opts) {
    const char *folder = request_value(session->request, &option_folder);
    bool may_lack = session->request->command->takes_files && (!folder || access(folder, F_OK) == 0);
    LavStatus st = lav_workspace_open(folder, opts, &session->workspace, &session->errors);
    if (st != LAV_ERR_IO || !may_lack) return st;
    lav_error_free(session->errors);
    return lav_workspace_open_data(NULL, 0, opts, &session->workspace, &session->errors);
}

LavWorkspaceOptions session_workspace_options(Session *session) {
    LavWorkspaceOptions opts = console_listen(&session->console);
    if (request_has(session->request, &option_offline)) opts.fetch = LAV_FETCH_NEVER;
    if (request_has(session->request, &option_refresh)) opts.fetch = LAV_FETCH_ALWAYS;
    opts.stale = request_has(session->request, &option_stale);
    opts.allow = request_has(session->request, &option_allow);
    return opts;
}

Outcome session_open(Session *session) {
    LavWorkspaceOptions opts = session_workspace_options(session);
    if (!request_has(session->request, &option_data) && !request_has(session->request, &option_named))
        return session_outcome(session, open_workspace(session, &opts));
    size_t count = session->request->given_count;
    LavDataFile *files = calloc(count, sizeof *files);
    Outcome outcome = files ? open_data(session, &opts, files) : out_of_memory();
    for (size_t i = 0; files && i < count; i++) free((char *)files[i].path);
    free(files);
    return outcome;
}
