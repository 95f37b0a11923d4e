#include "engine/fetch/errand.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/map.h"
#include "engine/load/drift.h"

const char *lav_copy_path(LavArena *arena, const char *folder, const char *name, const char *reader) {
    return lav_format(arena, "%s/%s%s%s" LAV_COPY_EXTENSION, folder, name, reader ? "." : "", reader ? reader : "");
}

static const char *path_in(const LavErrand *errand, const char *folder) {
    return lav_copy_path(errand->job.arena, folder, errand->name, NULL);
}

static const char *age_of(LavArena *arena, const LavCopy *copy) {
    static const struct {
        int64_t length;
        const char *name;
    } units[] = {{LAV_DAY, "day"}, {LAV_HOUR, "hour"}, {LAV_MINUTE, "minute"}, {LAV_SECOND, "second"}};
    int64_t age = lav_wall_time() - copy->checked;
    size_t unit = 0;
    while (unit + 1 < LAV_COUNT(units) && age < 2 * units[unit].length) unit++;
    int64_t count = age > 0 ? age / units[unit].length : 0;
    char date[sizeof "2000-01-01 00:00 UTC"] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){copy->checked / LAV_SECOND}, &parts)) strftime(date, sizeof date, "%F %R UTC", &parts);
    const char *text =
        lav_format(arena, "%" PRId64 " %s%s old (%s)", count, units[unit].name, count == 1 ? "" : "s", date);
    return text ? text : "old";
}

/* Judging a document */

typedef enum { UNFIT, HOLLOW, FIT } Fit;

/* A release that was written for another format merely doesn't fit. A stream is judged later, record by record. */
static Fit fit_of(const LavErrand *errand, const LavOutlook *outlook, const LavDocument *document) {
    const LavSelection *selection = outlook->selection;
    LavProbe probe;
    if (lav_is_stream(outlook->remote, document)) return FIT;
    if (!selection) return document->size ? FIT : HOLLOW;
    if (lav_source_probe(errand->job.arena, document, selection, false, errand->job.monitor, &probe, NULL) != LAV_OK ||
        lav_misfit(selection, &probe))
        return UNFIT;
    return lav_stray_header(selection, probe) && !errand->job.is_surely_empty ? HOLLOW : FIT;
}

/* An outlook of a release that fits, or NULL. */
static const LavOutlook *find_reader(LavOutlooks outlooks, const Fit *fitting) {
    LAV_EACH (outlook, outlooks) {
        bool all_fit = true;
        LAV_EACH (other, outlooks) all_fit &= other.release != outlook.release || fitting[other_index];
        if (all_fit) return &outlooks.items[outlook_index];
    }
    return NULL;
}

static LavStatus pass_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    (void)record;
    return lav_check_interrupt(sink->monitor, err);
}

/* Keeping it */

/* The copy that a wrapper last fitted stays, under the wrapper's name, when the source changes its shape. */
static LavStatus set_aside(const LavErrand *errand, const LavCopy *old, const Fit *fitting, LavError **err) {
    LavArena *arena = errand->job.arena;
    LAV_EACH (outlook, errand->job.outlooks) {
        if (fitting[outlook_index] || !outlook.is_served) continue;
        const LavDocument *document = lav_copy_document(old, errand->job.shown);
        const char *path =
            lav_copy_path(arena, errand->state.folder, errand->name, errand->readers.items[outlook_index]);
        LAV_TRY(lav_arena_status(arena, err));
        if (!fit_of(errand, &outlook, document)) continue;
        unlink(path);
        if (link(old->path, path) != 0) return lav_fail_errno(err, "keep the rows of an older release", path);
    }
    return lav_check_interrupt(errand->job.monitor, err);
}

