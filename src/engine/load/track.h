/* Paths of any format as tracks from the document's top, so that they can be compared without the data. Positions and
 * tests are left out: a path that reads some members of a list stands for all. Lack of memory marks the arena. */
#ifndef LAV_ENGINE_LOAD_TRACK_H
#define LAV_ENGINE_LOAD_TRACK_H

#include "source/source.h"

typedef enum {
    LAV_LEG_NAME,
    LAV_LEG_LIST, /* into a list's members */
    LAV_LEG_ANY,  /* one name, or into a list */
    LAV_LEG_DEEP  /* any number of legs */
} LavLegKind;

typedef struct {
    LavLegKind kind;
    LAV_VEC(LavStr) names; /* any of which will do */
    bool is_data;          /* in a field's track: some path has a wildcard for this name */
} LavLeg;

typedef struct {
    LAV_VEC(LavLeg) legs;
    size_t start;     /* how many of them lead to the records */
    bool takes_below; /* it covers all that is below its end */
} LavTrack;
typedef LAV_VEC(LavTrack) LavTracks;

/* Adds those that a path from the records takes. `records` is lav:records, or NULL. */
void lav_tracks_add(LavArena *arena, LavPathLanguage language, const char *records, const char *path, LavTracks *out);
/* The track of a field, whose path is as a survey writes it. */
LavTrack lav_track_of_field(LavArena *arena, LavPathLanguage language, const char *records, const char *path);

/* Whether `track` leads to the field, or would lead through it if it held anything. Marks the field's legs. */
bool lav_track_covers(LavArena *arena, const LavTrack *track, LavTrack *field);
/* A JSON field's path with * for each name that is data. NULL if it has none. */
const char *lav_track_generalise(LavArena *arena, const LavTrack *field);

#endif
