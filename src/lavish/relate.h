/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_RELATE_H
#define LAVISH_RELATE_H

#include "../lavish.h"
#include "align.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Which tables of a collection are duplicates, which have related attributes, and which are outliers. */
typedef struct LavTableMap LavTableMap;

/** Scores are from 0 to 1. */
typedef struct {
    unsigned version;
    double related;   /**< the least score of related attributes; by default 0.5 */
    double duplicate; /**< the least mean score over all attributes of duplicates; by default 0.75 */
    double prefilter; /**< how similar two profiles must be for their samples to be aligned; by default 0.5 */
    uint32_t sample;  /**< the most rows of a table that are aligned; by default 1000 */
    LavMatching matching;
    unsigned iterations; /**< of the aligner, at most; by default until nothing changes */
    uint64_t seed;
    bool
        with_stored; /**< the tables are also compared with the files of earlier calls, as far as those are unchanged */
    bool no_store;   /**< nothing is taken from the cache, or kept there */
} LavRelateOptions;
#define LAV_RELATE_OPTIONS_INIT                                                                                        \
    { .version = 1 }

/** Profiles, samples and comparisons are kept in the workspace's cache, or the user's if it only stands in for one, and
 * are not made again while their tables stay the same. With a NULL `workspace` nothing is kept. */
LAV_API LavStatus lav_relate(LavWorkspace *workspace, LavTable *const *tables, size_t count,
                             const LavRelateOptions *opts, LavTableMap **out, LavError **err);
/** The same for the wrappers of each source's newest release, or of all. One that can't be read is left out, with a
 * warning. */
LAV_API LavStatus lav_relate_wrappers(LavWorkspace *workspace, bool all_releases, const LavRelateOptions *opts,
                                      LavTableMap **out, LavError **err);
/** The columns are kind, left, left_attribute, right, right_attribute and score. */
LAV_API LavStatus lav_table_map_rows(const LavTableMap *map, LavRows **out, LavError **err);
LAV_API LavStatus lav_table_map_write(const LavTableMap *map, LavSyntax syntax, FILE *out, LavError **err);
/** Writes a JSON object with the tables, and the ties between them. */
LAV_API LavStatus lav_table_map_write_json(const LavTableMap *map, FILE *out, LavError **err);
/** Writes a graph of the tables, as SVG. */
LAV_API LavStatus lav_table_map_draw(const LavTableMap *map, FILE *out, LavError **err);
LAV_API void lav_table_map_free(LavTableMap *map);

#ifdef __cplusplus
}
#endif

#endif
