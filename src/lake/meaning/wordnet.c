#include "lake/meaning/wordnet.h"

#include "base/ascii.h"
#include "base/file.h"
#include "base/map.h"
#include "sketch/hash_set.h"
#include "sketch/mix.h"
#include "term/cursor.h"

#define FOLDER_VARIABLE "WNSEARCHDIR"
#define DEBIAN_FOLDER "/usr/share/wordnet"

enum {
    USUAL_SENSES = 3,
    LONGEST_NOUN = 80,
    MOST_STEPS_UP = 6,
    FEWEST_EXAMPLES = 3,
    LARGEST_KIND = 1500 /* in senses; one such as "person" or "artifact" says nothing about a column */
};

typedef LAV_VEC(uint32_t) Senses; /* each is where its line starts in the data */

LavStatus lav_wordnet_open(LavArena *arena, const char *folder, LavWordNet *out, LavError **err) {
    *out = (LavWordNet){0};
    if (!folder) folder = getenv(FOLDER_VARIABLE);
    if (!folder || !*folder) {
        if (!lav_is_file(DEBIAN_FOLDER "/data.noun")) return LAV_OK;
        folder = DEBIAN_FOLDER;
    }
    LavStatus st = lav_file_map(arena, lav_path_join(arena, folder, "index.noun"), &out->index, err);
    if (st == LAV_OK) st = lav_file_map(arena, lav_path_join(arena, folder, "data.noun"), &out->data, err);
    if (st == LAV_ERR_IO) lav_hint(err, "Name the folder with WordNet's files, or do without them by --no-wordnet.");
    return st;
}

/* The files */

static LavStr line_at(LavStr file, size_t start) {
    LavStr rest = start < file.length ? (LavStr){file.data + start, file.length - start} : LAV_STR("");
    return lav_take_until(&rest, "\r\n");
}

static LavStr take_field(LavStr *line) {
    LavStr field = lav_take_until(line, " ");
    lav_take_char(line, ' ');
    return field;
}

/* 0 if it is none. */
static uint32_t take_count(LavStr *line) {
    enum { MOST_DIGITS = 9 };
    LavStr field = take_field(line);
    int count = 0;
    return field.length <= MOST_DIGITS && lav_take_number(&field, field.length, &count) ? (uint32_t)count : 0;
}

/* What follows it on its line of the index, which is sorted. */
static LavStr look_up(const LavWordNet *wordnet, LavStr lemma) {
    for (size_t low = 0, high = wordnet->index.length; low < high;) {
        size_t start = low + (high - low) / 2;
        while (start > low && wordnet->index.data[start - 1] != '\n') start--;
        LavStr line = line_at(wordnet->index, start);
        size_t next = start + line.length + 1;
        int order = lav_str_compare(take_field(&line), lemma);
        if (!order) return line;
        if (order < 0) low = next;
        if (order > 0) high = start;
    }
    return LAV_STR("");
}

/* Of a noun in any case, or of a regular plural. */
static LavStr entry_of(const LavWordNet *wordnet, LavStr noun) {
    char lemma[LONGEST_NOUN];
    size_t length = noun.length;
    if (!length || length > sizeof lemma) return LAV_STR("");
    for (size_t i = 0; i < length; i++) lemma[i] = (char)(noun.data[i] == ' ' ? '_' : lav_ascii_lower(noun.data[i]));
    LavStr entry = look_up(wordnet, (LavStr){lemma, length});
    if (entry.length || length < sizeof "ies" || lemma[length - 1] != 's') return entry;
    if ((entry = look_up(wordnet, (LavStr){lemma, length - 1})).length || lemma[length - 2] != 'e') return entry;
    if (lemma[length - 3] == 'i') lemma[length - 3] = 'y';
    return look_up(wordnet, (LavStr){lemma, length - 2});
}

static size_t senses_of(const LavWordNet *wordnet, LavStr noun, uint32_t senses[static USUAL_SENSES]) {
    LavStr entry = entry_of(wordnet, noun);
    take_field(&entry);
    size_t count = take_count(&entry);
    for (size_t skipped = take_count(&entry) + 2; skipped && entry.length; skipped--) take_field(&entry);
    if (count > USUAL_SENSES) count = USUAL_SENSES;
    for (size_t i = 0; i < count; i++) senses[i] = take_count(&entry);
    return count;
}

typedef struct {
    LavStr nouns, links; /* the rest of its line, from each on */
    uint32_t noun_count, link_count;
} Sense;

