#include "unit/catalog/catalog.h"

#include <dirent.h>

#include "base/buf.h"
#include "base/file.h"

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

const LavCatalog *open_catalog(const char *folder) {
    LavError *err = NULL;
    LavCatalog *catalog;
    ck_assert_ok(lav_catalog_open(unit_path(folder), NULL, &catalog, &err), err);
    lav_arena_own(arena, catalog, free_catalog);
    return catalog;
}

const LavModel *open_model(const char *folder) {
    return lav_catalog_model(open_catalog(folder));
}

static void add_warning(void *text, const LavError *warning) {
    lav_buf_printf(text, "%s:", lav_path_relative(arena, unit_path(""), lav_error_file(warning)));
    if (lav_error_line(warning)) lav_buf_printf(text, "%u:", lav_error_line(warning));
    lav_buf_printf(text, " warning: %s\nhint: %s\n", lav_error_message(warning), lav_error_hint(warning));
}

const char *complaints(const char *folder) {
    LavBuf text = {0};
    LavMonitor monitor = {.on_warning = add_warning, .context = &text};
    LavError *err = NULL;
    LavCatalog *catalog;
    LavStatus status = lav_catalog_open(unit_path(folder), &monitor, &catalog, &err);
    ck_assert_int_eq(status, err ? lav_error_status(err) : LAV_OK);
    ck_assert(!catalog != !err);
    for (const LavError *e = err; e; e = lav_error_next(e))
        ck_assert_int_eq(lav_error_status(e) == LAV_ERR_UNSUPPORTED,
                         lav_ends_with(lav_error_message(e), "not supported yet"));
    lav_catalog_free(catalog);
    lav_buf_puts(&text, unit_errors(err));
    return lav_buf_finish(&text, arena);
}

const char *read_text(const char *path) {
    LavError *err = NULL;
    LavStr text;
    ck_assert_ok(lav_file_read(arena, unit_path(path), &text, &err), err);
    return text.data;
}

static int is_below(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* A folder comes after its contents. */
static void list_tree(const char *path, LavTexts *paths) {
    struct dirent **entries = NULL;
    int count = scandir(unit_path(path), &entries, is_below, alphasort);
    for (int i = 0; i < count; i++) {
        list_tree(lav_path_join(arena, path, entries[i]->d_name), paths);
        free(entries[i]);
    }
    free(entries);
    LAV_PUSH(arena, paths, path);
}

const char *tree_of(const char *folder) {
    LavTexts paths = {0};
    LavBuf text = {0};
    list_tree(folder, &paths);
    LAV_EACH (path, paths) lav_buf_printf(&text, "%s\n%s", path, lav_is_file(unit_path(path)) ? read_text(path) : "");
    return lav_buf_finish(&text, arena);
}

void remove_tree(const char *folder) {
    LavTexts paths = {0};
    list_tree(folder, &paths);
    LAV_EACH (path, paths) remove(unit_path(path));
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("catalog");
    add_syntax_tests(suite);
    add_case_tests(suite);
    add_model_tests(suite);
    add_mdm_tests(suite);
    add_install_tests(suite);
    add_export_tests(suite);
    add_link_tests(suite);
    add_kept_tests(suite);
    add_memory_tests(suite);
    return suite;
}
