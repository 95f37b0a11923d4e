#include "evolve/check/lots.h"

#include "engine/load/reach.h"
#include "engine/load/unread.h"
#include "evolve/check/observe.h"

enum { FEWEST_ROWS = 3 };

const LavTraits *lav_lot_traits(LavLot lot, const char *name) {
    static const LavTraits none;
    const LavTraits *traits = lav_portrait_traits(lot.portrait, name);
    return traits ? traits : &none;
}

bool lav_has_dwindled(const LavTraits *normal, uint64_t rows, LavLot lot) {
    enum { FEWEST_SURE = 10 };
    return rows >= FEWEST_SURE && lot.portrait->rows >= FEWEST_SURE && normal->filled * 10 >= rows * 9 &&
           lav_lot_traits(lot, normal->name)->filled * 4 <= lot.portrait->rows;
}

LavTexts lav_lots_unread(LavArena *arena, const LavLots *lots) {
    LavTexts unread = {0};
    LavMap listed = {0};
    LAV_EACH (document, lots->documents) {
        LAV_EACH (path, document.portrait->unread)
            if (!lav_map_get(&listed, lav_str(path)) && lav_map_put(arena, &listed, lav_str(path), path))
                LAV_PUSH(arena, &unread, path);
    }
    return unread;
}

static uint64_t key_of(const LavWrapper *wrapper, LavDocuments documents) {
    uint64_t key = lav_unread_hash(wrapper->fingerprint, wrapper, NULL);
    LAV_EACH (attribute, wrapper->attributes)
        key = lav_hash_number(lav_hash(key, lav_str(attribute->name)), lav_fills_key(wrapper, attribute));
    LAV_EACH (document, documents) key = lav_hash_number(lav_hash(key, lav_str(document.location)), document.stamp);
    return key;
}

static LavStatus portray(LavArena *arena, const LavRecordsJob *job, LavDocuments documents, const LavPortrait **out,
                         LavError **err) {
    LavUnread unread = {0};
    LavPortrait *portrait = LAV_NEW(arena, LavPortrait);
    if (!(*out = portrait)) return lav_fail_nomem(err);
    LAV_TRY(lav_observe(arena, job, documents, documents.count == 1, portrait, err));
    if (documents.count == 1)
        LAV_TRY(lav_unread_in(arena, job->wrapper, NULL, documents.items, job->monitor, &unread, err));
    portrait->unread = unread.paths;
    portrait->is_partial = unread.is_partial;
    return LAV_OK;
}

static LavStatus add_lot(LavArena *arena, const LavRecordsJob *job, LavDocuments documents, LavAlbum *album,
                         LavLotList *list, LavError **err) {
    uint64_t key = key_of(job->wrapper, documents);
    LavLot lot = {documents.items, lav_album_find(album, key)};
    if (!lot.portrait) LAV_TRY(portray(arena, job, documents, &lot.portrait, err));
    lav_album_keep(album, key, lot.portrait);
    return LAV_PUSH(arena, list, lot) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_lots_observe(LavArena *arena, const LavRecords *records, LavAlbum *album, LavLots *out, LavError **err) {
    LavDocuments small = {0};
    LavLot last_small = {0};
    LavStatus st = LAV_OK;
    *out = (LavLots){0};
    LAV_EACH (document, records->documents) {
        lav_progress(records->job.monitor, "checking documents", document_index, records->documents.count);
        LavDocuments one = {&records->documents.items[document_index], 1, 1};
        LavStatus added = add_lot(arena, &records->job, one, album, &out->documents, err);
        if (!lav_note_status(&st, added)) return st;
        if (added != LAV_OK) continue;
        LavLot lot = out->documents.items[out->documents.count - 1];
        if (lot.portrait->rows >= FEWEST_ROWS) {
            LAV_PUSH(arena, &out->lots, lot);
        } else if (lot.portrait->rows) {
            LAV_PUSH(arena, &small, document);
            last_small = lot;
        }
    }
    if (small.count == 1) LAV_PUSH(arena, &out->lots, last_small);
    if (small.count > 1) LAV_TRY(add_lot(arena, &records->job, small, album, &out->lots, err));
    LAV_TRY(lav_arena_status(arena, err));
    return st;
}
