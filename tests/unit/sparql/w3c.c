/* Every query of the W3C's SPARQL 1.0 and 1.1 suites is accepted or rejected as its manifest says. */
#include <raptor2.h>
#include <stdio.h>

#include "base/file.h"
#include "sparql.h"

#define MF "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#"
#define QT "http://www.w3.org/2001/sw/DataAccess/tests/test-query#"

typedef struct {
    const char *subject, *predicate, *object;
} Statement;
typedef LAV_VEC(Statement) Manifest;

typedef struct {
    size_t positive, negative, evaluation;
    LavBuf failures;
} Tally;

static const char *text_of(raptor_term *term) {
    if (term->type == RAPTOR_TERM_TYPE_LITERAL) return "";
    const unsigned char *text =
        term->type == RAPTOR_TERM_TYPE_URI ? raptor_uri_as_string(term->value.uri) : term->value.blank.string;
    return lav_strdup(arena, (const char *)text);
}

static void keep_statement(void *context, raptor_statement *statement) {
    Manifest *manifest = context;
    Statement copy = {text_of(statement->subject), text_of(statement->predicate), text_of(statement->object)};
    ck_assert(LAV_PUSH(arena, manifest, copy));
}

/* Its files become <file:///NAME>. */
static Manifest read_manifest(raptor_world *world, const char *path) {
    Manifest manifest = {0};
    LavError *err = NULL;
    LavStr text;
    ck_assert_ok(lav_file_read(arena, path, &text, &err), err);
    raptor_uri *base = raptor_new_uri(world, (const unsigned char *)"file:///manifest.ttl");
    raptor_parser *parser = raptor_new_parser(world, "turtle");
    raptor_parser_set_statement_handler(parser, &manifest, keep_statement);
    ck_assert_int_eq(raptor_parser_parse_start(parser, base), 0);
    ck_assert_int_eq(raptor_parser_parse_chunk(parser, (const unsigned char *)text.data, text.length, 1), 0);
    raptor_free_parser(parser);
    raptor_free_uri(base);
    return manifest;
}

static const char *object_of(const Manifest *manifest, const char *subject, const char *predicate) {
    LAV_EACH (statement, *manifest)
        if (lav_same_text(statement.subject, subject) && lav_same_text(statement.predicate, predicate))
            return statement.object;
    ck_abort_msg("%s has no %s", subject, predicate);
}

/* A call to an unknown function is valid syntax, which the parser reports only when it has read the rest. */
static bool is_accepted(LavStatus status, const LavError *err) {
    return status == LAV_OK ||
           (status == LAV_ERR_UNSUPPORTED && lav_starts_with(lav_error_message(err), "the function"));
}

static void try_query(Tally *tally, const char *folder, const char *iri, bool is_valid) {
    const char *path = lav_path_join(arena, folder, iri + strlen("file:///"));
    LavError *err = NULL;
    LavStr text;
    LavAlgebra *algebra;
    ck_assert_ok(lav_file_read(arena, path, &text, &err), err);
    LavStatus status = lav_sparql_parse(arena, text, LAV_NOWHERE, NULL, &algebra, &err);
    if (is_valid ? !is_accepted(status, err) : status != LAV_ERR_SYNTAX)
        lav_buf_printf(&tally->failures, "%s: %s\n", path, err ? lav_error_message(err) : "accepted");
    lav_error_free(err);
}

static void run_manifest(Tally *tally, raptor_world *world, const char *path) {
    Manifest manifest = read_manifest(world, path);
    const char *folder = lav_path_folder(arena, path);
    LAV_EACH (statement, manifest) {
        if (!lav_same_text(statement.predicate, MF "action")) continue;
        const char *type = object_of(&manifest, statement.subject, LAV_RDF "type");
        if (lav_starts_with(type, MF "PositiveSyntaxTest")) {
            tally->positive++;
            try_query(tally, folder, statement.object, true);
        } else if (lav_starts_with(type, MF "NegativeSyntaxTest")) {
            tally->negative++;
            try_query(tally, folder, statement.object, false);
        } else if (lav_same_text(type, MF "QueryEvaluationTest") || lav_same_text(type, MF "CSVResultFormatTest")) {
            tally->evaluation++;
            try_query(tally, folder, object_of(&manifest, statement.object, QT "query"), true);
        }
    }
}

static const char *suite_folder(void) {
    const char *shared = getenv("LAVISH_SHARED");
    return lav_path_join(arena, shared ? shared : lav_path_join(arena, unit_root(), "../shared"), "data/w3c-sparql");
}

START_TEST(queries_are_judged_as_the_manifests_say) {
    const char *folder = suite_folder();
    if (!lav_is_folder(folder)) {
        printf("skipped the W3C syntax tests: there is no folder %s\n", folder);
        fflush(stdout);
        return;
    }
    LavError *err = NULL;
    LavTexts paths = {0};
    Tally tally = {0};
    ck_assert_ok(lav_list_files(arena, folder, &paths, &err), err);
    raptor_world *world = raptor_new_world();
    LAV_EACH (path, paths)
        if (lav_same_text(lav_path_base(path), "manifest.ttl")) run_manifest(&tally, world, path);
    raptor_free_world(world);
    printf("W3C: %zu positive and %zu negative syntax tests, %zu queries of evaluation tests\n", tally.positive,
           tally.negative, tally.evaluation);
    fflush(stdout);
    const char *failures = lav_buf_finish(&tally.failures, arena);
    ck_assert_msg(!*failures, "%.3500s", failures);
    ck_assert(tally.positive >= 200 && tally.negative >= 90 && tally.evaluation >= 500);
}
END_TEST

void add_w3c_tests(Suite *suite) {
    tcase_add_test(unit_case(suite, "w3c"), queries_are_judged_as_the_manifests_say);
}
