/* The page's files, compiled into the command. src/server/web/local.mk makes the table. */
#ifndef LAV_SERVER_ASSETS_H
#define LAV_SERVER_ASSETS_H

#include <stddef.h>

typedef struct {
    const char *path; /* of its URL, such as "/" or "/app.js" */
    const char *type; /* its Content-Type */
    const char *tag;  /* its ETag, with the quotes */
    const unsigned char *data;
    size_t size;
} Asset;

/* Ends with a zeroed one, which is all that a build without Node.js has. */
extern const Asset assets[];

#endif
