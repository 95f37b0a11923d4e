#include "source/stream/event.h"

#include "base/map.h"
#include "base/suggest.h"
#include "term/cursor.h"

uint64_t lav_event_identity(const LavEvent *event) {
    return lav_hash_number(lav_hash_number(event->stream_hash, event->place.unit), event->place.offset);
}

LavStatus lav_field_names(LavArena *arena, const char *option, const char *list, LavFieldNames *out, LavError **err) {
    *out = (LavFieldNames){0};
    if (!list) return LAV_OK;
    LavStr rest = lav_str(list);
    do {
        LavStr name = lav_str_trim(lav_take_until(&rest, ","));
        lav_take_text(&name, LAV_STR("$."));
        if (!name.length)
            return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give the names of fields, with commas between.",
                            "%s cannot be \"%s\"", option, list);
        LAV_PUSH(arena, out, lav_str_copy(arena, name));
    } while (lav_take_char(&rest, ','));
    return lav_arena_status(arena, err);
}

bool lav_event_field_is(const LavEvent *event, const LavEventField *field, LavStr name) {
    return lav_str_equal(field->name, name) || (event->is_csv && lav_ascii_equal_in_any_case(field->name, name));
}

const LavEventField *lav_event_value(const LavEvent *event, LavFieldNames names) {
    LAV_EACH (name, names) {
        for (size_t i = event->fields.count; i--;) {
            const LavEventField *field = &event->fields.items[i];
            if (field->name.length != name.length || !lav_event_field_is(event, field, name)) continue;
            if (field->text.data && !field->is_listed) return field;
            break;
        }
    }
    return NULL;
}

const char *lav_event_advice(LavArena *arena, const LavEvent *event, LavStr wanted) {
    enum { MOST_KEPT = 200, MOST_SHOWN = 12 };
    LavTexts names = {0};
    LAV_EACH (field, event->fields) {
        if (lav_event_field_is(event, &field, wanted)) return NULL;
        if (names.count < MOST_KEPT && !lav_texts_have(names, field.name))
            LAV_PUSH(arena, &names, LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(field.name)));
    }
    return lav_advise_name(arena, LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(wanted)), names, MOST_SHOWN);
}

const char *lav_quotation(LavArena *arena, LavStr value) {
    enum { LONGEST = 40 };
    if (value.length <= LONGEST) return LAV_PHRASE(arena, "\"%.*s\"", LAV_STR_ARGS(value));
    for (value.length = LONGEST; lav_is_continuation(value.data[value.length]);) value.length--;
    return LAV_PHRASE(arena, "\"%.*s...\"", LAV_STR_ARGS(value));
}
