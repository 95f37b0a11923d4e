/* Choosing, for each of a wrapper's documents, where its last good rows are. */
#include "catalog/folder.h"
#include "engine/fetch/copies.h"
#include "engine/load/aside.h"
#include "engine/load/drift.h"
#include "evolve/check/baseline.h"
#include "evolve/check/judge.h"
#include "evolve/check/observe.h"
#include "evolve/faults.h"
#include "evolve/history/pieces.h"

/* A document that the wrapper reaches now. */
typedef struct {
    LavDocument document;
    bool is_read, is_shared; /* by it, and by another release */
    bool is_loaded;          /* its snapshot is of the document as it is */
} Present;

typedef struct {
    LavArena *arena;
    LavPast *past;
    const LavWrapper *wrapper;
    LavMonitor quiet;
    LavCopies copies;
    LAV_VEC(Present *) present;
    LavMap by_location;  /* those */
    bool lacks_location; /* one of its locations has no document */
    LavKept approved, aside, doubt;
    LavPortrait *baseline; /* may be NULL */
    LavPieces spare;       /* what it would read, if another release didn't */
} Search;

/* The documents as they are */

static LavSource releases_that_count(const Search *s) {
    LavSource source = *s->wrapper->source;
    size_t releases = s->past->job.releases;
    while (releases && lav_newest_wrapper(&source)->release >= releases) source.wrappers.count--;
    return source;
}

static LavStatus find_reached(Search *s, const LavSource *source, const LavFetched *fetched, LavError **err) {
    LavReach reach;
    LavError *faults = NULL;
    bool *asked = LAV_NEW_ARRAY(s->arena, bool, s->past->job.model->wrappers.count);
    if (!asked) return lav_fail_nomem(err);
    asked[s->wrapper->index] = true;
    LavStatus st = lav_reach(s->arena, source, asked, fetched, &reach, &faults);
    s->lacks_location = st != LAV_OK;
    LAV_TRY(lav_unless_fatal(st, faults, err)); /* what is at fault in a source is the very reason to look */
    LAV_EACH (reached, reach.documents) {
        size_t at = LAV_INDEX_OF(reached->wrappers, s->wrapper);
        Present *present = at < reached->wrappers.count ? LAV_NEW(s->arena, Present) : NULL;
        if (!present) continue;
        present->document = reached->documents.items[at];
        LAV_PUSH(s->arena, &s->present, present);
        lav_map_put(s->arena, &s->by_location, lav_str(present->document.location), present);
    }
    return lav_arena_status(s->arena, err);
}

static void note_readers(Search *s, const LavSource *source, const LavAssignment *assignment) {
    LAV_EACH (reader, source->wrappers) {
        LAV_EACH (document, assignment->documents[reader->index]) {
            Present *present = lav_map_get(&s->by_location, lav_str(document.location));
            if (!present) continue;
            if (reader == s->wrapper) present->document = document; /* of a stream, only its own records */
            present->is_read |= reader == s->wrapper;
            present->is_shared |= reader->release != s->wrapper->release;
        }
    }
    LAV_EACH (stray, assignment->strays[s->wrapper->index]) {
        Present *present = lav_map_get(&s->by_location, lav_str(stray.location));
        if (present && !stray.loss) present->is_read = false;
    }
    LAV_EACH (present, s->present) s->past->passed_over += !present->is_read && !present->is_shared;
}

static LavStatus find_present(Search *s, LavError **err) {
    const LavPastJob *job = &s->past->job;
    LAV_TRY(lav_copies_find(s->arena, job->model, s->wrapper, &s->copies, err));
    const LavFetched *fetched = job->fetched ? job->fetched : &s->copies.latest;
    const LavSource source = releases_that_count(s), *only = &source;
    LAV_TRY(find_reached(s, &source, fetched, err));

    LavModel model = *job->model;
    model.sources = (LavSources){&only, 1, 1};
    LavAssignJob asking = {.model = &model, .asked = {&s->wrapper, 1, 1}, .monitor = &s->quiet, .fetched = fetched};
    LavAssignment assignment;
    LavError *faults = NULL;
    LavStatus st = lav_assign(s->arena, &asking, &assignment, &faults);
    LAV_TRY(lav_unless_fatal(st, faults, err));
    note_readers(s, &source, &assignment);
    return LAV_OK;
}

/* What was kept */

static bool is_to_be_had(const Search *s, LavShare share, const Present *present) {
    const LavKeptRows *approved = lav_kept_at(&s->approved, share.location);
    if (approved && approved->stamp == share.stamp) return true;
    return present ? present->is_read && present->is_loaded : !s->lacks_location && s->present.count;
}

static LavStatus secure_shares(Search *s, LavArena *scratch, LavCache *cache, LavError **err) {
    LavLedger *ledger;
    LavAccount account = {0};
    LavShares threatened = {0};
    LAV_TRY(lav_ledger_open(scratch, cache, &ledger, err));
    if (ledger) LAV_TRY(lav_ledger_account(ledger, s->wrapper, &account, err));
    LAV_EACH (share, account.shares) {
        Present *present = lav_map_get(&s->by_location, lav_str(share.location));
        if (present) present->is_loaded = share.rows && present->document.stamp == share.stamp;
        if (share.rows && !is_to_be_had(s, share, present)) LAV_PUSH(scratch, &threatened, share);
    }
    LAV_TRY(lav_arena_status(scratch, err));
    return lav_shares_set_aside(scratch, cache, s->past->job.model->root, s->wrapper, &account, threatened, err);
}

