/* Reading rules:
 *
 *     dependency = ["usually"] terms arrow terms
 *     terms      = name ["=" name] ["," terms]
 *     rewriting  = name ":" ["each"] quoted arrow quoted ["," name ":" quoted]
 */
#include "repair/letters.h"
#include "repair/rule.h"
#include "source/text/utf8.h"

#define ABOUT_DEPENDENCIES "Write a dependency as `zip -> city`, and put a name with punctuation in double quotes."
#define ABOUT_REWRITINGS "Write a rewriting as `price: \"£{number}\" -> \"{1:plain}\"`."

typedef struct {
    LavArena *arena;
    LavStr rest; /* of the line */
    LavWhere where;
    LavError **err;
} Parser;

static LavStatus fail(const Parser *p, const char *hint, const char *message) {
    return lav_fail(p->err, LAV_ERR_SYNTAX, p->where, hint, "%s", message);
}

/* Words */

static void skip_space(Parser *p) {
    lav_take(&p->rest, lav_codes_span(p->rest, lav_code_is_space));
    if (lav_take_char(&p->rest, '#')) lav_take(&p->rest, p->rest.length);
}

static bool take_mark(Parser *p, char mark) {
    skip_space(p);
    return lav_take_char(&p->rest, mark);
}

static bool take_arrow(LavStr *rest) {
    static const char *const arrows[] = {"->", "=>", "⇒", "→"};
    for (size_t i = 0; i < LAV_COUNT(arrows); i++)
        if (lav_take_text(rest, lav_str(arrows[i]))) return true;
    return false;
}

static bool ends_name(LavStr rest) {
    size_t spaces = lav_codes_span(rest, lav_code_is_space);
    lav_take(&rest, spaces);
    return !rest.length || lav_ascii_is_one_of(rest.data[0], spaces ? ",:=\"#" : ",:=\"") || take_arrow(&rest);
}

/* It may be a column's name too, but then no name follows. */
static bool take_keyword(Parser *p, const char *word) {
    skip_space(p);
    Parser after = *p;
    if (!lav_take_word(&after.rest, lav_str(word)) || !lav_codes_span(after.rest, lav_code_is_space)) return false;
    skip_space(&after);
    if (ends_name(after.rest) && !(after.rest.length && after.rest.data[0] == '"')) return false;
    *p = after;
    return true;
}

static bool take_escape(LavStr *rest, char *out) {
    uint32_t code = lav_take_char(rest, 'n')    ? '\n'
                    : lav_take_char(rest, 't')  ? '\t'
                    : lav_take_char(rest, '"')  ? '"'
                    : lav_take_char(rest, '\\') ? '\\'
                                                : 0;
    bool is_known = code || (lav_take_char(rest, 'x') && lav_take_hex(rest, 2, &code) && code < 0x80);
    *out = (char)code;
    return is_known;
}

/* After the opening quote. */
static LavStatus read_quoted(Parser *p, LavStr *out) {
    char *text = LAV_NEW_ARRAY(p->arena, char, p->rest.length + 1);
    if (!text) return lav_fail_nomem(p->err);
    for (*out = (LavStr){text, 0}; !lav_take_char(&p->rest, '"'); out->length++) {
        if (!p->rest.length)
            return fail(p, "End it on the same line; \\\" is a quote itself.", "a quote is not closed");
        text[out->length] = lav_take(&p->rest, 1).data[0];
        if (text[out->length] == '\\' && !take_escape(&p->rest, &text[out->length]))
            return fail(p, "Write \\\\ for a backslash, \\\" for a quote, or \\n or \\t.", "an escape is not known");
    }
    return LAV_OK;
}

/* It is terminated. */
static LavStatus read_name(Parser *p, const char *if_absent, LavStr *out) {
    if (take_mark(p, '"')) return read_quoted(p, out);
    LavStr start = p->rest;
    while (!ends_name(p->rest)) lav_take_code(&p->rest);
    if (p->rest.length == start.length) return fail(p, ABOUT_DEPENDENCIES, if_absent);
    *out = lav_str_copy(p->arena, (LavStr){start.data, start.length - p->rest.length});
    return lav_arena_status(p->arena, p->err);
}

static LavStatus read_column(Parser *p, const char **out) {
    LavStr name;
    LAV_TRY(read_name(p, "a column's name is missing", &name));
    *out = name.data;
    return LAV_OK;
}

static LavStatus read_arrow(Parser *p, const char *hint) {
    skip_space(p);
    return take_arrow(&p->rest) ? LAV_OK : fail(p, hint, "the rule lacks its arrow");
}

static LavStatus add_rule(Parser *p, const LavRepairRule *rule, LavRepairRules *rules) {
    const LavRepairRule *kept = lav_memdup(p->arena, rule, sizeof *rule);
    return kept && LAV_PUSH(p->arena, rules, kept) ? LAV_OK : lav_fail_nomem(p->err);
}

/* Dependencies */

