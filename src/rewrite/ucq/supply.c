#include "rewrite/ucq/supply.h"

bool lav_triple_is_typing(const LavTriple *triple) {
    return !triple->predicate.is_var && lav_str_is(triple->predicate.term.text, LAV_RDF "type");
}

static bool same_slot(LavSlot a, LavSlot b) {
    return a.is_var == b.is_var && (a.is_var ? a.var == b.var : lav_term_same(a.term, b.term));
}

static bool can_make(LavArena *arena, const LavMaker *maker, LavSlot slot) {
    if (slot.is_var) return true;
    if (maker->kind == LAV_MAKER_CONSTANT) return lav_term_same(maker->constant, slot.term);
    if (maker->kind == LAV_MAKER_LITERAL) return lav_type_is_literal(slot.term.type);
    if (maker->kind == LAV_MAKER_TAGGED) return true;
    if (slot.term.type != LAV_TYPE_IRI || !maker->has_key || maker->space->is_blank) return false;
    if (!maker->space->iri) return true;
    LavStr *key = LAV_NEW_ARRAY(arena, LavStr, maker->space->key.count);
    return key && lav_template_match(arena, maker->space->iri, slot.term.text, key);
}

static LavQuads fitting_quads(LavArena *arena, const LavModel *model, const LavTriple *triple) {
    LavSlot predicate = triple->predicate;
    LavProperties properties = predicate.is_var ? model->properties : lav_model_properties(model, predicate.term.text);
    LavQuads quads = {0};
    LAV_EACH (property, properties)
        LAV_EACH (quad, property->quads)
            if (can_make(arena, quad->subject, triple->subject) && can_make(arena, quad->object, triple->object))
                LAV_PUSH(arena, &quads, quad);
    return quads;
}

static size_t attach(LavArena *arena, LavSupply *supply, LavSlot slot, LavEnd end) {
    size_t index = 0;
    while (index < supply->joints.count && !same_slot(supply->joints.items[index].slot, slot)) index++;
    if (index == supply->joints.count && !LAV_PUSH(arena, &supply->joints, (LavJoint){.slot = slot})) return LAV_NONE;
    LAV_PUSH(arena, &supply->joints.items[index].ends, end);
    return index;
}

static bool has_partner(const LavSupply *supply, const LavMaker *maker, LavEnd end) {
    LavIdentity identity = lav_maker_identity(maker);
    LAV_EACH (quad, supply->demands.items[end.triple].quads) {
        const LavMaker *other = lav_quad_maker(quad, end.side);
        if (identity == LAV_BY_ROW ? other == maker : lav_maker_identity(other) == identity) return true;
    }
    return false;
}

static bool is_joinable(const LavSupply *supply, const LavJoint *joint, const LavMaker *maker) {
    LAV_EACH (end, joint->ends)
        if (!has_partner(supply, maker, end)) return false;
    return true;
}

/* Drops the quads at `end` that can't be joined there. True if there were any, and others are left. */
static bool weed(LavSupply *supply, const LavJoint *joint, LavEnd end) {
    LavQuads *quads = &supply->demands.items[end.triple].quads;
    size_t kept = 0, before = quads->count;
    LavIdentity joinable = LAV_BY_ROW; /* releases mostly identify a node alike, and then one answer does for all */
    LAV_EACH (quad, *quads) {
        const LavMaker *maker = lav_quad_maker(quad, end.side);
        LavIdentity identity = lav_maker_identity(maker);
        if ((identity == LAV_BY_ROW || identity != joinable) && !is_joinable(supply, joint, maker)) continue;
        joinable = identity;
        quads->items[kept++] = quad;
    }
    if (kept) {
        quads->count = kept;
    } else {
        supply->gap = (LavGap){LAV_GAP_JOIN, end.triple, joint->slot};
    }
    return quads->count < before;
}

LavSupply lav_supply(LavArena *arena, const LavModel *model, LavTriples triples) {
    LavSupply supply = {0};
    for (size_t i = 0; i < triples.count; i++) {
        const LavTriple *triple = &triples.items[i];
        LavDemand demand = {triple, {LAV_NONE, LAV_NONE}, fitting_quads(arena, model, triple)};
        demand.joints[LAV_SUBJECT] = attach(arena, &supply, triple->subject, (LavEnd){i, LAV_SUBJECT});
        if (!lav_triple_is_typing(triple) || triple->object.is_var)
            demand.joints[LAV_OBJECT] = attach(arena, &supply, triple->object, (LavEnd){i, LAV_OBJECT});
        if (!demand.quads.count && !supply.gap.kind) supply.gap = (LavGap){.kind = LAV_GAP_TRIPLE, .triple = i};
        LAV_PUSH(arena, &supply.demands, demand);
    }
    for (bool shrank = !lav_arena_failed(arena); shrank;) {
        shrank = false;
        LAV_EACH (joint, supply.joints)
            LAV_EACH (end, joint.ends)
                if (!supply.gap.kind && joint.ends.count > 1) shrank |= weed(&supply, &joint, end);
    }
    return supply;
}
