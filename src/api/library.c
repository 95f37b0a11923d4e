/* The public functions that need no workspace. */
#include "base/suggest.h"
#include "engine/run/leash.h"
#include "lavish.h"

const char *lav_version(void) {
    return PACKAGE_VERSION;
}

bool lav_own_sqlite(void) {
    return lav_leash_install();
}

const char *lav_nearest_name(const char *wanted, const char *const *candidates, size_t count) {
    LavSuggestion suggestion = {.wanted = wanted};
    for (size_t i = 0; i < count; i++) lav_suggest(&suggestion, candidates[i], candidates[i]);
    return suggestion.best;
}
