#include "term/term.h"

#include "base/block.h"
#include "term/cursor.h"
#include "term/iri.h"
#include "term/moment.h"
#include "term/number.h"

static const char *const datatype_iris[LAV_TYPE_OTHER + 1] = {
    [LAV_TYPE_STRING] = LAV_XSD "string",      [LAV_TYPE_LANG_STRING] = LAV_RDF "langString",
    [LAV_TYPE_BOOLEAN] = LAV_XSD "boolean",    [LAV_TYPE_INTEGER] = lav_xsd_integer,
    [LAV_TYPE_DECIMAL] = LAV_XSD "decimal",    [LAV_TYPE_FLOAT] = LAV_XSD "float",
    [LAV_TYPE_DOUBLE] = LAV_XSD "double",      [LAV_TYPE_DATE] = LAV_XSD "date",
    [LAV_TYPE_DATE_TIME] = LAV_XSD "dateTime",
};

/* Never LAV_TYPE_LANG_STRING, which takes a language to make. */
LavDatatype lav_datatype(const char *iri) {
    for (LavType type = LAV_TYPE_STRING; type < LAV_TYPE_OTHER; type++)
        if (type != LAV_TYPE_LANG_STRING && lav_same_text(iri, datatype_iris[type])) return lav_datatype_of(type);
    return (LavDatatype){iri && lav_is_derived_integer(iri) ? LAV_TYPE_INTEGER : LAV_TYPE_OTHER, iri};
}

LavDatatype lav_datatype_of(LavType type) {
    return (LavDatatype){type, datatype_iris[type]};
}

bool lav_datatype_equal(LavDatatype a, LavDatatype b) {
    return a.type == b.type && (a.iri == b.iri || lav_same_text(a.iri, b.iri));
}

LavTerm lav_literal_of(LavType type, LavStr text) {
    return text.data ? lav_literal(text, lav_datatype_of(type)) : (LavTerm){0};
}

LavTerm lav_boolean(bool value) {
    return lav_literal_of(LAV_TYPE_BOOLEAN, value ? LAV_STR("true") : LAV_STR("false"));
}

bool lav_is_language_tag(LavStr tag) {
    if (!lav_take_while(&tag, lav_ascii_is_letter).length) return false;
    while (lav_take_char(&tag, '-'))
        if (!lav_take_while(&tag, lav_ascii_is_alphanumeric).length) return false;
    return tag.length == 0;
}

LavTerm lav_lang_string(LavStr text, const char *language) {
    return (LavTerm){LAV_TYPE_LANG_STRING, text, datatype_iris[LAV_TYPE_LANG_STRING], language};
}

LavTerm lav_term_copy(LavArena *arena, LavTerm term) {
    if (term.type == LAV_TYPE_NONE) return (LavTerm){0};
    LavTerm copy = {term.type, lav_str_copy(arena, term.text.data ? term.text : LAV_STR("")), term.datatype,
                    lav_strdup(arena, term.language)};
    if (term.datatype != datatype_iris[term.type]) copy.datatype = lav_strdup(arena, term.datatype);
    bool whole = copy.text.data && !copy.datatype == !term.datatype && !copy.language == !term.language;
    return whole ? copy : (LavTerm){0};
}

bool lav_term_same(LavTerm a, LavTerm b) {
    if (a.type != b.type || !lav_str_equal(a.text, b.text)) return false;
    if (a.type == LAV_TYPE_LANG_STRING) return lav_ascii_equal_in_any_case(lav_str(a.language), lav_str(b.language));
    return (a.type != LAV_TYPE_INTEGER && a.type != LAV_TYPE_OTHER) || lav_same_text(a.datatype, b.datatype);
}

bool lav_term_is_canonical(LavTerm term) {
    char room[LAV_NUMBER_ROOM];
    LavNumber number;
    LavMoment moment;
    switch (term.type) {
    case LAV_TYPE_BOOLEAN: return lav_str_is(term.text, "true") || lav_str_is(term.text, "false");
    case LAV_TYPE_INTEGER:
    case LAV_TYPE_DECIMAL: return lav_number_read(term, &number) && number.exact.canonical;
    case LAV_TYPE_FLOAT:
    case LAV_TYPE_DOUBLE:
        return lav_number_read(term, &number) && lav_str_equal(term.text, lav_real_write(number.real, term.type, room));
    case LAV_TYPE_DATE:
    case LAV_TYPE_DATE_TIME: return lav_moment_read(term.text, term.type, &moment) && moment.canonical;
    default: return true;
    }
}

