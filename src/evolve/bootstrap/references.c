/* Which columns refer to which entities: those whose name and values agree on it. */
#include "evolve/bootstrap/schema.h"
#include "sketch/hash_set.h"

#define NEARLY_ALL 0.9 /* of a column's different values */

static bool refers(const LavEntity *entity, const LavSchemaColumn *column) {
    LAV_EACH (reference, entity->references)
        if (LAV_CONTAINS(reference->columns, column)) return true;
    return false;
}

/* Values */

typedef struct {
    size_t distinct, found;
} Overlap;

/* It has none if the first values are mostly not there. */
static Overlap overlap_with(LavSchema *s, const LavSchemaColumn *column, const LavHashSet *keys) {
    enum { PATIENCE = 64 };
    LavHashSet seen = {0};
    size_t found = 0;
    lav_arena_reset(s->scratch);
    for (size_t i = 0; i < lav_hash_count(column); i++) {
        uint64_t hash = lav_hash_at(column, i);
        if (hash && lav_hash_set_add(s->scratch, &seen, hash)) found += lav_hash_set_has(keys, hash);
        if (seen.count >= PATIENCE && 4 * found < seen.count) return (Overlap){0};
    }
    return (Overlap){seen.count, found};
}

/* Whether unrelated columns would hardly have such values, as they do the numbers from 1. */
static bool has_telling_values(const LavEntity *target, const LavSchemaColumn *column) {
    enum { SPARSE = 100, SHORTEST_TEXT = 2 };
    const LavSchemaColumn *key = target->key.items[0];
    if (column->verdict.type == LAV_TYPE_STRING) return column->tally.shortest >= SHORTEST_TEXT;
    return key->verdict.type == LAV_TYPE_INTEGER && column->tally.least >= SPARSE &&
           key->tally.greatest - key->tally.least > SPARSE * (double)target->rows;
}

static const struct {
    unsigned confidence; /* with small numbers that are all among the key's */
    const char *text;
} namings[] = {[LAV_UNNAMED] = {0, "is not named after it, but"},
               [LAV_NAMES_SOMETHING] = {40, "is named like a reference, and"},
               [LAV_NAMES_ROLE] = {65, "is named like one to a person, and"},
               [LAV_NAMES_OWN_KIND] = {80, "is named like one to its own kind, and"},
               [LAV_NAMES_SUPERIOR] = {85, "is named like one to a superior, and"},
               [LAV_NAMES_RELATIVE] = {85, "is named like the end of its name, and"},
               [LAV_NAMES_KEY] = {90, "is named like its key, and"},
               [LAV_NAMES_TARGET] = {95, "is named after it, and"}};

static unsigned confidence_in(LavNaming naming, Overlap overlap, bool is_telling) {
    enum { FEWEST_VALUES = 3 };
    size_t strays = overlap.distinct - overlap.found;
    if (!overlap.found || overlap.found < strays) return 0;
    bool is_near = (double)overlap.found >= NEARLY_ALL * (double)overlap.distinct ||
                   (naming == LAV_NAMES_TARGET && strays == 1 && overlap.found >= FEWEST_VALUES);
    if (naming >= LAV_NAMES_OWN_KIND) return namings[naming].confidence - (!strays ? 0 : is_near ? 10 : 35);
    if (!is_near) return 0;
    if (!is_telling) return strays ? 0 : namings[naming].confidence;
    if (naming == LAV_UNNAMED) return overlap.found >= FEWEST_VALUES ? 60 : 0;
    return strays || overlap.found < 2 ? 65 : 80;
}

static const char *reason_for(LavArena *arena, const LavSchemaColumn *column, const LavEntity *target, LavNaming naming,
                              Overlap overlap) {
    const char *start = LAV_PHRASE(arena, "%s %s", lav_column_label(column), namings[naming].text);
    const char *key = lav_column_label(target->key.items[0]);
    if (overlap.found == overlap.distinct)
        return LAV_PHRASE(arena, "%s %s has all its values (%zu)", start, key, overlap.found);
    return LAV_PHRASE(arena, "%s %s has %zu of its %zu values; the rest are instances with only a key", start, key,
                      overlap.found, overlap.distinct);
}

/* Guesses */

