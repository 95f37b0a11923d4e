/* A new workspace. */
#include "base/file.h"
#include "catalog/install.h"

static const char starter[] = "# The global graph: the concepts of your domain, their features and their relations.\n"
                              "# rdf: rdfs: xsd: owl: G: S: sc: and lav: need no declaring. For example:\n"
                              "#\n"
                              "# @prefix ex: <http://example.org/> .\n"
                              "#\n"
                              "# ex:Player a G:Concept ;\n"
                              "#     G:hasFeature ex:playerId, ex:playerName ;\n"
                              "#     ex:playsFor ex:Team .\n"
                              "# ex:Team a G:Concept ;\n"
                              "#     G:hasFeature ex:teamId, ex:teamName .\n"
                              "#\n"
                              "# ex:playerId rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .\n"
                              "# ex:teamId   rdfs:subClassOf sc:identifier .\n";

static LavStatus make_folder(LavArena *arena, const char *root, const char *name, const char *file, const char *text,
                             LavError **err) {
    const char *folder = lav_path_join(arena, root, name), *path = lav_path_join(arena, folder, file);
    LavTexts present = {0};
    LAV_TRY(lav_make_folders(folder, err));
    LAV_TRY(lav_list_files(arena, folder, &present, err));
    return present.count || lav_is_file(path) ? LAV_OK : lav_file_replace(path, lav_str(text), err);
}

LavStatus lav_catalog_init(const char *folder, LavError **err) {
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    LavStatus st = make_folder(arena, folder, "ontologies", "starter.ttl", starter, err);
    if (st == LAV_OK) st = make_folder(arena, folder, "wrappers", ".gitkeep", "", err);
    if (st == LAV_OK) st = make_folder(arena, folder, "queries", ".gitkeep", "", err);
    lav_arena_free(arena);
    return st;
}
