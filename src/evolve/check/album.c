#include "evolve/check/album.h"

#include <inttypes.h>

#include "base/file.h"
#include "catalog/folder.h"
#include "term/cursor.h"

#define HEADING "lavish-portraits 2\n"

typedef struct {
    uint64_t key;
    LavPortrait portrait;
} Entry;

static bool take_entry(LavAlbum *album, LavStr *rest) {
    Entry *entry = LAV_NEW(album->arena, Entry);
    uint32_t high, low;
    if (!entry || !lav_take_hex(rest, 8, &high) || !lav_take_hex(rest, 8, &low)) return false;
    entry->key = (uint64_t)high << 32 | low;
    return lav_portrait_read(album->arena, rest, &(unsigned){0}, &entry->portrait) &&
           lav_map_put(album->arena, &album->known, lav_hash_as_key(&entry->key), &entry->portrait);
}

LavStatus lav_album_open(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, LavAlbum **out,
                         LavError **err) {
    const char *folder;
    LavAlbum *album = *out = LAV_NEW(arena, LavAlbum);
    if (!album || !lav_own_buf(arena, &album->kept)) return lav_fail_nomem(err);
    LAV_TRY(lav_cache_folder(arena, model->root, &folder, err));
    album->arena = arena;
    album->path = lav_format(arena, "%s/check/%016" PRIx64, folder, lav_hash(0, lav_str(wrapper->id.iri)));
    LAV_TRY(lav_arena_status(arena, err));
    lav_buf_puts(&album->kept, HEADING);
    LavStatus st = lav_file_read(arena, album->path, &album->text, NULL);
    if (st != LAV_OK) album->text = (LavStr){0};
    LavStr rest = album->text;
    if (lav_take_text(&rest, LAV_STR(HEADING)))
        while (rest.length && take_entry(album, &rest)) continue;
    return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : lav_arena_status(arena, err);
}

const LavPortrait *lav_album_find(const LavAlbum *album, uint64_t key) {
    return album ? lav_map_get(&album->known, lav_hash_as_key(&key)) : NULL;
}

void lav_album_keep(LavAlbum *album, uint64_t key, const LavPortrait *portrait) {
    if (!album) return;
    lav_buf_printf(&album->kept, "%016" PRIx64 "\n", key);
    lav_portrait_write(&album->kept, portrait);
}

LavStatus lav_album_save(LavAlbum *album, LavError **err) {
    LavStr text = lav_buf_str(&album->kept);
    const char *folder = lav_path_folder(album->arena, album->path);
    if (album->kept.failed || !folder) return lav_fail_nomem(err);
    if (lav_str_equal(text, album->text)) return LAV_OK;
    LavStatus st = lav_make_folders(folder, NULL);
    if (st == LAV_OK) st = lav_file_replace(album->path, text, NULL);
    return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
}
