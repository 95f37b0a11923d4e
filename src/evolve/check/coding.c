#include "evolve/check/coding.h"

#include "base/ascii.h"

enum { FEWEST = 3, FEWEST_SURE = 20, SHORT = 2 };

static LavCode *find(LavCodes codes, const char *text) {
    for (size_t i = 0; i < codes.count; i++)
        if (lav_same_text(codes.items[i].text, text)) return &codes.items[i];
    return NULL;
}

static int by_text(const void *a, const void *b) {
    return strcmp(((const LavCode *)a)->text, ((const LavCode *)b)->text);
}

void lav_codes_add(LavArena *arena, LavCodes *codes, LavCode more) {
    LavCode *known = find(*codes, more.text);
    if (known) {
        known->count += more.count;
    } else if (more.text && LAV_PUSH(arena, codes, more)) {
        LAV_SORT(*codes, by_text);
    }
}

static double total(LavCodes codes) {
    double sum = 0;
    LAV_EACH (code, codes) sum += (double)code.count;
    return sum;
}

bool lav_are_codes(LavCodes codes) {
    return codes.count > 1 && codes.count <= LAV_MOST_CODES && total(codes) >= 1.5 * (double)codes.count;
}

/* The codes of one lot that another lacks. */
typedef struct {
    size_t count;
    double share;
    unsigned looks; /* a bit for each look that one of them has */
    bool has_digits;
} Surplus;

static unsigned look_of(const char *text) {
    unsigned start = lav_ascii_is_digit(*text) ? 0 : lav_ascii_lower(*text) != *text ? 1 : 2;
    bool has_small_letters = strpbrk(text, "abcdefghijklmnopqrstuvwxyz") != NULL;
    bool is_short = start && strlen(text) <= SHORT;
    return 1U << (start * 4 + has_small_letters * 2 + is_short);
}

static Surplus surplus(LavCodes codes, LavCodes other) {
    Surplus out = {0};
    LAV_EACH (code, codes) {
        if (find(other, code.text)) continue;
        out.count++;
        out.share += (double)code.count / total(codes);
        out.looks |= look_of(code.text);
        out.has_digits |= strpbrk(code.text, "0123456789") != NULL;
    }
    return out;
}

LavCodingVerdict lav_coding_change(LavCodes before, LavCodes now) {
    Surplus gone = surplus(before, now), come = surplus(now, before);
    bool is_whole = come.share >= 0.9, is_sure = total(before) >= FEWEST_SURE && total(now) >= FEWEST_SURE;
    bool is_part = is_sure && gone.share >= 0.1 && come.share >= 0.1;
    if (!gone.count || total(now) < FEWEST || (!is_whole && !is_part)) return LAV_CODING_KEPT;
    if (!(gone.looks & come.looks) && (is_whole || gone.count == come.count)) return LAV_CODING_RESPELT;
    /* Weeks, batches and versions succeed each other. */
    if ((gone.has_digits && come.has_digits) || !lav_are_codes(now)) return LAV_CODING_KEPT;
    return is_whole && is_sure && gone.count == come.count ? LAV_CODING_SWAPPED : LAV_CODING_DOUBTFUL;
}

LavStr lav_form(LavStr text, char room[static LAV_PATTERN_ROOM]) {
    LavStr pattern = lav_pattern(text, room);
    size_t length = 0;
    for (size_t i = 0; i < pattern.length; i++) {
        char sign = pattern.data[i];
        if (!length || sign != room[length - 1] || !lav_ascii_is_one_of(sign, "9A")) room[length++] = sign;
    }
    return (LavStr){room, length};
}
