/* From a column to an attribute's values: empty text, lav:missing, lav:recode and the feature's type. */
#include "base/compose.h"
#include "engine/inplace/definer.h"
#include "engine/inplace/reading.h"
#include "engine/load/tagging.h"
#include "source/column.h"
#include "term/number.h"
#include "term/spelling.h"

enum { MOST_LISTED = 1000 };

static const LavDefined nothing = {&lav_null, {.regular = true, .small = true, .domain.kind = LAV_DOMAIN_NULL}, NULL};

/* One attribute's column. */
typedef struct {
    LavDefiner *d;
    const LavAttribute *attribute;
    const LavServerColumn *column;
    LavDatatype datatype;
    LavColumnReading text, typed;
    LavTexts missing, listed; /* the texts that give no value; and those with the others that are recoded */
} Input;

const LavServerColumn *lav_column_read_by(const LavDefiner *d, const LavAttribute *attribute) {
    const char *path = lav_path_read_by(d->wrapper, attribute);
    if (!path) return NULL;
    LavColumnSearch search = lav_column_search(path);
    LAV_EACH (column, d->table->columns) lav_column_consider(&search, lav_str(column.name), column_index);
    return search.count ? &d->table->columns.items[search.column] : NULL;
}

/* Whether more than XSD's syntax goes into reading a text as this type. */
static bool has_conventions(const LavDefiner *d, const LavAttribute *attribute, LavType type) {
    bool has_mark = d->wrapper->decimal_mark;
    LAV_EACH (other, d->wrapper->attributes) has_mark |= other->decimal_mark != 0;
    return lav_type_is_numeric(type) ? has_mark : type != LAV_TYPE_STRING && attribute->date_formats.count;
}

LavDefined lav_define_constant(LavDefiner *d, const LavAttribute *attribute, LavDatatype datatype, LavStr text) {
    LavValue value;
    if (!text.data) return nothing;
    if (attribute->is_composed) text = lav_compose(d->arena, text);
    if (!lav_native_read(d->arena, text, datatype, NULL, 0, &value))
        return lav_obstruct(d, "%s may be \"%.*s\", which is not plainly %s", attribute->name, LAV_STR_ARGS(text),
                            lav_value_of_type(d->arena, datatype));
    LavDefined out = {lav_constant(d->b, value), .facts = {.complete = true, .domain.kind = LAV_DOMAIN_NULL}};
    out.facts.regular = lav_native_is_regular(value, datatype.type);
    out.facts.small = value.kind == LAV_VALUE_INTEGER && value.integer >= INT32_MIN && value.integer <= INT32_MAX;
    lav_domain_admit(&out.facts.domain, value, datatype.type);
    return out;
}

/* SQL */

static const char *is_among(const Input *in, LavTexts texts) {
    LavBuf sql = {0};
    lav_buf_printf(&sql, "(%s) IN (", in->text.value);
    LAV_EACH (text, texts) {
        if (text_index) lav_buf_puts(&sql, ", ");
        in->d->doubts->backend->dialect->literal(&sql, (LavValue){LAV_VALUE_TEXT, .bytes = lav_str(text)});
    }
    lav_buf_putc(&sql, ')');
    return lav_or_empty(lav_buf_finish(&sql, in->d->arena));
}

/* Whether a row that the wrapper has no word for meets the condition. */
static bool some_other_row(const Input *in, const char *condition) {
    if (condition && in->listed.count)
        condition = LAV_PHRASE(in->d->arena, "(%s) AND NOT %s", condition, is_among(in, in->listed));
    return lav_some_row(in->d->doubts, condition);
}

static bool is_ever_missing(const Input *in) {
    LavArena *arena = in->d->arena;
    const char *value = in->listed.count ? in->text.value : in->typed.value;
    const char *null = in->column->not_null ? NULL : LAV_PHRASE(arena, "(%s) IS NULL", value);
    if (!in->missing.count) return lav_some_row(in->d->doubts, null);
    return lav_some_row(in->d->doubts,
                        LAV_PHRASE(arena, "%s%s%s", lav_or_empty(null), null ? " OR " : "", is_among(in, in->missing)));
}

/* lav:missing and lav:recode */

/* A column of numbers has no "NA". */
static bool may_hold(const Input *in, LavStr text) {
    static const LavType types[] = {LAV_TYPE_BOOLEAN, LAV_TYPE_INTEGER, LAV_TYPE_DOUBLE};
    LavValue value;
    for (size_t i = 0; !in->column->is_text && i < LAV_COUNT(types); i++) {
        LavColumnReading reading = in->d->kind->read_as(in->d->arena, in->column, types[i]);
        if (reading.value && !reading.inexact &&
            !lav_native_read(in->d->arena, text, lav_datatype_of(types[i]), NULL, 0, &value))
            return false;
    }
    return !memchr(text.data, '\0', text.length);
}

