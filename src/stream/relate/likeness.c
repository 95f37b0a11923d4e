#include "stream/relate/likeness.h"

#include <math.h>

#include "base/ascii.h"

/* Fewer values are a code, such as a severity, and joining on it would pair nearly everything. */
enum { LEAST_KEY_VALUES = 8, LEAST_SAMPLED = 5 };
/* Unrelated quantities often have like distributions, so they weigh little. */
enum { MOST_TEXT_BITS = 8, MOST_NUMBER_BITS = 2 };

#define NEARLY_ALL 0.9

static bool is_integer(const LavStreamTrait *trait) {
    return trait->family == LAV_OF_NUMBERS && !trait->field->kinds[LAV_READ_AS_DECIMAL];
}

static bool is_word(const LavStreamTrait *trait) {
    return trait->family == LAV_OF_TEXTS && !trait->field->phrases;
}

static bool may_be_key(const LavStreamTrait *trait) {
    return is_integer(trait) || trait->family == LAV_OF_TEXTS;
}

/* Names */

/* The next letter or digit of its last part, so that "user.Account_ID" is "accountid". */
static char next_of_name(const char **name) {
    if (strchr(*name, '.')) *name = strrchr(*name, '.') + 1;
    while (lav_ascii_is_one_of(**name, "_- ")) ++*name;
    if (!**name) return '\0';
    return lav_ascii_lower(*(*name)++);
}

static bool have_one_name(const LavStreamTrait *left, const LavStreamTrait *right) {
    for (const char *a = left->name, *b = right->name;;) {
        char next = next_of_name(&a);
        if (next != next_of_name(&b)) return false;
        if (!next) return true;
    }
}

static bool is_named_as_reference(const LavStreamTrait *trait) {
    static const char *const endings[] = {"_id", "-id", " id", "_ID", " ID", "Id", "ID"};
    for (size_t i = 0; i < LAV_COUNT(endings); i++)
        if (lav_ends_with(trait->name, endings[i]) && strlen(trait->name) > strlen(endings[i])) return true;
    return false;
}

/* Traits */

/* A few measurements are all different too. */
static bool looks_like_id(const LavStreamTrait *trait) {
    if (!is_integer(trait)) return is_word(trait);
    return lav_field_is_counter(trait->field) || lav_ascii_equal_in_any_case(lav_str(trait->name), LAV_STR("id")) ||
           is_named_as_reference(trait);
}

LavStreamTrait lav_stream_trait(LavArena *arena, const char *name, const LavFieldSketch *field, uint64_t records) {
    LavStreamTrait trait = {name, field, lav_field_family(field), lav_quantiles_rank(arena, &field->numbers), 0, false};
    double distinct = (double)lav_field_distinct(field);
    double bits = fmin(log2(1 + distinct), trait.family == LAV_OF_TEXTS ? MOST_TEXT_BITS : MOST_NUMBER_BITS);
    trait.weight = bits * (double)field->present / (double)records;
    trait.is_id = distinct >= NEARLY_ALL * (double)lav_field_values(field) && looks_like_id(&trait);
    return trait;
}

/* Values */

/* Ochiai's coefficient. */
static double cosine_of(LavSetOverlap overlap) {
    return overlap.shared ? (double)overlap.shared / sqrt((double)overlap.left * (double)overlap.right) : 0;
}

/* The chance that it has any given integer in the thick of its range. */
static double density_of(const LavStreamTrait *trait) {
    if (trait->family != LAV_OF_NUMBERS) return 0;
    double middle_half = lav_ranks_quantile(&trait->ranks, 0.75) - lav_ranks_quantile(&trait->ranks, 0.25);
    return fmin(1, (double)lav_field_distinct(trait->field) / (2 * middle_half + 1));
}

/* Counts and durations share most small integers, and have nothing to do with each other. */
static double chance_of_sharing(const LavStreamTrait *left, const LavStreamTrait *right) {
    if (have_one_name(left, right) && is_named_as_reference(left) && is_named_as_reference(right)) return 0;
    return fmin(1, 2 * fmax(density_of(left), density_of(right)));
}

static LavTraitLikeness likeness_as_keys(const LavStreamTrait *left, const LavStreamTrait *right) {
    LavSetOverlap overlap = is_word(left) && is_word(right)
                                ? lav_value_set_overlap(&left->field->words, &right->field->words)
                                : lav_value_set_overlap(&left->field->values, &right->field->values);
    double smaller = fmin((double)overlap.left, (double)overlap.right), chance = chance_of_sharing(left, right);
    if (overlap.shared < LEAST_SAMPLED || smaller * overlap.scale < LEAST_KEY_VALUES || chance >= 1)
        return (LavTraitLikeness){0};
    double found = (double)overlap.shared / smaller, containment = fmax(0, (found - chance) / (1 - chance));
    return (LavTraitLikeness){cosine_of(overlap) * containment / found, containment,
                              (double)overlap.shared * overlap.scale};
}

/* Nothing once half of the numbers lie elsewhere, beyond what samples of one distribution usually differ by. */
static double similarity_of_numbers(const LavStreamTrait *left, const LavStreamTrait *right) {
    double noise = sqrt(1 / (double)left->field->numbers.count + 1 / (double)right->field->numbers.count) / 2;
    return fmin(1, fmax(0, 1 - 2 * (lav_ranks_distance(&left->ranks, &right->ranks) - fmin(noise, 0.1))));
}

static double similarity_of(const LavStreamTrait *left, const LavStreamTrait *right) {
    if (left->family != right->family || lav_field_is_prose(left->field) != lav_field_is_prose(right->field)) return 0;
    if (left->family == LAV_OF_BOOLEANS) return have_one_name(left, right);
    if (left->family == LAV_OF_TEXTS)
        return cosine_of(lav_value_set_overlap(&left->field->words, &right->field->words));
    bool is_counter = lav_field_is_counter(left->field) || lav_field_is_counter(right->field);
    return is_counter ? 0 : similarity_of_numbers(left, right);
}

LavTraitLikeness lav_trait_likeness(const LavStreamTrait *left, const LavStreamTrait *right) {
    LavTraitLikeness likeness =
        may_be_key(left) && may_be_key(right) ? likeness_as_keys(left, right) : (LavTraitLikeness){0};
    likeness.similarity = fmax(likeness.similarity, similarity_of(left, right));
    return likeness;
}
