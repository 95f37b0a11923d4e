/* The map of a collection of tables: what is behind LavTableMap. */
#ifndef LAV_RELATE_RELATE_H
#define LAV_RELATE_RELATE_H

#include "table/table.h"

typedef struct {
    const char *name;
    const char *source; /* NULL unless it is a wrapper */
    bool is_outlier;
    float best; /* the highest score that any of its attributes has */
} LavRelatedTable;

typedef struct {
    const char *left, *right; /* attributes */
    float score;
} LavRelatedPair;

/* Between two tables that are duplicates, or have related attributes. */
typedef struct {
    size_t left, right; /* the left one comes first among the tables */
    bool are_duplicates;
    float mean;
    LAV_VEC(LavRelatedPair) pairs; /* in order of falling score */
} LavTie;

struct LavTableMap {
    LavArena *arena; /* owns it all */
    LAV_VEC(LavRelatedTable) tables;
    LAV_VEC(LavTie) ties; /* duplicates first, and then the stronger */
};

/* The mean of duplicates, and otherwise the best pair's score. */
static inline float lav_tie_strength(const LavTie *tie) {
    return tie->are_duplicates ? tie->mean : tie->pairs.items[0].score;
}

typedef struct {
    LavRelateOptions options; /* with their defaults filled in */
    const char *root;         /* of the workspace; "" for the user's cache, and NULL to store nothing */
    const LavMonitor *monitor;
    bool skips_unreadable; /* with a warning */
} LavRelateJob;

/* Where a table failed with `status`: leaves it out with a warning, unless all the work must end. Takes `faults`. */
LavStatus lav_leave_table_out(const LavTable *table, LavStatus status, LavError *faults, LavError **err);

/* Fills `*out`, in its arena. */
LavStatus lav_relate_tables(LavTable *const *tables, size_t count, const LavRelateJob *job, LavTableMap *out,
                            LavError **err);

#endif
