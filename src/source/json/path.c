#include "source/json/path.h"

static int64_t bound(int64_t index, int64_t length, int64_t least) {
    if (index < 0) index += length;
    return index < least ? least : index > length + least ? length + least : index;
}

/* 2.3.3.2 and 2.3.4.2.2. */
LavJsonRange lav_json_range(const LavJsonSelector *selector, int64_t length) {
    if (selector->kind == LAV_JSON_BY_INDEX) {
        int64_t index = selector->start < 0 ? selector->start + length : selector->start;
        return (LavJsonRange){index, index + 1, 1};
    }
    if (!selector->step) return (LavJsonRange){0, 0, 1};
    int64_t least = selector->step < 0 ? -1 : 0;
    return (LavJsonRange){bound(selector->start, length, least), bound(selector->end, length, least), selector->step};
}

bool lav_json_path_declined(const LavJsonPath *path) {
    LAV_EACH (segment, path->segments)
        if (!segment.has_selected) return segment.has_declined;
    return false;
}
