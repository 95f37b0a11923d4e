#include "wrangle/publish/files.h"

#include <unistd.h>

#include "base/file.h"
#include "catalog/install.h"

enum { IN_CATALOG = LAV_PUBLISHED_WRAPPERS + 1 };

typedef struct {
    const char *paths[LAV_PUBLISHED_FILES];
    LavStr old[LAV_PUBLISHED_FILES], now[LAV_PUBLISHED_FILES]; /* the first has no text where there was no file */
} Files;

static Files files_of(LavArena *arena, const char *root, const char *name) {
    return (Files){
        .paths = {
            [LAV_PUBLISHED_ONTOLOGY] = LAV_PHRASE(arena, "%s/ontologies/wrangled/%s.ttl", root, name),
            [LAV_PUBLISHED_WRAPPERS] = LAV_PHRASE(arena, "%s/wrappers/wrangled/%s.trig", root, name),
            [LAV_PUBLISHED_QUERY] = LAV_PHRASE(arena, "%s/queries/%s.walk", root, name),
            [LAV_PUBLISHED_RULES] = LAV_PHRASE(arena, "%s/" LAV_WRANGLES_FOLDER "/%s/learnt.rules", root, name),
            [LAV_PUBLISHED_LINKS] = LAV_PHRASE(arena, "%s/links/wrangled-%s.ttl", root, name),
        }};
}

static bool differs(const Files *files, int file) {
    return !lav_str_equal(files->old[file], files->now[file]);
}

static LavStatus read_old(const LavFiring *f, const char *path, LavStr *out) {
    if (!lav_is_file(path)) return LAV_OK;
    LAV_TRY(lav_file_read(f->arena, path, out, f->err));
    if (lav_starts_with(out->data, LAV_PUBLISHED_HEADING)) return LAV_OK;
    return lav_fail(f->err, LAV_ERR_IO, LAV_IN_FILE(path), "Move it away, or give the wrangle another --name.",
                    "`lavish wrangle` did not write this file, and would replace it");
}

static LavStatus write_rest(const LavFiring *f, const Files *files, LavHints *hints) {
    for (int i = IN_CATALOG; i < LAV_PUBLISHED_FILES; i++) {
        const char *folder = lav_path_folder(f->arena, files->paths[i]);
        if (!differs(files, i)) continue;
        LAV_TRY(folder ? lav_make_folders(folder, f->err) : lav_fail_nomem(f->err));
        LAV_TRY(lav_file_replace(files->paths[i], files->now[i], f->err));
    }
    return lav_hints_save(hints, f->err);
}

static void undo(const Files *files) {
    for (int i = LAV_PUBLISHED_FILES; i--;) {
        if (!files->old[i].data) unlink(files->paths[i]);
        if (files->old[i].data && differs(files, i)) lav_file_replace(files->paths[i], files->old[i], NULL);
    }
}

LavStatus lav_save_published(const LavPublisher *p, LavBuf texts[static LAV_PUBLISHED_FILES], LavHints *hints) {
    const LavFiring *f = p->f;
    Files files = files_of(f->arena, p->root, p->name);
    LavInstalled installed[IN_CATALOG];
    LAV_TRY(lav_firing_status(f));
    for (int i = 0; i < LAV_PUBLISHED_FILES; i++) {
        files.now[i] = lav_buf_str(&texts[i]);
        LAV_TRY(read_old(f, files.paths[i], &files.old[i]));
    }
    LavInstall install = {.files = files.paths, .texts = files.now, .count = IN_CATALOG, .replace = true};
    if (differs(&files, LAV_PUBLISHED_ONTOLOGY) || differs(&files, LAV_PUBLISHED_WRAPPERS))
        LAV_TRY(lav_catalog_install(f->arena, p->root, &install, f->around->monitor, installed, f->err));
    LavStatus st = write_rest(f, &files, hints);
    if (st != LAV_OK) undo(&files);
    return st;
}

LavStatus lav_model_without_wrangle(LavArena *arena, const char *root, const char *name, const LavMonitor *monitor,
                                    const LavModel **out, LavError **err) {
    const LavStr blank[IN_CATALOG] = {LAV_STR(LAV_PUBLISHED_HEADING), LAV_STR(LAV_PUBLISHED_HEADING)};
    Files files = files_of(arena, root, name);
    LavInstall install = {
        .files = files.paths, .texts = blank, .count = IN_CATALOG, .replace = true, .only_tries = true};
    LavInstalled installed[IN_CATALOG];
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_catalog_install(arena, root, &install, monitor, installed, err));
    *out = installed[0].model;
    return LAV_OK;
}
