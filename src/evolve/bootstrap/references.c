/* Which columns refer to which entities: those that a database declares, and those whose name and values agree on it.
 */
#include "evolve/bootstrap/schema.h"
#include "sketch/hash_set.h"

#define NEARLY_ALL 0.9 /* of a column's different values */
#define OWN_KIND "parent manager boss supervisor mentor superior predecessor successor"
#define OWN_KIND_OF_ID "reports reply previous next" /* only as in reports_to and next_id */

/* The key's type then reads the column, and must lose nothing of it. */
static bool fits_type(const LavSchemaColumn *column, const LavSchemaColumn *key) {
    LavType type = column->verdict.type, wanted = key->verdict.type;
    if (!type || type == wanted) return true;
    if (wanted == LAV_TYPE_DECIMAL) return type == LAV_TYPE_INTEGER;
    return !wanted || wanted == LAV_TYPE_STRING;
}

static bool refers(const LavEntity *entity, const LavSchemaColumn *column) {
    LAV_EACH (reference, entity->references)
        if (LAV_CONTAINS(reference->columns, column)) return true;
    return false;
}

static void add_reference(LavSchema *s, LavEntity *entity, LavReference reference) {
    LavReference *copy = lav_memdup(s->arena, &reference, sizeof reference);
    if (copy) LAV_PUSH(s->arena, &entity->references, copy);
}

/* Declared ones */

static LavEntity *table_named(const LavSchema *s, const LavLot *beside, const char *name) {
    LavEntity *found = NULL;
    LAV_EACH (entity, s->entities) {
        const LavLot *lot = entity->lot;
        bool is_beside =
            lot->is_in_database && lav_same_text(lot->files.items[0].location, beside->files.items[0].location);
        if (is_beside && lav_ascii_equal_in_any_case(lav_str(lot->records), lav_str(name)) &&
            (!found || !strcmp(lot->records, name)))
            found = entity;
    }
    return found;
}

/* The columns in the order of the target's key; none if they refer to something else. */
static LavSchemaColumns against_key(LavArena *arena, LavSchemaColumns own, LavSchemaColumns theirs,
                                    LavSchemaColumns key) {
    LavSchemaColumns ordered = {0};
    LAV_EACH (part, key) {
        size_t at = LAV_INDEX_OF(theirs, part);
        if (at < own.count && fits_type(own.items[at], part)) LAV_PUSH(arena, &ordered, own.items[at]);
    }
    return ordered.count == key.count && ordered.count == own.count ? ordered : (LavSchemaColumns){0};
}

static void add_declared(LavSchema *s, LavEntity *entity, const LavConstraint *constraint) {
    LavEntity *target = table_named(s, entity->lot, constraint->target);
    LavSchemaColumns own = lav_columns_named(s->arena, entity, constraint->columns);
    if (!target || !own.count) return;
    LavSchemaColumns theirs = target->key;
    if (constraint->target_columns.count) theirs = lav_columns_named(s->arena, target, constraint->target_columns);
    if (!lav_is_likely(target->key_guess) && theirs.count && lav_are_unique(s, target, theirs))
        target->key = theirs, target->key_guess = (LavGuess){LAV_CERTAIN, "a foreign key refers to it"};
    LavSchemaColumns columns = against_key(s->arena, own, theirs, target->key);
    if (columns.count && lav_is_likely(target->key_guess)) {
        add_reference(s, entity, (LavReference){target, columns, .guess = {LAV_CERTAIN, "the database declares it"}});
    } else {
        LAV_PUSH(s->arena, &entity->alarms,
                 LAV_PHRASE(s->arena,
                            "the foreign key %s is no relation, since its values are not those of the key of %s",
                            lav_columns_text(s->arena, own), constraint->target));
    }
}

/* Names */

typedef enum { UNNAMED, NAMES_SOMETHING, NAMES_OWN_KIND, NAMES_KEY, NAMES_TARGET } Naming;

