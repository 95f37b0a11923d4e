#include "cli/request.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"

/* Choices */

static size_t count_choices(const Option *option) {
    size_t count = 0;
    while (option->choices[count]) count++;
    return count;
}

int option_choice(const Option *option, const char *value) {
    for (int i = 0; option->choices[i]; i++)
        if (strcmp(value, option->choices[i]) == 0) return i;
    return -1;
}

int request_choice(const Request *request, const Option *option) {
    return request_has(request, option) ? option_choice(option, request_value(request, option)) : 0;
}

const char *option_list_choices(const Option *option, char *buffer, size_t size) {
    size_t count = count_choices(option);
    for (size_t i = 0, length = 0; i < count && length < size; i++) {
        const char *separator = i == 0 ? "" : i + 1 < count ? ", " : " or ";
        length += (size_t)snprintf(buffer + length, size - length, "%s%s", separator, option->choices[i]);
    }
    return buffer;
}

static Outcome check_choice(const Option *option, const char *value) {
    if (!option->choices || option_choice(option, value) >= 0) return OUTCOME_DONE;
    char list[128];
    const char *nearest = lav_nearest_name(value, option->choices, count_choices(option));
    say_error(NULL, "--%s cannot be \"%s\"", option->name, value);
    if (nearest) {
        say_hint("Did you mean %s?", nearest);
    } else {
        say_hint("Choose %s.", option_list_choices(option, list, sizeof list));
    }
    return OUTCOME_USAGE;
}

/* Options */

static const Option *const global_options[] = {GLOBAL_OPTIONS, NULL};

const char *request_value(const Request *request, const Option *option) {
    for (size_t i = 0; i < request->given_count; i++)
        if (request->given[i].option == option) return request->given[i].value ? request->given[i].value : "";
    return NULL;
}

size_t request_values(const Request *request, const Option *option, const char **out) {
    size_t count = 0;
    for (size_t i = 0; i < request->given_count; i++)
        if (request->given[i].option == option) out[count++] = request->given[i].value;
    return count;
}

/* By its name, or if that is NULL by its letter. */
static const Option *find_among(Options options, const char *name, char letter) {
    for (; options && *options; options++)
        if (name ? strcmp(name, (*options)->name) == 0 : letter == (*options)->letter) return *options;
    return NULL;
}

const Option *command_option(const Command *command, const char *name) {
    return find_among(command->options, name, 0);
}

static bool may_be(const Command *known, const Command *command) {
    return !known || known == command;
}

/* With no command, any command's. A command's own hides a global one. */
static const Option *find_option(const Command *known, const char *name, char letter) {
    const Option *option = known ? find_among(known->options, name, letter) : NULL;
    if (!option) option = find_among(global_options, name, letter);
    for (const Command *const *command = commands; *command && !option && !known; command++)
        option = find_among((*command)->options, name, letter);
    return option;
}

static const char *nearest_among(Options options, const char *name, const char *nearest) {
    for (; options && *options; options++) {
        const char *rivals[] = {nearest ? nearest : (*options)->name, (*options)->name};
        nearest = lav_nearest_name(name, rivals, COUNT(rivals));
    }
    return nearest;
}

static Outcome point_to_help(const Request *request) {
    if (request->command) {
        say_hint("See `lavish help %s`.", request->command->name);
    } else {
        say_hint("See `lavish help`.");
    }
    return OUTCOME_USAGE;
}

static Outcome reject_option(const Request *request, const char *dashes, const char *name) {
    const char *nearest = NULL;
    for (const Command *const *command = commands; *command; command++)
        if (may_be(request->command, *command)) nearest = nearest_among((*command)->options, name, nearest);
    nearest = nearest_among(global_options, name, nearest);
    say_error(NULL, "%s has no option %s%s", request->command ? request->command->name : "lavish", dashes, name);
    if (!nearest) return point_to_help(request);
    say_hint("Did you mean --%s?", nearest);
    return OUTCOME_USAGE;
}

