#include "cli/tables.h"

#include <stdlib.h>
#include <string.h>

#include "cli/signals.h"

LavTableOptions table_options(const Request *request) {
    LavTableOptions opts = LAV_TABLE_OPTIONS_INIT;
    opts.strict = request_has(request, &option_strict);
    opts.limit = request->limit;
    opts.format = request_value(request, &option_input_format);
    opts.records = request_value(request, &option_records);
    opts.separator = request_value(request, &option_separator);
    opts.charset = request_value(request, &option_charset);
    opts.member = request_value(request, &option_member);
    opts.header_row = (unsigned)request->header_row;
    opts.lacks_header = request_has(request, &option_header_row) && !request->header_row;
    opts.has_quotes =
        request_has(request, &option_quotes) && strcmp(request_value(request, &option_quotes), "true") == 0;
    opts.lacks_quotes = request_has(request, &option_quotes) && !opts.has_quotes;
    opts.has_footer_rows = request_has(request, &option_footer_rows);
    opts.footer_rows = (unsigned)request->footer_rows;
    opts.short_rows = request_has(request, &option_short_rows);
    opts.unpivot = request_value(request, &option_unpivot);
    return opts;
}

static Outcome open_table(Session *session, const char *operand, LavTable **out) {
    char *name = strcmp(operand, "-") ? find_operand(session, operand) : strdup(operand);
    if (!name) return out_of_memory();
    LavTableOptions opts = table_options(session->request);
    LavStatus st = lav_table_open(session->workspace, name, &opts, out, &session->errors);
    free(name);
    return session_outcome(session, st);
}

static Outcome check_one_stdin(const char *const *names, size_t count) {
    size_t uses = 0;
    for (size_t i = 0; i < count; i++) uses += strcmp(names[i], "-") == 0;
    if (uses < 2) return OUTCOME_DONE;
    say_error(NULL, "standard input can be only one of the tables");
    say_hint("Save the others to files.");
    return OUTCOME_USAGE;
}

Outcome with_tables(Session *session, TablesAction *action) {
    return with_named_tables(session, (const char *const *)session->request->operands, session->request->operand_count,
                             action);
}

Outcome with_named_tables(Session *session, const char *const *names, size_t count, TablesAction *action) {
    LavTable **tables = calloc(count + 1, sizeof(LavTable *));
    if (!tables) return out_of_memory();
    Outcome outcome = check_one_stdin(names, count);
    /* After a fault the rest are still opened, so that one run names all the bad files of a folder. */
    for (size_t i = 0; i < count && outcome != OUTCOME_USAGE && !signals_caught(); i++) {
        Outcome opened = open_table(session, names[i], &tables[i]);
        if (opened != OUTCOME_DONE) outcome = opened;
    }
    if (signals_caught()) outcome = OUTCOME_FAULT;
    if (outcome == OUTCOME_DONE) outcome = action(session, tables, count);
    while (count) lav_table_free(tables[--count]);
    free(tables);
    return outcome;
}

static Outcome print_table(Session *session, LavTable *const *tables, size_t count) {
    (void)count;
    LavRows *rows = NULL;
    bool only_columns = request_has(session->request, &option_columns);
    LavStatus st = (only_columns ? lav_table_columns : lav_table_read)(tables[0], &rows, &session->errors);
    return print_rows(session, st, rows);
}

Outcome run_cat(Session *session) {
    return with_tables(session, print_table);
}
