#include "unit/catalog/describe.h"

#include <inttypes.h>

static void write_concept(LavBuf *out, const LavConcept *concept) {
    lav_buf_puts(out, concept->id.name);
    LAV_EACH (ancestor, concept->ancestors)
        if (ancestor_index) lav_buf_printf(out, " < %s", ancestor->id.name);
    lav_buf_puts(out, " (");
    LAV_EACH (feature, concept->features)
        lav_buf_printf(out, "%s%s:%s", feature_index ? " " : "", feature->id.name,
                       lav_local_name(feature->datatype.iri));
    lav_buf_puts(out, ") ");
    const LavIriTemplate *iri = concept->iri;
    for (size_t i = 0; iri && i < iri->count; i++)
        lav_buf_printf(out, "%s{%s}", iri->texts[i], concept->key.items[iri->keys[i]].name);
    lav_buf_printf(out, "%s in %s%s\n", iri ? iri->texts[iri->count] : "blank", concept->space->name,
                   iri && !concept->space->iri ? ", spelt out" : "");
}

const char *describe_global_graph(const LavModel *model) {
    LavBuf out = {0};
    LAV_EACH (concept, model->concepts) write_concept(&out, concept);
    LAV_EACH (relation, model->relations)
        lav_buf_printf(&out, "%s -%s-> %s\n", relation->from->id.name, relation->id.name, relation->to->id.name);
    return lav_buf_finish(&out, arena);
}

const char *describe_releases(const LavModel *model) {
    LavBuf out = {0};
    LAV_EACH (source, model->sources) {
        LAV_EACH (wrapper, source->wrappers) {
            lav_buf_printf(&out, "%s #%zu \"%s\" %s(", source->name, wrapper->release, wrapper->version,
                           wrapper->id.name);
            LAV_EACH (attribute, wrapper->attributes)
                lav_buf_printf(&out, "%s%s", attribute_index ? " " : "", attribute->name);
            lav_buf_puts(&out, ")\n");
        }
    }
    return lav_buf_finish(&out, arena);
}

static void write_maker(LavBuf *out, const LavWrapper *wrapper, const LavMaker *maker) {
    const LavSnapshotColumn *columns = wrapper->columns.items;
    if (maker->kind == LAV_MAKER_CONSTANT) {
        lav_buf_puts(out, lav_local_name(maker->constant.text.data));
    } else if (lav_maker_is_value(maker)) {
        lav_buf_printf(out, "?%s", columns[maker->column].name);
    } else if (!maker->has_key) {
        lav_buf_printf(out, "[%s]", columns[maker->column].name);
    } else {
        lav_buf_puts(out, maker->space->name);
        for (size_t i = 0; i < maker->space->key.count; i++)
            lav_buf_printf(out, "%s?%s", i ? " " : "(", columns[maker->key[i]].name);
        lav_buf_putc(out, ')');
    }
}

static void write_node(LavBuf *out, const LavWrapper *wrapper, const LavMaker *node) {
    lav_buf_puts(out, "  ");
    write_maker(out, wrapper, node);
    LAV_EACH (quad, node->quads) {
        ck_assert(quad->subject == node && quad->property->space == node->space);
        ck_assert(LAV_CONTAINS(wrapper->quads, quad) && LAV_CONTAINS(quad->property->quads, quad));
        lav_buf_printf(out, "%s %s", quad_index ? ";" : "", quad->replaced ? "!" : "");
        write_maker(out, wrapper, quad->predicate);
        lav_buf_putc(out, ' ');
        write_maker(out, wrapper, quad->object);
    }
    LAV_EACH (newer, node->replaced_by) lav_buf_printf(out, "; only if in %s", newer->id.name);
    lav_buf_putc(out, '\n');
}

const char *describe_quads(const LavModel *model) {
    LavBuf out = {0};
    LAV_EACH (wrapper, model->wrappers) {
        lav_buf_printf(&out, "%s\n", wrapper->table);
        LAV_EACH (node, wrapper->nodes) write_node(&out, wrapper, node);
    }
    return lav_buf_finish(&out, arena);
}

const char *describe_model(const LavModel *model) {
    LavBuf out = {0};
    lav_buf_printf(&out, "%s%s%s", describe_global_graph(model), describe_releases(model), describe_quads(model));
    LAV_EACH (wrapper, model->wrappers) lav_buf_printf(&out, "%" PRIx64 "\n", wrapper->fingerprint);
    return lav_buf_finish(&out, arena);
}
