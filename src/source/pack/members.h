/* The files of a zip archive as documents. */
#ifndef LAV_SOURCE_PACK_MEMBERS_H
#define LAV_SOURCE_PACK_MEMBERS_H

#include "source/pack/zip.h"

/* Where a document came out of. */
typedef struct LavPacked {
    const LavDocument *outermost; /* a file, or a document with an extent */
    unsigned depth;               /* the packings that were around it */
    unsigned archives;            /* how many of them were zip archives */
    const LavZip *zip;            /* NULL if the document has an extent, with a copy of what was unpacked */
    const LavZipMember *member;
} LavPacked;

/* That of a document which came out of nothing has a depth of zero. */
static inline LavPacked lav_packing_of(const LavDocument *document) {
    return document->packed ? *document->packed : (LavPacked){.outermost = document};
}

bool lav_starts_as_zip(LavStr start);
/* Whether it is a package of Office Open XML, as an XLSX file is. */
bool lav_zip_is_office(const LavZip *zip);
/* Without hidden files and the like. */
size_t lav_zip_count_data_files(const LavZip *zip);

/* The part of a lav:member, which may be NULL, that is for this document: each ".zip/" in it leads one archive further
 * in. Without data if there is none. */
LavStr lav_member_pattern(const LavDocument *document, const char *member);

/* The files that lav:member picks, sorted, which may be none. Without it, the only file, or else an error. `zip` must
 * last as long as they do. */
LavStatus lav_members_pick(LavArena *arena, const LavZip *zip, const char *member, LavDocuments *out, LavError **err);
/* Every file but hidden ones and the like. There is at least one. */
LavStatus lav_members_all(LavArena *arena, const LavZip *zip, LavDocuments *out, LavError **err);
LavStatus lav_fail_no_member(LavArena *arena, const LavZip *zip, const char *member, LavError **err);

/* Lists a document that a lav:member or its name says is a zip archive. `*out` is NULL if it is not, or is one only
 * once it is unpacked. */
LavStatus lav_archive_at(LavArena *arena, const LavDocument *document, const char *member, const LavZip **out,
                         LavError **err);
/* Replaces each such archive by the files that are picked in it, of which there must be some. */
LavStatus lav_archives_open(LavArena *arena, const char *member, LavDocuments *documents, LavError **err);

#endif
