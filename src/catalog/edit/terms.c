#include "catalog/edit/terms.h"

#include "source/text/utf8.h"

#define DATATYPE_PROPERTY LAV_OWL "DatatypeProperty"

static bool is_given(const char *text) {
    return text && *text;
}

/* Settings */

/* The one that is shown: the present name's before a former one's, and then by its language. */
static const LavStatement *shown_setting(const LavEditor *editor, const LavGraphEntry *entry, const char *predicate) {
    LavStatements all = lav_find_all(editor, entry->iri, predicate, NULL);
    const LavStatement *best = NULL;
    int highest = -1;
    LAV_EACH (statement, all) {
        const char *language = statement->object.language;
        int rank = 3 * lav_same_text(statement->subject, entry->iri) + (language ? lav_same_text(language, "en") : 2);
        if (rank <= highest || !lav_type_is_literal(statement->object.type)) continue;
        highest = rank;
        best = statement;
    }
    return best;
}

/* Those in other languages stay. A new one is in the language of the other terms'. */
static LavStatus set_text(LavEditor *editor, const LavGraphEntry *entry, const char *predicate, const char *text) {
    const LavStatement *present = text ? shown_setting(editor, entry, predicate) : NULL, *example = present;
    if (!is_given(text)) return present ? lav_retract(editor, (LavStatements){&present, 1, 1}) : LAV_OK;
    bool is_used = lav_find_one(editor, NULL, predicate, NULL) != NULL;
    LAV_EACH (other, editor->entries)
        if (is_used && !example) example = shown_setting(editor, other, predicate);
    const char *language = example ? example->object.language : NULL;
    LavTerm value = language ? lav_lang_string(lav_str(text), language) : lav_string(lav_str(text));
    if (present) return lav_restate(editor, present, value);
    return lav_affirm(editor, (LavAssertion){entry->iri, predicate, .object = value});
}

static LavStatements datatypes_of(const LavEditor *editor, const LavGraphEntry *feature) {
    LavStatements found = lav_find_all(editor, feature->iri, LAV_RANGE, NULL);
    LavStatements others = lav_find_all(editor, feature->iri, LAV_G_HAS_DATATYPE, NULL);
    LAV_EACH (statement, others) LAV_PUSH(editor->scratch, &found, statement);
    return found;
}

static bool is_datatype_property(const LavEditor *editor, const LavGraphEntry *feature) {
    return lav_find_one(editor, feature->iri, LAV_RDF_TYPE, DATATYPE_PROPERTY) != NULL;
}

static const LavStatement *other_datatype(const LavEditor *editor, const LavGraphEntry *feature, const char *datatype) {
    LavStatements stated = datatypes_of(editor, feature);
    bool is_string = lav_same_text(datatype, LAV_XSD "string");
    LAV_EACH (statement, stated)
        if (!lav_object_is(statement, datatype) && !(is_string && lav_object_is(statement, LAV_RDFS "Literal")))
            return statement;
    return NULL;
}

/* Only OWL says of a new feature that it is a string. */
static LavStatus set_datatype(LavEditor *editor, const LavGraphEntry *feature, const char *name, bool is_new) {
    const char *datatype;
    if (!*name) return lav_retract(editor, datatypes_of(editor, feature));
    LAV_TRY(lav_read_name(editor, name, LAV_XSD, &datatype));
    for (const LavStatement *other; (other = other_datatype(editor, feature, datatype));)
        LAV_TRY(lav_restate(editor, other, lav_node_term(datatype)));
    bool is_owl = is_datatype_property(editor, feature);
    if (datatypes_of(editor, feature).count || (lav_same_text(datatype, LAV_XSD "string") && !(is_new && is_owl)))
        return LAV_OK;
    bool is_mdm = !is_owl && lav_find_one(editor, NULL, LAV_G_HAS_DATATYPE, NULL);
    return lav_affirm(editor, lav_assertion(feature->iri, is_mdm ? LAV_G_HAS_DATATYPE : LAV_RANGE, datatype));
}

/* Restrictions and owl:Thing are no parents, and stay. */
static LavStatements unwanted_parents(const LavEditor *editor, const LavGraphEntry *concept, LavTexts wanted) {
    LavStatements all = lav_find_all(editor, concept->iri, LAV_SUBCLASS_OF, NULL), found = {0};
    LAV_EACH (statement, all) {
        const LavGraphEntry *parent = lav_entry_of(editor, lav_object(statement));
        if (parent && !lav_texts_have(wanted, lav_str(parent->iri))) LAV_PUSH(editor->scratch, &found, statement);
    }
    return found;
}

