/* Rows are paired where both sides have the same values in a few anchors, and no other row has. Several sets of anchors
 * are tried, and those come first whose pairs have most in common elsewhere: two tables that number their rows alike
 * pair well by that number, but agree in nothing else. */
#include "evolve/wrap/pairing.h"

#include "evolve/wrap/key_forms.h"

enum { MOST_ANCHORS = 16, MOST_STARTS = 8, WIDEST = 4, JUDGED_PAIRS = 64, FEW_PAIRS = 8, MOST_PAIRINGS = 4 };

#define LEAST_GAIN 1.1 /* in pairs, for which another anchor is added */
#define SPARSE 5       /* numbers are telling if their range is this many times their count */

typedef struct {
    LavArena *arena, *scratch;
    const LavEarlierRows *earlier;
    const LavSample *sample;
    const LavSeries *texts;
} Pairer;

static bool is_key(const Pairer *p, LavAnchor anchor) {
    return lav_fills_key(p->earlier->wrapper, p->earlier->wrapper->attributes.items[anchor.attribute]);
}

/* Anchors */

typedef struct Holder {
    size_t field;
    const struct Holder *next;
    size_t counted_for; /* 1 + the last attribute */
} Holder;

static LavMap index_values(const Pairer *p) {
    LavMap holders = {0};
    LAV_EACH (field, p->sample->fields) {
        LAV_EACH (row, p->texts[field_index].rows) {
            if (row.count != 1) continue;
            const Holder *first = lav_map_get(&holders, lav_hash_as_key(&row.items->loose));
            if (first && first->field == field_index) continue;
            const Holder *holder = lav_memdup(p->scratch, &(Holder){field_index, first, 0}, sizeof *holder);
            if (holder) lav_map_put(p->scratch, &holders, lav_hash_as_key(&row.items->loose), holder);
        }
    }
    return holders;
}

static bool is_telling(const LavSeries *series) {
    double least = INFINITY, most = -INFINITY;
    LAV_EACH (row, series->rows) {
        LavScaled number;
        if (row.count != 1) continue;
        if (!lav_scaled_read(row.items->text, &number) || number.scale) return true;
        least = fmin(least, (double)number.units), most = fmax(most, (double)number.units);
    }
    return most - least > SPARSE * (double)series->values;
}

static int compare_anchors(const void *left, const void *right) {
    const LavAnchor *a = left, *b = right;
    if (a->shared != b->shared) return LAV_COMPARE(b->shared, a->shared);
    return a->attribute != b->attribute ? LAV_COMPARE(a->attribute, b->attribute) : LAV_COMPARE(a->field, b->field);
}

static void count_shared(const LavMap *holders, const LavSeries *series, size_t attribute, size_t *shared) {
    LAV_EACH (row, series->rows) {
        Holder *first = row.count == 1 ? lav_map_get(holders, lav_hash_as_key(&row.items->loose)) : NULL;
        if (!first || first->counted_for == attribute + 1) continue;
        first->counted_for = attribute + 1;
        for (const Holder *holder = first; holder; holder = holder->next) shared[holder->field]++;
    }
}

/* Those with the most values in common first. A key's are never left out. */
static LavAnchors find_anchors(const Pairer *p) {
    LavMap holders = index_values(p);
    LavAnchors all = {0}, best = {0};
    LAV_EACH (attribute, p->earlier->wrapper->attributes) {
        const LavSeries *series = &p->earlier->series[attribute_index];
        size_t *shared = LAV_NEW_ARRAY(p->scratch, size_t, p->sample->fields.count), most = 0;
        if (!shared) break;
        count_shared(&holders, series, attribute_index, shared);
        LAV_EACH (field, p->sample->fields) most = shared[field_index] > most ? shared[field_index] : most;
        bool telling = is_telling(series);
        LAV_EACH (field, p->sample->fields)
            if (2 * shared[field_index] > most)
                LAV_PUSH(p->scratch, &all,
                         (LavAnchor){attribute_index, field_index, series, &p->texts[field_index], shared[field_index],
                                     .is_telling = telling});
    }
    LAV_SORT(all, compare_anchors);
    size_t of_keys = 0;
    LAV_EACH (anchor, all)
        if (anchor_index < MOST_ANCHORS || (is_key(p, anchor) && of_keys++ < MOST_STARTS))
            LAV_PUSH(p->arena, &best, anchor);
    return best;
}

