/* What the stages of an alignment share. docs/align.md tells the method. */
#ifndef LAV_ALIGN_ALIGNER_H
#define LAV_ALIGN_ALIGNER_H

#include <math.h>

#include "align/align.h"
#include "align/facts.h"
#include "base/map.h"
#include "base/parallel.h"

typedef enum { LAV_LEFT, LAV_RIGHT, LAV_HANDS } LavHand;

typedef enum { LAV_OPEN, LAV_KNOWN_SAME, LAV_KNOWN_DIFFERENT } LavKnown;

/* A likeness. */
#define LAV_ALIKE_THROUGHOUT 0.7F

/* A pair is obvious if its evidence is so many bits more than it takes to pick it out of all pairs; or if it is alike
 * throughout, and what is alike is that rare. */
#define LAV_OBVIOUS_MARGIN 8

/* What the facts of two instances say. */
typedef struct {
    float bits;         /* log2 of how much likelier they are if the two are the same */
    float likeness;     /* from 0 to 1: the mean similarity */
    float own_likeness; /* that of their values alone */
    float identifier;   /* the rarity of a value that both have, if its attribute is shown to be all but a key; or 0 */
    bool obvious;       /* alike throughout, and in more than chance could give among so many pairs */
    bool numbered;      /* the bits come from numbers, and few from anything else */
} LavVerdict;

/* A pair of instances that is looked at. */
typedef struct {
    uint32_t of[LAV_HANDS];
    LavVerdict verdict;
    float score;    /* the probability that they are the same, given their rivals too */
    float nearness; /* what the pair passes on along relations, as of the last round */
    uint8_t known;  /* a LavKnown */
    bool linked, was_linked;
} LavCandidate;

#define LAV_EVEN_ODDS 0.5F

/* Of duplicates that are all obvious, any one is right, so the one that is linked is no less than likely. */
static inline float lav_candidate_score(const LavCandidate *pair) {
    return pair->linked && pair->verdict.obvious && pair->score < LAV_EVEN_ODDS ? LAV_EVEN_ODDS : pair->score;
}

/* Similarity is measured in tenths, with one more level for values that are the same. */
enum { LAV_LEVEL_ALIKE = 10, LAV_LEVEL_SAME, LAV_LEVELS };

/* Two roles that agree where instances are the same. */
typedef struct {
    uint32_t roles[LAV_HANDS];
    float agreement;        /* from 0 to 1, beyond chance */
    float novelty;          /* from 0 to 1: less where a role agrees better with another, and would be heard twice */
    float share;            /* of its evidence for a pair that counts: less where it follows from other attributes */
    float bits[LAV_LEVELS]; /* the evidence at each level. At LAV_LEVEL_SAME, a value's rarity is still to be added */
    float usual_rarity;     /* of its values */
    float most_rarity;      /* that counts as evidence */
    float worth;            /* the mean evidence of a link */
} LavChannel;
typedef LAV_VEC(LavChannel) LavChannels;

/* By the left role, and then by the right. */
static inline int lav_compare_roles(const uint32_t a[LAV_HANDS], const uint32_t b[LAV_HANDS]) {
    LavHand hand = a[LAV_LEFT] != b[LAV_LEFT] ? LAV_LEFT : LAV_RIGHT;
    return LAV_COMPARE(a[hand], b[hand]);
}

/* What a round learns from the links that it starts with. */
typedef struct {
    LavArena *arena;
    LavChannels channels;     /* in order of their roles */
    uint32_t *first_channels; /* for each left role, and none after the last */
    LavMap kind_links;        /* how many links each two kinds have */
} LavLessons;

static inline LavChannels lav_channels_of(const LavLessons *lessons, uint32_t left_role) {
    const uint32_t *first = &lessons->first_channels[left_role];
    return first[0] == first[1]
               ? (LavChannels){0}
               : (LavChannels){.items = lessons->channels.items + first[0], .count = first[1] - first[0]};
}

typedef struct LavAligner {
    LavAlignSettings settings;
    LavSideFacts facts[LAV_HANDS];
    struct LavTwins *twins[LAV_HANDS];
    struct LavCopies *copies[LAV_HANDS];
    float *shingle_weights;           /* the squares of their inverse frequencies; NULL if values match by identity */
    LAV_VEC(LavCandidate) candidates; /* on the heap, in order of left and then right */
    uint32_t *runs;                   /* where each left instance's candidates begin, and none after the last */
    LavPairs links;                   /* on the heap, from the best down */
    LavLessons now, earlier;          /* of this round, and of the one before */
} LavAligner;

typedef struct {
    LavCandidate *items;
    size_t count;
} LavCandidateRun;

static inline LavCandidateRun lav_candidates_of(const LavAligner *aligner, uint32_t left) {
    return (LavCandidateRun){aligner->candidates.items + aligner->runs[left],
                             aligner->runs[left + 1] - aligner->runs[left]};
}

static inline uint32_t lav_kind_of(const LavAligner *aligner, const LavCandidate *pair, LavHand hand) {
    return aligner->facts[hand].kinds[pair->of[hand]];
}

/* How many instances are of the same kind as that end. */
static inline double lav_kind_size(const LavAligner *aligner, const LavCandidate *pair, LavHand hand) {
    return aligner->facts[hand].kind_sizes[lav_kind_of(aligner, pair, hand)];
}

/* The side that has more facts in its role, and so knows better what is rare. */
static inline LavHand lav_larger_hand(const LavAligner *aligner, const uint32_t roles[LAV_HANDS]) {
    return aligner->facts[LAV_LEFT].role_sizes[roles[LAV_LEFT]] >=
                   aligner->facts[LAV_RIGHT].role_sizes[roles[LAV_RIGHT]]
               ? LAV_LEFT
               : LAV_RIGHT;
}

/* What it takes to pick the pair out of all of its kinds. */
static inline float lav_pairs_in_bits(const LavAligner *aligner, const LavCandidate *pair) {
    return log2f((float)(lav_kind_size(aligner, pair, LAV_LEFT) * lav_kind_size(aligner, pair, LAV_RIGHT)));
}

/* Runs `loop` on the aligner's threads, and under its monitor. */
static inline LavStatus lav_aligner_run(const LavAligner *aligner, LavLoop loop, LavError **err) {
    loop.threads = aligner->settings.threads;
    loop.monitor = aligner->settings.monitor;
    return lav_parallel(&loop, err);
}

#endif
