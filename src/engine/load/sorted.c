/* In the cache it is a copy, whose last part is the account. Its name has a hash each of the stream's place, of its
 * contents, and of the wrappers. */
#include "engine/load/sorted.h"

#include <dirent.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/words.h"
#include "catalog/folder.h"
#include "engine/load/ledger.h"
#include "engine/load/sorter.h"
#include "source/fetch/coder.h"
#include "source/local.h"

#define HASH "%016" PRIx64

enum { NAME_PART = sizeof "0123456789abcdef", KEPT_FOR = 7 * LAV_DAY };

/* The account */

static void code_tally(LavCoder *coder, LavRecordTally *tally) {
    tally->count = lav_code_word(coder, tally->count);
    tally->line = lav_code_word(coder, tally->line);
    tally->about = lav_code_text(coder, tally->about);
}

static void code_account(LavCoder *coder, LavSorted *sorted) {
    LavStreamDialect *dialect = &sorted->dialect;
    dialect->is_table = lav_code_word(coder, dialect->is_table);
    dialect->separator = (char)lav_code_word(coder, (unsigned char)dialect->separator);
    dialect->lacks_header = lav_code_word(coder, dialect->lacks_header);
    LAV_CODE_EACH (coder, standings, sorted->standings) *standings = lav_code_text(coder, *standings);
    code_tally(coder, &sorted->drifted);
    code_tally(coder, &sorted->malformed);
    code_tally(coder, &sorted->timeless);
    sorted->unended = lav_code_word(coder, sorted->unended);
    sorted->expires = (LavTime)lav_code_word(coder, (uint64_t)sorted->expires);
}

static LavStatus keep(LavSorted *sorted, const char *path, LavError **err) {
    LavBuf account = {0};
    code_account(&(LavCoder){.out = &account}, sorted);
    LavStatus st = account.failed ? lav_fail_nomem(err) : lav_copy_write(sorted->copy, lav_buf_str(&account), err);
    lav_buf_free(&account);
    LAV_TRY(st);
    LAV_TRY(lav_copy_add(sorted->copy, (LavPart){.document = {.location = "", .file = ""}}, err));
    return lav_copy_keep(sorted->copy, path, err);
}

/* `out->copy` is NULL if there is none that is sound and still holds. */
static LavStatus recall(LavArena *arena, const char *path, LavSorted *out, LavError **err) {
    LavCopy *copy;
    LAV_TRY(lav_copy_open(arena, path, &copy, err));
    if (!copy || copy->parts.count % 2 == 0) return LAV_OK;
    const LavDocument *account = &copy->parts.items[copy->parts.count - 1]->document;
    LavStr bytes = {0};
    char *room = lav_alloc_text(arena, (size_t)account->size);
    if (!(bytes.data = room)) return lav_fail_nomem(err);
    LAV_TRY(lav_local_read_at(account, 0, room, (size_t)account->size, &bytes.length, err));
    if (lav_hash(0, bytes) != account->stamp) return LAV_OK;
    code_account(&(LavCoder){.rest = bytes, .arena = arena}, out);
    if (lav_time_now() < out->expires) out->copy = copy;
    return lav_arena_status(arena, err);
}

/* The cache */

static uint64_t hash_wrapper(LavArena *arena, uint64_t hash, const LavWrapper *wrapper) {
    LavTexts variables = lav_wrapper_variables(arena, wrapper);
    LavBuf when = {0};
    if (wrapper->when && !lav_arena_failed(arena))
        lav_expr_write(&when, wrapper->when, variables.items, &(LavPrefixes){0});
    hash = lav_hash(lav_selection_hash(hash, &wrapper->selection), lav_str(lav_buf_finish(&when, arena)));
    LAV_EACH (instance, wrapper->instances)
        LAV_EACH (concept, instance->concepts) hash = lav_hash(hash, lav_str(concept->id.iri));
    hash = lav_hash(lav_hash_number(hash, wrapper->release), lav_str(wrapper->remote->stream.time));
    return lav_hash_number(hash, (uint64_t)wrapper->remote->stream.window);
}

static const char *name_of(LavArena *arena, const LavSortJob *job) {
    uint64_t place = lav_hash(0, lav_str(job->stream->location)), rules = lav_cache_format();
    LAV_EACH (wrapper, job->wrappers) rules = hash_wrapper(arena, rules, wrapper);
    return lav_format(arena, HASH "-" HASH "-" HASH LAV_COPY_EXTENSION, place, job->stream->stamp, rules);
}

