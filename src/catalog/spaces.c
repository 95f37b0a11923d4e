/* Sorting concepts into spaces, so that no node is in two. */
#include "catalog/keys.h"

static LavOwner *first_of_group(LavOwner *owner) {
    while (owner->group) owner = owner->group;
    return owner;
}

static const char *iri_start(const LavOwner *owner) {
    return lav_template_start(owner->concept->iri);
}

static int compare_iri_starts(const void *left, const void *right) {
    const LavOwner *a = *(const LavOwner *const *)left, *b = *(const LavOwner *const *)right;
    int order = strcmp(iri_start(a), iri_start(b));
    return order ? order : strcmp(a->concept->id.iri, b->concept->id.iri);
}

static LavDatatype type_in_gap(const LavConcept *concept, size_t gap) {
    return concept->key.items[concept->iri->keys[gap]].feature->datatype;
}

/* Whether equal values, gap by gap, are what gives equal IRIs. */
static bool named_alike(const LavConcept *a, const LavConcept *b) {
    if (a->iri->count != b->iri->count || a->iri->encoding != b->iri->encoding) return false;
    for (size_t i = 0; i <= a->iri->count; i++) {
        if (strcmp(a->iri->texts[i], b->iri->texts[i]) != 0) return false;
        if (i < a->iri->count && !lav_datatype_equal(type_in_gap(a, i), type_in_gap(b, i))) return false;
    }
    return true;
}

static void join_groups(LavOwner *one, LavOwner *other) {
    LavOwner *ours = first_of_group(one), *theirs = first_of_group(other);
    ours->is_spelt_out |= theirs->is_spelt_out || !named_alike(one->concept, other->concept);
    if (ours != theirs) theirs->group = ours;
}

/* Two templates overlap only if the start of one begins the other's, and sorting puts those next to each other. */
static void group_owners(LavKeys *keys) {
    LAV_SORT(keys->owners, compare_iri_starts);
    LAV_EACH (owner, keys->owners) {
        const LavIriTemplate *iri = owner->concept->iri;
        if (owner->link_digest) join_groups(owner, owner->fellow);
        if (!iri->count || !lav_template_invertible(iri) || owner->has_local_ids || owner->link_digest)
            first_of_group(owner)->is_spelt_out = true;
        for (size_t i = owner_index + 1; i < keys->owners.count; i++) {
            LavOwner *other = keys->owners.items[i];
            if (!lav_starts_with(iri_start(other), iri_start(owner))) break;
            if (lav_templates_overlap(iri, other->concept->iri)) join_groups(owner, other);
        }
    }
}

/* `owner` is NULL for a concept without a key. */
static const LavSpace *new_space(LavBuild *b, LavMap *names, const LavConcept *concept, const LavOwner *owner) {
    LavSpace *space = LAV_NEW(b->arena, LavSpace);
    if (!space) return NULL;
    space->name = lav_unique_name(b->arena, names, lav_name_in_view(b, NULL, lav_stored_name(b, concept->id.name)));
    space->index = b->model->spaces.count;
    LAV_PUSH(b->arena, &b->model->spaces, space);
    if (owner && owner->is_spelt_out) {
        LAV_PUSH(b->arena, &space->key, (LavSnapshotColumn){"iri", lav_datatype_of(LAV_TYPE_STRING), NULL});
        space->is_blank = concept->iri->encoding == LAV_ENCODING_BLANK;
        space->start = lav_str(space->is_blank ? "" : iri_start(owner));
        return space;
    }
    LavMap columns = {0};
    space->iri = concept->iri;
    lav_unique_name(b->arena, &columns, "rowid");
    LAV_EACH (part, concept->key) {
        const char *name = lav_unique_name(b->arena, &columns, part.name);
        LAV_PUSH(b->arena, &space->key, (LavSnapshotColumn){name, part.feature->datatype, NULL});
    }
    return space;
}

/* It ends at an ASCII character, so that what follows is UTF-8. */
static void shorten_start(LavSpace *space, const LavOwner *owner) {
    const char *start = iri_start(owner);
    size_t shared = 0, most = space->start.length;
    if (owner->link_digest && owner->linked_start < most) most = owner->linked_start;
    while (shared < most && space->start.data[shared] == start[shared]) shared++;
    while (shared && (unsigned char)start[shared - 1] >= 0x80) shared--;
    space->start.length = shared;
}

void lav_make_spaces(LavBuild *b) {
    LavKeys *keys = b->keys;
    LavMap names = {0};
    group_owners(keys);
    LAV_EACH (concept, b->concepts) {
        LavOwner *owner = lav_owner_of(keys, concept), *first = owner ? first_of_group(owner) : NULL;
        LavConcept *namer = first ? first->concept : concept;
        if (!namer->space) namer->space = new_space(b, &names, namer, first);
        concept->space = namer->space;
        LavSpace *space = lav_unfinished(concept->space);
        if (!space || !owner || concept->key_owner != concept) continue;
        shorten_start(space, owner);
        space->link_digest += owner->link_digest;
    }
}
