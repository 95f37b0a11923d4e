/* Giving a term another name. The ontologies take the new one, and say that it replaces the old. */
#include "catalog/build.h"
#include "catalog/edit/basis.h"
#include "catalog/edit/terms.h"

#define IS_REPLACED_BY LAV_DCTERMS "isReplacedBy"

typedef struct {
    LavTextChange change;
    const char *old, *new;
} Respelling;

static void respell(Respelling *r, LavWord word) {
    lav_replace_words(&r->change, word, word, lav_spell_iri(&r->change, word->data, r->new));
}

/* What is said of a name as such stays with it, or the chain of renamings would break. */
static bool is_about_names(const LavStatement *statement) {
    return lav_may_retire(statement) || lav_says(statement, LAV_SAME_AS);
}

static bool takes_new_subject(const Respelling *r, const LavSentence *sentence) {
    LAV_EACH (phrase, sentence->phrases)
        if (is_about_names(phrase.said)) return false;
    return lav_same_text(lav_subject_of(sentence), r->old);
}

static bool takes_new_object(const Respelling *r, const LavStatement *statement) {
    return lav_object_is(statement, r->old) && !is_about_names(statement);
}

static void respell_object(Respelling *r, const LavStatement *statement, LavAssertion assertion) {
    if (takes_new_object(r, statement)) {
        assertion.object = lav_node_term(r->new);
        respell(r, lav_word_of(r->change.ontology, statement));
    }
    r->change.intent += lav_assertion_digest(assertion) - lav_statement_digest(statement);
}

static void respell_sentence(Respelling *r, const LavSentence *sentence) {
    bool has_new_subject = takes_new_subject(r, sentence);
    if (has_new_subject)
        lav_replace_subject(&r->change, sentence, lav_spell_iri(&r->change, sentence->subject->data, r->new));
    LAV_EACH (phrase, sentence->phrases) {
        const LavStatement *said = phrase.said;
        bool has_new_predicate = lav_says(said, r->old);
        if (has_new_predicate && phrase.first == phrase.predicate + 1) respell(r, phrase.predicate);
        if (!lav_is_blank(said->subject) || !takes_new_object(r, said))
            respell_object(r, said,
                           (LavAssertion){has_new_subject ? r->new : said->subject,
                                          has_new_predicate ? r->new : said->predicate, .object = said->object});
    }
}

/* An ontology that can't be changed keeps the old name, which means the same. */
static LavStatus respell_everywhere(LavEditor *editor, const char *old, const char *new) {
    LAV_EACH (ontology, editor->ontologies) {
        Respelling r = {lav_change_of(editor, ontology), old, new};
        if (ontology->obstacle) continue;
        LAV_EACH (sentence, ontology->sentences) respell_sentence(&r, sentence);
        LAV_EACH (said, ontology->file->statements)
            if (lav_is_blank(said->subject) && takes_new_object(&r, said))
                respell_object(&r, said, (LavAssertion){said->subject, said->predicate, .object = said->object});
        LAV_TRY(lav_change_apply(&r.change, editor->err));
    }
    return LAV_OK;
}

static void move_entries(LavEditor *editor, const char *old, const char *new) {
    LAV_EACH (entry, editor->entries) {
        if (entry->is_gone || !lav_same_text(entry->iri, old)) continue;
        entry->iri = new;
        lav_map_put(editor->arena, &editor->index, lav_str(new), entry);
    }
    lav_map_put(editor->arena, &editor->renamed, lav_str(new), "");
    lav_map_put(editor->arena, &editor->renamed, lav_str(old), new);
}

static const LavStatement *renaming_of(const LavEditor *editor, const char *name) {
    LavStatements about = lav_find_all(editor, lav_present_name(editor, name), NULL, NULL);
    LAV_EACH (statement, about)
        if (lav_same_text(statement->subject, name) &&
            (lav_says(statement, IS_REPLACED_BY) || lav_says(statement, LAV_SCHEMA "supersededBy")))
            return statement;
    return NULL;
}

/* Instances are named by a term's first name, which a circle would lose. So the names since are given up. */
static LavStatus rename_back(LavEditor *editor, const char *present, const char *former) {
    LavTexts later = {0};
    for (const char *name = former; !lav_same_text(name, present);) {
        const LavStatement *renaming = renaming_of(editor, name);
        if (!renaming) return lav_expect_unused(editor, former);
        name = lav_object(renaming);
        LAV_PUSH(editor->scratch, &later, name);
        LAV_TRY(lav_retract(editor, (LavStatements){&renaming, 1, 1}));
    }
    move_entries(editor, present, former);
    LAV_EACH (name, later) {
        LAV_TRY(respell_everywhere(editor, name, former));
        lav_map_put(editor->arena, &editor->renamed, lav_str_copy(editor->arena, lav_str(name)), "");
    }
    return LAV_OK;
}

/* A term stays in its namespace, unless that is not the user's to add to. */
static const char *namespace_after(const LavEditor *editor, const char *old) {
    LavStr namespace = lav_namespace_of(old);
    if (lav_str_is(namespace, LAV_SCHEMA)) return editor->namespace;
    return lav_or_empty(lav_str_copy(editor->scratch, namespace).data);
}

LavStatus lav_rename_entry(LavEditor *editor, const LavGraphEntry *entry, const char *name) {
    const char *old = entry->iri, *new;
    if (lav_same_text(name, lav_local_name(old))) return LAV_OK;
    LAV_TRY(lav_read_name(editor, name, namespace_after(editor, old), &new));
    if (lav_same_text(new, old)) return LAV_OK;
    if (lav_same_text(lav_present_name(editor, new), old)) return rename_back(editor, old, new);
    LAV_TRY(lav_expect_unused(editor, new));
    LAV_TRY(respell_everywhere(editor, old, new));
    move_entries(editor, old, new);
    LAV_TRY(lav_arena_status(editor->arena, editor->err));
    return lav_affirm_apart(editor, lav_assertion(old, IS_REPLACED_BY, new));
}
