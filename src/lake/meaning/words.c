#include "lake/meaning/words.h"

#include "align/name.h"
#include "base/ascii.h"
#include "sketch/mix.h"
#include "sketch/shingle.h"
#include "term/cursor.h"

/* From U+3000 to U+9FFF, which has Chinese and Japanese. */
static bool starts_ideograph(char c) {
    return (uint8_t)c >= 0xE3 && (uint8_t)c <= 0xE9;
}

LavStr lav_take_normal_word(LavStr *rest) {
    size_t length = 0;
    while (length < rest->length && rest->data[length] != ' ' && !starts_ideograph(rest->data[length])) length++;
    if (!length && rest->length && starts_ideograph(*rest->data)) length = rest->length < 3 ? rest->length : 3;
    LavStr word = lav_take(rest, length);
    lav_take_char(rest, ' ');
    return word;
}

bool lav_is_plain_number(LavStr normalised) {
    for (size_t i = 0; i < normalised.length; i++)
        if (!lav_ascii_is_digit(normalised.data[i]) && normalised.data[i] != '.' && normalised.data[i] != '-')
            return false;
    return normalised.length > 0;
}

static bool drop_ending(LavStr *word, char ending, const char *not_after) {
    enum { SHORTEST_STEM = 3 };
    if (word->length <= SHORTEST_STEM || word->data[word->length - 1] != ending) return false;
    if (lav_ascii_is_one_of(word->data[word->length - 2], not_after)) return false;
    word->length--;
    return true;
}

/* An e goes only where a plural would have brought it, so that "plane" is not "plan". */
uint64_t lav_stem_hash(LavStr word) {
    drop_ending(&word, 's', "sui");
    LavStr shorter = word;
    if (drop_ending(&shorter, 'e', "") && lav_ascii_is_one_of(shorter.data[shorter.length - 1], "isxzho"))
        word = shorter;
    bool ends_like_y = drop_ending(&word, 'y', "aeou") || drop_ending(&word, 'i', "aeou");
    return lav_hash(ends_like_y, word);
}

uint64_t lav_word_key(uint64_t stem, LavWordPlace place) {
    return lav_mix(stem + place);
}

static bool has_stem(LavLakeWords words, uint64_t stem) {
    LAV_EACH (word, words)
        if (word.stem == stem) return true;
    return false;
}

static void add_new(LavArena *arena, LavNameWords *name, LavLakeWords *words, LavStr text, double weight) {
    enum { MOST_WORDS = 64 };
    LavLakeWord word = {text, lav_stem_hash(text), weight};
    if (text.length && words->count < MOST_WORDS && !has_stem(name->parts, word.stem) &&
        !has_stem(name->others, word.stem))
        LAV_PUSH(arena, words, word);
}

/* As [3], which stands for a column without a name. */
static bool is_position(LavStr name) {
    return lav_take_char(&name, '[') && lav_take_while(&name, lav_ascii_is_digit).length && lav_str_is(name, "]");
}

LavNameWords lav_name_words(LavArena *arena, LavStr name) {
    if (is_position(name)) return (LavNameWords){0};
    LavAttributeName split = lav_attribute_name(arena, name);
    LavNameWords words = {.whole = lav_stem_hash(split.joined)};
    LAV_EACH (part, split.words) add_new(arena, &words, &words.parts, part.text, part.weight);
    for (LavStr rest = lav_normalised(arena, name); rest.length;)
        add_new(arena, &words, &words.others, lav_take_normal_word(&rest), 1);
    add_new(arena, &words, &words.others, split.joined, 1);
    return words;
}

void lav_add_value_words(LavArena *arena, LavStr value, LavLakeWords *words) {
    LavStr rest = lav_normalised(arena, value);
    if (lav_is_plain_number(rest)) return;
    for (LavStr word; (word = lav_take_normal_word(&rest)).length;)
        LAV_PUSH(arena, words, (LavLakeWord){word, lav_stem_hash(word), 1});
}
