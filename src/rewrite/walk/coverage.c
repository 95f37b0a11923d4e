#include "rewrite/walk/coverage.h"

#include "base/suggest.h"
#include "rewrite/ucq/ucq.h"
#include "rewrite/walk/tree.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    const LavRdfFacts *rdf;
    const LavAlgebra *algebra;
    const LavMonitor *monitor;
    LavMap seen_predicates, seen_classes;
} Checker;

typedef struct {
    const char *message, *hint; /* NULL if there is no memory */
    LavWhere where;
} Finding;

static const char *short_name(const Checker *checker, const char *iri) {
    return lav_iri_short(checker->arena, &checker->algebra->prefixes, iri);
}

static bool is_typing(LavTriple triple) {
    return !triple.predicate.is_var && lav_str_is(triple.predicate.term.text, LAV_RDF "type");
}

static Finding unfilled(const Checker *checker, const char *iri, const char *name, LavWhere where) {
    const LavModel *model = checker->model;
    bool feature = lav_model_has_feature_as(model, lav_str(iri));
    const char *kind = feature ? "feature" : lav_model_concept_as(model, lav_str(iri)) ? "concept" : "relation";
    return (Finding){lav_format(checker->arena, "no wrapper supplies the %s %s", kind, name),
                     model->is_view ? "It may be in a release that --as-of or --current leaves out."
                     : feature      ? "Release a wrapper with an attribute that is owl:sameAs it."
                                    : "Release a wrapper that has it in its named graph.",
                     where};
}

static void warn(const Checker *checker, Finding finding, const char *consequence) {
    if (!lav_arena_failed(checker->arena))
        lav_warn(checker->monitor, LAV_ERR_QUERY, finding.where, finding.hint, "%s%s", finding.message, consequence);
}

/* The terms of SPARQL */

static bool is_filled(const LavModel *model, const char *iri, bool as_class) {
    LavProperties properties = lav_model_properties(model, lav_str(as_class ? LAV_RDF "type" : iri));
    LAV_EACH (property, properties)
        if (!as_class || !property->class_iri || lav_same_text(property->class_iri, iri)) return true;
    return false;
}

static void suggest_aliases(LavSuggestion *nearest, const LavName *id) {
    LAV_EACH (iri, id->as) {
        lav_suggest(nearest, id->name, iri);
        lav_suggest(nearest, lav_local_name(iri), iri);
    }
}

static const char *advice_on_unknown(const Checker *checker, const char *iri, bool as_class) {
    const LavModel *model = checker->model;
    if (model->root &&
        (lav_starts_with(iri, LAV_GLOBAL) || lav_starts_with(iri, LAV_SOURCE) || lav_starts_with(iri, LAV_RDFS)))
        return "Queries see instances only. To ask about the graphs themselves, add --catalog.";
    LavSuggestion nearest = {.wanted = lav_local_name(iri)};
    if (as_class) {
        LAV_EACH (concept, model->concepts) suggest_aliases(&nearest, &concept->id);
    } else {
        LAV_EACH (feature, model->features) suggest_aliases(&nearest, &feature->id);
        LAV_EACH (relation, model->relations) suggest_aliases(&nearest, &relation->id);
    }
    LavTexts in_rdf = !checker->rdf ? (LavTexts){0} : as_class ? checker->rdf->classes : checker->rdf->predicates;
    LAV_EACH (other, in_rdf) lav_suggest(&nearest, lav_local_name(other), other);
    if (nearest.best) nearest.best = short_name(checker, nearest.best);
    return lav_suggestion_hint(checker->arena, &nearest, model->root ? "Run lavish show to see what it has." : NULL);
}

static bool is_declared(const LavModel *model, const char *iri, bool as_class) {
    if (as_class) return lav_model_concept(model, iri) != NULL;
    LAV_EACH (relation, model->relations)
        if (lav_same_text(relation->id.iri, iri)) return true;
    return lav_model_feature(model, iri) != NULL;
}

static void check_term(Checker *checker, LavStr text, bool as_class, LavWhere where) {
    const LavModel *model = checker->model;
    LavMap *seen = as_class ? &checker->seen_classes : &checker->seen_predicates;
    if (lav_map_get(seen, text) || !lav_map_put(checker->arena, seen, text, checker)) return;
    if (lav_rdf_may_have(model, checker->rdf, text, as_class) || lav_describes_wrappers(model, text)) return;
    const char *iri = lav_str_copy(checker->arena, text).data;
    if (!iri || is_filled(model, iri, as_class) || (!as_class && lav_same_text(iri, LAV_RDF "type"))) return;
    const char *name = short_name(checker, iri);
    if (!name) return;
    if (as_class ? lav_model_concept_as(model, text) != NULL
                 : lav_model_has_feature_as(model, text) || lav_model_has_relation_as(model, text)) {
        warn(checker, unfilled(checker, iri, name, where), "");
        return;
    }
    const char *kind = as_class ? "concept" : "feature or relation";
    const char *message = is_declared(model, iri, as_class)
                              ? lav_format(checker->arena, "%s has a lav:as, and so no triples under that name", name)
                              : lav_format(checker->arena, "the global graph has no %s %s", kind, name);
    if (!model->root)
        message = lav_format(checker->arena, "the data has no %s %s", as_class ? "instance of" : "predicate", name);
    warn(checker, (Finding){message, advice_on_unknown(checker, iri, as_class), where}, "");
}

