#include "lake/store/manifest.h"

#include "base/file.h"

static LavSectionFile file_in(LavArena *arena, const char *home) {
    static const LavSection sections[] = {
        LAV_LIST_SECTION(LavManifest, entries),      LAV_LIST_SECTION(LavManifest, folders),
        LAV_LIST_SECTION(LavManifest, shards),       LAV_LIST_SECTION(LavManifest, texts),
        LAV_PLAIN_SECTION(LavManifest, most_values), LAV_PLAIN_SECTION(LavManifest, id),
    };
    return (LavSectionFile){lav_path_join(arena, home, LAV_MANIFEST_FILE), sections, LAV_COUNT(sections), 0};
}

/* Reading */

/* A lake may come with an index from elsewhere. None of its stamps will fit, so this is all of it that is read. */
static bool stays_in_bounds(const LavManifest *manifest) {
    size_t end = manifest->texts.count;
    if (!end || manifest->texts.items[end - 1] || !manifest->folders.count) return false;
    for (size_t i = 0; i < manifest->entries.count; i++) {
        const LavStoredEntry *it = &manifest->entries.items[i];
        if (it->name >= end || it->path >= end || it->member >= end || it->records >= end || it->note >= end)
            return false;
        if (it->facts.state > LAV_ENTRY_SKIPPED) return false;
        if (it->facts.state != LAV_ENTRY_SKIPPED && it->facts.shard >= manifest->shards.count) return false;
    }
    LAV_EACH (folder, manifest->folders)
        if (folder.path >= end) return false;
    return true;
}

LavStatus lav_manifest_map(LavArena *arena, const char *home, LavManifest *out, LavStoredState *state, LavError **err) {
    LAV_TRY(lav_sections_map(arena, file_in(arena, home), false, out, state, err));
    if (*state == LAV_STORED_SOUND && !stays_in_bounds(out)) *state = LAV_STORED_DAMAGED;
    if (*state != LAV_STORED_SOUND) *out = (LavManifest){0};
    return LAV_OK;
}

static const char *text_or_none(const LavManifest *manifest, uint32_t start) {
    return start ? manifest->texts.items + start : NULL;
}

LavLakeEntry lav_manifest_entry(const LavManifest *manifest, size_t index) {
    const LavStoredEntry *stored = &manifest->entries.items[index];
    return (LavLakeEntry){.name = manifest->texts.items + stored->name,
                          .path = manifest->texts.items + stored->path,
                          .member = text_or_none(manifest, stored->member),
                          .records = text_or_none(manifest, stored->records),
                          .note = text_or_none(manifest, stored->note),
                          .facts = stored->facts};
}

/* Writing */

static uint32_t add_text(LavArena *arena, LavManifest *manifest, const char *text) {
    if (!manifest->texts.count) LAV_PUSH(arena, &manifest->texts, '\0');
    if (!text) return 0;
    size_t start = manifest->texts.count;
    do LAV_PUSH(arena, &manifest->texts, *text);
    while (*text++);
    if (manifest->texts.count > UINT32_MAX) lav_arena_fail(arena);
    return (uint32_t)start;
}

void lav_manifest_add_entry(LavArena *arena, LavManifest *manifest, const LavLakeEntry *entry) {
    LavStoredEntry stored = {.path = add_text(arena, manifest, entry->path), .facts = entry->facts};
    stored.name = lav_same_text(entry->name, entry->path) ? stored.path : add_text(arena, manifest, entry->name);
    stored.member = add_text(arena, manifest, entry->member);
    stored.records = add_text(arena, manifest, entry->records);
    stored.note = add_text(arena, manifest, entry->note);
    LAV_PUSH(arena, &manifest->entries, stored);
}

void lav_manifest_add_folder(LavArena *arena, LavManifest *manifest, const char *path, uint64_t stamp) {
    LAV_PUSH(arena, &manifest->folders, (LavStoredFolder){stamp, add_text(arena, manifest, path)});
}

LavStatus lav_manifest_write(LavArena *arena, const char *home, const LavManifest *manifest, const LavMonitor *monitor,
                             LavError **err) {
    LAV_TRY(lav_arena_status(arena, err));
    return lav_sections_write(file_in(arena, home), manifest, monitor, err);
}
