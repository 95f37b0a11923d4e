#include "base/ascii.h"
#include "base/compose.h"
#include "catalog/frozen.h"
#include "engine/load/converter.h"
#include "term/cursor.h"
#include "term/moment.h"

enum { SAMPLE_BYTES = 60 };

static const LavStr no_text;

/* Unreadable values */

bool lav_tally(const LavConverter *converter, LavAttributeSlot *slot, size_t count) {
    bool first = slot->unreadable == 0 && count > 0;
    if (first) slot->where = converter->where;
    slot->unreadable += count;
    return first;
}

const char *lav_sample(LavArena *arena, LavStr text) {
    size_t length = text.length < SAMPLE_BYTES ? text.length : SAMPLE_BYTES;
    while (length > 0 && length < text.length && lav_is_continuation(text.data[length])) length--;
    char *copy = lav_format(arena, "%.*s%s", (int)length, length ? text.data : "", length < text.length ? "…" : "");
    for (char *c = copy; c && *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7F') *c = ' ';
    return copy ? copy : "";
}

static void refuse(const LavConverter *converter, LavAttributeSlot *slot, LavRefusal refusal) {
    if (lav_tally(converter, slot, 1))
        LAV_DESCRIBE(slot, "\"%s\" is not %s", lav_sample(converter->scratch, refusal.text), refusal.expected);
}

void lav_converter_refuse(LavConverter *converter, size_t attribute, LavRefusal refusal) {
    refuse(converter, &converter->slots[attribute], refusal);
}

void lav_describe_lengths(LavAttributeSlot *slot, const LavAttributeSlot *one, size_t count,
                          const LavAttributeSlot *other, size_t other_count) {
    LAV_DESCRIBE(slot, "the lists %s and %s have %zu and %zu members, so they can't be paired", one->attribute->name,
                 other->attribute->name, count, other_count);
}

bool lav_can_combine(const LavConverter *converter, LavAttributeSlot *slot, size_t count) {
    if (count == SIZE_MAX && lav_tally(converter, slot, 1))
        LAV_DESCRIBE(slot, "its lists have over %d combinations", LAV_MOST_COMBINATIONS);
    return count != SIZE_MAX;
}

void lav_converter_unpair(LavConverter *converter, size_t attribute, size_t key) {
    LavAttributeSlot *slot = &converter->slots[attribute];
    LavValues *values = &converter->values[attribute];
    size_t lost = 0;
    for (size_t i = 0; i < values->count; i++) lost += values->items[i].kind != LAV_VALUE_NULL;
    if (lav_tally(converter, slot, lost))
        lav_describe_lengths(slot, slot, values->count, &converter->slots[key], converter->values[key].count);
    values->items[0].kind = LAV_VALUE_NULL;
    *values = (LavValues){values->items, 1, false};
}

/* The feature's type */

/* After lav:expr. */
static LavStr final_text(const LavAttributeSlot *slot, size_t position) {
    return slot->attribute->expr ? slot->results[position].text : slot->texts.values[position];
}

static bool read_native(LavConverter *converter, const LavAttributeSlot *slot, LavStr text, LavValue *value) {
    const LavTexts *formats = &slot->attribute->date_formats;
    return lav_native_read(converter->scratch, text, slot->datatype, formats->items, formats->count, value);
}

/* A spreadsheet shows a long number, such as a bar code, as 4.00638E+12, and saves as text what it shows. */
static bool was_rounded(LavConverter *converter, const LavAttributeSlot *slot, LavStr text) {
    const size_t exponent = strlen("E+12");
    if (text.length <= exponent || text.length > strlen("4.00638E+12") || text.data[text.length - exponent] != 'E')
        return false;
    LavTextOrigin origin = lav_cell_origin(converter, slot);
    if (!origin.is_integer || origin.is_typed || converter->wrapper->selection.verbatim ||
        !lav_ascii_is_one_of(text.data[1], ".,") || memcmp(text.data + text.length - exponent, "E+11", exponent) < 0 ||
        text.data[text.length - exponent + 1] != '+')
        return false;
    converter->doubt = lav_format(converter->scratch,
                                  "\"%.*s\" seems to have lost its last digits in a spreadsheet\nFormat the column as "
                                  "text or as whole numbers there, and save the file again.",
                                  LAV_STR_ARGS(text));
    return true;
}

/* The results of an expression were respelt as they were computed. */
static bool read_number(LavConverter *converter, const LavAttributeSlot *slot, LavStr text, LavValue *value) {
    if (slot->attribute->expr) return read_native(converter, slot, text, value);
    if (was_rounded(converter, slot, text)) return false;
    if (!lav_doubts_number(converter, text) && read_native(converter, slot, text, value)) return true;
    text = lav_respell_number(converter, lav_cell_origin(converter, slot), text);
    if (!text.data) return false;
    if (read_native(converter, slot, text, value)) return true;
    converter->doubt = lav_explain_dress(converter->scratch, text);
    return false;
}

static bool read_truth(LavConverter *converter, const LavAttributeSlot *slot, LavStr text, LavValue *value) {
    if (read_native(converter, slot, text, value)) return true;
    text = lav_truth_reading(text);
    return text.data && !converter->wrapper->selection.verbatim && read_native(converter, slot, text, value);
}

static bool read_date(LavConverter *converter, const LavAttributeSlot *slot, LavStr text, LavValue *value) {
    bool is_typed = !slot->attribute->expr && slot->texts.naturals & (LAV_NATURAL_DATE | LAV_NATURAL_DATE_TIME);
    LavMoment moment;
    if (is_typed &&
        (lav_moment_read(text, LAV_TYPE_DATE, &moment) || lav_moment_read(text, LAV_TYPE_DATE_TIME, &moment)))
        return lav_native_read(converter->scratch, text, slot->datatype, NULL, 0, value);
    if (read_native(converter, slot, text, value)) return true;
    text = lav_respell_date(converter, slot->attribute, text);
    return text.data && read_native(converter, slot, text, value);
}

static bool read_as_type(LavConverter *converter, const LavAttributeSlot *slot, LavStr text, LavValue *value) {
    LavType type = slot->datatype.type;
    if (lav_type_is_numeric(type)) return read_number(converter, slot, text, value);
    if (type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME) return read_date(converter, slot, text, value);
    if (type == LAV_TYPE_BOOLEAN) return read_truth(converter, slot, text, value);
    if (slot->attribute->is_composed) text = lav_compose(converter->scratch, text);
    return read_native(converter, slot, text, value);
}

static void read_value(LavConverter *converter, LavAttributeSlot *slot, LavStr text, LavValue *value) {
    converter->doubt = NULL;
    if (text.data && read_as_type(converter, slot, text, value)) return;
    value->kind = LAV_VALUE_NULL;
    if (converter->doubt) {
        if (lav_tally(converter, slot, 1)) LAV_DESCRIBE(slot, "%s", converter->doubt);
    } else if (text.data) {
        refuse(converter, slot, (LavRefusal){text, lav_value_of_type(converter->scratch, slot->datatype)});
    }
}

/* Leaves those that are to be tagged missing. False if there is no memory. */
static bool make_values(LavConverter *converter, LavAttributeSlot *slot, LavValues *values) {
    const LavAttribute *attribute = slot->attribute;
    *values = attribute->expr ? lav_compute(converter, slot)
                              : (LavValues){.count = slot->texts.count, .list = slot->texts.list};
    if (!attribute->instance && !converter->gives_all) return true;
    values->items = values->count == 1 ? &slot->only_value : LAV_NEW_ARRAY(converter->scratch, LavValue, values->count);
    if (!values->items) return false;
    for (size_t i = 0; i < values->count; i++)
        read_value(converter, slot, slot->datatype.iri ? final_text(slot, i) : no_text, &values->items[i]);
    return true;
}

static void tag_value(LavConverter *converter, LavAttributeSlot *slot, LavStr text, LavStr qualifier, LavValue *out) {
    LavRefusal refusal;
    if (lav_tag_value(converter->scratch, converter->wrapper, slot->attribute, text, qualifier, out, &refusal)) return;
    out->kind = LAV_VALUE_NULL;
    refuse(converter, slot, refusal);
}

/* Each value with each of a list of languages or datatypes. */
static void combine_tags(LavConverter *converter, LavAttributeSlot *slot, LavValues *values) {
    LAV_VEC(LavStr) tags = {0};
    for (size_t i = 0; i < converter->values[slot->qualifier].count; i++) {
        LavStr tag = final_text(&converter->slots[slot->qualifier], i);
        if (tag.data) LAV_PUSH(converter->scratch, &tags, tag);
    }
    if (!tags.count && !LAV_PUSH(converter->scratch, &tags, no_text)) return;
    size_t count = lav_combinations(values->count, tags.count);
    LavValue *items =
        lav_can_combine(converter, slot, count) ? LAV_NEW_ARRAY(converter->scratch, LavValue, count) : NULL;
    if (!items) return;
    for (size_t i = 0; i < count; i++) {
        LavStr text = final_text(slot, i / tags.count);
        items[i].kind = LAV_VALUE_NULL;
        if (text.data) tag_value(converter, slot, text, tags.items[i % tags.count], &items[i]);
    }
    *values = (LavValues){items, count, true};
}

/* Whether each value's language or datatype is a part of its own element. */
static bool has_own_tags(const LavConverter *converter, const LavAttributeSlot *slot) {
    const LavAttribute *value = slot->attribute, *tag = converter->slots[slot->qualifier].attribute;
    const LavFieldPath *fields = converter->wrapper->selection.fields.items;
    return !value->expr && !tag->expr && lav_xpath_extends(fields[tag->field].path, fields[value->field].path);
}

static void tag_frozen_values(LavConverter *converter, LavAttributeSlot *slot, LavValues *values) {
    for (size_t i = 0; i < values->count; i++) {
        LavStr text = final_text(slot, i), qualifier = lav_frozen_qualifier(slot->attribute, &text);
        if (text.data) tag_value(converter, slot, text, qualifier, &values->items[i]);
    }
}

/* A list of languages or datatypes pairs up with the values, unless it combines with them. */
static void tag_values(LavConverter *converter, size_t attribute) {
    LavAttributeSlot *slot = &converter->slots[attribute];
    LavValues *values = &converter->values[attribute];
    bool qualified = slot->qualifier != LAV_NONE;
    if (qualified && converter->wrapper->thawed) {
        tag_frozen_values(converter, slot, values);
        return;
    }
    LavValues qualifiers = qualified ? converter->values[slot->qualifier] : (LavValues){0};
    bool paired = qualifiers.list;
    if (paired && converter->wrapper->combines && !has_own_tags(converter, slot)) {
        combine_tags(converter, slot, values);
        return;
    }
    for (size_t i = 0; i < values->count; i++) {
        LavStr text = final_text(slot, i);
        if (!text.data) continue;
        if (paired && qualifiers.count != values->count) {
            if (lav_tally(converter, slot, 1))
                lav_describe_lengths(slot, slot, values->count, &converter->slots[slot->qualifier], qualifiers.count);
            continue;
        }
        LavStr qualifier = qualified ? final_text(&converter->slots[slot->qualifier], paired ? i : 0) : no_text;
        tag_value(converter, slot, text, qualifier, &values->items[i]);
    }
}

static void turn_to_page(LavConverter *converter, const LavDocument *page) {
    converter->page = page;
    converter->where.file = lav_strdup(converter->memory, page->location);
    converter->variables[LAV_VAR_FILE] = lav_string(lav_str(page->file));
    converter->variables[LAV_VAR_LOCATION] = lav_string(lav_str(page->location));
    if (!converter->where.file) lav_arena_fail(converter->scratch);
}

LavStatus lav_convert(LavConverter *converter, const LavRecord *record, LavValues **out, LavError **err) {
    size_t count = converter->wrapper->attributes.count;
    lav_arena_reset(converter->scratch);
    if (record->document != converter->page) turn_to_page(converter, record->document);
    converter->where.line = record->line;
    converter->err = err;
    if (record->suggests_commas) converter->evidence->suggests_commas = true;
    *out = converter->values;
    if (lav_take_fields(converter, record)) return lav_arena_status(converter->scratch, err);
    for (size_t i = 0; i < count; i++) {
        LavAttributeSlot *slot = &converter->slots[i];
        if (!slot->is_read && !make_values(converter, slot, &converter->values[i])) return lav_fail_nomem(err);
    }
    LAV_EACH (attribute, converter->tagged) tag_values(converter, attribute);
    if (converter->wrapper->filter) LAV_TRY(lav_filter(converter, out, err));
    LAV_TRY(converter->status);
    return lav_arena_status(converter->scratch, err);
}

/* Documents */

static void free_evaluator(void *evaluator) {
    lav_evaluator_free(evaluator);
}

static void prepare_slot(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute,
                         LavAttributeSlot *slot) {
    const LavAttribute *qualifier =
        attribute->language.attribute ? attribute->language.attribute : attribute->datatype.attribute;
    slot->attribute = attribute;
    slot->datatype = lav_attribute_datatype(attribute);
    slot->qualifier = qualifier ? LAV_INDEX_OF(wrapper->attributes, qualifier) : LAV_NONE;
    slot->cleans = wrapper->missing.count || attribute->recode.count;
    slot->is_plain = lav_slot_is_plain(slot);
    if (attribute->expr) lav_expr_vars(arena, attribute->expr, &slot->inputs);
}

LavConverter *lav_converter_new(LavArena *arena, const LavWrapper *wrapper, const LavMonitor *monitor) {
    LavConverter *converter = LAV_NEW(arena, LavConverter);
    LavEvaluator *evaluator = converter ? lav_evaluator_new(true) : NULL;
    if (!evaluator || !lav_arena_own(arena, evaluator, free_evaluator)) return NULL;
    LavArena *memory = lav_inner_arena(arena);
    if (!memory) return NULL;
    lav_evaluator_watch(evaluator, monitor);
    size_t count = wrapper->attributes.count;
    *converter = (LavConverter){.wrapper = wrapper,
                                .evaluator = evaluator,
                                .scratch = lav_evaluator_arena(evaluator),
                                .memory = memory,
                                .monitor = monitor,
                                .evidence = LAV_NEW(arena, LavDocumentEvidence),
                                .doubts_all = wrapper->decimal_mark == ',',
                                .slots = LAV_NEW_ARRAY(arena, LavAttributeSlot, count),
                                .values = LAV_NEW_ARRAY(arena, LavValues, count),
                                .variables = LAV_NEW_ARRAY(arena, LavTerm, LAV_VAR_ATTRIBUTES + count)};
    if (!converter->slots) return NULL;
    lav_evaluator_spell_by(evaluator, (LavSpeller){lav_respell_operand, converter});
    LAV_EACH (attribute, wrapper->attributes) {
        prepare_slot(arena, wrapper, attribute, &converter->slots[attribute_index]);
        converter->shares_texts |= attribute->expr != NULL;
        converter->doubts_all |= attribute->decimal_mark == ',';
        if (attribute->feature && attribute->feature->is_tagged) LAV_PUSH(arena, &converter->tagged, attribute_index);
    }
    converter->shares_texts |= wrapper->filter || converter->tagged.count;
    if (wrapper->filter) lav_expr_vars(arena, wrapper->filter, &converter->filter_inputs);
    return lav_arena_failed(arena) ? NULL : converter;
}

void lav_converter_give_all(LavConverter *converter) {
    converter->gives_all = true;
}

LavArena *lav_converter_scratch(LavConverter *converter) {
    return converter->scratch;
}

void lav_converter_start(LavConverter *converter, const LavDocument *document) {
    lav_arena_reset(converter->memory);
    converter->document = document;
    converter->page = NULL;
    converter->status = LAV_OK;
    *converter->evidence = (LavDocumentEvidence){.arena = converter->memory};
    converter->where = LAV_IN_FILE(document->location);
    for (size_t i = 0; i < converter->wrapper->attributes.count; i++) converter->slots[i].unreadable = 0;
    converter->records.unreadable = 0;
}

void lav_converter_finish(const LavConverter *converter, LavArena *arena, LavUnreadables *out) {
    size_t count = converter->wrapper->attributes.count;
    for (size_t i = 0; i <= count; i++) {
        const LavAttributeSlot *slot = i < count ? &converter->slots[i] : &converter->records;
        if (!slot->unreadable) continue;
        LavWhere where = {.file = lav_strdup(arena, slot->where.file), .line = slot->where.line};
        LAV_PUSH(arena, out,
                 (LavUnreadable){slot->attribute, slot->unreadable, where, lav_strdup(arena, slot->example)});
    }
}

LavCell lav_values_cell(LavArena *arena, const LavAttribute *attribute, LavValues values) {
    LavDatatype datatype = lav_attribute_datatype(attribute);
    LavTerm *terms = LAV_NEW_ARRAY(arena, LavTerm, values.count);
    for (size_t i = 0; terms && i < values.count; i++) {
        LavValue value = values.items[i];
        if (value.kind == LAV_VALUE_NULL) continue;
        terms[i] = datatype.iri ? lav_native_to_term(arena, value, datatype) : lav_tagged_read(value.bytes);
    }
    return (LavCell){terms, values.count, values.list || values.count > 1,
                     attribute->feature ? LAV_TYPING_FULL : LAV_TYPING_NONE};
}
