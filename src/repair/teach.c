/* Choosing among the guesses: again and again, the one that gives most corrections and goes against none. */
#include "base/map.h"
#include "repair/guess.h"
#include "repair/letters.h"
#include "repair/rewrite.h"

enum { MOST_GUESSED_FROM = 100, LONGEST_GUESSED_FROM = 1000 }; /* corrections of a column, and bytes */

typedef struct {
    uint32_t row;
    LavStr before, right;
    LavStr now; /* after the rules that were chosen */
} Example;

typedef struct {
    LavArena *arena, *result;
    const LavFrame *frame;
    LavMap by_place; /* to corrections */
    LavRewritten *rewritten;

    uint32_t column;
    LAV_VEC(Example) examples;
    LAV_VEC(LavRuleGuess) guesses;
    LavMap guessed; /* by text */
} Teaching;

static const LavCorrection *correction_at(const Teaching *t, LavCellPlace place) {
    return lav_map_get(&t->by_place, (LavStr){(const char *)&place, sizeof place});
}

/* Trying */

typedef enum { PASSES_OVER, GIVES, GOES_AGAINST } Effect;

static bool is_whole_number(LavStr text) {
    return text.length && lav_codes_span(text, lav_code_is_digit) == text.length;
}

/* "14 bed" may be corrected to "3" for what it says, and then "14" is no worse. */
static bool is_beside_the_point(const Example *example, LavStr made) {
    return !is_whole_number(example->now) && !lav_str_equal(example->now, example->right) && is_whole_number(made) &&
           is_whole_number(example->right) &&
           !memmem(example->right.data, example->right.length, made.data, made.length) &&
           memmem(example->now.data, example->now.length, made.data, made.length);
}

static Effect try_on(const Teaching *t, const LavRepairRule *rule, uint32_t receiver, const Example *example) {
    const LavCorrection *received = rule->receiver ? correction_at(t, (LavCellPlace){example->row, receiver}) : NULL;
    if (rule->receiver && lav_frame_cell(t->frame, example->row, receiver) != LAV_BLANK) return PASSES_OVER;
    t->rewritten->received = t->frame->columns[receiver].texts;
    t->rewritten->also_received = received ? received->value : (LavStr){0};
    if (!lav_rewrite_text(rule, example->now, t->rewritten)) return PASSES_OVER;
    if (received && !lav_str_equal(received->value, lav_buf_str(&t->rewritten->moved))) return GOES_AGAINST;
    LavStr made = lav_buf_str(&t->rewritten->value);
    return lav_str_equal(made, example->right)  ? GIVES
           : is_beside_the_point(example, made) ? PASSES_OVER
                                                : GOES_AGAINST;
}

static uint32_t receiver_of(const Teaching *t, const LavRepairRule *rule) {
    return rule->receiver ? lav_frame_find(t->frame, rule->receiver) : t->column;
}

/* 0 if it goes against any. */
static unsigned count_given(const Teaching *t, const LavRepairRule *rule) {
    unsigned given = 0;
    uint32_t receiver = receiver_of(t, rule);
    LAV_EACH (example, t->examples) {
        Effect effect = receiver == LAV_NOT_THERE ? GOES_AGAINST : try_on(t, rule, receiver, &example);
        if (effect == GOES_AGAINST) return 0;
        given += effect == GIVES;
    }
    return given;
}

/* Guessing */

static bool is_mostly_numbers(const Teaching *t, const uint32_t *counts) {
    int64_t balance = 0;
    for (uint32_t value = LAV_BLANK + 1; value < lav_frame_values(t->frame, t->column); value++)
        if (counts[value])
            balance += lav_has_code(lav_frame_value(t->frame, t->column, value), lav_code_is_digit) ? 1 : -1;
    return balance > 0;
}

static uint32_t cells_with(const Teaching *t, const uint32_t *counts, LavStr text) {
    uint32_t value = lav_number_of(t->frame->columns[t->column].texts, text);
    return value == LAV_UNNUMBERED ? 0 : counts[value];
}

static void guess_moves(const Teaching *t, LavGuessing *g, uint32_t row) {
    for (uint32_t i = 0; i < t->frame->width; i++) {
        const LavCorrection *other = correction_at(t, (LavCellPlace){row, i});
        if (other && other->value.length && g->before.length && lav_frame_cell(t->frame, row, i) == LAV_BLANK)
            lav_guess_move(g, t->frame->names[i], other->value);
    }
}

