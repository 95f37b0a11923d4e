/* From a location to records: finding documents, and reading the fields that a wrapper selects, in constant memory. */
#ifndef LAV_SOURCE_SOURCE_H
#define LAV_SOURCE_SOURCE_H

#include "base/ascii.h"
#include "base/monitor.h"
#include "base/vec.h"
#include "source/natural.h"

#define LAV_SQLITE_SCHEME "sqlite:"
/* Starts the name of the file that stands beside a workbook while it is open. */
#define LAV_OFFICE_LOCK "~$"

/* Where bytes start in a file that is open already. Read it with pread(), since threads share it. */
typedef struct {
    int descriptor;
    uint64_t offset;
} LavExtent;

/* What stood for {name} in a request. The path {name} reads it. */
typedef struct {
    const char *name;
    LavStr value; /* without data if there is none yet, as for a first page's cursor */
    bool is_number;
} LavArgument;
typedef LAV_VEC(LavArgument) LavArguments;

typedef struct LavDocument LavDocument;
typedef LAV_VEC(LavDocument) LavDocuments;

struct LavDocument {
    const char *location; /* ?_location: the absolute path, without "." and "..", or what was fetched */
    const char *file;     /* ?_file: its base name, whose extension may tell the format */
    const char *format;   /* what the scheme of its lav:location says, or NULL */
    const char *charset;  /* what its server says, or NULL */
    uint64_t size;
    uint64_t stamp;          /* changes whenever the contents do */
    const LavExtent *extent; /* of bytes that never change; NULL if it is the file at `location` */
    /* The archive that it is in, or NULL. See pack/members.h. */
    const struct LavPacked *packed;
    /* If not NULL, it has no bytes of its own: its records are those of these pages, and it fits as they do together.
     */
    const LavDocuments *parts;
    LavArguments arguments; /* of a part */
    /* If not NULL, it has some of a stream's records. See stream/excerpt.h. */
    const struct LavExcerpt *excerpt;
};

/* Adds, sorted, the documents of a lav:location that `documents` lacks. Variables come from the environment, and a
 * relative path starts at `folder`. It is an error, at `where`, if nothing matches. */
LavStatus lav_source_locate(LavArena *arena, const char *location, const char *folder, LavWhere where,
                            LavDocuments *documents, LavError **err);

/* By its content. */
bool lav_is_sqlite_file(const char *path);
/* Whether a lav:records is a query, and not a table's name. */
bool lav_is_sql_query(const char *records);
/* Without the semicolon that ends it, and what follows that. Lack of memory marks the arena. */
LavStr lav_sqlite_statement(LavArena *arena, const char *sql);

typedef struct {
    const char *path;
    bool optional;
    LavWhere where;
} LavFieldPath;
typedef LAV_VEC(LavFieldPath) LavFieldPaths;

typedef struct {
    const char *prefix; /* empty for the default namespace */
    const char *iri;
} LavNamespace;

/* How the names in XPaths are matched. */
typedef struct {
    bool exact; /* otherwise one without a prefix is in any namespace */
    LAV_VEC(LavNamespace) declared;
} LavNamespaces;

/* Whether a quote at the start of a table's cell encloses it. Unless it is said, a doubtful one is an error. */
typedef enum { LAV_QUOTES_UNSAID, LAV_QUOTES_ENCLOSE, LAV_QUOTES_ARE_TEXT } LavQuotes;

/* What to read from each document. */
typedef struct {
    const char *format;  /* NULL: the name or the content tells */
    const char *records; /* NULL: the format's default */
    LavWhere where;      /* of the records path, or else the wrapper */
    LavFieldPaths fields;
    uint64_t surveyed; /* how many records lav_source_all_fields() goes by; zero for all */
    bool verbatim;     /* nothing is trimmed, and the empty text is a value, unless it is a bare cell of a table */
    char separator;    /* of a table's cells; zero if the header tells */
    LavNamespaces namespaces;
    const char *charset; /* NULL: the content tells */
    const char *member;  /* a glob for the files to read in an archive; NULL: its only one */
    bool lacks_header;   /* a table's first row is a record */
    LavQuotes quotes;
    unsigned header_row;  /* of a table, from 1; zero if the content tells */
    const char *unpivot;  /* a pattern for the columns that each give a record; may be NULL */
    bool keeps_nulls;     /* a null in a list of records is one, without values */
    bool short_rows;      /* a table's rows may lack their last cells */
    bool is_lenient;      /* for a search: a table's rows may have any width, and a doubtful layout is no error */
    bool has_footer_rows; /* otherwise the content tells */
    unsigned footer_rows; /* how many of a table's last rows are no records */
} LavSelection;

/* Of all that decides what it reads from a document. */
uint64_t lav_selection_hash(uint64_t seed, const LavSelection *selection);

static inline bool lav_is_separator(LavStr text) {
    return text.length == 1 && (unsigned char)text.data[0] < 0x80 && !strchr("\"\r\n", text.data[0]);
}

