#include "evolve/check/duplicates.h"

#include "sketch/hash_set.h"
#include "term/cursor.h"

enum { MOST_SUSPECTS = 100000, LONGEST_SHOWN = 60 };

typedef LAV_VEC(size_t) Indexes;

/* An instance that has a whole key, and other attributes. */
typedef struct {
    const LavInstance *instance;
    Indexes key, values;
} Subject;

/* The first value that a suspect had for an attribute. */
typedef struct {
    uint64_t hash;
    unsigned line;
    const char *text;
} Sighting;

struct LavDuplicates {
    LavArena *arena;
    const LavWrapper *wrapper;
    LAV_VEC(Subject) subjects;
    LavHashSet keys, rows;
    LavMap suspects; /* from a key's hash to a sighting for each of its subject's values */
    LavIncident *found, repeat;
    bool has_keyless; /* instances, of which there is one for each row, however alike they are */
};

static void add_subject(LavDuplicates *d, const LavInstance *instance) {
    Subject subject = {.instance = instance};
    for (size_t i = 0; i < lav_instance_concept(instance)->key.count; i++)
        LAV_PUSH(d->arena, &subject.key, LAV_INDEX_OF(d->wrapper->attributes, instance->key[i]));
    size_t parts = lav_instance_concept(instance)->key.count;
    LAV_EACH (attribute, instance->attributes) {
        /* A row for each language is the usual way to give several. */
        if (lav_vec_find(instance->key, parts, attribute) == parts && !attribute->language.attribute)
            LAV_PUSH(d->arena, &subject.values, LAV_INDEX_OF(d->wrapper->attributes, attribute));
    }
    if (subject.values.count) LAV_PUSH(d->arena, &d->subjects, subject);
}

LavDuplicates *lav_duplicates_new(LavArena *arena, const LavWrapper *wrapper) {
    LavDuplicates *d = LAV_NEW(arena, LavDuplicates);
    if (!d) return NULL;
    *d = (LavDuplicates){arena, wrapper, .found = LAV_NEW_ARRAY(arena, LavIncident, wrapper->attributes.count)};
    LAV_EACH (instance, wrapper->instances) {
        if (lav_instance_has_key(instance)) add_subject(d, instance);
        d->has_keyless |= !lav_instance_has_key(instance);
    }
    return d;
}

/* Zero if it has no value. The order of a list doesn't count. */
static uint64_t hash_cell(LavCell cell) {
    uint64_t sum = 0;
    for (size_t i = 0; i < cell.count; i++)
        if (cell.values[i].type != LAV_TYPE_NONE) sum += lav_hash(0, cell.values[i].text);
    return sum;
}

/* Zero unless the row has just one instance of the subject, with its whole key. */
static uint64_t hash_key(const Subject *subject, size_t seed, const LavCell *cells) {
    uint64_t hash = seed;
    LAV_EACH (part, subject->key) {
        if (cells[part].count != 1 || cells[part].values->type == LAV_TYPE_NONE) return 0;
        hash = lav_hash(hash, cells[part].values->text);
    }
    return hash;
}

static void suspect(LavDuplicates *d, const Subject *subject, uint64_t key) {
    if (d->suspects.count == MOST_SUSPECTS || lav_map_get(&d->suspects, lav_hash_as_key(&key))) return;
    const uint64_t *kept = lav_memdup(d->arena, &key, sizeof key);
    Sighting *sightings = LAV_NEW_ARRAY(d->arena, Sighting, subject->values.count);
    if (kept && sightings) lav_map_put(d->arena, &d->suspects, lav_hash_as_key(kept), sightings);
}

static void put_cell(LavBuf *out, LavCell cell) {
    for (size_t i = 0; i < cell.count && i < 3; i++) {
        LavStr text = cell.values[i].text;
        bool is_cut = text.length > LONGEST_SHOWN;
        if (is_cut) text.length = LONGEST_SHOWN;
        while (is_cut && lav_is_continuation(text.data[text.length])) text.length--;
        lav_buf_puts(out, i ? "/" : "");
        lav_write_quoted(out, text);
        lav_buf_puts(out, is_cut ? "…" : "");
    }
}

static const char *shown(LavArena *arena, LavCell cell) {
    LavBuf text = {0};
    put_cell(&text, cell);
    return lav_buf_finish(&text, arena);
}

static void put_key(LavBuf *out, const Subject *subject, const LavCell *cells) {
    lav_buf_printf(out, "%s ", lav_instance_concept(subject->instance)->id.name);
    LAV_EACH (part, subject->key) {
        lav_buf_puts(out, part_index ? ", " : "");
        put_cell(out, cells[part]);
    }
}

static void note_repeat(LavDuplicates *d, const Subject *subject, const LavCell *cells, LavWhere where) {
    uint64_t row = 0;
    for (size_t i = 0; i < d->wrapper->attributes.count; i++) row = lav_hash_number(row, hash_cell(cells[i]));
    if (lav_hash_set_add(d->arena, &d->rows, row) || d->repeat.count++) return;
    LavBuf key = {0};
    put_key(&key, subject, cells);
    d->repeat = (LavIncident){1, where.line, lav_strdup(d->arena, where.file), lav_buf_finish(&key, d->arena)};
}

void lav_duplicates_screen(LavDuplicates *d, const LavCell *cells, LavWhere where) {
    LAV_EACH (subject, d->subjects) {
        uint64_t key = hash_key(&subject, subject_index, cells), row = key;
        if (!key) continue;
        if (!subject_index && !d->has_keyless) note_repeat(d, &subject, cells, where);
        LAV_EACH (value, subject.values) row = lav_hash_number(row, hash_cell(cells[value]));
        if (lav_hash_set_add(d->arena, &d->rows, row) && !lav_hash_set_add(d->arena, &d->keys, key))
            suspect(d, &subject, key);
    }
}

bool lav_duplicates_are_suspected(const LavDuplicates *d) {
    return d->suspects.count > 0;
}

static const char *example(const LavDuplicates *d, const Subject *subject, const LavCell *cells, size_t value,
                           const Sighting *first) {
    LavBuf text = {0};
    put_key(&text, subject, cells);
    lav_buf_puts(&text, " has ");
    put_cell(&text, cells[value]);
    lav_buf_printf(&text, " here, and %s ", first->text ? first->text : "");
    if (first->line) {
        lav_buf_printf(&text, "on line %u", first->line);
    } else {
        lav_buf_puts(&text, "before");
    }
    return lav_buf_finish(&text, d->arena);
}

void lav_duplicates_compare(LavDuplicates *d, const LavCell *cells, LavWhere where) {
    LAV_EACH (subject, d->subjects) {
        uint64_t key = hash_key(&subject, subject_index, cells);
        Sighting *sightings = lav_map_get(&d->suspects, lav_hash_as_key(&key));
        for (size_t i = 0; sightings && i < subject.values.count; i++) {
            size_t value = subject.values.items[i];
            uint64_t hash = hash_cell(cells[value]);
            LavIncident *found = &d->found[value];
            if (!hash || hash == sightings[i].hash) continue;
            if (!sightings[i].hash) {
                sightings[i] = (Sighting){hash, where.line, found->count ? NULL : shown(d->arena, cells[value])};
            } else if (!found->count++) {
                *found = (LavIncident){1, where.line, lav_strdup(d->arena, where.file),
                                       example(d, &subject, cells, value, &sightings[i])};
            }
        }
    }
}

LavIncident lav_duplicates_found(const LavDuplicates *d, size_t attribute) {
    return d->found[attribute];
}

LavIncident lav_duplicates_repeated(const LavDuplicates *d) {
    return d->repeat;
}