static LavStatus set_parents(LavEditor *editor, const LavGraphEntry *concept, const char *const *names) {
    LavTexts wanted = {0};
    for (LavGraphEntry *parent; *names; names++) {
        LAV_TRY(lav_find_entry(editor, LAV_EDIT_CONCEPT, *names, NULL, &parent));
        if (parent == concept) return lav_refuse_edit(editor, NULL, "%s can't be below itself", *names);
        LAV_PUSH(editor->scratch, &wanted, parent->iri);
    }
    LAV_EACH (parent, wanted) {
        if (lav_find_one(editor, concept->iri, LAV_SUBCLASS_OF, parent)) continue;
        LavStatements unwanted = unwanted_parents(editor, concept, wanted);
        LAV_TRY(unwanted.count ? lav_restate(editor, unwanted.items[0], lav_node_term(parent))
                               : lav_affirm(editor, lav_assertion(concept->iri, LAV_SUBCLASS_OF, parent)));
    }
    return lav_retract(editor, unwanted_parents(editor, concept, wanted));
}

static LavStatus apply_settings(LavEditor *editor, LavGraphEntry *entry, const LavEdit *edit) {
    if (is_given(edit->new_target)) LAV_TRY(lav_retarget(editor, entry, edit->new_target));
    if (edit->parents) LAV_TRY(set_parents(editor, entry, edit->parents));
    if (edit->datatype && entry->kind == LAV_EDIT_FEATURE)
        LAV_TRY(set_datatype(editor, entry, edit->datatype, edit->action == LAV_EDIT_ADD));
    if (edit->key == LAV_KEY_JOINED) LAV_TRY(lav_join_key(editor, entry));
    if (edit->key == LAV_KEY_LEFT && entry->concept) LAV_TRY(lav_leave_key(editor, entry, false));
    LAV_TRY(set_text(editor, entry, LAV_TERM("iri"), edit->iri_template));
    LAV_TRY(set_text(editor, entry, LAV_RDFS "label", edit->label));
    LAV_TRY(set_text(editor, entry, LAV_RDFS "comment", edit->comment));
    return is_given(edit->rename) ? lav_rename_entry(editor, entry, edit->rename) : LAV_OK;
}

/* Adding */

static LavStatus add_concept(LavEditor *editor, const LavEdit *edit, LavGraphEntry **out) {
    LavGraphEntry concept = {.kind = LAV_EDIT_CONCEPT};
    LAV_TRY(lav_name_new_entry(editor, edit->term, &concept));
    const LavOntology *home = lav_home_of_concepts(editor, concept.iri);
    const char *type = LAV_G_CONCEPT;
    for (size_t i = 0; home && i < home->file->statements.count; i++)
        if (lav_declares_concept(home->file->statements.items[i])) type = lav_object(home->file->statements.items[i]);
    if (!(*out = lav_add_entry(editor, concept))) return lav_fail_nomem(editor->err);
    return lav_affirm(editor, lav_assertion(concept.iri, LAV_RDF_TYPE, type));
}

static LavStatus add_feature(LavEditor *editor, const LavEdit *edit, LavGraphEntry **out) {
    LavGraphEntry *concept, feature = {.kind = LAV_EDIT_FEATURE};
    if (!is_given(edit->concept_name))
        return lav_fail(editor->err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the new feature %s needs a concept",
                        edit->term);
    LAV_TRY(lav_find_entry(editor, LAV_EDIT_CONCEPT, edit->concept_name, NULL, &concept));
    feature.concept = concept;
    LAV_TRY(lav_name_new_entry(editor, edit->term, &feature));
    if (!(*out = lav_add_entry(editor, feature))) return lav_fail_nomem(editor->err);
    if (lav_is_owl_class(editor, concept)) {
        LAV_TRY(lav_affirm(editor, lav_assertion(feature.iri, LAV_RDF_TYPE, DATATYPE_PROPERTY)));
        return lav_affirm(editor, lav_assertion(feature.iri, LAV_DOMAIN, concept->iri));
    }
    LAV_TRY(lav_affirm(editor, lav_assertion(concept->iri, LAV_G_HAS_FEATURE, feature.iri)));
    if (!lav_find_one(editor, NULL, LAV_RDF_TYPE, LAV_G_FEATURE)) return LAV_OK;
    return lav_affirm(editor, lav_assertion(feature.iri, LAV_RDF_TYPE, LAV_G_FEATURE));
}

/* Changing */

static LavStatus move_feature(LavEditor *editor, LavGraphEntry *feature, const LavGraphEntry *to, LavKeyChange key) {
    const char *from = feature->concept->iri;
    if (!key && lav_is_in_key(editor, feature))
        return lav_refuse_edit(editor, "Say whether it is to be in the key of the concept that it moves to.",
                               "%s is in the key of %s", lav_short_name(editor, feature->iri),
                               lav_short_name(editor, from));
    LAV_TRY(lav_leave_key(editor, feature, false));
    feature->concept = to;
    LAV_TRY(lav_redirect(editor, feature->iri, LAV_DOMAIN, from, to->iri));
    LavStatements listed = lav_find_all(editor, from, LAV_G_HAS_FEATURE, feature->iri);
    LAV_TRY(lav_retract(editor, listed));
    return listed.count ? lav_affirm(editor, lav_assertion(to->iri, LAV_G_HAS_FEATURE, feature->iri)) : LAV_OK;
}