static LavStatus secure_snapshot(Search *s, LavError **err) {
    const char *root = s->past->job.model->root;
    LavCache *cache;
    if (!lav_may_have_cache(s->arena, root)) return lav_arena_status(s->arena, err);
    LAV_TRY(lav_cache_open(root, s->past->job.monitor, &cache, err));
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? secure_shares(s, scratch, cache, err) : lav_fail_nomem(err);
    lav_arena_free(scratch);
    lav_cache_close(cache);
    return st;
}

static LavStatus open_kept(Search *s, LavError **err) {
    const char *root = s->past->job.model->root;
    if (s->wrapper->thawed) return LAV_OK;
    LAV_TRY(lav_kept_open(s->arena, root, s->wrapper, LAV_KEPT_APPROVED, &s->approved, err));
    if (!s->past->job.trusts_values)
        LAV_TRY(lav_baseline_find(s->arena, s->past->job.model, s->wrapper, &s->baseline, err));
    if (!s->past->job.ignores_doubt)
        LAV_TRY(lav_kept_open(s->arena, root, s->wrapper, LAV_KEPT_DOUBTED, &s->doubt, err));
    LAV_TRY(secure_snapshot(s, err));
    return lav_kept_open(s->arena, root, s->wrapper, LAV_KEPT_ASIDE, &s->aside, err);
}

/* Choosing */

static bool exists(LavPiece piece) {
    return piece.kept.location;
}

static LavPiece whole_document(const Search *s, LavDocument document, int64_t time) {
    return (LavPiece){.kept = {document.location, document.stamp, s->wrapper->fingerprint, time, document}};
}

static bool probe_document(Search *s, const LavDocument *document, const LavWrapper *reader, LavProbe *out) {
    LavStatus st = lav_source_probe(s->arena, document, &reader->selection, false, &s->quiet, out, NULL);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(s->arena);
    return st == LAV_OK;
}

/* The wrapper may have been given other attributes since. */
static LavPiece if_it_fits(Search *s, LavPiece piece) {
    const LavWrapper *reader = piece.is_frozen ? s->past->reader : s->wrapper;
    LavProbe probe;
    bool fits =
        reader->rdf || (probe_document(s, &piece.kept.rows, reader, &probe) &&
                        !lav_misfit(&reader->selection, &probe) && !lav_stray_header(&reader->selection, probe));
    return fits ? piece : (LavPiece){0};
}

static LavPiece kept_in(Search *s, const LavKept *kept, const char *location) {
    const LavKeptRows *rows = lav_kept_at(kept, location);
    return rows ? if_it_fits(s, (LavPiece){.kept = *rows, .is_frozen = true}) : (LavPiece){0};
}

/* Of two readings of the same bytes, the first has more attributes. */
static LavPiece later(LavPiece one, LavPiece other) {
    if (!exists(one) || !exists(other)) return exists(one) ? one : other;
    return one.kept.stamp == other.kept.stamp || one.kept.time >= other.kept.time ? one : other;
}

static LavPiece last_read(Search *s, const char *location, LavPiece approved) {
    if (s->doubt.exists) return approved;
    LavPiece last = later(approved, kept_in(s, &s->aside, location));
    LAV_EACH (former, s->copies.former)
        if (lav_same_text(former.document.location, location))
            last = later(if_it_fits(s, whole_document(s, former.document, former.time)), last);
    return last;
}

static void add(Search *s, LavPiece piece, LavPastStanding standing) {
    piece.standing = standing;
    if (exists(piece)) LAV_PUSH(s->arena, &s->past->pieces, piece);
}

static bool has_records(Search *s, const LavDocument *document) {
    LavProbe probe;
    return s->wrapper->rdf || (probe_document(s, document, s->wrapper, &probe) && probe.has_records);
}

/* A copy was read when it was fetched, but a file may have changed unseen. And a service may end by giving nothing. */
static bool is_good_now(Search *s, const Present *present, LavPiece last) {
    const LavDocument *document = &present->document;
    const LavPastJob *job = &s->past->job;
    if (exists(last) && last.kept.stamp == document->stamp) return true;
    if (s->doubt.exists) return s->baseline && !s->approved.exists; /* then each is judged by itself */
    if (!exists(last) || job->takes_changes || present->is_loaded) return true;
    bool is_seen = (document->extent || document->parts) && !job->doubts_copies;
    return (is_seen || last.kept.fingerprint != s->wrapper->fingerprint) && has_records(s, document);
}

