/* The best dependencies of each column, while more are being tried. */
#ifndef LAV_REPAIR_CONTENDERS_H
#define LAV_REPAIR_CONTENDERS_H

#include "repair/poll.h"

typedef enum {
    LAV_ON_ONE_COLUMN,
    LAV_ON_TWO_COLUMNS,
    LAV_ON_CONDITION, /* country = "UK", zip -> street */
    LAV_ON_CONSTANT,  /* country = "UK" -> currency = "GBP" */
    LAV_DEPENDENCY_FORMS
} LavDependencyForm;

enum { LAV_MOST_CONTENDERS = 6 }; /* of one form */

typedef struct {
    LavDependency dependency;
    LavSupport support;
} LavContender;

typedef struct {
    bool is_trusted;   /* so a dependency must hold exactly, and a key determines all */
    bool is_corrected; /* so a loose one may yet be borne out */
    struct {
        LavContender items[LAV_MOST_CONTENDERS]; /* the best first */
        size_t count;
    } forms[LAV_DEPENDENCY_FORMS];
} LavContenders;

bool lav_contender_holds(const LavContenders *list, LavDependencyForm form, LavSupport support);
/* Keeps it if it holds, and says more than those on one column, which must have been offered before. */
void lav_offer_contender(LavContenders *list, LavDependencyForm form, const LavContender *contender);

#endif
