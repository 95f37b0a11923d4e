/* The lists of objects inside records, such as an order's lines. Their members are records of their own. */
#include "evolve/bootstrap/schema.h"
#include "evolve/wrap/steps.h"
#include "source/json/path.h"
#include "term/cursor.h"

static void add_to_nest(LavArena *arena, LavNests *nests, LavNest nest, const char *path) {
    size_t i = 0;
    while (i < nests->count && strcmp(nests->items[i].records, nest.records) != 0) i++;
    if (i < nests->count || LAV_PUSH(arena, nests, nest)) lav_texts_add_new(arena, &nests->items[i].paths, path);
}

/* JSON */

/* A field's path may have bare names that one from $ must quote. */
static const char *json_steps(LavArena *arena, LavStr path) {
    LavBuf steps = {0};
    for (size_t at = 0, length; at < path.length; at += length) {
        LavStr step = {path.data + at, length = lav_step_length(path.data + at)};
        if (*step.data == '[') {
            lav_buf_add(&steps, step);
        } else {
            lav_take_char(&step, '.');
            lav_json_write_name(&steps, step, LAV_JSON_RECORDS_PATH);
        }
    }
    return lav_or_empty(lav_buf_finish(&steps, arena));
}

/* Only names may lead there. A list of lists has no members that could be records. */
static bool nest_json(LavArena *arena, const char *records, const char *path, LavNests *nests) {
    size_t at = 0, depth = 0, length;
    for (; (length = lav_step_length(path + at)) && lav_step_name((LavStr){path + at, length}).length; at += length)
        depth++;
    LavStr step = {path + at, length};
    const char *rest = path + at + length;
    bool is_map = lav_str_is(step, ".*"), has_name = lav_step_name((LavStr){rest, lav_step_length(rest)}).length > 0;
    if (!depth || !(is_map ? has_name || !*rest || !strcmp(rest, ".~") : lav_str_is(step, "[*]") && has_name))
        return false;
    const char *steps = json_steps(arena, (LavStr){path, at});
    LavNest nest = {LAV_PHRASE(arena, "%.*s", (int)at, path),
                    LAV_PHRASE(arena, "%s%s%.*s", records, steps, LAV_STR_ARGS(step)), .depth = depth + is_map};
    if (lav_ends_with(records, "[*]"))
        nest.lenient_records = LAV_PHRASE(arena, "%.*s[?@%s]%s%.*s", (int)(strlen(records) - strlen("[*]")), records,
                                          steps, steps, LAV_STR_ARGS(step));
    add_to_nest(arena, nests, nest, *rest ? rest + (*rest == '.') : "@");
    return true;
}

/* They are the members of a document, but each line of JSON Lines itself. */
static LavStatus find_default_records(const LavWrapJob *job, const LavSiteSurvey *survey, const char **out) {
    LavSelection members = survey->records.selection;
    LavTexts paths = {0};
    members.records = "$[*]";
    LavStatus st = lav_first_fields(job, survey->documents.items, members, LAV_GLANCED_RECORDS, &paths, NULL);
    bool are_same = st == LAV_OK && paths.count == survey->records.paths.count;
    LAV_EACH (path, paths) are_same = are_same && strcmp(path, survey->records.paths.items[path_index]) == 0;
    *out = are_same ? members.records : "$";
    return lav_wrap_goes_on(job, st);
}

/* XML has no brackets, so a list is an element that has parts, and somewhere a sibling of its name. */

static LavStatus find_repeated(const LavWrapJob *job, const LavSiteSurvey *survey, LavTexts paths, LavTexts *out) {
    LavTexts holders = {0}, seconds = {0};
    LavSample sample;
    LAV_EACH (path, paths)
        for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
            lav_texts_add_new(job->arena, &holders, LAV_PHRASE(job->arena, "%.*s", (int)(slash - path), path));
    LAV_EACH (holder, holders) LAV_PUSH(job->arena, &seconds, LAV_PHRASE(job->arena, "%s[2]/~", holder));
    LAV_TRY(lav_arena_status(job->arena, job->err));
    if (!holders.count) return LAV_OK;
    LAV_TRY(lav_sample_take(job, survey->documents, survey->records.selection, seconds, LAV_SEARCHED_RECORDS, &sample));
    LAV_EACH (field, sample.fields)
        if (field->filled) LAV_PUSH(job->arena, out, holders.items[field_index]);
    return LAV_OK;
}

