#include "evolve/check/memo.h"

#include <inttypes.h>

#include "base/file.h"
#include "catalog/folder.h"
#include "term/cursor.h"

#define HEADING "lavish-portraits 1\n"

typedef struct {
    uint64_t key;
    LavPortrait portrait;
} Entry;

static bool take_entry(LavMemo *memo, LavStr *rest) {
    Entry *entry = LAV_NEW(memo->arena, Entry);
    uint32_t high, low;
    if (!entry || !lav_take_hex(rest, 8, &high) || !lav_take_hex(rest, 8, &low)) return false;
    entry->key = (uint64_t)high << 32 | low;
    return lav_portrait_read(memo->arena, rest, &(unsigned){0}, &entry->portrait) &&
           lav_map_put(memo->arena, &memo->known, lav_hash_as_key(&entry->key), &entry->portrait);
}

LavStatus lav_memo_open(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, LavMemo **out,
                        LavError **err) {
    const char *folder;
    LavMemo *memo = *out = LAV_NEW(arena, LavMemo);
    if (!memo || !lav_own_buf(arena, &memo->kept)) return lav_fail_nomem(err);
    LAV_TRY(lav_cache_folder(arena, model->root, &folder, err));
    memo->arena = arena;
    memo->path = lav_format(arena, "%s/check/%016" PRIx64, folder, lav_hash(0, lav_str(wrapper->id.iri)));
    LAV_TRY(lav_arena_status(arena, err));
    lav_buf_puts(&memo->kept, HEADING);
    LavStatus st = lav_file_read(arena, memo->path, &memo->text, NULL);
    if (st != LAV_OK) memo->text = (LavStr){0};
    LavStr rest = memo->text;
    if (lav_take_text(&rest, LAV_STR(HEADING)))
        while (rest.length && take_entry(memo, &rest)) continue;
    return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : lav_arena_status(arena, err);
}

const LavPortrait *lav_memo_find(const LavMemo *memo, uint64_t key) {
    return memo ? lav_map_get(&memo->known, lav_hash_as_key(&key)) : NULL;
}

void lav_memo_keep(LavMemo *memo, uint64_t key, const LavPortrait *portrait) {
    if (!memo) return;
    lav_buf_printf(&memo->kept, "%016" PRIx64 "\n", key);
    lav_portrait_write(&memo->kept, portrait);
}

LavStatus lav_memo_save(LavMemo *memo, LavError **err) {
    LavStr text = lav_buf_str(&memo->kept);
    const char *folder = lav_path_folder(memo->arena, memo->path);
    if (memo->kept.failed || !folder) return lav_fail_nomem(err);
    if (lav_str_equal(text, memo->text)) return LAV_OK;
    LavStatus st = lav_make_folders(folder, NULL);
    if (st == LAV_OK) st = lav_file_replace(memo->path, text, NULL);
    return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
}
