#include "links/list.h"

#include "links/entry.h"
#include "links/wording.h"

LavReport *lav_list_report(bool brief) {
    static const char *const few[] = {"id", "state", "score", "left", "right", "flag", "evidence"};
    static const char *const all[] = {"id",         "state", "score",        "concept",     "left", "left_source",
                                      "left_label", "right", "right_source", "right_label", "flag", "evidence"};
    return brief ? lav_report_new(few, LAV_COUNT(few)) : lav_report_new(all, LAV_COUNT(all));
}

typedef struct {
    LavArena *arena; /* for one row */
    LavLinkIndex index;
    LavReport *report;
    bool brief;
} Listing;

static void add_end(const Listing *l, LavEnd end) {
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
    LavLinkEntry entry = lav_link_entry(l->arena, &l->index, link);
    const LavModel *model = l->index.linker->model;
    lav_report_text(l->report, entry.id);
    lav_report_text(l->report, lav_state_name(lav_link_state(link)));
    if (isnan(link->score)) {
        lav_report_text(l->report, NULL);
    } else {
        lav_report_score(l->report, link->score);
    }
    if (!l->brief) lav_report_text(l->report, entry.concept ? entry.concept->id.name : NULL);
    add_end(l, entry.left);
    add_end(l, entry.right);
    lav_report_text(l->report, entry.flag ? lav_flag_text(l->arena, model, *entry.flag, l->brief) : NULL);
    lav_report_text(l->report, l->brief ? lav_evidence_gist(l->arena, link->evidence) : link->evidence);
}

LavStatus lav_list_links(LavArena *arena, LavLinker *linker, const LavLinkFilter *filter, bool brief, LavReport *report,
                         LavError **err) {
    LavLinkList links;
    LAV_TRY(lav_book_read(&linker->book, err));
    LAV_TRY(lav_choose_links(arena, linker, filter, LAV_DEPTH_FACTS, &links, err));
    Listing l = {lav_arena_new(), lav_link_index(arena, linker, links), report, brief};
    if (!l.arena) return lav_fail_nomem(err);
    LAV_EACH (link, links) {
        lav_arena_reset(l.arena);
        add_link(&l, link);
    }
    if (lav_arena_failed(l.arena)) lav_arena_fail(arena);
    lav_arena_free(l.arena);
    return lav_arena_status(arena, err);
}
