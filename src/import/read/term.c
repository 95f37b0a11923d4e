/* Term maps (R2RML, section 7). */
#include "base/ascii.h"
#include "import/read/reader.h"
#include "term/iri.h"

static const struct {
    const char *name;
    const char *part; /* what is left out with it */
    bool allows[LAV_MAKES_LITERAL + 1];
} roles[] = {
    [LAV_AS_SUBJECT] = {"a subject", "its triples map", {[LAV_MAKES_IRI] = true, [LAV_MAKES_BLANK] = true}},
    [LAV_AS_PREDICATE] = {"a predicate", "this predicate", {[LAV_MAKES_IRI] = true}},
    [LAV_AS_OBJECT] = {"an object", "this object", {true, true, true}},
    [LAV_AS_GRAPH] = {"a graph", "this graph", {[LAV_MAKES_IRI] = true, [LAV_MAKES_BLANK] = true}},
    [LAV_AS_DATATYPE] = {"a datatype", "this object", {[LAV_MAKES_IRI] = true}},
    [LAV_AS_LANGUAGE] = {"a language", "this object", {[LAV_MAKES_LITERAL] = true}},
    [LAV_AS_JOINED] = {"a side of a join", "this join", {[LAV_MAKES_IRI] = true, [LAV_MAKES_LITERAL] = true}},
};

static const struct {
    const char *name;
    LavMakes makes;
    LavEscape escape;
} term_types[] = {
    {"IRI", LAV_MAKES_IRI, LAV_ESCAPE_IRI},          {"URI", LAV_MAKES_IRI, LAV_ESCAPE_URI},
    {"UnsafeIRI", LAV_MAKES_IRI, LAV_ESCAPE_NONE},   {"UnsafeURI", LAV_MAKES_IRI, LAV_ESCAPE_NONE},
    {"BlankNode", LAV_MAKES_BLANK, LAV_ESCAPE_NONE}, {"Literal", LAV_MAKES_LITERAL, LAV_ESCAPE_NONE},
};

/* A term map while it is read. */
typedef struct {
    LavRmlReader *r;
    LavTriplesMap *map;
    LavRole role;
    LavTermMap *term;
    const LavStatement *constant; /* may be NULL */
} Reading;

static bool refuse(const Reading *in, LavWhere where, const char *hint, const char *message) {
    lav_rml_fault(in->r, where, hint, "%s", lav_or_empty(message));
    return false;
}

bool lav_rml_is_shortcut(const LavStatement *link) {
    return !lav_ends_with(link->predicate, "Map");
}

LavStatements lav_rml_take_links(LavRmlReader *r, const char *node, const char *property) {
    LavStatements links = lav_rml_take_all(r, node, property);
    LavStatements maps = lav_rml_take_all(r, node, lav_or_empty(lav_format(r->arena, "%sMap", property)));
    LAV_EACH (link, maps) LAV_PUSH(r->arena, &links, link);
    return links;
}

/* The parts of a term map */

static bool read_text(Reading *in, const char *node) {
    const LavStatement *column = lav_rml_take(in->r, node, "column"),
                       *reference = lav_rml_take(in->r, node, "reference");
    const LavStatement *template = lav_rml_take(in->r, node, "template");
    in->constant = lav_rml_take(in->r, node, "constant");
    if ((column != NULL) + (reference != NULL) + (template != NULL) + (in->constant != NULL) > 1)
        return refuse(in, in->term->where, "Keep one of them.",
                      "the term map has more than one of a constant, a reference and a template");
    if (template) return lav_rml_read_template(in->r, in->map, template, &in->term->text);
    if (column || reference)
        return lav_rml_read_reference(in->r, in->map, column ? column : reference, &in->term->text);
    return true;
}

static bool read_annotation(const Reading *in, const char *node, LavRole role, const LavTermMap **out) {
    LavStatements links = lav_rml_take_links(in->r, node, role == LAV_AS_LANGUAGE ? "language" : "datatype");
    if (!links.count) return true;
    if (links.count > 1 || in->term->language)
        return refuse(in, links.items[links.count - 1]->where, "Keep one of them.",
                      "a literal has at most one language or datatype");
    *out = lav_rml_read_term(in->r, in->map, links.items[0], role);
    return *out != NULL;
}

static void set_default_type(const Reading *in) {
    LavTermMap *term = in->term;
    bool has_literals = in->constant ? lav_type_is_literal(in->constant->object.type) : term->text.is_reference;
    bool is_literal = in->role == LAV_AS_LANGUAGE || in->role == LAV_AS_JOINED ||
                      (in->role == LAV_AS_OBJECT && (has_literals || term->language || term->datatype));
    term->makes = is_literal ? LAV_MAKES_LITERAL : LAV_MAKES_IRI;
    term->escape = is_literal ? LAV_ESCAPE_NONE : LAV_ESCAPE_IRI;
}

static bool read_type(const Reading *in, const LavStatement *stated) {
    static const char *const kinds[] = {"an IRI", "a blank node", "a literal"};
    const char *iri = lav_rml_iri(in->r, stated);
    if (!iri) return false;
    for (size_t i = 0; i < LAV_COUNT(term_types); i++) {
        if (!lav_same_text(lav_rml_name(iri), term_types[i].name)) continue;
        in->term->makes = term_types[i].makes;
        in->term->escape = term_types[i].escape;
        return roles[in->role].allows[in->term->makes] ||
               refuse(in, stated->where, NULL,
                      lav_format(in->r->arena, "%s can't be %s", roles[in->role].name, kinds[in->term->makes]));
    }
    return refuse(in, stated->where, "The usual ones are IRI, BlankNode and Literal.",
                  lav_format(in->r->arena, "%s is not a term type", lav_rml_short(in->r, iri)));
}