static LavStatus find_term(LavEditor *editor, const LavEdit *edit, LavGraphEntry **out) {
    LavGraphEntry *concept = NULL;
    if (edit->kind == LAV_EDIT_RELATION) return lav_find_pair(editor, edit, out);
    if (is_given(edit->concept_name))
        LAV_TRY(lav_find_entry(editor, LAV_EDIT_CONCEPT, edit->concept_name, NULL, &concept));
    LAV_TRY(lav_find_entry(editor, edit->kind, edit->term, concept, out));
    if (!concept || (*out)->concept == concept) return LAV_OK;
    if (edit->action == LAV_EDIT_CHANGE) return move_feature(editor, *out, concept, edit->key);
    return lav_refuse_edit(editor, NULL, "%s is a feature of %s, and not of %s", edit->term,
                           lav_short_name(editor, (*out)->concept->iri), edit->concept_name);
}

/* The whole */

static LavStatus check_members(const LavEditor *editor, const LavEdit *edit) {
    enum { CONCEPT = 1 << LAV_EDIT_CONCEPT, FEATURE = 1 << LAV_EDIT_FEATURE, RELATION = 1 << LAV_EDIT_RELATION };
    const struct {
        const char *name, *text;
        unsigned kinds;
    } members[] = {{"name", edit->term, ~0U},
                   {"new name", edit->rename, ~0U},
                   {"label", edit->label, ~0U},
                   {"comment", edit->comment, ~0U},
                   {"concept", edit->concept_name, FEATURE | RELATION},
                   {"place in a key", edit->key == LAV_KEY_JOINED ? "yes" : NULL, FEATURE | RELATION},
                   {"target", edit->target, RELATION},
                   {"new target", edit->new_target, RELATION},
                   {"datatype", edit->datatype, FEATURE},
                   {"IRI template", edit->iri_template, CONCEPT},
                   {"parent", edit->parents ? *edit->parents : NULL, CONCEPT}};
    for (size_t i = 0; i < LAV_COUNT(members); i++) {
        if (!is_given(members[i].text)) continue;
        if (!(members[i].kinds & 1U << edit->kind))
            return lav_fail(editor->err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a %s has no %s", lav_kind_name(edit->kind),
                            members[i].name);
        if (!lav_is_utf8(lav_str(members[i].text)))
            return lav_fail(editor->err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the %s is not UTF-8", members[i].name);
    }
    return LAV_OK;
}

static bool has_settings(const LavEdit *edit) {
    return edit->rename || edit->new_target || edit->label || edit->comment || edit->datatype || edit->iri_template ||
           edit->key || edit->parents;
}

static LavStatus apply(LavEditor *editor, const LavEdit *edit) {
    static LavStatus (*const adders[])(LavEditor *, const LavEdit *, LavGraphEntry **) = {
        [LAV_EDIT_CONCEPT] = add_concept, [LAV_EDIT_FEATURE] = add_feature, [LAV_EDIT_RELATION] = lav_add_relation};
    static LavStatus (*const removers[])(LavEditor *, LavGraphEntry *) = {
        [LAV_EDIT_CONCEPT] = lav_remove_concept, [LAV_EDIT_FEATURE] = lav_purge, [LAV_EDIT_RELATION] = lav_remove_pair};
    LavGraphEntry *entry;
    if (edit->action > LAV_EDIT_REMOVE || edit->kind > LAV_EDIT_RELATION || edit->key > LAV_KEY_LEFT ||
        !is_given(edit->term))
        return lav_fail(editor->err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "an edit needs an action, a kind and a term");
    if (edit->action == LAV_EDIT_REMOVE && has_settings(edit))
        return lav_fail(editor->err, LAV_ERR_USAGE, LAV_NOWHERE,
                        "To remove only a label or the like, change the term, and give the empty text.",
                        "an edit that removes %s can't also change it", edit->term);
    LAV_TRY(check_members(editor, edit));
    LAV_TRY((edit->action == LAV_EDIT_ADD ? adders[edit->kind] : find_term)(editor, edit, &entry));
    return edit->action == LAV_EDIT_REMOVE ? removers[edit->kind](editor, entry) : apply_settings(editor, entry, edit);
}

/* Whatever went wrong without memory went wrong for that. */
LavStatus lav_editor_apply(LavEditor *editor, const LavEdit *edit) {
    LavStatus st = apply(editor, edit);
    bool lacked_memory = lav_arena_failed(editor->scratch) || lav_arena_failed(editor->arena);
    lav_arena_reset(editor->scratch);
    return lacked_memory && st != LAV_ERR_NOMEM ? lav_fail_nomem(editor->err) : st;
}
