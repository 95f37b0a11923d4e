/* Digests and comparisons, kept in a cache between runs. Processes may share it, and one thread uses it at a time.
 *
 * All of it can be made again, so nothing here fails: a fault is one warning, after which nothing is found or kept.
 * A NULL archive is like that from the start. Lack of memory for a result marks its arena. */
#ifndef LAV_RELATE_ARCHIVE_H
#define LAV_RELATE_ARCHIVE_H

#include "relate/compare.h"

typedef struct LavArchive LavArchive;

/* Where a table's digest is kept. A new one replaces the last of the same place. */
typedef struct {
    const char *place;   /* the absolute path of a file, or else the table's name */
    uint64_t stamp;      /* the table's; 0 if it has none, and then it is not kept */
    uint64_t file_stamp; /* 0 unless the place is a file */
} LavShelfMark;
typedef LAV_VEC(LavShelfMark) LavShelfMarks;

/* That of the workspace at `root`, or with "" the user's. It sees only what was made with the same settings, and is
 * closed with the arena. */
LavArchive *lav_archive_open(LavArena *arena, const char *root, LavSampling sampling, const LavComparing *how,
                             const LavMonitor *monitor);

bool lav_archive_find_digest(LavArchive *archive, LavArena *arena, LavShelfMark mark, LavDigest *out);
void lav_archive_keep_digest(LavArchive *archive, LavShelfMark mark, const LavDigest *digest);
/* Those that are files, in the order of their paths. */
LavShelfMarks lav_archive_files(LavArchive *archive, LavArena *arena);

bool lav_archive_find_comparison(LavArchive *archive, LavArena *arena, const LavDigest *left, const LavDigest *right,
                                 LavTableComparison *out);
void lav_archive_keep_comparison(LavArchive *archive, const LavDigest *left, const LavDigest *right,
                                 const LavTableComparison *comparison);

/* The calls between these two are faster, but other processes may have to wait for them. */
void lav_archive_begin(LavArchive *archive);
void lav_archive_end(LavArchive *archive);

#endif
