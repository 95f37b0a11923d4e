/* Writing the baselines that an examination has made. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "evolve/check/baseline.h"
#include "evolve/check/examine.h"

/* A folder that is marked so is read-only for the superuser too. */
static bool is_read_only(const char *folder) {
    struct stat status;
    return access(folder, W_OK) != 0 || stat(folder, &status) != 0 || !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
}

static LavStatus write_baseline(LavFindings *findings, const LavDossier *dossier, LavError **err) {
    LavArena *arena = findings->arena;
    LavStr text = lav_baseline_text(arena, dossier->baseline), old;
    const char *folder = lav_path_folder(arena, dossier->path);
    LavFinding note = {findings->topic, LAV_SEVERITY_NOTE, LAV_OK, .where = LAV_IN_FILE(dossier->path)};
    if (lav_file_read(arena, dossier->path, &old, NULL) != LAV_OK) old = (LavStr){0};
    LAV_TRY(lav_arena_status(arena, err));
    if (lav_str_equal(old, text) || !lav_baseline_may_write(arena, dossier->path)) return LAV_OK;
    if (!dossier->is_accepted && is_read_only(folder)) {
        note.message = "the baseline is missing, and can't be written here";
        note.hint = "Run `lavish check` where the workspace can be written to, and commit it.";
    } else {
        LAV_TRY(lav_file_replace(dossier->path, text, err));
        note.message = old.data ? "renewed the baseline; commit it" : "wrote the baseline; commit it";
    }
    lav_findings_add(findings, note);
    return LAV_OK;
}

LavStatus lav_write_baselines(const LavExamination *exam, bool all_is_well, LavError **err) {
    LAV_EACH (wrapper, exam->model->wrappers) {
        const LavDossier *dossier = &exam->dossiers[wrapper_index];
        LavError *errors = NULL;
        bool is_due = dossier->is_accepted || (dossier->is_missing && all_is_well);
        if (!is_due || !dossier->baseline || !dossier->is_examined) continue;
        exam->findings->topic = lav_topic_of("baseline", wrapper);
        LavStatus st = write_baseline(exam->findings, dossier, &errors);
        LAV_TRY(lav_findings_take(exam->findings, st, &errors, err));
    }
    return LAV_OK;
}
