/* A wrapper for each triples map, and the features and relations that they fill. */
#include "import/draft/attributes.h"

/* One of the instances that a wrapper's records give. */
typedef struct {
    LavDraft *draft;
    LavDraftWrapper *wrapper;
    const LavTriplesMap *map; /* whose records and pairs these are */
    LavDraftConcept *concept;
    LavDraftMembers via;
} Instance;

static void fill(const Instance *in, LavDraftAttribute *attribute, const LavDraftMember *feature) {
    if (!attribute) return;
    attribute->feature = feature;
    attribute->via = in->via;
}

/* `wanted`, unless the concept has the like already. In one wrapper a relation has only one far end. */
static LavDraftMember *member_like(const Instance *in, const char *predicate, LavDraftMember wanted) {
    LavArena *arena = in->draft->arena;
    LAV_EACH (member, in->concept->members) {
        if (member->role != wanted.role || member->target != wanted.target ||
            !lav_same_text(member->range, wanted.range))
            continue;
        if (!lav_same_text(member->term.as.count ? member->term.as.items[0] : NULL, predicate)) continue;
        if (!LAV_CONTAINS(in->wrapper->relations, member)) return member;
    }
    wanted.term.wanted = predicate ? lav_identifier(arena, lav_local_name(predicate), "property") : "record";
    if (predicate) LAV_PUSH(arena, &wanted.term.as, predicate);
    return lav_draft_add_member(in->draft, in->concept, wanted);
}

static LavDraftMember *add_relation(const Instance *in, const LavPredicateObject *pair, LavDraftConcept *target) {
    LavDraftMember *relation = member_like(
        in, pair->predicate, (LavDraftMember){.term.where = pair->where, .role = LAV_DRAFT_RELATION, .target = target});
    return relation && LAV_PUSH(in->draft->arena, &in->wrapper->relations, relation) ? relation : NULL;
}

/* Identity */

/* An instance without a key is there only if it has a value, and a mapping's is there in any case. */
static void mark_presence(const Instance *in) {
    LavWhere where = in->concept->term.where;
    const LavDraftMember *mark =
        member_like(in, NULL, (LavDraftMember){.term.where = where, .role = LAV_DRAFT_FEATURE});
    fill(in, lav_attribute_of_expr(in->draft->arena, in->wrapper, "'present'", "record", where), mark);
}

static void identify(const Instance *in, const LavTermMap *identity) {
    LavArena *arena = in->draft->arena;
    const LavDraftConcept *owner = in->concept->parent ? in->concept->parent : in->concept;
    if (!owner->key.count) mark_presence(in);
    in->wrapper->needs_key |= owner->key.count > 0;
    in->wrapper->needs_base |=
        owner->key.count && identity->makes == LAV_MAKES_IRI && identity->escape == LAV_ESCAPE_NONE;
    LAV_EACH (part, owner->key) {
        const char *name = in->via.count ? in->via.items[in->via.count - 1]->term.wanted : part->term.wanted;
        fill(in,
             lav_identity_is_computed(identity)
                 ? lav_attribute_to_fill(arena, in->wrapper, &identity->text, identity->escape, name, identity->where)
                 : lav_attribute_of_reference(arena, in->wrapper, identity->text.references.items[part_index], name),
             part);
    }
}

/* Features */

static const char *natural_range(const Instance *in, const LavReference *reference) {
    LavNaturals naturals = reference->traits.naturals;
    const char *range = lav_natural_datatype(naturals);
    if (naturals & (naturals - 1)) {
        const char *message = lav_format(
            in->draft->arena, "the values of \"%s\" are of several types and a feature has one, so all are xsd:%s",
            reference->path, lav_local_name(range));
        lav_mapping_omit(in->draft->arena, in->draft->mapping,
                         (LavOmission){reference->where, in->map, message, "Give it a datatype."});
    } else if (!naturals &&
               (in->map->source.formulation == LAV_SPEAKS_SQL || in->map->source.formulation == LAV_SPEAKS_JSON)) {
        const char *message = lav_format(
            in->draft->arena, "\"%s\" has no value to tell its type by, so it is xsd:string", reference->path);
        lav_mapping_omit(in->draft->arena, in->draft->mapping,
                         (LavOmission){reference->where, in->map, message, "Give it a datatype."});
    } else if (naturals && naturals != LAV_NATURAL_STRING && !reference->traits.is_declared) {
        LAV_PUSH_NEW(in->draft->arena, &in->wrapper->guesses, reference);
    }
    return range;
}

