#include "base/heap.h"
#include "source/json/tokens.h"
#include "source/stream/parser.h"
#include "source/text/utf8.h"

enum { LONGEST_NAME = 1024 };

static const char *fault_of(LavJsonOutcome outcome) {
    switch (outcome) {
    case LAV_JSON_UNFINISHED: return "the JSON ends in the middle of a value";
    case LAV_JSON_TOO_DEEP: return "the JSON is nested too deep";
    case LAV_JSON_BAD_NUMBER: return "the JSON has a bad number";
    case LAV_JSON_BAD_ESCAPE: return "the JSON has a string with a bad escape";
    case LAV_JSON_BAD_CONTROL: return "the JSON has a string with a control character";
    default: return "it is not JSON";
    }
}

/* The lexer changes the text, and wants line feeds after it. */
static void lex(LavRecordParser *parser, LavStr text) {
    char *copy = lav_alloc_text(parser->scratch, text.length + LAV_BLOCK);
    if (!copy) return;
    memcpy(copy, text.data, text.length);
    memset(copy + text.length, '\n', LAV_BLOCK);
    LavInput input = {.next = copy, .end = copy + text.length, .ended = true};
    LavJsonLexer *lexer = &parser->lexer;
    lexer->expected = LAV_JSON_A_VALUE, lexer->depth = 0, lexer->count = 0;
    LavJsonOutcome outcome = LAV_JSON_SOUND;
    while (outcome == LAV_JSON_SOUND) {
        if (!LAV_HEAP_RESERVE(&parser->tokens, LAV_JSON_BATCH)) {
            lav_arena_fail(parser->scratch);
            return;
        }
        outcome = lav_json_lex(lexer, &input, parser->tokens.items, &parser->tokens.count);
    }
    const LavJsonToken *first = parser->tokens.items;
    if (outcome != LAV_JSON_UNFINISHED || lexer->depth || input.next != input.end) {
        parser->fault = fault_of(outcome);
    } else if (!parser->tokens.count || first->kind != LAV_JSON_OBJECT) {
        parser->fault = "it is no JSON object";
    } else if (first->span + 1 != parser->tokens.count) {
        parser->fault = "more follows its JSON object";
    }
}

static LavStr name_within(LavRecordParser *parser, LavStr outer, LavStr key) {
    size_t length = outer.length + 1 + key.length;
    if (length > LONGEST_NAME) parser->fault = "the name of a field has over 1,024 bytes";
    char *name = outer.data && !parser->fault ? lav_alloc_text(parser->scratch, length) : NULL;
    if (!name) return key;
    memcpy(name, outer.data, outer.length);
    name[outer.length] = '.';
    memcpy(name + outer.length + 1, key.data, key.length);
    return (LavStr){name, length};
}

/* Adds the value that starts at `token`, and gives the token after it. */
static const LavJsonToken *flatten(LavRecordParser *parser, const LavJsonToken *token, LavStr name, bool is_listed) {
    const LavJsonToken *after = token + token->span + 1;
    if (token->span > 1) {
        bool is_list = token->kind == LAV_JSON_ARRAY;
        for (token++; token + 1 < after;)
            token = is_list ? flatten(parser, token, name, true)
                            : flatten(parser, token + 1, name_within(parser, name, token->text), is_listed);
    } else if (name.data) {
        LavEventField field = {name, token->text.length ? token->text : (LavStr){0}, lav_json_natural(token),
                               is_listed || token->kind == LAV_JSON_ARRAY};
        if (!LAV_HEAP_PUSH(&parser->event.fields, field)) lav_arena_fail(parser->scratch);
    }
    return after;
}

size_t lav_parse_json_record(LavRecordParser *parser, LavStr window, bool is_whole, bool is_message) {
    /* Within an object that is laid out on several lines, those that start with a brace are indented. */
    const char *end =
        is_message ? memmem(window.data, window.length, "\n{", 2) : memchr(window.data, '\n', window.length);
    if (!end && !is_whole) return 0;
    LavStr text = {window.data, end ? (size_t)(end - window.data) : window.length};
    parser->event.text = lav_str_trim(text);
    parser->event.fields.count = parser->tokens.count = 0;
    parser->fault = lav_is_utf8(text) ? NULL : "it is not UTF-8";
    if (!parser->fault) lex(parser, text);
    if (!parser->fault && !lav_arena_failed(parser->scratch)) flatten(parser, parser->tokens.items, (LavStr){0}, false);
    return text.length + (end != NULL);
}
