#include "catalog/rdf/turtle.h"

#include "base/ascii.h"
#include "catalog/rdf/escape.h"
#include "catalog/rdf/slip.h"
#include "term/cursor.h"
#include "term/iri.h"

typedef enum {
    EXPECT_SUBJECT,
    EXPECT_PREDICATE,
    EXPECT_OBJECT,
    EXPECT_PUNCTUATION,
    EXPECT_MEMBER,       /* of a collection */
    EXPECT_DIRECTIVE_IRI /* the end of a PREFIX or BASE */
} Expect;

/* A statement, a [ ] or a ( ) that is still open. */
typedef struct {
    Expect expect;
    size_t first; /* its first spot among the pending */
} Level;

typedef struct {
    LavArena *arena;
    const char *at, *end;
    unsigned line, column;
    LavBuf *out;
    LavSpots *spots, pending;
    Level level;
    LAV_VEC(Level) outer;
    const char *written; /* a '{' or '.' still to come that is already written */
    bool in_datatype, in_base;

    /* For splitting */
    LavTurtleSink *sink;
    size_t statement;         /* where the current one begins in `out` */
    LavBuf directives, graph; /* those so far, and the opening of the graph that we are in, each without line ends */
    unsigned first_line;      /* of the current piece */
} Scanner;

static bool is_keyword(LavStr token, const char *keyword) {
    return lav_ascii_equal_in_any_case(token, lav_str(keyword));
}

static const char *past_blanks(const char *at, const char *end) {
    for (bool in_comment = false; at < end; at++) {
        in_comment = *at == '#' || (in_comment && !lav_ascii_is_one_of(*at, "\r\n"));
        if (!in_comment && !lav_ascii_is_one_of(*at, " \t\r\n")) break;
    }
    return at;
}

static const char *past_string(const char *at, const char *end) {
    const char quotes[] = {*at, *at, *at};
    size_t width = end - at >= 3 && memcmp(at, quotes, 3) == 0 ? 3 : 1;
    for (at += width; (size_t)(end - at) >= width; at++) {
        if (memcmp(at, quotes, width) == 0) return at + width;
        if (*at == '\\' && at + 1 < end) at++;
    }
    return end;
}

/* A name, number or keyword. It may hold dots, but does not end in one. */
static const char *past_word(const char *at, const char *end) {
    const char *past = ++at;
    while (at < end && !lav_ascii_is_one_of(*at, " \t\r\n#<\"'[](){},;^")) {
        bool dot = *at == '.';
        at += *at == '\\' && at + 1 < end ? 2 : 1;
        if (!dot) past = at;
    }
    return past;
}

static const char *past_token(const char *at, const char *end) {
    if (*at == '"' || *at == '\'') return past_string(at, end);
    if (*at == '<') {
        const char *close = memchr(at, '>', (size_t)(end - at));
        return close ? close + 1 : end;
    }
    bool fraction = *at == '.' && at + 1 < end && lav_ascii_is_digit(at[1]);
    return lav_ascii_is_one_of(*at, "[](){},;.^") && !fraction ? at + 1 : past_word(at, end);
}

LavStr lav_turtle_token(LavStr *rest) {
    const char *end = rest->data + rest->length;
    lav_take(rest, (size_t)(past_blanks(rest->data, end) - rest->data));
    return lav_take(rest, rest->length ? (size_t)(past_token(rest->data, end) - rest->data) : 0);
}

static void advance(Scanner *s, const char *to) {
    for (; s->at < to; s->at++) {
        if (lav_ends_line(s->at, s->end)) {
            s->line++;
            s->column = 1;
        } else if (!lav_is_continuation(*s->at)) {
            s->column++;
        }
    }
}

/* Of spaces and comments, only the line ends are kept. */
static void skip_blanks(Scanner *s) {
    const char *start = s->at;
    unsigned line = s->line;
    advance(s, past_blanks(s->at, s->end));
    if (s->at != start) lav_buf_putc(s->out, ' ');
    for (; line < s->line; line++) lav_buf_putc(s->out, '\n');
}

/* Raptor reports the statements of a level when it closes, and those of a collection, two a member, from the last. */
static void report_level(Scanner *s) {
    for (size_t i = s->level.first; i < s->pending.count; i++) {
        if (s->level.expect == EXPECT_MEMBER) {
            LavSpot member = s->pending.items[s->pending.count - 1 - (i - s->level.first)];
            LAV_PUSH(s->arena, s->spots, member);
            LAV_PUSH(s->arena, s->spots, member);
        } else {
            LAV_PUSH(s->arena, s->spots, s->pending.items[i]);
        }
    }
    s->pending.count = s->level.first;
}

