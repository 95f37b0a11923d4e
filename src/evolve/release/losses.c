/* Which of an older wrapper's last good rows no wrapper gives after the release. Rows are compared as multisets, in the
 * columns that give the older one's triples. */
#include "evolve/release/trial.h"

enum { BEFORE, AFTER };

typedef LAV_VEC(size_t) Columns;

/* Columns */

static bool say_the_same(const LavQuad *a, const LavQuad *b) {
    if (!a->subject->instance || !b->subject->instance) return false;
    return lav_same_text(a->property->predicate, b->property->predicate) &&
           lav_same_text(a->property->class_iri, b->property->class_iri) &&
           strcmp(lav_instance_concept(a->subject->instance)->id.iri,
                  lav_instance_concept(b->subject->instance)->id.iri) == 0;
}

/* Where several say the same, they are paired in their order. NULL if there is none. */
static const LavQuad *counterpart(const LavQuad *quad, const LavWrapper *other) {
    size_t rank = 0;
    for (size_t i = 0; quad->wrapper->quads.items[i] != quad; i++)
        rank += say_the_same(quad->wrapper->quads.items[i], quad);
    LAV_EACH (candidate, other->quads)
        if (say_the_same(candidate, quad) && rank-- == 0) return candidate;
    return NULL;
}

/* Adds those of `maker` that stand for the columns of `old`, if it has them all. */
static bool add_columns(LavArena *arena, const LavMaker *old, const LavMaker *maker, Columns *out) {
    if (maker->kind != old->kind) return false;
    if (lav_maker_is_value(old)) LAV_PUSH(arena, out, maker->column);
    if (old->kind != LAV_MAKER_NODE || !old->has_key) return true;
    if (!maker->has_key || maker->space->key.count != old->space->key.count) return false;
    for (size_t i = 0; i < old->space->key.count; i++) LAV_PUSH(arena, out, maker->key[i]);
    return true;
}

static bool join_alike(const LavJoin *a, const LavJoin *b) {
    if (strcmp(a->relation->id.iri, b->relation->id.iri) != 0 || a->parent.on.count != b->parent.on.count ||
        strcmp(a->parent.wrapper->id.iri, b->parent.wrapper->id.iri) != 0)
        return false;
    LAV_EACH (attribute, a->parent.on)
        if (strcmp(attribute->name, b->parent.on.items[attribute_index]->name) != 0) return false;
    return true;
}

/* Adds those on which `wrapper` makes the same join, if it does. */
static bool add_join_columns(LavArena *arena, const LavJoin *old, const LavWrapper *wrapper, Columns *out) {
    LAV_EACH (derived, wrapper->joins) {
        if (!join_alike(old, derived->join)) continue;
        LAV_EACH (attribute, derived->join->child.on) LAV_PUSH(arena, out, attribute->column);
        return true;
    }
    return false;
}

/* None unless `wrapper` gives every kind of triple that `old` does. */
static Columns columns_like(LavArena *arena, const LavWrapper *old, const LavWrapper *wrapper) {
    Columns columns = {0};
    LAV_EACH (quad, old->quads) {
        const LavQuad *same = counterpart(quad, wrapper);
        if (!same || !add_columns(arena, quad->subject, same->subject, &columns) ||
            !add_columns(arena, quad->object, same->object, &columns))
            return (Columns){0};
    }
    LAV_EACH (derived, old->joins)
        if (!add_join_columns(arena, derived->join, wrapper, &columns)) return (Columns){0};
    return columns;
}

/* Rows */

static uint64_t hash_cell(uint64_t hash, sqlite3_stmt *row, int column) {
    int type = sqlite3_column_type(row, column);
    hash = lav_hash(hash, (LavStr){(const char *)&type, sizeof type});
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
        struct {
            double real;
            int64_t whole;
        } number = {sqlite3_column_double(row, column), sqlite3_column_int64(row, column)};
        return lav_hash(hash, (LavStr){(const char *)&number, sizeof number});
    }
    const char *bytes = sqlite3_column_blob(row, column);
    return bytes ? lav_hash(hash, (LavStr){bytes, (size_t)sqlite3_column_bytes(row, column)}) : hash;
}

