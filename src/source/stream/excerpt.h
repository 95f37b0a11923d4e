/* An excerpt: some of a stream's records as a document, which the usual readers read. It has the stream's location,
 * and gives each record the line that it had there. Excerpts are kept in a copy, each under a number. */
#ifndef LAV_SOURCE_STREAM_EXCERPT_H
#define LAV_SOURCE_STREAM_EXCERPT_H

#include <limits.h>

#include "base/buf.h"
#include "source/fetch/copy.h"
#include "source/reader.h"
#include "source/stream/event.h"

/* How a stream's records are written: as JSON, or as a table's rows. */
typedef struct {
    bool is_table;
    char separator;
    bool lacks_header;
} LavStreamDialect;

typedef struct LavExcerpt {
    LavStreamDialect dialect;
    const LavDocument *origins; /* of its lines; NULL if it is only probed */
} LavExcerpt;

/* A message's sequence number stands for the line. */
static inline LavWhere lav_stream_place(const char *location, uint64_t line) {
    return (LavWhere){.file = location, .line = line <= UINT_MAX ? (unsigned)line : 0};
}

uint64_t lav_count_lines(LavStr text);

/* An excerpt while it is written. A zeroed one with a copy and a number is empty. */
typedef struct {
    LavCopy *copy;
    uint64_t number;
    LavBuf text, origins; /* of the part that is not yet in the copy */
    uint64_t lines;       /* in that text */
    uint64_t shift;       /* from its last record's line to the one in the stream */
    uint64_t section;
} LavSheaf;

/* The record, after the header if there is one, with a line end. */
void lav_record_write(LavBuf *out, LavStr header, const LavEvent *record);
/* Rows of one `section` have the same `header`. */
LavStatus lav_sheaf_add(LavSheaf *sheaf, uint64_t section, LavStr header, const LavEvent *record, LavError **err);
LavStatus lav_sheaf_flush(LavSheaf *sheaf, LavError **err);
void lav_sheaf_free(LavSheaf *sheaf);

/* In the copy's arena, which lack of memory marks. It has no location if it has no records. */
LavDocument lav_excerpt_in(const LavCopy *copy, uint64_t number, const LavDocument *stream, LavStreamDialect dialect);

/* Gives the scan of an excerpt its layout, and a sink that restores the lines. */
LavStatus lav_excerpt_prepare(LavScan *scan, LavError **err);

#endif
