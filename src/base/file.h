/* Paths and whole files. The path functions pass NULL through, and return NULL if there is no memory. */
#ifndef LAV_BASE_FILE_H
#define LAV_BASE_FILE_H

#include "base/error.h"
#include "base/vec.h"

/* `path` as it is if it is absolute. */
const char *lav_path_join(LavArena *arena, const char *folder, const char *path);
const char *lav_path_folder(LavArena *arena, const char *path);
const char *lav_path_base(const char *path);
/* With its dot; "" if there is none. */
const char *lav_path_extension(const char *path);
/* In any case. `extension` has its dot. */
bool lav_has_extension(const char *path, const char *extension);
/* Its base name up to the first dot. */
const char *lav_path_stem(LavArena *arena, const char *path);
/* The way from one absolute, resolved path to another. */
const char *lav_path_relative(LavArena *arena, const char *from_folder, const char *to);

bool lav_is_file(const char *path);
bool lav_is_folder(const char *path);
bool lav_is_same_file(const char *a, const char *b);
/* The absolute path, without links or dots, of something that exists. */
LavStatus lav_path_resolve(LavArena *arena, const char *path, const char **out, LavError **err);
LavStatus lav_make_folders(const char *path, LavError **err);
/* Adds the files at any depth below `folder`, sorted, without hidden ones. A folder that is absent has none. */
LavStatus lav_list_files(LavArena *arena, const char *folder, LavTexts *paths, LavError **err);

/* `*out` is terminated. */
LavStatus lav_file_read(LavArena *arena, const char *path, LavStr *out, LavError **err);
/* Stops once it has `enough` bytes or more. */
LavStatus lav_file_read_start(LavArena *arena, const char *path, size_t enough, LavStr *out, LavError **err);
/* Its bytes in memory, for reading while the arena lasts. They are not terminated. */
LavStatus lav_file_map(LavArena *arena, const char *path, LavStr *out, LavError **err);
/* Readers, and whoever looks after a crash, see the old contents or the new. */
LavStatus lav_file_replace(const char *path, LavStr contents, LavError **err);

#endif
