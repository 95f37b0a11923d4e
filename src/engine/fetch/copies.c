#include "engine/fetch/copies.h"

#include <inttypes.h>

#include "catalog/folder.h"
#include "engine/fetch/plan.h"

/* `reader` is NULL for the latest. `*out` has no location if there is none. */
static LavStatus open_copy(LavArena *arena, const char *folder, LavStop stop, const char *reader, LavFormerCopy *out,
                           LavError **err) {
    const char *name = lav_state_name(arena, stop.wrapper->source->name, stop.key),
               *shown = lav_stop_shown(arena, stop);
    LavCopy *copy;
    *out = (LavFormerCopy){0};
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_copy_open(arena, lav_copy_path(arena, folder, name, reader), &copy, err));
    const LavDocument *document = copy ? lav_copy_document(copy, shown) : NULL;
    if (document) *out = (LavFormerCopy){*document, copy->checked};
    return lav_arena_status(arena, err);
}

static LavStatus add_latest(LavArena *arena, const char *folder, LavStop stop, LavFetched *fetched, LavError **err) {
    LavFormerCopy *copy = LAV_NEW(arena, LavFormerCopy);
    LavFetchedDocument **at = &fetched->at[stop.wrapper->index];
    if (!*at) *at = LAV_NEW_ARRAY(arena, LavFetchedDocument, stop.wrapper->locations.count);
    if (!copy || !*at) return lav_fail_nomem(err);
    LAV_TRY(open_copy(arena, folder, stop, NULL, copy, err));
    if (copy->document.location)
        (*at)[stop.location] = (LavFetchedDocument){&copy->document, lav_format(arena, "%" PRIx64, stop.identity)};
    return LAV_OK;
}

LavStatus lav_copies_find(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, LavCopies *out,
                          LavError **err) {
    *out = (LavCopies){.latest.at = LAV_NEW_ARRAY(arena, LavFetchedDocument *, model->wrappers.count)};
    LavStops stops = lav_stops_of(arena, wrapper->source);
    const char *folder = NULL, *reader = lav_file_word(arena, wrapper->id.name);
    LAV_TRY(lav_arena_status(arena, err));
    if (stops.count) LAV_TRY(lav_find_state_folder(arena, model->root, &folder, err));
    if (!folder) return LAV_OK;
    LAV_EACH (stop, stops) {
        LavFormerCopy former = {0};
        LAV_TRY(add_latest(arena, folder, stop, &out->latest, err));
        if (stop.wrapper == wrapper) LAV_TRY(open_copy(arena, folder, stop, reader, &former, err));
        if (former.document.location) LAV_PUSH(arena, &out->former, former);
    }
    return lav_arena_status(arena, err);
}
