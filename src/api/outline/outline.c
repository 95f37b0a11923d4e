#include "api/outline/outline.h"

#include "api/workspace.h"
#include "base/file.h"
#include "base/suggest.h"
#include "base/words.h"
#include "engine/format/writer.h"

void lav_outline_identity(LavJsonPen *pen, const LavSubject *subject, const LavName *id, const char *name) {
    lav_json_put_text(pen, "iri", id->iri);
    lav_json_put_text(pen, "name", name);
    lav_json_put_text(pen, "label", id->label);
    lav_json_put_text(pen, "comment", id->comment);
    lav_json_put_text(pen, "file", lav_path_relative(subject->arena, subject->model->root, id->where.file));
    lav_json_put_count_if(pen, "line", id->where.line, id->where.line != 0);
}

const char *lav_outline_wrapper_name(const LavSubject *subject, const LavWrapper *wrapper) {
    LAV_EACH (other, subject->model->wrappers)
        if (lav_same_text(other->id.name, wrapper->id.name) && !lav_same_text(other->id.iri, wrapper->id.iri))
            return lav_subject_name(subject, wrapper->id.iri);
    return wrapper->id.name;
}

static LavStatus fail_unknown(LavArena *arena, const char *kind, LavSuggestion nearest, LavError **err) {
    const char *hint = lav_suggestion_hint(arena, &nearest, "`lavish show` lists them.");
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, hint, "there is no %s \"%s\"", kind, nearest.wanted);
}

static LavStatus write_releases(LavJsonPen *pen, const LavSubject *subject, const char *name, LavError **err) {
    LavSuggestion nearest = {.wanted = name};
    LAV_EACH (source, subject->model->sources) {
        lav_suggest(&nearest, source->name, source->name);
        if (!lav_same_text(source->name, name)) continue;
        lav_outline_releases(pen, NULL, subject, source);
        return LAV_OK;
    }
    return fail_unknown(subject->arena, "source", nearest, err);
}

static LavStatus write_wrapper(LavJsonPen *pen, const LavSubject *subject, const char *name, LavError **err) {
    LavArena *arena = subject->arena;
    const char *iri = lav_name_as_iri(arena, &subject->model->prefixes, name);
    LavSuggestion nearest = {.wanted = name};
    LavTexts found = {0};
    LAV_EACH (wrapper, subject->model->wrappers) {
        if (wrapper->join) continue;
        lav_suggest(&nearest, wrapper->id.name, wrapper->id.name);
        if (!lav_same_text(wrapper->id.name, name) && !lav_same_text(wrapper->id.iri, iri)) continue;
        LAV_PUSH(arena, &found, lav_subject_name(subject, wrapper->id.iri));
        lav_outline_wrapper(pen, subject, wrapper);
    }
    if (!found.count) return fail_unknown(arena, "wrapper", nearest, err);
    if (found.count == 1) return LAV_OK;
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, lav_format(arena, "Name one of: %s.", lav_joined(arena, found)),
                    "several wrappers are called \"%s\"", name);
}

static LavStatus write_part(LavArena *arena, LavWorkspace *workspace, LavCatalogPart part, const char *name,
                            LavJsonPen *pen, LavError **err) {
    const LavCatalog *catalog;
    LavSubject subject;
    LAV_TRY(lav_subject_find(arena, workspace, NULL, &subject, err));
    LAV_TRY(lav_workspace_catalog(workspace, &catalog, err));
    switch (part) {
    case LAV_OUTLINE_GRAPH: lav_outline_graph(pen, &subject, catalog); return LAV_OK;
    case LAV_OUTLINE_SOURCES: lav_outline_sources(pen, &subject); return LAV_OK;
    case LAV_OUTLINE_WRAPPERS: lav_outline_wrappers(pen, &subject); return LAV_OK;
    case LAV_OUTLINE_RELEASES: return write_releases(pen, &subject, lav_or_empty(name), err);
    case LAV_OUTLINE_WRAPPER: return write_wrapper(pen, &subject, lav_or_empty(name), err);
    }
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no LavCatalogPart %d", (int)part);
}

LavStatus lav_workspace_outline(LavWorkspace *workspace, LavCatalogPart part, const char *name, FILE *out,
                                LavError **err) {
    lav_api_begin(err);
    LavBuf text = {0};
    LavArena *arena = lav_arena_new();
    LavStatus st = write_part(arena, workspace, part, name, &(LavJsonPen){.out = &text}, err);
    if (st == LAV_OK) st = lav_arena_status(arena, err);
    if (st == LAV_OK) st = lav_text_flush(&text, out, err);
    lav_buf_free(&text);
    lav_arena_free(arena);
    return st;
}
