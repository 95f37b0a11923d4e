#include "term/number.h"

#include <math.h>

const char lav_xsd_integer[] = LAV_XSD "integer";

typedef struct {
    const char *iri, *least, *greatest;
} DerivedType;

static const DerivedType derived_types[] = {
    {LAV_XSD "int", "-2147483648", "2147483647"},
    {LAV_XSD "long", "-9223372036854775808", "9223372036854775807"},
    {LAV_XSD "nonNegativeInteger", "0", NULL},
    {LAV_XSD "positiveInteger", "1", NULL},
    {LAV_XSD "short", "-32768", "32767"},
    {LAV_XSD "byte", "-128", "127"},
    {LAV_XSD "unsignedLong", "0", "18446744073709551615"},
    {LAV_XSD "unsignedInt", "0", "4294967295"},
    {LAV_XSD "unsignedShort", "0", "65535"},
    {LAV_XSD "unsignedByte", "0", "255"},
    {LAV_XSD "nonPositiveInteger", NULL, "0"},
    {LAV_XSD "negativeInteger", NULL, "-1"},
};

static const DerivedType *find_derived_type(const char *iri) {
    for (size_t i = 0; i < LAV_COUNT(derived_types); i++)
        if (strcmp(iri, derived_types[i].iri) == 0) return &derived_types[i];
    return NULL;
}

bool lav_is_derived_integer(const char *iri) {
    return find_derived_type(iri) != NULL;
}

bool lav_integer_bounds(const char *iri, const char **least, const char **greatest) {
    const DerivedType *type = find_derived_type(iri);
    *least = type ? type->least : NULL;
    *greatest = type ? type->greatest : NULL;
    return type != NULL;
}

static bool is_beyond(const LavNumeral *value, const char *bound, int side) {
    LavNumeral limit;
    return bound && lav_numeral_read(lav_str(bound), &limit) && lav_numeral_compare(value, &limit) == side;
}

bool lav_integer_type_allows(const char *iri, const LavNumeral *value) {
    if (lav_is_xsd_integer(iri)) return true;
    const DerivedType *type = find_derived_type(iri);
    return type && !is_beyond(value, type->least, -1) && !is_beyond(value, type->greatest, 1);
}

bool lav_number_read(LavTerm term, LavNumber *out) {
    out->type = term.type;
    if (!lav_type_is_numeric(term.type)) return false;
    if (!lav_type_is_exact(term.type)) return lav_real_read(term.text, term.type, &out->real);
    if (!lav_numeral_read(term.text, &out->exact) || out->exact.has_exponent) return false;
    if (!lav_numeral_length(&out->exact)) out->exact.negative = false;
    return term.type == LAV_TYPE_DECIMAL ||
           (!out->exact.has_point && lav_integer_type_allows(term.datatype, &out->exact));
}

double lav_number_real(const LavNumber *number, LavType type) {
    if (lav_type_is_exact(number->type)) return lav_real_from_numeral(&number->exact, type);
    return lav_real_narrow(number->real, type);
}

LavOrder lav_number_compare(const LavNumber *a, const LavNumber *b) {
    LavType type = lav_type_promote(a->type, b->type);
    if (lav_type_is_exact(type)) return lav_order(lav_numeral_compare(&a->exact, &b->exact));
    double x = lav_number_real(a, type), y = lav_number_real(b, type);
    return isunordered(x, y) ? LAV_ORDER_UNORDERED : lav_order((x > y) - (x < y));
}

bool lav_number_is_true(const LavNumber *number) {
    return lav_type_is_exact(number->type) ? lav_numeral_sign(&number->exact) != 0 : islessgreater(number->real, 0.0);
}

LavStr lav_number_text(LavArena *arena, const LavNumber *number) {
    if (lav_type_is_exact(number->type)) return lav_numeral_plain(arena, &number->exact);
    return lav_real_text(arena, number->real, number->type);
}

bool lav_term_boolean(LavTerm term, bool *out) {
    if (term.type != LAV_TYPE_BOOLEAN) return false;
    *out = lav_str_is(term.text, "true") || lav_str_is(term.text, "1");
    return *out || lav_str_is(term.text, "false") || lav_str_is(term.text, "0");
}
