/* What is behind LavSide: its statements, as they were given. */
#ifndef LAV_ALIGN_STATEMENTS_H
#define LAV_ALIGN_STATEMENTS_H

#include "align/side.h"
#include "base/heap.h"

/* Texts, numbered in the order of their coming. */
typedef struct {
    LAV_VEC(LavStr) texts;
    struct LavNameSlot *slots;
    size_t slot_count, used;
} LavNames;

typedef struct {
    uint32_t instance, attribute, object;
} LavSideStatement;
typedef LAV_VEC(LavSideStatement) LavSideStatements;

typedef struct {
    uint32_t instance, class;
} LavMembership;

typedef struct {
    uint32_t class, above;
} LavSubclass;

/* Its lists are on the heap, and their texts in the arena. */
struct LavSide {
    LavArena *arena;
    LavNames instances, attributes, classes;
    LavNames spellings;          /* of values; each attribute has its own */
    LAV_VEC(uint32_t) owners;    /* for each spelling, that attribute */
    LAV_VEC(bool) hidden;        /* for each attribute */
    LavSideStatements values;    /* whose objects are spellings */
    LavSideStatements relations; /* whose objects are instances */
    LAV_VEC(LavMembership) memberships;
    LAV_VEC(LavSubclass) subclasses;
};

#endif
