#include "datalog/knowledge.h"

#include <assert.h>

#include "datalog/symbols.h"
#include "datalog/tuples.h"

LavKnowledge lav_knowledge(LavSymbols *symbols) {
    return (LavKnowledge){.arena = symbols->arena, .symbols = symbols};
}

static LavTuples *find(const LavKnowledge *knowledge, const char *name) {
    LAV_EACH (tuples, knowledge->relations)
        if (lav_same_text(tuples->name, name)) return tuples;
    return NULL;
}

const LavTuples *lav_known(const LavKnowledge *knowledge, const char *name) {
    static const LavTuples absent = {.name = ""};
    const LavTuples *tuples = find(knowledge, name);
    return tuples ? tuples : &absent;
}

LavTuples *lav_knowledge_relation(LavKnowledge *knowledge, const char *name, size_t arity) {
    LavTuples *tuples = find(knowledge, name);
    if (tuples) {
        assert(tuples->arity == arity || lav_arena_failed(knowledge->arena)); /* which can make names empty */
        return tuples->arity == arity ? tuples : NULL;
    }
    tuples = lav_tuples_new(knowledge->arena, knowledge->symbols, name, arity);
    return tuples && LAV_PUSH(knowledge->arena, &knowledge->relations, tuples) ? tuples : NULL;
}

void lav_knowledge_include(LavKnowledge *knowledge, const LavTuples *tuples) {
    if (!tuples || !tuples->store || (!tuples->count && find(knowledge, tuples->name))) return;
    lav_tuples_include(lav_knowledge_relation(knowledge, tuples->name, tuples->arity), tuples);
}
