/* The functions on RDF terms of section 17.4.2. */
#include <inttypes.h>

#include "base/map.h"
#include "term/cursor.h"
#include "term/evaluator.h"
#include "term/iri.h"
#include "term/number.h"

static LavTerm has_type(const LavCall *call) {
    return lav_boolean(call->args[0].type == (LavType)call->function->variant);
}

static LavTerm is_literal(const LavCall *call) {
    return lav_boolean(lav_type_is_literal(call->args[0].type));
}

static LavTerm is_numeric(const LavCall *call) {
    LavNumber number;
    return lav_boolean(lav_number_read(call->args[0], &number));
}

static LavTerm str(const LavCall *call) {
    return call->args[0].type == LAV_TYPE_BLANK ? (LavTerm){0} : lav_string(call->args[0].text);
}

static LavStr lower_case(const LavCall *call, LavStr tag) {
    LavBuf *out = lav_evaluator_scratch(call->evaluator);
    for (size_t i = 0; i < tag.length; i++) lav_buf_putc(out, lav_ascii_lower(tag.data[i]));
    return lav_evaluator_keep_scratch(call->evaluator);
}

/* In lower case, so that the same term always has the same tag. */
static LavTerm lang(const LavCall *call) {
    if (!lav_type_is_literal(call->args[0].type)) return (LavTerm){0};
    return lav_literal_of(LAV_TYPE_STRING, lower_case(call, lav_str(call->args[0].language)));
}

static LavTerm datatype(const LavCall *call) {
    return lav_type_is_literal(call->args[0].type) ? lav_iri(lav_str(call->args[0].datatype)) : (LavTerm){0};
}

static LavTerm iri(const LavCall *call) {
    LavTerm term = call->args[0];
    if (term.type == LAV_TYPE_IRI) return term;
    if (term.type != LAV_TYPE_STRING) return (LavTerm){0};
    LavStr text = call->count == 2 ? lav_iri_resolve(call->arena, call->args[1].text, term.text) : term.text;
    return lav_iri_is_absolute(text) ? lav_iri(text) : (LavTerm){0};
}

static void end_solution(void *evaluator) {
    ((LavEvaluator *)evaluator)->solution = 0;
}

/* Unless the call names its solution, that lasts until the caller resets the arena. */
static uint64_t solution_of(const LavCall *call) {
    LavEvaluator *evaluator = call->evaluator;
    if (call->count == 2) return lav_hash(0, call->args[1].text);
    if (!evaluator->solution) {
        evaluator->solution = lav_evaluator_random(evaluator);
        lav_arena_own(call->arena, evaluator, end_solution);
    }
    return evaluator->solution;
}

/* BNODE("a") is one node within a solution. */
static LavTerm bnode(const LavCall *call) {
    if (call->count && call->args[0].type != LAV_TYPE_STRING) return (LavTerm){0};
    uint64_t name = call->count ? lav_hash(0, call->args[0].text) : lav_evaluator_random(call->evaluator);
    const char *label = lav_format(call->arena, "n%016" PRIx64 "%016" PRIx64, solution_of(call), name);
    return label ? (LavTerm){.type = LAV_TYPE_BLANK, .text = lav_str(label)} : (LavTerm){0};
}

static LavTerm strdt(const LavCall *call) {
    if (call->args[0].type != LAV_TYPE_STRING || call->args[1].type != LAV_TYPE_IRI) return (LavTerm){0};
    if (lav_str_is(call->args[1].text, LAV_RDF "langString")) return (LavTerm){0};
    const char *type = lav_str_copy(call->arena, call->args[1].text).data;
    return type ? lav_literal(call->args[0].text, lav_datatype(type)) : (LavTerm){0};
}

static LavTerm strlang(const LavCall *call) {
    if (call->args[0].type != LAV_TYPE_STRING || call->args[1].type != LAV_TYPE_STRING) return (LavTerm){0};
    const char *tag = lav_is_language_tag(call->args[1].text) ? lower_case(call, call->args[1].text).data : NULL;
    return tag ? lav_lang_string(call->args[0].text, tag) : (LavTerm){0};
}

/* Version 4, of RFC 9562. */
static LavStr new_uuid(const LavCall *call, const char *prefix) {
    uint64_t high = lav_evaluator_random(call->evaluator), low = lav_evaluator_random(call->evaluator);
    return lav_str(lav_format(call->arena, "%s%08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-%04" PRIx64 "-%012" PRIx64,
                              prefix, high >> 32, (high >> 16) & 0xFFFF, high & 0xFFF, 0x8000 | low >> 50,
                              low & 0xFFFFFFFFFFFF));
}

static LavTerm uuid(const LavCall *call) {
    LavStr text = new_uuid(call, "urn:uuid:");
    return text.data ? lav_iri(text) : (LavTerm){0};
}

static LavTerm struuid(const LavCall *call) {
    return lav_literal_of(LAV_TYPE_STRING, new_uuid(call, ""));
}

static const LavFunction functions[] = {
    {"isIRI", 1, 1, has_type, .type = LAV_TYPE_BOOLEAN, .variant = LAV_TYPE_IRI},
    {"isURI", 1, 1, has_type, .type = LAV_TYPE_BOOLEAN, .variant = LAV_TYPE_IRI},
    {"isBlank", 1, 1, has_type, .type = LAV_TYPE_BOOLEAN, .variant = LAV_TYPE_BLANK},
    {"isLiteral", 1, 1, is_literal, .type = LAV_TYPE_BOOLEAN},
    {"isNumeric", 1, 1, is_numeric, .type = LAV_TYPE_BOOLEAN},
    {"STR", 1, 1, str, .type = LAV_TYPE_STRING},
    {"LANG", 1, 1, lang, .type = LAV_TYPE_STRING},
    {"DATATYPE", 1, 1, datatype, .type = LAV_TYPE_IRI},
    {"IRI", 1, 2, iri, .type = LAV_TYPE_IRI},
    {"URI", 1, 2, iri, .type = LAV_TYPE_IRI},
    {"BNODE", 0, 2, bnode, .type = LAV_TYPE_BLANK, .unrepeatable = true},
    {"STRDT", 2, 2, strdt, .type = LAV_TYPE_NONE},
    {"STRLANG", 2, 2, strlang, .type = LAV_TYPE_LANG_STRING},
    {"UUID", 0, 0, uuid, .type = LAV_TYPE_IRI, .unrepeatable = true},
    {"STRUUID", 0, 0, struuid, .type = LAV_TYPE_STRING, .unrepeatable = true},
};

const LavFunctions lav_term_functions = {functions, LAV_COUNT(functions)};
