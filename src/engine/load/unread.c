#include "engine/load/unread.h"

#include "base/words.h"
#include "engine/load/track.h"

enum { MOST_LISTED = 20, FIRST_RECORDS = 1000 };

/* What a release knows */

static bool reads_with(const LavWrapper *wrapper, const LavWrapper *other) {
    if (other->release != wrapper->release || !lav_same_text(other->selection.member, wrapper->selection.member))
        return false;
    LAV_EACH (location, wrapper->locations) {
        LAV_EACH (another, other->locations)
            if (other != wrapper && lav_same_text(location.text, another.text)) return true;
    }
    return false;
}

static void add_ignored(LavArena *arena, LavPathLanguage language, const LavWrapper *wrapper, LavTracks *known) {
    size_t first = known->count;
    LAV_EACH (path, wrapper->ignores) lav_tracks_add(arena, language, wrapper->selection.records, path, known);
    for (size_t i = first; i < known->count; i++) known->items[i].takes_below = true;
}

static void add_known(LavArena *arena, LavPathLanguage language, const LavWrapper *wrapper, LavTracks *known) {
    LAV_EACH (field, wrapper->selection.fields)
        lav_tracks_add(arena, language, wrapper->selection.records, field.path, known);
    add_ignored(arena, language, wrapper, known);
}

static uint64_t hash_known(uint64_t hash, const LavWrapper *wrapper) {
    LAV_EACH (path, wrapper->ignores) hash = lav_hash(hash, lav_str(path));
    return lav_selection_hash(hash, &wrapper->selection);
}

uint64_t lav_unread_hash(uint64_t seed, const LavWrapper *wrapper, const LavWrapper *newer) {
    uint64_t hash = hash_known(seed, wrapper);
    LAV_EACH (other, wrapper->source->wrappers)
        if (reads_with(wrapper, other)) hash = hash_known(hash, other);
    return newer ? hash_known(hash, newer) : hash;
}

/* What the document has */

static LavStatus survey(LavArena *arena, LavSelection selection, const LavDocument *document, const LavMonitor *monitor,
                        LavPathLanguage *language, LavUnread *all, LavError **err) {
    LavProbe probe;
    LAV_TRY(lav_source_probe(arena, document, &selection, false, &(LavMonitor){.outer = monitor}, &probe, err));
    if (!probe.has_records_path) return LAV_OK;
    *language = probe.language;
    LavStatus st = lav_source_all_fields(arena, document, &selection, monitor, &all->paths, NULL);
    if (st == LAV_OK) return LAV_OK;
    LAV_TRY(st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : lav_check_interrupt(monitor, err));
    all->is_partial = true;
    selection.surveyed = FIRST_RECORDS;
    st = lav_source_all_fields(arena, document, &selection, monitor, &all->paths, NULL);
    if (st == LAV_ERR_NOMEM) return lav_fail_nomem(err);
    return st == LAV_OK ? LAV_OK : lav_source_unread_fields(arena, document, &selection, &all->paths, err);
}

typedef struct {
    LavArena *arena, *scratch;
    LavPathLanguage language;
    const char *records;
    LavTracks known;
    LavMap listed;
} Sieve;

/* The name under which the field is unread, in `scratch`; NULL if it is known. */
static const char *sift(Sieve *sieve, const char *path) {
    if (lav_same_text(path, "~") || (sieve->language == LAV_PATHS_COLUMNS && lav_same_text(path, "@"))) return NULL;
    lav_arena_reset(sieve->scratch);
    LavTrack field = lav_track_of_field(sieve->scratch, sieve->language, sieve->records, path);
    LAV_EACH (track, sieve->known)
        if (lav_track_covers(sieve->scratch, &track, &field)) return NULL;
    const char *general = sieve->language == LAV_PATHS_JSON ? lav_track_generalise(sieve->scratch, &field) : NULL;
    return general ? general : path;
}

static LavStatus find_unread(LavArena *arena, Sieve *sieve, const LavWrapper *wrapper, const LavWrapper *newer,
                             const LavDocument *document, const LavMonitor *monitor, LavUnread *out, LavError **err) {
    LavUnread all = {0};
    LAV_TRY(survey(sieve->arena, wrapper->selection, document, monitor, &sieve->language, &all, err));
    if (!all.paths.count) return LAV_OK;
    add_known(sieve->arena, sieve->language, wrapper, &sieve->known);
    LAV_EACH (other, wrapper->source->wrappers)
        if (reads_with(wrapper, other)) add_known(sieve->arena, sieve->language, other, &sieve->known);
    if (newer) add_ignored(sieve->arena, sieve->language, newer, &sieve->known);

    out->is_partial = all.is_partial;
    LAV_EACH (path, all.paths) {
        LAV_TRY(lav_check_interrupt(monitor, err));
        const char *name = sift(sieve, path);
        if (!name || lav_map_get(&sieve->listed, lav_str(name)) || !(name = lav_strdup(arena, name))) continue;
        lav_map_put(sieve->arena, &sieve->listed, lav_str(name), name);
        LAV_PUSH(arena, &out->paths, name);
    }
    LAV_TRY(lav_arena_status(sieve->arena, err));
    LAV_TRY(lav_arena_status(sieve->scratch, err));
    return lav_arena_status(arena, err);
}

LavStatus lav_unread_in(LavArena *arena, const LavWrapper *wrapper, const LavWrapper *newer,
                        const LavDocument *document, const LavMonitor *monitor, LavUnread *out, LavError **err) {
    *out = (LavUnread){0};
    if (wrapper->rdf) return LAV_OK;
    Sieve sieve = {.arena = lav_arena_new(), .scratch = lav_arena_new(), .records = wrapper->selection.records};
    LavStatus st = sieve.arena && sieve.scratch
                       ? find_unread(arena, &sieve, wrapper, newer, document, monitor, out, err)
                       : lav_fail_nomem(err);
    lav_arena_free(sieve.scratch);
    lav_arena_free(sieve.arena);
    return st;
}

const char *lav_list_fields(LavArena *arena, LavTexts paths) {
    return paths.count ? lav_first_of(arena, paths, MOST_LISTED) : "none";
}