typedef struct {
    LavEntity *entity;
    LavSchemaColumn *column;
    LavReference best;
    LavNaming naming;
    bool has_rival; /* that is as likely */
} Suspect;
typedef LAV_VEC(Suspect) Suspects;

static bool is_sole_key(const LavEntity *entity, const LavSchemaColumn *column) {
    return entity->key.count == 1 && entity->key.items[0] == column;
}

/* Of two tables with one key, the smaller refers to the larger, or the later to the earlier. */
static bool may_extend(const LavSchema *s, const LavEntity *entity, const LavEntity *target, LavNaming naming) {
    if (entity == target || lav_words_equal(entity->subject, target->subject) || naming < LAV_NAMES_KEY) return false;
    if (naming == LAV_NAMES_TARGET) return true;
    if (lav_words_end_with(lav_words_but_last(entity->key.items[0]->sense), entity->subject)) return false;
    return entity->rows != target->rows ? entity->rows < target->rows
                                        : LAV_INDEX_OF(s->entities, target) < LAV_INDEX_OF(s->entities, entity);
}

static void try_target(LavSchema *s, Suspect *suspect, LavEntity *target, const LavHashSet *keys) {
    LavSchemaColumn *column = suspect->column;
    const LavSchemaColumn *key = target->key.items[0];
    if (!lav_fits_key(column, key) || (column->verdict.type != key->verdict.type && column->tally.is_respelt)) return;
    lav_arena_reset(s->scratch);
    bool is_telling = has_telling_values(target, column);
    LavNaming naming = lav_naming_of(s->scratch, suspect->entity, column, target, is_telling);
    if (is_sole_key(suspect->entity, column) && !may_extend(s, suspect->entity, target, naming)) return;
    if (naming == LAV_UNNAMED && !is_telling) return;
    Overlap overlap = overlap_with(s, column, keys);
    unsigned confidence = confidence_in(naming, overlap, is_telling), best = suspect->best.guess.confidence;
    bool key_is_in_doubt = !lav_is_likely(target->key_guess);
    if (key_is_in_doubt && (naming < LAV_NAMES_KEY || confidence < LAV_LIKELY || target->is_partial))
        confidence = confidence > 60 ? 60 : confidence;
    if (key_is_in_doubt && confidence < LAV_LIKELY && naming == LAV_NAMES_SOMETHING) return;
    if (!confidence || confidence < best) return;
    /* billing_address_id means billing addresses rather than addresses. */
    size_t words = target->subject.count, best_words = best ? suspect->best.target->subject.count : 0;
    bool is_closer = confidence > best || (naming == LAV_NAMES_TARGET && words > best_words);
    suspect->has_rival = !is_closer && (suspect->has_rival || naming != LAV_NAMES_TARGET || words == best_words);
    if (!is_closer) return;
    suspect->naming = naming;
    suspect->best =
        (LavReference){target, .guess = {confidence, reason_for(s->arena, column, target, naming, overlap)}};
}

static LavHashSet values_of(LavArena *arena, const LavSchemaColumn *column) {
    LavHashSet values = {0};
    lav_arena_reset(arena);
    for (size_t i = 0; i < lav_hash_count(column); i++) lav_hash_set_add(arena, &values, lav_hash_at(column, i));
    return values;
}

/* Of a table's unique texts, the one that others know it by is the best candidate for its key. */
static void offer_key(LavSchema *s, LavArena *arena, const Suspect *suspect, LavEntity *target) {
    if (suspect->entity == target || suspect->column->verdict.type != LAV_TYPE_STRING) return;
    lav_arena_reset(s->scratch);
    if (lav_naming_of(s->scratch, suspect->entity, suspect->column, target, true) != LAV_NAMES_TARGET) return;
    LAV_EACH (column, target->columns) {
        LavSchemaColumns alone = {&target->columns.items[column_index], 1, 1};
        if (column->verdict.type != LAV_TYPE_STRING || !column->fields.count || !lav_are_unique(s, target, alone))
            continue;
        LavHashSet keys = values_of(arena, column);
        Overlap overlap = overlap_with(s, suspect->column, &keys);
        if (lav_arena_failed(arena)) lav_arena_fail(s->arena);
        if (overlap.found < 2 || overlap.found < overlap.distinct) continue;
        if (!is_sole_key(target, column))
            target->key_guess = (LavGuess){50, LAV_PHRASE(s->arena, "%s is unique", lav_column_label(column))};
        target->key = alone;
        return;
    }
}

