/* What the store gave for a set of files, kept in a file. Parsing and storing are most of the cost of opening a
 * catalog, which every command pays, and the files seldom change. */
#ifndef LAV_CATALOG_RDF_MEMO_H
#define LAV_CATALOG_RDF_MEMO_H

#include "catalog/rdf/store.h"

/* If the memo was made of exactly these files, which are read but not parsed, gives them their statements and prefixes
 * and fills `out`. */
bool lav_memo_recall(LavArena *arena, const char *path, LavRdfFiles files, LavGraphs *out);
/* For sound files that have been through the store. If it can't be written, there is simply none. */
void lav_memo_keep(const char *path, LavRdfFiles files);

#endif
