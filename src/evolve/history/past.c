#include <unistd.h>

#include "catalog/folder.h"
#include "evolve/history/pieces.h"

LavStatus lav_past_open(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, const LavMonitor *monitor,
                        LavPast **out, LavError **err) {
    LavStatus st =
        lav_past_find(arena, &(LavPastJob){.model = model, .wrapper = wrapper, .monitor = monitor}, out, err);
    if (st != LAV_OK || !(*out)->pieces.count) *out = NULL;
    return st;
}

LavDocuments lav_past_documents(const LavPast *past) {
    return past->documents;
}

LavPastStanding lav_past_standing(const LavPast *past) {
    LavPastStanding worst = LAV_PAST_PRESENT;
    LAV_EACH (piece, past->pieces)
        if (piece.standing > worst) worst = piece.standing;
    return worst;
}

LavStatus lav_past_read(const LavPast *past, LavCellSink *sink, LavError **err) {
    LavMonitor quiet = {0};
    if (past->job.monitor) lav_monitor_within(&quiet, past->job.monitor);
    quiet.on_warning = NULL;
    LAV_EACH (piece, past->pieces) {
        LavRecordsJob job = {past->job.model, piece.is_frozen ? past->reader : past->job.wrapper, .monitor = &quiet};
        if (sink->has_enough) break;
        LAV_TRY(lav_records_read(&(LavRecords){job, .documents = {&piece.kept.rows, 1, 1}}, sink, err));
    }
    return LAV_OK;
}

/* In their frozen form */

LavStatus lav_past_freeze(LavArena *arena, const LavPast *past, const LavMonitor *monitor, LavDocument *out,
                          LavError **err) {
    const LavWrapper *wrapper = past->job.wrapper;
    LavCopy *copy;
    LAV_TRY(lav_copy_new(arena, NULL, wrapper->id.where.file, &copy, err));
    LavTranscript *lines = lav_transcript_new(arena, wrapper, copy, monitor);
    if (!lines) return lav_fail_nomem(err);
    LAV_EACH (piece, past->pieces) {
        LAV_TRY(piece.is_frozen ? lav_copy_write_all(copy, &piece.kept.rows, err)
                                : lav_transcribe_document(lines, &piece.kept.rows, err));
    }
    LAV_TRY(lav_copy_add(copy, (LavPart){.document = {.location = wrapper->id.where.file, .file = ""}}, err));
    *out = copy->parts.items[0]->document;
    return LAV_OK;
}

LavHolds lav_past_holds(LavArena *arena, const LavPast *past) {
    LavHolds holds = {0};
    if (!past->job.wrapper->release && !lav_has_series(past->job.wrapper)) return holds;
    LAV_EACH (piece, past->pieces) {
        const LavDocument *file = &piece.kept.rows;
        if (piece.standing != LAV_PAST_PRESENT || piece.is_shared || file->extent || file->parts || file->packed)
            continue;
        const char *digest = lav_held_digest(arena, file);
        if (digest) LAV_PUSH(arena, &holds, (LavHeld){file->file, digest});
    }
    return holds;
}

/* A file that has the rows already is left as it is, so that its snapshot stays good. */
static LavStatus add_stand_in(LavArena *arena, const char *folder, const LavPast *past, LavView *view, LavError **err) {
    static atomic_uint serial;
    const LavWrapper *wrapper = past->job.wrapper;
    const char *name = lav_state_name(arena, wrapper->id.name, lav_hash(0, lav_str(wrapper->id.iri)));
    LAV_TRY(lav_arena_status(arena, err));
    const char *path = lav_format(arena, "%s/%s%s", folder, name, lav_frozen_extension(wrapper));
    const char *temporary = lav_format(arena, "%s/.rows-%ld-%u", folder, (long)getpid(), serial++);
    LavDocument rows;
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_past_freeze(arena, past, &(LavMonitor){.outer = past->job.monitor}, &rows, err));
    if (!lav_rows_are_at(&rows, path)) LAV_TRY(lav_rows_save(&rows, temporary, path, past->job.monitor, err));
    LAV_PUSH(arena, &view->stand_ins, (LavStandIn){wrapper->id.iri, {path, lav_past_holds(arena, past)}});
    return lav_arena_status(arena, err);
}

LavStatus lav_past_model(LavArena *arena, const char *root, LavView view, LavPasts pasts, const LavModel **out,
                         LavError **err) {
    const char *folder = NULL;
    if (pasts.count) LAV_TRY(lav_cache_folder(arena, root, &folder, err));
    LAV_EACH (past, pasts)
        if (!past->job.wrapper->thawed) LAV_TRY(add_stand_in(arena, folder, past, &view, err));
    return lav_view_open(arena, root, view, out, err);
}
