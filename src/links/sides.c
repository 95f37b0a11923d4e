#include "links/sides.h"

#include "rewrite/walk/lookup.h"
#include "table/table.h"

LavConcepts lav_source_concepts(LavArena *arena, const LavModel *model, const LavSource *source) {
    LavConcepts concepts = {0};
    LAV_EACH (wrapper, source->wrappers) {
        if (wrapper->rdf) return model->concepts;
        LAV_EACH (instance, wrapper->instances) LAV_PUSH_NEW(arena, &concepts, lav_instance_concept(instance));
    }
    return concepts;
}

bool lav_source_fills(const LavSource *source, const LavFeature *feature) {
    LAV_EACH (wrapper, source->wrappers) {
        if (wrapper->rdf) return true;
        LAV_EACH (attribute, wrapper->attributes)
            if (attribute->feature == feature) return true;
    }
    return false;
}

bool lav_has_kin_among(const LavConcept *concept, LavConcepts concepts) {
    LAV_EACH (other, concepts)
        if (lav_concepts_are_kin(concept, other)) return true;
    return false;
}

/* Sources */

static bool takes_part(const LavNode *node, LavConcepts concepts) {
    return !node->concept || lav_has_kin_among(node->concept, concepts);
}

static void add_facts(LavSide *side, uint32_t instance, const LavNode *node, LavConcepts concepts) {
    for (size_t i = 0; node->concept && i < node->concept->ancestors.count; i++)
        lav_side_add_class(side, instance, lav_str(node->concept->ancestors.items[i]->id.iri));
    for (const LavNodeFact *fact = node->facts; fact; fact = fact->next) {
        if (fact->predicate->is_local_key || (fact->object && !takes_part(fact->object, concepts))) continue;
        uint32_t attribute = lav_side_attribute(side, lav_str(fact->predicate->iri));
        if (fact->object) {
            lav_side_add_relation(side, instance, attribute, lav_side_instance(side, fact->object->name));
        } else {
            lav_side_add_value(side, instance, attribute, fact->value);
        }
    }
}

LavStatus lav_side_of_part(LavArena *arena, const LavSourcePart *part, LavConcepts concepts, LavSourceSide *out,
                           LavError **err) {
    *out = (LavSourceSide){.part = part};
    if (!(out->side = lav_side_new(arena))) return lav_fail_nomem(err);
    LAV_EACH (node, part->nodes)
        if (takes_part(node, concepts) && LAV_PUSH(arena, &out->nodes, node)) lav_side_instance(out->side, node->name);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (node, out->nodes) add_facts(out->side, (uint32_t)node_index, node, concepts);
    return lav_side_status(out->side, err);
}

/* Wrappers */

static LavStatus add_records(LavSide *side, LavRows *rows, LavError **err) {
    for (;;) {
        bool found;
        LAV_TRY(rows->next(rows, &found, err));
        if (!found) return lav_side_status(side, err);
        uint32_t record = lav_side_row(side, LAV_STR(""));
        for (uint32_t column = 0; column < rows->width; column++) {
            for (size_t i = 0; i < lav_rows_count(rows, column); i++) {
                LavStr text;
                text.data = lav_rows_value(rows, column, i, &text.length, NULL);
                if (text.data) lav_side_add_value(side, record, column, text);
            }
        }
    }
}

LavStatus lav_side_of_wrapper(LavArena *arena, const LavCensus *census, const LavWrapper *wrapper, uint64_t limit,
                              LavSide **out, LavError **err) {
    if (!(*out = lav_side_new(arena))) return lav_fail_nomem(err);
    LAV_EACH (attribute, wrapper->attributes) {
        uint32_t number = lav_side_attribute(*out, lav_str(attribute->name));
        if (attribute->local_in) lav_side_hide(*out, number);
    }
    LAV_TRY(lav_side_status(*out, err));
    LavTable *table = lav_table_new(census->request.monitor, &(LavTableOptions){.limit = limit});
    if (!table) return lav_fail_nomem(err);
    LavRows *rows = NULL;
    table->name = wrapper->id.name;
    table->fetching = census->request.fetching;
    LavStatus st = lav_table_of_wrapper(table, census->request.model, wrapper, err);
    if (st == LAV_OK) st = table->read(table, &rows, err);
    if (st == LAV_OK) st = add_records(*out, rows, err);
    lav_rows_free(rows);
    lav_table_free(table);
    return st;
}
