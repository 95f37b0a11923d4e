/* The names of things, in the graphs and in SQL. */
#include "catalog/build.h"

/* The text without a language, or else in English, or else the first. */
static const char *annotation(LavStatements about, const char *predicate) {
    const char *best = NULL;
    LAV_EACH (statement, about) {
        if (!lav_says(statement, predicate) || !lav_type_is_literal(statement->object.type)) continue;
        const char *language = statement->object.language;
        if (!language) return lav_object(statement);
        if (!best || strcmp(language, "en") == 0) best = lav_object(statement);
    }
    return best;
}

LavName lav_name_in(const LavGraph *graph, const char *iri, LavWhere where) {
    LavStatements about = lav_graph_about(graph, iri);
    const char *local = lav_local_name(iri);
    return (LavName){.iri = iri,
                     .name = *local ? local : iri,
                     .label = annotation(about, LAV_RDFS "label"),
                     .comment = annotation(about, LAV_RDFS "comment"),
                     .where = where};
}

int lav_compare_iris(const void *a, const void *b) {
    return strcmp((*(const LavName *const *)a)->iri, (*(const LavName *const *)b)->iri);
}
