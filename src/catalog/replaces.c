/* What a wrapper with lav:replaces puts out of the older releases' quad templates. */
#include "catalog/build.h"

/* Those of its joins too. */
static LavQuads quads_about(LavArena *arena, const LavInstance *instance) {
    LavQuads quads = {0};
    LAV_EACH (quad, instance->node->quads) LAV_PUSH(arena, &quads, quad);
    LAV_EACH (derived, instance->node->wrapper->joins)
        LAV_EACH (quad, derived->quads)
            if (quad->subject->instance == instance) LAV_PUSH(arena, &quads, quad);
    return quads;
}

static void replace_properties(LavQuads old, LavQuads new) {
    LAV_EACH (quad, old)
        LAV_EACH (newer, new)
            if (quad->predicate == newer->predicate && !lav_property_is_typing(quad->property))
                ((LavQuad *)lav_unfinished(quad))->replaced = true;
}

static bool covers(const LavWrapper *wrapper, const LavInstance *old) {
    LAV_EACH (new, wrapper->instances)
        if (lav_instance_is_a(old, lav_instance_concept(new))) return true;
    return false;
}

/* The wrapper maps a property if it gives it to any instance that may be the same node. */
static void replace_instance(LavArena *arena, const LavInstance *old, const LavWrapper *wrapper) {
    LavMaker *node = lav_unfinished(old->node);
    LAV_PUSH(arena, &node->replaced_by, wrapper);
    LAV_EACH (new, wrapper->instances) {
        const LavConcept *concept = lav_instance_concept(new);
        bool shares_key = concept->iri && concept->iri == lav_instance_concept(old)->iri;
        if (shares_key || lav_instance_is_a(old, concept))
            replace_properties(quads_about(arena, old), quads_about(arena, new));
    }
}

static void replace_older_releases(LavArena *arena, const LavWrapper *wrapper) {
    LAV_EACH (older, wrapper->source->wrappers) {
        if (older->release == wrapper->release) return;
        LAV_EACH (old, older->instances)
            if (covers(wrapper, old)) replace_instance(arena, old, wrapper);
    }
}

void lav_apply_replaces(LavBuild *b) {
    LAV_EACH (wrapper, b->model->wrappers)
        if (wrapper->replaces && !wrapper->is_absent) replace_older_releases(b->arena, wrapper);
    LAV_EACH (wrapper, b->model->wrappers) {
        if (!wrapper->join) continue;
        LAV_EACH (node, wrapper->nodes)
            ((LavMaker *)lav_unfinished(node))->replaced_by = node->instance->node->replaced_by;
        /* The release that replaces the parent has a join of its own. */
        LAV_EACH (quad, wrapper->quads)
            if (quad->object->replaced_by.count) ((LavQuad *)lav_unfinished(quad))->replaced = true;
    }
}
