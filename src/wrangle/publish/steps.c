#include "wrangle/publish/steps.h"

#include "base/compose.h"

/* One record that is changed may be changed for its own sake, and so says nothing about its value. */
enum { LEAST_FOR_A_RECODE = 3, AT_MOST_ONE_IN = 5 };

/* The records that have one value of the field. */
typedef struct {
    LavStr value;     /* composed, since lav:recode matches either form */
    LavMajority vote; /* on their outcome */
    size_t count, agreeing;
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
    if (p->is_lookup) return group->vote.leader != LAV_EMPTY_SYMBOL;
    if (group->vote.leader == read || (group->count - group->agreeing) * AT_MOST_ONE_IN > group->count) return false;
    return group->agreeing >= LEAST_FOR_A_RECODE || lav_folded(p->f, read) == lav_folded(p->f, group->vote.leader);
}

static void find_recodes(const Planner *p, LavRecodePairs *out) {
    const LavPool *pool = p->is_lookup ? &p->t->p->settled : &p->t->p->clean;
    size_t count = p->t->raw.ids.count;
    LavMap groups = {0};
    for (size_t row = 0; row < count; row++) {
        Group *group = p->group_of[row] = p->read[row] && is_kept(p, row) ? group_for(p, &groups, p->read[row]) : NULL;
        if (!group) continue;
        lav_vote_for(&group->vote, outcome(p, pool, row));
        group->count++;
    }
    for (size_t row = 0; row < count; row++)
        if (p->group_of[row]) p->group_of[row]->agreeing += p->group_of[row]->vote.leader == outcome(p, pool, row);
    for (size_t row = 0; row < count; row++) {
        Group *group = p->group_of[row];
        if (!group || group->is_recoded || !(group->is_recoded = deserves_recode(p, group, p->read[row]))) continue;
        LavStr to = lav_str_of(p->f, group->vote.leader);
        if (p->is_lookup) to = lav_str(LAV_PHRASE(p->f->arena, "%s%s", p->t->mark, to.data));
        LAV_PUSH(p->f->arena, out, (LavRecodePair){group->value, to});
    }
}

/* Patches */

static LavSymbol recoded(const Planner *p, size_t row) {
    if (p->group_of[row] && p->group_of[row]->is_recoded) return p->group_of[row]->vote.leader;
    LavSymbol read = p->read && !p->is_lookup ? p->read[row] : LAV_EMPTY_SYMBOL;
    return is_key(p) ? lav_symbol(p->f->in->symbols, lav_compose(p->f->arena, lav_str_of(p->f, read))) : read;
}

typedef struct {
    LavStr anchor;
    LavTexts entries;
} Patch;

typedef struct {
    const LavPublishedTable *t;
    bool composes;
    LAV_VEC(Patch *) patches;
    LavMap by_anchor;
} Patcher;

/* As the wrapper's expression has it. It is needless where the anchor is the id. */
static LavSymbol guard_of(const Patcher *p, size_t row) {
    const LavPublishedTable *t = p->t;
    if (!t->has_digests) return LAV_EMPTY_SYMBOL;
    bool has_own = t->identifiers && t->identifiers[row] == t->raw.ids.items[row];
    return has_own ? t->identifiers[row] : lav_raw_digest(t->p->f, &t->raw, row, p->composes);
}

static void add_patch(Patcher *p, size_t row, LavSymbol was, LavSymbol now) {
    const LavFiring *f = p->t->p->f;
    const char *mark = p->t->mark;
    LavStr anchor = lav_compose(f->arena, lav_str_of(f, p->t->anchor.values[row]));
    Patch *patch = lav_map_get(&p->by_anchor, anchor);
    if (!patch && (patch = LAV_NEW(f->arena, Patch))) {
        lav_map_put(f->arena, &p->by_anchor, patch->anchor = anchor, patch);
        LAV_PUSH(f->arena, &p->patches, patch);
    }
    const char *entry = LAV_PHRASE(f->arena, "%swas:%s%s%snow:%s%s", mark, lav_text_of(f, guard_of(p, row)),
                                   lav_text_of(f, was), mark, lav_text_of(f, now), mark);
    if (patch) LAV_PUSH(f->arena, &patch->entries, entry);
}

