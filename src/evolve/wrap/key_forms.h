/* A key that is no longer one field with the same text: its parts have been merged or split, or it has a prefix. */
#ifndef LAV_EVOLVE_WRAP_KEY_FORMS_H
#define LAV_EVOLVE_WRAP_KEY_FORMS_H

#include "evolve/wrap/earlier.h"

/* Series of nothing but loose hashes, which are equal in two rows that have the same key. */
typedef struct {
    LavSeries earlier, later;
    size_t attribute, field; /* the first of those that they are made from */
} LavKeyForm;
typedef LAV_VEC(LavKeyForm) LavKeyForms;

/* For the key of the wrapper's first instance that has one. `texts` has a series for each of the sample's fields. */
LavKeyForms lav_key_forms(LavArena *arena, const LavEarlierRows *earlier, const LavSample *sample,
                          const LavSeries *texts);

#endif
