/* The tables in a file that nobody has described. A file has documents, several if it is an archive, and each of those
 * has records in one place or several, as a workbook has sheets. */
#ifndef LAV_LAKE_READ_FILE_H
#define LAV_LAKE_READ_FILE_H

#include "lake/read/collector.h"
#include "source/source.h"

/* `file` has its stamp. */
LavStatus lav_file_documents(LavArena *arena, const LavDocument *file, LavDocuments *out, LavError **err);
/* Its name in the archive, or NULL if it is the file itself. */
const char *lav_member_name(const LavDocument *document);
/* A name itself if it is UTF-8 or NULL. Otherwise each stray byte becomes `mark` and two hexadecimal digits. */
const char *lav_escape_non_utf8(LavArena *arena, const char *name, const char *mark);
/* By its extension. Prose and code may be read as a table too, mostly of one column. */
bool lav_is_named_as_data(LavArena *arena, const char *name);
/* A lav:records for each of its tables; just NULL if it has only the usual one. */
LavStatus lav_document_records(LavArena *arena, const LavDocument *document, const LavMonitor *monitor, LavTexts *out,
                               LavError **err);

/* What a table is forgiven. Each includes those before it. */
typedef enum {
    LAV_TOLERATE_NOTHING, /* it is read as `lavish cat` would */
    LAV_TOLERATE_SHORT_ROWS,
    LAV_TOLERATE_ANY_ROWS, /* see LavSelection.is_lenient */
    LAV_TOLERATE_QUOTES    /* they are only text */
} LavTolerance;

/* Gives a selection that tolerance, and all the document's fields. */
LavStatus lav_select_all(LavArena *arena, const LavDocument *document, LavTolerance tolerance,
                         const LavMonitor *monitor, LavSelection *selection, LavError **err);

typedef struct {
    LavContents *contents;
    LavTolerance tolerance; /* the least that would do */
    LavError *fault;        /* why it took any; the caller's to free */
} LavReadTable;

/* `selection` has no fields. Errors name flags, and not a wrapper's settings. */
LavStatus lav_read_tolerantly(LavCollecting how, const LavDocument *document, const LavSelection *selection,
                              LavReadTable *out, LavError **err);
/* What was done about its fault. */
const char *lav_tolerance_phrase(LavTolerance tolerance);

#endif
