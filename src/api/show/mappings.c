/* Who supplies what, as rows. */
#include "api/show/subject.h"
#include "api/workspace.h"
#include "engine/format/report.h"

static const char *const columns[] = {"source",  "version", "wrapper",  "attribute", "path",
                                      "concept", "feature", "relation", "target",    "via"};

static void add_name(LavReport *report, const LavSubject *subject, const LavName *id) {
    lav_report_text(report, id ? lav_subject_name(subject, id->iri) : NULL);
}

static void add_row(LavReport *report, const LavSubject *subject, LavSupply supply) {
    const LavAttribute *attribute = supply.attribute;
    const LavFieldPath *field = attribute ? lav_attribute_path(supply.wrapper, attribute) : NULL;
    lav_report_text(report, supply.wrapper->source->name);
    lav_report_text(report, supply.wrapper->version);
    lav_report_text(report, supply.wrapper->id.name);
    lav_report_text(report, attribute ? attribute->name : NULL);
    lav_report_text(report, field ? field->path : NULL);
    add_name(report, subject, attribute ? &attribute->feature->concept->id : &supply.relation->from->id);
    add_name(report, subject, attribute ? &attribute->feature->id : NULL);
    add_name(report, subject, attribute ? NULL : &supply.relation->id);
    add_name(report, subject, attribute ? NULL : &supply.relation->to->id);
    lav_report_text(report, lav_subject_via(subject, attribute));
}

static LavStatus add_rows(LavReport *report, const LavSubject *subject, LavError **err) {
    LAV_EACH (supply, subject->supplies)
        if (lav_subject_involves(subject, supply)) add_row(report, subject, supply);
    return lav_arena_status(subject->arena, err);
}

LavStatus lav_workspace_mappings(LavWorkspace *workspace, const char *name, LavRows **out, LavError **err) {
    LavSubject subject;
    lav_api_begin(err);
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LavArena *arena = lav_arena_new();
    LavStatus st = lav_subject_find(arena, workspace, name, &subject, err);
    if (st == LAV_OK) st = add_rows(report, &subject, err);
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}
