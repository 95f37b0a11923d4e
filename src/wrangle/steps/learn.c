/* CFD learning: the dependencies in each table, and the rewritings that turn a source's values into a context's. */
#include "repair/repair.h"
#include "wrangle/pool.h"
#include "wrangle/steps/steps.h"

static LavCorrections known_values(const LavPool *pool, const LavPoolTable *table) {
    const LavFiring *f = pool->f;
    LavCorrections known = {0};
    LAV_EACH_TUPLE (pair, lav_input(f, "described")) {
        if (pair[0] != table->name) continue;
        uint32_t record = lav_pool_record(pool, pair[0], pair[1]);
        const LavSymbol *truth = lav_pool_row(pool, lav_pool_record(pool, pair[2], pair[3]));
        for (uint32_t column = 0; column < pool->columns.count; column++)
            if (truth[column] && lav_pool_row(pool, record)[column])
                LAV_PUSH(f->arena, &known,
                         (LavCorrection){record - table->first, column, lav_str_of(f, truth[column])});
    }
    return known;
}

static LavStatus learn_from(const LavPool *pool, const LavPoolTable *table) {
    const LavFiring *f = pool->f;
    const LavFrame *frame;
    LavRepairRules rules = {0};
    LavCorrections known = known_values(pool, table);
    LAV_TRY(lav_pool_frame(pool, table, &frame));
    if (known.count) LAV_TRY(lav_learn_rewritings(f->arena, frame, known, f->around->monitor, &rules, f->err));
    LAV_TRY(
        lav_learn_dependencies(f->arena, frame, table->kind != LAV_TABLE_SOURCE, f->around->monitor, &rules, f->err));
    LAV_EACH (rule, rules)
        LAV_TELL(f->out, "rule", table->name, lav_word(f, lav_repair_rule_text(f->arena, rule)),
                 lav_figure(f, lav_repair_rule_confidence(rule)));
    return LAV_OK;
}

/* A few examples show many dependencies by chance. */
LavStatus lav_learn_cfds(const LavFiring *f) {
    LavPool pool;
    LAV_TRY(lav_pool_read(f, "value", &pool));
    LAV_EACH (table, pool.tables)
        if (table->kind != LAV_TABLE_EXAMPLES && lav_pool_matched(&pool, table)) LAV_TRY(learn_from(&pool, table));
    return LAV_OK;
}
