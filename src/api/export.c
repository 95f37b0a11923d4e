/* The virtual graph is the answer to one query, so it can't disagree with the others. */
#include "api/workspace.h"
#include "engine/format/writer.h"

LavStatus lav_workspace_export(LavWorkspace *workspace, const LavQueryOptions *opts, FILE *out, LavError **err) {
    LavQuery *query = NULL;
    LavRows *triples = NULL;
    LavStatus st = lav_query_new(workspace, "SELECT ?s ?p ?o { ?s ?p ?o }", NULL, opts, &query, err);
    if (st == LAV_OK) st = lav_query_run(query, &triples, err);
    if (st == LAV_OK) st = lav_rows_write_with(triples, &lav_writer_ntriples, out, err);
    lav_rows_free(triples);
    lav_query_free(query);
    return st;
}
