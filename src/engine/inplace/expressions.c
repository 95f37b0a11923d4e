/* lav:expr and lav:filter. Loading evaluates them loosely, over text, and reports where they fail. Here each is given
 * typed inputs, which must show that it can only fail for a missing one. Then it is planned as a query's would be. */
#include "engine/inplace/definer.h"
#include "rewrite/translate/translator.h"
#include "term/function.h"
#include "term/number.h"

typedef struct {
    LavDefiner *d;
    const LavAttribute *attribute; /* NULL in the filter */
    LavAlgebra algebra;            /* for the names of the inputs */
    LavScope inputs;
} Typing;

/* An expression over the inputs. Without a type it can't be had. A time that may have a zone counts as OTHER. */
typedef struct {
    const LavExpr *expr;
    LavType type;
} Typed;

static const Typed untyped;

static Typed type_of(Typing *t, const LavExpr *expr, bool as_number);

static Typed add_input(Typing *t, const char *name, LavDefined input, LavDatatype datatype) {
    LavShape shape = lav_shape_literal(datatype);
    shape.regular |= input.facts.regular;
    shape.small = input.facts.small;
    LavBinding binding = lav_binding_of(t->d->b, shape, input.value, !input.facts.complete);
    binding.var = t->inputs.count;
    if (!LAV_PUSH(t->d->arena, &t->algebra.var_names, name) || !LAV_PUSH(t->d->arena, &t->inputs, binding))
        return untyped;
    bool is_zoned = !shape.regular && (datatype.type == LAV_TYPE_DATE || datatype.type == LAV_TYPE_DATE_TIME);
    return (Typed){lav_expr_var(t->d->arena, binding.var), is_zoned ? LAV_TYPE_OTHER : datatype.type};
}

static LavTranslator translator_of(Typing *t) {
    static const LavPlanOptions options;
    return (LavTranslator){t->d->b, t->d->arena, .algebra = &t->algebra, .options = &options};
}

static LavDefined plan_value(Typing *t, const LavExpr *expr, LavShape shape) {
    if (!expr || lav_arena_failed(t->d->arena)) return (LavDefined){.value = &lav_null};
    LavTranslator translator = translator_of(t);
    LavBinding result = lav_translate_value(&translator, expr, &t->inputs);
    if (shape.kind == LAV_SHAPE_TAGGED) result = lav_binding_widen(t->d->b, &result, shape);
    if (!lav_shape_alike(result.shape, shape))
        return lav_obstruct(t->d, "the type of an expression's result is unsure");
    return (LavDefined){
        lav_binding_witness(&result),
        .facts = {.complete = !result.optional, .regular = result.shape.regular, .small = result.shape.small}};
}

static const LavExpr *call_on(const Typing *t, const char *function, const LavExpr *arg) {
    return lav_expr_call(t->d->arena, function, &arg, 1);
}

static const LavExpr *text_constant(const Typing *t, LavStr text) {
    return lav_expr_constant(t->d->arena, lav_string(text));
}

/* Constants */

static bool is_constant(const LavExpr *expr) {
    LAV_EACH (arg, expr->args)
        if (!is_constant(arg)) return false;
    if (expr->kind == LAV_EXPR_VAR) return expr->var == LAV_VAR_FILE || expr->var == LAV_VAR_LOCATION;
    return lav_expr_repeatable(expr);
}

/* Unbound if it fails. */
static LavTerm evaluate(const LavDefiner *d, const LavExpr *expr) {
    LavEvaluator *evaluator = expr ? lav_evaluator_new(true) : NULL;
    if (!evaluator) return lav_arena_fail(d->arena), (LavTerm){0};
    LavTerm row[LAV_VAR_ATTRIBUTES] = {[LAV_VAR_FILE] = lav_string(lav_str(d->document->file)),
                                       [LAV_VAR_LOCATION] = lav_string(lav_str(d->document->location))};
    lav_evaluator_watch(evaluator, d->b->monitor);
    LavTerm result = lav_term_copy(d->arena, lav_eval(evaluator, expr, row));
    LavStatus st = lav_evaluator_status(evaluator, NULL);
    lav_evaluator_free(evaluator);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(d->arena);
    return st == LAV_OK ? result : (LavTerm){0};
}

