#include "evolve/check/examine.h"

#include "base/file.h"
#include "evolve/check/baseline.h"
#include "evolve/check/novelty.h"
#include "evolve/history/past.h"

/* One wrapper's examination. */
typedef struct {
    const LavExamination *exam;
    LavArena *arena;
    LavFindings *findings;
    LavDossier *dossier;
    const LavAssignment *assignment;
    LavRecords records;
    LavInquiry inquiry;
    LavAlbum *album;
} Hearing;

/* The baseline */

/* One that is damaged is no fault if it is about to be replaced. */
static LavStatus find_baseline(const LavExamination *exam, const LavWrapper *wrapper, LavError **err) {
    LavArena *arena = exam->findings->arena;
    LavDossier *dossier = &exam->dossiers[wrapper->index];
    LavError *errors = NULL;
    if (!(dossier->path = lav_baseline_path(arena, exam->model, wrapper, wrapper->id.where.file)))
        return lav_fail_nomem(err);
    bool is_excused = dossier->is_accepted && lav_baseline_may_write(arena, dossier->path);
    LavStatus st = lav_baseline_read(arena, dossier->path, &dossier->baseline, is_excused ? NULL : &errors);
    dossier->is_missing = st == LAV_OK && (!dossier->baseline || !dossier->baseline->rows);
    dossier->is_accepted = is_excused;
    exam->findings->topic = lav_topic_of("baseline", wrapper);
    return st == LAV_ERR_NOMEM && is_excused ? lav_fail_nomem(err)
                                             : lav_findings_take(exam->findings, st, &errors, err);
}

static void accept_conflicts(const LavLots *lots, LavPortrait *baseline) {
    for (size_t i = 0; i < baseline->attributes.count; i++) {
        LavTraits *traits = &baseline->attributes.items[i];
        LAV_EACH (document, lots->documents)
            traits->may_have_several |= lav_lot_traits(document, traits->name)->conflict.count > 0;
    }
}

/* The present data is its own baseline if it is accepted, or has none. */
static void choose_baseline(Hearing *h, LavPortrait *present) {
    LavDossier *dossier = h->dossier;
    bool is_past = dossier->is_idle && !lav_is_newest(h->inquiry.wrapper);
    dossier->is_accepted &= h->inquiry.is_whole;
    bool renews = dossier->is_accepted && !is_past && (present->rows || !dossier->is_missing);
    h->inquiry.is_first = !renews && (dossier->is_missing || !dossier->baseline);
    h->inquiry.baseline = renews || h->inquiry.is_first ? present : dossier->baseline;
    if (renews) accept_conflicts(&h->inquiry.lots, present);
    if (!renews && !(dossier->is_missing && present->rows && h->inquiry.is_whole)) {
        dossier->is_missing = false; /* there is nothing to write */
        return;
    }
    if (dossier->baseline) present->retired = dossier->baseline->retired;
    dossier->baseline = present;
}

/* The documents */

/* The portrait of the last data without a jump is kept with the baseline that it was held against. */
static bool has_jumped(Hearing *h, const LavPortrait *present) {
    uint64_t key = lav_hash(h->inquiry.wrapper->fingerprint, lav_baseline_text(h->arena, h->inquiry.baseline));
    size_t first = h->findings->all.count;
    h->inquiry.recent = h->dossier->is_accepted ? NULL : lav_album_find(h->album, key);
    lav_judge_profile(&h->inquiry);
    const LavPortrait *recent = h->findings->all.count == first && h->inquiry.is_whole ? present : h->inquiry.recent;
    if (recent) lav_album_keep(h->album, key, recent);
    lav_judge_unreadable(&h->inquiry);
    return lav_findings_count(h->findings, first, LAV_SEVERITY_FAULT) > 0;
}

static LavStatus judge(Hearing *h, LavError **err) {
    LavPortrait *present = LAV_NEW(h->arena, LavPortrait);
    if (!present) return lav_fail_nomem(err);
    *present = lav_baseline_of(h->arena, h->inquiry.wrapper, &h->inquiry.lots);
    LAV_TRY(lav_arena_status(h->arena, err));
    choose_baseline(h, present);

    size_t first = h->findings->all.count;
    bool is_doubted = has_jumped(h, present) && !h->inquiry.is_first && !h->dossier->is_accepted;
    lav_judge_duplicates(&h->inquiry);
    LAV_TRY(lav_judge_fields(&h->inquiry, h->assignment, err));
    LAV_TRY(lav_album_save(h->album, err));
    h->dossier->is_examined = true;
    h->findings->topic = lav_topic_of("source", h->inquiry.wrapper);
    if (is_doubted) return lav_past_doubt(&h->records, err);
    bool is_sound = h->dossier->is_accepted || !lav_findings_count(h->findings, first, LAV_SEVERITY_FAULT);
    return is_sound && h->inquiry.is_whole ? lav_past_approve(&h->records, err) : LAV_OK;
}

static LavStatus hear(const LavExamination *exam, const LavWrapper *wrapper, const LavAssignment *assignment,
                      LavError **err) {
    LavFindings *findings = exam->findings;
    LavRecordsJob job = {exam->model, wrapper, &findings->monitor, false, lav_fetcher_documents(exam->fetcher)};
    Hearing h = {exam,
                 findings->arena,
                 findings,
                 &exam->dossiers[wrapper->index],
                 assignment,
                 {job, assignment->documents[wrapper->index], assignment->strays[wrapper->index]},
                 .inquiry = {findings, .wrapper = wrapper}};
    LavError *errors = NULL;
    LAV_TRY(lav_album_open(h.arena, exam->model, wrapper, &h.album, err));
    findings->topic = lav_topic_of("source", wrapper);
    LavStatus st = lav_lots_observe(h.arena, &h.records, h.album, &h.inquiry.lots, &errors);
    h.inquiry.is_whole = h.dossier->is_readable && st == LAV_OK;
    LAV_TRY(lav_findings_take(findings, st, &errors, err));
    st = judge(&h, &errors);
    return lav_findings_take(findings, st, &errors, err);
}

