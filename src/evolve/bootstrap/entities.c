/* From a lot to its entities: their documents, fields and columns. */
#include <inttypes.h>

#include "base/file.h"
#include "evolve/bootstrap/schema.h"
#include "evolve/wrap/maps.h"
#include "evolve/wrap/steps.h"

enum { SURVEYED_RECORDS = 10000000, DEEPEST_NEST = 4 };

typedef struct {
    LavSchema *s;
    LavWrapJob job; /* with the lot's records, and errors that are held back */
    LavError *fault;
    const LavDocument *culprit;
    LavHeaders headers;
} Reading;

/* Documents and fields */

static size_t count_file_steps(LavDocuments documents) {
    size_t common = lav_common_folder(documents), most = 1;
    LAV_EACH (document, documents) {
        size_t steps = 0;
        for (const char *c = document.location + common; *c; c++) steps += *c == '/';
        if (steps > most) most = steps;
    }
    return most;
}

static LavStatus find_documents(Reading *r, LavEntity *entity) {
    const LavWrapJob *job = &r->job;
    LavSiteSurvey *survey = &entity->survey;
    LAV_TRY(lav_lot_site(job, entity->lot, &survey->site));
    LAV_TRY(lav_survey_start(job, survey->site, NULL, survey, job->err));
    entity->file_steps = count_file_steps(survey->documents);
    if (!lav_site_has(job, &survey->site, LAV_SCHEME_HTTP)) return LAV_OK;
    LAV_TRY(lav_find_paging(job, &survey->site, &survey->records.selection, &survey->paged));
    survey->documents = survey->paged.documents;
    LAV_EACH (document, survey->documents)
        entity->is_partial |= document.parts && document.parts->count >= LAV_SAMPLED_PAGES;
    if (survey->paged.is_unclear)
        LAV_ALARM(r->s, entity, "the reply has a next page, but no usual parameter gets it; complete its lav:paging");
    return LAV_OK;
}

static LavStatus find_paths(Reading *r, LavSiteSurvey *survey, LavTexts *out) {
    const LavWrapJob *job = &r->job;
    const LavRecordsChoice *records = &survey->records;
    LavMap known = {0};
    if (records->language == LAV_PATHS_JSON) {
        LavSample start;
        r->culprit = survey->documents.items;
        LAV_TRY(lav_sample_take(job, (LavDocuments){survey->documents.items, 1, 1}, records->selection, records->paths,
                                LAV_GLANCED_RECORDS, &start));
        survey->maps = lav_find_maps(job->arena, &start);
        if (records->selection.records && lav_ends_with(records->selection.records, ".*"))
            LAV_PUSH(job->arena, out, "~");
    }
    LAV_EACH (document, survey->documents) {
        LavTexts paths;
        r->culprit = &survey->documents.items[document_index];
        LAV_TRY(lav_first_fields(job, r->culprit, records->selection,
                                 records->language == LAV_PATHS_COLUMNS ? 1 : SURVEYED_RECORDS, &paths, job->err));
        LAV_PUSH(job->arena, &r->headers, paths);
        if (survey->maps.count) paths = lav_fold_maps(job->arena, survey->maps, paths);
        LAV_EACH (path, paths) {
            if (!lav_map_get(&known, lav_str(path))) LAV_PUSH(job->arena, out, path);
            lav_map_put(job->arena, &known, lav_str(path), path);
        }
    }
    return lav_arena_status(job->arena, job->err);
}

/* Entities */

static LavEntity *new_entity(LavArena *arena, const LavLot *lot, LavTexts name) {
    LavEntity entity = {lot, .name = name, .subject = lav_words_singular(arena, name)};
    return lav_memdup(arena, &entity, sizeof entity);
}

static LavStatus read_entity(Reading *r, LavEntity *entity, LavTexts paths, unsigned level);

static LavStatus read_nest(Reading *r, LavEntity *parent, const LavNest *nest, unsigned level) {
    LavArena *arena = r->s->arena;
    LavPathLanguage language = parent->survey.records.language;
    LavEntity *entity = new_entity(arena, parent->lot, lav_words(arena, lav_path_leaf(arena, language, nest->path)));
    if (!entity) return lav_fail_nomem(r->job.err);
    entity->parent = parent, entity->depth = nest->depth;
    entity->survey = parent->survey;
    entity->when = parent->when, entity->file_steps = parent->file_steps;
    LAV_TRY(lav_locate_nest(&r->job, nest, entity));
    lav_inherit_key(r->s, entity);
    return read_entity(r, entity, nest->paths, level + 1);
}

