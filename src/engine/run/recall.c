#include "engine/run/recall.h"

#include "base/file.h"
#include "base/overhear.h"
#include "engine/load/shelf.h"
#include "source/local.h"

static LavNotes *notes_of(const LavMerging *m) {
    return m->model->is_view ? NULL : lav_cache_notes(m->cache);
}

/* Documents */

typedef struct {
    LavArena *arena;
    const LavFetched *fetched;
    LavMap searched; /* releases often share a glob */
    uint64_t hash, bytes;
    bool misses_some;
} Stamper;

static void add_document(Stamper *s, const LavDocument *document) {
    s->hash = lav_hash(lav_hash_number(s->hash, document->stamp), lav_str(document->location));
    s->bytes += document->size;
}

/* Most locations are the path of one file, and need no search. */
static bool add_plain_file(Stamper *s, const LavWrapper *wrapper, LavLocation location) {
    if (strpbrk(location.text, "$:")) return false;
    LavDocument file = {.location = lav_path_join(s->arena, wrapper->folder, location.text)};
    if (!file.location || lav_local_stamp(&file, NULL) != LAV_OK) return false;
    add_document(s, &file);
    return true;
}

static void add_matches(Stamper *s, const LavWrapper *wrapper, LavLocation location) {
    LavStr key = LAV_NOTE_KEY(s->arena, wrapper->folder, lav_str(location.text));
    if (!key.data || lav_map_get(&s->searched, key)) return;
    lav_map_put(s->arena, &s->searched, key, wrapper);
    LavDocuments documents = {0};
    LavStatus st = lav_source_locate(s->arena, location.text, wrapper->folder, location.where, &documents, NULL);
    s->hash = lav_hash_number(s->hash, st);
    s->misses_some |= st != LAV_OK;
    LAV_EACH (document, documents) add_document(s, &document);
}

static void add_locations(Stamper *s, const LavWrapper *wrapper) {
    LAV_EACH (location, wrapper->locations) {
        const LavDocument *copy = lav_fetched_at(s->fetched, wrapper, location_index).document;
        s->hash = lav_hash_number(s->hash, copy != NULL);
        if (copy) {
            add_document(s, copy);
        } else if (location.is_command) {
            s->misses_some = true;
        } else if (!add_plain_file(s, wrapper, location)) {
            add_matches(s, wrapper, location);
        }
    }
}

/* The hash differs whenever their documents do. Which release reads one is decided among all of a source's wrappers. */
static Stamper stamp_documents(LavArena *arena, LavWrappers wrappers, const LavFetched *fetched) {
    Stamper s = {arena, fetched, .hash = 0};
    const LavSource *last = NULL;
    LAV_EACH (asked, wrappers) {
        if (asked->source == last) continue;
        last = asked->source;
        LAV_EACH (wrapper, last->wrappers) add_locations(&s, wrapper);
    }
    return s;
}

bool lav_documents_fit_in(LavArena *arena, LavWrappers wrappers, const LavFetched *fetched, uint64_t bytes) {
    Stamper all = stamp_documents(arena, wrappers, fetched);
    return !all.misses_some && all.bytes <= bytes;
}

/* Snapshots */

typedef struct {
    uint64_t stamp;
    LavSnapshot *snapshots;
    LavWarnings warnings;
} Loaded;

static LavStatus load(const LavMerging *m, LavArena *arena, LavWrappers wrappers, const LavFetched *fetched,
                      Loaded *loaded, LavError **err) {
    LavListener listener;
    lav_overhear(&listener, arena, lav_cache_monitor(m->cache));
    lav_cache_set_monitor(m->cache, &listener.monitor);
    LavStatus st = lav_snapshots_update(arena, m->cache, m->model, wrappers, fetched, false, loaded->snapshots, err);
    lav_cache_set_monitor(m->cache, listener.monitor.outer);
    loaded->warnings = listener.warnings;
    return st;
}

/* A note costs two more looks at each document, which a command that asks only once would pay for nothing. */
static bool is_worth_a_note(const LavMerging *m, LavNotes *notes, LavWrappers wrappers) {
    enum { FEW = 100 };
    LavStr key = LAV_NOTE_KEY(m->arena, "asked for many", LAV_BYTES_OF(m->model));
    if (wrappers.count <= FEW || lav_note_find(notes, key)) return true;
    lav_note_add(notes, key, m->model);
    return false;
}

