#include "cli/commands.h"

#include <string.h>

#include "cli/actions.h"
#include "cli/console.h"
#include "cli/tables.h"

#define ASKING                                                                                                         \
    &option_catalog, &option_data, &option_named, &option_as_of, &option_current, &option_conflicts, &option_plan,     \
        &option_provenance, &option_strict, &option_timeout, &option_without, CHOOSING_ENGINE, FETCHING

static const Command init_command = {
    .name = "init",
    .operands = "[DIR]",
    .most = 1,
    .run = run_init,
    .summary = "make a workspace",
    .details = "Nothing that is already there is overwritten.",
    .example = "lavish init shop",
};

static const Command load_command = {
    .name = "load",
    .operands = "FILE...",
    .least = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(&option_replace, &option_report_format, &option_output),
    .needs_workspace = true,
    .run = run_load,
    .summary = "validate ontologies and wrappers, and copy them in",
    .details = "Either all the files are loaded or none is. Their documents are not read.",
    .example = "lavish load football.ttl teams.trig",
};

static const Command import_command = {
    .name = "import",
    .operands = "MAPPING...",
    .least = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(&option_ontology, &option_base, &option_database, &option_base_iri, &option_name, &option_whole,
                       &option_replace, &option_report_format, &option_output),
    .needs_workspace = true,
    .run = run_import,
    .summary = "turn an R2RML or RML mapping into a global graph and wrappers",
    .details = "What has no equivalent is listed, with its line. A fault leaves the workspace as it was.",
    .example = "lavish import shop.rml.ttl --base data",
};

static const Command show_command = {
    .name = "show",
    .operands = "[NAME]",
    .most = 1,
    .options = OPTIONS(&option_sources, &option_show_format, WRITING),
    .needs_workspace = true,
    .run = run_show,
    .summary = "describe concepts, sources, and which release supplies what",
    .details =
        "NAME is a concept, feature, relation, source or wrapper. With --format, the mappings come as rows.\n"
        "But svg and dot draw the global graph, a term's neighbourhood, a source's graph or a wrapper's contour.",
    .example = "lavish show players",
};

static const Command query_command = {
    .name = "query",
    .operands = "QUERY",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&option_text, ASKING, &option_answer_format, &option_excel, WRITING),
    .needs_workspace = true,
    .run = run_query,
    .summary = "answer a walk or a SPARQL query",
    .details = ABOUT_QUERY,
    .example = "lavish query -e 'Player(playerName) -playsFor-> SportsTeam(teamName)'",
};

static const Command rewrite_command = {
    .name = "rewrite",
    .operands = "QUERY",
    .least = 1,
    .most = 1,
    .options = OPTIONS(&option_text, &option_as, &option_count, &option_all, ASKING, WRITING),
    .needs_workspace = true,
    .run = run_rewrite,
    .summary = "show how a query is answered from the wrappers",
    .details = ABOUT_QUERY,
    .example = "lavish rewrite players-and-teams --as wrappers",
};

static const Command cat_command = {
    .name = "cat",
    .operands = "TABLE",
    .least = 1,
    .most = 1,
    .options = OPTIONS(READING_FILES, &option_limit, &option_columns, &option_strict, FETCHING, &option_report_format,
                       &option_excel, WRITING),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_cat,
    .summary = "print the rows of a file, a wrapper or a query, as Lavish reads them",
    .details = ABOUT_TABLE,
    .example = "lavish cat players.json --records '$.results[*]' --limit 10",
};

static const Command refresh_command = {
    .name = "refresh",
    .operands = "",
    .options = OPTIONS(&option_reread, &option_strict, &option_offline, &option_stale, &option_allow,
                       &option_report_format, &option_output),
    .needs_workspace = true,
    .run = run_refresh,
    .summary = "fetch and read the documents that changed",
    .details =
        "A query does this itself, for the wrappers that it needs. Only refresh drops what is stale from the cache.\n"
        "It also reruns each wrangle.",
    .example = "lavish refresh --force",
};

static const Command allow_command = {
    .name = "allow",
    .operands = "[NAME]",
    .most = 1,
    .options = OPTIONS(&option_every, &option_revoke, REPORTING),
    .needs_workspace = true,
    .run = run_allow,
    .summary = "let a wrapper send your secrets or data, reach a database, or run a command",
    .details = "NAME is a wrapper or a source. Without it, this only lists what each wrapper needs.\n"
               "What you allow is noted outside the workspace, and holds while the wrapper asks for no more.",
    .example = "lavish allow players",
};

static const Command export_command = {
    .name = "export",
    .operands = "",
    .options = OPTIONS(&option_catalog, &option_as_of, &option_current, &option_conflicts, &option_strict,
                       &option_timeout, FETCHING, &option_graph_format, WRITING),
    .needs_workspace = true,
    .run = run_export,
    .summary = "write the virtual graph, or the catalog, as RDF",
    .details = "N-Quads and TriG add the named graphs, which have each wrapper's own triples.",
    .example = "lavish export --catalog -o catalog.trig",
};

static const Command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .most = 2,
    .run = run_help,
    .summary = "explain a command",
    .example = "lavish help query",
};

const Command *const commands[] = {&init_command,
                                   &load_command,
                                   &wrap_command,
                                   &release_command,
                                   &diff_command,
                                   &freeze_command,
                                   &import_command,
                                   &check_command,
                                   &show_command,
                                   &query_command,
                                   &rewrite_command,
                                   &sample_command,
                                   &tailor_command,
                                   &cat_command,
                                   &profile_command,
                                   &align_command,
                                   &relate_command,
                                   &links_command,
                                   &index_command,
                                   &find_command,
                                   &wrangle_command,
                                   &repair_command,
                                   &stream_command,
                                   &refresh_command,
                                   &allow_command,
                                   &export_command,
                                   &serve_command,
                                   &help_command,
                                   NULL};

const Command *command_find(const char *name) {
    const char *names[COUNT(commands) - 1];
    for (size_t i = 0; i < COUNT(names); i++) {
        if (strcmp(name, commands[i]->name) == 0) return commands[i];
        names[i] = commands[i]->name;
    }
    const char *nearest = lav_nearest_name(name, names, COUNT(names));
    say_error(NULL, "there is no command %s", name);
    if (nearest) {
        say_hint("Did you mean %s?", nearest);
    } else {
        say_hint("`lavish help` lists the commands.");
    }
    return NULL;
}

size_t command_action(const char *command, const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0) return i;
    const char *nearest = lav_nearest_name(name, names, count);
    char list[160];
    say_error(NULL, "%s cannot %s", command, name);
    if (nearest) {
        say_hint("Did you mean %s?", nearest);
    } else {
        say_hint("Choose %s.", option_list_choices(&(Option){.choices = names}, list, sizeof list));
    }
    return count;
}

const Command *command_find_action(const Command *command, const char *word) {
    enum { MOST_ACTIONS = 8 };
    const char *words[MOST_ACTIONS + 1] = {0};
    size_t count = 0;
    for (; command->actions && command->actions[count] && count < MOST_ACTIONS; count++)
        words[count] = strchr(command->actions[count]->name, ' ') + 1;
    if (!count) return command;
    return command->actions[command_action(command->name, word, words, count)];
}
