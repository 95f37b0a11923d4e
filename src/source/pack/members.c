#include "source/pack/members.h"

#include <fnmatch.h>
#include <utf8proc.h>

#include "base/buf.h"
#include "base/file.h"
#include "base/map.h"
#include "source/local.h"
#include "source/pack/limit.h"
#include "term/cursor.h"

enum { MOST_NAMED = 12 };

typedef LAV_VEC(const LavZipMember *) Members;

bool lav_starts_as_zip(LavStr start) {
    return lav_take_text(&start, LAV_STR("PK\3\4")) || lav_take_text(&start, LAV_STR("PK\5\6"));
}

bool lav_zip_is_office(const LavZip *zip) {
    return lav_zip_find(zip, "[Content_Types].xml") || lav_zip_find(zip, "xl/workbook.xml");
}

LavStr lav_member_pattern(const LavDocument *document, const char *member) {
    for (unsigned skipped = 0; member; skipped++) {
        const char *end = strcasestr(member, ".zip/");
        if (end) end += strlen(".zip");
        if (skipped == lav_packing_of(document).archives)
            return end ? (LavStr){member, (size_t)(end - member)} : lav_str(member);
        member = end ? end + 1 : NULL;
    }
    return (LavStr){0};
}

/* Matching */

/* What systems and editors leave in a folder. */
static bool is_litter(const char *path) {
    const char *name = lav_path_base(path);
    return name[0] == '.' || lav_starts_with(name, LAV_OFFICE_LOCK) || strstr(path, "__MACOSX/") ||
           lav_same_text(name, "Thumbs.db") || lav_same_text(name, "desktop.ini");
}

size_t lav_zip_count_data_files(const LavZip *zip) {
    size_t count = 0;
    LAV_EACH (member, zip->members) count += !is_litter(member.name);
    return count;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const LavZipMember *const *)a)->name, (*(const LavZipMember *const *)b)->name);
}

static Members data_files(LavArena *arena, const LavZip *zip) {
    Members files = {0};
    LAV_EACH (member, zip->members)
        if (!is_litter(member.name)) LAV_PUSH(arena, &files, &zip->members.items[member_index]);
    if (files.count) qsort((void *)files.items, files.count, sizeof(const LavZipMember *), compare_names);
    return files;
}

/* macOS writes names with their accents apart. */
static const char *composed(LavArena *arena, const char *name) {
    char *normal = (char *)utf8proc_NFC((const utf8proc_uint8_t *)name);
    const char *copy = normal ? lav_strdup(arena, normal) : NULL;
    free(normal);
    return copy ? copy : name;
}

typedef enum { BY_PATH, BY_GLOB, BY_GLOB_IN_ANY_FOLDER, WAYS } Way;

static bool matches(const char *pattern, const char *path, Way way) {
    if (way == BY_PATH) return lav_same_text(pattern, path);
    return fnmatch(pattern, way == BY_GLOB ? path : lav_path_base(path), FNM_PATHNAME) == 0;
}

/* By the first way that finds any. */
static Members matching(LavArena *arena, Members files, LavStr written) {
    const char *pattern = lav_str_copy(arena, written).data;
    Members found = {0};
    if (!pattern) return found;
    pattern = composed(arena, pattern);
    for (Way way = BY_PATH; way < WAYS && !found.count; way++) {
        LAV_EACH (file, files)
            if (matches(pattern, composed(arena, file->name), way)) LAV_PUSH(arena, &found, file);
    }
    return found;
}

/* Faults */

/* NULL if there is no memory. */
static const char *listed(LavArena *arena, Members files) {
    LavBuf list = {0};
    LAV_EACH (file, files)
        if (file_index < MOST_NAMED) lav_buf_printf(&list, "%s%s", file_index ? ", " : "", file->name);
    if (files.count > MOST_NAMED) lav_buf_printf(&list, " and %zu more", files.count - MOST_NAMED);
    if (!files.count) lav_buf_puts(&list, "no files");
    return lav_buf_finish(&list, arena);
}

LavStatus lav_fail_no_member(LavArena *arena, const LavZip *zip, const char *member, LavError **err) {
    const char *names = listed(arena, data_files(arena, zip));
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(zip->document.location),
                    "Give a file's name or a glob, with its case as it is.",
                    "lav:member \"%s\" matches nothing in the archive, which has %s", member, names);
}

static LavStatus fail_not_one(LavArena *arena, const LavZip *zip, Members files, LavError **err) {
    LavWhere where = LAV_IN_FILE(zip->document.location);
    if (!files.count)
        return lav_fail(err, LAV_ERR_SOURCE, where, "Fetch or save it again.", "the archive has no files");
    if (lav_zip_find(zip, "mimetype") && lav_zip_find(zip, "content.xml"))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, where, "Save it as XLSX or CSV.",
                        "OpenDocument files are not supported");
    const char *names = listed(arena, files);
    const char *example = files.items[0]->name;
    if (lav_packing_of(&zip->document).archives) example = lav_path_join(arena, zip->document.file, example);
    const char *hint =
        example ? lav_format(arena, "Pick by a name or a glob, as in lav:member \"%s\".", example) : NULL;
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_SOURCE, where, hint,
                    "the archive has %zu files, and no lav:member says which to read: %s", files.count, names);
}

