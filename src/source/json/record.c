#include "source/json/record.h"

typedef struct {
    LavJsonTokens *tokens;
    LavArena *arena;
    uint64_t position; /* of `value` */
    LavJsonValue *value;
} Scout;

typedef struct LavJsonOrigin {
    bool is_document;
    unsigned outward;
    LavJsonShape shape;
    LavJsonValue *value; /* for the current record; NULL if it isn't inside so many objects */
    Scout *scouts[LAV_JSON_DEEPEST + 1];
} Origin;

static Origin *origin_of(LavArena *arena, LavJsonFields *fields, const LavJsonPath *path) {
    LAV_EACH (known, fields->origins)
        if (known->is_document == path->from_document && known->outward == path->outward) return known;
    Origin *origin = LAV_NEW(arena, Origin);
    if (!origin || !LAV_PUSH(arena, &fields->origins, origin)) return NULL;
    origin->is_document = path->from_document;
    origin->outward = path->outward;
    return origin;
}

LavStatus lav_json_fields_compile(LavArena *arena, const LavSelection *selection, LavJsonFields *out, LavError **err) {
    LavStatus status = LAV_OK;
    *out = (LavJsonFields){.scratch = lav_inner_arena(arena)};
    origin_of(arena, out, &(LavJsonPath){0});
    LAV_EACH (written, selection->fields) {
        LavJsonField field = {0};
        LavStatus parsed = lav_json_path_parse(arena, written.path, written.where, &field.path, err);
        if (parsed != LAV_OK) status = parsed;
        if (parsed != LAV_OK || !(field.origin = origin_of(arena, out, &field.path))) continue;
        lav_json_shape_add(arena, &field.origin->shape, &field.path);
        LAV_PUSH(arena, &out->fields, field);
    }
    return status == LAV_OK ? lav_arena_status(arena, err) : status;
}

static LavStatus open_scout(LavScan *scan, Scout **out) {
    LavInput *input = NULL;
    Scout *scout = *out = LAV_NEW(scan->arena, Scout);
    if (!scout || !(scout->arena = lav_inner_arena(scan->arena))) return lav_fail_nomem(scan->err);
    LAV_TRY(lav_input_open(scan->arena, scan->document, scan->monitor, &input, scan->err));
    return lav_json_open(scan, input, &scout->tokens);
}

/* Sets the origin's value to the one that starts at `position`. */
static LavStatus scout_ahead(LavScan *scan, Origin *origin, unsigned level, uint64_t position) {
    if (!origin->scouts[level]) LAV_TRY(open_scout(scan, &origin->scouts[level]));
    Scout *scout = origin->scouts[level];
    if (scout->position != position) {
        while (scout->tokens->position < position) LAV_TRY(lav_json_advance(scout->tokens));
        lav_arena_reset(scout->arena);
        LAV_TRY(lav_json_build(scout->arena, scout->tokens, &origin->shape, &scout->value));
        scout->position = position;
    }
    origin->value = scout->value;
    return LAV_OK;
}

static LavStatus find_origin(LavScan *scan, Origin *origin, const LavJsonSurroundings *around) {
    origin->value = NULL;
    if (origin->is_document) return scout_ahead(scan, origin, 0, around->document);
    if (origin->outward > around->object_count) return LAV_OK;
    unsigned level = around->object_count - origin->outward;
    return scout_ahead(scan, origin, level, around->objects[level]);
}

LavStatus lav_json_emit(LavJsonFields *fields, LavJsonTokens *tokens, const LavJsonSurroundings *around, bool stay) {
    LavScan *scan = tokens->scan;
    Origin *record = fields->origins.items[0];
    unsigned line = lav_json_line(tokens);
    if (scan->purpose == LAV_SCAN_SURVEY) record->shape.whole = true;
    lav_arena_reset(fields->scratch);
    LAV_TRY(stay ? scout_ahead(scan, record, around->depth, tokens->position)
                 : lav_json_build(fields->scratch, tokens, &record->shape, &record->value));
    for (size_t i = 1; i < fields->origins.count; i++) LAV_TRY(find_origin(scan, fields->origins.items[i], around));

    for (size_t i = 0; i < fields->fields.count; i++) {
        const LavJsonField *field = &fields->fields.items[i];
        LavGather gather = {.arena = fields->scratch};
        if (field->origin->value) lav_json_select(field->origin->value, &field->path, &gather);
        lav_scan_set_field(scan, i, &gather);
    }
    LAV_TRY(lav_arena_status(fields->scratch, scan->err));
    if (scan->purpose == LAV_SCAN_SURVEY) lav_json_survey(scan, record->value);
    return lav_scan_emit(scan, line);
}
