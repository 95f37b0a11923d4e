/* How an ontology's author lays out text. */
#ifndef LAV_CATALOG_EDIT_LAYOUT_H
#define LAV_CATALOG_EDIT_LAYOUT_H

#include "catalog/edit/ontology.h"

/* The spaces and comments before a token. */
static inline LavStr lav_gap_before(LavWord word) {
    return (LavStr){lav_end_of(word - 1), (size_t)(word->data - lav_end_of(word - 1))};
}

bool lav_has_line_end(const char *from, const char *to);
bool lav_has_blank_line(LavStr gap);

/* Whether no other token is on its line, before it or after it. */
bool lav_begins_line(LavWord word);
bool lav_finishes_line(LavWord word);

const char *lav_line_start(const LavOntology *ontology, const char *at);
/* Before the line end, and so after any comment. */
const char *lav_line_finish(const char *at);
/* After the line end. */
const char *lav_next_line(const char *at);

/* In characters, from 0. */
size_t lav_column_at(const LavOntology *ontology, const char *at);
/* What brings a line to the token's column. "" if there is no memory. */
const char *lav_margin_of(LavArena *arena, const LavOntology *ontology, LavWord word);

/* `text` and a space; or as many as make it as wide as from `word` to the next, if that is padded. `word` may be NULL.
 */
const char *lav_padded_like(LavArena *arena, const char *text, LavWord word);
/* A subject, in the paragraph that ends with this sentence, that is padded so that predicates align; or NULL. */
LavWord lav_padded_subject(const LavOntology *ontology, const LavSentence *sentence);

/* Habits */

const char *lav_usual_line_end(const LavOntology *ontology);
/* A comma, a semicolon or a dot, with a space before it if that is usual. */
const char *lav_usual_mark(const LavOntology *ontology, char mark);
/* Whether each statement is a sentence of its own, as in N-Triples. */
bool lav_is_flat(const LavOntology *ontology);
/* What to add to the text so that a paragraph can follow. */
const char *lav_paragraph_break(LavArena *arena, const LavOntology *ontology);

#endif
