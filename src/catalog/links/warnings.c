/* Where somebody would expect a link to count, and it does not. */
#include "catalog/build.h"
#include "catalog/identity.h"

static bool is_of_instances(const LavBuild *b, const char *one, const char *other) {
    if (lav_term_kind(b, one) || lav_term_kind(b, other)) return false;
    return lav_identify(b->arena, b->model, lav_str(one)).concept ||
           lav_identify(b->arena, b->model, lav_str(other)).concept;
}

static void warn_of_misplaced(const LavBuild *b, const LavGraph *graph) {
    const LavRdfFile *reported = NULL;
    LAV_EACH (at, graph->statements) {
        if (at->file == reported || !lav_says(at, LAV_SAME_AS) || at->object.type != LAV_TYPE_IRI) continue;
        if (!is_of_instances(b, at->subject, lav_object(at))) continue;
        lav_warn(b->monitor, LAV_ERR_MAPPING, at->where, "Move it to a .ttl file in " LAV_LINKS_FOLDER "/.",
                 "owl:sameAs joins no instances here");
        reported = at->file;
    }
}

static bool fills_concept(const LavWrapper *wrapper, const LavConcept *concept) {
    LAV_EACH (instance, wrapper->instances)
        if (lav_instance_is_a(instance, concept)) return true;
    return false;
}

/* The link may have given the earlier one more concepts. */
static bool succeeds(const LavWrapper *later, const LavWrapper *earlier) {
    LAV_EACH (instance, later->instances)
        if (!fills_concept(earlier, lav_instance_concept(instance))) return false;
    return later->release > earlier->release;
}

/* Whether it has such an attribute that fills nothing, and nobody has decided that it should not fill this feature. */
static bool leaves_open(const LavBuild *b, const LavWrapper *wrapper, const LavAttribute *linked) {
    bool is_idle = false;
    LAV_EACH (attribute, wrapper->attributes) {
        if (attribute->feature == linked->feature) return false;
        is_idle |= !attribute->feature && lav_same_text(attribute->name, linked->name);
    }
    LAV_EACH (link, b->rejected_attribute_links)
        if (lav_same_text(link.left, wrapper->id.iri) && lav_same_text(link.attribute, linked->name) &&
            lav_same_text(link.right, linked->feature->id.iri))
            return false;
    return is_idle;
}

/* A release often begins as a copy of the last one's file, which does not have what its links add. */
static void warn_of_later_releases(const LavBuild *b, const LavWrapper *wrapper, const LavAttribute *linked) {
    const char *feature = lav_shown_name(b, &linked->feature->id);
    LAV_EACH (later, wrapper->source->wrappers) {
        if (!succeeds(later, wrapper) || !leaves_open(b, later, linked)) continue;
        lav_warn(b->monitor, LAV_ERR_MAPPING, later->id.where,
                 lav_format(b->arena, "Run `lavish links accept %s.%s %s`, or reject that.", later->id.name,
                            linked->name, feature),
                 "%s fills no feature in %s, though a link makes it fill %s in %s", linked->name, later->id.name,
                 feature, wrapper->id.name);
    }
}

void lav_warn_of_idle_links(LavBuild *b) {
    warn_of_misplaced(b, &b->graphs.global);
    warn_of_misplaced(b, &b->graphs.source);
    LAV_EACH (draft, b->drafts)
        LAV_EACH (each, draft->attributes)
            if (each.link && each.attribute->feature) warn_of_later_releases(b, draft->wrapper, each.attribute);
}
