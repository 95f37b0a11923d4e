/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_ALIGN_H
#define LAVISH_ALIGN_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** When two values count as alike. */
typedef enum {
    LAV_MATCH_BOTH = 0,
    LAV_MATCH_IDENTITY = 1, /**< if they are the same, but for case, accents, punctuation and a number's spelling */
    LAV_MATCH_SHINGLES = 2  /**< as far as they share runs of characters, of which the rare ones weigh more */
} LavMatching;

typedef struct {
    unsigned version;
    /** The columns that name the rows, which are otherwise numbered from 1. Two are one for each table, unless both
     * tables have both. This list and the next end with NULL, and an item may be several names with commas between. */
    const char *const *keys;
    const char *const *ignored; /**< columns, or properties by their IRIs or local names */
    bool many;                  /**< an instance may be in several pairs */
    double cutoff;              /**< the least score; by default 0.5, which is fitted to the data */
    LavMatching matching;
    unsigned iterations; /**< at most; by default until the pairs settle */
    uint64_t seed;
} LavAlignOptions;
#define LAV_ALIGN_OPTIONS_INIT                                                                                         \
    { .version = 1 }

/** What is the same in two tables. It holds their data, so the tables may be freed before it, but not their workspace.
 */
typedef struct LavTableAlignment LavTableAlignment;

typedef enum { LAV_ALIGNED_INSTANCES = 0, LAV_ALIGNED_ATTRIBUTES = 1, LAV_ALIGNED_CLASSES = 2 } LavAligned;

/** The instances are a table's rows, or the resources of RDF. `opts` may be NULL. The caller owns `*out`. */
LAV_API LavStatus lav_tables_align(LavTable *left, LavTable *right, const LavAlignOptions *opts,
                                   LavTableAlignment **out, LavError **err);
/** The columns are left, right and score, and the best come first. These rows and the next two may outlive it. */
LAV_API LavStatus lav_table_alignment_pairs(const LavTableAlignment *alignment, LavAligned what, LavRows **out,
                                            LavError **err);
/** The same as triples of owl:sameAs, owl:equivalentProperty or owl:inverseOf, or owl:equivalentClass. */
LAV_API LavStatus lav_table_alignment_graph(const LavTableAlignment *alignment, LavAligned what, LavRows **out,
                                            LavError **err);
/** A row for each two attributes that speak for or against a pair of instances, which are named as the pairs have them.
 * Without `right` it explains the best partners of `left`, and without both every pair. */
LAV_API LavStatus lav_table_alignment_explain(const LavTableAlignment *alignment, const char *left, const char *right,
                                              LavRows **out, LavError **err);
/** NULL is harmless. */
LAV_API void lav_table_alignment_free(LavTableAlignment *alignment);

#ifdef __cplusplus
}
#endif

#endif
