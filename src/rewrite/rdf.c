#include "rewrite/rdf.h"

static const struct {
    const char *name, *key[LAV_RDF_COLUMNS + 1];
    bool has_provenance;
} tables[LAV_RDF_TABLE_COUNT] = {
    [LAV_RDF_TABLE_TERMS] = {"rdf:terms", {"predicate", "class"}, false},
    [LAV_RDF_TABLE_GRAPHS] = {"rdf:graphs", {"graph"}, false},
    [LAV_RDF_TABLE_LATEST] = {"rdf:triples", {"subject", "predicate", "object"}, true},
    [LAV_RDF_TABLE_KEPT] = {"rdf:all-triples", {"subject", "predicate", "object"}, true},
    [LAV_RDF_TABLE_NAMED] = {"rdf:quads", {"subject", "predicate", "object", "graph"}, true},
};

const char *lav_rdf_table_name(LavRdfTable which) {
    return tables[which].name;
}

LavStoredTable lav_rdf_table(LavArena *arena, LavRdfTable which, const LavRdfFacts *facts) {
    LavStoredTable table = {
        .name = tables[which].name, .key_indexed = true, .skewed = true, .rows = facts ? facts->statements : 0};
    table.stamp = facts ? facts->stamp : 0;
    for (const char *const *name = tables[which].key; *name; name++, table.key_count++)
        LAV_PUSH(arena, &table.columns, (LavStoredColumn){*name, {.complete = true, .domain.kind = LAV_DOMAIN_BYTES}});
    if (tables[which].has_provenance)
        LAV_PUSH(arena, &table.columns,
                 (LavStoredColumn){"provenance", {.complete = true, .domain.kind = LAV_DOMAIN_TEXT}});
    return table;
}

bool lav_rdf_may_have(const LavModel *model, const LavRdfFacts *facts, LavStr iri, bool as_class) {
    if (!facts) return model->rdf_wrappers.count > 0;
    return lav_map_get(as_class ? &facts->class_index : &facts->predicate_index, iri) != NULL;
}

bool lav_describes_wrappers(const LavModel *model, LavStr predicate) {
    return model->root &&
           (lav_str_is(predicate, LAV_VOCABULARY "source") || lav_str_is(predicate, LAV_VOCABULARY "version"));
}

LavWrappers lav_declared_wrappers(LavArena *arena, const LavModel *model) {
    LavWrappers wrappers = {0};
    LAV_EACH (source, model->sources)
        LAV_EACH (wrapper, source->wrappers)
            if (!wrapper->is_absent) LAV_PUSH(arena, &wrappers, wrapper);
    return wrappers;
}
