/* An inverted index of the sets' prefixes (Xiao et al.'s PPJoin), with a bitmap filter (Sandes et al.).
 *
 * Prefixes need one order of the tokens, and are short lists only if rare tokens come first. But what is rare drifts.
 * So tokens are ordered by a level, which rises each time that one has grown four times as common. That moves it back,
 * which changes no prefix but those that had it, and its own list says which they are. */
#include "base/block.h"
#include "base/heap.h"
#include "base/map.h"
#include "sketch/sort.h"
#include "stream/join/index.h"
#include "stream/join/sets/dictionary.h"
#include "stream/join/sets/edit.h"
#include "stream/join/sets/filters.h"
#include "term/cursor.h"

enum { FIRST_LEVEL_USES = 8 };
/* In LavJoinYield's steps. */
enum { TOKEN_WORK = 30, POSTING_WORK = 2, CANDIDATE_WORK = 60 };

/* A record's tokens. A string that is so short that it may share no gram with a partner has one more, which all such
 * strings share. */
typedef struct {
    uint32_t *numbers; /* LAV_NO_TOKEN for one that no stored record has */
    uint32_t count;
    uint32_t size; /* without that one */
    uint64_t bitmap;
} Set;

typedef struct {
    LavJoinRecord *record; /* NULL if the handle is free */
    Set set;
    uint32_t cell, edition;
    uint64_t met; /* the serial number of the last record to consider it, plus one */
} Member;

/* All its lists are on the heap. */
typedef struct {
    LavJoinIndex index; /* first, so that a pointer to it is one to the whole */
    LavSetFilters filters;
    LavDictionary dictionary;
    LAV_VEC(Member) members; /* by handle */
    LAV_VEC(bool) is_sought; /* by token */
    LAV_VEC(uint64_t) ranks;
    LavArena *scratch, *candidate_scratch;
} Prefixes;

/* The record that is being compared. */
typedef struct {
    const LavJoinOrder *order;
    Set set;
    LavCharacters characters;
    uint32_t *edit_row;
    LavJoinYield yield;
} Probe;

static LavSetToken *token_of(const Prefixes *p, uint32_t number) {
    return &p->dictionary.tokens.items[number];
}

/* Tokens */

static bool add_token(Prefixes *p, Set *set, LavStr text, bool is_stored) {
    uint64_t hash = lav_hash(0, text);
    uint32_t number = lav_dictionary_find(&p->dictionary, text, (uint32_t)hash);
    if (number == LAV_NO_TOKEN && is_stored) {
        number = lav_dictionary_add(&p->dictionary, text, (uint32_t)hash);
        if (number == LAV_NO_TOKEN || (number == p->is_sought.count && !LAV_HEAP_PUSH(&p->is_sought, false)))
            return false;
    }
    if (set->count < set->size) set->bitmap ^= UINT64_C(1) << (hash >> 58);
    set->numbers[set->count++] = number;
    return true;
}

static bool find_tokens(Prefixes *p, Probe *probe) {
    const LavJoinRecord *record = probe->order->record;
    bool is_stored = probe->order->handle != LAV_NO_HANDLE, is_whole = true;
    LavStr text = lav_record_value(record);
    Set *set = &probe->set;
    if (p->filters.is_edit) probe->characters = lav_characters_of(p->scratch, text);
    set->size = p->filters.is_edit ? (uint32_t)probe->characters.count + p->filters.gram - 1 : record->size;
    if (!(set->numbers = LAV_NEW_ARRAY(p->scratch, uint32_t, set->size + 1))) return false;
    if (!p->filters.is_edit) {
        while (is_whole && set->count < set->size) is_whole = add_token(p, set, lav_take_piece(&text, '\n'), is_stored);
        return is_whole;
    }
    const LavStr *grams = lav_grams_of(p->scratch, probe->characters, p->filters.gram);
    probe->edit_row = LAV_NEW_ARRAY(p->scratch, uint32_t, 2 * (size_t)p->filters.threshold + 2);
    if (lav_arena_failed(p->scratch)) return false;
    while (is_whole && set->count < set->size) is_whole = add_token(p, set, grams[set->count], is_stored);
    return is_whole && (set->size > p->filters.spoilt || add_token(p, set, LAV_STR("short"), is_stored));
}

/* Rarest first. */
static bool order_tokens(Prefixes *p, Set *set) {
    if (!LAV_HEAP_RESERVE(&p->ranks, 2 * (size_t)set->count)) return false;
    uint64_t *ranks = p->ranks.items;
    for (uint32_t i = 0; i < set->count; i++) {
        uint32_t number = set->numbers[i];
        ranks[i] = (uint64_t)(number == LAV_NO_TOKEN ? 0 : token_of(p, number)->level + 1) << 32 | number;
    }
    lav_sort_keys(ranks, ranks + set->count, set->count);
    for (uint32_t i = 0; i < set->count; i++) set->numbers[i] = (uint32_t)ranks[i];
    return true;
}

