#include "rewrite/ucq/hitting.h"

static bool meet(const LavBits *a, const LavBits *b, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (a[i] & b[i]) return true;
    return false;
}

static bool is_subset(const LavBits *a, const LavBits *b, size_t words) {
    for (size_t i = 0; i < words; i++)
        if (a[i] & ~b[i]) return false;
    return true;
}

static size_t count_shared(const LavBits *a, const LavBits *b, size_t words) {
    size_t count = 0;
    for (size_t i = 0; i < words; i++) count += (size_t)__builtin_popcountll(a[i] & b[i]);
    return count;
}

void lav_family_add(LavArena *arena, LavFamily *family, const LavBits *set) {
    size_t words = lav_bits_words(family->element_count), kept = 0;
    LAV_EACH (other, family->sets)
        if (is_subset(other, set, words)) return;
    LAV_EACH (other, family->sets)
        if (!is_subset(set, other, words)) family->sets.items[kept++] = other;
    family->sets.count = kept;
    LAV_PUSH(arena, &family->sets, set);
}

bool lav_family_is_hit(const LavFamily *family, const LavBits *elements) {
    LAV_EACH (set, family->sets)
        if (!meet(set, elements, lav_bits_words(family->element_count))) return false;
    return true;
}

bool lav_family_needs_all(const LavFamily *family, const LavBits *elements) {
    size_t words = lav_bits_words(family->element_count);
    LAV_EACH_BIT(element, elements, words) {
        bool needed = false;
        LAV_EACH (set, family->sets) needed |= lav_bits_have(set, element) && count_shared(set, elements, words) == 1;
        if (!needed) return false;
    }
    return true;
}

/* One depth of the search, which chooses an element of one set that nothing has hit yet. */
typedef struct {
    LavBits *missed, *hit_once; /* sets of sets, given the choices above */
    LavBits *untried;           /* the elements that this depth has still to choose */
    LavBits *allowed;           /* those that deeper ones may: no untried one, so that no result comes twice */
    size_t element;             /* the choice, or SIZE_MAX */
} Level;

struct LavHitter {
    const LavFamily *family;
    size_t element_words, set_words;
    LavBits *sets_with; /* a set of sets for each element */
    LavBits *chosen;
    Level *levels;
    size_t depth; /* how many levels are open */
};

LavHitter *lav_hitter_new(LavArena *arena, size_t element_count, size_t most_sets) {
    LavHitter *hitter = LAV_NEW(arena, LavHitter);
    Level *levels = LAV_NEW_ARRAY(arena, Level, most_sets + 1);
    if (!hitter || !levels) return NULL;
    size_t element_words = lav_bits_words(element_count), set_words = lav_bits_words(most_sets);
    *hitter = (LavHitter){.element_words = element_words,
                          .set_words = set_words,
                          .sets_with = LAV_NEW_ARRAY(arena, LavBits, (element_count + 1) * set_words),
                          .chosen = LAV_NEW_ARRAY(arena, LavBits, element_words),
                          .levels = levels};
    for (size_t i = 0; i <= most_sets; i++)
        levels[i] = (Level){.missed = LAV_NEW_ARRAY(arena, LavBits, set_words),
                            .hit_once = LAV_NEW_ARRAY(arena, LavBits, set_words),
                            .untried = LAV_NEW_ARRAY(arena, LavBits, element_words),
                            .allowed = LAV_NEW_ARRAY(arena, LavBits, element_words)};
    return lav_arena_failed(arena) ? NULL : hitter;
}

static LavBits *sets_with(const LavHitter *hitter, size_t element) {
    return hitter->sets_with + element * hitter->set_words;
}

/* Branches on the missed set with the fewest allowed elements. */
static void open_level(LavHitter *hitter, const LavBits *allowed) {
    Level *level = &hitter->levels[hitter->depth++];
    size_t narrowest = 0, fewest = SIZE_MAX;
    LAV_EACH_BIT(index, level->missed, hitter->set_words) {
        size_t count = count_shared(hitter->family->sets.items[index], allowed, hitter->element_words);
        if (count >= fewest) continue;
        narrowest = index;
        fewest = count;
    }
    const LavBits *set = hitter->family->sets.items[narrowest];
    for (size_t i = 0; i < hitter->element_words; i++) {
        level->untried[i] = allowed[i] & set[i];
        level->allowed[i] = allowed[i] & ~set[i];
    }
    level->element = SIZE_MAX;
}

void lav_hitter_start(LavHitter *hitter, const LavFamily *family, const LavBits *allowed) {
    Level *top = hitter->levels;
    size_t set_size = hitter->set_words * sizeof(LavBits), element_size = hitter->element_words * sizeof(LavBits);
    memset(hitter->sets_with, 0, family->element_count * set_size);
    memset(hitter->chosen, 0, element_size);
    memset(top->missed, 0, set_size);
    memset(top->allowed, 0xFF, element_size);
    LAV_EACH (set, family->sets) {
        lav_bits_add(top->missed, set_index);
        LAV_EACH_BIT(element, set, hitter->element_words) lav_bits_add(sets_with(hitter, element), set_index);
    }
    hitter->family = family;
    hitter->depth = 0;
    open_level(hitter, allowed ? allowed : top->allowed);
}

/* Swaps the level's choice for its next. */
static bool choose_next(LavHitter *hitter, Level *level) {
    if (level->element != SIZE_MAX) {
        lav_bits_remove(hitter->chosen, level->element);
        lav_bits_add(level->allowed, level->element);
    }
    level->element = lav_bits_next(level->untried, hitter->element_words, 0);
    if (level->element == SIZE_MAX) return false;
    lav_bits_remove(level->untried, level->element);
    lav_bits_add(hitter->chosen, level->element);
    return true;
}

/* Fills in the level below, and tells whether every earlier choice is still alone in hitting some set. */
static bool stays_minimal(LavHitter *hitter, Level *level) {
    Level *below = level + 1;
    const LavBits *hit = sets_with(hitter, level->element);
    for (size_t i = 0; i < hitter->set_words; i++) {
        below->hit_once[i] = (level->hit_once[i] & ~hit[i]) | (level->missed[i] & hit[i]);
        below->missed[i] = level->missed[i] & ~hit[i];
    }
    for (const Level *above = hitter->levels; above < level; above++)
        if (!meet(sets_with(hitter, above->element), below->hit_once, hitter->set_words)) return false;
    return true;
}

const LavBits *lav_hitter_next(LavHitter *hitter) {
    while (hitter->depth) {
        Level *level = &hitter->levels[hitter->depth - 1];
        if (!choose_next(hitter, level)) {
            hitter->depth--;
        } else if (stays_minimal(hitter, level)) {
            if (lav_bits_next(level[1].missed, hitter->set_words, 0) == SIZE_MAX) return hitter->chosen;
            open_level(hitter, level->allowed);
        }
    }
    return NULL;
}
