#include "evolve/check/coverage.h"

#include "engine/load/assign.h"
#include "rewrite/plan.h"
#include "rewrite/walk/tree.h"
#include "rewrite/walk/walk.h"
#include "sparql/doubts.h"
#include "term/cursor.h"

typedef struct {
    const LavExamination *exam;
    LavArena *arena;
    const char *path;
    LavStr text;
    LavMap seen;
    bool is_required; /* there is no answer without the terms in hand */
} Review;

/* Who supplies a feature, a relation or a concept. */
typedef struct {
    const LavWrapper *last; /* the newest of them, in the last source */
    bool is_current;        /* by a source's newest release */
    bool is_dropped;        /* each one's concept is filled by a newer release, which lacks it */
    bool has_rows;
    bool is_accepted;
} Supply;

static bool is_succeeded(const LavQuad *quad) {
    LAV_EACH (other, quad->wrapper->source->wrappers) {
        LAV_EACH (node, other->nodes)
            if (other->release > quad->wrapper->release && node->space == quad->subject->space &&
                (node->instance->attributes.count > lav_instance_concept(node->instance)->key.count ||
                 lav_fill_same_concepts(other, quad->wrapper)))
                return true;
    }
    return false;
}

/* Any baseline of the source may say so, which lets it outlast the next release. */
static bool is_retired(const Review *review, const LavSource *source, const char *iri) {
    LAV_EACH (wrapper, source->wrappers) {
        const LavPortrait *baseline = review->exam->dossiers[wrapper->index].baseline;
        if (baseline && lav_texts_have(baseline->retired, lav_str(iri))) return true;
    }
    return false;
}

static bool retire(const Review *review, const LavSource *source, const char *iri) {
    for (size_t i = source->wrappers.count; i-- > 0;) {
        const LavDossier *dossier = &review->exam->dossiers[source->wrappers.items[i]->index];
        if (dossier->is_accepted && dossier->is_examined && dossier->baseline)
            return LAV_PUSH(review->arena, &dossier->baseline->retired, iri);
    }
    return false;
}

static Supply supply_of(const Review *review, const char *iri, bool is_class) {
    Supply supply = {.is_dropped = true};
    LavProperties properties = lav_model_properties(review->exam->model, lav_str(is_class ? LAV_RDF "type" : iri));
    LAV_EACH (property, properties) {
        if (is_class && !lav_same_text(property->class_iri, iri)) continue;
        LAV_EACH (quad, property->quads) {
            const LavWrapper *wrapper = supply.last = quad->wrapper;
            supply.is_current |= lav_is_newest(wrapper);
            supply.is_dropped &= is_succeeded(quad);
            supply.has_rows |= !review->exam->dossiers[wrapper->index].is_idle;
            supply.is_accepted |= is_retired(review, wrapper->source, iri);
        }
    }
    return supply;
}

/* An optional value that only old instances have is what the query's writer may well have meant. */
static LavSeverity severity_of(const Review *review, Supply supply) {
    if (!supply.has_rows) return LAV_SEVERITY_FAULT;
    if (!review->is_required) return LAV_SEVERITY_NOTE;
    return supply.is_dropped ? LAV_SEVERITY_FAULT : LAV_SEVERITY_WARNING;
}

static void report_old(const Review *review, const char *iri, Supply supply, LavWhere where) {
    LavArena *arena = review->arena;
    const LavSource *source = supply.last->source;
    const char *name = lav_local_name(iri), *word = lav_shell_word(arena, source->name);
    const LavWrapper *newest = lav_newest_wrapper(source);
    if (!word) return;
    LavFinding finding = {lav_topic_of_field(arena, supply.has_rows ? "old-release" : "uncovered", supply.last, name),
                          severity_of(review, supply), LAV_ERR_QUERY, .where = where};
    finding.topic.query = review->path;
    finding.message = lav_format(
        arena, "%s is covered only by old releases%s: %s has it up to version %s, and not in %s", name,
        supply.has_rows ? "" : ", which read no document now", source->name, supply.last->version, newest->version);
    finding.hint = lav_format(arena,
                              "Map it in the newest release, or take it out of the query. If the old values will do, "
                              "run `lavish check --accept --source %s`.",
                              word);
    lav_findings_add(review->exam->findings, finding);
}

