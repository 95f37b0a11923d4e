/* Walks over terms that lav:as () leaves out of the virtual graph. */
#include "rewrite/walk/graph.h"

static LavStatus check_is_there(const LavName *id, LavWhere where, LavError **err) {
    if (id->as.count) return LAV_OK;
    return lav_fail(err, LAV_ERR_QUERY, where, "Remove its lav:as () from the global graph, or name an IRI there.",
                    "%s gives no triples, so a walk can't use it", id->name);
}

/* Whether all that has this predicate, at that end, is an instance of the concept. */
static bool implies(const LavModel *model, const LavName *id, bool as_object, const LavConcept *concept) {
    LavProperties properties = lav_model_properties(model, lav_str(lav_queried_as(id)));
    LAV_EACH (property, properties) {
        LAV_EACH (quad, property->quads) {
            const LavInstance *instance = (as_object ? quad->object : quad->subject)->instance;
            if (!instance || !lav_instance_is_a(instance, concept)) return false;
        }
    }
    return true;
}

static bool is_implied(const LavWalk *walk, const LavWalkPart *part, const LavWalkNode *node) {
    LAV_EACH (column, walk->columns)
        if (column->step->part == part && column->step->node == node && column->need == LAV_NEED_REQUIRED &&
            implies(walk->model, &column->feature->id, false, node->concept))
            return true;
    LAV_EACH (step, walk->steps) {
        if (step->part != part || !step->relation) continue;
        const LavName *id = &step->relation->id;
        if (step->node == node && implies(walk->model, id, !step->backward, node->concept)) return true;
        if (step->before == node && implies(walk->model, id, step->backward, node->concept)) return true;
    }
    return false;
}

LavStatus lav_walk_check_aliases(const LavWalk *walk, LavError **err) {
    LAV_EACH (column, walk->columns)
        if (!lav_is_unlisted_key(column->feature)) LAV_TRY(check_is_there(&column->feature->id, column->where, err));
    LAV_EACH (step, walk->steps)
        if (step->relation) LAV_TRY(check_is_there(&step->relation->id, step->where, err));
    LAV_EACH (part, walk->parts) {
        LAV_EACH (node, part->nodes) {
            if (node->concept->id.as.count || !lav_walk_introduces(part, node) || is_implied(walk, part, node))
                continue;
            return lav_fail(err, LAV_ERR_QUERY, node->where,
                            "Require a feature or a relation that only it has, or remove its lav:as ().",
                            "%s gives no rdf:type, and nothing else in the walk tells its instances from others",
                            node->concept->id.name);
        }
    }
    return LAV_OK;
}
