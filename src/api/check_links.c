#include "api/check_links.h"

#include <inttypes.h>

#include "base/file.h"
#include "catalog/links/read.h"
#include "engine/load/naming.h"

enum { MOST_SHOWN = 10, MOST_PLACES = 5 };

/* What the sources have of one IRI in the clusters. All but the first field are for the least of a cluster. */
typedef struct {
    bool is_instance;
    bool is_taken;           /* as it is, from RDF or as a value, under any of the cluster's IRIs */
    bool is_reported;        /* for this source */
    const LavSource *source; /* the last to have an instance in the cluster */
    const char *first;       /* that source's first */
} Sighting;

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavCache *cache;
    const LavMonitor *monitor;
    bool strict;
    LavNamer namer;
    LavLinkStatements links;
    Sighting *sightings; /* by slot */
    LavLinkCounts *counts;
    uint64_t contradictions;
    LavStatus status; /* of the first fault */
    LavError **err;
} Audit;

/* Words */

static void report(Audit *a, bool is_error, LavWhere where, const char *hint, const char *message) {
    if (!message) return;
    if (is_error) {
        LavStatus st = lav_fail(a->err, LAV_ERR_MAPPING, where, hint, "%s", message);
        if (a->status == LAV_OK) a->status = st;
    } else {
        lav_warn(a->monitor, LAV_ERR_MAPPING, where, hint, "%s", message);
    }
}

static void report_rest(Audit *a, bool is_error, uint64_t count, const char *what) {
    if (count <= MOST_SHOWN) return;
    LavWhere folder = LAV_IN_FILE(lav_path_join(a->arena, a->model->root, LAV_LINKS_FOLDER));
    report(a, is_error, folder, NULL, lav_format(a->arena, "%" PRIu64 " more %s", count - MOST_SHOWN, what));
}

static const char *shown(const Audit *a, const char *iri) {
    return lav_iri_short(a->arena, &a->model->prefixes, iri);
}

static LavStr name_of(Audit *a, const char *iri) {
    lav_arena_reset(a->namer.scratch);
    return lav_name_of(&a->namer, lav_str(iri));
}

static bool is_between_instances(const LavLinkStatement *link, LavLinkSays says) {
    return link->says == says && !link->attribute;
}

/* Where the accepted links are that make up the instance of this name, or NULL if there are none. */
static const char *places_of(Audit *a, LavStr name, LavWhere *first) {
    LavBuf text = {0};
    size_t count = 0;
    LAV_EACH (link, a->links) {
        if (!is_between_instances(&link, LAV_SAYS_SAME) || !lav_str_equal(name_of(a, link.left), name)) continue;
        if (count == MOST_PLACES) {
            lav_buf_puts(&text, ", …");
            break;
        }
        if (!count) *first = link.where;
        lav_buf_printf(&text, "%s%s:%u", count++ ? ", " : "",
                       lav_path_relative(a->arena, a->model->root, link.where.file), link.where.line);
    }
    return count ? lav_buf_finish(&text, a->arena) : NULL;
}

/* Contradictions */

static void check_rejected(Audit *a, const LavLinkStatement *link) {
    LavStr name = lav_str_copy(a->arena, name_of(a, link->left));
    if (!name.data || !lav_str_equal(name, name_of(a, link->right)) || a->contradictions++ >= MOST_SHOWN) return;
    const char *places = places_of(a, name, &(LavWhere){0});
    const char *hint = places ? lav_format(a->arena, "Remove this, or a link that joins them: %s.", places)
                              : "Remove this, or a link between the instances that their keys hold.";
    report(a, true, link->where, hint,
           lav_format(a->arena, "%s and %s are said to differ, but accepted links make them one", shown(a, link->left),
                      shown(a, link->right)));
}

static void check_rejected_attribute(Audit *a, const LavLinkStatement *link) {
    LAV_EACH (wrapper, a->model->wrappers) {
        if (!lav_same_text(wrapper->id.iri, link->left)) continue;
        LAV_EACH (attribute, wrapper->attributes)
            if (lav_same_text(attribute->name, link->attribute) && attribute->feature &&
                lav_same_text(attribute->feature->id.iri, link->right))
                report(a, true, link->where, "Remove this, or the owl:sameAs.",
                       lav_format(a->arena, "%s of %s is said to differ from %s, but fills it", attribute->name,
                                  wrapper->id.name, shown(a, link->right)));
    }
}

