#include "catalog/install.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/lock.h"
#include "catalog/build.h"
#include "catalog/relocate.h"
#include "catalog/target.h"

typedef struct {
    LavRdfFile *file; /* that stands for it in validation: the user's, or if nothing changes, the workspace's */
    LavStr text;      /* to write; none if nothing changes */
    LavStr old_text;  /* at the target; none if nothing is there */
} Copy;

typedef struct {
    LavBuild build;
    const LavInstall *request;
    LavRdfFiles present;
    Copy *copies; /* these two are parallel to the request's files */
    LavInstalled *out;
    LavMap targets; /* from a path to the Copy that is to be written there */
} Installer;

/* Planning */

static LavRdfFile *present_at(const Installer *in, const char *path) {
    LAV_EACH (file, in->present)
        if (lav_is_same_file(file->path, path)) return file;
    return NULL;
}

/* A link to the file itself is not followed, because relative locations start beside the name that the user gave. */
static LavStatus absolute_path(LavArena *arena, const char *path, const char **out, LavError **err) {
    LAV_TRY(lav_path_resolve(arena, path, out, err));
    LAV_TRY(lav_path_resolve(arena, lav_path_folder(arena, path), out, err));
    *out = lav_path_join(arena, *out, lav_path_base(path));
    return *out ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus check_kind(const Installer *in, const LavRdfFile *file, LavError **err) {
    if (lav_rdf_is_empty(file))
        return lav_fail(err, LAV_ERR_MAPPING, LAV_IN_FILE(file->path), "Save or download it again.",
                        "this file is empty");
    if (file->fault && !lav_is_ontology_name(file->path) && !lav_has_extension(file->path, ".trig") &&
        lav_is_file(file->path))
        return lav_fail(
            err, LAV_ERR_SYNTAX, LAV_IN_FILE(file->path),
            "Give an ontology (.ttl) or a wrapper (.trig). Data stays where it is, named by a wrapper's lav:location.",
            "this file is not RDF");
    if (file->is_xml && !file->is_ontology)
        return lav_fail(err, LAV_ERR_MAPPING, LAV_IN_FILE(file->path), "Convert it to Turtle or TriG.",
                        "wrappers can't be written in RDF/XML");
    if (in->request->wrappers_only && !file->fault && !lav_file_has_wrappers(file))
        return lav_fail(err, LAV_ERR_MAPPING, LAV_IN_FILE(file->path),
                        "A release has something that is \"a S:Wrapper\". For an ontology, use \"lavish load\".",
                        "this file declares no wrapper");
    return LAV_OK;
}

static LavStatus plan_write(Installer *in, Copy *copy, LavInstalled *out, LavError **err) {
    LavBuild *b = &in->build;
    const LavRdfFile *file = copy->file;
    LavStr text = file->text;
    if (!(out->to = lav_file_target(b->arena, b->model->root, file, in->present, &in->targets)))
        return lav_fail_nomem(err);
    if (!file->is_ontology) LAV_TRY(lav_relocate(b->arena, file, lav_path_folder(b->arena, out->to), &text, err));
    LavRdfFile *old = present_at(in, out->to);
    const Copy *rival = lav_map_get(&in->targets, lav_str(out->to));
    const char *target = lav_path_relative(b->arena, b->model->root, out->to);
    if (!target) return lav_fail_nomem(err);
    if (rival)
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(file->path), "Rename one of them, or leave it out.",
                        "both this file and %s would be copied to %s", rival->file->path, target);
    if (old && lav_is_copy_of(old, text)) {
        copy->file = old;
        return LAV_OK;
    }
    if (old && !in->request->replace)
        lav_fault_as(b, LAV_ERR_IO, LAV_IN_FILE(file->path),
                     file->is_ontology ? "Rename this file, or use --force to overwrite that one."
                                       : "A new release needs its own lav:version and IRI. To overwrite, use --force.",
                     "the workspace already has a different %s", target);
    if (!(text = lav_with_postscript(b->arena, text, &file->prefixes, in->request->ignored)).data)
        return lav_fail_nomem(err);
    *copy = (Copy){copy->file, text, old ? old->text : (LavStr){0}};
    lav_map_put(b->arena, &in->targets, lav_str(out->to), copy);
    return LAV_OK;
}