/* Pairs */

/* The rows that have one combination of values. A later document's don't count, since it may be the next of a series.
 */
typedef struct {
    uint64_t hash;
    size_t rows[2], documents[2], counts[2];
} Meeting;

enum { EARLIER, NEW };

static uint64_t hash_row(LavAnchors anchors, int side, size_t row) {
    uint64_t hash = 0;
    bool has_any = false;
    LAV_EACH (anchor, anchors) {
        const LavDatum *datum = lav_only_datum(side == NEW ? anchor.later : anchor.earlier, row);
        hash = lav_hash_number(hash, datum ? datum->loose : 0);
        has_any |= datum != NULL;
    }
    return has_any ? hash : 0;
}

static void attend(Meeting *meeting, int side, size_t row, size_t document) {
    if (!meeting->counts[side]) meeting->rows[side] = row, meeting->documents[side] = document;
    meeting->counts[side] += meeting->documents[side] == document;
}

/* In the scratch arena. */
static LavPairing pair_by(const Pairer *p, LavAnchors anchors) {
    size_t rows = p->sample->rows, unpaired = rows;
    LavPairing pairing = {LAV_NEW_ARRAY(p->scratch, size_t, rows), LAV_NEW_ARRAY(p->scratch, size_t, rows), 0, anchors};
    Meeting *meetings = LAV_NEW_ARRAY(p->scratch, Meeting, rows);
    LavMap by_hash = {0};
    if (lav_arena_failed(p->scratch)) return (LavPairing){0};
    for (size_t row = 0; row < rows; row++) {
        if (!(meetings[row].hash = hash_row(anchors, NEW, row))) continue;
        Meeting *meeting = lav_map_get(&by_hash, lav_hash_as_key(&meetings[row].hash));
        if (!meeting) lav_map_put(p->scratch, &by_hash, lav_hash_as_key(&meetings[row].hash), meeting = &meetings[row]);
        attend(meeting, NEW, row, (uintptr_t)p->sample->documents.items[row]);
    }
    for (size_t row = 0; row < p->earlier->rows; row++) {
        uint64_t hash = hash_row(anchors, EARLIER, row);
        Meeting *meeting = lav_map_get(&by_hash, lav_hash_as_key(&hash));
        if (meeting) attend(meeting, EARLIER, row, p->earlier->documents.items[row]);
    }
    for (size_t row = 0; row < rows; row++) {
        bool is_pair = meetings[row].counts[EARLIER] == 1 && meetings[row].counts[NEW] == 1;
        if (is_pair) pairing.partners[pairing.count] = meetings[row].rows[EARLIER];
        pairing.order[is_pair ? pairing.count++ : --unpaired] = row;
    }
    return pairing;
}

static bool uses_either(LavAnchors anchors, LavAnchor other) {
    LAV_EACH (anchor, anchors)
        if (anchor.attribute == other.attribute || anchor.field == other.field) return true;
    return false;
}

static size_t count_pairs(const Pairer *p, LavAnchors anchors) {
    size_t count = pair_by(p, anchors).count;
    lav_arena_reset(p->scratch);
    return count;
}

/* Adds anchors while they tell many more rows apart. */
static LavAnchors widen(const Pairer *p, LavAnchors all, LavAnchor start) {
    LavAnchors set = {LAV_NEW_ARRAY(p->arena, LavAnchor, WIDEST), 1, WIDEST};
    if (!set.items) return (LavAnchors){0};
    set.items[0] = start;
    for (size_t pairs = count_pairs(p, set); set.count < WIDEST; set.count++) {
        double enough = LEAST_GAIN * (double)pairs;
        LavAnchor best = {.shared = 0};
        LAV_EACH (anchor, all) {
            if (uses_either(set, anchor) || enough >= (double)p->sample->rows) continue;
            set.items[set.count] = anchor;
            size_t more = count_pairs(p, (LavAnchors){set.items, set.count + 1, 0});
            if (more > pairs && (double)more > enough) pairs = more, best = anchor;
        }
        if (!best.shared) break;
        set.items[set.count] = best;
    }
    return set;
}

