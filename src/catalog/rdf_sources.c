/* Wrappers of RDF files. They have no attributes and no mapping: their statements count as they are. */
#include "base/ascii.h"
#include "base/file.h"
#include "catalog/build.h"
#include "source/pack/name.h"

bool lav_names_rdf(const char *path) {
    return lav_is_ontology_name(path) || lav_has_extension(path, ".trig") || lav_has_extension(path, ".nq");
}

bool lav_may_hold_rdf(const char *path) {
    return lav_names_rdf(path) || lav_has_extension(path, ".n3") || lav_has_extension(path, ".jsonld") ||
           lav_has_extension(path, ".owx");
}

static bool reads_rdf(LavArena *arena, const LavWrapper *wrapper) {
    if (wrapper->selection.format)
        return lav_ascii_equal_in_any_case(lav_str(wrapper->selection.format), LAV_STR("rdf"));
    const char *member = wrapper->selection.member;
    LAV_EACH (location, wrapper->locations)
        if (!lav_names_rdf(lav_unpacked_name(arena, member ? member : location.text))) return false;
    return wrapper->locations.count && !wrapper->attributes.count;
}

void lav_make_rdf_wrapper(LavArena *arena, LavWrapper *wrapper, LavRdfRole role) {
    static const char *const names[LAV_RDF_COLUMNS] = {"subject", "predicate", "object", "graph"};
    wrapper->rdf = role;
    for (size_t i = 0; i < LAV_RDF_COLUMNS; i++)
        LAV_PUSH(arena, &wrapper->columns, (LavSnapshotColumn){.name = names[i]});
}

void lav_read_rdf_source(LavBuild *b, LavWrapperDraft *draft) {
    static const char *const for_records[] = {LAV_S_HAS_ATTRIBUTE,   LAV_TERM("records"),    LAV_TERM("missing"),
                                              LAV_TERM("filter"),    LAV_TERM("separator"),  LAV_TERM("shortRows"),
                                              LAV_TERM("headerRow"), LAV_TERM("footerRows"), LAV_TERM("unpivot"),
                                              LAV_TERM("quotes")};
    static const char hint[] = "Remove it: the file's triples join the graph as they are.";
    LavWrapper *wrapper = draft->wrapper;
    if (!reads_rdf(b->arena, wrapper)) return;
    lav_make_rdf_wrapper(b->arena, wrapper, LAV_RDF_SOURCE);
    wrapper->renamed = b->renamed;
    const char *name = lav_shown(b, draft->declaration, wrapper->id.iri);
    for (size_t i = 0; i < LAV_COUNT(for_records); i++) {
        const LavStatement *at = lav_graph_find(&b->graphs.source, wrapper->id.iri, for_records[i]);
        if (at)
            lav_fault(b, at->where, hint, "%s reads RDF, so it can't have %s", name, lav_shown(b, at, at->predicate));
    }
    if (draft->mapping)
        lav_fault(b, draft->mapping->statements.items[0]->where, hint, "%s reads RDF, so it can't have a mapping",
                  name);
}

/* The two kinds are merged apart, so neither could override the other. */
static void check_releases(LavBuild *b, const LavWrapper *rdf) {
    LAV_EACH (other, rdf->source->wrappers) {
        if (other->rdf || other->release == rdf->release) continue;
        lav_fault(b, rdf->id.where, "Give it a lav:source of its own.",
                  "%s reads RDF, but %s, in another release of %s, has attributes", rdf->id.name, other->id.name,
                  rdf->source->name);
        return;
    }
}

void lav_list_rdf_sources(LavBuild *b) {
    LAV_EACH (wrapper, b->model->wrappers) {
        if (!wrapper->rdf) continue;
        if (lav_source_counts(b, wrapper->source)) LAV_PUSH(b->arena, &b->model->rdf_wrappers, wrapper);
        check_releases(b, wrapper);
    }
}

/* Data that lies beside the wrappers */

static void add_located(LavBuild *b, const char *location, const char *folder, LavMap *paths) {
    LavDocuments documents = {0};
    if (!folder) return;
    lav_note_look(b, LAV_LOOK_AT_NAMES, folder, location);
    LavStatus st = lav_source_locate(b->arena, location, folder, LAV_NOWHERE, &documents, NULL);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(b->arena);
    if (st != LAV_OK) return;
    LAV_EACH (document, documents) lav_map_put(b->arena, paths, lav_str(document.location), location);
}

LavMap lav_located_files(LavBuild *b, LavRdfFiles files) {
    LavMap paths = {0};
    LAV_EACH (file, files) {
        LAV_EACH (statement, file->statements)
            if (lav_says(statement, LAV_TERM("location")) || lav_says(statement, LAV_TERM("frozen")))
                add_located(b, lav_object(statement), lav_path_folder(b->arena, file->path), &paths);
    }
    return paths;
}

static bool declares_wrapper(const LavRdfFile *file) {
    LAV_EACH (statement, file->statements)
        if (lav_says_type(statement, LAV_S_WRAPPER)) return true;
    return false;
}

void lav_set_data_aside(LavBuild *b, LavRdfFiles files) {
    LavRdfFiles others = {0};
    LAV_EACH (file, files)
        if (!file->is_ontology && !declares_wrapper(file)) LAV_PUSH(b->arena, &others, file);
    if (!others.count) return;
    LavMap located = lav_located_files(b, files);
    LAV_EACH (file, others) {
        if (!lav_map_get(&located, lav_str(file->path))) continue;
        file->statements.count = file->prefixes.count = 0;
        file->fault = NULL;
    }
}
