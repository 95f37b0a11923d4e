#include "engine/load/assign.h"

#include "engine/load/sorted.h"
#include "engine/load/unread.h"
#include "source/relations.h"

typedef struct {
    LavArena *arena;
    const LavAssignJob *job;
    LavAssignment *out;
    bool *is_asked; /* by index in the model */
    LavReach reach; /* of the source in hand */
} Assigner;

/* Fitting */

/* Optional paths matter only in a contest between releases. */
static LavStatus probe_fit(Assigner *assigner, bool contested, LavBid *bid, LavError **err) {
    const LavSelection *selection = &bid->wrapper->selection;
    const LavMonitor *monitor = assigner->job->monitor;
    lav_progress(monitor, "matching documents to releases", 0, 0);
    LAV_TRY(lav_check_interrupt(monitor, err));
    LavProbe probe;
    LavStatus st = lav_source_probe(assigner->arena, bid->document, selection, contested, monitor, &probe, &bid->fault);
    if (st == LAV_OK) {
        bid->fit = lav_fit_of(selection, &probe);
    } else if (st != LAV_ERR_SOURCE && st != LAV_ERR_SYNTAX) {
        lav_error_append(err, bid->fault);
        bid->fault = NULL;
        return st;
    }
    return LAV_OK;
}

static LavStatus find_fit(Assigner *assigner, bool contested, LavBid *bid, LavError **err) {
    const LavDocument *document = bid->document;
    if (bid->wrapper->rdf) {
        bid->fit = (LavFit){.fits = true,
                            .stray = !document->size && !bid->wrapper->given ? LAV_HEADER_BLANK : LAV_HEADER_NONE};
        return LAV_OK;
    }
    LavLedger *ledger = assigner->job->ledger;
    if (!ledger) return probe_fit(assigner, contested, bid, err);
    const char *table = bid->wrapper->table;
    uint64_t asked = lav_selection_hash(lav_hash_number(document->stamp, contested), &bid->wrapper->selection);
    bool known;
    LAV_TRY(lav_ledger_fit(ledger, table, document->location, asked, &known, &bid->fit, err));
    if (known || (assigner->out->undecided = assigner->job->only_looks)) return LAV_OK;
    LAV_TRY(probe_fit(assigner, contested, bid, err));
    return lav_ledger_add_fit(ledger, table, document->location, asked, bid->fit, err);
}

/* Faults */

/* A release that was written for another format merely doesn't fit. Any other fault is the document's, even if a reader
 * stopped probing before it came to it. */
static bool is_excused(LavBids bids, const LavBid *bid) {
    bool other_language = lav_error_status(bid->fault) == LAV_ERR_SYNTAX;
    LAV_EACH (reader, bids) {
        bool other_format = !lav_same_text(reader.wrapper->selection.format, bid->wrapper->selection.format);
        if (reader.reads && (other_language || other_format)) return true;
    }
    return false;
}

/* The newest release has most to say about what the document should be. */
static LavStatus report_fault(LavBids bids, LavError **err) {
    for (size_t i = bids.count; i-- > 0;) {
        LavBid *bid = &bids.items[i];
        if (bid->fault && !is_excused(bids, bid)) return lav_error_hand_over(err, &bid->fault);
    }
    return LAV_OK;
}

/* Overlaps */

static const LavConcept *shared_without_key(const LavWrapper *a, const LavWrapper *b) {
    LAV_EACH (one, a->instances) {
        LAV_EACH (other, b->instances) {
            if (one->node->has_key && other->node->has_key) continue;
            LAV_EACH (concept, one->concepts)
                if (LAV_CONTAINS(other->concepts, concept)) return concept;
        }
    }
    return NULL;
}

static void note_overlap(Assigner *assigner, const LavWrapper *older, const LavWrapper *newer, const char *location) {
    if (!assigner->is_asked[older->index] && !assigner->is_asked[newer->index]) return;
    LAV_EACH (noted, assigner->out->overlaps)
        if (noted.older == older && noted.newer == newer) return;
    const LavConcept *concept = shared_without_key(older, newer);
    if (concept) LAV_PUSH(assigner->arena, &assigner->out->overlaps, (LavOverlap){older, newer, concept, location});
}

static void note_overlaps(Assigner *assigner, LavBids bids, const LavBid *reader, const char *location) {
    LAV_EACH (other, bids)
        if (other.reads && other.wrapper->release > reader->wrapper->release && lav_share_a_table(reader, &other))
            note_overlap(assigner, reader->wrapper, other.wrapper, location);
}

