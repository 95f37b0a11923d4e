#include "wrangle/publish/steps.h"

#include "base/compose.h"

/* One record that is changed may be changed for its own sake, and so says nothing about its value. */
enum { LEAST_FOR_A_RECODE = 3, AT_MOST_ONE_IN = 5 };

/* The records that have one value of the field. */
typedef struct {
    LavStr value;    /* composed, since lav:recode matches either form */
    LavSymbol usual; /* the commonest outcome, if most have it */
    size_t lead, count, agreeing;
    bool is_recoded;
} Group;

typedef struct {
    const LavPublishedTable *t;
    const LavFiring *f;
    size_t column;
    const LavSymbol *read; /* of each record; NULL without a field */
    bool is_lookup;        /* the field is the key of a lookup, and no value of the column */
    Group **group_of;
} Planner;

static LavSymbol outcome(const Planner *p, const LavPool *pool, size_t row) {
    return lav_pool_row(pool, p->t->table->first + (uint32_t)row)[p->column];
}

static bool is_kept(const Planner *p, size_t row) {
    return !p->t->p->clean.is_dropped[p->t->table->first + row];
}

/* A wrapper composes the accents of a key, and of all that its expression reads. */
static bool is_key(const Planner *p) {
    return p->t->p->clean.columns.items[p->column].is_key;
}

/* The field that matches the column, or else the key of a lookup that gives it. */
static LavSymbol find_field(Planner *p) {
    const LavPublisher *publisher = p->t->p;
    const LavSymbol *fields = p->t->table->fields;
    if (fields[p->column]) return fields[p->column];
    LAV_EACH (other, publisher->clean.tables) {
        LavTablePart part = publisher->parts[other_index];
        p->is_lookup = part.kind == LAV_PART_LOOKUP && other->fields[p->column] && fields[part.column];
        if (p->is_lookup) return fields[part.column];
    }
    return LAV_EMPTY_SYMBOL;
}

/* Recodes */

static Group *group_for(const Planner *p, LavMap *groups, LavSymbol read) {
    LavStr value = lav_compose(p->f->arena, lav_str_of(p->f, read));
    Group *group = lav_map_get(groups, value);
    if (!group && (group = LAV_NEW(p->f->arena, Group))) lav_map_put(p->f->arena, groups, group->value = value, group);
    return group;
}

static bool deserves_recode(const Planner *p, const Group *group, LavSymbol read) {
    if (p->is_lookup) return group->usual != LAV_EMPTY_SYMBOL;
    if (group->usual == read || (group->count - group->agreeing) * AT_MOST_ONE_IN > group->count) return false;
    return group->agreeing >= LEAST_FOR_A_RECODE || lav_folded(p->f, read) == lav_folded(p->f, group->usual);
}

static void find_recodes(const Planner *p, LavRecodePairs *out) {
    const LavPool *pool = p->is_lookup ? &p->t->p->settled : &p->t->p->clean;
    size_t count = p->t->raw.ids.count;
    LavMap groups = {0};
    for (size_t row = 0; row < count; row++) {
        Group *group = p->group_of[row] = p->read[row] && is_kept(p, row) ? group_for(p, &groups, p->read[row]) : NULL;
        if (!group) continue;
        if (!group->lead) group->usual = outcome(p, pool, row);
        group->lead = group->usual == outcome(p, pool, row) ? group->lead + 1 : group->lead - 1;
        group->count++;
    }
    for (size_t row = 0; row < count; row++)
        if (p->group_of[row]) p->group_of[row]->agreeing += p->group_of[row]->usual == outcome(p, pool, row);
    for (size_t row = 0; row < count; row++) {
        Group *group = p->group_of[row];
        if (!group || group->is_recoded || !(group->is_recoded = deserves_recode(p, group, p->read[row]))) continue;
        LavStr to = lav_str_of(p->f, group->usual);
        if (p->is_lookup) to = lav_str(LAV_PHRASE(p->f->arena, "%s%s", p->t->mark, to.data));
        LAV_PUSH(p->f->arena, out, (LavRecodePair){group->value, to});
    }
}

/* Patches */

