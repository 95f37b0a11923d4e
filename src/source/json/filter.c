/* What a filter means: 2.3.5.2 and 2.4. A NULL value is the RFC's Nothing. */
#include "source/json/select.h"
#include "term/cursor.h"
#include "term/numeral.h"

typedef struct {
    LavJsonNodes nodes;
    LavJsonValue *first;
} Finder;

static void count_node(LavJsonNodes *nodes, LavJsonValue *value) {
    if (!value) return;
    value->selected = true;
    if (!nodes->count++) ((Finder *)nodes)->first = value;
}

/* A query from $ finds the same for every member. */
static LavJsonFound find(LavJsonWork *work, LavJsonExpr *expr, LavJsonValue *member) {
    bool from_document = expr->query.from_document;
    if (from_document && expr->found_in == work->document_position) return expr->found;
    Finder finder = {.nodes.take = count_node};
    lav_json_select(work, &expr->query, from_document ? work->document : member, &finder.nodes);
    if (finder.first || finder.nodes.is_vacant || lav_json_path_declined(&expr->query)) expr->is_known = true;
    expr->found_in = work->document_position;
    return expr->found = (LavJsonFound){finder.nodes.count, finder.first};
}

/* Where a function puts the number that it gives. */
typedef struct {
    LavJsonValue value;
    char digits[LAV_NUMBER_ROOM];
} Room;

static const LavJsonValue *number(Room *room, int64_t count) {
    room->value =
        (LavJsonValue){.kind = LAV_JSON_NUMBER, .text = lav_scaled_write((LavScaled){count, 0}, room->digits)};
    return &room->value;
}

static const LavJsonValue *length_of(const LavJsonValue *value, Room *room) {
    if (value && value->kind == LAV_JSON_STRING) return number(room, (int64_t)lav_count_characters(value->text));
    return value && lav_json_is_container(value->kind) ? number(room, lav_json_count_members(value)) : NULL;
}

static const LavJsonValue *value_of(LavJsonWork *work, LavJsonExpr *expr, LavJsonValue *member, Room *room) {
    switch (expr->kind) {
    case LAV_JSON_LITERAL: return &expr->literal;
    case LAV_JSON_QUERY: return find(work, expr, member).first;
    case LAV_JSON_LENGTH: return length_of(value_of(work, expr->operands.items[0], member, room), room);
    case LAV_JSON_COUNT: return number(room, (int64_t)find(work, expr->operands.items[0], member).count);
    default: {
        LavJsonFound found = find(work, expr->operands.items[0], member);
        return found.count == 1 ? found.first : NULL;
    }
    }
}

/* Comparisons */

/* By their digits, so 9007199254740993 is not 9007199254740992. */
static int compare_numbers(LavStr a, LavStr b) {
    LavNumeral numerals[2];
    lav_numeral_read(a, &numerals[0]);
    lav_numeral_read(b, &numerals[1]);
    return lav_numeral_compare(&numerals[0], &numerals[1]);
}

static bool is_less(const LavJsonValue *a, const LavJsonValue *b) {
    if (!a || !b || a->kind != b->kind) return false;
    if (a->kind == LAV_JSON_NUMBER) return compare_numbers(a->text, b->text) < 0;
    return a->kind == LAV_JSON_STRING && lav_str_compare(a->text, b->text) < 0;
}

static bool are_equal(LavJsonWork *work, const LavJsonValue *a, const LavJsonValue *b);

static bool have_equal_elements(LavJsonWork *work, const LavJsonValue *a, const LavJsonValue *b) {
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!are_equal(work, a, b)) return false;
    return !a && !b;
}

static bool have_equal_members(LavJsonWork *work, const LavJsonValue *a, const LavJsonValue *b) {
    uint64_t search_steps = (uint64_t)(lav_json_count_members(a) + lav_json_count_members(b));
    for (const LavJsonValue *member = a->first; member; member = member->next) {
        if (!lav_json_spend(work, search_steps)) return false;
        bool is_repeated_later = lav_json_member(a, member->key) != member;
        if (!is_repeated_later && !are_equal(work, member, lav_json_member(b, member->key))) return false;
    }
    for (const LavJsonValue *member = b->first; member; member = member->next)
        if (!lav_json_spend(work, search_steps) || !lav_json_member(a, member->key)) return false;
    return true;
}