/* Storing */

static bool is_current(const Prefixes *p, const LavPrefixPosting *posting) {
    return p->members.items[posting->handle].edition == posting->edition;
}

static void drop_stale(const Prefixes *p, LavSetToken *token) {
    size_t kept = 0;
    LAV_EACH (posting, token->postings)
        if (is_current(p, &posting)) token->postings.items[kept++] = posting;
    token->postings.count = kept;
}

static bool resize(LavSetToken *token, size_t capacity) {
    LavPrefixPosting *items = lav_realloc(token->postings.items, capacity * sizeof *items);
    if (items) token->postings.items = items, token->postings.capacity = capacity;
    return items != NULL;
}

/* Most lists have one posting, so they start small. A full one grows unless half of it was stale. */
static bool make_room(const Prefixes *p, LavSetToken *token) {
    size_t capacity = token->postings.capacity;
    if (token->postings.count < capacity) return true;
    drop_stale(p, token);
    return 2 * token->postings.count < capacity || resize(token, 2 * capacity + 1);
}

/* Its tokens are in order. Any earlier postings go stale. */
static bool post(Prefixes *p, uint32_t handle) {
    Member *member = &p->members.items[handle];
    const Set *set = &member->set;
    member->edition++;
    for (uint32_t i = 0, length = lav_prefix_length(&p->filters, set->count); i < length; i++) {
        LavSetToken *token = token_of(p, set->numbers[i]);
        if (!make_room(p, token)) return false;
        token->postings.items[token->postings.count++] =
            (LavPrefixPosting){set->bitmap, set->size, set->count - i, handle, member->edition};
    }
    return true;
}

static bool raise_level(Prefixes *p, LavSetToken *token) {
    __typeof__(token->postings) old = token->postings;
    bool is_whole = true;
    memset(&token->postings, 0, sizeof token->postings);
    token->level++;
    LAV_EACH (posting, old)
        if (is_whole && is_current(p, &posting))
            is_whole = order_tokens(p, &p->members.items[posting.handle].set) && post(p, posting.handle);
    free(old.items);
    return is_whole;
}

static bool store(Prefixes *p, const Probe *probe) {
    const LavJoinOrder *order = probe->order;
    const Set *set = &probe->set;
    if (order->handle == p->members.count && !LAV_HEAP_PUSH(&p->members, (Member){0})) return false;
    size_t record_bytes = lav_record_bytes(order->record), set_bytes = set->count * sizeof *set->numbers;
    char *block = lav_realloc(NULL, record_bytes + set_bytes);
    if (!block) return false;
    Member *member = &p->members.items[order->handle];
    *member = (Member){memcpy(block, order->record, record_bytes), *set, order->cell, member->edition, 0};
    member->set.numbers = memcpy(block + record_bytes, set->numbers, set_bytes);
    probe->yield.work[order->cell] += (uint64_t)TOKEN_WORK * set->count;
    if (!post(p, order->handle)) return false;
    for (uint32_t i = 0; i < set->count; i++) {
        LavSetToken *token = token_of(p, set->numbers[i]);
        if (++token->uses >= (uint64_t)FIRST_LEVEL_USES << 2 * token->level && !raise_level(p, token)) return false;
    }
    return true;
}

/* One that is no longer common gives back its room. */
static void release(Prefixes *p, uint32_t number) {
    LavSetToken *token = token_of(p, number);
    if (!--token->uses) {
        lav_dictionary_drop(&p->dictionary, number);
    } else if (token->postings.capacity > 4 * (size_t)token->uses) {
        drop_stale(p, token);
        resize(token, token->postings.count + 1);
    }
}

static void forget(LavJoinIndex *index, uint32_t handle) {
    Prefixes *p = (Prefixes *)index;
    Member *member = &p->members.items[handle];
    member->edition++;
    for (uint32_t i = 0; i < member->set.count; i++) release(p, member->set.numbers[i]);
    free(member->record);
    member->record = NULL;
}

/* Searching */

static bool verify(Prefixes *p, const Probe *probe, const Member *member) {
    const LavJoinRecord *record = probe->order->record;
    double threshold = p->filters.threshold;
    uint32_t common = 0;
    probe->yield.work[member->cell] += CANDIDATE_WORK + member->set.count;
    if (!lav_rule_admits(p->index.rule, member->record, record)) return true;
    for (uint32_t i = 0; i < member->set.count; i++) common += p->is_sought.items[member->set.numbers[i]];
    if (!lav_may_pass(&p->filters, probe->set.size, member->set.size, common)) return true;
    if (!p->filters.is_edit) {
        double similarity = (double)common / (probe->set.size + member->set.size - common);
        return similarity < threshold || lav_pairs_add(probe->yield.pairs, member->record, record, similarity);
    }
    lav_arena_reset(p->candidate_scratch);
    LavCharacters other = lav_characters_of(p->candidate_scratch, lav_record_value(member->record));
    if (!other.codes) return false;
    uint32_t edits = lav_edits_within(probe->characters, other, (uint32_t)threshold, probe->edit_row);
    probe->yield.work[member->cell] += other.count * (2 * (uint64_t)threshold + 1);
    return edits > threshold || lav_pairs_add(probe->yield.pairs, member->record, record, edits);
}

