/* The page's files, which are compiled in. */
#include "server/router.h"

const Asset *asset_at(const char *path) {
    for (const Asset *asset = assets; asset->path; asset++)
        if (strcmp(asset->path, path) == 0) return asset;
    return NULL;
}

static LavStatus get_asset(Exchange *exchange, LavError **err) {
    Call *call = call_of(exchange);
    const Asset *asset = asset_at(call->path);
    if (!asset)
        return call_refuse(call, MHD_HTTP_NOT_IMPLEMENTED, err,
                           "Install Node.js and npm and build Lavish again, or build it from a tarball.",
                           "this build has no page; /sparql and /api work without it");
    if (exchange->status) { /* it is sent elsewhere */
        call->content.type = "text/plain";
        return LAV_OK;
    }
    if (lav_same_text(call_header(call, "If-None-Match"), asset->tag)) exchange->status = MHD_HTTP_NOT_MODIFIED;
    call_add_header(call, "ETag", asset->tag);
    call->content = (Content){asset->type, .text = {(const char *)asset->data, asset->size}};
    return LAV_OK;
}

const Route page_route = {"GET", "/", ACCESS_READ, get_asset};
