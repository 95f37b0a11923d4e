/* The order of versions. */
#ifndef LAV_CATALOG_VERSION_H
#define LAV_CATALOG_VERSION_H

/* As `sort -V` has it. Zero only for the same text. */
int lav_version_compare(const char *a, const char *b);

#endif
