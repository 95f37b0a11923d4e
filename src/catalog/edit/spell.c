/* Terms as an ontology would write them. */
#include <inttypes.h>

#include "catalog/edit/basis.h"
#include "catalog/edit/change.h"
#include "catalog/edit/layout.h"
#include "term/cursor.h"

static bool declares_prefix(LavDirective directive) {
    return directive.iri != directive.keyword + 1;
}

static bool has_declared(const LavTextChange *change, LavStr name) {
    LAV_EACH (directive, change->ontology->directives)
        if (declares_prefix(directive) &&
            lav_str_equal((LavStr){directive.keyword[1].data, directive.keyword[1].length - 1}, name))
            return true;
    return lav_prefix_find(&change->declared, name) != NULL;
}

/* A file that declares all its prefixes is to stay one that other programs can read. */
static bool relies_on_built_ins(const LavTextChange *change, LavPrefixes built_in) {
    bool declares_some = false;
    LAV_EACH (prefix, built_in) {
        bool is_declared = has_declared(change, lav_str(prefix.name));
        declares_some |= is_declared;
        LAV_EACH (word, change->ontology->words)
            if (!is_declared && lav_take_text(&word, lav_str(prefix.name)) && lav_take_char(&word, ':')) return true;
    }
    return !declares_some && !change->ontology->sentences.count;
}

/* The file's own come first, so that they are preferred. */
static LavPrefixes in_force(const LavTextChange *change, const char *at) {
    LavPrefixes built_in = lav_built_in_prefixes(change->arena), own = change->ontology->file->prefixes, all = {0};
    size_t next = built_in.count;
    LAV_EACH (directive, change->ontology->directives)
        if (declares_prefix(directive) && directive.keyword->data < at && next < own.count)
            LAV_PUSH(change->arena, &all, own.items[next++]);
    LAV_EACH (prefix, change->declared) LAV_PUSH(change->arena, &all, prefix);
    if (!relies_on_built_ins(change, built_in)) return all;
    LAV_EACH (prefix, built_in)
        if (!has_declared(change, lav_str(prefix.name))) LAV_PUSH(change->arena, &all, prefix);
    return all;
}

/* The last of those before the first sentence, after which a new one goes; or NULL. */
static const LavDirective *last_of_heading(const LavOntology *ontology) {
    const LavDirective *last = NULL;
    LAV_EACH (directive, ontology->directives)
        if (!ontology->sentences.count || directive.keyword < ontology->sentences.items[0]->subject)
            last = &ontology->directives.items[directive_index];
    return last;
}

/* NULL if no prefix that the workspace knows would serve, or the file has no place for one. */
static const char *with_new_prefix(LavTextChange *change, const char *iri) {
    if (change->ontology->sentences.count && !last_of_heading(change->ontology)) return NULL;
    LavPrefixes unused = {0};
    LAV_EACH (prefix, *change->known)
        if (!has_declared(change, lav_str(prefix.name))) LAV_PUSH(change->arena, &unused, prefix);
    LavStr name = lav_str(lav_iri_short(change->arena, &unused, iri)), rest = name;
    const LavPrefix *prefix = name.data ? lav_prefix_find(&unused, lav_take_until(&rest, ":")) : NULL;
    return prefix && LAV_PUSH(change->arena, &change->declared, *prefix) ? name.data : NULL;
}

/* As another IRI of its namespace is written, which may be relative: <#Player>. NULL if there is none. */
static const char *like_its_neighbours(const LavTextChange *change, const char *iri) {
    LAV_EACH (directive, change->ontology->directives)
        if (!declares_prefix(directive) && directive.keyword > last_of_heading(change->ontology)->keyword) return NULL;
    LAV_EACH (sentence, change->ontology->sentences) {
        const char *other = lav_subject_of(sentence), *local = lav_local_name(other);
        LavStr word = *sentence->subject;
        if (*word.data != '<' || word.length < strlen(local) + strlen("<>")) continue;
        word.length -= strlen(local) + strlen(">");
        if (lav_str_equal(lav_namespace_of(other), lav_namespace_of(iri)) &&
            lav_starts_with(word.data + word.length, local))
            return LAV_PHRASE(change->arena, "%.*s%s>", LAV_STR_ARGS(word), lav_local_name(iri));
    }
    return NULL;
}

