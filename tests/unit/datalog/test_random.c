/* The engine against the model, on random programs. */
#include "sketch/mix.h"
#include "unit/datalog/model.h"
#include "unit/datalog/suite.h"

enum { PROGRAMS = 3000 };
static const char *const names[PREDICATES] = {"p", "q", "r", "s", "t", "u"};
static uint64_t state;

static int below(int limit) {
    return (int)(lav_draw(&state) % (uint64_t)limit);
}

static int row_count(int arity) {
    int count = 1;
    while (arity--) count *= VALUES;
    return count;
}

/* Drawing */

static Literal draw_literal(const Model *model, Form form, int predicate) {
    Literal literal = {form, predicate, form <= NEGATIVE ? model->arities[predicate] : 2, {0}};
    for (int i = 0; i < literal.arity; i++)
        literal.terms[i] = !below(8) ? below(VALUES) : !below(7) ? ANYTHING : FIRST_VARIABLE + below(VARIABLES);
    return literal;
}

/* Predicates mostly read those up to their partner, and negate earlier ones, so that most programs have strata. */
static Rule draw_rule(const Model *model) {
    int head = 2 + below(PREDICATES - 2);
    Rule rule = {.head = draw_literal(model, POSITIVE, head), .length = 1 + below(LONGEST_BODY)};
    for (int i = 0; i < rule.length; i++) {
        Form form = below(3) ? POSITIVE : below(2) ? NEGATIVE : (Form)(EQUAL + below(NOT_LESS - EQUAL + 1));
        int readable = !below(10) ? PREDICATES : form == NEGATIVE ? head & ~1 : (head | 1) + 1;
        rule.body[i] = draw_literal(model, form, below(readable));
    }
    return rule;
}

static void draw_model(Model *model) {
    static const int arities[] = {0, 1, 1, 2, 2, 2, 2, 3};
    *model = (Model){.rule_count = 2 + below(MOST_RULES - 1)};
    for (int p = 0; p < PREDICATES; p++) {
        model->arities[p] = arities[below(LAV_COUNT(arities))];
        int rarity = p < 2 ? 2 + below(4) : 10, use = p < 2 ? 1 + below(3) : below(4);
        for (int row = 0; row < row_count(model->arities[p]); row++) {
            model->given.has[p][row] = use & 1 && !below(rarity);
            model->stated.has[p][row] = use & 2 && !below(rarity);
        }
    }
    for (int i = 0; i < model->rule_count; i++) {
        bool may_be_unsafe = !below(25);
        do model->rules[i] = draw_rule(model);
        while (!may_be_unsafe && !model_is_safe(&model->rules[i]));
    }
}

/* Writing */

static void write_term(LavBuf *out, int term) {
    static const char *const variables[] = {"X", "Y", "Zed", "_w", "_"};
    const char *quote = term < VALUES && below(2) ? "\"" : "";
    lav_buf_printf(out, "%s%s%s", quote, term < VALUES ? model_values[term] : variables[term - FIRST_VARIABLE], quote);
}

static void write_literal(LavBuf *out, const Literal *literal) {
    static const char *const separators[] = {", ", ", ", " = ", " != ", " < ", " <= ", " > ", " >= "};
    bool is_atom = literal->form <= NEGATIVE;
    if (is_atom) lav_buf_printf(out, "%s%s", literal->form == NEGATIVE ? "not " : "", names[literal->predicate]);
    for (int i = 0; i < literal->arity; i++) {
        lav_buf_puts(out, i ? separators[literal->form] : is_atom ? "(" : "");
        write_term(out, literal->terms[i]);
    }
    if (is_atom && literal->arity) lav_buf_putc(out, ')');
}

static void write_world(LavBuf *out, const Model *model, const World *world) {
    for (int p = 0; p < PREDICATES; p++)
        for (int row = 0; row < ROWS; row++) {
            if (!world->has[p][row]) continue;
            write_literal(
                out, &(Literal){
                         POSITIVE, p, model->arities[p], {row % VALUES, row / VALUES % VALUES, row / VALUES / VALUES}});
            lav_buf_puts(out, ". ");
        }
}

