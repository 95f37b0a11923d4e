#include "evolve/release/paths.h"

#include "base/file.h"
#include "evolve/wrap/steps.h"
#include "source/reader.h"

const char *lav_format_told(const LavWrapper *wrapper) {
    const char *name = wrapper->rdf ? "rdf" : wrapper->selection.format;
    if (name || !wrapper->locations.count) return name;
    const char *extension = lav_path_extension(wrapper->locations.items[0].text);
    const LavReader *reader = *extension ? lav_reader_named(extension + 1) : NULL;
    return reader ? reader->names[0] : NULL;
}

/* What stands between the steps of its paths; zero in a table. */
static char step_mark(const LavWrapper *wrapper) {
    const char *format = lav_format_told(wrapper), *records = wrapper->selection.records;
    const LavReader *reader = format ? lav_reader_named(format) : NULL;
    bool is_xml = reader ? reader == &lav_reader_xml : records && *records == '/';
    if (reader && reader->has_columns) return '\0';
    return (char)(is_xml ? '/' : '.');
}

static bool is_subscript(const char *at) {
    return at[0] == '[' && at[1] != '\'' && at[1] != '"';
}

LavFieldPlace lav_field_place(const LavWrapper *wrapper, const char *path) {
    LavFieldPlace place = {.parent = {path, 0}, .name = lav_str(path)};
    char mark = step_mark(wrapper);
    size_t brackets = 0;
    for (const char *at = path; mark && *at; at++) {
        bool starts_step = !brackets && at > path && (*at == mark || (*at == '[' && !is_subscript(at)));
        if (starts_step) {
            place.parent.length = (size_t)(at - path);
            place.name = lav_str(at + (*at == mark));
            place.depth++;
        }
        if (!brackets && is_subscript(at) && at > place.name.data && !place.name.data[place.name.length])
            place.name.length = (size_t)(at - place.name.data);
        place.is_list |= !brackets && lav_starts_with(at, "[*]");
        brackets += *at == '[';
        brackets -= brackets && *at == ']';
    }
    return place;
}

bool lav_fields_hold(LavTexts fields, const char *path) {
    LAV_EACH (field, fields)
        if (lav_path_is_within(path, lav_str(field))) return true;
    return false;
}

static void add_path(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute, LavTexts *paths) {
    const char *path = lav_path_read_by(wrapper, attribute);
    if (path) lav_texts_add_new(arena, paths, path);
}

LavTexts lav_attribute_inputs(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute) {
    LavTexts paths = {0};
    LavVars read = {0};
    if (!attribute->expr || lav_expr_reads(attribute->expr, LAV_VAR_VALUE)) add_path(arena, wrapper, attribute, &paths);
    if (attribute->expr) lav_expr_vars(arena, attribute->expr, &read);
    LAV_EACH (var, read)
        if (var >= LAV_VAR_ATTRIBUTES)
            add_path(arena, wrapper, wrapper->attributes.items[var - LAV_VAR_ATTRIBUTES], &paths);
    return paths;
}