/* `attached` is a value in the option's own word, and `*rest` are the words after it. */
static Outcome take_value(Request *request, const Option *option, char *attached, char ***rest) {
    const char *problem = NULL;
    if (!option->value && attached) problem = "takes no value";
    if (option->value && !attached && !**rest) problem = "needs a value";
    if (option->value && !option->repeats && request_has(request, option)) problem = "is given twice";
    if (problem) {
        say_error(NULL, "--%s %s", option->name, problem);
        return point_to_help(request);
    }
    char *value = !option->value || attached ? attached : *(*rest)++;
    if (option->value || !request_has(request, option)) request->given[request->given_count++] = (Given){option, value};
    return OUTCOME_DONE;
}

static Outcome take_long_option(Request *request, char *name, char ***rest) {
    char *attached = strchr(name, '=');
    if (attached) *attached++ = '\0';
    const Option *option = find_option(request->command, name, 0);
    return !option ? reject_option(request, "--", name) : take_value(request, option, attached, rest);
}

/* Such as -q, -oFILE and -qe TEXT. */
static Outcome take_short_options(Request *request, char *letters, char ***rest) {
    if (letters[1] && find_option(NULL, letters, 0)) return reject_option(request, "-", letters);
    for (char *at = letters; *at; at++) {
        const Option *option = find_option(request->command, NULL, *at);
        if (!option) return reject_option(request, "-", letters);
        if (option->value) return take_value(request, option, at[1] ? at + 1 : NULL, rest);
        take_value(request, option, NULL, rest);
    }
    return OUTCOME_DONE;
}

/* The command */

/* Options that came before the command were known only by name. */
static Outcome take_command(Request *request, const char *name) {
    request->command = request->command ? command_find_action(request->command, name) : command_find(name);
    if (!request->command) return OUTCOME_USAGE;
    for (size_t i = 0; i < request->given_count; i++) {
        const Option *early = request->given[i].option, *own = find_option(request->command, early->name, 0);
        if (!own || !own->value != !early->value) return reject_option(request, "--", early->name);
        request->given[i].option = own;
    }
    return OUTCOME_DONE;
}

static Outcome check_operands(const Request *request) {
    const Command *command = request->command;
    size_t count = request->operand_count + request_has(request, &option_text);
    if (count >= command->least && count <= command->most) return OUTCOME_DONE;
    if (count < command->least) {
        say_error(NULL, "%s needs %s", command->name, command->operands);
    } else {
        say_error(NULL, "\"%s\" is one operand too many for %s",
                  request->operands[command->most - request_has(request, &option_text)], command->name);
    }
    say_hint("For example: %s", command->example);
    return OUTCOME_USAGE;
}

/* Only here can a rule that was asked for be told from the default. */
static Outcome check_conflict_rule(const Request *request) {
    bool wants_latest =
        request_has(request, &option_conflicts) && request_choice(request, &option_conflicts) == LAV_CONFLICTS_LATEST;
    if (!wants_latest || request_choice(request, &option_plan) != LAV_PLAN_UCQ) return OUTCOME_DONE;
    say_error(NULL, "--plan ucq keeps every release's values, so it cannot follow --conflicts latest");
    say_hint("Leave out one of the two.");
    return OUTCOME_USAGE;
}

static Outcome check_fetching(const Request *request) {
    const char *clash = NULL;
    if (request_has(request, &option_offline) && request_has(request, &option_refresh))
        clash = "--offline fetches nothing, so it cannot go with --refresh";
    if (request_has(request, &option_every) && request->operand_count) clash = "--all cannot go with a name";
    if (!clash) return OUTCOME_DONE;
    say_error(NULL, "%s", clash);
    say_hint("Leave out one of the two.");
    return OUTCOME_USAGE;
}

Outcome refuse_value(const Option *option, const char *value, const char *hint) {
    say_error(NULL, "--%s cannot be \"%s\"", option->name, value);
    say_hint("%s", hint);
    return OUTCOME_USAGE;
}

static bool is_spelling_of_bytes(const char *suffix) {
    return !*suffix || strcmp(suffix, "B") == 0 || strcmp(suffix, "iB") == 0;
}

