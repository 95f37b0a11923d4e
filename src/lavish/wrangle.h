/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_WRANGLE_H
#define LAVISH_WRANGLE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A target with its sources and hints, as wrangles/NAME/hints.dl has them, and its last good result. While it is open,
 * whoever opens the same one waits. It belongs to one thread at a time. Its rows may outlive it. */
typedef struct LavWrangle LavWrangle;

typedef struct {
    unsigned version;
    bool creates; /**< one that is not there is begun; it is kept once it has run */
} LavWrangleOptions;
#define LAV_WRANGLE_OPTIONS_INIT                                                                                       \
    { .version = 1 }

/** `*out` has a row for each: name, target. */
LAV_API LavStatus lav_workspace_wrangles(LavWorkspace *workspace, LavRows **out, LavError **err);
/** Without `name`, the workspace's only one; a first one is called "wrangled". An unknown name is LAV_ERR_QUERY. */
LAV_API LavStatus lav_wrangle_open(LavWorkspace *workspace, const char *name, const LavWrangleOptions *opts,
                                   LavWrangle **out, LavError **err);
LAV_API void lav_wrangle_free(LavWrangle *wrangle);

/* Hints. They take effect, and are kept, when lav_wrangle_run() succeeds. */

typedef enum {
    LAV_HINT_TARGET = 0,    /**< columns with commas between, a walk, or a saved walk's name; it replaces the last */
    LAV_HINT_SOURCE = 1,    /**< a file, a glob, a folder or sqlite:PATH; NAME= may go before it, here and below */
    LAV_HINT_REFERENCE = 2, /**< a table that has all the values that its columns may have */
    LAV_HINT_MASTER = 3,    /**< a table that has the rows that matter, with their right values */
    LAV_HINT_EXAMPLES = 4,  /**< a table that has some rows, with their right values */
    LAV_HINT_PRIORITY = 5,  /**< such as "completeness of rank is strongly more important than accuracy of type" */
    LAV_HINT_APPEND = 6     /**< the name of a source whose records are never duplicates, or "" for all */
} LavHintKind;

/** Relative paths start at the current folder. */
LAV_API LavStatus lav_wrangle_hint(LavWrangle *wrangle, LavHintKind kind, const char *text, LavError **err);

typedef enum {
    LAV_FEEDBACK_RIGHT = 0,
    LAV_FEEDBACK_WRONG = 1,
    LAV_FEEDBACK_CORRECTED = 2, /**< only for a value */
    LAV_FEEDBACK_SPLIT = 3      /**< only for a row: its records are different things */
} LavFeedbackKind;

typedef struct {
    unsigned version;
    LavFeedbackKind kind;
    const char *row;    /**< the first cell of a row of the last good result */
    const char *column; /**< NULL for the whole row */
    const char *value;  /**< a correction; "" says that there is none */
    const char *was;    /**< unless NULL, it is LAV_ERR_CONFLICT if the cell has another value; "" is none */
    bool is_exception;  /**< nothing is to be learnt from it for other cells */
} LavFeedback;
#define LAV_FEEDBACK_INIT                                                                                              \
    { .version = 1 }

LAV_API LavStatus lav_wrangle_feedback(LavWrangle *wrangle, const LavFeedback *feedback, LavError **err);
/** Takes back the hint that has this id in LAV_WRANGLED_HINTS. An unknown id is LAV_ERR_QUERY. */
LAV_API LavStatus lav_wrangle_forget(LavWrangle *wrangle, const char *id, LavError **err);

/** Lets the programs among its transducers run from now on, with the commands that they have now; or no longer. */
LAV_API LavStatus lav_wrangle_permit(LavWrangle *wrangle, bool allows, LavError **err);

/** Runs the transducers that changes affect, or `afresh` all of them, to a fixed point. It then writes the hints, and
 * the result as wrappers, links, rules and a saved query. After a failure, all but the trace is as it was. */
LAV_API LavStatus lav_wrangle_run(LavWrangle *wrangle, bool afresh, LavError **err);

/* Looking. All but the hints and the trace are of the last good result; if the cache has lost that, it is made again.
 */

typedef enum {
    LAV_WRANGLED_RESULT = 0,   /**< row, and then the target's columns */
    LAV_WRANGLED_METRICS = 1,  /**< of ("result" or a source), column, completeness, accuracy, consistency, relevance */
    LAV_WRANGLED_MATCHES = 2,  /**< table, field, column, score, evidence */
    LAV_WRANGLED_MAPPINGS = 3, /**< mapping, selected, score, rows, completeness, accuracy, consistency, relevance */
    LAV_WRANGLED_WEIGHTS = 4,  /**< criterion, column, weight */
    LAV_WRANGLED_RULES = 5,    /**< table, rule, confidence */
    LAV_WRANGLED_REPAIRS = 6,  /**< record, column, before, after, rule, confidence */
    /** id, kind (target, source, reference, master, examples, priority, feedback or fact), hint, note */
    LAV_WRANGLED_HINTS = 7,
    LAV_WRANGLED_TRANSDUCERS = 8, /**< transducer, kind, ready, reads, writes */
    LAV_WRANGLED_TRACE = 9,    /**< run, step, transducer, why, on, result, metrics; of the last runs that did work */
    LAV_WRANGLED_LAST_RUN = 10 /**< the same, of only the last */
} LavWrangled;

LAV_API LavStatus lav_wrangle_rows(LavWrangle *wrangle, LavWrangled what, LavRows **out, LavError **err);
/** How a value came about, or without `column` each of the row's. The columns are column, record, step (read, repaired,
 * chosen or passed over), value, why and confidence. An unknown row or column is LAV_ERR_QUERY. */
LAV_API LavStatus lav_wrangle_explain(LavWrangle *wrangle, const char *row, const char *column, LavRows **out,
                                      LavError **err);
/** Asks the knowledge base, with the body of a Datalog rule. `*out` has a column for each variable. */
LAV_API LavStatus lav_wrangle_ask(LavWrangle *wrangle, const char *question, LavRows **out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif
