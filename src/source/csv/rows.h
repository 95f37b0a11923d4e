/* Delimited text (RFC 4180) as a sheet. It is split into cells in place, in the input's window. */
#ifndef LAV_SOURCE_CSV_ROWS_H
#define LAV_SOURCE_CSV_ROWS_H

#include "source/sheet/sheet.h"

typedef struct {
    LavSheet sheet; /* first, so that a pointer to it is one to the whole */
    char separator; /* may be changed before a seek */
    bool looks_ahead;
    bool heeds_quotes;
    bool needs_unescaping; /* the row has doubled quotes, or may have a formula that only quotes a text */
    bool ends_in_return;   /* the row's line break is a lone CR */
    unsigned window_line;  /* on which the input's window starts */
    unsigned next_line;
    size_t passed; /* how much of the window comes before the next row */
} LavCsvRows;

LavCsvRows lav_csv_rows(LavScan *scan);

#endif
