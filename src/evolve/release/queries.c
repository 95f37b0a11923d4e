#include "evolve/release/queries.h"

#include "base/file.h"
#include "engine/run/answer.h"
#include "evolve/release/answers.h"
#include "evolve/release/words.h"
#include "rewrite/supply.h"
#include "rewrite/ucq/ucq.h"
#include "rewrite/walk/walk.h"

/* The query in one world. */
typedef struct {
    LavQueryState *state;
    LavParsedQuery parsed;
    bool is_planned;
    const LavOp *required; /* the triples that every solution matches; may be NULL */
    bool *needs;           /* by wrapper */
} Reading;

/* A predicate or a class that it reads. */
typedef struct {
    const char *predicate, *class_iri;
    bool has_values[2]; /* by LavWhen */
} Term;

struct LavTriedQuery {
    LavTrial *trial;
    LavQueryImpact impact;
    Reading readings[2]; /* by LavWhen */
    LAV_VEC(Term) terms;
    LavPile *answers;
    size_t width;
};

static LavStatus note_fault(LavTriedQuery *query, Reading *reading, LavStatus status, LavError *faults,
                            LavError **err) {
    if (faults) reading->state->fault = lav_strdup(query->trial->arena, lav_error_message(faults));
    return lav_unless_fatal(status, faults, err);
}

/* Planning */

static void add_term(LavTriedQuery *query, const LavProperty *property) {
    LAV_EACH (term, query->terms)
        if (lav_same_text(term.predicate, property->predicate) && lav_same_text(term.class_iri, property->class_iri))
            return;
    LAV_PUSH(query->trial->arena, &query->terms, (Term){property->predicate, .class_iri = property->class_iri});
}

/* A query may have no union of conjunctive queries, or one too large to count, and still run. */
static LavStatus count_union(LavTriedQuery *query, const LavModel *model, Reading *reading, LavError **err) {
    enum { MOST_STEPS = 1000000 };
    LavUcqSize size = {0};
    LavError *faults = NULL;
    LavStatus st = lav_ucq_pattern(reading->parsed.algebra, &reading->required, &faults);
    if (st != LAV_OK) reading->required = NULL;
    if (st == LAV_OK)
        st = lav_ucq_count(query->trial->arena, model, reading->required, MOST_STEPS, &query->trial->quiet, &size,
                           &faults);
    reading->state->is_counted = st == LAV_OK && size.is_exact;
    reading->state->conjunctive_queries = size.count;
    return lav_unless_fatal(st, faults, err);
}

static LavStatus plan(LavTriedQuery *query, const LavModel *model, Reading *reading, LavError **err) {
    LavArena *arena = query->trial->arena;
    LavPlanOptions options = {.monitor = &query->trial->quiet};
    LavNeeds needs = {0};
    if (!(reading->needs = LAV_NEW_ARRAY(arena, bool, model->wrappers.count))) return lav_fail_nomem(err);
    LAV_TRY(lav_query_read(arena, model, query->impact.path, options.monitor, &reading->parsed, err));
    LAV_TRY(lav_plan_needs(arena, model, reading->parsed.algebra, &options, NULL, &needs, err));
    LAV_EACH (property, needs.properties) {
        lav_mark_suppliers(property, LAV_CONFLICTS_LATEST, reading->needs);
        add_term(query, property);
    }
    LAV_EACH (quad, needs.own_quads) lav_mark_wrapper(quad->wrapper, reading->needs);
    LAV_EACH (wrapper, model->rdf_wrappers) reading->needs[wrapper->index] = true;
    reading->is_planned = true;
    return count_union(query, model, reading, err);
}

static bool read_alike(const LavIntake *a, const LavIntake *b) {
    if (!a || !b) return true; /* only the released sources have intakes so far */
    if (a->documents.count != b->documents.count || a->is_unreadable != b->is_unreadable) return false;
    LAV_EACH (document, a->documents) {
        const LavDocument *other = &b->documents.items[document_index];
        if (document.stamp != other->stamp || strcmp(document.location, other->location) != 0) return false;
    }
    return true;
}

