/* Changes in the values under an unchanged schema. */
#include <inttypes.h>
#include <math.h>

#include "engine/load/drift.h"
#include "evolve/check/judge.h"
#include "evolve/check/observe.h"
#include "term/moment.h"
#include "term/real.h"

enum { MOST_CODES_SHOWN = 6, FEWEST_ROWS = 10 };

static const double UNLIKELY = 1e-4;

/* One attribute on trial. */
typedef struct {
    const LavInquiry *inquiry;
    LavArena *arena;
    const LavAttribute *attribute;
    const LavTraits *normal;
    const char *name; /* as wrapper.attribute */
} Case;

/* It leads to a new release, or else to --accept. `change` completes "If". */
static const char *jump_hint(const LavInquiry *inquiry, const char *change, const LavDocument *document) {
    LavArena *arena = inquiry->findings->arena;
    const LavSource *source = inquiry->wrapper->source;
    const char *advice = lav_release_advice(arena, source, document), *name = lav_shell_word(arena, source->name);
    if (!advice || !name) return NULL;
    return lav_format(
        arena,
        "If %s, draft a release with %s. If the data is right as it is, run `lavish check --accept --source %s`.",
        change, advice, name);
}

static void report(const Case *c, const char *kind, LavSeverity severity, LavLot lot, const char *change,
                   const char *message) {
    const LavWrapper *wrapper = c->inquiry->wrapper;
    LavTopic topic = lav_topic_of_field(c->arena, kind, wrapper, lav_field_of(wrapper, c->attribute));
    lav_findings_add(c->inquiry->findings,
                     (LavFinding){topic, severity, LAV_ERR_SOURCE, LAV_IN_FILE(lot.document->location), message,
                                  jump_hint(c->inquiry, change, lot.document)});
}

/* Units */

static const char *figure(LavArena *arena, double value, LavMeasure measure) {
    const double latest = 1e15;
    if (measure != LAV_MEASURE_TIME || value > latest)
        return lav_or_empty(lav_real_text(arena, value, LAV_TYPE_DOUBLE).data);
    LavMoment moment = lav_moment_from_unix((int64_t)value);
    return lav_or_empty(lav_format(arena, "%04d-%02d-%02d", moment.year, moment.month, moment.day));
}

static const char *factor_of(LavArena *arena, double factor) {
    double times = factor < 1 ? 1 / factor : factor, unit = pow(10, floor(log10(times)) - 1);
    const char *number = figure(arena, lav_round_figure(round(times / unit) * unit), LAV_MEASURE_WHOLE);
    return lav_or_empty(lav_format(arena, "about %s times %s", number, factor < 1 ? "smaller" : "larger"));
}

static void report_scale(const Case *c, LavLot lot, const LavScale *now, LavScaleChange change, const char *when) {
    LavArena *arena = c->arena;
    const double *was = change.before.at, *is = now->at;
    const char *part = change.verdict == LAV_SCALE_MIXED ? "many" : "the";
    const char *moved = change.verdict == LAV_SCALE_SHIFTED ? "out of their range" : factor_of(arena, change.factor);
    const char *message =
        lav_format(arena, "%s values of %s are %s: most are from %s to %s, and %s from %s to %s", part, c->name, moved,
                   figure(arena, is[LAV_TENTH], now->measure), figure(arena, is[LAV_NINE_TENTHS], now->measure), when,
                   figure(arena, was[LAV_TENTH], now->measure), figure(arena, was[LAV_NINE_TENTHS], now->measure));
    bool is_sure = change.verdict != LAV_SCALE_SHIFTED && !c->inquiry->is_first;
    report(c, "jump", is_sure ? LAV_SEVERITY_FAULT : LAV_SEVERITY_WARNING, lot, "the unit has changed", message);
}

/* What grows by small steps may end far from the baseline. So a lot is also held against those that have passed. */
typedef struct {
    LavScales normal;
    LavScales settled; /* those, and the last check's */
    LavScales trail;   /* those, and this one's so far */
} Precedents;

/* `*when` says what it has changed from. */
static LavScaleChange change_of(const Precedents *known, const LavScale *scale, const char **when) {
    LavScaleChange change = lav_scale_change(known->normal, scale), lately = lav_scale_change(known->settled, scale);
    if (change.verdict == LAV_SCALE_MIXED) return change;
    if (lav_scale_change(known->trail, scale).verdict == LAV_SCALE_KEPT) return (LavScaleChange){0};
    if (change.verdict == LAV_SCALE_RESCALED || lately.verdict != LAV_SCALE_RESCALED) return change;
    *when = "at the last check";
    return lately;
}

