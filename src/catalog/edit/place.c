/* Where a new statement goes: into a sentence about its subject, or else near those about that term's kin. */
#include "base/file.h"
#include "catalog/edit/basis.h"
#include "catalog/edit/editor.h"
#include "catalog/edit/layout.h"

#define FIRST_FILE "ontologies/global.ttl"
#define ADDITIONS "-additions.ttl"

typedef struct {
    LavOntology *ontology;
    const LavSentence *sentence; /* may be NULL */
    bool is_alike;
} Place;

bool lav_declares_concept(const LavStatement *statement) {
    return !lav_is_blank(statement->subject) && !lav_is_vocabulary(statement->subject) &&
           (lav_says_type(statement, LAV_G_CONCEPT) || lav_says_type(statement, LAV_OWL "Class") ||
            lav_says_type(statement, LAV_RDFS "Class"));
}

/* Ontologies */

LavOntology *lav_home_of_concepts(const LavEditor *editor, const char *iri) {
    LavOntology *best = NULL;
    size_t most_kin = 0, most = 0;
    LAV_EACH (ontology, editor->ontologies) {
        size_t kin = 0, count = 0;
        LAV_EACH (statement, ontology->file->statements) {
            if (!lav_declares_concept(statement)) continue;
            kin += lav_str_equal(lav_namespace_of(statement->subject), lav_namespace_of(iri));
            count++;
        }
        if (best && (kin != most_kin ? kin < most_kin : count <= most)) continue;
        best = ontology;
        most_kin = kin;
        most = count;
    }
    return best;
}

/* Itself if it can be changed, or else one that takes its additions. NULL if there is no memory. */
static LavOntology *open_to_additions(LavEditor *editor, LavOntology *ontology) {
    if (ontology && !ontology->obstacle) return ontology;
    const char *path = lav_path_join(editor->arena, editor->root, FIRST_FILE);
    if (ontology && lav_is_ontology_name(ontology->path)) {
        const char *link = lav_link_on_way(editor, ontology->path), *beside = link ? link : ontology->path;
        int stem = (int)(strlen(beside) - strlen(lav_path_extension(beside)));
        path = lav_format(editor->arena, "%.*s" ADDITIONS, stem, beside);
    }
    LAV_EACH (other, editor->ontologies)
        if (lav_same_text(other->path, path)) return open_to_additions(editor, other);
    return lav_add_ontology(editor, path);
}

static LavOntology *home_of(LavEditor *editor, const LavGraphEntry *entry) {
    const LavStatement *own = lav_find_one(editor, entry->iri, NULL, NULL);
    if (!own && entry->concept) own = lav_find_one(editor, entry->concept->iri, NULL, NULL);
    return open_to_additions(editor, own ? lav_ontology_of(editor, own) : lav_home_of_concepts(editor, entry->iri));
}

/* Sentences */

static bool has_predicate(const LavSentence *sentence, const char *predicate) {
    LAV_EACH (phrase, sentence->phrases)
        if (lav_says(phrase.said, predicate)) return true;
    return false;
}

/* One about a former name may only say that it is one, and so comes last. */
static int fitness(const LavSentence *sentence, const LavGraphEntry *entry, const char *predicate, bool is_flat) {
    if (has_predicate(sentence, predicate)) return 4;
    if (!lav_same_text(lav_subject_of(sentence), entry->iri)) return has_predicate(sentence, LAV_RDF_TYPE) ? 2 : 0;
    return !is_flat && has_predicate(sentence, LAV_RDF_TYPE) ? 3 : 1;
}

/* The last of the fittest sentences about the term. */
static Place own_place(const LavEditor *editor, const LavGraphEntry *entry, const char *predicate) {
    Place place = {.is_alike = true};
    int best = 1;
    LAV_EACH (ontology, editor->ontologies) {
        bool is_flat = lav_is_flat(ontology);
        LAV_EACH (sentence, ontology->sentences) {
            if (!lav_same_text(lav_present_name(editor, lav_subject_of(sentence)), entry->iri)) continue;
            if (fitness(sentence, entry, predicate, is_flat) < best) continue;
            best = fitness(sentence, entry, predicate, is_flat);
            place = (Place){ontology, sentence, true};
        }
    }
    return place;
}

static Place sibling_place(const LavEditor *editor, const LavGraphEntry *entry) {
    Place place = {0};
    LAV_EACH (ontology, editor->ontologies) {
        LAV_EACH (sentence, ontology->sentences) {
            const LavGraphEntry *other = lav_entry_of(editor, lav_subject_of(sentence));
            if (entry->concept && other && other->kind == entry->kind && other->concept == entry->concept)
                place = (Place){ontology, sentence, true};
        }
    }
    return place;
}

/* An ontology has its concepts together, or each before its own features and relations. */
typedef struct {
    const LavSentence *last_of_kind, *last_of_all, *last_of_family; /* the family is the entry's concept's */
    bool is_by_concept;
} Arrangement;

static Arrangement arrangement_of(const LavEditor *editor, const LavOntology *ontology, const LavGraphEntry *entry) {
    Arrangement found = {0};
    const LavGraphEntry *concept = NULL;
    bool has_left_concepts = false;
    LAV_EACH (sentence, ontology->sentences) {
        const LavGraphEntry *other = lav_entry_of(editor, lav_subject_of(sentence));
        if (!other) continue;
        found.last_of_all = sentence;
        if (other->kind == entry->kind) found.last_of_kind = sentence;
        if (entry->concept && (other == entry->concept || other->concept == entry->concept))
            found.last_of_family = sentence;
        found.is_by_concept |= has_left_concepts && has_predicate(sentence, LAV_RDF_TYPE) && !other->concept;
        has_left_concepts |= concept && other->concept == concept;
        if (!other->concept) concept = other;
    }
    return found;
}

static Place new_place(LavEditor *editor, const LavGraphEntry *entry) {
    Place place = sibling_place(editor, entry);
    if (place.sentence || !(place.ontology = home_of(editor, entry))) return place;
    Arrangement found = arrangement_of(editor, place.ontology, entry);
    place.sentence = found.is_by_concept ? found.last_of_family : found.last_of_kind;
    place.is_alike = place.sentence && !found.is_by_concept;
    if (!place.sentence) place.sentence = found.last_of_all;
    return place;
}

static LavStatus state(LavEditor *editor, LavAssertion assertion, bool stands_apart) {
    const LavGraphEntry *entry = lav_entry_of(editor, assertion.subject);
    Place place = own_place(editor, entry, assertion.predicate);
    bool joins = place.sentence && !stands_apart && !lav_is_flat(place.ontology);
    if (!place.sentence) place = new_place(editor, entry);
    if (!place.ontology) return lav_fail_nomem(editor->err);
    LAV_TRY(lav_check_interrupt(editor->monitor, editor->err));
    LavTextChange change = lav_change_of(editor, place.ontology);
    if (joins) {
        lav_insert_phrase(&change, place.sentence, assertion);
    } else {
        lav_insert_sentence(&change, place.sentence, place.is_alike, assertion);
    }
    return lav_change_apply(&change, editor->err);
}

LavStatus lav_affirm(LavEditor *editor, LavAssertion assertion) {
    return state(editor, assertion, false);
}

LavStatus lav_affirm_apart(LavEditor *editor, LavAssertion assertion) {
    return state(editor, assertion, true);
}
