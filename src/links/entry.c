#include "links/entry.h"

#include "links/wording.h"

LavLinkIndex lav_link_index(LavArena *arena, const LavLinker *linker, LavLinkList links) {
    return (LavLinkIndex){linker, lav_short_ids(arena, &linker->book), lav_flag_links(arena, linker, links)};
}

LavEnd lav_instance_end(LavArena *arena, const LavLinker *linker, const char *iri) {
    LavEnd end = {.name = iri};
    const LavNode *node = lav_census_node(&linker->census, iri, &end.source);
    if (node) end = (LavEnd){iri, lav_node_label(arena, node), end.source, node->concept};
    return end;
}

static LavEnd attribute_end(LavArena *arena, const LavModel *model, LavEnds ends) {
    const LavWrapper *wrapper = lav_link_wrapper(model, ends);
    const char *name = lav_format(arena, "%s.%s", lav_local_name(ends.left), ends.attribute);
    return (LavEnd){.name = name, .label = ends.attribute, .source = wrapper ? wrapper->source : NULL};
}

static LavEnd feature_end(LavArena *arena, const LavModel *model, const char *iri) {
    const LavFeature *feature = lav_link_feature(model, iri);
    if (!feature) return (LavEnd){.name = iri};
    return (LavEnd){feature->id.iri, lav_link_name(arena, model, feature->id.iri), NULL, feature->concept};
}

LavLinkEntry lav_link_entry(LavArena *arena, const LavLinkIndex *index, const LavLinkRecord *link) {
    const LavLinker *linker = index->linker;
    LavEnds ends = link->ends;
    LavStr id = {link->id, LAV_SHORT_ID};
    LavLinkEntry entry = {
        .link = link,
        .id = lav_map_get(&index->ids, id) == link ? lav_str_copy(arena, id).data : link->id,
        .left = ends.attribute ? attribute_end(arena, linker->model, ends) : lav_instance_end(arena, linker, ends.left),
        .right = ends.attribute ? feature_end(arena, linker->model, ends.right)
                                : lav_instance_end(arena, linker, ends.right),
        .flag = lav_map_get(&index->flags, link->key),
    };
    entry.concept = entry.left.concept ? entry.left.concept : entry.right.concept;
    return entry;
}