/* Its text may be the result, which a query would make canonical. */
static Typed type_constant(const Typing *t, const LavExpr *expr, bool as_number) {
    LavTerm term = evaluate(t->d, expr);
    LavValue value;
    if (!lav_type_is_literal(term.type)) return untyped;
    if (as_number) term = lav_term_canonical(t->d->arena, term);
    if (!lav_native_from_term(t->d->arena, term, lav_datatype_of(term.type), &value) ||
        !(lav_type_is_numeric(term.type) || lav_native_is_regular(value, term.type)))
        return untyped;
    return (Typed){lav_expr_constant(t->d->arena, term), term.type};
}

/* Variables */

static const LavAttribute *attribute_of(const Typing *t, LavVar var) {
    return var < LAV_VAR_ATTRIBUTES ? t->attribute : t->d->wrapper->attributes.items[var - LAV_VAR_ATTRIBUTES];
}

/* The filter sees an attribute after all its steps, and an expression sees its text. */
static LavDatatype datatype_of(const Typing *t, const LavAttribute *attribute) {
    return t->attribute || !attribute ? lav_datatype_of(LAV_TYPE_STRING) : lav_attribute_datatype(attribute);
}

static LavType number_in(const Typing *t, const LavServerColumn *column) {
    if (!column || (t->attribute && lav_attribute_datatype(t->attribute).type == LAV_TYPE_INTEGER && column->is_text))
        return LAV_TYPE_INTEGER;
    LavColumnReading integer = t->d->kind->read_as(t->d->arena, column, LAV_TYPE_INTEGER);
    return integer.value && !integer.inexact ? LAV_TYPE_INTEGER : LAV_TYPE_DECIMAL;
}

static Typed type_variable(Typing *t, LavVar var, bool as_number) {
    LavDefiner *d = t->d;
    const LavAttribute *attribute = attribute_of(t, var);
    LavDatatype datatype = datatype_of(t, attribute);
    if (!attribute || !datatype.iri) return untyped;
    const LavServerColumn *column = lav_column_read_by(d, attribute);
    bool is_result = !t->attribute && attribute->expr;
    if (as_number && datatype.type == LAV_TYPE_STRING && !is_result) datatype = lav_datatype_of(number_in(t, column));
    /* A composed text may not stay so, but ASCII does. */
    if (t->attribute && t->attribute->is_composed && column && (column->is_text || attribute->recode.count))
        return untyped;
    LavDefined input =
        is_result ? lav_define_result(d, attribute, datatype) : lav_define_input(d, attribute, datatype, false);
    return add_input(t, attribute->name, input, datatype);
}

/* Operators and functions */

typedef enum { TEXT = 1, NUMBER, MOMENT, ANY } Class;

static Class class_of(LavType type) {
    if (lav_type_is_numeric(type)) return NUMBER;
    return type == LAV_TYPE_STRING ? TEXT : type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME ? MOMENT : ANY;
}

/* Those that never fail on arguments of one class. */
typedef struct {
    const char *names; /* each between spaces */
    Class takes;
    LavType gives;     /* NONE for the type in which its arguments meet */
    bool has_settings; /* its arguments after the first must be constants, with which it is tried */
} Total;

static const Total totals[] = {{" STR ", ANY, LAV_TYPE_STRING, false},
                               {" CONCAT LCASE UCASE STRBEFORE STRAFTER ENCODE_FOR_URI MD5 SHA1 SHA256 SHA384 SHA512 ",
                                TEXT, LAV_TYPE_STRING, false},
                               {" CONTAINS STRSTARTS STRENDS ", TEXT, LAV_TYPE_BOOLEAN, false},
                               {" STRLEN ", TEXT, LAV_TYPE_INTEGER, false},
                               {" SUBSTR REPLACE ", TEXT, LAV_TYPE_STRING, true},
                               {" REGEX ", TEXT, LAV_TYPE_BOOLEAN, true},
                               {" + - * ABS ROUND CEIL FLOOR ", NUMBER, LAV_TYPE_NONE, false},
                               {" / ", NUMBER, LAV_TYPE_DECIMAL, true},
                               {" YEAR MONTH DAY ", MOMENT, LAV_TYPE_INTEGER, false}};

