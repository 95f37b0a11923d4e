#include "catalog/dataset.h"

#include "base/file.h"
#include "catalog/build.h"
#include "catalog/export.h"
#include "catalog/rdf/data.h"
#include "term/iri.h"

/* Each document is a source of its own, so that none overrides another. */
static void add_document(LavArena *arena, LavModel *model, LavGivenRdf document, const char *graph) {
    LavSource *source = LAV_NEW(arena, LavSource);
    LavWrapper *wrapper = LAV_NEW(arena, LavWrapper);
    if (!source || !wrapper || !document.path) return;
    source->name = lav_path_base(document.path);
    *wrapper = (LavWrapper){.id = {.iri = graph, .name = source->name, .where = LAV_IN_FILE(document.path)},
                            .index = model->wrappers.count,
                            .source = source,
                            .version = "1",
                            .given = lav_memdup(arena, &document, sizeof document),
                            .table = lav_format(arena, "document_%zu", model->wrappers.count + 1)};
    lav_make_rdf_wrapper(arena, wrapper, graph ? LAV_RDF_NAMED : LAV_RDF_DATA);
    LAV_PUSH(arena, &source->wrappers, wrapper);
    LAV_PUSH(arena, &model->sources, source);
    LAV_PUSH(arena, &model->wrappers, wrapper);
    LAV_PUSH(arena, &model->rdf_wrappers, wrapper);
}

static LavStatus add_file(LavArena *arena, LavModel *model, LavDataFile file, LavError **err) {
    if (!file.path) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a data file has no path");
    const char *graph = file.graph && !*file.graph ? lav_file_url(arena, file.path) : lav_strdup(arena, file.graph);
    LAV_TRY(lav_arena_status(arena, err));
    if (graph && !lav_iri_is_absolute(lav_str(graph)))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Write it in full, as in http://example.org/graph.",
                        "the graph name \"%s\" is not an absolute IRI", graph);
    add_document(arena, model, (LavGivenRdf){.path = lav_strdup(arena, file.path)}, graph);
    return LAV_OK;
}

LavStatus lav_dataset_of_files(LavArena *arena, const LavDataFile *files, size_t count, const LavModel **out,
                               LavError **err) {
    LavModel *model = LAV_NEW(arena, LavModel);
    if (!model) return lav_fail_nomem(err);
    model->prefixes = lav_built_in_prefixes(arena);
    for (size_t i = 0; i < count; i++) LAV_TRY(add_file(arena, model, files[i], err));
    *out = model;
    return lav_arena_status(arena, err);
}

/* The export has the long form alone, but `?w lav:source ?s` should mean here what it does over the data. */
static void write_short_form(LavBuf *out, const LavModel *model) {
    LAV_EACH (wrapper, model->wrappers) {
        for (int named = 0; named <= 1; named++) {
            lav_term_write(out, lav_iri(lav_str(wrapper->id.iri)));
            lav_buf_puts(out, " <" LAV_TERM("source") "> ");
            lav_write_quoted(out, lav_str(wrapper->source->name));
            lav_buf_puts(out, named ? " <" LAV_SOURCE_GRAPH "> .\n" : " .\n");
        }
    }
}

LavStatus lav_dataset_of_catalog(LavArena *arena, const LavCatalog *catalog, const LavGraph *profiles,
                                 const LavModel **out, LavError **err) {
    const LavModel *described = lav_catalog_model(catalog);
    LavModel *model = LAV_NEW(arena, LavModel);
    LavBuf text = {0};
    write_short_form(&text, described);
    LavStatus st = model ? lav_catalog_write(catalog, profiles, LAV_SYNTAX_NTRIPLES, &text, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_catalog_write(catalog, profiles, LAV_SYNTAX_NQUADS, &text, err);
    lav_buf_putc(&text, '\n');
    LavGivenRdf document = {.path = "catalog.nq", .text = lav_str(lav_buf_finish(&text, arena))};
    LAV_TRY(st);
    model->takes_https_for_http = true;
    model->prefixes = lav_catalog_prefixes(arena, described);
    add_document(arena, model, document, NULL);
    *out = model;
    return lav_arena_status(arena, err);
}
