/* The file is a header and the image. An image holds pointers, so it is trusted like the program itself. It is used
 * only if nobody else can have written it, and if it has the seal, which takes in a folder's inode and time of change.
 * Whoever made a repository or an archive can't know those of a copy. */
#include "catalog/kept/kept.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/file.h"
#include "catalog/folder.h"

#define FILE_NAME "model"

typedef struct {
    uint64_t seal, checksum;
} Header;

bool lav_can_keep_model(const LavBuild *b, LavKeeping *out) {
    const char *root = b->model->root, *ontologies = lav_path_join(b->arena, root, "ontologies");
    uint64_t program = lav_program_identity();
    struct stat info;
    if (!program || !ontologies || lstat(ontologies, &info) != 0) return false;
    uint64_t traits[] = {program, info.st_ino, (uint64_t)info.st_ctim.tv_sec, (uint64_t)info.st_ctim.tv_nsec};
    out->seal = lav_hash(lav_hash(0, lav_str(root)), (LavStr){(const char *)traits, sizeof traits});
    return lav_cache_folder(b->arena, root, &out->folder, NULL) == LAV_OK;
}

/* Recalling */

static bool is_ours_alone(const struct stat *info) {
    return S_ISREG(info->st_mode) && info->st_uid == geteuid() && !(info->st_mode & (S_IWGRP | S_IWOTH));
}

/* Taking its pages one by one would cost more than all the rest. */
static void *room_for_image(LavArena *arena, size_t size) {
    enum { HUGE_PAGE = 2 << 20 };
    size_t pages = size / HUGE_PAGE + 1;
    void *room = pages > 1 ? aligned_alloc(HUGE_PAGE, pages * HUGE_PAGE) : lav_realloc(NULL, size);
    if (room && pages > 1) madvise(room, pages * HUGE_PAGE, MADV_HUGEPAGE);
    return room && lav_arena_own(arena, room, free) ? room : NULL;
}

/* It is read and not mapped, so that nothing that happens to the file later can reach the model. */
static const LavKeptModel *read_image(LavArena *arena, int fd, uint64_t seal) {
    struct stat info;
    Header header;
    if (fstat(fd, &info) != 0 || !is_ours_alone(&info) || (size_t)info.st_size <= sizeof header) return NULL;
    if (!lav_read_at(fd, &header, sizeof header, 0) || header.seal != seal) return NULL;
    size_t size = (size_t)info.st_size - sizeof header;
    void *image = room_for_image(arena, size);
    if (!image || !lav_read_at(fd, image, size, sizeof header)) return NULL;
    return lav_hash(seal, (LavStr){image, size}) == header.checksum ? lav_image_settle(image, size) : NULL;
}

const LavKeptModel *lav_model_recall(LavArena *arena, LavKeeping keeping) {
    const char *path = lav_path_join(arena, keeping.folder, FILE_NAME);
    int fd = path ? open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC) : -1;
    if (fd < 0) return NULL;
    const LavKeptModel *kept = read_image(arena, fd, keeping.seal);
    close(fd);
    if (!kept || !lav_looks_hold(arena, kept->looks)) return NULL;
    return !kept->model->linking || lav_reopen_links(arena, kept->model, keeping.folder, kept->link_seal) ? kept : NULL;
}

/* Keeping */

/* Nothing waits for the disk, since a file that a crash leaves in part fails its checksum. */
static void write_image(LavArena *arena, LavKeeping keeping, LavStr image) {
    Header header = {keeping.seal, lav_hash(keeping.seal, image)};
    const char *path = lav_path_join(arena, keeping.folder, FILE_NAME);
    char *temporary = lav_format(arena, "%s/." FILE_NAME "-XXXXXX", keeping.folder);
    int fd = path && temporary ? mkostemp(temporary, O_CLOEXEC) : -1;
    if (fd < 0) return;
    bool is_written =
        lav_write_at(fd, (LavStr){(const char *)&header, sizeof header}, 0) && lav_write_at(fd, image, sizeof header);
    if (close(fd) != 0 || !is_written || rename(temporary, path) != 0) unlink(temporary);
}

void lav_model_keep(const LavBuild *b, LavKeeping keeping, LavWarnings warnings) {
    LavKeptModel kept = {b->model, warnings, b->looks, b->link_seal};
    LavBuf image = {0};
    if (!lav_arena_failed(b->arena) && lav_image_make(&kept, &lav_kept_model_layout, &image))
        write_image(b->arena, keeping, lav_buf_str(&image));
    lav_buf_free(&image);
}
