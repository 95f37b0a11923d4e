/* The hints in words. */
#include "wrangle/pool.h"
#include "wrangle/raw.h"
#include "wrangle/views/views.h"
#include "wrangle/vocabulary.h"

static const char *record_of(const LavFiring *f, const LavSymbol *tuple) {
    return lav_text_of(f, lav_record_name(f, tuple[0], tuple[1]));
}

/* NULL unless it is feedback. */
static const char *describe_feedback(const LavFiring *f, const LavHint *hint) {
    const LavSymbol *it = hint->fact.tuple;
    if (lav_hint_is(hint, "row_verdict"))
        return LAV_PHRASE(f->arena, "%s is %s", record_of(f, it), lav_text_of(f, it[2]));
    if (lav_hint_is(hint, "different"))
        return LAV_PHRASE(f->arena, "%s is not %s", record_of(f, it), record_of(f, it + 2));
    if (lav_hint_is(hint, "exception"))
        return LAV_PHRASE(f->arena, "%s of %s is an exception", lav_text_of(f, it[2]), record_of(f, it));
    if (!lav_hint_is(hint, "verdict")) return NULL;
    const char *value = lav_text_of(f, it[LAV_VERDICT_VALUE]);
    const char *said = lav_symbol_is(f, it[LAV_VERDICT_KIND], "wrong")   ? "is not"
                       : lav_symbol_is(f, it[LAV_VERDICT_KIND], "right") ? "is indeed"
                                                                         : "should be";
    return LAV_PHRASE(f->arena, "%s of %s %s %s", lav_text_of(f, it[LAV_VERDICT_COLUMN]), record_of(f, it), said,
                      *value ? LAV_PHRASE(f->arena, "\"%s\"", value) : "empty");
}

static const char *lapse_of(const LavFiring *f, const LavHint *hint) {
    const LavSymbol *it = hint->fact.tuple;
    if (!lav_input(f, "record")->count) return NULL;
    if (!LAV_RECALL(lav_input(f, "record"), it[0], it[1])) return "the record is gone";
    if (!lav_hint_is(hint, "verdict")) return NULL;
    if (!LAV_RECALL(lav_input(f, "column"), it[LAV_VERDICT_COLUMN])) return "the target has no such column";
    return !lav_verdict_stands(f, it) ? "the source has changed this value" : NULL;
}

static void add_hint(LavReport *report, const LavFiring *f, const LavHints *hints, const LavHint *hint) {
    const char *kind = "fact", *text = lav_hint_written(hints, hint), *feedback = describe_feedback(f, hint);
    if (feedback) {
        kind = "feedback";
        text = feedback;
    } else if (lav_hint_is(hint, "target") || lav_hint_is(hint, "priority")) {
        kind = hint->fact.name;
        text = lav_hint_text(hints, hint, 0);
    } else if (lav_hint_names_table(hint)) {
        kind = lav_hint_is(hint, "source") ? "source" : lav_hint_text(hints, hint, 1);
        text = LAV_PHRASE(f->arena, "%s=%s", lav_hint_text(hints, hint, 0),
                          lav_hint_text(hints, hint, hint->fact.arity - 1));
    }
    lav_report_text(report, lav_hint_id(hints, hint));
    lav_report_text(report, kind);
    lav_report_text(report, text);
    lav_report_text(report, feedback ? lapse_of(f, hint) : NULL);
}

void lav_view_hints(const LavFiring *f, const LavHints *hints, LavReport **out) {
    static const char *const names[] = {"id", "kind", "hint", "note"};
    *out = lav_report_new(names, LAV_COUNT(names));
    LAV_EACH (hint, hints->all)
        if (!hint->is_forgotten) add_hint(*out, f, hints, hint);
}
