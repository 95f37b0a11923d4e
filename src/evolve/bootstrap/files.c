/* From locations to documents: the files of a folder, the matches of a glob, and the members of an archive. */
#include "base/file.h"
#include "evolve/bootstrap/schema.h"
#include "source/pack/members.h"
#include "source/pack/name.h"
#include "source/reader.h"

static bool names_data(const LavLotFinder *f, const char *path) {
    static const char *const others[] = {"txt", "tab", "psv", "xlsm", "geojson", "db", NULL};
    static const char *const prose[] = {"readme", "license", "licence",   "copying",
                                        "notice", "notes",   "changelog", NULL};
    LavArena *arena = f->s->arena;
    const char *name = lav_or_empty(lav_unpacked_name(arena, lav_path_base(path)));
    const char *extension = lav_path_extension(name);
    extension += *extension == '.';
    if (*name == '.' || lav_starts_with(name, LAV_OFFICE_LOCK) || strstr(path, "__MACOSX/")) return false;
    if (f->job.given.format || lav_reader_named(extension) || lav_has_extension(path, ".zip")) return true;
    return lav_ascii_is_any_of(lav_str(extension), others) &&
           !lav_ascii_is_any_of(lav_str(lav_path_stem(arena, name)), prose);
}

/* None unless it is an archive of several files. A fault shows again when it is read. */
static LavTexts members_of(const LavLotFinder *f, const char *path) {
    LavArena *arena = f->s->arena;
    const char *wanted = f->s->job->given.member;
    LavDocuments documents = {0};
    const LavZip *zip = NULL;
    LavTexts members = {0};
    if (wanted || !lav_has_extension(path, ".zip")) return members;
    LavStatus st = lav_source_locate(arena, path, ".", LAV_NOWHERE, &documents, NULL);
    if (st == LAV_OK) st = lav_archive_at(arena, documents.items, NULL, &zip, NULL);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(arena);
    if (st == LAV_OK && zip && lav_zip_count_data_files(zip) > 1)
        LAV_EACH (member, zip->members) LAV_PUSH(arena, &members, member.name);
    return members;
}

static LavStatus add_file(LavLotFinder *f, const char *path) {
    LavTexts members = members_of(f, path);
    if (!members.count) return lav_add_document(f, path, f->s->job->given.member);
    f->is_only = false;
    LAV_EACH (member, members) {
        if (names_data(f, member)) {
            LAV_TRY(lav_add_document(f, path, member));
        } else {
            LAV_PUSH(f->s->arena, &f->skipped, member);
        }
    }
    return LAV_OK;
}

/* The workspace may be in the folder, or be it. */
static bool is_workspace_file(const LavLotFinder *f, const char *path, bool is_data) {
    LavArena *arena = f->s->arena;
    if (lav_path_resolve(arena, path, &path, NULL) != LAV_OK) return false;
    const char *inner = lav_or_empty(lav_path_relative(arena, f->job.model->root, path));
    return lav_starts_with(inner, "ontologies/") || lav_starts_with(inner, "queries/") ||
           lav_starts_with(inner, "links/") || (lav_starts_with(inner, "wrappers/") && !is_data);
}

static LavStatus add_folder(LavLotFinder *f, const char *folder) {
    LavArena *arena = f->s->arena;
    LavTexts files = {0};
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/') length--;
    LAV_TRY(lav_list_files(arena, LAV_PHRASE(arena, "%.*s", (int)length, folder), &files, f->s->job->err));
    LAV_EACH (path, files) {
        bool is_data = lav_is_file(path) && (names_data(f, path) || lav_is_sqlite_file(path));
        lav_progress(f->job.monitor, "looking at files", path_index, files.count);
        if (is_workspace_file(f, path, is_data)) continue;
        if (is_data) LAV_TRY(add_file(f, path));
        if (!is_data) LAV_PUSH(arena, &f->skipped, path + length + (path[length] == '/'));
    }
    return LAV_OK;
}

static LavStatus add_location(LavLotFinder *f, const char *location, bool is_only) {
    LavArena *arena = f->s->arena;
    LavDocuments matches = {0};
    const char *here;
    f->is_only = false, f->glob = NULL;
    if (lav_is_folder(location)) return add_folder(f, location);
    bool is_glob = strpbrk(location, "*?[") && lav_scheme_of(arena, location) == LAV_SCHEME_FILE &&
                   !lav_is_file(lav_without_scheme(location));
    if (!is_glob) return f->is_only = is_only, add_file(f, location);
    LAV_TRY(lav_path_resolve(arena, ".", &here, f->s->job->err));
    LAV_TRY(lav_source_locate(arena, location, here, LAV_NOWHERE, &matches, f->s->job->err));
    f->glob = location;
    LAV_EACH (match, matches) {
        const char *path = *location == '/' ? match.location : lav_path_relative(arena, here, match.location);
        LAV_TRY(path ? add_file(f, path) : lav_fail_nomem(f->s->job->err));
    }
    return LAV_OK;
}

LavStatus lav_find_lots(LavSchema *s, const char *const *locations, size_t count) {
    LavLotFinder f = {s, .job = *s->job};
    f.job.arena = s->scratch, f.job.err = &f.fault;
    for (size_t i = 0; i < count; i++) LAV_TRY(add_location(&f, locations[i], count == 1));
    LAV_EACH (lot, s->lots) lot->subject = lav_words_singular(s->arena, lot->name);
    if (f.skipped.count)
        lav_warn(s->job->monitor, LAV_OK, LAV_NOWHERE, NULL, "%s",
                 lav_titled_list(s->arena, "skipped, as no data: ", f.skipped));
    if (f.views.count)
        lav_warn(s->job->monitor, LAV_OK, LAV_NOWHERE, "To read one, give --records NAME and another --source.", "%s",
                 lav_titled_list(s->arena, "skipped, as views: ", f.views));
    return lav_arena_status(s->arena, s->job->err);
}
