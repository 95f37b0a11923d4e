/* program   = { atom [ ":-" body ] "." }
 * body      = condition { "," condition }
 * condition = [ "not" ] atom | argument comparison argument
 * atom      = word [ "(" argument { "," argument } ")" ]
 * argument  = variable | word | number | text */
#include "base/map.h"
#include "datalog/lexer.h"
#include "datalog/rules.h"
#include "datalog/symbols.h"

enum { LONGEST_SHOWN = 40 };

typedef struct {
    LavArena *arena;
    LavSymbols *symbols;
    LavDatalogLexer lexer;
    LavDatalog *program;
    LavMap predicates;     /* from a name to its place among the uses */
    LavDatalogRule clause; /* the one being read; a rule keeps its lists, and a fact leaves them to the next */
    LavDatalogRules rules;
    LavError **err;
} Parser;

/* Tokens */

static LavStatus advance(Parser *p) {
    return lav_datalog_next_token(&p->lexer, p->err);
}

static bool is_at(const Parser *p, const char *spelling) {
    return lav_str_is(p->lexer.token.spelling, spelling);
}

static LavStatus refuse_token(Parser *p, const char *wanted, const char *hint) {
    LavDatalogToken token = p->lexer.token;
    if (token.kind == LAV_DATALOG_END)
        return lav_fail(p->err, LAV_ERR_SYNTAX, token.where, hint, "expected %s, but the text ends", wanted);
    LavStr shown = token.kind == LAV_DATALOG_TEXT ? LAV_STR("a quoted text") : token.spelling;
    if (shown.length > LONGEST_SHOWN) shown.length = LONGEST_SHOWN;
    const char *quote = token.kind == LAV_DATALOG_SIGN ? "\"" : "";
    return lav_fail(p->err, LAV_ERR_SYNTAX, token.where, hint, "expected %s, but found %s%.*s%s", wanted, quote,
                    LAV_STR_ARGS(shown), quote);
}

/* Arguments */

static LavStatus add_register(Parser *p, LavDatalogRegister added) {
    return LAV_PUSH(p->arena, &p->clause.registers, added) ? LAV_OK : lav_fail_nomem(p->err);
}

/* The number of the variable's register, or of the next new one. */
static size_t find_register(const LavDatalogRule *clause, LavStr name) {
    LAV_EACH (known, clause->registers)
        if (lav_str_equal(known.name, name)) return known_index;
    return clause->registers.count;
}

static LavStatus add_argument(Parser *p, LavDatalogAtom *atom, LavDatalogToken token) {
    LavDatalogRegister wanted = {.constant = LAV_NO_SYMBOL, .where = token.where};
    size_t number = p->clause.registers.count;
    if (token.kind == LAV_DATALOG_VARIABLE) {
        wanted.name = token.spelling;
        number = find_register(&p->clause, wanted.name);
    } else {
        LavStr text = token.kind == LAV_DATALOG_TEXT ? lav_buf_str(&p->lexer.text) : token.spelling;
        wanted.constant = lav_symbol(p->symbols, text);
    }
    if (number == p->clause.registers.count) LAV_TRY(add_register(p, wanted));
    p->clause.registers.items[number].use_count++;
    atom->registers[atom->arity++] = (uint16_t)number;
    return LAV_OK;
}

static LavStatus parse_argument(Parser *p, LavDatalogAtom *atom) {
    LavDatalogToken token = p->lexer.token;
    if (token.kind == LAV_DATALOG_END || token.kind == LAV_DATALOG_SIGN)
        return refuse_token(p, "a variable or a constant",
                            is_at(p, ")") && !atom->arity ? "A relation without arguments has no brackets."
                                                          : "Write one such as X, house, \"Oak Road\" or 3.5.");
    if (atom->arity == LAV_MOST_ARGUMENTS)
        return lav_fail(p->err, LAV_ERR_SYNTAX, token.where, "Split it into several that share a key.",
                        "a relation may have at most %d arguments", LAV_MOST_ARGUMENTS);
    LAV_TRY(add_argument(p, atom, token));
    return advance(p);
}

/* Atoms */

static LavStatus add_predicate(Parser *p, LavStr name, LavDatalogAtom *atom) {
    LavPredicateUse use = {.name = lav_str_copy(p->arena, name).data, .arity = atom->arity, .where = atom->where};
    atom->predicate = p->program->uses.count;
    const size_t *place = lav_memdup(p->arena, &atom->predicate, sizeof *place);
    bool is_added = use.name && place && lav_map_put(p->arena, &p->predicates, name, place) &&
                    LAV_PUSH(p->arena, &p->program->uses, use);
    return is_added ? LAV_OK : lav_fail_nomem(p->err);
}

