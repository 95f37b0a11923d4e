#include "source/http/transfer.h"

#include <unistd.h>

#include "base/descriptor.h"
#include "source/fetch/copy.h"
#include "source/pack/limit.h"
#include "term/cursor.h"

enum { CHUNK = 1 << 16, MOST_HEADERS = 1000, ANY_WRAPPING = MAX_WBITS + 32 };

static void stop_inflating(LavTransfer *transfer) {
    if (transfer->is_inflating) inflateEnd(&transfer->inflater);
    transfer->is_inflating = transfer->has_inflated = false;
}

static void release(void *object) {
    LavTransfer *transfer = object;
    stop_inflating(transfer);
    lav_error_free(transfer->fault);
    lav_curl.easy_cleanup(transfer->handle);
}

LavStatus lav_transfer_new(LavArena *arena, LavTransfer **out, LavError **err) {
    LavTransfer *transfer = *out = LAV_NEW(arena, LavTransfer);
    if (!transfer || !(transfer->handle = lav_curl.easy_init()) || !lav_arena_own(arena, transfer, release))
        return lav_fail_nomem(err);
    return lav_spool_open(arena, &transfer->reply.body.descriptor, err);
}

/* Headers */

static void add_header(LavArena *arena, LavHeaderLines *headers, LavStr name, LavStr value) {
    LAV_EACH (header, *headers) {
        if (!lav_ascii_equal_in_any_case(lav_str(header.name), name)) continue;
        const char *joined = lav_format(arena, "%s, %.*s", header.value, LAV_STR_ARGS(value));
        if (joined) headers->items[header_index].value = joined;
        return;
    }
    LavHeaderLine header = {.name = lav_str_copy(arena, name).data, .value = lav_str_copy(arena, value).data};
    if (header.name && header.value) LAV_PUSH(arena, headers, header);
}

/* A proxy's answer, or an interim one, may come before the reply's own status line. */
static size_t take_header(char *data, size_t size, size_t count, void *context) {
    LavTransfer *transfer = context;
    LavHeaderLines *headers = &transfer->reply.headers;
    LavStr rest = {data, size * count};
    if (lav_take_text(&rest, LAV_STR("HTTP/"))) {
        *headers = (LavHeaderLines){0};
        transfer->reply.is_delimited = !lav_take_char(&rest, '1');
        return size * count;
    }
    LavStr name = lav_take_until(&rest, ":");
    if (lav_take_char(&rest, ':')) add_header(transfer->arena, headers, name, lav_str_trim(rest));
    return headers->count > MOST_HEADERS || lav_arena_failed(transfer->arena) ? 0 : size * count;
}

/* The body. It is decoded here, because libcurl doesn't notice that a gzip stream was cut short. */

static LavStatus store(LavTransfer *transfer, LavStr bytes, LavError **err) {
    LavHttpReply *reply = &transfer->reply;
    if (!lav_write_at(reply->body.descriptor, bytes, reply->size))
        return lav_fail_errno(err, "keep a reply in it", lav_temporary_directory());
    reply->size += bytes.length;
    LAV_TRY(lav_check_copy_size(transfer->shown, reply->size, err));
    return lav_check_unpacked_size(transfer->shown, transfer->received, reply->size, err);
}

static void refuse(LavTransfer *transfer, const char *cause) {
    snprintf(transfer->cause, sizeof transfer->cause, "%s", cause);
}

static bool store_inflated(LavTransfer *transfer, LavStr bytes) {
    z_stream *stream = &transfer->inflater;
    if (!transfer->is_inflating) *stream = (z_stream){0};
    if (!transfer->is_inflating && !(transfer->is_inflating = inflateInit2(stream, ANY_WRAPPING) == Z_OK)) return false;
    stream->next_in = (Bytef *)bytes.data;
    stream->avail_in = (uInt)bytes.length;
    do {
        char chunk[CHUNK];
        if (transfer->has_inflated) inflateReset(stream);
        stream->next_out = (Bytef *)chunk;
        stream->avail_out = sizeof chunk;
        int code = inflate(stream, Z_NO_FLUSH);
        if (code != Z_OK && code != Z_STREAM_END && code != Z_BUF_ERROR) return false;
        transfer->has_inflated = code == Z_STREAM_END;
        if (store(transfer, (LavStr){chunk, sizeof chunk - stream->avail_out}, &transfer->fault) != LAV_OK)
            return false;
    } while (stream->avail_in || (!stream->avail_out && !transfer->has_inflated));
    return true;
}

static bool is_compressed(const LavHttpReply *reply) {
    LavStr coding = lav_str(lav_header_value(reply->headers, "Content-Encoding"));
    return lav_take_word(&coding, LAV_STR("gzip")) || lav_take_word(&coding, LAV_STR("x-gzip")) ||
           lav_take_word(&coding, LAV_STR("deflate"));
}

