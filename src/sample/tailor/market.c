#include "sample/tailor/market.h"

#include <inttypes.h>

#include "base/compose.h"
#include "base/heap.h"
#include "base/map.h"
#include "base/suggest.h"
#include "base/words.h"
#include "sample/tailor/cells.h"
#include "sketch/sort.h"

#define EVERY_GROUP "*"

LavStatus lav_market_open(LavMarket *m, LavError **err) {
    if (!(m->scratch = lav_inner_arena(m->arena)) || !lav_packed_own(m->arena, &m->items) ||
        !LAV_OWN_HEAP(m->arena, &m->item_groups) || !lav_numbering_own(m->arena, &m->names) ||
        !lav_numbering_own(m->arena, &m->identities))
        return lav_fail_nomem(err);
    LAV_EACH (want, m->wants) {
        uint32_t number;
        LAV_TRY(lav_number(&m->names, lav_compose(m->arena, lav_str(want.group)), &number, err));
        if (number != want_index)
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give it one count.", "the group \"%s\" is wanted twice",
                            want.group);
        m->wants_all |= lav_same_text(want.group, EVERY_GROUP);
    }
    return LAV_OK;
}

LavSeller *lav_market_seller(LavMarket *m, LavTailorSource source) {
    LavSeller *seller = LAV_NEW(m->arena, LavSeller);
    if (!seller || !LAV_OWN_HEAP(m->arena, &seller->rows)) return NULL;
    seller->cost = source.is_free ? 0 : source.cost ? source.cost : 1;
    seller->name = lav_strdup(m->arena, source.name);
    return seller->name && LAV_PUSH(m->arena, &m->sellers, seller) ? seller : NULL;
}

LavReleasesRead lav_releases_copy(LavArena *arena, LavReleasesRead releases) {
    LavReleasesRead copy = {0};
    LAV_EACH (release, releases)
        LAV_PUSH(arena, &copy,
                 (LavReleaseRead){lav_strdup(arena, release.source), lav_strdup(arena, release.version),
                                  lav_strdup(arena, release.wrapper)});
    return copy;
}

/* Reading */

LavStatus lav_market_lay_out(LavMarket *m, const LavRows *rows, size_t width, const char *owner, LavMarketLayout *out,
                             LavError **err) {
    LavTexts names = {0}, earlier = m->columns;
    *out = (LavMarketLayout){0};
    for (size_t i = 0; i < width; i++) LAV_PUSH(m->arena, &names, rows->names[i]);
    LAV_TRY(lav_arena_status(m->arena, err));
    LAV_EACH (name, names) {
        size_t column = lav_column_named(earlier, lav_str(name));
        if (column == earlier.count || lav_column_named(names, lav_str(earlier.items[column])) != name_index) {
            column = m->columns.count;
            if (!LAV_PUSH(m->arena, &m->columns, lav_or_empty(lav_strdup(m->arena, name)))) return lav_fail_nomem(err);
        }
        LAV_PUSH(m->arena, &out->columns, column);
    }
    LAV_TRY(lav_find_columns(m->arena, names, m->by.items, m->by.count, owner, &out->group, err));
    if (m->by_names.count) return LAV_OK;
    LAV_EACH (column, out->group) LAV_PUSH(m->arena, &m->by_names, m->columns.items[out->columns.items[column]]);
    return lav_arena_status(m->arena, err);
}

/* Of the texts alone, since one format has numbers where another has digits; and in any order of the columns. */
static uint64_t hash_values(LavArena *scratch, const LavMarketLayout *layout, const LavRows *rows) {
    uint64_t sum = 0;
    for (size_t i = 0; i < rows->width; i++) {
        LavStr text = lav_compose(scratch, rows->cells[i].text);
        if (text.length) sum += lav_hash(i < layout->columns.count ? layout->columns.items[i] : i, text);
    }
    return sum;
}

LavStatus lav_market_add(LavMarket *m, LavSeller *seller, const LavMarketLayout *layout, const LavRows *rows,
                         LavError **err) {
    uint32_t group, item;
    seller->size++;
    lav_arena_reset(m->scratch);
    lav_write_group(&m->names.key, m->scratch, rows->cells, layout->group);
    LAV_TRY(lav_number_written(&m->names, &group, err));
    if (group >= m->wants.count && !m->wants_all) return LAV_OK;
    uint64_t identity[] = {hash_values(m->scratch, layout, rows), group};
    LAV_TRY(lav_number(&m->identities, (LavStr){(const char *)identity, sizeof identity}, &item, err));
    if (item == m->item_groups.count) {
        lav_cells_pack(&m->items.bytes, rows, layout->columns);
        LAV_TRY(lav_packed_end_row(&m->items, err));
        if (!LAV_HEAP_PUSH(&m->item_groups, group)) return lav_fail_nomem(err);
    }
    return LAV_HEAP_PUSH(&seller->rows, identity[0] << 32 | item) ? LAV_OK : lav_fail_nomem(err);
}

/* The groups */

static const char *name_of(const LavMarket *m, size_t number) {
    return lav_or_empty(lav_str_copy(m->arena, lav_packed_row(&m->names.keys, number)).data);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const LavWantedGroup *)a)->name, ((const LavWantedGroup *)b)->name);
}

