/* An account's file is a checksum, and then its parts as they lie in memory. */
#include <fcntl.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/file.h"
#include "catalog/folder.h"
#include "engine/duckdb/copies.h"
#include "engine/duckdb/files/files.h"
#include "engine/duckdb/files/open.h"
#include "engine/load/ledger.h"
#include "engine/load/reach.h"
#include "term/cursor.h"

/* Stamps */

/* With all that bears on which documents it gets, and on the warnings about that. */
static uint64_t hash_wrapper(uint64_t hash, const LavWrapper *wrapper) {
    const uint64_t numbers[] = {lav_snapshot_fingerprint(wrapper), wrapper->link_digest, wrapper->index,
                                wrapper->release, wrapper->lists_ignores};
    LAV_EACH (ignored, wrapper->ignores) hash = lav_hash(hash, lav_str(ignored));
    LAV_EACH (instance, wrapper->instances) hash = lav_hash(hash, lav_str(lav_instance_concept(instance)->id.iri));
    return lav_hash(hash, LAV_BYTES_OF(numbers));
}

LavStatus lav_stamp_source(LavArena *arena, const LavSource *source, const bool *asked, LavSourceStamp *out,
                           LavError **err) {
    LavReach reach;
    LavStatus st = lav_reach(arena, source, asked, NULL, &reach, NULL);
    *out = (LavSourceStamp){.hash = lav_cache_format(), .is_whole = st == LAV_OK && !reach.unfetched.count};
    if (!out->is_whole) return st == LAV_ERR_NOMEM ? lav_fail_nomem(err) : LAV_OK;
    LAV_EACH (wrapper, source->wrappers) out->hash = hash_wrapper(out->hash, wrapper);
    LAV_EACH (reached, reach.documents) {
        const LavDocument *document = &reached->documents.items[0];
        bool is_asked = false;
        out->hash = lav_hash(lav_hash_number(out->hash, document->stamp), lav_str(document->location));
        LAV_EACH (wrapper, reached->wrappers) {
            out->hash = lav_hash_number(out->hash, wrapper->index);
            out->is_whole &= !lav_is_stream(wrapper->remote, document);
            is_asked |= asked[wrapper->index];
        }
        out->bytes += is_asked ? document->size : 0;
        out->documents++;
    }
    return LAV_OK;
}

/* Accounts */

typedef struct {
    uint64_t stamp, rows, unreadables, flat, is_doubtful;
} Head;

/* Its two texts follow it, each with its terminator. */
typedef struct {
    uint64_t attribute, count, line, file_size, example_size;
} Lost;

static const char *path_of(LavArena *arena, const char *folder, const LavWrapper *wrapper) {
    const char *name = lav_state_name(arena, wrapper->table, lav_hash(0, lav_str(wrapper->table)));
    return lav_path_join(arena, lav_path_join(arena, folder, LAV_ACCOUNTS_FOLDER), name);
}

bool lav_was_read_in_place(LavArena *arena, const char *root, const LavWrapper *wrapper) {
    const char *folder, *path;
    return lav_cache_folder(arena, root, &folder, NULL) == LAV_OK && (path = path_of(arena, folder, wrapper)) &&
           lav_is_file(path);
}

static void write_account(LavBuf *out, const LavFileWrapper *file) {
    const LavWrapper *wrapper = file->wrapper;
    const LavFileAccount *account = file->account;
    const LavSnapshotFacts *facts = &account->snapshot.facts;
    Head head = {file->stamp, facts->rows, account->snapshot.unreadable.count, facts->flat, account->is_doubtful};
    lav_buf_add(out, LAV_BYTES_OF(head));
    lav_buf_add(out, (LavStr){(const char *)facts->columns, wrapper->columns.count * sizeof *facts->columns});
    lav_buf_add(out, (LavStr){(const char *)account->is_unique, wrapper->nodes.count * sizeof(bool)});
    LAV_EACH (unreadable, account->snapshot.unreadable) {
        const char *place = lav_or_empty(unreadable.where.file), *example = lav_or_empty(unreadable.example);
        Lost lost = {LAV_INDEX_OF(wrapper->attributes, unreadable.attribute), unreadable.count, unreadable.where.line,
                     strlen(place) + 1, strlen(example) + 1};
        lav_buf_add(out, LAV_BYTES_OF(lost));
        lav_buf_add(out, (LavStr){place, lost.file_size});
        lav_buf_add(out, (LavStr){example, lost.example_size});
    }
}

/* Whoever reads it half written finds that its checksum fails. */
void lav_account_keep(LavArena *arena, const char *folder, const LavFileWrapper *wrapper) {
    const char *path = path_of(arena, folder, wrapper->wrapper);
    if (lav_make_folders(lav_path_folder(arena, path), NULL) != LAV_OK) return;
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0) return;
    LavBuf bytes = {0};
    write_account(&bytes, wrapper);
    uint64_t checksum = lav_hash(0, lav_buf_str(&bytes));
    if (!bytes.failed && lav_write_at(file, LAV_BYTES_OF(checksum), 0))
        lav_write_at(file, lav_buf_str(&bytes), sizeof checksum);
    lav_buf_free(&bytes);
    close(file);
}

static bool take(LavStr *rest, void *into, size_t size) {
    if (!into || rest->length < size) return false;
    memcpy(into, lav_take(rest, size).data, size);
    return true;
}

static bool read_lost(LavArena *arena, LavStr *rest, LavSnapshot *snapshot) {
    LavAttributes attributes = snapshot->wrapper->attributes;
    Lost lost;
    if (!take(rest, &lost, sizeof lost) || lost.file_size + lost.example_size > rest->length) return false;
    LavUnreadable unreadable = {lost.attribute < attributes.count ? attributes.items[lost.attribute] : NULL, lost.count,
                                .where = {lav_take(rest, lost.file_size).data, (unsigned)lost.line, 0}};
    unreadable.example = lav_take(rest, lost.example_size).data;
    return LAV_PUSH(arena, &snapshot->unreadable, unreadable);
}

void lav_account_recall(LavArena *arena, const char *folder, LavFileWrapper *wrapper) {
    size_t width = wrapper->wrapper->columns.count, nodes = wrapper->wrapper->nodes.count;
    LavColumnFacts *columns = LAV_NEW_ARRAY(arena, LavColumnFacts, width);
    bool *is_unique = LAV_NEW_ARRAY(arena, bool, nodes);
    LavStr rest;
    uint64_t checksum;
    Head head;
    if (lav_file_read(arena, path_of(arena, folder, wrapper->wrapper), &rest, NULL) != LAV_OK) return;
    if (!take(&rest, &checksum, sizeof checksum) || checksum != lav_hash(0, rest)) return;
    if (!take(&rest, &head, sizeof head) || head.stamp != wrapper->stamp) return;
    if (!take(&rest, columns, width * sizeof *columns) || !take(&rest, is_unique, nodes * sizeof *is_unique)) return;
    LavSnapshotFacts facts = {.generation = head.stamp, .rows = head.rows, .flat = head.flat, .columns = columns};
    LavFileAccount account = {{wrapper->wrapper, .facts = facts}, is_unique, head.is_doubtful};
    while (account.snapshot.unreadable.count < head.unreadables)
        if (!read_lost(arena, &rest, &account.snapshot)) return;
    wrapper->account = lav_memdup(arena, &account, sizeof account);
}
