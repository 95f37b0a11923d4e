/* Part of lavish.h, which is the header to include.
 *
 * A lake is a folder of data files, with an index over the tables in them. A table's name is its file's path in the
 * lake, then /MEMBER if that is an archive, and #RECORDS if it has several tables. */
#ifndef LAVISH_LAKE_H
#define LAVISH_LAKE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** In what follows `workspace` may be NULL, but then nobody hears the warnings, and there are no concepts. */

typedef struct {
    unsigned version;
    const char *home; /**< the folder to keep the index in; by default .lavish in the lake */
    uint64_t
        most_values; /**< the distinct values of a table past which its largest columns are cut; by default as before */
    bool afresh;     /**< every file is read, changed or not */
} LavIndexOptions;
#define LAV_INDEX_OPTIONS_INIT                                                                                         \
    { .version = 1 }

/** Makes the index of `folder`, or brings it up to date. After a failure it is as it was. `*out` has a row for whatever
 * is not indexed as it stands: table, status (skipped, partial or untidy) and reason. A note sums up the rest. */
LAV_API LavStatus lav_lake_index(LavWorkspace *workspace, const char *folder, const LavIndexOptions *opts,
                                 LavRows **out, LavError **err);

/** One state of an index, whatever happens to it later. It belongs to one thread at a time. */
typedef struct LavLake LavLake;

typedef struct {
    unsigned version;
    bool as_indexed;  /**< the files are not looked at for changes */
    bool looks_above; /**< the lake may also be a folder above the given one */
    bool never_waits; /**< if over 32 MiB of files would have to be read, it is opened as indexed, with a warning */
} LavLakeOptions;
#define LAV_LAKE_OPTIONS_INIT                                                                                          \
    { .version = 1 }

/** `folder` is a lake, or the home of its index. One that is damaged, or behind its files, is first brought up to date.
 * Free the lake before the workspace. */
LAV_API LavStatus lav_lake_open(LavWorkspace *workspace, const char *folder, const LavLakeOptions *opts, LavLake **out,
                                LavError **err);
LAV_API void lav_lake_free(LavLake *lake);

/** Each result has the column table, and then those named here. */
typedef enum {
    LAV_FIND_WORDS = 0,      /**< score, matches */
    LAV_FIND_JOINABLE = 1,   /**< column, overlap, containment */
    LAV_FIND_SIMILAR = 2,    /**< the same, by semantic overlap */
    LAV_FIND_UNIONABLE = 3,  /**< score, alignment */
    LAV_FIND_CORRELATED = 4, /**< column, correlation, low, high, key, overlap, sampled, score; perhaps sensitive */
    LAV_FIND_CONCEPT = 5     /**< score, alignment, command */
} LavFindKind;

typedef struct {
    unsigned version;
    LavFindKind kind;
    /** The words, the concept's name, or a table: a file, else one of the lake, else whatever lav_table_open() takes. A
     * confined workspace allows only the lake's. */
    const char *subject;
    const LavTableOptions *reading; /**< may be NULL */
    const char *column;             /**< to join on; may be NULL if the table has only one */
    const char *target, *sensitive; /**< for correlations; the second may be NULL */
    uint64_t limit;                 /**< of results; by default 10, but all that pass a threshold of containment */
    /** From 0 to 1: the least containment, by default any; or the least similarity of two values, by default 0.4, and
     * with vectors 0.7. */
    double threshold;
    bool exact;          /**< neither LSH nor HNSW is used, so nothing is missed */
    bool by_column;      /**< in place of alignment, each pair has a row, with column, match, similarity and evidence */
    const char *vectors; /**< a file in the text format of word2vec and fastText; may be NULL */
    const char *wordnet; /**< its folder; by default $WNSEARCHDIR or Debian's, if that is there */
    bool no_wordnet;
} LavSearch;
#define LAV_SEARCH_INIT                                                                                                \
    { .version = 1 }

/** The best come first. A table of the lake that is searched for is no result of its own. */
LAV_API LavStatus lav_lake_find(LavLake *lake, const LavSearch *search, LavRows **out, LavError **err);

/* A hierarchy of topics, over the results of `search`, by default the first 200; or with NULL over the whole lake. */

/** A row for each table: table, and topic, which has the labels on the way to it with " / " between them. */
LAV_API LavStatus lav_lake_topics(LavLake *lake, const LavSearch *search, LavRows **out, LavError **err);
/** As an indented tree. */
LAV_API LavStatus lav_lake_topics_write(LavLake *lake, const LavSearch *search, FILE *out, LavError **err);
/** One topic as a JSON object, with those above and below it, or else at most `limit` of its tables. The root is 0. */
LAV_API LavStatus lav_lake_topic_write_json(LavLake *lake, const LavSearch *search, uint64_t topic, uint64_t limit,
                                            FILE *out, LavError **err);

/** A JSON object with a table's columns, its first `limit` rows, and the command that wraps it. */
LAV_API LavStatus lav_lake_preview_json(LavLake *lake, const char *table, uint64_t limit, FILE *out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif
