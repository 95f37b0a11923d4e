#include "rewrite/walk/syntax.h"

#include "rewrite/walk/scan.h"
#include "sparql/chars.h"
#include "sparql/lexer.h"

#define EXAMPLE "A walk looks like Player(playerName, weight?) -playsFor-> SportsTeam(teamName)."

enum { MOST_NAMES = 1000 };

typedef struct {
    LavArena *arena;
    LavScanner in;
    LavWrittenWalk *walk;
    size_t name_count;
    LavError **err;
} Reader;

static LavStatus expected(Reader *reader, const char *what, const char *hint) {
    LavPiece found = reader->in.piece;
    if (found.kind == LAV_PIECE_END || found.kind == LAV_PIECE_NEWLINE)
        return lav_fail(reader->err, LAV_ERR_SYNTAX, found.where, hint, "expected %s, but the line ends", what);
    int32_t code = lav_char_raw(found.text.data, reader->in.end).code;
    if (found.kind == LAV_PIECE_MARK && (code < ' ' || code > '~'))
        return lav_fail(reader->err, LAV_ERR_SYNTAX, found.where,
                        "Remove it, or type it again: arrows, quotes and brackets are plain ASCII.",
                        "expected %s, but found the character U+%04X", what, (unsigned)code);
    return lav_fail(reader->err, LAV_ERR_SYNTAX, found.where, hint, "expected %s, but found \"%.*s\"", what,
                    LAV_STR_ARGS(found.text));
}

static bool take(Reader *reader, const char *marks) {
    if (reader->in.piece.kind != LAV_PIECE_MARK || !lav_scanner_at(&reader->in, marks)) return false;
    reader->in.piece.text.length = strlen(marks);
    lav_scan(&reader->in);
    return true;
}

static LavScanner after(LavScanner in) {
    lav_scan(&in);
    return in;
}

static LavScanner past_newlines(LavScanner in) {
    while (in.piece.kind == LAV_PIECE_NEWLINE) lav_scan(&in);
    return in;
}

static bool at_line_end(const LavScanner *in) {
    return in->piece.kind == LAV_PIECE_END || in->piece.kind == LAV_PIECE_NEWLINE || lav_scanner_at(in, ";");
}

static bool at_arrow(const LavScanner *in) {
    return lav_scanner_at(in, "<-") || (lav_scanner_at(in, "-") && after(*in).piece.kind != LAV_PIECE_DIGITS);
}

/* What follows a word tells a keyword from a concept such as Order or Limit. */
static bool at_keyword(const LavScanner *in) {
    if (lav_scanner_at_word(in, "where")) return true;
    LavScanner next = after(*in);
    if (lav_scanner_at_word(in, "order")) return lav_scanner_at_word(&next, "by");
    if (lav_scanner_at_word(in, "prefix")) return lav_piece_prefix(next.piece).data != NULL;
    if (!lav_scanner_at_word(in, "limit") && !lav_scanner_at_word(in, "offset")) return false;
    return next.piece.kind == LAV_PIECE_DIGITS || (lav_scanner_at(&next, "-") && !at_arrow(&next));
}

static bool at_statement_end(const LavScanner *in) {
    return at_line_end(in) || at_keyword(in);
}

/* Names */

static const char *iri_within(Reader *reader, LavStr bracketed) {
    return lav_str_copy(reader->arena, (LavStr){bracketed.data + 1, bracketed.length - 2}).data;
}

static LavStatus expand(Reader *reader, LavStr prefix, LavMention *name) {
    const LavPrefix *known = lav_prefix_find(&reader->walk->prefixes, prefix);
    if (!known || !known->iri)
        return lav_fail(reader->err, LAV_ERR_QUERY, name->where,
                        lav_format(reader->arena, "Add a line PREFIX %.*s: <…>.", LAV_STR_ARGS(prefix)),
                        "the prefix %.*s: %s", LAV_STR_ARGS(prefix),
                        known ? "has several meanings in the workspace" : "is not declared");
    LavBuf iri = {0};
    lav_buf_puts(&iri, known->iri);
    for (const char *c = name->text + prefix.length + 1; *c; c++)
        if (*c != '\\') lav_buf_putc(&iri, *c);
    name->iri = lav_buf_finish(&iri, reader->arena);
    return LAV_OK;
}

