#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/session.h"
#include "server/server.h"

#define TOKEN_VARIABLE "LAVISH_TOKEN"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~"

enum {
    USUAL_PORT = 7373,
    USUAL_SECONDS = 60,
    USUAL_BODY_KB = 1024,
    USUAL_RESULT_KB = 256 * 1024,
    USUAL_CONNECTIONS = 256,
    SHORTEST_TOKEN = 16,
};

static const Option option_port = {
    .name = "port", .letter = 'p', .value = "N", .help = "by default 7373; 0 takes any that is free"};
static const Option option_host = {
    .name = "host", .value = "ADDRESS", .help = "listen there, not on 127.0.0.1; 0.0.0.0 is everywhere"};
static const Option option_edit = {.name = "edit", .help = "let those who have the token change the workspace"};
static const Option option_lake = {
    .name = "lake", .value = "DIR", .help = "let the page search and show this lake's tables"};
static const Option option_allow_host = {
    .name = "allow-host", .value = "HOST[:PORT]", .help = "a new release may be fetched from there", .repeats = true};
static const Option option_server_name = {
    .name = "server-name", .value = "NAME", .help = "a further name by which the server is reached", .repeats = true};
static const Option option_cors = {
    .name = "cors", .value = "ORIGIN", .help = "let pages of that origin ask, or with * all", .repeats = true};
static const Option option_time = {
    .name = "timeout", .value = "SECONDS", .help = "the longest that a query may take; by default 60"};
static const Option option_body = {
    .name = "max-body", .value = "SIZE", .help = "of a request, such as 64K; by default 1M"};
static const Option option_result = {
    .name = "max-result", .value = "SIZE", .help = "of an answer, such as 2G; by default 256M"};
static const Option option_connections = {.name = "max-connections", .value = "N", .help = "at a time; by default 256"};

/* Options */

static Outcome read_limits(const Request *request, ServerSettings *settings) {
    uint64_t port = USUAL_PORT, connections = USUAL_CONNECTIONS;
    double seconds = USUAL_SECONDS;
    settings->most_body = (uint64_t)USUAL_BODY_KB << 10;
    settings->most_result = (uint64_t)USUAL_RESULT_KB << 10;
    if (request_count(request, &option_port, true, UINT16_MAX, &port) != OUTCOME_DONE ||
        request_count(request, &option_connections, false, UINT16_MAX, &connections) != OUTCOME_DONE ||
        request_seconds(request, &option_time, &seconds) != OUTCOME_DONE ||
        request_size(request, &option_body, &settings->most_body) != OUTCOME_DONE ||
        request_size(request, &option_result, &settings->most_result) != OUTCOME_DONE)
        return OUTCOME_USAGE;
    settings->port = (unsigned)port;
    settings->most_connections = (unsigned)connections;
    settings->timeout_ms = seconds * 1000 >= UINT32_MAX ? UINT32_MAX
                           : seconds < 0.001            ? 1
                                                        : (uint32_t)(seconds * 1000 + 0.5);
    return OUTCOME_DONE;
}

static bool is_made_of(const char *text, const char *characters) {
    return *text && !text[strspn(text, characters)];
}

static bool is_name(const char *text) {
    return is_made_of(text, NAME_CHARACTERS);
}

static bool is_port(const char *text) {
    return is_made_of(text, "0123456789") && *text != '0' && strtoul(text, NULL, 10) <= UINT16_MAX;
}

static bool is_host_and_port(const char *text) {
    const char *end = text + strspn(text, NAME_CHARACTERS);
    if (*text == '[') {
        end = text + 1 + strspn(text + 1, "0123456789abcdefABCDEF:.");
        if (*end++ != ']') return false;
    }
    return end != text && (!*end || (*end == ':' && is_port(end + 1)));
}

/* A browser leaves the scheme's usual port out. */
static bool is_origin(const char *text) {
    size_t scheme = strspn(text, NAME_CHARACTERS);
    if (!scheme || strncmp(text + scheme, "://", strlen("://")) != 0) return strcmp(text, "*") == 0;
    const char *usual_port = strncmp(text, "https:", strlen("https:")) == 0 ? ":443" : ":80";
    return is_host_and_port(text + scheme + strlen("://")) && strcmp(strrchr(text, ':'), usual_port) != 0;
}

/* One that could never match is a slip. The names are put at `*room`, which moves past them. */
static Outcome read_names(const Request *request, const Option *option, bool (*is_valid)(const char *),
                          const char *hint, const char ***room, Names *out) {
    *out = (Names){*room, request_values(request, option, *room)};
    *room += out->count;
    for (size_t i = 0; i < out->count; i++)
        if (!is_valid(out->items[i])) return refuse_value(option, out->items[i], hint);
    return OUTCOME_DONE;
}

