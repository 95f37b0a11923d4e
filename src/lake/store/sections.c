#include "lake/store/sections.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/file.h"
#include "base/map.h"

#define MAGIC "LavLake"

enum {
    FORMAT = 1, /* goes up with any change to what is stored, or to how it is found in the files */
    MOST_SECTIONS = 28,
    ALIGNMENT = 64,
    SLICE = 4 << 20,       /* is hashed and written at a time, while it is in the processor's cache */
    SURELY_QUICK = 4 << 20 /* a file up to this size is checked whatever its seal */
};

typedef struct {
    char magic[sizeof MAGIC];
    uint64_t checksum; /* of all below, and of the sections */
    uint64_t format, identity;
    uint64_t sizes[MOST_SECTIONS];
} Header;

typedef LAV_VEC(char) AnyList;

static uint64_t aligned(uint64_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* It also differs between machines of another byte order. */
static uint64_t format_of(LavSectionFile file) {
    uint64_t format = lav_hash(FORMAT, LAV_STR(PACKAGE_VERSION));
    for (size_t i = 0; i < file.count; i++) format = lav_hash_number(format, file.sections[i].size);
    return format;
}

static uint64_t start_checksum(const Header *header) {
    return lav_hash(0, (LavStr){(const char *)&header->format, sizeof *header - offsetof(Header, format)});
}

static LavStr take_slice(LavStr *rest) {
    LavStr slice = {rest->data, rest->length < SLICE ? rest->length : SLICE};
    *rest = (LavStr){rest->data + slice.length, rest->length - slice.length};
    return slice;
}

/* Some file systems count in hundreds of nanoseconds. Those that count in seconds keep no seal. */
static long seal_of(const Header *header) {
    return 100 * (long)(1 + header->checksum % 9999999);
}

/* Writing */

static LavStr bytes_of(const void *data, LavSection section) {
    const char *member = (const char *)data + section.offset;
    if (!section.is_list) return (LavStr){member, section.size};
    AnyList list;
    memcpy(&list, member, sizeof list);
    return (LavStr){list.items, list.count * section.size};
}

static LavStatus fill(int descriptor, LavSectionFile file, const void *data, const LavMonitor *monitor,
                      LavError **err) {
    Header header = {MAGIC, .format = format_of(file), .identity = file.identity};
    for (size_t i = 0; i < file.count; i++) header.sizes[i] = bytes_of(data, file.sections[i]).length;
    header.checksum = start_checksum(&header);
    uint64_t at = sizeof header;
    for (size_t i = 0; i < file.count; i++, at = aligned(at)) {
        for (LavStr rest = bytes_of(data, file.sections[i]); rest.length;) {
            LavStr slice = take_slice(&rest);
            LAV_TRY(lav_check_interrupt(monitor, err));
            header.checksum = lav_hash(header.checksum, slice);
            if (!lav_write_at(descriptor, slice, at)) return lav_fail_errno(err, "write it", file.path);
            at += slice.length;
        }
    }
    if (!lav_write_at(descriptor, (LavStr){(const char *)&header, sizeof header}, 0) ||
        ftruncate(descriptor, (off_t)at) != 0 || fsync(descriptor) != 0)
        return lav_fail_errno(err, "write it", file.path);
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = time(NULL) - 1, .tv_nsec = seal_of(&header)}};
    futimens(descriptor, times); /* without a seal it is only slower to open */
    return LAV_OK;
}

LavStatus lav_sections_write(LavSectionFile file, const void *data, const LavMonitor *monitor, LavError **err) {
    static atomic_uint serial;
    if (!file.path) return lav_fail_nomem(err);
    char temporary[PATH_MAX + 64];
    snprintf(temporary, sizeof temporary, "%.*s" LAV_UNFINISHED "%ld-%u", (int)(lav_path_base(file.path) - file.path),
             file.path, (long)getpid(), serial++);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return lav_fail_errno(err, "write it", file.path);
    LavStatus st = fill(descriptor, file, data, monitor, err);
    if (st == LAV_OK && rename(temporary, file.path) != 0) st = lav_fail_errno(err, "write it", file.path);
    close(descriptor);
    if (st != LAV_OK) unlink(temporary);
    return st;
}

/* Reading */

static bool has_right_length(const Header *header, size_t length) {
    uint64_t at = sizeof *header;
    for (size_t i = 0; i < MOST_SECTIONS; at += aligned(header->sizes[i++]))
        if (header->sizes[i] > length) return false;
    return at == length;
}

static bool has_right_checksum(const Header *header) {
    uint64_t checksum = start_checksum(header);
    const char *at = (const char *)(header + 1);
    for (size_t i = 0; i < MOST_SECTIONS; at += aligned(header->sizes[i++]))
        for (LavStr rest = {at, header->sizes[i]}; rest.length;) checksum = lav_hash(checksum, take_slice(&rest));
    return checksum == header->checksum;
}

static const Header *header_of(LavStr bytes) {
    return bytes.length >= sizeof(Header) && memcmp(bytes.data, MAGIC, sizeof MAGIC) == 0 ? (const Header *)bytes.data
                                                                                          : NULL;
}

static LavStoredState judge(LavSectionFile file, LavStr bytes, long seal) {
    const Header *header = header_of(bytes);
    if (!header) return LAV_STORED_DAMAGED;
    if (header->format != format_of(file) || header->identity != file.identity) return LAV_STORED_OUTDATED;
    for (size_t i = 0; i < file.count; i++) {
        uint64_t size = header->sizes[i], unit = file.sections[i].size;
        if (file.sections[i].is_list ? size % unit : size != unit) return LAV_STORED_DAMAGED;
    }
    bool is_sealed = bytes.length > SURELY_QUICK && seal == seal_of(header);
    bool is_whole = has_right_length(header, bytes.length) && (is_sealed || has_right_checksum(header));
    return is_whole ? LAV_STORED_SOUND : LAV_STORED_DAMAGED;
}

bool lav_sections_are_damaged(const char *path) {
    LavArena *arena = lav_arena_new();
    LavStr bytes = {0};
    const Header *header = arena && lav_file_map(arena, path, &bytes, NULL) == LAV_OK ? header_of(bytes) : NULL;
    bool is_damaged = header && !(has_right_length(header, bytes.length) && has_right_checksum(header));
    lav_arena_free(arena);
    return is_damaged;
}

static void point_into(LavSectionFile file, const Header *header, void *data) {
    char *at = (char *)(header + 1);
    for (size_t i = 0; i < file.count; at += aligned(header->sizes[i++])) {
        LavSection section = file.sections[i];
        AnyList list = {.items = at, .count = header->sizes[i] / section.size};
        memcpy((char *)data + section.offset, section.is_list ? (const void *)&list : at,
               section.is_list ? sizeof list : section.size);
    }
}

LavStatus lav_sections_map(LavArena *arena, LavSectionFile file, bool trusts_seal, void *data, LavStoredState *state,
                           LavError **err) {
    *state = LAV_STORED_ABSENT;
    if (!file.path) return lav_fail_nomem(err);
    int descriptor = open(file.path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return errno == ENOENT ? LAV_OK : lav_fail_errno(err, "read it", file.path);
    LavStr bytes;
    struct stat info;
    long seal = trusts_seal && fstat(descriptor, &info) == 0 ? info.st_mtim.tv_nsec : 0;
    LavStatus st = lav_map_descriptor(arena, descriptor, file.path, &bytes, err);
    close(descriptor);
    if (st == LAV_OK) *state = judge(file, bytes, seal);
    if (*state == LAV_STORED_SOUND) point_into(file, (const Header *)bytes.data, data);
    return st;
}
