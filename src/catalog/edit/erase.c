/* Taking statements out of an ontology's text: first which tokens go, and then which of the space around them. */
#include "catalog/edit/change.h"
#include "catalog/edit/layout.h"
#include "term/cursor.h"

typedef struct {
    LavTextChange *change;
    const LavOntology *ontology;
    LavGraph graph;  /* the ontology's statements */
    LavMap doomed;   /* statements, by their addresses */
    bool *is_erased; /* by a token's index */
} Eraser;

static bool *erased(const Eraser *e, LavWord word) {
    return &e->is_erased[word - e->ontology->words.items];
}

static void erase_words(const Eraser *e, LavWord first, LavWord last) {
    for (LavWord word = first; word <= last; word++) *erased(e, word) = true;
}

/* Statements */

static bool is_doomed(const Eraser *e, const LavStatement *statement) {
    return lav_map_get(&e->doomed, (LavStr){(const char *)&statement, sizeof(void *)}) != NULL;
}

static bool is_only_way_to_object(const Eraser *e, const LavStatement *statement) {
    if (statement->object.type != LAV_TYPE_BLANK) return false;
    LAV_EACH (other, e->graph.statements)
        if (other != statement && lav_term_same(other->object, statement->object)) return false;
    return true;
}

static void doom_all(Eraser *e, LavStatements given) {
    LavArena *arena = e->change->arena;
    LavStatements queue = {0};
    LAV_EACH (statement, given)
        if (statement->file == e->ontology->file) LAV_PUSH(arena, &queue, statement);
    LAV_EACH (statement, queue) {
        const char *key = is_doomed(e, statement) ? NULL : lav_memdup(arena, (const void *)&statement, sizeof(void *));
        if (!key || !lav_map_put(arena, &e->doomed, (LavStr){key, sizeof(void *)}, statement)) continue;
        e->change->intent -= lav_statement_digest(statement);
        if (!is_only_way_to_object(e, statement)) continue;
        LavStatements within = lav_graph_about(&e->graph, lav_object(statement));
        LAV_EACH (inner, within) LAV_PUSH(arena, &queue, inner);
    }
}

/* Punctuation */

static int strength(LavWord mark) {
    return lav_is_mark(mark, '.') ? 2 : lav_is_mark(mark, ';');
}

/* Semicolons may be repeated. */
static void erase_mark(const Eraser *e, LavWord mark) {
    do {
        *erased(e, mark++) = true;
    } while (lav_is_mark(mark, ';'));
}

/* `kept` stays, and the phrases after it up to `last` go. One of their marks is left, and it is the strongest. */
static void mend_marks(const Eraser *e, const LavPhrase *kept, const LavPhrase *last) {
    LavWord own = kept->mark, strongest = own;
    for (const LavPhrase *phrase = kept + 1; phrase <= last; phrase++)
        if (strength(phrase->mark) >= strength(strongest)) strongest = phrase->mark;
    bool is_in_place = lav_begins_line(strongest) || !lav_has_line_end(own->data, strongest->data);
    bool own_will_do = strength(own) == strength(strongest) && !lav_begins_line(own);
    LavWord left = is_in_place && !own_will_do ? strongest : own;
    for (const LavPhrase *phrase = kept; phrase <= last; phrase++)
        if (phrase->mark != left) erase_mark(e, phrase->mark);
    if (strength(left) == strength(strongest)) return;
    if (lav_is_mark(own + 1, ';')) erase_mark(e, own + 1);
    bool wants_space = !lav_gap_before(own).length && (lav_gap_before(strongest).length || strength(strongest) == 2);
    lav_splice(e->change, own->data, lav_end_of(own),
               lav_format(e->change->arena, "%s%c", wants_space ? " " : "", *strongest->data));
}

