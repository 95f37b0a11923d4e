/* What the checks of a release's text share. */
#ifndef LAV_CATALOG_CONFINE_SCREEN_H
#define LAV_CATALOG_CONFINE_SCREEN_H

#include "catalog/confine/confine.h"
#include "catalog/rdf/graph.h"
#include "catalog/vocabulary.h"

/* What a setting can reach. */
typedef enum {
    LAV_SETTING_UNKNOWN,    /* so it is refused */
    LAV_SETTING_INERT,      /* nothing: it is not expanded, and names no file or host */
    LAV_SETTING_PLACE,      /* a wrapper's documents */
    LAV_SETTING_REQUEST,    /* it goes to those, and may have variables */
    LAV_SETTING_CREDENTIAL, /* likewise, as a part of a lav:auth */
    LAV_SETTING_RECODE,     /* may be a file */
    LAV_SETTING_EXPRESSION  /* sees where the document is */
} LavSettingKind;

LavSettingKind lav_setting_kind(const LavStatement *statement);

typedef struct {
    const LavConfines *confines;
    const LavRdfFile *file;
    LavGraph given;         /* the file's default graph */
    LavGraph present;       /* all that the workspace's files say */
    LavStatements wrappers; /* the declarations of the operator's */
} LavScreen;

/* Checks what the file's settings name. */
LavStatus lav_screen_settings(const LavScreen *screen);

#endif
