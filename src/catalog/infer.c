/* The named graph of a wrapper that has none: the relations directly between its instances, if that is beyond doubt. */
#include "catalog/mapping.h"

typedef LAV_VEC(LavLink) Links;
typedef LAV_VEC(const LavInstance *) Instances;

typedef struct {
    LavBuild *build;
    LavWrapperDraft *draft;
} Inference;

static const char *shown(const Inference *in, const LavName *name) {
    return lav_shown(in->build, in->draft->declaration, name->iri);
}

static const char *shown_concept(const Inference *in, const LavInstance *instance) {
    return shown(in, &lav_instance_concept(instance)->id);
}

/* Choices, as named graphs to paste */

static void write_triple(LavBuf *out, const Inference *in, const LavConcept *from, const LavRelation *relation,
                         const LavConcept *to) {
    lav_buf_printf(out, " %s %s %s .", shown(in, &from->id), shown(in, &relation->id), shown(in, &to->id));
}

static const LavConcept *lower(const LavInstance *instance, const LavConcept *concept) {
    return lav_instance_is_a(instance, concept) ? lav_instance_concept(instance) : concept;
}

static void write_link(LavBuf *out, const Inference *in, LavLink link) {
    write_triple(out, in, lower(link.from, link.relation->from), link.relation, lower(link.to, link.relation->to));
}

/* A named graph is the whole mapping, so each choice repeats the links that are not in doubt. */
static void open_choice(LavBuf *out, const Inference *in) {
    lav_buf_printf(out, "\n  %s {", shown(in, &in->draft->wrapper->id));
    LAV_EACH (link, in->draft->wrapper->links)
        if (!link.to->via) write_link(out, in, link);
}

static const char *choices_hint(const Inference *in, Links choices) {
    LavBuf hint = {0};
    lav_buf_puts(&hint, choices.count > 1 ? "Add a named graph, such as one of these:" : "Add a named graph, such as:");
    LAV_EACH (choice, choices) {
        open_choice(&hint, in);
        write_link(&hint, in, choice);
        lav_buf_puts(&hint, " }");
    }
    return lav_buf_finish(&hint, in->build->arena);
}

/* Direct relations */

static void add_candidate(LavArena *arena, Links *links, LavLink link) {
    LAV_EACH (other, *links)
        if (other.from == link.from && other.to == link.to &&
            strcmp(other.relation->id.iri, link.relation->id.iri) == 0)
            return;
    LAV_PUSH(arena, links, link);
}

static void find_direct(const Inference *in, const LavInstance *from, const LavInstance *to, Links *links) {
    LAV_EACH (concept, from->concepts) {
        const LavRelations *leaving = lav_map_get(&in->build->leaving, lav_str(concept->id.iri));
        if (!leaving) continue;
        LAV_EACH (relation, *leaving)
            if (lav_instance_is_a(to, relation->to) && !lav_is_named_by_via(in->draft, relation))
                add_candidate(in->build->arena, links, (LavLink){from, to, relation});
    }
}

/* Also the relations that would hold if the instances were of more specific concepts. */
static void find_possible(const Inference *in, const LavInstance *a, const LavInstance *b, Links *links) {
    const LavConcept *one = lav_instance_concept(a), *other = lav_instance_concept(b);
    LAV_EACH (relation, in->build->model->relations) {
        bool forward = lav_concepts_in_line(one, relation->from) && lav_concepts_in_line(other, relation->to);
        bool backward = lav_concepts_in_line(other, relation->from) && lav_concepts_in_line(one, relation->to);
        if ((!forward && !backward) || lav_is_named_by_via(in->draft, relation)) continue;
        if (forward) add_candidate(in->build->arena, links, (LavLink){a, b, relation});
        if (backward) add_candidate(in->build->arena, links, (LavLink){b, a, relation});
    }
}

