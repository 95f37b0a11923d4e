/* A seller has those rows of a walk's answer whose first instance its wrappers describe. The other sources only fill in
 * the columns. */
#include "base/suggest.h"
#include "base/words.h"
#include "engine/run/answer.h"
#include "rewrite/walk/graph.h"
#include "sample/tailor/sellers.h"

typedef struct {
    LavMarket *market;
    LavArena *arena; /* until the rows are read */
    LavRequest request;
    LavWalkNodes nodes;
    const LavWalkNode *first;
    LAV_VEC(LavWrappers) wrappers; /* by seller */
    LavReleasesRead *read;
    LavNumbering instances;
    LavNumbering offers; /* pairs of an instance and a seller */
} Selling;

/* Who sells */

/* With `in_full`, it must say more of the instance than its key. */
static bool has_instance(const LavWrapper *wrapper, const LavConcept *concept, bool in_full) {
    LAV_EACH (instance, wrapper->instances) {
        if (wrapper->is_absent || !lav_instance_is_a(instance, concept)) continue;
        bool says_more = !in_full;
        LAV_EACH (attribute, instance->attributes) says_more |= !lav_fills_key(wrapper, attribute);
        LAV_EACH (link, wrapper->links) says_more |= link.from == instance;
        if (says_more) return true;
    }
    return false;
}

static LavWrappers those_with_instance(const Selling *s, LavWrappers wrappers, bool in_full) {
    LavWrappers found = {0};
    LAV_EACH (wrapper, wrappers)
        if (has_instance(wrapper, s->first->concept, in_full)) LAV_PUSH(s->arena, &found, wrapper);
    return found;
}

/* One that only refers to instances doesn't count, unless they all do. */
static LavWrappers describers(const Selling *s, LavWrappers wrappers) {
    LavWrappers found = those_with_instance(s, wrappers, true);
    return found.count ? found : those_with_instance(s, wrappers, false);
}

static LavStatus add_seller(Selling *s, LavTailorSource source, LavWrappers wrappers, LavError **err) {
    LavSeller *seller = lav_market_seller(s->market, source);
    if (!seller || !LAV_PUSH(s->arena, &s->wrappers, wrappers)) return lav_fail_nomem(err);
    LAV_EACH (wrapper, wrappers) LAV_PUSH(s->market->arena, &seller->releases, lav_release_of(wrapper));
    seller->releases = lav_releases_copy(s->market->arena, seller->releases);
    return lav_arena_status(s->market->arena, err);
}

static LavStatus add_every_source(Selling *s, LavError **err) {
    LavWrappers all = describers(s, s->request.model->wrappers);
    LAV_EACH (source, s->request.model->sources) {
        LavWrappers own = {0};
        LAV_EACH (wrapper, all)
            if (wrapper->source == source) LAV_PUSH(s->arena, &own, wrapper);
        if (own.count) LAV_TRY(add_seller(s, (LavTailorSource){.name = source->name}, own, err));
    }
    if (s->wrappers.count) return LAV_OK;
    LAV_TRY(lav_arena_status(s->arena, err));
    return lav_fail(err, LAV_ERR_QUERY, s->first->where, "Save the walk, and name it after --from.",
                    "no source maps %s, with which the walk begins", s->first->concept->id.name);
}

static LavStatus add_named(Selling *s, LavTailorSource named, LavError **err) {
    const LavModel *model = s->request.model;
    LavSuggestion nearest = {.wanted = named.name};
    LavWrappers wrappers = {0}, of_source = {0};
    LAV_EACH (wrapper, model->wrappers) {
        if (lav_same_text(wrapper->source->name, named.name)) LAV_PUSH(s->arena, &of_source, wrapper);
        if (lav_same_text(wrapper->id.name, named.name)) LAV_PUSH(s->arena, &wrappers, wrapper);
        lav_suggest(&nearest, wrapper->source->name, wrapper->source->name);
        lav_suggest(&nearest, wrapper->id.name, wrapper->id.name);
    }
    if (of_source.count) wrappers = of_source;
    LavWrappers own = describers(s, wrappers);
    LAV_TRY(lav_arena_status(s->arena, err));
    if (own.count) return add_seller(s, named, own, err);
    if (!wrappers.count)
        return lav_fail(
            err, LAV_ERR_QUERY, LAV_NOWHERE,
            lav_suggestion_hint(s->arena, &nearest, "With a walk, --from names those that `lavish show` lists."),
            "the workspace has no source or wrapper \"%s\"", named.name);
    return lav_fail(err, LAV_ERR_QUERY, s->first->where, "Begin the walk with the concept that the sources sell.",
                    "%s has no %s, with which the walk begins", named.name, s->first->concept->id.name);
}

/* What they sell */

typedef LavStatus RowsReader(Selling *s, LavRows *rows, LavError **err);

static LavStatus read_answer(Selling *s, const LavAlgebra *algebra, RowsReader *read, LavError **err) {
    LavRequest request = s->request;
    LavRows *rows;
    request.algebra = algebra;
    LAV_TRY(lav_answer(&request, &rows, err));
    LavStatus st = read(s, rows, err);
    lav_rows_free(rows);
    return st;
}

