/* Taking terms out of the global graph, and leaving the others as they were. */
#include "catalog/edit/terms.h"

/* The object of lav:as is another term's name in answers, which needs no term of its own. */
static bool names(const LavEditor *editor, const LavStatement *statement, const LavGraphEntry *entry) {
    if (lav_entry_of(editor, statement->subject) == entry || lav_entry_of(editor, statement->predicate) == entry)
        return true;
    return statement->object.type == LAV_TYPE_IRI && !lav_says(statement, LAV_TERM("as")) &&
           lav_entry_of(editor, lav_object(statement)) == entry;
}

static LavStatements naming(const LavEditor *editor, const LavGraphEntry *entry, bool in_axioms) {
    LavStatements all = lav_find_all(editor, NULL, NULL, NULL), found = {0};
    LAV_EACH (statement, all)
        if (lav_is_blank(statement->subject) == in_axioms && names(editor, statement, entry))
            LAV_PUSH(editor->scratch, &found, statement);
    return found;
}

/* An axiom in a blank node would mean something else without the term, so it is for its author to mend. */
LavStatus lav_purge(LavEditor *editor, LavGraphEntry *entry) {
    if (entry->concept) LAV_TRY(lav_leave_key(editor, entry, true));
    LAV_TRY(lav_retract(editor, naming(editor, entry, false)));
    LavStatements left = naming(editor, entry, true);
    if (left.count)
        lav_warn(editor->monitor, LAV_ERR_MAPPING, left.items[0]->where,
                 "It has no effect. Mend it by hand if you like.", "an axiom still names %s",
                 lav_short_name(editor, entry->iri));
    lav_drop_entry(editor, entry);
    return LAV_OK;
}

/* Those right above it, or right below. */
static LavTexts next_to(const LavEditor *editor, const LavGraphEntry *concept, bool above) {
    LavStatements all = lav_find_all(editor, above ? concept->iri : NULL, LAV_SUBCLASS_OF, above ? NULL : concept->iri);
    LavTexts found = {0};
    LAV_EACH (statement, all) {
        const LavGraphEntry *other = lav_entry_of(editor, above ? lav_object(statement) : statement->subject);
        if (other && other != concept) lav_texts_add_new(editor->scratch, &found, other->iri);
    }
    return found;
}

/* So that they keep what they inherit from further up. */
static LavStatus lift_children(LavEditor *editor, const LavGraphEntry *concept) {
    LavTexts parents = next_to(editor, concept, true), children = next_to(editor, concept, false);
    LAV_EACH (child, children) {
        LAV_EACH (parent, parents) {
            if (lav_find_one(editor, child, LAV_SUBCLASS_OF, parent)) continue;
            const LavStatement *old = lav_find_one(editor, child, LAV_SUBCLASS_OF, concept->iri);
            LAV_TRY(old ? lav_restate(editor, old, lav_node_term(parent))
                        : lav_affirm(editor, lav_assertion(child, LAV_SUBCLASS_OF, parent)));
        }
    }
    return LAV_OK;
}

LavStatus lav_remove_concept(LavEditor *editor, LavGraphEntry *concept) {
    LAV_TRY(lift_children(editor, concept));
    /* First, or its own restrictions would be said to go on naming its features. */
    LAV_TRY(lav_retract(editor, lav_find_all(editor, concept->iri, LAV_SUBCLASS_OF, NULL)));
    LAV_EACH (entry, editor->entries) {
        if (entry->is_gone || (entry->concept != concept && entry->target != concept)) continue;
        LAV_TRY(entry->target ? lav_remove_pair(editor, entry) : lav_purge(editor, entry));
        lav_arena_reset(editor->scratch); /* which holds each text so far */
    }
    return lav_purge(editor, concept);
}
