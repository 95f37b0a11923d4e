#include "rewrite/translate/property.h"

#include "rewrite/supply.h"
#include "rewrite/translate/graph.h"
#include "rewrite/translate/in_place.h"

static const LavStoredTable *snapshot_table(LavTranslator *t, const LavWrapper *wrapper) {
    static const LavStoredTable no_table = {.name = ""};
    LavStoredTable *table = lav_map_get(&t->tables, lav_str(wrapper->table));
    if (table) return table;
    if (!(table = LAV_NEW(t->arena, LavStoredTable))) return &no_table;
    const LavSnapshotFacts *facts = t->facts ? t->facts->snapshots[wrapper->index] : NULL;
    *table = (LavStoredTable){.name = wrapper->table, .rows = facts ? facts->rows : 0};
    table->stamp = facts ? facts->generation : 0;
    table->in_place = facts ? facts->in_place : NULL;
    LAV_EACH (column, wrapper->columns)
        LAV_PUSH(t->arena, &table->columns,
                 (LavStoredColumn){column.name, lav_column_facts(t->facts, wrapper, column_index)});
    lav_map_put(t->arena, &t->tables, lav_str(wrapper->table), table);
    return table;
}

LavRel lav_snapshot_scan(LavTranslator *t, const LavWrapper *wrapper) {
    return (LavRel){.kind = LAV_REL_SCAN, .table = snapshot_table(t, wrapper)};
}

LavBinding lav_maker_binding(LavTranslator *t, const LavMaker *maker, const LavWrapper *wrapper, LavRel *scan) {
    if (maker->kind == LAV_MAKER_CONSTANT) return lav_binding_constant(t->b, maker->constant);
    LavBinding term = {.shape = lav_maker_shape(maker, wrapper, t->facts)};
    term.optional = !lav_column_facts(t->facts, wrapper, maker->column).complete;
    for (size_t i = 0; maker->kind == LAV_MAKER_NODE && i < maker->space->key.count; i++)
        LAV_PUSH(t->arena, &term.parts,
                 maker->key[i] == LAV_NONE ? &lav_null : lav_scan_field(t->b, scan, maker->key[i]));
    if (lav_maker_is_value(maker) || term.shape.blanks)
        LAV_PUSH(t->arena, &term.parts, lav_scan_field(t->b, scan, maker->column));
    return term;
}

LavBinding lav_require(LavTranslator *t, LavBinding term, LavScalars *conditions) {
    lav_add_conjuncts(t->b, conditions, lav_binding_is_bound(t->b, &term));
    term.optional = false;
    return term;
}

const LavScalar *lav_wrapper_provenance(LavTranslator *t, const LavWrapper *wrapper) {
    if (!t->options->provenance) return NULL;
    return lav_constant(t->b,
                        (LavValue){LAV_VALUE_TEXT, .bytes = lav_str(lav_format(t->arena, "%zu,", wrapper->index))});
}

static void bind(LavTranslator *t, LavSolutions *solutions, LavVar var, LavBinding term) {
    term.var = var;
    LAV_PUSH(t->arena, &solutions->scope, term);
}

static void bind_number(LavTranslator *t, LavSolutions *solutions, LavVar var, size_t number) {
    LavShape shape = lav_shape_literal(lav_datatype_of(LAV_TYPE_INTEGER));
    bind(t, solutions, var, lav_binding_of(t->b, shape, lav_integer(t->b, (int64_t)number), false));
}

static const LavRel *filtered(LavTranslator *t, LavRel scan, LavScalars conditions) {
    return lav_rel_filter_all(t->b, lav_rel(t->b, scan), conditions);
}

static const LavScalar *wrapper_has(LavTranslator *t, const LavWrapper *wrapper, const LavBinding *node) {
    LavScalars ways = {0};
    LAV_EACH (maker, wrapper->nodes) {
        if (maker->space != node->shape.space || !maker->has_key) continue;
        LavRel scan = lav_snapshot_scan(t, wrapper);
        LavScalars conditions = {0};
        LavBinding own = lav_require(t, lav_maker_binding(t, maker, wrapper, &scan), &conditions);
        LAV_PUSH(t->arena, &conditions, lav_binding_same(t->b, &own, node));
        LavScalar exists = {.kind = LAV_SCALAR_EXISTS, .rel = filtered(t, scan, conditions)};
        LAV_PUSH(t->arena, &ways, lav_scalar(t->b, exists));
    }
    return lav_apply(t->b, LAV_SCALAR_OR, ways);
}

void lav_require_lasting(LavTranslator *t, const LavMaker *maker, const LavBinding *node, LavScalars *conditions) {
    LavWrappers replacers = lav_maker_replacers(maker, lav_conflicts(t));
    LAV_EACH (replacer, replacers) LAV_PUSH(t->arena, conditions, wrapper_has(t, replacer, node));
}

