#include "align/words.h"

#include <utf8proc.h>

#include "base/ascii.h"
#include "base/buf.h"
#include "base/identifier.h"
#include "term/date_format.h"

static bool is_capital_letter(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_small_letter(char c) {
    return c >= 'a' && c <= 'z';
}

/* Changes the case of the character at `at`, unless that would change its size, as for İ. Returns what follows it. */
static char *recase(char *at, utf8proc_int32_t (*change)(utf8proc_int32_t)) {
    utf8proc_int32_t code;
    utf8proc_uint8_t bytes[4];
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
    if (size <= 0) return at + 1;
    if (utf8proc_encode_char(change(code), bytes) == size) memcpy(at, bytes, (size_t)size);
    return at + size;
}

/* `at` has a character before it. The s of "IDs" starts nothing. */
static bool starts_word(const char *at) {
    if (!is_capital_letter(*at)) return false;
    if (!is_capital_letter(at[-1])) return (unsigned char)at[-1] < 0x80 || is_small_letter(at[1]);
    return is_small_letter(at[1]) && (at[1] != 's' || is_small_letter(at[2]));
}

LavTexts lav_words(LavArena *arena, const char *name) {
    LavTexts words = {0};
    for (const char *rest = lav_identifier(arena, lav_or_empty(name), ""); *rest; rest += *rest == '_') {
        size_t length = 1;
        while (rest[length] && rest[length] != '_' && !starts_word(rest + length)) length++;
        char *word = lav_format(arena, "%.*s", (int)length, rest);
        for (char *at = word; at && *at;) at = recase(at, utf8proc_tolower);
        if (word) LAV_PUSH(arena, &words, word);
        rest += length;
    }
    return words;
}

LavTexts lav_words_after(LavArena *arena, LavTexts first, LavTexts second) {
    LavTexts both = {0};
    LAV_EACH (word, first) LAV_PUSH(arena, &both, word);
    LAV_EACH (word, second) LAV_PUSH(arena, &both, word);
    return both;
}

bool lav_word_is_in(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
    return false;
}

/* Words that their endings mislead about: those that stay as they are, and those that only lose their s. */
static const char not_plural[] = "news series species alias atlas bias canvas chaos cosmos gas lens os as has was "
                                 "diabetes herpes measles mumps rabies scabies headquarters";
static const char plain_plural[] = "movies cookies calories ties pies caches niches menus skus cpus topics metrics "
                                   "clinics apis kpis pois uris emojis kiwis safaris skis taxis wikis";

static const char *singular(LavArena *arena, const char *word) {
    static const struct {
        const char *plural, *singular;
    } endings[] = {{"people", "person"},
                   {"children", "child"},
                   {"women", "woman"},
                   {"indices", "index"},
                   {"vertices", "vertex"},
                   {"matrices", "matrix"},
                   {"criteria", "criterion"},
                   {"analyses", "analysis"},
                   {"diagnoses", "diagnosis"},
                   {"statuses", "status"},
                   {"campuses", "campus"},
                   {"bonuses", "bonus"},
                   {"viruses", "virus"},
                   {"aliases", "alias"},
                   {"quizzes", "quiz"},
                   {"heroes", "hero"},
                   {"atoes", "ato"},
                   {"elves", "elf"},
                   {"halves", "half"},
                   {"leaves", "leaf"},
                   {"sses", "ss"},
                   {"shes", "sh"},
                   {"ches", "ch"},
                   {"xes", "x"},
                   {"ies", "y"},
                   {"ss", "ss"},
                   {"us", "us"},
                   {"is", "is"},
                   {"ics", "ics"},
                   {"s", ""}};
    size_t length = strlen(word);
    bool is_acronym = !strpbrk(word, "aeiouy");
    if (is_acronym || lav_word_is_in(word, not_plural)) return word;
    if (lav_word_is_in(word, plain_plural)) return LAV_PHRASE(arena, "%.*s", (int)length - 1, word);
    if (lav_word_is_in(word, "buses")) return "bus";
    for (size_t i = 0; i < LAV_COUNT(endings); i++)
        if (lav_ends_with(word, endings[i].plural))
            return LAV_PHRASE(arena, "%.*s%s", (int)(length - strlen(endings[i].plural)), word, endings[i].singular);
    return word;
}

bool lav_word_is_plural(LavArena *arena, const char *word) {
    return strcmp(singular(arena, word), word) != 0;
}

LavTexts lav_words_singular(LavArena *arena, LavTexts words) {
    LavTexts out = lav_words_after(arena, words, (LavTexts){0});
    if (out.count) out.items[out.count - 1] = singular(arena, lav_last_word(out));
    return out;
}

static bool is_month(const char *word) {
    enum { ABBREVIATED = 3 };
    for (const char *const *month = lav_month_names; *month; month++)
        if (lav_ascii_equal_in_any_case(lav_str(word), lav_str(*month)) ||
            lav_ascii_equal_in_any_case(lav_str(word), (LavStr){*month, ABBREVIATED}))
            return true;
    return false;
}

LavTexts lav_words_lasting(LavArena *arena, LavTexts words) {
    LavTexts lasting = {0};
    LAV_EACH (word, words) {
        size_t letters = strcspn(word, "0123456789");
        const char *start = LAV_PHRASE(arena, "%.*s", (int)letters, word);
        if ((letters > 1 || !word[letters]) && !is_month(start)) LAV_PUSH(arena, &lasting, start);
    }
    return lasting;
}

const char *lav_words_camel(LavArena *arena, LavTexts words, bool is_capital) {
    LavBuf name = {0};
    LAV_EACH (word, words) {
        if (!*word) continue;
        bool joins_numbers = name.length && lav_ascii_is_digit(name.data[name.length - 1]) && lav_ascii_is_digit(*word);
        if (joins_numbers) lav_buf_putc(&name, '_');
        char start[5] = {0}; /* enough for any one character */
        memcpy(start, word, strnlen(word, sizeof start - 1));
        if (word_index || is_capital) recase(start, utf8proc_totitle);
        lav_buf_printf(&name, "%s%s", start, word + strlen(start));
    }
    return lav_or_empty(lav_buf_finish(&name, arena));
}

bool lav_words_equal(LavTexts a, LavTexts b) {
    const char *x = "", *y = "";
    for (size_t i = 0, j = 0;; x++, y++) {
        while (!*x && i < a.count) x = a.items[i++];
        while (!*y && j < b.count) y = b.items[j++];
        if (*x != *y || !*x) return *x == *y;
    }
}

bool lav_words_end_with(LavTexts words, LavTexts ending) {
    for (size_t i = 0; i < words.count; i++)
        if (lav_words_equal((LavTexts){words.items + i, words.count - i, 0}, ending)) return true;
    return false;
}
