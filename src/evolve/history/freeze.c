#include "evolve/history/freeze.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "catalog/folder.h"
#include "catalog/install.h"
#include "catalog/rdf/parse.h"
#include "engine/duckdb/files/open.h"
#include "engine/load/drift.h"
#include "evolve/history/pieces.h"
#include "source/local.h"

typedef struct {
    LavArena *arena;
    const LavFreezeJob *job;
    const LavRdfFile *declaring; /* the wrapper's file, as it was */
    const char *path;            /* of the rows */
    LavPast *past;
    LavDocument rows;
    bool has_made_file;
} Freezer;

/* Finding the rows */

static size_t count_requests(LavArena *arena, const LavWrapper *wrapper) {
    size_t count = 0;
    LAV_EACH (location, wrapper->locations) count += lav_location_scheme(arena, location) != LAV_SCHEME_FILE;
    return count;
}

static LavStatus fail_without_rows(const Freezer *f, LavError **err) {
    const LavWrapper *wrapper = f->job->wrapper;
    const char *hint = "Bring back its data as it was, from a backup or from git, or point its lav:location at such a "
                       "file. If there is none, delete the wrapper.";
    if (f->past->is_doubted)
        hint = "`lavish check` finds fault with its present rows. To freeze those all the same, add --refresh.";
    if (lav_is_file(f->path))
        hint = lav_format(f->arena, "It was frozen before. To read those rows again, give it lav:frozen \"%s\".",
                          lav_path_base(f->path));
    return lav_fail(err, LAV_ERR_SOURCE, wrapper->id.where, hint,
                    "%s has no rows to freeze: no good ones were kept, and its source gives it none", wrapper->id.name);
}

static LavStatus read_source(Freezer *f, LavPastJob job, LavError **err) {
    LavFetcher *fetcher = lav_fetcher_new(f->arena, job.model, f->job->fetching, job.monitor);
    if (!fetcher) return lav_fail_nomem(err);
    LAV_TRY(lav_fetcher_require(fetcher, (LavWrappers){&job.wrapper, 1, 1}, err));
    LavRecordsJob asking = {job.model, job.wrapper, job.monitor,
                            .fetched = job.fetched = lav_fetcher_documents(fetcher)};
    LAV_TRY(lav_records_find(f->arena, &asking, &(LavRecords){0}, err));
    return lav_past_find(f->arena, &job, &f->past, err);
}

static LavStatus find_rows(Freezer *f, LavError **err) {
    LavPastJob job = {.model = f->job->model, .wrapper = f->job->wrapper, .monitor = f->job->monitor};
    if (f->job->fetching.when == LAV_FETCH_ALWAYS) {
        job.takes_changes = job.ignores_doubt = job.trusts_values = true;
        LAV_TRY(read_source(f, job, err));
    } else {
        LAV_TRY(lav_past_find(f->arena, &job, &f->past, err));
    }
    if (!f->past->pieces.count || f->past->pieces.count < count_requests(f->arena, job.wrapper)) {
        LavStatus st = job.takes_changes ? LAV_OK : read_source(f, job, err);
        if (st == LAV_ERR_NOMEM || st == LAV_ERR_INTERRUPTED || st == LAV_ERR_DENIED) return st;
        if (st != LAV_OK) return fail_without_rows(f, err);
    }
    LAV_TRY(lav_past_freeze(f->arena, f->past, job.monitor, &f->rows, err));
    return f->rows.size ? LAV_OK : fail_without_rows(f, err);
}

static LavStatus count_lines(const LavDocument *rows, uint64_t *out, LavError **err) {
    char chunk[1 << 15];
    size_t count = 0;
    for (uint64_t done = 0; done < rows->size; done += count) {
        LAV_TRY(lav_local_read_at(rows, done, chunk, sizeof chunk, &count, err));
        for (size_t i = 0; i < count; i++) *out += chunk[i] == '\n';
    }
    return LAV_OK;
}

/* Writing */

static void add_name(LavBuf *text, const char *before, const LavRdfFile *file, const char *iri) {
    lav_buf_puts(text, before);
    lav_term_write_short(text, &file->prefixes, lav_iri(lav_str(iri)));
}

static void add_text(LavBuf *text, const char *value) {
    lav_buf_putc(text, ' ');
    lav_write_quoted(text, lav_str(value));
}

