/* Judging links one by one on a terminal. */
#ifndef LAV_CLI_REVIEW_H
#define LAV_CLI_REVIEW_H

#include "cli/session.h"

bool review_is_possible(const Session *session);
/* Asks about each link that the options choose, and saves each answer at once. */
Outcome review_links(Session *session, LavLinks *links, const LavLinkOptions *opts);

#endif
