/* What the files behind shape.h share. */
#ifndef LAV_ENGINE_LOAD_SHAPER_H
#define LAV_ENGINE_LOAD_SHAPER_H

#include "engine/load/naming.h"
#include "engine/load/shape.h"

typedef struct Node Node;

typedef struct {
    size_t attribute, column;
    bool in_key;
    bool is_fact; /* it is not only there to be joined on */
    Node *owner;  /* another, if a relation in the key leads there */
} Part;

struct Node {
    const LavInstance *instance;
    LAV_VEC(Part) parts;
    bool has_key;   /* its concept has one, and the wrapper all of it */
    bool needs_key; /* without that it is not there */
    bool has_facts;
    LavNamer namer;

    /* In the current record. */
    size_t members, members_seen;
    const Node *leader; /* of those whose keys share a list, and which so have the same member in each row */
    bool in_every_row;  /* it exists, even in a row where all its columns are NULL */
    int64_t first_blank;
};

typedef struct {
    const Node *from, *to;
} Edge;

struct LavShaper {
    const LavWrapper *wrapper;
    LavRowSink sink;
    LavConverter *converter;
    Node *nodes;
    LAV_VEC(Edge) edges; /* each related pair once */
    LavValue *row;
    int64_t first_blank, next_blank; /* in the document */
    const char *document;

    /* In the current record. */
    LavValues *values;
    size_t position; /* of the next row */
    size_t *chosen;  /* under lav:combine, which value of each attribute that has; else NULL */
};

/* shape.c */

/* The next row. With `edge`, it has the `pair`th pair of its ends' members. Other instances go round theirs. */
LavStatus lav_shaper_send(LavShaper *shaper, const Edge *edge, size_t pair, LavError **err);

/* combine.c */

/* Sets each node's number of members. Fails if the current record would have too many rows. */
LavStatus lav_combine_count(LavShaper *shaper, unsigned line, LavError **err);
/* Which of the node's members the chosen values are the key of. */
size_t lav_combine_member(const LavShaper *shaper, const Node *node);
LavStatus lav_combine_send(LavShaper *shaper, LavError **err);

#endif
