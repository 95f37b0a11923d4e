/* An entity's columns: one for each field, for the key of the record around it, and for the name of its file. */
#include <inttypes.h>

#include "evolve/bootstrap/schema.h"
#include "evolve/wrap/steps.h"

enum { MOST_COLUMNS = 1000, LONGEST_TUPLE = 6 };

#define TUPLES "coordinates coords latlng latlon lnglat lonlat location loc position point center bbox bounds range rgb"

static LavSchemaColumn *add_column(LavArena *arena, LavEntity *entity, LavTexts name) {
    LavSchemaColumn *column = LAV_NEW(arena, LavSchemaColumn);
    if (!column || !lav_own_buf(arena, &column->hashes)) return NULL;
    column->name = column->sense = name;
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
    if (lav_ends_with(path, "#") && !lav_names_identifier(name)) LAV_PUSH(arena, &name, "no");
    if (language == LAV_PATHS_XML && strcmp(path, ".") == 0) name = (LavTexts){0};
    if (!name.count) LAV_PUSH(arena, &name, "value");
    return name;
}

/* The column that other files of the series spell otherwise, as Last_Update and "Last Update"; or NULL. */
static LavSchemaColumn *respelt_column(LavHeaders headers, const LavEntity *entity, LavTexts name, const char *path) {
    if (entity->survey.records.language != LAV_PATHS_COLUMNS || headers.count < 2) return NULL;
    LAV_EACH (column, entity->columns) {
        bool is_same = lav_words_equal(column->name, name);
        for (size_t i = 0; is_same && i < headers.count; i++)
            LAV_EACH (field, column->fields)
                is_same &= !lav_texts_have(headers.items[i], lav_str(path)) ||
                           !lav_texts_have(headers.items[i], lav_str(field->path));
        if (is_same) return column;
    }
    return NULL;
}

static bool reads_in_any_case(const LavSchemaColumn *column, const char *path) {
    LAV_EACH (field, column->fields)
        if (lav_ascii_equal_in_any_case(lav_str(field->path), lav_str(path))) return true;
    return false;
}

void lav_add_columns(const LavSchema *s, LavEntity *entity, LavTexts paths, LavHeaders headers) {
    LavArena *arena = s->arena;
    LAV_EACH (path, paths) {
        LavTexts name = column_name(arena, entity, path);
        LavSchemaColumn *column = respelt_column(headers, entity, name, path);
        if (entity->columns.count >= MOST_COLUMNS) {
            LAV_PUSH(arena, &entity->ignores, path);
        } else if (!column || !reads_in_any_case(column, path)) {
            if (!column && (column = add_column(arena, entity, name)))
                column->sense = lav_sense_of(s, entity, name, path);
            add_field(arena, column, path);
        }
    }
    if (entity->ignores.count)
        LAV_ALARM(s, entity, "of its %zu fields only the first %d are read", paths.count, MOST_COLUMNS);
    if (!entity->parent && entity->lot->files.count > 1) add_column(arena, entity, lav_words(arena, "file"));
}

void lav_inherit_key(const LavSchema *s, LavEntity *entity) {
    LavArena *arena = s->arena;
    LavEntity *owner = entity->parent;
    size_t depth = entity->depth;
    for (; owner && !lav_is_likely(owner->key_guess); owner = owner->parent) depth += owner->depth;
    LavReference *reference = owner ? LAV_NEW(arena, LavReference) : NULL;
    if (owner != entity->parent)
        LAV_ALARM(s, entity, "the records around these have no key, so no relation leads there");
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

/* Numbers whose places have a meaning, which the values of one feature would not keep. */
static bool is_tuple(const LavEntity *entity, const LavSchemaColumn *column) {
    return entity->survey.records.language == LAV_PATHS_JSON && lav_type_is_numeric(column->verdict.type) &&
           column->most > 1 && column->most == column->fewest && column->most <= LONGEST_TUPLE &&
           lav_word_is_in(lav_last_word(column->name), TUPLES) && !strpbrk(lav_column_label(column), "*:");
}

static void add_places(LavArena *arena, LavEntity *entity, const LavSchemaColumn *tuple) {
    for (size_t i = 0; i < tuple->most; i++) {
        LavTexts place = lav_words(arena, LAV_PHRASE(arena, "%zu", i + 1));
        LavSchemaColumn *column = add_column(arena, entity, lav_words_after(arena, tuple->name, place));
        add_field(arena, column, LAV_PHRASE(arena, "%s[%zu]", lav_column_label(tuple), i));
        if (!column || !column->fields.count) return;
        column->filled = column->fields.items[0]->present = tuple->filled;
        column->verdict = tuple->verdict, column->lacks_hashes = true;
    }
}

/* Whether they are parts of the members of one list, which did not become a nest. */
static bool are_parted(const LavEntity *entity, const LavSchemaColumn *a, const LavSchemaColumn *b) {
    bool is_xml = entity->survey.records.language == LAV_PATHS_XML;
    const char *path = lav_column_label(a), *end = strrchr(path, is_xml ? '/' : ']');
    if (!a->is_list || !b->is_list || !end || (is_xml && entity->rows <= LAV_SEARCHED_RECORDS)) return false;
    return strncmp(path, lav_column_label(b), (size_t)(end - path) + 1) == 0;
}

static void warn_of_lists(const LavSchema *s, LavEntity *entity) {
    bool was_parted = false;
    LAV_EACH (column, entity->columns) {
        const LavSchemaColumn *before = column_index ? entity->columns.items[column_index - 1] : NULL;
        const char *path = lav_column_label(column);
        bool is_parted = before && are_parted(entity, before, column);
        if (is_parted && !was_parted)
            LAV_ALARM(s, entity, "%s and %s are lists of their own, which don't keep what goes with what",
                      lav_column_label(before), path);
        if (column->has_repeats) LAV_ALARM(s, entity, "a value that comes twice in one list of %s counts once", path);
        was_parted = is_parted;
    }
}

/* Drops those that are only the way to others, and those that no feature can hold. */
void lav_sift_columns(const LavSchema *s, LavEntity *entity, LavTexts paths) {
    LavSchemaColumns all = entity->columns;
    entity->columns = (LavSchemaColumns){0};
    LAV_EACH (column, all) {
        const char *path = lav_column_label(column);
        bool is_way = entity->survey.records.language != LAV_PATHS_COLUMNS && !column->filled && leads_on(paths, path);
        if (column->has_objects && column->filled)
            LAV_ALARM(s, entity, "%s is an object in some records, so its plain values (%" PRIu64 ") are not read",
                      path, column->tally.values);
        if (is_way || column->has_objects) {
            LAV_PUSH(s->arena, &entity->ignores, path);
        } else if (is_tuple(entity, column)) {
            add_places(s->arena, entity, column);
        } else {
            LAV_PUSH(s->arena, &entity->columns, column);
        }
    }
    warn_of_lists(s, entity);
}