static const Total *total_of(const Typing *t, const LavExpr *call) {
    const char *name = LAV_PHRASE(t->d->arena, " %s ", lav_function_name(call->function));
    for (size_t i = 0; i < LAV_COUNT(totals); i++)
        if (strstr(totals[i].names, name)) return &totals[i];
    return NULL;
}

static const LavExpr *with_args(const Typing *t, const LavExpr *expr, LavExprs args) {
    LavExpr *copy = lav_arena_failed(t->d->arena) ? NULL : lav_memdup(t->d->arena, expr, sizeof *expr);
    if (copy) copy->args = args;
    return copy;
}

/* Whether a strict evaluation, which the types of the constants decide, accepts them. */
static bool has_good_settings(const Typing *t, const LavExpr *call, LavExprs args, Class class) {
    LavExprs trial = {0};
    LavTerm sample = lav_literal_of(class == NUMBER ? LAV_TYPE_INTEGER : LAV_TYPE_STRING, LAV_STR("1"));
    LAV_EACH (arg, args) {
        if (!arg || (arg_index && arg->kind != LAV_EXPR_CONSTANT)) return false;
        LAV_PUSH(t->d->arena, &trial, arg_index ? arg : lav_expr_constant(t->d->arena, sample));
    }
    return evaluate(t->d, with_args(t, call, trial)).type != LAV_TYPE_NONE;
}

static Typed type_call(Typing *t, const LavExpr *call) {
    const Total *total = total_of(t, call);
    if (!total) return untyped;
    LavExprs args = {0};
    LavType type = total->gives;
    bool counts = lav_same_text(lav_function_name(call->function), "SUBSTR");
    LAV_EACH (arg, call->args) {
        Class takes = arg_index && counts ? NUMBER : total->takes;
        Typed typed = type_of(t, arg, takes == NUMBER);
        if (!typed.type || (takes != ANY && class_of(typed.type) != takes)) return untyped;
        if (total->takes == NUMBER) type = lav_type_promote(type, typed.type);
        LAV_PUSH(t->d->arena, &args, typed.expr);
    }
    if (total->has_settings && !has_good_settings(t, call, args, total->takes)) return untyped;
    return (Typed){with_args(t, call, args), type};
}

/* Whether it is one in every row, and so makes text beside it a number. */
static bool is_number(const Typing *t, const LavExpr *expr) {
    if (is_constant(expr)) return lav_type_is_numeric(evaluate(t->d, expr).type);
    if (expr->kind == LAV_EXPR_VAR) return lav_type_is_numeric(datatype_of(t, attribute_of(t, expr->var)).type);
    const Total *total = expr->kind == LAV_EXPR_CALL ? total_of(t, expr) : NULL;
    if (total) return total->takes == NUMBER || lav_type_is_numeric(total->gives);
    bool all_are = expr->kind == LAV_EXPR_IF || expr->kind == LAV_EXPR_COALESCE;
    for (size_t i = expr->kind == LAV_EXPR_IF; all_are && i < expr->args.count; i++)
        all_are = is_number(t, expr->args.items[i]);
    return all_are;
}

static bool compares_numbers(const Typing *t, const LavExpr *comparison) {
    bool others_are = true;
    LAV_EACH (arg, comparison->args) others_are &= !arg_index || is_number(t, arg);
    return others_are || is_number(t, comparison->args.items[0]);
}