static void check_path(Checker *checker, const LavPath *root, LavWhere where) {
    LAV_VEC(const LavPath *) paths = {0};
    LAV_PUSH(checker->arena, &paths, root);
    LAV_EACH (path, paths) {
        LAV_EACH (iri, path->iris) check_term(checker, lav_str(iri), false, where);
        if (path->left) LAV_PUSH(checker->arena, &paths, path->left);
        if (path->right) LAV_PUSH(checker->arena, &paths, path->right);
    }
}

static void check_triple(Checker *checker, LavTriple triple) {
    LavSlot named = is_typing(triple) ? triple.object : triple.predicate;
    if (!named.is_var && named.term.type == LAV_TYPE_IRI)
        check_term(checker, named.term.text, is_typing(triple), triple.where);
}

void lav_check_terms(LavArena *arena, const LavModel *model, const LavRdfFacts *rdf, const LavAlgebra *algebra,
                     const LavOp *op, const LavMonitor *monitor) {
    Checker checker = {.arena = arena, .model = model, .rdf = rdf, .algebra = algebra, .monitor = monitor};
    LavTreeContents contents = lav_tree_contents(arena, op);
    LAV_EACH (part, contents.ops) {
        LAV_EACH (triple, part->triples) {
            if (part->kind == LAV_OP_PATH) {
                check_path(&checker, part->path, triple.where);
            } else {
                check_triple(&checker, triple);
            }
        }
    }
}

/* The parts of a walk */

static bool is_var(LavSlot slot, LavVar var) {
    return slot.is_var && slot.var == var;
}

static const char *term_of(const Checker *checker, LavTriple triple) {
    return lav_str_copy(checker->arena, (is_typing(triple) ? triple.object : triple.predicate).term.text).data;
}

static Finding unjoinable(const Checker *checker, LavTriples triples, LavGap gap) {
    LavArena *arena = checker->arena;
    const char *node = checker->algebra->var_names.items[gap.node.var];
    const LavConcept *concept = NULL;
    LavBuf parts = {0};
    LAV_EACH (triple, triples) {
        if (!is_var(triple.subject, gap.node.var) && !is_var(triple.object, gap.node.var)) continue;
        const char *iri = term_of(checker, triple);
        if (iri && is_typing(triple)) concept = lav_model_concept_as(checker->model, lav_str(iri));
        if (iri && !is_typing(triple)) lav_buf_printf(&parts, "%s%s", parts.length ? ", " : "", lav_local_name(iri));
    }
    const char *list = lav_buf_finish(&parts, arena);
    Finding finding = {.where = triples.items[gap.triple].where};
    if (!list) return finding;
    if (concept && !concept->iri) {
        finding.message = lav_format(arena, "%s has no key, and no single wrapper supplies it with %s", node, list);
        finding.hint = "Wrappers join only on keys. Give the concept one, or ask for less of it.";
    } else {
        finding.message = lav_format(arena, "no wrappers that share a key supply %s with %s", node, list);
        finding.hint = "Wrappers join only on keys. Map the concept's whole key in each, or ask for less of it.";
    }
    return finding;
}

/* Leaves `finding` empty if `triples` are covered, or too intricate to tell. */
static void find_gap(const Checker *checker, LavTriples triples, Finding *finding) {
    LavGap gap = lav_ucq_gap(checker->arena, checker->model, &(LavOp){.kind = LAV_OP_BGP, .triples = triples});
    if (gap.triple >= triples.count) return;
    if (gap.kind == LAV_GAP_JOIN) *finding = unjoinable(checker, triples, gap);
    if (gap.kind != LAV_GAP_TRIPLE) return;
    const char *iri = term_of(checker, triples.items[gap.triple]);
    if (iri) *finding = unfilled(checker, iri, lav_local_name(iri), triples.items[gap.triple].where);
}

/* A part is a BGP under a chain of left joins, and is checked together with the parts around it. */
static LavStatus check_part(const Checker *checker, const LavOp *op, LavTriples around, LavError **err) {
    LAV_VEC(const LavOp *) optionals = {0};
    for (; op->left; op = op->left)
        if (op->kind == LAV_OP_LEFT_JOIN) LAV_PUSH(checker->arena, &optionals, op->right);
    LavTriples triples = {0};
    LAV_EACH (triple, op->triples) LAV_PUSH(checker->arena, &triples, triple);
    LAV_EACH (triple, around) LAV_PUSH(checker->arena, &triples, triple);
    Finding finding = {0};
    find_gap(checker, triples, &finding);
    LAV_TRY(lav_arena_status(checker->arena, err));
    if (finding.message && !around.count)
        return lav_fail(err, LAV_ERR_QUERY, finding.where, finding.hint, "%s", finding.message);
    if (finding.message) warn(checker, finding, ", so this optional part is always empty");
    while (!finding.message && optionals.count)
        LAV_TRY(check_part(checker, optionals.items[--optionals.count], triples, err));
    return LAV_OK;
}

LavStatus lav_check_walk_coverage(LavArena *arena, const LavModel *model, const LavAlgebra *algebra,
                                  const LavMonitor *monitor, LavError **err) {
    Checker checker = {.arena = arena, .model = model, .algebra = algebra, .monitor = monitor};
    /* What RDF sources cover is known only once they are read. */
    if (model->rdf_wrappers.count) return LAV_OK;
    LAV_TRY(check_part(&checker, algebra->op, (LavTriples){0}, err));
    LavTreeContents contents = lav_tree_contents(arena, algebra->op);
    LAV_EACH (expr, contents.exprs)
        if (expr->pattern) lav_check_terms(arena, model, NULL, algebra, expr->pattern, monitor);
    return lav_arena_status(arena, err);
}
