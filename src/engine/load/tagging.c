#include "engine/load/tagging.h"

#include "catalog/links/linking.h"

const char *lav_value_of_type(LavArena *arena, LavDatatype datatype) {
    const char *name = lav_starts_with(datatype.iri, LAV_XSD)
                           ? lav_format(arena, "an xsd:%s", datatype.iri + strlen(LAV_XSD))
                           : lav_format(arena, "a value of %s", datatype.iri);
    return name ? name : "";
}

static LavTerm refuse(LavRefusal *refusal, LavStr text, const char *expected) {
    *refusal = (LavRefusal){text, expected};
    return (LavTerm){0};
}

LavRefusal lav_refuse_iri(LavStr text) {
    return (LavRefusal){text, lav_is_iri_text(text) ? "an absolute IRI, and there is no lav:base" : "an IRI"};
}

static LavTerm read_iri(LavArena *arena, const LavWrapper *wrapper, LavStr text, LavRefusal *refusal) {
    LavStr iri;
    if (lav_iri_from_data(arena, wrapper->base, text, &iri)) return lav_iri(iri);
    *refusal = lav_refuse_iri(text);
    return (LavTerm){0};
}

static LavTerm read_in_language(LavArena *arena, LavStr text, LavStr tag, LavRefusal *refusal) {
    const char *language = lav_is_language_tag(tag) ? lav_str_copy(arena, tag).data : NULL;
    return language ? lav_lang_string(text, language) : refuse(refusal, tag, "a language tag");
}

static LavTerm read_as_type(LavArena *arena, const LavAttribute *attribute, LavStr text, LavTerm type,
                            LavRefusal *refusal) {
    const char *iri = type.type == LAV_TYPE_IRI ? lav_str_copy(arena, type.text).data : NULL;
    if (!iri) return (LavTerm){0};
    if (strcmp(iri, LAV_RDF "langString") == 0) return refuse(refusal, type.text, "a datatype without a language");
    LavDatatype datatype = lav_datatype(iri);
    LavValue value;
    if (!lav_native_read(arena, text, datatype, attribute->date_formats.items, attribute->date_formats.count, &value))
        return refuse(refusal, text, lav_value_of_type(arena, datatype));
    return lav_native_to_term(arena, value, datatype);
}

static LavTerm read_term(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute, LavStr text,
                         LavStr qualifier, LavRefusal *refusal) {
    if (attribute->feature->datatype.type == LAV_TYPE_IRI) return read_iri(arena, wrapper, text, refusal);
    if (attribute->language.constant) return lav_lang_string(text, attribute->language.constant);
    if (!qualifier.length) return lav_string(text);
    if (attribute->language.attribute) return read_in_language(arena, text, qualifier, refusal);
    return read_as_type(arena, attribute, text, read_iri(arena, wrapper, qualifier, refusal), refusal);
}

bool lav_tag_value(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute, LavStr text,
                   LavStr qualifier, LavValue *out, LavRefusal *refusal) {
    *refusal = (LavRefusal){text, "a term"};
    LavTerm term = read_term(arena, wrapper, attribute, text, qualifier, refusal);
    if (term.type == LAV_TYPE_NONE) return false;
    LavNamer namer = {.linking = wrapper->linking, .scratch = arena};
    LavBuf tagged = {0};
    if (term.type == LAV_TYPE_IRI) term.text = lav_name_of(&namer, term.text);
    lav_tagged_write(&tagged, term);
    lav_buf_free(&namer.text);
    *out = (LavValue){LAV_VALUE_BLOB, .bytes.length = tagged.length};
    out->bytes.data = lav_buf_finish(&tagged, arena);
    return out->bytes.data != NULL;
}
