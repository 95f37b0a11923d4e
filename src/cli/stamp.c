#include "cli/stamp.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ATTRIBUTE "user.lavish.written"

typedef struct {
    char text[64];
} Stamp;

static bool stamp_of(const char *path, Stamp *out) {
    struct stat info;
    if (stat(path, &info) != 0) return false;
    snprintf(out->text, sizeof out->text, "%jd %jd.%09ld", (intmax_t)info.st_size, (intmax_t)info.st_mtim.tv_sec,
             info.st_mtim.tv_nsec);
    return true;
}

/* In the cache, a file's stamp is the text of a symbolic link, which is made whole and takes no block. */

static uint64_t fnv_hash(const char *text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash;
}

static bool find_record(const char *path, char record[PATH_MAX]) {
    char real[PATH_MAX];
    const char *cache = getenv("XDG_CACHE_HOME");
    bool is_set = cache && *cache == '/';
    const char *base = is_set ? cache : getenv("HOME");
    if (!base || *base != '/' || !realpath(path, real)) return false;
    return snprintf(record, PATH_MAX, "%s%s/lavish/written/%016" PRIx64, base, is_set ? "" : "/.cache",
                    fnv_hash(real)) < PATH_MAX;
}

static bool write_record(const char *path, const Stamp *stamp) {
    char record[PATH_MAX];
    if (!find_record(path, record)) return false;
    for (char *slash = record; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(record, 0700);
    }
    unlink(record);
    return symlink(stamp->text, record) == 0;
}

/* The attribute comes before the rename, so that the file is never seen without it. */
int stamp_and_rename(const char *from, const char *to) {
    Stamp stamp;
    bool needs_record = stamp_of(from, &stamp) && setxattr(from, ATTRIBUTE, stamp.text, strlen(stamp.text), 0) != 0;
    if (rename(from, to) != 0) return -1;
    if (needs_record) write_record(to, &stamp);
    return 0;
}

bool stamp_holds(const char *path) {
    char record[PATH_MAX];
    Stamp now, kept = {0};
    size_t room = sizeof kept.text - 1;
    bool is_known = getxattr(path, ATTRIBUTE, kept.text, room) > 0 ||
                    (find_record(path, record) && readlink(record, kept.text, room) > 0);
    return is_known && stamp_of(path, &now) && strcmp(now.text, kept.text) == 0;
}
