#include "catalog/identity.h"

#include "term/cursor.h"
#include "term/native.h"

/* Gaps without a delimiter between them can be filled in very many ways. */
enum { MOST_TRIES = 100000 };

void lav_key_spell(LavBuf *out, const LavConcept *concept, const LavKeyValue *key) {
    const LavIriTemplate *template = concept->iri;
    for (size_t gap = 0; gap < template->count; gap++) {
        LavKeyValue value = key[template->keys[gap]];
        lav_buf_puts(out, template->texts[gap]);
        if (value.source) lav_buf_puts(out, value.source->mark);
        lav_template_encode(out, template->encoding, value.text);
    }
    lav_buf_puts(out, template->texts[template->count]);
}

typedef struct {
    LavArena *arena;
    const LavConcept *concept;
    LavKeyChooser *chooser;
    LavKeyValue *key;
    size_t tries;
} Reading;

static bool read_from(Reading *r, size_t gap, LavStr rest);

/* False if it is not of the feature's type, or an earlier gap has another value for the same part. */
static bool set_value(const Reading *r, size_t gap, LavKeyValue value) {
    const size_t *parts = r->concept->iri->keys;
    LavKeyValue *slot = &r->key[parts[gap]];
    for (size_t earlier = 0; earlier < gap; earlier++)
        if (parts[earlier] == parts[gap]) return slot->source == value.source && lav_str_equal(slot->text, value.text);
    LavDatatype datatype = r->concept->key.items[parts[gap]].feature->datatype;
    LavValue native;
    *slot = value;
    return lav_native_from_term(r->arena, lav_literal(value.text, datatype), datatype, &native);
}

static bool read_value(Reading *r, size_t gap, const LavSource *source, LavStr rest) {
    const LavIriTemplate *template = r->concept->iri;
    LavStr next = lav_str(template->texts[gap + 1]);
    if (source && !lav_take_text(&rest, lav_str(source->mark))) return false;
    if (rest.length < next.length) return false;
    size_t longest = lav_template_longest_value(template->encoding, rest);
    size_t shortest = gap + 1 == template->count ? rest.length - next.length : 0;
    for (size_t length = longest + 1; length-- > shortest;) {
        LavStr after = rest, encoded = lav_take(&after, length), beyond = after;
        LavKeyValue value = {.source = source};
        if (!lav_take_text(&beyond, next)) continue;
        if (++r->tries > MOST_TRIES) return false;
        if (lav_template_decode(r->arena, template->encoding, encoded, &value.text) && set_value(r, gap, value) &&
            read_from(r, gap + 1, after))
            return true;
    }
    return false;
}

/* `rest` begins with the text before the gap. */
static bool read_from(Reading *r, size_t gap, LavStr rest) {
    const LavIriTemplate *template = r->concept->iri;
    if (!lav_take_text(&rest, lav_str(template->texts[gap]))) return false;
    if (gap == template->count) return !rest.length && (!r->chooser || r->chooser->accepts(r->chooser, r->key));
    LAV_EACH (source, r->concept->key.items[template->keys[gap]].feature->local_in)
        if (read_value(r, gap, source, rest)) return true;
    return read_value(r, gap, NULL, rest);
}

bool lav_key_read(LavArena *arena, const LavConcept *concept, LavStr iri, LavKeyChooser *chooser, LavKeyValue *key) {
    return lav_has_iris(concept) && read_from(&(Reading){arena, concept, chooser, key, 0}, 0, iri);
}

LavOwnership lav_identify(LavArena *arena, const LavModel *model, LavStr iri) {
    LavKeyValue key[LAV_MOST_KEY_PARTS + 1] = {0};
    LAV_EACH (concept, model->concepts) {
        if (concept->key_owner != concept || !lav_key_read(arena, concept, iri, NULL, key)) continue;
        LavOwnership found = {concept, NULL, lav_memdup(arena, key, (concept->key.count + 1) * sizeof *key)};
        for (size_t i = concept->key.count; i-- > 0;)
            if (key[i].source) found.source = key[i].source;
        return found.key ? found : (LavOwnership){0};
    }
    return (LavOwnership){0};
}
