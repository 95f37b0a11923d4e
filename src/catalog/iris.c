/* The templates that name instances: lav:iri, lav:blank, or the default. */
#include "catalog/keys.h"
#include "catalog/retired.h"
#include "term/iri.h"

#define DEFAULT_IRI LAV_VOCABULARY "id:"

typedef struct {
    LavTexts texts;
    LAV_VEC(size_t) keys;
    LavEncoding encoding;
} Pieces;

static const LavIriTemplate *new_template(LavArena *arena, const Pieces *pieces) {
    LavIriTemplate *template = LAV_NEW(arena, LavIriTemplate);
    if (lav_arena_failed(arena)) return NULL;
    *template = (LavIriTemplate){pieces->keys.count, pieces->texts.items, pieces->keys.items, pieces->encoding};
    return template;
}

static const LavIriTemplate *default_template(LavArena *arena, const LavConcept *concept, const char *name) {
    Pieces pieces = {0};
    LAV_PUSH(arena, &pieces.texts, lav_format(arena, DEFAULT_IRI "%s/", name));
    for (size_t i = 0; i < concept->key.count; i++) {
        LAV_PUSH(arena, &pieces.keys, i);
        LAV_PUSH(arena, &pieces.texts, i + 1 < concept->key.count ? "/" : "");
    }
    return new_template(arena, &pieces);
}

/* Values that are not encoded may bring the scheme themselves, or else the wrapper's base does. */
static bool gives_valid_iris(const Pieces *pieces) {
    size_t fragments = 0;
    LAV_EACH (text, pieces->texts) {
        if (!lav_is_iri_text(lav_str(text))) return false;
        for (const char *c = text; *c; c++) fragments += *c == '#';
    }
    bool may_be_relative = pieces->encoding == LAV_ENCODING_NONE && pieces->keys.count;
    return fragments <= 1 && (may_be_relative || lav_iri_is_absolute(lav_str(pieces->texts.items[0])));
}

/* "homeTeam.teamId" is "homeTeam" or "teamId" for short. */
static bool is_short_for(LavStr name, LavKeyPart part) {
    bool begins = strncmp(part.name, name.data, name.length) == 0 && part.name[name.length] == '.';
    return part.path.count && (begins || lav_str_is(name, part.feature->id.name));
}

/* By its name, or where two share that, by its prefixed name; or else the only one that `name` is short for. */
static size_t key_part_named(const LavBuild *b, const LavStatement *at, LavKey key, LavStr name) {
    size_t found = LAV_NONE, candidates = 0;
    LAV_EACH (part, key) {
        if (lav_str_is(name, part.name)) return part_index;
        if (!part.path.count && lav_str_is(name, lav_shown(b, at, part.feature->id.iri))) return part_index;
        if (!is_short_for(name, part)) continue;
        found = part_index;
        candidates++;
    }
    return candidates == 1 ? found : LAV_NONE;
}

static LavStr present_word(const LavBuild *b, const LavStatement *at, LavStr word) {
    LAV_EACH (retired, b->model->retired) {
        if (!retired->present) continue;
        if (lav_str_is(word, retired->id.name)) return lav_str(lav_local_name(retired->present));
        if (lav_str_is(word, lav_shown(b, at, retired->id.iri))) return lav_str(lav_shown(b, at, retired->present));
    }
    return word;
}

/* The same, where some of its words are former names. */
static size_t key_part_once_named(const LavBuild *b, const LavStatement *at, LavKey key, LavStr name) {
    LavBuf present = {0};
    for (size_t start = 0, end = 0; end <= name.length; end++) {
        if (end < name.length && name.data[end] != '.') continue;
        lav_buf_puts(&present, start ? "." : "");
        lav_buf_add(&present, present_word(b, at, (LavStr){name.data + start, end - start}));
        start = end + 1;
    }
    const char *text = lav_buf_finish(&present, b->arena);
    return text ? key_part_named(b, at, key, lav_str(text)) : LAV_NONE;
}

static const char *key_hint(LavBuild *b, LavKey key) {
    LavBuf hint = {0};
    lav_buf_puts(&hint, "It must name the whole key and nothing else:");
    LAV_EACH (part, key) lav_buf_printf(&hint, " {%s}", part.name);
    lav_buf_putc(&hint, '.');
    return lav_buf_finish(&hint, b->arena);
}

