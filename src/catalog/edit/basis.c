#include "catalog/edit/basis.h"

#include <inttypes.h>

static const char *revision_of(LavArena *arena, uint64_t hash) {
    return LAV_PHRASE(arena, "%016" PRIx64, hash);
}

const char *lav_text_revision(LavArena *arena, LavStr text) {
    return revision_of(arena, lav_hash(0, text));
}

const char *lav_ontologies_revision(LavArena *arena, const char *root, LavRdfFiles files) {
    uint64_t sum = 0;
    LAV_EACH (file, files)
        if (file->is_ontology) sum += lav_hash(lav_hash(0, lav_str(file->path + strlen(root))), file->text);
    return revision_of(arena, sum);
}

typedef struct {
    LavArena *arena;
    LavMap counts;
    LavStr best;
    size_t most;
} Poll;

static void vote(Poll *poll, const LavName *id) {
    LavStr namespace = lav_namespace_of(id->iri);
    if (lav_str_is(namespace, LAV_SCHEMA)) return;
    size_t *count = lav_map_get(&poll->counts, namespace);
    if (!count && (count = LAV_NEW(poll->arena, size_t))) lav_map_put(poll->arena, &poll->counts, namespace, count);
    if (!count || ++*count <= poll->most) return;
    poll->most = *count;
    poll->best = namespace;
}

const char *lav_home_namespace(LavArena *arena, const LavModel *model) {
    Poll poll = {.arena = arena};
    LAV_EACH (concept, model->concepts) vote(&poll, &concept->id);
    LAV_EACH (feature, model->features) vote(&poll, &feature->id);
    LAV_EACH (relation, model->relations) vote(&poll, &relation->id);
    if (poll.most) return lav_or_empty(lav_str_copy(arena, poll.best).data);
    const LavPrefix *declared = lav_prefix_find(&model->prefixes, LAV_STR(""));
    if (!declared) declared = lav_prefix_find(&model->prefixes, LAV_STR("ex"));
    for (size_t i = lav_built_in_prefixes(arena).count; !declared && i < model->prefixes.count; i++)
        declared = &model->prefixes.items[i];
    return declared && declared->iri ? declared->iri : LAV_EXAMPLE_NAMESPACE;
}