static void list_text(Input *in, LavStr text, bool is_missing) {
    LavArena *arena = in->d->arena;
    if (lav_texts_have(in->listed, text) || !may_hold(in, text)) return;
    const char *copy = lav_or_empty(lav_str_copy(arena, text).data);
    LAV_PUSH(arena, &in->listed, copy);
    if (is_missing) LAV_PUSH(arena, &in->missing, copy);
}

static LavStr recoded(const Input *in, LavStr text) {
    const LavRecoding *recoding = lav_map_get(&in->attribute->recodings, text);
    return recoding && recoding->to.length ? recoding->to : (LavStr){0};
}

static void list_texts(Input *in) {
    const LavWrapper *wrapper = in->d->wrapper;
    bool is_verbatim = wrapper->selection.verbatim;
    if (in->text.may_be_empty && !is_verbatim) list_text(in, LAV_STR(""), true);
    LAV_EACH (text, wrapper->missing) list_text(in, lav_str(text), true);
    LAV_EACH (recoding, in->attribute->recode) {
        LavStr from = is_verbatim ? recoding.from : lav_compose(in->d->arena, recoding.from);
        list_text(in, from, !recoded(in, from).data);
    }
}

/* Text is composed before it is looked up. Three characters of ASCII have other spellings too. */
static bool lists_composable(const Input *in) {
    LAV_EACH (text, in->listed)
        for (const char *c = text; *c; c++)
            if (*c & 0x80 || strchr("K;`", *c)) return !in->d->wrapper->selection.verbatim;
    return false;
}

static const LavScalar *field_of(const Input *in, const LavColumnReading *reading, LavColumnFacts facts) {
    LavDefiner *d = in->d;
    const char *sql = reading->from_text
                          ? lav_operand_named(d->arena, d->doubts->backend->dialect, in->column->name).sql
                          : reading->value;
    return lav_field(d, (LavServerField){sql, in->column->name, reading->from_text}, facts);
}

static const LavScalar *text_field(const Input *in) {
    LavColumnFacts facts = in->text.facts;
    facts.complete = in->column->not_null;
    return field_of(in, &in->text, facts);
}

static const LavScalar *text_constant(const Input *in, const char *text) {
    return lav_constant(in->d->b, (LavValue){LAV_VALUE_TEXT, .bytes = lav_str(text)});
}

static const LavScalar *is_none_of(const Input *in, LavTexts texts) {
    LavBuilder *b = in->d->b;
    if (texts.count == 1) return lav_binary(b, LAV_SCALAR_NOT_EQUAL, text_field(in), text_constant(in, texts.items[0]));
    LavScalars args = {0};
    LAV_PUSH(b->arena, &args, text_field(in));
    LAV_EACH (text, texts) LAV_PUSH(b->arena, &args, text_constant(in, text));
    return lav_unary(b, LAV_SCALAR_NOT, lav_apply(b, LAV_SCALAR_IN, args));
}

/* Adds a condition and a value to a WHEN, whose facts `all` has. */
static void add_recoding(const Input *in, const char *from, LavScalars *cases, LavDefined *all) {
    LavDefiner *d = in->d;
    LavStr to = recoded(in, lav_str(from));
    LavType type = in->datatype.type;
    if (has_conventions(d, in->attribute, type) || (lav_type_is_numeric(type) && lav_may_group_by_points(to)))
        lav_obstruct(d, "what %s is recoded to may be read in several ways", in->attribute->name);
    LavDefined one = lav_define_constant(d, in->attribute, in->datatype, to);
    LAV_PUSH(d->arena, cases, lav_binary(d->b, LAV_SCALAR_EQUAL, text_field(in), text_constant(in, from)));
    LAV_PUSH(d->arena, cases, one.value);
    all->facts.regular &= one.facts.regular;
    all->facts.small &= one.facts.small;
    all->facts.domain = lav_domain_union(all->facts.domain, one.facts.domain);
    all->origin = NULL;
}

static LavDefined clean(const Input *in, LavDefined plain, bool is_complete) {
    LavScalars cases = {0};
    LAV_EACH (text, in->listed)
        if (!lav_texts_have(in->missing, lav_str(text))) add_recoding(in, text, &cases, &plain);
    bool is_guarded = in->missing.count && !is_complete;
    plain.facts.complete = is_complete;
    if (!cases.count && !is_guarded) return plain;
    if (plain.value != &lav_null || !cases.count) {
        LAV_PUSH(in->d->arena, &cases, is_guarded ? is_none_of(in, in->missing) : &lav_true);
        LAV_PUSH(in->d->arena, &cases, plain.value);
    }
    plain.value = lav_apply(in->d->b, LAV_SCALAR_WHEN, cases);
    return plain;
}

