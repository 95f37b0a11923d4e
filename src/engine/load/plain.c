/* A short cut from a field to its value, which nearly every cell of nearly every document takes. */
#include "engine/load/converter.h"
#include "term/native_short.h"
#include "term/number.h"

bool lav_slot_is_plain(const LavAttributeSlot *slot) {
    const LavAttribute *attribute = slot->attribute;
    if (!attribute->instance || attribute->field == LAV_NONE) return false;
    if (attribute->split.length || slot->cleans || attribute->expr || attribute->is_composed) return false;
    LavType type = slot->datatype.type;
    if (type == LAV_TYPE_INTEGER) return lav_is_xsd_integer(slot->datatype.iri);
    return type == LAV_TYPE_STRING || type == LAV_TYPE_DECIMAL || type == LAV_TYPE_DOUBLE;
}

/* False leaves it to the general way, and its messages. */
static bool read_plainly(const LavConverter *converter, LavAttributeSlot *slot, const LavField *field) {
    if (field->count != 1 || field->list || field->not_plain || field->is_faulty) return false;
    LavStr text = *field->values;
    if (!text.data) {
        slot->only_value.kind = LAV_VALUE_NULL;
    } else if (slot->datatype.type == LAV_TYPE_STRING) {
        slot->only_value = (LavValue){LAV_VALUE_TEXT, .bytes = text};
    } else {
        return !lav_doubts_number(converter, text) &&
               lav_native_read_short(text, slot->datatype.type, &slot->only_value);
    }
    return true;
}

bool lav_take_fields(LavConverter *converter, const LavRecord *record) {
    bool are_read = !converter->shares_texts;
    for (size_t i = 0; i < converter->wrapper->attributes.count; i++) {
        LavAttributeSlot *slot = &converter->slots[i];
        slot->is_read = slot->is_plain && read_plainly(converter, slot, &record->fields[slot->attribute->field]);
        if (slot->is_read) converter->values[i] = (LavValues){&slot->only_value, 1, false};
        if (slot->is_read && !converter->shares_texts) continue;
        slot->unreadable_before = slot->unreadable;
        lav_take_texts(converter, slot, record);
        are_read = false;
    }
    return are_read;
}