const char *lav_spell_iri(LavTextChange *change, const char *at, const char *iri) {
    LavPrefixes prefixes = lav_is_ntriples(change->ontology) ? (LavPrefixes){0} : in_force(change, at);
    const char *name = lav_or_empty(lav_iri_short(change->arena, &prefixes, iri)), *better = NULL;
    if (*name != '<' || lav_is_ntriples(change->ontology)) return name;
    if (last_of_heading(change->ontology) || !change->ontology->directives.count)
        better = like_its_neighbours(change, iri);
    if (!better) better = with_new_prefix(change, iri);
    return better ? better : name;
}

static bool abbreviates_type(const LavOntology *ontology) {
    LAV_EACH (sentence, ontology->sentences)
        LAV_EACH (phrase, sentence->phrases)
            if (lav_says(phrase.said, LAV_RDF_TYPE)) return lav_is_mark(phrase.predicate, 'a');
    return !lav_is_ntriples(ontology);
}

const char *lav_spell_predicate(LavTextChange *change, const char *at, const char *iri) {
    return strcmp(iri, LAV_RDF_TYPE) == 0 && abbreviates_type(change->ontology) ? "a" : lav_spell_iri(change, at, iri);
}

/* Its first node, and then its own lines, of which the last still lacks its dot. */
static void write_list_as_triples(LavBuf *out, LavTextChange *change, const char *at, LavTexts members) {
    const char *line_end = lav_usual_line_end(change->ontology);
    uint32_t serial = (uint32_t)lav_hash(0, change->ontology->file->text);
    LAV_EACH (member, members) {
        const char *node = LAV_PHRASE(change->arena, "_:key%" PRIx32 "n%zu", serial, member_index + 1);
        lav_buf_printf(out, "%s .%s%s <" LAV_RDF "first> %s .%s%s <" LAV_RDF "rest> ", node, line_end, node,
                       lav_spell_iri(change, at, member), line_end, node);
    }
    lav_buf_puts(out, "<" LAV_RDF "nil>");
}

static void write_list(LavBuf *out, LavTextChange *change, const char *at, LavTexts members) {
    lav_buf_putc(out, '(');
    LAV_EACH (member, members) lav_buf_printf(out, " %s", lav_spell_iri(change, at, member));
    lav_buf_puts(out, " )");
}

const char *lav_spell_object(LavTextChange *change, const char *at, LavAssertion assertion) {
    if (assertion.object.type == LAV_TYPE_IRI) return lav_spell_iri(change, at, assertion.object.text.data);
    LavBuf text = {0};
    if (assertion.members.count) {
        (lav_is_ntriples(change->ontology) ? write_list_as_triples : write_list)(&text, change, at, assertion.members);
    } else {
        lav_term_write(&text, assertion.object);
    }
    return lav_or_empty(lav_buf_finish(&text, change->arena));
}

/* Declaring */

/* Where the heading's IRIs are aligned; 0 if they are not. */
static size_t iri_column(const LavOntology *ontology) {
    LAV_EACH (directive, ontology->directives)
        if (declares_prefix(directive) && lav_gap_before(directive.iri).length > 1)
            return lav_column_at(ontology, directive.iri->data);
    return 0;
}

static void write_declaration(LavBuf *out, const LavOntology *ontology, const LavDirective *model, LavPrefix prefix) {
    bool has_dot = !model || model->last != model->iri, is_tight = model && !lav_gap_before(model->last).length;
    size_t start = out->length;
    lav_buf_printf(out, "%s %s: ", has_dot ? "@prefix" : "PREFIX", prefix.name);
    for (size_t width = out->length - start; width < iri_column(ontology); width++) lav_buf_putc(out, ' ');
    lav_term_write(out, lav_iri(lav_str(prefix.iri)));
    if (has_dot) lav_buf_puts(out, is_tight ? "." : " .");
}

void lav_declare_prefixes(LavTextChange *change) {
    const LavOntology *ontology = change->ontology;
    const LavDirective *last = last_of_heading(ontology);
    const char *line_end = lav_usual_line_end(ontology), *at = ontology->file->text.data + ontology->file->text.length;
    if (!change->declared.count) return;
    if (last) at = lav_finishes_line(last->last) ? lav_line_finish(lav_end_of(last->last)) : lav_end_of(last->last);
    LavBuf text = {0};
    if (!last) lav_buf_puts(&text, lav_paragraph_break(change->arena, ontology));
    LAV_EACH (prefix, change->declared) {
        if (last) lav_buf_puts(&text, line_end);
        write_declaration(&text, ontology, last, prefix);
        if (!last) lav_buf_puts(&text, line_end);
    }
    /* Before whatever else goes there. */
    LavSplice splice = {at, at, lav_buf_finish(&text, change->arena), .order = 0};
    LAV_PUSH(change->arena, &change->splices, splice);
}