void lav_warn_of_overlaps(const LavAssignment *assignment, const LavMonitor *monitor) {
    LAV_EACH (overlap, assignment->overlaps) {
        lav_warn(monitor, LAV_ERR_MAPPING, LAV_IN_FILE(overlap.location),
                 "Map a key for that concept, or keep the releases apart with lav:when.",
                 "both %s and %s read this document, so each %s without a key counts twice", overlap.older->id.name,
                 overlap.newer->id.name, overlap.concept->id.name);
    }
}

/* Fallbacks */

/* That takes a look at every record, so the ledger remembers it as a fit, in a place beside the document's. */
static LavStatus knows_all_fields(Assigner *assigner, const LavFallback *fallback, bool *out, LavError **err) {
    const LavAssignJob *job = assigner->job;
    const char *table = fallback->reader->table;
    const char *place = lav_format(assigner->arena, "%s\nfields", fallback->document.location);
    if (!place || !lav_map_put(assigner->arena, &assigner->reach.by_location, lav_str(place), place))
        return lav_fail_nomem(err);
    uint64_t asked = lav_unread_hash(fallback->document.stamp, fallback->reader, fallback->newer);
    bool known = false;
    LavFit fit = {0};
    LavUnread unread;
    if (job->ledger) LAV_TRY(lav_ledger_fit(job->ledger, table, place, asked, &known, &fit, err));
    *out = fit.fits;
    if (known || (assigner->out->undecided = job->ledger && job->only_looks)) return LAV_OK;
    LAV_TRY(lav_unread_in(assigner->arena, fallback->reader, fallback->newer, &fallback->document, job->monitor,
                          &unread, err));
    *out = !unread.paths.count;
    return job->ledger ? lav_ledger_add_fit(job->ledger, table, place, asked, (LavFit){.fits = *out}, err) : LAV_OK;
}

static LavStatus note_fallback(Assigner *assigner, const LavBid *bid, const LavWrapper *newer, LavError **err) {
    LavFallback fallback = {bid->wrapper, newer, *bid->document};
    bool is_known = false;
    if (!newer || bid->wrapper->rdf) return LAV_OK;
    if (bid->wrapper->lists_ignores) LAV_TRY(knows_all_fields(assigner, &fallback, &is_known, err));
    if (!is_known && assigner->is_asked[bid->wrapper->index])
        LAV_PUSH(assigner->arena, &assigner->out->fallbacks, fallback);
    return LAV_OK;
}

static LavStatus warn_of_renames(const Assigner *assigner, LavError **err) {
    LavArena *arena = assigner->arena;
    LAV_EACH (fallback, assigner->out->fallbacks) {
        LavDrift drift;
        if (!fallback.reader->lists_ignores) continue;
        LAV_TRY(lav_fallback_drift(arena, &fallback, assigner->job->monitor, &drift, err));
        const char *message = lav_rename_message(arena, &fallback, &drift), *hint = lav_rename_hint(arena, &fallback);
        if (!message || !hint) return lav_fail_nomem(err);
        lav_warn(assigner->job->monitor, LAV_ERR_DRIFT, LAV_IN_FILE(drift.location), hint, "%s", message);
    }
    return LAV_OK;
}

/* Documents */

static LavStatus fail_drift(Assigner *assigner, const LavReached *reached, LavDriftedRecords records, LavError **err) {
    LavDrift drift;
    LavStatus st = lav_fail_drift(assigner->arena, reached, records, assigner->job->monitor, &drift, err);
    if (st == LAV_ERR_DRIFT && !LAV_PUSH(assigner->arena, &assigner->out->drifts, drift)) return lav_fail_nomem(err);
    return st;
}

static LavStatus fail_stranded(Assigner *assigner, const LavReached *reached, LavBids bids, LavBid *stranded,
                               LavError **err) {
    LavBids release = lav_bids_of_release(bids, stranded);
    ptrdiff_t first = release.items - bids.items;
    LavReached part = {{reached->wrappers.items + first, release.count, release.count},
                       {reached->documents.items + first, release.count, release.count}};
    return fail_drift(assigner, &part, (LavDriftedRecords){0}, err);
}

