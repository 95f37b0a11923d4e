/* A struct of lists as a file, which is mapped into memory and used where it lies.
 *
 * The file has a checksum. Checking that of a large one would take longer than a search, so the file is *sealed*: the
 * fraction of a second in its time of modification is made from the checksum, and any write breaks that. */
#ifndef LAV_LAKE_STORE_SECTIONS_H
#define LAV_LAKE_STORE_SECTIONS_H

#include "base/monitor.h"
#include "base/vec.h"

/* A member of the struct. Its items have no pointers, and no padding. */
typedef struct {
    size_t offset, size;
    bool is_list;
} LavSection;

#define LAV_LIST_SECTION(Type, member)                                                                                 \
    { offsetof(Type, member), sizeof *((Type *)NULL)->member.items, true }
#define LAV_PLAIN_SECTION(Type, member)                                                                                \
    { offsetof(Type, member), sizeof((Type *)NULL)->member, false }

typedef struct {
    const char *path;
    const LavSection *sections;
    size_t count;
    uint64_t identity; /* of what it was made from */
} LavSectionFile;

/* It appears whole or not at all. Until then its name starts with LAV_UNFINISHED. */
LavStatus lav_sections_write(LavSectionFile file, const void *data, const LavMonitor *monitor, LavError **err);
#define LAV_UNFINISHED "unfinished-"

typedef enum {
    LAV_STORED_SOUND,
    LAV_STORED_ABSENT,
    LAV_STORED_OUTDATED, /* it has another format or identity */
    LAV_STORED_DAMAGED
} LavStoredState;

/* Fills `data` if the file is sound. The lists must not be written to, and last as long as the arena. */
LavStatus lav_sections_map(LavArena *arena, LavSectionFile file, bool trusts_seal, void *data, LavStoredState *state,
                           LavError **err);
/* Whether it is such a file, of whatever struct, and its checksum is wrong. */
bool lav_sections_are_damaged(const char *path);

#endif