static void find_contradictions(Audit *a) {
    LAV_EACH (link, a->links) {
        a->counts->accepted += link.says == LAV_SAYS_SAME;
        a->counts->rejected += link.says == LAV_SAYS_DIFFERENT;
        if (link.says == LAV_SAYS_DIFFERENT) (link.attribute ? check_rejected_attribute : check_rejected)(a, &link);
    }
    report_rest(a, true, a->contradictions, "rejected links are contradicted");
}

/* What the sources have */

/* NULL unless the clusters have it. */
static Sighting *sighting_of(const Audit *a, LavStr iri) {
    const LavClusters *clusters = &a->model->linking->clusters;
    const LavClusterSlot *slot = lav_cluster_slot(clusters, iri);
    return slot ? &a->sightings[slot - clusters->slots] : NULL;
}

static void report_merge(Audit *a, const Sighting *cluster, LavStr name, const char *second) {
    LavWhere where = LAV_NOWHERE;
    if (a->counts->merges++ >= MOST_SHOWN) return;
    const char *places = places_of(a, name, &where);
    report(a, a->strict, where,
           lav_format(a->arena, "Unless it lists one thing twice, remove a link that joins them: %s.", places),
           lav_format(a->arena, "links make one instance of two that %s has, %s and %s", cluster->source->name,
                      shown(a, cluster->first), shown(a, second)));
}

static LavStatus see_instance(void *context, const LavInstance *instance, const LavValue *row, LavError **err) {
    Audit *a = context;
    const LavClusters *clusters = &a->model->linking->clusters;
    const LavSource *source = instance->node->wrapper->source;
    LavStr iri;
    lav_arena_reset(a->namer.scratch);
    const LavClusterSlot *slot = lav_row_iri(&a->namer, instance, row, &iri) ? lav_cluster_slot(clusters, iri) : NULL;
    const char *member = slot ? clusters->text.data + slot->member : NULL;
    LavStr name = lav_str(slot ? clusters->text.data + slot->cluster : NULL);
    Sighting *cluster = slot ? sighting_of(a, name) : NULL;
    if (!cluster) return lav_arena_status(a->namer.scratch, err);
    a->sightings[slot - clusters->slots].is_instance = true;
    if (cluster->source != source) {
        *cluster = (Sighting){cluster->is_instance, cluster->is_taken, .source = source, .first = member};
    } else if (cluster->first != member && !cluster->is_reported) {
        cluster->is_reported = true;
        report_merge(a, cluster, name, member);
    }
    return LAV_OK;
}

static LavStatus see_terms(Audit *a, const LavWrapper *wrapper, const char *column) {
    LavBuf sql = {0};
    sqlite3_stmt *rows;
    lav_db_name(&sql, "SELECT ", column);
    lav_db_name(&sql, " FROM ", wrapper->table);
    LAV_TRY(lav_db_prepare(lav_cache_db(a->cache), lav_buf_finish(&sql, a->arena), &rows, a->err));
    LavStatus st;
    for (bool found; (st = lav_db_step(rows, &found, a->err)) == LAV_OK && found;) {
        LavValue value = lav_db_value(sqlite3_column_value(rows, 0));
        LavTerm term = value.kind == LAV_VALUE_BLOB ? lav_tagged_read(value.bytes) : (LavTerm){0};
        Sighting *cluster = term.type == LAV_TYPE_IRI ? sighting_of(a, term.text) : NULL;
        if (cluster) cluster->is_taken = true;
    }
    sqlite3_finalize(rows);
    return st;
}

