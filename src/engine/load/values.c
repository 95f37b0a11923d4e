#include "engine/load/values.h"

enum { SAMPLE_BYTES = 60, EXAMPLE_BYTES = 320 };

/* An attribute's work on the current record. Most have one value, which needs no memory but the slot's own. */
typedef struct {
    const LavAttribute *attribute;
    LavVars inputs; /* of its expression */
    bool cleans;    /* lav:missing or lav:recode applies */
    LavMap recodings;
    LavDatatype datatype; /* of its column */
    size_t qualifier;     /* the attribute that holds its language or datatype, or LAV_NONE */

    bool refused;           /* its path leads to an object */
    LavField texts;         /* as they are before lav:expr; at least one */
    const LavTerm *results; /* of lav:expr, parallel to the values */
    LavStr only_text;
    LavTerm only_result;
    LavValue only_value;

    uint64_t unreadable, unreadable_before; /* in the document so far, and before this record */
    unsigned line;
    char example[EXAMPLE_BYTES];
} Slot;

struct LavConverter {
    const LavWrapper *wrapper;
    LavEvaluator *evaluator;
    LavArena *scratch;
    Slot *slots;
    Slot records;           /* has no attribute, and counts those that the filter fails on */
    LAV_VEC(size_t) tagged; /* attributes */
    LavValues *values;
    LavTerm *variables;
    LavVars filter_inputs;
    LavWhere where; /* of the current record */
};

static const LavStr no_text;

/* Unreadable values */

/* Counts them. True if they are the document's first, which the caller then describes. */
static bool tally(const LavConverter *converter, Slot *slot, size_t count) {
    bool first = slot->unreadable == 0 && count > 0;
    if (first) slot->line = converter->where.line;
    slot->unreadable += count;
    return first;
}

