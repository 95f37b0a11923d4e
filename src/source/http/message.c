#include "source/http/message.h"

#include "base/descriptor.h"
#include "term/cursor.h"

const char *lav_header_value(LavHeaderLines headers, const char *name) {
    LAV_EACH (header, headers)
        if (lav_ascii_equal_in_any_case(lav_str(header.name), lav_str(name))) return header.value;
    return NULL;
}

/* Parameters, as in: ; rel="next last"; title=x */

static LavStr take_value(LavStr *rest) {
    lav_take_while(rest, lav_ascii_is_space);
    if (!lav_take_char(rest, '"')) return lav_str_trim(lav_take_until(rest, ";,"));
    LavStr value = {rest->data, 0};
    for (lav_take_until(rest, "\\\""); lav_take_char(rest, '\\'); lav_take_until(rest, "\\\""))
        lav_take(rest, rest->length > 0);
    value.length = (size_t)(rest->data - value.data);
    lav_take_until(rest, ";,");
    return value;
}

/* Takes them all, and gives the value of the first that is `wanted`. */
static LavStr take_parameters(LavStr *rest, const char *wanted) {
    LavStr found = {0};
    lav_take_until(rest, ";,");
    while (lav_take_char(rest, ';')) {
        LavStr name = lav_str_trim(lav_take_until(rest, "=;,"));
        LavStr value = lav_take_char(rest, '=') ? take_value(rest) : (LavStr){0};
        if (!found.data && lav_ascii_equal_in_any_case(name, lav_str(wanted))) found = value;
    }
    return found;
}

LavStr lav_next_link(const char *links) {
    LavStr rest = lav_str(links);
    while (lav_take_until(&rest, "<"), lav_take_char(&rest, '<')) {
        LavStr target = lav_take_until(&rest, ">"), relations = take_parameters(&rest, "rel");
        for (; relations.length; lav_take_while(&relations, lav_ascii_is_space))
            if (lav_ascii_equal_in_any_case(lav_take_until(&relations, " \t\r\n"), LAV_STR("next"))) return target;
    }
    return (LavStr){0};
}

/* Bodies */

LavStr lav_reply_bytes(LavArena *arena, const LavHttpReply *reply, uint64_t offset, size_t count) {
    uint64_t left = offset < reply->size ? reply->size - offset : 0;
    if (count > left) count = (size_t)left;
    char *bytes = lav_alloc(arena, count + 1, 1);
    bool is_read = bytes && lav_read_at(reply->body.descriptor, bytes, count, reply->body.offset + offset);
    return is_read ? (LavStr){bytes, count} : LAV_STR("");
}

static bool has_type(const LavHttpReply *reply, const char *wanted) {
    LavStr rest = lav_str(lav_header_value(reply->headers, "Content-Type"));
    return lav_take_word(&rest, lav_str(wanted));
}

/* Servers mislabel much, so only what the content can't tell is taken from them. */
static const char *format_of(const LavHttpReply *reply) {
    static const struct {
        const char *type, *format;
    } formats[] = {{"text/tab-separated-values", "tsv"},
                   {"application/x-ndjson", "jsonl"},
                   {"application/ndjson", "jsonl"},
                   {"application/jsonl", "jsonl"},
                   {"application/x-jsonl", "jsonl"}};
    for (size_t i = 0; i < LAV_COUNT(formats); i++)
        if (has_type(reply, formats[i].type)) return formats[i].format;
    return NULL;
}

LavDocument lav_reply_document(LavArena *arena, const LavHttpReply *reply, const char *location, const char *file) {
    LavStr type = lav_str(lav_header_value(reply->headers, "Content-Type"));
    LavDocument document = {.location = location,
                            .file = file,
                            .format = format_of(reply),
                            .charset = lav_str_copy(arena, take_parameters(&type, "charset")).data,
                            .size = reply->size,
                            .extent = &reply->body};
    LavStr start = lav_str_trim(lav_reply_bytes(arena, reply, 0, sizeof "null\r\n"));
    if (lav_str_is(start, "null") && reply->size < sizeof "null\r\n") document.format = "json";
    return document;
}

LavStr lav_document_start(LavArena *arena, const LavDocument *document) {
    enum { ENOUGH = 256 };
    LavStr start =
        lav_reply_bytes(arena, &(LavHttpReply){.body = *document->extent, .size = document->size}, 0, ENOUGH);
    lav_take_text(&start, LAV_STR(LAV_BYTE_ORDER_MARK));
    lav_take_while(&start, lav_ascii_is_space);
    return start;
}

/* Many a server calls all that it sends text/html. */
bool lav_is_web_page(LavArena *arena, const LavHttpReply *reply) {
    LavStr start = lav_document_start(arena, &(LavDocument){.extent = &reply->body, .size = reply->size});
    if (has_type(reply, "text/html") && lav_take_text(&start, LAV_STR("<!--"))) return true;
    return lav_take_word(&start, LAV_STR("<!doctype html")) || lav_take_word(&start, LAV_STR("<html"));
}