/* Only what is whole, and what some release fits, takes the place of the last good copy. Else `*flaw` says why not. */
static LavStatus judge(LavErrand *errand, LavCopy *old, const char **flaw, LavError **err) {
    LavFetchJob *job = &errand->job;
    const LavDocument *document = lav_copy_document(job->copy, job->shown);
    Fit *fitting = LAV_NEW_ARRAY(job->arena, Fit, job->outlooks.count);
    if (!document || !fitting) return lav_fail_nomem(err);
    LAV_EACH (outlook, job->outlooks) fitting[outlook_index] = fit_of(errand, &outlook, document);
    LAV_TRY(lav_check_interrupt(job->monitor, err));
    const LavOutlook *reader = find_reader(job->outlooks, fitting);
    if (!reader) return *flaw = "it has drifted", LAV_OK;
    if (old && !old->doubt && lav_fetch_matches(job, old)) {
        *flaw = job->copy->doubt;
        if (!*flaw && fitting[reader - job->outlooks.items] == HOLLOW)
            *flaw = "it gave no records, and nothing like them";
        if (*flaw) return LAV_OK;
    }
    if (!job->is_well_formed && reader->selection && !lav_is_stream(reader->remote, document))
        LAV_TRY(lav_source_read(document, reader->selection, &(LavRecordSink){pass_record, job->monitor}, err));
    if (old && old->path && lav_starts_with(old->path, errand->state.folder))
        LAV_TRY(set_aside(errand, old, fitting, err));
    const char *path = path_in(errand, errand->state.folder);
    return path ? lav_copy_keep(job->copy, path, err) : lav_fail_nomem(err);
}

static LavStatus go_to_source(LavErrand *errand, LavCopy *old, const char **flaw, LavError **err) {
    LavFetchJob *job = &errand->job;
    if (errand->obstacle) return lav_error_hand_over(err, &errand->obstacle);
    if (errand->policy.when != LAV_FETCH_ALWAYS && !errand->has_other_secrets) job->previous = old;
    LAV_TRY(lav_copy_new(job->arena, errand->state.folder, job->shown, &job->copy, err));
    job->copy->rows_hash = errand->rows_hash;
    LAV_TRY(lav_fetch(job, err));
    errand->copy = job->copy;
    if (!errand->state.folder) return LAV_OK;
    if (!old || !lav_starts_with(old->path, errand->state.folder) || !lav_copy_is_same(job->copy, old))
        return judge(errand, old, flaw, err);
    lav_copy_confirm(old, job->copy->checked);
    lav_copy_discard(job->copy);
    errand->copy = old;
    return LAV_OK;
}

/* Choosing */

static LavStatus open_copy(LavErrand *errand, LavCopy **out, LavError **err) {
    const LavFetchJob *job = &errand->job;
    *out = NULL;
    if (errand->state.folder) LAV_TRY(lav_copy_open(job->arena, path_in(errand, errand->state.folder), out, err));
    if (!*out && errand->state.other) lav_copy_open(job->arena, path_in(errand, errand->state.other), out, NULL);
    if (!*out) return lav_arena_status(job->arena, err);
    errand->has_other_rows = errand->knows_rows && (*out)->rows_hash != errand->rows_hash;
    errand->has_other_secrets = !job->secrets.lacks_some && (*out)->secret_tag != job->secrets.secret_tag;
    return LAV_OK;
}

static bool is_fresh(const LavErrand *errand, const LavCopy *copy) {
    int64_t age = lav_wall_time() - copy->checked;
    if (errand->policy.when == LAV_FETCH_ALWAYS || errand->policy.ignores_age) return false;
    if (errand->has_other_rows || errand->has_other_secrets || (errand->job.rows && !errand->knows_rows)) return false;
    LAV_EACH (outlook, errand->job.outlooks)
        if (outlook.release == errand->job.outlooks.items[0].release && outlook.is_served &&
            age >= outlook.remote->max_age)
            return false;
    return age >= 0 && age < errand->job.remote->max_age;
}

static LavStatus fail_offline(const LavFetchJob *job, bool has_copy, LavError **err) {
    return lav_fail(err, LAV_ERR_SOURCE, job->location.where, "Run it once without --offline.", "%s %s of %s",
                    job->name ? job->name : "there",
                    !job->name ? "is no copy"
                    : has_copy ? "has changed since it kept its copy"
                               : "has no copy, or none that is whole,",
                    job->shown);
}

static void offer_copy(LavErrand *errand, const LavCopy *copy) {
    const LavError *last = errand->faults;
    while (lav_error_next(last)) last = lav_error_next(last);
    const char *hint = lav_error_hint(last);
    lav_hint(
        &errand->faults,
        "%s%s--stale answers from the last good copy, which is %s. If the source is gone, `lavish freeze` keeps it.",
        hint ? hint : "", hint ? " " : "", age_of(errand->job.arena, copy));
}

