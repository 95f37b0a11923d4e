/* Which drawing a name stands for. */

#include "api/show/subject.h"
#include "api/workspace.h"
#include "draw/subjects.h"
#include "rewrite/ucq/explain.h"

enum { OPTIONS_VERSION = 1 };

static bool has_terms(const LavSubject *subject) {
    return subject->concepts.count || subject->features.count || subject->relations.count;
}

static bool is_involved(const LavSubject *subject, const LavWrapper *wrapper) {
    if (LAV_CONTAINS(subject->sources, wrapper->source) || LAV_CONTAINS(subject->wrappers, wrapper)) return true;
    LAV_EACH (supply, subject->supplies)
        if (supply.wrapper == wrapper && lav_subject_involves(subject, supply)) return true;
    return false;
}

static LavDiagram source_graph(const LavSubject *subject, const char *name) {
    LavWrappers wrappers = {0};
    LAV_EACH (wrapper, subject->model->wrappers)
        if (!wrapper->join && is_involved(subject, wrapper)) LAV_PUSH(subject->arena, &wrappers, wrapper);
    LavDiagram diagram = lav_source_diagram(subject->arena, subject->model, wrappers);
    diagram.title = LAV_PHRASE(subject->arena, "The source graph%s%s%s", name ? " of " : "", name ? name : "",
                               wrappers.count ? "" : " has no wrappers");
    return diagram;
}

static LavDiagram mapping(const LavSubject *subject, const LavWrapper *wrapper) {
    LavRelations relations = {0};
    LAV_EACH (supply, subject->supplies)
        if (supply.wrapper == wrapper && supply.relation) LAV_PUSH(subject->arena, &relations, supply.relation);
    return lav_mapping_diagram(subject->arena, subject->model, wrapper, relations);
}

/* One drawing shows one kind of thing. Says how to get the others that have the name. */
static void tell_of_others(const LavSubject *subject, const char *name, const LavMonitor *monitor) {
    if (has_terms(subject) && subject->sources.count)
        lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "%s is also a source, which --sources draws", name);
    LAV_EACH (wrapper, subject->wrappers)
        if (wrapper_index || has_terms(subject) || subject->sources.count)
            lav_warn(monitor, LAV_OK, LAV_NOWHERE, NULL, "%s is also a wrapper; name %s to draw its mapping", name,
                     lav_subject_name(subject, wrapper->id.iri));
}

static LavDiagram diagram_of(const LavSubject *subject, const char *name, bool sources, const LavMonitor *monitor) {
    if (sources) return source_graph(subject, name);
    if (!name) return lav_global_diagram(subject->arena, subject->model);
    tell_of_others(subject, name, monitor);
    if (has_terms(subject))
        return lav_neighbourhood_diagram(subject->arena, subject->model,
                                         (LavTerms){subject->concepts, subject->features, subject->relations});
    return subject->sources.count ? source_graph(subject, name) : mapping(subject, subject->wrappers.items[0]);
}

static LavStatus draw(LavArena *arena, LavWorkspace *workspace, const char *name, const LavDrawOptions *opts,
                      LavBuf *text, LavError **err) {
    LavSubject subject;
    if (opts->version > OPTIONS_VERSION || opts->format > LAV_DRAW_DOT)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_DRAW_OPTIONS_INIT.",
                        "this library does not know these options for drawing, of version %u", opts->version);
    LAV_TRY(lav_subject_find(arena, workspace, name, &subject, err));
    LavDiagram diagram = diagram_of(&subject, name, opts->sources, lav_workspace_monitor(workspace));
    LAV_TRY(lav_arena_status(arena, err));
    if (opts->format == LAV_DRAW_DOT) {
        lav_diagram_write_dot(&diagram, text);
    } else {
        lav_diagram_write_svg(arena, &diagram, text);
    }
    return lav_arena_status(arena, err);
}

LavStatus lav_workspace_draw(LavWorkspace *workspace, const char *name, const LavDrawOptions *opts, FILE *out,
                             LavError **err) {
    static const LavDrawOptions defaults = LAV_DRAW_OPTIONS_INIT;
    lav_api_begin(err);
    LavArena *arena = lav_arena_new();
    LavBuf text = {0};
    LavStatus st = draw(arena, workspace, name, opts ? opts : &defaults, &text, err);
    if (st == LAV_OK) st = lav_explain_flush(&text, lav_workspace_monitor(workspace), out, err);
    lav_buf_free(&text);
    lav_arena_free(arena);
    return st;
}
