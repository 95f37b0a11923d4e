/* lav:as: the IRIs under which concepts, features and relations are in the virtual graph. */
#include "catalog/build.h"
#include "term/iri.h"

/* Text is the way to write an IRI that the parser would respell, such as one of https://schema.org/. */
static void add_alias(LavBuild *b, LavName *id, const LavStatement *at) {
    if (at->object.type == LAV_TYPE_BLANK || !lav_iri_is_absolute(at->object.text)) {
        lav_fault(b, at->where, "Write one or more IRIs, or () for none.", "lav:as takes an IRI, not %s",
                  lav_shown_object(b, at));
        return;
    }
    if (lav_starts_with(lav_object(at), LAV_SECURE_SCHEMA)) b->model->takes_https_for_http = false;
    lav_texts_add_new(b->arena, &id->as, lav_object(at));
}

static void read_aliases_of(LavBuild *b, const LavName *name) {
    LavName *id = lav_unfinished(name);
    LavStatements about = lav_graph_about(&b->graphs.global, id->iri);
    if (!lav_graph_find(&b->graphs.global, id->iri, LAV_TERM("as"))) LAV_PUSH(b->arena, &id->as, id->iri);
    LAV_EACH (statement, about) {
        LavStatements members = {0};
        if (!lav_says(statement, LAV_TERM("as"))) continue;
        if (lav_graph_list(b->arena, &b->graphs.global, statement, &members)) {
            LAV_EACH (member, members) add_alias(b, id, member);
        } else {
            add_alias(b, id, statement);
        }
    }
}

void lav_read_aliases(LavBuild *b) {
    LAV_EACH (statement, b->graphs.global.statements)
        if (lav_says(statement, LAV_TERM("as"))) lav_expect_term(b, statement);
    LAV_EACH (concept, b->model->concepts) read_aliases_of(b, &concept->id);
    LAV_EACH (feature, b->model->features) read_aliases_of(b, &feature->id);
    LAV_EACH (relation, b->model->relations) read_aliases_of(b, &relation->id);
}
