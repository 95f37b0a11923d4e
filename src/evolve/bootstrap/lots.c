/* From locations to lots: the files of a folder, the members of an archive, and the tables, sheets or lists in each. */
#include "base/file.h"
#include "evolve/bootstrap/schema.h"
#include "evolve/wrap/maps.h"
#include "evolve/wrap/steps.h"
#include "source/pack/members.h"
#include "source/pack/name.h"
#include "source/reader.h"

enum { MOST_NAMED = 12 };

typedef struct {
    LavSchema *s;
    LavWrapJob job; /* for a look at one file, in the scratch arena */
    LavError *fault;
    const char *glob; /* whose matches are being looked at; may be NULL */
    LavTexts skipped; /* that are no data */
    bool is_only;     /* there is just one document, so its fault is the command's */
} Finder;

LavStatus lav_leave_out(const LavSchema *s, const char *what, LavStatus status, LavError **fault) {
    LavStatus st = lav_wrap_goes_on(s->job, lav_arena_failed(s->scratch) ? LAV_ERR_NOMEM : status);
    if (st == LAV_OK && status != LAV_OK && *fault) {
        LavWhere where = {what, lav_error_line(*fault), 0};
        lav_warn(s->job->monitor, status, where, lav_error_hint(*fault), "left out: %s", lav_error_message(*fault));
    }
    lav_error_free(*fault);
    *fault = NULL;
    return st;
}

/* Names */

static const char *without_scheme(const char *location) {
    return location + (lav_starts_with(location, LAV_SQLITE_SCHEME) ? strlen(LAV_SQLITE_SCHEME) : 0);
}

const char *lav_location_name(LavArena *arena, const char *location) {
    const char *path = without_scheme(location), *url = strstr(location, "://");
    if (lav_is_folder(path) && lav_path_resolve(arena, path, &path, NULL) == LAV_OK) return lav_path_base(path);
    size_t length = url ? strcspn(path, "?#") : strlen(path);
    while (length && path[length - 1] == '/') length--;
    const char *base = lav_path_base(LAV_PHRASE(arena, "%.*s", (int)length, path));
    if (url && strchr(base, '@')) base = strrchr(base, '@') + 1; /* what is before it may be a password */
    base = lav_text_or_none(lav_unpacked_name(arena, base));
    return LAV_PHRASE(arena, "%.*s", (int)(strlen(base) - strlen(lav_path_extension(base))), base);
}

/* None if they say nothing of what the records are. */
static LavTexts telling_words(LavArena *arena, const char *name) {
    LavTexts words = lav_words(arena, name), lasting = lav_words_lasting(arena, words);
    const char *vague = "data export dump sheet table results rows records part index tabelle feuil hoja";
    return !lasting.count || (lasting.count == 1 && lav_word_is_in(lasting.items[0], vague)) ? (LavTexts){0} : words;
}

/* By its file, unless that has other lots too. */
static LavTexts lot_name(LavArena *arena, const LavLot *lot, bool is_alone) {
    const LavLotFile *file = lot->files.items;
    const char *inner = lot->records ? lav_path_leaf(arena, lot->language, lot->records) : "";
    if (lot->is_in_database && lav_is_sql_query(inner)) inner = "";
    if (lot->is_in_database && *inner) return lav_words(arena, inner);
    LavTexts own = telling_words(arena, inner), outer = telling_words(arena, lav_location_name(arena, file->label));
    if (own.count && (!is_alone || !outer.count)) return own;
    const char *folder = file->member ? file->location : lav_path_folder(arena, file->location);
    if (!outer.count && folder) outer = lav_words_lasting(arena, lav_words(arena, lav_location_name(arena, folder)));
    if (!outer.count) outer = lav_words(arena, "records");
    return is_alone ? outer : lav_words_after(arena, outer, lav_words(arena, inner));
}

/* One document */

static LavLot lot_of(const Finder *f, LavLotFile file, const char *records, LavPathLanguage language) {
    LavLot lot = {.records = lav_strdup(f->s->arena, records), .language = language};
    LAV_PUSH(f->s->arena, &lot.files, file);
    return lot;
}

/* Of JSON, only those that have values, since a null may stand for anything. */
static LavStatus note_shape(Finder *f, LavDocuments documents, const LavRecordsChoice *choice, LavTexts *out) {
    LavArena *arena = f->job.arena;
    LavTexts paths = choice->paths;
    if (choice->language == LAV_PATHS_JSON) {
        LavSample sample;
        LAV_TRY(lav_sample_take(&f->job, documents, choice->selection, paths, LAV_GLANCED_RECORDS, &sample));
        paths = (LavTexts){0};
        LAV_EACH (field, sample.fields)
            if (field->filled) LAV_PUSH(arena, &paths, field->path);
        paths = lav_fold_maps(arena, lav_find_maps(arena, &sample), paths);
    }
    LAV_EACH (path, paths) LAV_PUSH(f->s->arena, out, LAV_PHRASE(f->s->arena, "%s", path));
    return LAV_OK;
}

