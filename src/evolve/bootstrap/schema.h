/* What bootstrapping finds in the data, and its stages.
 *
 * Locations give lots: the tables, sheets and lists of records, with the files of one series together. Each lot is read
 * as an entity, and so is each list of objects inside it. An entity gets its key when it is read, and its references
 * once all are. Last they are named, and written as a global graph and as wrappers.
 *
 * In a function without a status, lack of memory marks the job's arena. */
#ifndef LAV_EVOLVE_BOOTSTRAP_SCHEMA_H
#define LAV_EVOLVE_BOOTSTRAP_SCHEMA_H

#include "align/words.h"
#include "base/ascii.h"
#include "evolve/bootstrap/tally.h"
#include "evolve/wrap/draft.h"

enum {
    LAV_GLANCED_RECORDS = 200,    /* as many as a survey starts with */
    LAV_SEARCHED_RECORDS = 10000, /* for XML elements that repeat */
    LAV_CERTAIN = 100,            /* percent, for what the source declares */
    LAV_LIKELY = 75               /* below which a guess is commented out */
};

/* A primary key, or with a target a foreign one. */
typedef struct {
    LavTexts columns;
    const char *target;
    LavTexts target_columns; /* none for its primary key */
} LavConstraint;
typedef LAV_VEC(LavConstraint) LavConstraints;

typedef struct {
    const char *location; /* as the user would type it */
    const char *glob;     /* by which the user named it; may be NULL */
    const char *member;   /* of an archive; may be NULL */
    const char *label;    /* the file's name, or the member's */
    LavTexts paths;       /* of the fields in its first records */
} LavLotFile;

typedef struct {
    LAV_VEC(LavLotFile) files;
    const char *records; /* may be NULL */
    LavPathLanguage language;
    LavTexts name, subject; /* in words; the second is in the singular, and is set once all lots are found */
    bool is_in_database;
    LavConstraints constraints;
} LavLot;

typedef struct {
    unsigned confidence; /* in percent; 0 if there is no guess */
    const char *reason;
} LavGuess;

typedef struct {
    LavSampledFields fields; /* its spellings, of which a document has one; none for the name of the file */
    LavTexts name, sense;    /* the second has a word such as "id" apart and last */
    bool is_inherited;       /* from the key of the record around this one */
    bool is_list, has_objects;
    bool has_repeats;    /* within one list */
    size_t fewest, most; /* values in a row that has any */
    uint64_t filled;     /* rows */
    LavTally tally;
    LavVerdict verdict;
    LavBuf hashes; /* a uint64_t for each row, which is 0 without a value; of a list, for each value */
    bool lacks_hashes;
    const char *feature; /* its local name; NULL if it fills none of its own */
} LavSchemaColumn;
typedef LAV_VEC(LavSchemaColumn *) LavSchemaColumns;

typedef LAV_VEC(LavTexts) LavHeaders;

typedef struct LavEntity LavEntity;

typedef struct {
    LavEntity *target;
    LavSchemaColumns columns; /* as in the target's key */
    LavGuess guess;
    const char *relation; /* its local name */
} LavReference;

struct LavEntity {
    const LavLot *lot;
    LavEntity *parent;      /* whose records hold these; may be NULL */
    size_t depth;           /* the steps out from a record to the parent's */
    LavTexts name, subject; /* the second is in the singular */
    LavSiteSurvey survey;
    size_t file_steps; /* how many of the last steps of their paths tell its files apart */
    const char *when;  /* false for the documents that lack its records; may be NULL */
    LavSchemaColumns columns;
    LavTexts ignores, missing, alarms;
    uint64_t rows;
    bool is_partial; /* there are more than were read */

    LavSchemaColumns key;
    LavGuess key_guess;
    LAV_VEC(LavReference *) references;
    bool is_target;      /* of a reference, if only a doubtful one */
    bool is_link;        /* it is no concept, but a relation between the targets of its two references */
    const char *concept; /* its local name */
};