static LavStatus read_name(Reader *reader, const char *what, LavMention *name) {
    LavPiece piece = reader->in.piece;
    if (piece.kind == LAV_PIECE_VARIABLE)
        return expected(reader, what,
                        "Variables belong after \"where\" and \"order by\". Elsewhere a name has no \"?\" before it.");
    if (piece.kind != LAV_PIECE_NAME && piece.kind != LAV_PIECE_IRI) return expected(reader, what, EXAMPLE);
    if (++reader->name_count > MOST_NAMES)
        return lav_fail(reader->err, LAV_ERR_UNSUPPORTED, piece.where, "Split it into several queries.",
                        "the walk has more than %d names", MOST_NAMES);
    *name = (LavMention){.text = lav_str_copy(reader->arena, piece.text).data, .where = piece.where};
    if (!name->text) return lav_fail_nomem(reader->err);
    if (piece.kind == LAV_PIECE_IRI) name->iri = iri_within(reader, piece.text);
    LavStr prefix = lav_piece_prefix(piece);
    if (prefix.data) LAV_TRY(expand(reader, prefix, name));
    lav_scan(&reader->in);
    return lav_arena_status(reader->arena, reader->err);
}

/* Names may have hyphens, so "Player-playsFor->Team" and "Team<-playsFor-Player" need a second look. */
static void end_name_at_hyphen(Reader *reader) {
    LavPiece *piece = &reader->in.piece;
    const char *hyphen = piece->kind == LAV_PIECE_NAME ? memchr(piece->text.data, '-', piece->text.length) : NULL;
    if (hyphen) piece->text.length = (size_t)(hyphen - piece->text.data);
}

static LavStatus read_node_name(Reader *reader, const char *what, LavMention *name) {
    LavScanner next = after(reader->in);
    if (lav_scanner_at(&next, "->") || lav_scanner_at(&next, "?->")) end_name_at_hyphen(reader);
    return read_name(reader, what, name);
}

/* Paths */

static LavStatus read_feature(Reader *reader, LavWrittenFeatures *features) {
    LavWrittenFeature feature = {0};
    LAV_TRY(read_name(reader, "a feature", &feature.name));
    feature.need = take(reader, "?") ? LAV_NEED_OPTIONAL : take(reader, "*") ? LAV_NEED_GATHERED : LAV_NEED_REQUIRED;
    LAV_PUSH(reader->arena, features, feature);
    return LAV_OK;
}

static LavStatus read_features(Reader *reader, LavWrittenFeatures *features) {
    for (bool separated = true;; separated = take(reader, ",")) {
        reader->in = past_newlines(reader->in);
        if (take(reader, ")")) return LAV_OK;
        if (!separated) return expected(reader, "\",\" or \")\"", EXAMPLE);
        LAV_TRY(read_feature(reader, features));
    }
}

static LavStatus read_node(Reader *reader, LavWrittenStep step) {
    LAV_TRY(read_node_name(reader, "a concept", &step.node));
    if (lav_scanner_at_word(&reader->in, "as")) {
        lav_scan(&reader->in);
        LAV_TRY(read_node_name(reader, "a name after \"as\"", &step.alias));
    }
    if (take(reader, "(")) LAV_TRY(read_features(reader, &step.features));
    LAV_PUSH(reader->arena, &reader->walk->steps, step);
    return LAV_OK;
}

/* Whether the current name is followed by the "-" that ends a backward arrow, and not by another arrow. */
static bool ends_backward_arrow(const LavScanner *in) {
    LavScanner next = after(*in);
    if (lav_scanner_at(&next, "?")) lav_scan(&next);
    return lav_scanner_at(&next, "-") && !lav_scanner_at(&next, "->") && !lav_scanner_at(&next, "--");
}

static LavStatus read_arrow(Reader *reader, LavWrittenStep *step) {
    static const char hint[] = "Write -relation->, <-relation-, or -- for the shortest path.";
    step->relation.where = reader->in.piece.where;
    if (lav_scanner_at(&reader->in, "->") || lav_scanner_at(&reader->in, "-->") || lav_scanner_at(&reader->in, "<--"))
        return lav_fail(reader->err, LAV_ERR_SYNTAX, step->relation.where, hint, "the arrow names no relation");
    step->arrow = take(reader, "--") ? LAV_ARROW_SHORTEST : take(reader, "-") ? LAV_ARROW_FORWARD : LAV_ARROW_BACKWARD;
    if (step->arrow == LAV_ARROW_SHORTEST) return LAV_OK;
    bool backward = step->arrow == LAV_ARROW_BACKWARD && take(reader, "<-");
    if (reader->in.piece.kind != LAV_PIECE_NAME && reader->in.piece.kind != LAV_PIECE_IRI)
        return expected(reader, "a relation", hint);
    if (backward && !ends_backward_arrow(&reader->in)) end_name_at_hyphen(reader);
    LAV_TRY(read_name(reader, "a relation", &step->relation));
    step->optional = take(reader, "?");
    return take(reader, backward ? "-" : "->") ? LAV_OK : expected(reader, backward ? "\"-\"" : "\"->\"", hint);
}