static LavStatus add_records(Finder *f, LavLotFile file, LavDocuments documents, const char *records, bool is_alone) {
    LavWrapJob job = f->job;
    LavRecordsChoice choice;
    job.given.records = records;
    LAV_TRY(lav_choose_records(&job, documents.items, NULL, &choice, job.err));
    LAV_TRY(note_shape(f, documents, &choice, &file.paths));
    LavLot lot = lot_of(f, file, choice.selection.records, choice.language);
    LAV_TRY(lav_arena_status(f->s->arena, job.err));
    lot.name = lot_name(f->s->arena, &lot, is_alone && !choice.others.count);
    lav_add_lot(f->s, lot);
    LAV_EACH (other, choice.others)
        LAV_TRY(lav_leave_out(f->s, file.label, add_records(f, file, documents, other, false), &f->fault));
    return LAV_OK;
}

static void add_table(const Finder *f, LavLotFile file, LavDeclaredTable table) {
    LavLot lot = lot_of(f, file, table.name, LAV_PATHS_COLUMNS);
    lot.is_in_database = true, lot.constraints = table.constraints;
    if (!lot.files.count) return;
    lot.name = lot_name(f->s->arena, &lot, true);
    lav_add_lot(f->s, lot);
}

/* A view would repeat the rows of its tables. */
static LavStatus add_database(Finder *f, LavLotFile file, const LavSite *site) {
    LavWrapJob job = f->job;
    LavDeclaredTables tables;
    const char *wanted = job.given.records;
    size_t before = f->s->lots.count;
    job.arena = f->s->arena;
    LAV_TRY(lav_declared_tables(&job, site, &tables));
    LAV_EACH (table, tables) {
        if (wanted ? lav_ascii_equal_in_any_case(lav_str(wanted), lav_str(table.name)) : !table.is_view) {
            add_table(f, file, table);
        } else if (!wanted) {
            LAV_PUSH(job.arena, &f->skipped, LAV_PHRASE(job.arena, "the view %s", table.name));
        }
    }
    if (wanted && f->s->lots.count == before) add_table(f, file, (LavDeclaredTable){.name = wanted});
    if (f->s->lots.count > before) return LAV_OK;
    return lav_fail(job.err, LAV_ERR_SOURCE, LAV_IN_FILE(file.label), NULL, "the database has no tables");
}

/* Asked for records that they lack, a workbook and a database list those that they have, and others their columns. */
static LavTexts parts_of(const Finder *f, const LavDocument *document) {
    LavSelection selection = f->job.given;
    LavTexts parts = {0};
    LavProbe fit;
    selection.records = "?";
    LavStatus st = lav_source_probe(f->job.arena, document, &selection, false, NULL, &fit, NULL);
    if (st == LAV_OK && fit.language == LAV_PATHS_COLUMNS && !fit.has_records_path)
        st = lav_source_all_fields(f->job.arena, document, &selection, NULL, &parts, NULL);
    selection.records = parts.count ? parts.items[0] : NULL;
    if (st == LAV_OK && parts.count) st = lav_source_probe(f->job.arena, document, &selection, false, NULL, &fit, NULL);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(f->job.arena);
    bool are_columns = st == LAV_OK && !fit.has_records_path;
    return are_columns ? (LavTexts){0} : parts;
}

static LavStatus add_contents(Finder *f, LavLotFile file) {
    LavSite site;
    LavDocuments documents;
    LAV_TRY(lav_site_named(&f->job, &file.location, 1, (LavWrappers){0}, &site));
    if (lav_site_has(&f->job, &site, LAV_SCHEME_POSTGRES)) return add_database(f, file, &site);
    LAV_TRY(lav_site_glance(&f->job, &site, &f->job.given, &documents, f->job.err));
    LavTexts parts = parts_of(f, documents.items);
    if (parts.count || lav_is_sqlite_file(without_scheme(file.location))) {
        LavStatus st = add_database(f, file, &site);
        if (st == LAV_OK || st == LAV_ERR_NOMEM || !parts.count) return st;
        lav_error_free(f->fault);
        f->fault = NULL;
    }
    if (f->job.given.records || !parts.count) return add_records(f, file, documents, f->job.given.records, true);
    LAV_EACH (sheet, parts)
        LAV_TRY(lav_leave_out(f->s, LAV_PHRASE(f->job.arena, "%s, sheet %s", file.label, sheet),
                              add_records(f, file, documents, sheet, parts.count == 1), &f->fault));
    return LAV_OK;
}

