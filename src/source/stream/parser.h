/* From a stream's bytes to records. A fault costs one record, where the readers of documents give up on the whole. */
#ifndef LAV_SOURCE_STREAM_PARSER_H
#define LAV_SOURCE_STREAM_PARSER_H

#include "base/buf.h"
#include "source/json/lexer.h"
#include "source/stream/event.h"

/* All that it fills in lasts until the next record. Lack of memory marks `scratch`. */
typedef struct {
    LavArena *scratch;
    LavEvent event;    /* its fields are on the heap */
    const char *fault; /* why the record is malformed, or NULL */

    LAV_VEC(LavJsonToken) tokens; /* on the heap */
    LavJsonLexer lexer;
    char separator; /* of CSV */
} LavRecordParser;

/* Each gives the length of the record at the start of `window` with its line end, or 0 if more must come first. It sets
 * the event's text, and its fields or the fault. `is_whole` says that nothing can follow the window. */

/* A line, or in a message an object of any number of lines. */
size_t lav_parse_json_record(LavRecordParser *parser, LavStr window, bool is_whole, bool is_message);
/* The fields get no names. A row that has not `width` cells is malformed, unless that is 0. */
size_t lav_parse_csv_record(LavRecordParser *parser, LavStr window, bool is_whole, size_t width);

/* The commonest of the usual ones in a header. */
char lav_guess_separator(LavStr header);

#endif