static LavStatus see_wrapper(Audit *a, const LavWrapper *wrapper) {
    LAV_EACH (instance, wrapper->instances)
        if (instance->iri_column != LAV_NONE && instance->node->space->link_digest)
            LAV_TRY(lav_each_key(a->arena, a->cache, instance, see_instance, a, a->err));
    LAV_EACH (column, wrapper->columns)
        if (lav_takes_iris(wrapper) && !column.datatype.iri) LAV_TRY(see_terms(a, wrapper, column.name));
    return LAV_OK;
}

static const char *advise_on_dangling(const Audit *a, const char *iri) {
    LavOwnership owner = lav_identify(a->arena, a->model, lav_str(iri));
    if (!owner.concept) return "No concept has such IRIs. \"lavish show CONCEPT\" tells their form.";
    LAV_EACH (part, owner.concept->key)
        if (!owner.source && part.feature->local_in.count)
            return lav_format(a->arena, "A local id has its source's name before it, as in %s%.*s.",
                              part.feature->local_in.items[0]->mark, LAV_STR_ARGS(owner.key[part_index].text));
    return lav_format(a->arena, "If %s no longer has this %s, remove the link.",
                      owner.source ? owner.source->name : "the data", owner.concept->id.name);
}

static void check_end(Audit *a, const char *iri, LavWhere where) {
    lav_arena_reset(a->namer.scratch);
    LavStr followed = lav_follow_iri(&a->namer, lav_str(iri));
    const Sighting *own = sighting_of(a, followed), *cluster = sighting_of(a, lav_linked_name(&a->namer, followed));
    if (!own || !cluster || own->is_instance || cluster->is_taken || a->counts->dangling++ >= MOST_SHOWN) return;
    report(a, a->strict, where, advise_on_dangling(a, iri),
           lav_format(a->arena, "no instance has the IRI %s", shown(a, iri)));
}

/* The model lists each source's wrappers together. */
static LavStatus compare_with_sources(Audit *a) {
    if (!(a->sightings = LAV_NEW_ARRAY(a->arena, Sighting, a->model->linking->clusters.slot_count)))
        return lav_fail_nomem(a->err);
    lav_cache_progress(a->cache, "checking links", 0, 0);
    LAV_EACH (wrapper, a->model->wrappers)
        if (wrapper->linking && wrapper->locations.count) LAV_TRY(see_wrapper(a, wrapper));
    report_rest(a, a->strict, a->counts->merges, "times, links make one instance of several that a source has");
    LAV_EACH (link, a->links) {
        if (!is_between_instances(&link, LAV_SAYS_SAME)) continue;
        check_end(a, link.left, link.where);
        check_end(a, link.right, link.where);
        LAV_TRY(lav_check_interrupt(a->monitor, a->err));
    }
    report_rest(a, a->strict, a->counts->dangling, "IRIs in accepted links are of no instance");
    return LAV_OK;
}

static LavStatus audit(Audit *a) {
    LavTexts paths = {0};
    LAV_TRY(lav_link_files(a->arena, a->model->root, &paths, a->err));
    a->counts->has_files = paths.count > 0;
    LAV_EACH (path, paths)
        LAV_TRY(lav_links_read(a->arena, (LavLinkFile){.path = path, .monitor = a->monitor}, &a->links, a->err));
    find_contradictions(a);
    if (a->cache && a->model->linking) LAV_TRY(compare_with_sources(a));
    LAV_TRY(lav_arena_status(a->namer.scratch, a->err));
    LAV_TRY(lav_arena_status(a->arena, a->err));
    return a->status;
}

LavStatus lav_check_links(const LavModel *model, LavCache *cache, bool strict, const LavMonitor *monitor,
                          LavLinkCounts *out, LavError **err) {
    Audit a = {lav_arena_new(), model, cache, monitor, strict, .counts = out, .err = err};
    a.namer = (LavNamer){.linking = model->linking, .scratch = lav_arena_new()};
    *out = (LavLinkCounts){0};
    LavStatus st = a.arena && a.namer.scratch ? audit(&a) : lav_fail_nomem(err);
    if (cache) lav_cache_progress(cache, NULL, 0, 0);
    lav_buf_free(&a.namer.text);
    lav_arena_free(a.namer.scratch);
    lav_arena_free(a.arena);
    return st;
}