static bool is_affected(const LavTriedQuery *query) {
    const LavTrial *trial = query->trial;
    const Reading *before = &query->readings[LAV_BEFORE], *after = &query->readings[LAV_AFTER];
    if (!before->is_planned || !after->is_planned) return before->is_planned != after->is_planned;
    LAV_EACH (wrapper, trial->job.added)
        if (after->needs[wrapper->index]) return true;
    LAV_EACH (wrapper, trial->before.model->wrappers) {
        if (!before->needs[wrapper->index] || wrapper->join) continue;
        const LavWrapper *survivor = lav_world_survivor(&trial->before, wrapper);
        if (!survivor || !after->needs[survivor->index]) return true;
        if (!read_alike(trial->before.intakes[wrapper->index], trial->after.intakes[survivor->index])) return true;
    }
    return false;
}

static bool supplies(LavWrappers release, const char *predicate) {
    LAV_EACH (wrapper, release) {
        LAV_EACH (quad, wrapper->quads)
            if (strcmp(quad->property->predicate, predicate) == 0) return true;
        if (supplies(wrapper->joins, predicate)) return true;
    }
    return false;
}

static const char *shown(const LavTriedQuery *query, Term term) {
    return lav_term_shown(query->trial->arena, query->trial->job.after,
                          term.class_iri ? term.class_iri : term.predicate);
}

static void note_gains_and_losses(LavTriedQuery *query, const LavReleaseChange *change) {
    LAV_EACH (term, query->terms) {
        bool is_supplied = supplies(change->now, term.predicate);
        if (!term.class_iri && is_supplied != supplies(change->earlier, term.predicate))
            lav_texts_add_new(query->trial->arena, is_supplied ? &query->impact.gained : &query->impact.lost,
                              shown(query, term));
    }
}

static LavStatus plan_in(LavTriedQuery *query, const LavModel *model, Reading *reading, LavError **err) {
    LavError *faults = NULL;
    if (!model) return reading->state->fault = "the workspace is not valid", LAV_OK;
    LavStatus st = plan(query, model, reading, &faults);
    return note_fault(query, reading, st, faults, err);
}

LavStatus lav_saved_query_open(LavTrial *trial, const char *path, LavTriedQuery **out, LavError **err) {
    LavArena *arena = trial->arena;
    LavTriedQuery *query = *out = LAV_NEW(arena, LavTriedQuery);
    const char *name = lav_path_relative(arena, lav_path_join(arena, trial->job.after->root, "queries"), path);
    if (!query || !name) return lav_fail_nomem(err);
    *query = (LavTriedQuery){
        trial, {path, .name = name}, .readings = {{.state = &query->impact.before}, {.state = &query->impact.after}}};
    LAV_TRY(plan_in(query, trial->before.model, &query->readings[LAV_BEFORE], err));
    LAV_TRY(plan_in(query, trial->after.model, &query->readings[LAV_AFTER], err));
    LAV_EACH (change, trial->impact.releases) note_gains_and_losses(query, &change);
    query->impact.is_affected = is_affected(query);
    return query->impact.is_affected ? lav_pile_new(trial->piles, &query->answers, err) : LAV_OK;
}

/* Running */

/* A wrapper that was not read is taken to have some. */
static LavStatus quad_has_values(const LavWorld *world, const LavQuad *quad, bool *out, LavError **err) {
    const LavWrapper *wrapper = quad->wrapper;
    const LavMaker *maker = quad->property->class_iri ? quad->subject : quad->object;
    int64_t exists = true;
    if (lav_world_snapshot(world, wrapper)) {
        LavBuf sql = {0};
        lav_db_name(&sql, "SELECT EXISTS (SELECT 1 FROM ", wrapper->table);
        lav_db_name(&sql, " WHERE ", wrapper->columns.items[maker->column].name);
        lav_buf_puts(&sql, " IS NOT NULL)");
        LAV_TRY(lav_db_number(lav_cache_db(world->sandbox->cache), lav_buf_finish(&sql, world->sandbox->arena), &exists,
                              err));
    }
    *out = exists;
    return LAV_OK;
}

static LavStatus look_for_values(const LavWorld *world, const Term *term, bool *out, LavError **err) {
    LavProperties properties = lav_model_properties(world->model, lav_str(term->predicate));
    LAV_EACH (property, properties) {
        if (!lav_same_text(property->class_iri, term->class_iri)) continue;
        LAV_EACH (quad, property->quads)
            if (!*out && lav_quad_counts(quad, LAV_CONFLICTS_LATEST)) LAV_TRY(quad_has_values(world, quad, out, err));
    }
    return LAV_OK;
}