static LavStatus read_term(Parser *p, LavRuleTerm *out) {
    *out = (LavRuleTerm){0};
    LAV_TRY(read_column(p, &out->column));
    skip_space(p);
    LavStr ahead = p->rest;
    if (take_arrow(&ahead) || !take_mark(p, '=')) return LAV_OK;
    return read_name(p, "a value is missing after =", &out->constant);
}

static LavStatus read_left(Parser *p, LavRepairRule *rule) {
    do {
        LavRuleTerm term;
        LAV_TRY(read_term(p, &term));
        if (!LAV_PUSH(p->arena, &rule->left, term)) return lav_fail_nomem(p->err);
    } while (take_mark(p, ','));
    if (rule->left.count <= LAV_MOST_LEFT) return LAV_OK;
    return lav_fail(p->err, LAV_ERR_SYNTAX, p->where, "Leave out those that the others determine.",
                    "the left side has more than %d columns", LAV_MOST_LEFT);
}

/* Each column on the right makes a rule. */
static LavStatus read_dependency(Parser *p, LavRepairRule *rule, LavRepairRules *rules) {
    rule->is_usual = take_keyword(p, LAV_USUALLY);
    LAV_TRY(read_left(p, rule));
    LAV_TRY(read_arrow(p, ABOUT_DEPENDENCIES));
    do {
        LAV_TRY(read_term(p, &rule->right));
        LAV_EACH (term, rule->left)
            if (lav_same_text(term.column, rule->right.column))
                return fail(p, ABOUT_REWRITINGS, "a column is on both sides of the dependency");
        if (rule->right.constant.data && !rule->right.constant.length)
            return fail(p, "Only a rewriting makes a cell missing.", "the value on the right is empty");
        LAV_TRY(add_rule(p, rule, rules));
    } while (take_mark(p, ','));
    return LAV_OK;
}

/* Rewritings */

/* `pattern` is NULL if this is one. */
static LavStatus read_stencil(Parser *p, const LavTextStencil *pattern, LavTextStencil *out) {
    LavStr text;
    if (!take_mark(p, '"')) return fail(p, ABOUT_REWRITINGS, "text in double quotes is missing");
    LAV_TRY(read_quoted(p, &text));
    return pattern ? lav_stencil_read_template(p->arena, text, *pattern, p->where, out, p->err)
                   : lav_stencil_read_pattern(p->arena, text, p->where, out, p->err);
}

static LavStatus read_receiver(Parser *p, LavRepairRule *rule) {
    LAV_TRY(read_column(p, &rule->receiver));
    if (!take_mark(p, ':') || lav_same_text(rule->receiver, rule->right.column))
        return fail(p, "Write a move as `city: \"{text} {word}\" -> \"{1}\", state: \"{2}\"`.",
                    "another column and a colon must follow the comma");
    return read_stencil(p, &rule->from, &rule->moved);
}

/* After the colon. */
static LavStatus read_rewriting(Parser *p, LavRepairRule *rule, LavRepairRules *rules) {
    rule->is_everywhere = take_keyword(p, LAV_EVERYWHERE);
    LAV_TRY(read_stencil(p, NULL, &rule->from));
    if (rule->is_everywhere && (!rule->from.count || lav_stencil_holes(rule->from)))
        return fail(p, "Write it as `street: each \"Rd\" -> \"Road\"`.", "only plain text may follow \"each\"");
    LAV_TRY(read_arrow(p, ABOUT_REWRITINGS));
    LAV_TRY(read_stencil(p, &rule->from, &rule->to));
    if (!rule->is_everywhere && take_mark(p, ',')) LAV_TRY(read_receiver(p, rule));
    return add_rule(p, rule, rules);
}

/* Lines */

static LavStatus read_line(Parser *p, LavRepairRules *rules) {
    if (!lav_is_utf8(p->rest) || memchr(p->rest.data, '\0', p->rest.length))
        return fail(p, "Save the rules as UTF-8.", "the line is not UTF-8 text");
    skip_space(p);
    if (!p->rest.length) return LAV_OK;
    LavRepairRule rule = {.where = p->where, .confidence = 1};
    LavStr line = p->rest;
    LAV_TRY(read_column(p, &rule.right.column));
    bool is_rewriting = take_mark(p, ':');
    if (!is_rewriting) p->rest = line;
    LAV_TRY((is_rewriting ? read_rewriting : read_dependency)(p, &rule, rules));
    skip_space(p);
    return p->rest.length ? fail(p, "Write one rule a line, and # before a comment.", "text follows the rule") : LAV_OK;
}

LavStatus lav_repair_rules_parse(LavArena *arena, LavStr text, const char *file, LavRepairRules *rules,
                                 LavError **err) {
    Parser parser = {.arena = arena, .where = {.file = lav_strdup(arena, file)}, .err = err};
    lav_take_text(&text, LAV_STR(LAV_BYTE_ORDER_MARK));
    while (text.length) {
        parser.where.line++;
        parser.rest = lav_take_until(&text, "\r\n");
        lav_take_char(&text, '\r');
        lav_take_char(&text, '\n');
        LAV_TRY(read_line(&parser, rules));
    }
    return lav_arena_status(arena, err);
}
