/* How instances are identified: each concept's key, its IRIs, and the space that they lie in. */
#include "catalog/build.h"
#include "term/iri.h"

#define DEFAULT_IRI LAV_VOCABULARY "id:"

/* A concept that has a key of its own. */
typedef struct Owner {
    LavConcept *concept;
    LavWhere where;
    bool has_own_iri;
    struct Owner *group; /* another whose space it shares; NULL for the first of them */
    bool is_spelt_out;
} Owner;

typedef struct {
    LavBuild *build;
    LAV_VEC(Owner *) owners;
    LavMap owner_index; /* from a concept's IRI to the owner of its key */
} Keys;

static Owner *owner_of(const Keys *keys, const LavConcept *concept) {
    return lav_map_get(&keys->owner_index, lav_str(concept->id.iri));
}

/* Keys */

static bool declares_identifier(const LavStatement *statement) {
    return (lav_says(statement, LAV_SUBCLASS_OF) || lav_says(statement, LAV_RDFS "subPropertyOf")) &&
           lav_object_is(statement, LAV_IDENTIFIER);
}

static bool same_features(LavFeatures a, LavFeatures b) {
    LAV_EACH (feature, a)
        if (!LAV_CONTAINS(b, feature)) return false;
    return a.count == b.count;
}

static void add_key(Keys *keys, LavConcept *concept, LavFeatures key, LavWhere where) {
    LavBuild *b = keys->build;
    Owner *owner = owner_of(keys, concept);
    if (owner && !same_features(key, concept->key)) {
        lav_fault(b, where, "A concept has one key, which may have several features.", "%s already has a key, at %s",
                  lav_shown_name(b, &concept->id), lav_shown_place(b, owner->where));
        lav_mark_faulty(b, concept->id.iri);
    }
    if (owner || !key.count || !(owner = LAV_NEW(b->arena, Owner))) return;
    *owner = (Owner){.concept = concept, .where = where};
    LAV_SORT(key, lav_compare_iris);
    concept->key = key;
    lav_map_put(b->arena, &keys->owner_index, lav_str(concept->id.iri), owner);
    LAV_PUSH(b->arena, &keys->owners, owner);
}

static void read_identifiers(Keys *keys, LavConcept *concept) {
    LavFeatures key = {0};
    LavWhere where = LAV_NOWHERE;
    LAV_EACH (feature, concept->features) {
        LavStatements about = lav_graph_about(&keys->build->graphs.global, feature->id.iri);
        LAV_EACH (statement, about) {
            if (!declares_identifier(statement)) continue;
            if (!key.count) where = statement->where;
            LAV_PUSH_NEW(keys->build->arena, &key, feature);
        }
    }
    add_key(keys, concept, key, where);
}

static const LavFeature *key_member(LavBuild *b, const LavConcept *concept, const LavStatement *member) {
    if (lav_map_get(&b->relations, member->object.text)) {
        lav_fault_as(b, LAV_ERR_UNSUPPORTED, member->where, "Give the concept a feature for it, and list that.",
                     "a relation in owl:hasKey, %s, is not supported yet", lav_shown_object(b, member));
        return NULL;
    }
    const LavFeature *feature = lav_expect_feature(b, member, lav_expect_iri(b, member));
    if (!feature || lav_concept_is_a(concept, feature->concept)) return feature;
    lav_fault(b, member->where, "A key lists the concept's own features, or inherited ones.",
              "%s is not a feature of %s", lav_shown_object(b, member), lav_shown(b, member, concept->id.iri));
    return NULL;
}

static void read_key_list(Keys *keys, LavConcept *concept, const LavStatement *head) {
    LavBuild *b = keys->build;
    LavStatements members = {0};
    LavFeatures key = {0};
    bool whole = lav_graph_list(b->arena, &b->graphs.global, head, &members) && members.count;
    if (!whole) {
        lav_fault(b, head->where, "Write them in parentheses: ( ex:a ex:b ).", "owl:hasKey takes a list of features");
        members.count = 0;
    }
    LAV_EACH (member, members) {
        const LavFeature *feature = key_member(b, concept, member);
        if (!feature || !LAV_PUSH_NEW(b->arena, &key, feature)) whole = false;
    }
    if (whole) {
        add_key(keys, concept, key, head->where);
    } else {
        lav_mark_faulty(b, concept->id.iri);
    }
}