/* The sizes are summed because a bomb's files may all share the same bytes. */
static LavStatus check_picked(const LavZip *zip, Members files, LavError **err) {
    const char *location = zip->document.location;
    uint64_t size = 0;
    LAV_EACH (file, files) {
        if (file_index && lav_same_text(file->name, files.items[file_index - 1]->name))
            return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(location), "Pack it again, with the one that counts.",
                            "the archive has two files named %s", file->name);
        size += file->size;
        LAV_TRY(lav_check_unpacked_size(location, lav_packing_of(&zip->document).outermost->size, size, err));
    }
    return lav_check_packing_depth(location, lav_packing_of(&zip->document).depth + 1, err);
}

/* Picking */

static LavDocument document_of(LavArena *arena, const LavZip *zip, const LavZipMember *member) {
    LavPacked outer = lav_packing_of(&zip->document);
    LavPacked packed = {outer.outermost, outer.depth + 1, outer.archives + 1, zip, member};
    return (LavDocument){.location = lav_format(arena, "%s/%s", zip->document.location, member->name),
                         .file = lav_path_base(member->name),
                         .size = member->size,
                         .stamp = zip->document.stamp,
                         .packed = lav_memdup(arena, &packed, sizeof packed)};
}

static LavStatus documents_of(LavArena *arena, const LavZip *zip, Members files, LavDocuments *out, LavError **err) {
    LAV_TRY(check_picked(zip, files, err));
    LAV_EACH (file, files) LAV_PUSH(arena, out, document_of(arena, zip, file));
    return lav_arena_status(arena, err);
}

LavStatus lav_members_all(LavArena *arena, const LavZip *zip, LavDocuments *out, LavError **err) {
    Members files = data_files(arena, zip);
    *out = (LavDocuments){0};
    LAV_TRY(lav_arena_status(arena, err));
    return files.count ? documents_of(arena, zip, files, out, err) : fail_not_one(arena, zip, files, err);
}

LavStatus lav_members_pick(LavArena *arena, const LavZip *zip, const char *member, LavDocuments *out, LavError **err) {
    LavStr pattern = lav_member_pattern(&zip->document, member);
    Members files = data_files(arena, zip);
    if (pattern.data) files = matching(arena, files, pattern);
    *out = (LavDocuments){0};
    LAV_TRY(lav_arena_status(arena, err));
    if (!pattern.data && files.count != 1) return fail_not_one(arena, zip, files, err);
    return documents_of(arena, zip, files, out, err);
}

static LavStatus begins_as_zip(const LavDocument *document, bool *out, LavError **err) {
    char start[4];
    size_t length = 0;
    LavDocument held;
    LavArena *scratch = lav_arena_new();
    LavStatus status = scratch ? lav_local_hold(scratch, document, &held, err) : lav_fail_nomem(err);
    if (status == LAV_OK) status = lav_local_read_at(&held, 0, start, sizeof start, &length, err);
    lav_arena_free(scratch);
    *out = lav_starts_as_zip((LavStr){start, length});
    return status;
}

LavStatus lav_archive_at(LavArena *arena, const LavDocument *document, const char *member, const LavZip **out,
                         LavError **err) {
    bool is_zip = false;
    *out = NULL;
    if (document->parts) return LAV_OK;
    if (member || lav_has_extension(document->file, ".zip")) LAV_TRY(begins_as_zip(document, &is_zip, err));
    if (!is_zip) return LAV_OK;
    LavZip *zip = LAV_NEW(arena, LavZip);
    if (!zip) return lav_fail_nomem(err);
    LAV_TRY(lav_zip_list(arena, document, zip, err));
    if (member || !lav_zip_is_office(zip)) *out = zip;
    return LAV_OK;
}

LavStatus lav_archives_open(LavArena *arena, const char *member, LavDocuments *documents, LavError **err) {
    LavDocuments all = {0};
    LAV_EACH (document, *documents) {
        const LavZip *zip = NULL;
        LavDocuments files = {&document, 1, 1};
        LAV_TRY(lav_archive_at(arena, &document, member, &zip, err));
        if (zip) LAV_TRY(lav_members_pick(arena, zip, member, &files, err));
        if (zip && !files.count) return lav_fail_no_member(arena, zip, member, err);
        LAV_EACH (file, files) LAV_PUSH(arena, &all, file);
    }
    *documents = all;
    return lav_arena_status(arena, err);
}