static bool names_target(LavArena *arena, LavTexts name, LavTexts stem, const LavEntity *target) {
    return lav_words_end_with(stem, target->subject) ||
           (stem.count < name.count && lav_words_end_with(stem, target->name)) ||
           lav_words_end_with(name, lav_words_after(arena, target->subject, target->key.items[0]->name)) ||
           lav_words_end_with(name, lav_words_after(arena, target->subject, lav_words(arena, "id")));
}

/* Small numbers may be counts or ranks, as in sort_order and manager_level, unless the name leaves no room for that. */
static Naming naming_of(LavArena *arena, const LavEntity *entity, const LavSchemaColumn *column,
                        const LavEntity *target, bool is_telling) {
    const LavSchemaColumn *key = target->key.items[0];
    LavTexts name = column->is_list ? lav_words_singular(arena, column->name) : column->name;
    bool is_reference = lav_names_identifier(name) || lav_word_is_in(lav_last_word(name), "by to");
    LavTexts stem = is_reference ? lav_words_but_last(name) : name;
    bool is_generic = key->name.count == 1 && lav_word_is_in(key->name.items[0], "id uid uuid guid key code pk name");
    bool is_plain = is_reference || is_telling || name.count == 1 || lav_words_equal(name, target->subject);
    if (is_plain && names_target(arena, name, stem, target)) return NAMES_TARGET;
    if (!is_generic && lav_words_end_with(name, key->name)) return NAMES_KEY;
    LAV_EACH (word, stem)
        if (target == entity && is_plain &&
            (lav_word_is_in(word, OWN_KIND) || (is_reference && lav_word_is_in(word, OWN_KIND_OF_ID))))
            return NAMES_OWN_KIND;
    return is_reference && stem.count ? NAMES_SOMETHING : UNNAMED;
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

static unsigned confidence_in(Naming naming, Overlap overlap, bool is_telling) {
    enum { FEWEST_VALUES = 3 };
    static const unsigned by_name[] = {[NAMES_OWN_KIND] = 85, [NAMES_KEY] = 90, [NAMES_TARGET] = 95};
    size_t strays = overlap.distinct - overlap.found;
    if (!overlap.found || overlap.found < strays) return 0;
    bool is_near = (double)overlap.found >= NEARLY_ALL * (double)overlap.distinct;
    if (naming >= NAMES_OWN_KIND) return by_name[naming] - (!strays ? 0 : is_near ? 10 : 35);
    if (!is_near) return 0;
    if (naming == NAMES_SOMETHING) return !is_telling ? (strays ? 0 : 40) : strays || overlap.found < 2 ? 65 : 80;
    return is_telling && overlap.found >= FEWEST_VALUES ? 60 : 0;
}

static const char *reason_for(LavArena *arena, const LavSchemaColumn *column, const LavEntity *target, Naming naming,
                              Overlap overlap) {
    static const char *const names[] = {"is not named after it, but", "is named like a reference, and",
                                        "is named like one to its own kind, and", "is named like its key, and",
                                        "is named after it, and"};
    const char *start = LAV_PHRASE(arena, "%s %s", lav_column_label(column), names[naming]);
    const char *key = lav_column_label(target->key.items[0]);
    if (overlap.found == overlap.distinct)
        return LAV_PHRASE(arena, "%s %s has all its values (%zu)", start, key, overlap.found);
    return LAV_PHRASE(arena, "%s %s has %zu of its %zu values; the rest are instances with only a key", start, key,
                      overlap.found, overlap.distinct);
}

/* Guessed ones */

typedef struct {
    LavEntity *entity;
    LavSchemaColumn *column;
    LavReference best;
    Naming naming;
    bool has_rival; /* that is as likely */
} Suspect;
typedef LAV_VEC(Suspect) Suspects;

static bool is_sole_key(const LavEntity *entity, const LavSchemaColumn *column) {
    return entity->key.count == 1 && entity->key.items[0] == column;
}

/* Of two tables with one key, the smaller refers to the larger, or the later to the earlier. */
static bool may_extend(const LavSchema *s, const LavEntity *entity, const LavEntity *target, Naming naming) {
    if (entity == target || lav_words_equal(entity->subject, target->subject) || naming < NAMES_KEY) return false;
    if (naming == NAMES_TARGET) return true;
    if (lav_words_end_with(lav_words_but_last(entity->key.items[0]->name), entity->subject)) return false;
    return entity->rows != target->rows ? entity->rows < target->rows
                                        : LAV_INDEX_OF(s->entities, target) < LAV_INDEX_OF(s->entities, entity);
}

static void try_target(LavSchema *s, Suspect *suspect, LavEntity *target, const LavHashSet *keys) {
    LavSchemaColumn *column = suspect->column;
    const LavSchemaColumn *key = target->key.items[0];
    if (!fits_type(column, key) || (column->verdict.type != key->verdict.type && column->tally.is_respelt)) return;
    lav_arena_reset(s->scratch);
    bool is_telling = has_telling_values(target, column);
    Naming naming = naming_of(s->scratch, suspect->entity, column, target, is_telling);
    if (is_sole_key(suspect->entity, column) && !may_extend(s, suspect->entity, target, naming)) return;
    if (naming == UNNAMED && !is_telling) return;
    Overlap overlap = overlap_with(s, column, keys);
    unsigned confidence = confidence_in(naming, overlap, is_telling), best = suspect->best.guess.confidence;
    bool key_is_in_doubt = !lav_is_likely(target->key_guess);
    if (key_is_in_doubt && (naming < NAMES_KEY || confidence < LAV_LIKELY || target->is_partial))
        confidence = confidence > 60 ? 60 : confidence;
    if (key_is_in_doubt && confidence < LAV_LIKELY && naming == NAMES_SOMETHING) return;
    if (!confidence || confidence < best) return;
    /* billing_address_id means billing addresses rather than addresses. */
    size_t words = target->subject.count, best_words = best ? suspect->best.target->subject.count : 0;
    bool is_closer = confidence > best || (naming == NAMES_TARGET && words > best_words);
    suspect->has_rival = !is_closer && (suspect->has_rival || naming != NAMES_TARGET || words == best_words);
    if (!is_closer) return;
    suspect->naming = naming;
    suspect->best =
        (LavReference){target, .guess = {confidence, reason_for(s->arena, column, target, naming, overlap)}};
}

static void try_suspects(LavSchema *s, Suspects suspects, LavEntity *target) {
    LavArena *arena = lav_arena_new();
    LavHashSet keys = {0};
    for (size_t i = 0; arena && i < lav_hash_count(target->key.items[0]); i++)
        lav_hash_set_add(arena, &keys, lav_hash_at(target->key.items[0], i));
    for (size_t i = 0; keys.count && i < suspects.count && !lav_interrupted(s->job->monitor); i++)
        try_target(s, &suspects.items[i], target, &keys);
    if (!arena || lav_arena_failed(arena) || lav_arena_failed(s->scratch)) lav_arena_fail(s->arena);
    lav_arena_free(arena);
}

static void accept_suspect(LavSchema *s, Suspect suspect) {
    LavReference reference = suspect.best;
    LavGuess *guess = &reference.guess;
    if (!guess->confidence || (suspect.has_rival && suspect.naming < NAMES_OWN_KIND && guess->confidence < LAV_LIKELY))
        return;
    if (suspect.has_rival && suspect.naming != NAMES_KEY)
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
    if (LAV_PUSH(s->arena, &reference.columns, suspect.column)) add_reference(s, suspect.entity, reference);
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
    LAV_EACH (target, s->entities)
        if (target->key.count == 1) try_suspects(s, suspects, target);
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
    LAV_EACH (entity, s->entities)
        LAV_EACH (constraint, entity->lot->constraints)
            if (constraint.target) add_declared(s, entity, &constraint);
    guess_references(s);
    if (lav_arena_failed(s->arena)) return;
    LAV_EACH (entity, s->entities) {
        order_references(entity);
        LAV_EACH (reference, entity->references) reference->target->is_target = true;
    }
    LAV_EACH (entity, s->entities) entity->is_link = is_link(s, entity);
}