static size_t take_body(char *data, size_t size, size_t count, void *context) {
    LavTransfer *transfer = context;
    LavStr bytes = {data, size * count};
    transfer->received += bytes.length;
    if (bytes.length && is_compressed(&transfer->reply)) return store_inflated(transfer, bytes) ? bytes.length : 0;
    return store(transfer, bytes, &transfer->fault) == LAV_OK ? bytes.length : 0;
}

CURLcode lav_transfer_finish(LavTransfer *transfer, CURLcode code) {
    LavHttpReply *reply = &transfer->reply;
    lav_curl.easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &reply->status);
    reply->is_delimited |=
        transfer->has_inflated || reply->status == LAV_HTTP_NO_CONTENT || reply->status == LAV_HTTP_NOT_MODIFIED ||
        lav_header_value(reply->headers, "Content-Length") || lav_header_value(reply->headers, "Transfer-Encoding");
    bool lacks_end = transfer->is_inflating ? !transfer->has_inflated : !reply->is_delimited && !reply->size;
    if (code == CURLE_OK && lacks_end && lav_http_succeeded(reply)) code = CURLE_PARTIAL_FILE;
    if (code == CURLE_WRITE_ERROR && transfer->is_inflating) refuse(transfer, "the reply's compression is damaged");
    if (code == CURLE_PARTIAL_FILE) refuse(transfer, "the reply was cut off");
    if (code != CURLE_OK && !*transfer->cause) refuse(transfer, lav_curl.easy_strerror(code));
    return code;
}

/* The request */

static struct curl_slist *header_list(LavArena *arena, LavHeaderLines headers) {
    struct curl_slist *lines = LAV_NEW_ARRAY(arena, struct curl_slist, headers.count + 2);
    if (!lines) return NULL;
    LAV_EACH (header, headers) {
        /* "Name:" would tell libcurl to leave it out. */
        char *line = lav_format(arena, "%s%s%s", header.name, *header.value ? ": " : ";", header.value);
        lines[header_index] = (struct curl_slist){line, &lines[header_index + 1]};
    }
    struct curl_slist *last = &lines[headers.count + 1];
    lines[headers.count] = (struct curl_slist){(char *)"Expect:", NULL};
    last->data = (char *)"Accept-Encoding: gzip";
    if (!lav_header_value(headers, "Accept-Encoding")) lines[headers.count].next = last;
    return lines;
}

static const char *trusted_certificates(void) {
    const char *path = getenv("CURL_CA_BUNDLE");
    return path && *path ? path : getenv("SSL_CERT_FILE");
}

static bool set_text(CURL *handle, CURLoption option, const char *text) {
    return !text || lav_curl.easy_setopt(handle, option, text) == CURLE_OK;
}

static bool set_options(LavTransfer *transfer, const LavHttpRequest *request, const char *proxy) {
    CURL *handle = transfer->handle;
    bool is_get = lav_same_text(request->method, "GET");
    lav_curl.easy_reset(handle);
    lav_curl.easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    lav_curl.easy_setopt(handle, CURLOPT_ERRORBUFFER, transfer->cause);
    lav_curl.easy_setopt(handle, CURLOPT_HEADERFUNCTION, take_header);
    lav_curl.easy_setopt(handle, CURLOPT_HEADERDATA, transfer);
    lav_curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_body);
    lav_curl.easy_setopt(handle, CURLOPT_WRITEDATA, transfer);
    lav_curl.easy_setopt(handle, CURLOPT_HTTPHEADER, header_list(transfer->arena, request->headers));
    lav_curl.easy_setopt(handle, CURLOPT_POSTFIELDS, request->body ? request->body : "");
    if (is_get && !request->body) lav_curl.easy_setopt(handle, CURLOPT_HTTPGET, 1L);
    return set_text(handle, CURLOPT_URL, request->url) && set_text(handle, CURLOPT_CUSTOMREQUEST, request->method) &&
           set_text(handle, CURLOPT_USERAGENT, "lavish/" PACKAGE_VERSION) && set_text(handle, CURLOPT_PROXY, proxy) &&
           set_text(handle, CURLOPT_CAINFO, trusted_certificates());
}

LavStatus lav_transfer_prepare(LavTransfer *transfer, LavArena *arena, const LavHttpRequest *request, const char *proxy,
                               LavError **err) {
    LavExtent body = transfer->reply.body;
    if (transfer->reply.size && ftruncate(body.descriptor, 0) != 0)
        return lav_fail_errno(err, "keep a reply in it", lav_temporary_directory());
    stop_inflating(transfer);
    transfer->reply = (LavHttpReply){.url = request->url, .body = body};
    transfer->arena = arena;
    transfer->shown = request->shown;
    transfer->received = 0;
    *transfer->cause = '\0';
    return set_options(transfer, request, proxy) ? lav_arena_status(arena, err) : lav_fail_nomem(err);
}
