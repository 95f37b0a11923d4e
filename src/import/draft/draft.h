/* The global graph and wrappers that say what a mapping says, before they are written.
 *
 * Each way of identifying nodes, with each set of classes, is a concept. The references of its template are its key.
 * A literal, or an IRI that is taken as it is, is a feature; any other object is another concept, behind a relation. */
#ifndef LAV_IMPORT_DRAFT_DRAFT_H
#define LAV_IMPORT_DRAFT_DRAFT_H

#include "base/identifier.h"
#include "catalog/model.h"
#include "import/mapping.h"

typedef struct LavDraftConcept LavDraftConcept;
typedef struct LavDraftWrapper LavDraftWrapper;

typedef struct {
    LavWhere where;     /* in the mapping */
    LavTexts as;        /* its IRIs in the virtual graph */
    const char *wanted; /* as a local name, should it need one of its own */
    const char *iri;    /* in the global graph */
    LavTerm label, comment;
} LavDraftTerm;

typedef enum { LAV_DRAFT_KEY, LAV_DRAFT_FEATURE, LAV_DRAFT_RELATION } LavDraftRole;

typedef struct {
    LavDraftTerm term;
    LavDraftRole role;
    const char *range;       /* of a feature; NULL for xsd:string */
    LavDraftConcept *target; /* of a relation */
} LavDraftMember;
typedef LAV_VEC(LavDraftMember *) LavDraftMembers;

struct LavDraftConcept {
    LavDraftTerm term;
    const LavTermMap *identity;
    LavDraftConcept *parent; /* the one with the same identity and no class, which then has the key; may be NULL */
    bool has_children;
    LavDraftMembers key; /* one for each gap of `template` */
    LavTexts template;   /* the texts around the gaps */
    LavEscape escape;
    LavDraftMembers members; /* the key's too */
};

typedef struct LavDraftAttribute {
    const char *name;
    LavWhere where;
    const LavReference *reference; /* NULL if it is computed */
    const char *expr;
    const LavDraftMember *feature; /* may be NULL */
    LavDraftMembers via;
    const char *language, *datatype; /* as lav:lang and lav:datatype have them; may be NULL */
    bool is_text;                    /* a join or a tag counts on its final value being its text */
} LavDraftAttribute;

typedef struct {
    LavWhere where;
    const LavDraftMember *relation;
    LAV_VEC(const LavDraftWrapper *) parents;
    LavTexts on; /* the names of attributes: a child's, its parent's, and so on */
} LavDraftJoin;

struct LavDraftWrapper {
    const LavTriplesMap *map;
    LavDraftConcept *concept;
    const char *source, *iri;
    LAV_VEC(LavDraftAttribute *) attributes;
    LAV_VEC(LavDraftJoin *) joins;
    bool needs_key, needs_base;
    LAV_VEC(const LavReference *) guesses; /* whose types were told from their values */
    LavMap names;
    LavDraftMembers relations; /* those that it fills */
};

typedef struct {
    LavArena *arena;
    LavMapping *mapping;
    LAV_VEC(LavDraftConcept *) concepts;
    LAV_VEC(LavDraftWrapper *) wrappers;
    LavPrefixes prefixes;
} LavDraft;

/* The stages, in order. One that runs out of memory marks the arena, and no other may follow it. */
void lav_draft_concepts(LavDraft *draft);
void lav_draft_wrappers(LavDraft *draft);
/* Takes labels and comments from the ontology, and `*summary` says what else it has. */
LavStatus lav_draft_annotate(LavDraft *draft, const char *ontology, const LavMonitor *monitor, const char **summary,
                             LavError **err);
/* Gives each term an IRI, which unless it is the mapping's is in `namespace`, and each wrapper a source. No name or
 * prefix clashes with those of `workspace`, which may be NULL, apart from what the file `replaced` put there. */
void lav_draft_names(LavDraft *draft, const char *name, const char *namespace, const LavModel *workspace,
                     const char *replaced);

/* What the stages share */

/* The concept of the nodes that `identity` makes, with exactly these classes. NULL if there is none. */
LavDraftConcept *lav_draft_concept(const LavDraft *draft, const LavTermMap *identity, LavTexts classes);
/* NULL if the map has none of its own. */
LavDraftWrapper *lav_draft_wrapper(const LavDraft *draft, const LavTriplesMap *map);
LavDraftMember *lav_draft_add_member(const LavDraft *draft, LavDraftConcept *concept, LavDraftMember member);
/* Whether the nodes are spelt by an expression, and their key is the whole text, because no template can say it. */
bool lav_identity_is_computed(const LavTermMap *identity);
/* Whether the map's blank nodes are made in its one child's wrapper, since only there are they the same nodes. */
bool lav_map_is_nested(const LavMapping *mapping, const LavTriplesMap *map);

const char *lav_reference_name(LavArena *arena, const LavReference *reference);
const char *lav_map_name(LavArena *arena, const LavTriplesMap *map);

#endif
