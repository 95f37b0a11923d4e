#include "api/edit/judge.h"

#include "api/query.h"
#include "base/file.h"
#include "evolve/check/baseline.h"
#include "evolve/check/coverage.h"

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

/* A walk with a fault is read no further, so one that is mended in one place may show its next. */
static LavStatus compare(const LavFindings *before, const LavFindings *after, const char *path, LavError **err) {
    LavStatus st = LAV_OK;
    if (lav_findings_count(before, 0, LAV_SEVERITY_FAULT)) return st;
    LAV_EACH (finding, after->all) {
        if (!is_breakage(&finding) || was_broken_at(before, finding.where)) continue;
        st = lav_fail(err, LAV_ERR_MAPPING, finding.where.file ? finding.where : LAV_IN_FILE(path),
                      "Change or delete the query first.", "the edit would break the saved query %s: %s",
                      lav_path_base(path), finding.message);
    }
    return st;
}

LavStatus lav_protect_queries(LavArena *arena, const LavModel *before, const LavModel *after, const LavMonitor *monitor,
                              LavError **err) {
    LavExamination old, new;
    LavTexts paths = {0};
    LavStatus st = LAV_OK;
    LAV_TRY(lav_saved_queries(arena, after->root, &paths, err));
    LAV_TRY(begin(arena, before, &old, err));
    LAV_TRY(begin(arena, after, &new, err));
    LAV_EACH (path, paths) {
        LAV_TRY(examine(arena, &old, path, (LavStr){0}, monitor, err));
        LAV_TRY(examine(arena, &new, path, (LavStr){0}, monitor, err));
        if (compare(old.findings, new.findings, path, err) != LAV_OK) st = LAV_ERR_MAPPING;
    }
    return st;
}