/* Without a key its nests would belong to nothing, which outweighs the doubt. */
static void key_for_nests(LavArena *arena, LavEntity *entity) {
    if (!entity->key.count || lav_is_likely(entity->key_guess) || entity->is_partial) return;
    entity->key_guess =
        (LavGuess){LAV_LIKELY, LAV_PHRASE(arena, "%s; the lists inside need one", entity->key_guess.reason)};
}

static LavStatus read_entity(Reading *r, LavEntity *entity, LavTexts paths, unsigned level) {
    LavArena *arena = r->s->arena;
    LavNests nests = {0};
    LavTexts own = paths;
    bool has_more_pages = entity->is_partial;
    if (level < DEEPEST_NEST) LAV_TRY(lav_find_nests(&r->job, entity, &own, &nests));
    lav_add_columns(r->s, entity, own, r->headers);
    entity->is_partial = false;
    LAV_TRY(lav_read_rows(r->s, &r->job, entity, &r->culprit));
    entity->is_partial |= has_more_pages;
    if (entity->is_partial)
        LAV_ALARM(r->s, entity, "only its first %" PRIu64 " rows were read, so its types may not hold for the rest",
                  entity->rows);
    lav_sift_columns(r->s, entity, paths);
    lav_find_key(r->s, entity);
    if (nests.count) key_for_nests(arena, entity);
    if (entity->columns.count) LAV_PUSH(arena, &r->s->entities, entity);
    LAV_EACH (nest, nests) {
        LavStatus st = read_nest(r, entity, &nest, level);
        if (st != LAV_OK || lav_texts_have(entity->survey.maps, lav_str(nest.path)))
            lav_texts_add_new(arena, &entity->ignores, nest.path);
        LAV_TRY(lav_leave_out(r->s, LAV_PHRASE(arena, "%s, at %s", entity->lot->files.items[0].label, nest.records), st,
                              &r->fault));
    }
    return lav_arena_status(arena, r->job.err);
}

static LavStatus read_files(Reading *r, const LavLot *lot) {
    LavEntity *entity = new_entity(r->s->arena, lot, lot->name);
    LavTexts paths = {0};
    if (!entity) return lav_fail_nomem(r->job.err);
    LAV_TRY(find_documents(r, entity));
    LAV_TRY(find_paths(r, &entity->survey, &paths));
    return read_entity(r, entity, paths, 0);
}

/* The count of its files, if it is none of them. */
static size_t index_of_culprit(const Reading *r, const LavLot *lot) {
    if (lot->files.count == 1) return 0;
    LAV_EACH (file, lot->files) {
        const char *path, *culprit;
        if (r->culprit && lav_path_resolve(r->job.arena, file.location, &path, NULL) == LAV_OK &&
            lav_path_resolve(r->job.arena, r->culprit->location, &culprit, NULL) == LAV_OK && !strcmp(path, culprit))
            return file_index;
    }
    return lot->files.count;
}

LavStatus lav_read_lot(LavSchema *s, LavLot *lot) {
    while (lot->files.count) {
        Reading r = {s, .job = *s->job};
        r.job.err = &r.fault, r.job.given.records = lot->records, r.job.given.member = lot->files.items[0].member;
        LavStatus st = read_files(&r, lot);
        if (st == LAV_OK) return LAV_OK;
        if (s->lots.count == 1 && lot->files.count == 1 && r.fault) return lav_error_hand_over(s->job->err, &r.fault);
        size_t index = index_of_culprit(&r, lot);
        const char *label = index < lot->files.count
                                ? lot->files.items[index].label
                                : LAV_PHRASE(s->arena, "the files like %s", lot->files.items[0].label);
        if (lot->records && lot->language == LAV_PATHS_COLUMNS)
            label = LAV_PHRASE(s->arena, "%s, %s", label, lot->records);
        LAV_TRY(lav_leave_out(s, label, st, &r.fault));
        if (index == lot->files.count) return LAV_OK;
        LavLotFile *gone = &lot->files.items[index];
        memmove(gone, gone + 1, (--lot->files.count - index) * sizeof *gone);
    }
    return LAV_OK;
}
