/* Which cell stores a record, and which cells may hold its partners. Each record is in one cell, and each cell in one
 * partition. A pair is found only where its earlier record is stored, when the later one visits: once, however the
 * cells have changed in between. */
#ifndef LAV_STREAM_JOIN_LAYOUT_H
#define LAV_STREAM_JOIN_LAYOUT_H

#include "stream/join/rule.h"

typedef struct {
    bool is_used;
    bool has_changed; /* since the records were last seated */
    unsigned partition;
    size_t members;
    uint64_t work; /* in the last round */
} LavJoinCell;

/* A record of the window, and where it is. */
typedef struct {
    LavJoinRecord *record;
    LavTime time; /* the record's */
    uint32_t handle;
    uint16_t cell, partition;
    float distance; /* from its cell's centroid, if that has one */
} LavSeat;

typedef struct {
    uint16_t cells[LAV_MOST_CELLS];
    size_t count;
} LavVisits;

/* It starts with cell 0 alone. What returns false has run out of memory. */
typedef struct LavJoinLayout {
    /* Chooses the cell of a new record, and the cells that it must visit. */
    bool (*place)(struct LavJoinLayout *layout, LavSeat *seat, LavVisits *visits);
    /* Shares what `cell` covers with the unused `fresh`, by a sample of its members. Gives how many of those
     * `fresh` gets. */
    size_t (*split)(struct LavJoinLayout *layout, size_t cell, size_t fresh, const LavJoinRecord *const *sample,
                    size_t count);
    /* After splits, and after cells were put out of use: chooses anew for each record. */
    void (*reseat)(struct LavJoinLayout *layout, LavSeat *seats, size_t count);
    /* How many members a cell is best off with, of `total` records; SIZE_MAX if any number will do. */
    size_t (*ideal_size)(size_t total);

    const LavJoinRule *rule;
    LavJoinCell cells[LAV_MOST_CELLS];
    size_t cell_end; /* past the last that was ever used */
} LavJoinLayout;

enum { LAV_SPLIT_SAMPLE = 64 };

/* They are freed with the arena, and NULL if there is no memory. */
LavJoinLayout *lav_length_layout_new(LavArena *arena, const LavJoinRule *rule);
LavJoinLayout *lav_centroid_layout_new(LavArena *arena, const LavJoinRule *rule);

#endif