static void read_own_keys(Keys *keys) {
    LavBuild *b = keys->build;
    LAV_EACH (statement, b->graphs.global.statements) {
        if (declares_identifier(statement) && !lav_is_vocabulary(statement->subject))
            lav_expect_feature(b, statement, statement->subject);
        if (lav_says(statement, LAV_OWL "hasKey") || lav_says(statement, LAV_TERM("iri")))
            lav_expect_concept(b, statement, statement->subject);
    }
    LAV_EACH (concept, b->concepts) {
        read_identifiers(keys, concept);
        LavStatements about = lav_graph_about(&b->graphs.global, concept->id.iri);
        LAV_EACH (statement, about)
            if (lav_says(statement, LAV_OWL "hasKey")) read_key_list(keys, concept, statement);
    }
}

static bool is_below_fault(const LavBuild *b, const LavConcept *concept) {
    LAV_EACH (ancestor, concept->ancestors)
        if (lav_is_faulty(b, ancestor->id.iri)) return true;
    return false;
}

static void fault_second_key(LavBuild *b, const LavConcept *concept, const Owner *one, const Owner *other) {
    if (is_below_fault(b, concept)) return;
    lav_mark_faulty(b, concept->id.iri);
    const char *name = lav_shown_name(b, &concept->id), *above = lav_shown_name(b, &other->concept->id);
    if (one->concept == concept) {
        lav_fault(b, one->where, "A key is inherited. Remove this one, or the rdfs:subClassOf.",
                  "%s has a second key below %s, which has one", name, above);
    } else {
        lav_fault(b, concept->id.where, "Remove one of the keys, or one rdfs:subClassOf.",
                  "%s inherits two keys, from %s and %s", name, lav_shown_name(b, &one->concept->id), above);
    }
}

static int compare_depths(const void *left, const void *right) {
    const LavConcept *a = *(const LavConcept *const *)left, *b = *(const LavConcept *const *)right;
    if (a->ancestors.count != b->ancestors.count) return a->ancestors.count < b->ancestors.count ? -1 : 1;
    return lav_compare_iris(left, right);
}

/* From the top down, so that a second key is reported where it first appears. */
static void inherit_keys(Keys *keys) {
    LavBuild *b = keys->build;
    LAV_SORT(b->concepts, compare_depths);
    LAV_EACH (concept, b->concepts) {
        Owner *found = NULL;
        LAV_EACH (ancestor, concept->ancestors) {
            Owner *owner = owner_of(keys, ancestor);
            if (found && owner && owner != found) fault_second_key(b, concept, found, owner);
            if (!found) found = owner;
        }
        if (!found) continue;
        concept->key = found->concept->key;
        lav_map_put(b->arena, &keys->owner_index, lav_str(concept->id.iri), found);
    }
    LAV_SORT(b->concepts, lav_compare_iris);
}

/* IRIs */

typedef struct {
    LavTexts texts;
    LAV_VEC(size_t) keys;
} Pieces;

static const LavIriTemplate *new_template(LavArena *arena, const Pieces *pieces) {
    LavIriTemplate *template = LAV_NEW(arena, LavIriTemplate);
    if (lav_arena_failed(arena)) return NULL;
    *template = (LavIriTemplate){pieces->keys.count, pieces->texts.items, pieces->keys.items};
    return template;
}

static const LavIriTemplate *default_template(LavArena *arena, const LavConcept *concept) {
    Pieces pieces = {0};
    LAV_PUSH(arena, &pieces.texts, lav_format(arena, DEFAULT_IRI "%s/", concept->id.name));
    for (size_t i = 0; i < concept->key.count; i++) {
        LAV_PUSH(arena, &pieces.keys, i);
        LAV_PUSH(arena, &pieces.texts, i + 1 < concept->key.count ? "/" : "");
    }
    return new_template(arena, &pieces);
}

static bool is_iri_text(const char *text) {
    for (const char *c = text; *c; c++) {
        if (lav_iri_is_forbidden(*c)) return false;
        if (*c == '%' && strspn(c + 1, "0123456789abcdefABCDEF") < 2) return false;
    }
    return true;
}

