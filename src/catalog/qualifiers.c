/* An attribute's lav:lang and lav:datatype. */
#include "catalog/build.h"

static LavQualifier from_attribute(LavBuild *b, const LavWrapper *wrapper, const LavStatement *at) {
    return (LavQualifier){.attribute = lav_expect_attribute(b, at, wrapper, lav_object(at) + 1)};
}

static LavQualifier read_language(LavBuild *b, const LavWrapper *wrapper, const LavStatement *at) {
    const char *text = lav_expect_text(b, at);
    if (text && *text == '?') return from_attribute(b, wrapper, at);
    if (text && !lav_is_language_tag(at->object.text))
        lav_fault(b, at->where,
                  "Write a tag such as \"en\" or \"pt-BR\", or \"?name\" for an attribute that holds one.",
                  "%s is not a language tag", lav_shown_object(b, at));
    return (LavQualifier){.constant = text};
}

static LavQualifier read_datatype(LavBuild *b, const LavWrapper *wrapper, const LavStatement *at) {
    if (lav_type_is_literal(at->object.type) && *lav_object(at) == '?') return from_attribute(b, wrapper, at);
    lav_fault(b, at->where,
              "Write \"?name\" for an attribute that holds an IRI. A fixed type is the feature's rdfs:range.",
              "lav:datatype takes an attribute, not %s", lav_shown_object(b, at));
    return (LavQualifier){0};
}

static bool is_in_a_key(const LavBuild *b, const LavFeature *feature) {
    LAV_EACH (concept, b->concepts)
        LAV_EACH (part, concept->key)
            if (part.feature == feature) return true;
    return false;
}

/* Every wrapper then keeps the feature's values as tagged terms, so that they stay one property. */
static void tag_feature(LavBuild *b, const LavAttribute *attribute, const LavStatement *at) {
    LavFeature *feature = lav_unfinished(attribute->feature);
    const char *term = lav_shown(b, at, at->predicate);
    LavType wanted = lav_says(at, LAV_TERM("lang")) ? LAV_TYPE_LANG_STRING : LAV_TYPE_STRING;
    if (!feature) {
        lav_fault(b, at->where, "Link it to one with owl:sameAs.", "the attribute %s has a %s but fills no feature",
                  attribute->name, term);
    } else if (feature->datatype.type != LAV_TYPE_STRING && feature->datatype.type != wanted) {
        lav_fault(b, at->where, "Remove it, or the feature's rdfs:range.", "%s can't apply to %s, whose type is %s",
                  term, lav_shown(b, at, feature->id.iri), lav_shown(b, at, feature->datatype.iri));
    } else if (!feature->is_tagged && is_in_a_key(b, feature)) {
        lav_fault(b, at->where, "Fill another feature from the same lav:path, and put it there.",
                  "%s can't apply to %s, which is in a key", term, lav_shown(b, at, feature->id.iri));
    } else {
        feature->is_tagged = true;
    }
}

void lav_read_qualifiers(LavBuild *b, const LavWrapper *wrapper, const LavAttributeDraft *draft) {
    LavAttribute *attribute = draft->attribute;
    const LavFeature *feature = attribute->feature;
    const LavStatement *language = lav_at_most_one(b, draft->about, LAV_TERM("lang"));
    const LavStatement *datatype = lav_at_most_one(b, draft->about, LAV_TERM("datatype"));
    if (language && datatype) {
        lav_fault(b, datatype->where, "Keep one of them.", "the attribute %s has both a lav:lang and a lav:datatype",
                  attribute->name);
    } else if (language) {
        attribute->language = read_language(b, wrapper, language);
        tag_feature(b, attribute, language);
    } else if (datatype) {
        attribute->datatype = read_datatype(b, wrapper, datatype);
        tag_feature(b, attribute, datatype);
    } else if (feature && feature->datatype.type == LAV_TYPE_LANG_STRING) {
        lav_fault(b, attribute->where, "Give it a lav:lang.",
                  "%s is an rdf:langString, but the attribute %s has no language", lav_shown_name(b, &feature->id),
                  attribute->name);
    }
}
