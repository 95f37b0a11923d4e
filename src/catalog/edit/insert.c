/* Adding to an ontology's text, laid out as what is there already. */
#include "catalog/edit/change.h"
#include "catalog/edit/layout.h"
#include "catalog/vocabulary.h"
#include "term/cursor.h"

enum { LONGEST_LINE = 120 };

static void insert(LavTextChange *change, const char *at, const char *text) {
    lav_splice(change, at, at, text);
}

/* With its line end. */
static const char *new_line(const LavTextChange *change, const char *margin, const char *text) {
    return LAV_PHRASE(change->arena, "%s%s%s", lav_usual_line_end(change->ontology), margin, text);
}

static const char *margin_of(const LavTextChange *change, LavWord word) {
    return lav_margin_of(change->arena, change->ontology, word);
}

static bool fits_after(const LavTextChange *change, const LavPhrase *phrase, const char *text) {
    size_t column = lav_column_at(change->ontology, lav_end_of(phrase->last));
    return column + lav_count_characters(lav_str(text)) + strlen(" ;  .") <= LONGEST_LINE;
}

/* Whether it begins a line, but for a comma or a semicolon. */
static bool has_own_line(LavWord word) {
    return lav_begins_line(word) ||
           ((lav_is_mark(word - 1, ',') || lav_is_mark(word - 1, ';')) && lav_begins_line(word - 1));
}

/* Going on with a sentence */

static LavWord leading_mark(const LavSentence *sentence, char mark) {
    LAV_EACH (phrase, sentence->phrases)
        if (lav_is_mark(phrase.mark, mark) && lav_begins_line(phrase.mark)) return phrase.mark;
    return NULL;
}

/* Puts `mark` and `text` after the phrase: on a new line, or without a margin on its own. A comment at the end of the
 * phrase's line stays there. */
static void go_on(LavTextChange *change, const LavSentence *sentence, const LavPhrase *phrase, char mark,
                  const char *text, const char *margin) {
    LavArena *arena = change->arena;
    const char *end = lav_end_of(phrase->last), *separator = lav_usual_mark(change->ontology, mark);
    const char *after = lav_begins_line(phrase->mark) ? lav_line_finish(end) : end;
    LavWord leading = leading_mark(sentence, mark);
    if (!margin) {
        insert(change, end, lav_format(arena, "%s %s", separator, text));
    } else if (leading) {
        insert(change, after, new_line(change, margin_of(change, leading), LAV_PHRASE(arena, "%c %s", mark, text)));
    } else if (lav_begins_line(phrase->mark) || !lav_finishes_line(phrase->mark)) {
        insert(change, end, separator);
        insert(change, after, new_line(change, margin, text));
    } else {
        LavStr ending = {end, (size_t)(lav_end_of(phrase->mark) - end)};
        if (!lav_is_mark(phrase->mark, mark)) lav_splice(change, end, lav_end_of(phrase->mark), separator);
        insert(change, lav_line_finish(end),
               new_line(change, margin, LAV_PHRASE(arena, "%s%.*s", text, LAV_STR_ARGS(ending))));
    }
}

/* Objects */

/* By the first list of several with this predicate. */
static bool lists_a_line_each(const LavOntology *ontology, const char *predicate) {
    LAV_EACH (sentence, ontology->sentences)
        LAV_EACH (phrase, sentence->phrases)
            if (lav_says(phrase.said, predicate) && lav_is_mark(phrase.mark, ',')) return has_own_line(phrase.mark + 1);
    return false;
}

static void insert_object(LavTextChange *change, const LavSentence *sentence, const LavPhrase *last, const char *text) {
    LavWord aligned = last->predicate + 1;
    size_t others = 0, on_own_lines = 0;
    LAV_EACH (phrase, sentence->phrases) {
        if (phrase.predicate != last->predicate || phrase.first == last->predicate + 1) continue;
        others++;
        on_own_lines += has_own_line(phrase.first);
        if (has_own_line(phrase.first)) aligned = phrase.first;
    }
    bool is_stacked = others
                          ? on_own_lines == others
                          : lav_begins_line(last->first) || lists_a_line_each(change->ontology, last->said->predicate);
    go_on(change, sentence, last, ',', text,
          is_stacked || !fits_after(change, last, text) ? margin_of(change, aligned) : NULL);
}

