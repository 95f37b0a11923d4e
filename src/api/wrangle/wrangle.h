/* What is behind LavWrangle. */
#ifndef LAV_API_WRANGLE_WRANGLE_H
#define LAV_API_WRANGLE_WRANGLE_H

#include "api/workspace.h"
#include "wrangle/hints.h"
#include "wrangle/network.h"

struct LavWrangle {
    LavArena *arena; /* owns the wrangle itself, and the lock on its cache */
    LavWorkspace *workspace;
    const char *root, *name, *folder, *cache;
    LavSymbols *symbols;
    LavHints hints;
    bool has_warned;

    bool is_recalled;       /* the rest has been read from the cache */
    LavKnowledgeList state; /* empty without a result */
    LavKnowledge known;     /* all that the state has */
    LavKnowledge log;       /* the trace's */
};

/* Reads the cache, if that has not been done. One that is damaged or of another build counts as empty. */
LavStatus lav_wrangle_recall(LavWrangle *wrangle, LavError **err);
/* Each of these writes one of its files, where it can. */
LavStatus lav_wrangle_keep_state(LavWrangle *wrangle, LavKnowledgeList state, LavError **err);
void lav_wrangle_keep_log(LavWrangle *wrangle, LavKnowledge log);

/* If the cache has no result, makes one from the hints in the file, and changes nothing in the workspace. */
LavStatus lav_wrangle_need_result(LavWrangle *wrangle, LavError **err);
/* They say what the result leaves out, and so go with it whenever it is made or shown. */
void lav_wrangle_tell_warnings(LavWrangle *wrangle, const LavKnowledge *known);
/* The built-in ones, and then the user's. */
LavStatus lav_wrangle_transducers(LavWrangle *wrangle, LavTransducers *out, LavError **err);
/* LAV_ERR_DENIED unless the user has allowed each program among them. */
LavStatus lav_wrangle_check_leave(LavWrangle *wrangle, LavTransducers transducers, LavError **err);

/* Does `work` with a look at `knowledge`. */
typedef LavStatus LavLooking(const LavFiring *f, void *context);
LavStatus lav_wrangle_look(LavWrangle *wrangle, const LavKnowledge *knowledge, LavLooking *work, void *context,
                           LavError **err);

#endif