/* Removes those of the same stream as it was before, and old ones, whose streams may be gone. */
static void sweep(const char *folder, const char *name) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        struct stat info;
        const char *other = entry->d_name;
        if (!lav_has_extension(other, LAV_COPY_EXTENSION) || fstatat(dirfd(listing), other, &info, 0) != 0) continue;
        bool is_outdated = strncmp(other, name, NAME_PART) == 0 && strncmp(other, name, (size_t)2 * NAME_PART) != 0;
        if (is_outdated || lav_wall_time() - info.st_mtime * LAV_SECOND > KEPT_FOR) unlinkat(dirfd(listing), other, 0);
    }
    closedir(listing);
    lav_copies_sweep(folder);
}

static LavStatus sort_anew(LavArena *arena, const LavSortJob *job, const char *folder, LavSorted *out, LavError **err) {
    *out = (LavSorted){0};
    LAV_TRY(lav_copy_new(arena, folder, job->stream->location, &out->copy, err));
    return lav_sort_records(arena, job, out, err);
}

LavStatus lav_stream_sort(LavArena *arena, const LavSortJob *job, bool only_looks, LavSorted *out, LavError **err) {
    const char *cache;
    *out = (LavSorted){0};
    if (!job->root || !*job->root) return sort_anew(arena, job, NULL, out, err);
    LAV_TRY(lav_cache_folder(arena, job->root, &cache, err));
    const char *folder = lav_path_join(arena, cache, "streams"), *name = name_of(arena, job);
    const char *path = folder && name ? lav_path_join(arena, folder, name) : NULL;
    if (!path || lav_arena_failed(arena)) return lav_fail_nomem(err);
    LAV_TRY(recall(arena, path, out, err));
    if (out->copy || only_looks) return LAV_OK;
    LAV_TRY(lav_make_folders(folder, err));
    sweep(folder, name);
    LAV_TRY(sort_anew(arena, job, folder, out, err));
    return keep(out, path, err);
}

/* Losses */

static void add_loss(LavArena *arena, const LavDocument *stream, LavRecordTally tally, const char *noun,
                     const char *advice, LavStrays *out) {
    if (!tally.count) return;
    const char *loss = LAV_PHRASE(arena, "%s %s: %s", lav_or_empty(lav_amount(arena, tally.count, noun)),
                                  tally.count == 1 ? "is set aside" : "are set aside, first here", tally.about);
    LAV_PUSH(arena, out,
             (LavStray){stream->location, .loss = loss, .advice = advice,
                        .line = lav_stream_place(stream->location, tally.line).line});
}

void lav_sorted_losses(LavArena *arena, const LavSorted *sorted, const LavDocument *stream, LavStrays *out) {
    add_loss(arena, stream, sorted->malformed, "malformed record",
             lav_has_messages(stream) ? "The number after the subject is the message's, by which it can be deleted."
                                      : "Mend or remove it. A lav:window leaves it behind in time.",
             out);
    add_loss(
        arena, stream, sorted->timeless, "undated record",
        "lav:time names a field with ISO 8601 or Unix time. If that was renamed, add a release that names the new one.",
        out);
    if (sorted->unended)
        LAV_PUSH(arena, out,
                 (LavStray){stream->location, .loss = "the last record is unfinished, and is left for later",
                            .advice = "It counts once a line end follows it.",
                            .line = lav_stream_place(stream->location, sorted->unended).line, .is_passing = true});
}

LavStatus lav_stream_whole(LavArena *arena, const LavSortJob *job, bool strict, LavDocument *out, LavError **err) {
    LavSorted sorted;
    LavStrays losses = {0};
    LAV_TRY(sort_anew(arena, job, NULL, &sorted, err));
    lav_sorted_losses(arena, &sorted, job->stream, &losses);
    *out = lav_sorted_excerpt(&sorted, job->stream, LAV_EXCERPT_DRIFTED);
    LAV_TRY(lav_arena_status(arena, err));
    const LavWrapper nobody = {.id.name = ""};
    return lav_snapshot_report(&(LavSnapshot){&nobody, .strays = losses}, NULL, strict, job->monitor, err);
}