static LavStatus find_predicate(Parser *p, LavStr name, LavDatalogAtom *atom) {
    const size_t *place = lav_map_get(&p->predicates, name);
    if (!place) return add_predicate(p, name, atom);
    const LavPredicateUse *use = &p->program->uses.items[atom->predicate = *place];
    if (use->arity == atom->arity) return LAV_OK;
    return lav_fail(p->err, LAV_ERR_SYNTAX, atom->where, "Give it the same number everywhere; _ stands for any value.",
                    "%s has %zu argument%s here, but %zu on line %u", use->name, atom->arity,
                    atom->arity == 1 ? "" : "s", use->arity, use->where.line);
}

/* After its name. */
static LavStatus finish_atom(Parser *p, LavStr name, LavDatalogAtom *atom) {
    if (is_at(p, "(")) {
        do {
            LAV_TRY(advance(p));
            LAV_TRY(parse_argument(p, atom));
        } while (is_at(p, ","));
        if (!is_at(p, ")"))
            return refuse_token(p, "\",\" or \")\"", "Put commas between arguments, and text in double quotes.");
        LAV_TRY(advance(p));
    }
    return find_predicate(p, name, atom);
}

static LavStatus parse_atom(Parser *p, LavDatalogAtom *atom) {
    LavDatalogToken name = p->lexer.token;
    if (name.kind != LAV_DATALOG_WORD || is_at(p, "not"))
        return refuse_token(p, "the name of a relation", "Write an atom such as source(S), with a lower-case name.");
    LAV_TRY(advance(p));
    return finish_atom(p, name.spelling, atom);
}

/* Conditions */

static bool is_at_comparison(const Parser *p, LavDatalogAtomKind *out) {
    static const struct {
        const char *sign;
        LavDatalogAtomKind kind;
    } comparisons[] = {{"=", LAV_ATOM_SAME},     {"!=", LAV_ATOM_DIFFERENT}, {"<", LAV_ATOM_BELOW},
                       {"<=", LAV_ATOM_AT_MOST}, {">", LAV_ATOM_ABOVE},      {">=", LAV_ATOM_AT_LEAST}};
    for (size_t i = 0; i < LAV_COUNT(comparisons); i++) {
        if (!is_at(p, comparisons[i].sign)) continue;
        *out = comparisons[i].kind;
        return true;
    }
    return false;
}

/* After its left side. */
static LavStatus finish_comparison(Parser *p, LavDatalogAtom *atom) {
    if (!is_at_comparison(p, &atom->kind))
        return refuse_token(p, "a comparison", "Compare with =, !=, <, <=, > or >=. A relation's name is lower-case.");
    LAV_TRY(advance(p));
    return parse_argument(p, atom);
}

static LavStatus parse_condition(Parser *p, LavDatalogAtom *atom) {
    LavDatalogToken first = p->lexer.token;
    if (first.kind == LAV_DATALOG_END || first.kind == LAV_DATALOG_SIGN)
        return refuse_token(p, "a condition", "Write one such as source(S), not used(S) or N > 3.");
    if (first.kind != LAV_DATALOG_WORD) {
        LAV_TRY(parse_argument(p, atom));
        return finish_comparison(p, atom);
    }
    LAV_TRY(advance(p));
    if (is_at_comparison(p, &atom->kind)) {
        LAV_TRY(add_argument(p, atom, first));
        return finish_comparison(p, atom);
    }
    if (!lav_str_is(first.spelling, "not")) return finish_atom(p, first.spelling, atom);
    atom->kind = LAV_ATOM_LACKS;
    return parse_atom(p, atom);
}

static LavStatus parse_body(Parser *p) {
    for (;;) {
        LavDatalogAtom atom = {.kind = LAV_ATOM_HOLDS, .where = p->lexer.token.where};
        if (p->clause.body.count == LAV_MOST_CONDITIONS)
            return lav_fail(p->err, LAV_ERR_SYNTAX, atom.where, "Move some into a rule of their own.",
                            "a rule may have at most %d conditions", LAV_MOST_CONDITIONS);
        LAV_TRY(parse_condition(p, &atom));
        if (!lav_atom_is_comparison(&atom)) p->program->uses.items[atom.predicate].is_read = true;
        if (!LAV_PUSH(p->arena, &p->clause.body, atom)) return lav_fail_nomem(p->err);
        if (!is_at(p, ",")) return LAV_OK;
        LAV_TRY(advance(p));
    }
}

/* Clauses */

static LavStatus begin_clause(Parser *p) {
    p->clause.head = (LavDatalogAtom){.kind = LAV_ATOM_HOLDS, .where = p->lexer.token.where};
    p->clause.registers.count = LAV_WILDCARD;
    return add_register(p, (LavDatalogRegister){.constant = LAV_NO_SYMBOL, .name = LAV_STR("_")});
}

