/* Approving and doubting a wrapper's present rows. */
#include "base/clock.h"
#include "base/file.h"
#include "evolve/history/pieces.h"

static bool has_rows_of(const LavKept *kept, const LavWrapper *wrapper, const LavDocument *document) {
    const LavKeptRows *rows = lav_kept_at(kept, document->location);
    return rows && rows->stamp == document->stamp && rows->fingerprint == wrapper->fingerprint;
}

/* What a failed download leaves is no reason to give up the rows before it. */
static LavDocuments sound_documents(LavArena *arena, const LavRecords *records) {
    LavDocuments sound = {0};
    LAV_EACH (document, records->documents) {
        bool is_stray = false;
        LAV_EACH (stray, records->strays) is_stray |= !stray.loss && lav_same_text(stray.location, document.location);
        if (!is_stray) LAV_PUSH(arena, &sound, document);
    }
    return sound;
}

static LavStatus add_document(LavTranscript *lines, const LavKept *old, const LavDocument *document, LavError **err) {
    LavKeptRows kept = {document->location, document->stamp, lines->wrapper->fingerprint, lav_wall_time(), {0}};
    if (has_rows_of(old, lines->wrapper, document)) {
        kept.rows = lav_kept_at(old, document->location)->rows;
    } else {
        LAV_TRY(lav_transcribe_document(lines, document, err));
    }
    return lav_kept_add(lines, kept, err);
}

static LavStatus keep_approved(LavArena *arena, const LavRecordsJob *job, const LavKept *old, LavDocuments documents,
                               LavError **err) {
    LavMonitor quiet = {.outer = job->monitor};
    LavMap written = {0};
    LavTranscript *lines;
    LAV_TRY(lav_kept_begin(arena, job->model->root, job->wrapper, &quiet, &lines, err));
    LAV_EACH (document, documents) {
        LAV_TRY(add_document(lines, old, &document, err));
        lav_map_put(arena, &written, lav_str(document.location), lines);
    }
    LAV_TRY(lav_arena_status(arena, err));
    /* The others have gone to another release, unless they are files that have left the series. */
    LAV_EACH (kept, old->documents) {
        bool has_left = lav_is_local_location(kept.location) && !lav_is_file(kept.location);
        if (!has_left && !lav_map_get(&written, lav_str(kept.location))) LAV_TRY(lav_kept_add(lines, kept, err));
    }
    return lav_kept_finish(lines, LAV_KEPT_APPROVED, err);
}

static LavStatus approve(LavArena *arena, const LavRecords *records, LavError **err) {
    const LavRecordsJob *job = &records->job;
    LavDocuments documents = sound_documents(arena, records);
    LavKept old;
    bool is_kept = true;
    if (!documents.count) return lav_arena_status(arena, err);
    LAV_TRY(lav_kept_open(arena, job->model->root, job->wrapper, LAV_KEPT_APPROVED, &old, err));
    LAV_EACH (document, documents) is_kept &= has_rows_of(&old, job->wrapper, &document);
    if (!is_kept) LAV_TRY(keep_approved(arena, job, &old, documents, err));
    return lav_kept_remove(arena, job->model->root, job->wrapper, LAV_KEPT_DOUBTED, err);
}

static bool is_among(LavDocuments documents, LavKeptRows kept) {
    LAV_EACH (document, documents)
        if (lav_same_text(document.location, kept.location) && document.stamp == kept.stamp) return true;
    return false;
}

/* Where nothing was ever approved, as in a fresh clone, what was read before the doubted documents must do. */
static LavStatus approve_earlier(LavArena *arena, const LavRecords *records, LavError **err) {
    const LavRecordsJob *job = &records->job;
    LavMonitor quiet = {.outer = job->monitor};
    LavPast *past;
    LavTranscript *lines;
    LAV_TRY(lav_past_find(
        arena, &(LavPastJob){job->model, job->wrapper, .monitor = job->monitor, .doubts_copies = true}, &past, err));
    LAV_TRY(lav_kept_begin(arena, job->model->root, job->wrapper, &quiet, &lines, err));
    size_t earlier = 0;
    LAV_EACH (piece, past->pieces) earlier += !is_among(records->documents, piece.kept);
    if (!earlier) return LAV_OK;
    LAV_EACH (piece, past->pieces) {
        if (!piece.is_frozen) {
            LAV_TRY(lav_transcribe_document(lines, &piece.kept.rows, err));
            piece.kept.rows = (LavDocument){0};
        }
        LAV_TRY(lav_kept_add(lines, piece.kept, err));
    }
    return lav_kept_finish(lines, LAV_KEPT_APPROVED, err);
}

static LavStatus doubt(LavArena *arena, const LavRecords *records, LavError **err) {
    const LavRecordsJob *job = &records->job;
    LavKept doubted, approved;
    LavTranscript *lines;
    LAV_TRY(lav_kept_open(arena, job->model->root, job->wrapper, LAV_KEPT_DOUBTED, &doubted, err));
    if (doubted.exists) return LAV_OK;
    LAV_TRY(lav_kept_open(arena, job->model->root, job->wrapper, LAV_KEPT_APPROVED, &approved, err));
    if (!approved.exists) LAV_TRY(approve_earlier(arena, records, err));
    LAV_TRY(lav_kept_begin(arena, job->model->root, job->wrapper, job->monitor, &lines, err));
    return lav_kept_finish(lines, LAV_KEPT_DOUBTED, err);
}

typedef LavStatus Verdict(LavArena *arena, const LavRecords *records, LavError **err);

static LavStatus judge(const LavRecords *records, Verdict *verdict, LavError **err) {
    if (records->job.wrapper->thawed) return LAV_OK;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? verdict(arena, records, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

LavStatus lav_past_approve(const LavRecords *records, LavError **err) {
    return judge(records, approve, err);
}

LavStatus lav_past_doubt(const LavRecords *records, LavError **err) {
    return judge(records, doubt, err);
}