static void choose(Search *s, const Present *present) {
    const LavDocument *document = &present->document;
    LavPiece now = whole_document(s, *document, 0), approved = kept_in(s, &s->approved, document->location);
    LavPiece last = last_read(s, document->location, approved);
    now.is_shared = present->is_shared;
    if (present->is_read && is_good_now(s, present, last)) {
        add(s, now, LAV_PAST_PRESENT);
        return;
    }
    if (present->is_read) {
        add(s, last, s->doubt.exists ? LAV_PAST_LOST : LAV_PAST_CHANGED);
        return;
    }
    /* What another release was written for is that one's, even if this one has read it meanwhile. */
    if (exists(approved) && last.kept.stamp == document->stamp) last = approved;
    if (exists(last) && last.kept.stamp != document->stamp) {
        add(s, last, LAV_PAST_LOST);
    } else if (present->is_shared && (exists(last) || !s->doubt.exists) && exists(if_it_fits(s, now))) {
        LAV_PUSH(s->arena, &s->spare, now);
    }
}

/* What was approved before the last reading, and is not in that, had left by then. */
static void add_vanished(Search *s) {
    int64_t last_reading = 0;
    LAV_EACH (kept, s->aside.documents) {
        if (s->doubt.exists || lav_map_get(&s->by_location, lav_str(kept.location))) continue;
        if (kept.time > last_reading) last_reading = kept.time;
        add(s, last_read(s, kept.location, kept_in(s, &s->approved, kept.location)), LAV_PAST_LOST);
    }
    LAV_EACH (kept, s->approved.documents) {
        bool is_done = !s->doubt.exists && lav_kept_at(&s->aside, kept.location);
        if (!is_done && kept.time >= last_reading && !lav_map_get(&s->by_location, lav_str(kept.location)))
            add(s, kept_in(s, &s->approved, kept.location), LAV_PAST_LOST);
    }
}

/* Judging. A query reads centimetres as readily as metres, and `check` may not have run since. */

static LavStatus has_jumped(Search *s, LavPiece piece, bool *out, LavError **err) {
    enum { FEWEST_TO_ACQUIT = 3 };
    LavRecordsJob job = {s->past->job.model, piece.is_frozen ? s->past->reader : s->wrapper, .monitor = &s->quiet};
    LavPortrait portrait;
    LavError *faults = NULL;
    LavStatus st = lav_observe(s->arena, &job, (LavDocuments){&piece.kept.rows, 1, 1}, false, &portrait, &faults);
    if (st != LAV_OK) return lav_unless_fatal(st, faults, err);
    LavLot lot = {&piece.kept.rows, &portrait};
    LavInquiry inquiry = {
        .wrapper = s->wrapper, .lots = {{&lot, 1, 1}, {&lot, portrait.rows > 0, 1}}, .baseline = s->baseline};
    LavFindingList jumps;
    inquiry.is_whole = !lav_has_series(s->wrapper) && s->baseline->documents == 1;
    LAV_TRY(lav_find_jumps(s->arena, inquiry, &jumps, err));
    *out = jumps.count || (s->doubt.exists && portrait.rows < FEWEST_TO_ACQUIT);
    return LAV_OK;
}

static LavStatus replace_spoilt(Search *s, LavError **err) {
    LavPieces found = s->past->pieces;
    s->past->pieces = (LavPieces){0};
    LAV_EACH (piece, found) {
        const LavKeptRows *approved = lav_kept_at(&s->approved, piece.kept.location);
        bool is_spoilt = false;
        if (!approved || approved->stamp != piece.kept.stamp) LAV_TRY(has_jumped(s, piece, &is_spoilt, err));
        if (is_spoilt) LAV_PUSH(s->arena, &s->past->spoilt, piece.kept.location);
        add(s, is_spoilt ? kept_in(s, &s->approved, piece.kept.location) : piece,
            is_spoilt ? LAV_PAST_LOST : piece.standing);
    }
    return LAV_OK;
}

static LavStatus search(Search *s, LavError **err) {
    LavPast *past = s->past;
    LAV_TRY(find_present(s, err));
    LAV_TRY(open_kept(s, err));
    LAV_EACH (present, s->present) choose(s, present);
    if (s->lacks_location || (!past->pieces.count && !s->spare.count)) add_vanished(s);
    if (!past->pieces.count && !past->job.releases)
        LAV_EACH (piece, s->spare) add(s, piece, LAV_PAST_PRESENT);
    if (s->baseline) LAV_TRY(replace_spoilt(s, err));
    past->is_doubted = s->doubt.exists || past->spoilt.count;
    past->ceded = s->spare.count;
    LAV_EACH (piece, past->pieces)
        if (!piece.is_frozen) LAV_PUSH(s->arena, &past->documents, piece.kept.rows);
    if (past->documents.count < past->pieces.count) past->documents = (LavDocuments){0};
    LAV_TRY(lav_check_interrupt(past->job.monitor, err));
    return lav_arena_status(s->arena, err);
}

LavStatus lav_past_find(LavArena *arena, const LavPastJob *job, LavPast **out, LavError **err) {
    LavPast *past = *out = LAV_NEW(arena, LavPast);
    if (!past || !(past->reader = lav_frozen_reader(arena, job->wrapper))) return lav_fail_nomem(err);
    past->job = *job;
    return search(&(Search){.arena = arena, .past = past, .wrapper = job->wrapper, .quiet.outer = job->monitor}, err);
}