static void erase_phrases(const Eraser *e, const LavSentence *sentence) {
    const LavPhrase *kept = NULL, *last = lav_last_phrase(sentence);
    for (const LavPhrase *phrase = sentence->phrases.items; phrase <= last; phrase++) {
        bool goes = is_doomed(e, phrase->said);
        *erased(e, phrase->predicate) = goes && !(kept && kept->predicate == phrase->predicate);
        if (!goes) {
            kept = phrase;
            continue;
        }
        erase_words(e, phrase->first, phrase->last);
        if (!kept) erase_mark(e, phrase->mark);
        if (kept && (phrase == last || !is_doomed(e, phrase[1].said))) mend_marks(e, kept, phrase);
    }
    if (!kept) erase_words(e, sentence->subject, sentence->dot);
}

/* Space */

static bool has_comment(LavStr gap) {
    return memchr(gap.data, '#', gap.length) != NULL;
}

static const char *past_spaces(const char *at) {
    return at + strspn(at, " \t");
}

static bool is_blank_line(const char *start) {
    return past_spaces(start) == lav_line_finish(start);
}

/* A paragraph that goes takes one of the blank lines around it along. */
static void erase_lines(const Eraser *e, const char *from, const char *to) {
    const char *top = e->ontology->words.items[0].data, *before = from;
    if (before > top && before[-1] == '\n') before--;
    if (before > top && before[-1] == '\r') before--;
    before = lav_line_start(e->ontology, before);
    if (is_blank_line(to) && (from == top || is_blank_line(before))) {
        if (!*to) from = before;
        to = lav_next_line(to);
    }
    lav_splice(e->change, from, to, "");
}

static bool is_one_of(LavWord word, const char *marks) {
    return word->length == 1 && lav_ascii_is_one_of(*word->data, marks);
}

/* Of tokens with only spaces between them, which begin a line or lie on one. */
static void erase_run(const Eraser *e, LavWord first, LavWord last) {
    const char *after = past_spaces(lav_end_of(last)), *before = lav_end_of(first - 1);
    bool ends_line = after == lav_line_finish(after);
    bool pulls_up = ends_line && !is_one_of(first - 1, ",;.") && is_one_of(last, ",;") && !*erased(e, last + 1) &&
                    !is_one_of(first, ",;") && !has_comment(lav_gap_before(last + 1));
    if (lav_begins_line(first) && ends_line) {
        erase_lines(e, lav_line_start(e->ontology, first->data), lav_next_line(after));
    } else if (lav_begins_line(first)) {
        lav_splice(e->change, first->data, after, "");
    } else if (!pulls_up && (lav_finishes_line(last) || is_one_of(last + 1, ",;.)"))) {
        bool is_tight = is_one_of(last + 1, ".") && !lav_gap_before(last + 1).length && !lav_finishes_line(last + 1);
        lav_splice(e->change, before, ends_line ? after : lav_end_of(last), is_tight ? " " : "");
    } else {
        bool would_touch = before == first->data && !is_one_of(first - 1, ",;(");
        lav_splice(e->change, first->data, last[1].data, would_touch ? " " : "");
    }
}

static void erase_runs(const Eraser *e) {
    for (LavWord first = e->ontology->words.items + 1, last; first->length; first = last + 1) {
        last = first;
        if (!*erased(e, first)) continue;
        while (*erased(e, last + 1) && !has_comment(lav_gap_before(last + 1)) &&
               (lav_begins_line(first) || !lav_finishes_line(last)))
            last++;
        erase_run(e, first, last);
    }
}

static Eraser eraser_for(LavTextChange *change) {
    const LavOntology *ontology = change->ontology;
    return (Eraser){change, ontology, .is_erased = LAV_NEW_ARRAY(change->arena, bool, ontology->words.count)};
}

void lav_erase_statements(LavTextChange *change, LavStatements statements) {
    Eraser e = eraser_for(change);
    LAV_EACH (statement, e.ontology->file->statements) lav_graph_add(change->arena, &e.graph, statement);
    doom_all(&e, statements);
    if (!e.is_erased) return;
    LAV_EACH (sentence, e.ontology->sentences) erase_phrases(&e, sentence);
    erase_runs(&e);
}

void lav_erase_member(LavTextChange *change, const LavStatement *member) {
    Eraser e = eraser_for(change);
    if (!e.is_erased) return;
    change->intent -= lav_member_digest(lav_object(member));
    *erased(&e, lav_word_of(e.ontology, member)) = true;
    erase_runs(&e);
}
