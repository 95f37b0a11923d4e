/* The query operation of the SPARQL 1.1 Protocol, and the service's description. */
#include "server/router.h"
#include "server/routes/asking.h"

#define FORM "application/x-www-form-urlencoded"
#define DIRECT "application/sparql-query"

/* The endpoint is the base of relative IRIs. The guard has made sure that its host is fit for one. */
static LavStatus answer_at_endpoint(Call *call, Asking *asking, LavError **err) {
    const char *scheme = lav_same_text(call_header(call, "X-Forwarded-Proto"), "https") ? "https" : "http";
    asking->opts.only_sparql = true;
    asking->opts.base = lav_format(call->exchange.arena, "%s://%s/sparql", scheme, call_header(call, "Host"));
    return asking_answer(&call->exchange, asking, NULL, err);
}

/* As a query, it comes in any syntax. */
static LavStatus describe_service(Call *call, LavError **err) {
    static const char description[] =
        "PREFIX sd: <http://www.w3.org/ns/sparql-service-description#>\n"
        "PREFIX format: <http://www.w3.org/ns/formats/>\n"
        "CONSTRUCT {\n"
        "    [] a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query ;\n"
        "        sd:defaultEntailmentRegime <http://www.w3.org/ns/entailment/Simple> ;\n"
        "        sd:resultFormat format:SPARQL_Results_JSON, format:SPARQL_Results_XML, format:SPARQL_Results_CSV,\n"
        "            format:SPARQL_Results_TSV, format:Turtle, format:N-Triples, format:RDF_XML, format:N-Quads,\n"
        "            format:TriG ;\n"
        "        sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph [ a sd:Graph ] ]\n"
        "} WHERE {}";
    Asking asking = ASKING_INIT;
    asking.text = description;
    return answer_at_endpoint(call, &asking, err);
}

static LavStatus refuse_update(Call *call, LavError **err) {
    return call_refuse(call, MHD_HTTP_BAD_REQUEST, err, "Change the data in its source.",
                       "this endpoint answers queries, and takes no updates");
}

/* A form sends its blank fields too. */
static LavTexts graphs_in(Call *call, const char *parameter) {
    LavTexts given = call_parameters(call, parameter), graphs = {0};
    LAV_EACH (iri, given)
        if (*iri) LAV_PUSH(call->exchange.arena, &graphs, iri);
    return graphs;
}

/* `direct` is a query that came as the body, or NULL. */
static LavStatus answer(Call *call, const char *direct, LavError **err) {
    Exchange *exchange = &call->exchange;
    LavTexts texts = call_parameters(call, "query");
    LavTexts from = graphs_in(call, "default-graph-uri");
    LavTexts from_named = graphs_in(call, "named-graph-uri");
    Asking asking = ASKING_INIT;
    if (direct) LAV_PUSH(exchange->arena, &texts, direct);
    LAV_TRY(asking_read_parameters(exchange, &asking, err));
    LAV_TRY(call_refuse_misspelt_parameters(call, err)); /* clients add others, which are for other stores */
    if (form_value(call->form, "update")) return refuse_update(call, err);
    if (texts.count != 1)
        return call_refuse(call, MHD_HTTP_BAD_REQUEST, err, "Give one, as the parameter \"query\".",
                           "the request has %zu queries", texts.count);
    /* rdflib's name for the default graph, which it sends as though that were a named one. */
    if (from.count == 1 && !from_named.count && strcmp(from.items[0], "urn:x-rdflib:default") == 0) from.count = 0;
    asking.opts.from = from.items;
    asking.opts.from_count = from.count;
    asking.opts.from_named = from_named.items;
    asking.opts.from_named_count = from_named.count;
    asking.text = texts.items[0];
    return answer_at_endpoint(call, &asking, err);
}

static LavStatus get(Exchange *exchange, LavError **err) {
    Call *call = call_of(exchange);
    return call->form.count ? answer(call, NULL, err) : describe_service(call, err);
}

static LavStatus post(Exchange *exchange, LavError **err) {
    Call *call = call_of(exchange);
    const char *type = call_header(call, "Content-Type");
    LavStr body = lav_buf_str(&call->body);
    if (media_is(type, FORM)) {
        LAV_TRY(form_read(exchange->arena, body, &call->form, err));
        return answer(call, NULL, err);
    }
    if (media_is(type, DIRECT)) {
        LAV_TRY(require_text(body, "the query", err));
        return answer(call, body.data, err);
    }
    if (media_is(type, "application/sparql-update")) return refuse_update(call, err);
    return call_refuse(call, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE, err, "Send " FORM " or " DIRECT ", in UTF-8.",
                       "the endpoint does not take %s", type ? type : "a body without a Content-Type");
}

const Route sparql_routes[] = {{"GET", "/sparql", ACCESS_READ, get},
                               {"POST", "/sparql", ACCESS_READ, post},
                               {"GET", "/sparql/", ACCESS_READ, get},
                               {"POST", "/sparql/", ACCESS_READ, post},
                               {0}};
