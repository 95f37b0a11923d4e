#include "evolve/check/fields.h"

LavStatus lav_unread_fields(LavArena *arena, const LavWrapper *wrapper, LavDocuments documents,
                            const LavMonitor *monitor, LavUnread *out, LavError **err) {
    LavMap listed = {0};
    *out = (LavUnread){0};
    LAV_EACH (document, documents) {
        LavUnread unread;
        lav_progress(monitor, "looking for new fields", document_index, documents.count);
        LAV_TRY(lav_unread_in(arena, wrapper, NULL, &document, monitor, &unread, err));
        out->is_partial |= unread.is_partial;
        LAV_EACH (path, unread.paths)
            if (!lav_map_get(&listed, lav_str(path)) && lav_map_put(arena, &listed, lav_str(path), path))
                LAV_PUSH(arena, &out->paths, path);
    }
    return lav_arena_status(arena, err);
}