static void take_term(Scanner *s, LavStr token) {
    Expect *expect = &s->level.expect;
    if (s->spots && (*expect == EXPECT_OBJECT || *expect == EXPECT_MEMBER))
        LAV_PUSH(s->arena, &s->pending, (LavSpot){token, s->line, s->column});
    if (*expect < EXPECT_PUNCTUATION) ++*expect;
}

static void open_level(Scanner *s, LavStr token, Expect expect) {
    take_term(s, token);
    LAV_PUSH(s->arena, &s->outer, s->level);
    s->level = (Level){expect, s->pending.count};
}

static void close_level(Scanner *s) {
    report_level(s);
    if (s->outer.count) s->level = s->outer.items[--s->outer.count];
}

static void end_statement(Scanner *s) {
    report_level(s);
    s->level.expect = EXPECT_SUBJECT;
}

static void take_punctuation(Scanner *s, LavStr token) {
    switch (*token.data) {
    case '[': open_level(s, token, EXPECT_PREDICATE); break;
    case '(': open_level(s, token, EXPECT_MEMBER); break;
    case ']':
    case ')': close_level(s); break;
    case ',': s->level.expect = EXPECT_OBJECT; break;
    case ';': s->level.expect = EXPECT_PREDICATE; break;
    case '^': s->in_datatype = true; break;
    default: end_statement(s);
    }
    if (token.data != s->written) lav_buf_add(s->out, token);
}

/* Raptor does not know GRAPH, and takes the IRI of a PREFIX for the name of a graph that follows. People mix the two
 * forms of a directive, so its "@" and its final dot are both optional. */
static bool take_keyword(Scanner *s, LavStr token) {
    if (is_keyword(token, "GRAPH")) return true;
    if (*token.data == '@') token = (LavStr){token.data + 1, token.length - 1};
    if (!is_keyword(token, "PREFIX") && !is_keyword(token, "BASE")) return false;
    s->in_base = is_keyword(token, "BASE");
    lav_buf_puts(s->out, s->in_base ? "@base" : "@prefix");
    s->level.expect = EXPECT_DIRECTIVE_IRI;
    return true;
}

/* Whether `mark` is the next token. If so, the caller writes it. */
static bool bring_forward(Scanner *s, LavStr token, char mark) {
    const char *next = past_blanks(token.data + token.length, s->end);
    if (next == s->end || *next != mark) return false;
    s->written = next;
    return true;
}

/* The ">" of its IRI comes after `at`. */
static bool begins_dot_segment(const char *at) {
    return at[0] == '.' && lav_ascii_is_one_of(at[at[1] == '.' ? 2 : 1], "/?#>");
}

/* Raptor would make two characters of a surrogate pair. */
static void write_escaped(LavBuf *out, LavStr token) {
    while (token.length) {
        int32_t code;
        lav_buf_add(out, lav_take_until(&token, "\\"));
        if (lav_take_escaped_character(&token, &code)) {
            lav_buf_printf(out, "\\U%08X", (unsigned)code);
        } else {
            lav_buf_add(out, lav_take(&token, token.length < 2 ? token.length : 2));
        }
    }
}

/* Raptor would give the base's fragment to <>. */
static void write_base(LavBuf *out, LavStr token) {
    write_escaped(out, lav_take_until(&token, "#"));
    if (token.length) lav_buf_putc(out, '>');
}

/* Raptor takes "." and ".." out of absolute IRIs too, which makes them other IRIs. */
static void write_word(Scanner *s, LavStr token) {
    const char *last = token.data + token.length - 1;
    bool guards = *token.data == '<' && *last == '>' && memmem(token.data, token.length, "/.", 2) &&
                  lav_iri_has_scheme((LavStr){token.data + 1, token.length - 2});
    if (!guards) (memchr(token.data, '\\', token.length) ? write_escaped : lav_buf_add)(s->out, token);
    for (const char *at = token.data; guards && at <= last; at++) {
        lav_buf_putc(s->out, *at);
        if (*at == '/' && begins_dot_segment(at + 1)) lav_buf_puts(s->out, LAV_DOT_GUARD);
    }
}

/* Raptor wants a graph's name and its brace side by side. */
static void take_first_word(Scanner *s, LavStr token) {
    bool names_graph = bring_forward(s, token, '{');
    if (names_graph && lav_take_text(&token, LAV_STR("_:"))) {
        lav_buf_printf(s->out, "<" LAV_BLANK_GRAPH "%.*s>", LAV_STR_ARGS(token));
    } else {
        write_word(s, token);
    }
    s->level.expect = EXPECT_PREDICATE;
    if (names_graph) lav_buf_puts(s->out, " {");
}

