#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "cli/tables.h"

/* The choices of --format after those that have their LavFormat's number. */
enum { FORMAT_PARQUET = LAV_FORMAT_JSONL + 1, FORMAT_TREE };

static const Option option_lake = {
    .name = "lake", .value = "DIR", .help = "the lake, or where its index is; by default at or above this folder"};
static const Option option_top = {.name = "top", .letter = 'k', .value = "N", .help = "the best N; by default 10"};
static const Option option_column = {.name = "column", .value = "NAME", .help = "join: the column of TABLE to join on"};
static const Option option_threshold = {.name = "threshold",
                                        .value = "T",
                                        .help =
                                            "join: all with that containment; with --semantic, the least similarity"};
static const Option option_semantic = {.name = "semantic", .help = "join: values that are similar count too"};
static const Option option_exact = {.name = "exact", .help = "join: use neither LSH nor HNSW, which may miss a few"};
static const Option option_vectors = {
    .name = "vectors", .value = "FILE", .help = "compare meanings by these word vectors, in word2vec's text format"};
static const Option option_wordnet = {
    .name = "wordnet", .value = "DIR", .help = "union, concept: WordNet's folder, if it is not Debian's"};
static const Option option_no_wordnet = {.name = "no-wordnet", .help = "union, concept: do without WordNet"};
static const Option option_explain = {
    .name = "explain", .help = "union, concept: a row for each aligned pair of columns, with its evidence"};
static const Option option_key = {.name = "key", .value = "NAME", .help = "correlated: the column of TABLE to join on"};
static const Option option_target = {
    .name = "target", .value = "NAME", .help = "correlated: its column to correlate with"};
static const Option option_sensitive = {
    .name = "sensitive", .value = "NAME", .help = "correlated: rank down what correlates with this column too"};
static const Option option_topics = {.name = "topics", .help = "arrange the results by topic"};
static const Option option_as_indexed = {.name = "as-indexed",
                                         .help = "don't look whether the lake's files have changed"};
static const Option option_format = {
    .name = "format",
    .value = "FORMAT",
    .choices = CHOICES("table", "csv", "tsv", "json", "jsonl", "parquet", "tree"),
    .help = "by default from -o, or else table (topics: tree) on a terminal and csv in a pipe"};

#define MEANING &option_vectors, &option_wordnet, &option_no_wordnet, &option_explain
#define PARTICULAR                                                                                                     \
    &option_column, &option_threshold, &option_semantic, &option_exact, MEANING, &option_key, &option_target,          \
        &option_sensitive, OPENING_TABLES

typedef struct {
    const char *name;
    LavFindKind kind;
    const char *operand; /* NULL for any number of words */
    Options options;     /* of the particular ones */
    size_t required;     /* how many of the first */
} Kind;

static const Kind kinds[] = {
    {"words", LAV_FIND_WORDS, NULL, OPTIONS(NULL), 0},
    {"topics", LAV_FIND_WORDS, NULL, OPTIONS(NULL), 0},
    {"join", LAV_FIND_JOINABLE, "TABLE",
     OPTIONS(&option_column, &option_threshold, &option_semantic, &option_exact, &option_vectors, OPENING_TABLES), 0},
    {"union", LAV_FIND_UNIONABLE, "TABLE", OPTIONS(MEANING, OPENING_TABLES), 0},
    {"correlated", LAV_FIND_CORRELATED, "TABLE",
     OPTIONS(&option_key, &option_target, &option_sensitive, OPENING_TABLES), 2},
    {"concept", LAV_FIND_CONCEPT, "NAME", OPTIONS(MEANING, FETCHING), 0},
};

typedef struct {
    Session *session;
    const Kind *kind;
    char *const *operands; /* after the kind */
    size_t count;
    bool wants_topics;
} Job;

