#include "profile/groups.h"

#include "base/map.h"
#include "base/words.h"

enum { MOST_COLUMNS = 6, MOST_GROUPS = 100000 };

typedef struct {
    LavArena *arena, *scratch;
    const LavTable *table;
    LavTableGroups *out;
    LavColumnNumbers columns;
    LavBuf name;
    LavGrouping singles[MOST_COLUMNS];
} Counting;

typedef struct {
    LavGrouping grouping;
    LavMap by_name;
} Tally;

/* NULL if there is no memory. */
static LavRowGroup *group_of(Counting *c, Tally *tally, const LavTerm *row, LavColumnNumbers columns) {
    c->name.length = 0;
    lav_arena_reset(c->scratch);
    lav_write_group(&c->name, c->scratch, row, columns);
    c->name.failed |= lav_arena_failed(c->scratch);
    LavStr name = lav_buf_str(&c->name);
    LavRowGroup *group = c->name.failed ? NULL : lav_map_get(&tally->by_name, name);
    if (group || c->name.failed) return group;
    LavTerm *values = LAV_NEW_ARRAY(c->arena, LavTerm, columns.count);
    name = lav_str_copy(c->arena, name);
    if (!values || !name.data || !(group = LAV_NEW(c->arena, LavRowGroup))) return NULL;
    LAV_EACH (column, columns) values[column_index] = lav_term_copy(c->arena, row[column]);
    *group = (LavRowGroup){name, values, .missing = LAV_NEW_ARRAY(c->arena, uint64_t, c->out->attributes.count)};
    lav_map_put(c->arena, &tally->by_name, name, group);
    LAV_PUSH(c->arena, &tally->grouping.groups, group);
    return lav_arena_failed(c->arena) ? NULL : group;
}

/* The finest groups, by all the columns */

static void count_row(LavRowGroup *group, const LavRows *rows) {
    bool is_incomplete = false;
    for (size_t i = 0; i < rows->width; i++) {
        bool is_missing = !rows->cells[i].text.length;
        group->missing[i] += is_missing;
        is_incomplete |= is_missing;
    }
    group->rows++;
    group->incomplete += is_incomplete;
}

static LavStatus count_rows(Counting *c, LavRows *rows, Tally *finest, LavError **err) {
    for (bool found;;) {
        LAV_TRY(rows->next(rows, &found, err));
        if (!found) return LAV_OK;
        LavRowGroup *group = group_of(c, finest, rows->cells, c->columns);
        if (!group) return lav_fail_nomem(err);
        if (finest->grouping.groups.count > MOST_GROUPS)
            return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Choose columns that have fewer different values.",
                            "%s has more than %d groups", c->table->name, MOST_GROUPS);
        count_row(group, rows);
    }
}

static LavStatus read_rows(Counting *c, LavRows *rows, const char *const *columns, size_t count, Tally *finest,
                           LavError **err) {
    LavTexts *attributes = &c->out->attributes;
    for (size_t i = 0; i < rows->width; i++) LAV_PUSH(c->arena, attributes, lav_strdup(c->arena, rows->names[i]));
    LAV_TRY(lav_arena_status(c->arena, err));
    LAV_TRY(lav_find_columns(c->arena, *attributes, columns, count, c->table->name, &c->columns, err));
    if (c->columns.count > MOST_COLUMNS)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Ask about fewer at a time.",
                        "groups are made of at most %d columns", MOST_COLUMNS);
    return count_rows(c, rows, finest, err);
}

/* Coarser ones, by some of the columns. These go by their places among all. */

static void add_group(LavRowGroup *sum, const LavRowGroup *group, size_t attributes) {
    sum->rows += group->rows;
    sum->incomplete += group->incomplete;
    for (size_t i = 0; i < attributes; i++) sum->missing[i] += group->missing[i];
}

