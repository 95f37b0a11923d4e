/* From a record's fields to its attributes' typed values: lav:missing, lav:recode, lav:expr, the feature's type, and
 * last lav:filter. */
#ifndef LAV_ENGINE_LOAD_VALUES_H
#define LAV_ENGINE_LOAD_VALUES_H

#include "engine/format/rows.h"
#include "engine/load/snapshot.h"
#include "engine/load/tagging.h"

/* An attribute's values in one record. There is at least one, which is NULL if it is missing. */
typedef struct {
    LavValue *items;
    size_t count;
    bool list; /* it pairs with other lists by position, where a single value would repeat */
} LavValues;

/* As terms, which borrow from the values or live in `arena`. */
LavCell lav_values_cell(LavArena *arena, const LavAttribute *attribute, LavValues values);

/* In one record, under lav:combine. */
enum { LAV_MOST_COMBINATIONS = 1000000 };

/* The product, or SIZE_MAX if two lists make too many. Neither is zero. */
static inline size_t lav_combinations(size_t one, size_t other) {
    return one > 1 && other > 1 && other > LAV_MOST_COMBINATIONS / one ? SIZE_MAX : one * other;
}

typedef struct LavConverter LavConverter;

/* It ends with `arena`. NULL if there is no memory. */
LavConverter *lav_converter_new(LavArena *arena, const LavWrapper *wrapper, const LavMonitor *monitor);
/* From now on an attribute without a column has values too: its text, after lav:expr. Those of any attribute are native
 * values of lav_attribute_datatype(), or tagged terms where that is zero. */
void lav_converter_give_all(LavConverter *converter);
/* Begins a document, with no unreadable values so far. A record may name another, such as a page of this one: then
 * ?_file, ?_location and messages follow that. It is noticed by its address, so successive ones must not share one.
 * `document` must last as long, and is read a second time if a number or a date needs its column to settle it. */
void lav_converter_start(LavConverter *converter, const LavDocument *document);
/* `*out` is parallel to the wrapper's attributes and lasts until the next record. It is NULL if the filter leaves the
 * record out. An attribute without a column has no values, but see above. */
LavStatus lav_convert(LavConverter *converter, const LavRecord *record, LavValues **out, LavError **err);
/* Makes a list of the current record one missing value, and counts its members as unreadable, because `key` has another
 * length. Both are indexes of attributes. */
void lav_converter_unpair(LavConverter *converter, size_t attribute, size_t key);
/* Counts a value of the current record as unreadable. */
void lav_converter_refuse(LavConverter *converter, size_t attribute, LavRefusal refusal);
/* Memory that lasts until the next record. */
LavArena *lav_converter_scratch(LavConverter *converter);
/* Adds what was unreadable in the document. */
void lav_converter_finish(const LavConverter *converter, LavArena *arena, LavUnreadables *out);

#endif