/* Takes "[]" before a brace, under a label that no file can spell. */
static bool take_nameless_graph(Scanner *s) {
    const char *close = *s->at == '[' && s->level.expect == EXPECT_SUBJECT ? past_blanks(s->at + 1, s->end) : s->end;
    if (close == s->end || *close != ']' || !bring_forward(s, (LavStr){close, 1}, '{')) return false;
    lav_buf_printf(s->out, "<" LAV_BLANK_GRAPH "~%u~%u> {", s->line, s->column);
    advance(s, close + 1);
    return true;
}

static void take_word(Scanner *s, LavStr token) {
    if (s->in_base && *token.data == '<') {
        write_base(s->out, token);
    } else {
        write_word(s, token);
    }
    s->in_base = false;
    if (s->level.expect == EXPECT_DIRECTIVE_IRI && *token.data == '<') {
        bring_forward(s, token, '.');
        lav_buf_puts(s->out, " . ");
        end_statement(s);
    } else if (!s->in_datatype && *token.data != '@') {
        take_term(s, token);
    }
    s->in_datatype = false;
}

/* Pieces */

static void remember_statement(const Scanner *s, LavBuf *memory) {
    for (size_t i = s->statement; i < s->out->length; i++)
        if (s->out->data[i] != '\n') lav_buf_putc(memory, s->out->data[i]);
}

static LavStatus hand_over(Scanner *s, LavError **err) {
    if (s->out->failed || s->directives.failed || s->graph.failed) return lav_fail_nomem(err);
    LAV_TRY(s->sink->take(s->sink, lav_buf_str(s->out), s->first_line, err));
    if (s->spots) s->spots->count = 0;
    s->first_line = s->line;
    s->out->length = 0;
    lav_buf_add(s->out, lav_buf_str(&s->directives));
    lav_buf_add(s->out, lav_buf_str(&s->graph));
    return LAV_OK;
}

/* After `token`, which ended a directive or a statement, or opened or closed a graph. */
static LavStatus split_if_due(Scanner *s, LavStr token, LavError **err) {
    enum { PIECE_SIZE = 1 << 20 };
    if (*token.data == '<') remember_statement(s, &s->directives);
    if (*token.data == '{') remember_statement(s, &s->graph);
    if (*token.data == '}') s->graph.length = 0;
    if (s->out->length > PIECE_SIZE + 2 * s->directives.length) {
        if (s->graph.length) lav_buf_putc(s->out, '}');
        LAV_TRY(hand_over(s, err));
    }
    s->statement = s->out->length;
    return LAV_OK;
}

/* Documents */

static LavStatus scan(Scanner *s, const char *path, LavError **err) {
    s->line = s->column = s->first_line = 1;
    for (skip_blanks(s); s->at < s->end; skip_blanks(s)) {
        if (take_nameless_graph(s)) continue;
        LavStr token = {s->at, (size_t)(past_token(s->at, s->end) - s->at)};
        bool is_mark = token.length == 1 && lav_ascii_is_one_of(*token.data, "[](){},;.^");
        bool may_end = is_mark || s->level.expect == EXPECT_DIRECTIVE_IRI;
        if (is_mark) {
            take_punctuation(s, token);
        } else if (s->level.expect != EXPECT_SUBJECT || !take_keyword(s, token)) {
            LAV_TRY(lav_check_token(token, (LavWhere){path, s->line, s->column}, err));
            (s->level.expect == EXPECT_SUBJECT ? take_first_word : take_word)(s, token);
        }
        advance(s, token.data + token.length);
        if (s->sink && may_end && s->level.expect == EXPECT_SUBJECT && !s->outer.count)
            LAV_TRY(split_if_due(s, token, err));
    }
    return s->out->failed ? lav_fail_nomem(err) : LAV_OK;
}

LavStatus lav_turtle_prepare(LavArena *arena, const char *path, LavStr text, LavBuf *out, LavSpots *spots,
                             LavError **err) {
    return scan(&(Scanner){.arena = arena, .at = text.data, .end = text.data + text.length, .out = out, .spots = spots},
                path, err);
}

LavStatus lav_turtle_split(LavArena *arena, const char *path, LavStr text, LavTurtleSink *sink, LavError **err) {
    LavBuf out = {0};
    Scanner s = {.arena = arena,
                 .at = text.data,
                 .end = text.data + text.length,
                 .out = &out,
                 .spots = sink->spots,
                 .sink = sink};
    LavStatus st = scan(&s, path, err);
    if (st == LAV_OK) st = hand_over(&s, err);
    lav_buf_free(&out);
    lav_buf_free(&s.directives);
    lav_buf_free(&s.graph);
    return st;
}