/* The source */

static LavStatus fetch(const LavExamination *exam, const LavSource *source, LavWrappers *fetched, LavError **err) {
    LAV_EACH (wrapper, source->wrappers) {
        LavError *errors = NULL;
        if (!wrapper->locations.count) continue;
        LAV_TRY(find_baseline(exam, wrapper, err));
        exam->findings->topic = lav_topic_of("source", wrapper);
        LavStatus st = lav_fetcher_require(exam->fetcher, (LavWrappers){&wrapper, 1, 1}, &errors);
        LAV_TRY(lav_findings_take(exam->findings, st, &errors, err));
        if (st == LAV_OK) LAV_PUSH(exam->findings->arena, fetched, wrapper);
    }
    return lav_arena_status(exam->findings->arena, err);
}

/* By the fits that the cache has, unless it lacks one. */
static LavStatus assign(const LavExamination *exam, LavWrappers wrappers, LavAssignment *out, LavError **err) {
    LavArena *arena = exam->findings->arena;
    LavArena *scratch = lav_arena_new(); /* the ledger's statements must not outlast the cache */
    LavAssignJob job = {exam->model,
                        wrappers,
                        &exam->findings->monitor,
                        lav_fetcher_documents(exam->fetcher),
                        .only_looks = true,
                        .leaves_renames = true};
    *out = (LavAssignment){0};
    LavStatus st = scratch ? lav_ledger_open(scratch, exam->cache, &job.ledger, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_assign(arena, &job, out, err);
    lav_arena_free(scratch);
    if (!out->undecided) return st;
    lav_error_free(*err);
    *err = NULL;
    job.ledger = NULL;
    return lav_assign(arena, &job, out, err);
}

static void name_drifts(LavFindings *findings, size_t first, const LavAssignment *assignment) {
    for (size_t i = first; i < findings->all.count; i++) {
        LavFinding *finding = &findings->all.items[i];
        LAV_EACH (drift, assignment->drifts) {
            if (finding->status != LAV_ERR_DRIFT || !lav_same_text(drift.location, finding->where.file)) continue;
            finding->topic = lav_topic_of("drift", drift.wrapper);
            LAV_EACH (path, drift.gone) LAV_PUSH(findings->arena, &finding->topic.fields, path);
            LAV_EACH (path, drift.added) LAV_PUSH(findings->arena, &finding->topic.fields, path);
        }
    }
}

LavStatus lav_examine_source(const LavExamination *exam, const LavSource *source, LavError **err) {
    LavFindings *findings = exam->findings;
    LavWrappers wrappers = {0};
    LavAssignment assignment;
    LavError *errors = NULL;
    LAV_TRY(fetch(exam, source, &wrappers, err));
    size_t first = findings->all.count;
    findings->topic = (LavTopic){"source", .source = source};
    LavStatus st = assign(exam, wrappers, &assignment, &errors);
    LAV_TRY(lav_findings_take(findings, st, &errors, err));
    name_drifts(findings, first, &assignment);
    if (!assignment.documents) return LAV_OK;
    LAV_EACH (wrapper, wrappers) {
        LavDossier *dossier = &exam->dossiers[wrapper->index];
        dossier->is_readable = st == LAV_OK;
        dossier->is_idle = st == LAV_OK && !assignment.documents[wrapper->index].count;
        /* Frozen rows don't change, and RDF has no fields. */
        if (!wrapper->thawed && !wrapper->rdf) LAV_TRY(hear(exam, wrapper, &assignment, err));
    }
    return LAV_OK;
}

static bool has_copy_to_keep(LavArena *arena, const LavModel *model, const LavSource *source) {
    LAV_EACH (wrapper, source->wrappers) {
        const char *path = lav_baseline_path(arena, model, wrapper, wrapper->id.where.file);
        LAV_EACH (location, wrapper->locations)
            if (path && lav_location_scheme(arena, location) != LAV_SCHEME_FILE && lav_is_file(path)) return true;
    }
    return false;
}

static LavStatus examine_copies(LavArena *arena, LavExamination *exam, LavFetchPolicy policy, const LavMonitor *monitor,
                                LavError **err) {
    policy.when = LAV_FETCH_NEVER;
    if (!(exam->findings = lav_findings_new(arena, policy.strict, monitor))) return lav_fail_nomem(err);
    exam->fetcher = lav_fetcher_new(arena, exam->model, policy, &exam->findings->monitor);
    exam->dossiers = LAV_NEW_ARRAY(arena, LavDossier, exam->model->wrappers.count);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (source, exam->model->sources)
        if (has_copy_to_keep(arena, exam->model, source)) LAV_TRY(lav_examine_source(exam, source, err));
    return lav_arena_status(arena, err);
}

LavStatus lav_examine_copies(const LavModel *model, LavCache *cache, LavFetchPolicy policy, const LavMonitor *monitor,
                             LavError **err) {
    if (policy.when == LAV_FETCH_NEVER) return LAV_OK;
    LavExamination exam = {.model = model, .cache = cache};
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? examine_copies(arena, &exam, policy, monitor, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}
