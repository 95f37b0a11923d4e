#include "evolve/release/words.h"

#include <inttypes.h>

#include "base/file.h"

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static const char *join_first(LavArena *arena, LavTexts texts, size_t most) {
    if (!texts.count) return NULL;
    LavBuf out = {0};
    for (size_t i = 0; i < texts.count && i < most; i++)
        lav_buf_printf(&out, "%s%s", i ? ", " : "", or_empty(texts.items[i]));
    if (texts.count > most) lav_buf_printf(&out, " and %zu more", texts.count - most);
    return or_empty(lav_buf_finish(&out, arena));
}

const char *lav_joined(LavArena *arena, LavTexts texts) {
    return join_first(arena, texts, SIZE_MAX);
}

const char *lav_some_of(LavArena *arena, LavTexts texts) {
    enum { FEW = 4 };
    return join_first(arena, texts, FEW);
}

const char *lav_amount(LavArena *arena, uint64_t count, const char *noun) {
    return or_empty(lav_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s"));
}

const char *lav_term_shown(LavArena *arena, const LavModel *model, const char *iri) {
    return or_empty(lav_iri_short(arena, &model->prefixes, iri));
}

const char *lav_place_shown(LavArena *arena, const LavModel *model, const char *location) {
    if (!location || *location != '/') return or_empty(location);
    bool is_near = strncmp(location, model->root, strcspn(model->root + 1, "/") + 1) == 0;
    return is_near ? or_empty(lav_path_relative(arena, model->root, location)) : location;
}