static void judge_scales(const Case *c) {
    const LavTraits *recent = c->inquiry->recent ? lav_portrait_traits(c->inquiry->recent, c->attribute->name) : NULL;
    Precedents known = {.normal = c->normal->scales};
    LavLotList doubted = {0};
    if (c->inquiry->is_first && known.normal.count) known.normal.count = 1;
    LAV_EACH (scale, known.normal) LAV_PUSH(c->arena, &known.trail, scale);
    for (size_t i = 0; recent && i < recent->scales.count; i++)
        LAV_PUSH(c->arena, &known.trail, recent->scales.items[i]);
    known.settled = known.trail;
    LAV_EACH (lot, c->inquiry->lots.lots) {
        LAV_EACH (scale, lav_lot_traits(lot, c->attribute->name)->scales) {
            if (change_of(&known, &scale, &(const char *){NULL}).verdict == LAV_SCALE_KEPT) {
                lav_scales_follow(c->arena, &known.trail, &scale);
            } else {
                LAV_PUSH(c->arena, &doubted, lot);
            }
        }
    }
    /* Documents need not be named in the order of their growth. */
    LAV_EACH (lot, doubted) {
        const LavScale *scale = lav_lot_traits(lot, c->attribute->name)->scales.items;
        const char *when = c->inquiry->is_first ? "in another document" : "in the baseline";
        LavScaleChange change = change_of(&known, scale, &when);
        if (change.verdict == LAV_SCALE_RESCALED || (change.verdict != LAV_SCALE_KEPT && !c->inquiry->is_first))
            report_scale(c, lot, scale, change, when);
    }
}

/* Codings */

static const char *list_codes(LavArena *arena, LavCodes codes) {
    LavTexts texts = {0};
    LAV_EACH (code, codes) LAV_PUSH(arena, &texts, code.text);
    return lav_first_literals(arena, texts, MOST_CODES_SHOWN);
}

static void judge_codes(const Case *c, LavLot lot, LavCodes codes) {
    LavCodingVerdict verdict = lav_coding_change(c->normal->codes, codes);
    if (verdict == LAV_CODING_KEPT) return;
    /* Each document of a series may have its own, unless the baseline shows that they don't. */
    bool is_shared = c->inquiry->lots.documents.count == 1 || c->inquiry->baseline->documents > 1;
    bool is_sure = verdict == LAV_CODING_RESPELT || (verdict == LAV_CODING_SWAPPED && is_shared);
    report(c, "jump", is_sure ? LAV_SEVERITY_FAULT : LAV_SEVERITY_WARNING, lot, "the coding has changed",
           lav_format(c->arena, "the values of %s are %s, and in the baseline %s", c->name, list_codes(c->arena, codes),
                      list_codes(c->arena, c->normal->codes)));
}

/* Keys in another form name other instances. */
static void judge_form(const Case *c, LavLot lot, const char *form) {
    if (!c->normal->forms.count || lav_texts_have(c->normal->forms, lav_str(form))) return;
    bool is_key = lav_fills_key(c->inquiry->wrapper, c->attribute);
    report(c, "jump", is_key ? LAV_SEVERITY_FAULT : LAV_SEVERITY_WARNING, lot, "they are written in another way",
           lav_format(c->arena, "the values of %s have the form \"%s\", and in the baseline \"%s\"", c->name, form,
                      c->normal->forms.items[0]));
}

/* Emptiness */

/* That, of the baseline's rows and these together, none of those with a value is among these. */
static double chance_of_none(uint64_t filled, uint64_t rows, uint64_t more_rows) {
    double chance = 1;
    for (uint64_t i = 0; i < more_rows && chance > UNLIKELY; i++)
        chance *= (double)(rows - filled + 1 + i) / (double)(rows + 1 + i);
    return chance;
}

static bool is_empty_everywhere(const Case *c) {
    LAV_EACH (lot, c->inquiry->lots.lots)
        if (lav_lot_traits(lot, c->attribute->name)->filled) return false;
    return true;
}

static void report_empty(const Case *c, LavLot lot, bool is_everywhere) {
    const LavWrapper *wrapper = c->inquiry->wrapper;
    uint64_t filled = lav_lot_traits(lot, c->attribute->name)->filled;
    bool may_lack = !is_everywhere && c->attribute->field != LAV_NONE &&
                    wrapper->selection.fields.items[c->attribute->field].optional;
    const char *how = filled ? lav_format(c->arena, "nearly empty: %" PRIu64, filled) : "empty: none";
    report(c, "empty", may_lack ? LAV_SEVERITY_WARNING : LAV_SEVERITY_FAULT, lot,
           "the values have moved to another field",
           lav_format(c->arena,
                      "%s has gone %s of %" PRIu64 " rows ha%s a value, and in the baseline %" PRIu64 " of %" PRIu64
                      " have",
                      c->name, lav_or_empty(how), lot.portrait->rows, filled > 1 ? "ve" : "s", c->normal->filled,
                      c->inquiry->baseline->rows));
}

static void judge_emptiness(const Case *c, LavLot lot) {
    uint64_t filled = c->normal->filled, rows = c->inquiry->baseline->rows, empty = lot.portrait->rows;
    if (lav_lot_traits(lot, c->attribute->name)->filled) {
        if (!c->normal->may_be_empty && lav_has_dwindled(c->normal, rows, lot))
            report_empty(c, lot, c->inquiry->lots.lots.count == 1);
        return;
    }
    bool is_everywhere = is_empty_everywhere(c);
    if (!filled || (c->normal->may_be_empty && !is_everywhere)) return;
    bool was_usual = is_everywhere && filled > 1 && 3 * filled >= 2 * rows && empty > 1;
    if (was_usual || chance_of_none(filled, rows, empty) <= UNLIKELY) report_empty(c, lot, is_everywhere);
}

