/* lavish release. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/ask.h"
#include "cli/session.h"

static const Option option_dry_run = {.name = "dry-run", .help = "only report, and exit as the real run would"};
static const Option option_freeze = {.name = "freeze",
                                     .help = "keep the last good rows of older wrappers that lose their documents"};
static const Option option_insist = {
    .name = "force", .help = "even if a saved query breaks, or this release or -o's file is there with other contents"};
static const Option option_format = {.name = "format",
                                     .value = "FORMAT",
                                     .choices = CHOICES("table", "csv", "tsv", "json", "jsonl"),
                                     .help = "by default from -o, or else table; csv and tsv list only the wrappers"};

typedef struct {
    Session *session;
    bool has_stakes;
} Offer;

static bool may_ask(const Session *session) {
    return isatty(STDIN_FILENO) && isatty(STDERR_FILENO) && !session->console.quiet &&
           !request_has(session->request, &option_dry_run);
}

static bool wants_freeze(void *context, const char *wrapper, uint64_t rows) {
    enum { YES, NO };
    static const char *const answers[] = {[YES] = "yes", [NO] = "no"};
    Offer *offer = context;
    Session *session = offer->session;
    offer->has_stakes = true;
    if (request_has(session->request, &option_freeze)) return true;
    if (!rows || !may_ask(session)) return false;
    console_clear(&session->console);
    fprintf(stderr,
            "The source of %s has changed. %" PRIu64 " of its last good rows %s in the answers only if it is frozen.",
            wrapper, rows, rows == 1 ? "stays" : "stay");
    return ask_user(stderr, "Freeze it? [y/n] ", answers, COUNT(answers), NO) == YES;
}

static Outcome print_release(Session *session, const LavRelease *release) {
    bool is_asked_for = session->format_chosen || request_has(session->request, &option_output);
    LavFormat format = session->format_chosen ? (LavFormat)session->format : LAV_FORMAT_TABLE;
    console_clear(&session->console);
    if (session->console.quiet && !is_asked_for) return OUTCOME_DONE;
    return session_outcome(session, lav_release_write(release, format, session->out, &session->errors));
}

/* A refusal comes after the report, which explains it. */
static Outcome conclude(Session *session, LavRelease *release) {
    Outcome outcome = OUTCOME_DONE;
    if (!request_has(session->request, &option_dry_run) && lav_release_verdict(release, NULL) == LAV_OK)
        outcome = session_outcome(session, lav_release_register(release, &session->errors));
    if (outcome == OUTCOME_DONE) outcome = print_release(session, release);
    return outcome == OUTCOME_DONE ? session_outcome(session, lav_release_verdict(release, &session->errors)) : outcome;
}

static Outcome run_release(Session *session) {
    char *file = find_operand(session, session->request->operands[0]);
    if (!file) return out_of_memory();
    LavRelease *release = NULL;
    Offer offer = {session, false};
    LavReleaseOptions opts = LAV_RELEASE_OPTIONS_INIT;
    opts.replace = opts.force = request_has(session->request, &option_insist);
    opts.wants_freeze = wants_freeze;
    opts.context = &offer;
    Outcome outcome =
        session_outcome(session, lav_release_try(session->workspace, file, &opts, &release, &session->errors));
    if (outcome == OUTCOME_DONE) outcome = conclude(session, release);
    if (outcome == OUTCOME_DONE && !offer.has_stakes && request_has(session->request, &option_freeze) &&
        !session->console.quiet)
        say_hint("Nothing is frozen, since no older wrapper would lose rows that were kept.");
    lav_release_free(release);
    free(file);
    return outcome;
}

const Command release_command = {
    .name = "release",
    .operands = "FILE",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&option_dry_run, &option_freeze, &option_insist, FETCHING, &option_format, &option_output),
    .needs_workspace = true,
    .run = run_release,
    .summary = "register a new version of a source",
    .details = "The wrappers are validated and tried on their documents, and the report shows what changes for each\n"
               "saved query. A fault, or a saved query that would break, leaves the workspace as it was.",
    .example = "lavish release players-v2.trig",
};
