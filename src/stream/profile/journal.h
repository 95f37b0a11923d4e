/* The latest things that a job has found, for its drawing and for later questions. */
#ifndef LAV_STREAM_PROFILE_JOURNAL_H
#define LAV_STREAM_PROFILE_JOURNAL_H

#include "stream/profile/timeline.h"

enum { LAV_JOURNAL_SIZE = 1000 };

typedef struct {
    LavInterval when; /* of the records that show it */
    size_t stream;
    size_t attribute;    /* that drifted */
    size_t other_stream; /* of a relation, the later one */
    unsigned kind;       /* a LavDriftKind or a LavKinKind */
    bool ends;           /* the relation, or else it begins */
    double score;
    const char *detail;
} LavStreamFinding;

typedef struct {
    LAV_VEC(LavStreamFinding) findings; /* on the heap, as their details are */
    uint64_t forgotten;
    LavTime forgotten_until; /* the latest end of one of those */
} LavJournal;

/* Has it freed with the arena. These three are false if there is no memory. */
bool lav_journal_init(LavArena *arena, LavJournal *journal);
/* Copies it. */
bool lav_journal_add(LavJournal *journal, LavStreamFinding finding);
bool lav_journal_code(LavCoder *coder, LavJournal *journal);

#endif
