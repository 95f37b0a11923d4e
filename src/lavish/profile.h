/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_PROFILE_H
#define LAVISH_PROFILE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What the attributes of some tables hold. It needs neither them nor their workspace, and threads may share it. */
typedef struct LavProfile LavProfile;

typedef struct {
    unsigned version;
    uint64_t seed; /**< only signatures of one seed can be compared */
} LavProfileOptions;
#define LAV_PROFILE_OPTIONS_INIT                                                                                       \
    { .version = 1 }

/** What a row stands for. Later versions may add columns at the end. */
typedef enum {
    LAV_PROFILE_ATTRIBUTES = 0,
    LAV_PROFILE_VALUES = 1,    /**< an attribute's frequent value */
    LAV_PROFILE_PATTERNS = 2,  /**< an attribute's frequent pattern */
    LAV_PROFILE_QUANTILES = 3, /**< an attribute's percentile */
    LAV_PROFILE_KEYS = 4,      /**< a candidate key */
    LAV_PROFILE_SIGNATURES = 5 /**< the MinHash signature of an attribute's values, or of their shingles */
} LavProfileView;

/** Reads each table once, in bounded memory. A wrapper's profile is also put in its workspace's catalog, unless the
 * table has a limit. */
LAV_API LavStatus lav_profile_new(LavTable *const *tables, size_t count, const LavProfileOptions *opts,
                                  LavProfile **out, LavError **err);
LAV_API LavStatus lav_profile_rows(const LavProfile *profile, LavProfileView view, LavRows **out, LavError **err);
/** For people: a line for each attribute, with a small histogram. */
LAV_API LavStatus lav_profile_describe(const LavProfile *profile, FILE *out, LavError **err);
LAV_API void lav_profile_free(LavProfile *profile);

typedef struct {
    unsigned version;
    const char *const *columns; /**< each is a column, or several with commas between */
    size_t column_count;
    /** A group with fewer rows is under-represented. By default, one with less than half of an equal share is. */
    uint64_t at_least;
    bool missing; /**< a row for each group and each attribute that has gaps, not just for each group */
} LavGroupOptions;
#define LAV_GROUP_OPTIONS_INIT                                                                                         \
    { .version = 1 }

/** Counts each table's rows and missing values by each of the columns, and by each combination of them. */
LAV_API LavStatus lav_profile_groups(LavTable *const *tables, size_t count, const LavGroupOptions *opts, LavRows **out,
                                     LavError **err);

#ifdef __cplusplus
}
#endif

#endif
