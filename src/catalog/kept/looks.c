/* All that a model depends on, but for the program. */
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/file.h"
#include "catalog/kept/kept.h"
#include "source/local.h"

/* Listing thousands of folders would take longer than all the rest, so each has a stamp. That changes with the data
 * files too, and so it only spares the listing. Zero if a change might leave it as it is. */
static uint64_t folder_stamp(const char *path) {
    enum { FINE_TICK = 20, COARSE_TICK = 2 * LAV_SECOND + FINE_TICK, NS_A_MILLISECOND = 1000000 };
    struct stat info;
    if (stat(path, &info) != 0) return 0;
    int64_t age = lav_wall_time() - (info.st_ctim.tv_sec * LAV_SECOND + info.st_ctim.tv_nsec / NS_A_MILLISECOND);
    uint64_t traits[] = {info.st_ino, (uint64_t)info.st_ctim.tv_sec, (uint64_t)info.st_ctim.tv_nsec};
    bool has_settled = age > (info.st_ctim.tv_nsec ? FINE_TICK : COARSE_TICK);
    return has_settled ? lav_hash(0, (LavStr){(const char *)traits, sizeof traits}) : 0;
}

typedef struct {
    uint64_t hash; /* of the names of those that matter, in any order */
    LavTexts folders;
    bool has_links; /* which may come to lead elsewhere while the folder stays as it is */
} Entries;

static Entries entries_of(LavArena *arena, const char *path) {
    Entries entries = {0};
    struct dirent **all;
    int count = scandir(path, &all, NULL, NULL);
    if (count < 0) return (Entries){.hash = (uint64_t)errno};
    for (int i = 0; i < count; free(all[i++])) {
        const char *name = all[i]->d_name;
        if (*name == '.') continue;
        const char *inner = all[i]->d_type == DT_REG ? NULL : lav_path_join(arena, path, name);
        bool is_folder = lav_is_folder(inner);
        if (is_folder) LAV_PUSH(arena, &entries.folders, inner);
        if (is_folder || lav_may_hold_rdf(name)) entries.hash += lav_hash(is_folder, lav_str(name));
        entries.has_links |= inner && all[i]->d_type != DT_DIR;
    }
    free((void *)all);
    return entries;
}

static uint64_t documents_at(LavArena *arena, LavLook look) {
    uint64_t hash = 0;
    LavDocuments documents = {0};
    LavStatus st = lav_source_locate(arena, look.text, look.folder, LAV_NOWHERE, &documents, NULL);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(arena);
    LAV_EACH (document, documents) {
        hash = lav_hash(hash, lav_str(document.location));
        if (look.kind == LAV_LOOK_AT_CONTENTS) hash = lav_hash_number(hash, document.stamp);
    }
    return lav_hash_number(hash, st);
}

static uint64_t what_is_seen(LavArena *arena, LavLook look) {
    LavDocument file = {.location = look.text};
    if (look.kind == LAV_LOOK_AT_FOLDER) return entries_of(arena, look.text).hash;
    if (look.kind != LAV_LOOK_AT_FILE) return documents_at(arena, look);
    return lav_local_stamp(&file, NULL) == LAV_OK ? file.stamp : 0;
}

bool lav_looks_hold(LavArena *arena, LavLooks looks) {
    LAV_EACH (look, looks) {
        bool is_untouched = look.stamp && look.stamp == folder_stamp(look.text);
        if (!is_untouched && (what_is_seen(arena, look) != look.seen || (look.kind == LAV_LOOK_AT_FILE && !look.seen)))
            return false;
    }
    return true;
}

void lav_note_look(LavBuild *b, LavLookKind kind, const char *folder, const char *text) {
    LavLook look = {kind, folder, .text = text};
    if (!b->will_be_kept) return;
    look.seen = what_is_seen(b->arena, look);
    LAV_PUSH(b->arena, &b->looks, look);
}

void lav_note_folders(LavBuild *b, const char *path) {
    if (!b->will_be_kept || !path) return;
    uint64_t stamp = folder_stamp(path);
    Entries entries = entries_of(b->arena, path);
    LavLook look = {LAV_LOOK_AT_FOLDER, .text = path, .seen = entries.hash, .stamp = entries.has_links ? 0 : stamp};
    LAV_PUSH(b->arena, &b->looks, look);
    LAV_EACH (inner, entries.folders) lav_note_folders(b, inner);
}