static Sense sense_at(const LavWordNet *wordnet, uint32_t start) {
    LavStr line = line_at(wordnet->data, start);
    Sense sense = {0};
    if (take_count(&line) != start) return sense;
    take_field(&line), take_field(&line);
    if (!lav_take_hex(&line, 2, &sense.noun_count) || !lav_take_char(&line, ' ')) return (Sense){0};
    sense.nouns = line;
    for (uint32_t i = 0; i < 2 * sense.noun_count; i++) take_field(&line);
    sense.link_count = take_count(&line);
    sense.links = line;
    return sense;
}

/* Those of the sense's nouns that usually mean it. */
static void add_nouns(LavArena *arena, const LavWordNet *wordnet, uint32_t start, LavNouns *nouns) {
    Sense sense = sense_at(wordnet, start);
    for (uint32_t i = 0; i < sense.noun_count; i++, take_field(&sense.nouns)) {
        LavStr noun = take_field(&sense.nouns);
        uint32_t usual[USUAL_SENSES];
        size_t count = senses_of(wordnet, noun, usual);
        while (count && usual[count - 1] != start) count--;
        char *spaced = count ? lav_memdup(arena, noun.data, noun.length) : NULL;
        for (size_t at = 0; spaced && at < noun.length; at++)
            if (spaced[at] == '_') spaced[at] = ' ';
        if (spaced) LAV_PUSH(arena, nouns, (LavStr){spaced, noun.length});
    }
}

/* Adds the new senses that those from `first` on lead to: by '@' their kinds, and by '~' their members. */
static void follow(LavArena *arena, const LavWordNet *wordnet, char link, size_t first, LavHashSet *seen,
                   Senses *senses) {
    for (size_t i = first, end = senses->count; i < end && senses->count <= LARGEST_KIND; i++) {
        Sense sense = sense_at(wordnet, senses->items[i]);
        for (; sense.link_count && sense.links.length; sense.link_count--) {
            LavStr symbol = take_field(&sense.links);
            uint32_t target = take_count(&sense.links);
            take_field(&sense.links), take_field(&sense.links);
            if (lav_take_char(&symbol, link) && lav_hash_set_add(arena, seen, lav_mix(target)))
                LAV_PUSH(arena, senses, target);
        }
    }
}

static Senses closure(LavArena *arena, const LavWordNet *wordnet, const uint32_t *from, size_t count, char link,
                      size_t steps) {
    LavHashSet seen = {0};
    Senses senses = {0};
    for (size_t i = 0; i < count; i++)
        if (lav_hash_set_add(arena, &seen, lav_mix(from[i]))) LAV_PUSH(arena, &senses, from[i]);
    for (size_t first = 0; steps-- && first < senses.count && senses.count <= LARGEST_KIND;) {
        size_t end = senses.count;
        follow(arena, wordnet, link, first, &seen, &senses);
        first = end;
    }
    return senses;
}

/* Meanings */

LavNouns lav_synonyms(LavArena *arena, const LavWordNet *wordnet, LavStr word) {
    LavNouns all = {0}, others = {0};
    uint32_t senses[USUAL_SENSES];
    for (size_t i = 0, count = senses_of(wordnet, word, senses); i < count; i++)
        add_nouns(arena, wordnet, senses[i], &all);
    LAV_EACH (noun, all)
        if (!lav_ascii_equal_in_any_case(noun, word)) LAV_PUSH(arena, &others, noun);
    return others;
}

static int by_start(const void *a, const void *b) {
    return LAV_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

LavKind lav_kind_of(LavArena *arena, const LavWordNet *wordnet, LavNouns examples) {
    Senses votes = {0}, best = {0};
    LAV_EACH (example, examples) {
        uint32_t senses[USUAL_SENSES];
        Senses kinds = closure(arena, wordnet, senses, senses_of(wordnet, example, senses), '@', MOST_STEPS_UP);
        LAV_EACH (kind, kinds) LAV_PUSH(arena, &votes, kind);
    }
    LAV_SORT(votes, by_start);
    size_t most = (examples.count + 1) / 2 > FEWEST_EXAMPLES ? (examples.count + 1) / 2 : FEWEST_EXAMPLES;
    for (size_t first = 0, end = 0; first < votes.count; first = end) {
        while (end < votes.count && votes.items[end] == votes.items[first]) end++;
        if (end - first < most) continue;
        Senses members = closure(arena, wordnet, &votes.items[first], 1, '~', SIZE_MAX);
        if (members.count > LARGEST_KIND || (best.count && end - first == most && members.count >= best.count))
            continue;
        best = members;
        most = end - first;
    }
    LavKind kind = {.share = best.count ? (double)most / (double)examples.count : 0};
    LAV_EACH (member, best) add_nouns(arena, wordnet, member, &kind.members);
    return kind;
}
