#include "rewrite/pass/merge_forms.h"

/* A feed's rows, one for each node, in fresh columns. */
typedef struct {
    const LavRel *rel;
    LavDefs renames;
} Copy;

typedef struct {
    LavBuilder *b;
    const LavMergeReading *reading;
    Copy *copies; /* parallel to its feeds; NULL if memory has run out */
} Form;

static Copy copy_feed(LavBuilder *b, const LavVirtualFeed *feed) {
    Copy copy = {0};
    copy.rel = lav_rel_copy(b, lav_rel_filter_all(b, lav_rel(b, feed->scan), feed->conditions), &copy.renames);
    if (feed->unique) return copy;
    LavRel distinct = {.kind = LAV_REL_PROJECT, .distinct = true};
    LavDefs renames = {0};
    LAV_EACH (part, feed->key) {
        if (part->kind != LAV_SCALAR_COLUMN) continue;
        const LavScalar *column = lav_define(b, &distinct.defs, part->name, lav_substitute(b, part, &copy.renames));
        LAV_PUSH(b->arena, &renames, (LavDef){part, column, 0});
    }
    return (Copy){lav_rel_over(b, distinct, copy.rel), renames};
}

static Form begin_form(LavBuilder *b, const LavMergeReading *reading) {
    Form f = {b, reading, LAV_NEW_ARRAY(b->arena, Copy, reading->feeds.count)};
    for (size_t i = 0; f.copies && i < reading->feeds.count; i++) f.copies[i] = copy_feed(b, reading->feeds.items[i]);
    if (lav_arena_failed(b->arena)) f.copies = NULL;
    return f;
}

static const Copy *copy_of(const Form *f, const LavVirtualFeed *feed) {
    return &f->copies[LAV_INDEX_OF(f->reading->feeds, feed)];
}

static const LavScalar *in_copy(const Form *f, const LavVirtualFeed *feed, const LavScalar *pattern) {
    return lav_substitute(f->b, pattern, &copy_of(f, feed)->renames);
}

static LavScalars key_in_copy(const Form *f, const LavVirtualFeed *feed) {
    LavScalars key = {0};
    LAV_EACH (part, feed->key) LAV_PUSH(f->b->arena, &key, in_copy(f, feed, part));
    return key;
}

static bool is_in_key(const LavRel *scan, const LavDef *def) {
    return def->field < scan->table->key_count;
}

/* Looking up each feed by the key */

/* NULL where a left join has found no row. */
static const LavScalar *value_if_found(const Form *f, LavVirtualClaim claim) {
    const LavScalar *value = in_copy(f, claim.feed, claim.value);
    if (value->kind != LAV_SCALAR_CONSTANT) return value;
    const LavScalar *found = lav_unary(f->b, LAV_SCALAR_NOT_NULL, in_copy(f, claim.feed, claim.feed->witness));
    return lav_binary(f->b, LAV_SCALAR_WHEN, found, value);
}

/* `present` is a feed that is in `rel` already, or NULL. */
static const LavRel *look_up(const Form *f, const LavRel *rel, LavScalars key, const LavVirtualFeed *present) {
    const LavMergeReading *r = f->reading;
    LAV_EACH (feed, r->feeds) {
        if (feed == present) continue;
        LavScalars same = {0}, own = key_in_copy(f, feed);
        LAV_EACH (part, own)
            lav_add_conjuncts(f->b, &same, lav_binary(f->b, LAV_SCALAR_EQUAL, part, lav_scalar_at(key, part_index)));
        rel = lav_rel_pair(f->b, LAV_REL_LEFT_JOIN, rel, f->copies[feed_index].rel, same);
    }
    LavDefs defs = {0};
    LAV_EACH (def, r->scan->defs) {
        LavScalars values = {0};
        if (is_in_key(r->scan, &def)) {
            LAV_PUSH(f->b->arena, &values, lav_scalar_at(key, def.field));
        } else {
            LAV_EACH (claim, r->claims.items[def_index]) LAV_PUSH(f->b->arena, &values, value_if_found(f, claim));
        }
        LAV_PUSH(f->b->arena, &defs, (LavDef){def.column, lav_apply(f->b, LAV_SCALAR_COALESCE, values), 0});
    }
    return lav_rel_extend(f->b, rel, defs);
}

