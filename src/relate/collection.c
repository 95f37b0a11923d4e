#include "relate/collection.h"

#include "base/file.h"
#include "relate/relate.h"
#include "source/local.h"

/* 0 if it is no plain file. */
static uint64_t file_stamp(const char *path) {
    LavDocument document = {.location = path};
    return lav_local_stamp(&document, NULL) == LAV_OK ? document.stamp : 0;
}

static LavShelfMark mark_of(LavArena *arena, const LavTable *table) {
    LavShelfMark mark = {.place = table->name, .stamp = lav_table_stamp(table)};
    const char *path;
    /* What was read leniently may not pass a strict reading. */
    if (mark.stamp) mark.stamp = lav_hash_number(mark.stamp, table->strict);
    if (mark.stamp && !table->wrapper && lav_is_file(table->name) &&
        lav_path_resolve(arena, table->name, &path, NULL) == LAV_OK) {
        mark.place = path;
        mark.file_stamp = file_stamp(path);
    }
    return mark;
}

typedef struct {
    const LavMonitor *outer;
    bool has_heard_fault;
} Listener;

static void pass_warning(void *context, const LavError *warning) {
    Listener *listener = context;
    listener->has_heard_fault |= lav_error_status(warning) != LAV_OK;
    if (listener->outer->on_warning) listener->outer->on_warning(listener->outer->context, warning);
}

static void pass_progress(void *context, const char *task, uint64_t done, uint64_t total) {
    lav_progress(((const Listener *)context)->outer, task, done, total);
}

static LavStatus read_table(LavCollection *collection, const LavTable *table, LavShelfMark mark, LavDigest *out,
                            LavError **err) {
    Listener listener = {.outer = table->monitor};
    LavMonitor monitor = {pass_warning, pass_progress, &listener, .outer = table->monitor};
    LavTable overheard = *table;
    overheard.monitor = &monitor;
    LAV_TRY(lav_digest_table(collection->arena, &overheard, collection->sampling, out, err));
    /* Lost values are reported on every run, so it is kept under a stamp that its table won't look for. */
    if (listener.has_heard_fault && mark.stamp) mark.stamp = ~mark.stamp;
    lav_archive_keep_digest(collection->archive, mark, out);
    collection->read++;
    return LAV_OK;
}

static LavStatus add_table(LavCollection *collection, LavTable *table, LavError **err) {
    LavArena *arena = collection->arena;
    LAV_TRY(lav_check_interrupt(collection->monitor, err));
    LAV_EACH (member, collection->members)
        if (strcmp(member.name, table->name) == 0) return LAV_OK;
    LavShelfMark mark = mark_of(arena, table);
    LavMember member = {.name = table->name, .is_archived = mark.stamp != 0};
    if (table->wrapper) member.source = table->wrapper->source->name;
    if (!lav_archive_find_digest(collection->archive, arena, mark, &member.digest))
        LAV_TRY(read_table(collection, table, mark, &member.digest, err));
    lav_map_put(arena, &collection->places, lav_str(mark.place), table);
    LAV_PUSH(arena, &collection->members, member);
    return lav_arena_status(arena, err);
}

LavStatus lav_leave_table_out(const LavTable *table, LavStatus status, LavError *faults, LavError **err) {
    if (status == LAV_ERR_NOMEM || lav_interrupted(table->monitor)) return lav_error_hand_over(err, &faults);
    lav_warn(table->monitor, status, lav_only_line(lav_error_where(faults)), lav_error_hint(faults),
             "%s is left out of the map: %s", table->name, lav_error_message(faults));
    lav_error_free(faults);
    return LAV_OK;
}

static LavStatus add_if_readable(LavCollection *collection, LavTable *table, LavError **err) {
    LavError *faults = NULL;
    LavStatus st = add_table(collection, table, &faults);
    return st == LAV_OK ? LAV_OK : lav_leave_table_out(table, st, faults, err);
}

LavStatus lav_collection_add(LavCollection *collection, LavTable *const *tables, size_t count, LavError **err) {
    LavStatus first = LAV_OK;
    for (size_t i = 0; i < count; i++) {
        lav_progress(collection->monitor, "profiling tables", i, count);
        LavStatus st = (collection->skips_unreadable ? add_if_readable : add_table)(collection, tables[i], err);
        if (st == LAV_ERR_NOMEM || st == LAV_ERR_INTERRUPTED) return st;
        if (first == LAV_OK) first = st;
    }
    return first;
}

/* From the current folder, if it is below that. */
static const char *short_path(const char *path, const char *here) {
    return here && lav_starts_with(path, here) && path[strlen(here)] == '/' ? path + strlen(here) + 1 : path;
}

LavStatus lav_collection_add_archived(LavCollection *collection, LavError **err) {
    LavArena *arena = collection->arena;
    const char *here = NULL;
    if (lav_path_resolve(arena, ".", &here, NULL) != LAV_OK) here = NULL;
    LavShelfMarks marks = lav_archive_files(collection->archive, arena);
    LAV_EACH (mark, marks) {
        LAV_TRY(lav_check_interrupt(collection->monitor, err));
        if (lav_map_get(&collection->places, lav_str(mark.place)) || !lav_is_file(mark.place)) continue;
        LavMember member = {.name = short_path(mark.place, here), .is_archived = true};
        if (file_stamp(mark.place) == mark.file_stamp &&
            lav_archive_find_digest(collection->archive, arena, mark, &member.digest)) {
            LAV_PUSH(arena, &collection->members, member);
        } else {
            lav_warn(collection->monitor, LAV_ERR_SOURCE, LAV_IN_FILE(member.name),
                     "Name it among the tables, and it is read again.", "left out, since it has changed");
        }
    }
    return lav_arena_status(arena, err);
}