/* False if some pair has several. */
static bool link_pairs(const Inference *in) {
    LavBuild *b = in->build;
    LAV_VEC(Links) doubts = {0};
    LAV_EACH (one, in->draft->instances) {
        for (size_t i = one_index + 1; i < in->draft->instances.count; i++) {
            const LavInstance *other = in->draft->instances.items[i];
            Links found = {0};
            if (one->via || other->via) continue;
            find_direct(in, one, other, &found);
            find_direct(in, other, one, &found);
            if (found.count == 1) LAV_PUSH(b->arena, &in->draft->wrapper->links, found.items[0]);
            if (found.count > 1) LAV_PUSH(b->arena, &doubts, found);
        }
    }
    LAV_EACH (choices, doubts)
        lav_fault(b, in->draft->declaration->where, choices_hint(in, choices),
                  "the mapping of %s is ambiguous: %zu relations join %s and %s", shown(in, &in->draft->wrapper->id),
                  choices.count, shown_concept(in, choices.items[0].from), shown_concept(in, choices.items[0].to));
    return !doubts.count;
}

/* Instances that nothing connects */

static Instances connected_to_first(const Inference *in) {
    Instances reached = {0};
    LAV_PUSH(in->build->arena, &reached, in->draft->instances.items[0]);
    LAV_EACH (instance, reached) {
        LAV_EACH (link, in->draft->wrapper->links) {
            if (link.from == instance) LAV_PUSH_NEW(in->build->arena, &reached, link.to);
            if (link.to == instance) LAV_PUSH_NEW(in->build->arena, &reached, link.from);
        }
    }
    return reached;
}

typedef struct {
    const LavConcept *concept;
    const LavRelation *relation; /* that led here; NULL at a start */
    size_t previous;
} Step;
typedef LAV_VEC(Step) Steps;

static void add_step(LavArena *arena, Steps *steps, Step step) {
    LAV_EACH (earlier, *steps)
        if (earlier.concept == step.concept) return;
    LAV_PUSH(arena, steps, step);
}

static const char *path_hint(const Inference *in, Steps steps, Step last) {
    LavBuf hint = {0};
    lav_buf_puts(&hint, "Add a named graph that passes through the concepts between them, such as:");
    open_choice(&hint, in);
    for (Step step = last; step.relation; step = steps.items[step.previous])
        write_triple(&hint, in, step.relation->from, step.relation, step.relation->to);
    lav_buf_puts(&hint, " }");
    return lav_buf_finish(&hint, in->build->arena);
}

/* Searches the global graph breadth first. */
static const char *detour_hint(const Inference *in, Instances reached, const LavInstance *apart) {
    LavArena *arena = in->build->arena;
    Steps steps = {0};
    LAV_EACH (instance, reached) add_step(arena, &steps, (Step){.concept = lav_instance_concept(instance)});
    LAV_EACH (step, steps) {
        if (step.relation && lav_concepts_in_line(step.concept, lav_instance_concept(apart)))
            return path_hint(in, steps, step);
        LAV_EACH (relation, in->build->model->relations) {
            if (lav_is_named_by_via(in->draft, relation)) continue;
            if (lav_concept_is_a(step.concept, relation->from))
                add_step(arena, &steps, (Step){relation->to, relation, step_index});
            if (lav_concept_is_a(step.concept, relation->to))
                add_step(arena, &steps, (Step){relation->from, relation, step_index});
        }
    }
    return "Relate them in the global graph, or give each a wrapper of its own.";
}

static void check_connected(const Inference *in) {
    Instances reached = connected_to_first(in);
    LAV_EACH (apart, in->draft->instances) {
        if (LAV_CONTAINS(reached, apart)) continue;
        Links choices = {0};
        LAV_EACH (instance, reached) find_possible(in, instance, apart, &choices);
        lav_fault(in->build, in->draft->declaration->where,
                  choices.count ? choices_hint(in, choices) : detour_hint(in, reached, apart),
                  "the mapping of %s is not connected: no relation joins %s and %s", shown(in, &in->draft->wrapper->id),
                  shown_concept(in, in->draft->instances.items[0]), shown_concept(in, apart));
        return;
    }
}

void lav_infer_links(LavBuild *b, LavWrapperDraft *draft) {
    Inference in = {b, draft};
    if (draft->instances.count > 1 && link_pairs(&in)) check_connected(&in);
}
