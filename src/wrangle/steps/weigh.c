/* The user context: weights from the priorities, and by those the order in which sources are believed. */
#include "engine/format/report.h"
#include "wrangle/ahp.h"
#include "wrangle/criteria.h"
#include "wrangle/steps/steps.h"

typedef LAV_VEC(LavConcern) Concerns;

static size_t number_of(LavArena *arena, Concerns *concerns, LavConcern concern) {
    LAV_EACH (known, *concerns)
        if (known.criterion == concern.criterion && strcmp(known.column, concern.column) == 0) return known_index;
    LAV_PUSH(arena, concerns, concern);
    return concerns->count - 1;
}

LavStatus lav_weigh_priorities(const LavFiring *f) {
    const LavTuples *priorities = lav_input(f, "priority");
    LavTexts columns = {0};
    Concerns concerns = {0};
    LavPairwiseList statements = {0};
    LAV_EACH_TUPLE (column, lav_input(f, "column")) LAV_PUSH(f->arena, &columns, lav_text_of(f, column[0]));
    LAV_EACH_TUPLE (text, priorities) {
        LavPriority priority;
        LAV_TRY(lav_priority_parse(f->arena, lav_text_of(f, text[0]), columns, LAV_NOWHERE, &priority, f->err));
        size_t more = number_of(f->arena, &concerns, priority.more),
               less = number_of(f->arena, &concerns, priority.less);
        LAV_PUSH(f->arena, &statements, (LavPairwise){more, less, priority.times});
    }
    LAV_TRY(lav_firing_status(f));
    LavAhpWeights found = lav_ahp_weigh(f->arena, concerns.count, statements);
    LAV_TRY(lav_firing_status(f));
    LAV_EACH (concern, concerns)
        LAV_TELL(f->out, "weight", lav_word(f, lav_criteria[concern.criterion]), lav_word(f, concern.column),
                 lav_figure(f, found.weights[concern_index]));
    if (found.inconsistency > LAV_TOLERABLE_INCONSISTENCY)
        lav_tell_warning(
            f, "Take one back with `lavish wrangle forget ID`. Until then the weights are a compromise.",
            "the priorities contradict each other (consistency ratio %s, above 0.1), and most of all \"%s\"",
            lav_score_text(f->arena, found.inconsistency), lav_text_of(f, lav_tuple(priorities, found.worst)[0]));
    return LAV_OK;
}

/* Source selection */

/* A missing value overrides nothing, so unless the user says otherwise, completeness hardly counts in this order. */
static const double usual_weights[LAV_RELEVANCE] = {
    [LAV_COMPLETENESS] = 0.05, [LAV_ACCURACY] = 0.8, [LAV_CONSISTENCY] = 0.15};

typedef struct {
    LavSymbol table;
    double trust;
    size_t position;
} Standing;

static double quality_of(const LavFiring *f, LavSymbol table, LavSymbol column, LavSymbol criterion) {
    const LavSymbol *quality = LAV_RECALL(lav_input(f, "quality"), table, column, criterion);
    return quality ? lav_figure_of(f, quality[3]) : 0;
}

/* By the priorities that bear on this column. */
static double trust_in(const LavFiring *f, LavSymbol table, LavSymbol column) {
    double usual = 0, stated = 0, weight = 0;
    for (LavCriterion criterion = 0; criterion < LAV_RELEVANCE; criterion++)
        usual += usual_weights[criterion] * quality_of(f, table, column, lav_word(f, lav_criteria[criterion]));
    LAV_EACH_TUPLE (it, lav_input(f, "weight")) {
        if ((it[1] && it[1] != column) || lav_criterion_named(lav_str_of(f, it[0])) == LAV_RELEVANCE) continue;
        weight += lav_figure_of(f, it[2]);
        stated += lav_figure_of(f, it[2]) * quality_of(f, table, column, it[0]);
    }
    double believed = LAV_RECALL(lav_input(f, "believe"), column, table) ? 1 : 0;
    return believed + (weight ? LAV_STATED_SHARE * stated / weight + (1 - LAV_STATED_SHARE) * usual : usual);
}

static int compare_standings(const void *a, const void *b) {
    const Standing *first = a, *second = b;
    return first->trust != second->trust ? LAV_COMPARE(second->trust, first->trust)
                                         : LAV_COMPARE(first->position, second->position);
}

static void order_for(const LavFiring *f, LavSymbol column) {
    LAV_VEC(Standing) standings = {0};
    LAV_EACH_TUPLE (table, lav_input(f, "table"))
        if (LAV_RECALL(lav_input(f, "role"), table[0]))
            LAV_PUSH(f->arena, &standings, (Standing){table[0], trust_in(f, table[0], column), table_index});
    LAV_SORT(standings, compare_standings);
    LAV_EACH (standing, standings)
        LAV_TELL(f->out, "prefer", column, standing.table, lav_figure(f, (double)standing_index + 1));
}

LavStatus lav_order_sources(const LavFiring *f) {
    LAV_EACH_TUPLE (column, lav_input(f, "column")) order_for(f, column[0]);
    LAV_EACH_TUPLE (helper, lav_input(f, "helper")) order_for(f, helper[0]);
    return LAV_OK;
}
