/* A draft as JSON, for a program in which a steward maps it. */
#include "base/json.h"
#include "base/words.h"
#include "engine/load/converter.h"
#include "evolve/wrap/contour.h"
#include "evolve/wrap/describe.h"
#include "evolve/wrap/earlier.h"

enum { EXAMPLES = 3, SHOWN_CODES = 4 };

static LavTexts examples_of(LavArena *arena, const LavSample *sample, const LavSampledField *field) {
    LavTexts examples = {0};
    for (size_t row = 0; row < sample->rows && examples.count < EXAMPLES; row++) {
        const LavField *cell = &field->cells[row];
        for (size_t i = 0; i < cell->count && examples.count < EXAMPLES; i++)
            if (cell->values[i].data)
                lav_texts_add_new(arena, &examples, lav_or_empty(lav_sample(arena, cell->values[i])));
    }
    return examples;
}

static LavTexts steps_of(LavArena *arena, const LavRecipe *recipe) {
    LavTexts steps = {0}, codes = {0};
    if (recipe->split.length)
        LAV_PUSH(arena, &steps, LAV_PHRASE(arena, "split at \"%.*s\"", LAV_STR_ARGS(recipe->split)));
    LAV_EACH (pair, recipe->recode)
        LAV_PUSH(arena, &codes,
                 LAV_PHRASE(arena, "\"%.*s\" as \"%.*s\"", LAV_STR_ARGS(pair.from), LAV_STR_ARGS(pair.to)));
    if (codes.count)
        LAV_PUSH(arena, &steps, LAV_PHRASE(arena, "recode %s", lav_or_empty(lav_first_of(arena, codes, SHOWN_CODES))));
    if (recipe->expr) LAV_PUSH(arena, &steps, recipe->expr);
    LAV_EACH (format, recipe->date_formats) LAV_PUSH(arena, &steps, LAV_PHRASE(arena, "read as %s", format));
    if (recipe->decimal_mark) LAV_PUSH(arena, &steps, recipe->decimal_mark == ',' ? "decimal comma" : "decimal point");
    return steps;
}

static void put_field(LavArena *arena, LavJsonPen *pen, const LavSample *sample, const LavSampledField *field) {
    bool is_sampled = LAV_CONTAINS(sample->fields, field);
    LavType type = is_sampled ? lav_kind_of_field(arena, sample, field).type : LAV_TYPE_NONE;
    lav_json_put_text(pen, "path", field ? field->path : NULL);
    lav_json_put_text(pen, "datatype", type ? lav_datatype_of(type).iri : NULL);
    lav_json_put_texts(pen, "examples", is_sampled ? examples_of(arena, sample, field) : (LavTexts){0});
}

static void put_attribute(LavArena *arena, LavJsonPen *pen, const LavSample *sample,
                          const LavDraftedAttribute *attribute) {
    const LavProposal *proposal = &attribute->proposal;
    int percent = (int)lrint(100 * proposal->confidence);
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "name", attribute->offered_as ? attribute->offered_as : attribute->name);
    put_field(arena, pen, sample, attribute->recipe.field);
    lav_json_put_text(pen, "feature", lav_is_mapped(attribute) ? attribute->feature : NULL);
    lav_json_put_texts(pen, "via", attribute->via);
    lav_json_put_text(pen, "expression", attribute->recipe.expr);
    lav_json_put_texts(pen, "steps", steps_of(arena, &attribute->recipe));
    lav_json_put_text(pen, "proposal", proposal->feature);
    lav_json_put_raw(pen, "confidence", proposal->feature ? lav_format(arena, "0.%02d", percent) : NULL);
    lav_json_put_text(pen, "reason", proposal->reason);
    lav_json_end(pen, '}');
}

static void put_contour(LavJsonPen *pen, LavContour contour) {
    lav_json_put_texts(pen, "concepts", contour.concepts);
    lav_json_begin(pen, "relations", '[');
    LAV_EACH (edge, contour.relations) {
        lav_json_begin(pen, NULL, '{');
        lav_json_put_text(pen, "from", edge.from);
        lav_json_put_text(pen, "relation", edge.relation);
        lav_json_put_text(pen, "to", edge.to);
        lav_json_end(pen, '}');
    }
    lav_json_end(pen, ']');
}

static void put_wrapper(const LavWrapJob *job, LavJsonPen *pen, const LavDraftedWrapper *draft, LavWrappers valid) {
    const LavWrapper *built = NULL;
    LavTexts gone = {0};
    LavAttributes unfilled = lav_draft_unfilled(job->arena, draft);
    LAV_EACH (wrapper, valid)
        if (lav_same_text(wrapper->id.iri, draft->iri)) built = wrapper;
    LAV_EACH (attribute, unfilled) lav_texts_add_new(job->arena, &gone, attribute->feature->id.iri);
    lav_json_begin(pen, NULL, '{');
    lav_json_put_text(pen, "name", lav_local_name(draft->iri));
    lav_json_put_text(pen, "records", draft->survey->records.selection.records);
    lav_json_put_texts(pen, "other_records", draft->survey->records.others);
    lav_json_begin(pen, "attributes", '[');
    LAV_EACH (attribute, draft->attributes) put_attribute(job->arena, pen, &draft->survey->sample, &attribute);
    lav_json_end(pen, ']');
    put_contour(pen, lav_contour_of(job, draft, built));
    lav_json_put_texts(pen, "gone", gone);
    lav_json_end(pen, '}');
}

LavStr lav_draft_json(const LavWrapJob *job, const LavDraftedRelease *release, LavStr text, LavWrappers valid) {
    LavWrappers earlier = lav_earlier_wrappers(job);
    LavBuf out = {0};
    LavJsonPen pen = {.out = &out};
    lav_json_begin(&pen, NULL, '{');
    lav_json_put_text(&pen, "source", job->source);
    lav_json_put_text(&pen, "version", job->version);
    lav_json_put_text(&pen, "previous", earlier.count ? earlier.items[0]->version : NULL);
    lav_json_put_str(&pen, "text", text);
    lav_json_begin(&pen, "wrappers", '[');
    LAV_EACH (draft, release->wrappers) put_wrapper(job, &pen, &draft, valid);
    lav_json_end(&pen, ']');
    lav_json_end(&pen, '}');
    lav_buf_putc(&out, '\n');
    return lav_str(lav_buf_finish(&out, job->arena));
}
