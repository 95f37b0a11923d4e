/* What a wrapper's paths tell without a document. */
#ifndef LAV_EVOLVE_RELEASE_PATHS_H
#define LAV_EVOLVE_RELEASE_PATHS_H

#include "catalog/model.h"

/* By its lav:format or its first location's extension; NULL if only the content tells. */
const char *lav_format_told(const LavWrapper *wrapper);

/* The place of a field in its record. */
typedef struct {
    LavStr parent, name; /* the first is empty at the top */
    size_t depth;
    bool is_list;
} LavFieldPlace;

LavFieldPlace lav_field_place(const LavWrapper *wrapper, const char *path);

/* Whether one of `fields` is that path, or has it below itself. */
bool lav_fields_hold(LavTexts fields, const char *path);

/* The paths whose values go into the attribute, by way of its expression too. */
LavTexts lav_attribute_inputs(LavArena *arena, const LavWrapper *wrapper, const LavAttribute *attribute);

#endif
