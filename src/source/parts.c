#include "source/parts.h"

#include "base/ascii.h"

/* Placeholders */

LavStr lav_placeholder_at(const char *text) {
    if (*text != '{') return (LavStr){0};
    LavStr name = {text + 1 + (text[1] == '+'), 0};
    for (char c; lav_ascii_is_alphanumeric(c = name.data[name.length]) || lav_ascii_is_one_of(c, "_-.") || c & 0x80;)
        name.length++;
    return name.length && name.data[name.length] == '}' ? name : (LavStr){0};
}

LavStr lav_placeholder_path(const char *path) {
    LavStr name = lav_placeholder_at(path);
    return name.data && !name.data[name.length + 1] ? name : (LavStr){0};
}

const LavArgument *lav_argument_named(LavArguments arguments, LavStr name) {
    LAV_EACH (argument, arguments)
        if (lav_str_is(name, argument.name)) return &arguments.items[argument_index];
    return NULL;
}

static const LavArgument *argument_at(LavArguments arguments, const char *path) {
    return arguments.count ? lav_argument_named(arguments, lav_placeholder_path(path)) : NULL;
}

LavSelection lav_selection_within(LavArena *arena, const LavSelection *selection, LavArguments arguments) {
    LavSelection within = *selection;
    within.fields = (LavFieldPaths){0};
    LAV_EACH (field, selection->fields)
        if (!argument_at(arguments, field.path)) LAV_PUSH(arena, &within.fields, field);
    return within;
}

/* Probing */

static bool found_all(const LavSelection *selection, const LavProbe *probe, bool count_optional) {
    LAV_EACH (field, selection->fields)
        if (!probe->found[field_index] && (count_optional || !field.optional)) return false;
    return true;
}

/* Every part must have the records path. A field counts if any has it. */
LavStatus lav_parts_probe(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                          bool count_optional, const LavMonitor *monitor, LavProbe *out, LavError **err) {
    *out = (LavProbe){.has_records_path = true, .found = LAV_NEW_ARRAY(arena, bool, selection->fields.count)};
    if (!out->found) return lav_fail_nomem(err);
    LAV_EACH (part, *document->parts) {
        LavSelection within = lav_selection_within(arena, selection, part.arguments);
        /* With nothing left to wait for, the first record is enough. */
        bool is_settled = found_all(selection, out, count_optional);
        for (size_t i = 0; is_settled && i < within.fields.count; i++) within.fields.items[i].optional = true;
        LavProbe probe;
        LAV_TRY(lav_arena_status(arena, err));
        LAV_TRY(lav_source_probe(arena, &part, &within, count_optional && !is_settled, monitor, &probe, err));
        if (probe.header != LAV_HEADER_BLANK) out->language = probe.language;
        out->is_database = probe.is_database;
        out->has_records |= probe.has_records;
        out->has_records_path = probe.has_records_path;
        if (!probe.has_records_path) {
            const char *lacks = probe.lacks ? probe.lacks : selection->records;
            out->lacks = part_index && lacks ? lav_format(arena, "%s (in %s)", lacks, part.location) : lacks;
            break;
        }
        const bool *found = probe.found;
        LAV_EACH (field, selection->fields)
            out->found[field_index] |= argument_at(part.arguments, field.path) || *found++;
    }
    return LAV_OK;
}

LavStatus lav_parts_fields(LavArena *arena, const LavDocument *document, const LavSelection *selection, bool exhaustive,
                           const LavMonitor *monitor, LavTexts *out, LavError **err) {
    *out = (LavTexts){0};
    LAV_EACH (part, *document->parts) {
        LavSelection within = lav_selection_within(arena, selection, part.arguments);
        LavTexts paths;
        LAV_TRY(exhaustive ? lav_source_all_fields(arena, &part, &within, monitor, &paths, err)
                           : lav_source_unread_fields(arena, &part, &within, &paths, err));
        LAV_EACH (path, paths) lav_texts_add_new(arena, out, path);
        if (!exhaustive && out->count) break;
    }
    return lav_arena_status(arena, err);
}

/* Reading */

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavRecordSink *outer;
    const LavSelection *selection;
    LavField *fields;
    const LavDocument *part;
    uint64_t bytes_before;
} Splicer;

static LavStatus take_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    const Splicer *splicer = (const Splicer *)sink;
    const LavField *read = record->fields;
    LAV_EACH (field, splicer->selection->fields) {
        const LavArgument *argument = argument_at(splicer->part->arguments, field.path);
        splicer->fields[field_index] = !argument
                                           ? *read++
                                           : (LavField){.values = &argument->value,
                                                        .count = 1,
                                                        .naturals = argument->is_number ? LAV_NATURAL_DECIMAL : 0};
    }
    LavRecord spliced = {splicer->fields, record->line, splicer->bytes_before + record->offset, splicer->part,
                         record->suggests_commas};
    return splicer->outer->take(splicer->outer, &spliced, err);
}

static LavStatus read_parts(LavArena *arena, const LavDocuments *parts, Splicer *splicer, LavError **err) {
    if (!parts->count) return LAV_OK;
    LavSelection within = lav_selection_within(arena, splicer->selection, parts->items[0].arguments);
    splicer->fields = LAV_NEW_ARRAY(arena, LavField, splicer->selection->fields.count);
    LAV_TRY(lav_arena_status(arena, err));
    for (splicer->part = parts->items; splicer->part < parts->items + parts->count; splicer->part++) {
        LAV_TRY(lav_source_read(splicer->part, &within, &splicer->sink, err));
        splicer->bytes_before += splicer->part->size;
    }
    return LAV_OK;
}

LavStatus lav_parts_read(const LavDocument *document, const LavSelection *selection, LavRecordSink *sink,
                         LavError **err) {
    Splicer splicer = {{take_record, sink->monitor}, sink, selection, NULL, NULL, 0};
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? read_parts(arena, document->parts, &splicer, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}