/* The arguments must all be alike, but for the test of an IF. It gives the type in which they meet. */
static Typed type_alike(Typing *t, const LavExpr *expr, bool as_number) {
    LavExprs args = {0};
    LavType type = LAV_TYPE_NONE;
    LAV_EACH (arg, expr->args) {
        bool is_test = expr->kind == LAV_EXPR_IF && !arg_index;
        Typed typed = type_of(t, arg, as_number && !is_test);
        LavType wanted = is_test ? LAV_TYPE_BOOLEAN : type ? type : typed.type;
        if (!typed.type || (typed.type != wanted && !(lav_type_is_exact(typed.type) && lav_type_is_exact(wanted)) &&
                            !(as_number && lav_type_is_numeric(typed.type) && lav_type_is_numeric(wanted))))
            return untyped;
        if (!is_test) type = lav_type_promote(type, typed.type);
        LAV_PUSH(t->d->arena, &args, typed.expr);
    }
    return (Typed){with_args(t, expr, args), type};
}

static Typed as_test(Typed typed, bool is_sound) {
    return typed.type && is_sound ? (Typed){typed.expr, LAV_TYPE_BOOLEAN} : untyped;
}

/* With `as_number`, a variable's text is read as one. */
static Typed type_of(Typing *t, const LavExpr *expr, bool as_number) {
    if (is_constant(expr)) return type_constant(t, expr, as_number);
    Typed typed;
    switch (expr->kind) {
    case LAV_EXPR_VAR: return type_variable(t, expr->var, as_number);
    case LAV_EXPR_CALL: return type_call(t, expr);
    case LAV_EXPR_IF:
    case LAV_EXPR_COALESCE: return type_alike(t, expr, as_number);
    case LAV_EXPR_BOUND: return as_test(type_alike(t, expr, false), true);
    case LAV_EXPR_OR:
    case LAV_EXPR_AND:
    case LAV_EXPR_NOT: typed = type_alike(t, expr, false); return as_test(typed, typed.type == LAV_TYPE_BOOLEAN);
    case LAV_EXPR_EXISTS:
    case LAV_EXPR_SAME_TERM: return untyped;
    default:
        typed = type_alike(t, expr, compares_numbers(t, expr));
        return as_test(typed, typed.type != LAV_TYPE_OTHER);
    }
}

/* Results */

/* What reads the result's text as the datatype; NULL if that may fail. */
static const LavExpr *converted(const Typing *t, Typed result, LavDatatype datatype) {
    if (!result.type || !lav_datatype_equal(datatype, lav_datatype_of(datatype.type))) return NULL;
    /* A decimal that is computed may be an integer in some rows. */
    if (lav_type_is_exact(result.type) && (datatype.type == LAV_TYPE_DECIMAL || datatype.type == LAV_TYPE_DOUBLE))
        return call_on(t, datatype.iri, result.expr);
    if (result.type == datatype.type) return result.expr;
    return datatype.type == LAV_TYPE_STRING && t->attribute->feature ? call_on(t, "STR", result.expr) : NULL;
}

static bool is_ascii(const LavExpr *expr) {
    for (size_t i = 0; i < expr->constant.text.length; i++)
        if (expr->constant.text.data[i] & 0x80) return false;
    LAV_EACH (arg, expr->args)
        if (!is_ascii(arg)) return false;
    return true;
}

static LavDefined constant_result(const Typing *t, LavDatatype datatype) {
    LavDefiner *d = t->d;
    const LavAttribute *attribute = t->attribute;
    LavTerm result = evaluate(d, attribute->expr);
    bool is_plain = !attribute->date_formats.count && (attribute->feature || result.type == LAV_TYPE_STRING);
    if (!result.type || !is_plain) return lav_obstruct(d, "only we can compute the lav:expr of %s", attribute->name);
    if (!result.text.length) result.text = d->wrapper->selection.verbatim ? LAV_STR("") : (LavStr){0};
    return lav_define_constant(d, attribute, datatype, result.text);
}