LavStatus lav_recall_snapshots(const LavMerging *m, LavWrappers wrappers, const LavFetched *fetched, LavSnapshot *out,
                               LavError **err) {
    LavNotes *notes = wrappers.count ? notes_of(m) : NULL;
    if (!notes || !is_worth_a_note(m, notes, wrappers))
        return lav_snapshots_update(m->arena, m->cache, m->model, wrappers, fetched, false, out, err);
    LavStr key = LAV_NOTE_KEY(m->arena, "snapshots", LAV_BYTES_OF_LIST(wrappers));
    uint64_t stamp = stamp_documents(m->arena, wrappers, fetched).hash;
    LAV_TRY(lav_arena_status(m->arena, err));
    Loaded *loaded = lav_note_find(notes, key);
    if (loaded && loaded->stamp == stamp && (!loaded->snapshots[0].is_earlier || lav_cache_passes_writer(m->cache))) {
        lav_warn_again(lav_cache_monitor(m->cache), loaded->warnings);
    } else {
        Loaded fresh = {stamp, .snapshots = LAV_NEW_ARRAY(notes->arena, LavSnapshot, wrappers.count)};
        if (!fresh.snapshots || !(loaded = lav_memdup(notes->arena, &fresh, sizeof fresh))) return lav_fail_nomem(err);
        LAV_TRY(load(m, notes->arena, wrappers, fetched, loaded, err));
        if (stamp == stamp_documents(m->arena, wrappers, fetched).hash) lav_note_add(notes, key, loaded);
    }
    memcpy(out, loaded->snapshots, wrappers.count * sizeof *out);
    return lav_arena_status(m->arena, err);
}

/* What is derived from them. In one state of the cache, their facts depend on no document. */

LavStatus lav_recall_merges(const LavMerging *m, LavWrappers loaded, LavProperties properties, LavProperties *unmerged,
                            LavError **err) {
    LavNotes *notes = properties.count ? notes_of(m) : NULL;
    if (!notes) return lav_merges_find(m, properties, unmerged, err);
    LavStr key = LAV_NOTE_KEY(m->arena, "merges", LAV_BYTES_OF(m->conflicts), LAV_BYTES_OF(m->provenance),
                              LAV_BYTES_OF_LIST(loaded), LAV_BYTES_OF_LIST(properties));
    const LavMergedProperty **merged = lav_note_find(notes, key);
    if (merged) {
        LAV_EACH (property, properties) m->facts->merged[property->index] = merged[property_index];
        return LAV_OK;
    }
    LavMerging noting = *m;
    noting.arena = notes->arena;
    LAV_TRY(lav_merges_find(&noting, properties, unmerged, err));
    if (unmerged->count || !(merged = LAV_NEW_ARRAY(notes->arena, const LavMergedProperty *, properties.count)))
        return LAV_OK;
    LAV_EACH (property, properties) merged[property_index] = m->facts->merged[property->index];
    lav_note_add(notes, key, (const void *)merged);
    return LAV_OK;
}

LavStatus lav_recall_rdf_table(const LavMerging *m, LavRdfTable which, bool *is_current, LavError **err) {
    LavNotes *notes = notes_of(m);
    if (!notes) return lav_rdf_table_is_current(m, which, is_current, err);
    LavStr key = LAV_NOTE_KEY(m->arena, "RDF table", LAV_BYTES_OF(m->model), LAV_BYTES_OF(which));
    if ((*is_current = lav_note_find(notes, key))) return LAV_OK;
    LAV_TRY(lav_rdf_table_is_current(m, which, is_current, err));
    if (*is_current) lav_note_add(notes, key, m->model);
    return LAV_OK;
}

LavStatus lav_recall_rdf_facts(const LavMerging *m, const LavRdfFacts **out, LavError **err) {
    LavNotes *notes = notes_of(m);
    if (!notes) return lav_rdf_facts_read(m, out, err);
    LavStr key = LAV_NOTE_KEY(m->arena, "RDF facts", LAV_BYTES_OF(m->model));
    if ((*out = lav_note_find(notes, key))) return LAV_OK;
    LavMerging noting = *m;
    noting.arena = notes->arena;
    LAV_TRY(lav_rdf_facts_read(&noting, out, err));
    lav_note_add(notes, key, *out);
    return LAV_OK;
}