static void review_term(Review *review, LavStr text, bool is_class, LavWhere where) {
    const char *iri = lav_str_copy(review->arena, text).data;
    if (!iri || lav_map_get(&review->seen, text) || !lav_map_put(review->arena, &review->seen, lav_str(iri), iri))
        return;
    Supply supply = supply_of(review, iri, is_class);
    if (!supply.last || supply.is_current || supply.is_accepted || retire(review, supply.last->source, iri)) return;
    report_old(review, iri, supply, where);
}

static void review_path(Review *review, const LavPath *path, LavWhere where) {
    LAV_VEC(const LavPath *) parts = {0};
    LAV_PUSH(review->arena, &parts, path);
    LAV_EACH (part, parts) {
        LAV_EACH (iri, part->iris) review_term(review, lav_str(iri), false, where);
        if (part->right) LAV_PUSH(review->arena, &parts, part->right);
        if (part->left) LAV_PUSH(review->arena, &parts, part->left);
    }
}

static void review_op(Review *review, const LavOp *op) {
    LAV_EACH (triple, op->triples) {
        bool is_class = !triple.predicate.is_var && lav_str_is(triple.predicate.term.text, LAV_RDF "type");
        LavSlot named = is_class ? triple.object : triple.predicate;
        if (op->kind == LAV_OP_PATH) {
            review_path(review, op->path, triple.where);
        } else if (!named.is_var && named.term.type == LAV_TYPE_IRI) {
            review_term(review, named.term.text, is_class, triple.where);
        }
    }
}

static void review_terms(Review *review, const LavAlgebra *algebra) {
    LAV_VEC(const LavOp *) required = {0};
    LAV_PUSH(review->arena, &required, algebra->op);
    review->is_required = true;
    LAV_EACH (op, required) {
        if (!op || op->kind == LAV_OP_UNION) continue;
        review_op(review, op);
        LAV_PUSH(review->arena, &required, op->left);
        if (op->kind == LAV_OP_JOIN) LAV_PUSH(review->arena, &required, op->right);
    }
    review->is_required = false;
    LavTreeContents contents = lav_tree_contents(review->arena, algebra->op);
    LAV_EACH (op, contents.ops) review_op(review, op);
}

static LavStatus plan(Review *review, LavError **err) {
    const LavModel *model = review->exam->model;
    const LavMonitor *monitor = &review->exam->findings->monitor;
    LavParsedQuery parsed;
    LAV_TRY(review->text.data ? lav_query_parse(review->arena, model, review->text, review->path, monitor, &parsed, err)
                              : lav_query_read(review->arena, model, review->path, monitor, &parsed, err));
    LAV_TRY(lav_warn_of_doubts(parsed.algebra, monitor, err));
    LAV_TRY(lav_plan_needs(review->arena, model, parsed.algebra, &(LavPlanOptions){.monitor = monitor}, NULL,
                           &(LavNeeds){0}, err));
    review_terms(review, parsed.algebra);
    return LAV_OK;
}

/* The parser lets SPARQL and a walk's optional parts off with a warning, but a saved query's answer is wanting. */
static void mark_uncovered(LavArena *arena, LavFinding *finding) {
    LavStr rest = lav_str(finding->message);
    if (!lav_take_text(&rest, LAV_STR("no wrapper"))) return;
    finding->topic.kind = "uncovered";
    finding->severity = LAV_SEVERITY_FAULT;
    if (!lav_take_text(&rest, LAV_STR(" supplies the "))) return;
    lav_take_until(&rest, " ");
    lav_take_char(&rest, ' ');
    LAV_PUSH(arena, &finding->topic.fields, lav_str_copy(arena, lav_take_until(&rest, ",")).data);
}

LavStatus lav_examine_query(const LavExamination *exam, const char *path, LavStr text, LavError **err) {
    LavFindings *findings = exam->findings;
    Review review = {exam, findings->arena, .path = path, .text = text};
    LavError *errors = NULL;
    size_t first = findings->all.count;
    findings->topic = (LavTopic){"query", .query = path};
    LavStatus st = plan(&review, &errors);
    LAV_TRY(lav_findings_take(findings, st, &errors, err));
    for (size_t i = first; i < findings->all.count; i++) mark_uncovered(review.arena, &findings->all.items[i]);
    return lav_arena_status(review.arena, err);
}
