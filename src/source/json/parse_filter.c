/* JSONPath's filters (2.3.5.1), and the types that their functions demand (2.4.3). */
#include "source/json/parser.h"

#define FILTER_HINT "Filters look like [?@.price < 10 && @.kind == 'book'], with text in quotes."

typedef struct {
    const char *name;
    LavJsonExprKind kind;
    unsigned arity;
    bool takes_nodes;
    const char *usage;
} Function;

static const Function functions[] = {
    {"length", LAV_JSON_LENGTH, 1, false, "It takes one value: length(@.name) > 2."},
    {"count", LAV_JSON_COUNT, 1, true, "It takes one path: count(@.tags[*]) > 2."},
    {"value", LAV_JSON_VALUE, 1, true, "It takes one path: value(@..id) == 7."},
    {"match", LAV_JSON_MATCH, 2, false, "It takes a value and a pattern: match(@.code, '[A-Z]+')."},
    {"search", LAV_JSON_SEARCH, 2, false, "It takes a value and a pattern: search(@.name, 'son')."},
};

static LavStatus make(LavJsonParser *parser, LavJsonExprKind kind, LavJsonExpr **out) {
    if (!(*out = LAV_NEW(parser->arena, LavJsonExpr))) return lav_fail_nomem(parser->err);
    (*out)->kind = kind;
    return LAV_OK;
}

static LavStatus add_operand(LavJsonParser *parser, LavJsonExpr *expr, LavJsonExpr *operand) {
    return LAV_PUSH(parser->arena, &expr->operands, operand) ? LAV_OK : lav_fail_nomem(parser->err);
}

/* Replaces `*expr` with one that has it as its first operand. */
static LavStatus wrap(LavJsonParser *parser, LavJsonExprKind kind, LavJsonExpr **expr) {
    LavJsonExpr *operand = *expr;
    LAV_TRY(make(parser, kind, expr));
    return add_operand(parser, *expr, operand);
}

static LavStatus enter(LavJsonParser *parser) {
    if (++parser->depth <= LAV_JSON_DEEPEST_FILTER) return LAV_OK;
    return lav_json_fail(parser, "is nested too deeply", "The limit is 32 filters, parentheses and calls.");
}

static LavStatus close_parenthesis(LavJsonParser *parser, const char *hint) {
    parser->depth--;
    lav_json_skip_spaces(parser);
    return lav_take_char(&parser->rest, ')') ? LAV_OK : lav_json_fail(parser, "lacks a )", hint);
}

/* Types */

static bool is_singular(const LavJsonPath *query) {
    LAV_EACH (segment, query->segments)
        if (segment.descends || !lav_json_picks_one(&segment)) return false;
    return true;
}

static bool is_logical(const LavJsonExpr *expr) {
    return expr->kind >= LAV_JSON_MATCH;
}

static LavStatus require_value(LavJsonParser *parser, const char *at, const LavJsonExpr *expr) {
    if (is_logical(expr))
        return lav_json_fail_at(parser, at, "uses a test as a value", "Use match and search alone, or after !.");
    if (expr->kind != LAV_JSON_QUERY || is_singular(&expr->query)) return LAV_OK;
    return lav_json_fail_at(parser, at, "has a path that can give several values, where one is needed,",
                            "Use only names and indexes in it, or test each: [?@.tags[?@ == 'new']].");
}

static LavStatus require_test(LavJsonParser *parser, const char *at, LavJsonExpr **expr) {
    if ((*expr)->kind == LAV_JSON_QUERY) {
        (*expr)->is_known = true;
        return wrap(parser, LAV_JSON_EXISTS, expr);
    }
    if (is_logical(*expr)) return LAV_OK;
    return lav_json_fail_at(parser, at, "uses a value as a test", "Compare it with ==, !=, <, <=, > or >=.");
}

/* Operands */

static LavStatus parse_operand(LavJsonParser *parser, LavJsonExpr **out);

static LavStatus parse_query(LavJsonParser *parser, LavJsonExpr *expr) {
    LavJsonPath *query = &expr->query;
    expr->kind = LAV_JSON_QUERY;
    query->from_document = *lav_take(&parser->rest, 1).data == '$';
    if (query->from_document) parser->path->filters_by_document = true;
    LAV_TRY(lav_json_parse_segments(parser, query));
    if (lav_json_sees(parser, "-"))
        return lav_json_fail(parser, "has a -", "Quote a key that has one: @['first-name']. There is no arithmetic.");
    return LAV_PUSH(parser->arena, &parser->queries, expr) ? LAV_OK : lav_fail_nomem(parser->err);
}

