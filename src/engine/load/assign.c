#include "engine/load/assign.h"

#include "engine/load/unread.h"
#include "source/relations.h"

typedef struct {
    LavArena *arena;
    const LavAssignJob *job;
    LavAssignment *out;
    bool *is_asked; /* by index in the model */
    LavReach reach; /* of the source in hand */
} Assigner;

/* A wrapper's standing with a document that it reaches. */
typedef struct {
    const LavWrapper *wrapper;
    const LavDocument *document;
    LavFit fit;
    LavTexts tables; /* that it names, in a database that releases contest */
    LavError *fault; /* why it could not be probed */
    bool release_fits, release_strays, reads;
    size_t score; /* the paths found by its release's wrappers for the same concepts */
} Claim;

typedef struct {
    Claim *items;
    size_t count;
} Claims;

/* Fitting */

/* A path that two attributes share counts once. */
static size_t count_found(const LavSelection *selection, const LavProbe *probe) {
    size_t count = 0;
    LAV_EACH (field, selection->fields) {
        if (!probe->has_records_path || !probe->found[field_index]) continue;
        size_t first = 0;
        while (!lav_same_text(selection->fields.items[first].path, field.path)) first++;
        count += first == field_index;
    }
    return count;
}

/* Optional paths matter only in a contest between releases. */
static LavStatus probe_fit(Assigner *assigner, bool contested, Claim *claim, LavError **err) {
    const LavSelection *selection = &claim->wrapper->selection;
    const LavMonitor *monitor = assigner->job->monitor;
    lav_progress(monitor, "matching documents to releases", 0, 0);
    LAV_TRY(lav_check_interrupt(monitor, err));
    LavProbe probe;
    LavStatus st =
        lav_source_probe(assigner->arena, claim->document, selection, contested, monitor, &probe, &claim->fault);
    if (st == LAV_OK) {
        claim->fit =
            (LavFit){!lav_misfit(selection, &probe), count_found(selection, &probe), lav_stray_header(selection, probe),
                     probe.is_database && (probe.has_records_path || probe.lacks_column)};
    } else if (st != LAV_ERR_SOURCE && st != LAV_ERR_SYNTAX) {
        lav_error_append(err, claim->fault);
        claim->fault = NULL;
        return st;
    }
    return LAV_OK;
}

static LavStatus find_fit(Assigner *assigner, bool contested, Claim *claim, LavError **err) {
    const LavDocument *document = claim->document;
    if (claim->wrapper->rdf) {
        claim->fit = (LavFit){.fits = true,
                              .stray = !document->size && !claim->wrapper->given ? LAV_HEADER_BLANK : LAV_HEADER_NONE};
        return LAV_OK;
    }
    LavLedger *ledger = assigner->job->ledger;
    if (!ledger) return probe_fit(assigner, contested, claim, err);
    const char *table = claim->wrapper->table;
    uint64_t asked = lav_selection_hash(lav_hash_number(document->stamp, contested), &claim->wrapper->selection);
    bool known;
    LAV_TRY(lav_ledger_fit(ledger, table, document->location, asked, &known, &claim->fit, err));
    if (known || (assigner->out->undecided = assigner->job->only_looks)) return LAV_OK;
    LAV_TRY(probe_fit(assigner, contested, claim, err));
    return lav_ledger_add_fit(ledger, table, document->location, asked, claim->fit, err);
}

/* Choosing */

static bool fills(const LavWrapper *wrapper, const LavConcept *concept) {
    LAV_EACH (instance, wrapper->instances)
        if (LAV_CONTAINS(instance->concepts, concept)) return true;
    return false;
}

static bool fills_all_of(const LavWrapper *wrapper, const LavWrapper *other) {
    LAV_EACH (instance, other->instances) {
        LAV_EACH (concept, instance->concepts)
            if (!fills(wrapper, concept)) return false;
    }
    return true;
}

bool lav_fill_same_concepts(const LavWrapper *a, const LavWrapper *b) {
    return a == b || (fills_all_of(a, b) && fills_all_of(b, a));
}

/* Claims are in the order of their releases. */
static Claims same_release(Claims claims, Claim *claim) {
    Claim *first = claim, *end = claim;
    while (first > claims.items && first[-1].wrapper->release == claim->wrapper->release) first--;
    while (end < claims.items + claims.count && end->wrapper->release == claim->wrapper->release) end++;
    return (Claims){first, (size_t)(end - first)};
}

