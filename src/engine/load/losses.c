/* Tells the user what a snapshot lacks of its documents. */
#include "engine/load/snapshot.h"

#include <inttypes.h>

typedef struct {
    const char *wrapper;
    bool strict;
    const LavMonitor *monitor;
    LavError **err;
    LavStatus status;
} Report;

#define TELL(report, where, ...)                                                                                       \
    ((report)->strict ? (void)((report)->status = lav_fail((report)->err, LAV_ERR_SOURCE, where, __VA_ARGS__))         \
                      : lav_warn((report)->monitor, LAV_ERR_SOURCE, where, __VA_ARGS__))

static const char *advice(const LavAttribute *attribute) {
    LavType type = attribute->feature ? attribute->feature->datatype.type : LAV_TYPE_NONE;
    if (type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME)
        return "Add a lav:dateFormat for such text, or list it under lav:missing if it means no value.";
    if (type == LAV_TYPE_INTEGER)
        return "If the values are right, widen the feature's rdfs:range. If not, check the attribute's lav:path, "
               "lav:recode and lav:expr, or list text that means no value under lav:missing.";
    if (attribute->language.attribute) return "Turn such text into a language tag with lav:recode or lav:expr.";
    return "Check the attribute's lav:path, lav:recode and lav:expr, or list text that means no value under "
           "lav:missing.";
}

static LavStr fact_of(LavUnreadable lost) {
    return (LavStr){lost.example, strcspn(lost.example, "\n")};
}

static const char *advice_of(LavUnreadable lost, const char *otherwise) {
    const char *own = strchr(lost.example, '\n');
    return own ? own + 1 : otherwise;
}

static void tell_of_values(Report *report, LavUnreadable lost) {
    bool many = lost.count > 1;
    const char *fate = report->strict ? "" : many ? " and are left out" : " and is left out";
    TELL(report, lost.where, advice_of(lost, advice(lost.attribute)),
         "%" PRIu64 " value%s of %s.%s can't be read%s%s: %.*s", lost.count, many ? "s" : "", report->wrapper,
         lost.attribute->name, fate, many ? ", first here" : "", LAV_STR_ARGS(fact_of(lost)));
}

static void tell_of_records(Report *report, LavUnreadable lost) {
    bool many = lost.count > 1;
    const char *hint = "Mend the lav:filter, or what it reads. COALESCE(TEST, false) drops such records quietly.";
    TELL(report, lost.where, advice_of(lost, hint), "%" PRIu64 " record%s of %s %s: %.*s", lost.count, many ? "s" : "",
         report->wrapper, many ? "are left out, first here" : "is left out", LAV_STR_ARGS(fact_of(lost)));
}

static void tell_of_stream(Report *report, LavStray stray) {
    LavWhere where = {stray.location, stray.line, 0};
    if (stray.is_passing) {
        lav_warn(report->monitor, LAV_ERR_SOURCE, where, stray.advice, "%s", stray.loss);
    } else {
        TELL(report, where, stray.advice, "%s", stray.loss);
    }
}

static void tell_of_stray(Report *report, LavStray stray) {
    LavWhere where = {stray.location, 1, 0};
    const char *hint = "Fetch or save it again, unless it is meant to be empty.";
    if (stray.is_blank) {
        TELL(report, where, hint, "the file is empty, and %s has no rows", report->wrapper);
    } else {
        TELL(report, where, hint, "the file has no rows, and its header lacks columns that %s reads", report->wrapper);
    }
}

/* One without a column may be behind any that has one, and the filter decides them all. */
static bool may_matter(const LavWrapper *wrapper, const LavAttribute *attribute, const bool *used) {
    if (!used || !attribute->feature || used[attribute->column]) return true;
    return wrapper->filter &&
           lav_expr_reads(wrapper->filter, LAV_VAR_ATTRIBUTES + LAV_INDEX_OF(wrapper->attributes, attribute));
}

LavStatus lav_snapshot_report(const LavSnapshot *snapshot, const bool *used, bool strict, const LavMonitor *monitor,
                              LavError **err) {
    Report report = {snapshot->wrapper->id.name, strict, monitor, err, LAV_OK};
    LAV_EACH (stray, snapshot->strays) (stray.loss ? tell_of_stream : tell_of_stray)(&report, stray);
    LAV_EACH (lost, snapshot->unreadable) {
        if (!lost.attribute) {
            tell_of_records(&report, lost);
        } else if (may_matter(snapshot->wrapper, lost.attribute, used)) {
            tell_of_values(&report, lost);
        }
    }
    return report.status;
}
