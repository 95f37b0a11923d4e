/* The type is known only after the last row, so the values are summarised in every way that still fits them all: as
 * text, and as each family. Most ways fail on the first value.
 *
 * Cells are tallied first, and summarised in batches. Most cells repeat a recent one, and then cost one look-up. */
#include "profile/attribute.h"

#include "base/map.h"
#include "sketch/mix.h"
#include "sketch/pattern.h"
#include "sketch/shingle.h"
#include "term/cursor.h"
#include "term/number.h"

enum { BYTES_FOR_A_COUNTER = 64, PATTERN_COUNTERS = 250 };

/* The values as those of one family. Sketches are made when first needed. */
typedef struct {
    LavConventions valid, usual;            /* of all the values so far */
    LavValueSketch *agreed;                 /* those that every valid convention reads alike */
    LavValueSketch *under[LAV_CONVENTIONS]; /* the others */
    bool is_respelled;                      /* some text is not canonical, even without its padding */
} Guess;

/* What the source says that the values are. */
typedef struct {
    LavDatatype last, common; /* the IRI of `common` is NULL where they differ */
    LavTyping last_typing;
    bool has_nodes, has_literals, has_untyped;
} Declared;

struct LavAttributeSketch {
    const LavSketching *sketching;
    uint64_t missing, count;
    bool has_lists;
    Declared declared;
    LavTextTally batch;

    LavValueSketch *texts;
    Guess guesses[LAV_FAMILIES];
    LavSetSketch shingles;
    LavFrequent patterns;
    uint64_t shortest, longest;
    LavBuf normalised;
};

LavAttributeSketch *lav_attribute_sketch_new(const LavSketching *sketching) {
    LavAttributeSketch *sketch = LAV_NEW(sketching->arena, LavAttributeSketch);
    if (!sketch || !lav_own_buf(sketching->arena, &sketch->normalised)) return NULL;
    sketch->sketching = sketching;
    sketch->texts = lav_value_sketch_new(sketching);
    for (size_t i = 0; i < LAV_FAMILIES; i++) sketch->guesses[i].valid = sketch->guesses[i].usual = LAV_ANY_CONVENTION;
    lav_set_sketch_init(&sketch->shingles, sketching);
    sketch->patterns = (LavFrequent){.arena = sketching->arena, .capacity = PATTERN_COUNTERS};
    sketch->shortest = UINT64_MAX;
    return sketch->texts ? sketch : NULL;
}

/* 12.50 as 12.5, and 12.0 as 12. That is by far the most common way for one value to have two texts. */
static LavStr without_padding(LavStr text) {
    LavNumeral numeral;
    if (!text.length || !lav_ascii_is_one_of(text.data[text.length - 1], "0.")) return text;
    if (!lav_numeral_read(text, &numeral) || !numeral.has_point || numeral.has_exponent) return text;
    text = lav_without_trailing_zeros(text);
    text.length -= text.data[text.length - 1] == '.';
    return text;
}

/* Summarising a batch */

static void summarise(const LavSketching *sketching, LavValueSketch **values, const LavMeaning *meaning,
                      uint64_t times) {
    if (*values || (*values = lav_value_sketch_new(sketching))) lav_value_sketch_add(*values, meaning, times);
}

static unsigned first_of(LavConventions conventions) {
    return (unsigned)__builtin_ctz(conventions);
}

static void add_to_guess(LavAttributeSketch *sketch, LavTypeFamily family, LavStr text, uint64_t times) {
    const LavSketching *sketching = sketch->sketching;
    Guess *guess = &sketch->guesses[family];
    LavMeanings meanings = lav_meanings(sketching->scratch, family, text, guess->valid, !sketch->declared.has_untyped);
    if (!(guess->valid = meanings.valid)) return;
    const LavMeaning *first = &meanings.under[first_of(guess->valid)];
    bool agree = true;
    for (LavConventions rest = guess->valid; rest; rest &= rest - 1)
        agree &= lav_str_equal(meanings.under[first_of(rest)].text, first->text);
    guess->is_respelled |= !agree || !lav_str_equal(first->text, without_padding(text));
    if (agree) {
        summarise(sketching, &guess->agreed, first, times);
        return;
    }
    guess->usual &= meanings.usual;
    for (LavConventions rest = guess->valid; rest; rest &= rest - 1)
        summarise(sketching, &guess->under[first_of(rest)], &meanings.under[first_of(rest)], times);
}

