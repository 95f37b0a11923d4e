#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/buf.h"
#include "base/descriptor.h"

const char *lav_path_join(LavArena *arena, const char *folder, const char *path) {
    if (!folder || !path) return NULL;
    if (path[0] == '/') return path;
    return lav_format(arena, "%s%s%s", folder, lav_ends_with(folder, "/") ? "" : "/", path);
}

const char *lav_path_folder(LavArena *arena, const char *path) {
    if (!path) return NULL;
    const char *slash = strrchr(path, '/');
    if (!slash) return ".";
    return slash == path ? "/" : lav_str_copy(arena, (LavStr){path, (size_t)(slash - path)}).data;
}

const char *lav_path_base(const char *path) {
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path;
}

const char *lav_path_extension(const char *path) {
    if (!path) return NULL;
    const char *base = lav_path_base(path), *dot = strrchr(base, '.');
    return dot && dot != base ? dot : "";
}

bool lav_has_extension(const char *path, const char *extension) {
    return lav_ascii_equal_in_any_case(lav_str(lav_path_extension(path)), lav_str(extension));
}

const char *lav_path_stem(LavArena *arena, const char *path) {
    const char *base = lav_path_base(path);
    return base ? lav_str_copy(arena, (LavStr){base, strcspn(base, ".")}).data : NULL;
}

const char *lav_path_relative(LavArena *arena, const char *from_folder, const char *to) {
    if (!from_folder || !to) return NULL;
    const char *from = from_folder + strspn(from_folder, "/");
    to += strspn(to, "/");
    for (size_t n; (n = strcspn(from, "/")) && n == strcspn(to, "/") && memcmp(from, to, n) == 0;) {
        from += n + (from[n] == '/');
        to += n + (to[n] == '/');
    }
    LavBuf way = {0};
    for (size_t n; (n = strcspn(from, "/")); from += n + (from[n] == '/'))
        lav_buf_puts(&way, way.length ? "/.." : "..");
    if (way.length && *to) lav_buf_putc(&way, '/');
    lav_buf_puts(&way, way.length || *to ? to : ".");
    return lav_buf_finish(&way, arena);
}

bool lav_is_file(const char *path) {
    struct stat info;
    return path && stat(path, &info) == 0 && !S_ISDIR(info.st_mode);
}

bool lav_is_same_file(const char *a, const char *b) {
    struct stat one, other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

bool lav_is_folder(const char *path) {
    struct stat info;
    return path && stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

LavStatus lav_path_resolve(LavArena *arena, const char *path, const char **out, LavError **err) {
    char resolved[PATH_MAX];
    if (!path) return lav_fail_nomem(err);
    if (!realpath(path, resolved)) return lav_fail_errno(err, "find it", path);
    return (*out = lav_strdup(arena, resolved)) ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_make_folders(const char *path, LavError **err) {
    char partial[PATH_MAX];
    if (!path) return lav_fail_nomem(err);
    if (lav_is_folder(path)) return LAV_OK;
    errno = ENAMETOOLONG;
    size_t length = strlen(path);
    if (length >= sizeof partial) return lav_fail_errno(err, "make the folder", path);
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0') continue;
        memcpy(partial, path, end);
        partial[end] = '\0';
        if (mkdir(partial, 0777) == 0) continue;
        int cause = errno;
        if (lav_is_folder(partial)) continue;
        errno = cause;
        return lav_fail_errno(err, "make the folder", partial);
    }
    return LAV_OK;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

LavStatus lav_list_files(LavArena *arena, const char *folder, LavTexts *paths, LavError **err) {
    struct dirent **entries;
    if (!folder) return lav_fail_nomem(err);
    int count = scandir(folder, &entries, is_visible, by_name);
    if (count < 0) return errno == ENOENT ? LAV_OK : lav_fail_errno(err, "list the folder", folder);
    LavStatus st = LAV_OK;
    for (int i = 0; i < count; i++) {
        const char *path = lav_path_join(arena, folder, entries[i]->d_name);
        bool is_plain_file = entries[i]->d_type == DT_REG;
        free(entries[i]);
        if (st != LAV_OK) continue;
        if (!is_plain_file && lav_is_folder(path)) {
            st = lav_list_files(arena, path, paths, err);
        } else if (!path || !LAV_PUSH(arena, paths, path)) {
            st = lav_fail_nomem(err);
        }
    }
    free(entries);
    return st;
}

LavStatus lav_file_read(LavArena *arena, const char *path, LavStr *out, LavError **err) {
    return lav_file_read_start(arena, path, SIZE_MAX, out, err);
}

LavStatus lav_file_read_start(LavArena *arena, const char *path, size_t enough, LavStr *out, LavError **err) {
    enum { CHUNK = 1 << 14 };
    if (!path) return lav_fail_nomem(err);
    FILE *file = fopen(path, "rbe");
    if (!file) return lav_fail_errno(err, "read it", path);
    LavBuf text = {0};
    while (text.length < enough && !feof(file) && !ferror(file) && lav_buf_reserve(&text, CHUNK))
        text.length += fread(text.data + text.length, 1, CHUNK, file);
    LavStatus st = ferror(file) ? lav_fail_errno(err, "read it", path) : LAV_OK;
    fclose(file);
    out->length = text.length;
    out->data = lav_buf_finish(&text, arena);
    return st == LAV_OK && !out->data ? lav_fail_nomem(err) : st;
}

LavStatus lav_file_map(LavArena *arena, const char *path, LavStr *out, LavError **err) {
    if (!path) return lav_fail_nomem(err);
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) return lav_fail_errno(err, "read it", path);
    LavStatus st = lav_map_descriptor(arena, fd, path, out, err);
    close(fd);
    return st;
}

static bool write_durably(int fd, LavStr contents) {
    for (size_t done = 0; done < contents.length;) {
        ssize_t written = write(fd, contents.data + done, contents.length - done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return fsync(fd) == 0;
}

/* Where the file system has none, there are none to keep. */
static void take_permissions(int fd, const char *from) {
    struct stat info;
    if (lstat(from, &info) == 0 && S_ISREG(info.st_mode)) fchmod(fd, info.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

LavStatus lav_file_replace(const char *path, LavStr contents, LavError **err) {
    static atomic_uint serial;
    if (!path) return lav_fail_nomem(err);
    /* Hidden, so that nothing takes what a crash leaves behind for a workspace's file. */
    char temporary[PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%.*s.lavish-%ld-%u", (int)(lav_path_base(path) - path), path, (long)getpid(),
             serial++);
    int fd = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd < 0) return lav_fail_errno(err, "write it", path);
    take_permissions(fd, path);
    bool written = write_durably(fd, contents) && rename(temporary, path) == 0;
    LavStatus st = written ? LAV_OK : lav_fail_errno(err, "write it", path);
    close(fd);
    if (!written) unlink(temporary);
    return st;
}