Outcome request_size(const Request *request, const Option *option, uint64_t *out) {
    static const char units[] = "KkMmGgTt";
    const char *text = request_value(request, option);
    if (!text) return OUTCOME_DONE;
    size_t digits = strspn(text, "0123456789");
    const char *unit = text[digits] && is_spelling_of_bytes(text + digits + 1) ? strchr(units, text[digits]) : NULL;
    unsigned shift = unit ? 10 * (unsigned)((unit - units) / 2 + 1) : 0;
    uint64_t count = strtoull(text, NULL, 10);
    if (!digits || !count || (text[digits] && !unit) || count > (uint64_t)INT64_MAX >> shift)
        return refuse_value(option, text,
                            "Give a whole number of bytes above zero, which K, M or G may follow, such as 1500M.");
    *out = count << shift;
    return OUTCOME_DONE;
}

Outcome request_seconds(const Request *request, const Option *option, double *out) {
    enum { MOST_SECONDS = 1000000000 };
    const char *text = request_value(request, option);
    if (!text) return OUTCOME_DONE;
    char *end;
    *out = strtod(text, &end);
    if (!*end && *out > 0 && *out <= MOST_SECONDS) return OUTCOME_DONE;
    return refuse_value(option, text, "Give a number of seconds above zero, such as 30 or 0.5.");
}

Outcome request_count(const Request *request, const Option *option, bool may_be_zero, uint64_t most, uint64_t *out) {
    const char *text = request_value(request, option);
    if (!text) return OUTCOME_DONE;
    bool is_number = *text && !text[strspn(text, "0123456789")];
    *out = is_number ? strtoull(text, NULL, 10) : 0;
    if (is_number && (*out || may_be_zero) && *out <= most) return OUTCOME_DONE;
    say_error(NULL, "--%s cannot be \"%s\"", option->name, text);
    say_hint("Give a whole number%s.", may_be_zero ? "" : " above zero");
    return OUTCOME_USAGE;
}

Outcome request_share(const Request *request, const Option *option, double *out) {
    const char *text = request_value(request, option);
    if (!text) return OUTCOME_DONE;
    char *end;
    *out = strtod(text, &end);
    if (*text && !*end && *out >= 0 && *out <= 1) return OUTCOME_DONE;
    say_error(NULL, "--%s cannot be \"%s\"", option->name, text);
    say_hint("Give a number from 0 to 1, such as 0.8.");
    return OUTCOME_USAGE;
}

Outcome request_either(const Request *request, const Option *one, const Option *other) {
    if (!request_has(request, one) || !request_has(request, other)) return OUTCOME_DONE;
    say_error(NULL, "--%s cannot go with --%s", one->name, other->name);
    say_hint("Leave out one of the two.");
    return OUTCOME_USAGE;
}

Outcome request_needs(const Request *request, Options options, const Option *other) {
    while (*options && !request_has(request, *options)) options++;
    if (!*options || request_has(request, other)) return OUTCOME_DONE;
    say_error(NULL, "--%s needs --%s", (*options)->name, other->name);
    say_hint("Add that, or leave this out.");
    return OUTCOME_USAGE;
}

static const char *value_or_variable(const Request *request, const Option *option, const char *variable) {
    const char *given = request_value(request, option), *set = getenv(variable);
    return given ? given : set && *set ? set : NULL;
}

static Outcome read_engine(Request *request) {
    if (command_option(request->command, option_engine.name) != &option_engine) return OUTCOME_DONE;
    const char *name = value_or_variable(request, &option_engine, ENGINE_VARIABLE);
    int kind = name ? option_choice(&option_engine, name) : LAV_ENGINE_SQLITE;
    if (kind < 0) {
        char choices[64];
        say_error(NULL, ENGINE_VARIABLE " cannot be \"%s\"", name);
        say_hint("Set it to %s.", option_list_choices(&option_engine, choices, sizeof choices));
        return OUTCOME_USAGE;
    }
    request->engine.kind = (LavEngineKind)kind;
    /* The variable may be meant for another engine than the one that is asked for now. */
    bool has_server = kind == LAV_ENGINE_POSTGRESQL || kind == LAV_ENGINE_TRINO;
    request->engine.server = has_server ? value_or_variable(request, &option_server, SERVER_VARIABLE)
                                        : request_value(request, &option_server);
    return request_size(request, &option_memory, &request->engine.memory_limit);
}