typedef struct {
    const LavWrapJob *job;
    LavArena *arena, *scratch;
    LAV_VEC(LavLot *) lots;
    LAV_VEC(LavEntity *) entities;
    size_t hashed_bytes;
    LavPrefix prefix;
} LavSchema;

#define LAV_ALARM(s, entity, ...) LAV_PUSH((s)->arena, &(entity)->alarms, LAV_PHRASE((s)->arena, __VA_ARGS__))

static inline bool lav_is_likely(LavGuess guess) {
    return guess.confidence >= LAV_LIKELY;
}

/* Its first path, or else what stands for the file. */
static inline const char *lav_column_label(const LavSchemaColumn *column) {
    return column->fields.count ? column->fields.items[0]->path : "the file's name";
}

static inline size_t lav_hash_count(const LavSchemaColumn *column) {
    return column->hashes.length / sizeof(uint64_t);
}

static inline uint64_t lav_hash_at(const LavSchemaColumn *column, size_t index) {
    uint64_t hash;
    memcpy(&hash, column->hashes.data + index * sizeof hash, sizeof hash);
    return hash;
}

/* files.c */

LavStatus lav_find_lots(LavSchema *s, const char *const *locations, size_t count);

/* lots.c */

typedef struct {
    LavSchema *s;
    LavWrapJob job; /* for a look at one file, in the scratch arena */
    LavError *fault;
    const char *glob;        /* whose matches are being looked at; may be NULL */
    LavTexts skipped, views; /* the first are no data */
    bool is_only;            /* there is just one document, so its fault is the command's */
} LavLotFinder;

/* One that can't be read is left out, with a warning. `member` may be NULL. */
LavStatus lav_add_document(LavLotFinder *f, const char *location, const char *member);
/* Warns that `what` is left out for `*fault`, which is freed. Fails only if `status` ends all work. */
LavStatus lav_leave_out(const LavSchema *s, const char *what, LavStatus status, LavError **fault);
/* What a location is called, without its folder, extensions and parameters. */
const char *lav_location_name(LavArena *arena, const char *location);

static inline const char *lav_without_scheme(const char *location) {
    return location + (lav_starts_with(location, LAV_SQLITE_SCHEME) ? strlen(LAV_SQLITE_SCHEME) : 0);
}

/* declared.c */

typedef struct {
    const char *name;
    bool is_view;
    LavConstraints constraints;
} LavDeclaredTable;
typedef LAV_VEC(LavDeclaredTable) LavDeclaredTables;

/* Fails if the site is no database. */
LavStatus lav_declared_tables(const LavWrapJob *job, const LavSite *site, LavDeclaredTables *out);

/* series.c */

/* Adds the lot, which has one file, or else adds that file to the series that it belongs to. */
void lav_add_lot(LavSchema *s, LavLot lot);
/* A glob if one matches just its files, and otherwise all of them. */
LavStatus lav_lot_site(const LavWrapJob *job, const LavLot *lot, LavSite *out);

/* The length of the path of the folder that they are all in or below. */
size_t lav_common_folder(LavDocuments documents);

/* entities.c */

/* Adds its entity and those inside it. A document that can't be read is left out, with a warning. */
LavStatus lav_read_lot(LavSchema *s, LavLot *lot);

/* nests.c */

/* A list of objects, or an object whose keys are data. */
typedef struct {
    const char *path, *records;
    const char *lenient_records; /* the same for documents that may lack them; may be NULL */
    size_t depth;
    LavTexts paths; /* from its members */
} LavNest;
typedef LAV_VEC(LavNest) LavNests;

/* Moves those of the entity's `paths` that lead into a nest from there to `out`. */
LavStatus lav_find_nests(const LavWrapJob *job, const LavEntity *entity, LavTexts *paths, LavNests *out);
/* Points the survey of `entity`, which was its parent's, at the nest, in the documents that have it. */
LavStatus lav_locate_nest(const LavWrapJob *job, const LavNest *nest, LavEntity *entity);
/* `path` as it is from a record that lies `depth` steps further in. */
const char *lav_path_from_inside(LavArena *arena, LavPathLanguage language, size_t depth, const char *path);

