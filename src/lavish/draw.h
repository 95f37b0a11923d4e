/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_DRAW_H
#define LAVISH_DRAW_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    LAV_DRAW_SVG = 0,
    LAV_DRAW_DOT = 1 /**< for Graphviz, which does its own layout */
} LavDrawFormat;

typedef struct {
    unsigned version;
    LavDrawFormat format;
    bool sources; /**< the source graph: of the wrappers that have to do with the name, or without one of all */
} LavDrawOptions;
#define LAV_DRAW_OPTIONS_INIT                                                                                          \
    { .version = 1 }

/** Draws the global graph; or with a `name`, the neighbourhood of that concept, feature or relation, the source graph
 * of that source, or the contour of that wrapper on the global graph. The same catalog gives the same text. */
LAV_API LavStatus lav_workspace_draw(LavWorkspace *workspace, const char *name, const LavDrawOptions *opts, FILE *out,
                                     LavError **err);

#ifdef __cplusplus
}
#endif

#endif
