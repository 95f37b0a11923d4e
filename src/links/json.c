/* Links as JSON. */
#include "base/json.h"

#include "links/comparison.h"
#include "links/entry.h"
#include "links/findings.h"
#include "links/list.h"

enum { MOST_VALUES = 20 };

typedef struct {
    LavArena *arena;
    LavLinker *linker;
    LavJsonPen pen;
    LavLinkIndex index;
} Writing;

/* Flags are among all the proposals, so that a link has the same one however it is asked for. */
static Writing begin(LavArena *arena, LavLinker *linker, LavBuf *out) {
    return (Writing){arena, linker, {.out = out}, lav_link_index(arena, linker, linker->book.links)};
}

static void put_end(Writing *w, const char *name, LavEnd end) {
    lav_json_begin(&w->pen, name, '{');
    lav_json_put_text(&w->pen, "name", end.name);
    lav_json_put_text(&w->pen, "label", end.label);
    lav_json_put_text(&w->pen, "source", end.source ? end.source->name : NULL);
    lav_json_end(&w->pen, '}');
}

static void put_flag(Writing *w, LavFlag flag) {
    static const char *const kinds[] = {[LAV_CLASH_NONE] = "fault",
                                        [LAV_CLASH_ONE_ALREADY] = "follows",
                                        [LAV_CLASH_SAME_SOURCE] = "merges",
                                        [LAV_CLASH_REJECTED] = "contradicts"};
    LavClashKind kind = flag.fault ? LAV_CLASH_NONE : flag.clash.kind;
    lav_json_begin(&w->pen, "flag", '{');
    lav_json_put_text(&w->pen, "kind", kinds[kind]);
    lav_json_put_text(&w->pen, "text", lav_flag_text(w->arena, w->linker->model, flag, true));
    lav_json_put_flag(&w->pen, "after_better", flag.is_after_better);
    lav_json_begin(&w->pen, "pair", '[');
    if (kind > LAV_CLASH_ONE_ALREADY) {
        put_end(w, NULL, lav_instance_end(w->arena, w->linker, flag.clash.one));
        put_end(w, NULL, lav_instance_end(w->arena, w->linker, flag.clash.other));
    }
    lav_json_end(&w->pen, ']');
    lav_json_end(&w->pen, '}');
}

static void put_link(Writing *w, const char *name, const LavLinkRecord *link) {
    LavLinkEntry entry = lav_link_entry(w->arena, &w->index, link);
    lav_json_begin(&w->pen, name, '{');
    lav_json_put_text(&w->pen, "id", entry.id);
    lav_json_put_text(&w->pen, "kind", link->ends.attribute ? "attribute" : "instance");
    lav_json_put_text(&w->pen, "state", lav_state_name(lav_link_state(link)));
    lav_json_put_raw(&w->pen, "score", isnan(link->score) ? NULL : lav_score_term(w->arena, link->score).text.data);
    lav_json_put_text(&w->pen, "concept", entry.concept ? entry.concept->id.name : NULL);
    put_end(w, "left", entry.left);
    put_end(w, "right", entry.right);
    if (entry.flag) {
        put_flag(w, *entry.flag);
    } else {
        lav_json_put_raw(&w->pen, "flag", NULL);
    }
    lav_json_put_text(&w->pen, "evidence", link->evidence);
    lav_json_end(&w->pen, '}');
}

LavStatus lav_list_links_as_json(LavArena *arena, LavLinker *linker, const LavLinkFilter *filter, LavLinkPage *page,
                                 LavBuf *out, LavError **err) {
    LavLinkFilter any_state = *filter;
    LavLinkList links;
    any_state.state = LAV_LINK_ANY_STATE;
    LAV_TRY(lav_book_read(&linker->book, err));
    LAV_TRY(lav_choose_links(arena, linker, &any_state, LAV_DEPTH_FACTS, &links, err));
    Writing w = begin(arena, linker, out);
    uint64_t place = 0;
    lav_json_begin(&w.pen, NULL, '[');
    LAV_EACH (link, links) {
        page->counts[lav_link_state(link)]++;
        if (filter->state != LAV_LINK_ANY_STATE && filter->state != lav_link_state(link)) continue;
        if (place >= page->offset && place - page->offset < page->limit) put_link(&w, NULL, link);
        place++;
    }
    lav_json_end(&w.pen, ']');
    return lav_arena_status(arena, err);
}

/* One link */

static void put_fact(LavJsonPen *pen, const char *name, LavFoundFact fact) {
    lav_json_begin(pen, name, '{');
    lav_json_put_text(pen, "name", fact.name);
    lav_json_put_flag(pen, "inverse", fact.is_inverse);
    lav_json_put_str(pen, "value", fact.value);
    lav_json_end(pen, '}');
}

static void put_findings(LavJsonPen *pen, LavLinkFindings findings) {
    lav_json_begin(pen, "findings", '[');
    LAV_EACH (finding, findings) {
        lav_json_begin(pen, NULL, '{');
        lav_json_put_text(pen, "likeness", lav_likeness_name(finding.likeness));
        put_fact(pen, "left", finding.left);
        put_fact(pen, "right", finding.right);
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
}

static void put_values(LavJsonPen *pen, const char *name, LavEndValues values) {
    lav_json_begin(pen, name, '[');
    for (size_t i = 0; i < values.count && i < MOST_VALUES; i++) lav_json_put_str(pen, NULL, values.items[i]);
    lav_json_end(pen, ']');
}

static void put_row(LavJsonPen *pen, const LavComparedRow *row) {
    bool has_more = row->ends[0].count > MOST_VALUES || row->ends[1].count > MOST_VALUES;
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "name", row->name);
    put_values(pen, "left", row->ends[0]);
    put_values(pen, "right", row->ends[1]);
    lav_json_put_flag(pen, "same", !has_more && lav_ends_agree(row));
    lav_json_put_flag(pen, "more", has_more);
    lav_json_end(pen, '}');
}

LavStatus lav_describe_link_as_json(LavArena *arena, LavLinker *linker, const char *id, LavBuf *out, LavError **err) {
    LavLinkList found;
    LAV_TRY(lav_book_read(&linker->book, err));
    LAV_TRY(
        lav_find_links(arena, linker, (LavLinkNames){&(LavLinkName){.id = id}, 1, 1}, LAV_DEPTH_FACTS, &found, err));
    const LavLinkRecord *link = found.items[0];
    LavEndComparison comparison = {.arena = arena, .linker = linker, .most = MOST_VALUES + 1};
    LAV_TRY(lav_compare_ends(&comparison, link->ends, err));
    Writing w = begin(arena, linker, out);
    lav_json_begin(&w.pen, NULL, '{');
    put_link(&w, "link", link);
    put_findings(&w.pen, lav_findings_read(arena, link->evidence));
    lav_json_begin(&w.pen, "values", '[');
    LAV_EACH (row, comparison.rows) put_row(&w.pen, row);
    lav_json_end(&w.pen, ']');
    lav_json_end(&w.pen, '}');
    return lav_arena_status(arena, err);
}