static const char *facts_text(const Model *model, const World *world) {
    LavBuf out = {0};
    write_world(&out, model, world);
    return lav_buf_finish(&out, arena);
}

/* A rule on each line, and then the facts. */
static const char *program_text(const Model *model) {
    LavBuf out = {0};
    for (const Rule *rule = model->rules; rule < model->rules + model->rule_count; rule++) {
        write_literal(&out, &rule->head);
        for (int i = 0; i < rule->length; i++) {
            lav_buf_puts(&out, i ? ", " : " :- ");
            write_literal(&out, &rule->body[i]);
        }
        lav_buf_puts(&out, ".\n");
    }
    write_world(&out, model, &model->stated);
    return lav_buf_finish(&out, arena);
}

/* Comparing */

typedef struct {
    int unsafe, unstratifiable, fruitful, deep;
} Tally;

static int value_of(const LavSymbols *symbols, LavSymbol symbol) {
    int value = 0;
    while (value < VALUES - 1 && !lav_str_is(lav_symbol_text(symbols, symbol), model_values[value])) value++;
    return value;
}

static bool is_world(const LavKnowledge *known, World world) {
    for (int p = 0; p < PREDICATES; p++) {
        const LavTuples *tuples = lav_known(known, names[p]);
        LAV_EACH_TUPLE (tuple, tuples) {
            int row = 0;
            for (size_t i = tuples->arity; i-- > 0;) row = row * VALUES + value_of(known->symbols, tuple[i]);
            if (!world.has[p][row]) return false;
            world.has[p][row] = false;
        }
    }
    return !memchr(world.has, true, sizeof world.has);
}

/* A `line` of 0 is for any. */
static void expect_refusal(LavSymbols *symbols, const char *text, const char *reason, unsigned line) {
    LavError *err = NULL;
    LavDatalog program;
    ck_assert_msg(lav_datalog_parse(symbols, lav_str(text), NULL, &program, &err) != LAV_OK, "accepted: %.1000s", text);
    ck_assert_msg(!line || lav_error_line(err) == line, "not refused on line %u: %.1000s", line, text);
    ck_assert_contains(unit_errors(err), reason);
}

static void compare(LavSymbols *symbols, const Model *model, Tally *tally) {
    const char *text = program_text(model);
    for (int i = 0; i < model->rule_count; i++) {
        if (model_is_safe(&model->rules[i])) continue;
        expect_refusal(symbols, text, "is unsafe", (unsigned)i + 1);
        tally->unsafe++;
        return;
    }
    World own;
    int rounds;
    if (!model_evaluate(model, &own, &rounds)) {
        expect_refusal(symbols, text, "can't be stratified", 0);
        tally->unstratifiable++;
        return;
    }
    const char *facts = facts_text(model, &model->given);
    LavKnowledge given = knowledge_of(symbols, facts), out = run_over(&given, text);
    ck_assert_msg(is_world(&out, own) && is_world(&given, model->given), "%.2000s\ndiffers over\n%.1500s", text, facts);
    tally->fruitful += rounds > 0;
    tally->deep += rounds > 2;
}

START_TEST(the_engine_agrees_with_naive_evaluation) {
    state = (uint64_t)_i;
    Tally tally = {0};
    for (int i = 0; i < PROGRAMS; i++) {
        Model model;
        draw_model(&model);
        LavArena *own = lav_arena_new();
        compare(lav_symbols_new(own), &model, &tally);
        lav_arena_free(own);
    }
    ck_assert_int_gt(tally.fruitful, PROGRAMS / 2);
    ck_assert_int_gt(tally.deep, PROGRAMS / 40);
    ck_assert_int_gt(tally.unsafe, PROGRAMS / 20);
    ck_assert_int_gt(tally.unstratifiable, PROGRAMS / 50);
}
END_TEST

void add_random_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "random");
    add_property(tests, the_engine_agrees_with_naive_evaluation);
}
