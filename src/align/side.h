/* One of the two things that are aligned: instances, with values, classes and relations among themselves. A table's
 * rows are instances, and its columns attributes.
 *
 * Instances, attributes and classes are numbered from 0 in the order of their coming, and their names are never
 * evidence for an instance. All text is copied. Running out of memory shows in lav_side_status(). */
#ifndef LAV_ALIGN_SIDE_H
#define LAV_ALIGN_SIDE_H

#include <stdint.h>

#include "base/error.h"

typedef struct LavSide LavSide;

/* It is freed with `owner`. NULL if there is no memory. */
LavSide *lav_side_new(LavArena *owner);
LavStatus lav_side_status(const LavSide *side, LavError **err);

/* These find the one of that name, or add it. A relation is an attribute too. */
uint32_t lav_side_instance(LavSide *side, LavStr name);
uint32_t lav_side_attribute(LavSide *side, LavStr name);
/* Always a new instance, which lav_side_instance() doesn't find. */
uint32_t lav_side_row(LavSide *side, LavStr name);

/* Keeps the attribute's values from being evidence that instances are the same. */
void lav_side_hide(LavSide *side, uint32_t attribute);

void lav_side_add_value(LavSide *side, uint32_t instance, uint32_t attribute, LavStr text);
void lav_side_add_relation(LavSide *side, uint32_t instance, uint32_t attribute, uint32_t other);
void lav_side_add_class(LavSide *side, uint32_t instance, LavStr name);
void lav_side_add_subclass(LavSide *side, LavStr name, LavStr above);

uint32_t lav_side_instance_count(const LavSide *side);
uint32_t lav_side_attribute_count(const LavSide *side);
/* They are terminated, and live as long as the side. */
LavStr lav_side_instance_name(const LavSide *side, uint32_t instance);
LavStr lav_side_attribute_name(const LavSide *side, uint32_t attribute);
LavStr lav_side_class_name(const LavSide *side, uint32_t class);

/* Visits each value, as it was given, and each relation, whose text is the other instance's name. */
typedef void LavFactVisitor(void *context, uint32_t instance, uint32_t attribute, LavStr text);
void lav_side_each_value(const LavSide *side, LavFactVisitor *visit, void *context);

#endif