static Job read_kind(Session *session) {
    const Request *request = session->request;
    Job job = {session, kinds, request->operands, request->operand_count, false};
    for (const Kind *kind = kinds; kind < kinds + COUNT(kinds); kind++)
        if (strcmp(request->operands[0], kind->name) == 0)
            job = (Job){session, kind, job.operands + 1, job.count - 1, false};
    job.wants_topics = strcmp(job.kind->name, "topics") == 0 || request_has(request, &option_topics);
    return job;
}

/* Wrong usage */

static bool is_among(const Option *option, Options options) {
    while (*options && *options != option) options++;
    return *options != NULL;
}

static Outcome refuse_option(const Job *job, const Option *option) {
    const char *names[COUNT(kinds)];
    for (size_t i = 0; i < COUNT(kinds); i++) names[i] = kinds[i].name;
    const char *nearest =
        job->kind == kinds && job->count ? lav_nearest_name(job->operands[0], names, COUNT(names)) : NULL;
    say_error(NULL, "find %s has no option --%s", job->kind == kinds ? "WORDS" : job->kind->name, option->name);
    if (nearest) {
        say_hint("Did you mean find %s?", nearest);
    } else {
        say_hint("See `lavish help find`.");
    }
    return OUTCOME_USAGE;
}

static Outcome check_options(const Job *job) {
    const Request *request = job->session->request;
    for (Options option = OPTIONS(PARTICULAR); *option; option++)
        if (request_has(request, *option) && !is_among(*option, job->kind->options)) return refuse_option(job, *option);
    for (size_t i = 0; i < job->kind->required; i++) {
        if (request_has(request, job->kind->options[i])) continue;
        say_error(NULL, "find %s needs --%s", job->kind->name, job->kind->options[i]->name);
        say_hint("See `lavish help find`.");
        return OUTCOME_USAGE;
    }
    if (request_either(request, &option_wordnet, &option_no_wordnet) != OUTCOME_DONE) return OUTCOME_USAGE;
    return request_either(request, &option_explain, &option_topics);
}

static Outcome check_operands(const Job *job) {
    const Request *request = job->session->request;
    const Kind *kind = job->kind;
    if (kind->operand ? job->count != 1 : !job->count && !job->wants_topics) {
        say_error(NULL, "find %s takes %s%s", kind->name, kind->operand ? "one " : "WORDS",
                  kind->operand ? kind->operand : "");
        say_hint("To search for the word itself, run `lavish find words %s`.", kind->name);
    } else if (!job->count && request_has(request, &option_top)) {
        say_error(NULL, "the topics of a whole lake have every table, so -k does not apply");
        say_hint("Leave it out, or give words to search for.");
    } else if (job->session->format == FORMAT_TREE && !job->wants_topics) {
        say_error(NULL, "only topics are a tree");
        say_hint("Add --topics, or choose another format.");
    } else {
        return OUTCOME_DONE;
    }
    return OUTCOME_USAGE;
}

/* The search */

static Outcome read_search(const Job *job, LavSearch *search) {
    const Request *request = job->session->request;
    bool is_semantic = request_has(request, &option_semantic) || request_has(request, &option_vectors);
    search->kind = job->kind->kind == LAV_FIND_JOINABLE && is_semantic ? LAV_FIND_SIMILAR : job->kind->kind;
    search->column = request_value(request, search->kind == LAV_FIND_CORRELATED ? &option_key : &option_column);
    search->target = request_value(request, &option_target);
    search->sensitive = request_value(request, &option_sensitive);
    search->exact = request_has(request, &option_exact);
    search->by_column = request_has(request, &option_explain);
    search->wordnet = request_value(request, &option_wordnet);
    search->no_wordnet = request_has(request, &option_no_wordnet);
    if (request_share(request, &option_threshold, &search->threshold) != OUTCOME_DONE) return OUTCOME_USAGE;
    if (request_has(request, &option_threshold) && search->threshold == 0)
        search->threshold = DBL_MIN; /* 0 is the default */
    return request_count(request, &option_top, false, UINT64_MAX, &search->limit);
}

