/* Several bodies of knowledge as bytes, for a cache on this machine. */
#ifndef LAV_DATALOG_ARCHIVE_H
#define LAV_DATALOG_ARCHIVE_H

#include "base/buf.h"
#include "datalog/knowledge.h"

typedef struct {
    const char *name;
    LavKnowledge knowledge;
} LavNamedKnowledge;

typedef LAV_VEC(LavNamedKnowledge) LavKnowledgeList;

/* All have `symbols`, of which only those in use are written. `version` is the caller's, for what the tuples mean. */
void lav_knowledge_pack(LavBuf *out, const LavSymbols *symbols, LavKnowledgeList list, uint64_t version);
/* Everything is copied, in its order, into the arena of the symbols. False, with `*out` empty, if the bytes are
 * damaged or of another format or version. */
bool lav_knowledge_unpack(LavSymbols *symbols, LavStr bytes, uint64_t version, LavKnowledgeList *out);

#endif
