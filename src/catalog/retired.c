#include "catalog/retired.h"

#include "catalog/build.h"

#define DCTERMS "http://purl.org/dc/terms/"
#define DEPRECATED LAV_OWL "deprecated"

const LavRetired *lav_retired(const LavModel *model, LavStr iri) {
    LAV_EACH (retired, model->retired)
        if (lav_str_is(iri, retired->id.iri)) return retired;
    return NULL;
}

const LavRetired *lav_former_name(const LavModel *model, const LavName *term, const char *iri, const char *name) {
    LAV_EACH (retired, model->retired)
        if (lav_same_text(retired->present, term->iri) &&
            (iri ? lav_same_text(iri, retired->id.iri) : lav_same_text(name, retired->id.name)))
            return retired;
    return NULL;
}

const LavName *lav_first_name(const LavModel *model, const LavName *term) {
    LAV_EACH (retired, model->retired)
        if (retired->is_first && lav_same_text(retired->present, term->iri)) return &retired->id;
    return term;
}

/* As stated */

typedef struct {
    const LavStatement *at;
    const char *old, *new;
} Renaming;

typedef struct {
    LavBuild *build;
    const LavGraph *graph;
    LAV_VEC(const Renaming *) renamings;
    LavMap by_old, by_new;
} Reader;

static bool is_deprecation(const LavStatement *statement) {
    if (lav_says_type(statement, LAV_OWL "DeprecatedProperty") || lav_says_type(statement, LAV_OWL "DeprecatedClass"))
        return true;
    return lav_says(statement, DEPRECATED) &&
           (lav_str_is(statement->object.text, "true") || lav_str_is(statement->object.text, "1"));
}

static bool is_deprecated(const LavGraph *graph, const char *iri) {
    LavStatements about = lav_graph_about(graph, iri);
    LAV_EACH (statement, about)
        if (is_deprecation(statement)) return true;
    return false;
}

static bool is_equivalence(const LavStatement *statement) {
    return lav_says(statement, LAV_OWL "equivalentProperty") || lav_says(statement, LAV_OWL "equivalentClass");
}

static bool names_successor(const LavStatement *statement) {
    return lav_says(statement, DCTERMS "isReplacedBy") || lav_says(statement, "http://schema.org/supersededBy");
}

bool lav_may_retire(const LavStatement *statement) {
    return lav_says(statement, DEPRECATED) || is_deprecation(statement) || is_equivalence(statement) ||
           names_successor(statement) || lav_says(statement, DCTERMS "replaces");
}

static bool is_in_use(const LavGraph *graph, const char *iri) {
    LAV_EACH (statement, graph->statements)
        if (!lav_may_retire(statement) &&
            (strcmp(statement->subject, iri) == 0 || lav_says(statement, iri) || lav_object_is(statement, iri)))
            return true;
    return false;
}

/* How surely a statement says that `old` became `new`. Terms that are merely alike in two vocabularies are equivalent
 * too, so there it takes a sign of which one is the old. */
typedef enum { STATED, TO_DECLARED, FROM_SUBJECT, FROM_OBJECT, FROM_UNDECLARED, NO_SIGN } Sign;

static Sign sign_of(const LavGraph *graph, const LavStatement *at, const char *old, const char *new) {
    bool is_forward = old == at->subject;
    if (lav_says(at, LAV_SAME_AS))
        return is_deprecated(graph, old) && !is_deprecated(graph, new) ? TO_DECLARED : NO_SIGN;
    if (!is_equivalence(at))
        return (is_forward ? names_successor(at) : lav_says(at, DCTERMS "replaces")) ? STATED : NO_SIGN;
    if (!is_deprecated(graph, old)) return is_forward && !is_in_use(graph, old) ? FROM_UNDECLARED : NO_SIGN;
    if (!is_deprecated(graph, new) && is_in_use(graph, new)) return TO_DECLARED;
    return is_forward ? FROM_SUBJECT : FROM_OBJECT;
}

