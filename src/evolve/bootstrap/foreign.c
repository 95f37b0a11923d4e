/* The references that a database declares as foreign keys. */
#include "evolve/bootstrap/schema.h"

bool lav_fits_key(const LavSchemaColumn *column, const LavSchemaColumn *key) {
    LavType type = column->verdict.type, wanted = key->verdict.type;
    if (!type || type == wanted) return true;
    if (wanted == LAV_TYPE_DECIMAL) return type == LAV_TYPE_INTEGER;
    return !wanted || wanted == LAV_TYPE_STRING;
}

void lav_add_reference(const LavSchema *s, LavEntity *entity, LavReference reference) {
    LavReference *copy = lav_memdup(s->arena, &reference, sizeof reference);
    if (copy) LAV_PUSH(s->arena, &entity->references, copy);
}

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
        if (at < own.count && lav_fits_key(own.items[at], part)) LAV_PUSH(arena, &ordered, own.items[at]);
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
        lav_add_reference(s, entity,
                          (LavReference){target, columns, .guess = {LAV_CERTAIN, "the database declares it"}});
    } else {
        LAV_ALARM(s, entity, "the foreign key %s is no relation, since its values are not those of the key of %s",
                  lav_columns_text(s->arena, own), constraint->target);
    }
}

void lav_follow_foreign_keys(LavSchema *s, LavEntity *entity) {
    LAV_EACH (constraint, entity->lot->constraints)
        if (constraint.target) add_declared(s, entity, &constraint);
}
