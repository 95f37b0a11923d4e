/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_HISTORY_H
#define LAVISH_HISTORY_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
