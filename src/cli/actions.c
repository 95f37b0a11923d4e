#include "cli/actions.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/help.h"
#include "cli/signals.h"

static bool has(const Session *session, const Option *option) {
    return request_has(session->request, option);
}

static const char *first_operand(const Session *session) {
    return session->request->operand_count ? session->request->operands[0] : NULL;
}

/* The workspace */

Outcome run_init(Session *session) {
    const char *operand = first_operand(session), *start = request_value(session->request, &option_folder);
    char *folder = operand ? from_start_folder(session, operand) : strdup(start ? start : ".");
    if (!folder) return out_of_memory();
    Outcome outcome = session_outcome(session, lav_workspace_init(folder, &session->errors));
    if (outcome == OUTCOME_DONE && !session->console.quiet)
        fprintf(stderr,
                "%s is a workspace. Add a global graph with `lavish load`, and sources with `lavish release`.\n",
                strcmp(folder, ".") == 0 ? "This folder" : folder);
    free(folder);
    return outcome;
}

Outcome with_files(Session *session, FilesAction *action) {
    size_t count = session->request->operand_count, found = 0;
    char **files = calloc(count + 1, sizeof *files);
    while (files && found < count && (files[found] = find_operand(session, session->request->operands[found]))) found++;
    Outcome outcome = files && found == count ? action(session, (const char *const *)files, count) : out_of_memory();
    while (found) free(files[--found]);
    free(files);
    return outcome;
}

static Outcome load_files(Session *session, const char *const *files, size_t count) {
    LavRows *rows = NULL;
    LavStatus st =
        lav_workspace_load(session->workspace, files, count, has(session, &option_replace), &rows, &session->errors);
    return print_report(session, st, rows);
}

Outcome run_load(Session *session) {
    return with_files(session, load_files);
}

/* False if there is no memory. `*path` is NULL if the option is absent. */
static bool find_option(const Session *session, const Option *option, char **path) {
    *path = has(session, option) ? find_operand(session, request_value(session->request, option)) : NULL;
    return *path || !has(session, option);
}

static Outcome import_mapping(Session *session, const char *const *files, size_t count, LavImportOptions opts) {
    LavRows *rows = NULL;
    opts.base_iri = request_value(session->request, &option_base_iri);
    opts.name = request_value(session->request, &option_name);
    opts.replace = has(session, &option_replace);
    opts.strict = has(session, &option_whole);
    LavStatus st = lav_workspace_import(session->workspace, files, count, &opts, &rows, &session->errors);
    return print_report(session, st, rows);
}

static Outcome import_files(Session *session, const char *const *files, size_t count) {
    char *ontology = NULL, *base = NULL, *database = NULL;
    bool found = find_option(session, &option_ontology, &ontology) && find_option(session, &option_base, &base) &&
                 find_option(session, &option_database, &database);
    LavImportOptions opts = {.version = 1, .ontology = ontology, .base = base, .database = database};
    Outcome outcome = found ? import_mapping(session, files, count, opts) : out_of_memory();
    free(ontology);
    free(base);
    free(database);
    return outcome;
}

Outcome run_import(Session *session) {
    return with_files(session, import_files);
}

/* Wrangles come first, since they write wrappers. One that fails keeps those that it had. */
Outcome run_refresh(Session *session) {
    LavRows *rows = NULL;
    Outcome wrangled = rerun_wrangles(session, has(session, &option_reread));
    LavStatus st = lav_workspace_refresh(session->workspace, has(session, &option_reread), has(session, &option_strict),
                                         &rows, &session->errors);
    Outcome outcome = print_report(session, st, rows);
    return outcome == OUTCOME_DONE ? wrangled : outcome;
}

Outcome run_allow(Session *session) {
    const char *name = first_operand(session);
    LavPermit action = name || has(session, &option_every) ? LAV_PERMIT_GRANT : LAV_PERMIT_LIST;
    if (has(session, &option_revoke)) action = LAV_PERMIT_REVOKE;
    LavRows *rows = NULL;
    LavStatus st = lav_workspace_permit(session->workspace, name, action, &rows, &session->errors);
    return (action == LAV_PERMIT_LIST ? print_rows : print_report)(session, st, rows);
}

/* The choices of --format after those that are a LavFormat are in the order of LavDrawFormat. */
enum { FIRST_DRAWING = LAV_FORMAT_JSONL + 1 };

static Outcome draw(Session *session, const char *name) {
    if (session->format < FIRST_DRAWING) {
        say_error(NULL, "--sources is for drawings");
        say_hint("Add --format svg or --format dot.");
        return OUTCOME_USAGE;
    }
    LavDrawOptions opts = LAV_DRAW_OPTIONS_INIT;
    opts.format = (LavDrawFormat)(session->format - FIRST_DRAWING);
    opts.sources = has(session, &option_sources);
    return session_outcome(session,
                           lav_workspace_draw(session->workspace, name, &opts, session->out, &session->errors));
}

