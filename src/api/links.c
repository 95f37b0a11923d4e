/* Links: from the names that a caller gives to what src/links works on. */
#include "api/links.h"

#include "api/show/subject.h"
#include "base/suggest.h"
#include "links/decide.h"
#include "links/list.h"
#include "links/propose.h"
#include "rewrite/ucq/explain.h"

enum { OPTIONS_VERSION = 1 };

/* One call */

typedef struct {
    LavArena *arena; /* may be NULL, which the first step finds */
    LavLinks *links;
    const LavLinkOptions *opts;
    LavLinkFilter filter;
    LavError **err;
} Call;

static Call begin(LavLinks *links, const LavLinkOptions *opts, LavError **err) {
    static const LavLinkOptions defaults = LAV_LINK_OPTIONS_INIT;
    lav_api_begin(err);
    return (Call){.arena = lav_arena_new(), .links = links, .opts = opts ? opts : &defaults, .err = err};
}

static LavStatus end(const Call *c, LavStatus status) {
    lav_progress(c->links->linker.monitor, NULL, 0, 0);
    lav_arena_free(c->arena);
    return status;
}

/* The workspace may have a newer model than ours, so only names are taken from what this finds. */
static LavStatus look_up(const Call *c, const char *name, LavSubject *out) {
    return lav_subject_find(c->arena, c->links->workspace, name ? name : "", out, c->err);
}

static LavStatus fail_kind(const Call *c, const char *name, const char *kind) {
    return lav_fail(c->err, LAV_ERR_QUERY, LAV_NOWHERE, "`lavish show` lists them.", "%s is not a %s", name, kind);
}

static LavStatus add_concept(Call *c, const char *name) {
    LavSubject subject;
    size_t before = c->filter.concepts.count;
    LAV_TRY(look_up(c, name, &subject));
    LAV_EACH (named, subject.concepts) {
        const LavConcept *concept = lav_model_concept(c->links->linker.model, named->id.iri);
        if (concept && !LAV_PUSH(c->arena, &c->filter.concepts, concept)) return lav_fail_nomem(c->err);
    }
    if (c->filter.concepts.count > before) return LAV_OK;
    if (!subject.sources.count) return fail_kind(c, name, "concept");
    return lav_fail(c->err, LAV_ERR_QUERY, LAV_NOWHERE, lav_format(c->arena, "Write --source %s.", name),
                    "%s is a source, not a concept", name);
}

static LavStatus add_source(Call *c, const char *name) {
    LAV_EACH (source, c->links->linker.model->sources)
        if (lav_same_text(source->name, name))
            return LAV_PUSH_NEW(c->arena, &c->filter.sources, source) ? LAV_OK : lav_fail_nomem(c->err);
    LAV_TRY(look_up(c, name, &(LavSubject){0}));
    return fail_kind(c, name, "source");
}

static bool is_score(double score) {
    return score >= 0 && score <= 1;
}

