#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/actions.h"
#include "cli/ask.h"
#include "cli/tables.h"

static const Option option_source = {.name = "source", .value = "NAME", .help = "the source that this is a release of"};
static const Option option_release = {.name = "version", .value = "V", .help = "its version; by default the next"};
static const Option option_bootstrap = {.name = "bootstrap", .help = "draft the global graph too, and install both"};
static const Option option_interactive = {
    .name = "interactive", .letter = 'i', .help = "ask about each mapping that is in doubt"};

typedef struct {
    Session *session;
    bool has_quit;
} Interview;

static bool confirm(void *context, const char *attribute, const char *reason) {
    enum { YES, NO, QUIT };
    static const char *const answers[] = {"yes", "no", "quit"};
    Interview *interview = context;
    if (interview->has_quit) return false;
    console_clear(&interview->session->console);
    fputc('\n', stderr);
    say_plainly(attribute);
    say_plainly(reason);
    size_t answer = ask_user(stderr, "Is that right? [y]es, [n]o, [q]uit: ", answers, COUNT(answers), QUIT);
    interview->has_quit = answer == QUIT;
    return answer == YES;
}

/* Whether the shell has sent standard output to a file in wrappers/, where the draft counts at once. */
static bool is_sent_to_wrappers(const Session *session, char file[PATH_MAX]) {
    char given[PATH_MAX], folder[PATH_MAX];
    struct stat info;
    if (fstat(STDOUT_FILENO, &info) != 0 || !S_ISREG(info.st_mode) || !realpath("/proc/self/fd/1", file)) return false;
    snprintf(given, sizeof given, "%s/wrappers", lav_workspace_root(session->workspace));
    return realpath(given, folder) && strncmp(file, folder, strlen(folder)) == 0 && file[strlen(folder)] == '/';
}

static Outcome wrap_locations(Session *session, const char *const *locations, size_t count) {
    const Request *request = session->request;
    char redirected[PATH_MAX];
    Interview interview = {session, false};
    LavTableOptions reading = table_options(request);
    LavWrapOptions opts = LAV_WRAP_OPTIONS_INIT;
    opts.source = request_value(request, &option_source);
    opts.release = request_value(request, &option_release);
    if (session->out != stdout) opts.file = request_value(request, &option_output);
    if (session->out == stdout && is_sent_to_wrappers(session, redirected)) opts.file = redirected;
    opts.reading = &reading;
    opts.replace = request_has(request, &option_replace);
    opts.confirm = request_has(request, &option_interactive) ? confirm : NULL;
    opts.context = &interview;
    opts.bootstrap = request_has(request, &option_bootstrap);
    /* Wrappers that are installed would only push what is said of them off the screen. */
    FILE *out = opts.bootstrap && !opts.file && isatty(fileno(session->out)) ? NULL : session->out;
    return session_outcome(session,
                           lav_workspace_wrap(session->workspace, locations, count, &opts, out, &session->errors));
}

static Outcome run_wrap(Session *session) {
    if (request_has(session->request, &option_interactive) && !isatty(STDIN_FILENO)) {
        say_error(NULL, "--interactive needs a terminal");
        say_hint("Leave it out, and remove the # before the suggestions that are right.");
        return OUTCOME_USAGE;
    }
    return with_files(session, wrap_locations);
}

const Command wrap_command = {
    .name = "wrap",
    .operands = "[LOCATION...]",
    .most = SIZE_MAX,
    .options = OPTIONS(&option_source, &option_release, &option_bootstrap, &option_interactive, &option_replace,
                       READING_FILES, &option_allow, &option_output),
    .needs_workspace = true,
    .guards_output = true,
    .run = run_wrap,
    .summary = "draft a source's next release from its data",
    .details =
        "LOCATION is a file, a glob, a URL or a database. Without one, the newest release's are read again.\n"
        "Mappings are carried over from earlier releases, and those in doubt are commented out.\n"
        "With --bootstrap, LOCATION may be a folder, and concepts, keys and relations are drafted from the data.",
    .example = "lavish wrap players-v2.json --source players -o players-v2.trig",
};