Outcome run_show(Session *session) {
    const char *name = first_operand(session);
    if (session->format >= FIRST_DRAWING || has(session, &option_sources)) return draw(session, name);
    if (!session->format_chosen)
        return session_outcome(session,
                               lav_workspace_describe(session->workspace, name, session->out, &session->errors));
    LavRows *rows = NULL;
    LavStatus st = lav_workspace_mappings(session->workspace, name, &rows, &session->errors);
    return print_rows(session, st, rows);
}

Outcome run_help(Session *session) {
    const char *name = first_operand(session);
    const Command *command = name ? command_find(name) : NULL;
    if (command && session->request->operand_count > 1)
        command = command_find_action(command, session->request->operands[1]);
    if (name && !command) return OUTCOME_USAGE;
    help_write(command, session->out);
    return OUTCOME_DONE;
}

/* Queries */

static LavQueryOptions query_options(const Session *session) {
    LavQueryOptions opts = LAV_QUERY_OPTIONS_INIT;
    opts.conflicts = (LavConflicts)request_choice(session->request, &option_conflicts);
    opts.plan = (LavPlanKind)request_choice(session->request, &option_plan);
    opts.provenance = has(session, &option_provenance);
    opts.strict = has(session, &option_strict);
    opts.catalog = has(session, &option_catalog);
    opts.as_of = session->request->as_of;
    opts.as_of_count = session->request->as_of_count;
    opts.current = has(session, &option_current);
    opts.without = request_value(session->request, &option_without);
    opts.engine = session->request->engine;
    return opts;
}

Outcome run_export(Session *session) {
    LavQueryOptions opts = query_options(session);
    LavStatus st = has(session, &option_catalog)
                       ? lav_workspace_export_catalog(session->workspace, (LavSyntax)session->format, session->out,
                                                      &session->errors)
                       : lav_workspace_export(session->workspace, &opts, (LavSyntax)session->format, session->out,
                                              &session->errors);
    return session_outcome(session, st);
}

/* `text` is the query, or with NULL `name` says where it is. */
static Outcome act_on_query(Session *session, const char *name, const char *text, QueryAction *act) {
    LavQueryOptions opts = query_options(session);
    LavQuery *query = NULL;
    session->console.text_name = name;
    session->console.text = text;
    LavStatus st = text ? lav_query_new(session->workspace, text, name, &opts, &query, &session->errors)
                        : lav_query_open(session->workspace, name, &opts, &query, &session->errors);
    Outcome outcome = st == LAV_OK ? act(session, query) : session_outcome(session, st);
    session->console.text = NULL;
    lav_query_free(query);
    return outcome;
}

static Outcome act_on_stdin(Session *session, QueryAction *act) {
    static const char name[] = "<stdin>";
    char *text = calloc(LAV_LONGEST_QUERY + 2, 1); /* one byte too many is enough for the library to refuse it */
    if (!text) return out_of_memory();
    size_t length = fread(text, 1, LAV_LONGEST_QUERY + 1, stdin);
    Outcome outcome = OUTCOME_FAULT;
    if (!ferror(stdin) && strlen(text) == length) {
        outcome = act_on_query(session, name, text, act);
    } else if (ferror(stdin)) {
        say_errno(name, "read it");
    } else {
        say_error(name, "the query has a NUL byte");
        say_hint("Save it as UTF-8 text.");
    }
    free(text);
    return outcome;
}

Outcome with_query(Session *session, QueryAction *act) {
    if (has(session, &option_text))
        return act_on_query(session, "<query>", request_value(session->request, &option_text), act);
    const char *operand = session->request->operands[0];
    if (strcmp(operand, "-") == 0) return act_on_stdin(session, act);
    char *name = find_operand(session, operand);
    Outcome outcome = name ? act_on_query(session, name, NULL, act) : out_of_memory();
    free(name);
    return outcome;
}

void choose_graph_format(Session *session, const LavRows *rows) {
    if (lav_rows_are_graph(rows) && !session->format_chosen)
        session->format = session->format == LAV_FORMAT_TABLE ? LAV_FORMAT_TURTLE : LAV_FORMAT_NTRIPLES;
}

static Outcome answer(Session *session, LavQuery *query) {
    LavRows *rows = NULL;
    LavStatus st = lav_query_run(query, &rows, &session->errors);
    if (st == LAV_OK) choose_graph_format(session, rows);
    return print_rows(session, st, rows);
}

static Outcome count(Session *session, LavQuery *query) {
    uint64_t members = 0;
    LavStatus st = lav_query_count(query, &members, &session->errors);
    console_clear(&session->console);
    if (st == LAV_OK) fprintf(session->out, "%" PRIu64 "\n", members);
    return session_outcome(session, st);
}

static Outcome explain(Session *session, LavQuery *query) {
    LavRewriting form = (LavRewriting)request_choice(session->request, &option_as);
    if (form == LAV_REWRITING_ALGEBRA && has(session, &option_all)) form = LAV_REWRITING_FULL_ALGEBRA;
    return session_outcome(session, lav_query_rewrite(query, form, session->out, &session->errors));
}

Outcome run_query(Session *session) {
    return with_query(session, answer);
}

Outcome run_rewrite(Session *session) {
    return with_query(session, has(session, &option_count) ? count : explain);
}