static void try_suspects(LavSchema *s, LavArena *arena, Suspects suspects, LavEntity *target) {
    for (size_t i = 0; i < suspects.count && !lav_is_likely(target->key_guess); i++)
        offer_key(s, arena, &suspects.items[i], target);
    if (target->key.count != 1) return;
    LavHashSet keys = values_of(arena, target->key.items[0]);
    for (size_t i = 0; keys.count && i < suspects.count && !lav_interrupted(s->job->monitor); i++)
        try_target(s, &suspects.items[i], target, &keys);
    if (lav_arena_failed(arena) || lav_arena_failed(s->scratch)) lav_arena_fail(s->arena);
}

static void accept_suspect(LavSchema *s, Suspect suspect) {
    LavReference reference = suspect.best;
    LavGuess *guess = &reference.guess;
    if (!guess->confidence ||
        (suspect.has_rival && suspect.naming < LAV_NAMES_OWN_KIND && guess->confidence < LAV_LIKELY))
        return;
    if (suspect.has_rival && suspect.naming != LAV_NAMES_KEY)
        *guess = (LavGuess){50, LAV_PHRASE(s->arena, "%s, as does another table's key", guess->reason)};
    lav_confirm_guess(s,
                      LAV_PHRASE(s->arena, "%s of %s refers to %s.", lav_column_label(suspect.column),
                                 lav_words_camel(s->arena, suspect.entity->subject, true),
                                 lav_words_camel(s->arena, reference.target->subject, true)),
                      guess);
    LavGuess *key = &reference.target->key_guess;
    if (lav_is_likely(*guess) && !lav_is_likely(*key))
        *key =
            (LavGuess){80, LAV_PHRASE(s->arena, "%s; %s refers to it", key->reason, lav_column_label(suspect.column))};
    if (LAV_PUSH(s->arena, &reference.columns, suspect.column)) lav_add_reference(s, suspect.entity, reference);
}

static void guess_references(LavSchema *s) {
    Suspects suspects = {0};
    LAV_EACH (entity, s->entities) {
        LAV_EACH (column, entity->columns) {
            LavType type = column->verdict.type;
            if ((type == LAV_TYPE_STRING || type == LAV_TYPE_INTEGER) && column->fields.count == 1 &&
                !column->lacks_hashes && !refers(entity, column))
                LAV_PUSH(s->arena, &suspects, (Suspect){entity, .column = column});
        }
    }
    LavArena *arena = lav_inner_arena(s->arena); /* for the values of one key at a time */
    if (!arena) return;
    LAV_EACH (target, s->entities) try_suspects(s, arena, suspects, target);
    LAV_EACH (suspect, suspects) accept_suspect(s, suspect);
}

/* A table of nothing but two references is a relation, unless that would lose a row that repeats or lacks one end. */
static bool is_link(LavSchema *s, const LavEntity *entity) {
    if (entity->references.count != 2 || entity->is_target || entity->is_partial) return false;
    const LavReference *from = entity->references.items[0], *to = entity->references.items[1];
    LAV_EACH (column, entity->columns)
        if (!refers(entity, column)) return false;
    return lav_is_likely(from->guess) && lav_is_likely(to->guess) && lav_are_unique(s, entity, entity->columns);
}

static void order_references(LavEntity *entity) {
    LavReference **references = entity->references.items;
    for (size_t i = 1; i < entity->references.count; i++) {
        for (size_t j = i; j && LAV_INDEX_OF(entity->columns, references[j]->columns.items[0]) <
                                    LAV_INDEX_OF(entity->columns, references[j - 1]->columns.items[0]);
             j--) {
            LavReference *earlier = references[j - 1];
            references[j - 1] = references[j], references[j] = earlier;
        }
    }
}

void lav_find_references(LavSchema *s) {
    LAV_EACH (entity, s->entities) lav_follow_foreign_keys(s, entity);
    guess_references(s);
    if (lav_arena_failed(s->arena)) return;
    LAV_EACH (entity, s->entities) {
        order_references(entity);
        LAV_EACH (reference, entity->references) reference->target->is_target = true;
    }
    LAV_EACH (entity, s->entities) entity->is_link = is_link(s, entity);
}