static bool is_absolute_iri(const Pieces *pieces) {
    size_t fragments = 0;
    LAV_EACH (text, pieces->texts) {
        if (!is_iri_text(text)) return false;
        for (const char *c = text; *c; c++) fragments += *c == '#';
    }
    return fragments <= 1 && lav_iri_is_absolute(lav_str(pieces->texts.items[0]));
}

/* By its local name, or where two share that, by its prefixed name. */
static size_t key_part_named(const LavBuild *b, const LavStatement *at, LavFeatures key, LavStr name) {
    LAV_EACH (feature, key)
        if (lav_str_is(name, feature->id.name) || lav_str_is(name, lav_shown(b, at, feature->id.iri)))
            return feature_index;
    return LAV_NONE;
}

static const char *key_hint(LavBuild *b, LavFeatures key) {
    LavBuf hint = {0};
    lav_buf_puts(&hint, "It must name the whole key and nothing else:");
    LAV_EACH (feature, key) lav_buf_printf(&hint, " {%s}", feature->id.name);
    lav_buf_putc(&hint, '.');
    return lav_buf_finish(&hint, b->arena);
}

static bool split_template(LavBuild *b, const LavStatement *at, LavFeatures key, Pieces *pieces) {
    const char *text = lav_object(at);
    for (const char *open, *close; (open = strchr(text, '{')) && (close = strchr(open, '}')); text = close + 1) {
        LavStr name = {open + 1, (size_t)(close - open - 1)};
        size_t part = key_part_named(b, at, key, name);
        if (part == LAV_NONE) {
            lav_fault(b, at->where, key_hint(b, key), "lav:iri names {%.*s}, which is not in the key of %s",
                      LAV_STR_ARGS(name), lav_shown(b, at, at->subject));
            return false;
        }
        LAV_PUSH(b->arena, &pieces->texts, lav_str_copy(b->arena, (LavStr){text, (size_t)(open - text)}).data);
        LAV_PUSH(b->arena, &pieces->keys, part);
    }
    LAV_PUSH(b->arena, &pieces->texts, text);
    return !lav_arena_failed(b->arena);
}

static bool has_gap_for(const Pieces *pieces, size_t part) {
    LAV_EACH (key, pieces->keys)
        if (key == part) return true;
    return false;
}

static const LavIriTemplate *read_template(LavBuild *b, const LavStatement *at, LavFeatures key) {
    Pieces pieces = {0};
    if (!split_template(b, at, key, &pieces)) return NULL;
    if (!is_absolute_iri(&pieces)) {
        lav_fault(b, at->where, "Begin with a scheme such as http:, close each brace, and write a space as %20.",
                  "lav:iri %s is not a valid absolute IRI", lav_shown_object(b, at));
        return NULL;
    }
    LAV_EACH (feature, key)
        if (!has_gap_for(&pieces, feature_index))
            lav_fault(b, at->where, key_hint(b, key), "lav:iri lacks {%s}, which is in the key of %s", feature->id.name,
                      lav_shown(b, at, at->subject));
    return new_template(b->arena, &pieces);
}

static void read_own_iri(Keys *keys, LavConcept *concept) {
    LavBuild *b = keys->build;
    const LavStatement *at = lav_at_most_one(b, lav_graph_about(&b->graphs.global, concept->id.iri), LAV_TERM("iri"));
    if (!at) return;
    Owner *owner = owner_of(keys, concept);
    if (owner && owner->concept == concept) owner->has_own_iri = true;
    if (!lav_expect_text(b, at) || is_below_fault(b, concept) || b->lacks_ontology) return;
    if (!owner) {
        lav_fault(b, at->where, "Mark a feature with rdfs:subClassOf sc:identifier.", "%s has a lav:iri but no key",
                  lav_shown(b, at, at->subject));
    } else if (owner->concept != concept) {
        lav_fault(b, at->where, "Move lav:iri to the concept that has the key.",
                  "%s takes its key and its IRIs from %s", lav_shown(b, at, at->subject),
                  lav_shown(b, at, owner->concept->id.iri));
    } else {
        concept->iri = read_template(b, at, concept->key);
    }
}

