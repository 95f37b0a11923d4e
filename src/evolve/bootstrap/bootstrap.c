#include "evolve/bootstrap/bootstrap.h"

#include "base/file.h"
#include "base/identifier.h"
#include "catalog/install.h"
#include "catalog/relocate.h"
#include "catalog/target.h"
#include "evolve/bootstrap/schema.h"

enum { ONTOLOGY, WRAPPERS, FILES };

const char *lav_default_source(LavArena *arena, const char *const *locations, size_t count) {
    const char *location = locations[0];
    bool is_local = lav_scheme_of(arena, location) == LAV_SCHEME_FILE;
    if (is_local && count > 1 && !lav_is_folder(location)) location = lav_path_folder(arena, location);
    while (is_local && location && strpbrk(location, "*?[") && !lav_is_folder(location) && !lav_is_file(location))
        location = lav_path_folder(arena, location);
    const char *name = lav_location_name(arena, lav_or_empty(location));
    return *name ? name : "data";
}

/* Beside what the workspace has */

/* No other file may declare it otherwise, or queries could no longer use it. */
static LavPrefix choose_prefix(const LavWrapJob *job) {
    LavTexts words = lav_words(job->arena, job->source);
    const char *stem = lav_words_camel(job->arena, words, false);
    const char *name = lav_identifier(job->arena, job->source, "data");
    LavPrefix prefix = {.iri = LAV_PHRASE(job->arena, "http://example.org/%s#", name)};
    if (!lav_ascii_is_letter(*stem)) stem = "ex";
    for (unsigned number = 1;; number++) {
        prefix.name = number == 1 ? stem : LAV_PHRASE(job->arena, "%s%u", stem, number);
        const LavPrefix *known = lav_prefix_find(&job->model->prefixes, lav_str(prefix.name));
        if (!known || lav_same_text(known->iri, prefix.iri) || lav_arena_failed(job->arena)) return prefix;
    }
}

/* Only the release that an earlier run made may be drafted again. */
static LavStatus refuse_known_source(const LavSchema *s) {
    const LavWrapJob *job = s->job;
    LAV_EACH (wrapper, job->model->wrappers) {
        bool is_ours = lav_starts_with(wrapper->id.iri, s->prefix.iri) && strcmp(wrapper->version, job->version) == 0;
        if (strcmp(wrapper->source->name, job->source) == 0 && !is_ours)
            return lav_fail(job->err, LAV_ERR_USAGE, LAV_NOWHERE,
                            "For its next release, leave out --bootstrap. For another source, give --source NAME.",
                            "the workspace already has the source %s", job->source);
    }
    return LAV_OK;
}

/* Installing */

static const char *shown(const LavWrapJob *job, const char *path) {
    return lav_or_empty(lav_path_relative(job->arena, job->model->root, path));
}

/* NULL if there is no memory. */
static const char *ontology_path(const LavWrapJob *job) {
    char *name = lav_format(job->arena, "%s.ttl", job->source);
    for (char *slash = name; slash && (slash = strchr(slash, '/'));) *slash = '_';
    LavRdfFile file = {.path = name, .is_ontology = true};
    return name ? lav_file_target(job->arena, job->model->root, &file, (LavRdfFiles){0}, NULL) : NULL;
}

/* Where `lavish release` would put the text, and as it would, so that releasing it afterwards changes nothing. */
static LavStatus place_wrappers(const LavWrapJob *job, const char **path, LavStr *text) {
    LavRdfFile *file = LAV_NEW(job->arena, LavRdfFile);
    if (!file) return lav_fail_nomem(job->err);
    *file = (LavRdfFile){.path = LAV_PHRASE(job->arena, "%s/draft.trig", job->folder), .text = *text};
    lav_rdf_parse_all(job->arena, (LavRdfFiles){&file, 1, 1});
    LAV_TRY(lav_arena_status(job->arena, job->err));
    *path = lav_file_target(job->arena, job->model->root, file, (LavRdfFiles){0}, &(LavMap){0});
    LAV_EACH (wrapper, job->model->wrappers)
        if (strcmp(wrapper->source->name, job->source) == 0) *path = wrapper->id.where.file;
    const char *folder = lav_path_folder(job->arena, *path);
    LAV_TRY(lav_arena_status(job->arena, job->err));
    return lav_relocate(job->arena, file, folder, text, job->err);
}