/* Whoever goes to the source locks the copy that it would replace. */
static bool claim(const LavCopy *old) {
    return flock(old->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

static LavStatus renew(LavErrand *errand, LavCopy *old, const char **flaw, LavError **err) {
    bool may_stay = errand->copy && errand->policy.never_waits && errand->policy.when == LAV_FETCH_IF_OLD &&
                    !errand->policy.ignores_age && !errand->obstacle && !errand->has_other_secrets;
    errand->is_earlier = old && !claim(old) && may_stay;
    if (errand->is_earlier) return LAV_OK;
    LavStatus st = go_to_source(errand, old, flaw, err);
    if (old) flock(old->descriptor, LOCK_UN);
    LavCopy *fresh = errand->job.copy;
    if (fresh && fresh->is_kept) flock(fresh->descriptor, LOCK_UN); /* it was locked while it was unfinished */
    return st;
}

static LavStatus choose_copy(LavErrand *errand, LavError **err) {
    LavCopy *old;
    const char *flaw = NULL;
    LAV_TRY(open_copy(errand, &old, err));
    const LavCopy *usable = old && lav_fetch_matches(&errand->job, old) ? old : NULL;
    errand->copy = usable;
    if (usable && (errand->policy.when == LAV_FETCH_NEVER || is_fresh(errand, usable))) return LAV_OK;
    if (errand->policy.when == LAV_FETCH_NEVER) return fail_offline(&errand->job, old, err);

    LavStatus st = renew(errand, old, &flaw, err);
    if (!usable || st == LAV_ERR_NOMEM || st == LAV_ERR_INTERRUPTED) return st;
    if (st == LAV_OK && !(flaw && errand->policy.stale)) return LAV_OK;
    if (!errand->policy.stale) {
        if (st != LAV_ERR_DENIED) offer_copy(errand, usable);
        return st;
    }
    if (flaw)
        lav_add_fetch_error(&errand->job, err, errand->job.shown, "Run it without --stale to see more.", "%s", flaw);
    errand->copy = usable;
    return LAV_OK;
}

void lav_errand_run(LavErrand *errand) {
    LavFetchJob *job = &errand->job;
    errand->status = choose_copy(errand, &errand->faults);
    if (job->copy && (errand->status != LAV_OK || errand->copy != job->copy)) lav_copy_discard(job->copy);
    if (errand->status != LAV_OK) return;
    if (errand->copy == job->copy) errand->has_other_rows = errand->has_other_secrets = false;
    if (!(errand->document = lav_copy_document(errand->copy, job->shown)))
        errand->status = lav_fail_nomem(&errand->faults);
}

/* Telling */

static LavStatus tell_doubt(const LavErrand *errand, const LavMonitor *monitor, const char *doubt, const char *advice,
                            LavError **err) {
    const LavFetchJob *job = &errand->job;
    const char *name = job->name ? job->name : job->shown;
    if (errand->policy.strict)
        return lav_fail(err, LAV_ERR_SOURCE, job->location.where, advice, "%s may be incomplete: %s", name, doubt);
    lav_warn(monitor, LAV_ERR_SOURCE, job->location.where, advice, "%s may be incomplete: %s", name, doubt);
    return LAV_OK;
}

LavStatus lav_errand_report(LavErrand *errand, const LavMonitor *monitor, LavError **err) {
    const LavFetchJob *job = &errand->job;
    LavError *faults = errand->faults;
    errand->faults = NULL;
    if (errand->status != LAV_OK) {
        lav_error_append(err, faults);
        return errand->status;
    }
    if (faults)
        lav_warn(monitor, LAV_ERR_SOURCE, job->location.where, lav_error_hint(faults),
                 "%s answers from a copy that is %s: %s", job->name, age_of(job->arena, errand->copy),
                 lav_error_message(faults));
    lav_error_free(faults);
    if (errand->is_earlier)
        lav_warn(monitor, LAV_ERR_SOURCE, job->location.where, "Ask again when it is over.",
                 "%s answers from a copy that is %s, from before a refresh that is under way", job->name,
                 age_of(job->arena, errand->copy));
    if (errand->has_other_secrets)
        LAV_TRY(tell_doubt(errand, monitor, "its copy was fetched with other credentials", "Fetch it again.", err));
    if (errand->has_other_rows)
        LAV_TRY(tell_doubt(errand, monitor, "the rows of its lav:forEach have changed since its copy was fetched",
                           "Fetch it again.", err));
    return errand->copy->doubt ? tell_doubt(errand, monitor, errand->copy->doubt, errand->copy->advice, err) : LAV_OK;
}
