#include "catalog/edit/layout.h"

#include "term/cursor.h"

bool lav_has_line_end(const char *from, const char *to) {
    return memchr(from, '\n', (size_t)(to - from)) || memchr(from, '\r', (size_t)(to - from));
}

bool lav_has_blank_line(LavStr gap) {
    const char *end = gap.data + gap.length;
    for (const char *line = gap.data; lav_has_line_end(line, end);) {
        line = lav_next_line(line);
        const char *content = line + strspn(line, " \t");
        if (content < end && content == lav_line_finish(content)) return true;
    }
    return false;
}

bool lav_begins_line(LavWord word) {
    return !word[-1].length || lav_has_line_end(lav_end_of(word - 1), word->data);
}

bool lav_finishes_line(LavWord word) {
    return !word[1].length || lav_begins_line(word + 1);
}

const char *lav_line_start(const LavOntology *ontology, const char *at) {
    while (at > ontology->words.items[0].data && !lav_ascii_is_one_of(at[-1], "\r\n")) at--;
    return at;
}

const char *lav_line_finish(const char *at) {
    return at + strcspn(at, "\r\n");
}

const char *lav_next_line(const char *at) {
    at = lav_line_finish(at);
    at += *at == '\r';
    return at + (*at == '\n');
}

size_t lav_column_at(const LavOntology *ontology, const char *at) {
    const char *start = lav_line_start(ontology, at);
    return lav_count_characters((LavStr){start, (size_t)(at - start)});
}

const char *lav_margin_of(LavArena *arena, const LavOntology *ontology, LavWord word) {
    LavBuf margin = {0};
    for (const char *at = lav_line_start(ontology, word->data); at < word->data; at++)
        if (!lav_is_continuation(*at)) lav_buf_putc(&margin, *at == '\t' ? '\t' : ' ');
    return lav_or_empty(lav_buf_finish(&margin, arena));
}

static bool is_padded(LavWord word) {
    return word && lav_gap_before(word + 1).length > 1 && !lav_finishes_line(word);
}

const char *lav_padded_like(LavArena *arena, const char *text, LavWord word) {
    size_t length = lav_count_characters(lav_str(text));
    size_t width = is_padded(word) ? lav_count_characters(*word) + lav_gap_before(word + 1).length : 0;
    return LAV_PHRASE(arena, "%s%*s", text, width > length ? (int)(width - length) : 1, "");
}

LavWord lav_padded_subject(const LavOntology *ontology, const LavSentence *sentence) {
    for (; sentence; sentence = lav_sentence_before(ontology, sentence)) {
        if (is_padded(sentence->subject)) return sentence->subject;
        if (lav_has_blank_line(lav_gap_before(sentence->subject))) break;
    }
    return NULL;
}

/* Habits */

const char *lav_usual_line_end(const LavOntology *ontology) {
    const char *first = lav_line_finish(ontology->file->text.data);
    return *first != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

const char *lav_usual_mark(const LavOntology *ontology, char mark) {
    const char *spaced = mark == ',' ? " ," : mark == ';' ? " ;" : " .";
    size_t with = mark != ',', without = 0;
    LAV_EACH (sentence, ontology->sentences)
        LAV_EACH (phrase, sentence->phrases)
            if (lav_is_mark(phrase.mark, mark) && !lav_begins_line(phrase.mark))
                *(lav_gap_before(phrase.mark).length ? &with : &without) += 2;
    return with > without ? spaced : spaced + 1;
}

bool lav_is_flat(const LavOntology *ontology) {
    size_t repeats = 0;
    const char *last = NULL;
    LAV_EACH (sentence, ontology->sentences) {
        if (sentence->phrases.count > 1) return false;
        repeats += lav_same_text(last, lav_subject_of(sentence));
        last = lav_subject_of(sentence);
    }
    return repeats || lav_is_ntriples(ontology);
}

const char *lav_paragraph_break(LavArena *arena, const LavOntology *ontology) {
    const char *start = ontology->words.items[0].data, *line_end = lav_usual_line_end(ontology);
    LavStr content = lav_str_trim(lav_str(start));
    const char *after = content.data + content.length;
    if (!content.length || lav_has_blank_line(lav_str(after))) return "";
    return *lav_line_finish(after) ? line_end : LAV_PHRASE(arena, "%s%s", line_end, line_end);
}
