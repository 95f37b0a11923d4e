#include "evolve/wrap/describe.h"

#include "engine/load/converter.h"
#include "profile/reading.h"
#include "sketch/hash_set.h"
#include "term/date_format.h"

/* The type of the family that holds all its values under one convention, or else none. */
static LavType type_in(LavArena *scratch, const LavSample *sample, const LavSampledField *field, LavTypeFamily family) {
    LavConventions possible = LAV_ANY_CONVENTION;
    LavType types[LAV_CONVENTIONS] = {LAV_TYPE_NONE};
    for (size_t row = 0; row < sample->rows && possible; row++) {
        const LavField *cell = &field->cells[row];
        for (size_t i = 0; i < cell->count; i++) {
            if (!cell->values[i].data) continue;
            LavMeanings meanings = lav_meanings(scratch, family, cell->values[i], possible, lav_field_is_typed(cell));
            possible = meanings.valid;
            for (unsigned c = 0; c < LAV_CONVENTIONS; c++)
                if (possible >> c & 1 && meanings.under[c].type > types[c]) types[c] = meanings.under[c].type;
        }
    }
    return possible ? types[__builtin_ctz(possible)] : LAV_TYPE_NONE;
}

static bool has_time(LavTexts formats) {
    LAV_EACH (format, formats)
        if (strstr(format, "%M")) return true;
    return false;
}

LavFieldKind lav_kind_of_field(LavArena *arena, const LavSample *sample, const LavSampledField *field) {
    LavFieldKind kind = {.is_unique = sample->rows > 1 && field->filled == sample->records && !field->is_list};
    LavHashSet seen = {0};
    for (size_t row = 0; row < sample->rows; row++) {
        const LavField *cell = &field->cells[row];
        for (size_t i = 0; i < cell->count && !kind.example.data; i++) kind.example = cell->values[i];
        if (kind.is_unique) kind.is_unique = lav_hash_set_add(arena, &seen, lav_hash(0, lav_only_value(cell)));
    }
    for (LavTypeFamily family = 0; family < LAV_FAMILIES && kind.example.data && !kind.type; family++)
        kind.type = type_in(arena, sample, field, family);
    if (kind.example.data && !lav_type_is_numeric(kind.type)) kind.formats = lav_date_formats_of(arena, sample, field);
    if (kind.example.data && !kind.type)
        kind.type = !kind.formats.count               ? LAV_TYPE_STRING
                    : has_time(kind.formats.items[0]) ? LAV_TYPE_DATE_TIME
                                                      : LAV_TYPE_DATE;
    return kind;
}

const char *lav_describe_field(LavArena *arena, const LavSample *sample, const LavSampledField *field) {
    LavFieldKind kind = lav_kind_of_field(arena, sample, field);
    LavBuf text = {0};
    if (!kind.type) return "always empty";
    lav_buf_printf(&text, "%s%s", field->is_list ? "a list of " : "", lav_local_name(lav_datatype_of(kind.type).iri));
    LAV_EACH (formats, kind.formats)
        LAV_EACH (format, formats)
            lav_buf_printf(&text, " %s \"%s\"", format_index ? "and" : formats_index ? "or" : "as", format);
    if (kind.is_unique) lav_buf_puts(&text, ", unique");
    if (field->filled < sample->records)
        lav_buf_printf(&text, ", in %llu of %llu records", (unsigned long long)field->filled,
                       (unsigned long long)sample->records);
    lav_buf_printf(&text, ", such as \"%s\"", lav_sample(arena, kind.example));
    return lav_or_empty(lav_buf_finish(&text, arena));
}