static bool are_equal(LavJsonWork *work, const LavJsonValue *a, const LavJsonValue *b) {
    if (!a || !b || a == b) return a == b;
    if (a->kind != b->kind || !lav_json_spend(work, 1)) return false;
    switch (a->kind) {
    case LAV_JSON_NUMBER: return compare_numbers(a->text, b->text) == 0;
    case LAV_JSON_ARRAY: return have_equal_elements(work, a, b);
    case LAV_JSON_OBJECT: return have_equal_members(work, a, b);
    default: return lav_str_equal(a->text, b->text);
    }
}

static bool matches(LavJsonWork *work, LavJsonPattern *pattern, const LavJsonValue *text, const LavJsonValue *regex) {
    if (!text || !regex || text->kind != LAV_JSON_STRING || regex->kind != LAV_JSON_STRING) return false;
    LavPatternOutcome outcome = lav_json_pattern_try(pattern, regex->text, text->text);
    if (outcome == LAV_PATTERN_TOO_COMPLEX) lav_json_give_up(work, "has too complex a pattern", LAV_PATTERN_HINT);
    if (outcome == LAV_PATTERN_NO_MEMORY && work->status == LAV_OK) work->status = lav_fail_nomem(work->scan->err);
    return outcome == LAV_PATTERN_MATCHES;
}

static bool relates(LavJsonWork *work, LavJsonExpr *expr, LavJsonValue *member) {
    Room rooms[2];
    const LavJsonValue *a = value_of(work, expr->operands.items[0], member, &rooms[0]);
    const LavJsonValue *b = value_of(work, expr->operands.items[1], member, &rooms[1]);
    switch (expr->kind) {
    case LAV_JSON_EQUAL: return are_equal(work, a, b);
    case LAV_JSON_UNEQUAL: return !are_equal(work, a, b);
    case LAV_JSON_LESS: return is_less(a, b);
    case LAV_JSON_AT_MOST: return is_less(a, b) || are_equal(work, a, b);
    default: return matches(work, expr->pattern, a, b);
    }
}

static bool holds(LavJsonWork *work, LavJsonExpr *expr, LavJsonValue *member) {
    switch (expr->kind) {
    case LAV_JSON_EXISTS: return find(work, expr->operands.items[0], member).count > 0;
    case LAV_JSON_NOT: return !holds(work, expr->operands.items[0], member);
    case LAV_JSON_AND:
    case LAV_JSON_OR: {
        bool decisive = expr->kind == LAV_JSON_OR;
        LAV_EACH (operand, expr->operands)
            if (holds(work, operand, member) == decisive) return decisive;
        return !decisive;
    }
    default: return relates(work, expr, member);
    }
}

/* Whether the members so far, with this one, have had the fields that the filter compares. If it selects nothing
 * without them, the likely cause is that one was renamed. Of alternatives, one is enough. */
static bool is_informed(LavJsonWork *work, LavJsonExpr *expr, LavJsonValue *member) {
    if (expr->kind == LAV_JSON_QUERY) {
        if (!expr->is_known) find(work, expr, member);
        return expr->is_known;
    }
    if (expr->kind == LAV_JSON_NOT || expr->kind == LAV_JSON_COUNT) return true;
    size_t informed = 0;
    LAV_EACH (operand, expr->operands) informed += is_informed(work, operand, member);
    return expr->kind == LAV_JSON_OR ? informed > 0 : informed == expr->operands.count;
}

bool lav_json_filter_selects(LavJsonWork *work, LavJsonSegment *segment, LavJsonExpr *filter, LavJsonValue *member) {
    if (holds(work, filter, member)) return true;
    if (!segment->has_selected && !segment->has_declined) segment->has_declined = is_informed(work, filter, member);
    return false;
}
