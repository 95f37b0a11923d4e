#include "source/xml/session.h"

#include <stdio.h>

#include "source/name.h"

#if LIBXML_VERSION >= 21200
typedef const xmlError Report;
#else
typedef xmlError Report;
#endif

/* The handlers belong to the thread, which shares them with raptor and with the program that calls us. */
typedef struct {
    LavXmlSession session;
    xmlStructuredErrorFunc structured;
    xmlGenericErrorFunc generic;
    void *structured_context, *generic_context;
} Loan;

static bool is_harmless(Report *report) {
    return report->level == XML_ERR_WARNING || report->code == XML_WAR_NS_URI || report->domain == XML_FROM_VALID ||
           report->domain == XML_FROM_DTD;
}

/* libxml2 calls an early end "extra content", as it does a second root. */
static bool is_truncation(Report *report) {
    const xmlParserCtxt *parser = report->domain == XML_FROM_PARSER ? report->ctxt : NULL;
    return parser && report->code == XML_ERR_DOCUMENT_END && parser->instate != XML_PARSER_EPILOG;
}

static void catch_report(void *context, Report *report) {
    LavXmlFault *fault = context;
    if (is_harmless(report)) return;
    if (!fault->line && report->line > 0) fault->line = (unsigned)report->line;
    if (fault->kind != LAV_XML_SOUND) return;
    const char *cause = report->message ? report->message : "";
    /* A text over libxml2's limit has the same code as a lack of memory. */
    bool no_memory = report->code == XML_ERR_NO_MEMORY && !strstr(cause, "huge");
    fault->kind = no_memory ? LAV_XML_NO_MEMORY : is_truncation(report) ? LAV_XML_TRUNCATED : LAV_XML_MALFORMED;
    snprintf(fault->cause, sizeof fault->cause, "%.*s", (int)strcspn(cause, "\n"), cause);
    if (cause[0] >= 'A' && cause[0] <= 'Z' && cause[1] >= 'a') fault->cause[0] += 'a' - 'A';
}

static void ignore_message(void *context, const char *format, ...) {
    (void)context, (void)format;
}

static void end_session(void *object) {
    Loan *loan = object;
    lav_xml.XPathFreeContext(loan->session.xpath);
    lav_xml.FreeDoc(loan->session.empty);
    lav_xml.ResetLastError();
    lav_xml.SetStructuredErrorFunc(loan->structured_context, loan->structured);
    lav_xml.SetGenericErrorFunc(loan->generic_context, loan->generic);
}

const char *lav_xml_namespace(const LavXmlSession *session, LavStr prefix) {
    LAV_EACH (declared, session->namespaces->declared)
        if (prefix.length ? lav_str_is(prefix, declared.prefix) : !*declared.prefix) return declared.iri;
    return NULL;
}

/* False if there is no memory. */
static bool declare(xmlXPathContext *xpath, LavNamespace declared) {
    const xmlChar *iri = (const xmlChar *)declared.iri;
    if (*declared.prefix) return lav_xml.XPathRegisterNs(xpath, (const xmlChar *)declared.prefix, iri) == 0;
    xmlXPathObject *value = lav_xml.XPathNewString(iri);
    if (value && lav_xml.XPathRegisterVariable(xpath, (const xmlChar *)LAV_XML_DEFAULT, value) == 0) return true;
    lav_xml.XPathFreeObject(value);
    return false;
}

static void match_names(xmlXPathParserContext *ctxt, int nargs) {
    if (nargs != 2) {
        lav_xml.XPathErr(ctxt, XPATH_INVALID_ARITY);
        return;
    }
    xmlChar *second = lav_xml.XPathPopString(ctxt), *first = lav_xml.XPathPopString(ctxt);
    lav_xml.Push(ctxt, lav_xml.XPathNewBoolean(lav_names_match(lav_xml_str(first), lav_xml_str(second))));
    (*lav_xml.Free)(first);
    (*lav_xml.Free)(second);
}

LavStatus lav_xml_begin(LavArena *arena, const LavNamespaces *namespaces, LavXmlSession **out, LavError **err) {
    LAV_TRY(lav_xml_load(err));
    Loan *loan = LAV_NEW(arena, Loan);
    if (!loan) return lav_fail_nomem(err);
    *loan = (Loan){{.arena = arena, .namespaces = namespaces},
                   *lav_xml.StructuredError(),
                   *lav_xml.GenericError(),
                   *lav_xml.StructuredErrorContext(),
                   *lav_xml.GenericErrorContext()};
    if (!lav_arena_own(arena, loan, end_session)) return lav_fail_nomem(err);
    LavXmlSession *session = *out = &loan->session;
    lav_xml.SetStructuredErrorFunc(&session->fault, catch_report);
    lav_xml.SetGenericErrorFunc(NULL, ignore_message);
    session->empty = lav_xml.NewDoc(NULL);
    session->xpath = lav_xml.XPathNewContext(NULL);
    if (!session->empty || !session->xpath) return lav_fail_nomem(err);
    if (lav_xml.XPathRegisterFunc(session->xpath, (const xmlChar *)LAV_XML_NAMES_MATCH, match_names) != 0)
        return lav_fail_nomem(err);
    LAV_EACH (declared, namespaces->declared)
        if (!declare(session->xpath, declared)) return lav_fail_nomem(err);
    return LAV_OK;
}
