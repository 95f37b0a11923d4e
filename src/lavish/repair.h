/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_REPAIR_H
#define LAVISH_REPAIR_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A table in memory, and the right values of those of its cells that seem wrong. It needs none of the tables that it
 * was made from. Free it after its rows. */
typedef struct LavRepair LavRepair;

typedef struct {
    unsigned version;
    LavTable *const *references; /**< trusted tables, each of which shares some columns with the table */
    size_t reference_count;
    const char *rules;  /**< the path of a file of rules; may be NULL */
    LavTable *examples; /**< corrected rows, or cells as lav_repair_changes() lists them; may be NULL */
} LavRepairOptions;
#define LAV_REPAIR_OPTIONS_INIT                                                                                        \
    { .version = 1 }

/** Reads the tables, learns rules and finds the changes. No table is modified. `opts` may be NULL. */
LAV_API LavStatus lav_repair_new(LavTable *table, const LavRepairOptions *opts, LavRepair **out, LavError **err);
/** The table with the changes made: the same rows and columns, in the same order. */
LAV_API LavStatus lav_repair_rows(const LavRepair *repair, LavRows **out, LavError **err);
/** A row for each changed cell: row (from 1), column, before, after, rule and confidence. */
LAV_API LavStatus lav_repair_changes(const LavRepair *repair, LavRows **out, LavError **err);
LAV_API uint64_t lav_repair_change_count(const LavRepair *repair);
/** The rules that were used, given and learnt, as the text of a file of rules. It lasts as long as `repair`. */
LAV_API const char *lav_repair_rules(const LavRepair *repair);
LAV_API void lav_repair_free(LavRepair *repair);

#ifdef __cplusplus
}
#endif

#endif