static void keep_guesses(Teaching *t, const LavGuessing *g, const Example *example) {
    LAV_EACH (guess, g->guesses) {
        guess.rule.right.column = t->frame->names[t->column];
        uint32_t receiver = receiver_of(t, &guess.rule);
        if (receiver == LAV_NOT_THERE || try_on(t, &guess.rule, receiver, example) != GIVES) continue;
        LavStr text = lav_str(lav_repair_rule_text(t->arena, &guess.rule));
        if (!text.data || lav_map_get(&t->guessed, text)) continue;
        lav_map_put(t->arena, &t->guessed, text, t);
        LAV_PUSH(t->arena, &t->guesses, guess);
    }
}

static void make_guesses(Teaching *t) {
    const uint32_t *counts = NULL;
    bool is_among_numbers = false;
    size_t used = 0;
    LAV_EACH (example, t->examples) {
        if (lav_str_equal(example.before, example.right) || example.before.length > LONGEST_GUESSED_FROM) continue;
        if (!counts && (counts = lav_frame_counts(t->arena, t->frame, t->column)))
            is_among_numbers = is_mostly_numbers(t, counts);
        if (!counts || used++ == MOST_GUESSED_FROM) return;
        LavGuessing g = {t->arena,
                         example.before,
                         example.right,
                         cells_with(t, counts, example.before),
                         cells_with(t, counts, example.right),
                         is_among_numbers,
                         {0}};
        guess_moves(t, &g, example.row);
        lav_guess_rewritings(&g);
        if (!lav_arena_failed(t->arena)) keep_guesses(t, &g, &example);
    }
}

/* Choosing */

/* The copy is read from the rule's text, so that it is just what that says, and borrows nothing. */
static LavStatus adopt(Teaching *t, const LavRepairRule *rule, unsigned given, LavRepairRules *rules, LavError **err) {
    LavRepairRules read = {0};
    for (Example *example = t->examples.items; example < t->examples.items + t->examples.count; example++)
        if (try_on(t, rule, receiver_of(t, rule), example) == GIVES) example->now = example->right;
    const char *text = lav_repair_rule_text(t->arena, rule);
    LavStatus st = text ? lav_repair_rules_parse(t->result, lav_str(text), NULL, &read, NULL) : LAV_ERR_NOMEM;
    if (st == LAV_ERR_NOMEM) return lav_fail_nomem(err);
    LavRepairRule *kept = st == LAV_OK ? lav_memdup(t->result, read.items[0], sizeof *kept) : NULL;
    if (kept) {
        kept->confidence = (given + 2.0) / (given + 3.0);
        LAV_PUSH(t->result, rules, kept);
    }
    return lav_arena_status(t->result, err);
}

static LavStatus choose(Teaching *t, const LavMonitor *monitor, LavRepairRules *rules, LavError **err) {
    for (;;) {
        const LavRepairRule *best = NULL;
        unsigned most = 0;
        LAV_EACH (guess, t->guesses) {
            unsigned given = count_given(t, &guess.rule);
            if (given <= most || given < guess.needs) continue;
            best = &t->guesses.items[guess_index].rule;
            most = given;
        }
        LAV_TRY(lav_rewritten_status(t->rewritten, err));
        if (!best) return LAV_OK;
        LAV_TRY(adopt(t, best, most, rules, err));
        LAV_TRY(lav_check_interrupt(monitor, err));
    }
}

/* Of two corrections of a cell, the later counts. */
static LavStatus teach(Teaching *t, LavCorrections corrections, const LavMonitor *monitor, LavRepairRules *rules,
                       LavError **err) {
    t->rewritten = lav_rewritten_new(t->arena);
    LAV_EACH (correction, corrections) {
        LavCellPlace place = {correction.row, correction.column};
        LavStr key = {lav_memdup(t->arena, &place, sizeof place), sizeof place};
        if (key.data) lav_map_put(t->arena, &t->by_place, key, &corrections.items[correction_index]);
    }
    for (t->column = 0; t->column < t->frame->width; t->column++) {
        t->examples.count = t->guesses.count = 0;
        LAV_EACH (c, corrections) {
            if (c.column != t->column ||
                correction_at(t, (LavCellPlace){c.row, c.column}) != &corrections.items[c_index])
                continue;
            LavStr before = lav_frame_text(t->frame, c.row, c.column);
            LAV_PUSH(t->arena, &t->examples, (Example){c.row, before, c.value.length ? c.value : LAV_STR(""), before});
        }
        make_guesses(t);
        LAV_TRY(lav_arena_status(t->arena, err));
        LAV_TRY(choose(t, monitor, rules, err));
    }
    return LAV_OK;
}

LavStatus lav_learn_rewritings(LavArena *arena, const LavFrame *frame, LavCorrections corrections,
                               const LavMonitor *monitor, LavRepairRules *rules, LavError **err) {
    Teaching t = {.arena = lav_arena_new(), .result = arena, .frame = frame};
    LavStatus st = t.arena ? teach(&t, corrections, monitor, rules, err) : lav_fail_nomem(err);
    lav_arena_free(t.arena);
    return st;
}
