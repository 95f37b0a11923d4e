#include "source/xml/rewrite.h"

#include "base/buf.h"
#include "source/name.h"

#define SPACES " \t\r\n"

typedef struct {
    const LavXmlSession *session;
    const char *at;
    bool after_operand; /* so a name or * is an operator, and / goes on with a path */
    int nesting;
    LavBuf out;
    LavXmlRewrite result;
} Lexer;

static bool starts_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (unsigned char)c >= 0x80;
}

static size_t part_length(const char *text) {
    if (!starts_name(*text)) return *text == '*';
    size_t length = 0;
    while (starts_name(text[length]) || (text[length] && strchr("0123456789.-", text[length]))) length++;
    return length;
}

size_t lav_xml_name_length(const char *text) {
    size_t first = part_length(text);
    size_t second = starts_name(*text) && text[first] == ':' ? part_length(text + first + 1) : 0;
    return second ? first + 1 + second : first;
}

static bool is_among(LavStr name, const char *const *names) {
    while (*names && !lav_str_is(name, *names)) names++;
    return *names != NULL;
}
#define IS_AMONG(name, ...) is_among(name, (const char *const[]){__VA_ARGS__, NULL})

static void copy(Lexer *lexer, size_t length, bool is_operand) {
    lav_buf_add(&lexer->out, (LavStr){lexer->at, length});
    lexer->at += length;
    lexer->after_operand = is_operand;
}

static void see_function(Lexer *lexer, LavStr name) {
    if (IS_AMONG(name, "id", "lang")) lexer->result.leaves = true;
    if (IS_AMONG(name, "position", "last")) lexer->result.positional = true;
    if (IS_AMONG(name, "node", "text", "comment", "processing-instruction")) return;
    const char *terminated = lav_str_copy(lexer->session->arena, name).data;
    if (!lav_xml.XPathFunctionLookup(lexer->session->xpath, (const xmlChar *)terminated)) lexer->result.unknown = name;
}

static void see_axis(Lexer *lexer, LavStr name) {
    if (!IS_AMONG(name, "child", "attribute", "self", "descendant", "descendant-or-self")) lexer->result.leaves = true;
    if (lav_str_is(name, "namespace")) lexer->result.unknown = name;
}

/* A predicate that `function`, which is name or local-name, gives `name`. */
static void write_comparison(Lexer *lexer, const char *function, LavStr name) {
    if (lav_name_has_accents(name)) {
        lav_buf_printf(&lexer->out, "[" LAV_XML_NAMES_MATCH "(%s(),'%.*s')]", function, LAV_STR_ARGS(name));
    } else {
        lav_buf_printf(&lexer->out, "[%s()='%.*s']", function, LAV_STR_ARGS(name));
    }
}

static void write_name_test(Lexer *lexer, LavStr name) {
    const char *colon = memchr(name.data, ':', name.length);
    LavStr prefix = {name.data, colon ? (size_t)(colon - name.data) : 0};
    LavStr local = colon ? (LavStr){colon + 1, name.length - prefix.length - 1} : name;
    bool is_declared = lav_xml_namespace(lexer->session, prefix) != NULL;
    bool is_xpaths_own = colon ? is_declared : lexer->session->namespaces->exact && !is_declared;
    if ((is_xpaths_own && !lav_name_has_accents(local)) || lav_str_is(name, "*")) {
        lav_buf_add(&lexer->out, name);
    } else if (lav_str_is(local, "*")) {
        lav_buf_printf(&lexer->out, "*[starts-with(name(),'%.*s:')]", LAV_STR_ARGS(prefix));
    } else if (colon && is_declared) {
        lav_buf_printf(&lexer->out, "%.*s:*", LAV_STR_ARGS(prefix));
        write_comparison(lexer, "local-name", local);
    } else {
        lav_buf_putc(&lexer->out, '*');
        write_comparison(lexer, colon || is_declared || is_xpaths_own ? "name" : "local-name", name);
        if (is_xpaths_own) lav_buf_puts(&lexer->out, "[namespace-uri()='']");
        if (is_declared) lav_buf_puts(&lexer->out, "[namespace-uri()='' or namespace-uri()=$" LAV_XML_DEFAULT "]");
    }
    lexer->at += name.length;
    lexer->after_operand = true;
}

static void take_operator(Lexer *lexer, size_t length) {
    if (!lexer->nesting) lexer->result.compound = true;
    copy(lexer, length, false);
}

static void take_name(Lexer *lexer, LavStr name) {
    const char *next = name.data + name.length + strspn(name.data + name.length, SPACES);
    if (lexer->after_operand) {
        take_operator(lexer, name.length);
    } else if (*next == '(') {
        see_function(lexer, name);
        copy(lexer, name.length, false);
    } else if (lav_starts_with(next, "::")) {
        see_axis(lexer, name);
        copy(lexer, (size_t)(next - name.data) + strlen("::"), false);
    } else {
        write_name_test(lexer, name);
    }
}

static void take_token(Lexer *lexer) {
    const char *at = lexer->at;
    size_t length;
    if ((length = strspn(at, SPACES))) {
        copy(lexer, length, lexer->after_operand);
    } else if ((length = lav_xml_name_length(at))) {
        take_name(lexer, (LavStr){at, length});
    } else if ((length = strspn(at, ".0123456789"))) {
        if (lav_starts_with(at, "..")) lexer->result.leaves = true;
        copy(lexer, length, true);
    } else if (*at == '"' || *at == '\'') {
        const char *close = strchr(at + 1, *at);
        copy(lexer, close ? (size_t)(close - at) + 1 : strlen(at), true);
    } else if (*at == '/') {
        if (!lexer->after_operand) lexer->result.leaves = true;
        copy(lexer, strspn(at, "/"), false);
    } else if (strchr("([@,])", *at)) {
        bool closes = *at == ')' || *at == ']';
        lexer->nesting += (*at == '(' || *at == '[') - closes;
        copy(lexer, 1, closes);
    } else {
        if (*at == '$') lexer->result.unknown = (LavStr){at, 1 + lav_xml_name_length(at + 1)};
        take_operator(lexer, 1);
    }
}

LavXmlRewrite lav_xml_rewrite(const LavXmlSession *session, const char *expression) {
    Lexer lexer = {.session = session, .at = expression};
    while (*lexer.at) take_token(&lexer);
    lexer.result.text = lav_buf_finish(&lexer.out, session->arena);
    return lexer.result;
}