static LavStatus settle(Assigner *assigner, const LavReached *reached, LavBids bids, LavError **err) {
    bool contested = bids.items[0].wrapper->release != bids.items[bids.count - 1].wrapper->release;
    for (size_t i = 0; i < bids.count; i++) {
        LavBid *bid = &bids.items[i];
        const char *records = bid->wrapper->selection.records;
        LAV_TRY(find_fit(assigner, contested, bid, err));
        if (assigner->out->undecided) return LAV_OK;
        if (contested && bid->fit.has_tables && records) bid->tables = lav_relations_of(assigner->arena, records);
    }
    bool chosen = lav_choose_readers(bids);
    LAV_TRY(report_fault(bids, err));
    if (!chosen) return fail_drift(assigner, reached, (LavDriftedRecords){0}, err);
    LavBid *stranded = lav_stranded_bid(bids);
    if (stranded) return fail_stranded(assigner, reached, bids, stranded, err);
    LAV_EACH (bid, bids) {
        if (!bid.reads) continue;
        const char *location = bid.document->location;
        if (bid.fit.stray == LAV_HEADER_UNENDED)
            return lav_fail(err, LAV_ERR_SOURCE, ((LavWhere){location, 1, 0}),
                            "The file may be cut short; fetch or save it again.",
                            "the file ends in its first line, which lacks columns that %s reads", bid.wrapper->id.name);
        LavStray stray = {location, .is_blank = bid.fit.stray == LAV_HEADER_BLANK};
        if (bid.fit.stray) LAV_PUSH(assigner->arena, &assigner->out->strays[bid.wrapper->index], stray);
        LAV_PUSH(assigner->arena, &assigner->out->documents[bid.wrapper->index], *bid.document);
        note_overlaps(assigner, bids, &bid, location);
        LAV_TRY(note_fallback(assigner, &bid, lav_passed_over(bids), err));
    }
    return lav_arena_status(assigner->arena, err);
}

/* Streams */

/* Those of a record with these standings. */
static LavBids restore_bids(LavBids all, const char *standings, LavBid *room) {
    LavBids bids = {room, 0};
    LAV_EACH (bid, all) {
        char standing = standings[bid_index];
        bid.fit.fits = standing != LAV_STANDS_UNFIT;
        bid.reads = standing == LAV_STANDS_READING;
        if (standing != LAV_STANDS_APART) room[bids.count++] = bid;
    }
    return bids;
}

/* Gives the wrapper its excerpt, and notes what the contests for those records have shown. */
static LavStatus give_excerpt(Assigner *assigner, const LavSorted *sorted, LavBids all, size_t index, LavError **err) {
    LavBid reader = all.items[index], *room = LAV_NEW_ARRAY(assigner->arena, LavBid, all.count);
    LavDocument excerpt = lav_sorted_excerpt(sorted, reader.document, LAV_EXCERPT_OF_WRAPPERS + index);
    const LavWrapper *newer = NULL;
    if (!excerpt.location || lav_arena_failed(assigner->arena)) return lav_arena_status(assigner->arena, err);
    LAV_PUSH(assigner->arena, &assigner->out->documents[reader.wrapper->index], excerpt);
    LAV_EACH (standings, sorted->standings) {
        if (standings[index] != LAV_STANDS_READING) continue;
        LavBids bids = restore_bids(all, standings, room);
        note_overlaps(assigner, bids, &reader, excerpt.location);
        if (!newer) newer = lav_passed_over(bids);
    }
    reader.document = &excerpt;
    return note_fallback(assigner, &reader, newer, err);
}

static LavStatus fail_drifted_records(Assigner *assigner, const LavSorted *sorted, LavBids bids, LavError **err) {
    LavDocument record = lav_sorted_excerpt(sorted, bids.items[0].document, LAV_EXCERPT_FIRST_DRIFTED);
    LavReached reached = {0};
    LAV_EACH (bid, bids) {
        if (sorted->drifted.about[bid_index] == LAV_STANDS_APART) continue;
        LAV_PUSH(assigner->arena, &reached.wrappers, bid.wrapper);
        LAV_PUSH(assigner->arena, &reached.documents, record);
    }
    LAV_TRY(lav_arena_status(assigner->arena, err));
    unsigned line = lav_stream_place(record.location, sorted->drifted.line).line;
    return fail_drift(assigner, &reached, (LavDriftedRecords){line, sorted->drifted.count}, err);
}

