#include "links/link.h"

#include "base/map.h"
#include "term/term.h"

static LavStr key_of(LavArena *arena, LavEnds ends) {
    LavBuf key = {0};
    lav_term_write(&key, lav_iri(lav_str(ends.left)));
    lav_buf_putc(&key, ' ');
    if (ends.attribute) {
        lav_write_quoted(&key, lav_str(ends.attribute));
        lav_buf_putc(&key, ' ');
    }
    lav_term_write(&key, lav_iri(lav_str(ends.right)));
    return lav_str(lav_buf_finish(&key, arena));
}

/* No "e", with which a spreadsheet would see a number, and no letters that look like digits. */
static void spell_id(uint64_t hash, char id[static LAV_LONG_ID]) {
    static const char digits[] = "0123456789abcdfghjkmnpqrstuvwxyz";
    enum { BASE = sizeof digits - 1 };
    for (size_t i = 0; i < LAV_LONG_ID; i++, hash /= BASE) id[i] = digits[hash % BASE];
}

LavLinkRecord *lav_link_new(LavArena *arena, LavEnds ends) {
    if (!ends.attribute && strcmp(ends.left, ends.right) > 0) ends = (LavEnds){.left = ends.right, .right = ends.left};
    LavLinkRecord *link = LAV_NEW(arena, LavLinkRecord);
    if (!link) return NULL;
    *link = (LavLinkRecord){
        .ends = {lav_strdup(arena, ends.left), lav_strdup(arena, ends.right), lav_strdup(arena, ends.attribute)},
        .key = key_of(arena, ends),
        .score = NAN,
    };
    spell_id(lav_hash(0, link->key), link->id);
    return lav_arena_failed(arena) ? NULL : link;
}

static double rank(const LavLinkRecord *link) {
    return isnan(link->score) ? INFINITY : link->score;
}

static int by_score(const void *a, const void *b) {
    const LavLinkRecord *one = *(LavLinkRecord *const *)a, *other = *(LavLinkRecord *const *)b;
    int order = LAV_COMPARE(rank(other), rank(one));
    return order ? order : lav_str_compare(one->key, other->key);
}

void lav_sort_by_score(LavLinkList links) {
    LAV_SORT(links, by_score);
}
