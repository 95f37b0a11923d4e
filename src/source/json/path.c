#include "source/json/path.h"

#include <yajl/yajl_tree.h>

#include "base/buf.h"

typedef struct {
    LavArena *arena;
    const char *text, *at;
    LavWhere where;
    LavError **err;
} Parser;

static LavStatus fail_syntax(const Parser *parser, const char *cause) {
    return lav_fail(parser->err, LAV_ERR_SYNTAX, parser->where,
                    "Paths look like a.b, a[0] and a[*].b. Quote a key that has dots or brackets: ['a.b'].",
                    "the JSONPath \"%s\" %s", parser->text, cause);
}

static LavStatus fail_unsupported(const Parser *parser, const char *construct, const char *hint) {
    return lav_fail(parser->err, LAV_ERR_UNSUPPORTED, parser->where, hint,
                    "the JSONPath \"%s\" has %s, which is not supported yet", parser->text, construct);
}

static bool accept(Parser *parser, char c) {
    if (*parser->at != c) return false;
    parser->at++;
    return true;
}

static void skip_spaces(Parser *parser) {
    parser->at += strspn(parser->at, " \t\r\n");
}

/* The quoted name, written as a JSON string. */
static const char *requote_name(Parser *parser) {
    char quote = *parser->at++;
    LavBuf json = {0};
    lav_buf_putc(&json, '"');
    for (; *parser->at && *parser->at != quote; parser->at++) {
        bool escaped = parser->at[0] == '\\' && parser->at[1];
        parser->at += escaped;
        if (*parser->at == '"' || (escaped && *parser->at != '\'')) lav_buf_putc(&json, '\\');
        lav_buf_putc(&json, *parser->at);
    }
    if (accept(parser, quote)) lav_buf_putc(&json, '"');
    return lav_buf_finish(&json, parser->arena);
}

static LavStatus parse_quoted_name(Parser *parser, LavJsonStep *step) {
    const char *json = requote_name(parser);
    if (!json) return lav_fail_nomem(parser->err);
    yajl_val name = yajl_tree_parse(json, NULL, 0);
    if (!name) return fail_syntax(parser, "has a quoted name that is not closed, or has a bad escape");
    step->name = lav_str_copy(parser->arena, lav_str(name->u.string));
    yajl_tree_free(name);
    return lav_arena_status(parser->arena, parser->err);
}

static bool parse_index(Parser *parser, LavJsonStep *step) {
    enum { MOST_DIGITS = 18 };
    const char *digits = parser->at + (*parser->at == '-');
    size_t count = strspn(digits, "0123456789");
    if (!count || count > MOST_DIGITS) return false;
    step->kind = LAV_JSON_STEP_INDEX;
    step->index = strtoll(parser->at, NULL, 10);
    parser->at = digits + count;
    return true;
}

static LavStatus parse_brackets(Parser *parser, LavJsonStep *step) {
    skip_spaces(parser);
    if (*parser->at == '?') return fail_unsupported(parser, "a filter", "Leave rows out with lav:filter.");
    if (accept(parser, '*')) {
        step->kind = LAV_JSON_STEP_ELEMENTS;
    } else if (*parser->at == '\'' || *parser->at == '"') {
        LAV_TRY(parse_quoted_name(parser, step));
    } else if (*parser->at != ':' && !parse_index(parser, step)) {
        return fail_syntax(parser, "needs a number, a quoted name or * after [");
    }
    skip_spaces(parser);
    if (*parser->at == ':') return fail_unsupported(parser, "a slice", "Select one member, or all with [*].");
    if (*parser->at == ',') return fail_unsupported(parser, "a union", "Select one member, or all with [*].");
    return accept(parser, ']') ? LAV_OK : fail_syntax(parser, "lacks a ]");
}

/* A bracket after a space is part of the name, as in "height [cm]". */
static LavStatus parse_name(Parser *parser, LavJsonStep *step) {
    const char *start = parser->at;
    while (*parser->at && *parser->at != '.' && (*parser->at != '[' || (parser->at > start && parser->at[-1] == ' ')))
        parser->at++;
    step->name = (LavStr){start, (size_t)(parser->at - start)};
    if (lav_str_is(step->name, "*")) step->kind = LAV_JSON_STEP_MEMBERS;
    return step->name.length ? LAV_OK : fail_syntax(parser, "lacks a name");
}

static LavStatus parse_step(Parser *parser, LavJsonStep *step) {
    bool first = parser->at == parser->text, dotted = accept(parser, '.');
    step->descends = dotted && accept(parser, '.');
    if (accept(parser, '[')) return parse_brackets(parser, step);
    return first || dotted ? parse_name(parser, step) : fail_syntax(parser, "needs . or [ after ]");
}

/* Before anything else a sign is part of a key, as in "@id" and "$ref". */
static bool accept_sign(Parser *parser, const char *sign) {
    if (!lav_starts_with(parser->at, sign)) return false;
    const char *after = parser->at + strlen(sign);
    if (*after && *after != '.' && *after != '[') return false;
    parser->at = after;
    return true;
}

LavStatus lav_json_path_parse(LavArena *arena, const char *text, LavWhere where, LavJsonPath *out, LavError **err) {
    Parser parser = {arena, text, text, where, err};
    *out = (LavJsonPath){0};
    if (!*text) return fail_syntax(&parser, "is empty");
    if (accept_sign(&parser, "$")) {
        out->from_document = true;
    } else if (accept_sign(&parser, "^")) {
        for (out->outward = 1; accept_sign(&parser, ".^");) out->outward++;
    } else if (!accept_sign(&parser, "@") && strpbrk(text, ".[")) {
        out->whole_key = lav_str(text);
    }
    while (*parser.at) {
        LavJsonStep step = {.kind = LAV_JSON_STEP_NAME};
        if (out->steps.count == LAV_JSON_MOST_STEPS) return fail_syntax(&parser, "has too many steps");
        if (lav_same_text(parser.at, ".~")) return fail_unsupported(&parser, "~ for an object's own key", NULL);
        LAV_TRY(parse_step(&parser, &step));
        if (!LAV_PUSH(arena, &out->steps, step)) return lav_fail_nomem(err);
    }
    return LAV_OK;
}
