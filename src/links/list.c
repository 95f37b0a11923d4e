#include "links/list.h"

#include "links/flag.h"
#include "links/wording.h"

LavReport *lav_list_report(bool brief) {
    static const char *const few[] = {"id", "state", "score", "left", "right", "flag", "evidence"};
    static const char *const all[] = {"id",         "state", "score",        "concept",     "left", "left_source",
                                      "left_label", "right", "right_source", "right_label", "flag", "evidence"};
    return brief ? lav_report_new(few, LAV_COUNT(few)) : lav_report_new(all, LAV_COUNT(all));
}

/* All but `name` may be NULL. */
typedef struct {
    const char *name; /* as lav_links_decide() takes it */
    const char *label;
    const LavSource *source;
    const LavConcept *concept;
} End;

typedef struct {
    LavArena *arena; /* for one row */
    const LavLinker *linker;
    LavReport *report;
    bool brief;
    LavMap ids, flags;
} Listing;

static End instance_end(const Listing *l, const char *iri) {
    End end = {.name = iri};
    const LavNode *node = lav_census_node(&l->linker->census, iri, &end.source);
    if (node) end = (End){iri, lav_node_label(l->arena, node), end.source, node->concept};
    return end;
}

static End attribute_end(const Listing *l, LavEnds ends) {
    const LavWrapper *wrapper = lav_link_wrapper(l->linker->model, ends);
    const char *name = lav_format(l->arena, "%s.%s", lav_local_name(ends.left), ends.attribute);
    return (End){.name = name, .label = ends.attribute, .source = wrapper ? wrapper->source : NULL};
}

static End feature_end(const Listing *l, const char *iri) {
    const LavFeature *feature = lav_model_feature(l->linker->model, iri);
    if (!feature) return (End){.name = iri};
    return (End){iri, lav_link_name(l->arena, l->linker->model, iri), NULL, feature->concept};
}

static void add_end(const Listing *l, End end) {
    enum { LONGEST_LABEL = 32 };
    if (!l->brief) {
        lav_report_text(l->report, end.name);
        lav_report_text(l->report, end.source ? end.source->name : NULL);
        lav_report_text(l->report, end.label);
    } else if (end.label && end.source) {
        LavStr label = lav_clipped(l->arena, lav_str(end.label), LONGEST_LABEL);
        lav_report_text(l->report, lav_format(l->arena, "%s: %.*s", end.source->name, LAV_STR_ARGS(label)));
    } else {
        lav_report_text(l->report, end.label ? end.label : end.name);
    }
}

static void add_link(const Listing *l, const LavLinkRecord *link) {
    LavEnds ends = link->ends;
    End left = ends.attribute ? attribute_end(l, ends) : instance_end(l, ends.left);
    End right = ends.attribute ? feature_end(l, ends.right) : instance_end(l, ends.right);
    const LavConcept *concept = left.concept ? left.concept : right.concept;
    const LavFlag *flag = lav_map_get(&l->flags, link->key);
    LavStr id = {link->id, LAV_SHORT_ID};
    lav_report_text(l->report, lav_map_get(&l->ids, id) == link ? lav_str_copy(l->arena, id).data : link->id);
    lav_report_text(l->report, lav_state_name(lav_link_state(link)));
    if (isnan(link->score)) {
        lav_report_text(l->report, NULL);
    } else {
        lav_report_score(l->report, link->score);
    }
    if (!l->brief) lav_report_text(l->report, concept ? concept->id.name : NULL);
    add_end(l, left);
    add_end(l, right);
    lav_report_text(l->report, flag ? lav_flag_text(l->arena, l->linker->model, *flag, l->brief) : NULL);
    lav_report_text(l->report, l->brief ? lav_evidence_gist(l->arena, link->evidence) : link->evidence);
}

LavStatus lav_list_links(LavArena *arena, LavLinker *linker, const LavLinkFilter *filter, bool brief, LavReport *report,
                         LavError **err) {
    LavLinkList links;
    LAV_TRY(lav_book_read(&linker->book, err));
    LAV_TRY(lav_choose_links(arena, linker, filter, LAV_DEPTH_FACTS, &links, err));
    Listing l = {lav_arena_new(),
                 linker,
                 report,
                 brief,
                 lav_short_ids(arena, &linker->book),
                 lav_flag_links(arena, linker, links)};
    if (!l.arena) return lav_fail_nomem(err);
    LAV_EACH (link, links) {
        lav_arena_reset(l.arena);
        add_link(&l, link);
    }
    if (lav_arena_failed(l.arena)) lav_arena_fail(arena);
    lav_arena_free(l.arena);
    return lav_arena_status(arena, err);
}