/* Gives an expression for a record's entries. No recode applies to a missing anchor, so those are in the expression. */
static const char *finish_patches(const Patcher *p, const char *name, LavRecodePairs *out) {
    const LavFiring *f = p->t->p->f;
    const char *unanchored = "''";
    LAV_EACH (patch, p->patches) {
        LavBuf text = {0};
        LAV_EACH (entry, patch->entries) lav_buf_puts(&text, entry);
        LavRecodePair pair = {patch->anchor, lav_str(lav_buf_finish(&text, f->arena))};
        if (pair.from.length) LAV_PUSH(f->arena, out, pair);
        if (!pair.from.length) unanchored = lav_in_quotes(f, pair.to);
    }
    return out->count ? LAV_PHRASE(f->arena, "COALESCE(?%s, %s)", name, unanchored) : unanchored;
}

/* The start of the entry for a record that has `value`. */
static const char *entry_sought(const LavPublishedTable *t, const char *value) {
    LavArena *arena = t->p->f->arena;
    const char *id = t->has_digests ? LAV_PHRASE(arena, "%s, ", t->id) : "";
    return LAV_PHRASE(arena, "CONCAT('%swas:', %s%s, '%snow:')", t->mark, id, value, t->mark);
}

static void patch(const Planner *p, const char *name, LavAttributeSteps *steps) {
    LavArena *arena = p->f->arena;
    Patcher patcher = {.t = p->t, .composes = is_key(p)};
    for (size_t row = 0; row < p->t->raw.ids.count; row++) {
        LavSymbol was = recoded(p, row), now = outcome(p, &p->t->p->settled, row);
        if (was != now && is_kept(p, row)) add_patch(&patcher, row, was, now);
    }
    if (!patcher.patches.count) return;
    const char *value = steps->expression ? steps->expression : "?value",
               *entries = finish_patches(&patcher, name, &steps->patches);
    const char *sought = entry_sought(p->t, LAV_PHRASE(arena, "COALESCE(%s, '')", value));
    steps->expression = LAV_PHRASE(arena, "IF(CONTAINS(%s, %s), STRBEFORE(STRAFTER(%s, %s), '%s'), %s)", entries,
                                   sought, entries, sought, p->t->mark, value);
}

LavAttributeSteps lav_filter_steps(const LavPublishedTable *t, const char *patch_name) {
    Patcher patcher = {.t = t};
    LavAttributeSteps steps = {0};
    for (size_t row = 0; row < t->raw.ids.count; row++)
        if (t->p->clean.is_dropped[t->table->first + row]) add_patch(&patcher, row, LAV_EMPTY_SYMBOL, LAV_EMPTY_SYMBOL);
    if (!patcher.patches.count) return steps;
    const char *entries = finish_patches(&patcher, patch_name, &steps.patches);
    steps.expression = LAV_PHRASE(t->p->f->arena, "!CONTAINS(%s, %s)", entries, entry_sought(t, "''"));
    return steps;
}

LavAttributeSteps lav_attribute_steps(const LavPublishedTable *t, size_t column, const char *patch_name) {
    const LavFiring *f = t->p->f;
    Planner p = {.t = t, .f = f, .column = column, .group_of = LAV_NEW_ARRAY(f->arena, Group *, t->raw.ids.count + 1)};
    LavAttributeSteps steps = {.field = find_field(&p)};
    if (!p.group_of) return steps;
    if (steps.field && (p.read = lav_raw_values(&t->raw, steps.field))) find_recodes(&p, &steps.recode);
    if (p.is_lookup)
        steps.expression = LAV_PHRASE(f->arena, "STRAFTER(?value, '%s')", t->mark); /* other keys give none */
    if (!steps.field) steps.expression = "''";
    patch(&p, patch_name, &steps);
    return steps;
}