static void judge_release(Claims claims, Claim *claim) {
    Claims fellows = same_release(claims, claim);
    claim->release_fits = true;
    LAV_EACH (other, fellows) {
        if (!other.fit.fits) claim->release_fits = false;
        if (other.fit.stray) claim->release_strays = true;
        if (lav_fill_same_concepts(other.wrapper, claim->wrapper)) claim->score += other.fit.found;
    }
}

static bool is_better(const Claim *a, const Claim *b) {
    if (a->release_strays != b->release_strays) return b->release_strays;
    return a->score != b->score ? a->score > b->score : a->wrapper->release > b->wrapper->release;
}

/* Without a name, it reads the database's only table. */
static bool reads_all_tables_of(const Claim *claim, const Claim *other) {
    return !claim->tables.count || lav_count_shared_relations(other->tables, claim->tables) == other->tables.count;
}

static bool share_a_table(const Claim *a, const Claim *b) {
    return !a->tables.count || !b->tables.count || lav_count_shared_relations(a->tables, b->tables);
}

static bool is_beaten(Claims claims, const Claim *claim) {
    for (size_t i = claims.count; i-- > 0;) {
        const Claim *rival = &claims.items[i];
        if (rival->release_fits && is_better(rival, claim) && reads_all_tables_of(rival, claim) &&
            lav_fill_same_concepts(rival->wrapper, claim->wrapper))
            return true;
    }
    return false;
}

/* False if no release fits. */
static bool choose_readers(Claims claims) {
    bool chosen = false;
    for (size_t i = 0; i < claims.count; i++) judge_release(claims, &claims.items[i]);
    for (size_t i = 0; i < claims.count; i++) {
        Claim *claim = &claims.items[i];
        claim->reads = claim->release_fits && !is_beaten(claims, claim);
        chosen |= claim->reads;
    }
    return chosen;
}

static bool is_table_read(Claims claims, const Claim *claim) {
    for (size_t i = claims.count; i-- > 0;)
        if (claims.items[i].reads && share_a_table(&claims.items[i], claim)) return true;
    return false;
}

/* The newest claim to a table that is there, but whose rows no release would read. NULL if there is none. */
static Claim *find_stranded(Claims claims) {
    for (size_t i = claims.count; i-- > 0;) {
        Claim *claim = &claims.items[i];
        if (claim->tables.count && !claim->reads && !is_table_read(claims, claim)) return claim;
    }
    return NULL;
}

/* A release that was written for another format merely doesn't fit. Any other fault is the document's, even if a reader
 * stopped probing before it came to it. */
static bool is_excused(Claims claims, const Claim *claim) {
    bool other_language = lav_error_status(claim->fault) == LAV_ERR_SYNTAX;
    LAV_EACH (reader, claims) {
        bool other_format = !lav_same_text(reader.wrapper->selection.format, claim->wrapper->selection.format);
        if (reader.reads && (other_language || other_format)) return true;
    }
    return false;
}