/* How much more often the two agree in the pairs than in rows that are no pairs, from 0 to 1. */
static double support(const LavPairing *pairing, LavAnchor anchor) {
    size_t count = pairing->count < JUDGED_PAIRS ? pairing->count : JUDGED_PAIRS;
    double surplus = 0;
    for (size_t i = 0; i < count; i++) {

        const LavDatum *ours = lav_only_datum(anchor.later, pairing->order[i]);
        const LavDatum *partner = lav_only_datum(anchor.earlier, pairing->partners[i]);
        const LavDatum *stranger = lav_only_datum(anchor.earlier, pairing->partners[(i + 1) % count]);
        surplus +=
            (ours && partner && ours->loose == partner->loose) - (ours && stranger && ours->loose == stranger->loose);
    }
    return count ? fmax(0, surplus / (double)count) : 0;
}

static double score(const Pairer *p, LavAnchors all, const LavPairing *pairing) {
    double worth = 0.1;
    bool is_whole_key = true;
    LAV_EACH (anchor, pairing->anchors) is_whole_key &= is_key(p, anchor);
    LAV_EACH (anchor, all)
        if (!uses_either(pairing->anchors, anchor)) worth += support(pairing, anchor);
    LAV_EACH (anchor, pairing->anchors) worth += anchor.is_telling ? 0.5 : 0;
    /* A handful of pairs may agree in much by chance. */
    double pairs = (double)pairing->count;
    return pairs * pairs / (pairs + FEW_PAIRS) * (worth + (is_whole_key ? 0.6 : 0));
}

/* Choosing */

typedef struct {
    LavAnchors anchors;
    double score;
} Way;
typedef LAV_VEC(Way) Ways;

static void add_way(const Pairer *p, LavAnchors all, LavAnchors anchors, Ways *ways) {
    LavPairing pairing = pair_by(p, anchors);
    if (pairing.count) LAV_PUSH(p->arena, ways, (Way){anchors, score(p, all, &pairing)});
    lav_arena_reset(p->scratch);
}

static int compare_ways(const void *a, const void *b) {
    return LAV_COMPARE(((const Way *)b)->score, ((const Way *)a)->score);
}

static Ways find_ways(const Pairer *p) {
    Ways ways = {0};
    LavAnchors all = find_anchors(p);
    LAV_EACH (start, all)
        if (start_index < MOST_STARTS || is_key(p, start)) add_way(p, all, widen(p, all, start), &ways);
    LavKeyForms forms = lav_key_forms(p->arena, p->earlier, p->sample, p->texts);
    for (size_t i = 0; i < forms.count; i++) {
        const LavKeyForm *form = &forms.items[i];
        LavAnchors one = {0};
        LAV_PUSH(p->arena, &one,
                 (LavAnchor){form->attribute, form->field, &form->earlier, &form->later, .is_key_form = true});
        add_way(p, all, one, &ways);
    }
    LAV_SORT(ways, compare_ways);
    return ways;
}

/* Whether half of its pairs are the other's too. Both have theirs in the order of the sample's rows. */
static bool is_within(const LavPairing *pairing, const LavPairing *other) {
    size_t same = 0;
    for (size_t i = 0, j = 0; i < pairing->count; i++) {
        while (j < other->count && other->order[j] < pairing->order[i]) j++;
        same += j < other->count && other->order[j] == pairing->order[i] && other->partners[j] == pairing->partners[i];
    }
    return 2 * same >= pairing->count;
}

LavPairings lav_pair_rows(LavArena *arena, const LavEarlierRows *earlier, const LavSample *sample,
                          const LavSeries *texts) {
    Pairer p = {arena, lav_inner_arena(arena), earlier, sample, texts},
           lasting = {arena, arena, earlier, sample, texts};
    LavPairings pairings = {0};
    Ways ways = p.scratch ? find_ways(&p) : (Ways){0};
    if (p.scratch && lav_arena_failed(p.scratch)) lav_arena_fail(arena);
    LAV_EACH (way, ways) {
        if (pairings.count >= MOST_PAIRINGS && !is_key(&p, way.anchors.items[0]))
            continue; /* the key's own always counts */
        LavPairing pairing = pair_by(&lasting, way.anchors);
        bool is_new = true;
        LAV_EACH (other, pairings) is_new &= !is_within(&pairing, &other);
        if (is_new) LAV_PUSH(arena, &pairings, pairing);
    }
    return pairings;
}