/* The feature's type */

static const char *out_of_range(const Input *in) {
    const char *least, *greatest, *value = in->typed.value;
    if (!lav_integer_bounds(in->datatype.iri, &least, &greatest)) return NULL;
    return LAV_PHRASE(in->d->arena, "%s%s%s%s%s%s%s", least ? value : "", least ? " < " : "", lav_or_empty(least),
                      least && greatest ? " OR " : "", greatest ? value : "", greatest ? " > " : "",
                      lav_or_empty(greatest));
}

static bool is_unreadable(const Input *in) {
    if (!in->typed.value) return some_other_row(in, LAV_PHRASE(in->d->arena, "(%s) IS NOT NULL", in->text.value));
    return some_other_row(in, in->typed.inexact) || some_other_row(in, out_of_range(in)) ||
           (in->datatype.type == LAV_TYPE_OTHER && some_other_row(in, in->text.padded));
}

/* The values that are not listed. */
static LavDefined plain_values(const Input *in, bool is_complete) {
    if (!in->typed.value) return nothing;
    LavColumnFacts facts = in->typed.facts;
    facts.domain.odd |= lav_some_row(in->d->doubts, in->typed.odd);
    if (facts.domain.odd && facts.domain.kind == LAV_DOMAIN_REAL) facts.regular = false;
    if (in->datatype.type == LAV_TYPE_OTHER) facts.regular = false;
    facts.complete = !in->listed.count ? is_complete : in->column->not_null && !in->typed.inexact;
    return (LavDefined){field_of(in, &in->typed, facts), facts, in->typed.is_one_to_one ? in->column : NULL};
}

static LavDefined read_input(Input *in, bool identifies) {
    LavDefiner *d = in->d;
    const char *name = in->column->name, *wanted = lav_value_of_type(d->arena, in->datatype);
    list_texts(in);
    if ((in->listed.count && !in->text.value) || (!in->typed.value && in->listed.count == in->missing.count))
        return lav_obstruct(d, "the column %s is %s, which only we can read as %s", name, in->column->type, wanted);
    if (is_unreadable(in) || (in->listed.count && lav_some_row(d->doubts, in->text.inexact)))
        return lav_obstruct(d, "the column %s has a value that is not plainly %s", name, wanted);
    if ((in->attribute->is_composed || lists_composable(in)) && lav_some_row(d->doubts, in->text.uncomposed))
        return lav_obstruct(d, "the column %s has text that is not in Unicode's composed form", name);
    bool is_complete = identifies ? !is_ever_missing(in) : in->column->not_null && !in->missing.count;
    return clean(in, plain_values(in, is_complete), is_complete);
}

LavDefined lav_define_input(LavDefiner *d, const LavAttribute *attribute, LavDatatype datatype, bool identifies) {
    Input in = {d, attribute, lav_column_read_by(d, attribute), .datatype = datatype};
    if (!in.column) return nothing;
    if (attribute->split.length) return lav_obstruct(d, "%s has lav:split", attribute->name);
    if (attribute->recode.count > MOST_LISTED)
        return lav_obstruct(d, "%s recodes over %d texts", attribute->name, MOST_LISTED);
    LavType type = datatype.type == LAV_TYPE_OTHER ? LAV_TYPE_STRING : datatype.type;
    in.text = d->kind->read_as(d->arena, in.column, LAV_TYPE_STRING);
    if (!in.column->is_text || !has_conventions(d, attribute, type))
        in.typed = d->kind->read_as(d->arena, in.column, type);
    return read_input(&in, identifies);
}

static LavDefined define_as(LavDefiner *d, const LavAttribute *attribute, LavDatatype datatype, bool identifies) {
    return attribute->expr ? lav_define_result(d, attribute, datatype)
                           : lav_define_input(d, attribute, datatype, identifies);
}

LavDefined lav_define_attribute(LavDefiner *d, const LavAttribute *attribute, bool identifies) {
    LavDatatype datatype = lav_attribute_datatype(attribute);
    if (datatype.iri) return define_as(d, attribute, datatype, identifies);
    if (attribute->feature->datatype.type == LAV_TYPE_IRI || attribute->language.attribute ||
        lav_qualifies(attribute->datatype))
        return lav_obstruct(d, "%s gives IRIs, or has languages or datatypes that must be checked", attribute->name);
    LavDefined text = define_as(d, attribute, lav_datatype_of(LAV_TYPE_STRING), false);
    return lav_define_tagged(d, text, attribute->language.constant);
}
