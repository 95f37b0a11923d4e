#include "unit/align/sides.h"

#include "sketch/mix.h"

LavSide *new_side(void) {
    LavSide *side = lav_side_new(arena);
    ck_assert(side);
    return side;
}

static char *spell(unsigned kind, unsigned number, size_t length) {
    char *text = lav_alloc(arena, length + 1, 1);
    uint64_t state = lav_mix((uint64_t)kind << 32 | number);
    for (size_t i = 0; i < length; i++) text[i] = (char)('a' + lav_draw(&state) % 26);
    return text;
}

const char *word(unsigned kind, unsigned number, size_t length) {
    return spell(kind, number, length);
}

void put(LavSide *side, uint32_t instance, const char *attribute, const char *text) {
    lav_side_add_value(side, instance, lav_side_attribute(side, lav_str(attribute)), lav_str(text));
}

void relate(LavSide *side, uint32_t instance, const char *attribute, uint32_t other) {
    lav_side_add_relation(side, instance, lav_side_attribute(side, lav_str(attribute)), other);
}

uint32_t node(LavSide *side, const char *prefix, unsigned number) {
    return lav_side_instance(side, lav_str(lav_format(arena, "%s%u", prefix, number)));
}

void add_things(LavSide *side, unsigned first, unsigned end, bool mistyped) {
    static const char *const names[2][3] = {{"name", "street", "town"}, {"x", "y", "z"}};
    for (unsigned number = first; number < end; number++) {
        uint32_t row = lav_side_row(side, lav_str(lav_format(arena, "%u", number)));
        char *values[] = {spell(0, number, 14), spell(1, number, 12), spell(2, (unsigned)(lav_mix(number) % 40), 9)};
        for (size_t i = 0; i < LAV_COUNT(values); i++) {
            if (mistyped) values[i][lav_mix(3 * number + i + lav_side_instance_count(side)) % 9] = '0';
            put(side, row, names[mistyped][i], values[i]);
        }
    }
}

LavAlignment align(const LavSide *left, const LavSide *right, LavAlignSettings settings) {
    LavError *err = NULL;
    LavAlignment alignment;
    ck_assert_ok(lav_align(arena, left, right, &settings, &alignment, &err), err);
    return alignment;
}

Count count_pairs(const LavSide *left, const LavSide *right, LavPairs pairs, const char *prefix) {
    Count count = {0};
    LAV_EACH (pair, pairs) {
        LavStr name = lav_side_instance_name(left, pair.left);
        if (!lav_starts_with(name.data, prefix)) continue;
        ++*(lav_str_equal(name, lav_side_instance_name(right, pair.right)) ? &count.right : &count.wrong);
    }
    return count;
}