/* Predicates */

static const LavStatement *opening_of(const LavSentence *sentence) {
    return sentence->phrases.items[0].said;
}

static bool are_kindred(const LavSentence *a, const LavSentence *b) {
    const LavStatement *one = opening_of(a), *other = opening_of(b);
    return lav_says(one, other->predicate) && (!lav_says(one, LAV_RDF_TYPE) || lav_object_is(one, lav_object(other)));
}

/* Those that usually go on over several lines. */
static bool opens_paragraph(const char *predicate, const char *object) {
    return strcmp(predicate, LAV_RDF_TYPE) == 0 && !lav_same_text(object, LAV_G_FEATURE);
}

/* The sentence that shows how a second predicate is laid out: itself, or the nearest of its kind. May be NULL. */
static const LavSentence *model_for(const LavOntology *ontology, const LavSentence *sentence) {
    const LavSentence *model = NULL;
    LAV_EACH (other, ontology->sentences) {
        if (model && other->subject > sentence->subject) break;
        bool has_several = other->phrases.items[0].predicate != lav_last_phrase(other)->predicate;
        if (has_several && are_kindred(other, sentence)) model = other;
    }
    return model;
}

static LavWord predicate_on_own_line(const LavSentence *sentence) {
    LavWord found = NULL;
    LAV_EACH (phrase, sentence->phrases)
        if (has_own_line(phrase.predicate)) found = phrase.predicate;
    return found;
}

static const char *predicate_margin(const LavTextChange *change, const LavSentence *sentence,
                                    const LavSentence *model) {
    if (predicate_on_own_line(sentence)) return margin_of(change, predicate_on_own_line(sentence));
    LAV_EACH (other, change->ontology->sentences)
        if (!model || !predicate_on_own_line(model)) model = other;
    LavWord example = predicate_on_own_line(model), first = model->phrases.items[0].predicate;
    if (!example) return LAV_PHRASE(change->arena, "%s    ", margin_of(change, sentence->subject));
    bool hangs = !has_own_line(first) && lav_same_text(margin_of(change, first), margin_of(change, example));
    return margin_of(change, hangs ? sentence->phrases.items[0].predicate : example);
}

static void insert_predicate(LavTextChange *change, const LavSentence *sentence, const LavPhrase *after,
                             LavAssertion assertion) {
    const char *at = after->mark->data, *predicate = lav_spell_predicate(change, at, assertion.predicate);
    const char *text = LAV_PHRASE(change->arena, "%s%s", lav_padded_like(change->arena, predicate, after->predicate),
                                  lav_spell_object(change, at, assertion));
    const LavSentence *model = model_for(change->ontology, sentence);
    const LavStatement *opening = opening_of(sentence);
    bool breaks =
        model ? predicate_on_own_line(model) != NULL : opens_paragraph(opening->predicate, lav_object(opening));
    breaks |= predicate_on_own_line(sentence) || !fits_after(change, after, text);
    go_on(change, sentence, after, ';', text, breaks ? predicate_margin(change, sentence, model) : NULL);
}

/* A concept's own settings go before its relations. */
static const LavPhrase *phrase_to_follow(const LavSentence *sentence, const char *predicate) {
    const LavPhrase *same = NULL, *setting = lav_last_phrase(sentence);
    LAV_EACH (phrase, sentence->phrases) {
        if (lav_says(phrase.said, predicate)) same = &sentence->phrases.items[phrase_index];
        if (lav_is_vocabulary(phrase.said->predicate)) setting = &sentence->phrases.items[phrase_index];
    }
    return same ? same : lav_is_vocabulary(predicate) ? setting : lav_last_phrase(sentence);
}