LavTerm lav_term_canonical(LavArena *arena, LavTerm term) {
    LavNumber number;
    LavMoment moment;
    bool truth;
    if (lav_term_boolean(term, &truth)) return lav_boolean(truth);
    if (lav_number_read(term, &number))
        term.text = lav_number_text(arena, &number);
    else if (lav_term_moment(term, &moment))
        term.text = lav_moment_text(arena, &moment, term.type);
    else
        return term;
    return term.text.data ? term : (LavTerm){0};
}

LavOrder lav_term_compare(LavTerm a, LavTerm b) {
    LavNumber numbers[2];
    LavMoment moments[2];
    bool truths[2];
    if (lav_number_read(a, &numbers[0]) && lav_number_read(b, &numbers[1]))
        return lav_number_compare(&numbers[0], &numbers[1]);
    if (a.type != b.type) return LAV_ORDER_UNKNOWN;
    if (a.type == LAV_TYPE_STRING) return lav_order(lav_str_compare(a.text, b.text));
    if (lav_term_boolean(a, &truths[0]) && lav_term_boolean(b, &truths[1])) return lav_order(truths[0] - truths[1]);
    if (lav_term_moment(a, &moments[0]) && lav_term_moment(b, &moments[1]))
        return lav_moment_compare(&moments[0], &moments[1]);
    return LAV_ORDER_UNKNOWN;
}

static inline LavMarks is_escaped_in_string(LavBlock block) {
    return (block < ' ') | (block == '"') | (block == '\\') | (block == 0x7F);
}

static void write_iri(LavBuf *out, LavStr iri) {
    lav_buf_putc(out, '<');
    while (iri.data && iri.length) {
        lav_buf_add(out, lav_take(&iri, lav_iri_allowed_span(iri)));
        if (iri.length) lav_buf_printf(out, "\\u%04X", (unsigned)*lav_take(&iri, 1).data);
    }
    lav_buf_putc(out, '>');
}

void lav_write_in_label(LavBuf *out, LavStr text) {
    for (;;) {
        lav_buf_add(out, lav_take_while(&text, lav_ascii_is_alphanumeric));
        if (!text.length) return;
        lav_buf_printf(out, "_%02X", (unsigned char)*lav_take(&text, 1).data);
    }
}

void lav_write_quoted(LavBuf *out, LavStr text) {
    static const char special[] = "\"\\\n\r\t\b\f", letters[] = "\"\\nrtbf";
    lav_buf_putc(out, '"');
    for (;;) {
        lav_buf_add(out, lav_take(&text, lav_unmarked_span(text, is_escaped_in_string)));
        if (!text.length) break;
        char c = *lav_take(&text, 1).data;
        if (lav_ascii_is_one_of(c, special))
            lav_buf_add(out, (LavStr){(char[]){'\\', letters[strchr(special, c) - special]}, 2});
        else
            lav_buf_printf(out, "\\u%04X", (unsigned)c);
    }
    lav_buf_putc(out, '"');
}

void lav_term_write(LavBuf *out, LavTerm term) {
    switch (term.type) {
    case LAV_TYPE_NONE: break;
    case LAV_TYPE_IRI: write_iri(out, term.text); break;
    case LAV_TYPE_BLANK:
        lav_buf_puts(out, "_:");
        lav_buf_add(out, term.text);
        break;
    case LAV_TYPE_STRING: lav_write_quoted(out, term.text); break;
    case LAV_TYPE_LANG_STRING:
        lav_write_quoted(out, term.text);
        lav_buf_putc(out, '@');
        lav_buf_puts(out, term.language);
        break;
    default:
        lav_write_quoted(out, term.text);
        lav_buf_puts(out, "^^");
        write_iri(out, lav_str(term.datatype));
    }
}