static const char *range_of(const Instance *in, const LavTermMap *object) {
    if (object->makes == LAV_MAKES_IRI) return LAV_RDFS "Resource";
    const char *range = NULL;
    if (object->datatype) {
        if (lav_stencil_is_constant(&object->datatype->text)) range = object->datatype->text.texts.items[0];
    } else if (!object->language && object->text.is_reference && in->map->source.has_types) {
        range = natural_range(in, object->text.references.items[0]);
    }
    return lav_same_text(range, LAV_XSD "string") ? NULL : range;
}

static const char *variable_for(const Instance *in, const LavTermMap *term, const char *name) {
    LavArena *arena = in->draft->arena;
    return lav_format(
        arena, "?%s",
        lav_or_empty(lav_attribute_as_text(arena, in->wrapper, &term->text, term->escape, name, term->where)));
}

/* RML gives each of several values the tags of them all, which nobody means. A wrapper gives each its own. */
static void note_own_tags(const Instance *in, const LavTermMap *object, const LavTermMap *tag) {
    if (!tag || !lav_source_is_tree(&in->map->source) || !lav_stencil_is_bare(&object->text) ||
        !lav_stencil_is_bare(&tag->text))
        return;
    const char *value = object->text.references.items[0]->path, *own = tag->text.references.items[0]->path;
    if (tag->escape != LAV_ESCAPE_NONE || !lav_xpath_extends(own, value)) return;
    const char *message = lav_format(
        in->draft->arena, "each \"%s\" takes its own \"%s\", and not those of the others as well", value, own);
    lav_mapping_omit(in->draft->arena, in->draft->mapping, (LavOmission){tag->where, in->map, message, NULL});
}

static void add_value(const Instance *in, const LavPredicateObject *pair) {
    const LavTermMap *object = pair->object, *language = object->language, *datatype = object->datatype;
    const LavDraftMember *feature = member_like(
        in, pair->predicate,
        (LavDraftMember){.term.where = pair->where, .role = LAV_DRAFT_FEATURE, .range = range_of(in, object)});
    if (!feature) return;
    LavDraftAttribute *attribute = lav_attribute_to_fill(in->draft->arena, in->wrapper, &object->text, LAV_ESCAPE_NONE,
                                                         feature->term.wanted, pair->where);
    if (!attribute) return;
    fill(in, attribute, feature);
    if (object->makes == LAV_MAKES_IRI) in->wrapper->needs_base |= !lav_stencil_is_constant(&object->text);
    note_own_tags(in, object, language ? language : datatype);
    /* Set before its own text is looked for, so that it is not taken for plain. */
    if (language) attribute->language = language->text.texts.items[0];
    if (language && language->text.references.count) attribute->language = variable_for(in, language, "language");
    if (datatype && datatype->text.references.count) {
        attribute->datatype = "";
        attribute->datatype = variable_for(in, datatype, "datatype");
        in->wrapper->needs_base |= datatype->escape == LAV_ESCAPE_NONE;
    }
}

/* Instances of the same record */

static void add_pairs(const Instance *in);

static LavDraftConcept *concept_of_map(const LavDraft *draft, const LavTriplesMap *map) {
    return lav_draft_concept(draft, map->subject, map->classes);
}

static bool reach(const Instance *from, const LavPredicateObject *pair, Instance *out) {
    LavDraft *draft = from->draft;
    LavDraftConcept *target =
        pair->parent ? concept_of_map(draft, pair->parent) : lav_draft_concept(draft, pair->object, (LavTexts){0});
    LavDraftMember *relation = add_relation(from, pair, target);
    *out = (Instance){draft, from->wrapper, pair->parent, target, {0}};
    LAV_EACH (step, from->via) LAV_PUSH(draft->arena, &out->via, step);
    return relation && LAV_PUSH(draft->arena, &out->via, relation);
}