/* All on one line, which is all that need be removed. */
static LavStr frozen_text(const Freezer *f) {
    LavHolds holds = lav_past_holds(f->arena, f->past);
    LavBuf text = {0};
    lav_buf_add(&text, f->declaring->text);
    add_name(&text, lav_ends_with(f->declaring->text.data, "\n") ? "" : "\n", f->declaring, f->job->wrapper->id.iri);
    add_name(&text, " ", f->declaring, LAV_VOCABULARY "frozen");
    add_text(&text, lav_path_base(f->path));
    LAV_EACH (held, holds) {
        if (!held_index) add_name(&text, " ; ", f->declaring, LAV_VOCABULARY "holds");
        if (!held_index) lav_buf_puts(&text, " (");
        add_text(&text, held.file);
        add_text(&text, held.digest);
    }
    lav_buf_printf(&text, "%s .  # remove this line to thaw it\n", holds.count ? " )" : "");
    return lav_str(lav_buf_finish(&text, f->arena));
}

/* Only the requests of another wrapper can need an attribute that the rows lack. */
static LavStatus check_attributes(const Freezer *f, const LavWrapper *frozen, LavError **err) {
    LavProbe probe;
    if (frozen->rdf) return LAV_OK;
    LAV_TRY(lav_source_probe(f->arena, &f->rows, &frozen->selection, false, f->job->monitor, &probe, err));
    LAV_EACH (attribute, frozen->attributes) {
        if (probe.found[attribute->field] || frozen->selection.fields.items[attribute->field].optional) continue;
        return lav_fail(err, LAV_ERR_SOURCE, attribute->where, "Freeze the wrappers whose lav:forEach names it first.",
                        "the rows that are left of %s lack %s, which fills no feature", frozen->id.name,
                        attribute->name);
    }
    return LAV_OK;
}

/* The workspace is locked and would be valid. The rows go first: until the wrapper names them, nothing reads them. */
static LavStatus place_rows(void *context, const LavModel *model, LavWrappers declared, LavError **err) {
    Freezer *f = context;
    LavStr text;
    struct stat info;
    (void)model;
    LAV_TRY(lav_file_read(f->arena, f->declaring->path, &text, err));
    if (!lav_str_equal(text, f->declaring->text))
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(f->declaring->path), "Try again.",
                        "the file changed while its wrapper was being frozen");
    LAV_EACH (wrapper, declared)
        if (strcmp(wrapper->id.iri, f->job->wrapper->id.iri) == 0) LAV_TRY(check_attributes(f, wrapper, err));
    if (lav_rows_are_at(&f->rows, f->path)) return LAV_OK;
    bool is_taken = lstat(f->path, &info) == 0;
    if (is_taken && !f->job->replace)
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(f->path), "Move it away, or use --force to overwrite it.",
                        "the rows of %s would go here, but the file has other contents", f->job->wrapper->id.name);
    const char *temporary = lav_path_join(f->arena, lav_path_folder(f->arena, f->path), ".lavish-freezing");
    if (!temporary) return lav_fail_nomem(err);
    LAV_TRY(lav_rows_save(&f->rows, temporary, f->path, f->job->monitor, err));
    f->has_made_file = !is_taken;
    return LAV_OK;
}

static LavStatus write_files(Freezer *f, LavError **err) {
    const char *path = f->declaring->path;
    LavStr text = frozen_text(f);
    LavInstall install = {
        .files = &path, .texts = &text, .count = 1, .replace = true, .verify = place_rows, .context = f};
    LavMonitor quiet = {.outer = f->job->monitor}; /* the workspace's warnings have been heard */
    LAV_TRY(lav_arena_status(f->arena, err));
    LavStatus st = lav_catalog_install(f->arena, f->job->model->root, &install, &quiet, &(LavInstalled){0}, err);
    if (st != LAV_OK && f->has_made_file) unlink(f->path);
    return st;
}

/* Telling */

static void warn_of_direct_reading(const Freezer *f) {
    if (!lav_was_read_in_place(f->arena, f->job->model->root, f->job->wrapper)) return;
    LAV_EACH (piece, f->past->pieces) {
        if (piece.standing != LAV_PAST_LOST) continue;
        lav_warn(f->job->monitor, LAV_ERR_SOURCE, LAV_IN_FILE(piece.kept.location),
                 "If you have a later state of the file, thaw the wrapper and freeze it again from that.",
                 "DuckDB has read %s directly, and may have seen later rows than those that are frozen",
                 f->job->wrapper->id.name);
    }
}

static void warn_of_changes(const Freezer *f) {
    const char *hint = "For its present rows, remove the lav:frozen line, and freeze again with --refresh --force.";
    LAV_EACH (location, f->past->spoilt)
        lav_warn(f->job->monitor, LAV_ERR_SOURCE, LAV_IN_FILE(location), hint,
                 "its last rows are unlike the baseline of %s, so only those that were found good before are frozen",
                 f->job->wrapper->id.name);
    LAV_EACH (piece, f->past->pieces) {
        if (piece.standing != LAV_PAST_CHANGED) continue;
        lav_warn(f->job->monitor, LAV_ERR_SOURCE, LAV_IN_FILE(piece.kept.location), hint,
                 "the document has changed since %s read it, and the rows that are frozen are those from before",
                 f->job->wrapper->id.name);
    }
}

