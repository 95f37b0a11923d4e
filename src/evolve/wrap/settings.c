#include "evolve/wrap/settings.h"

#include "base/ascii.h"
#include "evolve/wrap/earlier.h"
#include "evolve/wrap/stream.h"

enum { DEEPEST = 4 };

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void write_object(const LavWrapJob *job, LavBuf *out, const LavStatement *at, unsigned depth) {
    const LavGraph *graph = &job->catalog->graphs.source;
    LavStatements members = {0};
    if (lav_graph_list(job->arena, graph, at, &members)) {
        lav_buf_puts(out, "( ");
        LAV_EACH (member, members)
            lav_term_write_short(out, &job->model->prefixes, member->object), lav_buf_putc(out, ' ');
        lav_buf_putc(out, ')');
    } else if (at->object.type == LAV_TYPE_BLANK) {
        lav_buf_putc(out, '[');
        LAV_EACH (part, depth < DEEPEST ? lav_graph_about(graph, lav_object(at)) : members) {
            lav_buf_printf(out, "%s %s ", part_index ? " ;" : "", lav_short_name(job, part->predicate));
            write_object(job, out, part, depth + 1);
        }
        lav_buf_puts(out, " ]");
    } else {
        lav_term_write_short(out, &job->model->prefixes, at->object);
    }
}

static const char *setting_text(const LavWrapJob *job, const LavStatement *at) {
    LavBuf text = {0};
    lav_buf_printf(&text, "%s ", lav_short_name(job, at->predicate));
    write_object(job, &text, at, 0);
    return lav_or_empty(lav_buf_finish(&text, job->arena));
}

void lav_copy_settings(const LavWrapJob *job, LavStatements about, const char *const *names, LavTexts *out) {
    LAV_EACH (at, about)
        if (lav_starts_with(at->predicate, LAV_VOCABULARY) &&
            lav_ascii_is_any_of(lav_str(lav_local_name(at->predicate)), names))
            LAV_PUSH(job->arena, out, setting_text(job, at));
}

static LavStatements about_wrapper(const LavWrapJob *job, const LavWrapper *wrapper) {
    return lav_graph_about(&job->catalog->graphs.source, wrapper->id.iri);
}

void lav_carry_request(const LavWrapJob *job, LavDraftedWrapper *draft) {
    const LavWrapper *like = draft->survey->site.like;
    if (!like) return;
    lav_copy_settings(job, about_wrapper(job, like),
                      NAMES("method", "header", "query", "body", "proxy", "auth", "forEach", "parallel", "retries",
                            "rateLimit", "timeout", "maxAge", "emptyOn", "optional"),
                      &draft->settings);
    if (draft->survey->paged.is_kept)
        lav_copy_settings(job, about_wrapper(job, like), NAMES("paging"), &draft->settings);
}

/* Settings that read attributes */

const LavDraftedAttribute *lav_active_attribute(const LavDraftedWrapper *draft, const char *name) {
    LAV_EACH (attribute, draft->attributes)
        if (!attribute.is_doubtful && !attribute.is_spare && strcmp(attribute.name, name) == 0)
            return &draft->attributes.items[attribute_index];
    return NULL;
}

static bool is_filtered_by(const LavWrapper *earlier, const char *name) {
    const LavExpr *filter = lav_as_written(earlier)->filter;
    LAV_EACH (attribute, earlier->attributes)
        if (filter && lav_same_text(attribute->name, name))
            return lav_expr_reads(filter, LAV_VAR_ATTRIBUTES + attribute_index);
    return false;
}

static bool is_joined_on(const LavWrapper *earlier, const char *name) {
    LAV_EACH (derived, earlier->joins)
        LAV_EACH (on, derived->join->child.on)
            if (lav_same_text(on->name, name)) return true;
    return false;
}

bool lav_settings_read(const LavWrapper *earlier, const char *name) {
    return is_filtered_by(earlier, name) || is_joined_on(earlier, name);
}

/* The name of one that the draft lacks, or NULL. */
static const char *lacking_input(const LavWrapper *earlier, const LavDraftedWrapper *draft, const char *setting) {
    LAV_EACH (attribute, earlier->attributes) {
        bool is_read = (strcmp(setting, "filter") == 0 ? is_filtered_by : is_joined_on)(earlier, attribute->name);
        if (is_read && !lav_active_attribute(draft, attribute->name)) return attribute->name;
    }
    return NULL;
}

