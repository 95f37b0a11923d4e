/* Giving the model its links. Their files may be large, so what they come to is kept in the cache as an image, which
 * later commands map into memory and scarcely read. */
#include <unistd.h>

#include "base/file.h"
#include "catalog/folder.h"
#include "catalog/keys.h"
#include "catalog/links/read.h"
#include "catalog/links/settle.h"
#include "source/local.h"

#define FILE_NAME "links"

/* Raise it when the layout changes, or the clusters that some files give. */
enum { FORMAT = 1 };

/* A tally for each concept follows it, then the clusters' slots, and their text. */
typedef struct {
    uint64_t seal; /* of the files and the keys */
    uint64_t digest;
    uint64_t slot_count, text_length;
} Header;

typedef struct {
    LavBuild *build;
    LavLinking *linking;
    const LavLinkTally *tallies;
    uint64_t keys, seal;
} Opening;

/* What the image depends on */

static uint64_t hash_key(uint64_t hash, const LavConcept *concept) {
    const LavIriTemplate *iri = concept->iri;
    hash = lav_hash_number(lav_hash(hash, lav_str(concept->id.iri)), iri->encoding);
    for (size_t i = 0; i <= iri->count; i++)
        hash = lav_hash_number(lav_hash(hash, lav_str(iri->texts[i])), i < iri->count ? iri->keys[i] : LAV_NONE);
    LAV_EACH (part, concept->key) {
        hash = lav_hash(hash, lav_str(part.feature->datatype.iri));
        LAV_EACH (relation, part.path) hash = lav_hash(hash, lav_str(relation->to->id.iri));
        LAV_EACH (source, part.feature->local_in) hash = lav_hash(hash, lav_str(source->mark));
    }
    return hash;
}

static LavStatus make_seal(Opening *o, LavError **err) {
    const LavModel *model = o->build->model;
    LAV_EACH (concept, model->concepts)
        if (concept->key_owner == concept) o->keys = hash_key(o->keys, concept);
    o->seal = lav_hash(lav_hash_number(o->keys, FORMAT), LAV_STR(PACKAGE_VERSION));
    LAV_EACH (concept, model->concepts) o->seal = lav_hash_number(o->seal, concept->key_owner == concept);
    LAV_EACH (path, o->build->link_files) {
        LavDocument file = {.location = path};
        LAV_TRY(lav_local_stamp(&file, err));
        o->seal = lav_hash_number(lav_hash(o->seal, lav_str(path)), file.stamp);
    }
    return LAV_OK;
}

/* Using an image */

static bool use_image(Opening *o, LavStr image) {
    size_t concepts = o->build->model->concepts.count, slots_at = sizeof(Header) + concepts * sizeof(LavLinkTally);
    const Header *header = (const void *)image.data;
    if (image.length < slots_at || header->seal != o->seal || header->slot_count > image.length) return false;
    size_t text_at = slots_at + header->slot_count * sizeof(LavClusterSlot);
    if (text_at > image.length || header->text_length != image.length - text_at) return false;
    if (header->slot_count && (image.data[image.length - 1] || image.data[image.length - 2])) return false;
    o->tallies = (const void *)(header + 1);
    for (size_t i = 0; i < concepts; i++)
        if (o->tallies[i].fellow >= concepts) return false;
    o->linking->digest = header->digest;
    o->linking->clusters = (LavClusters){
        (const void *)(image.data + slots_at), header->slot_count, {image.data + text_at, header->text_length}};
    return true;
}

/* The file is only ever replaced, so what is mapped stays as it is. */
static bool map_image(Opening *o, const char *path) {
    LavStr image;
    return lav_file_map(o->build->arena, path, &image, NULL) == LAV_OK && use_image(o, image);
}

/* Making one */

/* Proposals may be many, and accept nothing unless somebody has written that among them. */
static LavStatus read_file(const LavBuild *b, LavArena *arena, const char *path, LavLinkStatements *out,
                           LavError **err) {
    LavLinkFile file = {.path = path, .skips_descriptions = true, .monitor = b->monitor};
    if (lav_ends_with(path, "/" LAV_PROPOSED_LINKS)) {
        LAV_TRY(lav_file_read(arena, path, &file.text, err));
        if (strlen(file.text.data) == file.text.length && !strcasestr(file.text.data, "sameAs")) return LAV_OK;
    }
    return lav_links_read(arena, file, out, err);
}

static LavStatus read_files(const LavBuild *b, LavArena *arena, LavLinkStatements *out, LavError **err) {
    LavStatus first = LAV_OK;
    LAV_EACH (path, b->link_files) {
        LavStatus st = read_file(b, arena, path, out, err);
        if (st == LAV_ERR_NOMEM || st == LAV_ERR_INTERRUPTED) return st;
        if (first == LAV_OK) first = st;
    }
    return first;
}

static LavStatus write_image(const Opening *o, LavArena *scratch, LavBuf *image, LavError **err) {
    const LavBuild *b = o->build;
    LavLinkStatements statements = {0};
    LavSamePairs accepted = {0};
    LAV_TRY(read_files(b, scratch, &statements, err));
    LAV_EACH (link, statements)
        if (link.says == LAV_SAYS_SAME) LAV_PUSH(scratch, &accepted, (LavSamePair){link.left, link.right, false});
    LavLinkTally *tallies = LAV_NEW_ARRAY(scratch, LavLinkTally, b->model->concepts.count + 1);
    LAV_TRY(lav_arena_status(scratch, err));

    LavLinking made = {.holders = o->linking->holders};
    lav_progress(b->monitor, "joining linked instances", 0, 0);
    LAV_TRY(lav_links_settle(scratch, b->model, accepted, b->monitor, &made, tallies, err));
    LavClusters clusters = made.clusters;
    Header header = {o->seal, made.digest, clusters.slot_count, clusters.text.length};
    lav_buf_add(image, (LavStr){(const char *)&header, sizeof header});
    lav_buf_add(image, (LavStr){(const char *)tallies, b->model->concepts.count * sizeof *tallies});
    lav_buf_add(image, (LavStr){(const char *)clusters.slots, clusters.slot_count * sizeof *clusters.slots});
    lav_buf_add(image, clusters.text);
    return image->failed ? lav_fail_nomem(err) : LAV_OK;
}