/* A pattern that is written out shows its faults before any document is read. */
static LavStatus prepare_pattern(LavJsonParser *parser, const char *at, LavJsonExpr *call) {
    const LavJsonValue *written = &call->operands.items[1]->literal;
    if (!(call->pattern = lav_json_pattern_new(parser->arena, call->kind == LAV_JSON_MATCH)))
        return lav_fail_nomem(parser->err);
    if (written->kind != LAV_JSON_STRING) return LAV_OK;
    switch (lav_json_pattern_try(call->pattern, written->text, LAV_STR(""))) {
    case LAV_PATTERN_NO_MEMORY: return lav_fail_nomem(parser->err);
    case LAV_PATTERN_TOO_COMPLEX: return lav_json_fail_at(parser, at, "has too complex a pattern", LAV_PATTERN_HINT);
    case LAV_PATTERN_INVALID: parser->path->void_pattern = written->text; return LAV_OK;
    default: return LAV_OK;
    }
}

static LavStatus parse_arguments(LavJsonParser *parser, const Function *function, LavJsonExpr *call) {
    const char *at = NULL;
    LAV_TRY(enter(parser));
    lav_json_skip_spaces(parser);
    for (unsigned i = 0; i < function->arity; i++) {
        LavJsonExpr *argument = NULL;
        if ((i && !lav_json_accept(parser, ",")) || lav_json_sees(parser, ")"))
            return lav_json_fail(parser, "lacks an argument", function->usage);
        at = parser->rest.data;
        LAV_TRY(parse_operand(parser, &argument));
        if (!function->takes_nodes) LAV_TRY(require_value(parser, at, argument));
        if (function->takes_nodes && argument->kind != LAV_JSON_QUERY)
            return lav_json_fail_at(parser, at, "needs a path", function->usage);
        LAV_TRY(add_operand(parser, call, argument));
    }
    LAV_TRY(close_parenthesis(parser, function->usage));
    return is_logical(call) ? prepare_pattern(parser, at, call) : LAV_OK;
}

static LavStatus parse_call(LavJsonParser *parser, LavStr name, LavJsonExpr *call) {
    for (size_t i = 0; i < LAV_COUNT(functions); i++) {
        if (!lav_str_is(name, functions[i].name)) continue;
        call->kind = functions[i].kind;
        if (lav_take_char(&parser->rest, '(')) return parse_arguments(parser, &functions[i], call);
        return lav_json_fail(parser, "needs a ( right after the function's name", functions[i].usage);
    }
    if (!lav_json_sees(parser, "(")) return lav_json_fail_at(parser, name.data, "needs a value or a path", FILTER_HINT);
    return lav_json_fail_at(parser, name.data, "has an unknown function",
                            "The functions are length, count, value, match and search.");
}

static bool is_word_char(char c) {
    return lav_ascii_is_alphanumeric(c) || c == '_';
}

static LavStatus parse_operand(LavJsonParser *parser, LavJsonExpr **out) {
    LAV_TRY(make(parser, LAV_JSON_LITERAL, out));
    LavJsonValue *literal = &(*out)->literal;
    if (lav_json_sees(parser, "@$")) return parse_query(parser, *out);
    if (lav_json_sees(parser, "'\"")) {
        literal->kind = LAV_JSON_STRING;
        return lav_json_parse_string(parser, &literal->text);
    }
    if (lav_json_sees(parser, "-0123456789")) {
        literal->kind = LAV_JSON_NUMBER;
        return lav_json_parse_number(parser, &literal->text);
    }
    LavStr word = lav_take_while(&parser->rest, is_word_char);
    if (lav_str_is(word, "null")) return LAV_OK;
    if (!lav_str_is(word, "true") && !lav_str_is(word, "false")) return parse_call(parser, word, *out);
    *literal = (LavJsonValue){.kind = LAV_JSON_BOOLEAN, .text = word};
    return LAV_OK;
}

/* Tests */

typedef struct {
    const char *sign;
    LavJsonExprKind kind;
    bool swaps;
} Comparison;

static const Comparison *accept_comparison(LavJsonParser *parser) {
    static const Comparison comparisons[] = {
        {"==", LAV_JSON_EQUAL, false},  {"!=", LAV_JSON_UNEQUAL, false}, {"<=", LAV_JSON_AT_MOST, false},
        {">=", LAV_JSON_AT_MOST, true}, {"<", LAV_JSON_LESS, false},     {">", LAV_JSON_LESS, true},
    };
    for (size_t i = 0; i < LAV_COUNT(comparisons); i++)
        if (lav_json_accept(parser, comparisons[i].sign)) return &comparisons[i];
    return NULL;
}

