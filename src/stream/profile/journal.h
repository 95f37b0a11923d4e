/* The latest things that a job has found, for its drawing and for later questions. A zeroed journal is empty. */
#ifndef LAV_STREAM_PROFILE_JOURNAL_H
#define LAV_STREAM_PROFILE_JOURNAL_H

#include "stream/profile/timeline.h"

enum { LAV_JOURNAL_SIZE = 1000 };

typedef struct {
    LavInterval when; /* of the records that show it */
    size_t stream;
    size_t subject; /* an attribute of that, or another stream */
    unsigned kind;
    double score;
    const char *detail;
} LavStreamFinding;

typedef struct {
    LAV_VEC(LavStreamFinding) findings; /* on the heap, as their details are */
    uint64_t forgotten;
    LavTime forgotten_until; /* the latest end of one of those */
} LavJournal;

void lav_journal_free(LavJournal *journal);
/* Copies it. These two are false if there is no memory. */
bool lav_journal_add(LavJournal *journal, LavStreamFinding finding);
bool lav_journal_code(LavCoder *coder, LavJournal *journal);

#endif