static LavStatus answer(LavTriedQuery *query, LavWorld *world, LavWhen when, LavError **err) {
    Reading *reading = &query->readings[when];
    const LavMonitor *quiet = &query->trial->quiet;
    LavRequest request = {world->model, reading->parsed.algebra, quiet, .loader = &world->loader,
                          .options.monitor = quiet};
    LavRows *rows;
    LAV_TRY(lav_answer(&request, &rows, err));
    query->width = rows->width;
    LavStatus st = lav_answer_gather(query->answers, when, rows, &reading->state->rows, err);
    rows->free(rows);
    reading->state->is_run = st == LAV_OK;
    return st;
}

LavStatus lav_saved_query_run(LavTriedQuery *query, LavWorld *world, LavError **err) {
    LavWhen when = world->next ? LAV_BEFORE : LAV_AFTER;
    LavError *faults = NULL;
    if (!query->impact.is_affected || !query->readings[when].is_planned) return LAV_OK;
    LavStatus st = answer(query, world, when, &faults);
    LAV_TRY(note_fault(query, &query->readings[when], st, faults, err));
    for (size_t i = 0; i < query->terms.count; i++)
        LAV_TRY(look_for_values(world, &query->terms.items[i], &query->terms.items[i].has_values[when], err));
    return LAV_OK;
}

/* Judging */

static bool is_required(const LavTriedQuery *query, Term term) {
    const LavOp *bgp = query->readings[LAV_BEFORE].required;
    for (size_t i = 0; bgp && i < bgp->triples.count; i++) {
        LavSlot slot = term.class_iri ? bgp->triples.items[i].object : bgp->triples.items[i].predicate;
        if (!slot.is_var && lav_str_is(slot.term.text, term.class_iri ? term.class_iri : term.predicate)) return true;
    }
    return false;
}

/* A query breaks if it (1) fails and did not, (2) needs a term that is left without values, or (3) loses both a feature
 * and all its rows. Less than that is worth a warning. */
static const char *why_it_breaks(const LavTriedQuery *query) {
    const LavQueryImpact *impact = &query->impact;
    const LavMonitor *monitor = query->trial->job.monitor;
    LavArena *arena = query->trial->arena;
    LavTexts needed = {0}, optional = {0}, left_behind = {0};
    if (!query->readings[LAV_BEFORE].is_planned) return NULL;
    if (!query->readings[LAV_AFTER].is_planned || (impact->after.fault && !impact->before.fault))
        return impact->after.fault;
    bool is_emptied = impact->before.is_run && impact->after.is_run && impact->before.rows && !impact->after.rows;
    LAV_EACH (term, query->terms) {
        LavTexts *starved = is_emptied || is_required(query, term) ? &needed : &optional;
        if (term.has_values[LAV_BEFORE] && !term.has_values[LAV_AFTER]) LAV_PUSH(arena, starved, shown(query, term));
        if (is_required(query, term) && lav_texts_have(impact->lost, lav_str(shown(query, term))))
            LAV_PUSH(arena, &left_behind, shown(query, term));
    }
    if (needed.count) return lav_format(arena, "no wrapper would give it any %s", lav_some_of(arena, needed));
    if (is_emptied && impact->lost.count)
        return lav_format(arena, "without %s it would have no rows", lav_some_of(arena, impact->lost));
    if (left_behind.count)
        lav_warn(monitor, LAV_ERR_QUERY, LAV_IN_FILE(impact->path),
                 "Map it in the release, or make it optional in the query.",
                 "the saved query needs %s, which this release lacks, so it will miss the instances that are new",
                 lav_some_of(arena, left_behind));
    if (optional.count)
        lav_warn(monitor, LAV_ERR_QUERY, LAV_IN_FILE(impact->path), NULL,
                 "with this release no wrapper gives the saved query any %s", lav_some_of(arena, optional));
    if (is_emptied)
        lav_warn(monitor, LAV_ERR_QUERY, LAV_IN_FILE(impact->path), "Check the release's keys, units and codes.",
                 "the saved query had %s, and with this release has none",
                 lav_amount(arena, impact->before.rows, "row"));
    return NULL;
}

LavStatus lav_saved_query_judge(LavTriedQuery *query, LavError **err) {
    LavQueryImpact *impact = &query->impact;
    if (impact->before.is_run && impact->after.is_run)
        LAV_TRY(lav_answers_compare(query->answers, query->width, &impact->rows, err));
    if (impact->is_affected) impact->breaks = why_it_breaks(query);
    LAV_PUSH(query->trial->arena, &query->trial->impact.queries, *impact);
    return lav_arena_status(query->trial->arena, err);
}