static bool split_template(LavBuild *b, const LavStatement *at, LavKey key, Pieces *pieces) {
    const char *text = lav_object(at);
    for (const char *open, *close; (open = strchr(text, '{')) && (close = strchr(open, '}')); text = close + 1) {
        LavStr name = {open + 1, (size_t)(close - open - 1)};
        size_t part = key_part_named(b, at, key, name);
        if (part == LAV_NONE) part = key_part_once_named(b, at, key, name);
        if (part == LAV_NONE) {
            lav_fault(b, at->where, key_hint(b, key), "%s names {%.*s}, which is not in the key of %s",
                      lav_shown(b, at, at->predicate), LAV_STR_ARGS(name), lav_shown(b, at, at->subject));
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

static LavEncoding read_encoding(LavBuild *b, const LavStatement *at) {
    static const char *const names[] = {
        [LAV_ENCODING_URI] = "uri", [LAV_ENCODING_IRI] = "iri", [LAV_ENCODING_NONE] = "none"};
    const char *name = at ? lav_expect_text(b, at) : NULL;
    if (!name) return LAV_ENCODING_URI;
    for (size_t i = 0; i < LAV_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0) return (LavEncoding)i;
    lav_fault(b, at->where, "Write \"uri\", \"iri\" or \"none\".", "there is no lav:encoding %s",
              lav_shown_object(b, at));
    return LAV_ENCODING_NONE;
}

static const LavIriTemplate *read_template(LavBuild *b, const LavStatement *at, LavKey key, LavEncoding encoding) {
    Pieces pieces = {.encoding = encoding};
    if (!split_template(b, at, key, &pieces)) return NULL;
    if (encoding != LAV_ENCODING_BLANK && !gives_valid_iris(&pieces)) {
        lav_fault(b, at->where, "Begin with a scheme such as http:, close each brace, and write a space as %20.",
                  "lav:iri %s is not a valid absolute IRI", lav_shown_object(b, at));
        return NULL;
    }
    LAV_EACH (part, key)
        if (!has_gap_for(&pieces, part_index))
            lav_fault(b, at->where, key_hint(b, key), "%s lacks {%s}, which is in the key of %s",
                      lav_shown(b, at, at->predicate), part.name, lav_shown(b, at, at->subject));
    return new_template(b->arena, &pieces);
}

/* Its lav:iri or lav:blank; NULL if it has neither. */
static const LavStatement *find_template(LavBuild *b, const LavConcept *concept, LavEncoding *encoding) {
    LavStatements about = lav_graph_about(&b->graphs.global, concept->id.iri);
    const LavStatement *iri = lav_at_most_one(b, about, LAV_TERM("iri"));
    const LavStatement *blank = lav_at_most_one(b, about, LAV_TERM("blank"));
    const LavStatement *encoded = lav_at_most_one(b, about, LAV_TERM("encoding"));
    if (iri && blank)
        lav_fault(b, blank->where, "Keep one of them.", "%s has both a lav:iri and a lav:blank",
                  lav_shown(b, blank, blank->subject));
    if (encoded && !iri && !b->lacks_ontology)
        lav_fault(b, encoded->where, "Add one, or remove this.", "%s has a lav:encoding but no lav:iri",
                  lav_shown(b, encoded, encoded->subject));
    *encoding = iri ? read_encoding(b, encoded) : LAV_ENCODING_BLANK;
    return iri ? iri : blank;
}

static void read_own_iri(LavKeys *keys, LavConcept *concept) {
    LavBuild *b = keys->build;
    LavEncoding encoding;
    const LavStatement *at = find_template(b, concept, &encoding);
    if (!at) return;
    LavOwner *owner = lav_owner_of(keys, concept);
    if (owner && owner->concept == concept) owner->has_own_iri = true;
    if (!lav_expect_text(b, at) || lav_is_below_fault(b, concept) || b->lacks_ontology) return;
    const char *term = lav_shown(b, at, at->predicate);
    if (!owner) {
        lav_fault(b, at->where, "Mark a feature with rdfs:subClassOf sc:identifier.", "%s has a %s but no key",
                  lav_shown(b, at, at->subject), term);
    } else if (owner->concept != concept) {
        lav_fault(b, at->where, lav_format(b->arena, "Move %s to the concept that has the key.", term),
                  "%s takes its key and its IRIs from %s", lav_shown(b, at, at->subject),
                  lav_shown(b, at, owner->concept->id.iri));
    } else {
        concept->iri = read_template(b, at, concept->key, encoding);
    }
}

void lav_read_iris(LavKeys *keys) {
    LavBuild *b = keys->build;
    LavMap defaults = {0};
    LAV_EACH (concept, b->concepts) read_own_iri(keys, concept);
    LAV_EACH (owner, keys->owners) {
        LavConcept *concept = owner->concept;
        if (owner->has_own_iri) continue;
        const char *name = lav_first_name(b->model, &concept->id)->name;
        const LavConcept *namesake = lav_map_get(&defaults, lav_str(name));
        if (namesake)
            lav_fault(b, concept->id.where, "Give one of them a lav:iri.",
                      "%s and %s would share the IRIs " DEFAULT_IRI "%s/…", lav_shown_name(b, &namesake->id),
                      lav_shown_name(b, &concept->id), name);
        lav_map_put(b->arena, &defaults, lav_str(name), concept);
        concept->iri = default_template(b->arena, concept, name);
    }
}
