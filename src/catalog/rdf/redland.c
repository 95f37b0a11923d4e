#include "catalog/rdf/redland.h"

#include <pthread.h>

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static librdf_world *world;

/* A library does not print. Failures show in what each call returns. */
static int stay_silent(void *context, librdf_log_message *message) {
    (void)context, (void)message;
    return 1;
}

static librdf_world *open_world(void) {
    raptor_world *raptor = raptor_new_world();
    librdf_world *opened = raptor ? librdf_new_world() : NULL;
    if (!opened) {
        if (raptor) raptor_free_world(raptor);
        return NULL;
    }
    /* The error handlers of libxml2 and the state of libcurl belong to the whole process. */
    raptor_world_set_flag(raptor, RAPTOR_WORLD_FLAG_LIBXML_GENERIC_ERROR_SAVE, 0);
    raptor_world_set_flag(raptor, RAPTOR_WORLD_FLAG_LIBXML_STRUCTURED_ERROR_SAVE, 0);
    raptor_world_set_flag(raptor, RAPTOR_WORLD_FLAG_WWW_SKIP_INIT_FINISH, 1);
    raptor_world_open(raptor);
    librdf_world_set_raptor(opened, raptor);
    librdf_world_set_logger(opened, NULL, stay_silent);
    librdf_world_open(opened);
    return opened;
}

librdf_world *lav_redland_acquire(void) {
    pthread_mutex_lock(&turn);
    if (!world) world = open_world();
    if (world) return world;
    pthread_mutex_unlock(&turn);
    return NULL;
}

void lav_redland_release(void) {
    pthread_mutex_unlock(&turn);
}