/* If it can't be kept, the next command makes it again. */
static LavStatus make_image(Opening *o, const char *path, LavError **err) {
    LavBuf *image = LAV_NEW(o->build->arena, LavBuf);
    if (!image || !lav_own_buf(o->build->arena, image)) return lav_fail_nomem(err);
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? write_image(o, scratch, image, err) : lav_fail_nomem(err);
    lav_arena_free(scratch);
    lav_progress(o->build->monitor, NULL, 0, 0);
    LAV_TRY(st);
    if (path) lav_file_replace(path, lav_buf_str(image), NULL);
    use_image(o, lav_buf_str(image));
    return LAV_OK;
}

/* The model */

/* The query's own constants would be renamed. The image doesn't know lines, so this reads the files again. */
static LavStatus check_term(const Opening *o, const LavName *id, const char *kind, LavError **err) {
    LavBuild *b = o->build;
    LAV_EACH (iri, id->as) {
        LavLinkStatements statements = {0};
        if (!lav_cluster_of(&o->linking->clusters, lav_str(iri))) continue;
        const char *shown = lav_shown_name(b, id);
        LAV_TRY(read_files(b, b->arena, &statements, err));
        LAV_TRY(lav_arena_status(b->arena, err));
        LAV_EACH (link, statements)
            if (link.says == LAV_SAYS_SAME && (lav_same_text(link.left, iri) || lav_same_text(link.right, iri)))
                return lav_fail(err, LAV_ERR_MAPPING, link.where, "To give a term another name, use lav:as.",
                                "%s is a %s, but a link joins instances", shown, kind);
    }
    return LAV_OK;
}

static LavStatus check_terms(const Opening *o, LavError **err) {
    const LavModel *model = o->build->model;
    LAV_EACH (concept, model->concepts) LAV_TRY(check_term(o, &concept->id, "concept", err));
    LAV_EACH (feature, model->features) LAV_TRY(check_term(o, &feature->id, "feature", err));
    LAV_EACH (relation, model->relations) LAV_TRY(check_term(o, &relation->id, "relation", err));
    return LAV_OK;
}

/* Zero if no link bears on its IRIs. */
static uint64_t digest_of(const Opening *o, const LavConcept *concept) {
    uint64_t digest = o->tallies[LAV_INDEX_OF(o->build->model->concepts, concept->key_owner)].digest;
    for (size_t part = 0; part < concept->key.count;) {
        const LavConcept *held = lav_held_at(concept, part);
        uint64_t more = held ? digest_of(o, held) : 0;
        if (more) digest = lav_hash_number(digest, more);
        part += held ? held->key.count : 1;
    }
    return digest;
}

static void tell_owners(const Opening *o) {
    LavBuild *b = o->build;
    LAV_EACH (concept, b->concepts) {
        if (concept->key_owner != concept) continue;
        LavOwner *owner = lav_owner_of(b->keys, concept);
        const LavLinkTally *tally = &o->tallies[concept_index];
        uint64_t digest = digest_of(o, concept);
        concept->clusters = tally->clusters;
        owner->link_digest = digest ? lav_hash_number(digest, o->keys) : 0;
        owner->linked_start = tally->start;
        owner->fellow = lav_owner_of(b->keys, b->concepts.items[tally->fellow]);
    }
}

LavStatus lav_open_links(LavBuild *b, LavError **err) {
    if (!b->link_files.count || b->only_source) return LAV_OK;
    Opening o = {.build = b, .linking = LAV_NEW(b->arena, LavLinking)};
    if (!o.linking) return lav_fail_nomem(err);
    o.linking->holders = lav_key_holders(b->arena, b->model);
    const char *folder = NULL;
    if (lav_cache_folder(b->arena, b->model->root, &folder, NULL) != LAV_OK) folder = NULL;
    const char *path = folder ? lav_path_join(b->arena, folder, FILE_NAME) : NULL;
    LAV_TRY(lav_arena_status(b->arena, err));
    LAV_TRY(make_seal(&o, err));
    if (!path || !map_image(&o, path)) LAV_TRY(make_image(&o, path, err));
    if (!o.linking->clusters.slot_count) return LAV_OK;
    LAV_TRY(check_terms(&o, err));
    o.linking->digest = lav_hash_number(o.linking->digest, o.keys);
    b->model->linking = o.linking;
    b->link_seal = o.seal;
    tell_owners(&o);
    return LAV_OK;
}

bool lav_reopen_links(LavArena *arena, const LavModel *model, const char *folder, uint64_t seal) {
    LavLinking found = {0};
    Opening o = {&(LavBuild){.arena = arena, .model = lav_unfinished(model)}, &found, .seal = seal};
    const char *path = lav_path_join(arena, folder, FILE_NAME);
    if (!path || !map_image(&o, path)) return false;
    ((LavLinking *)lav_unfinished(model->linking))->clusters = found.clusters;
    return true;
}
