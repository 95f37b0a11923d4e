#include "engine/load/kept.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "catalog/folder.h"
#include "catalog/frozen.h"

/* Raise it when the frozen form changes. */
enum { FORMAT = 1 };

static const char *path_in(LavArena *arena, const char *folder, const LavWrapper *wrapper, LavKeptKind kind) {
    static const char *const kinds[] = {
        [LAV_KEPT_ASIDE] = "aside", [LAV_KEPT_APPROVED] = "approved", [LAV_KEPT_DOUBTED] = "doubted"};
    const char *name = lav_state_name(arena, wrapper->id.name, lav_hash(0, lav_str(wrapper->id.iri)));
    return name && folder ? lav_format(arena, "%s/%s.%s.lavrows", folder, name, kinds[kind]) : NULL;
}

/* A part's request is its document's stamp, and its validators are the fingerprint and the time. */

static uint64_t number_in(const char *text) {
    return text ? strtoull(text, NULL, 10) : 0;
}

static LavKeptRows rows_of(const LavPart *part) {
    return (LavKeptRows){part->document.location, part->request, number_in(part->etag),
                         (int64_t)number_in(part->modified), part->document};
}

LavStatus lav_kept_add(LavTranscript *lines, LavKeptRows kept, LavError **err) {
    LavArena *arena = lines->copy->arena;
    LavPart part = {.document = kept.rows,
                    .request = kept.stamp,
                    .etag = lav_format(arena, "%llu", (unsigned long long)kept.fingerprint),
                    .modified = lav_format(arena, "%lld", (long long)kept.time)};
    if (kept.rows.extent) part.extent = *kept.rows.extent;
    part.document.location = kept.location;
    part.document.file = lav_format(arena, "rows%s", lav_frozen_extension(lines->wrapper));
    return lav_copy_add(lines->copy, part, err);
}

LavStatus lav_kept_open(LavArena *arena, const char *root, const LavWrapper *wrapper, LavKeptKind kind, LavKept *out,
                        LavError **err) {
    const char *folder;
    LavCopy *copy = NULL;
    *out = (LavKept){0};
    LAV_TRY(lav_find_state_folder(arena, root, &folder, err));
    if (folder) LAV_TRY(lav_copy_open(arena, path_in(arena, folder, wrapper, kind), &copy, err));
    if (!(out->exists = copy != NULL)) return LAV_OK;
    if (copy->recipe > FORMAT)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(copy->path), "Upgrade Lavish.",
                        "a later version kept these rows");
    LAV_EACH (part, copy->parts) LAV_PUSH(arena, &out->documents, rows_of(part));
    LAV_EACH (kept, out->documents)
        lav_map_put(arena, &out->by_location, lav_str(kept.location), &out->documents.items[kept_index]);
    return lav_arena_status(arena, err);
}

LavStatus lav_kept_remove(LavArena *arena, const char *root, const LavWrapper *wrapper, LavKeptKind kind,
                          LavError **err) {
    const char *folder;
    LAV_TRY(lav_find_state_folder(arena, root, &folder, err));
    const char *path = path_in(arena, folder, wrapper, kind);
    if (path && unlink(path) != 0 && errno != ENOENT) return lav_fail_errno(err, "delete it", path);
    return lav_arena_status(arena, err);
}

LavStatus lav_kept_begin(LavArena *arena, const char *root, const LavWrapper *wrapper, const LavMonitor *monitor,
                         LavTranscript **out, LavError **err) {
    const char *folder;
    LavCopy *copy;
    LAV_TRY(lav_state_folder(arena, root, &folder, err));
    lav_copies_sweep(folder);
    LAV_TRY(lav_copy_new(arena, folder, wrapper->id.where.file, &copy, err));
    copy->recipe = FORMAT;
    return (*out = lav_transcript_new(arena, wrapper, copy, monitor)) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_kept_finish(LavTranscript *lines, LavKeptKind kind, LavError **err) {
    LavCopy *copy = lines->copy;
    const char *path = path_in(copy->arena, lav_path_folder(copy->arena, copy->path), lines->wrapper, kind);
    return path ? lav_copy_keep(copy, path, err) : lav_fail_nomem(err);
}
