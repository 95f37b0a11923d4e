/* Putting other terms in the place of some in an ontology's text. */
#include "catalog/edit/change.h"
#include "catalog/edit/layout.h"
#include "term/cursor.h"

void lav_replace_object(LavTextChange *change, const LavStatement *statement, LavTerm object) {
    LavWord first = lav_word_of(change->ontology, statement), last = lav_term_end(first);
    LavAssertion assertion = {statement->subject, statement->predicate, .object = object};
    change->intent += lav_assertion_digest(assertion) - lav_statement_digest(statement);
    lav_replace_words(change, first, last, lav_spell_object(change, first->data, assertion));
}

void lav_replace_words(LavTextChange *change, LavWord first, LavWord last, const char *text) {
    bool touches_before = first[-1].length && !lav_gap_before(first).length && *text != '<' && *text != '"' &&
                          !lav_ascii_is_one_of(lav_end_of(first - 1)[-1], ",;([>");
    bool touches_after = last[1].length && !lav_gap_before(last + 1).length && !lav_ends_with(text, ">") &&
                         !lav_ascii_is_one_of(*last[1].data, ",;.)]([<\"");
    lav_splice(change, first->data, lav_end_of(last),
               lav_format(change->arena, "%s%s%s", touches_before ? " " : "", text, touches_after ? " " : ""));
}

/* Whether a line of the sentence begins right below its first predicate. */
static bool hangs(const LavOntology *ontology, const LavSentence *sentence) {
    size_t column = lav_column_at(ontology, sentence->subject[1].data);
    LAV_EACH (phrase, sentence->phrases)
        if (lav_begins_line(phrase.predicate) && lav_column_at(ontology, phrase.predicate->data) == column) return true;
    return false;
}

static void shift_lines(LavTextChange *change, const LavSentence *sentence, size_t old_width, size_t new_width) {
    for (LavWord word = sentence->subject + 2; word <= sentence->dot; word++) {
        const char *start = lav_line_start(change->ontology, word->data);
        if (lav_begins_line(word) && strspn(start, " ") >= old_width)
            lav_splice(change, start, start + old_width, lav_format(change->arena, "%*s", (int)new_width, ""));
    }
}

void lav_replace_subject(LavTextChange *change, const LavSentence *sentence, const char *text) {
    LavWord subject = sentence->subject;
    if (lav_finishes_line(subject)) {
        lav_replace_words(change, subject, subject, text);
        return;
    }
    const char *padded = lav_padded_like(change->arena, text, lav_padded_subject(change->ontology, sentence));
    lav_splice(change, subject->data, subject[1].data, padded);
    if (hangs(change->ontology, sentence))
        shift_lines(change, sentence, lav_count_characters(*subject) + lav_gap_before(subject + 1).length,
                    lav_count_characters(lav_str(padded)));
}