/* Zero has no scale, and is what many sources give for a number that they no longer have. */
static void judge_zeros(const Case *c) {
    LavLotList lots = c->inquiry->lots.lots;
    uint64_t others = 0, zeros = 0;
    LAV_EACH (scale, c->normal->scales) others += scale.count;
    LAV_EACH (lot, lots) {
        const LavTraits *now = lav_lot_traits(lot, c->attribute->name);
        if (now->scales.count || now->codes.count || now->forms.count) return;
        zeros += now->filled;
    }
    if (zeros >= FEWEST_ROWS && others >= FEWEST_ROWS && others * 10 >= c->normal->filled * 9)
        report(c, "jump", LAV_SEVERITY_FAULT, lots.items[0], "the values have moved to another field",
               lav_format(c->arena, "the values of %s are all zero, and in the baseline hardly any are", c->name));
}

static void judge_attribute(const Case *c) {
    judge_scales(c);
    judge_zeros(c);
    LAV_EACH (lot, c->inquiry->lots.lots) {
        const LavTraits *now = lav_lot_traits(lot, c->attribute->name);
        if (!now->lost.count) judge_emptiness(c, lot);
        judge_codes(c, lot, now->codes);
        LAV_EACH (form, now->forms) judge_form(c, lot, form);
    }
}

/* Rows */

static void report_rows(const LavInquiry *inquiry, LavSeverity severity, const LavDocument *document,
                        const char *message) {
    LavArena *arena = inquiry->findings->arena;
    const LavWrapper *wrapper = inquiry->wrapper;
    const char *source = lav_shell_word(arena, wrapper->source->name);
    const char *hint =
        lav_format(arena,
                   "See whether the source is cut short, or has begun to page. If the data is right as it "
                   "is, run `lavish check --accept --source %s`.",
                   lav_or_empty(source));
    LavWhere where = document ? LAV_IN_FILE(document->location) : lav_only_line(wrapper->id.where);
    lav_findings_add(inquiry->findings,
                     (LavFinding){lav_topic_of("rows", wrapper), severity, LAV_ERR_SOURCE, where, message, hint});
}

static void judge_rows(const LavInquiry *inquiry) {
    LavArena *arena = inquiry->findings->arena;
    const LavWrapper *wrapper = inquiry->wrapper;
    const LavPortrait *normal = inquiry->baseline;
    LavLotList documents = inquiry->lots.documents;
    uint64_t rows = 0;
    LAV_EACH (document, documents) {
        uint64_t own = document.portrait->rows;
        rows += own;
        if (documents.count > 1 && own && own * 10 < normal->fewest_rows)
            report_rows(inquiry, LAV_SEVERITY_WARNING, document.document,
                        lav_format(arena,
                                   "%s has %" PRIu64 " of its rows from here, and in the baseline at least %" PRIu64
                                   " from each document",
                                   wrapper->id.name, own, normal->fewest_rows));
    }
    /* An old release's documents pass to newer ones. */
    bool has_ceded = !lav_is_newest(wrapper) && documents.count < normal->documents;
    if (!inquiry->is_whole || has_ceded || 2 * rows >= normal->rows || normal->rows < (rows ? FEWEST_ROWS : 2)) return;
    report_rows(inquiry, 4 * rows <= normal->rows ? LAV_SEVERITY_FAULT : LAV_SEVERITY_WARNING,
                documents.count == 1 ? documents.items->document : NULL,
                lav_format(arena, "%s has %s%s, and in the baseline %" PRIu64, wrapper->id.name,
                           lav_amount(arena, rows, "row"), documents.count ? "" : ", as no document is its to read",
                           normal->rows));
}

static const char *name_of(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute) {
    const char *field = lav_field_of(wrapper, attribute);
    return lav_or_empty(lav_same_text(field, attribute->name)
                            ? lav_format(arena, "%s.%s", wrapper->id.name, field)
                            : lav_format(arena, "%s.%s (from %s)", wrapper->id.name, attribute->name, field));
}

void lav_judge_profile(const LavInquiry *inquiry) {
    LavArena *arena = inquiry->findings->arena;
    LAV_EACH (attribute, inquiry->wrapper->attributes) {
        Case c = {inquiry, arena, attribute, lav_portrait_traits(inquiry->baseline, attribute->name),
                  name_of(arena, inquiry->wrapper, attribute)};
        if (attribute->feature && c.normal) judge_attribute(&c);
    }
    judge_rows(inquiry);
}

LavStatus lav_find_jumps(LavArena *arena, LavInquiry inquiry, LavFindingList *out, LavError **err) {
    *out = (LavFindingList){0};
    if (!(inquiry.findings = lav_findings_new(arena, false, NULL))) return lav_fail_nomem(err);
    lav_judge_profile(&inquiry);
    LAV_EACH (finding, inquiry.findings->all)
        if (finding.severity == LAV_SEVERITY_FAULT) LAV_PUSH(arena, out, finding);
    return lav_arena_status(arena, err);
}