/* The caller frees it. NULL if there is no memory. */
static char *read_subject(const Job *job) {
    if (job->kind->operand && job->kind->kind != LAV_FIND_CONCEPT && strcmp(job->operands[0], "-") != 0)
        return find_operand(job->session, job->operands[0]);
    size_t size = 1;
    for (size_t i = 0; i < job->count; i++) size += strlen(job->operands[i]) + 1;
    char *words = calloc(size, 1), *end = words;
    for (size_t i = 0; words && i < job->count; i++) end = stpcpy(i ? stpcpy(end, " ") : end, job->operands[i]);
    return words;
}

static Outcome print_results(const Job *job, LavLake *lake, const LavSearch *search) {
    Session *session = job->session;
    bool is_tree = session->format == FORMAT_TREE || (session->format == LAV_FORMAT_TABLE && !session->format_chosen);
    if (job->wants_topics && is_tree)
        return session_outcome(session, lav_lake_topics_write(lake, search, session->out, &session->errors));
    LavRows *rows = NULL;
    LavStatus st = (job->wants_topics ? lav_lake_topics : lav_lake_find)(lake, search, &rows, &session->errors);
    return print_rows(session, st, rows);
}

static Outcome search_lake(const Job *job, const LavSearch *search) {
    Session *session = job->session;
    const char *given = request_value(session->request, &option_lake);
    char *folder = given ? find_operand(session, given) : from_start_folder(session, ".");
    if (!folder) return out_of_memory();
    LavLakeOptions opts = LAV_LAKE_OPTIONS_INIT;
    opts.as_indexed = request_has(session->request, &option_as_indexed);
    opts.looks_above = !given;
    LavLake *lake;
    Outcome outcome =
        session_outcome(session, lav_lake_open(session->workspace, folder, &opts, &lake, &session->errors));
    if (outcome == OUTCOME_DONE) outcome = print_results(job, lake, job->count ? search : NULL);
    lav_lake_free(lake);
    free(folder);
    return outcome;
}

static Outcome run_find(Session *session) {
    Job job = read_kind(session);
    LavSearch search = LAV_SEARCH_INIT;
    LavTableOptions reading = table_options(session->request);
    if (check_options(&job) != OUTCOME_DONE || check_operands(&job) != OUTCOME_DONE ||
        read_search(&job, &search) != OUTCOME_DONE)
        return OUTCOME_USAGE;
    const char *given = request_value(session->request, &option_vectors);
    char *subject = read_subject(&job), *vectors = given ? find_operand(session, given) : NULL;
    search.subject = subject;
    search.vectors = vectors;
    search.reading = &reading;
    Outcome outcome = subject && (vectors || !given) ? search_lake(&job, &search) : out_of_memory();
    free(subject);
    free(vectors);
    return outcome;
}

const Command find_command = {
    .name = "find",
    .operands = "WHAT...",
    .least = 1,
    .most = SIZE_MAX,
    .options = OPTIONS(&option_lake, &option_top, &option_topics, &option_as_indexed, PARTICULAR, &option_format,
                       &option_excel, WRITING),
    .needs_workspace = true,
    .takes_files = true,
    .run = run_find,
    .summary = "search a lake for tables that join, union or correlate with yours",
    .details =
        "  [words] WORDS...        tables that have those words in their headers, values or paths\n"
        "  join TABLE              columns that share values with its --column\n"
        "  union TABLE             tables with more rows like its own, and how their columns align\n"
        "  correlated TABLE        numeric columns that correlate with its --target, after a join on its --key\n"
        "  concept NAME            tables that could fill a concept, each with the command that wraps it\n"
        "  topics [WORDS...]       a hierarchy of topics over the lake, or over the tables with those words\n\n"
        "TABLE is one of the lake's, a file, a glob, a URL, a wrapper's name, a saved query's, or - for standard\n"
        "input. The index is first brought up to date, if files have changed since `lavish index`.",
    .example = "lavish find join orders.csv --column customer --lake lake",
};
