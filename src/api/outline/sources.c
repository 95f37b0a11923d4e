/* Sources, their releases and wrappers as JSON. */
#include "api/outline/outline.h"
#include "api/show/page.h"
#include "source/fetch/discreet.h"

static void put_locations(LavJsonPen *pen, LavArena *arena, const LavWrapper *wrapper) {
    lav_json_begin(pen, "locations", '[');
    LAV_EACH (location, wrapper->locations) {
        const char *text = location.is_command ? lav_format(arena, "`%s`", location.text) : location.text;
        lav_json_put_text(pen, NULL, lav_discreet(arena, text));
    }
    lav_json_end(pen, ']');
}

static void put_via(LavJsonPen *pen, const LavInstance *instance) {
    if (!instance || !instance->via) return;
    put_via(pen, instance->before);
    lav_json_put_text(pen, NULL, instance->via->id.iri);
}

static void put_attribute(LavJsonPen *pen, const LavSubject *subject, const LavWrapper *wrapper,
                          const LavAttribute *attribute) {
    const LavFieldPath *field = lav_attribute_path(wrapper, attribute);
    LavPage page = {.subject = subject, .arena = subject->arena};
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "name", attribute->name);
    lav_json_put_text(pen, "path", field ? field->path : NULL);
    lav_json_put_text(pen, "feature", attribute->feature ? attribute->feature->id.iri : NULL);
    lav_json_begin(pen, "via", '[');
    put_via(pen, attribute->instance);
    lav_json_end(pen, ']');
    lav_json_put_texts(pen, "steps", lav_list_steps(&page, wrapper, attribute));
    lav_json_put_flag(pen, "is_optional", field && field->optional);
    lav_json_end(pen, '}');
}

/* Of the concepts above an instance's own, those whose features it has. */
static LavTexts concepts_of(LavArena *arena, const LavWrapper *wrapper) {
    LavTexts iris = {0};
    LAV_EACH (instance, wrapper->instances) lav_texts_add_new(arena, &iris, lav_instance_concept(instance)->id.iri);
    LAV_EACH (attribute, wrapper->attributes)
        if (attribute->feature) lav_texts_add_new(arena, &iris, attribute->feature->concept->id.iri);
    return iris;
}

static void put_relations(LavJsonPen *pen, const LavSubject *subject, const LavWrapper *wrapper) {
    lav_json_begin(pen, "relations", '[');
    LAV_EACH (supply, subject->supplies) {
        if (supply.wrapper != wrapper || !supply.relation) continue;
        lav_json_begin(pen, NULL, '{');
        lav_json_put_text(pen, "from", supply.relation->from->id.iri);
        lav_json_put_text(pen, "relation", supply.relation->id.iri);
        lav_json_put_text(pen, "to", supply.relation->to->id.iri);
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
}

void lav_outline_wrapper(LavJsonPen *pen, const LavSubject *subject, const LavWrapper *wrapper) {
    const LavWrapper *written = lav_as_written(wrapper);
    lav_json_begin(pen, NULL, '{');
    lav_outline_identity(pen, subject, &wrapper->id, lav_outline_wrapper_name(subject, wrapper));
    lav_json_put_text(pen, "source", wrapper->source->name);
    lav_json_put_text(pen, "version", wrapper->version);
    put_locations(pen, subject->arena, written);
    lav_json_put_text(pen, "records", written->selection.records);
    lav_json_put_flag(pen, "is_frozen", wrapper->thawed != NULL);
    lav_json_put_flag(pen, "is_rdf", wrapper->rdf != LAV_RDF_NONE);
    lav_json_begin(pen, "attributes", '[');
    LAV_EACH (attribute, written->attributes) put_attribute(pen, subject, written, attribute);
    lav_json_end(pen, ']');
    lav_json_put_texts(pen, "concepts", concepts_of(subject->arena, wrapper));
    put_relations(pen, subject, wrapper);
    lav_json_end(pen, '}');
}

void lav_outline_wrappers(LavJsonPen *pen, const LavSubject *subject) {
    lav_json_begin(pen, NULL, '[');
    LAV_EACH (source, subject->model->sources)
        LAV_EACH (wrapper, source->wrappers) lav_outline_wrapper(pen, subject, wrapper);
    lav_json_end(pen, ']');
}

static void put_release(LavJsonPen *pen, const LavSubject *subject, const LavWrapper *first) {
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "version", first->version);
    lav_json_begin(pen, "wrappers", '[');
    LAV_EACH (wrapper, first->source->wrappers)
        if (wrapper->release == first->release) lav_outline_wrapper(pen, subject, wrapper);
    lav_json_end(pen, ']');
    lav_json_end(pen, '}');
}

void lav_outline_releases(LavJsonPen *pen, const char *name, const LavSubject *subject, const LavSource *source) {
    lav_json_begin(pen, name, '[');
    LAV_EACH (wrapper, source->wrappers)
        if (!wrapper_index || source->wrappers.items[wrapper_index - 1]->release != wrapper->release)
            put_release(pen, subject, wrapper);
    lav_json_end(pen, ']');
}

void lav_outline_sources(LavJsonPen *pen, const LavSubject *subject) {
    lav_json_begin(pen, NULL, '[');
    LAV_EACH (source, subject->model->sources) {
        lav_json_begin(pen, NULL, '{');
        lav_json_put_text(pen, "name", source->name);
        lav_outline_releases(pen, "releases", subject, source);
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
}
