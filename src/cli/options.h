/* What an option is, and those that are not one command's own. Options that share a name belong to different commands.
 */
#ifndef LAV_CLI_OPTIONS_H
#define LAV_CLI_OPTIONS_H

#include "lavish.h"

typedef struct {
    const char *name;           /* after "--" */
    char letter;                /* after "-"; 0 if there is none */
    const char *value;          /* what the help calls it; NULL for a flag */
    const char *const *choices; /* ends with NULL, in the order of lavish.h's enum; NULL if any value will do */
    const char *help;
    bool repeats;
    bool gathers; /* the words after its value are more of them */
} Option;

/* Ends with NULL, and is in the order of the help. */
typedef const Option *const *Options;

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define OPTIONS(...) ((const Option *const[]){__VA_ARGS__, NULL})

extern const Option option_text, option_as, option_count, option_all, option_catalog, option_data, option_named,
    option_ontology, option_base, option_database, option_base_iri, option_name, option_whole, option_input_format,
    option_records, option_member, option_charset, option_separator, option_header_row, option_footer_rows,
    option_short_rows, option_quotes, option_unpivot, option_limit, option_columns, option_replace, option_reread,
    option_every, option_revoke, option_conflicts, option_as_of, option_current, option_plan, option_provenance,
    option_strict, option_timeout, option_without, option_engine, option_server, option_memory, option_offline,
    option_refresh, option_stale, option_allow, option_report_format, option_show_format, option_sources,
    option_answer_format, option_graph_format, option_excel, option_match, option_iterations, option_seed,
    option_output, option_overwrite, option_folder, option_quiet, option_help, option_version;

/* They stand in for options that are not given. */
#define ENGINE_VARIABLE "LAVISH_ENGINE"
#define SERVER_VARIABLE "LAVISH_SERVER"

#define GLOBAL_OPTIONS &option_folder, &option_quiet, &option_help, &option_version
#define WRITING &option_output, &option_overwrite /* a command with a --force of its own lists only the first */
#define REPORTING &option_report_format, WRITING
#define FETCHING &option_offline, &option_refresh, &option_stale, &option_allow
#define CHOOSING_ENGINE &option_engine, &option_server, &option_memory
#define READING_FILES                                                                                                  \
    &option_input_format, &option_records, &option_member, &option_charset, &option_separator, &option_header_row,     \
        &option_footer_rows, &option_short_rows, &option_quotes, &option_unpivot
#define OPENING_TABLES READING_FILES, &option_strict, FETCHING

#endif
