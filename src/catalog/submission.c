#include "catalog/submission.h"

#include <inttypes.h>

#include "base/file.h"
#include "catalog/confine/confine.h"
#include "term/cursor.h"

static const char *revision_of(const LavSubmission *submission, LavRdfFiles files) {
    uint64_t hash = 0;
    LAV_EACH (file, files) hash = lav_hash(lav_hash(hash, lav_str(file->path + strlen(submission->root))), file->text);
    return lav_format(submission->arena, "%016" PRIx64, hash);
}

static LavStatus screen(void *context, const LavRdfFile *file, LavRdfFiles present, LavError **err) {
    LavSubmission *submission = context;
    const char *revision = revision_of(submission, present);
    if (!revision) return lav_fail_nomem(err);
    if (submission->revision && !lav_starts_with(submission->revision, revision))
        return lav_fail(err, LAV_ERR_CONFLICT, LAV_NOWHERE, "Try the release again, and see what it would do now.",
                        "the global graph or a wrapper has changed since the release was tried");
    submission->revision = revision;
    if (!submission->is_confined) return LAV_OK;
    return lav_confine_release(&(LavConfines){submission->arena, submission->root, submission->hosts, err}, file,
                               present);
}

LavStatus lav_submit(LavSubmission *submission, LavInstall *install, LavError **err) {
    LavStr start = submission->text;
    lav_take_text(&start, LAV_STR(LAV_BYTE_ORDER_MARK));
    if (!(submission->path = lav_path_join(submission->arena, submission->root, LAV_DRAFT_NAME)))
        return lav_fail_nomem(err);
    if (lav_rdf_syntax_of(submission->path, start.data) == LAV_RDF_XML)
        return lav_fail(err, LAV_ERR_SYNTAX, LAV_IN_FILE(submission->path), "Convert it to TriG.",
                        "wrappers can't be written in RDF/XML");
    install->files = &submission->path;
    install->count = 1;
    install->unsaved = submission->text;
    install->wrappers_only = true;
    install->screen = screen;
    install->context = submission;
    return LAV_OK;
}