/* Replaces the left side, `*expr`, with the whole. */
static LavStatus parse_right_side(LavJsonParser *parser, const Comparison *comparison, LavJsonExpr **expr) {
    const char *at = parser->rest.data;
    LavJsonExpr *sides[2] = {*expr, NULL};
    LAV_TRY(parse_operand(parser, &sides[1]));
    LAV_TRY(require_value(parser, at, sides[1]));
    *expr = sides[comparison->swaps];
    LAV_TRY(wrap(parser, comparison->kind, expr));
    return add_operand(parser, *expr, sides[!comparison->swaps]);
}

static LavStatus parse_test_or_comparison(LavJsonParser *parser, bool negated, LavJsonExpr **out) {
    const char *at = parser->rest.data;
    LAV_TRY(parse_operand(parser, out));
    const Comparison *comparison = accept_comparison(parser);
    if (!comparison) return require_test(parser, at, out);
    if (negated) return lav_json_fail_at(parser, at, "negates one side of a comparison", "Write !(a == b).");
    LAV_TRY(require_value(parser, at, *out));
    return parse_right_side(parser, comparison, out);
}

static LavStatus parse_list(LavJsonParser *parser, LavJsonExprKind kind, LavJsonExpr **out);

static LavStatus parse_basic(LavJsonParser *parser, LavJsonExpr **out) {
    bool negated = lav_json_accept(parser, "!");
    if (lav_json_accept(parser, "(")) {
        LAV_TRY(enter(parser));
        LAV_TRY(parse_list(parser, LAV_JSON_OR, out));
        LAV_TRY(close_parenthesis(parser, FILTER_HINT));
    } else {
        LAV_TRY(parse_test_or_comparison(parser, negated, out));
    }
    lav_json_skip_spaces(parser);
    if (parser->rest.length && !lav_json_sees(parser, "&|),]"))
        return lav_json_fail(parser, "has an unknown operator",
                             "The operators are == != < <= > >= && || and !. For a pattern, use match or search.");
    return negated ? wrap(parser, LAV_JSON_NOT, out) : LAV_OK;
}

static LavStatus parse_item(LavJsonParser *parser, LavJsonExprKind kind, LavJsonExpr **out) {
    return kind == LAV_JSON_OR ? parse_list(parser, LAV_JSON_AND, out) : parse_basic(parser, out);
}

/* Items with || or && between them. */
static LavStatus parse_list(LavJsonParser *parser, LavJsonExprKind kind, LavJsonExpr **out) {
    const char *sign = kind == LAV_JSON_OR ? "||" : "&&";
    LAV_TRY(parse_item(parser, kind, out));
    if (!lav_json_accept(parser, sign)) return LAV_OK;
    LAV_TRY(wrap(parser, kind, out));
    do {
        LavJsonExpr *item = NULL;
        LAV_TRY(parse_item(parser, kind, &item));
        LAV_TRY(add_operand(parser, *out, item));
    } while (lav_json_accept(parser, sign));
    return LAV_OK;
}

/* Whether `query` starts with the names and indexes that make up `start`. */
static bool begins_with(const LavJsonPath *query, const LavJsonPath *start) {
    if (query->from_document != start->from_document || query->segments.count < start->segments.count) return false;
    LAV_EACH (segment, start->segments) {
        const LavJsonSelector *a = segment.selectors.items, *b = query->segments.items[segment_index].selectors.items;
        if (a->kind != b->kind || a->start != b->start || !lav_str_equal(a->name, b->name)) return false;
    }
    return true;
}

/* A filter that tests whether a path exists allows for documents without it. */
static void excuse_tested(LavJsonExprs queries) {
    LAV_EACH (tested, queries) {
        if (!tested->is_known) continue;
        LAV_EACH (other, queries)
            if (begins_with(&other->query, &tested->query)) other->is_known = true;
    }
}

LavStatus lav_json_parse_filter(LavJsonParser *parser, LavJsonExpr **out) {
    LavJsonExprs outer = parser->queries;
    parser->queries = (LavJsonExprs){0};
    LAV_TRY(enter(parser));
    LAV_TRY(parse_list(parser, LAV_JSON_OR, out));
    excuse_tested(parser->queries);
    parser->depth--;
    parser->queries = outer;
    return LAV_OK;
}