static bool nest_xml(LavArena *arena, const char *records, LavTexts repeated, const char *path, LavNests *nests) {
    for (size_t at = 0, depth = 1; path[at]; at += path[at] == '/', depth++) {
        at += strcspn(path + at, "/");
        if (!lav_texts_have(repeated, (LavStr){path, at})) continue;
        const char *element = LAV_PHRASE(arena, "%.*s", (int)at, path);
        LavNest nest = {element, LAV_PHRASE(arena, "%s/%s", records ? records : "/*/*", element), .depth = depth};
        add_to_nest(arena, nests, nest, path[at] ? path + at + 1 : ".");
        return true;
    }
    return false;
}

LavStatus lav_find_nests(const LavWrapJob *job, const LavEntity *entity, LavTexts *paths, LavNests *out) {
    LavPathLanguage language = entity->survey.records.language;
    const char *records = entity->survey.records.selection.records;
    LavTexts repeated = {0}, own = {0};
    if (language == LAV_PATHS_COLUMNS) return LAV_OK;
    if (language == LAV_PATHS_XML) LAV_TRY(find_repeated(job, &entity->survey, *paths, &repeated));
    if (language == LAV_PATHS_JSON && !records) LAV_TRY(find_default_records(job, &entity->survey, &records));
    LAV_EACH (path, *paths)
        if (!(language == LAV_PATHS_JSON ? nest_json(job->arena, records, path, out)
                                         : nest_xml(job->arena, records, repeated, path, out)))
            LAV_PUSH(job->arena, &own, path);
    *paths = own;
    return lav_arena_status(job->arena, job->err);
}

const char *lav_path_from_inside(LavArena *arena, LavPathLanguage language, size_t depth, const char *path) {
    while (depth--) path = LAV_PHRASE(arena, "%s%s", language == LAV_PATHS_XML ? "../" : "^.", path);
    return path;
}

/* Documents without the nest */

static LavStatus find_lacking(const LavWrapJob *job, const LavSiteSurvey *survey, LavDocuments *having,
                              LavTexts *lacking) {
    *having = (LavDocuments){0}, *lacking = (LavTexts){0};
    LAV_EACH (document, survey->documents) {
        LavProbe fit;
        LAV_TRY(lav_source_probe(job->arena, &document, &survey->records.selection, false, NULL, &fit, job->err));
        if (fit.has_records_path) LAV_PUSH(job->arena, having, document);
        if (!fit.has_records_path) LAV_PUSH(job->arena, lacking, document.location);
    }
    return lav_arena_status(job->arena, job->err);
}

/* They are told by as little of their paths as will do, so that the workspace can move. */
static const char *condition_without(LavArena *arena, LavDocuments all, LavTexts lacking) {
    size_t common = lav_common_folder(all);
    LavBuf condition = {0};
    LAV_EACH (location, lacking)
        lav_buf_printf(&condition, "%s!STRENDS(?_location, %s)", location_index ? " && " : "",
                       lav_quoted(arena, location + common));
    return lav_buf_finish(&condition, arena);
}

LavStatus lav_locate_nest(const LavWrapJob *job, const LavNest *nest, LavEntity *entity) {
    LavSiteSurvey *survey = &entity->survey;
    LavDocuments having;
    LavTexts lacking;
    survey->records.selection.records = nest->records;
    LAV_TRY(find_lacking(job, survey, &having, &lacking));
    if (lacking.count && nest->lenient_records) {
        survey->records.selection.records = nest->lenient_records;
        LAV_TRY(find_lacking(job, survey, &having, &lacking));
    }
    if (lacking.count) {
        const char *own = lav_or_empty(condition_without(job->arena, survey->documents, lacking));
        entity->when = entity->when ? LAV_PHRASE(job->arena, "%s && %s", entity->when, own) : own;
    }
    survey->documents = having;
    return LAV_OK;
}
