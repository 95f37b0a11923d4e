#include "base/suggest.h"

#include <stdint.h>

#include "base/ascii.h"
#include "base/words.h"

enum { LONGEST_NAME = 127 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Edits, with a swap of neighbours as one and case ignored. */
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b), rows[3][LONGEST_NAME + 1] = {{0}};
    if (a_length > LONGEST_NAME || b_length > LONGEST_NAME) return SIZE_MAX;
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = least(least(row[j - 1], above[j]) + 1,
                           above[j - 1] + (lav_ascii_lower(a[i - 1]) != lav_ascii_lower(b[j - 1])));
            if (i > 1 && j > 1 && lav_ascii_lower(a[i - 1]) == lav_ascii_lower(b[j - 2]) &&
                lav_ascii_lower(a[i - 2]) == lav_ascii_lower(b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void lav_suggest(LavSuggestion *suggestion, const char *candidate, const char *shown) {
    size_t length = strlen(suggestion->wanted), tolerated = (length + 1) / 3;
    size_t distance = edit_distance(suggestion->wanted, candidate);
    /* "name" is far from "playerName", but is a likely way to ask for it. */
    if (distance > tolerated && length >= 4 && strcasestr(candidate, suggestion->wanted)) distance = tolerated;
    if (distance > tolerated || (suggestion->best && distance >= suggestion->distance)) return;
    suggestion->best = shown;
    suggestion->distance = distance;
}

const char *lav_suggestion_hint(LavArena *arena, const LavSuggestion *suggestion, const char *otherwise) {
    return suggestion->best ? lav_format(arena, "Did you mean %s?", suggestion->best) : otherwise;
}

const char *lav_advise_name(LavArena *arena, const char *wanted, LavTexts names, size_t most) {
    LavSuggestion nearest = {.wanted = wanted};
    LAV_EACH (name, names) lav_suggest(&nearest, name, name);
    const char *all =
        names.count ? lav_format(arena, "It has %s.", lav_or_empty(lav_first_of(arena, names, most))) : NULL;
    return lav_suggestion_hint(arena, &nearest, all);
}
