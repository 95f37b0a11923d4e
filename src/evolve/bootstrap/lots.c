/* The lots in one document: its tables, sheets or lists of records. */
#include "base/file.h"
#include "evolve/bootstrap/schema.h"
#include "evolve/wrap/maps.h"
#include "evolve/wrap/steps.h"
#include "source/pack/name.h"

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

const char *lav_location_name(LavArena *arena, const char *location) {
    const char *path = lav_without_scheme(location), *url = strstr(location, "://"), *folder;
    if (lav_is_folder(path) && lav_path_resolve(arena, path, &folder, NULL) == LAV_OK) return lav_path_base(folder);
    size_t length = url ? strcspn(path, "?#") : strlen(path);
    while (length && path[length - 1] == '/') length--;
    const char *base = lav_path_base(LAV_PHRASE(arena, "%.*s", (int)length, path));
    if (url && strchr(base, '@')) base = strrchr(base, '@') + 1; /* what is before it may be a password */
    base = lav_or_empty(lav_unpacked_name(arena, base));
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
    LavTexts own = telling_words(arena, inner),
             outer = lav_words_lasting(arena, telling_words(arena, lav_location_name(arena, file->label)));
    while (outer.count > 1 && lav_word_is_in(lav_last_word(outer), "export extract dump dataset")) outer.count--;
    if (own.count && (!is_alone || !outer.count)) return own;
    const char *folder = file->member ? file->location : lav_path_folder(arena, file->location);
    if (!outer.count && folder) outer = lav_words_lasting(arena, lav_words(arena, lav_location_name(arena, folder)));
    if (!outer.count) outer = lav_words(arena, "records");
    return is_alone ? outer : lav_words_after(arena, outer, lav_words(arena, inner));
}

/* One document */

static LavLot lot_of(const LavLotFinder *f, LavLotFile file, const char *records, LavPathLanguage language) {
    LavLot lot = {.records = lav_strdup(f->s->arena, records), .language = language};
    LAV_PUSH(f->s->arena, &lot.files, file);
    return lot;
}

/* Of JSON, only those that have values, since a null may stand for anything. */
static LavStatus note_shape(LavLotFinder *f, LavDocuments documents, const LavRecordsChoice *choice, LavTexts *out) {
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

/* An object with an identifier of its own is a record, and not just the envelope of the lists in it. */
static bool is_one_record(const LavLotFinder *f, const LavDocument *document) {
    enum { LARGEST = 1 << 20 };
    LavSelection whole = f->job.given;
    LavProbe fit;
    LavTexts paths = {0};
    if (document->parts || document->extent || document->size > LARGEST) return false;
    LavStatus st = lav_source_probe(f->job.arena, document, &whole, false, NULL, &fit, NULL);
    whole.records = "$";
    if (st == LAV_OK && fit.language == LAV_PATHS_JSON && !fit.has_records_path)
        st = lav_first_fields(&f->job, document, whole, 1, &paths, NULL);
    if (st == LAV_ERR_NOMEM) lav_arena_fail(f->job.arena);
    LAV_EACH (path, paths) {
        LavTexts name = lav_words(f->job.arena, path);
        bool is_identifier = lav_word_is_in(lav_last_word(name), "id uuid") && !strpbrk(path, ".[");
        if (st == LAV_OK && is_identifier && !lav_word_is_in(name.items[0], "request trace correlation")) return true;
    }
    return false;
}

static LavStatus add_records(LavLotFinder *f, LavLotFile file, LavDocuments documents, const char *records,
                             bool is_alone) {
    LavWrapJob job = f->job;
    LavRecordsChoice choice;
    job.given.records = !records && is_one_record(f, documents.items) ? "$" : records;
    LAV_TRY(lav_choose_records(&job, documents.items, NULL, &choice, job.err));
    bool is_prose =
        choice.language == LAV_PATHS_COLUMNS && choice.paths.count == 1 && lav_has_extension(file.label, ".txt");
    if (is_prose && !f->is_only) return LAV_PUSH(f->s->arena, &f->skipped, file.label), LAV_OK;
    LAV_TRY(note_shape(f, documents, &choice, &file.paths));
    LavLot lot = lot_of(f, file, choice.selection.records, choice.language);
    LAV_TRY(lav_arena_status(f->s->arena, job.err));
    lot.name = lot_name(f->s->arena, &lot, is_alone && !choice.others.count);
    lav_add_lot(f->s, lot);
    LAV_EACH (other, choice.others)
        LAV_TRY(lav_leave_out(f->s, file.label, add_records(f, file, documents, other, false), &f->fault));
    return LAV_OK;
}

static void add_table(const LavLotFinder *f, LavLotFile file, LavDeclaredTable table) {
    LavLot lot = lot_of(f, file, table.name, LAV_PATHS_COLUMNS);
    lot.is_in_database = true, lot.constraints = table.constraints;
    if (!lot.files.count) return;
    lot.name = lot_name(f->s->arena, &lot, true);
    lav_add_lot(f->s, lot);
}

/* A view would repeat the rows of its tables. */
static LavStatus add_database(LavLotFinder *f, LavLotFile file, const LavSite *site) {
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
            LAV_PUSH(job.arena, &f->views, table.name);
        }
    }
    if (wanted && f->s->lots.count == before) add_table(f, file, (LavDeclaredTable){.name = wanted});
    if (f->s->lots.count > before) return LAV_OK;
    return lav_fail(job.err, LAV_ERR_SOURCE, LAV_IN_FILE(file.label), NULL, "the database has no tables");
}

/* Asked for records that they lack, a workbook and a database list those that they have, and others their columns. */
static LavTexts parts_of(const LavLotFinder *f, const LavDocument *document) {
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

static LavStatus add_contents(LavLotFinder *f, LavLotFile file) {
    LavSite site;
    LavDocuments documents;
    LAV_TRY(lav_site_named(&f->job, &file.location, 1, (LavWrappers){0}, &site));
    if (lav_site_has(&f->job, &site, LAV_SCHEME_POSTGRES)) return add_database(f, file, &site);
    LAV_TRY(lav_site_glance(&f->job, &site, &f->job.given, &documents, f->job.err));
    LavTexts parts = parts_of(f, documents.items);
    if (parts.count || lav_is_sqlite_file(lav_without_scheme(file.location))) {
        LavStatus st = add_database(f, file, &site);
        if (st == LAV_OK || st == LAV_ERR_NOMEM || !parts.count) return st;
        lav_error_free(f->fault);
        f->fault = NULL;
    }
    if (f->job.given.records || !parts.count)
        return add_records(f, file, documents, f->job.given.records, !parts.count);
    LAV_EACH (sheet, parts)
        LAV_TRY(lav_leave_out(f->s, LAV_PHRASE(f->job.arena, "%s, sheet %s", file.label, sheet),
                              add_records(f, file, documents, sheet, parts.count == 1), &f->fault));
    return LAV_OK;
}

LavStatus lav_add_document(LavLotFinder *f, const char *location, const char *member) {
    LavArena *arena = f->s->arena;
    bool is_remote = lav_scheme_of(arena, location) != LAV_SCHEME_FILE;
    const char *label = member ? member : is_remote ? lav_location_name(arena, location) : location;
    lav_arena_reset(f->job.arena);
    f->job.given.member = member;
    LavStatus st = add_contents(f, (LavLotFile){location, f->glob, member, .label = label});
    if (st != LAV_OK && f->is_only && f->fault) return lav_error_hand_over(f->s->job->err, &f->fault);
    return lav_leave_out(f->s, label, st, &f->fault);
}
