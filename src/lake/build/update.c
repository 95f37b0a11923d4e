#include "lake/build/update.h"

#include <dirent.h>
#include <unistd.h>

#include "base/file.h"
#include "base/lock.h"
#include "lake/build/intake.h"
#include "lake/meaning/vectors.h"
#include "lake/read/collector.h"

enum { MOST_SMALL_SHARDS = 8, MUCH_TO_READ = 32 << 20 };

typedef struct {
    uint64_t live; /* the weight of its tables that stay */
    bool is_dropped;
    uint32_t number; /* in the new manifest */
} Fate;

/* A file's entries in the old manifest. */
typedef struct {
    uint32_t first, end;
} Span;

typedef struct {
    LavArena *arena;
    LavUpdateOptions opts;
    LavLake old;
    LavListing listing;
    LavIntake intake;
    Span *spans; /* for each of its files */
    Fate *fates; /* for each old shard */
    LavManifest manifest;
    LavLakeChanges *changes;
} Update;

static const LavEntryFacts *facts_of(const Update *u, uint32_t entry) {
    return &u->old.manifest.entries.items[entry].facts;
}

/* What has changed */

static void tell_of_damage(const LavLake *old) {
    LavStoredState state = old->state == LAV_STORED_ABSENT ? LAV_STORED_SOUND : old->state;
    for (size_t i = 0; i < old->shards.count && state == LAV_STORED_SOUND; i++) state = old->shards.items[i].state;
    if (state == LAV_STORED_SOUND) return;
    lav_warn(old->monitor, LAV_ERR_IO, LAV_IN_FILE(old->place.home), NULL, "the index %s, so it is being rebuilt",
             state == LAV_STORED_OUTDATED ? "is of another version, or damaged" : "is damaged");
}

/* Moves `*next` past the entries up to those of `path`. With NULL, past all. */
static Span take_entries(Update *u, const char *path, uint32_t *next) {
    size_t count = u->old.manifest.entries.count;
    while (*next < count) {
        const char *known = lav_lake_entry(&u->old, *next).path;
        int order = path ? strcmp(known, path) : -1;
        if (order > 0) break;
        Span span = {*next, *next};
        while (span.end < count && lav_same_text(lav_lake_entry(&u->old, span.end).path, known)) span.end++;
        *next = span.end;
        if (!order) return span;
        u->changes->removed++;
    }
    return (Span){0};
}

static bool may_read_otherwise(const Update *u, const LavEntryFacts *facts) {
    if (facts->state == LAV_ENTRY_PARTIAL) return u->manifest.most_values > u->old.manifest.most_values;
    return facts->state == LAV_ENTRY_SKIPPED && facts->may_recover && u->opts.is_thorough;
}

static void compare_files(Update *u) {
    uint32_t next = 0;
    LAV_EACH (listed, u->listing.files) {
        Span span = u->spans[listed_index] = take_entries(u, listed.path, &next);
        bool is_new = span.first == span.end, is_changed = !is_new && facts_of(u, span.first)->stamp != listed.stamp;
        LavIntakeFile file = {listed, .is_wanted = is_new || is_changed || u->opts.starts_afresh};
        for (uint32_t i = span.first; i < span.end; i++) file.is_wanted |= may_read_otherwise(u, facts_of(u, i));
        ++*(is_new ? &u->changes->added : is_changed ? &u->changes->changed : &u->changes->unchanged);
        LAV_PUSH(u->arena, &u->intake.files, file);
    }
    take_entries(u, NULL, &next);
}

/* Which shards stay */

static void weigh_shards(Update *u) {
    for (size_t i = 0; i < u->old.shards.count; i++) u->fates[i].live = 0;
    LAV_EACH (file, u->intake.files) {
        for (uint32_t i = u->spans[file_index].first; !file.is_wanted && i < u->spans[file_index].end; i++)
            if (lav_lake_has_table(&u->old, i)) u->fates[facts_of(u, i)->shard].live += facts_of(u, i)->weight;
    }
}