/* "" for any term without one. */
static LavBinding language_of(LavTranslator *t, LavBinding object) {
    LavBinding none = lav_binding_constant(t->b, lav_string(LAV_STR("")));
    if (object.shape.kind != LAV_SHAPE_TAGGED) return none;
    const LavExpr *var = lav_expr_var(t->arena, 0);
    LavCall call = {.label = "language", .expr = lav_expr_call(t->arena, "LANG", &var, 1), .result = none.shape};
    LavBinding language = lav_binding_of(t->b, none.shape, lav_call_on(t->b, call, &object), true);
    return lav_binding_coalesce(t->b, &language, &none);
}

/* A rival's object is left unbound: all that counts is that there is one, and its language. */
static LavSolutions quad_triples(LavTranslator *t, const LavQuad *quad, bool is_rival, bool by_language) {
    LavSolutions triples = {.provenance = lav_wrapper_provenance(t, quad->wrapper)};
    LavRel scan = lav_snapshot_scan(t, quad->wrapper);
    LavScalars conditions = {0};
    LavBinding subject = lav_require(t, lav_maker_binding(t, quad->subject, quad->wrapper, &scan), &conditions);
    bind(t, &triples, LAV_VAR_SUBJECT, subject);
    LavBinding object = lav_require(t, lav_maker_binding(t, quad->object, quad->wrapper, &scan), &conditions);
    if (!quad->property->class_iri && !is_rival) bind(t, &triples, LAV_VAR_OBJECT, object);
    if (by_language) bind(t, &triples, LAV_VAR_LANGUAGE, language_of(t, object));
    lav_require_lasting(t, quad->subject, &subject, &conditions);
    triples.rel = filtered(t, scan, conditions);
    return triples;
}

/* Whether two releases of one source can both speak of a node. */
static bool releases_compete(const LavProperty *property, LavConflicts conflicts) {
    if (!lav_property_is_overridden(property, conflicts)) return false;
    if (property->rivals.count > 1) return true;
    const LavWrapper *previous = NULL;
    LAV_EACH (quad, property->quads) {
        if (!lav_quad_counts(quad, conflicts) || !quad->subject->has_key) continue;
        if (previous && previous->source == quad->wrapper->source && previous->release != quad->wrapper->release)
            return true;
        previous = quad->wrapper;
    }
    return false;
}

/* Keeps the triples with the greatest `measure` among those of one subject and language, and with `by_source` of one
 * source. */
static const LavRel *keep_greatest(LavTranslator *t, LavSolutions triples, LavVar measure, bool by_source,
                                   const char *name) {
    const LavBinding *subject = lav_scope_find(&triples.scope, LAV_VAR_SUBJECT);
    const LavBinding *source = lav_scope_find(&triples.scope, LAV_VAR_SOURCE);
    const LavBinding *number = lav_scope_find(&triples.scope, measure);
    const LavBinding *language = lav_scope_find(&triples.scope, LAV_VAR_LANGUAGE);
    if (!subject || !source || !number) return triples.rel;
    LavScalars args = {0};
    LAV_PUSH(t->arena, &args, lav_binding_witness(number));
    LAV_EACH (part, subject->parts) LAV_PUSH(t->arena, &args, part);
    if (by_source) LAV_PUSH(t->arena, &args, lav_binding_witness(source));
    if (language) LAV_PUSH(t->arena, &args, lav_binding_witness(language));
    LavRel window = {.kind = LAV_REL_WINDOW};
    const LavScalar *greatest = lav_define(t->b, &window.defs, name, lav_apply(t->b, LAV_SCALAR_MAX_OVER, args));
    const LavScalar *is_greatest = lav_binary(t->b, LAV_SCALAR_EQUAL, lav_binding_witness(number), greatest);
    return lav_rel_filter(t->b, lav_rel_over(t->b, window, triples.rel), is_greatest);
}

/* Each source's newest release that has any triples gives its own, and the most preferred source all that stay. */
static LavSolutions settle_conflicts(LavTranslator *t, LavSolutions triples) {
    triples.rel = keep_greatest(t, triples, LAV_VAR_RELEASE, true, "newest");
    triples.rel = keep_greatest(t, triples, LAV_VAR_STANDING, false, "preferred");
    LavSolutions kept = {.provenance = triples.provenance};
    LavScalars conditions = {0};
    LAV_EACH (term, triples.scope) {
        if (term.var == LAV_VAR_SUBJECT || term.var == LAV_VAR_OBJECT)
            bind(t, &kept, term.var, lav_require(t, term, &conditions));
    }
    kept.rel = lav_rel_filter_all(t->b, triples.rel, conditions);
    return kept;
}