static Outcome read_lists(const Request *request, const char **room, ServerSettings *settings) {
    Names hosts;
    if (read_names(request, &option_allow_host, is_host_and_port,
                   "Give a host, such as api.example.org, localhost:8000 or [::1].", &room, &hosts) != OUTCOME_DONE ||
        read_names(request, &option_server_name, is_name, "Give a name without a port, such as data.example.org.",
                   &room, &settings->names) != OUTCOME_DONE)
        return OUTCOME_USAGE;
    settings->workspace.hosts = hosts.items;
    settings->workspace.host_count = hosts.count;
    return read_names(request, &option_cors, is_origin,
                      "Give a scheme and a host, without a path or the usual port, such as https://example.org.", &room,
                      &settings->origins);
}

static Outcome read_token(ServerSettings *settings) {
    const char *token = settings->token = getenv(TOKEN_VARIABLE);
    if (!token || (strlen(token) >= SHORTEST_TOKEN && is_name(token))) return OUTCOME_DONE;
    say_error(NULL, TOKEN_VARIABLE " is no good as a token");
    say_hint("Give it %d or more letters, digits or any of -._~, or unset it to have one made up.", SHORTEST_TOKEN);
    return OUTCOME_USAGE;
}

/* What the operator sees */

static void announce(void *context, const char *url, bool is_local) {
    Session *session = context;
    console_clear(&session->console);
    fprintf(session->out, "%s\n", url);
    fflush(session->out);
    if (session->console.quiet) return;
    say_plainly(request_has(session->request, &option_edit)
                    ? "Serving. Whoever has that URL can change the workspace. Ctrl-C stops."
                    : "Serving, read-only; --edit allows changes. Ctrl-C stops.");
    if (!is_local) say_plainly("Other machines can connect. Nothing is encrypted, so put a proxy with TLS in front.");
}

static void report(void *context, const char *news, const LavError *errors) {
    Session *session = context;
    flockfile(stderr);
    console_report(&session->console, errors);
    if (errors || !session->console.quiet) say_plainly(news);
    funlockfile(stderr);
}

/* Its index is brought up to date now, which may take longer than a request is given. */
static Outcome open_lake(Session *session, char **folder) {
    const char *given = request_value(session->request, &option_lake);
    if (!given) return OUTCOME_DONE;
    if (!(*folder = find_operand(session, given))) return out_of_memory();
    LavLake *lake;
    LavStatus st = lav_lake_open(session->workspace, *folder, NULL, &lake, &session->errors);
    lav_lake_free(lake);
    return session_outcome(session, st);
}

static Outcome run_serve(Session *session) {
    const Request *request = session->request;
    const char *address = request_value(request, &option_host);
    ServerSettings settings = {.address = address ? address : "127.0.0.1",
                               .edits = request_has(request, &option_edit),
                               .workspace = session_workspace_options(session),
                               .engine = request->engine,
                               .announce = announce,
                               .report = report,
                               .context = session};
    const char **names = calloc(request->given_count + 1, sizeof *names);
    Outcome outcome = names ? read_lists(request, names, &settings) : out_of_memory();
    if (outcome == OUTCOME_DONE) outcome = read_limits(request, &settings);
    if (outcome == OUTCOME_DONE) outcome = read_token(&settings);
    char *lake = NULL;
    if (outcome == OUTCOME_DONE) outcome = open_lake(session, &lake);
    settings.lake = lake;
    if (outcome == OUTCOME_DONE)
        outcome = session_outcome(session, server_run(session->workspace, &settings, &session->errors));
    free((void *)names);
    free(lake);
    return outcome;
}

const Command serve_command = {
    .name = "serve",
    .operands = "",
    .options = OPTIONS(&option_port, &option_host, &option_edit, &option_lake, &option_allow_host, &option_server_name,
                       &option_cors, &option_time, &option_body, &option_result, &option_connections, CHOOSING_ENGINE,
                       &option_offline, &option_stale),
    .needs_workspace = true,
    .run = run_serve,
    .summary = "serve the page, a SPARQL endpoint and a REST API",
    .details = "It prints its URL. Changes need the token in that URL, and so does everything beyond loopback.\n"
               "The token is new at each start, unless " TOKEN_VARIABLE " gives one. SIGTERM lets requests finish.",
    .example = "lavish serve --edit",
};
