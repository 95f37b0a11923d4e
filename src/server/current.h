/* The workspace as it was when its files were last valid. Threads share it. */
#ifndef LAV_SERVER_CURRENT_H
#define LAV_SERVER_CURRENT_H

#include "base/error.h"
#include "server/server.h"

typedef struct Current Current;

/* Fails unless the catalog is valid now. */
LavStatus current_open(LavWorkspace *workspace, const ServerSettings *settings, Current **out, LavError **err);
void current_free(Current *current);

/* Reads the files again if they have changed. Unless it `insists`, it leaves that to a thread that is at it already,
 * and spends little of the time on looking. */
void current_update(Current *current, bool insists);
/* `*is_old` tells that the files have a fault now. */
LavStatus current_share(Current *current, const LavWorkspaceOptions *opts, LavWorkspace **out, bool *is_old,
                        LavError **err);

/* Of the files as they are now. Their faults and warnings are added to the lists. */
uint64_t current_state(Current *current, LavError **faults, LavError **warnings);

/* As lav_workspace_open(), but it never takes the workspace round this one in its place. */
LavStatus workspace_reopen(const char *root, const LavWorkspaceOptions *opts, LavWorkspace **out, LavError **err);
/* Adds a copy of each error to the list. */
void errors_copy(LavError **list, const LavError *errors);

#endif