/* The definition of the virtual graph, word for word. It needs no facts. */
static LavSolutions unfold(LavTranslator *t, const LavProperty *property) {
    bool is_ranked = lav_property_is_ranked(property, lav_conflicts(t));
    bool has_releases = releases_compete(property, lav_conflicts(t)), compete = has_releases || is_ranked;
    bool by_language = compete && lav_property_is_overridden_by_language(property, lav_conflicts(t));
    LavProperties deciders = lav_property_deciders(property, lav_conflicts(t));
    LavSolutionsList branches = {0};
    LAV_EACH (decider, deciders) {
        LAV_EACH (quad, decider->quads) {
            if (!lav_quad_counts(quad, lav_conflicts(t))) continue;
            LavSolutions branch = quad_triples(t, quad, decider != property, by_language);
            if (compete)
                bind_number(t, &branch, LAV_VAR_SOURCE, LAV_INDEX_OF(t->model->sources, quad->wrapper->source));
            if (has_releases) bind_number(t, &branch, LAV_VAR_RELEASE, quad->wrapper->release);
            if (is_ranked) bind_number(t, &branch, LAV_VAR_STANDING, quad->standing);
            LAV_PUSH(t->arena, &branches, branch);
        }
    }
    LavSolutions triples = lav_solutions_union(t, branches);
    return lav_solutions_distinct(t, compete ? settle_conflicts(t, triples) : triples);
}

static LavBinding scan_parts(LavTranslator *t, LavRel *scan, LavShape shape, size_t first) {
    LavBinding term = {.shape = shape};
    term.optional = !scan->table->columns.items[first + lav_shape_witness(shape)].facts.complete;
    for (size_t i = 0; i < lav_shape_width(shape); i++)
        LAV_PUSH(t->arena, &term.parts, lav_scan_field(t->b, scan, first + i));
    return term;
}

static LavSolutions scan_merged(LavTranslator *t, const LavProperty *property, const LavMergedProperty *merged) {
    LavSolutions triples = {0};
    LavRel scan = {.kind = LAV_REL_SCAN, .table = merged->table};
    LavScalars conditions = {0};
    LavShape subject = lav_shape_node(property->space, merged->blank_subjects);
    LavShape object = lav_object_shape(property, lav_conflicts(t), t->facts);
    bind(t, &triples, LAV_VAR_SUBJECT, scan_parts(t, &scan, subject, 0));
    LavBinding value = lav_require(t, scan_parts(t, &scan, object, merged->column), &conditions);
    if (!property->class_iri) bind(t, &triples, LAV_VAR_OBJECT, value);
    if (t->options->provenance) triples.provenance = lav_scan_field(t->b, &scan, merged->provenance);
    triples.rel = filtered(t, scan, conditions);
    return triples;
}

/* To find out what a query needs, the shapes of the triples are enough. */
static LavSolutions stand_in(LavTranslator *t, const LavProperty *property) {
    LavSolutions triples = {.rel = lav_rel(t->b, (LavRel){.kind = LAV_REL_JOIN})};
    LavShape shapes[] = {lav_shape_node(property->space, true), lav_object_shape(property, lav_conflicts(t), NULL)};
    for (size_t i = 0; i < (property->class_iri ? 1 : 2); i++) {
        LavBinding term = {.shape = shapes[i]};
        while (term.parts.count < lav_shape_width(shapes[i]) && !lav_arena_failed(t->arena))
            LAV_PUSH(t->arena, &term.parts, lav_column(t->b, "any"));
        bind(t, &triples, i ? LAV_VAR_OBJECT : LAV_VAR_SUBJECT, term);
    }
    return triples;
}

LavSolutions lav_translate_property(LavTranslator *t, const LavProperty *property) {
    bool mergeable = lav_pass_on(t, LAV_PASS_USE_MERGES);
    if (t->needs) {
        LavProperties deciders = lav_property_deciders(property, lav_conflicts(t));
        LAV_EACH (decider, deciders) {
            LAV_PUSH_NEW(t->arena, &t->needs->properties, decider);
            if (mergeable) LAV_PUSH_NEW(t->arena, &t->needs->mergeable, decider);
        }
        return stand_in(t, property);
    }
    if (!mergeable || !t->facts) return unfold(t, property);
    const LavMergedProperty *merged = t->facts->merged[property->index];
    if (!merged) merged = lav_merge_in_place(t, property);
    return merged ? scan_merged(t, property, merged) : unfold(t, property);
}

LavSolutionsList lav_own_triples(LavTranslator *t, const LavProperty *property) {
    LavSolutionsList branches = {0};
    LAV_EACH (quad, property->quads) {
        if (!lav_graph_has_wrapper(t, quad->wrapper)) continue;
        if (t->needs) LAV_PUSH_NEW(t->arena, &t->needs->own_quads, quad);
        LavSolutions triples = quad_triples(t, quad, false, false);
        if (t->graph->varies)
            bind(t, &triples, t->graph->var, lav_binding_constant(t->b, lav_iri(lav_str(quad->wrapper->id.iri))));
        LAV_PUSH(t->arena, &branches, triples);
    }
    return branches;
}
