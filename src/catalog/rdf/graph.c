#include "catalog/rdf/graph.h"

void lav_graph_add(LavArena *arena, LavGraph *graph, const LavStatement *statement) {
    LavStr subject = lav_str(statement->subject);
    LavStatements *about = lav_map_get(&graph->subjects, subject);
    if (!about && (about = LAV_NEW(arena, LavStatements))) lav_map_put(arena, &graph->subjects, subject, about);
    if (about) LAV_PUSH(arena, about, statement);
    LAV_PUSH(arena, &graph->statements, statement);
}

LavStatements lav_graph_about(const LavGraph *graph, const char *subject) {
    const LavStatements *about = lav_map_get(&graph->subjects, lav_str(subject));
    return about ? *about : (LavStatements){0};
}

const LavStatement *lav_graph_find(const LavGraph *graph, const char *subject, const char *predicate) {
    LavStatements about = lav_graph_about(graph, subject);
    LAV_EACH (statement, about)
        if (lav_says(statement, predicate)) return statement;
    return NULL;
}

const LavStatement *lav_graph_typed(const LavGraph *graph, const char *subject, const char *type) {
    LavStatements about = lav_graph_about(graph, subject);
    LAV_EACH (statement, about)
        if (lav_says_type(statement, type)) return statement;
    return NULL;
}

bool lav_graph_list(LavArena *arena, const LavGraph *graph, const LavStatement *head, LavStatements *members) {
    const LavStatement *rest = head;
    /* A list with more members than the graph has statements runs in a circle. */
    for (size_t left = graph->statements.count; rest && left; left--) {
        if (lav_object_is(rest, LAV_RDF "nil")) return true;
        if (lav_type_is_literal(rest->object.type)) return false;
        const LavStatement *first = lav_graph_find(graph, lav_object(rest), LAV_RDF "first");
        if (!first || !LAV_PUSH(arena, members, first)) return false;
        rest = lav_graph_find(graph, lav_object(rest), LAV_RDF "rest");
    }
    return false;
}