/* Those that are named come first, as they were given, and then the others in the order of their names. */
static LavStatus list_groups(LavMarket *m, LavError **err) {
    size_t count = m->wants_all ? lav_numbered(&m->names) : m->wants.count, named = 0;
    uint32_t every = lav_number_of(&m->names, LAV_STR(EVERY_GROUP));
    uint64_t *items = LAV_LARGE_ARRAY(m->arena, uint64_t, count);
    uint32_t *places = LAV_LARGE_ARRAY(m->arena, uint32_t, count);
    LAV_TRY(lav_arena_status(m->arena, err));
    LAV_EACH (number, m->item_groups) items[number]++;
    for (size_t i = 0; i < count; i++) {
        if (i == every && !items[i]) continue;
        named += i < m->wants.count;
        LavWant want = m->wants.items[i < m->wants.count ? i : every];
        LAV_PUSH(m->arena, &m->groups, (LavWantedGroup){name_of(m, i), want.rows, .items = items[i], .number = i});
    }
    LAV_TRY(lav_arena_status(m->arena, err));
    if (!m->groups.count) return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, "the sources have no rows");
    qsort(m->groups.items + named, m->groups.count - named, sizeof *m->groups.items, compare_names);
    LAV_EACH (group, m->groups) places[group.number] = (uint32_t)group_index;
    LAV_EACH (number, m->item_groups) m->item_groups.items[number_index] = places[number];
    return LAV_OK;
}

static const char *advise_groups(const LavMarket *m, const char *wanted) {
    enum { MOST_COMPARED = 10000, MOST_LISTED = 8 };
    LavSuggestion nearest = {.wanted = wanted};
    LavTexts seen = {0};
    if (strchr(wanted, '=')) return "Put a space between one GROUP=N and the next.";
    if (m->by_names.count > 1 && !strchr(wanted, ','))
        return LAV_PHRASE(m->arena, "Give a value for each of %s, with commas between.",
                          lav_joined(m->arena, m->by_names));
    for (size_t i = 0; i < lav_numbered(&m->names) && i < MOST_COMPARED; i++) {
        bool has_rows = i >= m->wants.count;
        LAV_EACH (group, m->groups) has_rows |= group.number == i && group.items;
        if (!has_rows) continue;
        const char *name = name_of(m, i), *shown = LAV_PHRASE(m->arena, "'%s'", name);
        lav_suggest(&nearest, name, shown);
        LAV_PUSH(m->arena, &seen, shown);
    }
    if (!seen.count) return "The sources have no rows at all.";
    return lav_suggestion_hint(m->arena, &nearest,
                               LAV_PHRASE(m->arena, "They have %s.", lav_first_of(m->arena, seen, MOST_LISTED)));
}

static LavStatus check_supply(const LavMarket *m, LavError **err) {
    enum { MOST_TOLD = 10 };
    size_t faults = 0;
    LAV_EACH (group, m->groups) {
        if (group.items >= group.wanted || faults++ >= MOST_TOLD) continue;
        if (group.items) {
            lav_error_add(err, LAV_ERR_SOURCE, LAV_NOWHERE, "Want fewer, or add a source.",
                          "%" PRIu64 " rows of the group \"%s\" are wanted, and the sources have only %s", group.wanted,
                          group.name, lav_amount(m->arena, group.items, "different row"));
        } else {
            lav_error_add(err, LAV_ERR_SOURCE, LAV_NOWHERE, advise_groups(m, group.name),
                          "no source has a row of the group \"%s\"", group.name);
        }
    }
    if (faults > MOST_TOLD)
        lav_error_add(err, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, "the sources have too few rows of %s",
                      lav_amount(m->arena, faults - MOST_TOLD, "more group"));
    return faults ? LAV_ERR_SOURCE : LAV_OK;
}

/* Who has what */

static LavStatus take_stock(LavMarket *m, size_t index, LavError **err) {
    LavSeller *seller = m->sellers.items[index];
    uint64_t *scratch = LAV_HEAP_ARRAY(uint64_t, seller->rows.count), copies = 0;
    if (!scratch) return lav_fail_nomem(err);
    lav_sort_keys(seller->rows.items, scratch, seller->rows.count);
    free(scratch);
    LAV_EACH (row, seller->rows) {
        uint32_t group = m->item_groups.items[(uint32_t)row];
        copies = row_index && row == seller->rows.items[row_index - 1] ? copies + 1 : 1;
        if (copies > m->groups.items[group].most_copies) m->groups.items[group].most_copies = copies;
        lav_stock_of(m, m->stock, index)[group]++;
        m->holdings[(uint32_t)row]++;
    }
    return LAV_OK;
}

LavStatus lav_market_close(LavMarket *m, LavError **err) {
    LAV_TRY(lav_arena_status(m->scratch, err));
    LAV_TRY(list_groups(m, err));
    LAV_TRY(check_supply(m, err));
    size_t items = m->item_groups.count;
    m->stock = LAV_LARGE_ARRAY(m->arena, uint64_t, m->sellers.count * m->groups.count);
    m->holdings = LAV_LARGE_ARRAY(m->arena, size_t, items);
    LAV_TRY(lav_arena_status(m->arena, err));
    for (size_t i = 0; i < m->sellers.count; i++) LAV_TRY(take_stock(m, i, err));
    for (size_t item = 0; item < items; item++) m->holdings[item + 1] += m->holdings[item];
    if (!(m->holders = LAV_LARGE_ARRAY(m->arena, uint32_t, m->holdings[items]))) return lav_fail_nomem(err);
    LAV_EACH (seller, m->sellers)
        LAV_EACH (row, seller->rows) m->holders[--m->holdings[(uint32_t)row]] = (uint32_t)seller_index;
    return LAV_OK;
}
