/* What is behind LavRegister. Each row of a snapshot puts a record for each of its instances on one pile, so that all
 * that any release says of an instance comes together. The record's key is the instance's IRI, and the rest its facts.
 * Where there is no IRI to go by, the key is the facts that both releases would have, and the rest the IRI if any. */
#ifndef LAV_EVOLVE_RELEASE_REGISTER_H
#define LAV_EVOLVE_RELEASE_REGISTER_H

#include "align/side.h"
#include "evolve/release/instances.h"

/* A key's first byte. */
enum { LAV_BY_IRI = 'i', LAV_BY_FACTS = 'f' };

/* A feature or a relation that the new wrappers give to one concept. */
typedef struct {
    const char *iri;
    bool is_previous; /* the earlier release maps it too */
    bool is_replaced; /* by lav:replaces, so that a missing value overrides too */
    bool is_overridden;
} LavTrait;

enum { LAV_MOST_STRANGERS = 20000 }; /* on each side, so that aligning them takes bounded memory */

/* Instances whose keys the other release lacks, for the aligner. */
typedef struct {
    LavSide *side;
    LavTexts keys; /* by their numbers in the side; NULL unless the key is one feature */
} LavStrangers;

typedef struct {
    const char *least, *greatest;
} LavTimeSpan;

/* A concept that the new wrappers fill, together with those that share its key. */
typedef struct {
    const LavConcept *concept;
    LAV_VEC(LavTrait) traits;
    size_t key_trait, time_trait; /* its whole key, and a date in its key; or LAV_NONE */
    bool lacks_keys;              /* in a wrapper of either release */
    LavStrangers strangers[2];    /* these two are the earlier release's, and the new one's */
    LavTimeSpan periods[2];
    LavInstanceCounts counts;
} LavKind;

/* The origin of records: one instance of one wrapper, in one world. */
typedef struct {
    LavKind *kind;
    const LavInstance *instance;
    uint64_t generation;      /* of its snapshot */
    bool is_new, is_previous; /* it is in the file; in the earlier release */
    bool is_before;           /* its values are there before the release */
    bool existed, stays;      /* it makes its instances exist before; and, being older, afterwards */
} LavOrigin;

struct LavRegister {
    LavTrial *trial;
    LavReleaseChange *change;
    LavPile *pile;
    LAV_VEC(LavKind *) kinds;
    LAV_VEC(LavOrigin) origins;
};

/* A fact is packed as three texts: the bytes of its trait's number, its language and its value. */
typedef struct {
    uint32_t trait;
    LavStr language, value;
} LavPackedFact;

LavPackedFact lav_unpack_fact(LavStr *packed);

/* Once its instances are counted: warns if few keys match, and finds the strangers that are the same. */
LavStatus lav_judge_keys(LavRegister *instances, LavKind *kind, LavError **err);

#endif
