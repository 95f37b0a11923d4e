/* The files in links/, as what they say. */
#ifndef LAV_CATALOG_LINKS_READ_H
#define LAV_CATALOG_LINKS_READ_H

#include "base/monitor.h"
#include "catalog/rdf/parse.h"

#define LAV_LINKS_FOLDER "links"
#define LAV_ATTRIBUTE_LINKS LAV_LINKS_FOLDER "/attributes.ttl"
#define LAV_PROPOSED_LINKS LAV_LINKS_FOLDER "/proposed.ttl"

typedef enum {
    LAV_SAYS_SAME,      /* owl:sameAs: the link is accepted */
    LAV_SAYS_DIFFERENT, /* owl:differentFrom: it is rejected */
    LAV_SAYS_DESCRIBED  /* a lav:Link, which decides nothing */
} LavLinkSays;

typedef struct {
    LavLinkSays says;
    const char *left, *right; /* IRIs */
    const char *attribute;    /* may be NULL; or else `left` is its wrapper, and `right` a feature */
    double score;             /* NAN if there is none */
    const char *evidence;     /* may be NULL */
    LavWhere where;
} LavLinkStatement;
typedef LAV_VEC(LavLinkStatement) LavLinkStatements;

typedef struct {
    const char *path;
    LavStr text; /* none, to read the file */
    bool skips_descriptions;
    const LavMonitor *monitor;
} LavLinkFile;

/* Adds the .ttl files at any depth in links/, sorted. */
LavStatus lav_link_files(LavArena *arena, const char *root, LavTexts *paths, LavError **err);
/* Whether it is the one file that has the links of attributes, and no others. */
bool lav_is_attribute_links(const char *root, const char *path);

/* Adds the links between instances as they are written, and then the other statements. Stops at the first fault. */
LavStatus lav_links_read(LavArena *arena, LavLinkFile file, LavLinkStatements *out, LavError **err);
/* The same for a file that is parsed already, without descriptions. */
LavStatus lav_links_of(LavArena *arena, const LavRdfFile *file, LavLinkStatements *out, LavError **err);

#endif
