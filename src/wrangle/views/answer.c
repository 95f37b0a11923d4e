/* A question to the knowledge base. */
#include "wrangle/views/views.h"
#include "wrangle/vocabulary.h"

static LavStatus check_use(const LavFiring *f, LavPredicateUse use, LavTexts own) {
    const LavTuples *known = lav_input(f, use.name);
    LAV_TRY(lav_check_arity(f->arena, use.name, use.arity, use.where, f->err));
    if (!known->count) return lav_check_relation_known(f->arena, use.name, own, use.where, f->err);
    if (known->arity == use.arity) return LAV_OK;
    return lav_fail(f->err, LAV_ERR_QUERY, use.where, "Write _ for those that don't matter.",
                    "%s has %zu arguments, not %zu", use.name, known->arity, use.arity);
}

LavStatus lav_view_answer(const LavFiring *f, const char *question, LavTexts own, LavReport **out) {
    static const char *const yes_or_no[] = {"holds"};
    LavKnowledge derived = lav_knowledge(f->in->symbols);
    LavDatalog program;
    LavTexts variables = {0};
    *out = NULL;
    LAV_TRY(lav_datalog_parse_question(f->in->symbols, lav_str(question), NULL, &program, &variables, f->err));
    LAV_EACH (use, program.uses)
        if (use.is_read) LAV_TRY(check_use(f, use, own));
    LAV_TRY(lav_datalog_run(&program, f->in, f->around->monitor, &derived, f->err));
    const LavTuples *answer = lav_known(&derived, LAV_ANSWER);
    *out = variables.count ? lav_report_new_named(variables) : lav_report_new(yes_or_no, 1);
    if (!variables.count) lav_report_term(*out, lav_boolean(answer->count));
    LAV_EACH_TUPLE (tuple, answer)
        LAV_EACH (variable, variables) lav_report_symbol(*out, f, tuple[variable_index]);
    return LAV_OK;
}