static LavStatus pile_rows(LavPile *pile, sqlite3_stmt *rows, Columns columns, size_t origin, LavError **err) {
    for (bool found;;) {
        LAV_TRY(lav_db_step(rows, &found, err));
        if (!found) return LAV_OK;
        uint64_t hash = 0;
        LAV_EACH (column, columns) hash = hash_cell(hash, rows, (int)column);
        LAV_TRY(lav_pile_add(pile, (LavPiled){lav_hash_as_key(&hash), origin, lav_str("")}, err));
    }
}

static LavStatus pile_wrapper(LavTrial *trial, LavPile *pile, const LavWrapper *old, const LavWrapper *wrapper,
                              LavError **err) {
    Columns columns = columns_like(trial->arena, old, wrapper);
    const char *sql = lav_sql_about(trial->arena, "SELECT * FROM ", wrapper, "");
    const LavSnapshot *snapshot;
    sqlite3_stmt *rows;
    LAV_TRY(lav_arena_status(trial->arena, err));
    if (!columns.count) return LAV_OK;
    LAV_TRY(lav_world_load(wrapper == old ? &trial->before : &trial->after, wrapper, &snapshot, err));
    LAV_TRY(lav_db_prepare(lav_cache_db(trial->sandbox.cache), sql, &rows, err));
    lav_cache_progress(trial->sandbox.cache, "comparing rows", 0, 0);
    LavStatus st = pile_rows(pile, rows, columns, wrapper == old ? BEFORE : AFTER, err);
    sqlite3_finalize(rows);
    return st;
}

typedef struct {
    LavPileReader reader; /* first */
    uint64_t copies[2];   /* of the row in hand */
    uint64_t kept;
} Tally;

static void take_row(LavPileReader *reader, LavPiled row) {
    ((Tally *)reader)->copies[row.origin]++;
}

static void end_row(LavPileReader *reader, LavStr key) {
    uint64_t *copies = ((Tally *)reader)->copies;
    (void)key;
    ((Tally *)reader)->kept += copies[BEFORE] < copies[AFTER] ? copies[BEFORE] : copies[AFTER];
    copies[BEFORE] = copies[AFTER] = 0;
}

/* The new wrappers of its source may give its rows, and so may it, from the documents that are left to it. */
static bool may_carry(const LavTrial *trial, const LavWrapper *old, const LavWrapper *wrapper) {
    const LavIntake *intake = trial->after.intakes[wrapper->index];
    if (!intake || intake->is_unreadable || !intake->documents.count) return false;
    if (strcmp(wrapper->source->name, old->source->name) != 0) return false;
    return LAV_CONTAINS(trial->job.added, wrapper) || strcmp(wrapper->id.iri, old->id.iri) == 0;
}

LavStatus lav_trial_kept_rows(LavTrial *trial, const LavWrapper *stand_in, uint64_t *out, LavError **err) {
    Tally tally = {.reader = {take_row, end_row}};
    LavPile *pile;
    *out = 0;
    if (stand_in->rdf) return LAV_OK; /* its columns are not all that it gives */
    LAV_TRY(lav_pile_new(trial->piles, &pile, err));
    LAV_TRY(pile_wrapper(trial, pile, stand_in, stand_in, err));
    lav_world_enter(&trial->after);
    LAV_EACH (wrapper, trial->after.model->wrappers) {
        LavError *faults = NULL;
        if (!may_carry(trial, stand_in, wrapper)) continue;
        LavStatus st = pile_wrapper(trial, pile, stand_in, wrapper, &faults);
        LAV_TRY(lav_unless_fatal(st, faults, err));
    }
    LAV_TRY(lav_pile_read(pile, &tally.reader, err));
    *out = tally.kept;
    return LAV_OK;
}