static LavStatus add_empty_groups(Counting *c, Tally *tally, LavColumnNumbers places, LavError **err) {
    LavTerm row[MOST_COLUMNS];
    for (size_t number = 0; number < (size_t)tally->grouping.possible; number++) {
        size_t rest = number;
        LAV_EACH (place, places) {
            const LavGrouping *single = &c->singles[place];
            if (!single->groups.count) return LAV_OK;
            row[place] = single->groups.items[rest % single->groups.count]->values[0];
            rest /= single->groups.count;
        }
        if (!group_of(c, tally, row, places)) return lav_fail_nomem(err);
    }
    return LAV_OK;
}

static int compare_smallest_first(const void *a, const void *b) {
    const LavRowGroup *x = *(LavRowGroup *const *)a, *y = *(LavRowGroup *const *)b;
    return x->rows != y->rows ? LAV_COMPARE(x->rows, y->rows) : lav_str_compare(x->name, y->name);
}

static LavStatus add_grouping(Counting *c, const LavGrouping *finest, LavColumnNumbers places, LavError **err) {
    Tally tally = {.grouping.possible = 1};
    LavBuf name = {0};
    LAV_EACH (group, finest->groups) {
        LavRowGroup *sum = group_of(c, &tally, group->values, places);
        if (!sum) return lav_fail_nomem(err);
        add_group(sum, group, c->out->attributes.count);
    }
    if (places.count == 1) c->singles[places.items[0]] = tally.grouping;
    LAV_EACH (place, places) {
        lav_buf_printf(&name, "%s%s", place_index ? "," : "", c->out->attributes.items[c->columns.items[place]]);
        tally.grouping.possible *= (double)c->singles[place].groups.count;
    }
    if (!(tally.grouping.name = lav_buf_finish(&name, c->arena))) return lav_fail_nomem(err);
    if (tally.grouping.possible <= MOST_GROUPS) {
        LAV_TRY(add_empty_groups(c, &tally, places, err));
    } else {
        lav_warn(c->table->monitor, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, NULL,
                 "%s has more than %d combinations of %s, so those without rows are not listed", c->table->name,
                 MOST_GROUPS, tally.grouping.name);
    }
    LAV_SORT(tally.grouping.groups, compare_smallest_first);
    return LAV_PUSH(c->arena, &c->out->groupings, tally.grouping) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus add_groupings(Counting *c, const LavGrouping *finest, LavError **err) {
    for (int width = 1; width <= MOST_COLUMNS; width++) {
        for (unsigned set = 1; set < 1U << c->columns.count; set++) {
            size_t room[MOST_COLUMNS];
            LavColumnNumbers places = {.items = room};
            if (__builtin_popcount(set) != width) continue;
            for (size_t place = 0; place < c->columns.count; place++)
                if (set >> place & 1) room[places.count++] = place;
            LAV_TRY(lav_check_interrupt(c->table->monitor, err));
            LAV_TRY(add_grouping(c, finest, places, err));
        }
    }
    if (!(c->out->whole.missing = LAV_NEW_ARRAY(c->arena, uint64_t, c->out->attributes.count)))
        return lav_fail_nomem(err);
    LAV_EACH (group, finest->groups) add_group(&c->out->whole, group, c->out->attributes.count);
    return LAV_OK;
}

LavStatus lav_count_groups(LavArena *arena, const LavTable *table, const char *const *columns, size_t count,
                           LavTableGroups *out, LavError **err) {
    Counting c = {.arena = arena, .scratch = lav_inner_arena(arena), .table = table, .out = out};
    Tally finest = {0};
    LavRows *rows;
    *out = (LavTableGroups){0};
    if (!c.scratch) return lav_fail_nomem(err);
    LAV_TRY(table->read(table, &rows, err));
    LavStatus st = read_rows(&c, rows, columns, count, &finest, err);
    lav_rows_free(rows);
    if (st == LAV_OK) st = add_groupings(&c, &finest.grouping, err);
    lav_buf_free(&c.name);
    return st;
}
