/* What is wrong with rows in themselves. The baseline says how much of it has been accepted. */
#include <inttypes.h>

#include "evolve/check/judge.h"

const char *lav_field_of(const LavWrapper *wrapper, const LavAttribute *attribute) {
    const char *path = lav_path_read_by(wrapper, attribute);
    return path ? path : attribute->name;
}

static LavWhere place_of(LavIncident incident) {
    return (LavWhere){incident.file, (unsigned)incident.line, 0};
}

/* As a query tells of them. */
static void tell_of_lost(const LavInquiry *inquiry, const LavAttribute *attribute, LavIncident lost, bool is_fault) {
    LavFindings *findings = inquiry->findings;
    LavUnreadable unreadable = {attribute, lost.count, place_of(lost), lost.example};
    LavSnapshot losses = {.wrapper = inquiry->wrapper, .unreadable = {&unreadable, 1, 1}};
    LavError *errors = NULL;
    findings->topic =
        lav_topic_of_field(findings->arena, "unreadable", inquiry->wrapper, lav_field_of(inquiry->wrapper, attribute));
    LavStatus st = lav_snapshot_report(&losses, NULL, is_fault, &findings->monitor, &errors);
    if (lav_findings_take(findings, st, &errors, NULL) != LAV_OK) lav_arena_fail(findings->arena);
}

static bool has_worsened(const LavTraits *normal, const LavTraits *now) {
    const double margin = 0.05;
    if (!normal) return false;
    return normal->unreadable > 0
               ? now->unreadable > 2 * normal->unreadable + margin || (!now->filled && normal->unreadable < 1)
               : now->lost.count > 0;
}

void lav_judge_unreadable(const LavInquiry *inquiry) {
    LAV_EACH (attribute, inquiry->wrapper->attributes) {
        const LavTraits *normal = lav_portrait_traits(inquiry->baseline, attribute->name);
        LavIncident shown = {0};
        uint64_t count = 0;
        bool is_fault = false;
        LAV_EACH (lot, inquiry->lots.lots) {
            const LavTraits *now = lav_lot_traits(lot, attribute->name);
            bool is_worse = now->lost.count && has_worsened(normal, now);
            if (is_worse && !is_fault) count = 0; /* those that are known would hide the news */
            is_fault |= is_worse;
            if (is_fault && !is_worse) continue;
            if (!count) shown = now->lost;
            count += now->lost.count;
        }
        shown.count = count;
        if (count) tell_of_lost(inquiry, attribute, shown, is_fault || inquiry->findings->strict);
    }
}

static void judge_conflicts(const LavInquiry *inquiry, LavLot document) {
    LavArena *arena = inquiry->findings->arena;
    const LavWrapper *wrapper = inquiry->wrapper;
    LavTopic topic = lav_topic_of("duplicate-key", wrapper);
    LavIncident first = {0};
    const char *name = NULL;
    LAV_EACH (attribute, wrapper->attributes) {
        const LavTraits *normal = lav_portrait_traits(inquiry->baseline, attribute->name);
        LavIncident conflict = lav_lot_traits(document, attribute->name)->conflict;
        if (!conflict.count || (normal && normal->may_have_several)) continue;
        lav_texts_add_new(arena, &topic.fields, lav_field_of(wrapper, attribute));
        if (conflict.count <= first.count) continue;
        first = conflict;
        name = attribute->name;
    }
    const char *source = name ? lav_shell_word(arena, wrapper->source->name) : NULL;
    if (!source) return;
    bool many = first.count > 1;
    lav_findings_add(
        inquiry->findings,
        (LavFinding){topic, LAV_SEVERITY_FAULT, LAV_ERR_SOURCE, place_of(first),
                     lav_format(arena, "%" PRIu64 " row%s of %s ha%s a duplicate key and another %s: %s", first.count,
                                many ? "s" : "", wrapper->id.name, many ? "ve" : "s", name, first.example),
                     lav_format(arena,
                                "Mend the data, or add to the key what tells these rows apart. If an instance may have "
                                "several values, run `lavish check --accept --source %s`.",
                                source)});
}

/* They change no answer, but are a sign that others are missing. */
static void judge_repeats(const LavInquiry *inquiry, LavIncident repeat) {
    LavArena *arena = inquiry->findings->arena;
    const LavWrapper *wrapper = inquiry->wrapper;
    LavFinding finding = {lav_topic_of("duplicate-key", wrapper), LAV_SEVERITY_FAULT, LAV_ERR_SOURCE,
                          .where = place_of(repeat)};
    if (!repeat.count || inquiry->baseline->may_repeat) return;
    LAV_EACH (attribute, wrapper->attributes)
        if (lav_fills_key(wrapper, attribute)) LAV_PUSH(arena, &finding.topic.fields, lav_field_of(wrapper, attribute));
    finding.message = lav_format(arena, "%s has %s, key and all, and in the baseline none: %s is a duplicate",
                                 wrapper->id.name, lav_amount(arena, repeat.count, "repeated row"), repeat.example);
    finding.hint =
        lav_format(arena, "See whether its pages overlap. If rows may repeat, run `lavish check --accept --source %s`.",
                   lav_or_empty(lav_shell_word(arena, wrapper->source->name)));
    lav_findings_add(inquiry->findings, finding);
}

void lav_judge_duplicates(const LavInquiry *inquiry) {
    LAV_EACH (document, inquiry->lots.documents) {
        judge_conflicts(inquiry, document);
        judge_repeats(inquiry, document.portrait->repeat);
    }
}
