#include "import/import.h"

#include "base/file.h"
#include "base/words.h"
#include "catalog/install.h"
#include "import/sources.h"
#include "import/write/page.h"
#include "term/iri.h"

typedef struct {
    LavArena *arena;
    const char *root;
    const LavModel *workspace;
    const LavImportOptions *opts;
    const LavMonitor *monitor;
    LavError **err;

    const char *name, *namespace;
    const char *graph_path;
    const char *about_ontology; /* NULL without one */
    LavMapping mapping;
    LavDraft draft;
    LavImportedFile *files; /* the global graph, and then each wrapper */
    size_t count;
} Import;

static LavStatus choose_name(Import *in, const char *mapping) {
    const char *given = in->opts->name, *stem = lav_or_empty(lav_path_stem(in->arena, mapping));
    in->name = lav_identifier(in->arena, given ? given : stem, "mapping");
    in->namespace = lav_format(in->arena, "urn:mapping:%s#", in->name);
    in->graph_path = lav_format(in->arena, "%s/ontologies/%s.ttl", in->root, in->name);
    return lav_arena_status(in->arena, in->err);
}

static LavStatus read_mapping(Import *in, LavTexts files) {
    const char *base_iri = in->opts->base_iri;
    if (base_iri && !lav_iri_is_absolute(lav_str(base_iri)))
        return lav_fail(in->err, LAV_ERR_USAGE, LAV_NOWHERE, "Give one such as http://example.com/data/.",
                        "\"%s\" is not an absolute IRI", base_iri);
    LAV_TRY(lav_mapping_read(in->arena, files, base_iri, &in->mapping, in->err));
    LAV_TRY(lav_mapping_find_sources(in->arena, &in->mapping, (LavSourcePlaces){in->opts->base, in->opts->database},
                                     in->monitor, in->err));
    return lav_mapping_settle_joins(in->arena, &in->mapping, in->monitor, in->err);
}

static LavStatus make_draft(Import *in) {
    in->draft = (LavDraft){.arena = in->arena, .mapping = &in->mapping};
    lav_draft_concepts(&in->draft);
    LAV_TRY(lav_arena_status(in->arena, in->err));
    lav_draft_wrappers(&in->draft);
    LAV_TRY(lav_arena_status(in->arena, in->err));
    if (in->opts->ontology)
        LAV_TRY(lav_draft_annotate(&in->draft, in->opts->ontology, in->monitor, &in->about_ontology, in->err));
    lav_draft_names(&in->draft, in->name, in->namespace, in->workspace, in->graph_path);
    return lav_arena_status(in->arena, in->err);
}

static LavStatus list_omissions(const Import *in) {
    bool refuses = in->opts->strict || !in->draft.wrappers.count;
    LAV_EACH (omission, in->mapping.omissions) {
        if (refuses) {
            lav_error_add(in->err, LAV_ERR_UNSUPPORTED, omission.where, omission.hint, "%s", omission.message);
        } else {
            lav_warn(in->monitor, LAV_ERR_UNSUPPORTED, omission.where, omission.hint, "%s", omission.message);
        }
    }
    if (in->draft.wrappers.count) return refuses && in->mapping.omissions.count ? LAV_ERR_UNSUPPORTED : LAV_OK;
    return lav_fail(in->err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(in->mapping.files.items[0]), NULL,
                    "none of its triples maps can be imported");
}

/* The files */

static LavStatus write_texts(Import *in) {
    in->count = 1 + in->draft.wrappers.count;
    if (!(in->files = LAV_NEW_ARRAY(in->arena, LavImportedFile, in->count))) return lav_fail_nomem(in->err);
    in->files[0].path = in->graph_path;
    lav_write_global_graph(&in->draft, in->about_ontology, &in->files[0]);
    LAV_EACH (wrapper, in->draft.wrappers) {
        LavImportedFile *file = &in->files[1 + wrapper_index];
        file->path = lav_format(in->arena, "%s/wrappers/%s/1.trig", in->root, wrapper->source);
        if (file->path) lav_write_wrapper(&in->draft, wrapper, file);
    }
    return lav_arena_status(in->arena, in->err);
}

static const LavImportedFile *file_at(const Import *in, const char *path) {
    for (size_t i = 0; i < in->count; i++)
        if (lav_same_text(in->files[i].path, path)) return &in->files[i];
    return NULL;
}

/* Only an earlier import of the same name may be replaced, and its files all say so and declare its namespace. */
static LavStatus refuse_others_files(const Import *in) {
    for (size_t i = 0; i < in->count; i++) {
        const char *path = in->files[i].path;
        LavStr text = {0};
        if (!lav_is_file(path)) continue;
        LAV_TRY(lav_file_read(in->arena, path, &text, in->err));
        if (lav_starts_with(text.data, "# " LAV_IMPORTED_FROM) && strstr(text.data, in->namespace)) continue;
        return lav_fail(in->err, LAV_ERR_IO, LAV_IN_FILE(path),
                        i ? "Move it to another folder." : "Give the import another name, with --name.",
                        "the import would overwrite this file, which is not from an earlier one");
    }
    return LAV_OK;
}