/* They were excused from fitting a source only for as long as this one read it. */
static void warn_of_older_releases(const Freezer *f) {
    const LavWrapper *wrapper = f->job->wrapper;
    LAV_EACH (older, wrapper->source->wrappers) {
        if (older->release >= wrapper->release || !lav_is_heir(older, wrapper) || !count_requests(f->arena, older))
            continue;
        const char *name = lav_shell_word(f->arena, older->id.name);
        lav_warn(f->job->monitor, LAV_ERR_DRIFT, older->id.where,
                 name ? lav_format(f->arena, "Freeze it too: `lavish freeze %s`.", name) : NULL,
                 "%s still asks the source that %s has left", older->id.name, wrapper->id.name);
    }
}

/* Nothing marks the records that are frozen, so the releases that go on reading the stream meet them. */
static void warn_of_stream(const Freezer *f) {
    const LavWrapper *wrapper = f->job->wrapper;
    bool is_stream = wrapper->remote->stream.is_declared;
    LAV_EACH (location, wrapper->locations) is_stream |= lav_location_scheme(f->arena, location) == LAV_SCHEME_NATS;
    LAV_EACH (other, wrapper->source->wrappers) {
        if (!is_stream || other->thawed || other->release == wrapper->release) continue;
        lav_warn(f->job->monitor, LAV_ERR_DRIFT, other->id.where,
                 "Keep them from it with a lav:when over ?_time, or freeze only once the stream has dropped them.",
                 "the records of %s that are still in the stream now fall to %s, and drift unless it fits them",
                 wrapper->id.name, other->id.name);
    }
}

/* The release that took its documents may have the same rows, which nothing would tell to be the same. */
static void warn_of_repeats(const Freezer *f) {
    const LavWrapper *wrapper = f->job->wrapper;
    if (lav_is_newest(wrapper) || lav_past_standing(f->past) != LAV_PAST_LOST) return;
    LAV_EACH (instance, wrapper->instances) {
        if (lav_instance_has_key(instance)) continue;
        lav_warn(f->job->monitor, LAV_ERR_MAPPING, wrapper->id.where,
                 "Map a key for that concept in both releases, or give the newer one lav:replaces true.",
                 "%s has no key for %s, so rows that a newer release repeats count twice", wrapper->id.name,
                 lav_instance_concept(instance)->id.name);
        return;
    }
}

static LavStatus describe_frozen(LavArena *arena, const LavWrapper *wrapper, LavFreezeOutcome *out, LavError **err) {
    LavLocation location = wrapper->locations.items[0];
    LavDocuments files = {0};
    LavDocument rows;
    LAV_TRY(lav_source_locate(arena, location.text, wrapper->folder, location.where, &files, err));
    LAV_TRY(lav_local_hold(arena, &files.items[0], &rows, err));
    *out = (LavFreezeOutcome){.file = rows.location, .unchanged = true};
    return count_lines(&rows, &out->rows, err);
}

LavStatus lav_freeze(LavArena *arena, const LavFreezeJob *job, LavFreezeOutcome *out, LavError **err) {
    const LavWrapper *wrapper = job->wrapper;
    if (wrapper->thawed) return describe_frozen(arena, wrapper, out, err);
    Freezer f = {.arena = arena, .job = job, .declaring = lav_rdf_parse(arena, wrapper->id.where.file)};
    const char *folder = lav_path_folder(arena, wrapper->id.where.file), *name = lav_file_word(arena, wrapper->table);
    LAV_TRY(lav_arena_status(arena, err));
    if (f.declaring->fault)
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(wrapper->id.where.file), "Try again.",
                        "the file changed while its wrapper was being frozen");
    *out = (LavFreezeOutcome){.file = lav_format(arena, "%s/%s.frozen%s", folder, name, lav_frozen_extension(wrapper))};
    if (!(f.path = out->file)) return lav_fail_nomem(err);
    LAV_TRY(find_rows(&f, err));
    LAV_TRY(count_lines(&f.rows, &out->rows, err));
    LAV_TRY(write_files(&f, err));
    warn_of_changes(&f);
    warn_of_direct_reading(&f);
    warn_of_older_releases(&f);
    warn_of_stream(&f);
    warn_of_repeats(&f);
    return LAV_OK;
}