static Outcome read_counts(Request *request) {
    if (request_has(request, &option_limit) && request_has(request, &option_columns)) {
        say_error(NULL, "--columns lists them all, so it cannot follow --limit");
        say_hint("Leave out one of the two.");
        return OUTCOME_USAGE;
    }
    if (request_count(request, &option_limit, false, UINT64_MAX, &request->limit) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (request_count(request, &option_footer_rows, true, UINT_MAX, &request->footer_rows) != OUTCOME_DONE)
        return OUTCOME_USAGE;
    return request_count(request, &option_header_row, true, UINT_MAX, &request->header_row);
}

static Outcome read_releases(Request *request) {
    if (request_either(request, &option_as_of, &option_catalog) != OUTCOME_DONE ||
        request_either(request, &option_current, &option_catalog) != OUTCOME_DONE)
        return OUTCOME_USAGE;
    if (!request_has(request, &option_as_of)) return OUTCOME_DONE;
    if (!(request->as_of = calloc(request->given_count, sizeof *request->as_of))) return out_of_memory();
    request->as_of_count = request_values(request, &option_as_of, request->as_of);
    return OUTCOME_DONE;
}

static Outcome check_request(Request *request) {
    if (!request->command || request_has(request, &option_help) || request_has(request, &option_version))
        return OUTCOME_DONE;
    for (size_t i = 0; i < request->given_count; i++)
        if (check_choice(request->given[i].option, request->given[i].value) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (request_seconds(request, &option_timeout, &request->timeout) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (read_counts(request) != OUTCOME_DONE || read_engine(request) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (check_fetching(request) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (check_conflict_rule(request) != OUTCOME_DONE || check_operands(request) != OUTCOME_DONE) return OUTCOME_USAGE;
    return read_releases(request);
}

static const Option *gathering_option(const Request *request) {
    const Option *last = request->given[request->given_count - 1].option;
    return last->gathers && request->command ? last : NULL;
}

/* In "profile --groups sex age people.csv", the last word that was gathered is the operand that would be missing. */
static void release_operand(Request *request) {
    Given *given = request->given;
    if (!request->command || request->operand_count >= request->command->least) return;
    for (size_t i = request->given_count; i-- > 1;) {
        if (!given[i].option->gathers || given[i - 1].option != given[i].option) continue;
        request->operands[request->operand_count++] = given[i].value;
        memmove(&given[i], &given[i + 1], (--request->given_count - i) * sizeof *given);
        return;
    }
}

Outcome request_parse(int argc, char **argv, Request *out) {
    *out = (Request){.operands = argv, .given = calloc((size_t)argc + UCHAR_MAX, sizeof(Given))}; /* -qh is two */
    if (!out->given) return out_of_memory();
    Outcome outcome = OUTCOME_DONE;
    bool only_operands = false;
    const Option *gatherer = NULL;
    for (char **rest = argv + (argc > 0); *rest && outcome == OUTCOME_DONE;) {
        char *word = *rest++;
        size_t before = out->given_count;
        bool is_option = !only_operands && word[0] == '-' && word[1];
        if (is_option && strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (is_option) {
            outcome =
                word[1] == '-' ? take_long_option(out, word + 2, &rest) : take_short_options(out, word + 1, &rest);
        } else if (!out->command || out->command->actions) {
            outcome = take_command(out, word);
        } else if (gatherer && !only_operands) {
            out->given[out->given_count++] = (Given){gatherer, word};
        } else {
            out->operands[out->operand_count++] = word;
        }
        if (is_option) gatherer = out->given_count > before ? gathering_option(out) : NULL;
    }
    if (outcome == OUTCOME_DONE) release_operand(out);
    return outcome == OUTCOME_DONE ? check_request(out) : outcome;
}
