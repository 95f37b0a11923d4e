/* lavish links. */
#include <stdlib.h>
#include <string.h>

#include "cli/review.h"

static const Option option_concept = {
    .name = "concept", .value = "CONCEPT", .help = "only links of this concept, or of one below it", .repeats = true};
static const Option option_source = {.name = "source",
                                     .value = "SOURCE",
                                     .help = "only links with an end in it; given twice or more, only between those",
                                     .repeats = true};
static const Option option_kind = {.name = "kind",
                                   .value = "KIND",
                                   .choices = CHOICES("both", "instance", "attribute"),
                                   .help = "links between instances, or from attributes to features"};
static const Option option_state = {.name = "state",
                                    .value = "STATE",
                                    .choices = CHOICES("proposed", "accepted", "rejected", "all"),
                                    .help = "which links to list or decide on; by default those that are proposed"};
static const Option option_above = {
    .name = "above", .value = "SCORE", .help = "only links with at least this score; for propose, the cut-off"};
static const Option option_below = {.name = "below", .value = "SCORE", .help = "only links with a lower score"};
static const Option option_all_links = {.name = "all",
                                        .help = "list links in any state; accept or reject without asking"};
static const Option option_many = {.name = "many", .help = "propose an instance for several of another source"};
static const Option option_merge = {
    .name = "force", .help = "also accept links that merge two instances of one source, and let -o replace any file"};

/* What is done */

typedef struct {
    Session *session;
    LavLinks *links;
    LavLinkOptions opts;
    const char *const *operands; /* after the action */
    size_t count;
} Job;

static Outcome propose(Job *job) {
    LavRows *rows = NULL;
    LavStatus st = lav_links_propose(job->links, &job->opts, &rows, &job->session->errors);
    return print_report(job->session, st, rows);
}

static Outcome list(Job *job) {
    LavRows *rows = NULL;
    if (request_has(job->session->request, &option_all_links)) job->opts.state = LAV_LINK_ANY_STATE;
    job->opts.brief = job->session->format == LAV_FORMAT_TABLE;
    LavStatus st = lav_links_list(job->links, &job->opts, &rows, &job->session->errors);
    return print_rows(job->session, st, rows);
}

static Outcome show(Job *job) {
    Session *session = job->session;
    return session_outcome(session,
                           lav_links_describe(job->links, job->operands, job->count, session->out, &session->errors));
}

static bool is_wholesale(const Request *request) {
    return request_has(request, &option_all_links) || request_has(request, &option_above) ||
           request_has(request, &option_below);
}

static Outcome decide(Job *job, LavLinkState verdict) {
    Session *session = job->session;
    LavRows *rows = NULL;
    if (!job->count && !is_wholesale(session->request)) return review_links(session, job->links, &job->opts);
    LavStatus st = job->count
                       ? lav_links_decide(job->links, verdict, job->operands, job->count, &rows, &session->errors)
                       : lav_links_decide_all(job->links, verdict, &job->opts, &rows, &session->errors);
    return print_report(session, st, rows);
}

static Outcome accept(Job *job) {
    return decide(job, LAV_LINK_ACCEPTED);
}

static Outcome reject(Job *job) {
    return decide(job, LAV_LINK_REJECTED);
}

typedef struct {
    const char *name;
    Outcome (*run)(Job *job);
    bool takes_concepts; /* as its operands, and not links */
    Options refused;     /* with --force last */
} Action;

#define CHOOSING                                                                                                       \
    &option_concept, &option_source, &option_kind, &option_state, &option_above, &option_below, &option_all_links

static const Action actions[] = {
    {"propose", propose, true, OPTIONS(&option_state, &option_below, &option_all_links, &option_merge)},
    {"list", list, true, OPTIONS(&option_many, &option_merge)},
    {"show", show, false, OPTIONS(CHOOSING, &option_many, &option_report_format, &option_merge)},
    {"accept", accept, false, OPTIONS(&option_many)},
    {"reject", reject, false, OPTIONS(&option_many, &option_merge)},
};

/* Usage */

static const Action *find_action(const char *name) {
    const char *names[COUNT(actions) + 1] = {0};
    for (size_t i = 0; i < COUNT(actions); i++) names[i] = actions[i].name;
    size_t found = command_action("links", name, names, COUNT(actions));
    return found < COUNT(actions) ? &actions[found] : NULL;
}