static void add_shingles(LavAttributeSketch *sketch, LavStr text) {
    LavBuf *normalised = &sketch->normalised;
    normalised->length = 0;
    lav_normalise(normalised, text);
    if (normalised->failed) lav_arena_fail(sketch->sketching->arena);
    uint32_t *shingles = LAV_NEW_ARRAY(sketch->sketching->scratch, uint32_t, lav_shingle_limit(normalised->length));
    size_t count = shingles ? lav_shingles((LavStr){normalised->data, normalised->length}, shingles) : 0;
    for (size_t i = 0; i < count; i++) lav_set_sketch_add(&sketch->shingles, sketch->sketching, lav_mix(shingles[i]));
}

static void add_shape(LavAttributeSketch *sketch, LavStr text, uint64_t times) {
    char room[LAV_PATTERN_ROOM];
    LavStr pattern = lav_pattern(text, room);
    lav_frequent_add(&sketch->patterns, lav_hash(0, pattern), pattern, times);
    uint64_t length = lav_count_characters(text);
    if (length < sketch->shortest) sketch->shortest = length;
    if (length > sketch->longest) sketch->longest = length;
}

static void summarise_batch(LavAttributeSketch *sketch) {
    LAV_EACH (counter, sketch->batch.counters) {
        LavStr text = lav_text_tally_text(&sketch->batch, &counter);
        lav_arena_reset(sketch->sketching->scratch);
        lav_value_sketch_add(sketch->texts, &(LavMeaning){LAV_TYPE_STRING, text, 0}, counter.count);
        add_shingles(sketch, text);
        add_shape(sketch, text, counter.count);
        for (LavTypeFamily family = 0; family < LAV_FAMILIES; family++)
            if (sketch->guesses[family].valid) add_to_guess(sketch, family, text, counter.count);
    }
    lav_text_tally_drop(&sketch->batch, UINT64_MAX);
}

/* Taking cells */

/* LAV_FAMILIES for none. */
static LavTypeFamily family_of(LavType type) {
    if (lav_type_is_numeric(type)) return LAV_FAMILY_NUMBER;
    if (type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME) return LAV_FAMILY_MOMENT;
    return type == LAV_TYPE_BOOLEAN ? LAV_FAMILY_TRUTH : LAV_FAMILIES;
}

static void take_declaration(LavAttributeSketch *sketch, LavTerm term, LavTyping typing) {
    Declared *declared = &sketch->declared;
    if (term.type == declared->last.type && typing == declared->last_typing &&
        lav_same_text(term.datatype, declared->last.iri))
        return;
    declared->last = (LavDatatype){term.type, lav_strdup(sketch->sketching->arena, term.datatype)};
    declared->last_typing = typing;

    bool is_untyped = term.type == LAV_TYPE_STRING && typing != LAV_TYPING_FULL;
    LavTypeFamily only = is_untyped ? LAV_FAMILY_MOMENT : family_of(term.type);
    for (LavTypeFamily family = 0; family < LAV_FAMILIES; family++)
        if (family != only && !(is_untyped && typing == LAV_TYPING_NONE)) sketch->guesses[family].valid = 0;
    declared->has_untyped |= is_untyped;
    *(lav_type_is_literal(term.type) ? &declared->has_literals : &declared->has_nodes) = true;
    if (is_untyped) return;
    if (!declared->common.type) declared->common = declared->last;
    if (!lav_same_text(declared->common.iri, term.datatype)) declared->common.iri = NULL;
    declared->common.type = lav_type_promote(declared->common.type, term.type);
}

static uint64_t take_value(LavAttributeSketch *sketch, LavTerm term, LavTyping typing) {
    const LavSketching *sketching = sketch->sketching;
    uint64_t hash = lav_hash(0, term.text);
    take_declaration(sketch, term, typing);
    LavCounter *counter = lav_text_tally_counter(sketching->arena, &sketch->batch, hash, term.text);
    if (counter) counter->count++;
    sketch->count++;
    if (sketch->batch.counters.count == sketching->counters ||
        sketch->batch.bytes > sketching->counters * BYTES_FOR_A_COUNTER)
        summarise_batch(sketch);
    LavStr bare = without_padding(term.text);
    return bare.length == term.text.length ? hash : lav_hash(0, bare);
}