/* Whether an XPath leads on from each node of another, as n/@xml:lang does from n. */
static inline bool lav_xpath_extends(const char *path, const char *start) {
    return lav_starts_with(path, start) && path[strlen(start)] == '/';
}

/* Reports every fault that shows without a document: an unknown format and, if the format or the extension of
 * `location` (which may be NULL) tells the language of the paths, their syntax errors. */
LavStatus lav_source_validate(const LavSelection *selection, const char *location, LavError **err);

typedef enum {
    LAV_HEADER_NONE, /* the format has none */
    LAV_HEADER_WHOLE,
    LAV_HEADER_UNENDED, /* no line break follows it */
    LAV_HEADER_BLANK,   /* as is the whole document, in any format */
} LavHeader;

typedef enum { LAV_PATHS_COLUMNS, LAV_PATHS_JSON, LAV_PATHS_XML } LavPathLanguage;

/* How well a selection fits a document. */
typedef struct {
    LavPathLanguage language;
    bool is_database;
    bool has_records_path;
    const char *lacks;             /* without the records path, the part of it that is not there; may be NULL */
    bool lacks_column;             /* that is a column which a query or a view names */
    const char *default_namespace; /* that an XML document's root declares, or NULL */
    bool has_records;
    LavHeader header;
    bool *found; /* for each field: whether some record has its path, if only as null; for a table, its header */
} LavProbe;

/* Reads no further than it must. Unless `count_optional`, it does not wait for optional fields. */
LavStatus lav_source_probe(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                           bool count_optional, const LavMonitor *monitor, LavProbe *out, LavError **err);

/* For explaining drift: the paths of the fields in the first records that the selection does not read; without the
 * records path, the document's own outermost fields. */
LavStatus lav_source_unread_fields(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                                   LavTexts *out, LavError **err);

/* The paths of the fields in all the records, in the order first seen. Without the records path, those
 * that the records could have instead. */
LavStatus lav_source_all_fields(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                                const LavMonitor *monitor, LavTexts *out, LavError **err);

/* What a path gave. Text is valid UTF-8, trimmed unless it was quoted, and a number's is as written. See also
 * `verbatim`. */
typedef struct {
    const LavStr *values; /* null, empty, and a list's member that lacks the rest of the path, have NULL data */
    size_t count;
    bool list;            /* it came through a wildcard, an array or several nodes, so positions mean something */
    bool not_plain;       /* a value is an object: its text is only a sample for the message */
    bool is_faulty;       /* its text, such as #DIV/0!, stands for a value that a spreadsheet could not compute */
    uint8_t hidden;       /* how many bytes after its one value a spreadsheet doesn't show: a date's time */
    bool unpacked;        /* the path ended on an array, and gave its members */
    LavNaturals naturals; /* none in a format that has only text */
    bool is_declared;     /* `naturals` is its column's type, whatever the values are */
    bool is_sparse;       /* in a description: some record gives nothing */
} LavField;

/* Whether its source knows a value as a number, a date or the like, and so writes it in XSD's syntax. Such a value is
 * read as it stands, whatever the decimal mark or the order of dates in the text around it. */
static inline bool lav_field_is_typed(const LavField *field) {
    return (field->naturals & ~LAV_NATURAL_STRING) != 0;
}

/* What an object holds is in other fields, so its sample, such as {...} or <name>..., is no value. */
static inline bool lav_is_container(const LavField *field, LavStr text) {
    if (!field->not_plain || !text.length || !lav_ascii_is_one_of(text.data[0], "{[<")) return false;
    return memmem(text.data, text.length, "...", strlen("...")) != NULL;
}

/* Probes as well, and sets the flags and types of each of `fields` to all that any record has. They get no values. */
LavStatus lav_source_describe(LavArena *arena, const LavDocument *document, const LavSelection *selection,
                              const LavMonitor *monitor, LavProbe *fit, LavField *fields, LavError **err);

typedef struct {
    const LavField *fields; /* as in the selection */
    unsigned line;          /* where it starts */
    uint64_t offset;        /* about how many bytes have been read */
    const LavDocument *document;
    bool suggests_commas; /* its table has semicolons, or in any column decimal commas */
} LavRecord;

/* A record is valid only during the call. A status other than LAV_OK ends the reading, which returns it. */
typedef struct LavRecordSink {
    LavStatus (*take)(struct LavRecordSink *sink, const LavRecord *record, LavError **err);
    const LavMonitor *monitor; /* may be NULL; it can stop a reader that is slow to give a record */
} LavRecordSink;

/* A malformed or truncated document is an error with its line. So is, here and in probing, a file that has changed
 * since it was located, unless it is a database. Safe on any thread. */
LavStatus lav_source_read(const LavDocument *document, const LavSelection *selection, LavRecordSink *sink,
                          LavError **err);

#endif
