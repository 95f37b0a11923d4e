#include "repair/slip.h"

#include "repair/letters.h"

enum { LONGEST = 400, MOST_EDITS = 24, LONG_WORD = 4, SHORTEST_STUMP = 3 };

/* Its characters in lower case, without the spaces. */
typedef struct {
    int32_t codes[LONGEST];
    bool starts_word[LONGEST];
    unsigned length;
} Folded;

static bool fold(LavStr rest, Folded *out) {
    bool is_after_letter = false;
    for (out->length = 0; rest.length && out->length < LONGEST;) {
        int32_t code = lav_take_code(&rest);
        out->codes[out->length] = code < 0x80 ? lav_ascii_lower((char)code) : utf8proc_tolower(code);
        out->starts_word[out->length] = !is_after_letter;
        out->length += !lav_code_is_space(code);
        is_after_letter = lav_code_is_letter(code);
    }
    return !rest.length;
}

/* A stretch of a folded text. */
typedef struct {
    const int32_t *codes;
    unsigned length;
} Stretch;

static unsigned least(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* Only the band around the diagonal is filled, so any result over `most` means just that. */
static unsigned count_edits(Stretch a, Stretch b, unsigned most) {
    unsigned rows[3][LONGEST + 2];
    if (a.length > b.length + most || b.length > a.length + most) return most + 1;
    for (unsigned j = 0; j <= b.length; j++) rows[0][j] = j;
    for (unsigned i = 1; i <= a.length; i++) {
        unsigned *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        unsigned first = i > most ? i - most : 1, last = least(b.length, i + most), best = row[first - 1] = i;
        for (unsigned j = first; j <= last; j++) {
            row[j] = least(least(row[j - 1], above[j]) + 1, above[j - 1] + (a.codes[i - 1] != b.codes[j - 1]));
            if (i > 1 && j > 1 && a.codes[i - 1] == b.codes[j - 2] && a.codes[i - 2] == b.codes[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
            best = least(best, row[j]);
        }
        if (best > most) return most + 1;
        row[last + 1] = most + 1;
    }
    return rows[a.length % 3][b.length];
}

static unsigned skip_to(bool (*wanted)(int32_t), Stretch text, unsigned at) {
    while (at < text.length && !wanted(text.codes[at])) at++;
    return at;
}

static bool have_same(bool (*wanted)(int32_t), Stretch a, Stretch b) {
    unsigned i = skip_to(wanted, a, 0), j = skip_to(wanted, b, 0);
    while (i < a.length && j < b.length && a.codes[i] == b.codes[j]) {
        i = skip_to(wanted, a, i + 1);
        j = skip_to(wanted, b, j + 1);
    }
    return i == a.length && j == b.length;
}

/* Whether one of the characters from `first` to `last` is in a long word. */
static bool touches_long_word(const Folded *text, unsigned first, unsigned last) {
    for (unsigned i = 0, run = 0; i < text->length; i++) {
        run = lav_code_is_letter(text->codes[i]) ? 1 + (text->starts_word[i] ? 0 : run) : 0;
        if (run >= LONG_WORD && i >= first && i + 1 - run <= last) return true;
    }
    return false;
}

/* `a` and `b` are where they differ, from `start`. */
static bool is_misspelt(const Folded *wrong, const Folded *right, unsigned start, Stretch a, Stretch b) {
    Stretch whole = {right->codes, right->length};
    if (skip_to(lav_code_is_letter, whole, 0) == whole.length) return a.length == b.length && whole.length >= LONG_WORD;
    if (b.length) return touches_long_word(right, start, start + b.length - 1);
    return whole.length >= LONG_WORD && touches_long_word(wrong, start, start + a.length - 1);
}

LavTypo lav_typo(LavStr wrong, LavStr right) {
    Folded x, y;
    if (!fold(wrong, &x) || !fold(right, &y) || !x.length || !y.length) return (LavTypo){0};
    unsigned start = 0;
    while (start < least(x.length, y.length) && x.codes[start] == y.codes[start]) start++;
    Stretch a = {x.codes + start, x.length - start}, b = {y.codes + start, y.length - start};
    for (; a.length && b.length && a.codes[a.length - 1] == b.codes[b.length - 1]; b.length--) a.length--;
    unsigned most = least((y.length + 1) / 3, MOST_EDITS);
    LavTypo typo = {.edits = count_edits(a, b, most), .length = y.length};
    if (typo.edits > most) return typo;
    bool has_letters = have_same(lav_code_is_letter, a, b);
    typo.is_in_digits = has_letters && !have_same(lav_code_is_digit, a, b);
    typo.is_swap = a.length == 2 && b.length == 2 && a.codes[0] == b.codes[1] && a.codes[1] == b.codes[0];
    typo.likeness = !typo.edits                                        ? LAV_RESPELT
                    : !has_letters && is_misspelt(&x, &y, start, a, b) ? LAV_TYPO
                                                                       : LAV_VARIANT;
    return typo;
}

bool lav_is_cut_short(LavStr wrong, LavStr right) {
    if (wrong.length >= right.length || memcmp(wrong.data, right.data, wrong.length) != 0) return false;
    unsigned length = 0;
    int32_t last = 0;
    for (lav_take(&right, wrong.length); wrong.length; length++) last = lav_take_code(&wrong);
    return length >= SHORTEST_STUMP && lav_code_is_letter(last) && lav_code_is_letter(lav_take_code(&right));
}

/* Habits */

void lav_habits_note(LavHabits *habits, LavStr wrong, LavStr right) {
    for (size_t i = 0; wrong.length == right.length && i < wrong.length; i++) {
        if (lav_ascii_lower(wrong.data[i]) == lav_ascii_lower(right.data[i])) continue;
        habits->counts[(unsigned char)wrong.data[i]]++;
        habits->total++;
    }
}

bool lav_habits_explain(const LavHabits *habits, LavStr wrong, LavStr right) {
    enum { FEWEST_NOTED = 20, MOST_HABITS = 3 };
    if (wrong.length != right.length) return false;
    size_t same = 0;
    for (size_t i = 0; i < wrong.length; i++) {
        uint64_t count = habits->counts[(unsigned char)wrong.data[i]];
        same += wrong.data[i] == right.data[i];
        if (wrong.data[i] != right.data[i] && (count < FEWEST_NOTED || count * MOST_HABITS < habits->total))
            return false;
    }
    return same > 0;
}

bool lav_is_placeholder(LavStr text) {
    static const char *const words[] = {"n/a",   "na",      "n.a.",       "#n/a",  "nan",  "null",  "nil",
                                        "none",  "unknown", "missing",    "empty", "tbd",  "tbc",   "undefined",
                                        "blank", "\\n",     "-1",         "-99",   "-999", "-9999", "999",
                                        "9999",  "99999",   "0000-00-00", NULL};
    return lav_ascii_is_any_of(lav_str_trim(text), words) ||
           !(lav_has_code(text, lav_code_is_letter) || lav_has_code(text, lav_code_is_digit));
}
