#include "api/edit/judge.h"

#include "api/query.h"
#include "base/file.h"
#include "catalog/retired.h"
#include "evolve/check/baseline.h"
#include "evolve/check/coverage.h"
#include "rewrite/walk/graph.h"

LavStatus lav_catalog_before_change(const char *root, LavCatalog **out, LavError **err) {
    LavError *faults = NULL;
    LavStatus st = lav_catalog_open(root, NULL, out, &faults);
    if (st == LAV_ERR_SYNTAX || st == LAV_ERR_MAPPING)
        st = lav_fail(err, LAV_ERR_MAPPING, LAV_NOWHERE, "Mend them by hand first.",
                      "nothing can be changed while the workspace's files have faults");
    lav_error_append(err, faults);
    return st;
}

/* The baselines say which terms are accepted from old releases. */
static LavStatus begin(LavArena *arena, const LavModel *model, LavExamination *out, LavError **err) {
    *out = (LavExamination){model, .dossiers = LAV_NEW_ARRAY(arena, LavDossier, model->wrappers.count)};
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (source, model->sources)
        LAV_EACH (wrapper, source->wrappers)
            LAV_TRY(lav_baseline_find(arena, model, wrapper, &out->dossiers[wrapper->index].baseline, err));
    return LAV_OK;
}

/* Into findings of its own. */
static LavStatus examine(LavArena *arena, LavExamination *exam, const char *path, LavStr text,
                         const LavMonitor *monitor, LavError **err) {
    if (!(exam->findings = lav_findings_new(arena, false, monitor))) return lav_fail_nomem(err);
    return lav_examine_query(exam, path, text, err);
}

LavStatus lav_judge_query(LavArena *arena, const LavModel *model, LavStr text, const char *name,
                          const LavMonitor *monitor, LavError **err) {
    LavExamination exam;
    LAV_TRY(begin(arena, model, &exam, err));
    LAV_TRY(examine(arena, &exam, name, text, monitor, err));
    return lav_findings_tell(exam.findings, err);
}

/* SPARQL is let off with a warning for a term that is gone, but its answer is wanting. */
static bool is_breakage(const LavFinding *finding) {
    return finding->severity == LAV_SEVERITY_FAULT || lav_starts_with(finding->message, "the global graph has no ");
}

/* By its place, since a renaming changes the words. */
static bool was_broken_at(const LavFindings *earlier, LavWhere where) {
    LAV_EACH (finding, earlier->all)
        if (is_breakage(&finding) && finding.where.line == where.line && finding.where.column == where.column)
            return true;
    return false;
}

static LavStatus fail_broken(const char *path, LavWhere where, const char *cause, LavError **err) {
    return lav_fail(err, LAV_ERR_MAPPING, where.file ? where : LAV_IN_FILE(path), "Change or delete the query first.",
                    "the edit would break the saved query %s: %s", lav_path_base(path), cause);
}

static bool became(const LavModel *model, const char *former, const char *present) {
    const LavRetired *retired = lav_retired(model, lav_str(former));
    return retired && lav_same_text(retired->present, present);
}

/* A shortest path may come to be another. */
static bool take_same_paths(const LavWalk *old, const LavWalk *new) {
    if (old->steps.count != new->steps.count) return false;
    LAV_EACH (step, old->steps) {
        const LavRelation *other = new->steps.items[step_index]->relation;
        const char *was = step->relation ? step->relation->id.iri : "", *is = other ? other->id.iri : "";
        if (!lav_same_text(was, is) && !became(new->model, was, is) && !became(old->model, is, was)) return false;
    }
    return true;
}

/* LAV_ERR_MAPPING if it breaks. One that could not be read before can't. */
static LavStatus protect(LavArena *arena, LavExamination *old, LavExamination *new, const char *path,
                         const LavMonitor *monitor, LavError **err) {
    LavParsedQuery before, after;
    LavStatus st = lav_query_read(arena, old->model, path, NULL, &before, NULL);
    if (st != LAV_OK) return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
    LAV_TRY(examine(arena, old, path, (LavStr){0}, monitor, err));
    LAV_TRY(examine(arena, new, path, (LavStr){0}, monitor, err));
    LAV_EACH (finding, new->findings->all)
        if (is_breakage(&finding) && !was_broken_at(old->findings, finding.where))
            st = fail_broken(path, finding.where, finding.message, err);
    if (st != LAV_OK || !before.walk) return st;
    LAV_TRY(lav_query_read(arena, new->model, path, NULL, &after, err));
    if (after.walk && take_same_paths(before.walk, after.walk)) return LAV_OK;
    return fail_broken(path, LAV_NOWHERE, "it would take another path", err);
}

LavStatus lav_protect_queries(LavArena *arena, const LavModel *before, const LavModel *after, const LavMonitor *monitor,
                              LavError **err) {
    LavExamination old, new;
    LavTexts paths = {0};
    LavStatus verdict = LAV_OK;
    LAV_TRY(lav_saved_queries(arena, after->root, &paths, err));
    LAV_TRY(begin(arena, before, &old, err));
    LAV_TRY(begin(arena, after, &new, err));
    LAV_EACH (path, paths) {
        LavStatus st = protect(arena, &old, &new, path, monitor, err);
        if (st != LAV_OK && st != LAV_ERR_MAPPING) return st;
        if (st != LAV_OK) verdict = st;
    }
    return verdict;
}