/* A draft that was saved to a file and then released has one more line, its seal, which it may keep. */
static bool is_same_draft(LavStr old, LavStr text) {
    if (!lav_starts_with(old.data, text.data)) return false;
    const char *rest = old.data + text.length;
    return !*rest || (lav_starts_with(rest, "# draft ") && strcspn(rest, "\n") + 1 == strlen(rest));
}

static LavStatus refuse_other_text(const LavWrapJob *job, const char *path, LavStr *text) {
    LavStr old;
    if (!lav_is_file(path)) return LAV_OK;
    LAV_TRY(lav_file_read(job->arena, path, &old, job->err));
    if (is_same_draft(old, *text)) return *text = old, LAV_OK;
    if (job->opts->replace) return LAV_OK;
    return lav_fail(job->err, LAV_ERR_IO, LAV_IN_FILE(path),
                    "Use --force to overwrite it, or --source NAME to keep both. For data that has changed its shape, "
                    "leave out --bootstrap.",
                    "the workspace already has this file, with other contents");
}

static LavStatus refuse_same_file(const LavWrapJob *job, const char *ontology) {
    const char *file = job->opts->file;
    if (!file || !lav_same_text(lav_path_join(job->arena, job->folder, lav_path_base(file)), ontology)) return LAV_OK;
    return lav_fail(job->err, LAV_ERR_USAGE, LAV_IN_FILE(file),
                    "Name another file for the wrappers, such as draft.trig.", "the global graph goes into this file");
}

static LavStatus install(const LavSchema *s, LavStr graph, LavStr wrappers) {
    const LavWrapJob *job = s->job;
    const char *paths[FILES] = {ontology_path(job)};
    LavStr texts[FILES] = {graph, wrappers};
    LavInstalled outcome[FILES];
    LAV_TRY(place_wrappers(job, &paths[WRAPPERS], &texts[WRAPPERS]));
    LAV_TRY(refuse_same_file(job, paths[ONTOLOGY]));
    LavInstall request = {.files = paths, .texts = texts, .count = FILES, .replace = true, .only_tries = true};
    size_t count = job->opts->file ? WRAPPERS : FILES;
    for (size_t i = 0; i < count; i++) LAV_TRY(refuse_other_text(job, paths[i], &texts[i]));
    if (count < FILES)
        LAV_TRY(lav_catalog_install(job->arena, job->model->root, &request, job->monitor, outcome, job->err));
    request.count = count, request.replace = job->opts->replace, request.only_tries = false;
    LAV_TRY(lav_catalog_install(job->arena, job->model->root, &request, job->monitor, outcome, job->err));
    for (size_t i = 0; i < count; i++)
        paths[i] = LAV_PHRASE(job->arena, "%s%s", shown(job, paths[i]), outcome[i].unchanged ? ", unchanged" : "");
    lav_report_schema(s, paths[ONTOLOGY], count == FILES ? paths[WRAPPERS] : NULL);
    return LAV_OK;
}

static LavStatus find_schema(LavSchema *s, const char *const *locations, size_t count) {
    LAV_TRY(lav_find_lots(s, locations, count));
    LAV_EACH (lot, s->lots) LAV_TRY(lav_read_lot(s, lot));
    lav_progress(s->job->monitor, NULL, 0, 0);
    if (!s->entities.count)
        return lav_fail(
            s->job->err, LAV_ERR_SOURCE, LAV_NOWHERE,
            "Name a database, or files of CSV, TSV, XLSX, ARFF, JSON, JSON Lines, XML or Parquet, or their folder.",
            "there are no records to draft a global graph from");
    lav_find_references(s);
    LAV_TRY(lav_wrap_goes_on(s->job, LAV_OK));
    lav_name_terms(s);
    return lav_arena_status(s->arena, s->job->err);
}

LavStatus lav_bootstrap(const LavWrapJob *job, const char *const *locations, size_t count, LavStr *out) {
    LavSchema s = {job, job->arena, lav_inner_arena(job->arena), .prefix = choose_prefix(job)};
    if (!s.scratch) return lav_fail_nomem(job->err);
    LAV_TRY(refuse_known_source(&s));
    LAV_TRY(find_schema(&s, locations, count));
    LavStr graph = lav_global_graph_text(&s);
    *out = lav_wrappers_text(&s);
    LAV_TRY(lav_arena_status(job->arena, job->err));
    return install(&s, graph, *out);
}