static LavSymbol recoded(const Planner *p, size_t row) {
    if (p->group_of[row] && p->group_of[row]->is_recoded) return p->group_of[row]->usual;
    LavSymbol read = p->read && !p->is_lookup ? p->read[row] : LAV_EMPTY_SYMBOL;
    return is_key(p) ? lav_symbol(p->f->in->symbols, lav_compose(p->f->arena, lav_str_of(p->f, read))) : read;
}

typedef struct {
    LavStr anchor;
    LavTexts entries;
} Patch;

static const char *entry_for(const Planner *p, size_t row, LavSymbol was, LavSymbol now) {
    const LavFiring *f = p->f;
    const char *mark = p->t->mark;
    LavSymbol digest = p->t->has_identifier ? LAV_EMPTY_SYMBOL : lav_raw_digest(f, &p->t->raw, row, is_key(p));
    return LAV_PHRASE(f->arena, "%swas:%s%s%snow:%s%s", mark, lav_text_of(f, digest), lav_text_of(f, was), mark,
                      lav_text_of(f, now), mark);
}

/* Those of records that lack their anchor are under the empty text. */
static void find_patches(const Planner *p, LavRecodePairs *out) {
    LavArena *arena = p->f->arena;
    LAV_VEC(Patch *) patches = {0};
    LavMap by_anchor = {0};
    for (size_t row = 0; row < p->t->raw.ids.count; row++) {
        LavSymbol was = recoded(p, row), now = outcome(p, &p->t->p->settled, row);
        if (was == now || !is_kept(p, row)) continue;
        LavStr anchor = lav_compose(arena, lav_str_of(p->f, p->t->anchor.values[row]));
        Patch *patch = lav_map_get(&by_anchor, anchor);
        if (!patch && (patch = LAV_NEW(arena, Patch))) {
            lav_map_put(arena, &by_anchor, patch->anchor = anchor, patch);
            LAV_PUSH(arena, &patches, patch);
        }
        if (patch) LAV_PUSH(arena, &patch->entries, entry_for(p, row, was, now));
    }
    LAV_EACH (patch, patches) {
        LavBuf text = {0};
        LAV_EACH (entry, patch->entries) lav_buf_puts(&text, entry);
        LavRecodePair pair = {patch->anchor, lav_str(lav_buf_finish(&text, arena))};
        LAV_PUSH(arena, out, pair);
    }
}

/* No recode applies to a missing value, so the patches for that go into the expression. */
static const char *patching(const Planner *p, const char *value, const char *patch_name, LavRecodePairs *patches) {
    LavArena *arena = p->f->arena;
    const char *mark = p->t->mark, *unanchored = "''";
    size_t kept = 0;
    LAV_EACH (patch, *patches) {
        if (patch.from.length) patches->items[kept++] = patch;
        if (!patch.from.length) unanchored = lav_in_quotes(p->f, patch.to);
    }
    patches->count = kept;
    const char *entries = kept ? LAV_PHRASE(arena, "COALESCE(?%s, %s)", patch_name, unanchored) : unanchored;
    const char *id = p->t->has_identifier ? "" : LAV_PHRASE(arena, "%s, ", p->t->id);
    const char *sought = LAV_PHRASE(arena, "CONCAT('%swas:', %sCOALESCE(%s, ''), '%snow:')", mark, id, value, mark);
    return LAV_PHRASE(arena, "IF(CONTAINS(%s, %s), STRBEFORE(STRAFTER(%s, %s), '%s'), %s)", entries, sought, entries,
                      sought, mark, value);
}

LavAttributeSteps lav_attribute_steps(const LavPublishedTable *t, size_t column, const char *patch_name) {
    const LavFiring *f = t->p->f;
    Planner p = {.t = t, .f = f, .column = column, .group_of = LAV_NEW_ARRAY(f->arena, Group *, t->raw.ids.count + 1)};
    LavAttributeSteps steps = {.field = find_field(&p)};
    if (!p.group_of) return steps;
    if (steps.field && (p.read = lav_raw_values(&t->raw, steps.field))) find_recodes(&p, &steps.recode);
    find_patches(&p, &steps.patches);
    if (p.is_lookup)
        steps.expression = LAV_PHRASE(f->arena, "STRAFTER(?value, '%s')", t->mark); /* other keys give none */
    if (!steps.field) steps.expression = "''";
    if (steps.patches.count)
        steps.expression = patching(&p, steps.expression ? steps.expression : "?value", patch_name, &steps.patches);
    return steps;
}
