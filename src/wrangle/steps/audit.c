/* Auditing: a warning for hints, and facts from the user's transducers, that name nothing and so would do nothing. */
#include <math.h>

#include "align/words.h"
#include "base/words.h"
#include "term/cursor.h"
#include "wrangle/pool.h"
#include "wrangle/raw.h"
#include "wrangle/steps/steps.h"
#include "wrangle/vocabulary.h"

/* By the name that the vocabulary gives an argument. `table` is the last that the tuple has named. */
static bool is_known(const LavFiring *f, LavStr argument, LavSymbol table, LavSymbol value) {
    if (lav_take_text(&argument, LAV_STR("Table"))) return LAV_RECALL(lav_input(f, "table"), value) != NULL;
    if (lav_take_text(&argument, LAV_STR("Record"))) return LAV_RECALL(lav_input(f, "record"), table, value) != NULL;
    if (lav_str_is(argument, "Field")) return !value || LAV_RECALL(lav_input(f, "field"), table, value);
    if (lav_str_is(argument, "Column"))
        return LAV_RECALL(lav_input(f, "column"), value) || LAV_RECALL(lav_input(f, "helper"), value);
    return !lav_str_is(argument, "Score") || !isnan(lav_figure_of(f, value));
}

/* NULL if all is well. */
static const char *fault_in(const LavFiring *f, const LavBuiltInRelation *relation, const LavSymbol *tuple) {
    LavSymbol table = LAV_EMPTY_SYMBOL;
    const LavSymbol *value = tuple;
    if (!tuple[0] && lav_word_is_in(relation->name, "rule append")) return NULL; /* it is for every table */
    for (LavStr rest = lav_str(relation->arguments); rest.length; lav_take_text(&rest, LAV_STR(", ")), value++) {
        LavStr argument = lav_take_until(&rest, ",");
        if (lav_starts_with(argument.data, "Table")) table = *value;
        if (!is_known(f, argument, table, *value))
            return LAV_PHRASE(f->arena, "%s is no %c%.*s", lav_in_quotes(f, lav_str_of(f, *value)),
                              lav_ascii_lower(*argument.data), (int)strcspn(argument.data + 1, "2,"),
                              argument.data + 1);
    }
    if (strcmp(relation->name, "verdict") != 0 || lav_verdict_stands(f, tuple)) return NULL;
    return LAV_PHRASE(f->arena, "the source has changed %s of %s", lav_text_of(f, tuple[LAV_VERDICT_COLUMN]),
                      lav_text_of(f, lav_record_name(f, tuple[0], tuple[1])));
}

static void audit(const LavFiring *f, const LavBuiltInRelation *relation) {
    const char *first = NULL;
    size_t count = 0;
    LAV_EACH_TUPLE (tuple, lav_input(f, relation->name)) {
        const char *fault = fault_in(f, relation, tuple);
        if (fault && !count++) first = fault;
    }
    if (!count) return;
    const char *what = lav_ends_with(relation->name, "verdict")
                           ? LAV_PHRASE(f->arena, "%s of feedback", lav_amount(f->arena, count, "piece"))
                           : LAV_PHRASE(f->arena, "%s of %s", lav_amount(f->arena, count, "fact"), relation->name);
    lav_tell_warning(f, "`lavish wrangle show hints` lists what you have said, and `forget` takes it back.",
                     "%s can't apply: %s%s", what, count > 1 ? "in the first, " : "", first);
}

LavStatus lav_audit_hints(const LavFiring *f) {
    for (const LavBuiltInRelation *it = lav_built_in_relations; it->name; it++)
        if (it->authorship != LAV_WRITTEN_BY_US && lav_texts_have(f->transducer->reads, lav_str(it->name)))
            audit(f, it);
    return LAV_OK;
}