LavDefined lav_define_result(LavDefiner *d, const LavAttribute *attribute, LavDatatype datatype) {
    Typing t = {d, .attribute = attribute};
    if (is_constant(attribute->expr)) return constant_result(&t, datatype);
    Typed result = type_of(&t, attribute->expr, lav_type_is_numeric(datatype.type));
    const LavExpr *expr = converted(&t, result, datatype);
    if (!expr || (attribute->is_composed && !is_ascii(expr)))
        return lav_obstruct(d, "only we can compute the lav:expr of %s", attribute->name);
    LavDefined out = plan_value(&t, expr, lav_shape_literal(datatype));
    if (result.type != LAV_TYPE_STRING || d->wrapper->selection.verbatim) return out;
    const LavScalar *empty = lav_constant(d->b, (LavValue){LAV_VALUE_TEXT, .bytes = LAV_STR("")});
    out.value = lav_binary(d->b, LAV_SCALAR_WHEN, lav_binary(d->b, LAV_SCALAR_NOT_EQUAL, out.value, empty), out.value);
    out.facts.complete = false;
    return out;
}

const LavScalar *lav_define_filter(LavDefiner *d) {
    Typing t = {.d = d};
    Typed test = type_of(&t, d->wrapper->filter, false);
    if (test.type != LAV_TYPE_BOOLEAN || lav_arena_failed(d->arena))
        return lav_obstruct(d, "only we can decide its lav:filter").value;
    LavTranslator translator = translator_of(&t);
    return lav_translate_test(&translator, test.expr, &t.inputs);
}

LavDefined lav_define_tagged(LavDefiner *d, LavDefined text, const char *language) {
    Typing t = {.d = d};
    const LavExpr *args[] = {add_input(&t, "value", text, lav_datatype_of(LAV_TYPE_STRING)).expr,
                             text_constant(&t, lav_str(language))};
    LavDefined out = plan_value(&t, language ? lav_expr_call(d->arena, "STRLANG", args, 2) : args[0], LAV_TAGGED);
    out.facts = (LavColumnFacts){.complete = text.facts.complete};
    return out;
}

/* Beyond ASCII, an IRI's encoding keeps what a URI's does not. */
static const LavExpr *gap_text(Typing *t, const LavAttribute *part, LavEncoding encoding, const LavDefined *columns) {
    LavDatatype datatype = part->feature->datatype;
    const LavExpr *text = call_on(t, "STR", add_input(t, part->name, columns[part->column], datatype).expr);
    if (encoding == LAV_ENCODING_BLANK || datatype.type == LAV_TYPE_INTEGER) return text;
    if (encoding == LAV_ENCODING_IRI && (datatype.type == LAV_TYPE_STRING || datatype.type == LAV_TYPE_OTHER))
        lav_obstruct(t->d, "only we can put %s into an IRI", part->name);
    return call_on(t, "ENCODE_FOR_URI", text);
}

LavDefined lav_define_iri(LavDefiner *d, const LavInstance *instance, const LavDefined *columns) {
    const LavConcept *concept = lav_instance_concept(instance);
    const LavIriTemplate *template = concept->iri;
    const LavSpace *space = instance->node->space;
    if (space->link_digest) return lav_obstruct(d, "links bear on the IRIs of %s", concept->id.name);
    if (template->encoding == LAV_ENCODING_NONE ||
        !lav_str_equal((LavStr){template->texts[0], strnlen(template->texts[0], space->start.length)}, space->start))
        return lav_obstruct(d, "the IRIs of %s must be checked", concept->id.name);
    Typing t = {.d = d};
    LavExprs pieces = {0};
    LAV_PUSH(d->arena, &pieces, text_constant(&t, lav_str(template->texts[0] + space->start.length)));
    for (size_t gap = 0; gap < template->count; gap++) {
        const LavAttribute *part = instance->key[template->keys[gap]];
        if (part->local_in) LAV_PUSH(d->arena, &pieces, text_constant(&t, lav_str(part->local_in->mark)));
        LAV_PUSH(d->arena, &pieces, gap_text(&t, part, template->encoding, columns));
        if (*template->texts[gap + 1])
            LAV_PUSH(d->arena, &pieces, text_constant(&t, lav_str(template->texts[gap + 1])));
    }
    return plan_value(&t, lav_expr_call(d->arena, "CONCAT", pieces.items, pieces.count),
                      lav_shape_literal(lav_datatype_of(LAV_TYPE_STRING)));
}
