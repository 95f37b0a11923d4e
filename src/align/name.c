#include "align/name.h"

#include <math.h>

#include "sketch/shingle.h"
#include "term/cursor.h"

enum { MOST_WORDS = 16, SHORTEST_STEM = 3, LONGEST_CONTRACTION = 4 };

#define GENERIC_WEIGHT 0.3
#define FILLER_WEIGHT 0.1
#define ABBREVIATED 0.8 /* how alike a word and its abbreviation are */
#define INITIAL 0.5     /* and a word and its first letter */
#define SIBLING 0.5     /* and names such as phone1 and phone2 */

/* They say what sort of thing a column is, and not what it is about. */
static const char *const generic_words[] = {
    "attr", "attribute", "category", "class", "code", "col",     "column", "count", "data", "description", "field",
    "flag", "id",        "idx",      "index", "key",  "kind",    "label",  "name",  "no",   "num",         "number",
    "row",  "target",    "text",     "total", "type", "unnamed", "value",  "var",   NULL};
static const char *const fillers[] = {"an", "and", "at", "by", "for", "has", "in", "is", "of", "or", "the", "to", NULL};

/* Splitting */

static LavStr local_part(LavStr text) {
    bool is_iri = memmem(text.data, text.length, "://", strlen("://")) || lav_take_text(&text, LAV_STR("urn:"));
    size_t start = text.length;
    while (is_iri && start && !lav_ascii_is_one_of(text.data[start - 1], "#/:")) start--;
    if (start < text.length) lav_take(&text, start);
    return text;
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_small(char c) {
    return c >= 'a' && c <= 'z';
}

/* As in birthDate, NChildren and company1. */
static bool starts_word(LavStr text, size_t at) {
    char before = text.data[at - 1], c = text.data[at];
    if (lav_ascii_is_digit(before) != lav_ascii_is_digit(c)) return true;
    return is_capital(c) && (is_small(before) || (at + 1 < text.length && is_small(text.data[at + 1])));
}

static LavStr spaced_out(LavArena *arena, LavStr text) {
    LavBuf spaced = {0}, normal = {0};
    for (size_t at = 0; at < text.length; at++) {
        if (at && starts_word(text, at)) lav_buf_putc(&spaced, ' ');
        lav_buf_putc(&spaced, text.data[at]);
    }
    lav_normalise(&normal, lav_buf_str(&spaced));
    normal.failed |= spaced.failed;
    lav_buf_free(&spaced);
    return lav_str(lav_buf_finish(&normal, arena));
}

static double weight_of(LavStr word) {
    if (lav_ascii_is_digit(word.data[0]) || lav_ascii_is_any_of(word, fillers)) return FILLER_WEIGHT;
    return word.length == 1 || lav_ascii_is_any_of(word, generic_words) ? GENERIC_WEIGHT : 1;
}

LavAttributeName lav_attribute_name(LavArena *arena, LavStr text) {
    LavAttributeName name = {0};
    LavBuf joined = {0}, initials = {0};
    LavStr rest = text.length ? spaced_out(arena, local_part(text)) : text;
    for (; rest.length; lav_take_char(&rest, ' ')) {
        LavStr word = lav_take_until(&rest, " ");
        lav_buf_add(&joined, word);
        if (name.words.count == MOST_WORDS) continue;
        lav_buf_putc(&initials, word.data[0]);
        LAV_PUSH(arena, &name.words, (LavNameWord){word, weight_of(word)});
        name.weight += weight_of(word);
        if (lav_ascii_is_digit(word.data[0])) name.number = word;
    }
    name.joined = lav_str(lav_buf_finish(&joined, arena));
    name.initials = lav_str(lav_buf_finish(&initials, arena));
    return name;
}

/* Comparing */

/* As wt, qty and nbr: it keeps the word's first letter, and some of its later consonants. */
static bool is_contraction(LavStr brief, LavStr word) {
    if (brief.length > LONGEST_CONTRACTION || brief.data[0] != word.data[0]) return false;
    size_t found = 1;
    for (size_t at = 1; at < word.length && found < brief.length; at++)
        found += word.data[at] == brief.data[found] && !lav_ascii_is_one_of(word.data[at], "aeiou");
    return found == brief.length;
}

static double words_alike(LavStr a, LavStr b) {
    if (a.length > b.length) return words_alike(b, a);
    size_t head = 0, tail = 0;
    while (head < a.length && a.data[head] == b.data[head]) head++;
    if (head == b.length) return 1;
    if (lav_ascii_is_digit(a.data[0])) return 0;
    if (a.length == 1) return head ? INITIAL : 0;
    if ((head == a.length && head >= SHORTEST_STEM) || is_contraction(a, b)) return ABBREVIATED;
    while (head + tail < a.length && a.data[a.length - 1 - tail] == b.data[b.length - 1 - tail]) tail++;
    /* Other spellings, and compounds with a part in common: colour and color, website and webpage. */
    return head >= SHORTEST_STEM || tail > SHORTEST_STEM ? (double)(head + tail) / (double)(b.length + 1) : 0;
}

/* The weight of a's words, each as far as b has one like it. */
static double weight_found(const LavAttributeName *a, const LavAttributeName *b) {
    double found = 0;
    LAV_EACH (word, a->words) {
        double best = 0;
        LAV_EACH (other, b->words) best = fmax(best, words_alike(word.text, other.text));
        found += word.weight * best;
    }
    return found;
}

static bool is_acronym(const LavAttributeName *brief, const LavAttributeName *name) {
    return name->words.count >= SHORTEST_STEM && lav_str_equal(brief->joined, name->initials);
}

static double names_alike(const LavAttributeName *a, const LavAttributeName *b) {
    if (lav_str_equal(a->joined, b->joined)) return 1;
    if (is_acronym(a, b) || is_acronym(b, a)) return ABBREVIATED;
    double alike = (weight_found(a, b) + weight_found(b, a)) / (a->weight + b->weight);
    bool are_siblings = a->number.length && b->number.length && !lav_str_equal(a->number, b->number);
    return are_siblings ? alike * SIBLING : alike;
}

double lav_names_agree(const LavAttributeName *a, const LavAttributeName *b) {
    if (!a->words.count || !b->words.count) return 0;
    double alike = names_alike(a, b);
    return alike * alike * fmin(1, fmin(a->weight, b->weight));
}
