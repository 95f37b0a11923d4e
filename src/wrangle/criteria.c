#include "wrangle/criteria.h"

#include "base/identifier.h"
#include "base/suggest.h"
#include "base/words.h"
#include "table/groups.h"
#include "term/cursor.h"

const char *const lav_criteria[LAV_CRITERIA] = {"completeness", "accuracy", "consistency", "relevance"};

#define ABOUT_FORM                                                                                                     \
    "Write \"completeness of price is strongly more important than accuracy of type\", with moderately, strongly, "    \
    "very strongly or extremely; or \"... is as important as ...\"."

enum { MODERATELY = 3, MOST_TIMES = 9 };

static const struct {
    const char *words;
    double times;
} strengths[] = {{"slightly", 2}, {"moderately", MODERATELY}, {"strongly", 5},
                 {"much", 5},     {"very strongly", 7},       {"extremely", MOST_TIMES}};

typedef struct {
    LavArena *arena;
    const char *statement;
    LavStr rest;
    LavTexts columns;
    LavWhere where;
    LavError **err;
} Parser;

LavCriterion lav_criterion_named(LavStr name) {
    LavCriterion criterion = 0;
    while (criterion < LAV_CRITERIA && !lav_ascii_equal_in_any_case(name, lav_str(lav_criteria[criterion])))
        criterion++;
    return criterion;
}

static LavStr next_word(LavStr *rest) {
    lav_take_while(rest, lav_ascii_is_space);
    return lav_take_until(rest, " \t\r\n");
}

/* All of them, or none. */
static bool take(Parser *p, const char *words) {
    LavStr rest = p->rest;
    for (LavStr wanted = lav_str(words); wanted.length;)
        if (!lav_ascii_equal_in_any_case(next_word(&wanted), next_word(&rest))) return false;
    p->rest = rest;
    return true;
}

static LavStatus fail_form(const Parser *p) {
    LavStr rest = lav_str_trim(p->rest);
    if (!rest.length)
        return lav_fail(p->err, LAV_ERR_SYNTAX, p->where, ABOUT_FORM, "the priority \"%s\" ends too soon",
                        p->statement);
    return lav_fail(p->err, LAV_ERR_SYNTAX, p->where, ABOUT_FORM, "the priority can't be read from \"%.*s\" on",
                    LAV_STR_ARGS(rest));
}

/* Its words reach to "is" or to the end. */
static LavStatus read_column(Parser *p, const char **out) {
    LavStr start = lav_str_trim(p->rest);
    for (Parser ahead = *p; ahead.rest.length && !take(&ahead, "is"); *p = ahead) next_word(&ahead.rest);
    if (p->rest.data <= start.data) return fail_form(p);
    const char *name =
        lav_identifier(p->arena, LAV_PHRASE(p->arena, "%.*s", (int)(p->rest.data - start.data), start.data), "");
    size_t column = lav_column_named(p->columns, lav_str(name));
    if (column == p->columns.count)
        return lav_fail(p->err, LAV_ERR_QUERY, p->where, lav_advise_name(p->arena, name, p->columns, p->columns.count),
                        "a priority names %s, which the target lacks", name);
    *out = p->columns.items[column];
    return LAV_OK;
}

static LavStatus read_concern(Parser *p, LavConcern *out) {
    take(p, "the");
    LavStr word = next_word(&p->rest);
    *out = (LavConcern){lav_criterion_named(word), ""};
    if (!word.length) return fail_form(p);
    if (out->criterion == LAV_CRITERIA)
        return lav_fail(p->err, LAV_ERR_SYNTAX, p->where, "Choose completeness, accuracy, consistency or relevance.",
                        "\"%.*s\" is no criterion", LAV_STR_ARGS(word));
    if (!take(p, "of")) return LAV_OK;
    if (out->criterion != LAV_RELEVANCE) return read_column(p, &out->column);
    return lav_fail(p->err, LAV_ERR_SYNTAX, p->where, "Write just \"relevance\".",
                    "relevance is of whole rows, not of a column");
}

/* Below 1 for "less". */
static LavStatus read_comparison(Parser *p, double *times) {
    if (!take(p, "is")) return fail_form(p);
    *times = 1;
    if (take(p, "as important as") || take(p, "equally important as") || take(p, "equally as important as"))
        return LAV_OK;
    *times = MODERATELY;
    for (size_t i = 0; i < LAV_COUNT(strengths); i++)
        if (take(p, strengths[i].words)) *times = strengths[i].times;
    for (int digit = 2; digit <= MOST_TIMES; digit++)
        if (take(p, LAV_PHRASE(p->arena, "%d times", digit))) *times = digit;
    if (take(p, "more important than")) return LAV_OK;
    *times = 1 / *times;
    return take(p, "less important than") ? LAV_OK : fail_form(p);
}

LavStatus lav_priority_parse(LavArena *arena, const char *statement, LavTexts columns, LavWhere where, LavPriority *out,
                             LavError **err) {
    Parser p = {arena, statement, lav_str_trim(lav_str(statement)), columns, where, err};
    p.rest.length -= p.rest.length && p.rest.data[p.rest.length - 1] == '.';
    LAV_TRY(read_concern(&p, &out->more));
    LAV_TRY(read_comparison(&p, &out->times));
    LAV_TRY(read_concern(&p, &out->less));
    if (lav_str_trim(p.rest).length) return fail_form(&p);
    if (out->times < 1) *out = (LavPriority){out->less, out->more, 1 / out->times};
    if (out->more.criterion != out->less.criterion || strcmp(out->more.column, out->less.column) != 0) return LAV_OK;
    return lav_fail(err, LAV_ERR_SYNTAX, where, "Compare two different things.",
                    "the priority compares a thing with itself");
}
