#include "engine/load/contest.h"

#include "engine/load/drift.h"
#include "source/relations.h"

/* A path that two attributes share counts once. */
static size_t count_found(const LavSelection *selection, const LavProbe *probe) {
    size_t count = 0;
    LAV_EACH (field, selection->fields) {
        if (!probe->has_records_path || !probe->found[field_index]) continue;
        size_t first = 0;
        while (!lav_same_text(selection->fields.items[first].path, field.path)) first++;
        count += first == field_index;
    }
    return count;
}

LavFit lav_fit_of(const LavSelection *selection, const LavProbe *probe) {
    return (LavFit){!lav_misfit(selection, probe), count_found(selection, probe), lav_stray_header(selection, *probe),
                    probe->is_database && (probe->has_records_path || probe->lacks_column)};
}

static bool fills(const LavWrapper *wrapper, const LavConcept *concept) {
    LAV_EACH (instance, wrapper->instances)
        if (LAV_CONTAINS(instance->concepts, concept)) return true;
    return false;
}

static bool fills_all_of(const LavWrapper *wrapper, const LavWrapper *other) {
    LAV_EACH (instance, other->instances) {
        LAV_EACH (concept, instance->concepts)
            if (!fills(wrapper, concept)) return false;
    }
    return true;
}

bool lav_fill_same_concepts(const LavWrapper *a, const LavWrapper *b) {
    return a == b || (fills_all_of(a, b) && fills_all_of(b, a));
}

LavBids lav_bids_of_release(LavBids bids, LavBid *bid) {
    LavBid *first = bid, *end = bid;
    while (first > bids.items && first[-1].wrapper->release == bid->wrapper->release) first--;
    while (end < bids.items + bids.count && end->wrapper->release == bid->wrapper->release) end++;
    return (LavBids){first, (size_t)(end - first)};
}

static void judge_release(LavBids bids, LavBid *bid) {
    LavBids fellows = lav_bids_of_release(bids, bid);
    bid->release_fits = true;
    LAV_EACH (other, fellows) {
        if (!other.fit.fits) bid->release_fits = false;
        if (other.fit.stray) bid->release_strays = true;
        if (lav_fill_same_concepts(other.wrapper, bid->wrapper)) bid->score += other.fit.found;
    }
}

static bool is_better(const LavBid *a, const LavBid *b) {
    if (a->release_strays != b->release_strays) return b->release_strays;
    return a->score != b->score ? a->score > b->score : a->wrapper->release > b->wrapper->release;
}

/* Without a name, it reads the database's only table. */
static bool reads_all_tables_of(const LavBid *bid, const LavBid *other) {
    return !bid->tables.count || lav_count_shared_relations(other->tables, bid->tables) == other->tables.count;
}

bool lav_share_a_table(const LavBid *a, const LavBid *b) {
    return !a->tables.count || !b->tables.count || lav_count_shared_relations(a->tables, b->tables);
}

static bool is_beaten(LavBids bids, const LavBid *bid) {
    for (size_t i = bids.count; i-- > 0;) {
        const LavBid *rival = &bids.items[i];
        if (rival->release_fits && is_better(rival, bid) && reads_all_tables_of(rival, bid) &&
            lav_fill_same_concepts(rival->wrapper, bid->wrapper))
            return true;
    }
    return false;
}

bool lav_choose_readers(LavBids bids) {
    bool chosen = false;
    for (size_t i = 0; i < bids.count; i++) judge_release(bids, &bids.items[i]);
    for (size_t i = 0; i < bids.count; i++) {
        LavBid *bid = &bids.items[i];
        bid->reads = bid->release_fits && !is_beaten(bids, bid);
        chosen |= bid->reads;
    }
    return chosen;
}

static bool is_table_read(LavBids bids, const LavBid *bid) {
    for (size_t i = bids.count; i-- > 0;)
        if (bids.items[i].reads && lav_share_a_table(&bids.items[i], bid)) return true;
    return false;
}

LavBid *lav_stranded_bid(LavBids bids) {
    for (size_t i = bids.count; i-- > 0;) {
        LavBid *bid = &bids.items[i];
        if (bid->tables.count && !bid->reads && !is_table_read(bids, bid)) return bid;
    }
    return NULL;
}

const LavWrapper *lav_passed_over(LavBids bids) {
    const LavWrapper *newer = NULL;
    for (size_t i = bids.count; i-- > 0 && !bids.items[i].reads;)
        if (!newer && !bids.items[i].fit.fits && !bids.items[i].fault) newer = bids.items[i].wrapper;
    return newer;
}
