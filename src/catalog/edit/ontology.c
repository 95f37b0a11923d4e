/* Raptor has accepted the text, so this only has to tell its parts apart. */
#include "catalog/edit/ontology.h"

#include "catalog/rdf/turtle.h"
#include "term/cursor.h"

typedef struct {
    LavOntology *ontology;
    LavWord at;
    const LavStatement **said; /* by the index of the token at which its object begins */
} Reader;

static int compare_places(const void *a, const void *b) {
    return LAV_COMPARE(((LavWord)a)->data, ((LavWord)b)->data);
}

LavWord lav_word_of(const LavOntology *ontology, const LavStatement *statement) {
    return bsearch(&statement->token, ontology->words.items + 1, ontology->words.count - 2, sizeof(LavStr),
                   compare_places);
}

static LavWord closing_bracket(LavWord at) {
    for (size_t depth = 0; at[1].length; at++) {
        depth += lav_is_mark(at, '[') || lav_is_mark(at, '(');
        depth -= lav_is_mark(at, ']') || lav_is_mark(at, ')');
        if (!depth) break;
    }
    return at;
}

LavWord lav_term_end(LavWord first) {
    if (!first->length) return first;
    if (!lav_ascii_is_one_of(*first->data, "\"'")) return closing_bracket(first);
    if (lav_is_mark(first + 1, '^')) return first + strlen("^^") + 1;
    return first[1].length && *first[1].data == '@' ? first + 1 : first;
}

static void read_words(LavOntology *ontology) {
    LavStr rest = ontology->file->text, word;
    lav_take_text(&rest, LAV_STR(LAV_BYTE_ORDER_MARK));
    LAV_PUSH(ontology->arena, &ontology->words, (LavStr){rest.data, 0});
    do {
        word = lav_turtle_token(&rest);
    } while (LAV_PUSH(ontology->arena, &ontology->words, word) && word.length);
}

static bool read_directive(Reader *r) {
    static const char *const keywords[] = {"@prefix", "prefix", "@base", "base", NULL};
    if (!lav_ascii_is_any_of(*r->at, keywords)) return false;
    LavDirective directive = {.keyword = r->at};
    while (r->at[1].length && *r->at->data != '<') r->at++;
    directive.iri = r->at;
    directive.last = lav_is_mark(r->at + 1, '.') ? ++r->at : r->at;
    r->at++;
    return LAV_PUSH(r->ontology->arena, &r->ontology->directives, directive);
}

/* These give false where the tokens are not what raptor's statements say. */
static bool read_objects(Reader *r, LavSentence *sentence) {
    LavWord predicate = r->at;
    do {
        LavPhrase phrase = {predicate, .first = r->at + 1, .last = lav_term_end(r->at + 1)};
        phrase.said = r->said[phrase.first - r->ontology->words.items];
        if (!phrase.said) return false;
        r->at = phrase.mark = phrase.last + 1;
        LAV_PUSH(r->ontology->arena, &sentence->phrases, phrase);
    } while (lav_is_mark(r->at, ','));
    while (lav_is_mark(r->at, ';')) r->at++;
    return true;
}

static bool read_sentence(Reader *r) {
    LavSentence *sentence = LAV_NEW(r->ontology->arena, LavSentence);
    if (!sentence) return false;
    sentence->subject = r->at;
    r->at = lav_term_end(r->at) + 1;
    while (!lav_is_mark(r->at, '.'))
        if (!r->at->length || !read_objects(r, sentence)) return false;
    sentence->dot = r->at++;
    return !sentence->phrases.count || LAV_PUSH(r->ontology->arena, &r->ontology->sentences, sentence);
}

/* Gives the obstacle, if there is one. */
static const char *read_sentences(LavOntology *ontology) {
    static const char unusual[] = "it is not plain Turtle";
    read_words(ontology);
    Reader r = {ontology, .said = LAV_NEW_ARRAY(ontology->arena, const LavStatement *, ontology->words.count)};
    if (lav_arena_failed(ontology->arena)) return unusual;
    LAV_EACH (word, ontology->words)
        if (lav_is_mark(&word, '{')) return "it has graphs in braces";
    LAV_EACH (statement, ontology->file->statements) {
        LavWord word = lav_word_of(ontology, statement);
        if (!word) return unusual;
        r.said[word - ontology->words.items] = statement;
    }
    for (r.at = ontology->words.items + 1; r.at->length;)
        if (!read_directive(&r) && !read_sentence(&r)) return unusual;
    return NULL;
}

LavStatus lav_ontology_set(LavOntology *ontology, LavStr text, LavArena *keeper, LavError **err) {
    LavArena *arena = lav_arena_new(), *last = ontology->arena;
    LavRdfFile *file = arena ? LAV_NEW(arena, LavRdfFile) : NULL;
    if (file) *file = (LavRdfFile){.path = ontology->path, .text = lav_str_copy(arena, text), .is_ontology = true};
    *ontology = (LavOntology){ontology->path, ontology->original, ontology->obstacle, file, .arena = arena};
    if ((last && !lav_keep_arena(keeper, last)) || !file) return lav_fail_nomem(err);
    lav_rdf_parse_all(arena, (LavRdfFiles){&file, 1, 1});
    LAV_TRY(lav_arena_status(arena, err));
    if (file->is_xml) ontology->obstacle = "it is RDF/XML";
    if (!ontology->obstacle && !file->fault) ontology->obstacle = read_sentences(ontology);
    if (ontology->obstacle) ontology->words.count = ontology->sentences.count = ontology->directives.count = 0;
    return lav_arena_status(arena, err);
}
