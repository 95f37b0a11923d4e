/* What a format implements, and what it is given. A new format is one reader and a row in formats.c. */
#ifndef LAV_SOURCE_READER_H
#define LAV_SOURCE_READER_H

#include "base/map.h"
#include "source/input.h"

typedef enum {
    LAV_SCAN_READ,     /* hand every record to the sink */
    LAV_SCAN_PROBE,    /* learn whether the selection fits */
    LAV_SCAN_SURVEY,   /* note the fields of the first records */
    LAV_SCAN_DESCRIBE, /* learn what kinds of value the fields have */
} LavScanPurpose;

/* Names of fields, in the order first seen. */
typedef struct {
    LavTexts names;
    LavMap seen, selected;
} LavSurvey;

/* One pass over one document. */
typedef struct {
    LavScanPurpose purpose;
    const LavDocument *document;
    const LavSelection *selection;
    const LavMonitor *monitor;
    LavRecordSink *sink; /* when reading */
    bool count_optional; /* when probing */
    bool exhaustive;     /* when surveying: of all records */
    LavField *traits;    /* when describing */
    LavError **err;
    LavArena *arena; /* lasts for the pass */
    LavArena *outer; /* if it is one of several files that are read as one document, lasts for them all */
    LavInput *input; /* at the start of a document that isn't blank; NULL if the reader opens it itself */

    /* The reader fills these. */
    LavField *fields;
    bool suggests_commas;
    LavProbe fit;
    LavSurvey in_records, outermost;

    uint64_t record_count;
    bool done; /* the purpose is served, so the reader returns */
} LavScan;

/* The settings that only some formats of tables have. */
typedef enum {
    LAV_TAKES_DELIMITING = 1 << 0, /* lav:separator, lav:quotes and lav:shortRows */
    LAV_TAKES_MARGINS = 1 << 1,    /* lav:headerRow and lav:footerRows */
    LAV_TAKES_UNPIVOT = 1 << 2,
} LavTableSetting;

typedef struct {
    const char *names[3];             /* the format's, which are its extensions too */
    bool has_columns;                 /* a path is a name, and no character in it is special */
    bool opens_itself;                /* it is given no input, but a document that is a file or has an extent */
    bool is_database;                 /* it sees one state of the document, whatever others write */
    unsigned table_settings;          /* the LavTableSettings that it takes */
    bool (*recognises)(LavStr start); /* `start` is trimmed and not empty */
    LavStatus (*validate)(LavArena *arena, const LavSelection *selection, LavError **err); /* may be NULL */
    LavStatus (*scan)(LavScan *scan);
} LavReader;

extern const LavReader lav_reader_csv, lav_reader_tsv, lav_reader_json, lav_reader_jsonl, lav_reader_xml,
    lav_reader_sqlite, lav_reader_xlsx, lav_reader_arff, lav_reader_parquet;
extern const LavReader lav_reader_postgres; /* of what its fetcher stores, and of no file */

/* NULL if there is none. */
const LavReader *lav_reader_named(const char *name);
const LavReader *lav_reader_recognising(LavStr start);
/* The selection names a format that has no reader. */
LavStatus lav_fail_format(const LavSelection *selection, LavError **err);

/* The document's text again, from its start. It is valid UTF-8, whatever the file is in. */
LavStatus lav_scan_reopen(const LavScan *scan, LavArena *arena, LavInput **out);

/* The values of one path, while they are collected. */
typedef struct {
    LavArena *arena;
    LAV_VEC(LavStr) values;
    bool found, list, not_plain, unpacked;
    bool is_padded; /* space around its values is layout */
    LavNaturals naturals;
} LavGather;

/* Borrows `text`. Text without data is a missing value. */
void lav_gather_add(LavGather *gather, LavStr text);
/* Follows each member of a list: if it gave nothing since there were `count` values, a gap keeps its position. */
void lav_gather_keep_position(LavGather *gather, size_t count);

void lav_scan_set_field(LavScan *scan, size_t index, const LavGather *gather);
/* Adds the flags and types of the current fields to `scan->traits`. */
void lav_scan_add_traits(const LavScan *scan);
/* The fields are those of a record that starts on `line`. */
LavStatus lav_scan_emit(LavScan *scan, unsigned line);
/* Copies `name`. A field counts as selected if it is in any record. */
void lav_scan_note(LavScan *scan, LavSurvey *survey, LavStr name, bool selected);

/* The document is at fault. */
#define lav_scan_fail(scan, at_line, hint, ...)                                                                        \
    lav_fail((scan)->err, LAV_ERR_SOURCE, ((LavWhere){.file = (scan)->document->location, .line = (at_line)}), hint,   \
             __VA_ARGS__)
LavStatus lav_scan_require_utf8(const LavScan *scan, LavStr text, unsigned line);

#endif