static void add_instance(const Instance *in, const LavPredicateObject *pair) {
    static const char unshared[] =
        "a blank node of one record that several maps share has no equivalent, so this object is left out";
    LavDraft *draft = in->draft;
    const LavTermMap *identity = pair->parent ? pair->parent->subject : pair->object;
    bool is_nested = pair->parent && lav_map_is_nested(draft->mapping, pair->parent);
    Instance far;
    if (pair->parent && !identity->text.texts.count && !is_nested) {
        lav_mapping_omit(draft->arena, draft->mapping,
                         (LavOmission){pair->where, in->map, unshared, "Give the blank node a template."});
    } else if (reach(in, pair, &far)) {
        identify(&far, identity);
        if (is_nested) add_pairs(&far);
    }
}

static void add_pairs(const Instance *in) {
    LAV_EACH (pair, in->map->pairs) {
        if (pair.conditions.count || lav_arena_failed(in->draft->arena)) continue;
        if (pair.parent || lav_object_is_instance(pair.object)) {
            add_instance(in, &pair);
        } else {
            add_value(in, &pair);
        }
    }
}

/* Joins */

LavDraftWrapper *lav_draft_wrapper(const LavDraft *draft, const LavTriplesMap *map) {
    LAV_EACH (wrapper, draft->wrappers)
        if (wrapper->map == map) return wrapper;
    return NULL;
}

static bool is_same_join(const LavDraftJoin *join, const LavPredicateObject *pair, const LavDraftWrapper *parent,
                         LavTexts on) {
    if (join->relation->target != parent->concept || join->on.count != on.count) return false;
    LAV_EACH (name, on)
        if (strcmp(name, join->on.items[name_index]) != 0) return false;
    return strcmp(join->relation->term.as.items[0], pair->predicate) == 0;
}

static bool is_same_reference(LavStencil one, LavStencil other) {
    return one.is_reference && other.is_reference && one.references.items[0] == other.references.items[0];
}

static void add_join(const Instance *in, const LavPredicateObject *pair, LavDraftWrapper *parent) {
    LavArena *arena = in->draft->arena;
    LavDraftJoin join = {.where = pair->where};
    const char *name = lav_identifier(arena, lav_local_name(pair->predicate), "joined");
    LAV_EACH (condition, pair->conditions) {
        bool has_child = false, has_parent = false;
        for (size_t i = 0; i < condition_index; i++) {
            has_child |= is_same_reference(pair->conditions.items[i].child, condition.child);
            has_parent |= is_same_reference(pair->conditions.items[i].parent, condition.parent);
        }
        LAV_PUSH(arena, &join.on,
                 lav_attribute_to_join(arena, in->wrapper, &condition.child, has_child, name, pair->where));
        LAV_PUSH(arena, &join.on,
                 lav_attribute_to_join(arena, parent, &condition.parent, has_parent, name, pair->where));
    }
    if (lav_arena_failed(arena)) return;
    LAV_EACH (other, in->wrapper->joins) {
        if (!is_same_join(other, pair, parent, join.on)) continue;
        LAV_PUSH_NEW(arena, &other->parents, parent);
        return;
    }
    join.relation = add_relation(in, pair, parent->concept);
    LAV_PUSH(arena, &join.parents, parent);
    LAV_PUSH(arena, &in->wrapper->joins, lav_memdup(arena, &join, sizeof join));
}

static Instance subject_of(LavDraft *draft, LavDraftWrapper *wrapper) {
    return (Instance){draft, wrapper, wrapper->map, wrapper->concept, {0}};
}

/* Joins come last, so that they find the attributes that there are anyway. */
void lav_draft_wrappers(LavDraft *draft) {
    LAV_EACH (map, draft->mapping->maps) {
        if (map->left_out || lav_map_is_nested(draft->mapping, map)) continue;
        LavDraftWrapper *wrapper = LAV_NEW(draft->arena, LavDraftWrapper);
        if (!wrapper || !LAV_PUSH(draft->arena, &draft->wrappers, wrapper)) return;
        *wrapper = (LavDraftWrapper){.map = map, .concept = concept_of_map(draft, map)};
        Instance subject = subject_of(draft, wrapper);
        identify(&subject, map->subject);
        add_pairs(&subject);
    }
    LAV_EACH (wrapper, draft->wrappers) {
        Instance subject = subject_of(draft, wrapper);
        LAV_EACH (pair, wrapper->map->pairs)
            if (pair.conditions.count) add_join(&subject, &pair, lav_draft_wrapper(draft, pair.parent));
    }
}