static LavStatus add_document(Finder *f, const char *location, const char *member) {
    LavArena *arena = f->s->arena;
    bool is_remote = lav_scheme_of(arena, location) != LAV_SCHEME_FILE;
    const char *label = member ? member : is_remote ? lav_location_name(arena, location) : location;
    lav_arena_reset(f->job.arena);
    f->job.given.member = member;
    LavStatus st = add_contents(f, (LavLotFile){location, f->glob, member, .label = label});
    if (st != LAV_OK && f->is_only && f->fault) return lav_error_hand_over(f->s->job->err, &f->fault);
    return lav_leave_out(f->s, label, st, &f->fault);
}

/* Files */

static bool names_data(const Finder *f, const char *path) {
    static const char *const others[] = {"txt", "tab", "psv", "xlsm", "geojson", "db", NULL};
    static const char *const prose[] = {"readme", "license", "licence",   "copying",
                                        "notice", "notes",   "changelog", NULL};
    LavArena *arena = f->s->arena;
    const char *name = lav_text_or_none(lav_unpacked_name(arena, lav_path_base(path)));
    const char *extension = lav_path_extension(name);
    extension += *extension == '.';
    if (*name == '.' || lav_starts_with(name, LAV_OFFICE_LOCK) || strstr(path, "__MACOSX/")) return false;
    if (f->job.given.format || lav_reader_named(extension) || lav_has_extension(path, ".zip")) return true;
    return lav_ascii_is_any_of(lav_str(extension), others) &&
           !lav_ascii_is_any_of(lav_str(lav_path_stem(arena, name)), prose);
}

/* None unless it is an archive of several files. A fault shows again when it is read. */
static LavTexts members_of(const Finder *f, const char *path) {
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

static LavStatus add_file(Finder *f, const char *path) {
    LavTexts members = members_of(f, path);
    if (!members.count) return add_document(f, path, f->s->job->given.member);
    f->is_only = false;
    LAV_EACH (member, members) {
        if (names_data(f, member)) {
            LAV_TRY(add_document(f, path, member));
        } else {
            LAV_PUSH(f->s->arena, &f->skipped, member);
        }
    }
    return LAV_OK;
}

/* The workspace may be in the folder, or be it. */
static bool is_workspace_file(const Finder *f, const char *path, bool is_data) {
    LavArena *arena = f->s->arena;
    if (lav_path_resolve(arena, path, &path, NULL) != LAV_OK) return false;
    const char *inner = lav_text_or_none(lav_path_relative(arena, f->job.model->root, path));
    return lav_starts_with(inner, "ontologies/") || lav_starts_with(inner, "queries/") ||
           lav_starts_with(inner, "links/") || (lav_starts_with(inner, "wrappers/") && !is_data);
}

static LavStatus add_folder(Finder *f, const char *folder) {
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

static LavStatus add_location(Finder *f, const char *location, bool is_only) {
    LavArena *arena = f->s->arena;
    LavDocuments matches = {0};
    const char *here;
    f->is_only = false, f->glob = NULL;
    if (lav_is_folder(location)) return add_folder(f, location);
    bool is_glob = strpbrk(location, "*?[") && lav_scheme_of(arena, location) == LAV_SCHEME_FILE &&
                   !lav_is_file(without_scheme(location));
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

static void tell_of_skipped(const Finder *f) {
    LavBuf list = {0};
    for (size_t i = 0; i < f->skipped.count && i < MOST_NAMED; i++)
        lav_buf_printf(&list, "%s%s", i ? ", " : "", f->skipped.items[i]);
    if (f->skipped.count > MOST_NAMED) lav_buf_printf(&list, " and %zu more", f->skipped.count - MOST_NAMED);
    const char *names = lav_text_or_none(lav_buf_finish(&list, f->s->arena));
    if (*names) lav_warn(f->job.monitor, LAV_OK, LAV_NOWHERE, NULL, "skipped, as no tables or records: %s", names);
}

LavStatus lav_find_lots(LavSchema *s, const char *const *locations, size_t count) {
    Finder f = {s, .job = *s->job};
    f.job.arena = s->scratch, f.job.err = &f.fault;
    for (size_t i = 0; i < count; i++) LAV_TRY(add_location(&f, locations[i], count == 1));
    tell_of_skipped(&f);
    return lav_arena_status(s->arena, s->job->err);
}