static void warn_of_leftovers(const Import *in) {
    if (!in->workspace || !in->opts->replace) return;
    LAV_EACH (wrapper, in->workspace->wrappers)
        if (lav_starts_with(wrapper->id.iri, in->namespace) && lav_same_text(wrapper->version, "1") &&
            !file_at(in, wrapper->id.where.file))
            lav_warn(in->monitor, LAV_ERR_MAPPING, wrapper->id.where,
                     "Remove the file, unless you still want its data.",
                     "wrapper %s is from an earlier import, and this mapping does not replace it", wrapper->id.name);
}

/* A fault in a file that was never written is shown where the mapping gave rise to it. */
static void pass_on_faults(const Import *in, LavError *faults) {
    for (const LavError *fault = faults; fault; fault = lav_error_next(fault)) {
        LavWhere where = {lav_error_file(fault), lav_error_line(fault), lav_error_column(fault)};
        const LavImportedFile *file = where.line ? file_at(in, where.file) : NULL;
        lav_error_add(in->err, lav_error_status(fault), file ? lav_imported_origin(file, where.line) : where,
                      lav_error_hint(fault), "%s", lav_error_message(fault));
    }
    lav_error_free(faults);
}

static LavStatus install(const Import *in, LavImportedFiles *out) {
    LavInstalled *installed = LAV_NEW_ARRAY(in->arena, LavInstalled, in->count);
    const char **paths = LAV_NEW_ARRAY(in->arena, const char *, in->count);
    LavStr *texts = LAV_NEW_ARRAY(in->arena, LavStr, in->count);
    if (!installed || !paths || !texts) return lav_fail_nomem(in->err);
    for (size_t i = 0; i < in->count; i++) paths[i] = in->files[i].path, texts[i] = in->files[i].text;
    LavInstall request = {.files = paths, .texts = texts, .count = in->count, .replace = in->opts->replace};
    LavError *faults = NULL;
    LavStatus status = lav_catalog_install(in->arena, in->root, &request, in->monitor, installed, &faults);
    for (size_t i = 0; i < in->count; i++) out->items[i].unchanged = installed[i].unchanged;
    pass_on_faults(in, faults);
    return status;
}

/* The report */

static const char *describe_graph(const Import *in) {
    size_t features = 0, relations = 0;
    LAV_EACH (concept, in->draft.concepts)
        LAV_EACH (member, concept->members) ++*(member->target ? &relations : &features);
    return lav_format(in->arena, "%s, %s, %s%s%s", lav_amount(in->arena, in->draft.concepts.count, "concept"),
                      lav_amount(in->arena, features, "feature"), lav_amount(in->arena, relations, "relation"),
                      in->about_ontology ? "; " : "", lav_or_empty(in->about_ontology));
}

static const char *describe_wrapper(LavArena *arena, const LavDraftWrapper *wrapper) {
    const LavLogicalSource *source = &wrapper->map->source;
    const char *part = source->is_table ? source->records : source->formulation == LAV_SPEAKS_SQL ? "a query" : NULL;
    return lav_format(arena, "%s from %s%s%s", lav_local_name(wrapper->concept->term.iri), lav_or_empty(part),
                      part ? " in " : "", lav_path_base(source->file));
}

static LavStatus describe_files(const Import *in, LavImportedFiles *out) {
    for (size_t i = 0; i < in->count; i++) {
        const char *contents = i ? describe_wrapper(in->arena, in->draft.wrappers.items[i - 1]) : describe_graph(in);
        LAV_PUSH(in->arena, out, (LavImported){.path = in->files[i].path, .contents = contents});
    }
    return lav_arena_status(in->arena, in->err);
}

LavStatus lav_import(LavArena *arena, const char *root, const LavModel *workspace, LavTexts mapping,
                     const LavImportOptions *opts, const LavMonitor *monitor, LavImportedFiles *out, LavError **err) {
    Import in = {.arena = arena, .root = root, .workspace = workspace, .opts = opts, .monitor = monitor, .err = err};
    *out = (LavImportedFiles){0};
    LAV_TRY(choose_name(&in, mapping.items[0]));
    LAV_TRY(read_mapping(&in, mapping));
    LAV_TRY(make_draft(&in));
    LAV_TRY(list_omissions(&in));
    LAV_TRY(write_texts(&in));
    LAV_TRY(refuse_others_files(&in));
    warn_of_leftovers(&in);
    LAV_TRY(describe_files(&in, out));
    return install(&in, out);
}