/* The newest release has most to say about what the document should be. */
static LavStatus report_fault(Claims claims, LavError **err) {
    for (size_t i = claims.count; i-- > 0;) {
        Claim *claim = &claims.items[i];
        if (claim->fault && !is_excused(claims, claim)) return lav_error_hand_over(err, &claim->fault);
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

void lav_warn_of_overlaps(const LavAssignment *assignment, const LavMonitor *monitor) {
    LAV_EACH (overlap, assignment->overlaps) {
        lav_warn(monitor, LAV_ERR_MAPPING, LAV_IN_FILE(overlap.location),
                 "Map a key for that concept, or keep the releases apart with lav:when.",
                 "both %s and %s read this document, so each %s without a key counts twice", overlap.older->id.name,
                 overlap.newer->id.name, overlap.concept->id.name);
    }
}

/* Fallbacks */

/* The newest wrapper that doesn't fit the document, if that is newer than all that read it. */
static const LavWrapper *passed_over(Claims claims) {
    const LavWrapper *newer = NULL;
    for (size_t i = claims.count; i-- > 0 && !claims.items[i].reads;)
        if (!newer && !claims.items[i].fit.fits && !claims.items[i].fault) newer = claims.items[i].wrapper;
    return newer;
}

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

static LavStatus note_fallback(Assigner *assigner, const Claim *claim, const LavWrapper *newer, LavError **err) {
    LavFallback fallback = {claim->wrapper, newer, *claim->document};
    bool is_known = false;
    if (!newer || claim->wrapper->rdf) return LAV_OK;
    if (claim->wrapper->lists_ignores) LAV_TRY(knows_all_fields(assigner, &fallback, &is_known, err));
    if (!is_known && assigner->is_asked[claim->wrapper->index])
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

/* Sources */

static LavStatus fail_drift(Assigner *assigner, const LavReached *reached, LavError **err) {
    LavDrift drift;
    LavStatus st = lav_fail_drift(assigner->arena, reached, assigner->job->monitor, &drift, err);
    if (st == LAV_ERR_DRIFT && !LAV_PUSH(assigner->arena, &assigner->out->drifts, drift)) return lav_fail_nomem(err);
    return st;
}

static LavStatus fail_stranded(Assigner *assigner, const LavReached *reached, Claims claims, Claim *stranded,
                               LavError **err) {
    Claims release = same_release(claims, stranded);
    ptrdiff_t first = release.items - claims.items;
    LavReached part = {{reached->wrappers.items + first, release.count, release.count},
                       {reached->documents.items + first, release.count, release.count}};
    return fail_drift(assigner, &part, err);
}

static LavStatus settle(Assigner *assigner, const LavReached *reached, Claims claims, LavError **err) {
    bool contested = claims.items[0].wrapper->release != claims.items[claims.count - 1].wrapper->release;
    for (size_t i = 0; i < claims.count; i++) {
        Claim *claim = &claims.items[i];
        const char *records = claim->wrapper->selection.records;
        LAV_TRY(find_fit(assigner, contested, claim, err));
        if (assigner->out->undecided) return LAV_OK;
        if (contested && claim->fit.has_tables && records) claim->tables = lav_relations_of(assigner->arena, records);
    }
    bool chosen = choose_readers(claims);
    LAV_TRY(report_fault(claims, err));
    if (!chosen) return fail_drift(assigner, reached, err);
    Claim *stranded = find_stranded(claims);
    if (stranded) return fail_stranded(assigner, reached, claims, stranded, err);
    LAV_EACH (claim, claims) {
        if (!claim.reads) continue;
        const char *location = claim.document->location;
        if (claim.fit.stray == LAV_HEADER_UNENDED)
            return lav_fail(
                err, LAV_ERR_SOURCE, ((LavWhere){location, 1, 0}), "The file may be cut short; fetch or save it again.",
                "the file ends in its first line, which lacks columns that %s reads", claim.wrapper->id.name);
        LavStray stray = {location, .is_blank = claim.fit.stray == LAV_HEADER_BLANK};
        if (claim.fit.stray) LAV_PUSH(assigner->arena, &assigner->out->strays[claim.wrapper->index], stray);
        LAV_PUSH(assigner->arena, &assigner->out->documents[claim.wrapper->index], *claim.document);
        LAV_EACH (other, claims)
            if (other.reads && other.wrapper->release > claim.wrapper->release && share_a_table(&claim, &other))
                note_overlap(assigner, claim.wrapper, other.wrapper, location);
        LAV_TRY(note_fallback(assigner, &claim, passed_over(claims), err));
    }
    return lav_arena_status(assigner->arena, err);
}

static bool any_asked(const Assigner *assigner, LavWrappers wrappers) {
    LAV_EACH (wrapper, wrappers)
        if (assigner->is_asked[wrapper->index]) return true;
    return false;
}

/* `room` has a claim for each of the source's wrappers. */
static LavStatus assign_document(Assigner *assigner, const LavReached *reached, Claim *room, LavError **err) {
    if (!any_asked(assigner, reached->wrappers)) return LAV_OK;
    Claims claims = {room, reached->wrappers.count};
    LAV_EACH (wrapper, reached->wrappers)
        room[wrapper_index] = (Claim){.wrapper = wrapper, .document = &reached->documents.items[wrapper_index]};
    assigner->out->reached++;
    LavStatus st = settle(assigner, reached, claims, err);
    LAV_EACH (claim, claims) lav_error_free(claim.fault);
    return st;
}

static LavStatus assign_source(Assigner *assigner, const LavSource *source, LavError **err) {
    if (!any_asked(assigner, source->wrappers)) return LAV_OK;
    Claim *room = LAV_NEW_ARRAY(assigner->arena, Claim, source->wrappers.count);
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
