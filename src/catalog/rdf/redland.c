#include "catalog/rdf/redland.h"

#include <pthread.h>

LavRaptor lav_raptor;
LavLibrdf lav_librdf;

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static librdf_world *world;

/* A library does not print. Failures show in what each call returns. */
static int stay_silent(void *context, librdf_log_message *message) {
    (void)context, (void)message;
    return 1;
}

static librdf_world *open_world(void) {
    raptor_world *raptor = lav_raptor.new_world_internal(RAPTOR_VERSION);
    librdf_world *opened = raptor ? lav_librdf.new_world() : NULL;
    if (!opened) {
        if (raptor) lav_raptor.free_world(raptor);
        return NULL;
    }
    /* The error handlers of libxml2 and the state of libcurl belong to the whole process. */
    lav_raptor.world_set_flag(raptor, RAPTOR_WORLD_FLAG_LIBXML_GENERIC_ERROR_SAVE, 0);
    lav_raptor.world_set_flag(raptor, RAPTOR_WORLD_FLAG_LIBXML_STRUCTURED_ERROR_SAVE, 0);
    lav_raptor.world_set_flag(raptor, RAPTOR_WORLD_FLAG_WWW_SKIP_INIT_FINISH, 1);
    lav_raptor.world_open(raptor);
    lav_librdf.world_set_raptor(opened, raptor);
    lav_librdf.world_set_logger(opened, NULL, stay_silent);
    lav_librdf.world_open(opened);
    return opened;
}

static LavStatus start(LavError **err) {
    static const LavImport imports[] = {LAV_RAPTOR_FUNCTIONS(LAV_IMPORT) LAV_LIBRDF_FUNCTIONS(LAV_IMPORT)};
    LAV_TRY(lav_library_load(REDLAND_LIBRARY, imports, LAV_COUNT(imports), "Install Redland (Debian: librdf0).", err));
    world = open_world();
    return world ? LAV_OK : lav_fail_nomem(err);
}

LavStatus lav_redland_acquire(librdf_world **out, LavError **err) {
    pthread_mutex_lock(&turn);
    LavStatus st = world ? LAV_OK : start(err);
    *out = world;
    if (st != LAV_OK) pthread_mutex_unlock(&turn);
    return st;
}

void lav_redland_release(void) {
    pthread_mutex_unlock(&turn);
}

void lav_redland_resume(void) {
    pthread_mutex_lock(&turn);
}
