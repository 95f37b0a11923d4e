#include "server/media.h"

#include "base/words.h"
#include "term/cursor.h"

enum { FORM_ANY = FORM_ROWS | FORM_BOOLEAN | FORM_GRAPH, FULL_QUALITY = 1000 };

/* Of those that a client likes as well, the first is taken. */
static const Media offers[] = {
    {"text/turtle; charset=utf-8", LAV_FORMAT_TURTLE, FORM_GRAPH, ".ttl"},
    {"application/n-triples", LAV_FORMAT_NTRIPLES, FORM_GRAPH, ".nt"},
    {"application/rdf+xml", LAV_FORMAT_RDFXML, FORM_GRAPH, ".rdf"},
    {"application/n-quads", LAV_FORMAT_NQUADS, FORM_GRAPH, ".nq"},
    {"application/trig", LAV_FORMAT_TRIG, FORM_GRAPH, ".trig"},
    {"text/n3; charset=utf-8", LAV_FORMAT_TURTLE, FORM_GRAPH, NULL},
    {"application/sparql-results+json", LAV_FORMAT_JSON, FORM_ANY, ".json"},
    {"application/sparql-results+xml", LAV_FORMAT_XML, FORM_ANY, ".xml"},
    {"text/csv; charset=utf-8", LAV_FORMAT_CSV, FORM_ANY, ".csv"},
    {"text/tab-separated-values; charset=utf-8", LAV_FORMAT_TSV, FORM_ANY, ".tsv"},
    {"application/json", LAV_FORMAT_JSON, FORM_ANY, NULL},
    {"application/x-ndjson", LAV_FORMAT_JSONL, FORM_ANY, ".jsonl"},
    {"application/xml", LAV_FORMAT_XML, FORM_ROWS | FORM_BOOLEAN, NULL},
    {"text/plain; charset=utf-8", LAV_FORMAT_NTRIPLES, FORM_GRAPH, NULL},
    {"text/csv; charset=utf-8", LAV_FORMAT_EXCEL, FORM_ANY, NULL},
    {"application/vnd.apache.parquet", LAV_FORMAT_PARQUET, FORM_ANY, ".parquet"},
};

AnswerForm form_of(const LavRows *rows) {
    return lav_rows_are_graph(rows) ? FORM_GRAPH : lav_rows_are_boolean(rows) ? FORM_BOOLEAN : FORM_ROWS;
}

/* Takes "type/subtype" from before its parameters. */
static LavStr take_type(LavStr *rest) {
    return lav_str_trim(lav_take_until(rest, ";"));
}

static LavStr type_of(const Media *media) {
    LavStr rest = lav_str(media->type);
    return take_type(&rest);
}

/* From what follows a type; none if it is absent. */
static LavStr parameter(LavStr rest, LavStr name) {
    while (lav_take_char(&rest, ';')) {
        LavStr pair = lav_str_trim(lav_take_until(&rest, ";"));
        if (!lav_take_word(&pair, name) || !lav_take_char(&pair, '=')) continue;
        lav_take_char(&pair, '"');
        return lav_take_until(&pair, "\"");
    }
    return (LavStr){0};
}

bool media_is(const char *content_type, const char *type) {
    static const char *const utf8[] = {"utf-8", "utf8", "us-ascii", NULL};
    LavStr rest = lav_str(content_type);
    if (!lav_ascii_equal_in_any_case(take_type(&rest), lav_str(type))) return false;
    LavStr charset = parameter(rest, LAV_STR("charset"));
    return !charset.data || lav_ascii_is_any_of(charset, utf8);
}

/* RFC 9110, 12.5.1 */

/* In thousandths. Java sends "q=.2". */
static int quality_in(LavStr parameters) {
    LavStr text = parameter(parameters, LAV_STR("q"));
    if (!text.data || lav_take_char(&text, '1')) return FULL_QUALITY;
    lav_take_char(&text, '0');
    lav_take_char(&text, '.');
    int quality = 0;
    for (int digit, unit = FULL_QUALITY / 10; lav_take_number(&text, 1, &digit); unit /= 10) quality += digit * unit;
    return quality;
}

/* How closely a range names the type: from 3, exactly, to 0, not at all. */
static int closeness(LavStr range, LavStr type) {
    if (lav_ascii_equal_in_any_case(range, type)) return 3;
    if (lav_take_word(&range, lav_take_until(&type, "/"))) return lav_str_is(range, "/*") ? 2 : 0;
    return lav_str_is(range, "*/*");
}

/* The closest range gives the quality. Of two as good, a type that is named beats one that is merely allowed. */
static int liking(LavStr accept, LavStr type) {
    int closest = 0, quality = 0;
    for (; accept.length; lav_take_char(&accept, ',')) {
        LavStr item = lav_take_until(&accept, ",");
        int close = closeness(take_type(&item), type);
        if (close <= closest) continue;
        closest = close;
        quality = quality_in(item);
    }
    return quality ? quality * 4 + closest : 0;
}

const Media *media_accepted(const char *accept, AnswerForm form) {
    LavStr ranges = accept && *accept ? lav_str(accept) : LAV_STR("*/*");
    const Media *best = NULL;
    int most = 0;
    for (const Media *offer = offers; offer < offers + LAV_COUNT(offers); offer++) {
        int liked = offer->forms & form ? liking(ranges, type_of(offer)) : 0;
        if (liked <= most) continue;
        best = offer;
        most = liked;
    }
    return best;
}

const Media *media_with_extension(const char *extension) {
    for (size_t i = 0; i < LAV_COUNT(offers); i++)
        if (lav_same_text(offers[i].extension, extension)) return &offers[i];
    return NULL;
}

const Media *media_of(LavFormat format) {
    for (size_t i = 0; i < LAV_COUNT(offers); i++)
        if (offers[i].format == format) return &offers[i];
    return NULL;
}

const char *media_list(LavArena *arena, AnswerForm form) {
    LavTexts types = {0};
    for (size_t i = 0; i < LAV_COUNT(offers); i++)
        if (offers[i].forms & form && offers[i].extension)
            LAV_PUSH(arena, &types, LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(type_of(&offers[i]))));
    return lav_or_empty(lav_joined(arena, types));
}
