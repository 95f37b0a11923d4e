/* RDF that is data, and so may be large: its statements are handed over one at a time. */
#ifndef LAV_CATALOG_RDF_DATA_H
#define LAV_CATALOG_RDF_DATA_H

#include "base/monitor.h"
#include "catalog/rdf/raptor.h"
#include "source/source.h"

/* A file or a pipe; or with `text`, what stands for one. */
typedef struct LavGivenRdf {
    const char *path;
    const char *base; /* NULL for the file's own URL */
    LavStr text;
    bool has_links; /* it is in links/, and so has the base and the built-in prefixes of a workspace's files */
} LavGivenRdf;

/* `offset` is about how many bytes have been read. A status other than LAV_OK ends the reading, which returns it. */
typedef struct LavQuadSink {
    LavStatus (*take)(struct LavQuadSink *sink, const LavRdfQuad *quad, uint64_t offset);
} LavQuadSink;

/* N-Triples, N-Quads and RDF/XML are read in constant memory; of Turtle and TriG the text is held. */
LavStatus lav_rdf_data_read(const LavGivenRdf *given, const LavMonitor *monitor, LavQuadSink *sink, LavError **err);
/* The same for a wrapper's document. Only the selection's `charset` and `member` count. */
LavStatus lav_rdf_document_read(const LavDocument *document, const LavSelection *selection, const LavMonitor *monitor,
                                LavQuadSink *sink, LavError **err);

#endif
