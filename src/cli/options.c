#include "cli/options.h"

const Option option_text = {
    .name = "expression", .letter = 'e', .value = "TEXT", .help = "the query itself, in place of QUERY"};
const Option option_as = {.name = "as",
                          .value = "FORM",
                          .choices = CHOICES("algebra", "sql", "sparql", "plan", "wrappers"),
                          .help = "what to show; by default the algebra"};
const Option option_count = {.name = "count", .help = "only count the conjunctive queries"};
const Option option_all = {.name = "all",
                           .help = "list every conjunctive query in the algebra, however many there are"};
const Option option_catalog = {.name = "catalog", .help = "the global graph, source graph and mappings, not the data"};
const Option option_data = {
    .name = "data", .value = "FILE", .help = "query this RDF file, not a workspace; may be repeated", .repeats = true};
const Option option_named = {
    .name = "named", .value = "IRI=FILE", .help = "the same, as a named graph", .repeats = true};
const Option option_ontology = {
    .name = "ontology", .value = "FILE", .help = "take the terms' labels and comments from FILE"};
const Option option_base = {
    .name = "base", .value = "DIR", .help = "where the sources are; by default the mapping's folder"};
const Option option_database = {
    .name = "database", .value = "FILE", .help = "the SQLite file; by default the only one in DIR"};
const Option option_base_iri = {
    .name = "base-iri", .value = "IRI", .help = "the base of relative IRIs; by default the mapping's @base"};
const Option option_name = {
    .name = "name", .value = "NAME", .help = "write ontologies/NAME.ttl; by default the mapping's name"};
const Option option_whole = {.name = "strict", .help = "refuse a mapping with anything that has no equivalent"};
const Option option_input_format = {
    .name = "input-format", .value = "NAME", .help = "a file's format, where its name and content don't tell"};
const Option option_records = {
    .name = "records", .value = "WHAT", .help = "what a row is: a JSONPath, an XPath, a sheet, a table or a SELECT"};
const Option option_member = {.name = "member", .value = "GLOB", .help = "the files to read in an archive"};
const Option option_charset = {.name = "charset", .value = "NAME", .help = "the file's encoding, such as windows-1252"};
const Option option_separator = {
    .name = "separator", .value = "CHAR", .help = "what is between the cells; \\t is a tab"};
const Option option_header_row = {
    .name = "header-row", .value = "N", .help = "the row that has the columns' names, from 1; 0 for none"};
const Option option_footer_rows = {
    .name = "footer-rows", .value = "N", .help = "how many of the last rows are totals or notes, to leave out"};
const Option option_short_rows = {.name = "short-rows", .help = "rows may lack their last cells"};
const Option option_quotes = {.name = "quotes",
                              .value = "BOOL",
                              .choices = CHOICES("true", "false"),
                              .help = "whether quotes enclose cells, or are only text"};
const Option option_unpivot = {
    .name = "unpivot", .value = "PATTERN", .help = "give a row for each of the columns whose names match"};
const Option option_limit = {.name = "limit", .letter = 'n', .value = "N", .help = "only the first N rows"};
const Option option_columns = {.name = "columns", .help = "list the columns and their types, not the rows"};
const Option option_replace = {.name = "force", .help = "replace a file that is there with other contents"};
const Option option_reread = {.name = "force",
                              .help = "fetch and read unchanged documents too, and let -o replace any file"};
const Option option_every = {.name = "all", .help = "allow all that any wrapper needs"};
const Option option_revoke = {.name = "revoke", .help = "take back what NAME was allowed, or without NAME everything"};
const Option option_conflicts = {.name = "conflicts",
                                 .value = "RULE",
                                 .choices = CHOICES("latest", "keep"),
                                 .help = "where a source's releases disagree; by default the latest wins"};
const Option option_as_of = {.name = "as-of",
                             .value = "SOURCE=V",
                             .help = "answer as when version V was the source's newest; may be repeated",
                             .repeats = true};
