/* A drafted release, and its text: TriG for people to read and to edit. */
#ifndef LAV_EVOLVE_WRAP_DRAFT_H
#define LAV_EVOLVE_WRAP_DRAFT_H

#include "evolve/wrap/recipe.h"
#include "evolve/wrap/survey.h"

/* What was found for an attribute, whatever a steward makes of it. */
typedef struct {
    const char *feature, *reason; /* either may be NULL */
    double confidence;
} LavProposal;

typedef struct {
    const char *name;
    const char *feature; /* an IRI; may be NULL */
    LavRecipe recipe;
    LavTexts settings; /* any others, each as TriG */
    bool is_optional;
    bool is_doubtful;    /* so it is commented out */
    const char *comment; /* may be NULL */

    /* For a steward's choices */
    LavProposal proposal;
    LavTexts via;            /* the IRIs of the lav:via among its settings */
    bool is_spare;           /* it is only offered, and not written */
    bool is_changed;         /* they have given it another feature, or other steps */
    const char *offered_as;  /* its name before those choices; NULL if there are none */
    const char *former_name; /* of the previous release's attribute whose feature it was given; may be NULL */
} LavDraftedAttribute;

static inline bool lav_is_mapped(const LavDraftedAttribute *attribute) {
    return attribute->feature && !attribute->is_doubtful;
}

typedef struct {
    LavTexts concepts;
    LAV_VEC(LavChosenRelation) relations;
} LavContour;

typedef struct {
    const char *iri;
    const LavSiteSurvey *survey;
    LavTexts remarks;  /* sentences that go before it */
    LavTexts alarms;   /* what the user must look into, each a line of fact */
    LavTexts settings; /* besides its location, layout and paging, each as TriG */
    LAV_VEC(LavDraftedAttribute) attributes;
    LavTexts ignores;
    LavTexts notes;             /* sentences that go after its attributes */
    LavTexts graph;             /* the statements of its named graph, each as TriG */
    LavContour contour;         /* that a steward has drawn; may be empty */
    const LavWrapper *previous; /* may be NULL */
} LavDraftedWrapper;

typedef struct {
    LAV_VEC(LavDraftedWrapper) wrappers;
    LavPrefixes prefixes; /* that it may use */
} LavDraftedRelease;

/* Starts one with a name that no wrapper has, made of `stem` and the version. */
LavDraftedWrapper lav_draft_wrapper_start(const LavWrapJob *job, const char *namespace, const char *stem,
                                          const LavSiteSurvey *survey);
/* A name for a field's attribute that `taken` lacks. It is added there. */
const char *lav_draft_attribute_name(LavArena *arena, LavMap *taken, LavPathLanguage language, const char *path);
/* Whether an attribute reads it or a part of it, if only one in doubt. */
bool lav_draft_reads(const LavDraftedWrapper *wrapper, const LavSampledField *field);
/* Lists in lav:ignores the fields that no attribute reads, doubtful or not. */
void lav_draft_ignore_rest(LavArena *arena, LavDraftedWrapper *wrapper);
/* The previous wrapper's attributes whose features it does not fill. */
LavAttributes lav_draft_unfilled(LavArena *arena, const LavDraftedWrapper *wrapper);

/* As TriG has it. Never NULL. */
const char *lav_quoted(LavArena *arena, const char *text);
/* The attribute's settings, on one line and in brackets. Never NULL. */
const char *lav_draft_attribute_text(const LavWrapJob *job, const LavPrefixes *prefixes,
                                     const LavDraftedAttribute *attribute);
/* `body`, which is freed, after `title` as a comment and the prefixes that it uses. */
LavStr lav_draft_page(LavArena *arena, const char *title, const LavPrefixes *prefixes, LavBuf *body);
LavStr lav_draft_text(const LavWrapJob *job, const LavDraftedRelease *release);
/* `valid` are the wrappers that `text` gives; none if it has a fault. */
LavStr lav_draft_json(const LavWrapJob *job, const LavDraftedRelease *release, LavStr text, LavWrappers valid);

#endif
