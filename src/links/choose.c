/* Which links a call is about. */
#include "base/suggest.h"
#include "catalog/identity.h"
#include "catalog/retired.h"
#include "links/groups.h"
#include "links/linker.h"

const LavWrapper *lav_link_wrapper(const LavModel *model, LavEnds ends) {
    if (!ends.attribute) return NULL;
    LAV_EACH (wrapper, model->wrappers)
        if (!wrapper->join && lav_same_text(wrapper->id.iri, ends.left)) return wrapper;
    return NULL;
}

const LavAttribute *lav_link_attribute(const LavModel *model, LavEnds ends) {
    const LavWrapper *wrapper = lav_link_wrapper(model, ends);
    if (!wrapper) return NULL;
    LAV_EACH (attribute, wrapper->attributes)
        if (lav_same_text(attribute->name, ends.attribute)) return attribute;
    return NULL;
}

const LavFeature *lav_link_feature(const LavModel *model, const char *iri) {
    const LavRetired *retired = lav_retired(model, lav_str(iri));
    return lav_model_feature(model, retired && retired->present ? retired->present : iri);
}

const char *lav_link_name(LavArena *arena, const LavModel *model, const char *iri) {
    const char *name = lav_iri_short(arena, &model->prefixes, iri);
    return name ? name : "";
}

/* By a filter */

bool lav_filter_has_concept(const LavLinkFilter *filter, const LavConcept *concept) {
    LAV_EACH (wanted, filter->concepts)
        if (concept && lav_concept_is_a(concept, wanted)) return true;
    return !filter->concepts.count;
}

/* Given which ends are in sources that it names. */
static bool are_enough(const LavLinkFilter *filter, bool left, bool right) {
    return filter->sources.count > 1 ? left && right : left || right || !filter->sources.count;
}

bool lav_filter_has_sources(const LavLinkFilter *filter, const LavSource *one, const LavSource *other) {
    return are_enough(filter, LAV_CONTAINS(filter->sources, one), LAV_CONTAINS(filter->sources, other));
}

static bool has_attribute(const LavModel *model, const LavLinkFilter *filter, LavEnds ends) {
    const LavWrapper *wrapper = lav_link_wrapper(model, ends);
    const LavFeature *feature = lav_link_feature(model, ends.right);
    return lav_filter_has_concept(filter, feature ? feature->concept : NULL) &&
           (!filter->sources.count || (wrapper && LAV_CONTAINS(filter->sources, wrapper->source)));
}

typedef struct {
    bool has_concept, has_source; /* that the filter names */
} Fit;

/* Of an instance that is gone, its IRI still tells something. */
static Fit fit_of(LavArena *arena, const LavLinker *linker, const LavLinkFilter *filter, const char *iri) {
    Fit fit = {0};
    if (!lav_census_node(&linker->census, iri, NULL)) {
        LavOwnership owner = lav_identify(arena, linker->model, lav_str(iri));
        return (Fit){lav_filter_has_concept(filter, owner.concept), LAV_CONTAINS(filter->sources, owner.source)};
    }
    LAV_EACH (part, linker->census.parts) {
        const LavNode *node = lav_part_node(&part, iri);
        fit.has_concept |= node && lav_filter_has_concept(filter, node->concept);
        fit.has_source |= node && LAV_CONTAINS(filter->sources, part.source);
    }
    return fit;
}

static bool has_instances(LavArena *arena, const LavLinker *linker, const LavLinkFilter *filter, LavEnds ends) {
    Fit left = fit_of(arena, linker, filter, ends.left), right = fit_of(arena, linker, filter, ends.right);
    return (left.has_concept || right.has_concept) && are_enough(filter, left.has_source, right.has_source);
}

static bool has_kind(const LavLinkFilter *filter, const LavLinkRecord *link) {
    return filter->kind != (link->ends.attribute ? LAV_LINK_INSTANCES : LAV_LINK_ATTRIBUTES);
}

bool lav_filter_has_link(LavArena *arena, const LavLinker *linker, const LavLinkFilter *filter,
                         const LavLinkRecord *link) {
    if (!has_kind(filter, link)) return false;
    if (!filter->concepts.count && !filter->sources.count) return true;
    return link->ends.attribute ? has_attribute(linker->model, filter, link->ends)
                                : has_instances(arena, linker, filter, link->ends);
}

/* A link without a score is neither above nor below any. */
static bool may_pass(const LavLinkFilter *filter, const LavLinkRecord *link) {
    return has_kind(filter, link) && (filter->state == LAV_LINK_ANY_STATE || filter->state == lav_link_state(link)) &&
           (filter->above <= 0 || link->score >= filter->above) && (filter->below <= 0 || link->score < filter->below);
}

/* What a link would do depends on those around it, so the census must know them all. */
static LavStatus read_around(LavLinker *linker, LavLinkList links, LavDepth depth, LavError **err) {
    LAV_TRY(lav_census_cover(&linker->census, links, depth, err));
    LAV_EACH (link, links) {
        if (!link->ends.attribute && depth != LAV_DEPTH_UNREAD)
            return lav_census_cover(&linker->census, linker->book.links, LAV_DEPTH_CONCEPTS, err);
    }
    return LAV_OK;
}