static bool repeats_earlier(Installer *in, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (!lav_is_same_file(in->out[i].from, in->out[index].from)) continue;
        in->copies[index].file = in->copies[i].file;
        in->out[index].to = in->out[i].to;
        return true;
    }
    return false;
}

static LavRdfFile *parse_given(const Installer *in, size_t index) {
    LavArena *arena = in->build.arena;
    LavRdfFile given = {.path = in->out[index].from, .text = in->request->unsaved};
    if (in->request->tried) given.text = in->request->tried[index].text;
    if (!given.text.data) return lav_rdf_parse(arena, given.path);
    LavRdfFile *file = lav_memdup(arena, &given, sizeof given);
    if (file) lav_rdf_parse_all(arena, (LavRdfFiles){&file, 1, 1});
    return lav_arena_failed(arena) ? NULL : file;
}

static LavStatus plan_copy(Installer *in, size_t index, LavError **err) {
    Copy *copy = &in->copies[index];
    LavInstalled *out = &in->out[index];
    out->from = in->request->files[index];
    if (!in->request->unsaved.data) LAV_TRY(absolute_path(in->build.arena, out->from, &out->from, err));
    if (repeats_earlier(in, index)) return LAV_OK;
    if ((copy->file = present_at(in, out->from))) {
        out->to = copy->file->path;
        return check_kind(in, copy->file, err);
    }
    if (!(copy->file = parse_given(in, index))) return lav_fail_nomem(err);
    if (in->request->screen) LAV_TRY(in->request->screen(in->request->context, copy->file, in->present, err));
    out->text = copy->file->text;
    copy->file->is_ontology = !lav_file_has_wrappers(copy->file) && !in->request->wrappers_only;
    LAV_TRY(check_kind(in, copy->file, err));
    return copy->file->fault ? LAV_OK : plan_write(in, copy, out, err);
}

static LavStatus plan_text(Installer *in, size_t index, LavError **err) {
    LavBuild *b = &in->build;
    const char *path = in->out[index].from = in->out[index].to = in->request->files[index];
    LavStr text = in->request->texts[index];
    LavRdfFile *old = present_at(in, path), *file = LAV_NEW(b->arena, LavRdfFile);
    Copy *copy = &in->copies[index];
    if (!file) return lav_fail_nomem(err);
    copy->file = old;
    if (old && lav_str_equal(old->text, text)) return LAV_OK;
    if (old && !in->request->replace)
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(path), "Use --force to overwrite it, or --name to keep both.",
                        "the workspace already has this file, with other contents");
    *file = (LavRdfFile){.path = path, .text = text, .has_links = lav_is_attribute_links(b->model->root, path)};
    file->is_ontology = lav_is_ontology_name(path) && !file->has_links;
    lav_rdf_parse_all(b->arena, (LavRdfFiles){&file, 1, 1});
    *copy = (Copy){file, text, old ? old->text : (LavStr){0}};
    lav_map_put(b->arena, &in->targets, lav_str(path), copy);
    return lav_arena_status(b->arena, err);
}

/* Validating */

static LavRdfFiles future_files(Installer *in) {
    LavArena *arena = in->build.arena;
    LavRdfFiles files = {0};
    LAV_EACH (file, in->present)
        if (!lav_map_get(&in->targets, lav_str(file->path))) LAV_PUSH(arena, &files, file);
    for (size_t i = 0; i < in->request->count; i++) LAV_PUSH_NEW(arena, &files, in->copies[i].file);
    return files;
}