static const Option *first_given(const Request *request, Options options) {
    while (*options && !request_has(request, *options)) options++;
    return *options;
}

static Outcome check_usage(const Job *job, const Action *action) {
    const Request *request = job->session->request;
    const Option *refused = first_given(request, action->refused), *choosing = first_given(request, OPTIONS(CHOOSING));
    if (refused == &option_merge && request_has(request, &option_output)) refused = NULL; /* it is for that file */
    if (refused) {
        say_error(NULL, "links %s has no option --%s", action->name, refused->name);
        say_hint("See `lavish help links`.");
    } else if (action->takes_concepts) {
        return request_either(request, &option_all_links, &option_state);
    } else if (job->count && choosing) {
        say_error(NULL, "--%s cannot go with links that are named", choosing->name);
        say_hint("Leave out one of the two.");
    } else if (!job->count && action->run == show) {
        say_error(NULL, "links show needs a LINK");
        say_hint("`lavish links list` shows their ids.");
    } else if (!job->count && !is_wholesale(request) && !review_is_possible(job->session)) {
        say_error(NULL, "links %s asks about each link, which needs a terminal", action->name);
        say_hint("Name the links, or give --above, --below or --all.");
    } else {
        return OUTCOME_DONE;
    }
    return OUTCOME_USAGE;
}

static Outcome read_scores(const Request *request, LavLinkOptions *opts) {
    if (request_share(request, &option_above, &opts->above) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (request_share(request, &option_below, &opts->below) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (!request_has(request, &option_below) || opts->below > opts->above) return OUTCOME_DONE;
    say_error(NULL, "no score is at least %g and below %g", opts->above, opts->below);
    say_hint("Give --below a higher score.");
    return OUTCOME_USAGE;
}

/* `names` has room for all the options and operands. */
static Outcome read_options(Job *job, const Action *action, const char **names) {
    const Request *request = job->session->request;
    LavLinkOptions *opts = &job->opts;
    opts->state = (LavLinkState)request_choice(request, &option_state);
    opts->kind = (LavLinkKind)request_choice(request, &option_kind);
    opts->many = request_has(request, &option_many);
    opts->force = action->run == accept && request_has(request, &option_merge);
    opts->sources = names;
    opts->source_count = request_values(request, &option_source, names);
    opts->concepts = names += opts->source_count;
    opts->concept_count = request_values(request, &option_concept, names);
    for (size_t i = 0; action->takes_concepts && i < job->count; i++) names[opts->concept_count++] = job->operands[i];
    return read_scores(request, opts);
}

static Outcome run_links(Session *session) {
    const Request *request = session->request;
    Job job = {session, NULL, LAV_LINK_OPTIONS_INIT, (const char *const *)request->operands + 1,
               request->operand_count - 1};
    const Action *action = find_action(request->operands[0]);
    if (!action || check_usage(&job, action) != OUTCOME_DONE) return OUTCOME_USAGE;
    const char **names = calloc(request->given_count + request->operand_count, sizeof(const char *));
    Outcome outcome = names ? read_options(&job, action, names) : out_of_memory();
    if (outcome == OUTCOME_DONE)
        outcome = session_outcome(session, lav_links_open(session->workspace, &job.links, &session->errors));
    if (outcome == OUTCOME_DONE) outcome = action->run(&job);
    lav_links_free(job.links);
    free((void *)names);
    return outcome;
}

const Command links_command = {
    .name = "links",
    .operands = "ACTION",
    .least = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(CHOOSING, &option_many, &option_merge, FETCHING, &option_report_format, &option_output),
    .needs_workspace = true,
    .run = run_links,
    .summary = "propose, list, accept or reject links between sources",
    .details =
        "  propose [CONCEPT...]    find instances that are the same, and features for attributes that fill none\n"
        "  list [CONCEPT...]       the links, the best first\n"
        "  show LINK...            both ends of a link, side by side\n"
        "  accept [LINK...]        queries join through accepted links\n"
        "  reject [LINK...]        a rejected link is never proposed again\n\n"
        "LINK is an id from the list, two instances' IRIs, or WRAPPER.ATTRIBUTE and a feature.\n"
        "Without LINK, --above, --below or --all, accept and reject ask about each proposal.",
    .example = "lavish links accept --above 0.9",
};
