/* lav:stream, lav:time and lav:window. */
#include "catalog/remote/settings.h"
#include "source/stream/signs.h"

static bool may_be_subject(const LavWrapper *wrapper) {
    LAV_EACH (location, wrapper->locations) {
        LavScheme scheme = location.is_command ? LAV_SCHEME_COMMAND : lav_scheme_written(location.text);
        if (scheme == LAV_SCHEME_NATS || (scheme == LAV_SCHEME_FILE && lav_starts_with(location.text, "${")))
            return true;
    }
    return !wrapper->locations.count;
}

static const char *read_time(LavBuild *b, const LavStatement *at) {
    const char *name = at ? lav_expect_text(b, at) : NULL;
    if (!name || (lav_str_trim(lav_str(name)).length && !lav_same_text(name, "$.") && !strpbrk(name, ",*?")))
        return name;
    lav_fault(b, at->where, "Write a column's name, or JSON's keys with dots between, as in \"meta.time\".",
              "lav:time takes the name of one field, not %s", lav_shown_object(b, at));
    return NULL;
}

/* What a whole document has at its start or its end, a stream lacks. */
static void check_layout(LavBuild *b, const LavWrapper *wrapper, LavWhere where) {
    const LavSelection *selection = &wrapper->selection;
    LavStr format = lav_str(selection->format);
    if (wrapper->rdf || (format.data && !lav_names_json_lines(format) && !lav_names_delimited(format)))
        lav_fault(b, where, "Make JSON Lines of it in a lav:command.", "a stream is JSON Lines or CSV, not %s",
                  wrapper->rdf ? "RDF" : selection->format);
    if (selection->header_row > 1 || selection->footer_rows)
        lav_fault(b, where, "Remove lav:headerRow and lav:footerRows.",
                  "a stream has nothing before its header, and no footer");
}

LavStreaming lav_read_streaming(LavBuild *b, LavStatements about, const LavWrapper *wrapper) {
    const LavStatement *flag = lav_at_most_one(b, about, LAV_TERM("stream"));
    const LavStatement *time = lav_at_most_one(b, about, LAV_TERM("time"));
    const LavStatement *window = lav_at_most_one(b, about, LAV_TERM("window"));
    const LavStatement *implying = time ? time : window;
    LavStreaming stream = {flag ? lav_expect_flag(b, flag) : implying != NULL, read_time(b, time),
                           lav_expect_duration(b, window, 1)};
    if (implying && !stream.is_declared)
        lav_fault(b, implying->where, "Remove it, or write lav:stream true.", "%s is for a stream, which %s is not",
                  lav_shown(b, implying, implying->predicate), wrapper->id.name);
    if (stream.is_declared) check_layout(b, wrapper, (flag ? flag : implying)->where);
    const LavStatement *when = lav_graph_find(&b->graphs.source, wrapper->id.iri, LAV_TERM("when"));
    const LavStatement *timed = window                                                         ? window
                                : wrapper->when && lav_expr_reads(wrapper->when, LAV_VAR_TIME) ? when
                                                                                               : NULL;
    if (timed && !time && !may_be_subject(wrapper))
        lav_fault(b, timed->where, "Name the field that has it, with lav:time.", "this %s needs each record's time",
                  lav_shown(b, timed, timed->predicate));
    return stream;
}
