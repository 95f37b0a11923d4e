#include "engine/run/leash.h"

#include <inttypes.h>
#include <sqlite3.h>

enum { MOST_GIBIBYTES = 2, FEWEST_MEBIBYTES = 16, ALLOCATIONS_BETWEEN_CHECKS = 64 };

static sqlite3_mem_methods plain; /* set once, before SQLite starts */
static _Thread_local LavLeash *held;

LavLeash lav_leash(const LavMonitor *monitor, uint64_t limit) {
    uint64_t least = (uint64_t)FEWEST_MEBIBYTES << 20, most = limit ? limit : (uint64_t)MOST_GIBIBYTES << 30;
    if (most < least) most = least;
    return (LavLeash){monitor, .is_limited = limit != 0, .most_bytes = most < INT64_MAX ? (int64_t)most : INT64_MAX};
}

static bool allows(LavLeash *leash, int64_t more) {
    if (leash->bytes + more > leash->most_bytes) leash->refusal = LAV_ERR_UNSUPPORTED;
    if (++leash->allocations % ALLOCATIONS_BETWEEN_CHECKS == 0 && lav_interrupted(leash->monitor))
        leash->refusal = LAV_ERR_INTERRUPTED;
    return leash->refusal == LAV_OK;
}

static void *allocate(int size) {
    if (!held) return plain.xMalloc(size);
    void *memory = allows(held, size) ? plain.xMalloc(size) : NULL;
    if (memory) held->bytes += plain.xSize(memory);
    return memory;
}

static void *reallocate(void *old, int size) {
    if (!held) return plain.xRealloc(old, size);
    int old_size = plain.xSize(old);
    void *memory = allows(held, size - old_size) ? plain.xRealloc(old, size) : NULL;
    if (memory) held->bytes += plain.xSize(memory) - old_size;
    return memory;
}

static void release(void *memory) {
    if (held) held->bytes -= plain.xSize(memory);
    plain.xFree(memory);
}

/* SQLite's own statistics would have every thread take one lock for every allocation. And it would map a sorter's files
 * whole, which counts as memory of the process. */
bool lav_leash_install(void) {
    if (plain.xMalloc) return true;
    if (sqlite3_config(SQLITE_CONFIG_GETMALLOC, &plain) != SQLITE_OK) return false;
    sqlite3_mem_methods leashed = plain;
    leashed.xMalloc = allocate;
    leashed.xRealloc = reallocate;
    leashed.xFree = release;
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3_config(SQLITE_CONFIG_MMAP_SIZE, (sqlite3_int64)0, (sqlite3_int64)0);
    return sqlite3_config(SQLITE_CONFIG_MALLOC, &leashed) == SQLITE_OK;
}

void lav_leash_hold(LavLeash *leash) {
    held = leash;
}

LavStatus lav_leash_fault(const LavLeash *leash, LavError **err) {
    if (leash->refusal != LAV_ERR_UNSUPPORTED)
        return leash->refusal ? lav_check_interrupt(leash->monitor, err) : LAV_OK;
    if (leash->is_limited)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE,
                        "Raise the limit with --memory, or make shorter strings.",
                        "the query takes more than %" PRId64 " MiB of memory in SQLite, even with its tables on disk",
                        leash->most_bytes >> 20);
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Split it into smaller queries, or make shorter strings.",
                    "the query takes more than %d GiB of memory in SQLite", MOST_GIBIBYTES);
}