static void carry_dependent(const LavWrapJob *job, const LavWrapper *earlier, LavDraftedWrapper *draft,
                            const char *setting) {
    LavTexts texts = {0};
    lav_copy_settings(job, about_wrapper(job, earlier), NAMES(setting), &texts);
    const char *lacking = texts.count ? lacking_input(earlier, draft, setting) : NULL;
    LAV_EACH (text, texts) {
        /* Without it answers would change unseen, so it stays, and keeps the draft from being released. */
        if (lacking)
            LAV_PUSH(job->arena, &draft->alarms,
                     LAV_PHRASE(job->arena, "lav:%s needs %s; map that, or remove it", setting, lacking));
        LAV_PUSH(job->arena, &draft->settings, text);
    }
}

/* The named graph */

static bool is_filled(const LavDraftedWrapper *draft, const LavInstance *instance) {
    LAV_EACH (attribute, instance->attributes)
        if (lav_active_attribute(draft, attribute->name)) return true;
    return !instance->attributes.count;
}

/* One that has lost its attributes would be a blank node of every record, which serves only to join others. */
static bool stays(const LavWrapper *earlier, const LavDraftedWrapper *draft, const LavInstance *instance) {
    size_t neighbours = 0;
    LAV_EACH (link, earlier->links)
        neighbours += (link.from == instance && is_filled(draft, link.to)) ||
                      (link.to == instance && is_filled(draft, link.from));
    return is_filled(draft, instance) || neighbours > 1;
}

static size_t count_relations(const LavModel *model, const LavWrapper *wrapper) {
    size_t count = 0;
    LAV_EACH (relation, model->relations)
        LAV_EACH (from, wrapper->instances)
            LAV_EACH (to, wrapper->instances)
                count += from != to && !from->via && !to->via && lav_instance_is_a(from, relation->from) &&
                         lav_instance_is_a(to, relation->to);
    return count;
}

/* Whether its attributes say it all, whichever of the doubtful ones are accepted. */
static bool needs_no_graph(const LavModel *model, const LavWrapper *earlier, const LavDraftedWrapper *draft) {
    size_t links = 0;
    LAV_EACH (link, earlier->links) links += !link.to->via;
    LAV_EACH (instance, earlier->instances) {
        bool is_named = instance->via || !stays(earlier, draft, instance);
        LAV_EACH (attribute, instance->attributes)
        is_named |= attribute->feature->concept == lav_instance_concept(instance) &&
                    lav_active_attribute(draft, attribute->name);
        if (!is_named) return false;
    }
    return links == count_relations(model, earlier);
}

static void carry_graph(const LavWrapJob *job, const LavWrapper *earlier, LavDraftedWrapper *draft) {
    if (needs_no_graph(job->model, earlier, draft)) return;
    LAV_EACH (instance, earlier->instances) {
        bool is_linked = instance->via;
        LAV_EACH (link, earlier->links)
            is_linked |= (link.from == instance || link.to == instance) && !link.to->via &&
                         stays(earlier, draft, link.from) && stays(earlier, draft, link.to);
        if (!is_linked && stays(earlier, draft, instance))
            LAV_PUSH(
                job->arena, &draft->graph,
                LAV_PHRASE(job->arena, "%s a G:Concept", lav_short_name(job, lav_instance_concept(instance)->id.iri)));
    }
    LAV_EACH (link, earlier->links) {
        if (link.to->via) continue;
        LAV_PUSH(job->arena, &draft->graph,
                 LAV_PHRASE(job->arena, "%s%s %s %s",
                            stays(earlier, draft, link.from) && stays(earlier, draft, link.to) ? "" : "# ",
                            lav_short_name(job, lav_instance_concept(link.from)->id.iri),
                            lav_short_name(job, link.relation->id.iri),
                            lav_short_name(job, lav_instance_concept(link.to)->id.iri)));
    }
}

static bool reads_numbers(const LavWrapJob *job, const LavDraftedWrapper *draft) {
    LAV_EACH (attribute, draft->attributes) {
        const LavFeature *feature = attribute.feature ? lav_model_feature(job->model, attribute.feature) : NULL;
        if (!attribute.is_doubtful &&
            (attribute.recipe.expr || (feature && lav_type_is_numeric(feature->datatype.type))))
            return true;
    }
    return false;
}

void lav_carry_settings(const LavWrapJob *job, const LavWrapper *earlier, LavDraftedWrapper *draft) {
    LavStatements about = about_wrapper(job, earlier);
    lav_carry_request(job, draft);
    lav_carry_streaming(job, earlier, draft);
    lav_copy_settings(job, about, NAMES("missing", "replaces", "needsKey", "combine", "base"), &draft->settings);
    if (reads_numbers(job, draft)) lav_copy_settings(job, about, NAMES("decimalMark"), &draft->settings);
    if (draft->survey->records.keeps_layout) lav_copy_settings(job, about, NAMES("namespaces"), &draft->settings);
    carry_dependent(job, earlier, draft, "filter");
    carry_dependent(job, earlier, draft, "join");
    carry_graph(job, earlier, draft);
}