static LavStatus read_path(Reader *reader) {
    LAV_TRY(read_node(reader, (LavWrittenStep){0}));
    for (LavScanner next = past_newlines(reader->in); at_arrow(&next); next = past_newlines(reader->in)) {
        LavWrittenStep step = {0};
        reader->in = next;
        LAV_TRY(read_arrow(reader, &step));
        reader->in = past_newlines(reader->in);
        LAV_TRY(read_node(reader, step));
    }
    if (lav_scanner_at_word(&reader->in, "as"))
        return expected(reader, "an arrow", "The alias comes before the features: Country as host(countryName).");
    return at_statement_end(&reader->in) ? LAV_OK : expected(reader, "an arrow or the end of the line", EXAMPLE);
}

static bool at_list(const LavScanner *in) {
    LavScanner next = after(*in);
    if (next.piece.kind == LAV_PIECE_NAME) return !lav_scanner_at_word(&next, "as") && !at_keyword(&next);
    return next.piece.kind == LAV_PIECE_IRI || lav_scanner_at(&next, ",") || lav_scanner_at(&next, "*") ||
           (lav_scanner_at(&next, "?") && !lav_scanner_at(&next, "?->"));
}

static LavStatus read_list(Reader *reader) {
    while (!at_statement_end(&reader->in)) {
        LAV_TRY(read_feature(reader, &reader->walk->list));
        take(reader, ",");
    }
    return LAV_OK;
}

/* Clauses */

static bool at_any(const LavScanner *in, const char *marks) {
    return in->piece.kind == LAV_PIECE_MARK && in->piece.text.data[0] && strchr(marks, in->piece.text.data[0]);
}

/* The piece after the current one. A line break beside && or || is passed over. */
static LavScanner next_in_clause(LavScanner in) {
    LavScanner next = after(in), beyond = past_newlines(next);
    return at_any(&in, "&|") || at_any(&beyond, "&|") ? beyond : next;
}

/* A clause ends with its line, unless a bracket is open. */
static LavStatus read_clause(Reader *reader, const char *what, const char *separators, LavClauses *clauses) {
    LavScanner *in = &reader->in;
    LavPiece first = in->piece, last = first, opener = first;
    size_t depth = 0;
    bool wants_operand = false;
    while (in->piece.kind != LAV_PIECE_END && (depth || !(at_statement_end(in) || at_any(in, separators)))) {
        last = in->piece;
        if (last.kind == LAV_PIECE_UNCLOSED_STRING)
            return lav_fail(reader->err, LAV_ERR_SYNTAX, last.where, "End it with the quote that begins it.",
                            "the string is not closed");
        if (at_any(in, "({") && depth++ == 0) opener = last;
        if (at_any(in, ")}") && depth-- == 0)
            return lav_fail(reader->err, LAV_ERR_SYNTAX, last.where, "Remove it, or open a bracket before it.",
                            "this \"%c\" closes nothing", last.text.data[0]);
        wants_operand = at_any(in, "=<>!+-*/&|");
        *in = next_in_clause(*in);
    }
    if (depth)
        return lav_fail(reader->err, LAV_ERR_SYNTAX, opener.where, "Add the closing bracket.",
                        "this \"%c\" is not closed", opener.text.data[0]);
    if (in->piece.text.data == first.text.data)
        return expected(reader, what, "For example: where ?height > 180; order by desc(?height)");
    if (wants_operand)
        return lav_fail(reader->err, LAV_ERR_SYNTAX, last.where,
                        "Complete it. To go on over several lines, put it in brackets.",
                        "the expression ends with an operator");
    LavStr text = {first.text.data, (size_t)(last.text.data - first.text.data) + last.text.length};
    return LAV_PUSH(reader->arena, clauses, (LavClause){text, first.where}) ? LAV_OK : lav_fail_nomem(reader->err);
}

/* From an opening bracket to the piece after the one that closes it. */
static LavScanner past_brackets(LavScanner in) {
    size_t depth = 0;
    do {
        depth += at_any(&in, "({");
        depth -= at_any(&in, ")}");
        lav_scan(&in);
    } while (depth);
    return in;
}

/* The keys are copied to the end of the translation, where anything else would be read as more of the query. */
static LavStatus check_order_keys(const Reader *outer, LavClause keys) {
    Reader reader = {.in = lav_scanner(keys.text, keys.where), .err = outer->err};
    for (LavScanner *in = &reader.in; in->piece.kind != LAV_PIECE_END;) {
        LavScanner next = after(*in);
        bool is_call = (in->piece.kind == LAV_PIECE_NAME || in->piece.kind == LAV_PIECE_IRI) && at_any(&next, "(");
        if (is_call || at_any(in, "(")) {
            *in = past_brackets(is_call ? next : *in);
        } else if (lav_scanner_at_word(in, "desc") || lav_scanner_at_word(in, "asc")) {
            return expected(&reader, "something to order by", "The direction comes first: desc(?height).");
        } else if (in->piece.kind == LAV_PIECE_VARIABLE) {
            *in = next;
        } else {
            return expected(&reader, "something to order by",
                            "Write ?name, desc(?name), or an expression in brackets.");
        }
    }
    return LAV_OK;
}

