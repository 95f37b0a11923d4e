#include "evolve/wrap/views.h"

#include "base/ascii.h"
#include "evolve/wrap/steps.h"

enum { LONGEST_TUPLE = 8, MOST_KINDS = 24, MOST_VIEWS = 200 };

#define EVERY "[*]"

typedef struct {
    LavArena *arena;
    LavSample *sample;
    LavPathLanguage language;
    size_t room;
} Viewer;

/* NULL if it is there already. */
static LavSampledField *add_view(Viewer *v, const LavSampledField *origin, const char *path) {
    LAV_EACH (field, v->sample->fields)
        if (strcmp(field->path, path) == 0) return NULL;
    LavSampledField *view = v->room ? lav_memdup(v->arena, origin, sizeof *origin) : NULL;
    if (!view || !(view->cells = LAV_NEW_ARRAY(v->arena, LavField, v->sample->rows))) return NULL;
    view->path = path;
    view->origin = origin;
    view->is_list = false;
    v->room--;
    return LAV_PUSH(v->arena, &v->sample->fields, view) ? view : NULL;
}

static LavField member(LavField cell, size_t index) {
    cell.values += index;
    cell.count = 1;
    cell.list = false;
    return cell;
}

/* With `selector` in place of its only wildcard, or at its end. NULL if it has several. */
static const char *selecting(LavArena *arena, const char *path, const char *selector) {
    const char *every = strstr(path, EVERY);
    if (strchr(path, '*') != (every ? every + 1 : NULL) || (every && strchr(every + strlen(EVERY), '*'))) return NULL;
    return every ? lav_format(arena, "%.*s%s%s", (int)(every - path), path, selector, every + strlen(EVERY))
                 : lav_format(arena, "%s%s", path, selector);
}

/* Lists of one length */

static void add_positions(Viewer *v, const LavSampledField *field) {
    size_t length = 0;
    for (size_t row = 0; row < v->sample->rows; row++) {
        size_t count = field->cells[row].list || field->cells[row].count > 1 ? field->cells[row].count : 0;
        if (count && length && count != length) return;
        if (count) length = count;
    }
    for (size_t i = 0; length > 1 && length <= LONGEST_TUPLE && i < length; i++) {
        const char *index = LAV_PHRASE(v->arena, "[%zu]", i + (v->language == LAV_PATHS_XML));
        const char *path = selecting(v->arena, field->path, index);
        if (path && v->language == LAV_PATHS_XML && strpbrk(field->path, "/@"))
            path = lav_format(v->arena, "(%s)%s", field->path, index);
        LavSampledField *view = path ? add_view(v, field, path) : NULL;
        if (view) view->is_position = true;
        for (size_t row = 0; view && row < v->sample->rows; row++)
            if (field->cells[row].count == length) view->cells[row] = member(field->cells[row], i);
    }
}

/* Members that say their kind */

static size_t find_member(const LavField *cell, LavStr kind) {
    size_t i = 0;
    while (i < cell->count && !(cell->values[i].data && lav_str_equal(cell->values[i], kind))) i++;
    return i;
}

/* None unless they are a few words, and no list has one twice. */
static LavTexts kinds_in(const Viewer *v, const LavSampledField *field) {
    LavTexts kinds = {0};
    size_t values = 0;
    bool has_several = false;
    for (size_t row = 0; row < v->sample->rows; row++) {
        const LavField *cell = &field->cells[row];
        has_several |= cell->count > 1;
        for (size_t i = 0; i < cell->count; i++, values++) {
            const char *kind = cell->values[i].data;
            if (!kind || cell->naturals != LAV_NATURAL_STRING ||
                strpbrk(kind, strchr(kind, '\'') ? "\"\\\n\r\t" : "\\\n\r\t") ||
                find_member(cell, cell->values[i]) < i || kinds.count > MOST_KINDS)
                return (LavTexts){0};
            lav_texts_add_new(v->arena, &kinds, kind);
        }
    }
    return has_several && 2 * kinds.count <= values ? kinds : (LavTexts){0};
}

static void add_kinds(Viewer *v, const LavSampledField *label, size_t surveyed) {
    const char *every = strstr(label->path, EVERY "."), *name = every ? every + strlen(EVERY ".") : "";
    for (const char *at = name; *at; at++)
        if (!lav_ascii_is_letter(*at) && *at != '_') return;
    LavTexts kinds = *name ? kinds_in(v, label) : (LavTexts){0};
    LAV_EACH (kind, kinds) {
        for (size_t i = 0; i < surveyed; i++) {
            const LavSampledField *field = v->sample->fields.items[i];
            if (field == label || strncmp(field->path, label->path, (size_t)(name - label->path)) != 0) continue;
            const char *path =
                selecting(v->arena, field->path,
                          LAV_PHRASE(v->arena, strchr(kind, '\'') ? "[?@.%s==\"%s\"]" : "[?@.%s=='%s']", name, kind));
            LavSampledField *view = path ? add_view(v, field, path) : NULL;
            for (size_t row = 0; view && row < v->sample->rows; row++) {
                size_t at = find_member(&label->cells[row], lav_str(kind));
                if (at < label->cells[row].count && field->cells[row].count == label->cells[row].count)
                    view->cells[row] = member(field->cells[row], at);
            }
        }
    }
}

/* Earlier paths */

static bool have_same_names(const Viewer *v, const char *a, const char *b) {
    LavTexts one = lav_path_names(v->arena, v->language, a), other = lav_path_names(v->arena, v->language, b);
    if (one.count != other.count || !one.count || lav_ascii_is_one_of(*a, "$^/.")) return false;
    LAV_EACH (name, one) {
        LavStr ours = lav_str_trim(lav_str(name)), theirs = lav_str_trim(lav_str(other.items[name_index]));
        if (!(v->language == LAV_PATHS_COLUMNS ? lav_ascii_equal_in_any_case : lav_str_equal)(ours, theirs))
            return false;
    }
    return lav_ends_with(a, "~") == lav_ends_with(b, "~");
}

void lav_add_views(LavArena *arena, LavSiteSurvey *survey) {
    Viewer v = {arena, &survey->sample, survey->records.language, MOST_VIEWS};
    size_t surveyed = v.sample->fields.count;
    LAV_EACH (field, v.sample->fields) {
        if (!lav_texts_have(survey->borrowed, lav_str(field->path))) continue;
        LAV_EACH (other, v.sample->fields)
            if (!lav_texts_have(survey->borrowed, lav_str(other->path)) &&
                have_same_names(&v, field->path, other->path))
                field->origin = other;
    }
    for (size_t i = 0; i < surveyed; i++) {
        const LavSampledField *field = v.sample->fields.items[i];
        if (field->origin || !field->is_list || v.language == LAV_PATHS_COLUMNS) continue;
        add_positions(&v, field);
        if (v.language == LAV_PATHS_JSON) add_kinds(&v, field, surveyed);
    }
}

bool lav_is_whole_field(const LavSample *sample, const LavSampledField *field) {
    for (size_t row = 0; field->origin && row < sample->rows; row++)
        if (field->cells[row].count != field->origin->cells[row].count) return false;
    return true;
}