void lav_insert_phrase(LavTextChange *change, const LavSentence *sentence, LavAssertion assertion) {
    const LavPhrase *after = phrase_to_follow(sentence, assertion.predicate);
    bool repeats_predicate = after > sentence->phrases.items && after[-1].predicate != after->predicate &&
                             lav_says(after[-1].said, assertion.predicate);
    assertion.subject = lav_subject_of(sentence);
    change->intent += lav_assertion_digest(assertion);
    if (lav_says(after->said, assertion.predicate) && !repeats_predicate) {
        insert_object(change, sentence, after, lav_spell_object(change, after->mark->data, assertion));
    } else {
        insert_predicate(change, sentence, after, assertion);
    }
}

/* Sentences */

/* `model` may be NULL. */
static const char *sentence_text(LavTextChange *change, const char *at, const LavSentence *model,
                                 LavAssertion assertion) {
    const LavOntology *ontology = change->ontology;
    const char *subject = lav_spell_iri(change, at, assertion.subject);
    const char *predicate = lav_spell_predicate(change, at, assertion.predicate);
    LavWord example = model ? model->phrases.items[0].predicate : NULL;
    const char *start =
        example && lav_begins_line(example) && !lav_is_ntriples(ontology)
            ? LAV_PHRASE(change->arena, "%s%s", subject, new_line(change, margin_of(change, example), ""))
            : lav_padded_like(change->arena, subject, lav_padded_subject(ontology, model));
    const char *object = lav_spell_object(change, at, assertion);
    return LAV_PHRASE(change->arena, "%s%s%s%s", start, lav_padded_like(change->arena, predicate, example), object,
                      lav_usual_mark(ontology, '.'));
}

/* Whether sentences like this one have blank lines between them. */
static bool stands_apart(const LavOntology *ontology, const LavSentence *sentence, LavAssertion assertion) {
    const LavSentence *before = lav_sentence_before(ontology, sentence);
    if (lav_is_flat(ontology) && lav_same_text(lav_subject_of(sentence), assertion.subject)) return false;
    if (before && (are_kindred(before, sentence) || lav_is_flat(ontology)))
        return lav_has_blank_line(lav_gap_before(sentence->subject));
    return opens_paragraph(assertion.predicate, assertion.object.text.data) || predicate_on_own_line(sentence);
}

static void append_sentence(LavTextChange *change, LavAssertion assertion) {
    const LavOntology *ontology = change->ontology;
    const char *at = ontology->file->text.data + ontology->file->text.length, *line_end = lav_usual_line_end(ontology);
    const char *text = sentence_text(change, at, NULL, assertion);
    bool follows_heading = change->declared.count && !ontology->directives.count;
    insert(change, at, follows_heading ? line_end : lav_paragraph_break(change->arena, ontology));
    insert(change, at, text);
    insert(change, at, line_end);
}

void lav_insert_sentence(LavTextChange *change, const LavSentence *after, bool is_alike, LavAssertion assertion) {
    const LavOntology *ontology = change->ontology;
    change->intent += lav_assertion_digest(assertion);
    if (!after) {
        append_sentence(change, assertion);
        return;
    }
    LavWord next = after->dot + 1;
    const char *at = lav_finishes_line(after->dot) ? lav_line_finish(after->dot->data) : lav_end_of(after->dot);
    const char *text = sentence_text(change, at, is_alike ? after : NULL, assertion);
    const char *margin = lav_begins_line(after->subject) ? margin_of(change, after->subject) : "";
    bool is_apart = !lav_is_ntriples(ontology) && (!is_alike || stands_apart(ontology, after, assertion));
    if (is_apart) insert(change, at, lav_usual_line_end(ontology));
    insert(change, at, new_line(change, margin, text));
    if (is_apart && next->length && !lav_has_blank_line(lav_gap_before(next)))
        insert(change, at, lav_usual_line_end(ontology));
}

/* Lists in brackets */

void lav_insert_member(LavTextChange *change, const LavStatement *last, const char *member) {
    LavWord word = lav_word_of(change->ontology, last);
    const char *text = lav_spell_iri(change, word->data, member), *end = lav_end_of(word);
    change->intent += lav_member_digest(member);
    if (lav_begins_line(word)) {
        insert(change, lav_finishes_line(word) ? lav_line_finish(end) : end,
               new_line(change, margin_of(change, word), text));
    } else {
        insert(change, end, lav_format(change->arena, " %s", text));
    }
}