static bool read_node(Reading *in, const char *node) {
    if (lav_rml_is_beyond(in->r, node, roles[in->role].part) || !read_text(in, node)) return false;
    /* It only helps an engine to push conditions into SQL, and changes no triple. */
    lav_rml_take(in->r, node, "inverseExpression");
    if (in->role == LAV_AS_OBJECT && !(read_annotation(in, node, LAV_AS_LANGUAGE, &in->term->language) &&
                                       read_annotation(in, node, LAV_AS_DATATYPE, &in->term->datatype)))
        return false;
    const LavStatement *type = lav_rml_take(in->r, node, "termType");
    set_default_type(in);
    return !type || read_type(in, type);
}

/* Constants */

static const LavTermMap *constant_term(const Reading *in, LavMakes makes, const char *text) {
    LavTermMap term = {.where = in->term->where, .makes = makes};
    return LAV_PUSH(in->r->arena, &term.text.texts, text) ? lav_memdup(in->r->arena, &term, sizeof term) : NULL;
}

/* Tools that write the older RML give IRIs as text too. */
static bool settle_constant(const Reading *in) {
    LavTermMap *term = in->term;
    LavTerm value = in->constant->object;
    if (value.type == LAV_TYPE_BLANK || term->makes == LAV_MAKES_BLANK)
        return refuse(in, in->constant->where, "A constant is an IRI or a literal.",
                      "a constant can't be a blank node");
    if (term->makes == LAV_MAKES_IRI && !lav_iri_is_absolute(value.text))
        return refuse(in, in->constant->where, "Write an IRI, as <http://…> or with a prefix.",
                      lav_format(in->r->arena, "\"%s\" is not an IRI, so it can't be %s here", value.text.data,
                                 roles[in->role].name));
    if (term->makes == LAV_MAKES_LITERAL && value.type > LAV_TYPE_STRING && !term->language && !term->datatype) {
        if (value.language) term->language = constant_term(in, LAV_MAKES_LITERAL, value.language);
        if (!value.language) term->datatype = constant_term(in, LAV_MAKES_IRI, value.datatype);
    }
    return LAV_PUSH(in->r->arena, &term->text.texts, value.text.data);
}

/* BCP 47 has registered no language of more than three letters. */
static bool is_language_tag(const char *tag) {
    enum { LONGEST_LANGUAGE = 3, LONGEST_SUBTAG = 8 };
    size_t length = 0;
    while (lav_ascii_is_letter(tag[length])) length++;
    bool is_private = length == 1 && lav_ascii_is_one_of(*tag, "xXiI") && tag[1] == '-';
    if (!is_private && (length < 2 || length > LONGEST_LANGUAGE)) return false;
    for (tag += length; *tag == '-'; tag += length) {
        for (tag++, length = 0; lav_ascii_is_alphanumeric(tag[length]);) length++;
        if (!length || length > LONGEST_SUBTAG) return false;
    }
    return !*tag;
}

/* IRIs */

/* Where values are escaped, only the template's own text can give a scheme. */
static bool lacks_scheme(const LavStencil *stencil) {
    LAV_EACH (text, stencil->texts) {
        char delimiter = text[strcspn(text, ":/?#")];
        if (delimiter) return delimiter != ':';
    }
    return true;
}

static bool settle_iri(const Reading *in) {
    LavTermMap *term = in->term;
    if (term->text.is_reference) term->escape = LAV_ESCAPE_NONE;
    LAV_EACH (text, term->text.texts)
        for (const char *at = text; *at; at++)
            if (lav_iri_is_forbidden(*at))
                return refuse(in, term->where, "Percent-encode it, or give the term type Literal.",
                              lav_format(in->r->arena, "the template makes IRIs, but has \"%c\" in \"%s\"", *at, text));
    bool is_settled = term->escape != LAV_ESCAPE_NONE || lav_stencil_is_constant(&term->text);
    if (is_settled && lacks_scheme(&term->text))
        term->text.texts.items[0] =
            lav_or_empty(lav_format(in->r->arena, "%s%s", in->map->base, term->text.texts.items[0]));
    return true;
}

static bool settle(const Reading *in) {
    const LavTermMap *term = in->term;
    if (in->constant && !settle_constant(in)) return false;
    if (!term->text.texts.count && term->makes != LAV_MAKES_BLANK)
        return refuse(in, term->where, NULL, "the term map has no constant, reference or template");
    if (term->makes != LAV_MAKES_LITERAL && (term->language || term->datatype))
        return refuse(in, term->where, "Remove it, or give the term type Literal.",
                      "only a literal has a language or a datatype");
    if (in->role == LAV_AS_LANGUAGE && lav_stencil_is_constant(&term->text) &&
        !is_language_tag(term->text.texts.items[0]))
        return refuse(in, term->where, "Tags look like \"en\" and \"pt-BR\".",
                      lav_format(in->r->arena, "\"%s\" is not a language tag", term->text.texts.items[0]));
    return term->makes != LAV_MAKES_IRI || settle_iri(in);
}

const LavTermMap *lav_rml_read_term(LavRmlReader *r, LavTriplesMap *map, const LavStatement *link, LavRole role) {
    Reading in = {r, map, role, LAV_NEW(r->arena, LavTermMap), NULL};
    if (!in.term) return NULL;
    in.term->where = link->where;
    if (lav_rml_is_shortcut(link)) {
        in.constant = link;
        set_default_type(&in);
    } else if (!lav_rml_node(r, link) || !read_node(&in, lav_object(link))) {
        return NULL;
    }
    return settle(&in) ? in.term : NULL;
}