static LavStatus validate(Installer *in, LavError **err) {
    LavBuild *b = &in->build;
    LavWrappers added = {0};
    LavRdfFiles files = future_files(in);
    lav_set_data_aside(b, files);
    LAV_TRY(lav_arena_status(b->arena, err));
    LAV_TRY(lav_store_read(b->arena, files, &b->graphs, err));
    LAV_TRY(lav_build_finish(b, files, err));
    for (size_t i = 0; i < in->request->count; i++) {
        in->out[i].unchanged = !in->copies[i].text.data;
        in->out[i].model = b->model;
        in->out[i].replaces = in->copies[i].old_text.data != NULL;
        LAV_EACH (draft, b->drafts) {
            if (draft->declaration->file != in->copies[i].file || draft->wrapper->join) continue;
            LAV_PUSH(b->arena, &in->out[i].wrappers, draft->wrapper);
            LAV_PUSH_NEW(b->arena, &added, draft->wrapper);
        }
    }
    LAV_TRY(lav_arena_status(b->arena, err));
    if (in->request->verify) LAV_TRY(in->request->verify(in->request->context, b->model, added, err));
    return lav_check_interrupt(b->monitor, err);
}

/* Writing */

typedef struct {
    const Copy *copy;
    const char *path, *folder;
    bool has_new_folder;
} Write;

static void undo(Write write) {
    if (write.copy->old_text.data) {
        lav_file_replace(write.path, write.copy->old_text, NULL);
    } else {
        unlink(write.path);
    }
}

static LavStatus write_all(const Write *writes, size_t count, LavError **err) {
    for (size_t i = 0; i < count; i++) {
        LavStatus st = lav_make_folders(writes[i].folder, err);
        if (st == LAV_OK) st = lav_file_replace(writes[i].path, writes[i].copy->text, err);
        if (st == LAV_OK) continue;
        for (size_t done = 0; done < i; done++) undo(writes[done]);
        for (size_t done = 0; done <= i; done++)
            if (writes[done].has_new_folder) rmdir(writes[done].folder);
        return st;
    }
    return LAV_OK;
}

/* Ontologies go first, so that a reader meanwhile finds no wrapper without its concepts. */
static LavStatus write_copies(const Installer *in, LavError **err) {
    LavArena *arena = in->build.arena;
    LAV_VEC(Write) writes = {0};
    for (int ontologies = 1; ontologies >= 0; ontologies--) {
        for (size_t i = 0; i < in->request->count; i++) {
            const Copy *copy = &in->copies[i];
            if (!copy->text.data || copy->file->is_ontology != ontologies) continue;
            const char *folder = lav_path_folder(arena, in->out[i].to);
            LAV_PUSH(arena, &writes, (Write){copy, in->out[i].to, folder, !lav_is_folder(folder)});
        }
    }
    LAV_TRY(lav_arena_status(arena, err));
    return write_all(writes.items, writes.count, err);
}

static LavStatus install_locked(Installer *in, LavError **err) {
    LAV_TRY(lav_build_read_workspace(&in->build, &in->present, err));
    lav_rdf_parse_all(in->build.arena, in->present);
    LAV_TRY(lav_arena_status(in->build.arena, err));
    in->copies = LAV_NEW_ARRAY(in->build.arena, Copy, in->request->count + 1);
    if (!in->copies) return lav_fail_nomem(err);
    for (size_t i = 0; i < in->request->count; i++) LAV_TRY((in->request->texts ? plan_text : plan_copy)(in, i, err));
    LAV_TRY(validate(in, err));
    return in->request->only_tries ? LAV_OK : write_copies(in, err);
}

LavStatus lav_catalog_install(LavArena *arena, const char *root, const LavInstall *install, const LavMonitor *monitor,
                              LavInstalled *out, LavError **err) {
    Installer in = {.request = install, .out = out};
    for (size_t i = 0; i < install->count; i++) out[i] = (LavInstalled){0};
    LAV_TRY(lav_build_start(&in.build, arena, root, monitor, err));
    in.build.is_installing = true;
    in.build.view = install->view;
    if (install->is_locked) return install_locked(&in, err);
    int folder = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return lav_fail_errno(err, "open it", root);
    LavStatus st = lav_lock(folder, LAV_LOCK_EXCLUSIVE, in.build.model->root, monitor, NULL, err);
    if (st == LAV_OK) st = install_locked(&in, err);
    lav_unlock(&folder);
    return st;
}
