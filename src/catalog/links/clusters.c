#include "catalog/links/clusters.h"

#include "base/map.h"

typedef struct {
    const char *iri;
    uint32_t slot;
    uint32_t parent, next; /* in the union-find forest, and in the ring of its cluster */
    bool is_outdated, is_written;
} Member;

/* Until they are written out, a slot has a member's number from 1, and the top of its hash. */
typedef struct {
    LavClusterSlot *slots;
    size_t slot_count;
    Member *members;
    uint32_t member_count;
    size_t text_length; /* at most */
} Forest;

static uint32_t intern(Forest *f, const char *iri) {
    LavStr text = lav_str(iri);
    uint64_t hash = lav_hash(0, text);
    uint32_t tag = (uint32_t)(hash >> 32);
    size_t at = hash & (f->slot_count - 1);
    for (; f->slots[at].member; at = (at + 1) & (f->slot_count - 1)) {
        uint32_t number = f->slots[at].member - 1;
        if (f->slots[at].cluster == tag && strcmp(f->members[number].iri, iri) == 0) return number;
    }
    uint32_t number = f->member_count++;
    f->slots[at] = (LavClusterSlot){number + 1, tag};
    f->members[number] = (Member){.iri = iri, .slot = (uint32_t)at, .parent = number, .next = number};
    f->text_length += text.length + 2;
    return number;
}

static uint32_t find_root(Member *members, uint32_t number) {
    while (members[number].parent != number) number = members[number].parent = members[members[number].parent].parent;
    return number;
}

static void unite(Member *members, uint32_t one, uint32_t other) {
    one = find_root(members, one);
    other = find_root(members, other);
    if (one == other) return;
    uint32_t next = members[one].next;
    members[one].next = members[other].next;
    members[other].next = next;
    members[other].parent = one;
}

static int compare_members(const void *left, const void *right) {
    const Member *a = *(const Member *const *)left, *b = *(const Member *const *)right;
    return a->is_outdated != b->is_outdated ? a->is_outdated - b->is_outdated : strcmp(a->iri, b->iri);
}

/* `sorted` has room for all members. Gives the end of the text. */
static char *write_cluster(const Forest *f, Member *first, const Member **sorted, const char *text, char *end) {
    size_t count = 0;
    for (Member *member = first; !member->is_written; member = &f->members[member->next]) {
        member->is_written = true;
        sorted[count++] = member;
    }
    qsort((void *)sorted, count, sizeof(const Member *), compare_members);
    uint32_t cluster = (uint32_t)(end - text);
    for (size_t i = 0; i < count; i++) {
        f->slots[sorted[i]->slot] = (LavClusterSlot){(uint32_t)(end - text), cluster};
        end = stpcpy(end, sorted[i]->iri) + 1;
    }
    *end = '\0';
    return end + 1;
}

static LavStatus fail_too_many(LavError **err) {
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Give the largest sources a key that they share.",
                    "the IRIs of the accepted links take more than 4 GiB");
}

static LavStatus make(LavArena *arena, LavArena *scratch, LavSamePairs pairs, LavClusters *out, LavError **err) {
    Forest f = {.slot_count = 4, .text_length = 1};
    if (pairs.count > UINT32_MAX / 8) return fail_too_many(err);
    while (f.slot_count < 3 * pairs.count) f.slot_count *= 2;
    f.slots = LAV_NEW_ARRAY(arena, LavClusterSlot, f.slot_count);
    f.members = LAV_NEW_ARRAY(scratch, Member, 2 * pairs.count);
    if (!f.slots || !f.members) return lav_fail_nomem(err);
    LAV_EACH (pair, pairs) {
        uint32_t left = intern(&f, pair.left), right = intern(&f, pair.right);
        f.members[left].is_outdated |= pair.outdates_left;
        unite(f.members, left, right);
    }
    if (f.text_length > UINT32_MAX) return fail_too_many(err);

    const Member **sorted = LAV_NEW_ARRAY(scratch, const Member *, f.member_count);
    char *text = lav_alloc_text(arena, f.text_length);
    if (!sorted || !text) return lav_fail_nomem(err);
    char *end = text;
    *end++ = '\0';
    for (Member *member = f.members; member < f.members + f.member_count; member++)
        if (!member->is_written) end = write_cluster(&f, member, sorted, text, end);
    *out = (LavClusters){f.slots, f.slot_count, {text, (size_t)(end - text)}};
    return LAV_OK;
}

LavStatus lav_clusters_make(LavArena *arena, LavSamePairs pairs, LavClusters *out, LavError **err) {
    *out = (LavClusters){0};
    if (!pairs.count) return LAV_OK;
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? make(arena, scratch, pairs, out, err) : lav_fail_nomem(err);
    lav_arena_free(scratch);
    return st;
}

/* It stays within the table whatever the slots hold, since a file may be damaged. */
const LavClusterSlot *lav_cluster_slot(const LavClusters *clusters, LavStr iri) {
    LavStr text = clusters->text;
    uint64_t hash = lav_hash(0, iri);
    for (size_t tried = 0; tried < clusters->slot_count; tried++) {
        const LavClusterSlot *slot = &clusters->slots[(hash + tried) & (clusters->slot_count - 1)];
        if (!slot->member || slot->cluster > slot->member) break;
        size_t end = slot->member + iri.length;
        if (end + 1 < text.length && !text.data[end] &&
            lav_str_equal((LavStr){text.data + slot->member, iri.length}, iri))
            return slot;
    }
    return NULL;
}

const char *lav_cluster_of(const LavClusters *clusters, LavStr iri) {
    const LavClusterSlot *slot = lav_cluster_slot(clusters, iri);
    return slot ? clusters->text.data + slot->cluster : NULL;
}

const char *lav_next_member(const char *member) {
    member += strlen(member) + 1;
    return *member ? member : NULL;
}

LavStr lav_cluster_text(const char *cluster) {
    const char *end = cluster;
    while (*end) end += strlen(end) + 1;
    return (LavStr){cluster, (size_t)(end - cluster)};
}

const char *lav_next_cluster(const LavClusters *clusters, const char *cluster) {
    size_t at = cluster ? (size_t)(cluster - clusters->text.data) + lav_cluster_text(cluster).length + 1 : 1;
    return at < clusters->text.length ? clusters->text.data + at : NULL;
}