/* NULL if there is none. */
static Fate *smallest_shard(const Update *u, size_t *count) {
    Fate *smallest = NULL;
    *count = 0;
    for (Fate *fate = u->fates; fate < u->fates + u->old.shards.count; fate++) {
        if (fate->is_dropped || 2 * fate->live >= u->intake.full_shard) continue;
        if (!smallest || fate->live < smallest->live) smallest = fate;
        ++*count;
    }
    return smallest;
}

/* Beyond the first, a shard is taken only if the others weigh half as much. So a file is read again but a few times
 * while the lake doubles. */
static void drop_small_shards(Update *u) {
    size_t count;
    Fate *fate = smallest_shard(u, &count);
    if (count < MOST_SMALL_SHARDS) return;
    for (uint64_t taken = 0; fate && (count + 1 >= MOST_SMALL_SHARDS || fate->live <= 2 * taken);) {
        fate->is_dropped = true;
        taken += fate->live;
        fate = smallest_shard(u, &count);
    }
}

static void choose_shards(Update *u) {
    const LavLakeChanges *changes = u->changes;
    weigh_shards(u);
    LAV_EACH (shard, u->old.manifest.shards) {
        Fate *fate = &u->fates[shard_index];
        fate->is_dropped = u->old.shards.items[shard_index].state != LAV_STORED_SOUND || 2 * fate->live < shard.weight;
    }
    if (changes->added || changes->changed) drop_small_shards(u);
    for (size_t file = 0; file < u->intake.files.count; file++) {
        for (uint32_t i = u->spans[file].first; i < u->spans[file].end; i++)
            if (lav_lake_has_table(&u->old, i) && u->fates[facts_of(u, i)->shard].is_dropped)
                u->intake.files.items[file].is_wanted = true;
    }
    LAV_EACH (shard, u->old.manifest.shards) {
        u->fates[shard_index].number = (uint32_t)u->manifest.shards.count;
        if (!u->fates[shard_index].is_dropped) LAV_PUSH(u->arena, &u->manifest.shards, shard);
    }
}

static LavStatus plan(Update *u, LavError **err) {
    LAV_TRY(lav_lake_load(&u->old, !u->opts.is_thorough, err));
    u->manifest.most_values = u->opts.most_values           ? u->opts.most_values
                              : u->old.manifest.most_values ? u->old.manifest.most_values
                                                            : LAV_USUAL_MOST_VALUES;
    u->intake = (LavIntake){u->arena,
                            u->old.place,
                            u->old.monitor,
                            u->manifest.most_values,
                            u->opts.full_shard ? u->opts.full_shard : LAV_FULL_SHARD,
                            .manifest = &u->manifest};
    LAV_TRY(lav_lake_list(u->arena, u->old.place, u->old.monitor, &u->listing, err));
    u->spans = LAV_NEW_ARRAY(u->arena, Span, u->listing.files.count);
    u->fates = LAV_NEW_ARRAY(u->arena, Fate, u->old.shards.count);
    LAV_TRY(lav_arena_status(u->arena, err));
    compare_files(u);
    LAV_TRY(lav_arena_status(u->arena, err));
    choose_shards(u);
    return lav_arena_status(u->arena, err);
}

/* Writing */

static bool is_in_use(const char *name, const LavManifest *manifest) {
    enum { ID_DIGITS = 16 };
    if (lav_starts_with(name, LAV_UNFINISHED)) return false;
    if (strspn(name, "0123456789abcdef") != ID_DIGITS || name[ID_DIGITS] != '.') return true;
    LAV_EACH (shard, manifest->shards)
        if (shard.id == strtoull(name, NULL, 16)) return true;
    return false;
}

/* A shard or the manifest has been checked already. */
static bool is_spoilt(const Update *u, const char *name) {
    if (!u->opts.is_thorough || lav_ends_with(name, ".shard") || lav_same_text(name, LAV_MANIFEST_FILE)) return false;
    if (u->opts.starts_afresh && lav_starts_with(name, LAV_VECTORS_FILE)) return true;
    return lav_sections_are_damaged(lav_path_join(u->arena, u->old.place.home, name));
}