static LavStr offer_of(const uint32_t *instance_and_seller) {
    return (LavStr){(const char *)instance_and_seller, 2 * sizeof *instance_and_seller};
}

/* Each row is an instance and a wrapper that has it. */
static LavStatus note_offers(Selling *s, LavRows *rows, LavError **err) {
    for (bool found;;) {
        uint32_t instance, unused;
        LAV_TRY(rows->next(rows, &found, err));
        if (!found) return LAV_OK;
        LAV_TRY(lav_number(&s->instances, rows->cells[0].text, &instance, err));
        LAV_EACH (wrappers, s->wrappers)
            LAV_EACH (wrapper, wrappers)
                if (lav_str_is(rows->cells[1].text, wrapper->id.iri))
                    LAV_TRY(lav_number(&s->offers, offer_of((uint32_t[]){instance, (uint32_t)wrappers_index}), &unused,
                                       err));
    }
}

static LavStatus find_offers(Selling *s, LavError **err) {
    const LavRequest *r = &s->request;
    LavBuf text = {0};
    LavParsedQuery query;
    lav_buf_puts(&text, "SELECT ?instance ?wrapper { GRAPH ?wrapper { ?instance a ");
    lav_term_write(&text, lav_iri(lav_str(lav_queried_as(&s->first->concept->id))));
    lav_buf_puts(&text, " } }");
    LavStr sparql = lav_str(lav_buf_finish(&text, s->arena));
    if (!sparql.data) return lav_fail_nomem(err);
    LAV_TRY(lav_query_parse_sparql(s->arena, r->model, sparql, r->algebra->where.file, NULL, r->monitor, &query, err));
    return read_answer(s, query.algebra, note_offers, err);
}

/* The last columns are the walk's nodes, so that different instances are different rows. */
static LavStatus add_rows(Selling *s, LavRows *rows, LavError **err) {
    LavMarketLayout layout;
    size_t width = s->request.algebra->columns.count;
    uint64_t unsold = 0;
    *s->read = lav_releases_copy(s->market->arena, rows->releases);
    LAV_TRY(lav_market_lay_out(s->market, rows, width, "the answer", &layout, err));
    for (bool found;;) {
        LAV_TRY(rows->next(rows, &found, err));
        if (!found) break;
        uint32_t instance = lav_number_of(&s->instances, rows->cells[width].text);
        unsold += instance == LAV_UNNUMBERED;
        LAV_EACH (seller, s->market->sellers)
            if (lav_number_of(&s->offers, offer_of((uint32_t[]){instance, (uint32_t)seller_index})) != LAV_UNNUMBERED)
                LAV_TRY(lav_market_add(s->market, seller, &layout, rows, err));
    }
    if (unsold)
        lav_warn(s->request.monitor, LAV_ERR_SOURCE, s->first->where, NULL,
                 "no wrapper has the %s of %s of the answer, which are left out", s->first->concept->id.name,
                 lav_amount(s->arena, unsold, "row"));
    return LAV_OK;
}

/* `op` with `var` in its projection; NULL if there is no memory. */
static const LavOp *showing(LavArena *arena, const LavOp *op, LavVar var) {
    LavOp copy = *op;
    copy.vars.capacity = copy.vars.count; /* they are shared */
    if (op->kind == LAV_OP_PROJECT ? !LAV_PUSH(arena, &copy.vars, var) : !(copy.left = showing(arena, op->left, var)))
        return NULL;
    return lav_memdup(arena, &copy, sizeof copy);
}

static LavStatus read_walk(Selling *s, LavError **err) {
    LavAlgebra algebra = *s->request.algebra;
    algebra.columns.capacity = algebra.columns.count;
    LAV_EACH (node, s->nodes) {
        LavVar var = lav_column_named(algebra.var_names, lav_str(node->variable));
        if (!LAV_PUSH(s->arena, &algebra.columns, var) || !(algebra.op = showing(s->arena, algebra.op, var)))
            return lav_fail_nomem(err);
    }
    return read_answer(s, &algebra, add_rows, err);
}

static LavStatus sell(Selling *s, LavTailorSources sources, LavError **err) {
    if (!lav_numbering_own(s->arena, &s->instances) || !lav_numbering_own(s->arena, &s->offers))
        return lav_fail_nomem(err);
    if (!sources.count) LAV_TRY(add_every_source(s, err));
    LAV_EACH (source, sources) LAV_TRY(add_named(s, source, err));
    LAV_TRY(find_offers(s, err));
    return read_walk(s, err);
}

LavStatus lav_sell_walk(LavMarket *market, const LavRequest *request, const LavParsedQuery *query,
                        LavTailorSources sources, LavReleasesRead *read, LavError **err) {
    if (!query->walk || query->gathers)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, request->algebra->where,
                        "Save a query for each source, and name those after --from.",
                        "the rows of %s can't be shared among sources",
                        query->walk ? "a walk with a *" : "a SPARQL query");
    Selling s = {market, lav_arena_new(), *request, query->walk->nodes, query->walk->nodes.items[0], .read = read};
    s.request.options.provenance = false;
    LavStatus st = s.arena ? sell(&s, sources, err) : lav_fail_nomem(err);
    lav_arena_free(s.arena);
    return st;
}
