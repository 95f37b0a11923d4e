#include "catalog/build.h"

#include "base/file.h"

LavStatus lav_build_start(LavBuild *b, LavArena *arena, const char *root, const LavMonitor *monitor, LavError **err) {
    *b = (LavBuild){.arena = arena, .monitor = monitor, .model = LAV_NEW(arena, LavModel)};
    if (!b->model) return lav_fail_nomem(err);
    return lav_path_resolve(arena, root, &b->model->root, err);
}

LavRdfFile *lav_build_parse(LavBuild *b, const char *path) {
    LavRdfFile *file;
    LavError *errors = NULL;
    lav_rdf_parse(b->arena, path, &file, &errors);
    lav_faults_adopt(b, errors);
    return lav_arena_failed(b->arena) ? NULL : file;
}

/* `extensions` ends with NULL. */
static LavStatus list_folder(LavBuild *b, const char *folder, const char *const *extensions, LavTexts *paths,
                             LavError **err) {
    LavTexts all = {0};
    LAV_TRY(lav_list_files(b->arena, lav_path_join(b->arena, b->model->root, folder), &all, err));
    LAV_EACH (path, all)
        for (const char *const *extension = extensions; *extension; extension++)
            if (lav_ends_with(path, *extension)) LAV_PUSH(b->arena, paths, path);
    return lav_arena_status(b->arena, err);
}

LavStatus lav_build_list(LavBuild *b, LavTexts *ontologies, LavTexts *wrappers, LavError **err) {
    LavTexts links = {0};
    LAV_TRY(list_folder(b, "links", (const char *[]){".ttl", NULL}, &links, err));
    LAV_EACH (path, links)
        lav_fault_as(b, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(path), "Move the file away, and map both to one key instead.",
                     "links between instances are not supported yet");
    LAV_TRY(list_folder(b, "ontologies", (const char *[]){".ttl", ".owl", ".rdf", ".nt", NULL}, ontologies, err));
    return list_folder(b, "wrappers", (const char *[]){".trig", NULL}, wrappers, err);
}

static void merge_prefixes(LavBuild *b, LavRdfFiles files) {
    LavPrefixes *merged = &b->model->prefixes;
    *merged = lav_built_in_prefixes(b->arena);
    LAV_EACH (file, files) {
        LAV_EACH (prefix, file->prefixes) {
            const LavPrefix *known = lav_prefix_find(merged, lav_str(prefix.name));
            if (!known) {
                LAV_PUSH(b->arena, merged, prefix);
            } else if (!lav_same_text(known->iri, prefix.iri)) {
                merged->items[known - merged->items].iri = NULL;
            }
        }
    }
}

static void read_mappings(LavBuild *b) {
    LAV_EACH (draft, b->drafts) lav_read_mapping(b, draft);
}

LavStatus lav_build_finish(LavBuild *b, LavRdfFiles files, LavError **err) {
    static void (*const stages[])(LavBuild *) = {lav_check_vocabulary, lav_read_global_graph, lav_read_keys,
                                                 lav_read_wrappers, read_mappings};
    LAV_TRY(lav_arena_status(b->arena, err));
    LAV_TRY(lav_check_interrupt(b->monitor, err));
    LAV_EACH (file, files)
        if (file->is_broken) *(file->is_ontology ? &b->lacks_ontology : &b->lacks_wrappers) = true;
    merge_prefixes(b, files);
    LAV_TRY(lav_store_read(b->arena, files, &b->graphs, err));
    for (size_t i = 0; i < LAV_COUNT(stages) && !lav_arena_failed(b->arena); i++) stages[i](b);
    LAV_TRY(lav_faults_report(b, err));
    lav_compile_quads(b);
    return lav_arena_status(b->arena, err);
}
