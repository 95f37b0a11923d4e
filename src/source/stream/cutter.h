/* The records that a stream's document has now, one by one: a file up to the size that it had when it was located, a
 * command's output, or a broker's messages. */
#ifndef LAV_SOURCE_STREAM_CUTTER_H
#define LAV_SOURCE_STREAM_CUTTER_H

#include "source/stream/excerpt.h"
#include "source/stream/messages.h"
#include "source/stream/parser.h"
#include "source/stream/signs.h"

typedef struct {
    /* Its event is the present record, unless it has a fault. The event's line is a message's sequence number, and its
     * time is the broker's. */
    LavRecordParser parser;
    LavStreamDialect dialect;
    LavStr header;    /* that the record stands under, if it is a table's row */
    uint64_t section; /* grows whenever a table's columns change */
    uint64_t unended; /* the line of a last record that is still being written, or 0 */
    LavInput *input;

    const LavDocument *document;
    bool may_grow, allows_short_rows;
    LavKeptMessage message; /* what is left of it */
    uint64_t line;
    LavArena *header_arena;
    LavFieldNames columns;
    LavColumnKeys path_keys, known; /* the second has the columns' too */
} LavCutter;

/* `paths` are those that any release reads, by which a table's new header is known. What is neither JSON Lines nor CSV
 * is LAV_ERR_UNSUPPORTED. */
LavStatus lav_cutter_open(LavArena *arena, const LavDocument *document, const LavSelection *selection, LavTexts paths,
                          const LavMonitor *monitor, LavCutter **out, LavError **err);
LavStatus lav_cutter_next(LavCutter *cutter, bool *has_record, LavError **err);

#endif