const LavRel *lav_merge_by_key(LavBuilder *b, const LavMergeReading *reading, const LavRel *from, LavScalars key) {
    Form f = begin_form(b, reading);
    return f.copies ? look_up(&f, from, key, NULL) : from;
}

/* All rows */

static const LavScalar *add_merged_column(LavBuilder *b, LavRel *merge, LavRel *branches, size_t count,
                                          const char *name) {
    for (size_t i = 0; i < count; i++) lav_define(b, &branches[i].defs, name, &lav_null);
    return lav_define(b, &merge->defs, name, NULL);
}

/* A merge hears its branches in one order. Where lav:prefer has another, each run of claims takes a column. */
static const LavScalar *merged_value(const Form *f, LavRel *merge, LavRel *branches, LavVirtualClaims claims,
                                     const char *name) {
    LavVirtualFeeds feeds = f->reading->feeds;
    LavScalars runs = {0};
    size_t last = SIZE_MAX;
    LAV_EACH (claim, claims) {
        size_t at = LAV_INDEX_OF(feeds, claim.feed);
        if (at <= last) LAV_PUSH(f->b->arena, &runs, add_merged_column(f->b, merge, branches, feeds.count, name));
        if (lav_arena_failed(f->b->arena)) break;
        branches[at].defs.items[merge->defs.count - 1].value = in_copy(f, claim.feed, claim.value);
        last = at;
    }
    return lav_apply(f->b, LAV_SCALAR_COALESCE, runs);
}

static const LavRel *merge_all(const Form *f) {
    LavBuilder *b = f->b;
    const LavMergeReading *r = f->reading;
    const LavStoredTable *table = r->scan->table;
    LavRel merge = {.kind = LAV_REL_UNION}, *branches = LAV_NEW_ARRAY(b->arena, LavRel, r->feeds.count);
    size_t keyed = 0;
    if (!branches) return r->scan;
    LavScalars key = {0};
    for (size_t i = 0; i < table->key_count; i++)
        LAV_PUSH(b->arena, &key, lav_define(b, &merge.defs, table->columns.items[i].name, NULL));
    LAV_EACH (feed, r->feeds) {
        LavScalars own = key_in_copy(f, feed);
        branches[feed_index].kind = LAV_REL_PROJECT;
        LAV_EACH (part, own) lav_define(b, &branches[feed_index].defs, table->columns.items[part_index].name, part);
        keyed += feed->node->has_key;
    }
    LavDefs defs = {0};
    LAV_EACH (def, r->scan->defs) {
        const LavScalar *value = is_in_key(r->scan, &def)
                                     ? lav_scalar_at(key, def.field)
                                     : merged_value(f, &merge, branches, r->claims.items[def_index], def.column->name);
        LAV_PUSH(b->arena, &defs, (LavDef){def.column, value, 0});
    }
    for (size_t i = 0; i < r->feeds.count; i++)
        LAV_PUSH(b->arena, &merge.inputs, lav_rel_over(b, branches[i], f->copies[i].rel));
    if (keyed > 1) merge.kind = LAV_REL_MERGE, merge.count = table->key_count;
    return lav_rel_extend(b, lav_rel(b, merge), defs);
}

const LavRel *lav_merge_whole(LavBuilder *b, const LavMergeReading *reading) {
    Form f = begin_form(b, reading);
    if (!f.copies) return reading->scan;
    if (reading->leading.count > 1 || reading->feeds.count > LAV_MOST_LOOK_UPS) return merge_all(&f);
    const LavVirtualFeed *only = reading->leading.items[0];
    return look_up(&f, copy_of(&f, only)->rel, key_in_copy(&f, only), only);
}

