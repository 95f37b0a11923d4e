/* Typed lists that grow in an arena. A zeroed list is empty. */
#ifndef LAV_BASE_VEC_H
#define LAV_BASE_VEC_H

#include "base/arena.h"

#define LAV_VEC(Type)                                                                                                  \
    struct {                                                                                                           \
        __typeof__(Type) *items;                                                                                       \
        size_t count, capacity;                                                                                        \
    }

/* Appends an item. False, with the arena marked, if there is no memory; the item is then not evaluated. Copies of a
 * list share their items, so only one of them may grow. */
#define LAV_PUSH(arena, vec, ...)                                                                                      \
    (lav_vec_reserve(arena, &(vec)->items, (vec)->count, &(vec)->capacity, sizeof(__typeof__(*(vec)->items)))          \
         ? ((vec)->items[(vec)->count] = (__VA_ARGS__), (vec)->count++, true)                                          \
         : false)

/* Loops with `item` as a copy of each item in turn, those pushed meanwhile too. `item##_index` counts from 0. The
 * comma drops a const from the item's type. */
#define LAV_EACH(item, vec)                                                                                            \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                                       \
        for (__typeof__((void)0, *(vec).items) item;                                                                   \
             item##_index < (vec).count && ((item) = (vec).items[item##_index], (void)(item), true); item##_index++)

/* For lists of pointers. */
#define LAV_CONTAINS(vec, pointer) (lav_vec_find((vec).items, (vec).count, pointer) < (vec).count)
#define LAV_INDEX_OF(vec, pointer) lav_vec_find((vec).items, (vec).count, pointer)
#define LAV_PUSH_NEW(arena, vec, pointer) (LAV_CONTAINS(*(vec), pointer) ? true : LAV_PUSH(arena, vec, pointer))

/* As qsort(), which may not be given NULL. */
#define LAV_SORT(vec, compare)                                                                                         \
    ((vec).count > 1 ? qsort((void *)(vec).items, (vec).count, sizeof *(vec).items, compare) : (void)0)
/* For such a `compare`: below, at or above 0. */
#define LAV_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int lav_compare_doubles(const void *a, const void *b) {
    return LAV_COMPARE(*(const double *)a, *(const double *)b);
}

typedef LAV_VEC(const char *) LavTexts;

static inline int lav_compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool lav_vec_reserve(LavArena *arena, void *items_field, size_t count, size_t *capacity, size_t item_size);
/* The index of `pointer`, or `count`. */
size_t lav_vec_find(const void *items, size_t count, const void *pointer);

static inline bool lav_texts_have(LavTexts texts, LavStr wanted) {
    LAV_EACH (text, texts)
        if (lav_str_is(wanted, text)) return true;
    return false;
}

/* Unless an equal text is there. */
void lav_texts_add_new(LavArena *arena, LavTexts *texts, const char *text);

#endif
