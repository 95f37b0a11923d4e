/* The steps of a repair, from the surest evidence to the least sure. */
#include "repair/repair.h"

#include "base/map.h"
#include "repair/credit.h"
#include "repair/discover.h"
#include "repair/outvote.h"
#include "repair/placeholders.h"
#include "repair/respell.h"
#include "repair/rewrite.h"
#include "repair/witness.h"

#define CORRECTED "a correction"

enum { MOST_ROUNDS = 4 };

/* Rules */

/* Whether the table can use the rule, and has not met it before. */
static bool is_new(LavMending *m, LavMap *seen, const LavRepairRule *rule) {
    if (lav_rule_lacking(rule, m->frame)) return false;
    LavRepairRule plain = *rule;
    plain.is_usual = false;
    LavStr text = lav_str(lav_repair_rule_text(m->arena, &plain));
    const LavRepairRule *before = text.data ? lav_map_get(seen, text) : rule;
    return (!before || (before->is_usual && !rule->is_usual)) && lav_map_put(m->arena, seen, text, rule);
}

static LavStatus rewrite(LavMending *m, LavMap *seen, LavRepairRules rules, LavRepairs *out) {
    LAV_EACH (rule, rules) {
        if (!lav_is_rewriting(rule) || !is_new(m, seen, rule)) continue;
        LAV_TRY(lav_rewrite_cells(m, rule));
        LAV_PUSH(m->result, &out->rules, rule);
    }
    return lav_arena_status(m->arena, m->err);
}

static LavStatus rewrite_all(LavMending *m, LavRepairs *out) {
    LavRepairRules learnt = {0};
    LavMap seen = {0};
    LAV_TRY(rewrite(m, &seen, m->job->rules, out));
    if (m->job->learns)
        LAV_TRY(lav_learn_rewritings(m->result, m->frame, m->job->corrections, m->job->monitor, &learnt, m->err));
    return rewrite(m, &seen, learnt, out);
}

static LavStatus correct(LavMending *m) {
    LAV_EACH (correction, m->job->corrections) {
        LavCellPlace place = {correction.row, correction.column};
        LavLesson lesson = {place.row, place.column, lav_frame_cell(m->frame, place.row, place.column), LAV_BLANK};
        if (correction.value.length)
            LAV_TRY(lav_number(m->frame->columns[place.column].texts, correction.value, &lesson.is, m->err));
        LAV_TRY(lav_mend(m, place, lesson.is, (LavCause){CORRECTED, 1, true}));
        LAV_PUSH(m->arena, &m->lessons, lesson);
    }
    return lav_arena_status(m->arena, m->err);
}

static LavStatus learn_dependencies(LavMending *m, LavRepairRules *rules) {
    LavDiscovery job = {.is_trusted = true, .monitor = m->job->monitor};
    LAV_EACH (authority, m->authorities) {
        job.frame = authority.aligned;
        LAV_TRY(lav_discover_dependencies(m->result, &job, rules, m->err));
    }
    job = (LavDiscovery){.frame = m->frame, .monitor = job.monitor};
    LAV_EACH (lesson, m->lessons)
        if (lesson.was != lesson.is) LAV_PUSH(m->arena, &job.corrections, m->job->corrections.items[lesson_index]);
    return lav_discover_dependencies(m->result, &job, rules, m->err);
}

static LavStatus call_witnesses(LavMending *m) {
    LavRepairRules rules = {0};
    LavMap seen = {0};
    LAV_EACH (rule, m->job->rules) LAV_PUSH(m->result, &rules, rule);
    if (m->job->learns) LAV_TRY(learn_dependencies(m, &rules));
    LAV_EACH (rule, rules)
        if (!lav_is_rewriting(rule) && is_new(m, &seen, rule)) LAV_TRY(lav_call_witnesses(m, rule));
    return lav_arena_status(m->arena, m->err);
}

/* Dependencies tell which placeholders are true values, and are then learnt again without the others. */
static LavStatus set_placeholders_aside(LavMending *m) {
    LAV_TRY(lav_recount(m));
    LAV_TRY(lav_hide_placeholders(m));
    if (!m->hidden.count) return LAV_OK;
    m->witnesses.count = 0;
    return call_witnesses(m);
}

/* Evidence */

static void dismiss_worthless(LavRuleWitnesses *witnesses) {
    size_t kept = 0;
    LAV_EACH (witness, *witnesses)
        if (witness->credit.firm || witness->credit.slips || witness->credit.fills) witnesses->items[kept++] = witness;
    witnesses->count = kept;
}

static LavStatus count(LavMending *m) {
    LAV_TRY(lav_recount(m));
    return lav_mark_dissent(m);
}

static LavStatus count_and_credit(LavMending *m) {
    LAV_TRY(count(m));
    LAV_TRY(lav_give_credit(m));
    dismiss_worthless(&m->witnesses);
    for (uint32_t i = 0; i < m->frame->width; i++) dismiss_worthless(&m->touching[i]);
    return LAV_OK;
}

/* Takes a step, and if that changed anything, the one that brings the evidence up to date. */
static LavStatus take_step(LavMending *m, LavStatus (*step)(LavMending *), LavStatus (*refresh)(LavMending *)) {
    size_t before = m->causes.count;
    LAV_TRY(step(m));
    return m->causes.count > before ? refresh(m) : LAV_OK;
}

/* Credit is not given again after the other changes, whose own work would then pass for evidence. */
static LavStatus weigh_evidence(LavMending *m) {
    if (m->authorities.count) {
        LAV_TRY(lav_recount(m));
        LAV_TRY(lav_respell_by_references(m));
    }
    LAV_TRY(count_and_credit(m));
    LAV_TRY(take_step(m, lav_outvote_slips, lav_recount));
    LAV_TRY(lav_respell_by_frequency(m));
    if (m->slip_count) LAV_TRY(count_and_credit(m));
    for (size_t round = 0, before = SIZE_MAX; round < MOST_ROUNDS && m->causes.count != before; round++) {
        before = m->causes.count;
        LAV_TRY(take_step(m, lav_outvote, count));
    }
    return LAV_OK;
}

static LavStatus repair(LavMending *m, LavRepairs *out) {
    LAV_TRY(lav_mending_open(m));
    LAV_TRY(rewrite_all(m, out));
    LAV_TRY(correct(m));
    LAV_TRY(call_witnesses(m));
    LAV_TRY(set_placeholders_aside(m));
    LAV_TRY(weigh_evidence(m));
    LAV_EACH (witness, m->witnesses) LAV_PUSH_NEW(m->result, &out->rules, witness->rule);
    LAV_TRY(lav_list_violations(m, out));
    lav_restore_placeholders(m);
    LAV_TRY(lav_list_omissions(m, out));
    return lav_list_changes(m, out);
}

LavStatus lav_repair_frame(LavArena *arena, const LavRepairJob *job, LavRepairs *out, LavError **err) {
    *out = (LavRepairs){0};
    if (!job->frame->height || !job->frame->width) return LAV_OK;
    LavMending m = {.arena = lav_arena_new(), .result = arena, .job = job, .err = err};
    LavStatus st = m.arena ? repair(&m, out) : lav_fail_nomem(err);
    lav_arena_free(m.arena);
    return st;
}
