/* What a stream's text says about its own form. */
#ifndef LAV_SOURCE_STREAM_SIGNS_H
#define LAV_SOURCE_STREAM_SIGNS_H

#include "source/stream/event.h"

/* Of a format, or an extension without its dot. */
bool lav_names_json_lines(LavStr name);
bool lav_names_delimited(LavStr name);

/* `start` is a stream's, after any gap. The first is for what has no record on each line, such as a JSON array. */
bool lav_starts_as_document(LavStr start);
bool lav_starts_as_json(LavStr start);
bool lav_starts_as_utf16(LavStr start);

/* The length of the blank lines at the start of `window`, with the byte-order marks of files that were joined. */
size_t lav_gap_at(LavStr window, bool is_whole);

/* Each is a lav_column_key(). */
typedef LAV_VEC(uint64_t) LavColumnKeys;

/* Whether a row has known names in half of its cells, and at least in two. */
bool lav_is_later_header(const LavEvent *row, LavColumnKeys known);

#endif
