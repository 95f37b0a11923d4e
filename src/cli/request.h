/* The command line, parsed. */
#ifndef LAV_CLI_REQUEST_H
#define LAV_CLI_REQUEST_H

#include "cli/commands.h"

typedef struct {
    const Option *option;
    char *value; /* NULL for a flag */
} Given;

typedef struct {
    const Command *command; /* NULL if there are only options */
    Given *given;           /* each use of an option, in order */
    size_t given_count;
    double timeout;             /* in seconds; 0 for none */
    uint64_t limit, header_row; /* 0 for none */
    uint64_t footer_rows;
    const char **as_of;
    size_t as_of_count;
    LavEngineOptions engine;
    char **operands;
    size_t operand_count;
} Request;

/* Reports wrong usage. The request borrows `argv`, and reorders it. The caller frees `given` and `as_of`. */
Outcome request_parse(int argc, char **argv, Request *out);

/* NULL if the option is absent, and "" for a flag. */
const char *request_value(const Request *request, const Option *option);
/* Writes each value of an option that repeats, and gives their count. */
size_t request_values(const Request *request, const Option *option, const char **out);

static inline bool request_has(const Request *request, const Option *option) {
    return request_value(request, option) != NULL;
}

/* These report wrong usage, and leave `*out` as it is if the option is absent. A share is from 0 to 1. */
Outcome request_count(const Request *request, const Option *option, bool may_be_zero, uint64_t most, uint64_t *out);
Outcome request_seconds(const Request *request, const Option *option, double *out);
Outcome request_size(const Request *request, const Option *option, uint64_t *out);
Outcome request_share(const Request *request, const Option *option, double *out);
/* Reports that `value` is no good for the option. */
Outcome refuse_value(const Option *option, const char *value, const char *hint);
/* Reports wrong usage if both are given. */
Outcome request_either(const Request *request, const Option *one, const Option *other);
/* Reports wrong usage if one of `options` is given without the other. */
Outcome request_needs(const Request *request, Options options, const Option *other);

/* The command's own option of that name, or NULL. */
const Option *command_option(const Command *command, const char *name);
/* The index of `value` among the option's choices, or -1. */
int option_choice(const Option *option, const char *value);
/* The index of what was chosen; the first, by default. */
int request_choice(const Request *request, const Option *option);
/* "a, b or c". */
const char *option_list_choices(const Option *option, char *buffer, size_t size);

#endif
