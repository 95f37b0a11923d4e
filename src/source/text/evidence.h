/* Whether bytes look like UTF-8, like Windows-1252, or like neither. */
#ifndef LAV_SOURCE_TEXT_EVIDENCE_H
#define LAV_SOURCE_TEXT_EVIDENCE_H

#include "base/str.h"

typedef struct {
    size_t count;
    LavStr first;
} LavClue;

typedef struct {
    LavClue stray;       /* bytes that are not UTF-8 */
    LavClue utf8;        /* characters of UTF-8 that Windows-1252 would hardly spell by chance */
    LavClue unlikely;    /* and those that it spells far more often than UTF-8 has them */
    LavClue foreign;     /* runs of bytes outside ASCII that make no sense in Windows-1252 */
    size_t western_runs; /* and those that do */
} LavEncodingClues;

typedef struct {
    char second_last, last;
} LavLastBytes;

/* Those of a text, once `more` is added to it. */
static inline LavLastBytes lav_last_bytes(LavLastBytes bytes, LavStr more) {
    for (size_t i = more.length > 2 ? more.length - 2 : 0; i < more.length; i++)
        bytes = (LavLastBytes){bytes.last, more.data[i]};
    return bytes;
}

LavEncodingClues lav_gather_evidence(LavStr bytes, LavLastBytes before);

#endif
