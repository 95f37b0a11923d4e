#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/actions.h"
#include "cli/datasheet.h"
#include "cli/tables.h"

static const Option option_from = {.name = "from",
                                   .value = "TABLE[@COST]...",
                                   .help = "the sources, and what a row of each costs; by default 1",
                                   .repeats = true,
                                   .gathers = true};
static const Option option_by = {
    .name = "by", .value = "COLUMN,...", .help = "the columns whose values make the groups", .repeats = true};
static const Option option_want = {.name = "want",
                                   .value = "GROUP=N...",
                                   .help = "the rows to get of each group; * is every other group",
                                   .repeats = true,
                                   .gathers = true};
static const Option option_strategy = {.name = "strategy",
                                       .value = "NAME",
                                       .choices = CHOICES("auto", "optimal", "coupon", "ucb", "epsilon", "random"),
                                       .help = "the last three know only what they have drawn"};
static const Option option_policy = {.name = "plan",
                                     .help = "print the policy and its expected cost, and draw nothing"};
static const Option option_budget = {.name = "budget", .value = "COST", .help = "stop before the cost passes this"};

/* Each has room for all of the request's options. */
typedef struct {
    LavTailorSource *sources;
    LavWant *wants;
    const char **by;
    LavTailorOptions opts;
} Order;

/* The order */

/* False unless all of it is a decimal number. */
static bool read_amount(const char *text, double *out) {
    char *end;
    *out = strtod(text, &end);
    return *text && !*end && !text[strspn(text, "0123456789.eE+-")] && isfinite(*out);
}

/* A name may have an "@" too, so only a number after the last is a cost. */
static Outcome read_source(char *text, LavTailorSource *out) {
    char *mark = strrchr(text, '@');
    double cost;
    *out = (LavTailorSource){.name = text};
    if (!mark || access(text, F_OK) == 0) return OUTCOME_DONE;
    bool is_cost = read_amount(mark + 1, &cost);
    if (!is_cost && strpbrk(mark, "./")) return OUTCOME_DONE;
    if (!is_cost || cost < 0 || mark == text)
        return refuse_value(&option_from, text,
                            "Write TABLE@COST, such as clinic.csv@0.5, with spaces between sources.");
    *mark = '\0';
    out->cost = cost;
    out->is_free = !cost;
    return OUTCOME_DONE;
}

static Outcome read_want(char *text, LavWant *out) {
    enum { MOST_DIGITS = 18 };
    char *sign = strrchr(text, '=');
    size_t digits = sign ? strspn(sign + 1, "0123456789") : 0;
    if (!digits || digits > MOST_DIGITS || sign[1 + digits])
        return refuse_value(&option_want, text, "Write GROUP=N, such as female=100. A WALK goes before the options.");
    *sign = '\0';
    *out = (LavWant){text, strtoull(sign + 1, NULL, 10)};
    return OUTCOME_DONE;
}

static Outcome read_order(const Request *request, Order *order) {
    LavTailorOptions *opts = &order->opts;
    const char *budget = request_value(request, &option_budget);
    opts->sources = order->sources;
    opts->wants = order->wants;
    opts->by = order->by;
    opts->by_count = request_values(request, &option_by, order->by);
    opts->strategy = (LavStrategy)request_choice(request, &option_strategy);
    if (budget && !(read_amount(budget, &opts->budget) && opts->budget > 0))
        return refuse_value(&option_budget, budget, "Give a number above zero.");
    Outcome outcome = request_either(request, &option_policy, &option_datasheet);
    for (size_t i = 0; i < request->given_count && outcome == OUTCOME_DONE; i++) {
        Given given = request->given[i];
        if (given.option == &option_from) outcome = read_source(given.value, &order->sources[opts->source_count++]);
        if (given.option == &option_want) outcome = read_want(given.value, &order->wants[opts->want_count++]);
    }
    return outcome;
}

/* The work */

static Outcome report_costs(Session *session, LavTailor *tailor, uint64_t seed) {
    LavRows *costs = NULL;
    if (session->console.quiet) return OUTCOME_DONE;
    LavStatus st = lav_tailor_costs(tailor, &costs, &session->errors);
    if (st == LAV_OK) st = lav_rows_write(costs, LAV_FORMAT_TABLE, stderr, &session->errors);
    if (st == LAV_OK && !request_has(session->request, &option_random_seed))
        fprintf(stderr, "--seed %" PRIu64 " gives the same rows.\n", seed);
    lav_rows_free(costs);
    return session_outcome(session, st);
}

