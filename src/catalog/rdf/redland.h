/* The Redland libraries, and the process's one world.
 *
 * They bring in some forty others, which take longer to load than a look-up takes to answer, and only a changed catalog
 * needs them. So they are opened on first use, and raptor_x() is called as lav_raptor.x().
 *
 * Freeing a world shuts libxml2 down under every thread that is using it, so there is one, which is never freed.
 * Redland is not thread-safe, so threads take turns with it. */
#ifndef LAV_CATALOG_RDF_REDLAND_H
#define LAV_CATALOG_RDF_REDLAND_H

#include <redland.h>

#include "base/library.h"

/* clang-format off */
#define LAV_RAPTOR_FUNCTIONS(X) \
    X(raptor, alloc_memory) \
    X(raptor, free_parser) \
    X(raptor, free_uri) \
    X(raptor, free_world) \
    X(raptor, namespace_get_prefix) \
    X(raptor, namespace_get_uri) \
    X(raptor, new_parser) \
    X(raptor, new_uri) \
    X(raptor, new_world_internal) \
    X(raptor, parser_get_locator) \
    X(raptor, parser_parse_chunk) \
    X(raptor, parser_parse_start) \
    X(raptor, parser_set_namespace_handler) \
    X(raptor, parser_set_option) \
    X(raptor, parser_set_statement_handler) \
    X(raptor, uri_as_string) \
    X(raptor, world_open) \
    X(raptor, world_set_flag) \
    X(raptor, world_set_generate_bnodeid_handler) \
    X(raptor, world_set_log_handler)

#define LAV_LIBRDF_FUNCTIONS(X) \
    X(librdf, free_model) \
    X(librdf, free_node) \
    X(librdf, free_query) \
    X(librdf, free_query_results) \
    X(librdf, free_statement) \
    X(librdf, free_storage) \
    X(librdf, free_uri) \
    X(librdf, model_context_add_statement) \
    X(librdf, model_query_execute) \
    X(librdf, new_model) \
    X(librdf, new_node_from_blank_identifier) \
    X(librdf, new_node_from_literal) \
    X(librdf, new_node_from_typed_literal) \
    X(librdf, new_node_from_uri_string) \
    X(librdf, new_query) \
    X(librdf, new_statement_from_nodes) \
    X(librdf, new_storage) \
    X(librdf, new_uri) \
    X(librdf, new_world) \
    X(librdf, node_get_blank_identifier) \
    X(librdf, node_get_uri) \
    X(librdf, node_is_blank) \
    X(librdf, node_is_resource) \
    X(librdf, query_results_finished) \
    X(librdf, query_results_get_binding_value) \
    X(librdf, query_results_next) \
    X(librdf, statement_is_complete) \
    X(librdf, uri_as_string) \
    X(librdf, world_get_raptor) \
    X(librdf, world_open) \
    X(librdf, world_set_logger) \
    X(librdf, world_set_raptor)
/* clang-format on */

typedef struct {
    LAV_RAPTOR_FUNCTIONS(LAV_IMPORT_MEMBER)
} LavRaptor;

typedef struct {
    LAV_LIBRDF_FUNCTIONS(LAV_IMPORT_MEMBER)
} LavLibrdf;

/* For use while the world is held. */
extern LavRaptor lav_raptor;
extern LavLibrdf lav_librdf;

/* After success the caller must release the world. */
LavStatus lav_redland_acquire(librdf_world **out, LavError **err);
void lav_redland_release(void);
/* Holds it again, for a caller that has acquired it before. */
void lav_redland_resume(void);

#endif
