/* One change to an ontology: the pieces of text to replace, and what that is meant to do to its statements. The two are
 * held against each other before the new text counts. Lack of memory marks the arena. */
#ifndef LAV_CATALOG_EDIT_CHANGE_H
#define LAV_CATALOG_EDIT_CHANGE_H

#include "catalog/edit/ontology.h"

typedef struct {
    const char *from, *to, *text;
    size_t order;
} LavSplice;

typedef struct {
    LavArena *arena;
    LavOntology *ontology;
    const LavPrefixes *known; /* the workspace's, which the ontology may declare too */
    LavPrefixes declared;     /* by this change */
    LAV_VEC(LavSplice) splices;
    uint64_t intent; /* the digests of the statements that come, less those of the ones that go */
} LavTextChange;

/* A statement to be made. If its object is unbound, that is a list of the members. */
typedef struct {
    const char *subject, *predicate;
    LavTerm object;
    LavTexts members;
} LavAssertion;

/* Those at one place keep their order. */
void lav_splice(LavTextChange *change, const char *from, const char *to, const char *text);

/* Blank nodes are not told apart, since their labels change with the text. */
uint64_t lav_assertion_digest(LavAssertion assertion);
uint64_t lav_statement_digest(const LavStatement *statement);
/* Of the statements that one member adds to a list. */
uint64_t lav_member_digest(const char *member);

/* Fails unless the new text has just the statements that are intended. */
LavStatus lav_change_apply(LavTextChange *change, LavError **err);

/* Spelling, as the ontology would at that place. It may take a new prefix. */

const char *lav_spell_iri(LavTextChange *change, const char *at, const char *iri);
const char *lav_spell_predicate(LavTextChange *change, const char *at, const char *iri);
const char *lav_spell_object(LavTextChange *change, const char *at, LavAssertion assertion);
/* Adds the splice that declares the new prefixes. */
void lav_declare_prefixes(LavTextChange *change);

/* Adding */

/* To a sentence about its subject: to the objects that the predicate has there, or else with a predicate of its own. */
void lav_insert_phrase(LavTextChange *change, const LavSentence *sentence, LavAssertion assertion);
/* After that sentence, or with NULL at the end. One that `is_alike` is laid out as it is, and not set apart from it. */
void lav_insert_sentence(LavTextChange *change, const LavSentence *after, bool is_alike, LavAssertion assertion);
/* To the list in brackets whose last member is `last`. */
void lav_insert_member(LavTextChange *change, const LavStatement *last, const char *member);

/* Replacing */

void lav_replace_object(LavTextChange *change, const LavStatement *statement, LavTerm object);
/* These two change only the text, and leave the intent for the caller to state. The second keeps it aligned. */
void lav_replace_words(LavTextChange *change, LavWord first, LavWord last, const char *text);
void lav_replace_subject(LavTextChange *change, const LavSentence *sentence, const char *text);

/* Removing. Comments stay. */

/* Those of the statements that are the ontology's, with the blank nodes that only they lead to. */
void lav_erase_statements(LavTextChange *change, LavStatements statements);
/* From a list in brackets that has others. */
void lav_erase_member(LavTextChange *change, const LavStatement *member);

#endif