static LavStatus read_filter(Call *c) {
    const LavLinkOptions *opts = c->opts;
    if (!c->arena) return lav_fail_nomem(c->err);
    if (opts->version > OPTIONS_VERSION || opts->state > LAV_LINK_ANY_STATE || opts->kind > LAV_LINK_ATTRIBUTES)
        return lav_fail(c->err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_LINK_OPTIONS_INIT.",
                        "this library does not know these link options, of version %u", opts->version);
    if (!is_score(opts->above) || !is_score(opts->below))
        return lav_fail(c->err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a score is from 0 to 1");
    c->filter = (LavLinkFilter){.state = opts->state, .kind = opts->kind, .above = opts->above, .below = opts->below};
    for (size_t i = 0; i < opts->concept_count; i++) LAV_TRY(add_concept(c, opts->concepts[i]));
    for (size_t i = 0; i < opts->source_count; i++) LAV_TRY(add_source(c, opts->sources[i]));
    return LAV_OK;
}

/* Names of links */

static bool is_end(const char *name) {
    return name && strpbrk(name, ":.");
}

/* If `name` is WRAPPER.ATTRIBUTE, where either may have dots of its own, sets those two. */
static LavStatus find_attribute(const Call *c, const char *name, LavEnds *out) {
    LavSuggestion nearest = {.wanted = name};
    LAV_EACH (wrapper, c->links->linker.model->wrappers) {
        LAV_EACH (attribute, wrapper->attributes) {
            const char *spelt = lav_format(c->arena, "%s.%s", wrapper->id.name, attribute->name);
            if (!spelt) return lav_fail_nomem(c->err);
            lav_suggest(&nearest, spelt, spelt);
            if (!lav_same_text(spelt, name)) continue;
            if (out->attribute)
                return lav_fail(c->err, LAV_ERR_QUERY, LAV_NOWHERE, "Name the link by its id.",
                                "several attributes are called %s", name);
            *out = (LavEnds){.left = wrapper->id.iri, .attribute = attribute->name};
        }
    }
    if (out->attribute || strchr(name, ':')) return LAV_OK;
    return lav_fail(c->err, LAV_ERR_QUERY, LAV_NOWHERE,
                    lav_suggestion_hint(c->arena, &nearest, "An instance goes by its whole IRI."),
                    "no wrapper has the attribute %s", name);
}

static LavStatus read_ends(const Call *c, const char *left, const char *right, LavEnds *out) {
    const LavPrefixes *prefixes = &c->links->linker.model->prefixes;
    LavSubject subject;
    LAV_TRY(find_attribute(c, left, out));
    if (!out->attribute) {
        out->left = lav_name_as_iri(c->arena, prefixes, left);
        out->right = lav_name_as_iri(c->arena, prefixes, right);
        return lav_arena_status(c->arena, c->err);
    }
    LAV_TRY(look_up(c, right, &subject));
    if (!subject.features.count) return fail_kind(c, right, "feature");
    if (subject.features.count > 1)
        return lav_fail(c->err, LAV_ERR_QUERY, LAV_NOWHERE, "Give it a prefix.", "several features are called %s",
                        right);
    out->right = subject.features.items[0]->id.iri;
    return LAV_OK;
}

static LavStatus read_names(const Call *c, const char *const *names, size_t count, LavLinkNames *out) {
    if (!c->arena) return lav_fail_nomem(c->err);
    for (size_t i = 0; i < count; i++) {
        LavLinkName name = {.id = names[i] ? names[i] : ""};
        if (is_end(names[i])) {
            if (++i == count || !names[i])
                return lav_fail(c->err, LAV_ERR_USAGE, LAV_NOWHERE, "Name a link by its id, or by both its ends.",
                                "%s is only one end of a link", name.id);
            LAV_TRY(read_ends(c, name.id, names[i], &name.ends));
            name.id = NULL;
        }
        LAV_PUSH(c->arena, out, name);
    }
    return lav_arena_status(c->arena, c->err);
}

/* The calls */

LavStatus lav_links_propose(LavLinks *links, const LavLinkOptions *opts, LavRows **out, LavError **err) {
    Call c = begin(links, opts, err);
    LavReport *report = lav_proposal_report();
    LavProposing proposing = {.arena = c.arena, .linker = &links->linker, .filter = &c.filter, .many = c.opts->many};
    LavStatus st = read_filter(&c);
    if (st == LAV_OK) st = lav_propose(&proposing, report, err);
    return lav_report_finish(report, end(&c, st), out, err);
}

LavStatus lav_links_list(LavLinks *links, const LavLinkOptions *opts, LavRows **out, LavError **err) {
    Call c = begin(links, opts, err);
    LavReport *report = lav_list_report(c.opts->brief);
    LavStatus st = read_filter(&c);
    if (st == LAV_OK) st = lav_list_links(c.arena, &links->linker, &c.filter, c.opts->brief, report, err);
    return lav_report_finish(report, end(&c, st), out, err);
}

/* Ends a call that has made `text`. */
static LavStatus end_by_writing(const Call *c, LavStatus status, LavBuf *text, FILE *out) {
    if (end(c, status) == LAV_OK) status = lav_explain_flush(text, c->links->linker.monitor, out, c->err);
    lav_buf_free(text);
    return status;
}

LavStatus lav_links_list_json(LavLinks *links, const LavLinkOptions *opts, uint64_t offset, uint64_t limit, FILE *out,
                              uint64_t counts[3], LavError **err) {
    Call c = begin(links, opts, err);
    LavLinkPage page = {.offset = offset, .limit = limit};
    LavBuf text = {0};
    LavStatus st = read_filter(&c);
    if (st == LAV_OK) st = lav_list_links_as_json(c.arena, &links->linker, &c.filter, &page, &text, err);
    if (counts) memcpy(counts, page.counts, sizeof page.counts);
    return end_by_writing(&c, st, &text, out);
}

LavStatus lav_links_describe(LavLinks *links, const char *const *names, size_t count, FILE *out, LavError **err) {
    Call c = begin(links, NULL, err);
    LavLinkNames named = {0};
    LavBuf text = {0};
    LavStatus st = read_names(&c, names, count, &named);
    if (st == LAV_OK) st = lav_describe_links(c.arena, &links->linker, named, &text, err);
    return end_by_writing(&c, st, &text, out);
}

LavStatus lav_links_describe_json(LavLinks *links, const char *id, FILE *out, LavError **err) {
    Call c = begin(links, NULL, err);
    LavBuf text = {0};
    LavStatus st =
        c.arena ? lav_describe_link_as_json(c.arena, &links->linker, id ? id : "", &text, err) : lav_fail_nomem(err);
    return end_by_writing(&c, st, &text, out);
}

static LavStatus check_verdict(const LavDecision *decision, LavError **err) {
    bool may_take_back = decision->was != LAV_LINK_ANY_STATE;
    if (decision->was > LAV_LINK_ANY_STATE)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no LavLinkState %d", (int)decision->was);
    if (decision->verdict > LAV_LINK_REJECTED || (decision->verdict == LAV_LINK_PROPOSED && !may_take_back))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a link is either accepted or rejected");
    return LAV_OK;
}

/* Ends a call that has given `status` so far. */
static LavStatus decide(const Call *c, LavStatus status, const LavDecision *decision, LavRows **out) {
    static const char *const columns[] = {"state", "changed", "unchanged", "left_out"};
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LavDecided decided = {0};
    if (status == LAV_OK) status = check_verdict(decision, c->err);
    if (status == LAV_OK) status = lav_decide(c->arena, &c->links->linker, decision, &decided, c->err);
    if (status == LAV_OK && decided.changed) lav_workspace_forget_model(c->links->workspace);
    lav_report_text(report, lav_state_name(decision->verdict));
    lav_report_count(report, decided.changed);
    lav_report_count(report, decided.unchanged);
    lav_report_count(report, decided.left_out);
    return lav_report_finish(report, end(c, status), out, c->err);
}

LavStatus lav_links_decide(LavLinks *links, LavLinkState verdict, const char *const *names, size_t count, LavRows **out,
                           LavError **err) {
    return lav_links_decide_if(links, LAV_LINK_ANY_STATE, verdict, names, count, out, err);
}

LavStatus lav_links_decide_if(LavLinks *links, LavLinkState was, LavLinkState verdict, const char *const *names,
                              size_t count, LavRows **out, LavError **err) {
    Call c = begin(links, NULL, err);
    LavDecision decision = {.verdict = verdict, .was = was};
    LavStatus st = read_names(&c, names, count, &decision.names);
    for (size_t i = 0; i < decision.names.count; i++) decision.names.items[i].was_seen = was != LAV_LINK_ANY_STATE;
    return decide(&c, st, &decision, out);
}

LavStatus lav_links_decide_all(LavLinks *links, LavLinkState verdict, const LavLinkOptions *opts, LavRows **out,
                               LavError **err) {
    Call c = begin(links, opts, err);
    LavDecision decision = {.verdict = verdict, .was = LAV_LINK_ANY_STATE, .filter = &c.filter, .force = c.opts->force};
    return decide(&c, read_filter(&c), &decision, out);
}