static void read_iris(Keys *keys) {
    LavBuild *b = keys->build;
    LavMap defaults = {0};
    LAV_EACH (concept, b->concepts) read_own_iri(keys, concept);
    LAV_EACH (owner, keys->owners) {
        LavConcept *concept = owner->concept;
        if (owner->has_own_iri) continue;
        const LavConcept *namesake = lav_map_get(&defaults, lav_str(concept->id.name));
        if (namesake)
            lav_fault(b, concept->id.where, "Give one of them a lav:iri.",
                      "%s and %s would share the IRIs " DEFAULT_IRI "%s/…", lav_shown_name(b, &namesake->id),
                      lav_shown_name(b, &concept->id), concept->id.name);
        lav_map_put(b->arena, &defaults, lav_str(concept->id.name), concept);
        concept->iri = default_template(b->arena, concept);
    }
}

/* Spaces */

static Owner *first_of_group(Owner *owner) {
    while (owner->group) owner = owner->group;
    return owner;
}

static const char *iri_start(const Owner *owner) {
    return owner->concept->iri->texts[0];
}

static int compare_iri_starts(const void *left, const void *right) {
    const Owner *a = *(const Owner *const *)left, *b = *(const Owner *const *)right;
    int order = strcmp(iri_start(a), iri_start(b));
    return order ? order : strcmp(a->concept->id.iri, b->concept->id.iri);
}

/* Two templates overlap only if the start of one begins the other's, and sorting puts those next to each other. */
static void group_owners(Keys *keys) {
    LAV_SORT(keys->owners, compare_iri_starts);
    LAV_EACH (owner, keys->owners) {
        if (!lav_template_invertible(owner->concept->iri)) first_of_group(owner)->is_spelt_out = true;
        for (size_t i = owner_index + 1; i < keys->owners.count; i++) {
            Owner *other = keys->owners.items[i];
            if (!lav_starts_with(iri_start(other), iri_start(owner))) break;
            Owner *ours = first_of_group(owner), *theirs = first_of_group(other);
            if (ours == theirs || !lav_templates_overlap(owner->concept->iri, other->concept->iri)) continue;
            theirs->group = ours;
            ours->is_spelt_out = true;
        }
    }
}

/* `owner` is NULL for a concept without a key. */
static const LavSpace *new_space(LavBuild *b, LavMap *names, const LavConcept *concept, const Owner *owner) {
    LavSpace *space = LAV_NEW(b->arena, LavSpace);
    if (!space) return NULL;
    space->name = lav_unique_name(b->arena, names, concept->id.name);
    space->index = b->model->spaces.count;
    LAV_PUSH(b->arena, &b->model->spaces, space);
    if (owner && owner->is_spelt_out) {
        LAV_PUSH(b->arena, &space->key, (LavSnapshotColumn){"iri", lav_datatype_of(LAV_TYPE_STRING), NULL});
        return space;
    }
    LavMap columns = {0};
    space->iri = concept->iri;
    lav_unique_name(b->arena, &columns, "rowid");
    LAV_EACH (feature, concept->key) {
        const char *name = lav_unique_name(b->arena, &columns, feature->id.name);
        LAV_PUSH(b->arena, &space->key, (LavSnapshotColumn){name, feature->datatype, NULL});
    }
    return space;
}

static void make_spaces(Keys *keys) {
    LavBuild *b = keys->build;
    LavMap names = {0};
    group_owners(keys);
    LAV_EACH (concept, b->concepts) {
        Owner *owner = owner_of(keys, concept), *first = owner ? first_of_group(owner) : NULL;
        LavConcept *namer = first ? first->concept : concept;
        if (!namer->space) namer->space = new_space(b, &names, namer, first);
        concept->space = namer->space;
        if (owner) concept->iri = owner->concept->iri;
    }
}

void lav_read_keys(LavBuild *b) {
    Keys keys = {.build = b};
    read_own_keys(&keys);
    inherit_keys(&keys);
    read_iris(&keys);
    /* What follows needs to know only whether a concept's key can be trusted. */
    LAV_EACH (concept, b->concepts)
        if (is_below_fault(b, concept)) lav_mark_faulty(b, concept->id.iri);
    if (!b->faults.count && !lav_arena_failed(b->arena)) make_spaces(&keys);
}
