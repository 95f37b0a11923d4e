/* Reading a mapping's statements. Each is taken once it is understood, so that the rest can be listed. */
#ifndef LAV_IMPORT_READ_READER_H
#define LAV_IMPORT_READ_READER_H

#include "catalog/rdf/graph.h"
#include "import/mapping.h"

#define LAV_R2RML "http://www.w3.org/ns/r2rml#"
#define LAV_OLDER_RML "http://semweb.mmlab.be/ns/rml#"
#define LAV_RML_CORE "http://w3id.org/rml/"

typedef struct {
    LavArena *arena;
    LavMapping *mapping;
    LavGraph graph;
    LavMap taken;       /* statements, by their address */
    LavMap owners;      /* from each node that was read to its triples map */
    LavTriplesMap *map; /* the one being read */
    LavStatus status;
    LavError **err;
} LavRmlReader;

/* The name of a term of any of the three vocabularies, which agree where they overlap; otherwise NULL. */
const char *lav_rml_name(const char *iri);
const char *lav_rml_short(const LavRmlReader *r, const char *iri);

/* `property` is such a name, or else an IRI. */
LavStatements lav_rml_take_all(LavRmlReader *r, const char *node, const char *property);
/* NULL if there is none. A second is a fault. */
const LavStatement *lav_rml_take(LavRmlReader *r, const char *node, const char *property);
/* Takes all that is said of `node` and its parts. */
void lav_rml_skip(LavRmlReader *r, const char *node);

/* The object. It is a fault, and gives NULL, if that is of another kind. A NULL statement gives NULL too. */
const char *lav_rml_literal(LavRmlReader *r, const LavStatement *statement);
const char *lav_rml_node(LavRmlReader *r, const LavStatement *statement);
const char *lav_rml_iri(LavRmlReader *r, const LavStatement *statement);

#define lav_rml_fault(r, where, hint, ...)                                                                             \
    ((void)((r)->status = lav_fail((r)->err, LAV_ERR_MAPPING, where, hint, __VA_ARGS__)))
#define lav_rml_omit(r, where, hint, ...)                                                                              \
    lav_mapping_omit((r)->arena, (r)->mapping,                                                                         \
                     (LavOmission){where, (r)->map, lav_format((r)->arena, __VA_ARGS__), hint})

/* Whether the meaning of `node` rests on an extension, such as a function. Then `what` it is part of is left out. */
bool lav_rml_is_beyond(LavRmlReader *r, const char *node, const char *what);
/* Lists the statements that were not taken. */
void lav_rml_list_rest(LavRmlReader *r);

/* The parts. Each gives false or NULL if it is at fault or left out, and has then said so. */

typedef enum {
    LAV_AS_SUBJECT,
    LAV_AS_PREDICATE,
    LAV_AS_OBJECT,
    LAV_AS_GRAPH,
    LAV_AS_DATATYPE,
    LAV_AS_LANGUAGE,
    LAV_AS_JOINED
} LavRole;

bool lav_rml_read_source(LavRmlReader *r);
/* `link` leads to a term map or, if it is a shortcut such as rr:object, to a constant. The references are `map`'s. */
const LavTermMap *lav_rml_read_term(LavRmlReader *r, LavTriplesMap *map, const LavStatement *link, LavRole role);
/* The statements with the shortcut `property`, and with that and "Map". */
LavStatements lav_rml_take_links(LavRmlReader *r, const char *node, const char *property);
bool lav_rml_is_shortcut(const LavStatement *link);

bool lav_rml_read_reference(LavRmlReader *r, LavTriplesMap *map, const LavStatement *statement, LavStencil *out);
bool lav_rml_read_template(LavRmlReader *r, LavTriplesMap *map, const LavStatement *statement, LavStencil *out);
/* The older RML's processors take $.a.[*] for $.a[*]. */
const char *lav_json_without_stray_dots(LavArena *arena, const char *path);
/* The last part of a SQL name, without its quotes. `*qualifier` is how much comes before it. */
const char *lav_sql_name(LavArena *arena, const char *written, size_t *qualifier);

#endif