const Option option_current = {.name = "current", .help = "use only the newest release of each source"};
const Option option_plan = {.name = "plan",
                            .value = "PLAN",
                            .choices = CHOICES("factored", "ucq"),
                            .help = "a join of unions (default), or a union of joins that keeps conflicts"};
const Option option_provenance = {.name = "provenance",
                                  .help = "add a column with the wrappers that each row came from"};
const Option option_strict = {.name = "strict", .help = "a lost value or record, or a doubtful document, is an error"};
const Option option_timeout = {.name = "timeout", .value = "SECONDS", .help = "give up with an error after this long"};
const Option option_without = {
    .name = "without", .value = "PASS,...", .help = "switch these passes of the planner off, or all"};
const Option option_engine = {.name = "engine",
                              .value = "NAME",
                              .choices = CHOICES("sqlite", "duckdb", "postgresql", "trino", "auto"),
                              .help = "where queries run; by default $" ENGINE_VARIABLE ", or else sqlite"};
const Option option_server = {
    .name = "server", .value = "URL", .help = "for postgresql or trino: send local wrappers there, and run there"};
const Option option_memory = {
    .name = "memory", .value = "SIZE", .help = "work on disk past this much memory, such as 500M"};
const Option option_offline = {.name = "offline", .help = "fetch nothing, and read the copies that were kept"};
const Option option_refresh = {.name = "refresh", .help = "fetch everything anew, however young its copy"};
const Option option_stale = {.name = "stale",
                             .help = "if a source fails, read its last good copy and say how old that is"};
const Option option_allow = {.name = "allow", .help = "let every wrapper do all that it says, for this run"};
const Option option_report_format = {.name = "format",
                                     .value = "FORMAT",
                                     .choices = CHOICES("table", "csv", "tsv", "json", "jsonl", "parquet"),
                                     .help = "by default from -o, or else table on a terminal and csv in a pipe"};
const Option option_show_format = {.name = "format",
                                   .value = "FORMAT",
                                   .choices = CHOICES("table", "csv", "tsv", "json", "jsonl", "svg", "dot"),
                                   .help = "by default from -o, or else a description"};
const Option option_sources = {.name = "sources", .help = "draw the source graph: all of it, or what concerns NAME"};
const Option option_answer_format = {
    .name = "format",
    .value = "FORMAT",
    .choices = CHOICES("table", "csv", "tsv", "json", "jsonl", "xml", "ntriples", "nquads", "turtle", "trig", "rdfxml",
                       "parquet"),
    .help = "by default from -o, or else table or turtle on a terminal, and csv or ntriples in a pipe"};
const Option option_graph_format = {.name = "format",
                                    .value = "SYNTAX",
                                    .choices = CHOICES("ntriples", "nquads", "turtle", "trig"),
                                    .help = "by default from -o, or else ntriples"};
const Option option_excel = {.name = "excel", .help = "CSV for a spreadsheet, in which text stays text"};
const Option option_match = {.name = "match",
                             .value = "HOW",
                             .choices = CHOICES("both", "identity", "shingles"),
                             .help = "when two values count as alike; by default both"};
const Option option_iterations = {
    .name = "iterations", .value = "N", .help = "align in at most N rounds; by default until nothing changes"};
const Option option_seed = {
    .name = "seed", .value = "N", .help = "choose other random numbers; the same N gives the same result"};
const Option option_output = {
    .name = "output", .letter = 'o', .value = "FILE", .help = "write to FILE, whole or not at all"};
const Option option_overwrite = {.name = "force",
                                 .help = "let -o replace a file that Lavish did not write, or that was edited"};
const Option option_folder = {
    .name = "directory", .letter = 'C', .value = "DIR", .help = "look for the workspace from DIR"};
const Option option_quiet = {
    .name = "quiet", .letter = 'q', .help = "no progress, warnings or reports; only answers and errors"};
const Option option_help = {.name = "help", .letter = 'h', .help = "show this help"};
const Option option_version = {.name = "version", .help = "show the version"};
