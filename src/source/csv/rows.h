/* Splits delimited text (RFC 4180) into cells, in place in the input's window. */
#ifndef LAV_SOURCE_CSV_ROWS_H
#define LAV_SOURCE_CSV_ROWS_H

#include "source/reader.h"

typedef struct {
    char *text; /* without the quotes around it */
    uint32_t length;
    bool quoted;
    bool escaped; /* its quotes are still doubled */
    bool ascii;
} LavCsvCell;

typedef struct {
    LavScan *scan;
    char separator;
    bool ends_cell[256];
    LAV_VEC(LavCsvCell) cells; /* none after the last row */
    unsigned line;             /* where the row starts */
    size_t length;             /* of the row's text, which starts the input's window */
    unsigned line_breaks;      /* in that text */
    bool unended;              /* the document ends before its line does */
} LavCsvRows;

/* Moves to the next row that isn't blank. */
LavStatus lav_csv_next(LavCsvRows *rows);
/* Changes the separator, and has lav_csv_next() split the same row again. No cell's text must have been taken. */
void lav_csv_separate_by(LavCsvRows *rows, char separator);

bool lav_csv_is_blank(const LavCsvCell *cell);
/* Undoes the cell's escapes, or trims it if it isn't quoted. */
LavStr lav_csv_take_text(LavCsvCell *cell);

#endif
