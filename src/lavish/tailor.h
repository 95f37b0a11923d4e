/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_TAILOR_H
#define LAVISH_TAILOR_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Sources that charge for each random row, and how many rows of each group are wanted of them. It holds their rows in
 * memory, and needs neither them nor their workspace's files. Free it before that workspace, and after its rows. */
typedef struct LavTailor LavTailor;

typedef struct {
    LavTable *table;  /**< NULL with a walk */
    const char *name; /**< with a walk: a source of its workspace, or a wrapper */
    double cost;      /**< of one row; by default 1 */
    bool is_free;
} LavTailorSource;

typedef struct {
    /** Its value; with several columns, their values as a line of CSV. "*" is each group that has no want of its own.
     */
    const char *group;
    uint64_t rows;
} LavWant;

typedef enum {
    LAV_STRATEGY_AUTO = 0,    /**< the cheaper of the next two; the second where the counts are large */
    LAV_STRATEGY_OPTIMAL = 1, /**< by dynamic programming */
    LAV_STRATEGY_COUPON = 2,  /**< the rarest group first, from its cheapest source */
    LAV_STRATEGY_UCB = 3,     /**< this and the rest use nothing but the rows that they have drawn */
    LAV_STRATEGY_EPSILON = 4,
    LAV_STRATEGY_RANDOM = 5
} LavStrategy;

typedef struct {
    unsigned version;
    const LavTailorSource *sources; /**< with a walk, by default those that describe its first concept */
    size_t source_count;
    LavQuery *walk;        /**< a source then has the rows of its answer whose first instance it describes */
    const char *const *by; /**< each is a column, or several with commas between */
    size_t by_count;
    const LavWant *wants;
    size_t want_count;
    LavStrategy strategy;
    double budget; /**< the most that one drawing may cost; by default there is no limit */
} LavTailorOptions;
#define LAV_TAILOR_OPTIONS_INIT                                                                                        \
    { .version = 1 }

/** Reads the sources. It is an error if they have too few different rows of a group. */
LAV_API LavStatus lav_tailor_new(const LavTailorOptions *opts, LavTailor **out, LavError **err);
/** The policy: for what is still needed, the source to draw from and the cost to expect. The first row is the start. */
LAV_API LavStatus lav_tailor_plan(LavTailor *tailor, LavRows **out, LavError **err);
/** Draws until each group has its count, or the budget is spent. `*out` has the rows that were kept, and a
 * lav_rows_datasheet(). Each call starts afresh. */
LAV_API LavStatus lav_tailor_draw(LavTailor *tailor, uint64_t seed, LavRows **out, LavError **err);
/** What the last drawing cost, against what was expected: a row for each source, and one for all. */
LAV_API LavStatus lav_tailor_costs(LavTailor *tailor, LavRows **out, LavError **err);
/** Fails, and names the groups that lack rows, if the budget cut the last drawing short. */
LAV_API LavStatus lav_tailor_check(LavTailor *tailor, LavError **err);
LAV_API void lav_tailor_free(LavTailor *tailor);

#ifdef __cplusplus
}
#endif

#endif
