/* links/attributes.ttl: an accepted link gives an attribute an owl:sameAs, as if its wrapper's file had that. */
#include "base/suggest.h"
#include "catalog/build.h"

/* What it would say there, at the link's own place. */
static const LavStatement *as_statement(LavBuild *b, const LavLinkStatement *link) {
    LavStatement statement = {.subject = link->left,
                              .predicate = LAV_SAME_AS,
                              .object = lav_iri(lav_str(lav_present_iri(b, link->right))),
                              .file = b->attribute_file,
                              .where = link->where};
    return lav_memdup(b->arena, &statement, sizeof statement);
}

static void check_wrapper(LavBuild *b, const LavStatement *at) {
    if (!at || b->lacks_wrappers || lav_graph_typed(&b->graphs.source, at->subject, LAV_S_WRAPPER)) return;
    LavSuggestion suggestion = {.wanted = lav_local_name(at->subject)};
    LAV_EACH (statement, b->graphs.source.statements)
        if (lav_says_type(statement, LAV_S_WRAPPER))
            lav_suggest(&suggestion, lav_local_name(statement->subject), statement->subject);
    if (suggestion.best) suggestion.best = lav_shown(b, at, suggestion.best);
    lav_fault(b, at->where, lav_suggestion_hint(b->arena, &suggestion, "Remove the link, or restore the wrapper."),
              "there is no wrapper %s", lav_shown(b, at, at->subject));
}

void lav_read_attribute_links(LavBuild *b) {
    LavLinkStatements links = {0};
    LavError *errors = NULL;
    if (!b->attribute_file) return;
    b->lacks_links = b->attribute_file->fault || lav_links_of(b->arena, b->attribute_file, &links, &errors) != LAV_OK;
    lav_faults_copy(b, errors);
    lav_error_free(errors);
    LAV_EACH (link, links) {
        if (link.says == LAV_SAYS_DIFFERENT) LAV_PUSH(b->arena, &b->rejected_attribute_links, link);
        if (link.says != LAV_SAYS_SAME) continue;
        LAV_PUSH(b->arena, &b->attribute_links, link);
        check_wrapper(b, as_statement(b, &link));
    }
}

static void add_link(LavBuild *b, LavAttributeDraft *draft, const LavStatement *link) {
    LavStatements about = {0};
    LAV_EACH (statement, draft->about) {
        if (lav_says(statement, LAV_SAME_AS) && lav_object_is(statement, lav_object(link))) return;
        LAV_PUSH(b->arena, &about, statement);
    }
    LAV_PUSH(b->arena, &about, link);
    draft->about = about;
    draft->link = link;
}

void lav_apply_attribute_links(LavBuild *b, LavWrapperDraft *draft) {
    const LavWrapper *wrapper = draft->wrapper;
    draft->is_unclear |= b->lacks_links;
    LAV_EACH (link, b->attribute_links) {
        const LavStatement *at = lav_same_text(link.left, wrapper->id.iri) ? as_statement(b, &link) : NULL;
        const LavAttribute *attribute = at ? lav_expect_attribute(b, at, wrapper, link.attribute) : NULL;
        if (attribute && !lav_arena_failed(b->arena))
            add_link(b, &draft->attributes.items[LAV_INDEX_OF(wrapper->attributes, attribute)], at);
        draft->is_unclear |= at && !attribute;
    }
}

void lav_blame_attribute_links(LavBuild *b, const LavWrapperDraft *draft, size_t first_fault) {
    for (size_t i = first_fault; i < b->faults.count; i++) {
        LavFault *fault = &b->faults.items[i];
        LAV_EACH (each, draft->attributes)
            if (each.link)
                fault->hint =
                    lav_format(b->arena, "%s%sThe link at %s makes %s fill %s.", fault->hint ? fault->hint : "",
                               fault->hint ? "\n" : "", lav_shown_place(b, each.link->where), each.attribute->name,
                               lav_shown_object(b, each.link));
    }
}