static void add_renaming(Reader *r, Renaming renaming) {
    LavBuild *b = r->build;
    const LavStatement *at = renaming.at;
    const Renaming *earlier = lav_map_get(&r->by_old, lav_str(renaming.old));
    const Renaming *reverse = lav_map_get(&r->by_old, lav_str(renaming.new));
    if (is_equivalence(at) && reverse && strcmp(reverse->new, renaming.old) == 0) return;
    if (earlier && strcmp(earlier->new, renaming.new) != 0 && !is_equivalence(at))
        lav_fault(b, at->where, "Keep one of them. A term that was split is only owl:deprecated.",
                  "%s is renamed both to %s and to %s", lav_shown(b, at, renaming.old), lav_shown(b, at, earlier->new),
                  lav_shown(b, at, renaming.new));
    const Renaming *kept = earlier ? NULL : lav_memdup(b->arena, &renaming, sizeof renaming);
    if (!kept) return;
    lav_map_put(b->arena, &r->by_old, lav_str(kept->old), kept);
    lav_map_put(b->arena, &r->by_new, lav_str(kept->new), kept);
    LAV_PUSH(b->arena, &r->renamings, kept);
}

/* The surest first, since a name can have become only one other. */
static void read_renamings(Reader *r) {
    LAV_VEC(Renaming) by_sign[NO_SIGN + 1] = {0};
    LAV_EACH (at, r->graph->statements) {
        const char *subject = at->subject, *object = lav_object(at);
        if ((!lav_may_retire(at) && !lav_says(at, LAV_SAME_AS)) || at->object.type != LAV_TYPE_IRI ||
            lav_is_blank(subject))
            continue;
        if (lav_is_vocabulary(subject) || lav_is_vocabulary(object) || strcmp(subject, object) == 0) continue;
        Sign forward = sign_of(r->graph, at, subject, object), backward = sign_of(r->graph, at, object, subject);
        LAV_PUSH(r->build->arena, &by_sign[forward], (Renaming){at, subject, object});
        LAV_PUSH(r->build->arena, &by_sign[backward], (Renaming){at, object, subject});
    }
    for (Sign sign = STATED; sign < NO_SIGN; sign++)
        LAV_EACH (renaming, by_sign[sign]) add_renaming(r, renaming);
}

/* NULL if it leads into a circle. */
static const char *end_of_chain(const Reader *r, const Renaming *first) {
    const char *iri = first->new;
    for (size_t steps = 0; steps < r->renamings.count; steps++) {
        const Renaming *next = lav_map_get(&r->by_old, lav_str(iri));
        if (!next) return iri;
        if (next == first) {
            lav_fault(r->build, first->at->where, "Remove the renaming of the name that it is to have now.",
                      "%s is renamed in a circle, back to itself", lav_shown(r->build, first->at, first->old));
            break;
        }
        iri = next->new;
    }
    return NULL;
}

static void retire(Reader *r, const LavStatement *at, const char *iri, const char *present) {
    LavBuild *b = r->build;
    LavRetired retired = {lav_name_in(r->graph, iri, at->where), present, !lav_map_get(&r->by_new, lav_str(iri))};
    const LavRetired *kept = lav_memdup(b->arena, &retired, sizeof retired);
    if (kept && LAV_PUSH(b->arena, &b->model->retired, kept) && present)
        lav_map_put(b->arena, &b->renamed, lav_str(iri), present);
}

void lav_read_retired(LavBuild *b) {
    Reader r = {.build = b, .graph = &b->graphs.global};
    b->written = b->graphs;
    read_renamings(&r);
    LAV_EACH (renaming, r.renamings) {
        const char *present = end_of_chain(&r, renaming);
        if (present) retire(&r, renaming->at, renaming->old, present);
    }
    LAV_EACH (statement, r.graph->statements)
        if (is_deprecation(statement) && !lav_map_get(&r.by_old, lav_str(statement->subject)))
            retire(&r, statement, statement->subject, NULL);
    LAV_SORT(b->model->retired, lav_compare_iris);
    if (b->renamed.count) lav_rename_terms(b);
}

/* Ontologies say the same of other things, such as their own versions. */
void lav_settle_retired(LavBuild *b) {
    size_t count = 0;
    b->renamed = (LavMap){0};
    LAV_EACH (retired, b->model->retired) {
        if (!lav_term_kind(b, retired->present ? retired->present : retired->id.iri)) continue;
        b->model->retired.items[count++] = retired;
        if (retired->present) lav_map_put(b->arena, &b->renamed, lav_str(retired->id.iri), retired->present);
    }
    b->model->retired.count = count;
}
