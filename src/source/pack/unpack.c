#include "source/pack/unpack.h"

#include "base/file.h"
#include "source/local.h"
#include "source/pack/codec.h"
#include "source/pack/limit.h"
#include "source/pack/members.h"
#include "source/pack/name.h"
#include "source/text/decode.h"

/* Opens a document, and undoes its compressions. */
static LavStatus open_content(LavArena *arena, const LavDocument *document, const LavMonitor *monitor, LavContent *out,
                              LavError **err) {
    LavPacked packing = lav_packing_of(document);
    LavStream *stream = NULL;
    *out = (LavContent){document, .name = lav_unpacked_name(arena, document->file)};
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(packing.zip ? lav_zip_open(arena, packing.zip, packing.member, &stream, err)
                        : lav_local_open(arena, document, &stream, err));
    LAV_TRY(lav_input_over(arena, stream, monitor, &out->bytes, err));
    for (const LavCodec *codec; (codec = lav_codec_recognising(lav_input_window(out->bytes)));) {
        LAV_TRY(lav_check_packing_depth(document->location, packing.depth + ++out->compressions, err));
        LAV_TRY(
            lav_decompress(arena, codec, document->location, packing.outermost->size, out->bytes, &out->bytes, err));
    }
    return LAV_OK;
}

LavStatus lav_text_open(LavArena *arena, const LavDocument *document, const char *charset, const LavMonitor *monitor,
                        LavInput **out, LavError **err) {
    LavContent content;
    LAV_TRY(open_content(arena, document, monitor, &content, err));
    return lav_decode(arena, document, charset, content.bytes, out, err);
}

LavStatus lav_content_settle(LavArena *arena, LavContent *content, LavError **err) {
    if (!lav_content_is_packed(content)) return LAV_OK;
    LavPacked outer = lav_packing_of(content->document);
    LavPacked packed = {outer.outermost, outer.depth + content->compressions, .archives = outer.archives};
    LavDocument *copy = lav_memdup(arena, content->document, sizeof *copy);
    if (!copy || !(copy->packed = lav_memdup(arena, &packed, sizeof packed))) return lav_fail_nomem(err);
    LAV_TRY(lav_local_spool(arena, content->bytes, copy, err));
    *content = (LavContent){copy, .name = content->name};
    return LAV_OK;
}

/* Refusals */

#define REPACK "Unpack it, or pack it with gzip, zstd or zip."

static const struct {
    size_t offset;
    LavStr magic;
    const char *kind, *hint;
} unreadable[] = {
    {4, {"1AY&SY", 6}, "bzip2 files", REPACK},
    {0, {"\xFD\x37zXZ\0", 6}, "xz files", REPACK},
    {0, {"\x04\x22\x4D\x18", 4}, "LZ4 files", REPACK},
    {0, {"7z\xBC\xAF\x27\x1C", 6}, "7z archives", REPACK},
    {0, {"Rar!\x1A\x07", 6}, "RAR archives", REPACK},
    {257, {"ustar\0", 6}, "tar archives", "Unpack it, or pack its files with zip."},
    {257, {"ustar  \0", 8}, "tar archives", "Unpack it, or pack its files with zip."},
    {0, {"\xD0\xCF\x11\xE0", 4}, "XLS files and workbooks with a password", "Save it as XLSX or CSV, without one."},
    {0, {"%PDF-", 5}, "PDF files", "Export its table as CSV."},
};

static LavStatus refuse_unreadable(const LavContent *content, LavError **err) {
    LavStr start = lav_input_window(content->bytes);
    LavWhere where = LAV_IN_FILE(content->document->location);
    for (size_t i = 0; i < LAV_COUNT(unreadable); i++) {
        LavStr magic = unreadable[i].magic;
        if (start.length >= unreadable[i].offset + magic.length &&
            memcmp(start.data + unreadable[i].offset, magic.data, magic.length) == 0)
            return lav_fail(err, LAV_ERR_UNSUPPORTED, where, unreadable[i].hint, "%s are not supported",
                            unreadable[i].kind);
    }
    /* Browsers unpack a file and keep its name, so only one that is too short to tell is suspect. */
    enum { LONGEST_MAGIC = 4 };
    if (start.length >= LONGEST_MAGIC || content->compressions || !lav_names_packing(content->document->file))
        return LAV_OK;
    return lav_fail(err, LAV_ERR_SOURCE, where, LAV_TRUNCATED_HINT, "the file is too short to be a %s file",
                    lav_path_extension(content->document->file));
}

static LavStatus refuse_member(const LavDocument *document, const char *member, LavError **err) {
    if (!lav_member_pattern(document, member).data) return LAV_OK;
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(document->location),
                    "Remove lav:member, or read this file with a wrapper of its own.",
                    "lav:member \"%s\" is for a zip archive, and this is none", member);
}

/* Archives */

/* Gives the content its `several`, which may be one, unless it is a workbook. */
static LavStatus open_archive(LavArena *arena, const char *member, LavContent *content, LavError **err) {
    LavZip *zip = LAV_NEW(arena, LavZip);
    if (!zip) return lav_fail_nomem(err);
    LAV_TRY(lav_content_settle(arena, content, err));
    LAV_TRY(lav_zip_list(arena, content->document, zip, err));
    content->bytes = NULL;
    content->is_workbook = !lav_member_pattern(content->document, member).data && lav_zip_is_office(zip);
    if (content->is_workbook) return LAV_OK;
    LAV_TRY(lav_members_pick(arena, zip, member, &content->several, err));
    return content->several.count ? LAV_OK : lav_fail_no_member(arena, zip, member, err);
}

LavStatus lav_unpack(LavArena *arena, const LavDocument *document, const char *member, const LavMonitor *monitor,
                     LavContent *out, LavError **err) {
    for (;; document = out->several.items) {
        LAV_TRY(open_content(arena, document, monitor, out, err));
        if (!lav_starts_as_zip(lav_input_window(out->bytes))) break;
        LAV_TRY(open_archive(arena, member, out, err));
        if (out->several.count != 1) return LAV_OK;
    }
    LAV_TRY(refuse_unreadable(out, err));
    return refuse_member(document, member, err);
}
