/* The virtual graph is the answer to one query, so it can't disagree with the others. */
#include "api/workspace.h"
#include "engine/format/writer.h"

#define WHOLE_DATASET "SELECT ?s ?p ?o ?g { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"

/* The engine sorts in temporary files, so memory stays bounded. */
static const struct {
    const char *query;
    const LavWriter *writer;
} syntaxes[] = {
    [LAV_SYNTAX_NTRIPLES] = {"SELECT ?s ?p ?o { ?s ?p ?o }", &lav_writer_ntriples},
    [LAV_SYNTAX_NQUADS] = {WHOLE_DATASET, &lav_writer_nquads},
    [LAV_SYNTAX_TURTLE] = {"SELECT ?s ?p ?o { ?s ?p ?o } ORDER BY ?s", &lav_writer_turtle},
    [LAV_SYNTAX_TRIG] = {WHOLE_DATASET " ORDER BY ?g ?s", &lav_writer_trig},
};

LavStatus lav_workspace_export(LavWorkspace *workspace, const LavQueryOptions *opts, LavSyntax syntax, FILE *out,
                               LavError **err) {
    LavQuery *query = NULL;
    LavRows *triples = NULL;
    lav_api_begin(err);
    if ((size_t)syntax >= LAV_COUNT(syntaxes) || (opts && opts->provenance))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "an export has one of four syntaxes, and no provenance");
    LavStatus st = lav_query_new(workspace, syntaxes[syntax].query, NULL, opts, &query, err);
    if (st == LAV_OK) st = lav_query_run(query, &triples, err);
    if (st == LAV_OK) st = lav_rows_write_with(triples, syntaxes[syntax].writer, out, err);
    lav_rows_free(triples);
    lav_query_free(query);
    return st;
}