/* The position filter holds at the first token that two sets share, and a later one only has less to offer. Each bit
 * in which the bitmaps differ stands for a token that only one of them has. */
LAV_INLINE bool scan_postings(Prefixes *p, const Probe *probe, const LavSetToken *token, uint32_t remaining) {
    const LavSetFilters filters = p->filters;
    uint32_t size = probe->set.size;
    uint64_t mark = probe->order->record->serial + 1;
    double least = lav_least_partner(&filters, size), largest = lav_largest_partner(&filters, size);
    LAV_EACH (posting, token->postings) {
        uint32_t by_position = remaining < posting.remaining ? remaining : posting.remaining;
        uint32_t by_bitmap =
            (size + posting.size - (uint32_t)__builtin_popcountll(posting.bitmap ^ probe->set.bitmap)) / 2;
        uint32_t most_common = by_position < by_bitmap ? by_position : by_bitmap;
        if (!lav_may_pass(&filters, size, posting.size, most_common) || posting.size < least || posting.size > largest)
            continue;
        Member *member = &p->members.items[posting.handle];
        if (member->edition != posting.edition || member->met == mark) continue;
        member->met = mark;
        if (!verify(p, probe, member)) return false;
    }
    return true;
}

#ifdef __x86_64__
__attribute__((target("popcnt"))) static bool scan_by_popcnt(Prefixes *p, const Probe *probe, const LavSetToken *token,
                                                             uint32_t remaining) {
    return scan_postings(p, probe, token, remaining);
}
#endif

static bool scan(Prefixes *p, const Probe *probe, const LavSetToken *token, uint32_t remaining) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt")) return scan_by_popcnt(p, probe, token, remaining);
#endif
    return scan_postings(p, probe, token, remaining);
}

static void mark_sought(Prefixes *p, const Set *set, bool is_sought) {
    for (uint32_t i = 0; i < set->count; i++)
        if (set->numbers[i] != LAV_NO_TOKEN) p->is_sought.items[set->numbers[i]] = is_sought;
}

static bool search(Prefixes *p, const Probe *probe) {
    const Set *set = &probe->set;
    const LavJoinOrder *order = probe->order;
    uint64_t work = (uint64_t)TOKEN_WORK * set->count;
    mark_sought(p, set, true);
    for (uint32_t i = 0, length = lav_prefix_length(&p->filters, set->count); i < length; i++) {
        if (set->numbers[i] == LAV_NO_TOKEN) continue;
        LavSetToken *token = token_of(p, set->numbers[i]);
        work += POSTING_WORK * token->postings.count;
        if (!scan(p, probe, token, set->count - i)) return false;
    }
    mark_sought(p, set, false);
    for (size_t i = 0; i < order->visit_count; i++) probe->yield.work[order->visits[i]] += work / order->visit_count;
    return true;
}

static bool receive(LavJoinIndex *index, const LavJoinOrder *arrivals, size_t count, LavJoinYield yield) {
    Prefixes *p = (Prefixes *)index;
    for (const LavJoinOrder *order = arrivals; order < arrivals + count; order++) {
        Probe probe = {.order = order, .yield = yield};
        lav_arena_reset(p->scratch);
        if (!find_tokens(p, &probe) || !order_tokens(p, &probe.set)) return false;
        if (order->visit_count && !search(p, &probe)) return false;
        if (order->handle != LAV_NO_HANDLE && !store(p, &probe)) return false;
    }
    return true;
}

static void free_index(LavJoinIndex *index) {
    Prefixes *p = (Prefixes *)index;
    LAV_EACH (member, p->members) free(member.record);
    free(p->members.items);
    free(p->is_sought.items);
    free(p->ranks.items);
    lav_dictionary_free(&p->dictionary);
    lav_arena_free(p->scratch);
    lav_arena_free(p->candidate_scratch);
    free(p);
}

LavJoinIndex *lav_prefix_index_new(const LavJoinRule *rule) {
    Prefixes *p = lav_calloc(sizeof *p);
    if (!p) return NULL;
    *p = (Prefixes){{receive, forget, free_index, rule},
                    lav_set_filters(rule),
                    .scratch = lav_arena_new(),
                    .candidate_scratch = lav_arena_new()};
    if (p->scratch && p->candidate_scratch) return &p->index;
    free_index(&p->index);
    return NULL;
}