/* Removes dead shards with what was made from them, and what a killed process left. Searches that have them mapped
 * carry on. */
static void sweep(const Update *u, const LavManifest *manifest) {
    DIR *folder = opendir(u->old.place.home);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (!is_in_use(entry->d_name, manifest) || is_spoilt(u, entry->d_name))
            unlinkat(dirfd(folder), entry->d_name, 0);
    if (folder) closedir(folder);
}

static void add_entries(Update *u, size_t file) {
    LAV_EACH (entry, u->intake.files.items[file].entries) lav_manifest_add_entry(u->arena, &u->manifest, entry);
    for (uint32_t i = u->spans[file].first; !u->intake.files.items[file].is_wanted && i < u->spans[file].end; i++) {
        LavLakeEntry entry = lav_lake_entry(&u->old, i);
        if (lav_lake_has_table(&u->old, i)) entry.facts.shard = u->fates[entry.facts.shard].number;
        lav_manifest_add_entry(u->arena, &u->manifest, &entry);
    }
}

static LavStatus commit(Update *u, bool has_news, LavError **err) {
    LAV_TRY(lav_take_in(&u->intake, err));
    u->manifest.id = has_news ? lav_fresh_id() : u->old.manifest.id;
    LAV_EACH (folder, u->listing.folders) lav_manifest_add_folder(u->arena, &u->manifest, folder.path, folder.stamp);
    for (size_t file = 0; file < u->intake.files.count; file++) add_entries(u, file);
    return lav_manifest_write(u->arena, u->old.place.home, &u->manifest, u->old.monitor, err);
}

static bool has_news(const Update *u) {
    LAV_EACH (file, u->intake.files)
        if (file.is_wanted) return true;
    return u->changes->removed || !lav_lake_is_sound(&u->old);
}

static LavStatus update(Update *u, LavLake *lake, LavError **err) {
    const char *home = lake->place.home;
    LAV_TRY(lav_lock_folder(u->arena, home, LAV_LOCK_EXCLUSIVE, lake->monitor, err));
    LAV_TRY(plan(u, err));
    tell_of_damage(&u->old);
    /* Where only folders have changed, an index that can't be written to is still right. */
    bool is_changed = has_news(u);
    if (is_changed || access(home, W_OK) == 0) {
        LavStatus st = commit(u, is_changed, err);
        sweep(u, st == LAV_OK ? &u->manifest : &u->old.manifest);
        LAV_TRY(st);
    }
    LAV_TRY(lav_lake_load(lake, true, err));
    if (lav_lake_is_sound(lake)) return LAV_OK;
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(home), "Check the disk.",
                    "the index is damaged as soon as it is written");
}

/* It takes no lock, so that it needn't wait for another's long update either. */
static LavStatus weigh_update(Update *u, LavLake *lake, LavError **err) {
    uint64_t bytes = 0;
    LAV_TRY(plan(u, err));
    LAV_EACH (file, u->intake.files) bytes += file.is_wanted ? file.listed.size : 0;
    u->changes->are_put_off = bytes > MUCH_TO_READ && lav_lake_is_sound(lake);
    return LAV_OK;
}

static LavStatus run(LavStatus (*job)(Update *, LavLake *, LavError **), LavLake *lake, LavUpdateOptions opts,
                     LavLakeChanges *changes, LavError **err) {
    LavArena *arena = lav_arena_new();
    Update u = {arena, opts, .old = {.arena = arena, .monitor = lake->monitor, .place = lake->place},
                .changes = changes};
    *changes = (LavLakeChanges){0};
    LavStatus st = arena ? job(&u, lake, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    lav_progress(lake->monitor, NULL, 0, 0);
    return st;
}

LavStatus lav_lake_update(LavLake *lake, LavUpdateOptions opts, LavLakeChanges *changes, LavError **err) {
    if (opts.is_hurried) LAV_TRY(run(weigh_update, lake, opts, changes, err));
    return opts.is_hurried && changes->are_put_off ? LAV_OK : run(update, lake, opts, changes, err);
}