/* columns.c */

/* `headers` has the paths of each of its documents. */
void lav_add_columns(const LavSchema *s, LavEntity *entity, LavTexts paths, LavHeaders headers);
/* A nest belongs to the nearest record around it that has a key. */
void lav_inherit_key(const LavSchema *s, LavEntity *entity);
/* Once the rows are read. `paths` are all of the entity's, with those of its nests. */
void lav_sift_columns(const LavSchema *s, LavEntity *entity, LavTexts paths);

/* sense.c */

/* From the least sure. */
typedef enum {
    LAV_UNNAMED,
    LAV_NAMES_SOMETHING,
    LAV_NAMES_ROLE,
    LAV_NAMES_OWN_KIND,
    LAV_NAMES_SUPERIOR,
    LAV_NAMES_RELATIVE,
    LAV_NAMES_KEY,
    LAV_NAMES_TARGET
} LavNaming;

/* Whether the last of these words is one such as "id". */
bool lav_names_identifier(LavTexts name);
/* Whether `stem` ends with `subject`, or with what that is often shortened to. */
bool lav_names_subject(LavArena *arena, LavTexts stem, LavTexts subject);
bool lav_names_other_lot(const LavSchema *s, const LavEntity *entity, LavTexts stem);
/* The `name` of a column, with its identifier last: "order no" for ORDERNO, "order id" for id_order. */
LavTexts lav_sense_of(const LavSchema *s, const LavEntity *entity, LavTexts name, const char *path);
/* How the name of a column of `entity` points to `target`. `is_telling` is said of its values. */
LavNaming lav_naming_of(LavArena *arena, const LavEntity *entity, const LavSchemaColumn *column,
                        const LavEntity *target, bool is_telling);

/* rows.c */

/* Reads all its rows into its columns. After a fault in a document, `*culprit` is that. */
LavStatus lav_read_rows(LavSchema *s, const LavWrapJob *job, LavEntity *entity, const LavDocument **culprit);

/* keys.c */

void lav_find_key(LavSchema *s, LavEntity *entity);
/* Whether it has one value in every row, and no two rows have the same in all of them. */
bool lav_are_unique(LavSchema *s, const LavEntity *entity, LavSchemaColumns columns);
/* In the order of `names`; none unless it has them all. */
LavSchemaColumns lav_columns_named(LavArena *arena, const LavEntity *entity, LavTexts names);
/* Their labels, with "and" between them. */
const char *lav_columns_text(LavArena *arena, LavSchemaColumns columns);
/* Lets the user settle a doubt, if there is one to ask. */
void lav_confirm_guess(const LavSchema *s, const char *question, LavGuess *guess);

/* foreign.c */

/* Adds the references that its database declares. */
void lav_follow_foreign_keys(LavSchema *s, LavEntity *entity);
/* Whether the type of `key` reads the column, and loses nothing of it. */
bool lav_fits_key(const LavSchemaColumn *column, const LavSchemaColumn *key);
void lav_add_reference(const LavSchema *s, LavEntity *entity, LavReference reference);

/* references.c */

void lav_find_references(LavSchema *s);

/* names.c */

void lav_name_terms(LavSchema *s);
/* Whether the reference stands for its columns in the entity's key. */
bool lav_is_key_member(const LavEntity *entity, const LavReference *reference);

/* text.c */

LavStr lav_global_graph_text(const LavSchema *s);
LavStr lav_wrappers_text(const LavSchema *s);

/* report.c */

/* `title` and the first few of `items`, with commas between them; nothing if there are none. */
const char *lav_titled_list(LavArena *arena, const char *title, LavTexts items);
/* Tells what was made and what is in doubt, and how to go on. */
void lav_report_schema(const LavSchema *s, const char *ontology, const char *wrappers);

#endif
