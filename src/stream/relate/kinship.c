#include "stream/relate/kinship.h"

#include <math.h>

#include "base/words.h"

const char *const lav_kin_names[] = {"similar", "complementary"};

const LavStreamPortrait *lav_stream_portraits(LavArena *arena, const LavStreamHistory *history, LavInterval when) {
    LavStreamPortrait *portraits = LAV_NEW_ARRAY(arena, LavStreamPortrait, history->streams.count);
    if (!portraits) return NULL;
    LAV_EACH (stream, history->streams) {
        LavStreamSummary sum = lav_timeline_sum(arena, &stream->timeline, when);
        LavStreamPortrait *portrait = &portraits[stream_index];
        *portrait = (LavStreamPortrait){.name = stream->name, .records = sum.records};
        LAV_EACH (field, sum.fields) {
            if (!field || !field->present || lav_field_family(field) == LAV_OF_TIMES) continue;
            const char *name = stream->attributes.items[field_index]->name.data;
            LAV_PUSH(arena, &portrait->traits, lav_stream_trait(arena, name, field, sum.records));
        }
    }
    return lav_arena_failed(arena) ? NULL : portraits;
}

LavStreamPair lav_stream_pair(LavArena *arena, const LavStreamPortrait *left, const LavStreamPortrait *right) {
    LavTraitLikeness *likeness = LAV_NEW_ARRAY(arena, LavTraitLikeness, left->traits.count * right->traits.count);
    if (!likeness) return (LavStreamPair){{left, right}, NULL};
    LAV_EACH (a, left->traits)
        LAV_EACH (b, right->traits) likeness[a_index * right->traits.count + b_index] = lav_trait_likeness(&a, &b);
    return (LavStreamPair){{left, right}, likeness};
}

/* Counterparts */

/* The best that the other side has for a trait. */
typedef struct {
    double similarity, containment;
    size_t most_similar;
} Counterpart;

static Counterpart counterpart_of(const LavStreamPair *pair, size_t side, size_t trait) {
    Counterpart best = {0};
    for (size_t other = 0; other < pair->sides[!side]->traits.count; other++) {
        LavTraitLikeness likeness =
            side ? lav_stream_pair_at(pair, other, trait) : lav_stream_pair_at(pair, trait, other);
        if (likeness.similarity > best.similarity) best = (Counterpart){likeness.similarity, best.containment, other};
        best.containment = fmax(best.containment, likeness.containment);
    }
    return best;
}

static bool is_lacked(const LavStreamPair *pair, size_t side, size_t trait, double threshold) {
    Counterpart best = counterpart_of(pair, side, trait);
    return best.similarity < threshold && best.containment < threshold;
}

static size_t first_own_id(const LavStreamPair *pair, size_t side, double threshold) {
    LAV_EACH (trait, pair->sides[side]->traits)
        if (trait.is_id && is_lacked(pair, side, trait_index, threshold)) return trait_index;
    return SIZE_MAX;
}

/* Streams that each number their own records are not the less alike for it, nor does that add anything. */
static size_t ignored_id(const LavStreamPair *pair, size_t side, double threshold) {
    return first_own_id(pair, !side, threshold) == SIZE_MAX ? SIZE_MAX : first_own_id(pair, side, threshold);
}

static const char *pair_text(LavArena *arena, const LavStreamPair *pair, size_t left, const char *sign, size_t right) {
    return LAV_PHRASE(arena, "%s %s %s", pair->sides[0]->traits.items[left].name, sign,
                      pair->sides[1]->traits.items[right].name);
}

/* The two kinds */

static LavStreamKinship similarity_of(LavArena *arena, const LavStreamPair *pair, double threshold) {
    LavStreamKinship kinship = {0};
    double sum = 0, weights = 0;
    for (size_t side = 0; side < 2; side++) {
        size_t ignored = ignored_id(pair, side, threshold);
        LAV_EACH (trait, pair->sides[side]->traits) {
            if (trait_index == ignored) continue;
            Counterpart best = counterpart_of(pair, side, trait_index);
            sum += trait.weight * best.similarity;
            weights += trait.weight;
            if (side == 0 && best.similarity >= threshold)
                LAV_PUSH(arena, &kinship.on, pair_text(arena, pair, trait_index, "~", best.most_similar));
        }
    }
    kinship.score = weights > 0 ? sum / weights : 0;
    kinship.holds = kinship.score >= threshold;
    return kinship;
}

/* Of keys that are about as well contained, the one with more values makes the better join. */
static LavStreamKinship best_join(LavArena *arena, const LavStreamPair *pair, double threshold) {
    LavStreamKinship kinship = {0};
    double best = 0;
    size_t left = 0, right = 0;
    LAV_EACH (a, pair->sides[0]->traits) {
        LAV_EACH (b, pair->sides[1]->traits) {
            LavTraitLikeness likeness = lav_stream_pair_at(pair, a_index, b_index);
            double worth = likeness.containment >= threshold ? likeness.containment * log2(likeness.shared) : 0;
            if (worth > best) best = worth, left = a_index, right = b_index;
            kinship.score = fmax(kinship.score, likeness.containment);
        }
    }
    if (best == 0) return kinship;
    kinship.score = lav_stream_pair_at(pair, left, right).containment;
    LAV_PUSH(arena, &kinship.on, pair_text(arena, pair, left, "=", right));
    return kinship;
}

static LavStreamKinship complement_of(LavArena *arena, const LavStreamPair *pair, double threshold) {
    LavStreamKinship kinship = best_join(arena, pair, threshold);
    for (size_t side = 0; side < 2 && kinship.on.count; side++) {
        size_t ignored = ignored_id(pair, side, threshold);
        LAV_EACH (trait, pair->sides[side]->traits)
            if (trait_index != ignored && is_lacked(pair, side, trait_index, threshold))
                LAV_PUSH(arena, &kinship.adds[side], trait.name);
    }
    kinship.holds = kinship.adds[0].count || kinship.adds[1].count;
    return kinship;
}

LavStreamKinship lav_stream_kinship(LavArena *arena, const LavStreamPair *pair, LavKinKind kind, double threshold) {
    if (!pair->likeness) return (LavStreamKinship){0};
    return kind == LAV_KIN_SIMILAR ? similarity_of(arena, pair, threshold) : complement_of(arena, pair, threshold);
}

const char *lav_kinship_text(LavArena *arena, const LavStreamPair *pair, const LavStreamKinship *kinship) {
    const char *text = lav_or_empty(lav_some_of(arena, kinship->on));
    for (size_t side = 0; side < 2; side++)
        if (kinship->adds[side].count)
            text = LAV_PHRASE(arena, "%s; %s adds %s", text, pair->sides[side]->name,
                              lav_or_empty(lav_some_of(arena, kinship->adds[side])));
    return text;
}