/* What has been paid for is kept, even if the set is short. */
static Outcome draw(Session *session, LavTailor *tailor) {
    LavRows *rows = NULL;
    Drawing drawing;
    Outcome outcome = drawing_begin(session, &drawing);
    if (outcome != OUTCOME_DONE) return outcome;
    LavStatus st = lav_tailor_draw(tailor, drawing.seed, &rows, &session->errors);
    outcome = drawing_finish(session, &drawing, st, rows);
    session->is_output_whole = outcome == OUTCOME_DONE;
    if (outcome == OUTCOME_DONE) outcome = report_costs(session, tailor, drawing.seed);
    return outcome == OUTCOME_DONE ? session_outcome(session, lav_tailor_check(tailor, &session->errors)) : outcome;
}

static Outcome print_policy(Session *session, LavTailor *tailor) {
    LavRows *rows = NULL;
    LavStatus st = lav_tailor_plan(tailor, &rows, &session->errors);
    return print_rows(session, st, rows);
}

static Outcome fill_order(Session *session, const Order *order) {
    LavTailor *tailor;
    Outcome outcome = session_outcome(session, lav_tailor_new(&order->opts, &tailor, &session->errors));
    if (outcome == OUTCOME_DONE)
        outcome = (request_has(session->request, &option_policy) ? print_policy : draw)(session, tailor);
    lav_tailor_free(tailor);
    return outcome;
}

static Outcome fill_from_walk(Session *session, LavQuery *walk) {
    Order *order = session->state;
    order->opts.walk = walk;
    return fill_order(session, order);
}

static Outcome fill_from_tables(Session *session, LavTable *const *tables, size_t count) {
    Order *order = session->state;
    for (size_t i = 0; i < count; i++) order->sources[i].table = tables[i];
    return fill_order(session, order);
}

static Outcome open_sources(Session *session, Order *order, const char **names) {
    const Request *request = session->request;
    bool has_walk = request->operand_count || request_has(request, &option_text);
    Options misplaced = has_walk ? OPTIONS(READING_FILES) : OPTIONS(&option_as_of, &option_current, &option_conflicts);
    for (; *misplaced; misplaced++) {
        if (!request_has(request, *misplaced)) continue;
        say_error(NULL, "--%s is only for %s", (*misplaced)->name, has_walk ? "files" : "a walk");
        say_hint("Leave it out.");
        return OUTCOME_USAGE;
    }
    session->state = order;
    if (has_walk) return with_query(session, fill_from_walk);
    for (size_t i = 0; i < order->opts.source_count; i++) names[i] = order->sources[i].name;
    return with_named_tables(session, names, order->opts.source_count, fill_from_tables);
}

static Outcome run_tailor(Session *session) {
    size_t room = session->request->given_count + 1;
    Order order = {calloc(room, sizeof *order.sources), calloc(room, sizeof *order.wants),
                   calloc(room, sizeof *order.by), LAV_TAILOR_OPTIONS_INIT};
    const char **names = calloc(room, sizeof *names);
    Outcome outcome =
        order.sources && order.wants && order.by && names ? read_order(session->request, &order) : out_of_memory();
    if (outcome == OUTCOME_DONE) outcome = open_sources(session, &order, names);
    session->state = NULL;
    free(order.sources);
    free(order.wants);
    free(order.by);
    free(names);
    return outcome;
}

const Command tailor_command = {
    .name = "tailor",
    .operands = "[WALK]",
    .most = 1,
    .options = OPTIONS(&option_from, &option_by, &option_want, &option_strategy, &option_policy, &option_budget,
                       &option_random_seed, &option_datasheet, &option_text, &option_as_of, &option_current,
                       &option_conflicts, OPENING_TABLES, &option_timeout, REPORTING, &option_excel),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_tailor,
    .summary = "draw enough rows of each group, at the least cost, from sources that charge by the row",
    .details =
        ABOUT_TABLE "\nWith a WALK, the rows are its answer's, and --from names the workspace's sources or wrappers;\n"
                    "by default all that describe its first concept. The costs go to standard error.",
    .example = "lavish tailor --from north.csv@2 south.csv@3 --by sex --want female=100 male=100",
};
