/* What the parts of the JSONPath parser share. */
#ifndef LAV_SOURCE_JSON_PARSER_H
#define LAV_SOURCE_JSON_PARSER_H

#include "source/json/path.h"
#include "term/cursor.h"

typedef LAV_VEC(LavJsonExpr *) LavJsonExprs;

typedef struct {
    LavArena *arena;
    LavJsonPath *path; /* the outermost */
    LavStr rest;
    LavWhere where;
    LavError **err;
    unsigned depth;
    LavJsonExprs queries; /* of the innermost filter */
} LavJsonParser;

/* "the JSONPath … CAUSE at column …", which is that of `at`. */
void lav_json_report(const LavJsonParser *parser, LavStatus status, const char *at, const char *cause,
                     const char *hint);
#define lav_json_fail_at(parser, at, cause, hint)                                                                      \
    (lav_json_report(parser, LAV_ERR_SYNTAX, at, cause, hint), LAV_ERR_SYNTAX)
#define lav_json_fail(parser, cause, hint) lav_json_fail_at(parser, (parser)->rest.data, cause, hint)

static inline bool lav_json_sees(const LavJsonParser *parser, const char *any_of) {
    return parser->rest.length && lav_ascii_is_one_of(parser->rest.data[0], any_of);
}

static inline void lav_json_skip_spaces(LavJsonParser *parser) {
    lav_take_while(&parser->rest, lav_ascii_is_space);
}

/* Takes `sign` with the spaces around it, or else nothing. */
bool lav_json_accept(LavJsonParser *parser, const char *sign);

/* Each starts at its first character. */
LavStatus lav_json_parse_string(LavJsonParser *parser, LavStr *out);
LavStatus lav_json_parse_integer(LavJsonParser *parser, int64_t *out);
LavStatus lav_json_parse_number(LavJsonParser *parser, LavStr *out);

/* As many as follow, by the RFC's rules. */
LavStatus lav_json_parse_segments(LavJsonParser *parser, LavJsonPath *path);
/* What follows a "?". */
LavStatus lav_json_parse_filter(LavJsonParser *parser, LavJsonExpr **out);

#endif