uint64_t lav_attribute_sketch_add(LavAttributeSketch *sketch, LavCell cell) {
    uint64_t before = sketch->count, hash = 0;
    for (size_t i = 0; i < cell.count; i++)
        if (cell.values[i].type != LAV_TYPE_NONE) hash = take_value(sketch, cell.values[i], cell.typing);
    sketch->missing += sketch->count == before;
    sketch->has_lists |= cell.list;
    return cell.list ? 0 : hash;
}

/* Choosing */

/* NULL if the values are not all of the family, or can be read in several ways. */
static const LavValueSketch *settle(Guess *guess) {
    LavConventions valid = guess->valid;
    if (!valid) return NULL;
    if (!guess->under[first_of(valid)]) return guess->agreed;
    if (valid & (valid - 1) && !(valid &= guess->usual)) return NULL;
    LavValueSketch *chosen = guess->under[first_of(valid)];
    if (chosen && guess->agreed) lav_value_sketch_merge(chosen, guess->agreed);
    return chosen;
}

/* A declared type stands, unless the values are beyond it. */
static LavDatatype type_in_family(const Declared *declared, LavType found) {
    LavDatatype common = declared->common;
    if (common.iri && (common.type >= found || common.type == LAV_TYPE_FLOAT)) return common;
    return lav_datatype_of(lav_type_promote(common.type, found));
}

static LavDatatype type_of_texts(const Declared *declared) {
    if (declared->has_nodes)
        return (LavDatatype){declared->has_literals ? LAV_TYPE_OTHER : declared->common.type, NULL};
    bool stands = declared->common.iri && !declared->has_untyped && family_of(declared->common.type) == LAV_FAMILIES;
    return stands ? declared->common : lav_datatype_of(LAV_TYPE_STRING);
}

static LavSynonyms find_synonyms(const LavDistinct *values, const LavDistinct *texts) {
    if (!lav_distinct_is_exact(values)) return LAV_SYNONYMS_UNKNOWN;
    bool are_fewer = !lav_distinct_is_exact(texts) || lav_distinct_count(values) < lav_distinct_count(texts);
    return are_fewer ? LAV_SYNONYMS_SOME : LAV_SYNONYMS_NONE;
}

bool lav_attribute_sketch_has_decimal_commas(LavAttributeSketch *sketch) {
    summarise_batch(sketch);
    return sketch->guesses[LAV_FAMILY_NUMBER].valid == 1U << LAV_DECIMAL_COMMA;
}

LavSynonyms lav_attribute_sketch_finish(LavAttributeSketch *sketch, bool among_commas, LavArena *arena,
                                        LavAttributeProfile *out) {
    summarise_batch(sketch);
    if (among_commas) sketch->guesses[LAV_FAMILY_NUMBER].usual = 0;
    const LavValueSketch *typed = NULL;
    bool is_respelled = false;
    for (Guess *guess = sketch->guesses; !typed && guess < sketch->guesses + LAV_FAMILIES; guess++)
        if ((typed = settle(guess))) is_respelled = guess->is_respelled;

    *out = (LavAttributeProfile){.missing = sketch->missing,
                                 .count = sketch->count,
                                 .has_lists = sketch->has_lists,
                                 .shingles = lav_set_sketch_profile(&sketch->shingles),
                                 .patterns = lav_frequencies(arena, &sketch->patterns, LAV_TYPE_STRING)};
    if (sketch->count) {
        LavDatatype datatype =
            typed ? type_in_family(&sketch->declared, lav_value_sketch_type(typed)) : type_of_texts(&sketch->declared);
        out->type = datatype.type;
        out->datatype = lav_strdup(arena, datatype.iri);
        out->shortest = sketch->shortest;
        out->longest = sketch->longest;
    }
    lav_value_sketch_profile(typed ? typed : sketch->texts, arena, out);
    if (!is_respelled) return LAV_SYNONYMS_NONE;
    return find_synonyms(lav_value_sketch_distinct(typed), lav_value_sketch_distinct(sketch->texts));
}
