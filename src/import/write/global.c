/* The global graph of a draft, concept by concept. */
#include "base/file.h"
#include "import/write/page.h"

enum { HANGING = 8 };

/* The statements about one subject, of which there may turn out to be none. */
typedef struct {
    LavImportPage *page;
    const char *subject;
    bool has_begun;
} Sentence;

static void begin_clause(Sentence *sentence, bool on_new_line, const char *predicate) {
    LavBuf *out = &sentence->page->body;
    if (!sentence->has_begun) {
        lav_buf_printf(out, "%s %s", lav_turtle_iri(sentence->page, sentence->subject), predicate);
    } else {
        lav_buf_printf(out, " ;%s%s", on_new_line ? "\n    " : " ", predicate);
    }
    sentence->has_begun = true;
}

static void say(Sentence *sentence, bool on_new_line, const char *predicate, const char *object) {
    begin_clause(sentence, on_new_line, predicate);
    lav_buf_printf(&sentence->page->body, " %s", lav_or_empty(object));
}

static void end_sentence(const Sentence *sentence) {
    if (sentence->has_begun) lav_buf_puts(&sentence->page->body, " .\n");
}

/* What every term may have */

static void write_aliases(Sentence *sentence, const LavDraftTerm *term) {
    LavImportPage *page = sentence->page;
    if (term->as.count == 1 && strcmp(term->as.items[0], term->iri) == 0) return;
    begin_clause(sentence, false, "lav:as");
    if (!term->as.count) lav_buf_puts(&page->body, " ()");
    LAV_EACH (iri, term->as) {
        /* As an IRI, the catalog would read it with http. */
        bool as_text = lav_starts_with(iri, LAV_SECURE_SCHEMA);
        if (iri_index) lav_buf_putc(&page->body, ',');
        lav_turtle_flow(page, as_text ? lav_turtle_text(page, iri) : lav_turtle_iri(page, iri), HANGING);
    }
}

static void write_words(Sentence *sentence, const char *predicate, LavTerm words) {
    if (!words.type) return;
    say(sentence, true, predicate, lav_turtle_text(sentence->page, words.text.data));
    if (words.language) lav_buf_printf(&sentence->page->body, "@%s", words.language);
}

static void write_annotations(Sentence *sentence, const LavDraftTerm *term) {
    write_words(sentence, "rdfs:label", term->label);
    write_words(sentence, "rdfs:comment", term->comment);
}

/* Concepts */

static void write_identity(Sentence *sentence, const LavDraftConcept *concept) {
    static const char *const encodings[] = {[LAV_ESCAPE_NONE] = "\"none\"", [LAV_ESCAPE_IRI] = "\"iri\""};
    if (!concept->template.count) return;
    LavBuf template = {0};
    LAV_EACH (text, concept->template) {
        lav_buf_puts(&template, text);
        if (text_index < concept->key.count)
            lav_buf_printf(&template, "{%s}", lav_local_name(concept->key.items[text_index]->term.iri));
    }
    bool is_blank = concept->identity->makes == LAV_MAKES_BLANK;
    const char *text = lav_or_empty(lav_buf_finish(&template, sentence->page->draft->arena));
    say(sentence, true, is_blank ? "lav:blank" : "lav:iri", lav_turtle_text(sentence->page, text));
    if (!is_blank && concept->key.count && concept->escape != LAV_ESCAPE_URI)
        say(sentence, false, "lav:encoding", encodings[concept->escape]);
}

static void write_features(Sentence *sentence, const LavDraftConcept *concept) {
    LavImportPage *page = sentence->page;
    bool is_first = true;
    LAV_EACH (member, concept->members) {
        if (member->target) continue;
        if (is_first) begin_clause(sentence, true, "G:hasFeature");
        if (!is_first) lav_buf_putc(&page->body, ',');
        lav_turtle_flow(page, lav_turtle_iri(page, member->term.iri), HANGING);
        is_first = false;
    }
    if (!concept->key.count) return;
    say(sentence, true, "owl:hasKey", "(");
    LAV_EACH (part, concept->key) lav_turtle_flow(page, lav_turtle_iri(page, part->term.iri), HANGING);
    lav_buf_puts(&page->body, " )");
}

static void write_concept(LavImportPage *page, const LavDraftConcept *concept) {
    Sentence sentence = {page, concept->term.iri, false};
    lav_buf_putc(&page->body, '\n');
    lav_turtle_from(page, concept->term.where);
    if (concept->has_children)
        lav_buf_puts(&page->body, "# All that is identified in this way, whether or not a source gives it a class.\n");
    say(&sentence, false, "a", "G:Concept");
    if (concept->parent) say(&sentence, false, "rdfs:subClassOf", lav_turtle_iri(page, concept->parent->term.iri));
    write_aliases(&sentence, &concept->term);
    write_annotations(&sentence, &concept->term);
    write_identity(&sentence, concept);
    write_features(&sentence, concept);
    LAV_EACH (member, concept->members)
        if (member->target)
            say(&sentence, true, lav_turtle_iri(page, member->term.iri),
                lav_turtle_iri(page, member->target->term.iri));
    end_sentence(&sentence);
}

static void write_member(LavImportPage *page, const LavDraftMember *member) {
    Sentence sentence = {page, member->term.iri, false};
    lav_turtle_from(page, member->term.where);
    write_aliases(&sentence, &member->term);
    if (member->range) say(&sentence, false, "rdfs:range", lav_turtle_iri(page, member->range));
    write_annotations(&sentence, &member->term);
    end_sentence(&sentence);
}

static bool is_new(const LavImportPage *page, const LavDraftTerm *term, LavMap *written) {
    return !lav_map_get(written, lav_str(term->iri)) &&
           lav_map_put(page->draft->arena, written, lav_str(term->iri), term);
}

static void write_section(LavImportPage *page, const LavDraftConcept *concept, LavMap *written) {
    if (!is_new(page, &concept->term, written)) return;
    if (concept->parent) write_section(page, concept->parent, written);
    write_concept(page, concept);
    LAV_EACH (member, concept->members)
        if (is_new(page, &member->term, written)) write_member(page, member);
}

static const char *file_names(const LavDraft *draft) {
    LavBuf names = {0};
    LAV_EACH (path, draft->mapping->files)
        lav_buf_printf(&names, "%s%s", path_index ? " and " : "", lav_path_base(path));
    return lav_or_empty(lav_buf_finish(&names, draft->arena));
}

void lav_write_global_graph(const LavDraft *draft, const char *about_ontology, LavImportedFile *file) {
    LavImportPage page = {.draft = draft, .file = file};
    LavMap written = {0};
    lav_turtle_remark(&page, lav_format(draft->arena, LAV_IMPORTED_FROM "%s%s%s.", file_names(draft),
                                        about_ontology ? ", with " : "", lav_or_empty(about_ontology)));
    lav_turtle_remark(&page, "lav:as gives a term's IRI in answers. With (), it makes no triple of its own.");
    lav_turtle_omissions(&page, NULL);
    LAV_EACH (concept, draft->concepts) write_section(&page, concept, &written);
    lav_turtle_finish(&page);
}