/* By value. The candidates are the rows of any feed that pass, which its index finds. A node may be among them more
 * than once, so each has the number of its claim, and only the one whose claim wins is kept. */

static const LavScalar *claim_of(LavVirtualClaims claims, const LavVirtualFeed *feed) {
    LAV_EACH (claim, claims)
        if (claim.feed == feed) return claim.value;
    return &lav_null;
}

static bool is_tested(const LavRel *scan, const LavDef *def, const LavDef *tested) {
    return lav_merge_column(scan, def)->property == lav_merge_column(scan, tested)->property;
}

static const LavRel *candidates_in(const Form *f, const LavVirtualFeed *feed, const LavDef *tested, size_t number) {
    LavBuilder *b = f->b;
    const LavRel *scan = f->reading->scan;
    Copy copy = copy_feed(b, feed);
    LavRel branch = {.kind = LAV_REL_PROJECT};
    LAV_EACH (part, feed->key) lav_define(b, &branch.defs, "key", lav_substitute(b, part, &copy.renames));
    LAV_EACH (def, scan->defs) {
        if (!is_tested(scan, &def, tested)) continue;
        const LavScalar *value = lav_substitute(b, claim_of(f->reading->claims.items[def_index], feed), &copy.renames);
        lav_define(b, &branch.defs, def.column->name, value);
        if (def.column == tested->column)
            copy.rel = lav_rel_filter(b, copy.rel, lav_unary(b, LAV_SCALAR_NOT_NULL, value));
    }
    lav_define(b, &branch.defs, "claim", lav_integer(b, (int64_t)number));
    return lav_rel_over(b, branch, copy.rel);
}

static const LavScalar *winning_claim(const Form *f, LavVirtualClaims claims) {
    LavScalars cases = {0};
    LAV_EACH (claim, claims) {
        LAV_PUSH(f->b->arena, &cases, lav_unary(f->b, LAV_SCALAR_NOT_NULL, value_if_found(f, claim)));
        LAV_PUSH(f->b->arena, &cases, lav_integer(f->b, (int64_t)claim_index + 1));
    }
    return lav_apply(f->b, LAV_SCALAR_WHEN, cases);
}

const LavRel *lav_merge_by_value(LavBuilder *b, const LavMergeReading *reading, const LavRel *from,
                                 const LavDef *tested, LavScalars tests) {
    Form f = begin_form(b, reading);
    const LavRel *scan = reading->scan;
    if (!f.copies) return scan;
    LavVirtualClaims claims = reading->claims.items[tested - scan->defs.items];
    LavRel candidates = {.kind = LAV_REL_UNION}, join = {.kind = LAV_REL_JOIN};
    LavScalars key = {0};
    LavDefs renames = {0};
    for (size_t i = 0; i < scan->table->key_count; i++)
        LAV_PUSH(b->arena, &key, lav_define(b, &candidates.defs, scan->table->columns.items[i].name, NULL));
    LAV_EACH (def, scan->defs) {
        if (!is_tested(scan, &def, tested)) continue;
        LAV_PUSH(b->arena, &renames, (LavDef){def.column, lav_define(b, &candidates.defs, def.column->name, NULL), 0});
    }
    const LavScalar *number = lav_define(b, &candidates.defs, "claim", NULL);
    LAV_EACH (claim, claims)
        LAV_PUSH(b->arena, &candidates.inputs, candidates_in(&f, claim.feed, tested, claim_index + 1));

    if (from) LAV_PUSH(b->arena, &join.inputs, from);
    LAV_PUSH(b->arena, &join.inputs, lav_rel(b, candidates));
    LAV_EACH (test, tests) LAV_PUSH(b->arena, &join.scalars, lav_substitute(b, test, &renames));
    const LavScalar *wins = lav_binary(b, LAV_SCALAR_EQUAL, number, winning_claim(&f, claims));
    return lav_rel_filter(b, look_up(&f, lav_rel(b, join), key, NULL), wins);
}
