/* A concept's key, which is an owl:hasKey list, or its features below sc:identifier, or both. */
#include "catalog/edit/terms.h"

#define HAS_KEY LAV_OWL "hasKey"

/* The rdf:first statements of a list, whose nodes are all in one file. */
static LavStatements members_of(const LavEditor *editor, const LavStatement *head) {
    LavGraph graph = {0};
    LavStatements members = {0};
    LAV_EACH (statement, head->file->statements)
        if (lav_is_blank(statement->subject)) lav_graph_add(editor->scratch, &graph, statement);
    lav_graph_list(editor->scratch, &graph, head, &members);
    return members;
}

static const LavStatement *listed(const LavEditor *editor, LavStatements members, const LavGraphEntry *wanted) {
    LAV_EACH (member, members)
        if (lav_same_text(lav_present_name(editor, lav_object(member)), wanted->iri)) return member;
    return NULL;
}

/* The next list of `concept`, or with NULL of any, that has the member or that lacks it. */
static const LavStatement *find_list(const LavEditor *editor, const LavGraphEntry *concept, const LavGraphEntry *member,
                                     bool having) {
    LavStatements heads = lav_find_all(editor, concept ? concept->iri : NULL, HAS_KEY, NULL);
    LAV_EACH (head, heads) {
        LavStatements members = members_of(editor, head);
        if (members.count && (listed(editor, members, member) != NULL) == having) return head;
    }
    return NULL;
}

/* The statements that make identifiers of the concept's features. */
static LavStatements identifiers_of(const LavEditor *editor, const LavGraphEntry *concept) {
    LavStatements all = lav_find_all(editor, NULL, NULL, LAV_IDENTIFIER), found = {0};
    LAV_EACH (statement, all) {
        const LavGraphEntry *feature = lav_entry_of(editor, statement->subject);
        bool is_below = lav_says(statement, LAV_SUBCLASS_OF) || lav_says(statement, LAV_RDFS "subPropertyOf");
        if (is_below && feature && feature->concept == concept) LAV_PUSH(editor->scratch, &found, statement);
    }
    return found;
}

static LavStatements identifying(const LavEditor *editor, const LavGraphEntry *member) {
    LavStatements all = identifiers_of(editor, member->concept), found = {0};
    LAV_EACH (statement, all)
        if (lav_entry_of(editor, statement->subject) == member) LAV_PUSH(editor->scratch, &found, statement);
    return found;
}

bool lav_is_in_key(const LavEditor *editor, const LavGraphEntry *member) {
    return identifying(editor, member).count || find_list(editor, member->concept, member, true);
}

/* Lists */

static bool is_in_brackets(const LavStatement *head) {
    return lav_str_is(head->token, "(");
}

/* For a list that is spelt out in rdf:first and rdf:rest. Either of the last two may be NULL. */
static LavStatus write_anew(LavEditor *editor, const LavStatement *head, const LavStatement *without,
                            const char *with) {
    LavAssertion assertion = {lav_present_name(editor, head->subject), .predicate = HAS_KEY};
    LavStatements members = members_of(editor, head);
    LAV_EACH (member, members)
        if (member != without) LAV_PUSH(editor->scratch, &assertion.members, lav_object(member));
    if (with) LAV_PUSH(editor->scratch, &assertion.members, with);
    LAV_TRY(lav_retract(editor, (LavStatements){&head, 1, 1}));
    return assertion.members.count ? lav_affirm(editor, assertion) : LAV_OK;
}

static LavStatus add_to_list(LavEditor *editor, const LavStatement *head, const LavGraphEntry *member) {
    if (!is_in_brackets(head)) return write_anew(editor, head, NULL, member->iri);
    LavStatements members = members_of(editor, head);
    LavTextChange change;
    LAV_TRY(lav_change_at(editor, head, &change));
    LAV_TRY(lav_arena_status(editor->scratch, editor->err));
    lav_insert_member(&change, members.items[members.count - 1], member->iri);
    return lav_change_apply(&change, editor->err);
}

static LavStatus take_from_list(LavEditor *editor, const LavStatement *head, const LavGraphEntry *member) {
    LavStatements members = members_of(editor, head);
    const LavStatement *unwanted = listed(editor, members, member);
    LavTextChange change;
    LAV_TRY(lav_arena_status(editor->scratch, editor->err));
    if (!is_in_brackets(head) || members.count == 1) return write_anew(editor, head, unwanted, NULL);
    LAV_TRY(lav_change_at(editor, head, &change));
    lav_erase_member(&change, unwanted);
    return lav_change_apply(&change, editor->err);
}

/* The whole */

/* Only a list can hold a relation, so it takes the place of the identifiers. */
static LavStatus make_list(LavEditor *editor, const LavGraphEntry *member, LavStatements identifiers) {
    LavAssertion assertion = {member->concept->iri, .predicate = HAS_KEY};
    LAV_EACH (statement, identifiers)
        lav_texts_add_new(editor->scratch, &assertion.members, lav_present_name(editor, statement->subject));
    LAV_PUSH(editor->scratch, &assertion.members, member->iri);
    LAV_TRY(lav_retract(editor, identifiers));
    return lav_find_one(editor, assertion.subject, HAS_KEY, NULL) ? LAV_OK : lav_affirm(editor, assertion);
}

static bool prefers_lists(const LavEditor *editor, const LavGraphEntry *concept) {
    if (lav_find_one(editor, NULL, NULL, LAV_IDENTIFIER)) return lav_find_one(editor, concept->iri, HAS_KEY, NULL);
    return lav_find_one(editor, NULL, HAS_KEY, NULL) || lav_is_owl_class(editor, concept);
}

LavStatus lav_join_key(LavEditor *editor, const LavGraphEntry *member) {
    if (lav_is_in_key(editor, member)) return LAV_OK;
    for (const LavStatement *head; (head = find_list(editor, member->concept, member, false));)
        LAV_TRY(add_to_list(editor, head, member));
    LavStatements identifiers = identifiers_of(editor, member->concept);
    if (member->kind == LAV_EDIT_RELATION || (!identifiers.count && prefers_lists(editor, member->concept)))
        return make_list(editor, member, identifiers);
    bool is_property = lav_find_one(editor, NULL, LAV_RDFS "subPropertyOf", LAV_IDENTIFIER);
    return lav_affirm(
        editor, lav_assertion(member->iri, is_property ? LAV_RDFS "subPropertyOf" : LAV_SUBCLASS_OF, LAV_IDENTIFIER));
}

LavStatus lav_leave_key(LavEditor *editor, const LavGraphEntry *member, bool everywhere) {
    for (const LavStatement *head; (head = find_list(editor, everywhere ? NULL : member->concept, member, true));)
        LAV_TRY(take_from_list(editor, head, member));
    return lav_retract(editor, identifying(editor, member));
}
