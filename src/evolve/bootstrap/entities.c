/* From a lot to its entities: their documents, fields and columns. */
#include <inttypes.h>

#include "base/file.h"
#include "evolve/bootstrap/schema.h"
#include "evolve/wrap/maps.h"
#include "evolve/wrap/steps.h"

enum { SURVEYED_RECORDS = 10000000, MOST_COLUMNS = 1000, DEEPEST_NEST = 4 };

typedef struct {
    LavSchema *s;
    LavWrapJob job; /* with the lot's records, and errors that are held back */
    LavError *fault;
    const LavDocument *culprit;
    LAV_VEC(LavTexts) headers; /* the paths of each document */
} Reading;

#define ALARM(arena, entity, ...) LAV_PUSH(arena, &(entity)->alarms, LAV_PHRASE(arena, __VA_ARGS__))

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
        ALARM(job->arena, entity, "the reply has a next page, but no usual parameter gets it; complete its lav:paging");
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

/* Columns */

static LavSchemaColumn *add_column(LavArena *arena, LavEntity *entity, LavTexts name) {
    LavSchemaColumn *column = LAV_NEW(arena, LavSchemaColumn);
    if (!column || !lav_own_buf(arena, &column->hashes)) return NULL;
    column->name = name;
    return LAV_PUSH(arena, &entity->columns, column) ? column : NULL;
}

static void add_field(LavArena *arena, LavSchemaColumn *column, const char *path) {
    LavSampledField *field = lav_memdup(arena, &(LavSampledField){.path = path}, sizeof *field);
    if (column && field) LAV_PUSH(arena, &column->fields, field);
}

static LavTexts column_name(LavArena *arena, const LavEntity *entity, const char *path) {
    LavPathLanguage language = entity->survey.records.language;
    LavTexts name = {0}, steps = lav_path_names(arena, language, path);
    LAV_EACH (step, steps) name = lav_words_after(arena, name, lav_words(arena, step));
    if (language != LAV_PATHS_COLUMNS && lav_ends_with(path, "~"))
        LAV_PUSH(arena, &name, language == LAV_PATHS_XML ? "element" : "key");
    if (language == LAV_PATHS_XML && strcmp(path, ".") == 0) name = (LavTexts){0};
    if (!name.count) LAV_PUSH(arena, &name, "value");
    return name;
}

/* The column that other files of the series spell otherwise, as Last_Update and "Last Update"; or NULL. */
static LavSchemaColumn *respelt_column(const Reading *r, const LavEntity *entity, LavTexts name, const char *path) {
    if (entity->survey.records.language != LAV_PATHS_COLUMNS || r->headers.count < 2) return NULL;
    LAV_EACH (column, entity->columns) {
        bool is_same = lav_words_equal(column->name, name);
        for (size_t i = 0; is_same && i < r->headers.count; i++)
            LAV_EACH (field, column->fields)
                is_same &= !lav_texts_have(r->headers.items[i], lav_str(path)) ||
                           !lav_texts_have(r->headers.items[i], lav_str(field->path));
        if (is_same) return column;
    }
    return NULL;
}

static bool reads_in_any_case(const LavSchemaColumn *column, const char *path) {
    LAV_EACH (field, column->fields)
        if (lav_ascii_equal_in_any_case(lav_str(field->path), lav_str(path))) return true;
    return false;
}

static void add_columns(Reading *r, LavEntity *entity, LavTexts paths) {
    LavArena *arena = r->s->arena;
    LAV_EACH (path, paths) {
        LavTexts name = column_name(arena, entity, path);
        LavSchemaColumn *known = respelt_column(r, entity, name, path);
        if (entity->columns.count >= MOST_COLUMNS) {
            LAV_PUSH(arena, &entity->ignores, path);
        } else if (!known || !reads_in_any_case(known, path)) {
            add_field(arena, known ? known : add_column(arena, entity, name), path);
        }
    }
    if (entity->ignores.count)
        ALARM(arena, entity, "of its %zu fields only the first %d are read", paths.count, MOST_COLUMNS);
}

/* A nest belongs to the nearest record around it that has a key. */
static void inherit_key(LavArena *arena, LavEntity *entity) {
    LavEntity *owner = entity->parent;
    size_t depth = entity->depth;
    for (; owner && !lav_is_likely(owner->key_guess); owner = owner->parent) depth += owner->depth;
    LavReference *reference = owner ? LAV_NEW(arena, LavReference) : NULL;
    if (!owner) ALARM(arena, entity, "the records around these have no key, so no relation leads there");
    if (!reference) return;
    *reference = (LavReference){owner, .guess = {LAV_CERTAIN, "its records lie inside those"}};
    LAV_EACH (part, owner->key) {
        bool is_qualified = part->is_inherited || !part->fields.count || part->name.count > 1;
        LavSchemaColumn *column =
            add_column(arena, entity, is_qualified ? part->name : lav_words_after(arena, owner->subject, part->name));
        if (!column) return;
        column->is_inherited = true;
        LAV_EACH (field, part->fields)
            add_field(arena, column, lav_path_from_inside(arena, entity->survey.records.language, depth, field->path));
        LAV_PUSH(arena, &reference->columns, column);
    }
    LAV_PUSH(arena, &entity->references, reference);
}

static bool leads_on(LavTexts paths, const char *start) {
    LAV_EACH (path, paths)
        if (strcmp(path, start) != 0 && lav_path_is_within(path, lav_str(start))) return true;
    return false;
}

/* Drops those that are only the way to others, and those that no feature can hold. */
static void sift_columns(LavArena *arena, LavEntity *entity, LavTexts paths) {
    size_t kept = 0;
    LAV_EACH (column, entity->columns) {
        const char *path = lav_column_label(column);
        bool is_way = entity->survey.records.language != LAV_PATHS_COLUMNS && !column->filled && leads_on(paths, path);
        if (column->has_objects && column->filled)
            ALARM(arena, entity, "%s is an object in some records, so its %" PRIu64 " plain values are not read", path,
                  column->tally.values);
        if (is_way || column->has_objects) {
            LAV_PUSH(arena, &entity->ignores, path);
        } else {
            entity->columns.items[kept++] = column;
        }
    }
    entity->columns.count = kept;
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
    inherit_key(arena, entity);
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
    add_columns(r, entity, own);
    if (!entity->parent && entity->lot->files.count > 1) add_column(arena, entity, lav_words(arena, "file"));
    entity->is_partial = false;
    LAV_TRY(lav_read_rows(r->s, &r->job, entity, &r->culprit));
    entity->is_partial |= has_more_pages;
    if (entity->is_partial)
        ALARM(arena, entity, "only its first %" PRIu64 " rows were read, so its types may not hold for the rest",
              entity->rows);
    sift_columns(arena, entity, paths);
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
