#include "engine/load/reach.h"

typedef struct {
    LavArena *arena;
    LavReach *reach;
    LavMap located; /* releases often share a glob, which is then expanded once, and looks the same to all */
    LavEvaluator *evaluator;
} Search;

static LavStatus locate(Search *search, const LavWrapper *wrapper, LavLocation location, LavDocuments **out,
                        LavError **err) {
    LavStr key = lav_str(lav_format(search->arena, "%s\n%s", wrapper->folder, location.text));
    if (!key.data) return lav_fail_nomem(err);
    if ((*out = lav_map_get(&search->located, key))) return LAV_OK;
    if (!(*out = LAV_NEW(search->arena, LavDocuments))) return lav_fail_nomem(err);
    LAV_TRY(lav_source_locate(search->arena, location.text, wrapper->folder, location.where, *out, err));
    return lav_map_put(search->arena, &search->located, key, *out) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus allows(Search *search, const LavWrapper *wrapper, const LavDocument *document, bool *out,
                        LavError **err) {
    *out = true;
    if (!wrapper->when) return LAV_OK;
    if (!search->evaluator && !(search->evaluator = lav_evaluator_new(true))) return lav_fail_nomem(err);
    LavArena *scratch = lav_evaluator_arena(search->evaluator);
    lav_arena_reset(scratch);
    LavTerm *variables = LAV_NEW_ARRAY(scratch, LavTerm, LAV_VAR_ATTRIBUTES + wrapper->attributes.count);
    if (!variables) return lav_fail_nomem(err);
    variables[LAV_VAR_FILE] = lav_string(lav_str(document->file));
    variables[LAV_VAR_LOCATION] = lav_string(lav_str(document->location));
    LavTruth truth = lav_term_truth(lav_eval(search->evaluator, wrapper->when, variables));
    *out = truth == LAV_TRUE;
    LAV_TRY(lav_evaluator_status(search->evaluator, err));
    if (truth != LAV_UNKNOWN) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, wrapper->id.where,
                    "A file's name is text, as in ?_file >= '2021'. To pass over the documents on which it fails, "
                    "write COALESCE(…, false).",
                    "the lav:when of %s is neither true nor false for %s", wrapper->id.name, document->file);
}

static LavStatus add(Search *search, const LavWrapper *wrapper, const LavDocument *document, LavError **err) {
    LavArena *arena = search->arena;
    LavReached *reached = lav_map_get(&search->reach->by_location, lav_str(document->location));
    if (!reached) {
        if (!(reached = LAV_NEW(arena, LavReached))) return lav_fail_nomem(err);
        reached->document = *document;
        lav_map_put(arena, &search->reach->by_location, lav_str(document->location), reached);
        LAV_PUSH(arena, &search->reach->documents, reached);
    }
    LAV_PUSH_NEW(arena, &reached->wrappers, wrapper);
    return lav_arena_status(arena, err);
}

static LavStatus reach_location(Search *search, const LavWrapper *wrapper, LavLocation location, bool asked,
                                LavError **err) {
    LavDocuments *documents;
    LavStatus st = locate(search, wrapper, location, &documents, asked ? err : NULL);
    if (st != LAV_OK && asked) return st;
    if (st != LAV_OK) return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
    LAV_EACH (document, *documents) {
        bool allowed;
        LAV_TRY(allows(search, wrapper, &document, &allowed, err));
        if (allowed) LAV_TRY(add(search, wrapper, &document, err));
    }
    return LAV_OK;
}

static LavStatus reach_wrapper(Search *search, const LavWrapper *wrapper, bool asked, LavError **err) {
    if (wrapper->given) return add(search, wrapper, &(LavDocument){.location = wrapper->id.where.file}, err);
    if (asked && !wrapper->locations.count)
        return lav_fail(err, LAV_ERR_SOURCE, wrapper->id.where, "Add a lav:location that says where its data is.",
                        "wrapper %s has no location, so it can be rewritten to but not run", wrapper->id.name);
    LavStatus st = LAV_OK;
    LAV_EACH (location, wrapper->locations)
        if (!lav_note_status(&st, reach_location(search, wrapper, location, asked, err))) break;
    return st;
}

LavStatus lav_reach(LavArena *arena, const LavSource *source, LavWrappers asked, LavReach *out, LavError **err) {
    *out = (LavReach){0};
    Search search = {.arena = arena, .reach = out};
    LavStatus st = LAV_OK;
    LAV_EACH (wrapper, source->wrappers)
        if (!lav_note_status(&st, reach_wrapper(&search, wrapper, LAV_CONTAINS(asked, wrapper), err))) break;
    lav_evaluator_free(search.evaluator);
    return st;
}
