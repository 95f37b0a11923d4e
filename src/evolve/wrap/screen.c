/* What a stranger may have drafted. */
#include "catalog/confine/confine.h"
#include "evolve/wrap/earlier.h"

static LavConfines confines_of(const LavWrapJob *job, LavError **err) {
    return (LavConfines){job->arena, job->model->root, job->fetching.hosts, err};
}

static bool is_read_already(const LavWrapJob *job, const char *location) {
    LAV_EACH (wrapper, job->model->wrappers) {
        if (lav_has_variable(location) && !lav_same_text(wrapper->source->name, job->source)) continue;
        LavSite site = lav_site_of(job, wrapper);
        LAV_EACH (old, site.locations)
            if (!old.is_command && lav_same_text(old.text, location)) return true;
    }
    return false;
}

LavStatus lav_screen_locations(const LavWrapJob *job, const char *const *locations, size_t count) {
    LavConfines confines = confines_of(job, job->err);
    for (size_t i = 0; job->fetching.is_confined && i < count; i++)
        if (!is_read_already(job, locations[i])) LAV_TRY(lav_confine_location(&confines, locations[i], LAV_NOWHERE));
    return LAV_OK;
}

/* The settings that it takes over, with their variables, would go to each of its locations. */
static bool stays_with_like(const LavWrapJob *job, const LavSite *site) {
    LAV_EACH (location, site->locations) {
        bool is_known = location.is_command || lav_location_scheme(job->arena, location) == LAV_SCHEME_FILE;
        LAV_EACH (old, site->like->locations)
            is_known |= !old.is_command && lav_str_equal(lav_destination(old.text), lav_destination(location.text));
        if (!is_known) return false;
    }
    return true;
}

static LavStatus screen_records(const LavConfines *confines, const LavWrapJob *job, const LavSite *site,
                                LavScheme scheme, const char *records) {
    if (!records || !lav_site_has(job, site, scheme)) return LAV_OK;
    LAV_EACH (wrapper, job->model->wrappers)
        if (lav_same_text(lav_written_selection(wrapper)->records, records) && wrapper->remote &&
            lav_site_has(job, (LavSite[]){lav_site_of(job, wrapper)}, scheme))
            return LAV_OK;
    return lav_confine_table(confines, scheme, records, LAV_NOWHERE);
}

LavStatus lav_screen_fetch(const LavWrapJob *job, const LavSite *site, const char *records, LavError **err) {
    LavConfines confines = confines_of(job, err);
    if (!job->fetching.is_confined) return LAV_OK;
    if (site->like && !stays_with_like(job, site))
        return lav_deny(&confines, LAV_NOWHERE, "Draft the locations of each server by themselves.",
                        "the settings of %s would go to another server", site->like->id.name);
    LAV_TRY(screen_records(&confines, job, site, LAV_SCHEME_POSTGRES, records));
    return screen_records(&confines, job, site, LAV_SCHEME_TRINO, records);
}