/* The start of `text`, on one line. */
static const char *sample(LavArena *arena, LavStr text) {
    size_t length = text.length < SAMPLE_BYTES ? text.length : SAMPLE_BYTES;
    while (length > 0 && length < text.length && ((unsigned char)text.data[length] & 0xC0) == 0x80) length--;
    char *copy = lav_format(arena, "%.*s%s", (int)length, length ? text.data : "", length < text.length ? "…" : "");
    for (char *c = copy; c && *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7F') *c = ' ';
    return copy ? copy : "";
}

#define DESCRIBE(slot, ...) snprintf((slot)->example, sizeof(slot)->example, __VA_ARGS__)

static void refuse(const LavConverter *converter, Slot *slot, LavRefusal refusal) {
    if (tally(converter, slot, 1))
        DESCRIBE(slot, "\"%s\" is not %s", sample(converter->scratch, refusal.text), refusal.expected);
}

void lav_converter_refuse(LavConverter *converter, size_t attribute, LavRefusal refusal) {
    refuse(converter, &converter->slots[attribute], refusal);
}

static void describe_lengths(Slot *slot, const Slot *one, size_t count, const Slot *other, size_t other_count) {
    DESCRIBE(slot, "the lists %s and %s have %zu and %zu members, so they can't be paired", one->attribute->name,
             other->attribute->name, count, other_count);
}

void lav_converter_unpair(LavConverter *converter, size_t attribute, size_t key) {
    Slot *slot = &converter->slots[attribute];
    LavValues *values = &converter->values[attribute];
    size_t lost = 0;
    for (size_t i = 0; i < values->count; i++) lost += values->items[i].kind != LAV_VALUE_NULL;
    if (tally(converter, slot, lost))
        describe_lengths(slot, slot, values->count, &converter->slots[key], converter->values[key].count);
    values->items[0].kind = LAV_VALUE_NULL;
    *values = (LavValues){values->items, 1, false};
}

/* lav:missing and lav:recode */

static LavStr clean(const LavWrapper *wrapper, const Slot *slot, LavStr text) {
    if (!text.data) return text;
    LAV_EACH (spelling, wrapper->missing)
        if (lav_str_is(text, spelling)) return no_text;
    const LavRecoding *recoding = slot->recodings.count ? lav_map_get(&slot->recodings, text) : NULL;
    if (!recoding) return text;
    return recoding->to.length ? recoding->to : no_text;
}

static void refuse_objects(LavConverter *converter, Slot *slot, const LavField *field) {
    size_t count = 0;
    for (size_t i = 0; i < field->count; i++) count += field->values[i].data != NULL;
    slot->refused = count > 0;
    if (tally(converter, slot, count)) DESCRIBE(slot, "the path leads to something with parts, such as an object");
}

static void take_texts(LavConverter *converter, Slot *slot, const LavRecord *record) {
    const LavField *field = slot->attribute->field == LAV_NONE ? NULL : &record->fields[slot->attribute->field];
    slot->refused = false;
    if (!field || !field->count || field->not_plain) {
        if (field) refuse_objects(converter, slot, field);
        slot->texts = (LavField){.values = &no_text, .count = 1};
        return;
    }
    slot->texts = *field;
    if (!slot->cleans) return;
    LavStr *texts = field->count == 1 ? &slot->only_text : LAV_NEW_ARRAY(converter->scratch, LavStr, field->count);
    if (!texts) return;
    for (size_t i = 0; i < field->count; i++) texts[i] = clean(converter->wrapper, slot, field->values[i]);
    slot->texts.values = texts;
}

/* lav:expr */

/* The attribute that a variable of `slot`'s expression stands for; NULL for those about the document. */
static const Slot *input_slot(const LavConverter *converter, const Slot *slot, LavVar var) {
    if (var == LAV_VAR_VALUE) return slot;
    return var >= LAV_VAR_ATTRIBUTES ? &converter->slots[var - LAV_VAR_ATTRIBUTES] : NULL;
}

static LavTerm text_term(const LavField *texts, size_t position) {
    size_t at = texts->list ? position : 0;
    return at < texts->count && texts->values[at].data ? lav_string(texts->values[at]) : (LavTerm){0};
}

/* For an expression that has failed: whether the only cause is a missing input. */
static bool lacks_input(LavConverter *converter, const LavExpr *expr) {
    if (expr->kind == LAV_EXPR_VAR) return true;
    if (expr->kind == LAV_EXPR_IF) {
        LavTruth test = lav_term_truth(lav_eval(converter->evaluator, expr->args.items[0], converter->variables));
        if (test != LAV_UNKNOWN) return lacks_input(converter, expr->args.items[test == LAV_TRUE ? 1 : 2]);
    }
    bool lacks = false;
    LAV_EACH (arg, expr->args) {
        if (expr->kind == LAV_EXPR_IF && arg_index > 0) break;
        if (lav_eval(converter->evaluator, arg, converter->variables).type != LAV_TYPE_NONE) continue;
        if (!lacks_input(converter, arg)) return false;
        lacks = true;
    }
    return lacks;
}

static void describe_failure(const LavConverter *converter, Slot *slot, const char *what, LavVars vars,
                             const LavError *cause) {
    LavBuf inputs = {0};
    LAV_EACH (var, vars) {
        LavStr text = converter->variables[var].text;
        if (text.data)
            lav_buf_printf(&inputs, "%s\"%s\"", inputs.length ? ", " : " on ", sample(converter->scratch, text));
    }
    const char *on = lav_buf_finish(&inputs, converter->scratch);
    DESCRIBE(slot, "%s%s%s%s", what, on ? on : "", cause ? ": " : "", cause ? lav_error_message(cause) : "");
}

static LavTerm compute_member(LavConverter *converter, Slot *slot, size_t position) {
    bool has_refused_input = false;
    LAV_EACH (var, slot->inputs) {
        const Slot *input = input_slot(converter, slot, var);
        if (!input) continue;
        converter->variables[var] = text_term(&input->texts, position);
        has_refused_input |= input != slot && input->refused;
    }
    LavTerm result = lav_eval(converter->evaluator, slot->attribute->expr, converter->variables);
    bool failed = result.type == LAV_TYPE_NONE && (has_refused_input || !lacks_input(converter, slot->attribute->expr));
    LavError *cause = NULL;
    LavStatus st = lav_evaluator_status(converter->evaluator, &cause);
    if (st == LAV_OK && !failed)
        return result.text.length || converter->wrapper->selection.verbatim ? result : (LavTerm){0};
    if (st == LAV_ERR_NOMEM) lav_arena_fail(converter->scratch);
    if (tally(converter, slot, 1)) describe_failure(converter, slot, "lav:expr fails", slot->inputs, cause);
    lav_error_free(cause);
    return (LavTerm){0};
}

/* Gives `shape` the length of the lists among the expression's inputs. False if they differ. */
static bool pair_inputs(LavConverter *converter, Slot *slot, LavValues *shape) {
    const Slot *first = NULL;
    LAV_EACH (var, slot->inputs) {
        const Slot *input = input_slot(converter, slot, var);
        if (!input || !input->texts.list) continue;
        if (!first) first = input;
        if (input->texts.count == first->texts.count) continue;
        if (tally(converter, slot, first->texts.count))
            describe_lengths(slot, first, first->texts.count, input, input->texts.count);
        return false;
    }
    if (first) *shape = (LavValues){.count = first->texts.count, .list = true};
    return true;
}

/* Leaves the results in the slot, and gives their number. */
static LavValues compute(LavConverter *converter, Slot *slot) {
    LavValues single = {.count = 1}, shape = single;
    slot->only_result = (LavTerm){0};
    slot->results = &slot->only_result;
    if (!pair_inputs(converter, slot, &shape)) return single;
    LavTerm *results = shape.count == 1 ? &slot->only_result : LAV_NEW_ARRAY(converter->scratch, LavTerm, shape.count);
    if (!results) return single;
    for (size_t i = 0; i < shape.count; i++) results[i] = compute_member(converter, slot, i);
    slot->results = results;
    return shape;
}

/* The feature's type */

/* After lav:expr. */
static LavStr final_text(const Slot *slot, size_t position) {
    return slot->attribute->expr ? slot->results[position].text : slot->texts.values[position];
}

static void read_value(LavConverter *converter, Slot *slot, LavStr text, LavValue *value) {
    const LavTexts *formats = &slot->attribute->date_formats;
    if (text.data && lav_native_read(converter->scratch, text, slot->datatype, formats->items, formats->count, value))
        return;
    value->kind = LAV_VALUE_NULL;
    if (text.data) refuse(converter, slot, (LavRefusal){text, lav_value_of_type(converter->scratch, slot->datatype)});
}

/* Leaves those that are to be tagged missing. False if there is no memory. */
static bool make_values(LavConverter *converter, Slot *slot, LavValues *values) {
    const LavAttribute *attribute = slot->attribute;
    *values =
        attribute->expr ? compute(converter, slot) : (LavValues){.count = slot->texts.count, .list = slot->texts.list};
    if (!attribute->instance) return true;
    values->items = values->count == 1 ? &slot->only_value : LAV_NEW_ARRAY(converter->scratch, LavValue, values->count);
    if (!values->items) return false;
    for (size_t i = 0; i < values->count; i++)
        read_value(converter, slot, slot->datatype.iri ? final_text(slot, i) : no_text, &values->items[i]);
    return true;
}

/* A list of languages or datatypes pairs up with the values. */
static void tag_values(LavConverter *converter, size_t attribute) {
    Slot *slot = &converter->slots[attribute];
    LavValues *values = &converter->values[attribute];
    const LavValues *qualifiers = slot->qualifier == LAV_NONE ? NULL : &converter->values[slot->qualifier];
    bool paired = qualifiers && qualifiers->list;
    for (size_t i = 0; i < values->count; i++) {
        LavStr text = final_text(slot, i);
        LavRefusal refusal;
        if (!text.data) continue;
        if (paired && qualifiers->count != values->count) {
            if (tally(converter, slot, 1))
                describe_lengths(slot, slot, values->count, &converter->slots[slot->qualifier], qualifiers->count);
            continue;
        }
        LavStr qualifier = qualifiers ? final_text(&converter->slots[slot->qualifier], paired ? i : 0) : no_text;
        if (lav_tag_value(converter->scratch, converter->wrapper, slot->attribute, text, qualifier, &values->items[i],
                          &refusal))
            continue;
        values->items[i].kind = LAV_VALUE_NULL;
        refuse(converter, slot, refusal);
    }
}

/* lav:filter */

static LavTerm final_term(LavConverter *converter, size_t attribute, size_t position) {
    const Slot *slot = &converter->slots[attribute];
    const LavValues *values = &converter->values[attribute];
    const LavFeature *feature = slot->attribute->feature;
    size_t at = values->list ? position : 0;
    if (at >= values->count) return (LavTerm){0};
    if (feature && feature->is_tagged)
        return values->items[at].kind == LAV_VALUE_NULL ? (LavTerm){0} : lav_tagged_read(values->items[at].bytes);
    if (feature) return lav_native_to_term(converter->scratch, values->items[at], feature->datatype);
    return slot->attribute->expr ? slot->results[at] : text_term(&slot->texts, at);
}

/* With lists, it is enough that the filter holds at one position. `*fails` if at some position it is an error for a
 * reason other than a missing input. */
static LavTruth apply_filter(LavConverter *converter, bool *fails) {
    const LavExpr *filter = converter->wrapper->filter;
    LavTruth outcome = LAV_FALSE;
    converter->variables[LAV_VAR_VALUE] = (LavTerm){0};
    for (size_t position = 0, count = 1; position < count; position++) {
        LAV_EACH (var, converter->filter_inputs) {
            if (var < LAV_VAR_ATTRIBUTES) continue;
            size_t attribute = var - LAV_VAR_ATTRIBUTES;
            converter->variables[var] = final_term(converter, attribute, position);
            if (converter->values[attribute].count > count) count = converter->values[attribute].count;
        }
        LavTerm result = lav_eval(converter->evaluator, filter, converter->variables);
        LavTruth truth = lav_term_truth(result);
        if (truth == LAV_TRUE) return truth;
        if (truth == LAV_FALSE) continue;
        outcome = truth;
        *fails |= result.type != LAV_TYPE_NONE || !lacks_input(converter, filter);
    }
    return outcome;
}

/* Its unreadable values no longer count, unless they may be why the filter could not be decided. */
static void leave_record_out(LavConverter *converter, LavTruth outcome, bool fails) {
    for (size_t i = 0; i < converter->wrapper->attributes.count; i++) {
        Slot *slot = &converter->slots[i];
        if (outcome != LAV_UNKNOWN || !lav_expr_reads(converter->wrapper->filter, LAV_VAR_ATTRIBUTES + i))
            slot->unreadable = slot->unreadable_before;
        fails |= slot->unreadable != slot->unreadable_before;
    }
    if (fails && tally(converter, &converter->records, 1))
        describe_failure(converter, &converter->records, "lav:filter fails", converter->filter_inputs, NULL);
}

static LavStatus filter(LavConverter *converter, LavValues **out, LavError **err) {
    bool fails = false;
    LavTruth outcome = apply_filter(converter, &fails);
    if (outcome != LAV_TRUE) {
        *out = NULL;
        leave_record_out(converter, outcome, fails);
    }
    LavError *cause = NULL;
    LavStatus st = lav_evaluator_status(converter->evaluator, &cause);
    if (st == LAV_ERR_NOMEM) {
        st = lav_fail_nomem(err);
    } else if (st == LAV_ERR_INTERRUPTED) {
        lav_error_add(err, st, LAV_NOWHERE, NULL, "%s", lav_error_message(cause));
    } else if (st != LAV_OK) {
        st = lav_fail(err, LAV_ERR_SOURCE, converter->where, lav_error_hint(cause),
                      "the lav:filter of %s can't be decided: %s", converter->wrapper->id.name,
                      lav_error_message(cause));
    }
    lav_error_free(cause);
    return st;
}

LavStatus lav_convert(LavConverter *converter, const LavRecord *record, LavValues **out, LavError **err) {
    size_t count = converter->wrapper->attributes.count;
    lav_arena_reset(converter->scratch);
    converter->where.line = record->line;
    for (size_t i = 0; i < count; i++) {
        converter->slots[i].unreadable_before = converter->slots[i].unreadable;
        take_texts(converter, &converter->slots[i], record);
    }
    for (size_t i = 0; i < count; i++)
        if (!make_values(converter, &converter->slots[i], &converter->values[i])) return lav_fail_nomem(err);
    LAV_EACH (attribute, converter->tagged) tag_values(converter, attribute);
    *out = converter->values;
    if (converter->wrapper->filter) LAV_TRY(filter(converter, out, err));
    return lav_arena_status(converter->scratch, err);
}

/* Documents */

static void free_evaluator(void *evaluator) {
    lav_evaluator_free(evaluator);
}

static void prepare_slot(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute, Slot *slot) {
    const LavAttribute *qualifier =
        attribute->language.attribute ? attribute->language.attribute : attribute->datatype.attribute;
    slot->attribute = attribute;
    slot->datatype = lav_attribute_datatype(attribute);
    slot->qualifier = qualifier ? LAV_INDEX_OF(wrapper->attributes, qualifier) : LAV_NONE;
    slot->cleans = wrapper->missing.count || attribute->recode.count;
    if (attribute->expr) lav_expr_vars(arena, attribute->expr, &slot->inputs);
    /* Backwards, so that the first pair for a value is the one that stays. */
    for (size_t i = attribute->recode.count; i-- > 0;)
        lav_map_put(arena, &slot->recodings, attribute->recode.items[i].from, &attribute->recode.items[i]);
}

LavConverter *lav_converter_new(LavArena *arena, const LavWrapper *wrapper, const LavMonitor *monitor) {
    LavConverter *converter = LAV_NEW(arena, LavConverter);
    LavEvaluator *evaluator = converter ? lav_evaluator_new(true) : NULL;
    if (!evaluator || !lav_arena_own(arena, evaluator, free_evaluator)) return NULL;
    lav_evaluator_watch(evaluator, monitor);
    size_t count = wrapper->attributes.count;
    *converter = (LavConverter){.wrapper = wrapper,
                                .evaluator = evaluator,
                                .scratch = lav_evaluator_arena(evaluator),
                                .slots = LAV_NEW_ARRAY(arena, Slot, count),
                                .values = LAV_NEW_ARRAY(arena, LavValues, count),
                                .variables = LAV_NEW_ARRAY(arena, LavTerm, LAV_VAR_ATTRIBUTES + count)};
    if (!converter->slots) return NULL;
    LAV_EACH (attribute, wrapper->attributes) {
        prepare_slot(arena, wrapper, attribute, &converter->slots[attribute_index]);
        if (attribute->feature && attribute->feature->is_tagged) LAV_PUSH(arena, &converter->tagged, attribute_index);
    }
    if (wrapper->filter) lav_expr_vars(arena, wrapper->filter, &converter->filter_inputs);
    return lav_arena_failed(arena) ? NULL : converter;
}

LavArena *lav_converter_scratch(LavConverter *converter) {
    return converter->scratch;
}

void lav_converter_start(LavConverter *converter, const LavDocument *document) {
    converter->where = LAV_IN_FILE(document->location);
    converter->variables[LAV_VAR_FILE] = lav_string(lav_str(document->file));
    converter->variables[LAV_VAR_LOCATION] = lav_string(lav_str(document->location));
    for (size_t i = 0; i < converter->wrapper->attributes.count; i++) converter->slots[i].unreadable = 0;
    converter->records.unreadable = 0;
}

void lav_converter_finish(const LavConverter *converter, LavArena *arena, LavUnreadables *out) {
    size_t count = converter->wrapper->attributes.count;
    for (size_t i = 0; i <= count; i++) {
        const Slot *slot = i < count ? &converter->slots[i] : &converter->records;
        if (!slot->unreadable) continue;
        LavWhere where = {.file = converter->where.file, .line = slot->line};
        LAV_PUSH(arena, out,
                 (LavUnreadable){slot->attribute, slot->unreadable, where, lav_strdup(arena, slot->example)});
    }
}