static LavStatus keep_rule(Parser *p) {
    LAV_TRY(lav_datalog_check_safety(&p->clause, p->err));
    p->program->uses.items[p->clause.head.predicate].is_derived = true;
    const LavDatalogRule *rule = lav_memdup(p->arena, &p->clause, sizeof *rule);
    p->clause = (LavDatalogRule){0};
    return rule && LAV_PUSH(p->arena, &p->rules, rule) ? LAV_OK : lav_fail_nomem(p->err);
}

/* At its full stop. */
static LavStatus keep_fact(Parser *p, const char *start) {
    LAV_TRY(lav_datalog_check_safety(&p->clause, p->err));
    const LavDatalogAtom *head = &p->clause.head;
    LavSymbol *tuple = LAV_NEW_ARRAY(p->arena, LavSymbol, head->arity);
    if (!tuple) return lav_fail_nomem(p->err);
    for (size_t i = 0; i < head->arity; i++) tuple[i] = p->clause.registers.items[head->registers[i]].constant;
    LavPredicateUse *use = &p->program->uses.items[head->predicate];
    use->is_stated = true;
    LavStatedFact fact = {use->name, head->arity, tuple, head->where, {start, (size_t)(p->lexer.rest.data - start)}};
    return LAV_PUSH(p->arena, &p->program->facts, fact) ? LAV_OK : lav_fail_nomem(p->err);
}

static LavStatus parse_clause(Parser *p) {
    const char *start = p->lexer.token.spelling.data;
    LAV_TRY(begin_clause(p));
    LAV_TRY(parse_atom(p, &p->clause.head));
    if (is_at(p, ".")) return keep_fact(p, start);
    if (!is_at(p, ":-")) return refuse_token(p, "\".\" or \":-\"", "End each fact with a full stop.");
    LAV_TRY(advance(p));
    LAV_TRY(parse_body(p));
    if (is_at(p, ".")) return keep_rule(p);
    return refuse_token(p, "\",\" or \".\"", "Put commas between conditions, and end each rule with a full stop.");
}

static LavStatus parse_program(Parser *p) {
    for (;;) {
        LAV_TRY(advance(p));
        if (p->lexer.token.kind == LAV_DATALOG_END) return LAV_OK;
        LAV_TRY(parse_clause(p));
    }
}

/* Questions */

static LavStatus make_answer(Parser *p, LavTexts *variables) {
    LavDatalogAtom *head = &p->clause.head;
    LAV_EACH (known, p->clause.registers) {
        if (!known.name.length || known.name.data[0] == '_') continue;
        if (head->arity == LAV_MOST_ARGUMENTS)
            return lav_fail(p->err, LAV_ERR_SYNTAX, known.where, "Begin with _ those that need not be shown.",
                            "a question may show at most %d variables", LAV_MOST_ARGUMENTS);
        LAV_TRY(add_argument(p, head, (LavDatalogToken){LAV_DATALOG_VARIABLE, known.name, known.where}));
        LAV_PUSH(p->arena, variables, lav_str_copy(p->arena, known.name).data);
    }
    return add_predicate(p, LAV_STR(LAV_ANSWER), head);
}

static LavStatus parse_question(Parser *p, LavTexts *variables) {
    LAV_TRY(advance(p));
    LAV_TRY(begin_clause(p));
    LAV_TRY(parse_body(p));
    if (is_at(p, ".")) LAV_TRY(advance(p));
    if (p->lexer.token.kind != LAV_DATALOG_END)
        return refuse_token(p, "the end of the question", "A question is only conditions, with commas between them.");
    LAV_TRY(make_answer(p, variables));
    return keep_rule(p);
}

/* A question if there is a place for `variables`, and else a program. */
static LavStatus parse(LavSymbols *symbols, LavDatalogLexer lexer, LavDatalog *out, LavTexts *variables,
                       LavError **err) {
    LavDatalog program = {0};
    Parser p = {.arena = symbols->arena, .symbols = symbols, .lexer = lexer, .program = &program, .err = err};
    *out = program;
    LavStatus st = variables ? parse_question(&p, variables) : parse_program(&p);
    lav_buf_free(&p.lexer.text);
    LAV_TRY(st);
    LAV_TRY(lav_datalog_stratify(p.arena, &program, p.rules, err));
    *out = program;
    return LAV_OK;
}

LavStatus lav_datalog_parse(LavSymbols *symbols, LavStr text, const char *file, LavDatalog *out, LavError **err) {
    return parse(symbols, lav_datalog_lexer(text, file), out, NULL, err);
}

LavStatus lav_datalog_parse_question(LavSymbols *symbols, LavStr text, const char *file, LavDatalog *out,
                                     LavTexts *variables, LavError **err) {
    *variables = (LavTexts){0};
    return parse(symbols, lav_datalog_lexer(text, file), out, variables, err);
}
