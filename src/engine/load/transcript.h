/* Writing a wrapper's rows in their frozen form (catalog/frozen.h), into the part of a copy that is being written. */
#ifndef LAV_ENGINE_LOAD_TRANSCRIPT_H
#define LAV_ENGINE_LOAD_TRANSCRIPT_H

#include "engine/format/rows.h"
#include "engine/load/ledger.h"
#include "source/fetch/copy.h"

typedef struct {
    const LavWrapper *wrapper;
    const LavMonitor *monitor;
    LavCopy *copy;
    LavArena *scratch;
    LavBuf text, value;
} LavTranscript;

/* It ends with `arena`. NULL if there is no memory. */
LavTranscript *lav_transcript_new(LavArena *arena, const LavWrapper *wrapper, LavCopy *copy, const LavMonitor *monitor);
/* A cell without `values` is left out. `blanks` is the member "", likewise. */
LavStatus lav_transcribe_record(LavTranscript *lines, const LavCell *cells, LavCell blanks, LavError **err);
/* `terms` are the LAV_RDF_COLUMNS. */
LavStatus lav_transcribe_statement(LavTranscript *lines, const LavTerm *terms, LavError **err);
LavStatus lav_transcript_flush(LavTranscript *lines, LavError **err);

/* These write all of a document's rows, and flush them. The first tells the monitor of what is unreadable. */
LavStatus lav_transcribe_document(LavTranscript *lines, const LavDocument *document, LavError **err);
LavStatus lav_transcribe_share(LavTranscript *lines, LavCache *cache, const LavShare *share, LavError **err);

#endif
