/* Putting the present names of terms into the statements, so that no later stage need know of the former ones. */
#include "catalog/build.h"

const char *lav_present_iri(const LavBuild *b, const char *iri) {
    const char *present = lav_map_get(&b->renamed, lav_str(iri));
    return present ? present : iri;
}

static const LavStatement *renamed(const LavBuild *b, const LavStatement *statement) {
    LavStatement copy = *statement;
    copy.subject = lav_present_iri(b, copy.subject);
    copy.predicate = lav_present_iri(b, copy.predicate);
    if (copy.object.type == LAV_TYPE_IRI) copy.object.text = lav_str(lav_present_iri(b, lav_object(statement)));
    bool is_same = copy.subject == statement->subject && copy.predicate == statement->predicate &&
                   lav_object(&copy) == lav_object(statement);
    return is_same ? statement : lav_memdup(b->arena, &copy, sizeof copy);
}

/* What is said of a former name holds of the term, but for what the present name has its own of. */
static bool is_outdated(const LavBuild *b, const LavStatement *statement) {
    static const char *const settings[] = {LAV_RDFS "range",   LAV_G_HAS_DATATYPE,   LAV_RDFS "label",
                                           LAV_RDFS "comment", LAV_OWL "hasKey",     LAV_TERM("iri"),
                                           LAV_TERM("blank"),  LAV_TERM("encoding"), LAV_TERM("prefer")};
    const char *present = lav_present_iri(b, statement->subject);
    bool names_former = statement->object.type == LAV_TYPE_IRI && lav_map_get(&b->renamed, statement->object.text);
    bool equates_names =
        lav_says(statement, LAV_SAME_AS) && lav_same_text(present, lav_present_iri(b, lav_object(statement)));
    if (lav_may_retire(statement) || equates_names) return present != statement->subject || names_former;
    for (size_t i = 0; present != statement->subject && i < LAV_COUNT(settings); i++)
        if (lav_says(statement, settings[i])) return lav_graph_find(&b->written.global, present, settings[i]);
    return false;
}

static void add_all(LavBuild *b, const LavGraph *graph) {
    LAV_EACH (statement, graph->statements) {
        const LavStatement *present = is_outdated(b, statement) ? NULL : renamed(b, statement);
        if (present) lav_graphs_add(b->arena, &b->graphs, present);
    }
}

void lav_rename_terms(LavBuild *b) {
    b->graphs = LAV_NO_GRAPHS;
    add_all(b, &b->written.global);
    add_all(b, &b->written.source);
    LAV_EACH (graph, b->written.named) add_all(b, graph);
}