/* Its losses are told once, by the newest wrapper that is asked for. */
static LavStatus settle_stream(Assigner *assigner, const LavReached *reached, LavBids bids, LavError **err) {
    const LavAssignJob *job = assigner->job;
    const LavBid *newest = &bids.items[bids.count - 1], *teller = newest;
    LavSortJob sorting = {newest->document, reached->wrappers, &newest->wrapper->selection, job->monitor,
                          job->model->root};
    LavSorted sorted;
    LAV_EACH (bid, bids)
        if (bid.wrapper->rdf)
            return lav_fail(err, LAV_ERR_MAPPING, bid.wrapper->id.where, "Give it attributes.",
                            "a stream has no RDF to read");
    LAV_TRY(lav_stream_sort(assigner->arena, &sorting, job->ledger && job->only_looks, &sorted, err));
    if ((assigner->out->undecided = !sorted.copy)) return LAV_OK;
    while (!assigner->is_asked[teller->wrapper->index]) teller--;
    lav_sorted_losses(assigner->arena, &sorted, newest->document, &assigner->out->strays[teller->wrapper->index]);
    for (size_t i = 0; i < bids.count && !assigner->out->undecided; i++)
        LAV_TRY(give_excerpt(assigner, &sorted, bids, i, err));
    return sorted.drifted.count ? fail_drifted_records(assigner, &sorted, bids, err) : LAV_OK;
}

/* Sources */

static bool any_asked(const Assigner *assigner, LavWrappers wrappers) {
    LAV_EACH (wrapper, wrappers)
        if (assigner->is_asked[wrapper->index]) return true;
    return false;
}

/* `room` has a bid for each of the source's wrappers. */
static LavStatus assign_document(Assigner *assigner, const LavReached *reached, LavBid *room, LavError **err) {
    if (!any_asked(assigner, reached->wrappers)) return LAV_OK;
    LavBids bids = {room, reached->wrappers.count};
    LAV_EACH (wrapper, reached->wrappers)
        room[wrapper_index] = (LavBid){.wrapper = wrapper, .document = &reached->documents.items[wrapper_index]};
    assigner->out->reached++;
    LAV_EACH (bid, bids)
        if (lav_is_stream(bid.wrapper->remote, bid.document)) return settle_stream(assigner, reached, bids, err);
    LavStatus st = settle(assigner, reached, bids, err);
    LAV_EACH (bid, bids) lav_error_free(bid.fault);
    return st;
}

static LavStatus assign_source(Assigner *assigner, const LavSource *source, LavError **err) {
    if (!any_asked(assigner, source->wrappers)) return LAV_OK;
    LavBid *room = LAV_NEW_ARRAY(assigner->arena, LavBid, source->wrappers.count);
    if (!room) return lav_fail_nomem(err);
    LavReach *reach = &assigner->reach;
    LavStatus st = LAV_OK;
    if (!lav_note_status(&st,
                         lav_reach(assigner->arena, source, assigner->is_asked, assigner->job->fetched, reach, err)))
        return st;
    LAV_EACH (reached, reach->documents)
        if (!lav_note_status(&st, assign_document(assigner, reached, room, err)) || assigner->out->undecided) return st;
    if (st != LAV_OK || !assigner->job->ledger || assigner->job->only_looks) return st;
    LAV_EACH (wrapper, source->wrappers)
        if (!LAV_CONTAINS(reach->unfetched, wrapper))
            LAV_TRY(lav_ledger_prune_fits(assigner->job->ledger, wrapper->table, &reach->by_location, err));
    return LAV_OK;
}

LavStatus lav_assign(LavArena *arena, const LavAssignJob *job, LavAssignment *out, LavError **err) {
    const LavModel *model = job->model;
    *out = (LavAssignment){.documents = LAV_NEW_ARRAY(arena, LavDocuments, model->wrappers.count),
                           .strays = LAV_NEW_ARRAY(arena, LavStrays, model->wrappers.count)};
    Assigner assigner = {arena, job, out, .is_asked = LAV_NEW_ARRAY(arena, bool, model->wrappers.count)};
    if (!out->documents || !out->strays || !assigner.is_asked) return lav_fail_nomem(err);
    LAV_EACH (wrapper, job->asked) assigner.is_asked[wrapper->index] = true;
    LavStatus st = LAV_OK;
    LAV_EACH (source, model->sources)
        if (!lav_note_status(&st, assign_source(&assigner, source, err)) || out->undecided) break;
    return st == LAV_OK && !out->undecided && !job->leaves_renames ? warn_of_renames(&assigner, err) : st;
}
