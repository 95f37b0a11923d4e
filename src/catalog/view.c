#include <inttypes.h>

#include "catalog/build.h"

static bool is_left_out(const LavView *view, const LavWrapper *wrapper) {
    if (wrapper->join && is_left_out(view, wrapper->join->parent.wrapper)) return true;
    LAV_EACH (period, view->periods)
        if (strcmp(period.source, wrapper->source->name) == 0)
            return wrapper->release < period.oldest || wrapper->release > period.newest;
    return false;
}

void lav_apply_view(LavBuild *b) {
    LavWrappers rdf = {0};
    b->model->is_view = b->view.periods.count || b->view.stand_ins.count;
    LAV_EACH (draft, b->drafts) draft->wrapper->is_absent = is_left_out(&b->view, draft->wrapper);
    LAV_EACH (wrapper, b->model->rdf_wrappers)
        if (!wrapper->is_absent) LAV_PUSH(b->arena, &rdf, wrapper);
    b->model->rdf_wrappers = rdf;
}

/* Zero if the view leaves the source as it is. */
static uint64_t hash_changes(const LavView *view, const LavSource *source) {
    uint64_t hash = 0;
    LAV_EACH (wrapper, source->wrappers) {
        if (is_left_out(view, wrapper)) hash = lav_hash(hash, lav_str(wrapper->id.iri));
        LAV_EACH (stand_in, view->stand_ins)
            if (strcmp(stand_in.wrapper, wrapper->id.iri) == 0) hash = lav_hash(hash + 1, lav_str(wrapper->id.iri));
    }
    return hash;
}

const char *lav_name_in_view(const LavBuild *b, const LavSource *source, const char *name) {
    uint64_t hash = 0;
    if (!b->model->is_view) return name;
    LAV_EACH (each, b->model->sources)
        if (!source || each == source) hash += hash_changes(&b->view, each);
    const char *apart = hash ? lav_format(b->arena, "%s view %08" PRIx32, name, (uint32_t)hash) : NULL;
    return apart ? apart : name;
}
