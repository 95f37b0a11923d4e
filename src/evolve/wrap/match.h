/* Finding, for each attribute that is wanted, the recipe that gives it from the new documents.
 *
 * A teacher is a wrapper whose attributes are wanted. Its rows are paired with the sample's. Each field is then tried
 * for each attribute: as it is, with the attribute's own steps, and with steps that are invented from the pairs. Every
 * candidate is weighed in bits, and last the best are settled on, so that no field is taken twice. */
#ifndef LAV_EVOLVE_WRAP_MATCH_H
#define LAV_EVOLVE_WRAP_MATCH_H

#include "align/name.h"
#include "evolve/wrap/evidence.h"

enum {
    LAV_SCREENED_ROWS = 64, /* on which every recipe is tried, before the promising ones are on all */
    LAV_ENOUGH_PAIRS = 8    /* to speak against a recipe, or for an invented one */
};

/* Shares, of pairs or of values, and kinships of names */
#define LAV_SELDOM 0.2
#define LAV_FAIRLY 0.5
#define LAV_MOSTLY 0.8
#define LAV_SAME_NAME 0.9

#define LAV_SURE 2.0 /* the least odds, in bits, of an active mapping */

typedef struct LavCandidate LavCandidate;
typedef LAV_VEC(LavCandidate *) LavCandidates;

typedef enum { LAV_TEACHER_PREVIOUS, LAV_TEACHER_OLDER, LAV_TEACHER_FOREIGN } LavTeacherKind;

/* A part of a field's text, such as what is before its comma. */
typedef struct {
    const LavSampledField *field;
    const char *expr; /* over ?value */
    LavSeries texts;  /* of the screened rows */
} LavPiece;
typedef LAV_VEC(LavPiece) LavPieces;

typedef struct {
    LavTeacherKind kind;
    LavEarlierRows earlier; /* without a wrapper for features that none fills */
    LavPairing pairing;
    LavTrial trial;    /* in the pairing's order */
    LavPieces *pieces; /* of each field, the whole first; made on first use */
    bool doubts_keys;  /* the same keys seem to mean other things now */
} LavTeacher;

typedef struct {
    LavTeacher *teacher;
    const LavFeature *feature;     /* NULL for an attribute that only serves others */
    const LavAttribute *attribute; /* as it is written; NULL if the teacher has no wrapper */
    LavStatements about;           /* the attribute */
    const char *path;              /* the attribute's; may be NULL */
    LavKnownValues known;
    LAV_VEC(LavAttributeName) names;
    double *kinships; /* with each field, plus 1; 0 until it is asked for */
    bool is_key;

    LavCandidates candidates;
    bool has_become_list;
    const LavCandidate *best; /* of those that the pairs bear out; may be NULL */
    LavCandidate *chosen;     /* NULL if nothing is even likely */
    bool is_settled;          /* the choice is more than a suggestion, unless a doubt has come since */
} LavTarget;
typedef LAV_VEC(LavTarget *) LavTargets;

struct LavCandidate {
    LavTarget *target;
    LavRecipe recipe;
    const char *change; /* what the invented steps do, such as "times 100"; NULL if it has none */
    double cost;        /* of having invented them, in bits */
    double slack;       /* by which a number may differ from the earlier one for their rounding */
    size_t learnt;      /* pairs that went into the steps, and so prove nothing */
    bool needs_pairs;   /* the steps are a guess unless enough pairs bear them out */
    bool is_inherited;  /* it has the attribute's own steps */
    bool takes_part;    /* of its fields, whose rest may serve another */

    bool is_same_path;
    double kinship; /* of the names, from 0 to 1 */
    LavAgreement agreement;
    LavLikeness likeness;
    double odds;       /* in bits */
    double rank;       /* among candidates */
    const char *doubt; /* why it is not to be used unseen; may be NULL */
};

typedef struct {
    const LavWrapJob *job;
    LavArena *arena, *scratch; /* the second is for one trial */
    const LavSiteSurvey *survey;
    const LavSample *sample;
    LavSeries *texts;           /* of each field */
    const char **names;         /* of each field's attribute, if it needs one of its own */
    LavMap taken;               /* the attributes' names */
    const LavTeacher *previous; /* may be NULL */
    LavTargets targets;
    LavCandidates candidates; /* that are not settled yet */
    LavCandidates settled;    /* beyond doubt */
    bool tries_all;           /* a steward is choosing, so even a field that is taken or was there before may do */
} LavMatcher;

static inline LavType lav_target_type(const LavTarget *target) {
    return target->feature ? target->feature->datatype.type : LAV_TYPE_STRING;
}

static inline const LavRelation *lav_target_via(const LavTarget *target) {
    return target->attribute && target->attribute->instance ? target->attribute->instance->via : NULL;
}

/* Whether its choice is active in the draft. */
static inline bool lav_is_sure(const LavTarget *target) {
    return target->is_settled && !target->chosen->doubt;
}

/* Whether it would be, if it had no rivals. */
static inline bool lav_is_sound(const LavCandidate *c) {
    return !c->doubt && c->odds >= LAV_SURE;
}

static inline bool lav_has_enough_pairs(const LavCandidate *c) {
    return c->agreement.compared >= LAV_ENOUGH_PAIRS + c->learnt;
}

static inline size_t lav_screened_rows(const LavMatcher *m) {
    return m->sample->rows < LAV_SCREENED_ROWS ? m->sample->rows : LAV_SCREENED_ROWS;
}

static inline const LavSeries *lav_texts_of(const LavMatcher *m, const LavSampledField *field) {
    return &m->texts[LAV_INDEX_OF(m->sample->fields, field)];
}