LavStatus lav_choose_links(LavArena *arena, LavLinker *linker, const LavLinkFilter *filter, LavDepth depth,
                           LavLinkList *out, LavError **err) {
    LavLinkList candidates = {0};
    *out = (LavLinkList){0};
    LAV_EACH (link, linker->book.links)
        if (may_pass(filter, link)) LAV_PUSH(arena, &candidates, link);
    if (depth == LAV_DEPTH_UNREAD && (filter->concepts.count || filter->sources.count)) depth = LAV_DEPTH_CONCEPTS;
    LAV_TRY(read_around(linker, candidates, depth, err));
    LAV_EACH (link, candidates)
        if (lav_filter_has_link(arena, linker, filter, link)) LAV_PUSH(arena, out, link);
    lav_sort_by_score(*out);
    return lav_arena_status(arena, err);
}

/* By name */

const LavLinkRecord lav_shared_id = {0};

LavMap lav_short_ids(LavArena *arena, const LavBook *book) {
    LavMap ids = {0};
    LAV_EACH (link, book->links) {
        LavStr id = {link->id, LAV_SHORT_ID};
        lav_map_put(arena, &ids, id, lav_map_get(&ids, id) ? &lav_shared_id : link);
    }
    return ids;
}

static LavStatus fail_unknown_id(LavArena *arena, const LavBook *book, const char *id, LavError **err) {
    LavSuggestion nearest = {.wanted = id};
    LAV_EACH (link, book->links) {
        const char *known = lav_str_copy(arena, (LavStr){link->id, LAV_SHORT_ID}).data;
        if (known) lav_suggest(&nearest, known, known);
    }
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE,
                    lav_suggestion_hint(arena, &nearest, "`lavish links list --all` shows their ids."),
                    "there is no link %s", id);
}

static LavStatus find_by_id(LavArena *arena, const LavBook *book, const LavMap *ids, LavLinkName name,
                            LavLinkRecord **out, LavError **err) {
    const char *id = name.id;
    if ((*out = lav_map_get(ids, lav_str(id))) == &lav_shared_id)
        return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "`lavish links list --all` shows longer ids for them.",
                        "several links have the id %s", id);
    for (size_t i = 0; !*out && i < book->links.count; i++)
        if (lav_same_text(book->links.items[i]->id, id)) *out = book->links.items[i];
    if (*out) return LAV_OK;
    if (!name.was_seen) return fail_unknown_id(arena, book, id, err);
    return lav_fail(err, LAV_ERR_CONFLICT, LAV_NOWHERE, "It may have been withdrawn. List the links again.",
                    "there is no link %s now", id);
}

/* Queries show an instance whose key holds a linked one under an IRI that may be no source's own. */
static const char *own_iri(LavArena *arena, const LavLinker *linker, const char *iri) {
    if (lav_census_node(&linker->census, iri, NULL)) return iri;
    LavGroups groups = lav_groups(arena, &linker->census);
    const LavGroup *group = lav_group_of(&groups, iri);
    LAV_EACH (part, linker->census.parts)
        LAV_EACH (node, part.nodes)
            if (group && lav_group_of(&groups, node->name.data) == group) return node->name.data;
    return NULL;
}

static LavStatus find_instance(LavArena *arena, const LavLinker *linker, const char **iri, LavError **err) {
    const char *given = *iri;
    if ((*iri = own_iri(arena, linker, given))) return LAV_OK;
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, "Give its whole IRI. `lavish show CONCEPT` tells their form.",
                    "no source has an instance %s", lav_link_name(arena, linker->model, given));
}

static LavStatus link_of(LavArena *arena, const LavBook *book, LavEnds ends, LavLinkRecord **out, LavError **err) {
    LavLinkRecord *fresh = lav_link_new(arena, ends), *known = fresh ? lav_book_link(book, fresh->key) : NULL;
    return (*out = known ? known : fresh) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus find_by_ends(LavArena *arena, LavLinker *linker, LavEnds ends, LavLinkRecord **out, LavError **err) {
    LAV_TRY(link_of(arena, &linker->book, ends, out, err));
    if (ends.attribute || lav_book_link(&linker->book, (*out)->key)) return LAV_OK;
    LAV_TRY(lav_census_cover(&linker->census, (LavLinkList){out, 1, 1}, LAV_DEPTH_CONCEPTS, err));
    LAV_TRY(find_instance(arena, linker, &ends.left, err));
    LAV_TRY(find_instance(arena, linker, &ends.right, err));
    if (lav_same_text(ends.left, ends.right))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Name two different instances.",
                        "both ends of the link are %s", lav_link_name(arena, linker->model, ends.left));
    return link_of(arena, &linker->book, ends, out, err);
}

LavStatus lav_find_links(LavArena *arena, LavLinker *linker, LavLinkNames names, LavDepth depth, LavLinkList *out,
                         LavError **err) {
    LavMap ids = lav_short_ids(arena, &linker->book), found = {0};
    *out = (LavLinkList){0};
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (name, names) {
        LavLinkRecord *link = NULL;
        LAV_TRY(name.id ? find_by_id(arena, &linker->book, &ids, name, &link, err)
                        : find_by_ends(arena, linker, name.ends, &link, err));
        if (!lav_map_get(&found, link->key) && lav_map_put(arena, &found, link->key, link)) LAV_PUSH(arena, out, link);
    }
    LAV_TRY(lav_arena_status(arena, err));
    return read_around(linker, *out, depth, err);
}
