#include "wrangle/given.h"

#include "align/words.h"
#include "base/identifier.h"
#include "wrangle/criteria.h"
#include "wrangle/publish/publish.h"
#include "wrangle/things.h"
#include "wrangle/vocabulary.h"

typedef struct {
    const LavHints *hints;
    const LavGoal *goal;
    LavKnowledge *out;
    LavTexts columns;
    LavMap tables; /* their names, whatever the case */
    LavError **err;
} Teller;

static LavSymbol word(const Teller *t, const char *text) {
    return lav_symbol(t->hints->symbols, lav_str(text));
}

static LavSymbol number(const Teller *t, size_t count) {
    return lav_symbol_of_number(t->hints->symbols, (double)count);
}

/* The target */

/* An order of ours would then change what queries get from the others. */
static bool has_other_sources(const LavGoal *goal, const LavFeature *feature, const char *name) {
    LAV_EACH (wrapper, goal->model->wrappers)
        LAV_EACH (attribute, wrapper->attributes)
            if (attribute->feature == feature && !lav_is_published_by(&wrapper->id, name)) return true;
    LAV_EACH (source, feature->id.preferred)
        if (!lav_is_published_by(&lav_newest_wrapper(source)->id, name)) return true;
    return false;
}

static void tell_column(Teller *t, LavGoalColumn column, const char *name) {
    const LavFeature *feature = column.feature;
    LavSymbol symbol = word(t, column.name);
    LAV_TELL(t->out, "column", symbol, word(t, feature ? feature->datatype.iri : NULL), number(t, column.node),
             word(t, column.is_key ? "key" : "value"));
    LAV_TELL(t->out, "position", symbol, number(t, t->columns.count));
    LAV_TELL(t->out, "label", symbol, symbol);
    LAV_PUSH(t->hints->arena, &t->columns, column.name);
    if (!feature) return;
    LAV_TELL(t->out, "label", symbol, word(t, feature->id.name));
    if (feature->id.label) LAV_TELL(t->out, "label", symbol, word(t, feature->id.label));
    if (has_other_sources(t->goal, feature, name)) LAV_TELL(t->out, "unordered", symbol);
}

/* The hints */

static LavStatus expect_one_of(const Teller *t, const LavHint *hint, size_t argument, const char *words) {
    const char *text = lav_hint_text(t->hints, hint, argument);
    if (lav_word_is_in(text, words) && !strchr(text, ' ')) return LAV_OK;
    return lav_fail(t->err, LAV_ERR_MAPPING, hint->fact.where, lav_format(t->hints->arena, "Write one of: %s.", words),
                    "argument %zu of %s can't be \"%s\"", argument + 1, hint->fact.name, text);
}

static LavStatus tell_table(Teller *t, const LavHint *hint, LavSymbol kind) {
    LavArena *arena = t->hints->arena;
    const char *name = lav_hint_text(t->hints, hint, 0);
    size_t count = lav_known(t->out, "table")->count;
    if (!lav_same_text(lav_identifier(arena, name, NULL), name) || strcmp(name, "result") == 0)
        return lav_fail(t->err, LAV_ERR_MAPPING, hint->fact.where,
                        "Use letters, digits and single underscores, but not \"result\".",
                        "a table can't be called \"%s\"", name);
    if (!lav_same_text(lav_unique_name(arena, &t->tables, name), name))
        return lav_fail(t->err, LAV_ERR_MAPPING, hint->fact.where, "Rename one of them.", "two tables are called %s",
                        name);
    if (count == LAV_MOST_TABLES)
        return lav_fail(t->err, LAV_ERR_UNSUPPORTED, hint->fact.where,
                        "Give files of one shape as one glob, in quotes.", "a wrangle can have %d tables at most",
                        LAV_MOST_TABLES);
    LAV_TELL(t->out, "table", hint->fact.tuple[0], kind, number(t, count));
    return LAV_OK;
}

static LavStatus check_hint(Teller *t, const LavHint *hint) {
    LavPriority priority;
    if (lav_hint_is(hint, "source")) return tell_table(t, hint, word(t, "source"));
    if (lav_hint_is(hint, "verdict")) return expect_one_of(t, hint, LAV_VERDICT_KIND, "right wrong corrected");
    if (lav_hint_is(hint, "row_verdict")) return expect_one_of(t, hint, 2, "right wrong");
    if (lav_hint_is(hint, "priority"))
        return lav_priority_parse(t->hints->arena, lav_hint_text(t->hints, hint, 0), t->columns, hint->fact.where,
                                  &priority, t->err);
    if (!lav_hint_is(hint, "context")) return LAV_OK;
    LAV_TRY(expect_one_of(t, hint, 1, "reference master examples"));
    return tell_table(t, hint, hint->fact.tuple[1]);
}

LavStatus lav_given_facts(const LavHints *hints, const LavGoal *goal, const char *name, LavKnowledge *out,
                          LavError **err) {
    Teller t = {.hints = hints, .goal = goal, .out = out, .err = err};
    *out = lav_knowledge(hints->symbols);
    LAV_EACH (column, goal->columns) tell_column(&t, column, name);
    LAV_EACH (node, goal->nodes)
        if (node_index) LAV_TELL(out, "node", number(&t, node_index), number(&t, node.parent));
    LAV_EACH (hint, hints->all) {
        LavStatedFact fact = hint->fact;
        if (hint->is_forgotten || lav_tuples_have(lav_known(out, fact.name), fact.tuple)) continue;
        LAV_TRY(lav_arena_status(hints->arena, err));
        LAV_TRY(check_hint(&t, hint));
        lav_tuples_add(lav_knowledge_relation(out, fact.name, fact.arity), fact.tuple);
    }
    LAV_TRY(lav_arena_status(hints->arena, err));
    if (lav_known(out, "source")->count) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Name files or a folder, as in --from a.csv b.json.",
                    "%s has no sources", name);
}