/* match.c */

LavStatus lav_matcher_start(const LavWrapJob *job, LavSiteSurvey *survey, LavMatcher *out);
/* Fails for lack of memory or an interrupt, which the functions without a status pass over. */
LavStatus lav_matcher_status(const LavMatcher *m);
/* Adds the attributes of the previous release's wrapper, and settles them. */
LavStatus lav_match_previous(LavMatcher *m, const LavWrapper *wrapper);
/* Adds those of another's that `is_wanted`, with their candidates. */
LavStatus lav_match_wrapper(LavMatcher *m, const LavWrapper *wrapper, LavTeacherKind kind,
                            bool (*is_wanted)(const LavMatcher *m, const LavAttribute *attribute));
/* The same for a feature of which there are no values. */
LavStatus lav_match_feature(LavMatcher *m, const LavFeature *feature);
const char *lav_field_name(LavMatcher *m, const LavSampledField *field);

/* pairs.c */

/* Finds the targets' candidates under the pairing that they bear out best, or else under none. */
void lav_try_pairings(LavMatcher *m, LavTeacher *teacher, LavTargets targets);

/* candidates.c */

void lav_find_candidates(LavMatcher *m, LavTargets targets);
/* Adds the candidates of this one field. */
void lav_try_all_ways(LavMatcher *m, LavTarget *target, const LavSampledField *field);
/* Tries it, and keeps it if it is promising. Gives the share of the screened pairs in which it agrees. */
double lav_consider(LavMatcher *m, LavCandidate candidate);

/* relink.c */

/* The best way from the field to the feature, which a steward has linked. Its doubt is for that steward to hear. */
LavStatus lav_find_link(LavMatcher *m, const LavSampledField *field, const LavFeature *feature, LavTexts via,
                        LavCandidate *out);

/* inherit.c */

/* With the attribute's own steps, and no field. False if its expression reads an attribute that is not carried over. */
bool lav_inherit(LavMatcher *m, LavTarget *target, LavCandidate *out);
bool lav_reads_attributes(LavArena *arena, const LavAttribute *attribute);
/* The previous release's attribute of this name, if it is carried over; else NULL. */
const LavTarget *lav_sure_target(const LavMatcher *m, const char *name);
/* `expr` with `replacement` for each ?variable. Never NULL. */
const char *lav_replace_variable(LavArena *arena, const char *expr, const char *variable, const char *replacement);

/* The inventors. Each gives what it finds to lav_consider(). */

void lav_invent_factor(LavMatcher *m, LavCandidate base);
void lav_invent_coding(LavMatcher *m, LavCandidate base);
void lav_invent_dates(LavMatcher *m, LavCandidate base);
void lav_invent_spellings(LavMatcher *m, LavCandidate base);
/* True if the field is a list in one cell, and so no merge of several attributes. */
bool lav_invent_list(LavMatcher *m, LavCandidate base);
void lav_invent_parts(LavMatcher *m, LavCandidate base);
void lav_invent_joining(LavMatcher *m, LavTarget *target);
const LavPieces *lav_pieces_of(LavMatcher *m, LavTeacher *teacher, size_t field);
bool lav_was_a_value(const LavTarget *target, LavStr text);

/* kinship.c */

void lav_name_target(LavMatcher *m, LavTarget *target);
/* From 0 to 1. */
double lav_kinship(LavMatcher *m, LavTarget *target, const LavSampledField *field);
/* Makes that 1. */
void lav_vouch_for(LavMatcher *m, LavTarget *target, const LavSampledField *field);
/* Sets its `kinship` and `is_same_path`. */
void lav_compare_names(LavMatcher *m, LavCandidate *candidate);
/* Whether the previous release's documents had it too. */
bool lav_was_there(const LavMatcher *m, const LavSampledField *field);

/* weigh.c */

/* Sets its odds and its rank. */
void lav_weigh(const LavMatcher *m, LavCandidate *candidate, const LavSeries *series);
/* Of the pairs that its steps were not learnt from, those that agree. */
double lav_proven_share(const LavCandidate *candidate);
/* Whether the pairs alone make its case. */
bool lav_is_borne_out(const LavCandidate *candidate);

/* doubts.c, misses.c and traits.c. A doubt is a reason, or NULL. */

const char *lav_doubt(const LavMatcher *m, const LavCandidate *candidate, const LavSeries *series);
const char *lav_pattern_of_misses(const LavMatcher *m, const LavCandidate *candidate, const LavSeries *series);
const char *lav_doubt_by_baseline(const LavMatcher *m, const LavTarget *target, const LavSeries *series);
/* Doubts those that rest on the pairs, but miss in more of them than updates would explain. */
void lav_doubt_misses(LavMatcher *m);
/* The one value that its field has where there was none, and nowhere else; or no text. */
LavStr lav_new_word_for_nothing(const LavCandidate *candidate);

/* settle.c */

/* Gives each target that has none its choice among the candidates. */
void lav_settle(LavMatcher *m);
bool lav_is_taken(const LavMatcher *m, const LavSampledField *field);
/* Whether the two fill one feature of one instance. */
bool lav_same_slot(const LavTarget *a, const LavTarget *b);

/* explain.c */

/* In the target's choice: from 0.01 to 0.99. */
double lav_confidence(const LavTarget *target);
/* What has changed, and why. These two are never NULL. */
const char *lav_explain_choice(const LavMatcher *m, const LavTarget *target);
const char *lav_explain_link(const LavMatcher *m, const LavCandidate *chosen);

#endif
