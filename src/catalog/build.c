#include "catalog/build.h"

#include "base/file.h"

LavStatus lav_build_start(LavBuild *b, LavArena *arena, const char *root, const LavMonitor *monitor, LavError **err) {
    *b = (LavBuild){.arena = arena, .monitor = monitor, .model = LAV_NEW(arena, LavModel)};
    if (!b->model) return lav_fail_nomem(err);
    b->model->takes_https_for_http = true;
    return lav_path_resolve(arena, root, &b->model->root, err);
}

static LavStatus list_folder(LavBuild *b, const char *folder, LavTexts *paths, LavError **err) {
    const char *path = lav_path_join(b->arena, b->model->root, folder);
    lav_note_folders(b, path);
    return lav_list_files(b->arena, path, paths, err);
}

static void add_file(LavBuild *b, LavRdfFiles *files, const char *path, bool is_ontology) {
    lav_note_look(b, LAV_LOOK_AT_FILE, NULL, path);
    LavRdfFile *file = lav_rdf_read(b->arena, path);
    if (!file || !LAV_PUSH(b->arena, files, file)) return;
    file->is_ontology = is_ontology;
    file->has_links = lav_is_attribute_links(b->model->root, path);
    if (lav_rdf_is_empty(file) && !file->has_links)
        lav_warn(b->monitor, LAV_ERR_MAPPING, LAV_IN_FILE(path), "Restore its contents, or remove it.",
                 "this file is empty");
}

/* Notes and data may lie beside the catalog's files, but RDF that nothing reads was probably meant to count. */
static void pass_over(LavBuild *b, const char *path) {
    if (lav_may_hold_rdf(path)) LAV_PUSH(b->arena, &b->passed_over, path);
}

static void warn_of_unread(LavBuild *b, LavRdfFiles files) {
    if (!b->passed_over.count) return;
    LavMap located = lav_located_files(b, files);
    LAV_EACH (path, b->passed_over) {
        if (lav_map_get(&located, lav_str(path))) continue;
        lav_warn(b->monitor, LAV_ERR_MAPPING, LAV_IN_FILE(path),
                 "Ontologies are .ttl, .owl, .rdf or .nt files in ontologies/, and wrappers .trig files in wrappers/.",
                 "this file is not read");
    }
}

LavStatus lav_build_read_workspace(LavBuild *b, LavRdfFiles *files, LavError **err) {
    LavTexts ontologies = {0}, wrappers = {0}, links = {0};
    LAV_TRY(list_folder(b, "ontologies", &ontologies, err));
    LAV_TRY(list_folder(b, "wrappers", &wrappers, err));
    LAV_TRY(list_folder(b, LAV_LINKS_FOLDER, &links, err));
    LAV_EACH (path, ontologies) {
        if (lav_is_ontology_name(path)) {
            add_file(b, files, path, true);
        } else {
            pass_over(b, path);
        }
    }
    LAV_EACH (path, wrappers) {
        if (lav_has_extension(path, ".trig")) {
            add_file(b, files, path, false);
        } else {
            pass_over(b, path);
        }
    }
    LAV_EACH (path, links) {
        if (lav_is_attribute_links(b->model->root, path)) {
            add_file(b, files, path, false);
        } else if (lav_has_extension(path, ".ttl")) {
            lav_note_look(b, LAV_LOOK_AT_FILE, NULL, path);
            LAV_PUSH(b->arena, &b->link_files, path);
        } else if (lav_names_rdf(path)) {
            lav_warn(b->monitor, LAV_ERR_MAPPING, LAV_IN_FILE(path), "Links are in .ttl files.",
                     "this file is not read");
        }
    }
    return lav_arena_status(b->arena, err);
}

static void note_broken(LavBuild *b, const LavRdfFile *file) {
    lav_faults_copy(b, file->fault);
    *(file->is_ontology ? &b->lacks_ontology : &b->lacks_wrappers) = true;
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
    LAV_EACH (draft, b->drafts) {
        size_t first_fault = b->faults.count;
        if (!draft->wrapper->rdf) lav_read_mapping(b, draft);
        lav_blame_attribute_links(b, draft, first_fault);
    }
}

LavStatus lav_build_finish(LavBuild *b, LavRdfFiles files, LavError **err) {
    static void (*const stages[])(LavBuild *) = {
        lav_read_retired,         lav_read_global_graph, lav_settle_retired,   lav_read_aliases, lav_read_keys,
        lav_read_attribute_links, lav_read_wrappers,     lav_read_parents,     read_mappings,    lav_read_joins,
        lav_finish_steps,         lav_read_local_ids,    lav_read_preferences, lav_check_frozen};
    static void (*const compilers[])(LavBuild *) = {lav_apply_view,    lav_make_spaces,     lav_compile_columns,
                                                    lav_compile_quads, lav_level_standings, lav_apply_replaces,
                                                    lav_apply_frozen};
    LAV_TRY(lav_arena_status(b->arena, err));
    LAV_TRY(lav_check_interrupt(b->monitor, err));
    b->files = files;
    LAV_EACH (file, files) {
        if (file->fault) note_broken(b, file);
        if (file->has_links) b->attribute_file = file;
        b->model->digest = lav_hash(lav_hash(b->model->digest, lav_str(file->path)), file->text);
    }
    warn_of_unread(b, files);
    merge_prefixes(b, files);
    if (!b->was_valid) lav_check_vocabulary(b);
    for (size_t i = 0; i < LAV_COUNT(stages) && !lav_arena_failed(b->arena); i++) stages[i](b);
    LAV_TRY(lav_faults_report(b, err));
    lav_warn_of_idle_links(b);
    LAV_TRY(lav_open_links(b, err));
    for (size_t i = 0; i < LAV_COUNT(compilers) && !lav_arena_failed(b->arena); i++) compilers[i](b);
    return lav_arena_status(b->arena, err);
}
