/* An ontology's text as it is being edited: its statements, and the tokens that say them. */
#ifndef LAV_CATALOG_EDIT_ONTOLOGY_H
#define LAV_CATALOG_EDIT_ONTOLOGY_H

#include "catalog/rdf/graph.h"

/* An ontology's tokens are one array, with an empty one at either end, so each has its neighbours. */
typedef const LavStr *LavWord;

static inline const char *lav_end_of(LavWord word) {
    return word->data + word->length;
}

static inline bool lav_is_mark(LavWord word, char mark) {
    return word->length == 1 && *word->data == mark;
}

/* One object of a sentence. Those of one list share their predicate's token. What is in brackets is not taken apart. */
typedef struct {
    LavWord predicate, first, last;
    LavWord mark; /* the comma, semicolon or dot after it */
    const LavStatement *said;
} LavPhrase;

/* From a subject to its dot. */
typedef struct {
    LavWord subject, dot;
    LAV_VEC(LavPhrase) phrases; /* never empty */
} LavSentence;

typedef struct {
    LavWord keyword, iri, last;
} LavDirective;

typedef struct {
    const char *path;
    LavStr original;      /* none if the file is new */
    const char *obstacle; /* why it can't be changed, as in "it is RDF/XML"; NULL if it can */
    const LavRdfFile *file;

    /* These are empty if there is an obstacle. */
    LAV_VEC(LavStr) words;
    LAV_VEC(const LavSentence *) sentences;
    LAV_VEC(LavDirective) directives;

    LavArena *arena; /* of the present text and all that points into it; may be NULL */
} LavOntology;

/* Makes this the ontology's text, which is copied. What pointed into the last one lasts as long as `keeper`. A text
 * that is no RDF leaves its fault in `file`. */
LavStatus lav_ontology_set(LavOntology *ontology, LavStr text, LavArena *keeper, LavError **err);

static inline bool lav_is_ntriples(const LavOntology *ontology) {
    return lav_rdf_syntax_of(ontology->path, "") == LAV_RDF_NQUADS;
}

/* The token at which the statement's object begins. */
LavWord lav_word_of(const LavOntology *ontology, const LavStatement *statement);
/* The last token of the term that begins at `first`. */
LavWord lav_term_end(LavWord first);

/* An IRI, or a blank node's label. */
static inline const char *lav_subject_of(const LavSentence *sentence) {
    return sentence->phrases.items[0].said->subject;
}

/* NULL for the first. */
static inline const LavSentence *lav_sentence_before(const LavOntology *ontology, const LavSentence *sentence) {
    size_t index = LAV_INDEX_OF(ontology->sentences, sentence);
    return index ? ontology->sentences.items[index - 1] : NULL;
}

static inline const LavPhrase *lav_last_phrase(const LavSentence *sentence) {
    return &sentence->phrases.items[sentence->phrases.count - 1];
}

#endif