static LavStatus read_order(Reader *reader) {
    LavClauses *order = &reader->walk->modifiers.order;
    do {
        bool after_comma = lav_scanner_at(&reader->in, ",");
        reader->in = after_comma ? past_newlines(after(reader->in)) : after(reader->in);
        LAV_TRY(read_clause(reader, "something to order by", ",", order));
        LAV_TRY(check_order_keys(reader, order->items[order->count - 1]));
    } while (lav_scanner_at(&reader->in, ","));
    return LAV_OK;
}

static LavStatus read_count(Reader *reader, LavPiece keyword, int64_t *count) {
    LavPiece digits = reader->in.piece;
    if (*count >= 0)
        return lav_fail(reader->err, LAV_ERR_SYNTAX, keyword.where, "Keep one of the two.",
                        "the walk has a second %.*s", LAV_STR_ARGS(keyword.text));
    if (digits.kind != LAV_PIECE_DIGITS) return expected(reader, "a number of rows", "For example: limit 10");
    *count = 0;
    for (size_t i = 0; i < digits.text.length; i++) {
        int digit = digits.text.data[i] - '0';
        *count = *count > (INT64_MAX - digit) / 10 ? INT64_MAX : *count * 10 + digit;
    }
    lav_scan(&reader->in);
    return at_statement_end(&reader->in) ? LAV_OK : expected(reader, "the end of the line", "For example: limit 10");
}

static LavStatus read_prefix(Reader *reader) {
    static const char hint[] = "For example: PREFIX ex: <http://example.org/>";
    LavStr name = lav_piece_prefix(reader->in.piece);
    if (name.length + 1 != reader->in.piece.text.length) return expected(reader, "a prefix and its colon", hint);
    lav_scan(&reader->in);
    if (reader->in.piece.kind != LAV_PIECE_IRI) return expected(reader, "an IRI in angle brackets", hint);
    LavPrefix prefix = {lav_str_copy(reader->arena, name).data, iri_within(reader, reader->in.piece.text)};
    LAV_PUSH(reader->arena, &reader->walk->prefixes, prefix);
    lav_scan(&reader->in);
    return LAV_OK;
}

static LavStatus read_statement(Reader *reader) {
    if (!at_keyword(&reader->in)) return at_list(&reader->in) ? read_list(reader) : read_path(reader);
    LavModifiers *modifiers = &reader->walk->modifiers;
    LavScanner keyword = reader->in;
    lav_scan(&reader->in);
    if (lav_scanner_at_word(&keyword, "where")) return read_clause(reader, "a condition", "", &modifiers->conditions);
    if (lav_scanner_at_word(&keyword, "order")) return read_order(reader);
    if (lav_scanner_at_word(&keyword, "prefix")) return read_prefix(reader);
    bool is_limit = lav_scanner_at_word(&keyword, "limit");
    return read_count(reader, keyword.piece, is_limit ? &modifiers->limit : &modifiers->offset);
}

LavStatus lav_walk_read(LavArena *arena, LavStr text, const char *file, const LavPrefixes *prefixes,
                        LavWrittenWalk *out, LavError **err) {
    LavWhere start = {file, 1, 1};
    Reader reader = {.arena = arena, .in = lav_scanner(text, start), .walk = out, .err = err};
    *out = (LavWrittenWalk){.modifiers = {.offset = -1, .limit = -1}};
    LavToken encoding = lav_lexer_check_encoding(lav_lexer(text, start));
    if (encoding.kind == LAV_TOKEN_FAULT)
        return lav_fail(err, LAV_ERR_SYNTAX, encoding.where, encoding.hint, "%s", encoding.fault);
    LAV_EACH (prefix, *prefixes) LAV_PUSH(arena, &out->prefixes, prefix);
    while (reader.in.piece.kind != LAV_PIECE_END && !lav_arena_failed(arena)) {
        if (at_line_end(&reader.in)) {
            lav_scan(&reader.in);
        } else {
            LAV_TRY(read_statement(&reader));
        }
    }
    LAV_TRY(lav_arena_status(arena, err));
    if (out->steps.count || out->list.count) return LAV_OK;
    return lav_fail(err, LAV_ERR_SYNTAX, start, EXAMPLE, "the query names no concept or feature");
}
